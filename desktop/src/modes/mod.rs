//! The things that a person can be doing. Each says what it wants shown, as a [`View`](crate::view::View).

pub(crate) mod history;
pub(crate) mod play;
pub(crate) mod puzzle;
pub(crate) mod review;
pub(crate) mod set_up;
