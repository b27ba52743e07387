"""Rates, counted by socket or by address."""

import ipaddress
import time

from daifugo.server.config import Rate


class Bucket:
    __slots__ = ("_filled_at", "_rate", "_tokens")

    def __init__(self, rate: Rate) -> None:
        self._rate, self._tokens, self._filled_at = rate, float(rate.burst), time.monotonic()

    def level(self) -> float:
        now, rate = time.monotonic(), self._rate
        refill = (now - self._filled_at) * rate.burst / rate.seconds
        self._tokens, self._filled_at = min(rate.burst, self._tokens + refill), now
        return self._tokens

    def take(self) -> bool:
        if self.level() < 1:
            return False
        self._tokens -= 1
        return True

    def give_back(self) -> None:
        self._tokens += 1


class Throttle:
    """A bucket for each address."""

    def __init__(self, rate: Rate) -> None:
        self._rate = rate
        self._buckets: dict[str, Bucket] = {}

    def __getitem__(self, address: str) -> Bucket:
        if address not in self._buckets:
            self._buckets[address] = Bucket(self._rate)
        return self._buckets[address]

    def forget_idle(self) -> None:
        full = self._rate.burst
        self._buckets = {key: each for key, each in self._buckets.items() if each.level() < full}


def address_of(host: str) -> str:
    """One IPv6 customer has a whole /64."""
    try:
        address = ipaddress.IPv6Address(host)
    except ValueError:
        return host
    return str(address.ipv4_mapped or ipaddress.IPv6Network((address, 64), strict=False))
