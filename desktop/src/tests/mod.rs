//! The window, driven through its accessibility tree with no display.

mod branching;
mod handling;
mod playing;
mod studying;
mod training;

use std::collections::HashMap;
use std::time::{Duration, Instant};

use connect4_app::{App, Stores};
use connect4_core::Column;
use eframe::Storage;
use eframe::egui::{Event, Key, Role};
use egui_kittest::kittest::{NodeT, Queryable};
use egui_kittest::{Harness, Node};

use crate::window;

const FRAME_SECONDS: f32 = 0.05;

#[derive(Default)]
struct Memory(HashMap<String, String>);

impl Storage for Memory {
    fn get_string(&self, key: &str) -> Option<String> {
        self.0.get(key).cloned()
    }

    fn set_string(&mut self, key: &str, value: String) {
        self.0.insert(key.to_owned(), value);
    }

    fn remove_string(&mut self, key: &str) {
        self.0.remove(key);
    }

    fn flush(&mut self) {}
}

struct Window(Harness<'static, window::Window>);

impl Window {
    fn open(storage: &Memory) -> Self {
        Self::on(Stores::default(), storage)
    }

    fn on(stores: Stores, storage: &Memory) -> Self {
        Self(
            Harness::builder().with_size([1040.0, 760.0]).with_step_dt(FRAME_SECONDS).build_eframe(
                |context| {
                    let app = App::new(stores, rand::random());
                    window::Window::new(&context.egui_ctx, app, Some(storage), None, 1)
                },
            ),
        )
    }

    /// A window that was closed on a 6 by 7 game with these moves and seats.
    fn with(moves: &str, x: &str, o: &str) -> Self {
        let game = format!(
            "connect4 game 1\nrows: 6\ncols: 7\nconnect: 4\nfirst: X\nmoves: {moves}\nx: {x}\no: {o}\n"
        );
        Self::open(&Memory([("game".to_owned(), game)].into()))
    }

    fn moves(&self) -> String {
        self.0.state().app.session().game().notation()
    }

    fn shows(&self, text: &str) -> bool {
        self.0.query_all_by_label_contains(text).next().is_some()
    }

    /// By the widget and not by its place, which an answer that arrives meanwhile may change.
    fn click(&mut self, label: &str) {
        self.button(label).click_accesskit();
        self.0.run_steps(3);
    }

    /// Of two with one label, the one in front.
    fn button<'a>(&'a self, label: &'a str) -> Node<'a> {
        self.0.get_all_by_role_and_label(Role::Button, label).last().unwrap()
    }

    fn click_containing(&mut self, text: &str) {
        self.0.get_by_label_contains(text).click_accesskit();
        self.0.run_steps(3);
    }

    fn press(&mut self, key: Key) {
        self.0.key_press(key);
        self.0.run_steps(3);
    }

    fn drop_in(&mut self, number: usize) {
        let column = Column::from_number(number).unwrap().letter();
        self.0.get_by_label_contains(&format!("Column {column}:")).click_accesskit();
        self.0.run_steps(2);
    }

    /// Starts a game against the opponent whose label has `text`.
    fn start_against(&mut self, text: &str) {
        self.click("New game");
        self.0.get_all_by_label_contains(text).next().unwrap().click_accesskit();
        self.0.run_steps(3);
        self.click("Start");
    }

    fn paste(&mut self, text: &str) {
        self.0.event(Event::Paste(text.to_owned()));
        self.0.run_steps(2);
    }

    /// Draws frames until `done`. The deadline only keeps a failure from hanging.
    #[track_caller]
    fn until(&mut self, done: impl Fn(&Self) -> bool) {
        let started = Instant::now();
        while !done(self) {
            assert!(
                started.elapsed() < Duration::from_secs(60),
                "still waiting, with {:#?}",
                self.0.root()
            );
            std::thread::sleep(Duration::from_millis(2));
            self.0.step();
        }
    }

    #[track_caller]
    fn wait_for(&mut self, text: &str) {
        self.until(|window| window.shows(text));
    }

    /// Draws frames until all thinking has been taken in, so that nothing more can happen unasked.
    #[track_caller]
    fn settle(&mut self) {
        self.until(|window| !window.0.state().view.is_busy);
        // Scrolling takes a few frames more.
        self.0.run_steps(20);
    }
}
