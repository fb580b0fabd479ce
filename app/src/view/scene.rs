//! Everything that the board shows.

use connect4_coach::why::{Idea, Shares, Why};
use connect4_core::text::{count, joined};
use connect4_core::{Board, Cell, Column, Game, Side, Voice};
use connect4_solver::Chance;

use crate::thinking::Verdicts;

#[derive(Debug, Default)]
pub struct Scene {
    pub board: Board,
    /// Discs to show in place of the board's, which need not make a legal position.
    pub loose: Option<Vec<Vec<Side>>>,
    pub last: Option<Cell>,
    /// Whether a person may drop a disc now.
    pub playable: bool,
    /// Whether the arrow keys step through the game, and so do not pick a column.
    pub arrows_step: bool,
    /// For the side to move on `board`.
    pub verdicts: Option<Verdicts>,
    /// Empty cells to point out as good moves.
    pub suggested: Vec<Cell>,
    /// Whether those only look good.
    pub is_suggestion_estimated: bool,
    /// An empty cell to point out as the mistake that was played.
    pub faulted: Option<Cell>,
    /// Moves to show as numbered discs, without playing them.
    pub line: Vec<Column>,
    /// Cells that would complete a line, and for whom. A hint does not say.
    pub threats: Vec<(Cell, Option<Side>)>,
    /// The cells that each side will get.
    pub shares: Vec<(Cell, Side)>,
    /// Whether a person has just won the game or solved the exercise.
    pub is_players_win: bool,
    /// The move that decided a game which has ended.
    pub deciding: Option<Cell>,
}

impl Scene {
    pub(super) fn of(board: Board) -> Self {
        Self { board, ..Self::default() }
    }

    pub(super) fn of_game(game: &Game) -> Self {
        Self { last: game.last_move(), ..Self::of(*game.board()) }
    }

    pub fn discs(&self, column: Column) -> Vec<Side> {
        match &self.loose {
            Some(columns) => columns[column.index()].clone(),
            None => self.board.discs(column).collect(),
        }
    }

    pub(super) fn mark(&mut self, Marks { moves, threats, shares }: Marks<'_>) {
        self.line = moves.to_vec();
        self.threats.extend(threats.into_iter().map(|(cell, side)| (cell, Some(side))));
        if let Some(shares) = shares {
            self.shares.extend(shares.upper.iter().map(|&cell| (cell, shares.follower)));
            self.shares.extend(shares.lower.iter().map(|&cell| (cell, shares.follower.opponent())));
        }
    }

    /// Adds both sides' threats, as they stand after the line.
    pub(super) fn show_threats(&mut self) {
        let end = self.board.after_moves(&self.line).unwrap_or(self.board);
        for side in Side::BOTH.into_iter().filter(|_| !end.is_over()) {
            for threat in end.threats(side).map(|cell| (cell, Some(side))) {
                if !self.threats.contains(&threat) {
                    self.threats.push(threat);
                }
            }
        }
    }

    /// The estimated chance of a column whose outcome is not proved.
    pub fn chance(&self, column: Column) -> Option<Chance> {
        let mut chances = self.verdicts.as_ref()?.chances();
        chances.find(|&(own, _)| own == column).map(|(_, chance)| chance)
    }

    /// The right answers that a move in `column` leaves, for a side that cannot win.
    pub fn answers(&self, column: Column) -> Option<usize> {
        self.verdicts.as_ref()?.traps.as_ref()?.answers(column)
    }

    pub fn verdict_in_words(&self, column: Column, voice: Voice) -> Option<String> {
        let bounds = self.verdicts.as_ref()?.analysis.get(column)?;
        let mut words = format!(
            "{} {}",
            voice.one_move(&self.board, column),
            bounds.describe_move(&self.board)
        );
        if let Some(chance) = self.chance(column) {
            words += &format!("; its estimated chance is {chance}");
        }
        if self.verdicts.as_ref()?.likely_best() == Some(column) {
            words += ", and it looks best";
        }
        if let Some(answers) = self.answers(column) {
            words += &format!(", and leaves {}", count(answers, "right answer"));
        }
        Some(words)
    }

    pub fn last_move_in_words(&self, voice: Voice) -> Option<String> {
        let mover = voice.side(self.board.to_move().opponent());
        Some(format!("{mover} played {}.", self.last?))
    }

    /// The column in which a set-up differs from the one `before`, if there is only one.
    pub fn column_set_up_since(&self, before: &Self) -> Option<Column> {
        let pairs = self.loose.as_ref()?.iter().zip(before.loose.as_ref()?);
        let columns = self.board.size().columns().zip(pairs);
        let mut changed = columns.filter(|(_, (new, old))| new != old).map(|(column, _)| column);
        changed.next().filter(|_| changed.next().is_none())
    }

    /// A column's discs, from the bottom.
    pub fn column_in_words(&self, column: Column, voice: Voice) -> String {
        let discs = joined(self.discs(column).into_iter().map(|side| voice.side(side)), " ");
        let contents = if discs.is_empty() { "empty" } else { &discs };
        format!("Column {}: {contents}", voice.column(column))
    }

    /// The numbered discs, threats and shares, for those who cannot see them.
    pub fn marks_in_words(&self, voice: Voice) -> Option<String> {
        let mut sentences = Vec::new();
        if !self.line.is_empty() {
            let cells = voice.line(&self.board, &self.line);
            sentences.push(format!("Numbered discs at {cells}."));
        }
        for side in Side::BOTH {
            let threats = self.threats.iter().filter(|(_, owner)| *owner == Some(side));
            let threats = joined(threats.map(|(cell, _)| cell), ", ");
            let shares = self.shares.iter().filter(|(_, owner)| *owner == side);
            let shares = joined(shares.map(|(cell, _)| cell), ", ");
            for (verb, cells) in [("threatens", threats), ("will get", shares)] {
                if !cells.is_empty() {
                    sentences.push(format!("{} {verb} {cells}.", voice.side(side)));
                }
            }
        }
        (!sentences.is_empty()).then(|| sentences.join(" "))
    }
}

/// What is drawn on the board with a reason.
#[derive(Debug)]
pub struct Marks<'a> {
    pub moves: &'a [Column],
    /// These two stand after the moves.
    pub threats: Vec<(Cell, Side)>,
    pub shares: Option<&'a Shares>,
}

impl<'a> Marks<'a> {
    pub fn short(why: &'a Why) -> Self {
        let is_about_shares = why.idea == Idea::FollowUp && why.sketch.moves == why.moves;
        let shares = why.shares.as_ref().filter(|_| is_about_shares);
        Self { moves: &why.sketch.moves, threats: why.sketch.threats.clone(), shares }
    }

    pub fn full(why: &'a Why) -> Self {
        let threats = why.cells.iter().filter_map(|&cell| Some((cell, why.side?))).collect();
        Self { moves: &why.moves, threats, shares: why.shares.as_ref() }
    }

    /// Leaves out the last `moves`, and what stands only after them.
    pub(super) fn without_last(self, moves: usize) -> Self {
        if moves == 0 {
            return self;
        }
        let moves = &self.moves[..self.moves.len().saturating_sub(moves)];
        Self { moves, threats: Vec::new(), shares: None }
    }
}
