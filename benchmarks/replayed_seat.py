"""One seat replayed on the same cards, by bots that may be of different versions of the package.

    replayed_seat.py deal DEALS RULES PLAYERS COUNT SEED  Write the file DEALS.
    replayed_seat.py play DEALS FILE BOT RIVAL...         Append to FILE, going on where it ends.
    replayed_seat.py compare FILE...                      Each one's lead over the first.

The RIVALs take the other seats in turn. Each deal has drawn titles. The bots stay for five deals,
which they take for one match, so they may learn. `play` uses only what every release has, so
PYTHONPATH may name the source of any.
"""

import itertools
import json
import statistics
import sys
import time
from pathlib import Path

from daifugo import Match, Record, Rules, bots

DEALS_A_MATCH = 5


def read(file):
    return [json.loads(line) for line in Path(file).read_text(encoding="utf-8").splitlines()]


def deal(file, rules, players, count, seed):
    from daifugo.analysis.arena.rotation import hashed_seed, opening
    from daifugo.analysis.arena.screening import schedule_screening

    rivals, titled = ["rival"] * (int(players) - 1), Rules(f"{rules} deals=2")
    rules += f" deals={1 + DEALS_A_MATCH}"  # The first deal has no titles, and is not played.
    with open(file, "w", encoding="utf-8") as lines:
        for each in schedule_screening(["bot"], rivals, titled, int(count), int(seed), False):
            hands = [" ".join(hand) for hand in opening(each).record().deals[0].hands]
            seeds = [hashed_seed(each.seed, 0, seat) >> 33 for seat in range(len(hands))]
            print(json.dumps([seeds, rules, hands, each.titles, each.seed]), file=lines)


def play_deal(players, number, rules, hands, titles, seed):
    """Seat A's place and CPU seconds."""
    text = str(Match.from_hands(hands, rules, previous=titles, seed=seed).record())
    text = text.replace("deal 2", f"deal {number}")
    match, cpu = Record.parse(text).replay(), 0.0
    assert titles is not None
    assert match.view(0).deal == number
    while not match.results:
        decision = match.decision
        view, start = match.view(decision.seat), time.process_time()
        action = players[decision.seat].choose(view)
        cpu += (time.process_time() - start) * (decision.seat == 0)
        match.apply(action)
    return match.results[-1].index(0) + 1, cpu


def play(deals, file, bot, *rivals):
    deals = read(deals)
    names = [bot, *itertools.islice(itertools.cycle(rivals), len(deals[0][0]) - 1)]
    # So that loading is not counted as thinking.
    play_deal([bots.create(bot)] * len(names), 2, *deals[0][1:])
    with open(file, "a", encoding="utf-8", buffering=1) as lines:
        for start in range(len(read(file)), len(deals), DEALS_A_MATCH):
            players = list(map(bots.create, names, deals[start][0]))
            match = enumerate(deals[start : start + DEALS_A_MATCH], 2)
            results = [play_deal(players, number, *each[1:]) for number, each in match]
            print(*map(json.dumps, results), sep="\n", file=lines)


def compare(first, *others):
    from daifugo.analysis.intervals import half_width

    for file in others:
        pairs = list(zip(read(first), read(file), strict=False))
        gains = [theirs[0] - own[0] for theirs, own in pairs]
        starts = range(0, len(gains), DEALS_A_MATCH)
        leads = [statistics.fmean(gains[start : start + DEALS_A_MATCH]) for start in starts]
        theirs, own = (1000 * statistics.fmean(pair[side][1] for pair in pairs) for side in (0, 1))
        lead = f"{statistics.fmean(leads):.3f} ± {half_width(leads):.3f}"
        print(f"{file}: {lead} over {len(pairs)} deals; {own:.1f} ms a deal, against {theirs:.1f}")


if __name__ == "__main__":
    {"deal": deal, "play": play, "compare": compare}[sys.argv[1]](*sys.argv[2:])
