//! The tests of the rules and the formats, as one program so that only one is linked.

mod arrival;
mod common;
mod formats;
mod kinds;
mod rules;
