//! What is said of a game as a whole: who played, how it ended, what decided it, and its opening.

use connect4_coach::review::{Move, Review};
use connect4_core::{Side, Voice};

use super::parts::Block;
use crate::command::Command;
use crate::learning::{Departure, Repertoire, Series};
use crate::session::Seat;
use crate::state::App;
use crate::thinking::{Answer, JobKind};

impl App {
    /// The review of the game on show, once there is one.
    pub(super) fn latest_review(&self) -> Option<&Review> {
        let review = |kind| match self.jobs.answer(kind)? {
            Answer::Review(review) => Some(review),
            _ => None,
        };
        review(JobKind::Advice).or_else(|| review(JobKind::Review))
    }

    /// Whether `review` is of the game itself, and not of a variation or of a part.
    fn is_of_the_game(&self, review: &Review) -> bool {
        review.moves().iter().map(|played| &played.column).eq(self.current.record.moves())
    }

    /// The move that decided the reviewed game. None does if it was forfeited.
    pub(super) fn deciding_move<'a>(&self, review: &'a Review) -> Option<&'a Move> {
        let is_forfeited = self.session().forfeit().is_some() && self.is_of_the_game(review);
        review.deciding_move().filter(|_| !is_forfeited)
    }

    /// Who played the reviewed game, how it ended, and the move that decided it.
    pub fn story(&self, review: &Review, voice: Voice) -> Vec<String> {
        if self.is_of_the_game(review) {
            self.saved().story(review, voice)
        } else {
            vec![review.summary(voice)]
        }
    }

    /// Where a person's flawed move left the repertoire in the game on show, and the way to that card.
    pub fn departure(&self, voice: Voice) -> Vec<Block> {
        let Some(review) = self.latest_review() else { return Vec::new() };
        let players = &self.current.record.game.players;
        let mut blocks = Vec::new();
        for side in Side::BOTH.into_iter().filter(|side| players[side.index()] == Seat::Human) {
            let name = voice.side(side);
            match Repertoire::standard().departure(review, side) {
                Some(Departure::Left { ply, played, answer, place }) => {
                    let [answer, played] = [answer, played].map(|column| voice.column(column));
                    let detail = format!(
                        "At move {ply}, {name} left the repertoire: it has column {answer}, not {played}"
                    );
                    let command = Command::Practise(Series::Card(place));
                    blocks.push(Block::Item(self.item("Learn that card", &detail, command)));
                }
                Some(Departure::Followed { ply }) => {
                    let text = format!("{name} followed the repertoire to move {ply}.");
                    blocks.push(Block::Note(text));
                }
                None => {}
            }
        }
        blocks
    }
}
