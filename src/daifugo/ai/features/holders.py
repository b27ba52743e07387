"""Describes one rival to the belief network: its hand's size, its title and all that it did."""

from daifugo._core.cards import ANY_CARDS, JOKER, NO_CARDS, Cards
from daifugo._core.state import EXCHANGE, RuleTable, Seat, Table
from daifugo._jit import compiled
from daifugo.ai.features import blocks as f
from daifugo.ai.features.inputs import Inputs
from daifugo.ai.features.odds import RivalOdds, lanes_of
from daifugo.ai.features.rows import coarse, mark
from daifugo.ai.features.table import title_of
from daifugo.ai.features.tells import MOVE_BITS, MOVE_WORDS, SIGNS

# Signs that only the viewer has, after those of the tells.
_GIVEN, _GIVEN_ELSEWHERE, _ABOVE_TRIBUTE, _BELOW_GIFT, _CUTS = range(SIGNS, SIGNS + 5)
ALL_SIGNS = _CUTS + 1


@compiled
def describe_holder(rules: RuleTable, table: Table, seat: Seat, inputs: Inputs) -> None:
    rows, tells, size = inputs.rows, inputs.tells.seats[seat], table.sizes[seat]
    habits = rules.pass_lockout + 2 * (rules.suit_lock != 0) + 4 * (rules.foul_cards != 0)
    mark(rows, f.HOLDER_RULES, habits + 8 * rules.straights, 0, 0)
    mark(rows, f.HOLDER_CROWD, table.players - 2, table.revolution, table.finished)
    title = title_of(table, seat) if rules.top_tribute else 0
    mark(rows, f.HOLDER_TITLE, title, coarse(size), int(table.decision != EXCHANGE))
    mark(rows, f.HOLDER_SIZE, max(size - 1, 0), 0, 0)
    mark(rows, f.HOLDER_HABITS, tells.plays, tells.passes, 0)
    for word in range(MOVE_WORDS):
        moves = tells.moves[word]
        while moves:
            rows.features[rows.size] = f.HOLDER_MOVE[0] + (moves & ((1 << MOVE_BITS) - 1)) - 1
            rows.size += 1
            moves >>= MOVE_BITS


@compiled
def list_signs(table: Table, me: Seat, rival: RivalOdds, inputs: Inputs) -> None:
    """Sets of cards, as lanes, for each of which the network gives the rival a weight."""
    seats, signs = inputs.tells.seats, rival.signs
    for sign in range(SIGNS):
        marked = seats[rival.seat].signs[sign]
        signs[sign] = marked | (marked & JOKER) << 1
    for sign in range(SIGNS, ALL_SIGNS):
        signs[sign] = NO_CARDS
    signs[_CUTS] = inputs.cutting
    if not table.titled or table.decision == EXCHANGE:
        return
    place = 0
    while table.previous[place] != me:
        place += 1
    partner, is_richer = table.previous[table.players - 1 - place], 2 * place < table.players
    signs[_GIVEN if rival.seat == partner else _GIVEN_ELSEWHERE] = Cards(lanes_of(seats[me].traded))
    if rival.seat == partner and seats[partner].traded:
        got = seats[partner].traded
        weakest = min(got & -got, JOKER)
        if is_richer:
            signs[_ABOVE_TRIBUTE] = ANY_CARDS & -(weakest << 1)  # Both jokers' lanes too.
        else:
            signs[_BELOW_GIFT] = Cards(weakest - 1)
