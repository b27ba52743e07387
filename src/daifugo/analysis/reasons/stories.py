"""What becomes of each of the seat's cards after an action, in the judgement's own worlds.

A story is one of the judgement's rollouts. Where that stopped, the policy plays on.
"""

from collections.abc import Callable, Sequence
from typing import Annotated, NamedTuple

from daifugo._core.answers import is_reversed
from daifugo._core.cards import NO_CARDS, Cards
from daifugo._core.moves import PASS, Move, cards_of
from daifugo._core.rng import Rng
from daifugo._core.state import NOBODY, OVER, PLAY, Deal, RuleTable, Seat, Table
from daifugo._core.step import step
from daifugo._jit import Ints, Struct, compiled, copy_struct, kernel, layout
from daifugo.ai.features.table import describe_rules
from daifugo.ai.features.tells import Tells, note_move
from daifugo.ai.networks import weights
from daifugo.ai.networks.network import Networks
from daifugo.ai.networks.policy import GREEDY, choose
from daifugo.ai.networks.scratch import Scratch
from daifugo.ai.networks.turns import is_forced
from daifugo.ai.pausing import Steps
from daifugo.ai.search.playing import Trail
from daifugo.ai.workspace import thread_workspace
from daifugo.analysis.judgement import Judgement
from daifugo.engine.view import position_of
from daifugo.notation.actions import Action

SPACING = 3  # Worlds in a row are alike, so only one in so many has a story.
_LONGEST = 200  # Actions.
_MOST_PLAYS = 54
_STORIES_A_STEP = 32  # About 10 ms in a browser.


@layout
class _Telling(Struct):
    """A `Story` in the making."""

    deal: Deal
    rng: Rng
    me: Seat
    was_reversed: int
    revolution: int  # As the story began.
    is_turned: int  # Whether `top` was played in the other order than the story began in.
    top: Move  # The trick's latest play,
    owner: Seat  # and whose it is.
    tricks: int
    leader: Seat
    taker: Cards
    drawn: Cards
    won: Cards
    won_turned: Cards
    won_in_revolt: Cards
    followed: Cards
    stuck: Cards
    next_out: Seat
    tricks_to_out: int
    made: int
    plays: Annotated[list[Move], _MOST_PLAYS]
    count: int
    actions: Annotated[Ints, _LONGEST]


class Story(NamedTuple):
    """One world, from the action until the seat's place is settled."""

    hands: Sequence[Cards]  # Before the action.
    place: float  # As the judgement has it.
    leader: int  # Of the next trick.
    taker: Cards  # The play with which the seat wins the present trick, if it does.
    drawn: Cards  # What the rivals go on to spend on that trick.
    won: Cards  # Its cards that win a lead,
    won_turned: Cards  # those that do so once the order has been turned over,
    won_in_revolt: Cards  # those for which a revolution has turned it,
    followed: Cards  # and those that go on a rival's play.
    stuck: Cards  # Those that it never plays.
    next_out: int
    tricks_to_out: int  # Cleared before that seat goes out.
    plays: Sequence[Move]  # Its own.
    actions: Sequence[int]  # Everyone's.


def tenths(stories: Sequence[Story], happens: Callable[[Story], object]) -> int:
    return round(10 * sum(1 for story in stories if happens(story)) / len(stories))


def stories_of(judged: Judgement, action: Action) -> Steps[list[Story]]:
    """The action must be one that has all the worlds."""
    workspace, rules = thread_workspace(), position_of(judged.view).rules
    telling, scratch = workspace.struct(_Telling), workspace.struct(Scratch)
    outcomes, stories = judged.outcomes[action], list[Story]()
    for trail, place in zip(outcomes.trails[::SPACING], outcomes.places[::SPACING], strict=True):
        if len(stories) % _STORIES_A_STEP == 0:
            yield
        telling.rng.state = len(stories)
        tell_story.run(weights.shipped(), rules, trail, judged.tells, telling, scratch)
        facts = (getattr(telling, name) for name in Story._fields[2:-2])
        hands, actions = trail.start.hands[: judged.view.players], telling.actions[: telling.count]
        stories.append(Story._make([hands, place, *facts, telling.plays[: telling.made], actions]))
    return stories


@kernel
def tell_story(
    networks: Networks,
    rules: RuleTable,
    trail: Trail,
    tells: Tells,
    telling: _Telling,
    scratch: Scratch,
) -> None:
    deal, table, chosen = telling.deal, telling.deal.table, 0
    copy_struct(deal, trail.start)
    copy_struct(scratch.inputs.tells, tells)
    describe_rules(rules, scratch.inputs)
    _begin(telling)
    me = telling.me
    while table.decision != OVER and (table.active >> me) & 1 and telling.count < _LONGEST:
        if chosen and is_forced(rules, deal, scratch.options):
            action = int(scratch.options.moves[0])
        elif chosen < trail.count:
            action, chosen = trail.actions[chosen], chosen + 1
        else:
            hand, temperature = deal.hands[table.turn], GREEDY if table.turn == me else 1.0
            action = choose(networks, rules, table, hand, 0, temperature, telling.rng, scratch)
        if table.decision == PLAY:
            note_move(scratch.inputs.tells, table, Move(action))
            _note_move(table, Move(action), telling)
        finished = table.finished
        telling.actions[telling.count] = action
        telling.count += 1
        step(rules, deal, action, None)
        _note_results(finished, telling)


@compiled
def _begin(telling: _Telling) -> None:
    table = telling.deal.table
    telling.me, telling.top, telling.owner = table.turn, table.pile, table.owner
    telling.leader = telling.next_out = NOBODY
    telling.taker = telling.drawn = NO_CARDS
    telling.won = telling.won_turned = telling.won_in_revolt = telling.followed = NO_CARDS
    telling.stuck = telling.deal.hands[table.turn]
    telling.tricks = telling.tricks_to_out = telling.made = telling.count = 0
    telling.revolution = table.revolution
    telling.was_reversed, telling.is_turned = is_reversed(table), 0


@compiled
def _note_move(table: Table, move: Move, telling: _Telling) -> None:
    if move != PASS:
        telling.top, telling.owner = move, table.turn
        telling.is_turned = is_reversed(table) != telling.was_reversed
        if table.turn != telling.me and telling.tricks == 0:
            telling.drawn += cards_of(move)
        if table.turn == telling.me and telling.made < _MOST_PLAYS:
            telling.plays[telling.made] = move
            telling.made += 1
            telling.followed += cards_of(move) if table.pile != PASS else NO_CARDS


@compiled
def _note_results(finished_before: int, telling: _Telling) -> None:
    table, me = telling.deal.table, telling.me
    if table.fallen != me:  # The fallen lay their cards down.
        telling.stuck = telling.deal.hands[me]
    if telling.next_out == NOBODY and table.finished > finished_before:
        telling.next_out, telling.tricks_to_out = table.places[finished_before], telling.tricks
    if table.decision == PLAY and table.pile == PASS and telling.top != PASS:
        winner = cards_of(telling.top) if telling.owner == me and table.turn == me else NO_CARDS
        if telling.tricks == 0:
            telling.leader, telling.taker = table.turn, winner
        telling.won += winner
        if telling.is_turned:
            telling.won_turned += winner
            telling.won_in_revolt += winner if table.revolution != telling.revolution else NO_CARDS
        telling.top, telling.tricks = PASS, telling.tricks + 1
