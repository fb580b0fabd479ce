//! What is read does not depend on how the bytes arrive, and a sender that waits gets its answer.

use std::cell::Cell;
use std::collections::VecDeque;
use std::io::{self, Read};
use std::rc::Rc;
use std::time::Duration;

use connect4_core::format::{Conversation, Entry, Format, Options, Reader};
use connect4_core::{Game, Size};
use proptest::prelude::*;

use crate::common::{config, games, standard};

const BOT_INPUT: &str = "\nOXOXO\nXX\nOO\nOXO\n\nXXX\nO\n";
const GRID: &str = ".......\n.......\n.......\n.......\n.......\n...XO..\n";

/// Sends its pieces one by one. An empty piece is a silence longer than any patience.
struct Sender {
    pieces: VecDeque<Vec<u8>>,
    /// Whether even the next piece is never there at a glance.
    is_slow: bool,
    silences_waited_out: Rc<Cell<usize>>,
}

impl Sender {
    fn new<T: AsRef<[u8]>>(pieces: impl IntoIterator<Item = T>, is_slow: bool) -> Self {
        let pieces = pieces.into_iter().map(|piece| piece.as_ref().to_vec()).collect();
        Self { pieces, is_slow, silences_waited_out: Rc::default() }
    }
}

impl Read for Sender {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while self.pieces.pop_front_if(|piece| piece.is_empty()).is_some() {}
        let Some(mut piece) = self.pieces.pop_front() else { return Ok(0) };
        let rest = piece.split_off(piece.len().min(buffer.len()));
        if !rest.is_empty() {
            self.pieces.push_front(rest);
        }
        piece.as_slice().read(buffer)
    }
}

impl Conversation for Sender {
    fn wait(&mut self, patience: Duration) -> bool {
        let is_silent = self.pieces.front().is_some_and(Vec::is_empty);
        let waited = usize::from(is_silent && !patience.is_zero());
        self.silences_waited_out.set(self.silences_waited_out.get() + waited);
        !(is_silent || self.is_slow && patience.is_zero())
    }
}

/// Each entry in a few words: its line, and its discs and mover or its cause.
fn entries(sender: Sender, options: Options) -> Vec<String> {
    let describe = |entry: Result<Entry, _>| match entry {
        Ok(Entry::Position(position)) => {
            let columns = Format::Columns.write(&position.game());
            format!("{}: {}", position.line(), columns.trim_end().replace('\n', "/"))
        }
        Ok(other) => format!("{other:?}"),
        Err::<_, connect4_core::format::ReadError>(error) => format!("{}: {error}", error.line()),
    };
    Reader::conversation(sender, options).map(describe).collect()
}

#[test]
fn a_later_line_is_waited_for_where_it_could_change_the_meaning() {
    let captioned = format!("{GRID}O to move\n");
    for (text, expected) in [
        (BOT_INPUT, &["1: /OXOXO/XX/OO/OXO//XXX/O"][..]),
        (&captioned, &["1: ///X/O///O"]),
        ("7 2\n44 1\n", &["1: //////X/O", "2: ///XO////X"]),
    ] {
        assert_eq!(entries(Sender::new(text.split_inclusive('\n'), true), standard()), expected);
    }
    let copies = entries(Sender::new([captioned.repeat(5000)], true), standard());
    assert!(copies.len() == 5000 && copies.iter().all(|entry| entry.ends_with("///X/O///O")));
}

#[test]
fn only_an_ambiguous_record_waits_out_a_silence() {
    let game = Game::from_moves(Size::STANDARD, "45").unwrap();
    let [drawn, kaggle, uci] =
        [Format::Grid, Format::Kaggle, Format::Uci].map(|format| format.write(&game));
    let at_once = [
        "4453\n",
        "121212\n",
        "4453 -2\n",
        "4 4 5 3\n",
        "4\n",
        "[4, 4]\n",
        "448\n",
        &drawn,
        &kaggle,
        &uci,
    ];
    let after_a_wait = ["\n", "7 2\n", GRID, "1212121\n", "1234567\n", "hello there\n"];
    for (texts, waits) in [(&at_once[..], 0), (&after_a_wait, 1)] {
        for text in texts {
            let sender = Sender::new([text, "", "4\n"], false);
            let waited = Rc::clone(&sender.silences_waited_out);
            let first = Reader::conversation(sender, standard()).next_position().unwrap();
            assert_eq!(
                (first.map_or_else(|error| error.line(), |p| p.line()), waited.get()),
                (1, waits),
                "{text}"
            );
        }
    }
}

#[test]
fn a_line_that_comes_too_late_is_an_error_only_if_it_contradicts() {
    for (early, late, line) in
        [(GRID, "O to move\n", 7), ("\n", &BOT_INPUT[1..], 2), ("7 2\n", "44 1\n", 2)]
    {
        let found = entries(Sender::new([early, "", late], false), standard());
        assert!(
            found.len() == 2 && found[1].starts_with(&format!("{line}: this came too late")),
            "{found:?}"
        );
    }
    let pieces =
        [GRID, "", "X to move\n", "", "\n", "", GRID, "", "44\n", "", "\n", "", "\n", "", "1\n"];
    let expected = [
        "1: ///X/O///X",
        "7: this line holds no position",
        "8: this line holds no position",
        "9: ///X/O///X",
        "15: ///XO////X",
        "16: ///////X",
        "17: ///////X",
        "18: X///////O",
    ];
    assert_eq!(entries(Sender::new(pieces, false), standard()), expected);
}

#[test]
fn empty_lines_that_prove_to_be_a_bots_board_are_overturned_once() {
    let found =
        entries(Sender::new(["\n", "", "\n", "", "\n\n\n\n\nX\n", "4\n"], false), standard());
    assert_eq!(found[..2], ["1: ///////X", "2: ///////X"]);
    assert!(found[2].starts_with("3: this came too late"), "{found:?}");
    assert_eq!(found[3..], ["9: ///X////O"]);
}

#[test]
fn an_unfinished_record_is_waited_for_only_within_a_line() {
    let pieces = [&GRID[..20], "", &GRID[20..]];
    assert_eq!(entries(Sender::new(pieces, false), standard()), ["1: ///X/O///X"]);
    let found = entries(Sender::new(["[4, 4\n", "", "hello there\n", "4\n"], false), standard());
    assert!(
        found[0].contains("cut off")
            && found[1].contains("not a position")
            && found[2] == "3: ///X////O",
        "{found:?}"
    );
}

#[test]
fn a_caption_that_was_refused_for_want_of_a_board_holds_if_one_comes() {
    for (late, expected) in [(GRID, "2: ///X/O///O"), ("44\n", "2: ///XO////X")] {
        assert_eq!(entries(Sender::new(["O to move\n", "", late], false), standard())[1], expected);
    }
}

#[test]
fn whatever_a_sender_waits_on_gets_exactly_one_answer() {
    let cells = format!("{}win\n", "b,".repeat(42));
    let lines = [
        "4453\n",
        "\n",
        "hello there\n",
        "# a note\n",
        "#N/A\n",
        "```\n",
        ",,\n",
        "moves,score\n",
        "id,moves\n",
        "1,44\n",
        "name,age\n",
        "\"44\n",
        "[4,\n",
        "[\n",
        "{\"moves\": \"4\"}\n",
        "O to move\n",
        "X to move\n",
        "XO\n",
        "<html>\n",
        "https://example.org/\n",
        "7 2\n",
        "1. d1 d2\n",
        "[Event \"A\"]\n",
        &cells,
        GRID,
    ];
    for (first, second) in lines.into_iter().flat_map(|first| lines.map(|second| (first, second))) {
        let sender = Sender::new([first, "", second, "", "4\n", ""], false);
        let lengths = [first, second].map(|text| text.lines().count());
        let reader = Reader::conversation(sender, standard());
        let answered = reader.map(|entry| match entry {
            Ok(Entry::Position(position)) => position.line(),
            Ok(other) => panic!("{other:?}"),
            Err(error) => error.line(),
        });
        let expected = [1, 1 + lengths[0], 1 + lengths[0] + lengths[1]];
        assert_eq!(Vec::from_iter(answered), expected, "{first}{second}");
    }
}

#[test]
fn a_title_in_a_pipe_is_refused_only_above_bare_move_strings() {
    let cells = format!("{}win\n", "b,".repeat(42));
    let files = [
        "moves\n44\n",
        "id,moves\n1,44\n",
        "4453 -2\n",
        "{\"moves\": \"4\"}\n",
        "1. d1 d2\n",
        "https://example.org/?pos=4\n",
        &cells,
        GRID,
        BOT_INPUT,
    ];
    let comments = format!("My games\n{}", "# a note\n".repeat(30));
    for top in ["My games\n", "My games\nSet 1: easy ones\n", &comments] {
        let titles = top.lines().filter(|line| !line.starts_with('#')).count();
        let read = |rest| entries(Sender::new([format!("{top}{rest}")], true), standard());
        for file in files {
            let found = read(file);
            assert_eq!(found.len(), titles + 1, "{found:?}");
            assert!(found[..titles].iter().all(|entry| entry.starts_with("Title")), "{found:?}");
            assert!(found[titles].contains('/'), "{found:?}");
        }
        for moves in ["4453\n", "4,4,5,3\n", "ddec\n", "448\n", "\n44\n"] {
            let found = read(moves);
            assert_eq!(found.len(), titles + moves.lines().count(), "{found:?}");
            assert!(found[..titles].iter().all(|entry| entry.contains("--file -")), "{found:?}");
        }
    }
}

#[test]
fn comments_and_fences_in_a_pipe_are_passed_over() {
    let text = "```\n# mine\n44\n# more\n[4]\n# the end\n```\n";
    assert_eq!(entries(Sender::new([text], true), standard()), ["3: ///XO////X", "5: ///X////O"]);
}

#[test]
fn a_table_that_comes_row_by_row_waits_once_and_keeps_to_one_reading() {
    // With 1 in d1 and 2 on it, 1 started. The last row has them the other way round.
    let row = |column: &str| format!("{}{column},0,0,0,0{}\n", "0,".repeat(18), ",0".repeat(18));
    let names = Vec::from_iter(('a'..='g').flat_map(|c| (1..=6).map(move |r| format!("{c}{r}"))));
    let first = format!("{}\n{}", names.join(","), row("0,0"));
    let sender = Sender::new([&first, "", &row("1,2"), "", &row("2,1"), ""], false);
    let waited = Rc::clone(&sender.silences_waited_out);
    let found = entries(sender, standard());
    assert_eq!(
        (&found[..2], waited.get()),
        (&["2: ///////X".into(), "3: ///XO////X".into()][..], 1)
    );
    assert!(found.len() == 3 && found[2].ends_with("--to-move x or o"), "{found:?}");
}

#[test]
fn looking_ahead_for_scores_is_bounded_in_bytes() {
    let long = format!("7 2 #{}\n", "c".repeat(500_000));
    let mut input = io::Cursor::new(long.repeat(40));
    Reader::file(&mut input, standard()).next_position().unwrap().unwrap();
    assert!(input.position() < 5 * long.len() as u64);
}

proptest! {
    #![proptest_config(config(600))]

    #[test]
    fn any_input_cut_anywhere_gives_the_same_entries(
        game in games(),
        parts in prop::collection::vec(prop_oneof![
            (0..5_usize).prop_map(Ok),
            prop::sample::select(vec!["\n", "\r\n", "7 2\n", "4453 -2\n", "O to move\n", "A title\n", "moves,score\n", "[4,\n", "5]\n", "é⚪\n", GRID, BOT_INPUT])
                .prop_map(|text| Err(text.to_owned())),
            "[xoXO0-2.|+,:\\[\\]{}# \r\n-]{0,30}".prop_map(Err),
        ], 0..8),
        lengths in prop::collection::vec(1..40_usize, 1..20),
        is_utf16: bool,
    ) {
        let formats = [Format::Moves, Format::Grid, Format::Columns, Format::Kaggle, Format::Uci];
        let text: String = parts.into_iter().map(|part| part.map_or_else(|text| text, |at| formats[at].write(&game))).collect();
        let bytes = if is_utf16 { format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect() } else { text.into_bytes() };
        let mut rest = &bytes[..];
        let pieces = lengths.iter().cycle().map_while(|&length| rest.split_off(..length.min(rest.len())).filter(|piece| !piece.is_empty()));
        let cut = Sender::new(pieces, false);
        for size in [Size::STANDARD, game.board().size()] {
            let cut = Sender::new(&cut.pieces, false);
            let whole = Sender::new(Some(&bytes).filter(|bytes| !bytes.is_empty()), false);
            prop_assert_eq!(entries(cut, Options::new(size)), entries(whole, Options::new(size)));
        }
    }
}

proptest! {
    #![proptest_config(config(600))]

    /// A record that a silence cuts short is refused, and so is a line that overturns an answer.
    #[test]
    fn a_silence_anywhere_changes_no_answer_unless_it_causes_an_error(
        records in prop::collection::vec(prop::sample::select(vec![
            "4453\n", "44 1\n", "1. d1 d2\n2. e1 c1\n", "[Event \"A\"]\n\n1. d1 d2 *\n", "{\"moves\":\n\"44\"}\n",
            "game,so_far\n1,44\n2,7\n", "id,moves\n1,44\n", "X: 4\nO: 4\n", "O to move\n", "Last turn: X\n", "2\n", "\n", GRID, GRID, BOT_INPUT,
        ]), 1..5),
        cuts in prop::collection::vec(any::<prop::sample::Index>(), 1..4),
    ) {
        let text = records.concat();
        let mut cuts = Vec::from_iter(cuts.iter().map(|cut| cut.index(text.len())).chain([0, text.len()]));
        cuts.sort_unstable();
        let pieces = cuts.windows(2).flat_map(|cut| [&text[cut[0]..cut[1]], ""]);
        let whole = entries(Sender::new([&text], false), standard());
        let cut = entries(Sender::new(pieces, false), standard());
        // An empty line that its sender waits on is a question about the empty board.
        let is_answer = |entry: &&String| entry.contains('/') && !entry.ends_with(": ///////X");
        if cut.iter().all(|entry| entry.contains('/') || whole.contains(entry)) {
            prop_assert!(cut.iter().filter(is_answer).all(|answer| whole.contains(answer)), "{:?} {:?}\n{:?}\n{:?}", text, cuts, cut, whole);
        }
    }
}
