"""`daifugo rules`: explain a rule set, or one rule with its example."""

import json
import os
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator

from rich.table import Table
from rich.text import Text

from daifugo.cli.arguments import RULES_HELP
from daifugo.cli.problems import using
from daifugo.cli.screen import Screen
from daifugo.cli.table import TableDisplay
from daifugo.engine.examples import example_events
from daifugo.engine.record import Record
from daifugo.notation.cards import SEAT_LETTERS
from daifugo.rules.entries import GROUPS, Entry, catalogue, presets
from daifugo.rules.parsing import entry_named
from daifugo.rules.ruleset import Rules, change_text


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("rules", metavar="R", nargs="?", default="", help=RULES_HELP)
    output = parser.add_mutually_exclusive_group().add_argument
    output("--json", action="store_true", help="every key and its value")
    output("--example", metavar="RULE", help="explain one rule with an example")


def read_rules(argument: str) -> Rules:
    """A rule set's text, or the name of a file that holds one."""
    looks_like_file = "#" not in argument and any(mark in argument for mark in (os.sep, ".txt"))
    if argument in presets() or not (looks_like_file or os.path.isfile(argument)):
        return Rules.parse(argument)
    with using(argument):
        return Rules.load(argument)


def run(screen: Screen, options: Namespace) -> int:
    if options.example:
        return _show_example(screen, options.example)
    rules = read_rules(options.rules)
    if options.json:
        print(json.dumps({"text": str(rules), "rules": dict(rules)}))
        return 0
    explain(screen, rules)
    screen.heading(screen.say("switched_off"))
    off = (entry for entry in catalogue().values() if rules[entry.key] == "off")
    screen.write(", ".join(f"{entry.name.say(screen.language)} ({entry.key})" for entry in off))
    screen.write()
    screen.write(screen.say("rules_footer", presets=", ".join(presets())), style="dim")
    return 0


def explain(screen: Screen, rules: Rules) -> None:
    """The rules in force."""
    language = screen.language
    screen.write_unbroken(str(rules))
    if str(rules) in presets():
        screen.write(presets()[str(rules)].basis.say(language), style="dim")
    for group in GROUPS:
        grid = Table.grid(padding=(0, 2, 0, 0))
        grid.add_column(width=24)
        grid.add_column(overflow="fold")
        for entry in _in_force(rules, group):
            change = (f"\n{change_text(entry.key, rules[entry.key])}", "dim")
            name = Text.assemble((entry.name.say(language), "bold"), change)
            grid.add_row(name, entry.explanation(rules[entry.key]).say(language))
        if grid.row_count:
            screen.heading(screen.word(f"group_{group}"))
            screen.write(grid)


def describe_rule(screen: Screen, entry: Entry, rules: Rules) -> None:
    screen.heading(f"{entry.name.say(screen.language)} ({entry.key}: {', '.join(entry.values)})")
    screen.write(entry.explanation(rules[entry.key]).say(screen.language))


def _show_example(screen: Screen, name: str) -> int:
    entry = entry_named(name)
    record = Record.parse(entry.example)
    describe_rule(screen, entry, record.rules)
    screen.write()
    for letter, hand in zip(SEAT_LETTERS, record.deals[0].hands, strict=False):
        screen.write(Text.assemble(f"  {letter}: ", screen.cards(hand)))
    screen.write()
    display = TableDisplay(screen, record.names)
    for event in example_events(record):
        display.tell(event)
    screen.write()
    screen.write_unbroken(screen.say("try_it", key=entry.key))
    return 0


def _in_force(rules: Rules, group: str) -> Iterator[Entry]:
    for entry in catalogue().values():
        unused = entry.key == "points" and rules["scoring"] != "points"
        if entry.group == group and rules[entry.key] != "off" and not unused:
            yield entry
