use connect4_app::TextStore;
use connect4_app::progress::now;
use eframe::App as _;
use eframe::egui::{Modifiers, ThemePreference, ViewportId};

use super::*;
use crate::platform;
use crate::settings::Settings;

/// A player that thinks until it is stopped.
const ENDLESS: &str = "search:depth=42,time=3600";

#[test]
fn a_whole_game_is_played_by_clicks_and_tallied() {
    let mut window = Window::open(&Memory::default());
    assert!(window.shows("Your move, as Red"));
    window.start_against("Two people");
    for column in [4, 4, 5, 5, 6, 6, 7, 1] {
        window.drop_in(column);
    }
    assert_eq!(window.moves(), "4455667");
    assert!(window.shows("Red wins") && window.shows("Column d: Red Yellow"));
    window.click("New game");
    window.click("Yellow starts");
    window.click("Start");
    assert!(window.shows("Yellow to move"));
    window.drop_in(1);
    window.click("Resign");
    window.click("Keep playing");
    assert!(window.shows("Red to move"));
    window.click("Resign");
    window.click("Resign");
    assert!(window.shows("Yellow wins by resignation") && window.shows("Red 1, Yellow 1, 0 draws"));
}

#[test]
fn the_keyboard_plays_and_undoes() {
    let mut window = Window::with("", "human", "human");
    for key in [
        Key::Num1,
        Key::Num9,
        Key::ArrowRight,
        Key::ArrowRight,
        Key::Enter,
        Key::ArrowLeft,
        Key::ArrowDown,
    ] {
        window.0.key_press(key);
        window.0.step();
    }
    assert_eq!(window.moves(), "154");
    window.0.key_press_modifiers(Modifiers::COMMAND, Key::Z);
    window.0.step();
    assert_eq!(window.moves(), "15");
}

#[test]
fn undo_takes_back_the_reply_too_and_redo_restores_it() {
    let mut window = Window::open(&Memory::default());
    window.drop_in(4);
    window.until(|window| window.moves().len() == 2);
    let played = window.moves();
    window.click("Undo");
    window.settle();
    assert_eq!(window.moves(), "");
    window.click("Redo");
    assert_eq!(window.moves(), played);
}

#[test]
fn a_player_changes_in_mid_game() {
    let mut window = Window::with("44556", "human", "human");
    window.click("New game");
    window.click_containing("Level 9:");
    window.click("Advanced");
    window.click_containing("Use these players");
    window.until(|window| window.moves().len() == 6);
    assert!(["445563", "445567"].contains(&window.moves().as_str()));
}

#[test]
fn a_full_column_and_the_computers_turn_ignore_clicks() {
    let mut window = Window::with("444444", "human", ENDLESS);
    window.drop_in(4);
    window.drop_in(1);
    window.drop_in(2);
    assert_eq!(window.moves(), "4444441");
    assert!(window.shows("Yellow is thinking") && window.shows("Thinking"));
}

#[test]
fn a_restart_while_the_computer_thinks_discards_its_move() {
    let mut window = Window::with("4", "human", ENDLESS);
    window.wait_for("is thinking");
    window.click("New game");
    window.click("Start");
    window.settle();
    assert_eq!(window.moves(), "");
    // The same computer answers, which it could not if it were still on the old question.
    window.start_against("Level 4:");
    window.drop_in(4);
    window.until(|window| window.moves().len() == 2);
}

#[test]
fn two_computers_pause_and_step() {
    let mut window = Window::with("", "easy", "easy");
    window.settle();
    assert_eq!(window.moves(), "");
    window.click("One move");
    window.until(|window| window.moves().len() == 1);
    window.settle();
    assert_eq!(window.moves().len(), 1);
    window.click("Resume");
    window.wait_for("Rematch");
}

#[test]
fn the_game_and_settings_come_back_after_a_restart() {
    let mut window = Window::with("4453", "human", "hard");
    window.click("Menu");
    window.click("Light");
    window.click("Close");
    window.click("Analysis");
    window.press(Key::PageUp);
    let mut memory = Memory::default();
    window.0.state_mut().save(&mut memory);

    let mut again = Window::open(&memory);
    again.settle();
    assert_eq!(again.moves(), "445");
    assert!(again.shows("Back to the game") && again.shows("Yellow's move 2: c1"));
    let settings = again.0.state().settings;
    assert_eq!((settings.theme, settings.app.analysis), (ThemePreference::Light, true));
}

#[test]
fn a_stored_game_that_cannot_be_read_is_set_aside() {
    let memory = Memory([("game".to_owned(), "connect4 game 2".to_owned())].into());
    let stores = Stores::default();
    Window::on(stores.clone(), &memory).wait_for("format version 2");
    let [name] = &stores.games.names().unwrap()[..] else { panic!("{stores:?}") };
    assert!(stores.games.read(name).unwrap().contains("connect4 game 2"));
}

#[test]
fn version_1_settings_still_load() {
    let stored =
        [("theme", "dark"), ("animation", "false"), ("analysis", "true"), ("puzzle_length", "5")];
    let memory = Memory(stored.map(|(key, value)| (key.to_owned(), value.to_owned())).into());
    let expected = Settings {
        theme: ThemePreference::Dark,
        animation: false,
        sound: true,
        app: connect4_app::Settings { analysis: true, puzzle_length: 5, last_choice: None },
    };
    assert_eq!(Settings::load(Some(&memory)), expected);
}

#[test]
fn files_save_and_open_and_a_bad_one_keeps_the_game() {
    let folder = tempfile::tempdir().unwrap();
    let (good, bad) = (folder.path().join("good.c4"), folder.path().join("bad.c4"));
    let saved = Window::with("4453", "human", "human").0.state().app.session().to_saved();
    std::fs::write(&bad, saved.to_string().replace("4 4 5 3", "4 9")).unwrap();
    let mut window = Window::with("11", "human", "human");
    saved.save(&good).unwrap();
    window.0.state_mut().receive(platform::read(&bad));
    window.wait_for("Cannot open bad.c4: line 6: moves: move 2");
    assert_eq!(window.moves(), "11");
    window.0.state_mut().receive(platform::read(&good));
    window.0.step();
    assert_eq!(window.moves(), "4453");
    assert_eq!(window.0.state().title, "good.c4 - Connect Four");
}

#[test]
fn the_smallest_and_largest_boards_draw_and_then_rest() {
    for measure in [1, 26] {
        let game = format!(
            "connect4 game 1\nrows: {measure}\ncols: {measure}\nconnect: 4\nfirst: X\nmoves:\nx: human\no: human"
        );
        let mut window = Window::open(&Memory([("game".to_owned(), game)].into()));
        window.0.set_size([640.0, 440.0].into()).run_steps(2);
        window.drop_in(measure);
        assert!(window.shows(&format!("Column {}: Red", if measure == 1 { 'a' } else { 'z' })));
        window.settle();
        let wait = window.0.output().viewport_output[&ViewportId::ROOT].repaint_delay;
        let midnight = window.0.state().app.progress().seconds_until_news(now());
        assert!(
            wait.as_secs() + 2 >= midnight,
            "an idle window asks for no frame before the next day"
        );
    }
}

#[test]
fn a_newcomers_game_counts_and_a_paste_offers_the_way_back_to_it() {
    let mut window = Window::open(&Memory::default());
    window.drop_in(4);
    window.until(|window| window.moves().len() == 2);
    let moves = window.moves();
    window.paste("bad");
    assert!(window.moves() == "214" && window.shows("Play from here"));
    window.click("Go back to it");
    assert!(window.moves() == moves && window.shows("You. Red · Rating 900"));
}
