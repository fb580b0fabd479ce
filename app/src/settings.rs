//! The choices that outlast a game.

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Settings {
    /// Whether each column's verdict is shown.
    pub analysis: bool,
    /// The moves that the win of a plain puzzle takes.
    pub puzzle_length: usize,
}

impl Default for Settings {
    fn default() -> Self {
        Self { analysis: false, puzzle_length: 3 }
    }
}
