"""Small endings from played deals."""

import itertools

from daifugo import Match, bots

from .games import random_table


def endings(first_seed=0, unseen=7, hand=4):
    """Under random rules, without end. Each is a copy of a match, with a real choice to make."""
    for seed in itertools.count(first_seed):
        _, rules, players = random_table(seed, deals="2", deal="all")
        match, bot = Match(rules, players, seed), bots.create("easy")
        while decision := match.decision:
            view = match.view(decision.seat)
            small = len(view.unseen) <= unseen and 2 <= len(view.hand) <= hand
            if small and len(view.legal_actions) != 1 and decision.count < 3:
                yield match.copy()
            match.apply(bot.choose(view))
