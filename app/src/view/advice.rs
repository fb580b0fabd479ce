//! What is said of a game as a whole: who played, how it ended, what decided it, and its opening.

use connect4_core::{Side, Voice};
use connect4_solver::review::{Move, Review};
use connect4_solver::session::{Seat, result};

use super::panels::note;
use super::parts::Block;
use crate::command::Command;
use crate::learning::{Departure, Repertoire, Series};
use crate::state::App;
use crate::thinking::{Answer, Errand};

impl App {
    /// Who played the game, if that is known, and how it ended.
    pub fn game_in_words(&self, voice: Voice) -> String {
        let saved = self.saved();
        if self.table.record.has_players {
            saved.describe(voice)
        } else {
            format!("Result: {}.", result(saved.game().board(), None, voice))
        }
    }

    /// The review of the game on show, once there is one.
    fn latest_review(&self) -> Option<&Review> {
        [Errand::Advice, Errand::Review].into_iter().find_map(|errand| {
            match self.jobs.answer(errand)? {
                Answer::Review(review) => Some(review),
                _ => None,
            }
        })
    }

    /// Whether `review` is of the game itself, and not of a variation or of a part.
    fn is_of_the_game(&self, review: &Review) -> bool {
        review.moves().iter().map(|played| &played.column).eq(self.table.record.moves())
    }

    /// The move that decided the reviewed game. None does if it was forfeited.
    pub(super) fn deciding_move<'a>(&self, review: &'a Review) -> Option<&'a Move> {
        review.deciding_move().filter(|_| !self.is_of_a_forfeit(review))
    }

    fn is_of_a_forfeit(&self, review: &Review) -> bool {
        self.session().forfeit().is_some() && self.is_of_the_game(review)
    }

    /// Who played the reviewed game, how it ended, and the move that decided it.
    pub fn story(&self, review: &Review, voice: Voice) -> Vec<String> {
        let players = self.is_of_the_game(review).then(|| self.game_in_words(voice));
        let summary = (!self.is_of_a_forfeit(review)).then(|| review.summary_as(voice));
        players.into_iter().chain(summary).collect()
    }

    /// The move that decided the game on show, and then its opening.
    pub(super) fn advice_after_game(&self, voice: Voice) -> Vec<Block> {
        let summary = self.latest_review().map(|review| Block::Text(review.summary_as(voice)));
        summary.into_iter().chain(self.departure(voice)).collect()
    }

    /// Where a person's flawed move left the repertoire in the game on show, and the way to that card.
    pub fn departure(&self, voice: Voice) -> Vec<Block> {
        let Some(review) = self.latest_review() else { return Vec::new() };
        let players = &self.table.record.game.players;
        let mut blocks = Vec::new();
        for side in Side::BOTH.into_iter().filter(|side| players[side.index()] == Seat::Human) {
            let name = voice.side(side);
            match Repertoire::standard().departure(review, side) {
                Some(Departure::Left { ply, played, answer, place }) => {
                    let detail = format!(
                        "At move {ply}, {name} left the repertoire: it has column {}, not {}",
                        voice.column(answer),
                        voice.column(played)
                    );
                    let command = Command::Practise(Series::Card(place));
                    blocks.push(Block::Item(self.item("Learn that card", detail, command)));
                }
                Some(Departure::Followed { ply }) => {
                    blocks.push(note(format!("{name} followed the repertoire to move {ply}.")))
                }
                None => {}
            }
        }
        blocks
    }
}
