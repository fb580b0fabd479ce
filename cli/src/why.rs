//! Drawing a reason.

use connect4_app::view::Marks;
use connect4_coach::why::Why;
use connect4_core::text::joined;
use connect4_core::{Cell, Voice};

use crate::draw;
use crate::output::{DIM, styled};

/// How much of a reason is told.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Length {
    Short,
    Full,
}

impl Length {
    pub(crate) fn of(is_full: bool) -> Self {
        if is_full { Self::Full } else { Self::Short }
    }

    pub(crate) fn words(self, why: &Why) -> &str {
        match self {
            Self::Short => &why.short,
            Self::Full => &why.text,
        }
    }
}

/// The board at the end of the reason's line, with its threats and shares marked, and then the words.
pub(crate) fn drawn(why: &Why, length: Length) -> String {
    let Marks { moves, threats, shares } =
        if length == Length::Full { Marks::full(why) } else { Marks::short(why) };
    let end = why.board.after_moves(moves).unwrap_or(why.board);
    let share_of = |cell: &Cell| {
        let shares = shares?;
        let lower = shares.lower.contains(cell).then(|| shares.follower.opponent());
        shares.upper.contains(cell).then_some(shares.follower).or(lower)
    };
    let owner_of =
        |cell: Cell| threats.iter().find(|&&(threat, _)| threat == cell).map(|&(_, side)| side);
    let drawing = end.draw_with(|cell, disc| match (disc, owner_of(cell), share_of(&cell)) {
        (Some(side), ..) if why.board.get(cell) == Ok(None) => format!("({})", draw::side(side)),
        (Some(side), ..) => format!(" {} ", draw::side(side)),
        (None, Some(side), _) => styled(draw::side_style(side), " * "),
        (None, None, Some(side)) => styled(DIM, format!(" {} ", side.to_string().to_lowercase())),
        (None, None, None) => styled(DIM, " . "),
    });
    let legend = [
        (!moves.is_empty(), "(X) a move to come"),
        (!threats.is_empty(), "* a threat"),
        (shares.is_some(), "x and o the cells that each side will get"),
    ];
    let legend = joined(legend.iter().filter(|(is_used, _)| *is_used).map(|(_, text)| text), ", ");
    let drawing = draw::labelled(&drawing, end.size(), Voice::default());
    format!("{drawing}\n{}\n{}", styled(DIM, legend), length.words(why))
}
