//! What stands beside the board in a game, a puzzle and a set-up.

use connect4_coach::puzzle::WIN_IN;
use connect4_core::{Side, Voice};

use super::parts::{Block, Control, Figure};
use crate::command::{Command, Training};
use crate::learning::{Page, Series};
use crate::rated::RatingStatus;
use crate::set_up::Brush;
use crate::state::App;
use crate::words;

impl App {
    pub(super) fn play_panel(&self, voice: Voice) -> Vec<Block> {
        let mut blocks = Vec::new();
        if self.is_game_over_on_show() && self.current.record.has_players {
            blocks.extend(
                self.why_unrated().filter(|_| self.lone_person().is_some()).map(Block::Note),
            );
            let tally = self.session().tally();
            let has_several = tally.wins[0] + tally.wins[1] + tally.draws > 1;
            blocks.extend(
                has_several
                    .then(|| Block::Note(format!("Games so far: {}", tally.in_words(voice)))),
            );
        }
        if !self.current.record.is_empty() {
            blocks.extend(self.lines(None, voice));
        }
        blocks
    }

    /// Why the game does not count toward the rating, if it does not.
    pub fn why_unrated(&self) -> Option<String> {
        match self.current.record.rating_status() {
            RatingStatus::Unrated(cause) => Some(words::unrated(cause)),
            RatingStatus::Counts | RatingStatus::Counted => None,
        }
    }

    pub(super) fn puzzle_panel(&self) -> Vec<Block> {
        let length = self.settings.puzzle_length;
        let present = self.exercises.last_training.unwrap_or(Training::WinIn(length));
        let kind = |(label, training): (&str, Training)| {
            self.control(label, Command::Train(training)).selected(training == present)
        };
        let kinds = [
            ("Win", Training::WinIn(length)),
            ("Defend", Training::Defence),
            ("My level", Training::Rated),
        ];
        let summary = self.progress();
        let figures = vec![
            Figure::new("Puzzle rating", summary.puzzle_rating.value()),
            Figure::new("In a row", summary.streak.current),
            Figure::new("Most in a row", summary.streak.best),
        ];
        let mut blocks = vec![Block::Figures(figures), Block::Choices(kinds.map(kind).into())];
        if matches!(present, Training::WinIn(_)) {
            let step = |label, length| Control {
                is_enabled: WIN_IN.contains(&length),
                ..self.control(label, Command::Train(Training::WinIn(length)))
            };
            let steps = [step("Shorter", length - 1), step("Longer", length + 1)];
            blocks.push(Block::Stepper(format!("Win in {length} moves"), steps.into()));
        }
        let others = [
            self.item("Daily puzzle", "The same for everyone", Command::Practise(Series::Daily)),
            self.item("Puzzles by idea", "Practise one idea at a time", Command::Turn(Page::Ideas)),
        ];
        blocks.extend(others.map(Block::Item));
        blocks
    }

    pub(super) fn set_up_panel(&self, voice: Voice) -> Vec<Block> {
        let Some(set_up) = &self.editor.on_show else { return Vec::new() };
        let brush = |(label, brush): (&str, Brush)| {
            self.control(label, Command::Brush(brush)).selected(set_up.brush == brush)
        };
        let [x, o] = Side::BOTH.map(|side| (voice.side(side), Brush::Disc(side)));
        let mover = |side| {
            self.control(format!("{} moves", voice.side(side)), Command::SetUpMover(side))
                .selected(set_up.mover() == side)
        };
        let brushes = [("In turn", Brush::InTurn), x, o, ("Eraser", Brush::Eraser)].map(brush);
        let movers = Side::BOTH.map(mover);
        let help = "Press above the discs to add one, or on a disc to change it.";
        vec![Block::Choices(brushes.into()), Block::Choices(movers.into()), Block::note(help)]
    }
}
