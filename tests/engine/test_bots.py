"""Every bot plays legally, and `normal` plays as a sensible person does."""

import gc
import itertools
import random
import statistics

import pytest

from daifugo import IllegalAction, Match, bots

from support.games import REAL_CARDS, STALL, quick_bot, random_table, stacked_match
from support.positions import mover, position


def play_out(match, players):
    for _ in range(STALL * int(match.rules["deals"])):
        if match.decision is None:
            break
        match.apply(players[match.decision.seat].choose(mover(match)))
    assert match.winner is not None
    return match


@pytest.mark.parametrize("seed", range(18))
@pytest.mark.parametrize("level", bots.LEVELS)
def test_a_bot_plays_legally_under_random_rules(level, seed):
    chance, rules, players = random_table(seed, deals="2")
    stacked = [stacked_match(rules, players, chance) for _ in range(4)]
    for match in Match(rules, players, seed), *stacked:
        play_out(match, [quick_bot(level, seed)] * players)


@pytest.mark.parametrize("level", bots.LEVELS)
def test_a_bot_refuses_another_seats_decision(level):
    with pytest.raises(IllegalAction, match="A's turn"):
        bots.create(level).choose(position("3c|4c|5c").view(1))


@pytest.mark.parametrize(("weak", "strong"), list(itertools.pairwise(bots.LEVELS[:3])))
def test_each_level_beats_the_one_below(weak, strong):
    means = []
    for seed in range(25):
        places = []
        for side in 0, 1:
            players = [bots.create(strong if seat % 2 == side else weak, seed) for seat in range(4)]
            orders = play_out(Match("deals=2", seed=seed), players).results
            places += [order.index(seat) + 1 for order in orders for seat in (side, side + 2)]
        means.append(statistics.mean(places))
    assert statistics.mean(means) + 2 * statistics.stdev(means) / len(means) ** 0.5 < 2.5


class Stubborn:
    def __init__(self, seed):
        self.seed = seed

    def choose(self, view):
        return "pass"


def test_a_bot_of_ones_own_is_found_by_name_and_given_the_seed():
    bot = bots.create(f"{__name__}:Stubborn", seed=5)
    assert (type(bot), bot.seed) == (Stubborn, 5)


def table_for(hand, pile="", rules="", rival_size=8, titles=None):
    """`hand` is A's, who leads or answers D's `pile`. The rivals hold other cards."""
    taken = [*hand.split(), *(word[:2] for word in pile.split())]
    others = random.Random(1).sample([card for card in REAL_CARDS if card not in taken], 30)
    rivals = [" ".join(others[seat::3][:rival_size]) for seat in range(3)]
    rivals[-1] += f" {pile}"
    moves = [f"D {pile}"] if pile else []
    return position([hand, *rivals], moves, f"standard {rules}", titles, "D" if pile else "A")


def choice(match):
    return str(bots.create("normal").choose(mover(match)))


# What it shows; A's hand, the pile, the rules; and the sensible actions.
SENSE = [
    ("keeps a set", "5c 5d 5h 9s Kd", "4s", "", "9s|Kd"),
    ("keeps a pair", "6c 6d Ts 4h 4s Qd", "5s", "", "Ts|Qd"),
    ("keeps a straight", "5c 6c 7c Ts Kd", "4s", "", "Ts|Kd"),
    ("passes to keep a straight", "3d 4h 9c Tc Jc", "7s", "", "pass"),
    ("leads a set whole", "4c 4d 4h Ts Qd Kh", "", "", "4c 4d 4h"),
    ("leads a straight whole", "4c 5c 6c Ts Qd Kh", "", "", "4c 5c 6c"),
    ("answers cheaply", "3d 4h 7c Ts 2s Jo", "6s", "", "7c|Ts"),
    ("saves the joker", "3d 3h 4h 5c 6s 7d 9c Jo", "Ts", "", "pass"),
    ("saves a pair of 2s", "3d 4h 5c 6s 7d 9c 2c 2d", "4c 4s", "", "pass"),
    ("does not lead control cards", "3d 5h 9c Js 2s Jo", "", "", "3d|5h"),
    ("saves 3s in a revolution", "3d 7h Qc As 2s", "Kc Kd Kh Ks", "", "pass"),
    ("wins the lead and goes out", "4d 2c 2s", "", "jokers=0", "2c 2s"),
    ("takes the lead to go out", "4c 4d 9s Jo", "Ks", "-spade_three", "Jo"),
    ("plans two tricks ahead", "4d 8c 2s", "", "jokers=0", "8c|2s"),
    ("goes out when it can", "9c 9d", "5c 5d", "", "9c 9d"),
    ("cuts to go out", "8c 4d", "", "", "8c"),
    ("cuts to lead its junk", "8c 3d 3h", "6s", "", "8c"),
    ("cuts with 99", "9c 9d 4h", "", "+cut_99", "9c 9d"),
    ("counters the joker", "3s 5d 9h Qc", "Jo", "", "3s"),
    ("raises a sandstorm", "3c 3d 3h 5d", "2s", "+sandstorm", "3c 3d 3h"),
    ("revolts with a low hand", "3c 3d 4h 5s 6d 9c 9d 9h 9s", "", "", "9c 9d 9h 9s"),
    ("keeps the order with a high hand", "5c 5d 5h 5s 9d Kc Ad As 2c 2h", "", "", "9d|5c 5d"),
    ("does not strand the joker", "5d Jo", "", "", "Jo"),
    ("does not strand the joker on a pile", "9d Jo", "5c", "", "Jo"),
    ("does not foul with a pair", "9d Jo", "5c 5d", "", "pass"),
    ("goes out on the joker where it may", "5d Jo", "", "-foul_joker", "5d Jo"),
    ("does not strand a 2", "5d 2s", "", "+foul_top", "2s"),
    ("does not strand an 8", "Kd 8s", "5c", "+foul_eight", "8s"),
    ("goes out by a gift", "7c 3d", "5c", "+seven_give", "7c"),
    ("goes out by a discard", "Tc Jo", "", "+ten_discard", "Tc"),
    ("goes out by a bomb", "Qc 4d 4h 4s", "", "+queen_bomber", "Qc"),
    ("answers to go out by a bomb", "Qc Qd 4d 6h 6s", "5c 5d", "+queen_bomber", "Qc Qd"),
    ("goes out by four 2s", "3d 5h 2c 2d 2h 2s", "", "+great_revolution", "2c 2d 2h 2s"),
]


@pytest.mark.parametrize(
    ("hand", "pile", "rules", "sensible"), [pytest.param(*row, id=name) for name, *row in SENSE]
)
def test_normal(hand, pile, rules, sensible):
    assert choice(table_for(hand, pile, rules)) in sensible.split("|")


def test_normal_spends_a_control_card_when_a_rival_is_about_to_go_out():
    hand, pile = "3d 3h 4h 4s 6s 6d 2c", "Ks"
    assert choice(table_for(hand, pile, rival_size=1)) == "2c"


def test_normal_does_not_lead_a_low_single_to_a_last_card():
    assert choice(table_for("3d 9h 9s Kc", rival_size=1)) == "9h 9s"


def test_normal_leads_its_high_junk_in_a_revolution():
    moves = "A 9c 9d 9h 9s|B pass|C pass"
    match = position("9c 9d 9h 9s 3d 6h Qc As|4c 5c 7d Kd|4d 5h 7h Kh", moves)
    assert choice(match) in ("As", "Qc")


@pytest.mark.parametrize(
    ("hand", "junk"),
    [
        ("4c 6d 9h 9s Kc 2s Jo", "4c 6d"),
        ("3c 3d 3h 5s 7d Ac 2s", "5s 7d"),
        ("3c 4c 5c 6d 9s Ac 2s", "6d 9s"),
        ("8c 9d Th Ac As 2s", "9d Th"),
    ],
)
def test_normal_gives_junk_in_the_exchange(hand, junk):
    assert choice(table_for(hand, titles="A B C D")) == f"exchange {junk}"


@pytest.mark.parametrize(
    ("rule", "hand", "play", "sensible"),
    [
        ("+seven_give", "7c 3d 3h 5s Kc 2s", "7c", "give 5s"),
        ("+nine_give_back", "9c 9d 4h 6s Qc Qd 2s", "9c 9d", "give 4h 6s"),
        ("+seven_give", "7c 4d Jo", "7c", "give Jo"),
        ("+ten_discard", "Tc 3d 4d 5d 6s Ac", "Tc", "discard 6s"),
        ("+queen_bomber", "Qc 4d Ks Kh 2c 2s", "Qc", "name 4"),
        ("+queen_bomber", "Qc Qd 4d 4h 9s", "Qc Qd", "name 4 9"),
        ("+queen_bomber", "Qc 8c 8d Ac Ad Ah", "Qc", "name 2"),
    ],
)
def test_normal_gives_discards_and_names_with_sense(rule, hand, play, sensible):
    match = table_for(hand, rules=rule)
    match.apply(play)
    assert choice(match) == sensible


@pytest.mark.parametrize("level", ["random", "easy", "normal"])
def test_a_bot_made_for_one_move_leaves_no_garbage(level):
    """A server makes one for each move, and seldom runs the collector."""
    view = Match(seed=3).view(0)
    bots.create(level).choose(view)
    gc.collect()
    bots.create(level).choose(view)
    assert gc.collect() == 0
