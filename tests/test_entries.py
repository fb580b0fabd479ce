"""Every kind of entry that a class may hand in. These need each language's compiler."""

import os
import subprocess

import pytest

CONNECT4 = os.environ.get("CONNECT4_PROGRAM", "connect4")

# Each of these plays the first column with room.
C = """#include <stdio.h>
#include <string.h>
int main(void) {
    char line[64];
    for (int column = 1; fgets(line, 64, stdin); column++)
        if (strlen(line) < 7) return printf("%d\\n", column) < 0;
}"""
RUST = """fn main() {
    let place = std::io::stdin().lines().position(|line| line.unwrap().len() < 6);
    println!("{}", place.unwrap() + 1);
}"""
PYTHON = "import sys\r\nprint([len(line) < 7 for line in sys.stdin].index(True) + 1)\r\n"
JAVASCRIPT = """const lines = require("fs").readFileSync(0, "utf8").split("\\n");
console.log(lines.findIndex((line) => line.length < 6) + 1);"""
JAVA = """package week3;
public class Player {
    public static void main(String[] arguments) {
        var input = new java.util.Scanner(System.in);
        int column = 1;
        while (input.nextLine().length() == 6) column++;
        System.out.println(column);
    }
}"""

ENTRIES = {
    "Zoë Ek_1234_assignsubmission_file_bot-1.c": "\ufeff" + C,
    "plus.cpp": C,
    "rust y.rs": RUST,
    "-snake.py": PYTHON,
    "node.js": JAVASCRIPT,
    "lee_99_Player-2.java": JAVA,
    "wrapped": {"inner/main.py": PYTHON, "inner/helper.py": "", "__MACOSX/._main.py": "litter"},
    "headers": {"src/a.c": '#include "a.h"', "include/a.h": C},
    "two names": {"main.py": PYTHON, "bot.py": ""},
    "made": {"Makefile": "player: a.c\n\tcc -o player a.c\n", "a.c": C},
    "listed": {"bot.toml": "build = 'cp a.txt a.py'\nrun = 'python3 a.py'", "a.txt": PYTHON},
    "with data": {"go": "#!/bin/sh\r\ncat data/move.txt\r\n", "data/move.txt": "2"},
}


@pytest.mark.parametrize("name", ENTRIES)
def test_it_is_built_elsewhere_and_answers(tmp_path, name):
    entry = ENTRIES[name]
    for within, text in entry.items() if isinstance(entry, dict) else [("", entry)]:
        path = tmp_path / name / within
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(text.encode())
    before = sorted(tmp_path.rglob("*"))
    command = [CONNECT4, "try", "--position", "111111", "--time-limit", "60", "--", name]
    ran = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert ran.returncode == 0 and "column 2, in " in ran.stdout, ran
    assert sorted(tmp_path.rglob("*")) == before
