//! The game in progress: whose move it is, the computer's replies, hints and counts.

use std::time::Duration;

use connect4_core::{Board, Column, Game, Side};
use connect4_solver::session::{SavedGame, Seat, Session};
use connect4_solver::{Choice, Computer, Count, Strategy};
use eframe::egui::Context;

use crate::board::Scene;
use crate::worker::Worker;

/// The least seconds before the computer answers a person, so that their disc lands first.
const REPLY_PACE: f64 = 0.45;
/// The same between two computers.
const WATCHING_PACE: f64 = 0.8;
const COUNTING: Duration = Duration::from_secs(3);

pub(crate) struct Play {
    session: Session,
    /// Whether the computer waits to be told to move.
    pub paused: bool,
    /// Whether it makes one move in spite of that.
    pub stepping: bool,
    /// Whether this is a look back at a game whose later moves still stand, and not an undo.
    browsing: bool,
    /// When the computer was first asked about the present board.
    asked_at: Option<f64>,
    mover: Worker<Computer, (Board, Strategy), Choice>,
    /// Whether the last move was made by `perfect`, and if so whether it was proved.
    proved: Option<bool>,
    pub wants_hint: bool,
    hinter: Worker<Computer, (Board, Strategy), Choice>,
    pub wants_count: bool,
    counter: Worker<(), Board, Count>,
}

impl Play {
    pub(crate) fn new(seed: u64) -> Self {
        Self {
            session: Session::default(),
            paused: false,
            stepping: false,
            browsing: false,
            asked_at: None,
            mover: Worker::new(Computer::new(seed)),
            proved: None,
            wants_hint: false,
            hinter: Worker::new(Computer::new(seed)),
            wants_count: false,
            counter: Worker::new(()),
        }
    }

    pub(crate) fn session(&self) -> &Session {
        &self.session
    }

    /// The session as it really stands, wherever the player is looking.
    pub(crate) fn standing(&self) -> Session {
        let mut session = self.session.clone();
        if self.browsing {
            session.go_to(usize::MAX);
        }
        session
    }

    /// The game with every move that can be stepped through.
    pub(crate) fn whole_game(&self) -> Game {
        let mut game = self.session.game().clone();
        while game.redo() {}
        game
    }

    /// Changes the session, and forgets whatever was being worked out for it.
    fn change<T>(&mut self, change: impl FnOnce(&mut Session) -> T) -> T {
        self.mover.cancel();
        (self.asked_at, self.proved, self.stepping, self.wants_hint, self.wants_count) =
            (None, None, false, false, false);
        change(&mut self.session)
    }

    pub(crate) fn start(&mut self, game: Game) {
        self.session = self.standing();
        self.change(|session| session.start(game));
        (self.paused, self.browsing) = (false, false);
    }

    /// Returns the seats of programs, which a person has taken instead.
    pub(crate) fn restore(&mut self, saved: &SavedGame) -> Vec<(Side, Seat)> {
        self.session = self.standing();
        let programs = self.change(|session| session.restore(saved));
        (self.paused, self.browsing) = (!self.session.has_human(), false);
        programs
    }

    pub(crate) fn set_seat(&mut self, side: Side, seat: Seat) {
        self.change(|session| session.set_seat(side, seat));
        self.paused = self.browsing || self.paused && !self.session.has_human();
    }

    pub(crate) fn play(&mut self, column: Column) {
        if self.change(|session| session.play(column)).is_ok() {
            (self.paused, self.browsing) = (self.paused && !self.session.has_human(), false);
        }
    }

    pub(crate) fn undo(&mut self) {
        if self.session.can_undo() {
            self.change(Session::undo);
            (self.paused, self.browsing) = (!self.session.has_human(), false);
        }
    }

    pub(crate) fn redo(&mut self) {
        if self.session.game().can_redo() {
            self.change(Session::redo);
            self.paused = !self.session.has_human();
        }
    }

    /// Looks at the board after `ply` discs. The computer waits, or it would play over the rest.
    pub(crate) fn go_to(&mut self, ply: usize) {
        self.change(|session| session.go_to(ply));
        self.browsing = self.session.game().can_redo();
        self.paused = self.browsing || !self.session.has_human();
    }

    pub(crate) fn step_by(&mut self, plies: isize) {
        self.go_to(self.session.board().ply().saturating_add_signed(plies));
    }

    pub(crate) fn computer_to_act(&self) -> Option<Strategy> {
        match self.session.to_act()? {
            Seat::Computer(strategy) => Some(*strategy),
            _ => None,
        }
    }

    /// Keeps the workers on the present board, and plays the computer's move when it is due.
    pub(crate) fn think(&mut self, context: &Context, on_show: bool, animation: bool) {
        let board = *self.session.board();
        let choose = |computer: &mut Computer,
                      (board, strategy): (Board, Strategy),
                      limits: &_,
                      answer: &dyn Fn(Choice)| {
            computer.choose(strategy, &board, limits).map(answer);
        };
        self.hinter.want(
            context,
            (on_show && self.wants_hint).then_some((board, Strategy::Perfect)),
            choose,
        );
        self.counter.want(
            context,
            (on_show && self.wants_count).then_some(board),
            |(), board, limits, answer| {
                answer(Count::games(&board, Count::DEFAULT_CAP, &limits.clone().within(COUNTING)));
            },
        );
        let question = self
            .computer_to_act()
            .filter(|_| on_show && (self.stepping || !self.paused))
            .map(|strategy| (board, strategy));
        self.mover.want(context, question, choose);

        let Some(question @ (_, strategy)) = question else { return };
        let pace = match self.session.has_human() {
            true if animation => REPLY_PACE,
            false if !self.stepping => WATCHING_PACE,
            _ => 0.0,
        };
        let now = context.input(|input| input.time);
        let wait = *self.asked_at.get_or_insert(now) + pace - now;
        if wait > 0.0 {
            context.request_repaint_after_secs(wait as f32);
        } else if let Some(&choice) = self.mover.answer(&question) {
            self.play(choice.column);
            self.proved = (strategy == Strategy::Perfect).then_some(choice.proved.is_some());
            context.request_repaint();
        }
    }

    /// Whether any thinking has failed since the last call. The computer then waits.
    pub(crate) fn take_failure(&mut self) -> bool {
        let has_no_move = self.mover.take_failure();
        self.paused |= has_no_move;
        self.stepping &= !has_no_move;
        has_no_move | self.hinter.take_failure() | self.counter.take_failure()
    }

    pub(crate) fn is_busy(&self) -> bool {
        self.mover.is_busy() || self.hinter.is_busy() || self.counter.is_busy()
    }

    fn hint(&self) -> Option<&Choice> {
        self.hinter.answer(&(*self.session.board(), Strategy::Perfect))
    }

    pub(crate) fn scene(&self) -> Scene {
        Scene {
            playable: self.session.to_act() == Some(&Seat::Human),
            suggested: self
                .hint()
                .and_then(|hint| self.session.board().landing(hint.column).ok())
                .into_iter()
                .collect(),
            ..Scene::of_game(self.session.game())
        }
    }

    /// Whose turn it is, or who won.
    pub(crate) fn headline(&self) -> String {
        let board = self.session.board();
        match self.computer_to_act() {
            Some(strategy) if self.paused && !self.stepping => {
                format!("{} to move ({} is paused)", board.to_move(), strategy.name())
            }
            Some(strategy) => format!("{} is thinking ({})", board.to_move(), strategy.name()),
            None => board.status(),
        }
    }

    /// The hint, the count, or how sure the computer was of its move.
    pub(crate) fn remark(&self) -> Option<String> {
        let board = self.session.board();
        let hint = self.hint().map(|hint| format!("Hint: {}.", hint.describe(board)));
        let count =
            self.counter.answer(board).map(|count| format!("Complete games from here: {count}."));
        let asked: Vec<_> = hint.into_iter().chain(count).collect();
        match self.proved {
            _ if !asked.is_empty() => Some(asked.join(" ")),
            Some(true) => Some("That move was proved best.".to_owned()),
            Some(false) => {
                Some("That move came from a search: there was no time to prove it.".to_owned())
            }
            None => None,
        }
    }
}
