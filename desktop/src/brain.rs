//! Every question that the app can ask, and the thinking that answers it. Both can be written as
//! JSON, so that the thinking can happen in a thread or in a Web Worker alike.

use std::time::Duration;

use connect4_core::{Board, Column, Game};
use connect4_solver::review::Review;
use connect4_solver::training::{Practice, Task, Trainer};
use connect4_solver::why::Why;
use connect4_solver::{
    Analysis, Choice, Computer, Config, Count, Estimate, Limits, Solver, Strategy,
};
use serde::{Deserialize, Serialize};

/// The seconds for each pass of an analysis and of a review. Each pass shows what it has proved.
const ANALYSIS_PASSES: [f64; 4] = [0.4, 1.0, 4.0, 15.0];
const REVIEW_PASSES: [f64; 2] = [2.0, 15.0];
/// The share of an analysis pass that is added for guessing at the unsolved columns.
const GUESSING_SHARE: f64 = 0.3;
const COUNTING: f64 = 3.0;
const EXPLAINING: f64 = 5.0;
const TRAINING: f64 = 30.0;

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub(crate) enum Question {
    Move(Board, Strategy),
    Count(Board),
    Analyze(Board),
    Why(Board),
    Review { start: Board, moves: Vec<Column>, is_patient: bool },
    Train(Task),
}

impl Question {
    pub(crate) fn review(game: &Game, is_patient: bool) -> Self {
        Self::Review { start: *game.start(), moves: game.moves(), is_patient }
    }
}

/// What is known of a position's columns.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Verdicts {
    pub analysis: Analysis,
    /// Guesses, if some column is not solved.
    pub estimates: Vec<(Column, Estimate)>,
}

#[derive(Serialize, Deserialize)]
pub(crate) enum Answer {
    Move(Choice),
    Count(String),
    Verdicts(Verdicts),
    Why(Box<Why>),
    Review(Review),
    Practice(Box<Practice>),
    /// Why there is no answer.
    Refused(String),
}

/// What lasts from one question to the next.
pub(crate) struct Brain {
    computer: Computer,
    solver: Solver,
    trainer: Trainer,
}

impl Brain {
    pub(crate) fn new(seed: u64, config: &Config) -> Self {
        Self {
            computer: Computer::with_config(seed, config.clone()),
            solver: Solver::new(config.clone()),
            trainer: Trainer::new(seed),
        }
    }

    /// It may give several answers, each better than the last.
    pub(crate) fn think(&mut self, question: Question, limits: &Limits, give: &dyn Fn(Answer)) {
        if let Err(error) = self.try_to_answer(question, limits, give) {
            give(Answer::Refused(error.to_string()));
        }
    }

    fn try_to_answer(
        &mut self,
        question: Question,
        limits: &Limits,
        give: &dyn Fn(Answer),
    ) -> Result<(), Box<dyn std::error::Error>> {
        let within = |seconds| limits.clone().within(Duration::from_secs_f64(seconds));
        match question {
            Question::Move(board, strategy) => {
                give(Answer::Move(
                    self.computer.choose(strategy, &board, limits).ok_or("the game is over")?,
                ));
            }
            Question::Count(board) => give(Answer::Count(
                Count::games(&board, Count::DEFAULT_CAP, &within(COUNTING)).to_string(),
            )),
            Question::Analyze(board) => {
                let mut estimates = Vec::new();
                for seconds in ANALYSIS_PASSES {
                    let analysis = self.solver.analyze(&board, &within(seconds))?;
                    let is_last = analysis.is_complete() || limits.reached();
                    if !is_last && analysis.columns().any(|(_, bounds)| bounds.verdict().is_none())
                    {
                        estimates = Estimate::columns(&board, &within(GUESSING_SHARE * seconds));
                    }
                    give(Answer::Verdicts(Verdicts { analysis, estimates: estimates.clone() }));
                    if is_last {
                        break;
                    }
                }
            }
            Question::Why(board) => {
                match Why::position(&board, &mut self.solver, &within(EXPLAINING)) {
                    Err(error) if error.bounds().is_some() => {
                        return Err("it could not be solved in time".into());
                    }
                    why => give(Answer::Why(Box::new(why?.ok_or("the game is over")?))),
                }
            }
            Question::Review { start, moves, is_patient } => {
                let mut game = Game::new(start);
                moves.into_iter().try_for_each(|column| game.play(column).map(drop))?;
                for seconds in REVIEW_PASSES {
                    let review = Review::of(&game, &mut self.solver, &within(seconds))?;
                    let has_gaps = review.moves().iter().any(|played| played.grade().is_none());
                    give(Answer::Review(review));
                    if !has_gaps || !is_patient || limits.reached() {
                        break;
                    }
                }
            }
            Question::Train(task) => {
                give(Answer::Practice(Box::new(self.trainer.carry_out(
                    task,
                    &mut self.solver,
                    &within(TRAINING),
                )?)));
            }
        }
        Ok(())
    }
}

/// What a question's thinking reports.
#[derive(Serialize, Deserialize)]
pub(crate) enum Report {
    Answer(Answer),
    Done,
    /// It panicked.
    Failed,
}
