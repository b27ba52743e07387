import json

from daifugo import Rules
from daifugo.analysis import puzzles

from support.exhaustive import winning_actions

HANDS = "4d 8c", "5c", "6c 9d"


def test_hint_names_the_forced_win(daifugo, position):
    advice = json.loads(daifugo("hint", position(*HANDS), "--json").out)
    assert advice["best"] == "8c"
    assert [each["action"] for each in advice["actions"]] == ["8c", "4d"]
    assert advice["actions"][0]["expected_place"] == 1
    assert "8♣, then 4♦ goes out by force" in daifugo("hint", position(*HANDS)).out
    assert "Best: 8♣" in daifugo("play", "--resume", position(*HANDS), typed="i\n").out
    over = position("3c", "4c", "5s", moves="A 3c\nB 4c")
    assert "deal is over" in daifugo("hint", over).err


def test_review_flags_a_thrown_win_and_a_stranded_joker_on_their_lines(daifugo, position):
    path = position("4d 8c Jo", "5c 5d", "6c 9d", moves="\n# a comment\nA 8c\nA 4d")
    first, second = json.loads(daifugo("review", path, "--seat", "a", "--json").out)["decisions"]
    assert (first["line"], second["line"]) == (13, 14)
    assert (first["mistake"], second["mistake"]) == (True, True)
    assert "leaves only the joker" in daifugo("review", path).out
    assert "Unknown seat" in daifugo("review", path, "--seat", "D").err


def test_changing_only_hidden_cards_changes_no_advice(daifugo, position):
    def advice(*others):
        path = position("3d 7c 7h Ks 2d", *others, moves="A 3d\nB 9c\nC pass")
        return [daifugo(command, path, "--json").out for command in ("hint", "review")]

    assert advice("4c 4d 9c", "5s Jo Ah") == advice("Qc 2s 9c", "3s 6h 8d")


def test_a_puzzle_refutes_and_accepts_as_an_exhaustive_search_does(daifugo):
    match = puzzles.generate(Rules(), 1, "easy").match
    view, wins = match.view(match.decision.seat), winning_actions(match)
    assert {each for each in view.legal_actions if not puzzles.refutation(view, each)} == set(wins)
    wrong = next(each for each in view.legal_actions if each not in wins)
    out = daifugo("puzzle", "--seed", 1, "--grade", "easy", typed=f"{wrong}\n{wins[0]}\n").out
    assert out.count("can be stopped") == 1
    assert "  You: " in out
