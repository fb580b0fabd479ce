//! Boards as other programs and people write them, and what is refused because it could mislead.

use connect4_core::format::{self, Layout, Options, Reader};
use connect4_core::{Board, Cell, Game, Side, Size};
use proptest::prelude::*;

use crate::common::{Sender, config, standard};

mod guesses;
mod records;
mod tables;

/// Both sides have as many discs, and X moves.
const EVEN: &str = "44524427";
/// O moves.
const ODD: &str = "445244273";

fn board(moves: &str) -> Board {
    *Game::from_moves(Size::STANDARD, moves).expect("legal moves").board()
}

type Rows = Vec<Vec<String>>;

/// The rows from the top, with these signs for empty, the starter and the other side.
fn rows(board: &Board, signs: [&str; 3]) -> Rows {
    let sign = |cell| match board.get(cell).expect("a cell") {
        None => signs[0].to_owned(),
        Some(side) => signs[1 + usize::from(side != board.first())].to_owned(),
    };
    let row = |row| board.size().columns().map(|column| sign(Cell { column, row })).collect();
    (0..board.size().rows()).rev().map(row).collect()
}

fn turned(rows: &Rows) -> Rows {
    (0..rows[0].len()).map(|c| rows.iter().rev().map(|row| row[c].clone()).collect()).collect()
}

/// Each row as `open cell between cell close`, with `newline` between rows.
fn drawn(rows: &Rows, [open, between, close, newline]: [&str; 4]) -> String {
    let lines: Vec<_> =
        rows.iter().map(|row| format!("{open}{}{close}", row.join(between))).collect();
    lines.join(newline)
}

fn grid(moves: &str, signs: [&str; 3]) -> String {
    drawn(&rows(&board(moves), signs), ["", " ", "", "\n"])
}

fn flat(moves: &str, signs: [&str; 3]) -> String {
    rows(&board(moves), signs).concat().join(",")
}

const LETTERS: [&str; 3] = [".", "X", "O"];
const DIGITS: [&str; 3] = ["0", "1", "2"];
const SIGNED: [&str; 3] = ["0", "1", "-1"];
const COLOURS: [&str; 3] = ["⚪", "🔴", "🟡"];

fn reads(mut reader: Reader<impl std::io::Read>) -> Vec<Result<Board, String>> {
    let reads = std::iter::from_fn(|| reader.next_position());
    reads.map(|read| read.map(|p| *p.board()).map_err(|error| error.to_string())).collect()
}

/// What a file gives: each board, or the cause of its refusal. A pipe gives the same boards.
#[track_caller]
fn read_with(text: &str, options: Options) -> Vec<Result<Board, String>> {
    let text = format!("{text}\n");
    let from_file = reads(Reader::file(text.as_bytes(), options));
    let from_pipe =
        reads(Reader::conversation(Sender { input: text.as_bytes(), has_more: true }, options));
    assert!(from_pipe.iter().flatten().eq(from_file.iter().flatten()), "{text}\n{from_pipe:?}");
    from_file
}

/// Who has which discs, whatever the sides are called.
fn shape(board: &Board) -> Rows {
    rows(board, LETTERS)
}

#[track_caller]
fn reads_as(text: &str, options: Options, expected: &[&str]) {
    let found: Vec<_> =
        read_with(text, options).into_iter().map(|read| read.map(|b| shape(&b))).collect();
    let expected: Vec<_> = expected.iter().map(|moves| Ok(shape(&board(moves)))).collect();
    assert!(found == expected, "{text}\n{found:?}");
}

#[track_caller]
fn is_refused(text: &str, options: Options, cause: &str) {
    match &read_with(text, options)[..] {
        [Err(found)] if found.contains(cause) => {}
        found => panic!(
            "{text}\n{:?}",
            found.iter().map(|read| read.as_ref().map(shape)).collect::<Vec<_>>()
        ),
    }
}

/// Every way of writing `rows` that these tests know.
fn renderings(rows: &Rows) -> Vec<String> {
    let quoted: Rows =
        rows.iter().map(|row| row.iter().map(|sign| format!("'{sign}'")).collect()).collect();
    let numbered = |label: fn(usize) -> String| {
        let lines =
            rows.iter().enumerate().map(|(at, row)| format!("{} {}", label(at), row.join(" ")));
        lines.collect::<Vec<_>>().join("\n")
    };
    let rule = "+---+---+---+---+---+---+---+";
    let spaced = drawn(rows, ["", " ", "", "\n"]);
    vec![
        spaced.clone(),
        drawn(rows, ["", ", ", "", "\n"]),
        drawn(rows, ["", "\t", "", "\n"]),
        drawn(rows, ["", ";", "", "\r\n"]),
        drawn(rows, ["", " ", "", "\n\n"]),
        drawn(rows, ["|", "|", "|", "\n"]),
        drawn(rows, ["║ ", " ", " ║", "\n"]),
        drawn(rows, ["[", "][", "]", "\n"]),
        drawn(rows, ["[", ", ", "]", "\n"]),
        drawn(rows, ["", " ", "", " / "]),
        drawn(&quoted, ["[", ", ", "]", "\n"]),
        format!("{rule}\n{}\n{rule}", drawn(rows, ["| ", " | ", " |", &format!("\n{rule}\n")])),
        format!("[{}]", drawn(&quoted, ["[", ", ", "]", ", "])),
        format!("board = [\n{}\n]", drawn(&quoted, ["  (", ", ", "),", "\n"])),
        format!("array([{}], dtype=object)", drawn(&quoted, ["[", " ", "]", "\n "])),
        format!("{{'grid': [{}], 'id': 7}}", drawn(&quoted, ["[", ",", "]", ","])),
        format!("1 2 3 4 5 6 7\n{spaced}"),
        format!("{spaced}\n-------------\n0 1 2 3 4 5 6"),
        format!("Position 12\n\n{spaced}"),
        format!("6 7\n{spaced}"),
        format!("  a b c d e f g\n{}", numbered(|at| (6 - at).to_string())),
        format!("   0 1 2 3 4 5 6\n{}", numbered(|at| at.to_string())),
        numbered(|at| format!("Row {}:", at + 1)),
    ]
}

#[test]
fn any_rectangle_of_cells_is_read() {
    let customary =
        [LETTERS, DIGITS, SIGNED, ["_", "x", "o"], ["0.", "1.", "-1."], ["None", "1", "2"]];
    let others = [
        COLOURS,
        [".", "Y", "R"],
        ["O", "R", "Y"],
        ["⚫️", "🟡", "🔴"],
        ["-", "A", "B"],
        ["-1", "0", "1"],
    ];
    // The last has a full bottom row that is also a legal move string.
    for (moves, kinds) in
        [(EVEN, &customary), (ODD, &customary), (ODD, &others), ("1234567", &customary)]
    {
        for &signs in kinds {
            for text in renderings(&rows(&board(moves), signs)) {
                reads_as(&text, standard(), &[moves]);
            }
        }
    }
    let blanks = rows(&board(EVEN), [" ", "X", "O"]);
    for style in
        [["|", "|", "|", "\n"], ["|", " ", "|", "\n"], ["[", "][", "]", "\n"], ["", ",", "", "\n"]]
    {
        reads_as(&drawn(&blanks, style), standard(), &[EVEN]);
    }
    for signs in [LETTERS, DIGITS, COLOURS] {
        for newline in ["\n", "/", ""] {
            reads_as(&drawn(&rows(&board(ODD), signs), ["", "", "", newline]), standard(), &[ODD]);
        }
    }
}

#[test]
fn gravity_settles_the_orientation_or_the_layout_is_asked_for() {
    for moves in [EVEN, "1234567444"] {
        let upright = rows(&board(moves), DIGITS);
        let upside_down: Rows = upright.iter().rev().cloned().collect();
        for rows in [turned(&upright), turned(&upside_down), upside_down] {
            reads_as(&drawn(&rows, ["", " ", "", "\n"]), standard(), &[moves]);
            reads_as(&format!("[{}]", drawn(&rows, ["[", ",", "]", ","])), standard(), &[moves]);
            reads_as(&format!("[{}]", rows.concat().join(",")), standard(), &[moves]);
        }
    }
    let either = format!("[{}]", flat("2", DIGITS));
    is_refused(&either, standard(), "--layout kaggle");
    reads_as(&either, standard().layout(Some(Layout::Kaggle)), &["2"]);
    reads_as(&either, standard().layout(Some(Layout::Columns)), &["7"]);
    is_refused(&format!("{{\"board\": [1{}]}}", ",0".repeat(41)), standard(), "floating");
}

#[test]
fn planes_are_read() {
    let nested = |rows: &Rows| format!("[{}]", drawn(rows, ["[", ", ", "]", ",\n "]));
    for moves in [EVEN, ODD] {
        let board = board(moves);
        let plane = |signs| nested(&rows(&board, signs).into_iter().rev().collect());
        let [x, o, empty] = [["0.", "1.", "0."], ["0.", "0.", "1."], ["1.", "0.", "0."]].map(plane);
        let (mover, other) = if moves == EVEN { (&x, &o) } else { (&o, &x) };
        let woven =
            if moves == EVEN { ["[0 0]", "[1 0]", "[0 1]"] } else { ["[0 0]", "[0 1]", "[1 0]"] };
        let woven = nested(&rows(&board, woven));
        reads_as(&woven, standard(), &[moves]);
        reads_as(
            &format!("{{'observation': array({woven}, dtype=int8), 'action_mask': array([1, 1])}}"),
            standard(),
            &[moves],
        );
        reads_as(
            &format!("tensor([[{mover},\n\n {other}]], device='cuda:0')"),
            standard(),
            &[moves],
        );
        let three = format!("[{x}, {o}, {empty}]");
        reads_as(&three, standard().layout(Some(Layout::OpenSpiel)), &[moves]);
        if moves == EVEN {
            is_refused(&three, standard(), "--layout openspiel");
        } else {
            reads_as(&format!("[{empty}, {o}, {x}]"), standard(), &[moves]);
        }
    }
}

proptest! {
    #![proptest_config(config(300))]

    /// A refusal is allowed only where it names the flag that settles the matter.
    #[test]
    fn any_position_in_any_rendering_is_read_rightly(
        picks in prop::collection::vec(0..7_usize, 0..60),
        signs in prop::sample::select(vec![LETTERS, DIGITS, SIGNED, COLOURS]),
    ) {
        let mut board = Board::new(Size::STANDARD, Side::X);
        for pick in picks {
            let column = board.size().columns().nth(pick).expect("a column");
            board = board.after(column).ok().filter(|next| next.winner().is_none()).unwrap_or(board);
        }
        for text in renderings(&rows(&board, signs)) {
            match &read_with(&text, standard())[..] {
                [Ok(found)] => prop_assert!(shape(found) == shape(&board), "{}", text),
                [Err(cause)] => prop_assert!(["--layout", "--to-move", "--format"].iter().any(|flag| cause.contains(flag)), "{}\n{}", text, cause),
                several => prop_assert!(false, "{} entries for\n{}", several.len(), text),
            }
        }
    }
}
