//! Undo to a person's turn, the tally, and saved games.

use connect4_app::session::{LoadError, SavedGame, Seat, Session};
use connect4_core::{Game, Side, Voice};
use proptest::prelude::*;

use crate::common::*;

/// Format version 1: an ordinary game, and one from a position that was set up.
const SAMPLE: &str = include_str!("../samples/v1.c4");
const SAMPLE_SET_UP: &str = include_str!("../samples/v1-set-up.c4");

fn session(x: &str, o: &str, moves: &str) -> Session {
    let mut session = Session::default();
    for (side, seat) in Side::BOTH.into_iter().zip([x, o]) {
        session.set_seat(side, seat.parse().expect("a seat"));
    }
    for column in game(moves).moves() {
        session.play(column).expect("a legal move");
    }
    session
}

fn read(text: impl AsRef<[u8]>) -> Result<SavedGame, LoadError> {
    SavedGame::read(text.as_ref())
}

#[test]
fn undo_returns_to_a_persons_turn_and_redo_reverses_it() {
    for (x, o, moves, left) in [
        ("human", "easy", "4453", "44"),
        ("human", "easy", "445", "44"),
        ("human", "easy", "1212121", "121212"),
        ("easy", "human", "1212121", "12121"),
        ("easy", "human", "4", "4"),
        ("human", "human", "4453", "445"),
        ("easy", "easy", "4453", "445"),
    ] {
        let mut session = session(x, o, moves);
        assert_eq!(session.undo(), moves.len() - left.len());
        assert_eq!(session.game().notation(), left);
        session.redo();
        assert_eq!(session.game().notation(), moves);
    }
}

#[test]
fn each_finished_game_is_tallied_once() {
    let mut session = session("human", "human", "1212121");
    session.undo();
    assert_eq!(session.tally().wins[Side::X.index()], 0);
    session.redo();
    session.start(game("1212121"));
    session.start(Game::default());
    assert_eq!(session.tally().in_words(Voice::default()), "X 1, O 0, 0 draws");
}

#[test]
fn version_1_games_still_open_whole() {
    let saved = read(SAMPLE).unwrap();
    assert_eq!((saved.game.notation().as_str(), saved.game.board().first()), ("4453", Side::O));
    assert_eq!(saved.to_string(), SAMPLE);

    let saved = read(SAMPLE_SET_UP).unwrap();
    assert_eq!(
        (saved.game.board().size(), saved.game.start().ply(), saved.game.board().ply()),
        (size(5, 12, 3), 3, 5)
    );
    assert_eq!(saved.to_string(), SAMPLE_SET_UP);
    let mut session = Session::default();
    assert_eq!(session.restore(&saved), [(Side::X, Seat::Program("./my bot".to_owned()))]);
    assert_eq!(*session.seat(Side::X), Seat::Human);
}

#[test]
fn a_game_as_people_save_it_is_the_same_game() {
    let utf16: Vec<_> =
        format!("\u{feff}{SAMPLE}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let variants = [
        SAMPLE.replace('\n', "  \r\n\r\n"),
        format!("\u{feff}My best game\n{}", SAMPLE.trim_end()),
        SAMPLE.to_uppercase(),
        SAMPLE.replace("4 4 5 3", "\"4;4\t5,3\""),
    ];
    for bytes in variants.map(String::into_bytes).into_iter().chain([utf16]) {
        assert_eq!(read(bytes).unwrap().to_string(), SAMPLE);
    }
}

#[test]
fn a_damaged_game_is_refused_with_the_cause() {
    for (text, cause) in [
        (SAMPLE.replace("game 1", "game 2"), "format version 2"),
        (SAMPLE.replace("5 3", "5 8"), "line 6: moves: move 4 (`8`): there is no column 8"),
        (SAMPLE.replace("rows: 6", "rows: 27"), "rows must be from 1 to 26"),
        (SAMPLE[..SAMPLE.find("5 3").unwrap()].to_owned(), "cut off"),
        (format!("{SAMPLE}moves: 1\n"), "a second time"),
        (format!("{SAMPLE}{}", "#\n".repeat(40_000)), "64 KiB"),
        ("4453".to_owned(), "not a saved game"),
    ] {
        let error = read(text).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn a_read_only_file_is_not_replaced() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("game.c4");
    read(SAMPLE).unwrap().save(&path).unwrap();
    let mut permissions = path.metadata().unwrap().permissions();
    permissions.set_readonly(true);
    std::fs::set_permissions(&path, permissions).unwrap();
    assert!(Session::default().to_saved().save(&path).is_err());
    assert_eq!(SavedGame::load(&path).unwrap().to_string(), SAMPLE);
    assert_eq!(folder.path().read_dir().unwrap().count(), 1);
}

proptest! {
    #![proptest_config(config(200))]

    #[test]
    fn any_game_round_trips(game in games((1..=8_usize, 1..=14_usize, 3..=6_usize).prop_map(|(r, c, k)| size(r, c, k)), 0..=40), set_up: usize) {
        let skipped = set_up % game.boards().len();
        let mut rest = Game::new(game.boards()[skipped]);
        for &column in &game.moves()[skipped..] {
            rest.play(column)?;
        }
        let text = SavedGame::new(rest.clone(), [Seat::Human, "hard".parse()?]).to_string();
        prop_assert_eq!(read(text)?.game.boards(), rest.boards());
    }

    #[test]
    fn arbitrary_bytes_are_read_or_refused_printably(at in 0..SAMPLE_SET_UP.len(), cut in 0..4_usize, noise in prop::collection::vec(any::<u8>(), 0..6)) {
        let mut bytes = SAMPLE_SET_UP.as_bytes().to_vec();
        bytes.splice(at..bytes.len().min(at + cut), noise);
        let shown = read(bytes).map_or_else(|error| error.to_string(), |saved| saved.to_string().replace('\n', " "));
        prop_assert!(!shown.contains(char::is_control));
    }
}
