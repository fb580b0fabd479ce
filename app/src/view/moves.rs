//! The list of a game's moves, and its variations.

use std::iter::zip;

use connect4_coach::review::{Grade, Move, Review};
use connect4_core::{Board, Column, Voice};

use super::parts::{Block, Control};
use crate::command::Command;
use crate::state::App;

/// The moves of a variation that its label gives.
const GLIMPSE: usize = 4;

#[derive(Debug)]
pub struct MoveItem {
    pub ply: usize,
    /// Such as `3. c2??`. Only the first of the two moves that share a number shows it.
    pub short: String,
    /// The same in full, for those who listen.
    pub label: String,
    pub grade: Option<Grade>,
}

impl MoveItem {
    fn new(board: &Board, column: Column, graded: Option<&Move>, voice: Voice) -> Self {
        let grade = graded.and_then(Move::shown_grade);
        let mark = match (graded, grade) {
            (_, Some(grade)) => grade.mark(),
            (Some(Move { estimated: Some(own), .. }), None) if own.grade.is_error() => {
                &format!(" ({})", own.grade.mark())
            }
            (Some(played), None) if played.is_flawed() => Grade::Inaccuracy.mark(),
            _ => "",
        };
        let (number, name) = (board.move_number(), voice.short_move(board, column));
        let is_first = board.to_move() == board.first();
        let short =
            if is_first { format!("{number}. {name}{mark}") } else { format!("{name}{mark}") };
        let mut label = format!("{}'s move {number}: {name}", voice.side(board.to_move()));
        label.extend(graded.map(|played| format!(", {}", played.grade_in_words())));
        Self { ply: board.ply() + 1, short, label, grade }
    }
}

impl App {
    /// The moves of the line on show with the grades that `review` has for them, and the variations.
    pub(super) fn lines(&self, review: Option<&Review>, voice: Voice) -> Vec<Block> {
        let game = self.session().whole_line();
        let item = |(index, (board, column)): (usize, (&Board, Column))| {
            let graded = review
                .and_then(|review| review.moves().get(index))
                .filter(|played| played.board == *board && played.column == column);
            MoveItem::new(board, column, graded, voice)
        };
        let items = game.boards().iter().zip(game.moves()).enumerate().map(item).collect();
        let mut blocks = vec![Block::Moves(items, self.session().board().ply())];
        blocks.extend(self.variations(voice).map(Block::Controls));
        let actions = [
            self.control("Make it the game", Command::Promote(None)),
            self.control("Delete variation", Command::DeleteLine(None)),
            self.control("Bring back a deleted variation", Command::RestoreLine),
        ];
        let actions = Vec::from_iter(actions.into_iter().filter(|action| action.is_enabled));
        blocks.extend((!actions.is_empty()).then_some(Block::Controls(actions)));
        blocks
    }

    fn variations(&self, voice: Voice) -> Option<Vec<Control>> {
        let session = self.session();
        let lines = session.line_moves();
        let on_show = session.line_number();
        let control = |(number, moves): (usize, &Vec<Column>)| {
            let shared = |other: &Vec<_>| zip(moves, other).take_while(|(a, b)| a == b).count();
            let (before, own) = moves.split_at(lines[..number].iter().map(shared).max()?);
            let fork = session.game().start().after_moves(before).ok()?;
            let glimpse = voice.line(&fork, &own[..own.len().min(GLIMPSE)]);
            let more = if own.len() > GLIMPSE { " ..." } else { "" };
            Some(Control {
                label: format!("From move {}: {glimpse}{more}", fork.move_number()),
                command: Command::ShowLine(number),
                is_enabled: true,
                is_selected: Some(number == on_show),
            })
        };
        (lines.len() > 1).then(|| lines.iter().enumerate().filter_map(control).collect())
    }
}
