"""A TCP proxy on 127.0.0.1 that delays, or silently stops carrying, its connections."""

import contextlib
import queue
import socket
import threading
import time


def _in_background(function, *arguments):
    threading.Thread(target=function, args=arguments, daemon=True).start()


def _hang_up(end):
    with contextlib.suppress(OSError):
        end.shutdown(socket.SHUT_RDWR)
    end.close()


class BadNetwork:
    def __init__(self, server):
        self.lag = 0.0  # Seconds each way.
        self._port, self._pairs, self._dead = server.port, [], set()
        self._listener = socket.create_server(("127.0.0.1", 0))
        self.url = f"http://127.0.0.1:{self._listener.getsockname()[1]}"
        _in_background(self._accept)

    def go_silent(self, server_notices=False):
        """The connections so far carry nothing more, and the browser is not told."""
        for near, far in list(self._pairs):
            self._dead |= {near, far}
            if server_notices:
                _hang_up(far)

    def close(self):
        for end in self._listener, *(end for pair in self._pairs for end in pair):
            _hang_up(end)

    def _accept(self):
        with contextlib.suppress(OSError):
            while True:
                near, _ = self._listener.accept()
                far = socket.create_connection(("127.0.0.1", self._port))
                self._pairs.append((near, far))
                for source, sink in (near, far), (far, near):
                    on_the_way = queue.Queue()
                    _in_background(self._take, source, on_the_way)
                    _in_background(self._deliver, on_the_way, sink)

    def _take(self, source, on_the_way):
        with contextlib.suppress(OSError):
            while data := source.recv(1 << 16):
                on_the_way.put((time.monotonic() + self.lag, data))
        on_the_way.put(None)

    def _deliver(self, on_the_way, sink):
        with contextlib.suppress(OSError):
            for due, data in iter(on_the_way.get, None):
                time.sleep(max(0, due - time.monotonic()))
                if sink not in self._dead:
                    sink.sendall(data)
            if sink not in self._dead:
                sink.shutdown(socket.SHUT_WR)
