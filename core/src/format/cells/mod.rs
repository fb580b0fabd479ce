//! Boards that are given cell by cell, whatever holds them: a drawing, an array or a table's row.
//!
//! The text becomes marks, and those an [`Array`]. That could be several lists of cells, and
//! each could run in several directions. Gravity and the disc counts rule readings out, and one
//! must remain. Last, `mover` settles whose turn it is. In a table, its convention does all this.

mod array;
mod mover;
mod reading;
pub(super) mod row;

pub(super) use array::{Array, Order};
pub(super) use reading::OrderHint;
