//! What a reader is told about its input.

use std::fmt;
use std::str::FromStr;

use arrayvec::ArrayString;
use strum::{IntoStaticStr, VariantArray};

use super::{Mark, Meaning};
use crate::text::fields::plain_name;
use crate::text::{joined, quote};
use crate::{Base, Size};

/// A way of writing a position down.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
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

/// How an array lists its cells, for when gravity does not show it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "lowercase")]
pub enum Layout {
    /// Row by row from the top: 0 empty, 1 the first player, 2 the second.
    Kaggle,
    /// The same with 1 and -1.
    Signed,
    /// Row by row from the top, each cell holding the mover's flag and then the opponent's.
    PettingZoo,
    /// The same as [`PettingZoo`](Self::PettingZoo).
    Pgx,
    /// Three planes, each row by row from the bottom: the first player, the second, the empty cells.
    OpenSpiel,
    /// Row by row from the bottom.
    #[strum(serialize = "bottom-first")]
    BottomFirst,
    /// Column by column, each from the bottom.
    Columns,
    /// Column by column, each from the top.
    Transposed,
}

impl Layout {
    /// Every layout.
    pub const ALL: &[Self] = Self::VARIANTS;

    /// Its name in a flag.
    pub fn name(self) -> &'static str {
        self.into()
    }
}

impl FromStr for Layout {
    type Err = String;

    fn from_str(name: &str) -> Result<Self, String> {
        let found = Self::ALL.iter().find(|layout| layout.name().eq_ignore_ascii_case(name));
        found.copied().ok_or_else(|| {
            let names = joined(Self::ALL.iter().map(|layout| layout.name()), ", ");
            format!("there is no layout {}; the layouts are {names}", quote(name))
        })
    }
}

/// A side as a board shows it: `x`, `o`, a colour, or the sign of its discs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SideName(pub(super) Mark);

impl FromStr for SideName {
    type Err = String;

    fn from_str(name: &str) -> Result<Self, String> {
        let mark = Mark::of_word(name).filter(|&mark| mark != Mark::Empty);
        mark.map(Self).ok_or_else(|| format!("{} is not x, o or a colour", quote(name)))
    }
}

impl fmt::Display for SideName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// The name of an object's field or of a table's column. Case and punctuation make no difference.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct FieldName(pub(super) ArrayString<60>);

impl FromStr for FieldName {
    type Err = String;

    fn from_str(name: &str) -> Result<Self, String> {
        ArrayString::from(name).map(Self).map_err(|_| format!("{} is too long", quote(name)))
    }
}

/// How to read positions.
#[derive(Clone, Copy, Debug, Default)]
pub struct Options {
    pub(super) size: Size,
    pub(super) format: Option<Format>,
    pub(super) base: Base,
    pub(super) is_base_stated: bool,
    pub(super) field: Option<FieldName>,
    pub(super) links_choose_size: bool,
    pub(super) to_move: Option<SideName>,
    pub(super) layout: Option<Layout>,
}

impl Options {
    /// Positions of this size, in any format, with columns counted from 1.
    pub fn new(size: Size) -> Self {
        Self { size, ..Self::default() }
    }

    /// Expects one format, or with `None` tells them apart.
    #[must_use]
    pub fn format(self, format: Option<Format>) -> Self {
        Self { format, ..self }
    }

    /// Says how columns count. Unless this is said, moves that may count from 0 are refused.
    #[must_use]
    pub fn base(self, base: Base) -> Self {
        Self { base, is_base_stated: true, ..self }
    }

    /// Takes the position from this field of each object or table, or with `None` goes by the names.
    #[must_use]
    pub fn field(self, field: Option<FieldName>) -> Self {
        Self { field, ..self }
    }

    /// Reads each link on the board that it names, where it would be refused for naming another.
    #[must_use]
    pub fn links_choose_size(self, links_choose_size: bool) -> Self {
        Self { links_choose_size, ..self }
    }

    pub(super) fn chooses(&self, name: &str) -> bool {
        self.field.is_some_and(|field| plain_name(&field.0) == plain_name(name))
    }

    /// Whether the position is to be looked for in a field with this name and meaning.
    pub(super) fn is_holder(&self, name: &str, meaning: Option<Meaning>) -> bool {
        self.chooses(name) || self.field.is_none() && meaning.is_some_and(Meaning::holds_position)
    }

    /// Says who moves on boards that do not.
    #[must_use]
    pub fn to_move(self, to_move: Option<SideName>) -> Self {
        Self { to_move, ..self }
    }

    /// Insists on one layout for arrays, or with `None` goes by gravity.
    #[must_use]
    pub fn layout(self, layout: Option<Layout>) -> Self {
        Self { layout, ..self }
    }
}
