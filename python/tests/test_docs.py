"""Every Python and shell example in the manual's page runs, in order, in one empty folder."""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
EXAMPLES = re.findall(r"```(python|sh)\n(.*?)```", (ROOT / "docs/python.md").read_text(), re.S)


@pytest.mark.skipif(sys.platform == "win32", reason="the shell examples are for Unix")
def test_the_examples_run(tmp_path):
    assert len(EXAMPLES) >= 6
    programs = Path(os.environ["CONNECT4_PROGRAM"]).parent
    environment = os.environ | {"PATH": f"{programs}:{os.environ['PATH']}"}
    for language, code in EXAMPLES:
        (tmp_path / "example").write_text(code)
        interpreter = [sys.executable] if language == "python" else ["sh", "-e"]
        subprocess.run([*interpreter, "example"], cwd=tmp_path, env=environment, check=True)
