//! Kaggle ConnectX boards: a JSON object whose `board` lists the cells row by row from the top.

use serde_json::Value;

use super::{Label, Position, stack};
use crate::text::{printable, quote};
use crate::{Board, Cell, Side, Size};

/// Kaggle numbers the players by who started, so a game that O started reads back as X's.
pub(super) fn write(board: &Board) -> String {
    let mark = |side| if side == board.first() { 1 } else { 2 };
    let size = board.size();
    let cells = (0..size.rows())
        .rev()
        .flat_map(|row| size.columns().map(move |column| Cell { column, row }));
    let cells: Vec<u8> = cells.map(|cell| board.get(cell).ok().flatten().map_or(0, mark)).collect();
    format!("{}\n", serde_json::json!({ "board": cells, "mark": mark(board.to_move()) }))
}

/// Whether the line starts an object, or a list of them.
pub(super) fn starts(line: &str) -> bool {
    let line = line.trim();
    line.trim_start_matches(is_between).starts_with('{') || line == "["
}

/// What may stand between objects, so that a JSON list reads like one object per line.
pub(super) fn is_between(c: char) -> bool {
    c.is_whitespace() || matches!(c, '[' | ',' | ']')
}

/// Finds where an object ends, as its text arrives piece by piece.
#[derive(Default)]
pub(super) struct Extent {
    depth: usize,
    in_string: bool,
    escaped: bool,
}

impl Extent {
    /// The length of the part of `piece` that finishes the object, if it does.
    pub(super) fn feed(&mut self, piece: &str) -> Option<usize> {
        for (index, byte) in piece.bytes().enumerate() {
            match byte {
                _ if self.escaped => self.escaped = false,
                b'\\' => self.escaped = self.in_string,
                b'"' => self.in_string = !self.in_string,
                b'{' if !self.in_string => self.depth += 1,
                b'}' if !self.in_string && self.depth <= 1 => return Some(index + 1),
                b'}' if !self.in_string => self.depth -= 1,
                _ => {}
            }
        }
        None
    }
}

pub(super) fn read(text: &str, size: Size) -> Result<Position, String> {
    let object: Value = serde_json::from_str(text)
        .map_err(|error| format!("broken JSON: {} of the object", printable(&error.to_string())))?;
    let field = |name: &str| {
        let found = object.as_object()?.iter().find(|(key, _)| key.eq_ignore_ascii_case(name));
        found.map(|(_, value)| value).filter(|value| !value.is_null())
    };
    let cells = field("board")
        .and_then(Value::as_array)
        .ok_or("expected a JSON object with a `board` list")?;
    if cells.len() != size.cells() {
        return Err(format!("`board` has {} cells, but {size} has {}", cells.len(), size.cells()));
    }
    let player = |value: &Value, what| match value.as_f64() {
        Some(0.0) if what == "board" => Ok(None),
        Some(1.0) => Ok(Some(Side::X)),
        Some(2.0) => Ok(Some(Side::O)),
        _ => Err(format!(
            "`{what}` holds {}, but the players are 1 and 2",
            quote(&value.to_string())
        )),
    };
    let cells = cells.iter().map(|cell| player(cell, "board")).collect::<Result<Vec<_>, _>>()?;
    let to_move = field("mark").map_or(Ok(None), |mark| player(mark, "mark"))?;
    let board =
        stack(size, to_move, |column, row| cells[(size.rows() - 1 - row) * size.cols() + column])?;
    if to_move.is_none() && board.first() == Side::O {
        return Err(
            "impossible disc counts: player 1 moves first, so player 2 cannot be ahead".to_owned()
        );
    }
    let score = field("score").and_then(Value::as_i64).and_then(|score| score.try_into().ok());
    Ok(Position::set_up(board, score.map(Label::Score)))
}
