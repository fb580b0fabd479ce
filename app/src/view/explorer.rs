//! The opening explorer, and the advice after a game, which leads to the opening's cards.

use connect4_core::text::count;
use connect4_core::{Board, Column, Game, Side, Voice};
use connect4_solver::review::Review;
use connect4_solver::session::Seat;

use super::panels::note;
use super::parts::{Block, Control, View};
use super::scene::Scene;
use crate::command::Command;
use crate::learning::{Departure, Learner, Repertoire, Series};
use crate::state::App;
use crate::thinking::{Answer, Errand, Verdicts};
use crate::words::capitalised;

impl App {
    pub(super) fn explorer_view(&self, voice: Voice) -> View {
        let board = self.game().board();
        let mut scene =
            Scene { playable: !board.is_over(), arrows_step: true, ..Scene::of_game(self.game()) };
        let card = Repertoire::standard().find(board);
        scene.suggested.extend(card.and_then(|(_, answer)| board.landing(answer).ok()));
        let mut view = View::new(scene, format!("Explorer: {}", board.status_as(voice)));
        view.coach.extend(self.card_in_words(voice).map(Block::Text));
        view
    }

    /// What the repertoire has for the board on show.
    pub fn card_in_words(&self, voice: Voice) -> Option<String> {
        let (_, answer) = Repertoire::standard().find(self.game().board())?;
        Some(format!("The repertoire plays column {}.", voice.column(answer)))
    }

    pub(super) fn explorer_panel(&self, learner: &Learner<'_>, voice: Voice) -> Vec<Block> {
        let game = &self.learning.place.explored;
        let board = game.board();
        let verdicts = match self.jobs.answer(Errand::Analysis) {
            Some(Answer::Verdicts(verdicts)) => Some(verdicts),
            _ => None,
        };
        let item = |column| {
            let detail = column_in_words(board, column, verdicts, learner);
            Block::Item(self.item(
                format!("Column {}", voice.column(column)),
                detail,
                Command::Drop(column),
            ))
        };
        let mut blocks = Vec::from_iter(board.legal_moves().map(item));
        let mut controls = self.drills_from(game, voice);
        if let Some((place, _)) = Repertoire::standard().find(board) {
            controls.push(self.control("Learn this card", Command::Practise(Series::Card(place))));
        }
        blocks.push(Block::Controls(controls));
        blocks
    }

    pub(super) fn drills_from(&self, game: &Game, voice: Voice) -> Vec<Control> {
        let drill = |side| {
            self.control(
                format!("Drill as {}", voice.side(side)),
                Command::Drill(Box::new(game.clone()), side),
            )
        };
        Side::BOTH.map(drill).into()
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

    /// The move that decided the game on show, and then its opening.
    pub(super) fn advice_after_game(&self, voice: Voice) -> Vec<Block> {
        let summary = self.latest_review().map(|review| Block::Text(review.summary_as(voice)));
        summary.into_iter().chain(self.departure(voice)).collect()
    }

    /// Where a person's flawed move left the repertoire in the game on show, and the way to that card.
    pub fn departure(&self, voice: Voice) -> Vec<Block> {
        let Some(review) = self.latest_review() else { return Vec::new() };
        let session = self.session();
        let mut blocks = Vec::new();
        for side in Side::BOTH.into_iter().filter(|&side| *session.seat(side) == Seat::Human) {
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

/// A column's verdict, the right answers that it leaves, and the player's own results after it.
fn column_in_words(
    board: &Board,
    column: Column,
    verdicts: Option<&Verdicts>,
    learner: &Learner<'_>,
) -> String {
    let bounds = verdicts.and_then(|verdicts| verdicts.analysis.get(column));
    let mut text =
        bounds.map_or("...".to_owned(), |bounds| capitalised(bounds.describe_move(board)));
    if let Some(answers) = verdicts.and_then(|verdicts| verdicts.traps.as_ref()?.answers(column)) {
        text += &format!(", and leaves {}", count(answers, "right answer"));
    }
    let Ok(after) = board.after(column) else { return text };
    for (has_moved, how) in [(true, "Playing it"), (false, "Facing it")] {
        let [won, drawn, lost] = learner.results_after(&after, has_moved);
        if won + drawn + lost > 0 {
            text += &format!(". {how}, you won {won}, drew {drawn} and lost {lost}");
        }
    }
    text
}
