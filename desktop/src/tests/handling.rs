//! Double taps, things that must not move, and the keyboard's focus.

use eframe::egui::{PointerButton, Pos2, Rect};

use super::*;

const PHONE: [f32; 2] = [390.0, 664.0];

impl Window {
    fn on_a_phone(mut self) -> Self {
        self.0.set_size(PHONE.into()).run_steps(3);
        self
    }

    fn place_of(&self, text: &str) -> Rect {
        self.0.get_all_by_label_contains(text).last().unwrap().rect()
    }

    /// Presses at `place`, and lets so many `seconds` pass.
    fn tap(&mut self, place: Pos2, seconds: f64) {
        let button = |pressed| Event::PointerButton {
            pos: place,
            button: PointerButton::Primary,
            pressed,
            modifiers: Default::default(),
        };
        for event in [Event::PointerMoved(place), button(true), button(false)] {
            self.0.input_mut().events.push(event);
            self.0.step();
        }
        self.0.run_steps((seconds / f64::from(FRAME_SECONDS)) as usize);
    }

    fn double_tap(&mut self, place: Pos2) {
        self.tap(place, 0.25);
        self.tap(place, 1.0);
    }

    fn focused(&self) -> String {
        let node = self.0.query_all_by(|node| node.is_focused()).last();
        node.and_then(|node| node.accesskit_node().label()).unwrap_or_default()
    }
}

#[test]
fn the_second_tap_of_a_double_tap_does_nothing() {
    let mut window = Window::with("", "human", "human").on_a_phone();
    let column = window.place_of("Column d:");
    window.double_tap(column.center());
    assert_eq!(window.moves(), "4");

    window.click("Resign");
    window.double_tap(column.center());
    assert!(window.moves() == "4" && !window.shows("Keep playing"));

    window.click("Learn");
    window.double_tap(window.place_of("Daily puzzle").center());
    window.settle();
    assert!(
        window.0.state().app.awaits_answer() && window.0.state().app.progress().tries.is_empty()
    );

    window.click("Back");
    window.click("Progress");
    window.double_tap(window.place_of("Delete: ").center());
    assert!(window.shows("Bring it back"));
}

#[test]
fn steps_can_be_tapped_quickly_but_a_run_of_them_presses_nothing_else() {
    let mut window = Window::with("4453", "human", "human").on_a_phone();
    window.press(Key::Home);
    let next = window.button("Next").rect().center();
    (0..8).for_each(|_| window.tap(next, 0.2));
    assert!(window.moves() == "4453" && !window.shows("Start"));
}

#[test]
fn a_hint_a_notice_and_the_end_of_the_game_move_nothing() {
    for size in [PHONE, [320.0, 568.0], [664.0, 390.0], [1040.0, 720.0]] {
        let mut window = Window::with("121212", "human", "human");
        window.0.set_size(size.into());
        window.settle();
        let places =
            |window: &Window| ["Column a:", "Menu", "Progress"].map(|label| window.place_of(label));
        let (before, undo) = (places(&window), window.place_of("Undo"));
        window.click("Hint");
        window.wait_for("Hint: a4");
        window.paste("no position");
        assert_eq!((places(&window), window.place_of("Undo")), (before, undo));
        window.drop_in(1);
        window.wait_for("Rematch");
        assert_eq!(places(&window), before);
    }
}

#[test]
fn a_full_reason_has_its_steps_in_view() {
    let mut window = Window::with("54444555242232251", "human", "human");
    window.0.set_size([320.0, 568.0].into()).run_steps(3);
    window.press(Key::W);
    window.settle();
    window.press(Key::F);
    let screen = Rect::from_min_size(Pos2::ZERO, [320.0, 568.0].into());
    for label in ["Previous", "Next", "In short"] {
        let rect = window.button(label).rect();
        assert!(screen.contains_rect(rect) && rect.size().min_elem() >= 44.0, "{label}");
    }
}

#[test]
fn a_list_is_one_stop_so_the_main_action_is_a_few_tabs_away() {
    let mut window = Window::with("443555445333324252224271113157777761166", "human", "human");
    window.settle();
    let mut stops = Vec::new();
    while !stops.contains(&window.focused()) || stops.len() < 2 {
        stops.push(window.focused());
        window.press(Key::Tab);
    }
    assert!(
        stops.iter().position(|stop| stop == "Rematch") <= Some(7) && stops.len() <= 13,
        "{stops:?}"
    );
    window.0.get_by_label_contains("Red's move 20").focus();
    window.0.run_steps(3);
    window.press(Key::ArrowLeft);
    window.press(Key::Enter);
    assert_eq!(window.moves().len(), 38);
}

#[test]
fn the_focus_goes_to_the_control_in_the_same_place_or_else_to_the_headline() {
    let mut window = Window::with("1212121", "human", "human");
    window.click("Progress");
    window.0.get_by_label_contains("Open: ").focus();
    window.0.run_steps(3);
    window.press(Key::ArrowRight);
    window.press(Key::Enter);
    assert!(window.focused().starts_with("Bring it back"), "{}", window.focused());
    window.press(Key::Enter);
    window.press(Key::ArrowLeft);
    window.press(Key::Enter);
    window.settle();
    assert_eq!(window.focused(), window.0.state().view.headline);
}

#[test]
fn a_message_has_no_backticks() {
    let mut window = Window::with("", "human", "human");
    window.paste("4 4 what");
    assert!(window.shows("Cannot paste") && window.shows("“") && !window.shows("`"));
}
