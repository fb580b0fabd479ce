//! `connect4 repertoire`: the opening's cards.

use anyhow::Result;
use connect4_app::learning::{Card, Repertoire};
use connect4_core::{Side, Size};
use serde_json::json;

use crate::options::Common;
use crate::output::{BOLD, on_terminal, say, styled, usage};

#[derive(clap::Args)]
pub(crate) struct Args {
    /// Give only the cards with at most this many discs on the board
    #[arg(long, value_name = "N")]
    plies: Option<usize>,
    /// Give the second player's cards: traps, and the answers to wrong first moves
    #[arg(long)]
    second: bool,
    /// Print a JSON object for each card
    #[arg(long)]
    json: bool,
}

impl Args {
    pub(crate) fn run(self, common: &Common) -> Result<()> {
        if common.size()? != Size::STANDARD {
            return Err(usage("the repertoire is for 6 rows, 7 columns and four in a line"));
        }
        let side = if self.second { Side::O } else { Side::X };
        let is_wanted = |card: &&Card| {
            card.side() == side && self.plies.is_none_or(|most| card.game.board().ply() <= most)
        };
        if on_terminal() && !self.json {
            say!("{}", styled(BOLD, "after these moves     play  games that get there"))?;
        }
        let mut cards = Repertoire::standard().cards().iter().filter(is_wanted);
        cards.try_for_each(|card| say!("{}", self.line(card)))
    }

    fn line(&self, card: &Card) -> String {
        let moves = card.game.notation();
        if self.json {
            return json!({ "moves": moves, "answer": card.answer.number() }).to_string();
        }
        let moves = if moves.is_empty() { "-" } else { &moves };
        format!("{moves:<21} {:>4}  {:>6.2}%", card.answer.number(), 100.0 * card.share)
    }
}
