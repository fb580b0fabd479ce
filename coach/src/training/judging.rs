//! What a move or a hint does to a practice.

use connect4_core::{Cell, Column, MoveError};
use connect4_solver::{Score, Verdict};

use super::exercise::{Exercise, Kind};
use super::opponent::Opponent;
use super::practice::{Feedback, Practice};
use crate::oracle::Oracle;
use crate::puzzle::Result;
use crate::why::{Idea, Why, is_flaw, is_slip};

impl Practice {
    pub(super) fn after_move(
        mut self,
        column: Column,
        opponent: &mut Opponent,
        oracle: &mut Oracle,
    ) -> Result<Self> {
        if !self.awaits_move() {
            return Err(MoveError::GameOver.into());
        }
        let board = *self.board();
        let after = board.after(column)?;
        let score = -oracle.solve(&after)?;
        let kind = self.exercise.kind;
        self.point = None;
        if self.is_wrong(score) {
            return self.refute(column, score, oracle);
        } else if kind == Kind::Card {
            return self.answer_card(column, score, oracle);
        }
        let answer = match kind {
            Kind::Drill => opponent.reply(&after, oracle)?,
            _ => oracle.move_achieving(&after, -score)?,
        };
        for column in [column].into_iter().chain(answer) {
            self.game.play(column)?;
        }
        let solves = matches!(kind, Kind::Defence | Kind::Mistake | Kind::Keep) && !self.is_solved;
        if solves {
            self.explain_subject(oracle)?;
        }
        let is_praised =
            solves || score.verdict() != Verdict::Loss && !is_flaw(&board, score, self.score);
        self.feedback = match answer {
            Some(answer) if !is_praised => Feedback::Answered(answer),
            _ => Feedback::Right { answer },
        };
        self.is_solved |= solves || self.board().is_over() && !self.is_lost();
        self.score = oracle.solve(self.board())?;
        self.hints = 0;
        Ok(self)
    }

    /// Whether a move of this `score` is refused.
    fn is_wrong(&self, score: Score) -> bool {
        match self.exercise.kind {
            Kind::Win => score != self.score,
            _ => is_slip(self.board(), score, self.score),
        }
    }

    fn refute(mut self, column: Column, score: Score, oracle: &mut Oracle) -> Result<Self> {
        let board = *self.board();
        let why = if self.exercise.kind == Kind::Drill {
            let loses = score.verdict() == Verdict::Loss;
            let why = Why::slip(&board, column, loses, oracle, oracle.limits)?;
            self.slip = Some(Exercise::new(Kind::Mistake, self.game.clone(), why.as_ref()));
            why
        } else if score.verdict() == Verdict::Win {
            // The way to the win would give the answer away.
            None
        } else {
            Why::refutation(&board, column, oracle)?
        };
        self.note_slip();
        self.feedback = Feedback::Wrong { column, score, why: why.map(Box::new) };
        Ok(self)
    }

    /// Judges a move that is no slip against the card's own.
    fn answer_card(mut self, column: Column, score: Score, oracle: &mut Oracle) -> Result<Self> {
        let board = *self.board();
        let own = self.exercise.subject.unwrap_or(column);
        let is_lost = score.verdict() == Verdict::Loss;
        let mut answers_to = |column| {
            if is_lost { oracle.right_answers(&board, column) } else { Ok(None) }
        };
        let answers = answers_to(column)?;
        let is_mirror_image = board.after(column)? == board.after(own)?.mirrored();
        if column == own || is_mirror_image {
            self.exercise.subject = Some(column);
            self.explain_subject(oracle)?;
            self.game.play(column)?;
            self.is_solved = true;
            self.feedback = Feedback::Learnt { score, answers };
        } else if answers > answers_to(own)? {
            self.note_slip();
            self.feedback = Feedback::EasyToAnswer { column, answers: answers.unwrap_or(0) };
        } else {
            self.feedback = Feedback::AlsoGood(column);
        }
        Ok(self)
    }

    fn explain_subject(&mut self, oracle: &mut Oracle) -> Result<()> {
        let exercise = &self.exercise;
        if let (Some(subject), Some(_)) = (exercise.subject, exercise.idea) {
            // The subject may be a trap, and the player has just found a better move.
            let why = Why::refutation(exercise.game.board(), subject, oracle)?;
            self.point = why.map(Box::new);
        }
        Ok(())
    }

    /// `wanted` is a right move to prefer to the others.
    pub(super) fn after_hint(
        mut self,
        wanted: Option<Column>,
        oracle: &mut Oracle,
    ) -> Result<Self> {
        let board = *self.board();
        let best = oracle.solver.best_moves(&board, oracle.limits)?.first().copied();
        let column = self.right_subject(oracle)?.or(wanted).or(best);
        let column = column.filter(|_| self.awaits_move()).ok_or(MoveError::GameOver)?;
        let (idea, cells) = self.clues(column, oracle)?;
        let mut steps = Vec::new();
        // A win in one has no idea to hint at.
        if idea.is_short() && idea != Idea::WinAtOnce {
            steps.push(Feedback::IdeaHint(idea));
            steps.extend((!cells.is_empty()).then_some(Feedback::CellsHint(cells)));
        }
        if let Some(tactic) = self.tactic().filter(|tactic| tactic.len() > steps.len()) {
            steps = tactic.into();
        }
        self.feedback = steps.into_iter().nth(self.hints).unwrap_or(Feedback::MoveHint(column));
        self.hints += 1;
        self.point = None;
        self.note_slip();
        Ok(self)
    }

    /// The move that the exercise is about or its reason names, if that would be right now.
    fn right_subject(&self, oracle: &mut Oracle) -> Result<Option<Column>> {
        let is_at_start = self.board() == self.exercise.game.board();
        let subject = self.exercise.subject.or(self.exercise.better).filter(|_| is_at_start);
        let Some(subject) = subject else { return Ok(None) };
        let score = -oracle.solve(&self.board().after(subject)?)?;
        Ok((!self.is_wrong(score)).then_some(subject))
    }

    /// A rated puzzle can be worked out to its end, so its full reason is a fair hint.
    fn tactic(&self) -> Option<[Feedback; 2]> {
        let exercise = &self.exercise;
        let is_fair = exercise.rating.is_some() && self.board() == exercise.game.board();
        let theme = exercise.theme.filter(|_| is_fair && !exercise.cells.is_empty())?;
        Some([Feedback::ThemeHint(theme), Feedback::CellsHint(exercise.cells.clone())])
    }

    /// The idea of the position on show, and the threats that its short reason names.
    fn clues(&self, right: Column, oracle: &mut Oracle) -> Result<(Idea, Vec<Cell>)> {
        let exercise = &self.exercise;
        let is_at_start = self.board() == exercise.game.board();
        let column = match (exercise.subject, exercise.idea) {
            (Some(_), None) if is_at_start => return Ok((Idea::Opening, Vec::new())),
            (Some(subject), _) if is_at_start => subject,
            (None, Some(idea)) if is_at_start => return Ok((idea, exercise.clues.clone())),
            // The reason for a lost side's move is the opponent's, and no help in finding it.
            _ if self.score.verdict() == Verdict::Loss => return Ok((Idea::LongPlay, Vec::new())),
            _ => right,
        };
        let why = Why::column(self.board(), column, oracle.solver, oracle.limits)?;
        Ok(why.map(|why| (why.idea, why.sketch.threat_cells())).unwrap_or_default())
    }
}
