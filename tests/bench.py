"""Times the browser's search beside the native one. `cargo xtask web --bench` runs it."""

import json
import os
import subprocess
import time

COUNT = 200
TIME_EACH = """async (questions) => {
  const start = document.querySelector("script[src]").src;
  const { ask } = await import(start.replace("start.js", "thinkers.js"));
  const results = [];
  for (const question of questions) {
    const started = performance.now();
    let answer;
    await new Promise((done) => {
      ask(1, question, "book", (text) => (text[0] === "{" ? (answer = text) : done()));
    });
    results.push([(performance.now() - started) / 1000, answer]);
  }
  return results;
}"""


def question(moves):
    columns = [["xo"[ply % 2] for ply, at in enumerate(moves) if at == c] for c in "1234567"]
    size = {"rows": 6, "cols": 7, "connect": 4}
    board = {"size": size, "columns": columns, "to_move": "xo"[len(moves) % 2]}
    return json.dumps({"Analyze": [board, [{"secs": 60, "nanos": 0}], 0]})


def test_speed(context, host, tmp_path):
    connect4 = os.environ["CONNECT4_PROGRAM"]
    path = tmp_path / "positions.jsonl"
    flags = f"dataset --count {COUNT} --plies 12..14 --player random --output"
    subprocess.run([connect4, *flags.split(), path], check=True)
    rows = [json.loads(line) for line in path.read_text().splitlines()]

    started = time.perf_counter()
    lines = "".join(row["moves"] + "\n" for row in rows)
    flags = "solve -a --threads 1 --memory 24 --file -"
    subprocess.run(
        [connect4, *flags.split()], input=lines.encode(), check=True, capture_output=True
    )
    native = time.perf_counter() - started

    page = context.new_page()
    page.goto(host.url)
    page.wait_for_selector("#loading", state="detached")
    results = page.evaluate(TIME_EACH, [question(row["moves"]) for row in rows])
    for row, (_, answer) in zip(rows, results, strict=True):
        for column, bounds in json.loads(answer)["Answer"]["Verdicts"]["analysis"]:
            assert bounds["lower"] == bounds["upper"] == row["columns"][column - 1]
    times = [seconds for seconds, _ in results]
    memory = sum(place.evaluate("memory.buffer.byteLength") for place in [page, *page.workers])
    print(f"\nslowest {max(times):.3f} s; all {sum(times):.2f} s; native {native:.2f} s")
    print(f"{sum(times) / native:.1f} times the native time; {memory / 1e6:.0f} MB of memory")
