//! Variations, set-up positions, and the layout.

use eframe::App as _;
use eframe::egui::{KeyboardShortcut, Modifiers};

use super::*;

#[test]
fn a_move_in_a_finished_game_starts_a_variation_that_is_kept() {
    let mut window = Window::with("445566", "human", "medium");
    window.drop_in(7);
    assert!(window.shows("You win"));
    window.click("Move 3: Red in column 5");
    window.drop_in(3);
    window.drop_in(6);
    window.settle();
    assert_eq!(window.moves(), "44536");
    assert!(window.shows("Red 1, Yellow 0"));
    window.click("Back to the game");
    assert_eq!(window.moves(), "4455667");

    let mut memory = Memory::default();
    window.0.state_mut().save(&mut memory);
    let mut again = Window::open(&memory);
    again.click("From move 4: 3 6");
    again.click("Make it the game");
    again.settle();
    assert_eq!(again.moves(), "44536");
    again.click("From move 4: 5 6 6 7");
    again.click("Delete line");
    assert!(!again.shows("From move"));
    again.click("Bring it back");
    assert!(again.shows("From move 4: 5 6 6 7"));
}

#[test]
fn a_review_shows_one_point_of_view_and_a_click_tries_another_move() {
    let mut window = Window::with("4444355552273466", "human", "human");
    window.click("Review");
    window.click("Analysis");
    window.wait_for("Graph of the outcome");
    window.click_containing("Move 15:");
    window.wait_for("Red's options");
    window.0.event(Event::Copy);
    window.wait_for("on the clipboard");
    assert!(window.shows("was better"));
    window.drop_in(1);
    assert_eq!(window.moves(), "444435555227341");
    window.press(Key::B);
    assert_eq!(window.moves(), "4444355552273466");
}

#[test]
fn a_position_is_set_up_and_the_computer_waits() {
    let mut window = Window::with("", "medium", "human");
    window.click("New game");
    window.click("Yellow starts");
    window.click("Start");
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
    assert!(window.shows("medium is paused") && window.shows("Column 4: Yellow Yellow"));
    window.click("Resume");
    window.wait_for("Your move");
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
fn enter_starts_a_game_after_a_size_is_typed() {
    let mut window = Window::with("", "human", "human");
    window.click("New game");
    window.0.get_all_by_role(Role::SpinButton).next().unwrap().focus();
    window.0.run_steps(2);
    window.0.key_press_modifiers(Modifiers::COMMAND, Key::A);
    window.0.event(Event::Text("9".to_owned()));
    window.0.run_steps(2);
    window.press(Key::Enter);
    let board = *window.0.state().app.session().board();
    assert_eq!((board.size().rows(), board.ply()), (9, 0));
}

#[test]
fn the_board_keeps_its_size_under_analysis_and_comes_first_on_a_phone() {
    let mut window = Window::with("44", "human", "human");
    for size in [[640.0, 480.0], [390.0, 844.0], [844.0, 390.0]] {
        window.0.set_size(size.into()).run_steps(3);
        let before = window.0.state().board.area.unwrap();
        window.press(Key::A);
        window.wait_for("Column 4 wins");
        assert_eq!(window.0.state().board.area, Some(before));
        assert!(!window.0.get_by_label("Puzzles").rect().intersects(before));
        assert!(before.width() > 0.8 * size[0] || before.height() > 0.5 * size[1]);
        window.press(Key::A);
    }
}

#[test]
fn the_move_list_scrolls_to_the_move_on_show() {
    let mut window = Window::with("211131416572345677654327654322345677654", "human", "human");
    window.0.set_size([640.0, 480.0].into()).run_steps(3);
    window.press(Key::PageUp);
    window.settle();
    assert!(window.0.get_by_label_contains("Move 38:").rect().bottom() <= 480.0);
    window.0.set_size([980.0, 720.0].into()).run_steps(3);
    window.click("Review");
    window.wait_for("Graph of the outcome");
    window.0.run_steps(20);
    assert!(window.0.get_by_label_contains("Move 38: Yellow in").rect().bottom() <= 720.0);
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
