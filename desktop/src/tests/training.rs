//! The coach on the board, exercises, and progress.

use connect4_app::TextStore;
use connect4_app::progress::now;

use super::*;

#[test]
fn a_reason_is_drawn_and_stepped_through() {
    let mut window = Window::with("4451", "human", "human");
    window.click("Why");
    window.wait_for("Yellow can block only one");
    assert!(window.shows("Numbered discs at") && window.shows("Red threatens"));
    window.click("In full");
    window.click("Previous");
    assert!(!window.shows("Numbered discs") && !window.shows("Red threatens"));
}

#[test]
fn a_zugzwang_shows_the_cells_that_each_side_gets_and_threats_are_an_overlay() {
    let mut window = Window::with("54444555242232251", "human", "human");
    window.click("Threats");
    assert!(window.shows("Red threatens c3, f4"));
    window.click("Why");
    window.wait_for("In full");
    assert!(!window.shows("will get"));
    window.click("In full");
    window.wait_for("Red will get");
    assert!(window.shows("Yellow will get"));
}

#[test]
fn a_column_that_is_not_solved_shows_an_estimate() {
    let game =
        "connect4 game 1\nrows: 8\ncols: 8\nconnect: 4\nfirst: X\nmoves:\nx: human\no: human";
    let mut window = Window::open(&Memory([("game".to_owned(), game.to_owned())].into()));
    window.click("Analysis");
    window.wait_for("d1 is not solved; its estimated chance is");
    assert!(window.shows("with a dashed border, its estimated chance"));
    assert!(window.shows("and it looks best") && window.shows("Think longer"));
}

#[test]
fn the_drill_stops_at_a_slip_and_then_allows_analysis() {
    let mut window = Window::with("", "human", "human");
    window.click("Analysis");
    window.click("Learn");
    window.click_containing("Drill as first player");
    window.wait_for("keep the win");
    window.settle();
    assert!(!window.shows("d1 wins in"));
    window.drop_in(3);
    window.wait_for("c1 only draws. Better was d1, which wins.");
    window.wait_for("d1 wins in");
}

#[test]
fn a_finished_game_is_listed_reviewed_opened_and_deleted() {
    let mut window = Window::with("", "human", "human");
    window.start_against("Level 9:");
    while !window.shows("Rematch") {
        let column = window.0.state().app.session().board().legal_moves().next().unwrap();
        window.drop_in(column.number());
        window.until(|window| window.shows("Your move") || window.shows("Rematch"));
    }
    let moves = window.moves();
    window.click("Rematch");
    window.click("Progress");
    window.wait_for("Past games");
    assert!(window.shows("from 900 at the start") && window.shows("Lost: 1"));
    window.click_containing("Open: Level 9: Lost");
    assert_eq!(window.0.state().app.session().own_game().notation(), moves);
    window.click("Progress");
    window.click_containing("Delete: Level 9: Lost");
    assert!(window.0.state().app.progress().games.is_empty());
    window.click_containing("Bring it back");
    assert!(window.shows("Lost: 1"));
}

#[test]
fn a_click_is_not_lost_when_a_puzzle_arrives_meanwhile() {
    let mut window = Window::with("", "human", "human");
    window.0.get_by_label("Puzzles").click_accesskit();
    window.until(|window| window.shows("Defend"));
    let id = |window: &Window| window.0.get_by_label("Defend").accesskit_node().id();
    let before = id(&window);
    window.until(|window| !window.shows("Finding a puzzle"));
    window.click("Hint");
    window.settle();
    assert_eq!(id(&window), before);
}

#[test]
fn each_of_several_presses_in_one_frame_counts() {
    let mut window = Window::with("1122334", "human", "human");
    let press = |key| Event::Key {
        key,
        physical_key: None,
        pressed: true,
        repeat: false,
        modifiers: Default::default(),
    };
    let release = |key| Event::Key {
        key,
        physical_key: None,
        pressed: false,
        repeat: false,
        modifiers: Default::default(),
    };
    for key in [Key::PageUp; 5].into_iter().chain([Key::Num7, Key::Num7]) {
        window.0.input_mut().events.extend([press(key), release(key)]);
    }
    window.0.run_steps(9);
    assert_eq!(window.moves(), "1177");
}

#[test]
fn today_shows_what_falls_due_while_it_is_open() {
    let mut stores = Stores::default();
    let mut window = Window::on(stores.clone(), &Memory::default());
    window.click("Learn");
    assert!(!window.shows("Due for another try"));
    let failed =
        include_str!("../../../app/tests/samples/v1-progress/001798209318-000002-25aea5c3.json");
    let eleven_minutes_ago = (now() - 660).to_string();
    stores.progress.add("a", &failed.replace("1798209318", &eleven_minutes_ago)).unwrap();
    window.0.state_mut().refreshed -= 24 * 3600;
    window.wait_for("Due for another try");
}
