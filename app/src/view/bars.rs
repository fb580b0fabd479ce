//! The few controls that each mode keeps within reach.

use connect4_coach::review::{Move, Review};
use connect4_core::Side;

use super::parts::{Bars, Control};
use crate::command::{Command, Mode, Request};
use crate::learning::Page;
use crate::session::Seat;
use crate::state::App;

impl App {
    pub(super) fn bars(&self) -> Bars {
        let mut bars = match (self.page(), self.mode) {
            _ if self.editor.is_open() => return self.set_up_bars(),
            _ if self.exercise_run().is_some() => self.exercise_bars(),
            (Some(page), _) => self.page_bars(page),
            (None, Mode::Review) => self.review_bars(),
            (None, Mode::Progress) => {
                return Bars::with(vec![self.control("Export progress", Command::ExportProgress)]);
            }
            (None, _) => self.play_bars(),
        };
        bars.steps = self.steps();
        bars.tools = self.tools();
        bars
    }

    fn hint(&self) -> Control {
        self.control("Hint", Command::Ask(Request::Hint))
    }

    fn why(&self) -> Control {
        self.control("Why", Command::Ask(Request::Why(None)))
    }

    fn analysis_control(&self) -> Control {
        self.control("Analysis", Command::ToggleAnalysis)
    }

    fn tools(&self) -> Vec<Control> {
        let mut tools = Vec::new();
        if self.is_in(Mode::Play) {
            tools = vec![self.control("Undo", Command::Undo), self.control("Redo", Command::Redo)];
        }
        if matches!(self.page(), None | Some(Page::Openings)) {
            tools.extend([self.hint(), self.why()]);
            tools.extend((!self.is_exploring()).then(|| self.analysis_control()));
            tools.push(self.control("Threats", Command::ToggleThreats));
        }
        tools
    }

    fn steps(&self) -> Vec<Control> {
        if !self.is_on_game() && !self.is_exploring() {
            return Vec::new();
        }
        let back = self.control("Back", Command::StepBack);
        let forward = self.control("Forward", Command::StepForward);
        // An end can be reached whenever a step toward it can be taken.
        let end = |label, ply, step: &Control| Control {
            is_enabled: step.is_enabled,
            ..self.control(label, Command::Browse(ply))
        };
        let (first, last) = (end("First", 0, &back), end("Last", usize::MAX, &forward));
        vec![first, back, forward, last]
    }

    fn set_up_bars(&self) -> Bars {
        let clear = self.control("Clear", Command::ClearSetUp);
        let actions =
            vec![self.control("Undo", Command::Undo), clear, self.control("Cancel", Command::Back)];
        Bars {
            next: Some(self.control("Use this position", Command::UseSetUp)),
            ..Bars::with(actions)
        }
    }

    fn play_bars(&self) -> Bars {
        let session = self.session();
        let is_played_out = session.board().is_over() && session.game().can_undo();
        let mut bars = Bars::default();
        if session.is_away() {
            bars.next = Some(self.control("Back to the game", Command::Back));
            bars.is_stepping = true;
        } else if is_played_out || session.forfeit().is_some() {
            bars.next = Some(self.control("Play again", Command::PlayAgain));
            bars.actions.push(self.control("Review this game", Command::Show(Mode::Review)));
        } else if self.is_waiting() {
            bars.next = Some(self.control("Resume", Command::Resume));
            bars.actions = vec![self.control("Step", Command::Step), self.analysis_control()];
        } else if !session.has_human() {
            bars.actions.push(self.control("Pause", Command::Pause));
        } else {
            bars.actions = vec![self.control("Undo", Command::Undo), self.hint()];
            let is_x_person = *session.seat(Side::X) == Seat::Human;
            bars.opponent = Some(if is_x_person { Side::O } else { Side::X });
        }
        bars
    }

    fn review_bars(&self) -> Bars {
        let mut bars = Bars { is_stepping: true, ..Bars::default() };
        if self.session().line_number() > 0 {
            bars.next = Some(self.control("Back to the game", Command::Back));
            return bars;
        }
        let review = self.advice.review.as_ref();
        let deciding = review.and_then(|review| self.deciding_move(review));
        let costliest = review
            .filter(|review| review.deciding_move().is_none())
            .and_then(Review::costliest_by_estimate);
        let (label, turning_point) = match costliest {
            Some((played, _)) => ("Costliest move", Some(played)),
            None => ("Deciding move", deciding),
        };
        let mut browse = self.control(label, Command::Browse(turning_point.map_or(0, Move::ply)));
        browse.is_enabled = turning_point.is_some();
        bars.actions = vec![browse, self.control("Try again", Command::Retry)];
        bars
    }

    fn exercise_bars(&self) -> Bars {
        let is_open = self.is_exercise_open();
        let mut bars = Bars::with(vec![if is_open { self.hint() } else { self.why() }]);
        let (onward, way_out) = if self.exercises.retry.is_some() {
            let back = self.control("Back to the review", Command::Back);
            let next = self.control("Next mistake", Command::NextMistake);
            if next.is_enabled { (Some(next), Some(back)) } else { (Some(back), None) }
        } else {
            let today = self.control("Today", Command::Turn(Page::Today));
            (self.onward(), self.is_in(Mode::Learn).then_some(today))
        };
        let is_last = matches!(onward, Some(Control { command: Command::Turn(Page::Today), .. }));
        bars.actions.extend(way_out.filter(|_| !is_last));
        if is_open {
            bars.actions.extend(onward);
        } else {
            bars.next = onward;
        }
        bars
    }

    fn page_bars(&self, page: Page) -> Bars {
        let turn = |label, to| self.control(label, Command::Turn(to));
        match page {
            Page::Lesson(_) => {
                Bars { next: self.onward(), ..Bars::with(vec![turn("Course", Page::Course)]) }
            }
            Page::Openings => {
                let set_up = self.control("Set up", Command::SetUp);
                let actions = vec![self.why(), set_up, turn("Today", Page::Today)];
                Bars { is_stepping: true, ..Bars::with(actions) }
            }
            Page::Today | Page::Course | Page::Ideas => {
                let pages = [
                    ("Today", Page::Today),
                    ("Course", Page::Course),
                    ("Ideas", Page::Ideas),
                    ("Explorer", Page::Openings),
                ];
                Bars::with(pages.map(|(label, to)| turn(label, to).selected(to == page)).into())
            }
        }
    }
}
