//! What people see of a game while it is played, and how one of them takes part.

use std::io::{self, BufRead, Read};

use anyhow::Result;
use connect4_core::text::{printable, quote};
use connect4_core::{Column, Game, Side};

use super::game::Audience;
use crate::output::{DIM, note, say, styled};
use crate::progress::Progress;
use crate::{draw, interrupt};

pub(super) struct Watcher<'a> {
    /// X's and O's names.
    pub names: [&'a str; 2],
    pub boards: bool,
    pub chatter: bool,
    pub progress: &'a Progress,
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
        if !self.boards {
            note(draw::board(game));
        }
        loop {
            note(format_args!(
                "Your move as {}: a column from 1 to {}, or quit",
                draw::side(board.to_move()),
                board.size().cols()
            ));
            let mut line = Vec::new();
            interrupt::uncaught(|| io::stdin().lock().take(1024).read_until(b'\n', &mut line))?;
            let text = String::from_utf8_lossy(&line);
            if line.is_empty() || text.trim() == "quit" {
                return Ok(None);
            }
            match text
                .trim()
                .parse()
                .ok()
                .and_then(Column::from_number)
                .map(|column| board.landing(column))
            {
                Some(Ok(cell)) => return Ok(Some(cell.column)),
                Some(Err(error)) => note(error),
                None => note(format_args!("{} is not a column", quote(text.trim()))),
            }
        }
    }
}
