from support.serving import (  # noqa: F401
    database,
    either_database,
    no_server_fault,
    postgres,
    serve,
    server,
    shared_server,
)
