"""One game as a client sees it, replayed through the engine to give its bot a true view.

The engine keeps the size of each hand apart from its cards. So the hidden hands start as
stand-ins of the right sizes, and each is handed the cards of a move just before it makes it.
"""

from daifugo._core.cards import JOKER, REAL_CARDS, contains, count_cards, highest_cards
from daifugo._core.moves import PASS
from daifugo._core.state import EXCHANGE
from daifugo.engine.deal import Deal
from daifugo.engine.view import View
from daifugo.notation.actions import PLAYS, Action
from daifugo.notation.cards import card_bits
from daifugo.text.errors import DaifugoError
from daifugo.uecda import messages
from daifugo.uecda.messages import PLAYERS, State
from daifugo.uecda.seats import TITLE_GAMES, seat_view, tournament_referee

_HAND_SIZES = [10, 10, 11, 11, 11]


def finishing_order(state: State) -> tuple[int, ...] | None:
    """The players from first to last in the game before this deal; None without titles."""
    if not any(state.titles):
        return None
    if sorted(state.titles) != list(range(PLAYERS)):
        raise messages.malformed("titles")
    return tuple(map(state.titles.index, range(PLAYERS)))


class Mirror:
    """`number` counts the games since titles were dropped, and `points` are by player.

    Its methods raise a `DaifugoError` when the server and the engine disagree.
    """

    def __init__(self, player: int, message: bytes, number: int, points: tuple[int, ...]) -> None:
        state = messages.read_state(message)
        if sorted(state.counts) != _HAND_SIZES:
            raise messages.malformed("counts")
        order = finishing_order(state)
        self._seating = state.seating
        self._seat = state.seating.index(player)
        self._titles = order and tuple(map(state.seating.index, order))
        self._sizes = [state.counts[other] for other in state.seating]
        self._scores = tuple(points[other] for other in state.seating)
        self._number = number
        self._referee = tournament_referee(-(-number // TITLE_GAMES) * TITLE_GAMES)
        self._shown = messages.read_cards(message)  # For the rich, with the tribute in it.
        if count_cards(self._shown) != self._sizes[self._seat] + state.owed:
            raise messages.malformed("counts")
        self._deal: Deal | None = None

    def gift_view(self) -> View:
        deal = self._opened(leader=self._seat)  # Who leads is settled only after the gifts.
        while deal.decision and deal.decision.count and deal.decision.seat != self._seat:
            self._exchange(deal, self._stand_in(deal.decision.count), self._seat)
        if not (deal.decision and deal.decision.count):
            raise _out_of_step()
        deal.hands[self._seat] = self._shown
        return seat_view(deal, self._seat, self._scores)

    def begin_turn(self, message: bytes, state: State) -> None:
        """Take a hand message."""
        if state.mover not in self._seating:
            raise messages.malformed("turn")
        mover = self._seating.index(state.mover)
        if self._deal is None:
            self._deal = self._exchanged(mover, messages.read_cards(message))
        deal = self._deal
        agreed = (
            deal.decision is not None
            and deal.decision.seat == mover
            and state.your_turn == (mover == self._seat)
            and state.empty == (deal.table.pile == PASS)
        )
        if not agreed or (state.your_turn and messages.read_cards(message) != deal.hands[mover]):
            raise _out_of_step()

    def view(self) -> View:
        assert self._deal is not None
        return seat_view(self._deal, self._seat, self._scores)

    def end_turn(self, message: bytes, state: State) -> None:
        """Take a table message. Only the mover's count of cards tells a play from a pass."""
        deal = self._deal
        assert deal is not None
        assert deal.decision is not None
        seat = deal.decision.seat
        left = state.counts[self._seating[seat]]
        play = PLAYS[PASS] if left == deal.table.sizes[seat] else messages.read_play(message)
        if seat != self._seat:
            cards = card_bits(play.cards)
            if not contains(REAL_CARDS + JOKER - deal.table.shown - deal.hands[self._seat], cards):
                raise _out_of_step()
            deal.hands[seat] = cards
        deal.apply(play)
        if left != deal.table.sizes[seat]:
            raise _out_of_step()

    def order(self) -> tuple[int, ...] | None:
        """The players from first to last, once the game is over."""
        places = self._deal and self._deal.places
        return tuple(self._seating[seat] for seat in places) if places else None

    def _opened(self, leader: int) -> Deal:
        hands = [self._stand_in(size) for size in self._sizes]
        if self._titles is None:
            hands[leader] = self._stand_in(self._sizes[leader] - 1) + self._lead_card
        if count_cards(self._shown) == self._sizes[self._seat]:
            hands[self._seat] = self._shown
        return Deal(self._referee, self._number, self._titles, hands, None)

    def _exchanged(self, leader: int, hand: int) -> Deal:
        """The deal at its first lead, when our own hand shows what we gave or got."""
        deal = self._opened(leader)
        kept = deal.hands[self._seat]  # Of the poor: what the tribute left.
        while (decision := deal.decision) and decision.count:
            gift = self._stand_in(decision.count)
            if self._seat in (decision.seat, decision.target):
                more, fewer = (self._shown, hand) if decision.seat == self._seat else (hand, kept)
                if not contains(more, fewer):
                    raise _out_of_step()
                gift = more - fewer
            self._exchange(deal, gift, leader)
        if count_cards(hand) != deal.table.sizes[self._seat]:
            raise _out_of_step()
        deal.hands[self._seat] = hand
        return deal

    def _exchange(self, deal: Deal, gift: int, leader: int) -> None:
        deal.hands[:PLAYERS] = [0] * PLAYERS
        deal.hands[leader] = self._lead_card & ~gift
        deal.hands[deal.table.turn] += gift
        deal.apply(Action(EXCHANGE, gift))

    @property
    def _lead_card(self) -> int:
        return self._referee.compiled.lead_card

    def _stand_in(self, count: int) -> int:
        return highest_cards(REAL_CARDS - self._lead_card, count)


def _out_of_step() -> DaifugoError:
    return DaifugoError("uecda_out_of_step")
