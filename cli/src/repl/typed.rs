//! Turning a typed command into one of the application's.

use std::time::Duration;

use anyhow::{Context, Error, Result, anyhow, bail};
use connect4_app::learning::{Page, Series, idea_named};
use connect4_app::{Command, Request, Training};
use connect4_core::format::{self, Options, ReadError};
use connect4_core::text::quote;
use connect4_core::{Board, Column, Game, Side, Size};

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
        Verb::GoTo => Command::Browse(text.parse().ok().with_context(|| {
            format!("{} is not a number of moves, as in `goto 6`", quote(text))
        })?),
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

fn column(text: &str, board: &Board) -> Result<Column> {
    let letter = text.parse().ok().and_then(Column::from_letter);
    letter.or_else(|| Column::from_number(text.parse().ok()?)).ok_or_else(|| {
        let several = text.len() > 2 && text.chars().all(|c| c.is_ascii_digit() || c == ' ');
        let hint = if several { " (`position` takes several moves)" } else { "" };
        let cols = board.size().cols();
        anyhow!("{} is not a column: the columns are 1 to {cols}{hint}", quote(text))
    })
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
