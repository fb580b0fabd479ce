//! The pages for learning, as text.

use anyhow::{Context, Result};
use connect4_app::learning::{COURSE, Page};
use connect4_app::view::{Block, Item};
use connect4_app::{Command, Mode, Refusal, Screen};
use connect4_core::Voice;

use super::console::{Console, refused};
use crate::draw;
use crate::output::{BOLD, DIM, say, styled};
use crate::typing::line_for;

/// Room for the longest thing to type: `puzzle last-waiting-move`.
const COMMAND_WIDTH: usize = 24;

/// Buttons are left out, since `help` has their commands.
fn print(blocks: &[Block]) -> Result<()> {
    for block in blocks {
        match block {
            Block::Heading(text) => say!("{}", styled(BOLD, text))?,
            Block::Text(text) | Block::Note(text) => say!("{text}")?,
            Block::Item(item) => print_item(item)?,
            Block::Path(items) => items.iter().try_for_each(print_item)?,
            _ => {}
        }
    }
    Ok(())
}

fn print_item(item: &Item) -> Result<()> {
    let mark = if item.is_done { '*' } else { ' ' };
    let line = line_for(&item.control.command).unwrap_or_default();
    let line = styled(BOLD, format!("{line:<COMMAND_WIDTH$}"));
    say!("{mark} {line} {}. {}.", item.control.label, item.detail)
}

impl Console {
    /// Prints a list, and leaves the player where they are.
    pub(super) fn list(&mut self, page: Page) -> Result<()> {
        self.app.summary();
        print(&self.app.page_blocks(page, Voice::default()))?;
        say!("{}", styled(DIM, "Type what stands on the left. A * marks what is done."))
    }

    /// Sets the game's first mistake as an exercise.
    pub(super) fn retry(&mut self) -> Result<()> {
        self.app.check(&Command::Browse(0)).map_err(|refusal| refused(&refusal))?;
        self.send(Command::Show(Mode::Review))?;
        self.carry_on()?;
        self.try_again()
    }

    /// A terminal has no screen for a review, so with no mistake to try it goes back to the game.
    fn try_again(&mut self) -> Result<()> {
        let outcome = self.run(Command::Retry);
        if self.app.screen() == Screen::Review {
            self.send(Command::Show(Mode::Play))?;
        }
        outcome
    }

    fn next_mistake(&mut self) -> Result<()> {
        while self.app.can(&Command::NextMistake) {
            self.send(Command::NextMistake)?;
            if self.app.can(&Command::Reveal) {
                return self.try_again();
            }
        }
        self.send(Command::Show(Mode::Play))?;
        say!("That was the last mistake. Type `new` to play again.")
    }

    pub(super) fn next(&mut self) -> Result<()> {
        if self.app.screen() == Screen::Retry {
            return self.next_mistake();
        }
        self.app.summary();
        let control = match self.app.page() {
            // Its example has been printed with it.
            Some(Page::Lesson(lesson)) => Some(self.app.exercises_of(lesson)),
            _ => self.app.onward(),
        };
        match control.map(|control| control.command) {
            // The series is over.
            Some(Command::PreviousScreen) => {
                self.send(Command::Back)?;
                say!("That is all of those. `next` goes on with today's work.")?;
                self.list(Page::Today)
            }
            Some(command) => self.run(command),
            None => {
                let control = self.app.next_today();
                self.run(control.context("today's work is done; `today` lists more to do")?.command)
            }
        }
    }

    /// The lesson on show, with its example before and after its reason.
    pub(super) fn teach(&mut self, lesson: usize) -> Result<()> {
        let own = COURSE.get(lesson).ok_or_else(|| refused(&Refusal::NoSuchLesson))?;
        let game = &own.example.game;
        say!("{}\n{}\n", styled(BOLD, self.app.view(Voice::default()).headline), own.text)?;
        let cell = game.board().landing(own.example.subject)?;
        say!("An example, in which {} plays {cell}:", draw::side(game.board().to_move()))?;
        self.run(self.app.example_of(lesson))?;
        say!("\n`next` starts the exercises.")
    }

    pub(super) fn tell_departure(&self) -> Result<()> {
        self.app.departure(Voice::default()).iter().try_for_each(|block| match block {
            Block::Item(item) => {
                let line = line_for(&item.control.command).unwrap_or_default();
                say!("{}. `{line}` teaches it.", item.detail)
            }
            other => print(std::slice::from_ref(other)),
        })
    }

    /// The explorer's verdicts have come.
    pub(super) fn show_explorer(&self) -> Result<()> {
        say!("{}", draw::board_in(self.app.game(), Voice::default()))?;
        for block in self.app.page_blocks(Page::Openings, Voice::default()) {
            if let Block::Item(item) = block {
                say!("{}: {}.", item.control.label, item.detail)?;
            }
        }
        self.app.card_in_words(Voice::default()).map(|text| say!("{text}")).transpose()?;
        let board = self.app.game().board();
        if board.is_over() {
            return say!("{}. Type `undo` or `back`.", board.status());
        }
        say!("{}. Play a column, or type `undo`, `why`, `drill here` or `back`.", board.status())
    }
}
