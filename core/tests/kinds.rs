//! Boards as other programs and people write them, and what is refused because it could mislead.

use connect4_core::format::{self, Layout, Options, Reader};
use connect4_core::{Board, Cell, Game, Side, Size};
use proptest::prelude::*;

mod common;
use common::config;

/// Both sides have as many discs, and X moves.
const EVEN: &str = "44524427";
/// O moves.
const ODD: &str = "445244273";

fn standard() -> Options {
    Options::new(Size::STANDARD)
}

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

/// What a file and a stream both give: each board, or the cause of its refusal.
#[track_caller]
fn read_with(text: &str, options: Options) -> Vec<Result<Board, String>> {
    let all = |mut reader: Reader<&[u8]>| -> Vec<_> {
        let reads = std::iter::from_fn(|| reader.next_position());
        reads.map(|read| read.map(|p| *p.board()).map_err(|error| error.to_string())).collect()
    };
    let text = format!("{text}\n");
    let from_file = all(Reader::file(text.as_bytes(), options));
    assert_eq!(all(Reader::stream(text.as_bytes(), options)), from_file, "{text}");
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

#[test]
fn a_caption_about_the_mover_is_used_or_refused() {
    // O started, and so moves.
    let swapped = grid(EVEN, [".", "O", "X"]);
    for caption in [
        "O to move",
        "Next: O",
        "O's turn",
        "Turn: o",
        "Player O to play.",
        "O started",
        "O",
        "Last move: X",
    ] {
        reads_as(&format!("{swapped}\n{caption}"), standard(), &[EVEN]);
        reads_as(&format!("{caption}\n{swapped}"), standard(), &[EVEN]);
    }
    reads_as(
        &format!("{swapped}\n\nO to move\n\n{}", grid(ODD, LETTERS)),
        standard(),
        &[EVEN, ODD],
    );
    reads_as(
        &format!("O to move\n{swapped}\nX to move\n{}", grid(EVEN, LETTERS)),
        standard(),
        &[EVEN, EVEN],
    );
    reads_as(
        &format!("{} O to move", format_args!("[{}]", flat(EVEN, [".", "O", "X"]))),
        standard(),
        &[EVEN],
    );
    reads_as(&format!("{}\nPlayer 2 to move", grid(EVEN, ["0", "2", "1"])), standard(), &[EVEN]);
    reads_as(&format!("{}\n2", grid(EVEN, ["0", "2", "1"])), standard(), &[EVEN]);
    reads_as(&format!("{}\n🔴 to move", grid(EVEN, COLOURS)), standard(), &[EVEN]);
    reads_as(&format!("Yellow's turn\n{}", grid(EVEN, [".", "Y", "R"])), standard(), &[EVEN]);
    for unclear in [
        format!("Red plays:\n\n{swapped}"),
        format!("{swapped}\nAu tour des rouges"),
        format!("Your turn\n{swapped}"),
        format!("O am Zug\n{swapped}"),
    ] {
        is_refused(&unclear, standard(), "--to-move");
        reads_as(&unclear, standard().to_move("o".parse().ok()), &[EVEN]);
    }
    reads_as(&format!("Red plays:\n\n{}", grid(ODD, LETTERS)), standard(), &[ODD]);
    is_refused(&grid(EVEN, COLOURS), standard(), "--to-move red or yellow");
    reads_as(&grid(EVEN, ["⚪", "🟡", "🔴"]), standard().to_move("yellow".parse().ok()), &[EVEN]);
    is_refused(&swapped, standard().to_move("red".parse().ok()), "this board's discs are X and O");
    is_refused(&format!("{}\nX to move", grid(ODD, LETTERS)), standard(), "cannot be X's turn");
    is_refused("O to move\n4453", standard(), "X's turn");
}

#[test]
fn fields_are_used_or_refused_but_kaggles_mark_is_only_the_agent() {
    let object = |signs, rest: &str| format!("{{\"board\": [{}], {rest}}}", flat(EVEN, signs));
    for rest in
        ["\"mark\": 2", "\"turn\": 8", "'rows': 6, 'columns': 7, 'inarow': 4", "\"last_move\": 6"]
    {
        reads_as(&object(DIGITS, rest), standard(), &[EVEN]);
    }
    for rest in ["\"to_move\": 2", "\"currentPlayer\": \"O\"", "\"player\": 2"] {
        reads_as(&object(["0", "2", "1"], rest), standard(), &[EVEN]);
    }
    for (rest, cause) in [
        ("\"inarow\": 5", "--connect 5"),
        ("\"configuration\": {\"rows\": 7, \"columns\": 6}", "--rows 7"),
        ("\"win_length\": 3", "--connect 3"),
        ("\"turn\": \"blue\"", "--to-move"),
        ("\"red_to_move\": false", "--to-move"),
    ] {
        is_refused(&object(DIGITS, rest), standard(), cause);
    }
    let five = Options::new(Size::new(6, 7, 5).unwrap());
    assert_eq!(format::parse(&object(DIGITS, "\"inarow\": 5"), five).unwrap().board().ply(), 8);
}

#[test]
fn a_caption_about_the_size_is_checked() {
    let drawing = grid(EVEN, LETTERS);
    reads_as(&format!("Connect Four, 7x6\n{drawing}"), standard(), &[EVEN]);
    for text in [
        format!("Connect 5\n{drawing}"),
        format!("{drawing}\nFive in a row"),
        format!("{drawing}\nX to move\nconnect: 5"),
        format!("6 7 5\n{drawing}"),
        "https://example.org/?pos=44&connect=5".to_owned(),
    ] {
        is_refused(&text, standard(), "--connect 5");
    }
    assert!(matches!(read_with("Games on 8x8\n44\n4453", standard())[..], [Err(_), Err(_)]));
}

#[test]
fn no_part_of_a_board_of_another_size_gets_a_score() {
    for (height, width) in [(7, 7), (5, 7), (7, 8), (8, 8), (6, 8), (5, 6), (4, 5)] {
        let game =
            Game::from_moves(Size::new(height, width, 4).unwrap(), &"12345678"[..width]).unwrap();
        for signs in [LETTERS, DIGITS] {
            let rows = rows(game.board(), signs);
            let labels: Vec<_> = (1..=width).map(|number| number.to_string()).collect();
            for text in [
                drawn(&rows, ["", " ", "", "\n"]),
                drawn(&rows, ["", "", "", "\n"]),
                format!("{}\n{}", labels.join(" "), drawn(&rows, ["", " ", "", "\n"])),
                format!("{}\n{}", drawn(&rows, ["|", "|", "|", "\n"]), labels.join(" ")),
                format!("[{}]", drawn(&rows, ["[", " ", "]", "\n "])),
            ] {
                is_refused(&text, standard(), &format!("--rows {height} --cols {width}"));
            }
        }
    }
    let damaged = grid("1234567", DIGITS).replacen("0 0 0 0 0 0 0", "0 0 0 0 0 0", 1);
    is_refused(&damaged, standard(), "6 cells");
}

#[test]
fn lists_and_links_are_games() {
    for (text, zero_based) in [
        ("[4, 4, 5, 3]", false),
        ("[3 3 4 2]", true),
        ("array([3, 3, 4, 2])", true),
        ("[\n  \"d\",\n  \"d\",\n  \"e\",\n  \"c\"\n]", false),
        ("[\"D_Yellow\", \"D_Red\", \"E_Yellow\", \"C_Red\"]", false),
        ("[(\"red\", 4), (\"yellow\", 4), (\"red\", 5), (\"yellow\", 3)]", false),
        ("x3 o3 x4 o2", true),
        ("{\"moves\": \"4453\", \"first\": \"o\", \"x\": \"easy\"}", false),
        ("https://example.org/en/?pos=4453", false),
        ("example.org/?lang=en&pos=4453#board", true),
        ("4453 -2 12345 678", false),
        ("4453 2 15 0.25", false),
    ] {
        let position = format::parse(text, standard().zero_based(zero_based)).expect(text);
        assert_eq!(position.game().notation(), "4453", "{text}");
    }
    reads_as("[\"4453\", \"44\"]", standard(), &["4453", "44"]);
    let boards = format!("[[{}],\n [{}]]", flat(EVEN, DIGITS), flat(ODD, DIGITS));
    reads_as(&boards, standard(), &[EVEN, ODD]);
    is_refused("[\"D_Red\", \"D_Red\"]", standard(), "not red's turn");
    is_refused("44 12 33 21", standard(), "no such column");
    is_refused("12,4453", standard(), "name the columns");
    is_refused("1......", standard(), "");
    assert_eq!(format::parse("4\u{c}4", standard()).unwrap().moves_text(), Some("4 4"));
}

#[test]
fn a_kaggle_replay_is_a_game() {
    let step = |moves: &str| {
        let seen = format!("{{\"board\": [{}], \"mark\": 1}}", flat(moves, DIGITS));
        format!(
            "[{{\"action\": 0, \"observation\": {seen}}}, {{\"observation\": {{\"mark\": 2}}}}]"
        )
    };
    // The last action was refused, and left the board as it was.
    let steps = ["", "4", "44", "445", "445"].map(step).join(",\n");
    for text in [
        format!("{{\"configuration\": {{\"inarow\": 4}}, \"steps\": [{steps}]}}"),
        format!("[{steps}]"),
    ] {
        assert_eq!(format::parse(&text, standard()).unwrap().game().notation(), "445");
    }
    is_refused(&format!("[{},{}]", step(""), step("44")), standard(), "not one move on");
}

#[test]
fn tables_may_have_an_index_and_any_names() {
    for table in [
        ",moves,score\n0,4453,-2\n1,7,2",
        "id;sequence;eval\n17;4453;-2\n3;7;2",
        "alpha,beta\n4453,-2\n7,2",
        "alpha,beta,gamma\n1,4453,-2\n2,7,2",
        "score\tposition\n-2\t4453\n2\t7",
        "moves score nodes\n4453 -2 7\n7 2 1",
        "0,4453,-2\n1,7,2",
    ] {
        reads_as(table, standard(), &["4453", "7"]);
    }
    let names = |stem: &str, count: usize| {
        (1..=count).map(|n| format!("{stem}{n}")).collect::<Vec<_>>().join(",")
    };
    let [even, odd] = [EVEN, ODD].map(|moves| flat(moves, SIGNED));
    let uci = |moves| turned(&rows(&board(moves), ["b", "x", "o"])).concat().join(",");
    for table in [
        format!("{},winner\n{even},0\n{odd},-1", names("pos_", 42)),
        format!("winner,{}\n0,{even}\n-1,{odd}", names("", 42)),
        format!(",{}\n0,{},win\n1,{},loss", names("V", 43), uci(EVEN), uci(ODD)),
        format!("{}\n1,{even},1\n2,{odd},0", names("V", 43)),
        format!("{even},0\n{odd},0"),
        format!("0,{even}\n1,{odd}"),
        format!("n,board,player\n5,\"[{}]\",2\n9,\"[{odd}]\",-1", flat(EVEN, ["0", "2", "1"])),
    ] {
        reads_as(&table, standard(), &[EVEN, ODD]);
    }
    for units in ["m", "-", ""] {
        is_refused(
            &format!("id,{}\nunit{}", names("c", 42), format!(",{units}").repeat(42)),
            standard(),
            "",
        );
    }
    reads_as(&format!("Cells{}\n{}\n{even}", ",".repeat(41), names("c", 42)), standard(), &[EVEN]);
    is_refused("moves,connect\n4453,5", standard(), "--connect 5");
    for top in ["moves,score\n", ""] {
        let reads = read_with(&format!("{top}about 4453,-2\n{EVEN},2"), standard());
        assert!(matches!(reads[..], [Err(_), Ok(found)] if found == board(EVEN)));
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
