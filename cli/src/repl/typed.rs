//! Turning a typed command into one of the application's.

use std::ops::RangeInclusive;
use std::time::Duration;

use anyhow::{Context, Error, Result, anyhow, bail, ensure};
use connect4_app::learning::{Page, Series, idea_named};
use connect4_app::{Command, Request, Training, columns_in_words};
use connect4_core::format::{self, Options, ReadError};
use connect4_core::text::quote;
use connect4_core::{Board, Cell, Column, Game, Side, Size};

use super::commands::Verb;
use crate::options::seconds;

/// The command that `verb` and `text` make with `game` on show, unless the verb is the REPL's own.
pub(super) fn command(verb: Verb, text: &str, game: &Game) -> Result<Option<Command>> {
    let board = game.board();
    let time = || time(text);
    Ok(Some(match verb {
        Verb::Play => Command::Drop(column(text, board)?),
        Verb::Undo => Command::Undo,
        Verb::Redo => Command::Redo,
        Verb::Resign => Command::Resign,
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
        Verb::Puzzle => match idea_named(&text.to_lowercase().replace(' ', "-")) {
            Some(idea) => Command::Practise(Series::Idea(idea)),
            None => Command::Train(training(text)?),
        },
        Verb::Drill => drill(text, game)?,
        Verb::Recall => Command::Practise(Series::Due),
        Verb::Daily => Command::Practise(Series::Daily),
        Verb::Cards => Command::Practise(cards(text)?),
        Verb::Lesson if !text.is_empty() => Command::Turn(Page::Lesson(place(text))),
        Verb::Explore => Command::Explore(Box::new(explored(text, game)?)),
        Verb::GoTo => Command::Browse(discs(text, game)?),
        Verb::Line => Command::ShowLine(line(text).unwrap_or(usize::MAX)),
        Verb::Promote => Command::Promote(line(text)),
        Verb::Delete => Command::DeleteLine(line(text)),
        Verb::Undelete => Command::RestoreLine,
        _ => return Ok(None),
    }))
}

pub(super) fn time(text: &str) -> Result<Option<Duration>> {
    (!text.is_empty()).then(|| seconds(text).map_err(Error::msg)).transpose()
}

/// People number things from 1. Text that is no such number names one that is not there.
fn place(text: &str) -> usize {
    text.parse::<usize>().ok().and_then(|number| number.checked_sub(1)).unwrap_or(usize::MAX)
}

fn line(text: &str) -> Option<usize> {
    (!text.is_empty()).then(|| place(text))
}

fn cards(text: &str) -> Result<Series> {
    Ok(match Side::from_name(text) {
        Some(side) => Series::NewCards(side),
        None if text.is_empty() => Series::NewCards(Side::X),
        None if text.parse::<usize>().is_ok() => Series::Card(place(text)),
        None => bail!("{} is not x, o or a card's number, as in `cards o`", quote(text)),
    })
}

fn drill(text: &str, on_show: &Game) -> Result<Command> {
    let mut game = Game::default();
    let mut side = None;
    for word in text.split_whitespace() {
        match Side::from_name(word) {
            Some(named) if side.is_none() => side = Some(named),
            None if word == "here" => game = on_show.clone(),
            _ => bail!("{} is not `here` and a side, as in `drill here o`", quote(text)),
        }
    }
    let side = side.unwrap_or(game.board().to_move());
    Ok(Command::Drill(Box::new(game), side))
}

fn explored(text: &str, on_show: &Game) -> Result<Game> {
    let cause = |error: ReadError| anyhow!("{}", error.cause());
    Ok(match text {
        "" => Game::default(),
        "here" => on_show.clone(),
        _ => format::parse(text, Options::new(Size::STANDARD)).map_err(cause)?.game(),
    })
}

/// The cell that a name such as `d4` stands for.
pub(super) fn cell(text: &str) -> Option<Cell> {
    let (letter, row) = text.split_at_checked(1)?;
    let column = Column::from_letter(letter.parse().ok()?)?;
    Some(Cell { column, row: row.parse::<usize>().ok()?.checked_sub(1)? })
}

/// A column by its letter, its number, or the cell where its next disc lands.
fn column(text: &str, board: &Board) -> Result<Column> {
    if let Some(cell) = cell(text) {
        return match board.landing(cell.column) {
            Ok(next) if next != cell => {
                bail!("{cell} cannot be played: a disc there lands on {next}")
            }
            _ => Ok(cell.column),
        };
    }
    let letter = text.parse().ok().and_then(Column::from_letter);
    letter.or_else(|| Column::from_number(text.parse().ok()?)).ok_or_else(|| {
        let several = text.contains(' ') || text.len() > 2 && text.parse::<u128>().is_ok();
        let hint = if several { " (`position` takes several moves)" } else { "" };
        anyhow!("{} is not a column: {}{hint}", quote(text), columns_in_words(board.size().cols()))
    })
}

/// The discs on the board that `goto` asks for.
fn discs(text: &str, on_show: &Game) -> Result<usize> {
    let Some(cell) = cell(text) else {
        let refusal =
            || format!("{} is not a cell or a number of discs, as in `goto c3`", quote(text));
        return text.parse().ok().with_context(refusal);
    };
    let mut line = on_show.clone();
    line.go_to(usize::MAX);
    let has_it = |board: &Board| matches!(board.get(cell), Ok(Some(_)));
    let board = line.boards().into_iter().find(has_it);
    Ok(board.with_context(|| format!("{cell} was not played"))?.ply())
}

/// What `clock` asks for.
pub(super) fn clock(text: &str) -> Result<Option<Duration>> {
    const MINUTES: RangeInclusive<f64> = 0.01..=600.0;

    let minutes = text.parse().ok().filter(|minutes| MINUTES.contains(minutes));
    let refusal = "is not `off`, or a number of minutes up to 600, as in `clock 3`";
    ensure!(minutes.is_some() || text == "off", "{} {refusal}", quote(text));
    Ok(minutes.map(|minutes| Duration::from_secs_f64(60.0 * minutes)))
}

fn training(text: &str) -> Result<Training> {
    let choices = "a number of moves, one of the `ideas`, `rated` or `defend`";
    let refusal = |_| anyhow!("{} is not {choices}, as in `puzzle 4`", quote(text));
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
