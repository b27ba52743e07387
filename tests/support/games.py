"""Seeded random games."""

import random

from daifugo import bots

from .positions import SEATS, letters, mover, position
from .rule_sets import random_rules

RANKS = "3456789TJQKA2"
REAL_CARDS = [rank + suit for rank in RANKS for suit in "cdhs"]

# Far more decisions than a deal can take: each card is played once, and passed by all.
STALL = 54 * 25


def deck_of(rules):
    return REAL_CARDS + ["Jo"] * int(rules["jokers"])


def random_action(view, chance):
    """Fond of large plays, which set off the rare rules."""
    if view.decision.kind != "play":
        return view.select(chance.sample(view.choices, view.decision.count))
    weights = [max(1, len(action.cards)) ** 2 for action in view.legal_actions]
    return chance.choices(view.legal_actions, weights)[0]


def random_actions(match, chance, deals=1):
    """An action for each decision of so many deals. The caller applies each."""
    for _ in range(deals):
        finished = len(match.results)
        for _ in range(STALL):
            if match.decision is None or len(match.results) > finished:
                break
            yield random_action(mover(match), chance)
        else:
            raise AssertionError(f"stalled:\n{match.record()}")


def play_on(match, chance, deals=1):
    for action in random_actions(match, chance, deals):
        match.apply(action)
    return match


def stacked_match(rules, players, chance):
    """Short hands, rich in sets or straights, so that effects meet and hands empty under them."""
    lead_card = rules["first_lead"]
    cards = [card for card in REAL_CARDS if card != lead_card]
    group = chance.choice([0, 0, 1])  # By rank or by suit.
    order = chance.sample(RANKS + "cdhs", len(RANKS) + 4)
    cards.sort(key=lambda card: order.index(card[group]))
    hands = []
    for _ in range(players):
        size = chance.choice([1, 2, 3, 4, 5, 6, 6, min(9, 48 // players)])
        hands.append(cards[:size])
        del cards[:size]
    for card in ["Jo"] * int(rules["jokers"]) + [lead_card] * (lead_card != "random"):
        chance.choice(hands).append(card)
    titles = letters(chance.sample(range(players), players)) if rules["deals"] != "1" else None
    lead = not titles and lead_card == "random" and chance.choice(SEATS[:players])
    hands = [" ".join(hand) for hand in hands]
    return position(hands, rules=f"{rules} deals={2 if titles else 1}", titles=titles, lead=lead)


def random_table(seed, **fixed):
    """A generator of chance, random rules, and a number of players; seeds take each in turn."""
    chance = random.Random(seed)
    return chance, random_rules(chance, **fixed), 3 + seed % 6


def quick_bot(level, seed=None):
    """`master` takes one round of samples: these tests are not about its strength."""
    return bots.create(level, seed, **({"samples": 4} if level == "master" else {}))
