"""Every Python and shell example in these manual pages runs, in order, in one empty folder."""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]


@pytest.mark.skipif(sys.platform == "win32", reason="the shell examples are for Unix")
@pytest.mark.parametrize(("page", "fewest"), [("python.md", 6), ("proofs.md", 4)])
def test_the_examples_run(tmp_path, page, fewest):
    examples = re.findall(r"```(python|sh)\n(.*?)```", (ROOT / "docs" / page).read_text(), re.S)
    assert len(examples) >= fewest
    programs = Path(os.environ["CONNECT4_PROGRAM"]).parent
    environment = os.environ | {"PATH": f"{programs}:{os.environ['PATH']}"}
    for language, code in examples:
        (tmp_path / "example").write_text(code)
        interpreter = [sys.executable] if language == "python" else ["sh", "-e"]
        subprocess.run([*interpreter, "example"], cwd=tmp_path, env=environment, check=True)
