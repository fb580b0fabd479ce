//! Reading and writing positions: move strings, drawn boards, and the bot, Kaggle and UCI formats.
//!
//! ```
//! use connect4_core::Size;
//! use connect4_core::format::{self, Format, Options};
//!
//! let options = Options::new(Size::STANDARD);
//! let position = format::parse("1. d1 d2 2. e1 c1", options)?;
//! let drawn = Format::Grid.write(&position.game());
//! assert_eq!(format::parse(&drawn, options)?.board(), position.board());
//! # Ok::<(), format::ReadError>(())
//! ```

mod columns;
mod fields;
mod grid;
mod kaggle;
mod moves;
mod reader;
mod title;
mod uci;

pub use moves::notation;
pub use reader::{Entry, Reader};

use crate::{Board, Column, Game, Side, Size};

/// A way of writing a position down.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// The moves played: `4453`, `4 4 5 3`, `ddec` or `1. d1 d2 2. e1 c1`.
    Moves,
    /// The board as drawn, top row first.
    Grid,
    /// The bot protocol: a line of discs per column, then the side to move.
    Columns,
    /// A Kaggle ConnectX JSON object.
    Kaggle,
    /// A row of the UCI connect-4 data set.
    Uci,
}

impl Format {
    /// Writes the game's present position, ending in a newline.
    ///
    /// A game that did not start from the empty board has no move string, so `Moves` draws it.
    /// `Uci` cannot say that O started when both sides have as many discs.
    pub fn write(self, game: &Game) -> String {
        let board = game.board();
        match self {
            Self::Moves if game.start().ply() == 0 => {
                let first = if board.first() == Side::O { "O: " } else { "" };
                format!("{first}{}\n", game.notation())
            }
            Self::Moves | Self::Grid => grid::write(board),
            Self::Columns => columns::write(board),
            Self::Kaggle => kaggle::write(board),
            Self::Uci => uci::write(board),
        }
    }
}

/// How to read positions.
#[derive(Clone, Copy, Debug)]
pub struct Options {
    size: Size,
    format: Option<Format>,
    zero_based: bool,
}

impl Options {
    /// Positions of this size, in any format, with columns counted from 1.
    pub fn new(size: Size) -> Self {
        Self { size, format: None, zero_based: false }
    }

    /// Expects one format, or with `None` tells them apart.
    #[must_use]
    pub fn format(self, format: Option<Format>) -> Self {
        Self { format, ..self }
    }

    /// Counts the columns in move strings from 0.
    #[must_use]
    pub fn zero_based(self, zero_based: bool) -> Self {
        Self { zero_based, ..self }
    }
}

/// The answer that a file gives beside a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Label {
    /// The exact score for the side to move.
    Score(i32),
    /// Who wins with perfect play; `None` is a draw.
    Winner(Option<Side>),
}

/// A position that has been read.
#[derive(Clone, Debug)]
pub struct Position {
    line: usize,
    board: Board,
    /// The move string as it was given, and what it says.
    moves: Option<(String, Vec<Column>)>,
    label: Option<Label>,
}

impl Position {
    fn set_up(board: Board, label: Option<Label>) -> Self {
        Self { line: 1, board, moves: None, label }
    }

    /// The line on which it starts, counted from 1.
    pub fn line(&self) -> usize {
        self.line
    }

    /// The position itself.
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// The moves as they were given, without any score; `None` for the other formats.
    pub fn moves_text(&self) -> Option<&str> {
        self.moves.as_ref().map(|(text, _)| text.as_str())
    }

    /// The answer that came with it.
    pub fn label(&self) -> Option<Label> {
        self.label
    }

    /// A game at this position, with the moves that led to it if they were given.
    pub fn game(&self) -> Game {
        let Some((_, moves)) = &self.moves else { return Game::new(self.board) };
        let mut game = Game::new(Board::new(self.board.size(), self.board.first()));
        for &column in moves {
            game.play(column).expect("the moves were played when they were read");
        }
        game
    }
}

/// Text that is not a position. Anything it quotes is safe to print.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{cause}")]
pub struct ReadError {
    line: usize,
    cause: String,
}

impl ReadError {
    /// The line at fault, counted from 1. The message does not repeat it.
    pub fn line(&self) -> usize {
        self.line
    }
}

/// Reads text that holds one position. Blank text is the empty board.
pub fn parse(text: &str, options: Options) -> Result<Position, ReadError> {
    let mut reader = Reader::text(text, options);
    let Some(position) = reader.next_position() else {
        return match options.format {
            None | Some(Format::Moves) => moves::read("", options, false),
            Some(_) => Err("there is no position: the input is empty".to_owned()),
        }
        .map_err(|cause| ReadError { line: 1, cause });
    };
    let position = position?;
    let line = match reader.next_position() {
        None => return Ok(position),
        Some(Ok(second)) => second.line,
        Some(Err(error)) => error.line,
    };
    Err(ReadError { line, cause: format!("expected one position, but line {line} holds more") })
}

/// Builds a board from a function that gives the disc at a column index and row.
fn stack(
    size: Size,
    to_move: Option<Side>,
    disc: impl Fn(usize, usize) -> Option<Side>,
) -> Result<Board, String> {
    let mut columns = Vec::new();
    for column in size.columns() {
        let discs: Vec<_> = (0..size.rows()).map_while(|row| disc(column.index(), row)).collect();
        if let Some(row) = (discs.len()..size.rows()).find(|&r| disc(column.index(), r).is_some()) {
            let row = row + 1;
            return Err(format!(
                "column {column} has a floating disc in row {row} from the bottom"
            ));
        }
        columns.push(discs);
    }
    Board::from_columns(size, &columns, to_move).map_err(|error| error.to_string())
}
