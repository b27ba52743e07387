"""A whole bot. From this folder: daifugo arena simple_bot:Bot easy easy easy"""

from daifugo import Action, View


class Bot:
    def choose(self, view: View) -> Action:
        if view.decision.kind != "play":  # Part with the weakest cards.
            return view.select(view.choices[: view.decision.count])

        def cost(action):
            if not action.cards:
                return 50  # The pass.
            kept = [card for card in view.hand if card not in action.cards]
            if kept == ["Jo"]:
                return 99  # Going out on the joker is a foul.
            if "Jo" in action.cards:
                return 0 if len(kept) <= 2 else 60
            splits = any(card.rank in action.ranks for card in kept)
            rank = "3456789TJQKA2".index(action.ranks[0])
            return (12 - rank if view.reversed else rank) + 3 * splits - 2 * len(action.cards)

        return min(view.legal_actions, key=cost)
