//! A session's variations.

use connect4_app::session::{SavedGame, Seat, Session};
use connect4_core::{Game, Side};
use proptest::prelude::*;

use crate::common::*;

fn play(session: &mut Session, moves: &str) {
    for digit in moves.bytes() {
        session.play(column(usize::from(digit - b'0'))).expect("a legal move");
    }
}

fn lines(session: &Session) -> Vec<String> {
    session.lines().iter().map(Game::notation).collect()
}

#[test]
fn a_move_from_an_earlier_board_starts_a_variation_and_the_result_stands() {
    let mut session = Session::default();
    play(&mut session, "4455667");
    session.browse(3);
    assert_eq!(session.to_act(), Some(&Seat::Human));
    play(&mut session, "367");
    assert_eq!(lines(&session), ["4455667", "445367"]);
    assert_eq!(session.tally().wins[Side::X.index()], 1);
    session.back_to_game();
    assert_eq!(session.game().notation(), "4455667");

    assert!(session.promote(1));
    assert_eq!(lines(&session), ["445367", "4455667"]);
    assert_eq!(session.tally().wins[Side::X.index()], 1);
    assert!(session.delete_line(1) && !session.delete_line(1) && !session.delete_line(0));
    assert_eq!(lines(&session), ["445367"]);
}

#[test]
fn taking_a_move_back_keeps_the_old_line() {
    let mut session = Session::default();
    play(&mut session, "4453");
    session.undo();
    play(&mut session, "1");
    assert_eq!(lines(&session), ["441", "4453"]);
    assert!(!session.is_away() && session.due().is_some());
}

#[test]
fn only_a_game_with_variations_is_saved_as_version_2() {
    const SAMPLE: &str = include_str!("../samples/v2.c4");
    let mut session = Session::default();
    session.restore(&SavedGame::read(SAMPLE.as_bytes()).unwrap());
    assert_eq!(lines(&session), ["4455667", "445367", "1"]);
    assert_eq!(session.to_saved().to_string(), SAMPLE);
    for length in 0..SAMPLE.len() - 1 {
        assert!(SavedGame::read(&SAMPLE.as_bytes()[..length]).is_err(), "cut at {length}");
    }
    while session.delete_line(1) {}
    assert!(session.to_saved().to_string().starts_with("connect4 game 1\n"));
}

proptest! {
    #![proptest_config(config(300))]

    #[test]
    fn no_move_is_ever_lost(actions in prop::collection::vec((0..10, 0..4_usize), 0..60)) {
        let mut session = Session::default();
        let mut reached = Vec::new();
        for (action, number) in actions {
            match action {
                0 => _ = session.undo(),
                1 => _ = session.redo(),
                2 => session.browse(number),
                3 => _ = session.show_line(number),
                4 => _ = session.promote(number),
                5 if number == 0 => session.explore(),
                5 => session.back_to_game(),
                _ => {
                    let expected = session.board().after(column(number + 1));
                    let _ = session.play(column(number + 1));
                    prop_assert!(expected.is_err() || expected == Ok(*session.board()));
                }
            }
            reached.push(session.game().notation());
            let mut again = Session::default();
            again.restore(&SavedGame::read(session.to_saved().to_string().as_bytes())?);
            for kept in [lines(&session), lines(&again)] {
                prop_assert!(reached.iter().all(|moves| kept.iter().any(|line| line.starts_with(moves))));
            }
        }
    }
}
