//! Boards and verdicts for people. Every mark reads without its colour.

use anstyle::{AnsiColor, Style};
use connect4_core::text::joined;
use connect4_core::{Base, Board, Game, Outcome, Side, Size, Voice};
use connect4_solver::{Analysis, Bounds, Verdict};

use crate::output::{DIM, styled};

/// The most columns that leave room for the legend in a terminal 80 wide.
const WIDEST_BESIDE_LEGEND: usize = 18;

pub(crate) fn side_style(side: Side) -> Style {
    [AnsiColor::Red, AnsiColor::Yellow][side.index()].on_default().bold()
}

pub(crate) fn side(side: Side) -> String {
    styled(side_style(side), side)
}

fn verdict_style(verdict: Option<Verdict>) -> Style {
    match verdict {
        Some(Verdict::Win) => AnsiColor::Green.on_default().bold(),
        Some(Verdict::Loss) => AnsiColor::Red.on_default(),
        Some(Verdict::Draw) => AnsiColor::Cyan.on_default(),
        None => DIM,
    }
}

/// The board, with the last move as `(X)` and a winning line as `[X]`. It has no final newline.
pub(crate) fn board(game: &Game) -> String {
    board_in(game, Base::One.into())
}

/// The [`board`], with the labels that `voice` speaks of.
pub(crate) fn board_in(game: &Game, voice: Voice) -> String {
    let last = game.last_move();
    let line = match game.board().outcome() {
        Some(Outcome::Win { cells, .. }) => cells,
        _ => Vec::new(),
    };
    let drawing = game.board().draw_with(|cell, disc| match disc {
        None => styled(DIM, " . "),
        Some(disc) if line.contains(&cell) => {
            styled(side_style(disc).invert(), format!("[{disc}]"))
        }
        Some(disc) if last == Some(cell) => format!("({})", side(disc)),
        Some(disc) => format!(" {} ", side(disc)),
    });
    labelled(&drawing, game.board().size(), voice)
}

/// One of core's drawings, with the labels of `voice` in place of its own.
pub(crate) fn labelled(drawing: &str, size: Size, voice: Voice) -> String {
    let mut lines = Vec::from_iter(drawing.lines().take(size.rows() + 1).map(str::to_owned));
    if voice.names_cells() {
        for (line, row) in lines.iter_mut().zip((1..=size.rows()).rev()) {
            *line += &format!(" {row}");
        }
    }
    lines.push(joined(size.columns().map(|column| format!("{:>3}", voice.column(column))), ""));
    lines.join("\n")
}

/// Two rows to stand under the board, then a line for each column.
pub(crate) fn analysis(board: &Board, analysis: &Analysis, voice: Voice) -> String {
    let row = |text: &dyn Fn(Bounds) -> String| {
        let cell = |own: Bounds| styled(verdict_style(own.verdict()), format!("{:>2} ", text(own)));
        let cells = board.size().columns().map(|column| analysis.get(column).map(cell));
        joined(cells.map(|cell| cell.unwrap_or("   ".to_owned())), "")
    };
    let letters = row(&|bounds| {
        bounds.verdict().map_or("?".to_owned(), |v| v.to_string()[..1].to_uppercase())
    });
    let distances = row(&|bounds| {
        let decisive = bounds.exact().filter(|score| score.verdict() != Verdict::Draw);
        decisive.map_or_else(String::new, |score| score.moves(board).to_string())
    });
    let legend =
        [format!("Win, Draw or Loss for {}", side(board.to_move())), "in so many moves".into()];
    let rows = if board.size().cols() <= WIDEST_BESIDE_LEGEND {
        format!(" {letters} {}\n {distances} {}", legend[0], legend[1])
    } else {
        format!(" {}\n {}\n{}", letters.trim_end(), distances.trim_end(), legend.join(", "))
    };
    format!("{rows}\n{}", in_words(board, analysis, voice))
}

/// A line for each column, but one line for neighbours of which nothing is known.
fn in_words(board: &Board, analysis: &Analysis, voice: Voice) -> String {
    let best = analysis.best();
    let columns: Vec<_> = analysis.columns().collect();
    let unknown = |bounds: Bounds| {
        (bounds.lower.verdict(), bounds.upper.verdict()) == (Verdict::Loss, Verdict::Win)
    };
    let lines = columns.chunk_by(|a, b| unknown(a.1) && unknown(b.1)).map(|run| {
        let (column, bounds) = run[0];
        if let [_, .., (last, _)] = run {
            let [first, last] = [column, *last].map(|column| voice.column(column));
            return format!("columns {first} to {last} {}", styled(DIM, "are not solved"));
        }
        let mark = if best.contains(&column) { " (best)" } else { "" };
        let words = styled(verdict_style(bounds.verdict()), bounds.describe_move(board));
        format!("{} {words}{mark}", voice.one_move(board, column))
    });
    joined(lines, "\n")
}
