//! A table is split as CSV, and all its rows are read in one way.

use connect4_core::Base;
use connect4_core::format::{Entry, Fault, Remedy};

use super::*;

/// Both sides have as many discs, and only the starter has any in the bottom row.
const SHOWS_STARTER: &str = "4433";
/// Both sides have as many discs, and either could have started.
const HIDES_STARTER: &str = "4453";
const TWO_STARTS: [&str; 3] = ["0", "2", "1"];
const UCI: [&str; 3] = ["b", "x", "o"];

fn by_columns(moves: &str, signs: [&str; 3]) -> String {
    turned(&rows(&board(moves), signs)).concat().join(",")
}

fn names(letters: &str, numbers: usize) -> String {
    let run = |letter| (1..=numbers).map(move |number| format!("{letter}{number}"));
    Vec::from_iter(letters.chars().flat_map(run)).join(",")
}

fn table(header: &str, rows: impl IntoIterator<Item = String>) -> String {
    Vec::from_iter([header.to_owned()].into_iter().chain(rows)).join("\n").trim().to_owned()
}

/// Each row's moves, or `None` where it is to be refused.
#[track_caller]
fn rows_are(text: &str, expected: &[Option<&str>]) {
    let reads = read_with(text, standard());
    let found = reads.iter().map(|read| read.as_ref().ok().map(shape));
    let expected = expected.iter().map(|moves| moves.map(|moves| shape(&board(moves))));
    assert!(
        found.eq(expected),
        "{text}\n{:?}",
        Vec::from_iter(reads.iter().map(|r| r.as_ref().err()))
    );
}

/// The text is refused whole, each setting that the refusal offers reads it, and one reads it so.
#[track_caller]
fn advice_leads_to(text: &str, expected: &[&str]) {
    let entries = Vec::from_iter(Reader::file(text.as_bytes(), standard()));
    let [Err(error)] = &entries[..] else { panic!("{text}\n{entries:?}") };
    let settings = match error.remedy() {
        Some(Remedy::Mover(sides)) => sides.map(|side| standard().to_move(Some(side))).to_vec(),
        Some(Remedy::Layout(layouts)) => {
            layouts.iter().map(|&l| standard().layout(Some(l))).collect()
        }
        Some(Remedy::Base) => vec![standard().base(Base::Zero)],
        Some(Remedy::Field) => {
            let offered = error.cause().rsplit('`').nth(1).expect("names").split(", ");
            offered.map(|name| standard().field(name.parse().ok())).collect()
        }
        _ => panic!("{error}"),
    };
    let shapes = |options| Vec::from_iter(read_with(text, options).iter().flatten().map(shape));
    let outcomes = Vec::from_iter(settings.into_iter().map(shapes));
    assert!(outcomes.iter().all(|boards| boards.len() == expected.len()), "{error}");
    assert!(
        outcomes.contains(&expected.iter().map(|moves| shape(&board(moves))).collect()),
        "{error}"
    );
}

#[test]
fn a_quoted_cell_is_one_cell_whatever_it_holds() {
    let notes =
        ["a, b; c", "try:\n3\n\n6\nor \"\"7\"\"", "game # 3", "# 1\n#2", "moves,score\n4,1", "\0"];
    for (note, delimiter) in
        notes.into_iter().flat_map(|note| [",", ";", "\t", ", "].map(|d| (note, d)))
    {
        let note = format!("\"{note}\"");
        let first = [["moves", "note"], ["4453", &note], ["44", "fine"]];
        for rows in [first, first.map(|[a, b]| [b, a])] {
            reads_as(&rows.map(|row| row.join(delimiter)).join("\n"), standard(), &["4453", "44"]);
        }
    }
    let mut reader = Reader::file(&b"moves,\"a\nnote\"\n4,\"b\nc\"\n8,d"[..], standard());
    assert_eq!(reader.next_position().unwrap().unwrap().line(), 3);
    assert_eq!(reader.next_position().unwrap().unwrap_err().line(), 5);
}

#[test]
fn no_row_is_dropped() {
    let around = [Some("4453"), None, Some("44")];
    for bad in ["#N/A,0", "#3,0", "# 3,0", ",0", "4,0,0", "4,\"open", ",\"a \"\"b\"\"\""] {
        rows_are(&format!("moves,score\n4453,-2\n{bad}\n44,\"1\""), &around);
    }
    for top in ["", "moves\n"] {
        rows_are(&format!("{top}4453\n#DIV/0!\n44"), &around);
    }
    reads_as("#,moves\n#1,4453\n\n,\n# a comment\n#2,44 # another", standard(), &["4453", "44"]);
    reads_as("moves,kind\nddec,position\ndd,board", standard(), &["4453", "44"]);
    reads_as("moves\n\"\"\n4", standard(), &["", "4"]);
}

#[test]
fn a_header_is_no_title() {
    for text in [
        "id,moves\n1,44".to_owned(),
        "moves\n44".to_owned(),
        table(&names("c", 42), [flat(EVEN, DIGITS)]),
    ] {
        let entries = Vec::from_iter(Reader::file(text.as_bytes(), standard()));
        assert!(matches!(entries[..], [Ok(Entry::Position(_))]), "{text}");
    }
    is_refused("id,moves", standard(), "no row under it");
}

#[test]
fn one_row_shows_who_starts_in_them_all() {
    let games = [HIDES_STARTER, SHOWS_STARTER, HIDES_STARTER];
    for signs in [DIGITS, TWO_STARTS, ["0", "-1", "1"], ["b", "o", "x"], [".", "Y", "R"]] {
        let cells = games.map(|moves| by_columns(moves, signs));
        let labelled = cells.clone().map(|cells| cells + ",2");
        for text in [
            table(&(names("abcdefg", 6) + ",target"), labelled.clone()).replace(',', "\t"),
            table("", labelled),
            table("", cells.clone()).replace(',', " "),
            table("id,state", cells.map(|cells| format!("9,\"[{cells}]\""))),
        ] {
            reads_as(&text, standard(), &games);
        }
    }
}

#[test]
fn rows_that_fit_no_starter_or_two_get_advice_that_works() {
    let header = names("abcdefg", 6);
    let colours = [HIDES_STARTER; 2].map(|moves| by_columns(moves, [".", "Y", "R"]));
    advice_leads_to(&table(&header, colours), &[HIDES_STARTER; 2]);
    let mixed = [
        by_columns(SHOWS_STARTER, DIGITS),
        by_columns(ODD, ["0", "2", "1"]),
        by_columns(ODD, DIGITS),
    ];
    advice_leads_to(&table(&header, mixed), &[SHOWS_STARTER, ODD, ODD]);
    // Either -1 always starts, or 1 is always the mover.
    let relative = [by_columns(ODD, ["0", "-1", "1"]), by_columns(HIDES_STARTER, SIGNED)];
    advice_leads_to(&table(&header, relative.clone()), &[ODD, HIDES_STARTER]);
    let shown = relative.into_iter().chain([by_columns(SHOWS_STARTER, SIGNED)]);
    reads_as(&table(&header, shown), standard(), &[ODD, HIDES_STARTER, SHOWS_STARTER]);
}

#[test]
fn the_first_rows_settle_one_layout_or_give_advice_that_works() {
    let header = names("c", 42);
    // A lone disc on b1 is also legal as g1, column by column.
    let games = ["2", EVEN];
    reads_as(&table(&header, games.map(|moves| flat(moves, DIGITS))), standard(), &games);
    advice_leads_to(&table(&header, ["2", "2"].map(|moves| flat(moves, DIGITS))), &["2", "2"]);
    let mixed = [flat(EVEN, DIGITS), flat(ODD, DIGITS), by_columns(EVEN, DIGITS)];
    advice_leads_to(&table(&header, mixed), &[EVEN, ODD]);
    let by_rows = games.map(|moves| flat(moves, UCI));
    reads_as(&table(&names("abcdef", 7), by_rows.clone()), standard(), &games);
    advice_leads_to(&table("", by_rows), &games);
}

#[test]
fn a_later_row_that_does_not_fit_is_an_error_for_that_row() {
    let good = flat(SHOWS_STARTER, DIGITS);
    let misfits = [
        by_columns(EVEN, DIGITS),
        flat(EVEN, SIGNED),
        flat(SHOWS_STARTER, TWO_STARTS),
        flat(ODD, TWO_STARTS),
        good[2..].to_owned(),
    ];
    for (header, misfit) in
        [String::new(), names("c", 42)].iter().flat_map(|h| misfits.iter().map(move |m| (h, m)))
    {
        let rows =
            std::iter::repeat_n(good.clone(), 300).chain([misfit.clone(), flat("2", DIGITS)]);
        let expected = [vec![Some(SHOWS_STARTER); 300], vec![None, Some("2")]].concat();
        rows_are(&table(header, rows), &expected);
    }
    // The names give the layout, so a floating disc is no sign of another.
    let floating = format!("0,1{}", ",0".repeat(40));
    let rows = [floating, by_columns(EVEN, DIGITS)];
    rows_are(&table(&names("abcdefg", 6), rows), &[None, Some(EVEN)]);
}

#[test]
fn a_named_column_means_what_its_header_says() {
    let header = names("c", 42) + ",player,move";
    let row = |moves, signs, player| format!("{},{player},3", flat(moves, signs));
    let rows = [row(ODD, SIGNED, -1), row(EVEN, SIGNED, 1), row(EVEN, ["0", "-1", "1"], -1)];
    for minus in ["-", "\u{2212}"] {
        reads_as(&table(&header, rows.clone()).replace('-', minus), standard(), &[ODD, EVEN, EVEN]);
    }
    // Here the player is the one that has just moved.
    advice_leads_to(&table(&header, [row(ODD, SIGNED, 1), row(EVEN, SIGNED, -1)]), &[ODD, EVEN]);
    let best = [EVEN, ODD].map(|moves| format!("\"{}\",2", flat(moves, ["0.0", "1.0", "2.0"])));
    reads_as(&table("My games,\nGame State,Best Move", best), standard(), &[EVEN, ODD]);
    let backwards = |row: String| Vec::from_iter(row.rsplit(',')).join(",");
    reads_as(
        &table(&backwards(names("c", 42)), [backwards(flat(EVEN, DIGITS))]),
        standard(),
        &[EVEN],
    );
}

#[test]
fn advice_on_the_field_and_the_base_works() {
    advice_leads_to("id,moves\n1,3342\n2,3302", &["4453", "4413"]);
    advice_leads_to("name,line\nAnn,4453\nBo,44", &["4453", "44"]);
    advice_leads_to("12,4453\n13,44", &["4453", "44"]);
    advice_leads_to(
        r#"{"about": {"n": 2}, "games": [{"moves": "4453"}, {"moves": "44"}]}"#,
        &["4453", "44"],
    );
}

#[test]
fn where_no_flag_would_help_none_is_named() {
    let strokes = drawn(&rows(&board(HIDES_STARTER), ["=", "x", "o"]), ["", "", "", "\n"]);
    let prefixed =
        format!("set board to {}", drawn(&rows(&board(EVEN), DIGITS), ["", ",", "", ";"]));
    let unknown = ["445,draw", "1 d1 2 d2!", "d1(X) d2(O)", &strokes, &prefixed];
    let others = [
        ("https://example.org/?game=44", "this link has no `pos`"),
        ("moves\n44444433333322200", "spreadsheet"),
        (r#"[{"n": 1, "col": 4}]"#, "put each game on one line"),
        ("name,town\nAnn,Oslo", "holds a position"),
        ("7707", "count from 1"),
    ];
    for (text, cause) in
        unknown.map(|text| (text, "in any form that is read")).into_iter().chain(others)
    {
        let error = format::parse(text, standard()).expect_err(text);
        assert!(error.cause().contains(cause) && error.remedy().is_none(), "{error}");
    }
    let unmarked = Vec::from_iter("4453\n".encode_utf16().flat_map(u16::to_le_bytes));
    assert_eq!(
        Reader::file(&unmarked[..], standard()).next().unwrap().unwrap_err().fault(),
        Fault::NotText
    );
}

#[test]
fn a_table_of_any_length_is_streamed() {
    let row = flat(EVEN, DIGITS) + "\n";
    for rows in [row.repeat(100_000), format!("moves,note\n4,\"open\n{}", row.repeat(100_000))] {
        let mut input = std::io::Cursor::new(rows);
        assert!(Reader::file(&mut input, standard()).next().is_some());
        assert!(input.position() < 2 << 20);
    }
}

proptest! {
    #![proptest_config(config(200))]

    #[test]
    fn a_table_of_real_games_is_read_rightly(
        games in prop::collection::vec(prop::collection::vec(0..7_usize, 0..40), 30),
        signs in prop::sample::select(vec![DIGITS, TWO_STARTS, SIGNED, ["0", "-1", "1"], ["-1", "0", "1"], LETTERS, COLOURS]),
        (is_turned, is_flipped, has_header) in any::<(bool, bool, bool)>(),
    ) {
        let play = |board: Board, &pick: &usize| {
            let column = board.size().columns().nth(pick).expect("a column");
            board.after(column).unwrap_or(board)
        };
        let mut boards = Vec::from_iter(games.iter().map(|picks| picks.iter().fold(board(""), play)));
        boards.push(board(SHOWS_STARTER));
        let row = |board| {
            let mut rows = rows(board, signs);
            if is_flipped {
                rows.reverse();
            }
            if is_turned { turned(&rows) } else { rows }.concat().join(",")
        };
        let header = if has_header { names("c", 42) } else { String::new() };
        let found = read_with(&table(&header, boards.iter().map(row)), standard());
        let found: Result<Vec<_>, _> = found.into_iter().map(|read| read.map(|b| shape(&b))).collect();
        prop_assert_eq!(found, Ok(boards.iter().map(shape).collect()));
    }
}

#[test]
fn two_stray_quotes_swallow_no_rows() {
    let text = "moves,note\n4453,\"best\n44,ok\n445,ok\n4455,\"fine\n444,ok";
    rows_are(text, &[None, Some("44"), Some("445"), None, Some("444")]);
}

#[test]
fn columns_that_pandas_has_numbered_have_a_header() {
    let numbers = Vec::from_iter((0..42).map(|number| number.to_string())).join(",");
    let games = [HIDES_STARTER, "44", "4455"];
    let cells = games.map(|moves| rows(&board(moves), DIGITS).concat().join(","));
    rows_are(&table(&numbers, cells.clone()), &games.map(Some));
    let indexed = cells.iter().enumerate().map(|(index, row)| format!("{index},{row}"));
    rows_are(&table(&format!(",{numbers}"), indexed), &games.map(Some));

    // An index is no move, whether or not there are as many moves as the board has columns.
    for moves in [",4,4", ",4,4,7,2,2,2,1", ",4,4,7,2,2,2,1,1"] {
        let header = String::from_iter((0..moves.len() / 2).map(|number| format!(",{number}")));
        rows_are(&table(&header, (0..3).map(|index| format!("{index}{moves}"))), &[None]);
    }
    let by_number = standard().field("0".parse().ok());
    reads_as(",0,1\n0,4453,-2\n1,44,1", by_number, &["4453", "44"]);
    let drawn = rows(&board(HIDES_STARTER), DIGITS).into_iter().enumerate();
    let drawn = drawn.map(|(index, row)| format!("{index},{}", row.join(",")));
    rows_are(&table(",0,1,2,3,4,5,6", drawn), &[Some(HIDES_STARTER)]);
}
