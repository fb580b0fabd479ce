#!/usr/bin/env python3
"""A bot that is started once: `connect4 match "keep:python3 bots/kept.py" easy`.

Load a model before the loop, which the start-up allowance pays for. This one only likes the centre.
"""

import os
import sys

ROWS = int(os.environ.get("CONNECT4_ROWS", "6"))
COLS = int(os.environ.get("CONNECT4_COLS", "7"))


def choose(columns: list[str], me: str) -> int:
    """A column from 0, given each column's discs from the bottom and the side to move."""
    legal = [column for column, discs in enumerate(columns) if len(discs) < ROWS]
    return min(legal, key=lambda column: abs(2 * column + 1 - COLS))


def main() -> None:
    print("ready", file=sys.stderr)  # Stdout is for moves alone.
    while True:
        *columns, me = [sys.stdin.readline().strip() for _ in range(COLS + 1)]
        if not me:
            return
        print(choose(columns, me) + 1, flush=True)


if __name__ == "__main__":
    main()
