"""One seat replayed on the same cards, by bots that may be of different versions of the package.

    replayed_seat.py deal DEALS COUNT SEED      Write the file DEALS.
    replayed_seat.py play DEALS FILE BOT RIVAL  Append to FILE, going on where it ends.
    replayed_seat.py compare FILE...            Each one's lead over the first.

The rules are `uecda` for five, with drawn titles, and four of RIVAL keep the other seats. `play`
uses only what every release has, so PYTHONPATH may name the source of any.
"""

import json
import statistics
import sys
import time
from pathlib import Path

from daifugo import Match, Rules, bots

RULES, PLAYERS = "uecda deals=2", 5


def read(file):
    return [json.loads(line) for line in Path(file).read_text(encoding="utf-8").splitlines()]


def deal(file, count, seed):
    from daifugo.analysis.arena.rotation import hashed_seed, opening
    from daifugo.analysis.arena.screening import schedule_screening

    rivals = ["rival"] * (PLAYERS - 1)
    with open(file, "w", encoding="utf-8") as lines:
        for each in schedule_screening(["bot"], rivals, Rules(RULES), int(count), int(seed), False):
            hands = [" ".join(hand) for hand in opening(each).record().deals[0].hands]
            seeds = [hashed_seed(each.seed, 0, seat) >> 33 for seat in range(PLAYERS)]
            print(json.dumps([hands, each.titles, each.seed, seeds]), file=lines)


def play_deal(names, hands, titles, seed, seeds):
    """Seat A's place and CPU seconds."""
    match, cpu = Match.from_hands(hands, RULES, previous=titles, seed=seed), 0.0
    players = list(map(bots.create, names, seeds))
    while decision := match.decision:
        view, start = match.view(decision.seat), time.process_time()
        action = players[decision.seat].choose(view)
        cpu += (time.process_time() - start) * (decision.seat == 0)
        match.apply(action)
    return match.results[-1].index(0) + 1, cpu


def play(deals, file, bot, rival):
    names, deals = [bot, *[rival] * (PLAYERS - 1)], read(deals)
    play_deal([bot] * PLAYERS, *deals[0])  # So that loading is not counted as thinking.
    with open(file, "a", encoding="utf-8", buffering=1) as lines:
        for each in deals[len(read(file)) :]:
            print(json.dumps(play_deal(names, *each)), file=lines)


def compare(first, *others):
    from daifugo.analysis.intervals import half_width

    for file in others:
        pairs = list(zip(read(first), read(file), strict=False))
        leads = [theirs[0] - own[0] for theirs, own in pairs]
        theirs, own = (1000 * statistics.fmean(pair[side][1] for pair in pairs) for side in (0, 1))
        lead = f"{statistics.fmean(leads):.3f} ± {half_width(leads):.3f}"
        print(f"{file}: {lead} over {len(pairs)} deals; {own:.1f} ms a deal, against {theirs:.1f}")


if __name__ == "__main__":
    {"deal": deal, "play": play, "compare": compare}[sys.argv[1]](*sys.argv[2:])
