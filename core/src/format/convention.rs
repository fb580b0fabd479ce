//! The one way in which a table's boards are written.

use super::Layout;
use super::legend::Legend;
use crate::Side;

/// What is `None` is left to each row.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Convention {
    /// How many fields come before the cells, where no names show that.
    pub start: usize,
    pub layout: Option<Layout>,
    pub legend: Option<Legend>,
    pub mover_rule: MoverRule,
}

/// What says who moves.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) enum MoverRule {
    /// Nothing yet: only the discs are being tried.
    #[default]
    Unasked,
    /// Each row's fields, its counts or the flag.
    Stated,
    /// Its counts or the flag, since the field that would name the mover does not.
    Counted,
    Starts(Side),
    /// The rows are as the mover sees them, with its own discs as 1.
    AlwaysX,
}
