"""Tries each play in sampled matches. From this folder:

daifugo arena monte_carlo_bot:Bot easy easy easy --deals 200
"""

import collections
import itertools
import random

from daifugo import Action, Match, View, bots, sample_matches


class Bot:
    def __init__(self, seed: int | None = None, samples: int = 12) -> None:
        self.chance, self.samples = random.Random(seed), samples
        self.quick = bots.create("easy")

    def choose(self, view: View) -> Action:
        if len(view.legal_actions) < 2:
            return self.quick.choose(view)
        places = collections.Counter()
        matches = sample_matches(view, self.chance.getrandbits(32))
        for match in itertools.islice(matches, self.samples):
            for action in view.legal_actions:  # All meet the same hands: a fairer comparison.
                places[action] += self.place_after(action, match.copy(), view.seat)
        return min(view.legal_actions, key=places.get)

    def place_after(self, action: Action, match: Match, seat: int) -> int:
        match.apply(action)
        while not match.results:
            match.apply(self.quick.choose(match.view(match.decision.seat)))
        return match.results[-1].index(seat)
