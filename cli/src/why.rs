//! Drawing a reason.

use anstyle::Style;
use connect4_core::Cell;
use connect4_solver::why::Why;

use crate::draw;
use crate::output::{DIM, joined, styled};

pub(crate) const CELL_NAMES: &str = "Cells are named by column and row: a1 is at the bottom left.";

/// The board at the end of the reason's line, with its threats and shares marked, and then the words.
pub(crate) fn drawn(why: &Why) -> String {
    let end = why.end();
    let share_of = |cell: &Cell| {
        let shares = why.shares.as_ref()?;
        let lower = shares.lower.contains(cell).then(|| shares.follower.opponent());
        shares.upper.contains(cell).then_some(shares.follower).or(lower)
    };
    let drawing = end.draw_with(|cell, disc| match (disc, share_of(&cell)) {
        (Some(side), _) if why.board.get(cell) == Ok(None) => format!("({})", draw::side(side)),
        (Some(side), _) => format!(" {} ", draw::side(side)),
        _ if why.cells.contains(&cell) => {
            styled(why.side.map_or(Style::new(), draw::side_style), " * ")
        }
        (None, Some(side)) => styled(DIM, format!(" {} ", side.to_string().to_lowercase())),
        (None, None) => styled(DIM, " . "),
    });
    let size = end.size();
    let rows =
        drawing.lines().zip((1..=size.rows()).rev()).map(|(line, row)| format!("{line} {row}"));
    let floor = drawing.lines().nth(size.rows()).unwrap_or_default();
    let letters = ('a'..).take(size.cols()).map(|letter| format!("{letter:>3}"));
    let legend = [
        (!why.moves.is_empty(), "(X) the line"),
        (!why.cells.is_empty(), "* a threat"),
        (why.shares.is_some(), "x and o the cells that each side will get"),
    ];
    let legend = joined(legend.iter().filter(|(is_used, _)| *is_used).map(|(_, text)| text), ", ");
    format!(
        "{}\n{floor}\n{}\n{}\n{}",
        joined(rows, "\n"),
        joined(letters, ""),
        styled(DIM, legend),
        why.text
    )
}
