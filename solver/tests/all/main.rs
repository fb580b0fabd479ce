//! The solver's tests, as one program, since each takes a while to link.

mod book;
mod checkpoint;
mod common;
mod count;
mod evaluator;
mod exact;
mod library;
mod players;
mod proofs;
