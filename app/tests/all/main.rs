//! The application's tests, as one program, since each takes a while to link.

#[path = "../../../solver/tests/all/common.rs"]
mod common;
#[path = "../../../coach/tests/all/gym.rs"]
#[allow(dead_code, reason = "the coach's tests use the rest")]
mod gym;
mod learning;
mod lines;
mod progress;
mod promise;
mod session;
