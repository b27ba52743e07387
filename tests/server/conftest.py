from support.serving import no_server_fault, serve, server, shared_server  # noqa: F401
