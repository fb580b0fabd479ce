//! The evaluator that comes with the solver. `cargo xtask evaluator` makes it.
//!
//! In a browser it is no part of the program, so that only those who need it wait for it.

use connect4_core::Size;
use once_cell::race::OnceBox;

use super::Evaluator;

/// A lock here could be held at the moment of a fork in Python, and the child would wait for ever.
static BUILT_IN: OnceBox<Evaluator> = OnceBox::new();

#[cfg(not(target_os = "unknown"))]
impl Evaluator {
    /// The one that comes with the solver.
    pub fn built_in() -> Self {
        let read = || Self::from_bytes(include_bytes!("../../built-in.evaluator"), Size::STANDARD);
        BUILT_IN.get_or_init(|| Box::new(read().expect("the built-in evaluator is whole"))).clone()
    }

    pub(crate) fn at_hand() -> Option<Self> {
        Some(Self::built_in())
    }
}

#[cfg(target_os = "unknown")]
impl Evaluator {
    /// Takes the contents of `solver/built-in.evaluator`. Until then, nothing is estimated.
    pub fn supply(bytes: &[u8]) -> Result<(), super::EvaluatorError> {
        let read = || Self::from_bytes(bytes, Size::STANDARD).map(Box::new);
        let supplied = BUILT_IN.get_or_try_init(read).map(drop);
        supplied.map_err(|fault| super::EvaluatorError { path: "built-in.evaluator".into(), fault })
    }

    pub(crate) fn at_hand() -> Option<Self> {
        BUILT_IN.get().cloned()
    }
}
