use connect4_solver::{Config, Limits, Solver};
use eframe::egui::OutputCommand;

use super::*;
use crate::platform::Thinkers;

#[test]
fn analysis_stays_on_and_follows_the_board() {
    let mut window = Window::with("", "human", "human");
    window.click("Analysis");
    window.wait_for("d1 wins in 21 moves");
    assert!(window.shows("c1 draws") && window.shows("a1 loses in 20 moves"));
    window.drop_in(4);
    assert!(!window.shows("d1 wins"));
    window.wait_for("d2 loses in 20 moves");
}

#[test]
fn a_hint_and_a_count_are_for_one_position() {
    let mut window = Window::with("121212", "human", "human");
    window.click("Hint");
    window.wait_for("Hint: a4 wins in 1 move.");
    window.drop_in(1);
    assert!(!window.shows("Hint: a"));
    window.0.key_press(Key::G);
    window.wait_for("Complete games from here: 1.");
}

#[test]
fn the_move_list_goes_back_without_losing_moves() {
    let mut window = Window::with("4453", "human", "medium");
    window.click("Red's move 1: d1");
    window.settle();
    assert_eq!(window.moves(), "4");
    window.click("Next");
    assert_eq!(window.moves(), "44");
    window.press(Key::End);
    assert_eq!(window.moves(), "4453");
}

#[test]
fn positions_are_copied_and_pasted_and_a_bad_paste_keeps_the_game() {
    let mut window = Window::with("", "human", "human");
    window.paste("1. d1 d2 2. e1 c1");
    window.paste("4444444");
    assert!(window.shows("column 4 is full"));
    window.0.event(Event::Copy);
    window.0.step();
    assert!(
        window
            .0
            .output()
            .platform_output
            .commands
            .contains(&OutputCommand::CopyText("4453".to_owned()))
    );
    window.paste("\nOXOXO\nXX\nOO\nOXO\n\nXXX\nO\n");
    assert!(window.shows("Column g: Red Red Red") && window.shows("Yellow to move"));
}

#[test]
fn a_finished_game_is_reviewed_and_its_mistakes_tried_again() {
    let mut window = Window::with("1414141", "medium", "human");
    window.click("Review");
    window.wait_for("Find the better move");
    assert!(window.shows("Red's move 1: a1, blunder") && window.shows("% accuracy"));
    window.0.get_by_label_contains("Graph of who").click();
    window.0.run_steps(3);
    assert!((3..=4).contains(&window.moves().len()));
    window.click_containing("Yellow's move 3:");
    assert!(window.shows("d3 lets Red win at a4") && !window.shows("Better was"));

    window.click("Find the better move");
    window.until(|window| window.0.state().app.awaits_answer());
    window.drop_in(7);
    window.wait_for("g1 loses in 1 move");
    assert!(window.shows("Red has a threat at a4, and this leaves it open"));
    window.drop_in(1);
    window.wait_for("You can play it out");
    window.click("Back");
    window.wait_for("Better was a4");
    window.click("Rematch");
    assert!(window.0.state().app.session().board().ply() <= 1);
}

#[test]
fn a_puzzle_is_played_out_and_a_slip_ends_the_streak() {
    let mut window = Window::with("44", "human", "human");
    let columns = |window: &mut Window| {
        window.until(|window| window.0.state().app.awaits_answer());
        let board = *window.0.state().app.game().board();
        let best = Solver::default().best_moves(&board, &Limits::none()).unwrap();
        (best[0], board.legal_moves().find(|column| !best.contains(column)))
    };
    window.click("Puzzles");
    for _ in 0..3 {
        let (right, _) = columns(&mut window);
        window.drop_in(right.number());
    }
    window.wait_for("Solved!");
    assert!(window.shows("In a row: 1"));
    window.click("Next puzzle");
    let (_, wrong) = columns(&mut window);
    window.drop_in(wrong.unwrap().number());
    window.wait_for("No: ");
    assert!(window.shows("In a row: 0") && window.shows("Most in a row: 1"));
    window.click("Play");
    assert!(window.shows("Column d: Red Yellow"));
}

#[test]
fn a_titled_array_is_pasted_and_opens_with_its_scores() {
    let mut window = Window::with("", "human", "human");
    window.paste(&format!("My board\n[{} [0 0 0 1 0 0 0]]", "[0 0 0 0 0 0 0]\n".repeat(5)));
    assert_eq!(window.0.state().app.session().board().ply(), 1);
    window.wait_for("loses in 20 moves");
}

#[test]
fn an_analysis_that_fails_says_why() {
    let mut window = Window::with("4 4 4 4 4 3 3 3 3 3 2 2 2", "human", "human");
    window.0.state_mut().thinking.thinkers =
        Thinkers::with_config(1, &Config::default().memory(usize::MAX));
    window.click("Analysis");
    window.wait_for("No analysis: cannot get");
}

#[test]
fn a_slip_onto_review_does_not_cost_a_game_its_rating() {
    let mut window = Window::open(&Memory::default());
    window.drop_in(4);
    window.click("Review");
    window.click("Close");
    assert!(window.shows("Rating 900"));
    window.click("Review");
    window.click("Review it anyway");
    window.wait_for("Graph of who");
}
