//! The coach's tests, as one program, since each takes a while to link.

#[path = "../../../solver/tests/all/common.rs"]
mod common;
mod gym;
mod reviews;
mod training;
mod why;
