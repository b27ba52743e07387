"""What a browser held after playing on a released server's page opens whole, and so do its links.

test_history_pages.py has the first release's, which had no player.
"""

import datetime
import json
import shutil
import time

import pytest
from playwright.sync_api import expect

from daifugo.rooms.live.platform import Clock

from support import released
from support.browsing import COMPILING
from support.serving import ROOMY

SHOWN, LINKS = released.EXPECTED["served"], released.EXPECTED["links"]
THAT_EVENING = datetime.datetime(2027, 1, 2, 18, tzinfo=datetime.UTC).timestamp()


@pytest.fixture
def old_server(monkeypatch, serve, database):
    """With its clock put back, since a club lists a table for only a day."""
    since = time.time() - THAT_EVENING
    monkeypatch.setattr(Clock, "now", lambda _: time.time() - since)
    shutil.copy(released.FOLDER / "server.sqlite", database)
    return serve(**ROOMY, away_after=3600)


def test_every_key_is_read_and_none_is_lost(old_server, person):
    minsu, url = person(), old_server.url
    page, held = minsu.page, released.restore(minsu.page, f"{url}/web/icon.svg", "served")
    that_day = str(held["daifugo.prefs"]["lastDay"])
    minsu.context.clock.set_fixed_time(datetime.datetime.fromisoformat(f"{that_day}T18:00"))

    page.goto(url)
    expect(minsu[".player"]).to_have_text("민수")
    expect(minsu[".set-up-button"]).to_contain_text("Easy · 4 players · 우리 규칙")
    expect(minsu[".own-clubs"]).to_contain_text("목요일 모임")
    page.goto(f"{url}/r/{SHOWN['room']}")
    minsu[".my-turn"].wait_for()
    assert minsu.hand() == SHOWN["hand"]
    page.goto(f"{url}/record")
    expect(minsu[".figures dd"]).to_have_text(SHOWN["figures"])
    page.goto(f"{url}/matches")
    expect(minsu["button.match"]).to_have_count(2)
    page.goto(f"{url}/devices")
    expect(minsu.button("replace_code")).to_be_visible()
    page.goto(f"{url}/c/{SHOWN['club']}")  # It has been to its table, and is not sent there again.
    expect(minsu[".tonight a"]).to_have_attribute("href", f"/r/{SHOWN['table']}")
    page.goto(f"{url}/leaderboard")
    expect(minsu['.choice [aria-pressed="true"]']).to_contain_text("Federation")

    page.goto(f"{url}/tutorial")
    expect(minsu["h1"]).to_contain_text("2/")
    page.goto(f"{url}/habits")
    expect(minsu.button("practise_mistakes")).to_contain_text("All done")
    page.goto(f"{url}/position")
    expect(minsu[".standing small"].first).to_have_text(minsu.word("card_count", count=12))
    page.goto(url + LINKS["deal"])
    minsu.button("carry_on").click()
    expect(minsu[".hand button"]).to_have_count(1)

    now = page.evaluate("({ ...localStorage })")
    for key in held.keys() - {"daifugo.profile"}:  # That is the server's latest answer.
        assert json.loads(now[key]).items() >= held[key].items(), key
    page.goto(f"{url}/puzzles")
    minsu.button("choose_grade").or_(minsu[".chooser"]).click(timeout=COMPILING)
    expect(minsu["dialog li"].first).to_contain_text(minsu.word("day_streak", count=1))


def test_its_links_open_for_anybody(server, person):
    bo = person()
    bo.page.goto(server.url + LINKS["deal"])
    expect(bo[".notice h1"]).to_have_text(bo.word("can_you_beat", n=2, count=3))
    bo.page.goto(server.url + LINKS["puzzle"])
    bo[".my-turn"].wait_for(timeout=COMPILING)
    assert bo.hand() == LINKS["puzzle hand"]
    bo.page.goto(server.url + LINKS["rules"])
    expect(bo[".shared-rules h2"]).to_have_text("우리 규칙")
    expect(bo['[data-rule="seven_give"]']).to_be_visible()
