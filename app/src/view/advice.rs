//! What is said of a game as a whole: who played, how it ended, what decided it, and its opening.

use connect4_coach::review::Review;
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

    /// What decided the reviewed game.
    pub fn decision(&self, review: &Review, voice: Voice) -> Option<String> {
        if self.is_of_the_game(review) {
            self.saved().decision(review, voice)
        } else {
            Some(review.summary(voice))
        }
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
        let people = Side::BOTH.into_iter().filter(|side| players[side.index()] == Seat::Human);
        let item = |Departure { played, answer, place }: Departure<'_>| {
            let better = played.why.as_ref().and_then(|why| why.better_move());
            let is_another = better.is_some_and(|cell| cell.column != answer);
            let which = if is_another { "another" } else { "one" };
            let answer = voice.one_move(&played.board, answer);
            let detail = format!(
                "In place of {}, {which} good move to remember is {answer}",
                played.title(voice)
            );
            Block::Item(self.item(
                "Learn this opening",
                &detail,
                Command::Practise(Series::Card(place)),
            ))
        };
        people.filter_map(|side| Repertoire::standard().departure(review, side)).map(item).collect()
    }
}
