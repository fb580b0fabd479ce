//! Asking a person for a move.

use std::io::{self, Read};
use std::time::Duration;

use anyhow::Result;
use connect4_core::format::Conversation;
use connect4_core::text::quote;
use connect4_core::{Board, Column};
use connect4_solver::Cancel;

use crate::draw;
use crate::output::{complain, note};
use crate::stdin::TimedStdin;

/// How often a wait for a person looks whether the run has been stopped.
const LOOK_EVERY: Duration = Duration::from_millis(20);
const LONGEST_LINE: usize = 1024;

/// A legal move; `None` if they have left.
pub(super) fn ask(
    keyboard: &mut TimedStdin,
    board: &Board,
    cancel: &Cancel,
) -> Result<Option<Column>> {
    let side = draw::side(board.to_move());
    let cols = board.size().cols();
    loop {
        complain(format_args!("Your move as {side}: a column from 1 to {cols}, or quit"))?;
        let Some(line) = read_line(keyboard, cancel)?.filter(|line| line != "quit") else {
            return Ok(None);
        };
        let column = line.parse().ok().and_then(Column::from_number);
        match column.map(|column| board.landing(column)) {
            Some(Ok(cell)) => return Ok(Some(cell.column)),
            Some(Err(error)) => note(error),
            None => note(format_args!("{} is not a column", quote(&line))),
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
