"""A tournament's report, opened from disk in Chromium."""

import os
import subprocess
from pathlib import Path

import pytest
from playwright.sync_api import expect

CONNECT4 = os.environ.get("CONNECT4_PROGRAM", "connect4")
NAME = "=1+1 <b onclick='x'> & Zoë"
MARKUP = "</pre><script>document.title='run'</script><img src=x>"
LEFTMOST = "import sys\nprint([len(line) < 7 for line in sys.stdin].index(True) + 1)\n"
CRASHES = f"import sys\nprint({MARKUP!r})\nraise ValueError({MARKUP!r})\n"


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("class")
    entries = {f"{NAME}.py": CRASHES, "leftmost.py": LEFTMOST, "broken.py": f"def {MARKUP}"}
    (folder / "entries").mkdir()
    for name, code in entries.items():
        (folder / "entries" / name).write_text(code)
    command = "tournament --entries entries --report report --time-limit 60 --seed 1 level:9"
    subprocess.run([CONNECT4, *command.split()], cwd=folder, check=True)
    return folder


@pytest.fixture
def page(folder, browser):
    with browser.new_context(viewport={"width": 390, "height": 664}, offline=True) as context:
        page = context.new_page()
        troubles = []
        page.on("pageerror", lambda error: troubles.append(error))
        page.on("request", lambda own: own.url.endswith(".html") or troubles.append(own.url))
        page.goto((folder / "report/index.html").as_uri())
        yield page
        assert troubles == []
        assert page.locator("b, img").count() == 0
        assert page.evaluate("document.documentElement.scrollWidth") <= 390


def test_the_standings_have_every_name_as_text(page):
    expect(page.locator("#standings a")).to_have_text(["level:9", "leftmost", NAME])
    expect(page.locator("#cross-table a")).to_have_count(3)
    expect(page.locator("pre")).to_contain_text("SyntaxError")
    assert "Elo" not in page.locator("#standings").inner_text()


def test_a_forfeit_has_its_exchange_and_a_command_that_repeats_it(page, folder):
    page.get_by_role("link", name=NAME).first.click()
    assert page.title() == NAME
    forfeit = page.locator(".forfeit").first
    assert forfeit.locator(".stdout").text_content().strip() == MARKUP
    assert f"ValueError: {MARKUP}" in forfeit.locator(".stderr").text_content()
    given = forfeit.locator(".input").text_content().splitlines()
    assert len(given) == 8
    path = {"PATH": f"{Path(CONNECT4).parent}{os.pathsep}{os.environ['PATH']}"}
    command = ["sh", "-c", forfeit.locator(".command").text_content()]
    ran = subprocess.run(
        command, cwd=folder / "entries", env=os.environ | path, capture_output=True, text=True
    )
    assert ran.returncode == 1
    assert "".join(f"  | {line}\n" for line in given) in ran.stdout


def test_a_game_replays_and_a_bad_move_has_its_reason(page):
    page.get_by_role("link", name="leftmost").first.click()
    expect(page.locator(".mistake").first).to_contain_text("Better was")
    game = page.locator(".game", has_text="Lost against").first
    game.locator("summary").click()
    discs = game.locator(".X, .O")
    expect(discs.first).to_be_visible()
    at_the_end = discs.count()
    game.get_by_role("button", name="Previous").click()
    expect(discs).to_have_count(at_the_end - 1)
