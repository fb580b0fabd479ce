//! The few controls that each mode keeps within reach.

use connect4_coach::review::Move;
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
                let actions = vec![self.control("Export progress", Command::ExportProgress)];
                return Bars { actions, ..Bars::default() };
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

    fn tools(&self) -> Vec<Control> {
        let mut tools = Vec::new();
        if self.is_in(Mode::Play) {
            tools
                .extend([self.control("Undo", Command::Undo), self.control("Redo", Command::Redo)]);
        }
        if matches!(self.page(), None | Some(Page::Openings)) {
            tools.extend([self.hint(), self.why()]);
            tools.extend(
                (!self.is_exploring()).then(|| self.control("Analysis", Command::ToggleAnalysis)),
            );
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
        let first =
            Control { label: "First".to_owned(), command: Command::Browse(0), ..back.clone() };
        let last = Control {
            label: "Last".to_owned(),
            command: Command::Browse(usize::MAX),
            ..forward.clone()
        };
        vec![first, back, forward, last]
    }

    fn set_up_bars(&self) -> Bars {
        Bars {
            next: Some(self.control("Use this position", Command::UseSetUp)),
            actions: vec![
                self.control("Undo", Command::Undo),
                self.control("Clear", Command::ClearSetUp),
                self.control("Cancel", Command::Back),
            ],
            ..Bars::default()
        }
    }

    fn play_bars(&self) -> Bars {
        let session = self.session();
        let mut bars = Bars::default();
        if session.is_away() {
            bars.next = Some(self.control("Back to the game", Command::Back));
            bars.is_stepping = true;
        } else if session.board().is_over() && session.game().can_undo()
            || session.forfeit().is_some()
        {
            bars.next = Some(self.control("Play again", Command::PlayAgain));
            bars.actions.push(self.control("Review this game", Command::Show(Mode::Review)));
        } else if self.is_waiting() {
            bars.next = Some(self.control("Resume", Command::Resume));
            bars.actions = vec![
                self.control("Step", Command::Step),
                self.control("Analysis", Command::ToggleAnalysis),
            ];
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
        let deciding = self
            .advice
            .review
            .as_ref()
            .and_then(|review| self.deciding_move(review))
            .map(Move::ply);
        let mut to_deciding = self.control("Deciding move", Command::Browse(deciding.unwrap_or(0)));
        to_deciding.is_enabled = deciding.is_some();
        bars.actions = vec![to_deciding, self.control("Try again", Command::Retry)];
        bars
    }

    fn exercise_bars(&self) -> Bars {
        let is_open = self.is_exercise_open();
        let mut bars = Bars {
            actions: vec![if is_open { self.hint() } else { self.why() }],
            ..Bars::default()
        };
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
            Page::Lesson(_) => Bars {
                next: self.onward(),
                actions: vec![turn("Course", Page::Course)],
                ..Bars::default()
            },
            Page::Openings => {
                let actions = vec![
                    self.why(),
                    self.control("Set up", Command::SetUp),
                    turn("Today", Page::Today),
                ];
                Bars { actions, is_stepping: true, ..Bars::default() }
            }
            Page::Today | Page::Course | Page::Ideas => {
                let pages = [
                    ("Today", Page::Today),
                    ("Course", Page::Course),
                    ("Ideas", Page::Ideas),
                    ("Explorer", Page::Openings),
                ];
                let actions = pages.map(|(label, to)| turn(label, to).selected(to == page)).into();
                Bars { actions, ..Bars::default() }
            }
        }
    }
}
