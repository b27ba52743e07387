"""The table: the ASGI app, its sockets and stores, and the browser files."""
