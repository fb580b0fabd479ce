import os
import re
import time

import pytest
from playwright.sync_api import expect

SAVED = "connect4 game 1\nrows: 6\ncols: 7\nconnect: 4\nfirst: X\nmoves: {}\nx: human\no: human\n"


def says(page, text):
    expect(page.locator("#status")).to_contain_text(text)


def is_at(page, moves):
    expect(page).to_have_url(re.compile(rf"/\?pos={moves}$"))


def opened(context, url):
    page = context.new_page()
    # File dialogs are caught only some time after the first listener is added.
    page.on("filechooser", lambda _: None)
    page.goto(url)
    expect(page.locator("#loading")).to_have_count(0)
    expect(page.locator("#status")).not_to_be_empty()
    return page


def column_point(page, number):
    left, top, width, height = map(float, page.get_attribute("canvas", "data-board").split())
    return left + width * (0.5 + (number - 4) / 8), top + height / 2


def upload(page, moves):
    with page.expect_file_chooser() as chooser:
        page.keyboard.press("Control+o")
    file = {"name": "two.c4", "mimeType": "text/plain", "buffer": SAVED.format(moves).encode()}
    chooser.value.set_files(file)
    is_at(page, moves)


@pytest.mark.parametrize("is_touch", [False, True])
def test_a_game_against_the_computer_is_played_to_its_end(browser, host, is_touch):
    viewport = {"width": 390, "height": 844} if is_touch else {"width": 900, "height": 620}
    with browser.new_context(viewport=viewport, has_touch=is_touch) as context:
        requests = []
        context.on("request", lambda request: requests.append(request.url))
        page = opened(context, host.url)
        press = page.touchscreen.tap if is_touch else page.mouse.click
        while "Your move" in page.text_content("#status"):
            moves = page.url.partition("pos=")[2]
            column = next(number for number in range(1, 8) if moves.count(str(number)) < 6)
            press(*column_point(page, column))
            expect(page).to_have_url(re.compile(rf"pos={moves}{column}"))
            says(page, re.compile("Your move|win|draw"))
        page.reload()
        says(page, re.compile("win|draw"))
        assert any("progress" in key for key in page.evaluate("Object.keys(localStorage)"))
        assert all(url.startswith(host.url) for url in requests)


def test_a_links_verdicts_are_the_known_ones(context, host):
    page = opened(context, host.url + "?pos=4453")
    page.keyboard.press("a")
    # The scores are -5, -5, -2, -3, -4, -2 and -2.
    for column, moves in enumerate([15, 15, 18, 17, 16, 18, 18], 1):
        says(page, f"Column {column} loses in {moves} moves")
    # A new question cancels one that would take twenty seconds.
    page.goto(host.url + "?rows=8&cols=8&pos=12121")
    says(page, "Column 2 loses in 1 move")
    page.keyboard.press("1")
    says(page, "is not solved")
    page.goto(host.url + "?rows=4&cols=6")
    says(page, "Column 3 loses in 12 moves")


@pytest.mark.parametrize("query", ["pos=48", "rows=0", "pos=" + "4" * 20_000])
def test_a_bad_link_gives_a_message_and_an_empty_board(context, host, query):
    page = opened(context, f"{host.url}?{query}")
    says(page, "This link holds no position")
    expect(page).to_have_url(host.url)


def test_a_game_survives_a_reload_a_link_and_another_tab(context, host):
    first = opened(context, host.url)
    upload(first, "4453")
    first.reload()
    says(first, "Red to move")
    first.goto(host.url + "?pos=111")
    says(first, "Yellow to move")
    first.goto(host.url)
    is_at(first, "4453")

    second = opened(context, host.url)
    upload(second, "777")
    first.bring_to_front()
    first.keyboard.press("1")
    is_at(first, "44531")
    for page, moves in [(second, "777"), (first, "44531")]:
        page.bring_to_front()
        page.reload()
        says(page, "Yellow to move")
        is_at(page, moves)
    stored = first.evaluate("JSON.stringify(localStorage)")
    assert "moves: 7 7 7" in stored and "moves: 4 4 5 3 1" in stored


def test_a_game_downloads_as_the_desktop_saves_it(context, host):
    page = opened(context, host.url)
    upload(page, "4453")
    expect(page).to_have_title("two.c4 - Connect Four")
    with page.expect_download() as download:
        page.keyboard.press("Control+s")
    assert download.value.path().read_text() == SAVED.format("4 4 5 3")


def test_it_works_offline_and_a_new_release_takes_over(context, host):
    page = opened(context, host.url)
    page.wait_for_function("navigator.serviceWorker.controller")
    app = next(host.folder.glob("app-*"))
    app.rename(app.with_name("app-next"))
    for file in (host.folder / "index.html", host.folder / "offline.js"):
        file.write_text(file.read_text().replace(app.name, "app-next"))
    # The server's dates go by the second, so the change must look later than that.
    for file in host.folder.iterdir():
        os.utime(file, (time.time() + 60,) * 2)
    page.reload()
    expect(page.locator("script[src^=app-next]")).to_have_count(1)
    says(page, "Your move")
    assert len(page.evaluate("caches.keys()")) == 1

    host.stop()
    page = opened(context, host.url + "?pos=444444333333")
    page.keyboard.press("a")
    says(page, "Column 5 ")


def test_play_goes_on_when_storage_is_full(context, host):
    full = "Storage.prototype.setItem = () => { throw new DOMException('', 'QuotaExceededError') }"
    context.add_init_script(full)
    page = opened(context, host.url)
    says(page, "storage is full")
    page.keyboard.press("4")
    is_at(page, r"4\d")


def test_a_browser_with_no_webgl_is_told_so(context, host):
    context.add_init_script("HTMLCanvasElement.prototype.getContext = () => null")
    page = context.new_page()
    page.goto(host.url)
    expect(page.locator("#loading")).to_contain_text("WebGL")
