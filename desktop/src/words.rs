//! The library speaks of X and O. People here see colours.

use connect4_core::Side;
use connect4_core::format::{ReadError, Remedy};
use connect4_solver::Strategy;
use connect4_solver::session::Seat;

pub(crate) fn colour(side: Side) -> &'static str {
    ["Red", "Yellow"][side.index()]
}

/// `text`, which must be the library's own, with each side's letter turned into its colour.
pub(crate) fn coloured(text: impl ToString) -> String {
    let word = |piece: &str| match piece
        .split_at(piece.trim_end_matches(|c: char| !c.is_alphanumeric()).len())
    {
        ("X", rest) => format!("{}{rest}", colour(Side::X)),
        ("O", rest) => format!("{}{rest}", colour(Side::O)),
        _ => piece.to_owned(),
    };
    text.to_string().split_inclusive(|c: char| !c.is_alphanumeric()).map(word).collect()
}

pub(crate) fn seat(seat: &Seat) -> String {
    match seat {
        Seat::Computer(Strategy::Level(level)) => format!("level {level}"),
        Seat::Computer(strategy) => strategy.name().to_owned(),
        other => other.to_string(),
    }
}

/// Why text is no position, and what a person can do about it here.
pub(crate) fn refusal(error: &ReadError) -> String {
    let advice = match error.remedy() {
        Some(Remedy::Size { .. }) => "; start a new game of that size first",
        Some(Remedy::Base) => "; number the columns from 1, or write them as letters",
        Some(Remedy::Field | Remedy::Format) => "; give the position by itself",
        _ => "",
    };
    format!("{}{advice}", error.cause())
}

pub(crate) fn listed(items: &[impl ToString], separator: &str) -> String {
    items.iter().map(ToString::to_string).collect::<Vec<_>>().join(separator)
}
