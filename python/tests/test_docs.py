"""Every example in the manual runs, page by page and in order, in one folder.

A `console` block runs on a terminal, and must print what it shows; `...` stands for anything.
Commands that build or install are answered by the programs in `stand_ins`.
"""

import contextlib
import os
import re
import shutil
import subprocess
import sys
import textwrap
from pathlib import Path

import pytest

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="the examples are for Unix")

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
WIDTH = 100
# Rust's examples are doctests, and the package's own tests have the whole of its page.
NOT_RUN_HERE = {"text", "toml", "rust"}
RUN_HERE = [page for page in PAGES if page.name != "javascript.md"]


def blocks(page):
    found = re.findall(r"^ *```(\w*)\n(.*?)^ *```$", page.read_text(), re.S | re.M)
    return [(language, textwrap.dedent(code)) for language, code in found]


def on_terminal(command, **where):
    import pty
    import termios

    screen, program = pty.openpty()
    termios.tcsetwinsize(program, (50, WIDTH))
    with subprocess.Popen(command, stdout=program, **where) as process:
        os.close(program)
        chunks = []
        # Once the program has ended, Linux gives an error and macOS nothing.
        with contextlib.suppress(OSError):
            while chunk := os.read(screen, 4096):
                chunks.append(chunk)
    os.close(screen)
    assert process.returncode == 0
    return b"".join(chunks).decode()


def words(text):
    return " ".join(text.split())


@pytest.mark.parametrize("page", RUN_HERE, ids=lambda page: page.name)
def test_the_examples_run(tmp_path, page):
    shutil.copytree(ROOT / "bots", tmp_path / "bots")
    folders = [Path(__file__).with_name("stand_ins"), Path(os.environ["CONNECT4_PROGRAM"]).parent]
    path = os.pathsep.join(map(str, [*folders, Path(sys.executable).parent, os.environ["PATH"]]))
    own = {"PATH": path, "CHECKOUT": str(ROOT), "XDG_DATA_HOME": str(tmp_path), "NO_COLOR": "1"}
    where = {"cwd": tmp_path, "env": os.environ | own, "stdin": subprocess.DEVNULL}
    script = tmp_path / "example"
    for language, code in blocks(page):
        if language == "console":
            script.write_text("\n".join(re.findall(r"^\$ (.*)", code, re.M)))
            shown = re.sub(r"^\$ .*", "", code, flags=re.M)
            pattern = ".*".join(re.escape(words(part)) for part in shown.split("..."))
            printed = words(on_terminal(["sh", "-e", script], **where))
            assert re.fullmatch(pattern, printed), f"{code}\n{printed}"
        elif language not in NOT_RUN_HERE:
            script.write_text(code)
            interpreter = {"python": [sys.executable], "sh": ["sh", "-e"]}[language]
            subprocess.run([*interpreter, script], check=True, **where)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_the_links_lead_somewhere(page):
    for path, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text()):
        target = page.parent / path if path else page
        assert target.exists(), path
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text(), re.M)
            slugs = [
                re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings
            ]
            assert anchor in slugs, f"{path}#{anchor}"
