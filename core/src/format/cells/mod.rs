//! Boards that are given cell by cell, whatever holds them: a drawing, an array or a table's row.
//!
//! The text becomes `mark`s, and those an [`Array`]. That could be several `sheet`s, and each of
//! those could run in several directions. Gravity and the disc counts rule readings out, and one
//! must remain. Last, `mover` settles whose turn it is.

mod array;
mod discs;
mod mark;
mod mover;
pub(super) mod row;
mod sheet;

pub(super) use array::{Array, Custom, Misfit, read};
pub(super) use mark::Mark;
pub(super) use sheet::{Order, fits};
