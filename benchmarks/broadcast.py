"""The load benchmark's yardstick: the table's stack, sending each message to its whole room.

Usage: python benchmarks/broadcast.py PORT BYTES
"""

import collections
import gc
import sys

import uvicorn
from starlette.applications import Starlette
from starlette.responses import Response
from starlette.routing import Route, WebSocketRoute

from daifugo.server.app import listen, stack_settings
from daifugo.server.config import Config


def main(port, size):
    rooms = collections.defaultdict(list)

    async def relay(socket):
        await socket.accept()
        room = rooms[socket.path_params["code"]]
        room.append(socket)
        async for text in socket.iter_text():
            for each in room:
                await each.send_text(text.ljust(size))

    routes = [WebSocketRoute("/api/rooms/{code}/socket", relay), Route("/healthz", Response())]
    settings = stack_settings(Starlette(routes=routes), Config.frame_bytes)
    gc.disable()  # The table tunes its collector too.
    uvicorn.Server(settings).run([listen("127.0.0.1", port)])


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
