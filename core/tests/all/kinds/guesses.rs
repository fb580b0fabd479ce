//! Nothing is guessed: what is not understood is passed over only if it cannot change the answer.

use connect4_core::Base;
use connect4_core::format::{Fault, Remedy};

use super::*;

/// A drawing on which O started, and so moves, though the counts do not show it.
fn swapped() -> String {
    grid(EVEN, [".", "O", "X"])
}

fn object(signs: [&str; 3], rest: &str) -> String {
    format!("{{\"board\": [{}], {rest}}}", flat(EVEN, signs))
}

fn field(name: &str) -> Options {
    standard().field(name.parse().ok())
}

#[test]
fn the_usual_ways_to_say_who_moves_are_understood_above_and_below() {
    let captions = "O to play; It's O's turn; It is O's move!; O is to move; O moves next; Next player: O; \
        Current player: O; Side to move: O; to_move=O; Player 2 (O) to move; O goes first; First player: O; \
        Last turn: X; Last player = X; X just played; X moved last; Move 9 - O to move; Puzzle 3: O to play and win; \
        O to move (move 9); Waiting for O; Puzzle #1: O to move; Now it is O's turn; O (to move); Your move (O):; Last move: X in column 7; **O to move**; O's turn:; Connect 4, 6x7, O to move";
    for caption in captions.split(';') {
        reads_as(&format!("{}\n{caption}", swapped()), standard(), &[EVEN]);
        reads_as(&format!("{caption}\n{}", swapped()), standard(), &[EVEN]);
    }
}

#[test]
fn other_words_about_a_side_leave_the_mover_open() {
    let captions = "Turn 8: X played column 7; You are O, the computer is X. Your move.; It is not X's turn; \
        If X blunders, O to move; X moves:; O plays 4; 2nd player has the turn; Ход жёлтых; # O to move; X wins; AI moves next";
    for caption in captions.split(';') {
        for text in [format!("{}\n{caption}", swapped()), format!("{caption}\n{}", swapped())] {
            is_refused(&text, standard(), "--to-move");
            reads_as(&text, standard().to_move("o".parse().ok()), &[EVEN]);
        }
        reads_as(&format!("{caption}\n{}", grid(ODD, LETTERS)), standard(), &[ODD]);
    }
    is_refused(
        &format!("X to move\nX plays column 7\n{}", swapped()),
        standard(),
        "not understood",
    );
    reads_as(&format!("You are X\n{}\nO to move", swapped()), standard(), &[EVEN]);
    let under_one_title = read_with(&format!("O started\n{0}\n\n{0}", swapped()), standard());
    assert!(matches!(&under_one_title[..], [Ok(_), Err(cause)] if cause.contains("--to-move")));
}

#[test]
fn words_that_cannot_change_the_answer_are_passed_over() {
    let drawing = grid(EVEN, LETTERS);
    for (above, below) in [
        ("The board now:", "Open columns: 0, 1, 2, 3, 4, 5, 6"),
        ("Current board", "\nChoose a column (1-7):"),
        ("Kaggle ConnectX, step 8", "legal_moves: [0, 1, 2]"),
        ("# X to move", "Which column is best?\n\nAnswer with one number."),
    ] {
        reads_as(&format!("{above}\n{drawing}\n{below}"), standard(), &[EVEN]);
    }
}

#[test]
fn a_field_is_understood_by_its_whole_name() {
    for rest in [
        r#""next_action": 2"#,
        r#""current_step": 2"#,
        r#""last_move": 1"#,
        r#""winner": "O""#,
        r#""beam_width": 5"#,
        r#""moves": 8"#,
    ] {
        reads_as(&object(DIGITS, rest), standard(), &[EVEN]);
    }
    for rest in [r#""first_move": "O""#, r#""last_player": 1"#, r#""to_move": 2, "human": "X""#] {
        reads_as(&object(["0", "2", "1"], rest), standard(), &[EVEN]);
    }
    for rest in [
        r#""whose_go": 2"#,
        r#""next": 2"#,
        r#""myMark": 2"#,
        r#""currentPlayer": {"id": 2}"#,
        r#""status": "O to move""#,
        r#""state": "O to move""#,
        r#""meta": {"to_move": 2}"#,
        r#""player": 2, "column": 7"#,
    ] {
        is_refused(&object(DIGITS, rest), standard(), "--to-move");
    }
    is_refused(&object(DIGITS, r#""game": {"inarow": 5}"#), standard(), "--connect 5");
    is_refused(&object(DIGITS, r#""variant": "popout""#), standard(), "other rules");
    is_refused(
        &object(DIGITS, r#""action_mask": [0, 0, 0, 0, 0, 0, 0]"#),
        standard(),
        "waiting agent",
    );
}

#[test]
fn two_fields_that_could_each_be_the_position_must_agree() {
    for text in [
        r#"{"moves": "4453", "history": [1, 2]}"#,
        r#"{"start": "44", "moves": "4453"}"#,
        "position,moves\n1,4453",
        &object(DIGITS, r#""moves": "4453""#),
    ] {
        is_refused(text, standard(), "--field");
        reads_as(text, field("moves"), &["4453"]);
    }
    is_refused(r#"{"moves": "4453", "actions": [1, 2, 3, 4, 5, 6, 7]}"#, standard(), "--field");
    reads_as(&object(DIGITS, r#""moves": [3, 3, 4, 1, 3, 3, 1, 6]"#), standard(), &[EVEN]);
    is_refused("scores = [1, 2, 3]", standard(), "--field");
    is_refused(r#"{"moves": "44"}"#, field("line"), "no field `line`");
}

#[test]
fn a_table_is_read_by_its_header() {
    for table in [
        "game,so_far\n1,4453\n2,7",
        "game so_far\n1 4453\n2 7",
        "a title\nso far;game\n4453;1\n7;2",
    ] {
        is_refused(table, standard(), "--field");
        reads_as(table, field("So-Far"), &["4453", "7"]);
    }
    is_refused("12,4453\n13,7", standard(), "--field");
    reads_as("12,4453\n13,7", field("2"), &["4453", "7"]);
    reads_as("moves,id\n4453,1\n\nid,moves\n2,7", standard(), &["4453", "7"]);
    reads_as("id,moves\n1,\"\"", standard(), &[""]);
    is_refused("id,moves\n1,", standard(), "is empty");
    is_refused("id,moves\n1", standard(), "1 field");
}

#[test]
fn a_numbered_game_is_read_across_lines() {
    for text in [
        "1. d1, d2\n2. e1, c1",
        "1. 4\n2. 4\n\n3. 5\n4. 3",
        "1) d1 d2 2) e1\nc1",
        "[Event \"Club #2\"]\n[Result \"*\"]\n\n1. d1 {the centre} 1... d2 2. e1! c1 *",
        "[Event \"Club\"]\n4453\n1-0",
    ] {
        reads_as(text, standard(), &["4453"]);
        assert_eq!(format::parse(text, standard()).unwrap().moves_text(), Some("4453"));
    }
    reads_as("1. d1 d2\n1. e1\n44", standard(), &["44", "5", "44"]);
    for part in ["2. e1 c1", "1. d1 d2\n3. e1 c1", "1. 4 4 5 3\n2. 4 4", "1. d1\n2. d2 e1"] {
        is_refused(part, standard(), "not one whole game");
    }
    is_refused("[Connect \"5\"]\n1. d1 d2", standard(), "--connect 5");
    is_refused("[FEN \"44\"]\n1. e1 c1", standard(), "they differ");
}

#[test]
fn no_part_of_a_record_gets_a_score() {
    for log in [
        "game,ply,player,column\n1,1,1,4\n1,2,2,4",
        "move player column\n1 1 4\n2 2 4",
        "column\n4\n4",
        "seq,move\n1,4",
    ] {
        is_refused(log, standard(), "a log");
        assert!(read_with(log, field("column")).iter().all(Result::is_err), "{log}");
    }
    for log in ["X: 4\nO: 4\nX: 5", "d1\nd2\ne1\nc1", "d1 d2\ne1 c1"] {
        is_refused(log, standard(), "one game or a position each");
    }
    is_refused(&format!("([{}], 2)", flat(EVEN, DIGITS)), standard(), "unnamed values");
    is_refused(&format!("{} # O to move", swapped()), standard(), "--to-move");
    is_refused("red,yellow\n4,4\n5,3", standard(), "--field");
    reads_as("moves,score,time\n4453,#N/A,3", standard(), &["4453"]);
    is_refused("1 d1 d2", standard(), "in any form that is read");
    let digits = drawn(&rows(&board(EVEN), ["_", "2", "1"]), ["", "", "", "\n"]);
    reads_as(&format!("{digits}\n2"), standard(), &[EVEN]);
    reads_as(&format!("[{}]\n2", flat(EVEN, ["0", "2", "1"])), standard(), &[EVEN]);
    is_refused(&format!("2\n{digits}"), standard(), "--to-move");
    let with_a_move = read_with(&format!("{}\n4", grid(ODD, LETTERS)), standard());
    assert!(matches!(&with_a_move[..], [Ok(_), Err(cause)] if cause.contains("the board above")));
}

#[test]
fn a_taller_drawing_is_not_cut_into_boards() {
    let [empty, even, odd] = ["", EVEN, ODD].map(|moves| grid(moves, LETTERS) + "\n");
    reads_as([&empty[..], &even, &odd].concat().trim_end(), standard(), &["", EVEN, ODD]);
    for height in [2, 3, 12] {
        is_refused(&(empty.repeat(height - 1) + even.trim_end()), standard(), "rows of 7 cells");
    }
    let rule = "+---+---+---+---+---+---+---+";
    let pad = "|   |   |   |   |   |   |   |";
    let between = format!("\n{pad}\n{rule}\n{pad}\n");
    let boxes = drawn(&rows(&board(EVEN), [" ", "X", "O"]), ["| ", " | ", " |", &between]);
    reads_as(&format!("{rule}\n{pad}\n{boxes}\n{pad}\n{rule}"), standard(), &[EVEN]);
}

#[test]
fn nothing_is_read_from_one_once_the_input_has_counted_from_zero() {
    for text in
        ["3302\n3342", "{\"moves\": \"3302\"}\n{\"moves\": \"3342\"}", "[\"3302\", \"3342\"]"]
    {
        let reads = read_with(text, standard());
        assert!(matches!(&reads[..], [Err(_), Err(cause)] if cause.contains("--base 0")), "{text}");
        assert!(matches!(read_with(text, standard().base(Base::One))[..], [Err(_), Ok(_)]));
        reads_as(text, standard().base(Base::Zero), &["4413", "4453"]);
    }
    // Letters have no base, and a slip that is no game from 0 shows nothing.
    assert!(matches!(read_with("3302\nddec", standard())[..], [Err(_), Ok(_)]));
    assert!(matches!(read_with("7707\n4453", standard())[..], [Err(_), Ok(_)]));
    for text in [
        "x3 o3 x4 o2",
        r#"{"actions": [3, 3, 4, 2]}"#,
        r#"{"moves": [3, 3, 4, 2], "legal_moves": [0, 1, 2]}"#,
        "Games, 0-indexed\n3342",
        "3342 # 0-based",
        "Columns (0-6)\n[3, 3, 4, 2]",
    ] {
        is_refused(text, standard(), "--base 0");
        reads_as(text, standard().base(Base::Zero), &["4453"]);
    }
}

#[test]
fn errors_are_typed_and_their_causes_name_no_flag() {
    let five = Remedy::Size { rows: None, cols: None, connect: Some(5) };
    for (text, fault, remedy) in [
        (&b"\x93NUMPY\x01\x00v\x00{'descr': '|i1'}\n\x00\x01\n44\n"[..], Fault::NotText, None),
        (b"\x89PNG\r\n\x1a\n\x00\x00\n4\n", Fault::NotText, None),
        (b"<?xml version=\"1.0\"?>\n<game>\n4453\n</game>\n", Fault::UnknownForm, None),
        (b"7/7/7/7/3O3/2OXX2 x\n", Fault::UnknownForm, None),
        (b"connect 5\n44\n", Fault::OtherSize, Some(five)),
        (b"3302\n", Fault::CountsFromZero, Some(Remedy::Base)),
        (b"448\n", Fault::Invalid, None),
    ] {
        let errors = Vec::from_iter(
            Reader::file(text, standard())
                .filter(|entry| !matches!(entry, Ok(format::Entry::Title { .. }))),
        );
        let [Err(error)] = &errors[..] else { panic!("{errors:?}") };
        assert_eq!((error.fault(), error.remedy()), (fault, remedy.as_ref()), "{error}");
        assert!(!error.cause().contains("--"), "{error}");
    }
}

#[test]
fn every_kind_of_position_comes_back_from_its_link() {
    let wide = Size::new(5, 12, 5).unwrap();
    for game in [
        Game::from_moves(Size::STANDARD, "O: 445").unwrap(),
        Game::from_moves(wide, "12,").unwrap(),
        Game::new(Board::new(wide, Side::X)),
        Game::new(Board::new(wide, Side::O)),
        Game::new(board("4453")),
    ] {
        let link = format!("https://example.org/c4/{}", format::link_query(&game));
        let encoded = link.replace("O:", "O%3A").replace(',', "%2C");
        for link in [link, encoded] {
            assert_eq!(format::read_link(&link).unwrap().unwrap().board(), game.board());
            let in_a_file = read_with(&link, Options::new(game.board().size()));
            assert_eq!(in_a_file, [Ok(*game.board())], "{link}");
        }
    }
    reads_as("?pos=//O/XO/X//", standard(), &["4453"]);
    assert_eq!(format::link_query(&Game::default()), "");
    assert!(format::read_link("https://example.org/?lang=en").is_none());
    let huge = format!("pos={}", "4".repeat(5000));
    for (query, cause) in [
        ("pos=48", "no such column"),
        ("rows=99", "1 to 26"),
        ("cols=x", "cannot be"),
        ("pos=4&pos=5", "two values"),
        (&huge, "longer"),
    ] {
        let error = format::read_link(&format!("?{query}")).unwrap().unwrap_err();
        assert!(error.cause().contains(cause), "{query}");
    }
}

#[test]
fn a_link_needs_no_host_but_a_broken_one_makes_it_no_link() {
    for start in ["", "c4#", "https://example.org/#/play?", "http://me:key@[::1]:8080/?"] {
        let game = format::read_link(&format!("{start}pos=4453")).unwrap().unwrap();
        assert_eq!(game.notation(), "4453", "{start}");
    }
    for host in ["", "<host>", "localhost:PORT", "localhost:99999", "[::1", "[::x]"] {
        assert!(format::read_link(&format!("https://{host}/?pos=4453")).is_none(), "{host}");
    }
}

/// The parts that misleading captions and names are made of. Each phrase ends in a word that is on
/// no list, so that none is understood.
fn unknown_words() -> impl Strategy<Value = String> {
    let words = "x o red yellow to move turn last next first player not 1 2 4 5 played column score game wins connect rows action";
    let word = prop::sample::select(Vec::from_iter(words.split(' ')));
    (prop::collection::vec(word, 0..5), prop::sample::select(vec!["maybe", "before", "count2"]))
        .prop_map(|(words, last)| [&words[..], &[last]].concat().join(" "))
}

proptest! {
    #![proptest_config(config(500))]

    #[test]
    fn additions_that_are_on_no_list_change_nothing_or_are_refused(
        words in unknown_words(),
        value in prop::sample::select(vec!["0", "1", "2", "-1", "5", "44", "\"O\"", "true", "\"O to move\"", "\"4,4\""]),
        moves in prop::sample::select(vec![EVEN, ODD]),
    ) {
        let name = words.replace(' ', "_");
        let [drawing, cells] = [grid(moves, LETTERS), flat(moves, DIGITS)];
        let names = Vec::from_iter((1..=42).map(|n| format!("cell{n}"))).join(",");
        for text in [
            format!("{words}\n{drawing}"),
            format!("{drawing}\n{words}"),
            format!("{drawing} {words}"),
            format!("{words}\n{moves}"),
            format!("{moves} {words}"),
            format!("{{\"{name}\": {value}, \"board\": [{cells}]}}"),
            format!("{{\"moves\": \"{moves}\", \"{name}\": {value}}}"),
            format!("n_{name},moves\n{value},{moves}"),
            format!("moves,n_{name}\n{moves},{value}"),
            format!("n_{name},{names}\n{value},{cells}"),
            format!("https://example.org/?pos={moves}&{name}={}", value.replace([' ', '"'], "")),
        ] {
            for found in read_with(&text, standard()).into_iter().flatten() {
                prop_assert!(found == board(moves), "{}\nwas read as\n{}", text, found);
            }
        }
    }
}
