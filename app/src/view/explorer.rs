//! The opening explorer.

use connect4_core::text::count;
use connect4_core::{Column, Voice};

use super::parts::{Block, View};
use super::scene::Scene;
use crate::command::Command;
use crate::learning::{Repertoire, Series};
use crate::state::App;
use crate::thinking::{Answer, JobKind};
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
        let board = self.game().board();
        let (_, answer) = Repertoire::standard().find(board)?;
        Some(format!("The move to remember here is {}.", voice.one_move(board, answer)))
    }

    pub(super) fn explorer_panel(&self, voice: Voice) -> Vec<Block> {
        let game = &self.exercises.place.explored;
        let board = game.board();
        let item = |column| {
            let title = voice.one_move(board, column);
            let detail = self.explored_column(column);
            Block::Item(self.item(&title, &detail, Command::Drop(column)))
        };
        let mut blocks = Vec::from_iter(board.legal_moves().map(item));
        let other = board.to_move().opponent();
        let label = format!("Drill as {}", voice.side(other));
        let mut controls = vec![self.control(label, Command::Drill(game.clone().into(), other))];
        if let Some((place, _)) = Repertoire::standard().find(board) {
            controls
                .push(self.control("Learn this opening", Command::Practise(Series::Card(place))));
        }
        blocks.push(Block::Controls(controls));
        blocks
    }

    /// A column's verdict, the right answers that it leaves, and the player's own results after it.
    fn explored_column(&self, column: Column) -> String {
        let board = self.exercises.place.explored.board();
        let mut text = "...".to_owned();
        if let Some(Answer::Verdicts(verdicts)) = self.jobs.answer(JobKind::Analysis) {
            if let Some(bounds) = verdicts.analysis.get(column) {
                text = capitalised(bounds.describe_move(board));
            }
            if let Some(answers) = verdicts.traps.as_ref().and_then(|traps| traps.answers(column)) {
                text += &format!(", and leaves {}", count(answers, "right answer"));
            }
        }
        let Ok(after) = board.after(column) else { return text };
        for (has_moved, how) in [(true, "Playing it"), (false, "Facing it")] {
            let [won, drawn, lost] = self.progress().results_after(&after, has_moved);
            if won + drawn + lost > 0 {
                text += &format!(". {how}, you won {won}, drew {drawn} and lost {lost}");
            }
        }
        text
    }
}
