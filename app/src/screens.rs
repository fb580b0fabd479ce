//! The screens, and the trail of those that Back leads through.

use std::mem::discriminant;

use serde::{Deserialize, Serialize};

use crate::command::Mode;
use crate::learning::Page;
use crate::state::App;

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum Screen {
    #[default]
    Play,
    Review,
    Puzzles,
    Progress,
    Page(Page),
    /// An exercise of a series.
    Exercise,
    /// A second try at a review's mistake.
    Retry,
    SetUp,
}

impl Screen {
    /// Whether a tab leads to it.
    pub fn is_tab(self) -> bool {
        matches!(self, Self::Play | Self::Puzzles | Self::Progress | Self::Page(Page::Today))
    }

    /// The others are gone once they are left.
    fn can_be_returned_to(self) -> bool {
        !matches!(self, Self::Exercise | Self::Retry | Self::SetUp)
    }

    /// One lesson takes the place of another, so that Back does not go through them all.
    fn is_like(self, other: Self) -> bool {
        match (self, other) {
            (Self::Page(own), Self::Page(other)) => discriminant(&own) == discriminant(&other),
            _ => self == other,
        }
    }
}

/// The screens that led to the one on show, the latest last.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Trail(Vec<Screen>);

impl Trail {
    /// The trail of a screen that a tab has led to.
    pub(crate) fn to(screen: Screen) -> Self {
        Self(match screen {
            Screen::Play => vec![],
            Screen::Page(Page::Today) => vec![Screen::Play],
            Screen::Page(_) | Screen::Exercise => vec![Screen::Play, Screen::Page(Page::Today)],
            Screen::Retry => vec![Screen::Play, Screen::Review],
            _ => vec![Screen::Play],
        })
    }

    /// `None` if `json` cannot be read, or names a page that this release does not have.
    pub(crate) fn from_json(json: &serde_json::Value) -> Option<Self> {
        let exists = |screen: &Screen| !matches!(screen, Screen::Page(page) if !page.exists());
        Self::deserialize(json).ok().filter(|trail| trail.0.iter().all(exists))
    }

    pub(crate) fn follow(&mut self, from: Screen, to: Screen) {
        if from.can_be_returned_to() {
            self.0.push(from);
        }
        if let Some(earlier) = self.0.iter().position(|screen| screen.is_like(to)) {
            self.0.truncate(earlier);
        }
    }

    pub(crate) fn last(&self) -> Option<Screen> {
        self.0.last().copied()
    }
}

impl App {
    pub fn screen(&self) -> Screen {
        match self.mode {
            _ if self.editor.is_open() => Screen::SetUp,
            _ if self.exercises.retry.is_some() => Screen::Retry,
            Mode::Play => Screen::Play,
            Mode::Review => Screen::Review,
            Mode::Puzzles => Screen::Puzzles,
            Mode::Progress => Screen::Progress,
            Mode::Learn => self.page().map_or(Screen::Exercise, Screen::Page),
        }
    }

    /// How many times [`Command::PreviousScreen`](crate::Command::PreviousScreen) can be run.
    pub fn screens_behind(&self) -> usize {
        self.trail.0.len()
    }

    pub(crate) fn go_to_previous_screen(&mut self) {
        self.editor.close();
        match self.trail.last() {
            Some(Screen::Review) => self.show(Mode::Review),
            Some(Screen::Puzzles) => self.show(Mode::Puzzles),
            Some(Screen::Progress) => self.show(Mode::Progress),
            Some(Screen::Page(page)) => self.turn_to(page),
            _ => self.show(Mode::Play),
        }
    }
}
