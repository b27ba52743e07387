import os
import re
import signal
import subprocess
import sys

import pytest
from rich.cells import cell_len

from daifugo import Record
from daifugo.bots.table import TableBot, load
from daifugo.cli.terminal import game
from daifugo.cli.terminal.screen import Screen
from daifugo.rules.entries import catalogue

FIRST_OF_THE_LIST = "1\n" * 3000


def saved_moves(result):
    record = Record.load(result.out.split()[-1])
    return [str(action) for deal in record.deals for seat, action in deal.moves if seat == 0]


@pytest.mark.parametrize(
    ("language", "words"),
    [("ko", ["최종 순위", "대부호"]), ("ja", ["最終順位", "大富豪"]), ("en", ["won the match"])],
)
def test_a_whole_match_through_a_pipe(daifugo, tmp_path, language, words):
    path = tmp_path / "match.dfg"
    result = daifugo(
        "play", "--seed", 1, "--lang", language, "--save", path, typed=FIRST_OF_THE_LIST
    )
    assert (result.status, result.err) == (0, "")
    assert all(word in result.out for word in words)
    assert len(Record.load(path).replay().results) == 5


@pytest.mark.parametrize("players", [3, 8])
def test_every_effect_is_announced_by_its_rule(daifugo, tmp_path, players):
    rules = "party +seven_give +ten_discard +five_skip suit_lock=2 jokers=2 deals=3"
    path = tmp_path / "match.dfg"
    words = ["--rules", rules, "--players", players, "--seed", 2, "--bots", "easy", "--save", path]
    out = daifugo("play", *words, typed=FIRST_OF_THE_LIST).out
    record = Record.load(path)
    match = type(record.replay())(rules, players, 2)
    events = [e for deal in record.deals for _, action in deal.moves for e in match.apply(action)]
    announced = re.findall(r"^  \[(.+?)\] ", out, re.MULTILINE)
    assert announced[1:] == [catalogue()[event.rule].name.en for event in events if event.rule]
    assert len(set(announced)) > 6


def test_undo_goes_back_to_ones_last_choice_past_the_bots_and_forced_passes(daifugo, position):
    path = position("4c 6c 9h", "Kc Kd 2s", "7d 7h")
    typed = "z\n?\n4c\np\n무르기\nundo\n9h\n"
    result = daifugo("play", "--resume", path, "--bots", "easy", "--lang", "en", typed=typed)
    assert result.out.count("no move to take back") == 2
    assert result.out.count("Taken back: 4♣") == 1
    assert "take back your last move" in result.out
    assert saved_moves(result) == ["9h"]


def test_a_refused_move_says_why_and_asks_again(daifugo, position):
    path = position("4c 9h 9s", "5c 6d", "7d Kd", moves="A 4c\nB 5c\nC Kd")
    result = daifugo("play", "--resume", path, typed="9h\n9h 9s\nAs\n9x\n7\n\n?\nr\np\n")
    for reason in (
        "higher rank",
        "a single card",
        "Not in the hand: As",
        "Unknown card",
        "no number",
    ):
        assert reason in result.out
    assert saved_moves(result)[:2] == ["4c", "pass"]


@pytest.mark.parametrize(
    "typed", ["9h 9s", "９Ｈ　９Ｓ", "♥9,♠9", "9ㅗ 9ㄴ", "4", "４", "\ufeff9h9s\r"]
)
def test_a_move_as_people_type_it(daifugo, position, typed):
    result = daifugo("play", "--resume", position("4c 9h 9s", "5c", "7d"), typed=typed + "\n")
    assert saved_moves(result) == ["9h 9s"]


@pytest.fixture
def at_a_keyboard(monkeypatch):
    """The lines are a person's, not a pipe's."""
    monkeypatch.setattr(Screen, "interactive", property(lambda _: True, lambda *_: None), False)
    monkeypatch.setattr("time.sleep", lambda _: None)


SEVENS = "3d 4d 7h 7s 9c Jc Kd"  # Its singles are numbers 1 to 7 of the list.


@pytest.mark.parametrize(
    ("typed", "played", "asked"),
    [
        ("7\n1", "Kd", True),
        ("7\n3", "7s", True),
        ("7\n4", "7h 7s", True),
        ("7\n7h", "7h", True),
        ("7.", "Kd", False),
        ("7)", "Kd", False),
        ("6", "Jc", False),
        ("1", "3d", False),
        ("9", "9c", False),
        ("13", "Kd", False),
        ("77", "7h 7s", False),
        ("7 7", "7h 7s", False),
    ],
)
@pytest.mark.usefixtures("at_a_keyboard")
def test_a_person_is_asked_whether_a_number_is_a_rank(daifugo, position, typed, played, asked):
    result = daifugo("play", "--resume", position(SEVENS, "5c", "7d"), typed=typed + "\n")
    assert saved_moves(result) == [played]
    assert ("cards of that rank?" in result.out) == asked


@pytest.mark.parametrize(
    ("typed", "given"),
    [("4\n2\n1", "3d 4d"), ("4\n1\n1", "3d Kd"), ("3 4\n2", "3d 4d"), ("3 4\n1", "9c Kd")],
)
@pytest.mark.usefixtures("at_a_keyboard")
def test_a_person_is_asked_in_a_choice_too(daifugo, position, typed, given):
    path = position("3d 4d 7h 7s 9c Kd", "5c", "7d", rules="+seven_give", moves="A 7h 7s")
    assert saved_moves(daifugo("play", "--resume", path, typed=typed + "\n"))[1] == f"give {given}"


@pytest.mark.parametrize(("typed", "played"), [("3\n1", "Kd"), ("3\nl\n1", "9c"), ("3\np", "pass")])
@pytest.mark.usefixtures("at_a_keyboard")
def test_a_rank_that_cannot_be_played_plays_nothing_else_unasked(daifugo, position, typed, played):
    path = position(SEVENS, "7d 5c", moves="A 4d\nB 7d")
    result = daifugo("play", "--resume", path, typed=typed + "\n")
    assert "You cannot play that rank now" in result.out
    assert saved_moves(result)[1] == played


def test_a_number_from_a_pipe_is_the_lists(daifugo, position):
    result = daifugo("play", "--resume", position(SEVENS, "5c", "7d"), typed="7\n")
    assert saved_moves(result) == ["Kd"]


def test_a_rank_that_several_cards_have_asks_which(daifugo, position):
    result = daifugo("play", "--resume", position("4c Kh Ks", "5c", "7d"), typed="K\n2\n")
    assert saved_moves(result) == ["Ks"]


@pytest.mark.parametrize(
    ("key", "typed"),
    [*zip("hlruqp", "ㅗㅣㄱㅕㅂㅔ", strict=True), ("u", "う"), ("help", "ㅗ디ㅔ")],
)
def test_a_key_works_with_an_input_method_on(daifugo, position, key, typed):
    path = position("4c 9h", "5c", "7d", rules="+leader_may_pass deals=1")
    words = ["play", "--resume", path, "--bots", "easy"]
    plain, other = (daifugo(*words, typed=f"{line}\n").out for line in (key, typed))
    assert other.replace(f"> {typed}", f"> {key}").splitlines()[:-1] == plain.splitlines()[:-1]


def test_an_ambiguous_joker_asks_which(daifugo, position):
    path = position("5h 6h Jo Kd", "5c", "7d")
    result = daifugo("play", "--resume", path, typed="5h 6h jo\n2\n")
    assert "Which card does the joker stand for?" in result.out
    assert saved_moves(result) == ["5h 6h Jo=7h"]


def test_the_list_names_effects_beyond_a_choice(daifugo, position):
    path = position("7c 8c 9c 3d 4d", "5c", "7d", rules="+seven_give")
    assert "7♣ 8♣ 9♣ [Seven give] [Eight cut]" in daifugo("play", "--resume", path).out


@pytest.mark.parametrize(
    ("play", "typed", "action"),
    [
        ("7c 7d", "3d 4d", "give 3d 4d"),
        ("7c 7d", "give 4d 3d", "give 3d 4d"),
        ("7c 7d", "1 1\n1 2 3\npass\n2\n1", "give 3d 4d"),
        ("Tc", "3d 4d\n2", "discard 4d"),
        ("Qc", "3 4\n13", "name K"),
        ("Qc", "name 10", "name T"),
    ],
)
def test_choices_are_typed_or_picked(daifugo, position, play, typed, action):
    rules = "+seven_give +ten_discard +queen_bomber"
    path = position("3d 4d 7c 7d Tc Qc", "5c 6c", "5d 6d", rules=rules)
    result = daifugo("play", "--resume", path, typed=f"{play}\n{typed}\n")
    assert saved_moves(result) == [play, action]


@pytest.mark.usefixtures("at_a_keyboard")
@pytest.mark.parametrize(("hand", "moves"), [("4c 4h Kd", ["4c 4h"]), ("5c 6h Kd", ["pass"])])
def test_a_window_asks_a_person_only_if_they_can_answer(daifugo, position, hand, moves):
    hands = f"3d {hand}", "5d 6d 7d", "8c 9c Tc"
    path = position(*hands, rules="+four_stop", moves="A 3d\nB pass\nC 8c")
    result = daifugo("play", "--resume", path, "--bots", "easy", typed="44\n")
    assert saved_moves(result)[1:2] == moves
    assert ("[Four stop] You may answer" in result.out) == (moves != ["pass"])
    assert not re.search(r"\[Four stop\] \w+: pass|Pass \[", result.out)


@pytest.mark.parametrize(
    ("typed", "action"), [("2", "give 4d"), ("1 2", "give 3d 4d"), ("4d", "give 4d"), ("p", "pass")]
)
def test_an_optional_choice_is_one_line(daifugo, position, typed, action):
    rules = "+seven_give +optional_effects"
    path = position("3d 4d 7c 7d Kc", "5c 6c", "5d 6d", rules=rules, moves="A 7c 7d")
    result = daifugo("play", "--resume", path, typed=f"{typed}\n")
    assert "Fewer will do" in result.out
    assert saved_moves(result)[1] == action


def test_an_own_rule_is_named_where_it_asks_and_fires(daifugo, position):
    rules = 'my:K=pass_round+reverse:"[b]{0}#"'
    path = position("3d 4d 5d", "Kc 6c 7c", rules=rules, moves="A 3d\nB Kc\nB give 6c")
    result = daifugo("play", "--resume", path, "--bots", "easy", typed="r\n5d\n")
    assert "[[b]{0}#] Choose 1 card to give. (for B)" in result.out
    assert "[[b]{0}#] You → B: 5♦" in result.out
    assert "Rules of your own" in result.out
    assert "Nine reverse" not in result.out


@pytest.mark.parametrize("rules", ["scum square=any_time", "my:5=all_discard +eight_counter"])
def test_two_players_finish_a_match(daifugo, rules):
    words = ["--rules", f"{rules} deals=2", "--players", 2, "--seed", 1, "--bots", "easy"]
    assert "won the match" in daifugo("play", *words, typed=FIRST_OF_THE_LIST).out


def test_an_own_rules_example_can_be_read_and_played(daifugo):
    shown = daifugo("rules", "--example", "my:55=pass_round").out
    assert "makes everyone pass one card" in shown
    assert "daifugo play --example my:55=pass_round" in shown
    played = daifugo("play", "--example", "my:55=pass_round", "--bots", "easy", typed="55\n1\n")
    assert "[55 pass round] You → B" in played.out


def test_a_resumed_match_is_the_match_that_never_stopped(daifugo, tmp_path):
    whole = tmp_path / "whole.dfg"
    daifugo("play", "--seed", 5, "--bots", "easy", "--save", whole, typed=FIRST_OF_THE_LIST)
    first = daifugo("play", "--seed", 5, "--bots", "easy", typed="1\n" * 30)
    path = first.out.split()[-1]
    assert Record.load(path).replay().decision is not None
    daifugo("play", "--resume", typed="1\n" * 9 + "q\n1\n")
    daifugo("play", "--save", path, typed=FIRST_OF_THE_LIST)
    assert Record.load(path) == Record.load(whole)
    assert "no saved match" in daifugo("play", "--resume").err


def test_a_bare_resume_finds_a_match_that_was_saved_elsewhere(daifugo, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    older = daifugo("play", "--seed", 4, typed="q\n").out.split()[-1]
    os.utime(older, (0, 0))
    daifugo("play", "--seed", 5, "--save", "mine.dfg", typed="q\n")
    mine = tmp_path / "mine.dfg"
    before = Record.load(mine)
    monkeypatch.chdir(tmp_path / "data")
    assert daifugo("play", "--resume", typed="1\nq\n").out.split()[-1] == str(mine.resolve())
    assert len(Record.load(mine).deals[0].moves) > len(before.deals[0].moves)
    mine.unlink()
    assert daifugo("play", "--resume", typed="q\n").out.split()[-1] == older


def test_no_file_is_overwritten(daifugo, position, tmp_path):
    notes, composed = tmp_path / "notes.txt", position("4c 9h", "5c", "7d")
    notes.write_text("shopping")
    before = composed.read_text()
    for taken in notes, composed:
        result = daifugo("play", "--save", taken)
        assert (result.status, "not overwritten" in result.err) == (1, True)
    assert daifugo("play", "--resume", composed, typed="4c\n").status == 0
    assert (notes.read_text(), composed.read_text()) == ("shopping", before)


def test_other_options_than_the_saved_match_had_are_refused(daifugo, tmp_path):
    path = tmp_path / "match.dfg"
    daifugo("play", "--save", path)
    result = daifugo("play", "--save", path, "--rules", "party")
    assert (result.status, "--rules" in result.err) == (1, True)


def test_a_saved_match_cannot_name_code_to_import(daifugo, position):
    header = "player A\nplayer B\nplayer C\nx-bots absent_module:Bot"
    assert (
        "Bots: Normal" in daifugo("play", "--resume", position("4c", "5c", "7d", header=header)).out
    )


def test_a_failing_bot_is_named_and_the_match_kept(daifugo, tmp_path, monkeypatch):
    (tmp_path / "sulky.py").write_text("class Bot:\n    def choose(self, view): return 'Zz'\n")
    monkeypatch.syspath_prepend(tmp_path)
    path = tmp_path / "match.dfg"
    result = daifugo("play", "--seed", 3, "--bots", "sulky:Bot", "--save", path, typed="1\n")
    assert (result.status, "sulky:Bot" in result.err) == (1, True)
    assert len(Record.load(path).deals[0].moves) == 1


def test_names_line_up_and_cannot_steer_the_terminal(daifugo, position):
    header = 'player A\nplayer B 민수\nplayer C たろう\nplayer D "x\\u001b[2J\\u202e[red]"'
    out = daifugo("play", "--resume", position("4c", "5c", "7d", "8d", header=header)).out
    assert not {"\x1b", "\u202e"} & set(out)
    assert "[red]" in out
    rows = [line for line in out.splitlines() if "1 card" in line]
    assert len(rows) == 4
    assert len({cell_len(row[: row.index("1 card")]) for row in rows}) == 1


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM, signal.SIGHUP, signal.SIGKILL])
def test_a_signal_loses_no_move(tmp_path, stop):
    path = tmp_path / "match.dfg"
    command = [sys.executable, "-m", "daifugo", "play", "--seed", "3", "--save", str(path)]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    environment = {**os.environ, "PYTHONUTF8": "1"}

    def heed_interrupts():  # A shell's background job is born ignoring them.
        signal.signal(signal.SIGINT, signal.SIG_DFL)

    with subprocess.Popen(command, **pipes, env=environment, preexec_fn=heed_interrupts) as game:
        game.stdin.write(b"3c\n")
        game.stdin.flush()
        prompts = (line for line in game.stdout if line.startswith(b"  Hand"))
        next(prompts), next(prompts)
        game.send_signal(stop)
        assert b"Traceback" not in game.stderr.read()
        assert game.wait() == (-stop if stop == signal.SIGKILL else 0)
    assert str(Record.load(path).deals[0].moves[0][1]) == "3c"


@pytest.mark.parametrize("key", catalogue())
def test_every_example_can_be_played_and_read(daifugo, key):
    played = daifugo("play", "--example", key, "--bots", "easy", typed="1\n" * 200)
    assert "Result of deal" in played.out
    for language in "ko", "ja", "en":
        shown = daifugo("rules", "--example", key, "--lang", language)
        assert catalogue()[key].name.say(language) in shown.out


@pytest.mark.usefixtures("at_a_keyboard")
def test_a_bot_thinks_during_the_pause_after_the_last_move(daifugo, position, monkeypatch):
    class Clock:
        now = 0.0

        def monotonic(self):
            return self.now

        def sleep(self, seconds):
            self.now += seconds

    def choose_as(bot, name, view, seconds):
        choices.append((clock.now, seconds))
        clock.sleep(seconds)
        return "pass"

    choices = []
    load("master")
    monkeypatch.setattr(game, "time", clock := Clock())
    monkeypatch.setattr(TableBot, "choose_as", choose_as)
    path = position("4c 9h 9s", "5c 6c", "7d 8d")
    daifugo("play", "--resume", path, "--bots", "master", typed="4c\n")
    assert choices == [(0, 0.6), pytest.approx((0.6, 0.25))]
    assert clock.now >= 0.6 + 0.25 + 0.25
