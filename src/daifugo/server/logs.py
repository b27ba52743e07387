"""The server's log. An exception's own words are left out, since they may quote cards."""

import logging
import traceback
from typing import Any

from daifugo.text.errors import DaifugoError


class _Discreet(logging.Formatter):
    def formatException(self, ei: Any) -> str:
        kind, error, trace = ei
        code = error.code if isinstance(error, DaifugoError) else ""
        return f"{''.join(traceback.format_tb(trace))}{kind.__name__} {code}"


def log_to_stderr() -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(_Discreet("%(asctime)s %(levelname)s %(name)s: %(message)s"))
    logging.basicConfig(level=logging.WARNING, handlers=[handler])
