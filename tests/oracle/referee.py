"""The flow of one deal."""

from collections import Counter

from . import triggers
from .answers import answers, is_spade_three_counter
from .plays import JOKER, RANKS, plays_in, strength

STALEMATE_PASSES = 20


class Referee:
    """One deal, from the hands as dealt to the places.

    `rules` maps every key to its value as text. `titles` is the previous finishing order, or
    None in deal 1. `lead` names the leader in place of the rules' choice.

    The deal is one generator that reads in the order of the rule book and pauses at each
    decision, so a referee cannot be copied.
    """

    def __init__(self, rules, hands, titles=None, lead=None):
        self.rules = dict(rules)
        self.hands = [list(hand) for hand in hands]
        self.titles = list(titles) if titles else None
        self.turn = self.decision = self.places = None
        self.count = 0

        reseated = self.titles and self.on("reseating")
        self.circle = list(self.titles if reseated else range(len(hands)))  # in turn order
        self.finished, self.fallen, self.fouled = [], [], []
        self.revolution = self.no_more_revolutions = self.eleven_back = False
        self.opening_card = None
        self.passes_in_a_row = 0

        self.trick = []  # the plays since the pile last cleared
        self.owner = None  # who made the last of them
        self.passed = set()  # since the last play
        self.locked_out = set()
        self.free_answer = False

        self.plays = {}  # by hand, which stays the same for many turns
        self.flow = self.deal(lead)
        next(self.flow)

    # What a test sees.

    @property
    def pile(self):
        return self.trick[-1].text if self.trick else None

    @property
    def reversed(self):
        return self.revolution != self.eleven_back

    def legal(self):
        """The text of every action of a play decision; empty at any other."""
        if self.decision != "play":
            return set()
        return set(self.legal_plays()) | ({"pass"} if self.may_pass() else set())

    def apply(self, text):
        """Take an action in its canonical text. Any other raises ValueError and changes nothing."""
        if self.decision == "play":
            answer = None if text == "pass" else self.legal_plays().get(text)
            allowed = self.may_pass() if text == "pass" else answer is not None
        else:
            verb, *answer = text.split()
            allowed = verb == self.decision and self.may_choose(answer)
        if not allowed:
            raise ValueError(f"illegal action: {text}")
        try:
            self.flow.send(answer)
        except StopIteration:
            self.turn, self.decision, self.count = None, None, 0

    # What is allowed.

    def on(self, key):
        return self.rules[key] != "off"

    def legal_plays(self):
        up = -1 if self.reversed else 1
        hand = tuple(self.hands[self.turn])
        if hand not in self.plays:
            self.plays[hand] = plays_in(self.rules, hand)
        return {
            play.text: play
            for play in self.plays[hand]
            if self.free_answer or answers(self.rules, self.trick, play, up)
            if self.opening_card is None or self.opening_card in play.cards
        }

    def may_pass(self):
        # After a pass by the holder of the opening card, the first play could not hold it.
        return bool(self.trick) or (self.on("leader_may_pass") and self.opening_card is None)

    def may_choose(self, chosen):
        choices = RANKS[1:-1] if self.decision == "name" else self.hands[self.turn]
        return len(chosen) == self.count and Counter(chosen) <= Counter(choices)

    # Seats and cards.

    def active(self):
        gone = self.finished + self.fallen + self.fouled
        return [seat for seat in self.circle if seat not in gone]

    def active_after(self, seat):
        """The active seats in turn order from the next one; the seat itself comes last."""
        start = self.circle.index(seat) + 1
        active = self.active()
        return [other for other in self.circle[start:] + self.circle[:start] if other in active]

    def waiting_after(self, seat):
        """Those who are still to be asked about the pile as it stands, in turn order."""
        return [
            other
            for other in self.active_after(seat)
            if other not in self.passed and other not in self.locked_out
            if other != self.owner or self.on("answer_self")
        ]

    def remove(self, seat, cards):
        for card in cards:
            self.hands[seat].remove(card)

    def move(self, giver, taker, cards):
        self.remove(giver, cards)
        self.hands[taker].extend(cards)

    def ask(self, seat, decision, count=0):
        self.turn, self.decision, self.count = seat, decision, count
        return (yield)

    # The deal.

    def deal(self, lead):
        if self.titles:
            yield from self.exchange()
        seat = self.first_leader() if lead is None else lead
        by_card = not self.titles or self.rules["later_lead"] == "card"
        if by_card and self.on("must_open") and self.rules["first_lead"] in self.hands[seat]:
            self.opening_card = self.rules["first_lead"]
        while self.places is None:
            play = yield from self.ask(seat, "play")
            if play is None:
                seat = self.take_pass(seat)
            else:
                seat = yield from self.take_play(seat, play)

    def exchange(self):
        hands, daifugo, beggar = self.hands, self.titles[0], self.titles[-1]
        is_poor_hand = all(card != JOKER and card[0] in "3456789T" for card in hands[beggar])
        if self.on("cataclysm") and is_poor_hand:
            hands[daifugo], hands[beggar] = hands[beggar], hands[daifugo]
            return
        sizes = {"off": [], "one": [1], "on": [2, 1] if len(hands) > 3 else [2]}
        trades = []
        for place, size in enumerate(sizes[self.rules["exchange"]]):
            rich, poor = self.titles[place], self.titles[-1 - place]
            best_first = sorted(hands[poor], key=strength, reverse=True)
            trades.append((rich, poor, best_first[: min(size, len(hands[rich]))]))
        if self.on("tribute_first"):
            for rich, poor, tribute in trades:
                self.move(poor, rich, tribute)
        for rich, poor, tribute in trades:
            gift = yield from self.ask(rich, "exchange", len(tribute))
            if not self.on("tribute_first"):
                self.move(poor, rich, tribute)
            self.move(rich, poor, gift)

    def first_leader(self):
        if self.titles and self.rules["later_lead"] != "card":
            return self.titles[0 if self.rules["later_lead"] == "first" else -1]
        (holder,) = [s for s, hand in enumerate(self.hands) if self.rules["first_lead"] in hand]
        return holder

    def take_pass(self, seat):
        """Returns the seat to play next."""
        self.free_answer = False
        self.passed.add(seat)
        if self.on("pass_lockout"):
            self.locked_out.add(seat)
        self.passes_in_a_row += 1
        if self.passes_in_a_row == STALEMATE_PASSES:
            return self.end()
        return self.move_on(seat)

    def take_play(self, seat, play):
        """The eight steps of "One play, in order". Returns the seat to play next."""
        rules = self.rules
        # 1. The play has been judged; two kinds of answer cut because of what they answer.
        counters = bool(self.trick) and is_spade_three_counter(rules, self.trick[-1], play)
        cut = counters or self.free_answer or triggers.cuts(rules, play)

        # 2. The cards leave the hand.
        self.remove(seat, play.cards)
        foul = not self.hands[seat] and triggers.is_foul(rules, play, self.revolution)
        if triggers.is_great_revolution(rules, play):
            self.hands[seat].clear()
        self.trick.append(play)
        self.owner, self.passed, self.passes_in_a_row = seat, set(), 0
        self.opening_card = None
        self.free_answer = rules["sandstorm"] == "free_answer" and play.ranks == "333"

        # 3. Revolution, then direction.
        if triggers.is_revolution(rules, play) and not self.no_more_revolutions:
            self.revolution = not self.revolution
            self.no_more_revolutions = triggers.is_final_revolution(rules, play)
        if triggers.count(rules, "nine_reverse", play, "9"):
            self.circle.reverse()

        # 4. Eleven-back. A 6 ends an earlier one, not one that its own straight begins.
        if triggers.count(rules, "six_restore", play, "6"):
            self.eleven_back = False
        for key, rank in ("eleven_back", "J"), ("two_back", "2"):
            if triggers.count(rules, key, play, rank):
                self.eleven_back = True

        # 5. Hand effects.
        for key, count in triggers.hand_effects(rules, play):
            if self.hands[seat]:
                yield from self.hand_effect(seat, key, count)

        # 6 and 7. Finishes, and the end of the deal.
        went_out = not self.hands[seat]  # To fall is not to go out.
        self.finish(seat, foul)
        if self.places is not None:
            return None

        # 8. Clear, or move on.
        if cut or (self.on("clear_on_finish") and went_out):
            return self.clear(seat)
        self.passed.update(self.waiting_after(seat)[: triggers.skips(rules, play)])
        return self.move_on(seat)

    def hand_effect(self, seat, key, count):
        reach = min(count, len(self.hands[seat]))
        if key == "queen_bomber":
            ranks = yield from self.ask(seat, "name", count)
            for other in self.active():
                real = [card for card in self.hands[other] if card != JOKER]
                self.remove(other, [card for card in real if card[0] in ranks])
        elif key == "ten_discard":
            self.remove(seat, (yield from self.ask(seat, "discard", reach)))
        else:
            others = self.active_after(seat)[:-1]
            taker = others[0] if key == "seven_give" else others[-1]
            self.move(seat, taker, (yield from self.ask(seat, "give", reach)))

    def finish(self, seat, foul):
        nobody_had_finished = not self.finished
        for other in [seat, *self.active_after(seat)[:-1]]:
            if not self.hands[other]:
                (self.fouled if foul and other == seat else self.finished).append(other)
        if self.titles and self.finished and nobody_had_finished:
            daifugo, beggar = self.titles[0], self.titles[-1]
            if self.on("uprising") and self.finished[0] == beggar:
                self.places = self.titles[::-1]
                return
            if self.on("downfall") and daifugo in self.active():
                self.fallen.append(daifugo)
                self.hands[daifugo].clear()
        if len(self.active()) <= 1:
            self.end()

    def end(self):
        # Several players are left only after a stalemate.
        left = sorted(self.active(), key=lambda seat: (len(self.hands[seat]), seat))
        self.places = self.finished + left + self.fallen + self.fouled[::-1]

    def move_on(self, seat):
        if waiting := self.waiting_after(seat):
            return waiting[0]
        # When all have passed on an empty pile, the seat after the last of them led it.
        return self.clear(self.owner if self.trick else self.active_after(seat)[0])

    def clear(self, leader):
        """Returns the seat to lead: this one, or the next if it has gone out."""
        self.trick, self.owner, self.free_answer = [], None, False
        self.passed, self.locked_out = set(), set()
        if self.rules["eleven_back"] != "deal":
            self.eleven_back = False
        return leader if leader in self.active() else self.active_after(leader)[0]
