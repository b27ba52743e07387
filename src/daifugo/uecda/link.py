"""A connection that carries whole messages, however TCP splits or joins them."""

import socket
import time

from daifugo.text.errors import DaifugoError
from daifugo.text.typed import printable
from daifugo.uecda.messages import INTEGER_BYTES, TABLE_BYTES

_READ_BYTES = 1 << 14


class LinkError(DaifugoError):
    """The other side cannot be reached, fell silent, or is gone."""


class Link:
    """`timeout` is the seconds that one whole message may take; None waits for ever."""

    def __init__(self, connection: socket.socket, timeout: float | None = None) -> None:
        self.timeout = timeout
        self._socket = connection
        self._received = b""
        connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)

    def send(self, messages: bytes) -> None:
        """In one write: tournament programs do not wait for the rest of a message."""
        try:
            self._wait_at_most(self.timeout)
            self._socket.sendall(messages)
        except OSError as error:
            raise self._failure(error) from None

    def integer(self) -> bytes:
        return self._receive(INTEGER_BYTES)

    def table(self) -> bytes:
        return self._receive(TABLE_BYTES)

    def close(self) -> None:
        self._socket.close()

    def _receive(self, size: int) -> bytes:
        deadline = None if self.timeout is None else time.monotonic() + self.timeout
        while len(self._received) < size:
            try:
                left = None if deadline is None else deadline - time.monotonic()
                if left is not None and left <= 0:
                    raise TimeoutError
                self._wait_at_most(left)
                more = self._socket.recv(_READ_BYTES)
            except OSError as error:
                raise self._failure(error) from None
            if not more:
                raise LinkError("uecda_dropped")
            self._received += more
        message, self._received = self._received[:size], self._received[size:]
        return message

    def _wait_at_most(self, seconds: float | None) -> None:
        if seconds != self._socket.gettimeout():  # Setting it is a system call.
            self._socket.settimeout(seconds)

    def _failure(self, error: OSError) -> LinkError:
        if isinstance(error, TimeoutError) and self.timeout is not None:
            return LinkError("uecda_silent", seconds=self.timeout)
        return LinkError("uecda_dropped")


def connect(host: str, port: int, timeout: float | None = None) -> Link:
    try:
        return Link(socket.create_connection((host, port), timeout), timeout)
    except (OSError, ValueError) as error:
        raise LinkError("uecda_connect", text=f"{host}:{port}", cause=_cause(error)) from None


def listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        return socket.create_server((host, port), family=family)
    except (OSError, TypeError, ValueError) as error:  # A bad host name raises any of them.
        raise LinkError("uecda_listen", text=f"{host}:{port}", cause=_cause(error)) from None


def _cause(error: Exception) -> str:
    return printable(getattr(error, "strerror", None) or str(error))
