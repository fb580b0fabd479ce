#!/usr/bin/env python3
"""A Connect Four bot to start from: it wins if it can, blocks if it must, and likes the centre."""

import os
import sys

ROWS = int(os.environ.get("CONNECT4_ROWS", 6))
CONNECT = int(os.environ.get("CONNECT4_CONNECT", 4))

# An empty column is an empty line, so the input must not be stripped as a whole.
*columns, me = [line.strip() for line in sys.stdin.read().splitlines()]
opponent = "O" if me == "X" else "X"


def wins(side, column):
    """Whether a disc of `side` dropped in `column` makes a line."""

    def run(across, up):
        c, r, length = column + across, len(columns[column]) + up, 0
        while 0 <= c < len(columns) and 0 <= r < len(columns[c]) and columns[c][r] == side:
            c, r, length = c + across, r + up, length + 1
        return length

    slopes = [(1, 0), (0, 1), (1, 1), (1, -1)]
    return any(1 + run(a, u) + run(-a, -u) >= CONNECT for a, u in slopes)


def appeal(column):
    return wins(me, column), wins(opponent, column), -abs(2 * column + 1 - len(columns))


legal = [column for column, discs in enumerate(columns) if len(discs) < ROWS]
print(max(legal, key=appeal) + 1)
