//! Every position format: valid text, invalid text, round trips and arbitrary bytes.

use std::io::{self, Read};

use connect4_core::format::{self, Format, Label, Options, Reader};
use connect4_core::{Base, Board, Game, Side, Size};
use proptest::prelude::*;

use crate::common::{Sender, config, games, standard};

const FORMATS: [Format; 5] =
    [Format::Moves, Format::Grid, Format::Columns, Format::Kaggle, Format::Uci];

fn game(moves: &str) -> Game {
    Game::from_moves(Size::STANDARD, moves).expect("legal moves")
}

fn boards<R: Read>(mut reader: Reader<R>) -> Vec<Result<Board, usize>> {
    std::iter::from_fn(|| reader.next_position())
        .map(|read| read.map(|p| *p.board()).map_err(|e| e.line()))
        .collect()
}

fn pausing<R>(input: R) -> Sender<R> {
    Sender { input, has_more: false }
}

fn file(text: &str) -> Vec<Result<Board, usize>> {
    boards(Reader::file(text.as_bytes(), standard()))
}

fn expect(moves: &[&str]) -> Vec<Result<Board, usize>> {
    moves.iter().map(|moves| Ok(*game(moves).board())).collect()
}

#[test]
fn one_position_can_be_written_in_many_ways() {
    let drawn = ".......\n".repeat(4) + "...o...\n..oxx..";
    let spaced = "1 2 3 4 5 6 7\n".to_owned()
        + &"_ _ _ _ _ _ _\n".repeat(4)
        + "_ _ _ O _ _ _\n_ _(O)X X _ _";
    let boxed = "| | | | | | | |\n".repeat(4) + "| | | |O| | | |\n| | |O|X|X| | |\n+-+-+-+-+-+-+-+";
    for text in [
        "4453",
        " 4453 ",
        "4 4 5 3",
        "4,4,5,3",
        "4; 4; 5; 3;",
        "4\t4\t5\t3",
        "ddec",
        "DDEC",
        "d d e c",
        "1. d1 d2 2. e1 c1",
        "1.d1 d2 2.e1 c1",
        "d1d2e1c1",
        "4453 -2",
        "\"4453\",\"-2\"",
        "\"4,4,5,3\",2",
        "moves: 4453",
        "X: 4453",
        "4453 # a note",
        "\n\nO\nXO\nX\n\n\nX",
        "\r\n\r\no\r\nxo \r\nx\r\n\r\n\r\nx",
        &drawn,
        &spaced,
        &boxed,
    ] {
        let read = format::parse(text, standard()).map(|position| *position.board());
        assert_eq!(read, Ok(*game("4453").board()), "{text:?}");
    }
    let zero_based = format::parse("3342", standard().base(Base::Zero)).unwrap();
    assert_eq!(zero_based.board(), game("4453").board());
}

#[test]
fn refusals_name_the_line_and_the_cause() {
    let grid = |bottom: &str| ".......\n".repeat(6 - bottom.lines().count()) + bottom;
    for (text, line, cause) in [
        ("4403", 1, "--base 0"),
        ("448", 1, "move 3 (`8`) of `448`: there is no such column"),
        ("1111111", 1, "move 7 (`1`) of `1111111`: column 1 is full"),
        ("12121213", 1, "move 8 (`3`) of `12121213`: the game is already over"),
        ("d1 d3", 1, "would land on d2"),
        ("4,,5", 1, "empty field"),
        ("4.45E+15", 1, "spreadsheet"),
        ("44\u{1b}[2J", 1, "\\u{1b}"),
        ("44\n55", 2, "expected one position"),
        (&grid("...X...\n......."), 1, "column 4 has a floating disc"),
        (&grid("XX....."), 1, "impossible disc counts"),
        (&grid("OOOO...\nXXXX..."), 1, "both sides have a line"),
        (&grid("O......\nOOO....\nXXXX..X\nOXOX..X"), 1, "impossible disc counts"),
        (&grid("OOOX...\nXXXXOO."), 1, "played after the game was over"),
        (&grid("..X..."), 6, "6 cells"),
        (&grid("..X.Q.."), 6, "`Q` is not a cell"),
        (&".......\n".repeat(5), 1, "5 rows"),
        ("XOXOXOX\n\n\n\n\n\n\nO", 1, "overfull"),
        ("X\n\n\n\n\n\n\nX", 1, "cannot be X's turn"),
        ("X\n.O\n\n\n\n\n\nX", 2, "floating"),
        ("\nX\nO\nX", 1, "a line is missing"),
        ("{\"board\": [0, 0]}", 1, "2 cells"),
        ("{\"board\": [0, 0", 1, "broken JSON"),
        (&("b,".repeat(41) + "win"), 1, "expected 42 cells"),
        (&("b,".repeat(41) + "q"), 1, "field 42"),
    ] {
        let error = format::parse(text, standard()).expect_err(text);
        assert!(error.to_string().contains(cause), "{text:?} gave {error}");
        assert_eq!(error.line(), line, "{text:?}");
    }
}

#[test]
fn two_small_numbers_are_two_moves_unless_the_file_is_scored() {
    assert_eq!(file("7 2\n4453"), expect(&["72", "4453"]));
    assert_eq!(file("7 2\n4453 -2\n1 2\n 1"), expect(&["7", "4453", "1", ""]));
    let scored = format::parse("7 -2", standard()).unwrap();
    assert_eq!((scored.moves_text(), scored.label()), (Some("7"), Some(Label::Score(-2))));
}

#[test]
fn titles_are_skipped_but_mistyped_positions_are_not() {
    for title in ["moves,score", "My test positions, 2026\nMoves;Score", "sep=;", "# note\n\n;;"] {
        assert_eq!(file(&format!("{title}\n44 1")), expect(&["44"]), "{title}");
    }
    for slip in ["44x3", "ddez", "4453 oops", "448", "d1 d3", "44five3 2", "NaN,4,5,3"] {
        assert_eq!(file(&format!("{slip}\n44")), [Err(1), Ok(*game("44").board())], "{slip}");
    }
    assert_eq!(file("44\nmoves"), [Ok(*game("44").board()), Err(2)]);
    let names: Vec<_> = ('a'..='g').flat_map(|c| (1..=6).map(move |r| format!("{c}{r}"))).collect();
    assert_eq!(
        file(&format!("{},class\n{},win", names.join(","), Format::Uci.write(&game("12")).trim())),
        expect(&["12"])
    );
}

#[test]
fn files_read_the_same_however_they_were_saved() {
    let moves = ["4453", "217", "1", "77"];
    for format in FORMATS {
        let records = moves.map(|moves| format.write(&game(moves)));
        let clean = records.concat();
        let utf16 = |bytes: fn(u16) -> [u8; 2]| {
            format!("\u{feff}{clean}").encode_utf16().flat_map(bytes).collect()
        };
        let texts = [
            format!("```text\n{clean}```\n"),
            clean.clone(),
            clean.replace('\n', "\r\n"),
            clean.replace('\n', "\r"),
            clean.replace('\n', "  \n"),
            clean.trim_end().to_owned(),
            clean.to_lowercase(),
            clean.to_uppercase(),
            format!("\u{feff}{clean}\n\n"),
            format!("Some positions\n{clean}"),
            format!("\n{}", records.join("\n")),
        ];
        let saved = texts
            .map(String::into_bytes)
            .into_iter()
            .chain([utf16(u16::to_le_bytes), utf16(u16::to_be_bytes)]);
        for bytes in saved {
            let text = String::from_utf8_lossy(&bytes);
            assert_eq!(boards(Reader::file(&bytes[..], standard())), expect(&moves), "{text:?}");
        }
    }
}

#[test]
fn json_may_be_pretty_printed_or_a_list() {
    let value = |moves| {
        serde_json::from_str::<serde_json::Value>(&Format::Kaggle.write(&game(moves))).unwrap()
    };
    let list = serde_json::json!([value("44"), value("123")]);
    for text in [format!("{list}"), format!("{list:#}"), format!("{:#}\n{:#}", list[0], list[1])] {
        assert_eq!(file(&text), expect(&["44", "123"]), "{text}");
    }
    assert_eq!(file(&format!("{{\"board\": [0,\n{}", list[0])), [Err(1), Ok(*game("44").board())]);
}

#[test]
fn a_stream_answers_without_reading_ahead() {
    struct Hangs;
    impl Read for Hangs {
        fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
            panic!("a real pipe would hang here")
        }
    }
    let texts = FORMATS.map(|format| (format.write(&game("45")), "45"));
    for (text, moves) in
        texts.into_iter().chain([("\n".to_owned(), ""), ("4 5\n".to_owned(), "45")])
    {
        let position =
            Reader::conversation(pausing(text.as_bytes().chain(Hangs)), standard()).next_position();
        assert_eq!(position.unwrap().unwrap().board(), game(moves).board());
    }
    assert_eq!(
        boards(Reader::conversation(pausing(&b"44\n\n\n1\n"[..]), standard())),
        expect(&["44", "", "", "1"])
    );
}

#[test]
fn an_endless_line_is_refused() {
    assert_eq!(
        boards(Reader::file(b"44\n".chain(io::repeat(b'1')), standard())),
        [Ok(*game("44").board()), Err(2)]
    );
}

proptest! {
    #![proptest_config(config(400))]

    #[test]
    fn every_format_round_trips(game in games()) {
        let (board, size) = (game.board(), game.board().size());
        for format in FORMATS {
            if matches!(format, Format::Kaggle | Format::Uci) && board.first() == Side::O {
                continue;
            }
            let text = format.write(&game);
            // On the tiniest and the widest boards, some formats are also move strings.
            let recognisable = size.rows() >= 3 && (3..15).contains(&size.cols());
            for named in [Some(format), (!recognisable).then_some(format)] {
                let read = format::parse(&text, Options::new(size).format(named));
                prop_assert_eq!(read.as_ref().map(|position| position.board()), Ok(board), "{}", text);
            }
        }
    }

    #[test]
    fn any_input_is_read_or_refused_printably(
        game in games(),
        noise in prop_oneof![
            prop::collection::vec(any::<u8>(), 0..200),
            "[xoXOb0-9a-d.|+_,;:\"{}\\[\\]# \n\t\u{e9}\u{1b}-]{0,120}".prop_map(String::into_bytes),
        ],
        (format, cut, keep) in (0..5_usize, any::<usize>(), 0..200_usize),
    ) {
        let mut damaged = FORMATS[format].write(&game).into_bytes();
        let cut = cut % damaged.len();
        damaged.splice(cut..=cut, noise.iter().copied().take(keep % 4));
        for bytes in [&noise, &damaged] {
            for named in FORMATS.map(Some).into_iter().chain([None]) {
                let options = Options::new(game.board().size()).format(named).base(if keep > 150 { Base::Zero } else { Base::One });
                for entry in Reader::file(&bytes[..], options).chain(Reader::conversation(pausing(&bytes[..]), options)) {
                    prop_assert!(entry.err().is_none_or(|error| !error.to_string().contains(char::is_control)));
                }
            }
        }
    }
}
