//! Turning a typed command into one of the application's.

use std::time::Duration;

use anyhow::{Context, Error, Result, anyhow, bail};
use connect4_app::{Command, Request, Training};
use connect4_core::text::quote;
use connect4_core::{Board, Column, Side, Size};

use super::commands::Verb;
use crate::options::seconds;

/// The command that `verb` and `text` make on `board`, unless the verb is the REPL's own.
pub(super) fn command(verb: Verb, text: &str, board: &Board) -> Result<Option<Command>> {
    let time = || time(text);
    Ok(Some(match verb {
        Verb::Play => Command::Drop(column(text, board)?),
        Verb::Undo => Command::Undo,
        Verb::Redo => Command::Redo,
        Verb::Go => Command::Resume,
        Verb::Step => Command::Step,
        Verb::Back => Command::Back,
        Verb::Hint => Command::Ask(Request::Hint),
        Verb::Solve => Command::Ask(Request::Solve(time()?)),
        Verb::Analyze => Command::Ask(Request::Analyze(time()?)),
        Verb::Count => Command::Ask(Request::Count(time()?)),
        Verb::Why => {
            Command::Ask(Request::Why((!text.is_empty()).then(|| column(text, board)).transpose()?))
        }
        Verb::Puzzle => Command::Train(training(text)?),
        Verb::Drill => Command::Train(Training::Drill),
        Verb::Recall => Command::Train(Training::Recall),
        Verb::GoTo => Command::Browse(text.parse().ok().with_context(|| {
            format!("{} is not a number of moves, as in `goto 6`", quote(text))
        })?),
        Verb::Line => Command::ShowLine(line(text).unwrap_or(usize::MAX)),
        Verb::Promote => Command::Promote(line(text)),
        Verb::Delete => Command::DeleteLine(line(text)),
        _ => return Ok(None),
    }))
}

pub(super) fn time(text: &str) -> Result<Option<Duration>> {
    (!text.is_empty()).then(|| seconds(text).map_err(Error::msg)).transpose()
}

/// People number the lines from 1. Text that is no such number names a line that is not there.
fn line(text: &str) -> Option<usize> {
    let place = || text.parse::<usize>().ok().and_then(|number| number.checked_sub(1));
    (!text.is_empty()).then(|| place().unwrap_or(usize::MAX))
}

fn column(text: &str, board: &Board) -> Result<Column> {
    let letter = text.parse().ok().and_then(Column::from_letter);
    letter.or_else(|| Column::from_number(text.parse().ok()?)).ok_or_else(|| {
        let several = text.len() > 2 && text.chars().all(|c| c.is_ascii_digit() || c == ' ');
        let hint = if several { " (`position` takes several moves)" } else { "" };
        anyhow!(
            "{} is not a column: the columns are 1 to {}{hint}",
            quote(text),
            board.size().cols()
        )
    })
}

fn training(text: &str) -> Result<Training> {
    let refusal = |_| {
        anyhow!("{} is not a number of moves, `rated` or `defend`, as in `puzzle 4`", quote(text))
    };
    Ok(match text {
        "" => Training::Another,
        "rated" => Training::Rated,
        "defend" => Training::Defence,
        _ => Training::WinIn(text.parse().map_err(refusal)?),
    })
}

/// The empty board that `new` asks for. With no measures, it has the `usual` ones.
pub(super) fn new_board(text: &str, usual: Size) -> Result<Board> {
    let mut words: Vec<_> = text.split_whitespace().collect();
    let first = words.last().and_then(|word| Side::from_name(word));
    words.truncate(words.len() - usize::from(first.is_some()));
    // `6x7` is two measures.
    let measures = words.iter().flat_map(|word| word.split('x'));
    let number = |word: &str| {
        word.parse().map_err(|_| anyhow!("{} is not a number from 1 to {}", quote(text), Size::MAX))
    };
    let size = match measures.map(number).collect::<Result<Vec<usize>>>()?[..] {
        [] => usual,
        [rows, cols] => Size::new(rows, cols, Size::STANDARD.connect())?,
        [rows, cols, connect] => Size::new(rows, cols, connect)?,
        _ => bail!("give rows and columns, as in `new 6 7`, or `new 8 9 5` for five in a line"),
    };
    Ok(Board::new(size, first.unwrap_or(Side::X)))
}
