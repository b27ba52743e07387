"""One socket's side of the server: who it is, and a bounded outbox."""

import asyncio
import collections
import contextlib
import hashlib
from collections.abc import Callable

from starlette.websockets import WebSocket, WebSocketDisconnect

from daifugo.rooms.updates import encoded
from daifugo.text.errors import DaifugoError

_RETRY, _STAY_AWAY = 1013, 1008  # Close codes.
# After these a client should not come back by itself.
_FINAL = {"no_room", "room_expired", "room_damaged", "room_locked", "removed", "replaced"}


def key_of(secret: str) -> str:
    """All that is stored of a secret. It has 256 random bits, so a plain hash will do."""
    return hashlib.sha256(secret.encode()).hexdigest()


class Client:
    def __init__(self, outbox_limit: int, on_close: Callable[[], object]) -> None:
        self.key = ""
        self.language = "en"
        self.close_code: int | None = None
        self._limit, self._on_close = outbox_limit, on_close
        self._outbox: collections.deque[str] = collections.deque()
        self._idle: asyncio.Future[None] | None = None  # An Event costs more, on every message.

    def send(self, text: str) -> None:
        """Never waits. A client too slow for its outbox is closed, and resumes."""
        if self.close_code is None:
            self._outbox.append(text)
            if len(self._outbox) > self._limit:
                self._outbox.clear()
                self._end(_RETRY)
            if self._idle and not self._idle.done():
                self._idle.set_result(None)

    def acknowledge(self, request: str, **answer: object) -> None:
        self.send(encoded({"type": "ok", "id": request, **answer}))

    def refuse(self, request: str | None, error: DaifugoError) -> None:
        self.send(encoded({"type": "refused", "id": request, **self._why(error)}))

    def close(self, error: DaifugoError) -> None:
        final = error.code in _FINAL
        self.send(encoded({"type": "closed", "final": final, **self._why(error)}))
        self._end(_STAY_AWAY if final else _RETRY)

    async def drain_into(self, socket: WebSocket) -> None:
        loop = asyncio.get_running_loop()
        with contextlib.suppress(WebSocketDisconnect, RuntimeError):  # It is gone already.
            while self._outbox or self.close_code is None:
                if self._outbox:
                    await socket.send_text(self._outbox.popleft())
                else:
                    self._idle = loop.create_future()
                    await self._idle
            await socket.close(self.close_code)

    def _end(self, code: int) -> None:
        if self.close_code is None:
            self.close_code = code
            self._on_close()

    def _why(self, error: DaifugoError) -> dict[str, str]:
        return {"code": error.code, "message": error.message(self.language)}
