"""Photographs every screen, at each size and in each language.

Usage: python scripts/screenshots.py FOLDER [SIZE:LANGUAGE ...]
"""

import sys
import tempfile
from pathlib import Path

from playwright.sync_api import expect, sync_playwright

from daifugo import bots

sys.path.append(str(Path(__file__).parent.parent / "tests"))

from support import browsing
from support.positions import mover, position
from support.serving import FOUR, Server

SIZES = {"phone": browsing.PHONE, "desktop": browsing.DESKTOP, "sideways": browsing.SIDEWAYS}
FRIENDS = ["Ann", "민수", "たろう", "Maximiliana Longname"]
THREE = [
    "3d 3h 4c 4s 5h 6d 6h 7s 8h 9d Tc Ts Jh Qd Kc Ks Jo Jo",
    "3c 3s 4h 5d 6c 6s 7h 8d 9c 9s Th Jd Qc Qs Kh Ad 2c 2s",
    "4d 5c 5s 7c 7d 8c 8s 9h Td Jc Js Qh Kd Ac Ah As 2d 2h",
]
EIGHT = [
    "3d 5s 7s Qc Kh 2s",
    "9c 9d 9h 9s 4c 4d",
    "5c 6c Js",
    "5d 6d Ts",
    "5h 6h Jc",
    "7c 7d Kc",
    "Ac Ad",
    "Ah 2c 2d",
]
BADGES = "standard +eleven_back +nine_reverse suit_lock=2 +number_lock"
LOCKED = ["Qs 3d 5s", "9c 9d 9h 9s Ks 4d", "5c 6c", "5d 6d", "5h 6h", "7c 7d", "Ac Ad", "Js 2d"]
LOCKING = ["9c 9d 9h 9s", *["pass"] * 7, "Ks", "Qs", "Js"]
RANKED = ["3c", "3d", "3h", "3s", "4c", "4d", "4h", "4s 5s"]


def scenes(server, person):
    """Sets each scene, and yields its name."""
    page = person.page

    def sit(hands, people=FRIENDS[:1], **rigging):
        code, secrets = server.rig(hands, people, **rigging)
        friends = [server.peer(code, secret) for secret in secrets[1:]]
        person.open(server, code, secrets[0])[".table"].wait_for()
        return friends

    minsu, _ = sit(FOUR, FRIENDS[:3], then=["3d", "4c", "5s", "7h"])
    person.lift("Tc")
    minsu.ask("say", text="😮")
    yield "game"
    for name in "menu", "rules_in_force", "log_and_chat":
        if person.button(name).is_visible():
            person.button(name).click()
            yield name
            page.keyboard.press("Escape")
    sit(THREE, rules="jokers=2 deal=all")
    person.lift("5h 6h Jo")
    yield "three-seats"
    person.lift("Kc")
    person[".why"].wait_for()
    yield "refused"
    rules = "party suit_lock=2 +queen_bomber"
    minsu, *_ = sit(EIGHT, FRIENDS, rules=rules, lead=1, clock=30)
    minsu.act("9c 9d 9h 9s")
    person[".in-revolution"].wait_for()
    yield "revolution"
    page.reload()
    person[".table"].wait_for()
    yield "eight-seats"
    sit(LOCKED, FRIENDS, rules=BADGES, lead=1, then=LOCKING)
    yield "badges"
    sit(EIGHT, rules=rules)
    person.play("Qc")
    person[".ranks button"].nth(4).click()
    yield "bomber"
    sit(
        RANKED[:3] + RANKED[-1:],
        then=["3c", "pass", "pass", "pass", "3d", "pass", "pass", "3h", FOUR],
        people=FRIENDS,
    )
    person.lift("3d 9d")
    yield "exchange"
    person.press()
    person[".transfers .chips"].first.wait_for()
    yield "exchanged"
    sit(["5d Jo", "4c", "4d"])
    person.play("5d")
    person["dialog"].wait_for()
    yield "warning"
    for name, rules in ("results", "scoring=points"), ("winner", "deals=1"):
        sit(RANKED if name == "results" else ["3c", "Jo", "3h", "3s 4s"], rules=rules)
        person.play("3c")
        person[".results"].wait_for()
        yield name
    person.open(server, server.rig(FOUR, FRIENDS[:2])[0])
    yield "door"
    person.button("just_watch").click()
    person[".gallery"].wait_for()
    yield "spectator"
    page.goto(server.url)
    expect(person[".match"].first).to_be_visible()
    yield "home"
    person["button.match"].first.click()
    yield "past-match"
    page.keyboard.press("Escape")
    person[".home .quiet"].first.click()
    yield "settings"
    page.keyboard.press("Escape")
    person.button("make_room").click()
    person[".lobby"].wait_for()
    server.peer(page.url[-6:]).ask("join", name=FRIENDS[1])
    yield "lobby"
    person.button("change_rules").scroll_into_view_if_needed()
    yield "lobby-rules"
    person.button("change_rules").click()
    person[".picture .chip"].first.wait_for()
    yield "rules"
    page.goto(f"{server.url}/guide")
    person[".guide"].wait_for()
    yield "guide"
    yield from learning_scenes(server, person, sit)


def learning_scenes(server, person, sit):
    page = person.page
    sit(FOUR)
    person.button("hint").click()
    person[".sheet .best"].wait_for(timeout=browsing.COMPILING)
    yield "hint"
    match, weak = position(FOUR), bots.create("random", 1)
    while match.deal == 1:
        match.apply(
            (weak if match.decision.seat == 0 else bots.create("easy")).choose(mover(match))
        )
    sit(FOUR, then=[str(action) for _, action in match.record().deals[0].moves])
    person.button("review").click()
    person[".verdict .summary"].wait_for()
    person.button("worst_mistake").click()
    yield "review"
    person.button("show_answer").click()
    person[".bar"].get_by_role("button", name=person.word("all_hands")).click()
    yield "review-open"
    person.button("retry").click()
    person[".coach"].wait_for()
    yield "retry"
    for name, ready in (
        ("tutorial", ".dock"),
        ("puzzles", ".dock"),
        ("record", ".plot"),
        ("open", "textarea"),
    ):
        page.goto(f"{server.url}/{name}")
        person[ready].first.wait_for()
        yield name


def main(folder, *wanted):
    wanted = wanted or [f"{size}:{language}" for size in SIZES for language in ("ko", "ja", "en")]
    with tempfile.TemporaryDirectory() as scratch, sync_playwright() as playwright:
        server, browser = Server(Path(scratch, "table.sqlite")), browsing.launch(playwright)
        try:
            for size, language in (each.split(":") for each in wanted):
                scale = 1 if size == "desktop" else 2
                context = browser.new_context(
                    **SIZES[size], locale=language, device_scale_factor=scale
                )
                person = browsing.Person(context, language)
                for number, name in enumerate(scenes(server, person)):
                    person.page.wait_for_timeout(900)
                    person.page.screenshot(
                        path=Path(folder, f"{size}-{language}-{number:02}-{name}.png")
                    )
                print(size, language, person.errors or "no errors")
                context.close()
        finally:
            server.stop()


if __name__ == "__main__":
    main(*sys.argv[1:])
