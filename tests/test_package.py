"""The npm package, packed and then installed in an empty folder, in Node and in Chromium."""

import json
import re
import subprocess
from pathlib import Path

import pytest
from conftest import Host
from playwright.sync_api import expect

ROOT = Path(__file__).parents[1]
TABLE = json.loads((ROOT / "tests/cases.json").read_text())
MANUAL = re.findall(r"^```(\w+)\n(.*?)^```", (ROOT / "docs/javascript.md").read_text(), re.S | re.M)
INSTALLED = "node_modules/connect4-solver"

ANSWER_THE_TABLE = """
const answers = [];
for (const { size, moves } of table.cases) {
  const engine = await load({ rows: size[0], cols: size[1], connect: size[2] });
  const review = await engine.review(moves, { timeLimit: 600 });
  const play = (level) => engine.move(moves, { level, seed: table.seed });
  answers.push({
    size,
    moves,
    score: await engine.solve(moves),
    columns: await engine.analyze(moves),
    idea: (await engine.why(moves)).idea,
    grades: review.moves.map(({ grade }) => (grade === "best" ? "." : grade[0])).join(""),
    plays: await Promise.all(table.levels.map(play)),
  });
  engine.close();
}
return answers;
"""


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    folder = tmp_path_factory.mktemp("project")
    (folder / "package.json").write_text("{}")
    # The manual's own commands, but for the build.
    commands = dict(MANUAL)["sh"].replace("cargo xtask js\n", "")
    commands = commands.replace("./target", str(ROOT / "target"))
    subprocess.run(
        ["sh", "-ec", f"export npm_config_offline=true\n{commands}"], cwd=folder, check=True
    )
    return folder


@pytest.fixture
def served(project, tmp_path):
    host = Host(tmp_path, project)
    yield host
    host.stop()


def node(project, code):
    """It must end by itself, and write nothing on stderr, where a failed assertion goes."""
    command = ["node", "--input-type=module", "--eval", code]
    ran = subprocess.run(command, cwd=project, capture_output=True, text=True, timeout=300)
    assert (ran.returncode, ran.stderr) == (0, "")
    return ran.stdout


@pytest.fixture(params=["node", "chromium"])
def run(request, project):
    """Gives what the body of an async function returns, which has `load` and `table`."""

    def wrapped(module, body):
        start = f"const {{ load }} = await import('{module}'), table = {json.dumps(TABLE)};"
        return f"(async () => {{ {start} {body} }})()"

    if request.param == "node":
        printing = "console.log(JSON.stringify(await {}))"
        return lambda body: json.loads(
            node(project, printing.format(wrapped("connect4-solver", body)))
        )
    page = request.getfixturevalue("context").new_page()
    page.goto(request.getfixturevalue("served").url)
    return lambda body: page.evaluate(wrapped(f"./{INSTALLED}/index.js", body))


def test_it_gives_the_answers_of_the_table(run):
    assert run(ANSWER_THE_TABLE) == TABLE["cases"]


def test_a_long_call_blocks_nothing_and_can_be_stopped(run):
    assert run("""
        const engine = await load({ rows: 9, cols: 9 });
        const stop = new AbortController();
        const name = (error) => error.code === "time-limit" ? error.code : error.name;
        const endless = engine.solve("", { signal: stop.signal }).catch(name);
        const next = engine.solve("121212");
        await new Promise((resolve) => setTimeout(resolve, 300));
        stop.abort();
        return [await endless, await next, await engine.solve("", { timeLimit: 0.1 }).catch(name)];
    """) == ["AbortError", 38, "time-limit"]


def test_a_quick_call_that_is_aborted_leaves_the_others_their_own_answers(run):
    assert run("""
        const engine = await load();
        const stop = new AbortController();
        const aborted = Array.from({ length: 20 }, () => engine.solve("", { signal: stop.signal }));
        const kept = engine.solve("4453");
        stop.abort();
        const settled = await Promise.allSettled(aborted);
        return [settled.every(({ reason }) => reason.name === "AbortError"), await kept];
    """) == [True, -2]


def test_a_reviews_sentences_name_cells(run):
    body = "return (await (await load()).review('1212121')).moves[5].reason;"
    assert run(body) == "lets X win at a4"


def test_each_error_has_its_code_and_its_cause(run):
    errors = {
        "engine.solve('48')": ("position", "move 2"),
        "engine.solve('4444444')": ("position", "full"),
        "engine.solve([7])": ("position", "0 to 6"),
        "engine.solve(44)": ("position", "string"),
        "engine.solve('12121212')": ("position", "after the end"),
        "engine.move('1212121')": ("game-over", "over"),
        "engine.move('', { level: 13 })": ("option", "1 to 12"),
        "engine.move('', { depth: 3 })": ("option", "depth"),
        "load({ rows: 27 })": ("option", "rows"),
        "(engine.close(), engine.solve(''))": ("closed", "closed"),
    }
    calls = ", ".join(
        f"await {call}.catch((error) => [error.code, error.message])" for call in errors
    )
    found = run(f"const engine = await load(); return [{calls}];")
    for (code, message), (wanted, cause) in zip(found, errors.values(), strict=True):
        assert code == wanted and cause in message


def test_the_book_is_fetched_only_when_it_is_needed(served, context):
    page = context.new_page()
    page.goto(served.url)
    book = served.folder / INSTALLED / "standard.book"
    hidden = book.rename(book.with_suffix(".hidden"))
    loading = f"(await import('./{INSTALLED}/index.js')).load()"
    page.evaluate(f"async () => {{ window.engine = await {loading} }}")
    assert page.evaluate("engine.move('', { level: 7 })") in range(7)
    assert page.evaluate("engine.solve('').catch((error) => error.code)") == "download"
    hidden.rename(book)
    assert page.evaluate("engine.solve('')") == 1


def test_the_example_page_plays_a_whole_game(served, context):
    assert len((served.folder / INSTALLED / "example.html").read_text().splitlines()) < 100
    page = context.new_page()
    page.goto(f"{served.url}{INSTALLED}/example.html")
    status = page.get_by_role("status")
    expect(status).to_have_text("Your move.")
    while status.inner_text() == "Your move.":
        discs = page.locator("#board .x").count()
        page.locator("#board button:enabled").first.click()
        expect(page.locator("#board .x")).to_have_count(discs + 1)
        expect(status).not_to_have_text("Thinking.")
    expect(status).to_have_text(re.compile(r"(You win|You lose|A draw)\. .+"))


def test_the_manuals_examples_run(project, served, context):
    printed = [node(project, code) for language, code in MANUAL if language == "js"]
    assert "-5" in printed[0] and printed[1] == "TimeoutError\n"
    (served.folder / "page.html").write_text(dict(MANUAL)["html"])
    page = context.new_page()
    page.goto(f"{served.url}page.html")
    expect(page.locator("#answer")).to_contain_text("18 moves")


def test_its_types_are_found_and_catch_a_wrong_call(project):
    (project / "use.mts").write_text("""
        import { load } from "connect4-solver";
        const engine = await load();
        export const column: number = await engine.move([3], { level: 7 });
        // @ts-expect-error
        await engine.move("4", { level: "hard" });
    """)
    flags = "--strict --noEmit --module nodenext --target esnext use.mts".split()
    subprocess.run([ROOT / "node_modules/.bin/tsc", *flags], cwd=project, check=True)
