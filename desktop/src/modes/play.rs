//! The game in progress: whose move it is, the computer's replies, and what the player asks about it.

use connect4_core::{Board, Side};
use connect4_solver::Strategy;
use connect4_solver::session::progress::Progress;
use connect4_solver::session::{Seat, Session};
use eframe::egui::Context;

use crate::board::Scene;
use crate::brain::{Answer, Question};
use crate::platform::{Lane, Thinkers};
use crate::view::View;
use crate::words::{self, colour, coloured};
use crate::worker::Worker;

/// The least seconds before the computer answers a person, so that their disc lands first.
const REPLY_PACE: f64 = 0.45;
/// The same between two computers.
const WATCHING_PACE: f64 = 0.8;

/// What a player can ask about the board on show.
#[derive(Clone, Copy)]
pub(crate) enum Request {
    Hint,
    Count,
    Why,
}

pub(crate) struct Play {
    pub session: Session,
    mover: Worker,
    /// The question that the computer is on, and since when.
    asked: Option<(Question, f64)>,
    /// The board after a move by `perfect`, and whether that was proved.
    proved: Option<(Board, bool)>,
    adviser: Worker,
    /// It lapses when another board comes on show.
    request: Option<(Board, Question)>,
}

impl Play {
    pub(crate) fn new(thinkers: &Thinkers) -> Self {
        Self {
            session: Session::default(),
            mover: Worker::new(thinkers.thinker(Lane::Quick)),
            asked: None,
            proved: None,
            adviser: Worker::new(thinkers.thinker(Lane::Quick)),
            request: None,
        }
    }

    /// Asking the same again puts the answer away.
    pub(crate) fn request(&mut self, request: Request) {
        let board = *self.session.board();
        let question = match request {
            Request::Hint => Question::Move(board, Strategy::Perfect),
            Request::Count => Question::Count(board),
            Request::Why => Question::Why(board),
        };
        if !matches!(request, Request::Count) {
            self.session.note_help();
        }
        self.request = Some((board, question)).filter(|new| self.request.as_ref() != Some(new));
    }

    /// Keeps the workers on the present board, and plays the computer's move when it is due.
    pub(crate) fn think(
        &mut self,
        context: &Context,
        progress: &Progress,
        on_show: bool,
        animation: bool,
    ) {
        let board = *self.session.board();
        self.request.take_if(|(asked_of, _)| *asked_of != board || !on_show);
        self.adviser.want(context, self.request.as_ref().map(|(_, question)| question.clone()));
        let question = match self.session.due() {
            Some(Seat::Computer(strategy)) if on_show => {
                Some(Question::Move(board, progress.resolve(*strategy)))
            }
            _ => None,
        };
        self.mover.want(context, question.clone());
        self.asked.take_if(|(asked, _)| Some(&*asked) != question.as_ref());

        let Some(question) = question else { return };
        let pace = match self.session.has_human() {
            true if animation => REPLY_PACE,
            true => 0.0,
            false => WATCHING_PACE,
        };
        let now = context.input(|input| input.time);
        let (question, since) = self.asked.get_or_insert((question, now));
        let wait = *since + pace - now;
        if wait > 0.0 {
            context.request_repaint_after_secs(wait as f32);
        } else if let Some(Answer::Move(choice)) = self.mover.answer(question)
            && self.session.play(choice.column).is_ok()
        {
            let is_perfect = *question == Question::Move(board, Strategy::Perfect);
            self.proved = is_perfect.then_some((*self.session.board(), choice.proved.is_some()));
            context.request_repaint();
        }
    }

    /// Whether any thinking has failed since the last call. The computer then waits.
    pub(crate) fn take_failure(&mut self) -> bool {
        let has_no_move = self.mover.take_failure();
        if has_no_move {
            self.session.pause();
        }
        has_no_move | self.adviser.take_failure()
    }

    pub(crate) fn is_busy(&self) -> bool {
        self.mover.is_busy() || self.adviser.is_busy()
    }

    /// Whether a computer is waiting to be told to move. A person who moves for it starts a variation.
    pub(crate) fn is_waiting(&self) -> bool {
        self.session.is_paused() && self.session.to_act().is_some_and(|seat| *seat != Seat::Human)
    }

    pub(crate) fn view(&self) -> View {
        let board = self.session.board();
        let scene = Scene {
            playable: self.session.to_act() == Some(&Seat::Human) || self.is_waiting(),
            ..Scene::of_game(self.session.game())
        };
        let mut view = View::new(scene, self.headline());
        let advice = self.request.as_ref().filter(|(asked_of, _)| asked_of == board);
        match advice.and_then(|(_, question)| self.adviser.answer(question)) {
            Some(Answer::Move(hint)) => {
                view.scene.suggested.extend(board.landing(hint.column));
                view.remark = Some(format!("Hint: {}.", hint.describe(board)));
            }
            Some(Answer::Count(count)) => {
                view.remark = Some(format!("Complete games from here: {count}."))
            }
            Some(Answer::Why(why)) => view.why = Some(*why.clone()),
            Some(Answer::Refused(cause)) => {
                view.remark = Some(format!("There is no answer: {cause}."))
            }
            _ => view.remark = self.standing_remark().map(str::to_owned),
        }
        view
    }

    fn standing_remark(&self) -> Option<&'static str> {
        match self.proved.filter(|(after, _)| after == self.session.board()) {
            _ if self.session.is_away() => {
                Some("Moves from here make a variation, in which you play both sides.")
            }
            Some((_, true)) => Some("That move was proved best."),
            Some((_, false)) => {
                Some("That move came from a search: there was no time to prove it.")
            }
            None => None,
        }
    }

    /// Whose turn it is, or who won.
    fn headline(&self) -> String {
        let session = &self.session;
        let board = session.board();
        let is_you = |side: Side| {
            !session.is_away()
                && *session.seat(side) == Seat::Human
                && *session.seat(side.opponent()) != Seat::Human
        };
        let mover = colour(board.to_move());
        match session.to_act() {
            None if board.winner().is_some_and(is_you) => "You win!".to_owned(),
            Some(Seat::Human) if is_you(board.to_move()) => format!("Your move, as {mover}"),
            None | Some(Seat::Human) => coloured(board.status()),
            Some(seat) if session.is_paused() => {
                format!("{mover} to move ({} is paused)", words::seat(seat))
            }
            Some(seat) => format!("{mover} is thinking ({})", words::seat(seat)),
        }
    }
}
