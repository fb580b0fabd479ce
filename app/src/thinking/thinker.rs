//! The thinking itself. A front end runs it wherever suits it: at once, on a thread, or in a worker.

use std::time::Duration;

use connect4_coach::Traps;
use connect4_coach::review::Review;
use connect4_coach::training::Trainer;
use connect4_coach::why::Why;
use connect4_core::{Board, Column, Game};
use connect4_solver::{
    Analysis, Bounds, Chance, Choice, Computer, Config, Count, Estimate, Limits, SolveError,
    Solver, Strategy, Verdict,
};

use super::question::{Answer, Hint, Question, Verdicts};

/// The time that a hint which is not proved best gives to proving outcomes.
const HINT_PROVING: Duration = Duration::from_millis(400);
const ADVISING: Duration = Duration::from_secs(5);
const TRAPPING: Duration = Duration::from_secs(3);
const TRAINING: Duration = Duration::from_secs(30);
const GAME_OVER: &str = "the game is over";

/// Takes each answer as it is found.
type Give<'a> = &'a mut dyn FnMut(Answer);
type AnyError = Box<dyn std::error::Error>;

/// What lasts from one question to the next.
#[derive(Debug)]
pub struct Thinker {
    computer: Computer,
    solver: Solver,
    trainer: Trainer,
}

impl Thinker {
    pub fn new(seed: u64, config: &Config) -> Self {
        Self {
            computer: Computer::with_config(seed, config.clone()),
            solver: Solver::new(config.clone()),
            trainer: Trainer::new(seed),
        }
    }

    /// It may give several answers, each better than the last.
    pub fn think(&mut self, question: Question, limits: &Limits, give: &mut dyn FnMut(Answer)) {
        if let Err(error) = self.answer(question, limits, give) {
            give(Answer::Refused(error.to_string()));
        }
    }

    /// The answer to [`Question::Hint`], with another computer's move.
    pub fn hint_from(
        &mut self,
        computer: &mut Computer,
        board: Board,
        nodes: u64,
        limits: &Limits,
    ) -> Answer {
        let hint = Study { solver: &mut self.solver, board, limits }.hint(computer, nodes);
        hint.unwrap_or_else(|error| Answer::Refused(error.to_string()))
    }

    fn answer(&mut self, question: Question, limits: &Limits, give: Give) -> Result<(), AnyError> {
        let within = |time| limits.clone().within(time);
        let solver = &mut self.solver;
        match question {
            Question::Move(board, strategy) => {
                self.computer.prepare(strategy, board.size())?;
                let choice = self.computer.choose(strategy, &board, limits).ok_or(GAME_OVER)?;
                give(Answer::Move { column: choice.column, is_proved: choice.proved.is_some() });
            }
            Question::ProgramMove(..) => return Err("programs cannot be run here".into()),
            Question::Hint(board, nodes) => {
                give(Study { solver, board, limits }.hint(&mut self.computer, nodes)?);
            }
            Question::Why(board, column) => {
                let why = match column {
                    Some(column) => Why::column(&board, column, solver, &within(ADVISING)),
                    None => Why::position(&board, solver, &within(ADVISING)),
                };
                match why {
                    Err(error) if error.bounds().is_some() => give(Answer::Unsolved),
                    why => give(Answer::Why(Box::new(why?.ok_or(GAME_OVER)?))),
                }
            }
            Question::Solve(board, time) => give(Study { solver, board, limits }.solve(time)?),
            Question::Count(board, time) => {
                let count = Count::games(&board, Count::DEFAULT_CAP, &within(time));
                give(Answer::Count(count));
            }
            Question::Analyze(board, passes, nodes) => {
                Study { solver, board, limits }.analyze(passes, nodes, give)?
            }
            Question::Review { start, moves, passes, nodes } => {
                let game = Game::replay(start, &moves)?;
                for time in passes {
                    let review = Review::with_nodes(&game, solver, nodes, &within(time))?;
                    let is_last = review.moves().iter().all(|played| played.grade().is_some())
                        || limits.reached();
                    give(Answer::Review(review));
                    if is_last {
                        break;
                    }
                }
            }
            Question::Train(task) => {
                let practice = self.trainer.carry_out(task, solver, &within(TRAINING))?;
                give(Answer::Practice(Box::new(practice)));
            }
        }
        Ok(())
    }
}

/// The solver at work on one board.
struct Study<'a> {
    solver: &'a mut Solver,
    board: Board,
    limits: &'a Limits,
}

impl Study<'_> {
    fn within(&self, time: Duration) -> Limits {
        self.limits.clone().within(time)
    }

    fn hint(&mut self, computer: &mut Computer, nodes: u64) -> Result<Answer, AnyError> {
        let proved = computer.proved_move(&self.board, self.limits);
        let Some((column, score)) =
            proved.and_then(|(column, worth)| Some((column, worth.exact()?)))
        else {
            return Ok(Answer::Hint(self.likely_hint(computer, proved, nodes)?));
        };
        let mut hint = Hint::of(Choice { column, proved: Some(score) });
        let limits = self.within(TRAPPING);
        if score.verdict() == Verdict::Loss
            && let Ok(analysis) = self.solver.analyze(&self.board, &limits)
            && let Some(traps) = self.traps(&analysis, &limits)
        {
            hint.answers = traps.answers(column);
            let hardest = traps.hardest(&self.board, &analysis);
            let hardest = hardest.and_then(|column| Some((column, traps.answers(column)?)));
            match hardest.filter(|&(_, answers)| Some(answers) < hint.answers) {
                // It lasts as long, so there is nothing to choose between.
                Some((column, answers)) if analysis.best().contains(&column) => {
                    hint.choice.column = column;
                    hint.answers = Some(answers);
                }
                harder => hint.harder = harder,
            }
        }
        Ok(Answer::Hint(hint))
    }

    /// The move that looks best, unless the one that is `proved` to keep a win or a draw is sure of more.
    fn likely_hint(
        &mut self,
        computer: &mut Computer,
        proved: Option<(Column, Bounds)>,
        nodes: u64,
    ) -> Result<Hint, AnyError> {
        let analysis = self.solver.analyze_weak(&self.board, &self.within(HINT_PROVING))?;
        let estimate = self.estimate(nodes)?.unwrap_or_default().within(&analysis);
        let likely = estimate.best().and_then(|(column, _)| Some((column, analysis.get(column)?)));
        let least = |worth: Bounds| Chance::from(worth.lower.verdict());
        let surer = proved
            .filter(|&(_, worth)| estimate.best().is_none_or(|(_, best)| best < least(worth)));
        // A browser may have no evaluator, and the computer can do without.
        let played = || {
            let column = computer.choose(Strategy::Perfect, &self.board, self.limits)?.column;
            Some((column, analysis.get(column)?))
        };
        let (column, worth) = surer.or(likely).or_else(played).ok_or(GAME_OVER)?;
        let bounds = worth.verdict().map(|_| worth);
        let chance = estimate.get(column).filter(|_| bounds.is_none()).map(|own| own.within(worth));
        Ok(Hint { bounds, chance, ..Hint::of(Choice { column, proved: None }) })
    }

    /// `None` for a side that can win, which needs no traps, and if a limit is reached.
    fn traps(&mut self, analysis: &Analysis, limits: &Limits) -> Option<Traps> {
        let is_wanted = analysis.is_complete() && analysis.bounds()?.verdict()? != Verdict::Win;
        let traps = is_wanted.then(|| Traps::of(&self.board, self.solver, limits).ok())??;
        (!traps.is_empty()).then_some(traps)
    }

    fn solve(&mut self, time: Duration) -> Result<Answer, SolveError> {
        let limits = self.within(time);
        let score = match self.solver.solve(&self.board, &limits) {
            Ok(score) => score,
            Err(error) => return Ok(Answer::Solved(error.bounds().ok_or(error)?, Vec::new())),
        };
        let best = self.solver.best_moves(&self.board, &limits).unwrap_or_default();
        Ok(Answer::Solved(Bounds::exactly(score), best))
    }

    fn analyze(&mut self, passes: Vec<Duration>, nodes: u64, give: Give) -> Result<(), SolveError> {
        let mut estimate = None;
        for time in passes {
            let analysis = self.solver.analyze(&self.board, &self.within(time))?;
            if analysis.has_every_verdict() {
                estimate = None;
            } else if estimate.is_none() {
                estimate = self.estimate(nodes)?;
            }
            let estimate = estimate.clone().map(|estimate| estimate.within(&analysis));
            let verdicts = Verdicts { analysis, estimate, traps: None };
            let is_last = verdicts.analysis.is_complete() || self.limits.reached();
            give(Answer::Verdicts(verdicts.clone()));
            if is_last {
                if let Some(traps) = self.traps(&verdicts.analysis, &self.within(TRAPPING)) {
                    give(Answer::Verdicts(Verdicts { traps: Some(traps), ..verdicts }));
                }
                break;
            }
        }
        Ok(())
    }

    /// It is limited by nodes and not by time, so that a hint, an analysis and a review agree.
    fn estimate(&mut self, nodes: u64) -> Result<Option<Estimate>, SolveError> {
        let evaluator = self.solver.evaluator(self.board.size())?;
        Ok(evaluator.map(|own| own.estimate(&self.board, &self.limits.clone().nodes(nodes))))
    }
}
