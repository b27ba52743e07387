"""The UECda tournament's protocol (version 20070): a client, and a server."""
