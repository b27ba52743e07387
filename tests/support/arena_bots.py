"""Bots that misbehave, for the arena's tests."""

import os

from daifugo.bots.simple import EasyBot


class Raises(EasyBot):
    def choose(self, view):
        if view.deal == 2:
            raise RuntimeError("no idea")
        return super().choose(view)


class Cheats:
    def choose(self, view):
        return view.unseen[0]


class Forgets:
    def choose(self, view):
        pass


class Dies:
    def choose(self, view):
        os._exit(1)


class Chatters(EasyBot):
    def choose(self, view):
        print("thinking")
        return super().choose(view)
