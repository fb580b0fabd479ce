//! What people see of a game while it is played, and how one of them takes part.

use std::io::{self, Read};
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use anyhow::{Context, Result};
use connect4_core::format::Conversation;
use connect4_core::text::{printable, quote};
use connect4_core::{Column, Game, Side};
use connect4_solver::Cancel;

use super::game::Audience;
use crate::draw;
use crate::output::{DIM, complain, note, say, styled};
use crate::progress::Progress;
use crate::stdin::TimedStdin;

/// How often a wait for a person looks whether the run has been stopped.
const LOOK_EVERY: Duration = Duration::from_millis(20);
const LONGEST_LINE: usize = 1024;

pub(super) struct Watcher<'a> {
    /// X's and O's names.
    pub names: [&'a str; 2],
    pub boards: bool,
    pub chatter: bool,
    pub progress: &'a Progress,
    /// There is one if a human plays.
    pub keyboard: Option<&'a Mutex<TimedStdin>>,
    pub cancel: &'a Cancel,
}

impl Audience for Watcher<'_> {
    fn moved(&mut self, game: &Game) -> Result<()> {
        let Some(cell) = game.last_move().filter(|_| self.boards) else { return Ok(()) };
        let side = game.board().to_move().opponent();
        say!(
            "\n{} ({}) plays {}\n{}",
            draw::side(side),
            printable(self.names[side.index()]),
            cell.column,
            draw::board(game)
        )
    }

    fn heard(&mut self, side: Side, lines: &[String]) {
        for line in lines.iter().filter(|_| self.chatter) {
            self.progress.aside(|| {
                note(format_args!(
                    "{} {line}",
                    styled(DIM, format!("{}:", printable(self.names[side.index()])))
                ))
            });
        }
    }

    fn ask_human(&mut self, game: &Game) -> Result<Option<Column>> {
        let board = game.board();
        let keyboard = self.keyboard.context("no human has a seat")?;
        let mut keyboard = keyboard.lock().unwrap_or_else(PoisonError::into_inner);
        if !self.boards {
            note(draw::board(game));
        }
        loop {
            let side = draw::side(board.to_move());
            complain(format_args!(
                "Your move as {side}: a column from 1 to {}, or quit",
                board.size().cols()
            ))?;
            let Some(line) = read_line(&mut keyboard, self.cancel)?.filter(|line| line != "quit")
            else {
                return Ok(None);
            };
            match line
                .parse()
                .ok()
                .and_then(Column::from_number)
                .map(|column| board.landing(column))
            {
                Some(Ok(cell)) => return Ok(Some(cell.column)),
                Some(Err(error)) => note(error),
                None => note(format_args!("{} is not a column", quote(&line))),
            }
        }
    }
}

/// The next line without its spaces; `None` at the end of the input, or once `cancel` is thrown.
fn read_line(keyboard: &mut TimedStdin, cancel: &Cancel) -> io::Result<Option<String>> {
    let mut line = Vec::new();
    while line.last() != Some(&b'\n') && line.len() < LONGEST_LINE {
        if cancel.is_cancelled() {
            return Ok(None);
        } else if keyboard.wait(LOOK_EVERY)
            && keyboard.by_ref().take(1).read_to_end(&mut line)? == 0
        {
            break;
        }
    }
    Ok((!line.is_empty()).then(|| String::from_utf8_lossy(&line).trim().to_owned()))
}
