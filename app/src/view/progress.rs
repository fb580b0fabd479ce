//! The player's figures.

use connect4_core::Voice;

use super::parts::{Block, Figure};
use crate::state::App;

impl App {
    pub(super) fn progress_panel(&self, voice: Voice) -> Vec<Block> {
        let summary = self.progress();
        let [won, drawn, lost] = summary.results();
        let results = [("Won", won), ("Drawn", drawn), ("Lost", lost)];
        let mut blocks = vec![
            Block::Rating("Rating", summary.game_rating.course()),
            Block::Figures(results.map(|(label, games)| Figure::new(label, games)).into()),
        ];
        if !summary.puzzle_rating.history().is_empty() {
            blocks.push(Block::Rating("Puzzle rating", summary.puzzle_rating.course()));
        }
        blocks.extend(self.weakness());
        blocks.extend(self.game_list(voice));
        blocks
    }
}
