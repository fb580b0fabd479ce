//! Learning the board during a long solve, which takes short turns of searching and of practice.
//!
//! A practice game is one line of a proof. The prover takes the move that looks cheapest, and the other side
//! favours the costly ones, as the search's nodes do. The game ends as soon as a short search can settle it,
//! and the [`Student`] learns from what it met (temporal differences).
//!
//! Half the games start where the search has got to. Without those, one wrong opinion near the root can
//! hold the search for longer than all the practice saves.

use arrayvec::ArrayVec;
use connect4_core::Size;
use rand::rngs::ChaCha8Rng;
use rand::{RngExt, SeedableRng};

use super::children::{Children, Node};
use super::follower::{Follower, movers_task};
use super::masks::Masks;
use super::word::Bits;
use crate::Evaluator;
use crate::evaluator::{Example, Student, Task};

/// The games before the first turn of searching.
const FIRST_GAMES: u64 = 1_000;
/// In the long run there is a game for this many nodes, which is about a fifth of the time.
const NODES_A_GAME: f32 = 5_000.0;
/// The first games teach most, so at the start there are this many more for each of those.
const EAGERNESS: f32 = 16.0;
/// The eagerness halves over this many games, and so does the square of the pace.
const EARLY_GAMES: f32 = 5_000.0;
const FIRST_PACE: f32 = 0.5;

/// The nodes of the search that may end a game. It is tried where the forecast cost is near their logarithm.
const SETTLING_NODES: u64 = 100;
const SETTLING_COST: f32 = 5.1;
/// It is also tried where the cost is above this share of a failure's.
const SURE_TO_FAIL: f32 = 0.95;
/// The proofs of different replies share positions, so they cost only this power of their number.
const SHARING: f32 = 0.6;
const COST_A_PLY: f32 = 0.05;
/// How far chance moves a cost, when the prover and the other side choose.
const PROVERS_NOISE: f32 = 0.5;
const OTHERS_NOISE: f32 = 1.5;
const STRAY_CHANCE: f64 = 0.07;
/// How much of a later surprise is passed back to the move before.
const LAMBDA: f32 = 0.7;

/// The exact search, as a practice game uses it.
pub(super) trait Referee<B> {
    /// Whether the side to move reaches its target, and the nodes that showed it, if about `most` do.
    fn settle(&mut self, node: Node<B>, most: u64) -> Option<(bool, u64)>;
}

/// A position of a game.
struct Turn {
    example: Example,
    /// Its cost by the forecasts for its moves, or by a search.
    cost: f32,
    /// The forecast for the move that was played, unless that was random or there was none.
    played: Option<f32>,
}

/// A safe move: its forecast cost, and the node that it leads to.
type Forecast<B> = (f32, Node<B>);

pub(super) struct Practice {
    pub student: Student,
    follower: Follower,
    random: ChaCha8Rng,
    games: u64,
}

impl Practice {
    pub(super) fn new<B>(evaluator: &Evaluator, masks: &Masks<B>) -> Self {
        Self {
            student: Student::new(evaluator, (masks.rows * masks.cols) as usize),
            follower: Follower::new(masks),
            random: ChaCha8Rng::seed_from_u64(1),
            games: 0,
        }
    }

    /// 1 at the start, and ever less.
    fn youth(&self) -> f32 {
        1.0 / (1.0 + self.games as f32 / EARLY_GAMES)
    }

    /// The games to play before a turn of so many `nodes`.
    pub(super) fn games_due(&self, nodes: u64) -> u64 {
        let usual = nodes as f32 / NODES_A_GAME * (1.0 + EAGERNESS * self.youth());
        (usual as u64).max(FIRST_GAMES.saturating_sub(self.games))
    }

    /// Plays a game from `root`, or from a node on the `trail` that the search is on, and learns from it.
    pub(super) fn play<B: Bits>(
        &mut self,
        masks: &Masks<B>,
        root: Node<B>,
        trail: &[Node<B>],
        referee: &mut dyn Referee<B>,
    ) {
        self.games += 1;
        // The nodes near the root have more at stake.
        let place = (self.random.random::<f32>().powf(1.5) * trail.len() as f32) as usize;
        let start = trail.get(place).filter(|_| self.random.random()).map_or(root, |&node| node);
        let task = self.choose_task(masks, &start);
        let turns = self.game(masks, start, task, referee);

        let pace = FIRST_PACE * self.youth().sqrt();
        let mut later_cost = 0.0;
        for Turn { example, cost, played } in turns.into_iter().rev() {
            let surprise = played.map_or(0.0, |played| later_cost - played);
            later_cost = (cost + LAMBDA * surprise).clamp(0.0, self.student.failure_cost);
            self.student.learn(example, later_cost, pace, &mut self.random);
        }
    }

    /// Mostly the side with the easier task is the prover. The other must learn too, since it refutes the wrong moves.
    fn choose_task<B: Bits>(&mut self, masks: &Masks<B>, start: &Node<B>) -> Task {
        const LEAST_WEIGHT: f32 = 0.03;

        let board = self.follower.board_of(masks, start);
        let forecaster = self.student.forecaster();
        let tasks = [0, 1].map(|prover| Task { prover, ..movers_task(start) });
        let ease = |task| 1.0 - forecaster.cost(board, task) / forecaster.failure_cost;
        let [first, second] = tasks.map(|task| ease(task).powi(2) + LEAST_WEIGHT);
        tasks[usize::from(self.random.random::<f32>() * (first + second) < second)]
    }

    fn game<B: Bits>(
        &mut self,
        masks: &Masks<B>,
        mut node: Node<B>,
        task: Task,
        referee: &mut dyn Referee<B>,
    ) -> Vec<Turn> {
        let forecaster = self.student.forecaster();
        let failure_cost = forecaster.failure_cost;
        let mut expected = failure_cost / 2.0;
        let mut turns = Vec::new();
        loop {
            let board = self.follower.board_of(masks, &node);
            let is_provers = board.mover() == task.prover;
            let example = Student::example(board, task);
            let is_near_end = !(SETTLING_COST..SURE_TO_FAIL * failure_cost).contains(&expected);
            // Even one node finds a cover, or a move that leaves no safe reply.
            let most = if is_near_end && is_provers { SETTLING_NODES } else { 1 };
            if let Some((is_reached, nodes)) = referee.settle(node, most) {
                let cost =
                    if is_reached == is_provers { (nodes as f32).ln() } else { failure_cost };
                turns.push(Turn { example, cost, played: None });
                return turns;
            }

            let mut moves = ArrayVec::<Forecast<B>, { Size::MAX }>::new();
            for column in 0..masks.cols as usize {
                let after = Children::<B>::of(masks, &node, column);
                if after.live != 0 {
                    board.play(column);
                    moves.push((forecaster.cost(board, task), after.node(&node)));
                    board.undo(column);
                }
            }
            let cost = if is_provers { cost_of_one(&moves) } else { cost_of_all(&moves) };
            let is_stray = self.random.random_bool(STRAY_CHANCE);
            (expected, node) = self.choose(&moves, is_provers, is_stray);
            turns.push(Turn { example, cost, played: (!is_stray).then_some(expected) });
        }
    }

    fn choose<B: Bits>(
        &mut self,
        moves: &[Forecast<B>],
        is_provers: bool,
        is_stray: bool,
    ) -> Forecast<B> {
        let appeals = moves.iter().map(|forecast @ (cost, _)| {
            let luck = self.random.random::<f32>();
            let appeal = match is_provers {
                _ if is_stray => luck,
                true => PROVERS_NOISE * luck - cost,
                // With this noise, a move is taken about as often as its nodes are many (the Gumbel trick).
                false => cost - OTHERS_NOISE * (-luck.ln()).ln(),
            };
            (appeal, forecast)
        });
        *appeals.max_by(|one, other| one.0.total_cmp(&other.0)).expect("a node has a safe move").1
    }
}

/// The prover needs only its cheapest move.
fn cost_of_one<B>(moves: &[Forecast<B>]) -> f32 {
    moves.iter().fold(f32::MAX, |least, (cost, _)| least.min(*cost))
}

/// Each of the other side's moves needs a proof.
fn cost_of_all<B>(moves: &[Forecast<B>]) -> f32 {
    let most = moves.iter().fold(0.0, |most, (cost, _)| cost.max(most));
    let times_the_most: f32 = moves.iter().map(|(cost, _)| (cost - most).exp()).sum();
    most + SHARING * times_the_most.ln() + COST_A_PLY
}
