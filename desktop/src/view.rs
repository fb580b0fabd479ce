//! What a mode wants shown.

use connect4_core::Side;
use connect4_solver::why::Why;

use crate::board::Scene;

pub(crate) struct View {
    pub scene: Scene,
    /// Stands above the board, with the disc of `side` before it.
    pub headline: String,
    pub side: Option<Side>,
    /// What the coach says.
    pub remark: Option<String>,
    /// A reason to draw on the scene, whose board it starts from.
    pub why: Option<Why>,
}

impl View {
    /// With the disc of the winner, or of the side to move.
    pub(crate) fn new(scene: Scene, headline: impl Into<String>) -> Self {
        let board = &scene.board;
        let side = board.winner().or((!board.is_over()).then(|| board.to_move()));
        Self { scene, headline: headline.into(), side, remark: None, why: None }
    }
}
