//! Variations, set-up positions, and the layout.

use eframe::App as _;
use eframe::egui::{KeyboardShortcut, Modifiers};

use super::*;

#[test]
fn a_move_in_a_finished_game_starts_a_variation_that_is_kept() {
    let mut window = Window::with("445566", "human", "medium");
    window.drop_in(7);
    assert!(window.shows("You win"));
    window.click("Red's move 2: e1");
    window.drop_in(3);
    window.drop_in(6);
    window.settle();
    assert_eq!(window.moves(), "44536");
    window.click("Back to the game");
    assert_eq!(window.moves(), "4455667");

    let mut memory = Memory::default();
    window.0.state_mut().save(&mut memory);
    let mut again = Window::open(&memory);
    again.click("From move 2: c1 f1");
    again.click("Make it the game");
    again.settle();
    assert_eq!(again.moves(), "44536");
    again.click("From move 2: e2 f1 f2 g1");
    again.click("Delete variation");
    assert!(!again.shows("From move"));
    again.click("Bring it back");
    assert!(again.shows("From move 2: e2 f1 f2 g1"));
}

#[test]
fn a_review_shows_one_point_of_view_and_a_click_tries_another_move() {
    let mut window = Window::with("4444355552273466", "human", "human");
    window.click("Review");
    window.click("Analysis");
    window.wait_for("Graph of who");
    window.click_containing("Red's move 8:");
    window.wait_for("how it ends for Red");
    window.0.event(Event::Copy);
    window.wait_for("on the clipboard");
    assert!(window.shows("Better was"));
    window.drop_in(1);
    assert_eq!(window.moves(), "444435555227341");
    window.press(Key::B);
    assert_eq!(window.moves(), "444435555227346", "where the review was left");
}

#[test]
fn a_position_is_set_up_studied_and_played_from() {
    let mut window = Window::with("", "medium", "human");
    window.press(Key::E);
    window.click("Yellow");
    window.drop_in(4);
    window.drop_in(4);
    assert!(window.shows("Not legal yet: impossible disc counts: Red has 0 and Yellow has 2"));
    window.click("Red");
    window.press(Key::Num3);
    window.drop_in(5);
    window.click("Red moves");
    window.click("Use this position");
    window.settle();
    assert!(window.shows("With best play") && window.shows("Column d: Yellow Yellow"));
    window.click("Play from here");
    window.wait_for("Your move, as Red");
}

#[test]
fn a_paste_waits_too_and_an_ambiguous_one_opens_for_checking() {
    let mut window = Window::with("", "human", "medium");
    window.paste("4");
    window.settle();
    assert_eq!(window.moves(), "4");
    window.paste(&format!("{}⚪⚪🔵🟢⚪⚪⚪", "⚪⚪⚪⚪⚪⚪⚪\n".repeat(5)));
    assert!(window.shows("more than one way") && window.shows("Use this position"));
}

#[test]
fn a_new_game_has_its_board_and_clock_folded_away_and_is_remembered() {
    let mut window = Window::open(&Memory::default());
    window.click("New game");
    assert!(!window.shows("More rows"));
    window.click_containing("Board and clock");
    for label in ["More rows", "More rows", "3 min", "The computer starts"] {
        window.click(label);
    }
    window.click_containing("Level 5:");
    window.press(Key::Enter);
    window.wait_for("Your move");
    let board = *window.0.state().app.session().board();
    assert_eq!((board.size().rows(), board.ply()), (8, 1));
    assert!(window.shows("Clock: "));

    window.paste("?pos=44");
    let mut memory = Memory::default();
    window.0.state_mut().save(&mut memory);
    let mut again = Window::open(&memory);
    again.click("New game");
    assert!(again.shows("8 by 7, 3 min") && again.shows("Level 5, rating 1000"));
}

#[test]
fn the_board_keeps_its_size_under_analysis_and_comes_first_on_a_phone() {
    let mut window = Window::with("44", "human", "human");
    for size in [[640.0, 480.0], [390.0, 844.0], [844.0, 390.0]] {
        window.0.set_size(size.into()).run_steps(3);
        let before = window.0.state().board.area.unwrap();
        window.press(Key::A);
        window.wait_for("d3 wins");
        assert_eq!(window.0.state().board.area, Some(before));
        assert!(!window.0.get_by_label("Puzzles").rect().intersects(before));
        assert!(before.width() > 0.8 * size[0] || before.height() > 0.5 * size[1]);
        window.press(Key::A);
    }
}

#[test]
fn the_move_list_scrolls_to_the_move_on_show() {
    let mut window = Window::with("211131416572345677654327654322345677654", "human", "human");
    window.0.set_size([390.0, 800.0].into()).run_steps(3);
    window.press(Key::PageUp);
    window.settle();
    let shown = window.0.get_by_label_contains("Yellow's move 19:").rect();
    assert!(shown.left() >= 0.0 && shown.right() <= 390.0, "{shown:?}");
}

#[test]
fn the_list_of_shortcuts_opens_by_its_key_and_keeps_keys_from_the_board() {
    let mut window = Window::with("", "human", "human");
    assert!(!window.shows("Leave the variation"));
    window.press(Key::F1);
    let undo = window.0.ctx.format_shortcut(&KeyboardShortcut::new(Modifiers::COMMAND, Key::Z));
    assert!(window.shows("Leave the variation") && window.shows(&undo));
    window.press(Key::Num4);
    window.click("Close");
    window.press(Key::Num3);
    assert_eq!(window.moves(), "3");
}
