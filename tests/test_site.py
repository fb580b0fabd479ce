import json
import os
import re
import threading
import time
from pathlib import Path

import pytest
from playwright.sync_api import expect
from visitor import Keyboard, Visitor

SAMPLES = Path(__file__).parents[1] / "app/tests/samples"
SAVED = "connect4 game 1\nrows: 6\ncols: 7\nconnect: 4\nfirst: X\nmoves: {}\nx: human\no: human\n"


def upload(visitor, host, moves):
    file = host.folder.with_name("two.c4")
    file.write_text(SAVED.format(moves))
    with visitor.page.expect_file_chooser() as chooser:
        visitor.key("Control+o")
    chooser.value.set_files(file)
    visitor.is_at(moves)


def test_a_game_against_the_computer_is_played_to_its_end(context, host):
    requests = []
    context.on("request", lambda request: requests.append(request.url))
    context.add_init_script(
        "StorageManager.prototype.persist = async () => (globalThis.asked = true)"
    )
    visitor = Visitor(context, host.url)
    visitor.lose_a_game()
    visitor.page.wait_for_function("globalThis.asked")
    visitor.page.reload()
    visitor.hears(re.compile("win|Draw"))
    visitor.press("Rematch")
    visitor.press("Progress")
    expect(visitor.rows()).to_have_count(1)
    assert all(url.startswith(host.url) for url in requests)


def test_a_game_a_review_and_a_puzzle_are_done_by_keyboard(context, host):
    visitor = Keyboard(context, host.url)
    visitor.press("New game")
    expect(visitor.page.get_by_role("dialog", name="New game")).to_be_attached()
    expect(visitor.button("Start")).to_be_focused()
    expect(visitor.button("Undo")).to_have_count(0)
    visitor.press(re.compile("^Level 12:"))
    visitor.press("Start")
    expect(visitor.button("New game")).to_be_focused()
    visitor.lose_a_game()
    visitor.hears(re.compile(r"Yellow played [a-g]\d"))
    assert visitor.page.locator("#mirror button:not([tabindex='-1'])").count() <= 10
    visitor.press("Review")
    expect(visitor.page.get_by_role("heading").first).to_be_focused()
    visitor.hears("There was a better move")
    visitor.press("Show me")
    visitor.hears("Better was d1")
    visitor.key("PageDown")
    visitor.hears("Yellow's move 1")
    visitor.press("Puzzles")
    visitor.hears("to play and win")
    visitor.follow_hints()


def test_the_arrow_keys_move_the_focus_and_a_dialog_keeps_it(context, host):
    visitor = Keyboard(context, host.url + "?pos=1")
    visitor.drop(4)
    for key in ["ArrowRight", "ArrowRight", "Enter"]:
        visitor.key(key)
    visitor.is_at("146")
    visitor.key("k")
    expect(visitor.button("Close")).to_be_focused()
    visitor.key("Tab")
    visitor.key("Escape")
    expect(visitor.button("Column f: Red")).to_be_focused()


def test_a_links_verdicts_are_the_known_ones(context, host):
    visitor = Visitor(context, host.url + "?pos=4453")
    # The scores are -5, -5, -2, -3, -4, -2 and -2.
    cells = ["a1", "b1", "c2", "d3", "e2", "f1", "g1"]
    for cell, moves in zip(cells, [15, 15, 18, 17, 16, 18, 18], strict=True):
        visitor.finds(f"{cell} loses in {moves} moves")
    # A new question cancels one that would take twenty seconds.
    visitor.page.goto(host.url + "?rows=8&cols=8&pos=12121")
    visitor.finds("b3 loses in 1 move")
    visitor.key("1")
    visitor.finds("is not solved")
    visitor.page.goto(host.url + "?rows=4&cols=6")
    visitor.press("Analysis")
    visitor.finds("c1 loses in 12 moves")


@pytest.mark.parametrize("query", ["pos=48", "rows=0", "pos=" + "4" * 20_000], ids=len)
def test_a_bad_link_gives_a_message_and_an_empty_board(context, host, query):
    visitor = Visitor(context, f"{host.url}?{query}")
    visitor.hears("This link holds no position")
    expect(visitor.page).to_have_url(host.url)


def test_a_game_survives_a_reload_a_link_and_another_tab(context, host):
    first = Visitor(context, host.url)
    upload(first, host, "4453")
    first.page.reload()
    first.hears("Red to move")
    first.page.goto(host.url + "?pos=111")
    first.hears("Yellow to move")
    first.page.goto(host.url)
    first.is_at("4453")

    second = Visitor(context, host.url)
    upload(second, host, "777")
    first.page.bring_to_front()
    first.drop(1)
    first.is_at("44531")
    for visitor, moves in [(second, "777"), (first, "44531")]:
        visitor.page.bring_to_front()
        visitor.page.reload()
        visitor.hears("Yellow to move")
        visitor.is_at(moves)
    stored = first.page.evaluate("JSON.stringify(localStorage)")
    assert "moves: 7 7 7" in stored and "moves: 4 4 5 3 1" in stored


@pytest.mark.parametrize("entry", ["history.state, ''", "null, '', '?pos=4'"], ids=["old", "lost"])
def test_a_reload_that_is_a_move_behind_finds_the_same_rated_game(context, host, entry):
    visitor = Visitor(context, host.url)
    # The page's entry in the history misses the reply, and Chromium may drop its state too.
    visitor.page.evaluate(
        f"() => {{ history.replaceState({entry}); history.replaceState = () => {{}} }}"
    )
    visitor.drop(4)
    visitor.hears("Yellow played")
    visitor.page.reload()
    visitor.is_at(r"4\d")
    visitor.finds("Red · Rating 900")
    visitor.press("Progress")
    expect(visitor.rows()).to_have_count(1)


def test_two_pages_show_one_game_and_only_one_computer_answers(context, host):
    first = Visitor(context, host.url)
    first.drop(4)
    first.is_at(r"4\d")
    second = Visitor(context, host.url)
    second.drop(1)
    second.is_at(r"4\d1\d")
    first.is_at(second.moves())
    first.finds("Red · Rating 900")


def test_back_from_a_link_and_a_new_page_find_what_was_on_show(context, host):
    visitor = Visitor(context, host.url)
    visitor.start_against(8)
    visitor.page.goto(host.url + "?pos=4453")
    visitor.finds("Yellow's move 2: c1")
    Visitor(context, host.url).finds("Opponent: Level 8.")
    visitor.page.bring_to_front()
    visitor.page.go_back()
    visitor.finds("Choose a column")
    visitor.finds("Opponent: Level 8.")


@pytest.mark.parametrize(("version", "moves", "games"), [(1, "777", 3), (2, "4412", 4)])
def test_what_an_earlier_release_stored_opens_with_each_game_once(
    context, host, version, moves, games
):
    sample = json.loads((SAMPLES / f"browser-{version}.json").read_text())
    visitor = Visitor(context, host.url)
    visitor.page.evaluate(
        """(sample) => {
          localStorage.clear();
          Object.assign(localStorage, sample.local);
          Object.assign(sessionStorage, sample.session);
          // The page that is about to go must not write its own over them.
          Storage.prototype.setItem = () => {};
          history.replaceState(null, "");
          history.replaceState = () => {};
        }""",
        sample,
    )
    visitor.page.reload()
    visitor.is_at(moves)
    visitor.press("Progress")
    expect(visitor.rows()).to_have_count(games)


def test_a_picture_is_promised_to_the_clipboard_before_it_is_taken(context, host):
    context.add_init_script(
        """globalThis.ClipboardItem = function (parts) { this.picture = parts["image/png"] };
        Clipboard.prototype.write = async ([{ picture }]) => {
          const wasReady = await Promise.race([picture, false]);
          globalThis.copied = [Boolean(wasReady), (await picture).type];
        }"""
    )
    visitor = Visitor(context, host.url + "?pos=44")
    visitor.key("p")
    visitor.hears("The picture is on the clipboard")
    assert visitor.page.evaluate("copied") == [False, "image/png"]


def test_its_menu_leads_to_the_licences(context, host):
    visitor = Visitor(context, host.url)
    visitor.press("Menu")
    with context.expect_page() as opened:
        visitor.press("Licences")
    expect(opened.value.locator("body")).to_contain_text("egui")


def test_a_game_downloads_as_the_desktop_saves_it(context, host):
    visitor = Visitor(context, host.url)
    upload(visitor, host, "4453")
    expect(visitor.page).to_have_title("two.c4 - Connect Four")
    with visitor.page.expect_download() as download:
        visitor.key("Control+s")
    assert download.value.path().read_text() == SAVED.format("4 4 5 3")


def test_back_goes_back_one_screen_and_a_reload_keeps_the_way(context, host):
    visitor = Visitor(context, host.url)
    headline = visitor.page.get_by_role("heading").first
    for name in ["Learn", "Go to lesson 1", "Show the example", "Start the exercises"]:
        visitor.press(name)
    visitor.hears("to play")
    visitor.page.reload()
    visitor.press("Menu")
    expect(headline).to_have_text("Menu")
    for text in ["to play", "Lesson 1", "Learn", "Your move"]:
        visitor.page.evaluate("history.back()")
        expect(headline).to_contain_text(text)
    # The app's own ways back leave no entry behind.
    visitor.press("Progress")
    visitor.page.wait_for_function("history.state.depth === 1")
    visitor.press("Play")
    visitor.page.wait_for_function("history.state.depth === 0")


def test_the_first_move_does_not_wait_for_the_book_and_a_high_level_does(context, host):
    may_go = threading.Event()
    send = host.handler.do_GET

    def hold_the_book(handler):
        if handler.path.endswith(".book"):
            may_go.wait()
        send(handler)

    host.handler.do_GET = hold_the_book
    visitor = Visitor(context, host.url)
    visitor.drop(4)
    visitor.is_at(r"4\d")
    visitor.start_against(12)
    visitor.drop(1)
    visitor.hears("Downloading")
    assert visitor.moves() == "1"
    may_go.set()
    visitor.is_at("1[24]")


def test_an_idle_page_draws_no_frames(context, host):
    context.add_init_script(
        """globalThis.drawn = 0;
        const { clear } = WebGL2RenderingContext.prototype;
        WebGL2RenderingContext.prototype.clear = function (mask) {
          drawn++;
          clear.call(this, mask);
        }"""
    )
    page = context.new_page()
    page.clock.install()
    page.goto(host.url)
    page.wait_for_function("navigator.serviceWorker.controller && drawn > 0")
    page.clock.run_for(2000)
    before = page.evaluate("drawn")
    page.clock.run_for(20_000)
    assert page.evaluate("drawn") == before


def test_progress_is_exported_and_imported_and_a_deletion_keeps_the_focus(context, host):
    visitor = Keyboard(context, host.url)
    upload(visitor, host, "4453")
    visitor.press("Progress")
    with visitor.page.expect_download() as download:
        visitor.press("Export")
    visitor.press(re.compile("^Delete: "))
    expect(visitor.button(re.compile("^Bring it back"))).to_be_focused()
    with visitor.page.expect_file_chooser() as chooser:
        visitor.press("Import")
    chooser.value.set_files(download.value.path())
    visitor.hears("You have deleted 1 game in it")


def test_it_works_offline_and_a_new_release_takes_over(context, host):
    visitor = Visitor(context, host.url)
    page = visitor.page
    page.wait_for_function("navigator.serviceWorker.controller")
    app = next(host.folder.glob("app-*"))
    app.rename(app.with_name("app-next"))
    for file in filter(os.path.isfile, host.folder.iterdir()):
        file.write_text(file.read_text().replace(app.name, "app-next"))
        # The server's dates go by the second, so the change must look later than that.
        os.utime(file, (time.time() + 60,) * 2)
    page.reload()
    expect(page.locator("script[src^=app-next]")).to_have_count(1)
    visitor.hears("Your move")
    assert len(page.evaluate("caches.keys()")) == 1

    host.stop()
    visitor = Visitor(context, host.url + "?pos=444444333333")
    visitor.finds("With best play")
    visitor = Visitor(context, host.url + "?pos=4")
    visitor.finds("d2 loses in 20 moves")


def test_the_evaluator_is_fetched_only_when_needed_and_then_works_offline(context, host):
    asked = []
    host.handler.log_message = lambda handler, *_: asked.append(handler.path)
    visitor = Visitor(context, host.url + "?pos=44")
    visitor.page.wait_for_function("navigator.serviceWorker.controller")
    visitor.finds("d3 wins")
    assert asked and not any(path.endswith(".evaluator") for path in asked)

    visitor.page.goto(host.url + "?rows=9&cols=9&pos=55")
    visitor.finds("estimated chance is")
    host.stop()
    visitor.page.goto(host.url + "?rows=8&cols=9&pos=56")
    visitor.finds("estimated chance is")
    assert sum(path.endswith(".evaluator") for path in asked) == 1


def test_a_damaged_evaluator_is_told_of_and_never_kept(context, host):
    Visitor(context, host.url).page.wait_for_function("navigator.serviceWorker.controller")
    file = next(host.folder.glob("app-*/*.evaluator"))
    whole = file.read_bytes()
    file.write_bytes(whole[:400_000])
    visitor = Visitor(context, host.url + "?rows=9&cols=9&pos=55")
    visitor.hears("A download failed")
    visitor.press("Hint")
    visitor.hears(re.compile(r"[a-i]\d looks best"))

    file.write_bytes(whole)
    os.utime(file, (time.time() + 60,) * 2)
    visitor.key("4")
    visitor.finds("estimated chance is")


def test_its_manifest_has_what_installing_needs(context, host):
    page = Visitor(context, host.url).page
    manifest = json.loads(
        (host.folder / page.get_attribute("link[rel=manifest]", "href")).read_text()
    )
    assert manifest["display"] == "standalone"
    width = "async (src) => (await createImageBitmap(await (await fetch(src)).blob())).width"
    assert [page.evaluate(width, icon["src"]) for icon in manifest["icons"]] == [192, 512]


def test_moves_make_a_sound_until_it_is_switched_off(context, host):
    context.add_init_script(
        "globalThis.tones = 0; OscillatorNode.prototype.start = () => tones++;"
        "OscillatorNode.prototype.stop = () => {}"
    )
    visitor = Visitor(context, host.url + "?pos=1")
    visitor.drop(2)
    visitor.is_at("12")
    assert visitor.page.evaluate("tones") == 1
    visitor.open_menu_at("Sound")
    visitor.press("Close")
    visitor.drop(3)
    visitor.is_at("123")
    assert visitor.page.evaluate("tones") == 1


def test_a_lost_drawing_context_is_recovered_from(context, host):
    visitor = Visitor(context, host.url)
    upload(visitor, host, "4453")
    lose = """globalThis.isOld = true;
        document.querySelector("canvas").getContext("webgl2").getExtension("WEBGL_lose_context").loseContext()"""
    with visitor.page.expect_event("load"):
        visitor.page.evaluate(lose)
    visitor.drop(1)
    visitor.is_at("44531")
    assert not visitor.page.evaluate("globalThis.isOld")


@pytest.mark.parametrize("key", ["Control+c", "p"])
def test_a_copy_that_the_browser_refuses_is_not_claimed(context, host, key):
    refuse = "Clipboard.prototype.write = Clipboard.prototype.writeText = () => Promise.reject()"
    context.add_init_script(refuse)
    visitor = Visitor(context, host.url + "?pos=44")
    visitor.key(key)
    visitor.hears("The browser keeps the clipboard closed")


def test_the_keys_that_it_lists_are_not_the_browsers(context, host):
    visitor = Visitor(context, host.url)
    visitor.key("k")
    listed = visitor.page.get_by_role("dialog", name="Keys")
    expect(listed).to_contain_text("New game")
    assert not re.search(r"Ctrl\+N|F1", listed.text_content())
    visitor.press("Close")
    expect(listed).to_have_count(0)
    visitor.key("n")
    visitor.finds("Two people")


def test_play_goes_on_when_storage_is_full(context, host):
    full = "Storage.prototype.setItem = () => { throw new DOMException('', 'QuotaExceededError') }"
    context.add_init_script(full)
    visitor = Visitor(context, host.url)
    visitor.key("4")
    visitor.is_at(r"4\d")
    visitor.page.reload()
    visitor.hears("storage is full")
    visitor.is_at(r"4\d")


def test_a_host_that_serves_scripts_as_text_is_named(context, host):
    host.handler.extensions_map = {".js": "text/plain"}
    page = context.new_page()
    page.goto(host.url)
    expect(page.locator("#loading")).to_contain_text("text/javascript")


def test_a_browser_with_no_webgl_is_told_so(context, host):
    context.add_init_script("HTMLCanvasElement.prototype.getContext = () => null")
    page = context.new_page()
    page.goto(host.url)
    expect(page.locator("#loading")).to_contain_text("WebGL")
