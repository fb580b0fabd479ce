//! The few controls that each screen keeps within reach.

use super::parts::{Bars, Control};
use crate::command::{Command, Mode, Request};
use crate::learning::Page;
use crate::screens::Screen;
use crate::state::App;

impl App {
    pub(super) fn bars(&self) -> Bars {
        let (main, actions) = match self.screen() {
            Screen::SetUp => self.set_up_bar(),
            _ if self.advice.tells_in_full && self.reason().is_some() => self.full_reason_bar(),
            Screen::Play => self.play_bar(),
            Screen::Review => self.review_bar(),
            Screen::Retry | Screen::Exercise | Screen::Puzzles => self.exercise_bar(),
            Screen::Page(page) => self.page_bar(page),
            Screen::Progress => self.progress_bar(),
        };
        let mut tools = self.tools();
        tools.retain(|tool| !actions.iter().chain(&main).any(|own| own.label == tool.label));
        Bars { main, actions, tools }
    }

    fn hint(&self) -> Control {
        self.control("Hint", Command::Ask(Request::Hint))
    }

    fn why(&self) -> Control {
        if self.hidden_mistake().is_some() {
            self.control("Show me", Command::Reveal)
        } else if self.reason().is_some() {
            self.control("In full", Command::ToggleFullReason)
        } else {
            self.control("Why", Command::Ask(Request::Why(None)))
        }
    }

    fn new_game(&self) -> Control {
        self.control("New game", Command::NewGame(self.last_choice()))
    }

    fn steps(&self) -> Vec<Control> {
        vec![
            self.control("Previous", Command::StepBack),
            self.control("Next", Command::StepForward),
        ]
    }

    fn tools(&self) -> Vec<Control> {
        let analysis = self.control("Analysis", Command::ToggleAnalysis);
        let threats = self.control("Threats", Command::ToggleThreats);
        let play = self.control("Play from here", Command::PlayFromHere);
        let explore = self.control("Explore", Command::Explore(self.game_on_show().into()));
        match self.screen() {
            Screen::Play if self.is_studying() => {
                vec![self.hint(), threats, self.review(), self.new_game()]
            }
            Screen::Play => {
                vec![
                    self.why(),
                    analysis,
                    threats,
                    self.control("Redo", Command::Redo),
                    self.review(),
                ]
            }
            Screen::Review => vec![analysis, threats, explore, play],
            Screen::Page(Page::Openings) => {
                vec![threats, self.control("Set up", Command::SetUp), play]
            }
            Screen::Retry | Screen::Exercise | Screen::Puzzles => {
                let study = self.control("Study", Command::StudyPuzzle);
                vec![analysis, threats, Control { is_enabled: study.is_enabled, ..explore }, study]
            }
            _ => Vec::new(),
        }
    }

    fn review(&self) -> Control {
        let review = self.control("Review", Command::Show(Mode::Review));
        Control { is_enabled: !self.current.record.is_empty(), ..review }
    }

    fn set_up_bar(&self) -> Bar {
        let actions =
            vec![self.control("Undo", Command::Undo), self.control("Clear", Command::ClearSetUp)];
        (Some(self.control("Use this position", Command::UseSetUp)), actions)
    }

    /// Its steps are here, where the length of the reason cannot push them out of view.
    fn full_reason_bar(&self) -> Bar {
        let steps =
            vec![self.control("Previous", Command::Fewer), self.control("Next", Command::More)];
        (Some(self.control("In short", Command::ToggleFullReason)), steps)
    }

    fn play_bar(&self) -> Bar {
        let session = self.session();
        let main = |label, command| Some(self.control(label, command));
        if self.is_studying() {
            (
                main("Play from here", Command::PlayFromHere),
                [self.steps(), vec![self.why()]].concat(),
            )
        } else if session.is_away() {
            (main("Back to the game", Command::Back), self.steps())
        } else if !self.current.is_open() && !self.current.record.has_players {
            (Some(self.review()), vec![self.new_game()])
        } else if !self.current.is_open() {
            let rematch = self.control("Rematch", Command::Rematch);
            let has_lost =
                self.lone_person().is_some_and(|own| session.winner() == Some(own.opponent()));
            let [first, second] =
                if has_lost { [self.review(), rematch] } else { [rematch, self.review()] };
            (Some(first), vec![self.new_game(), second])
        } else if self.is_waiting() {
            (
                main("Resume", Command::Resume),
                vec![self.new_game(), self.control("One move", Command::Step)],
            )
        } else if !session.has_human() {
            (main("Pause", Command::Pause), vec![self.new_game()])
        } else {
            let undo = self.control("Undo", Command::Undo);
            (
                None,
                vec![self.new_game(), undo, self.hint(), self.control("Resign", Command::Resign)],
            )
        }
    }

    fn review_bar(&self) -> Bar {
        let main = if self.session().line_number() > 0 {
            self.control("Back to the game", Command::Back)
        } else if self.hidden_mistake().is_some() {
            self.control("Find the better move", Command::Retry)
        } else {
            self.after_a_mistake()
        };
        (Some(main), [self.steps(), vec![self.why()]].concat())
    }

    fn after_a_mistake(&self) -> Control {
        let is_awaited = self.advice.review.is_none();
        if is_awaited || self.next_mistake().is_some() {
            self.control("Next mistake", Command::NextMistake)
        } else if self.current.is_open() || !self.current.record.has_players {
            self.control("Done", Command::Show(Mode::Play))
        } else {
            self.control("Rematch", Command::Rematch)
        }
    }

    fn exercise_bar(&self) -> Bar {
        let is_retry = self.screen() == Screen::Retry;
        if !self.is_exercise_open() {
            let onward = if is_retry { Some(self.after_a_mistake()) } else { self.onward() };
            return (onward, vec![self.why()]);
        }
        let way_out = if is_retry {
            Some(self.control("Show me", Command::PreviousScreen))
        } else {
            self.onward().map(|onward| self.control("Skip", onward.command))
        };
        // It is there before there is a reason, so that a wrong move shifts no button.
        let label = if self.reason().is_some() { "In full" } else { "Why" };
        let in_full = self.control(label, Command::ToggleFullReason);
        let actions = [Some(self.hint()), Some(in_full), way_out];
        (None, actions.into_iter().flatten().collect())
    }

    fn page_bar(&self, page: Page) -> Bar {
        match page {
            Page::Lesson(_) => (self.onward(), Vec::new()),
            Page::Openings => {
                let drill =
                    Command::Drill(self.game().clone().into(), self.game().board().to_move());
                (
                    Some(self.control("Drill from here", drill)),
                    [self.steps(), vec![self.why()]].concat(),
                )
            }
            Page::Today | Page::Course => (self.next_today(), Vec::new()),
            Page::Ideas => (None, Vec::new()),
        }
    }

    fn progress_bar(&self) -> Bar {
        let import = self.control("Import", Command::ImportProgress);
        let export = self.control("Export", Command::ExportProgress);
        (Some(self.new_game()), vec![import, export])
    }
}

/// A screen's main action, and its others.
type Bar = (Option<Control>, Vec<Control>);
