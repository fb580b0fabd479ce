//! Testing the evaluator on positions that are hard to solve: do its moves keep the outcome, and do its chances come true?

use std::convert::Infallible;
use std::fs::{self, File};
use std::io::{Write, stderr, stdout};
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::Result;
use connect4_arena::{Reply, play};
use connect4_core::{Board, Column, Game, Side, Size};
use connect4_solver::{Chance, Config, Evaluator, Limits, Solver, Verdict};
use rand::rngs::ChaCha8Rng;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use serde::{Deserialize, Serialize};

/// Finding every column's outcome takes from about 1 s to about 30 s. Nodes, unlike seconds, repeat.
const FEWEST_NODES: u64 = 2_000_000;
const MOST_NODES: u64 = 60_000_000;
const MEGABYTES: usize = 128;
/// The games that the positions come from are played quickly, after a random opening, and with some random moves.
const NODES_A_MOVE: u64 = 256;
const OPENING_PLIES: usize = 6;
const STRAY_CHANCE: f64 = 0.1;
const THINKING: Duration = Duration::from_millis(50);
/// The stated chances that are tested, in percent. Each stands for those within five points of it.
const STATED: [f64; 5] = [10.0, 30.0, 50.0, 70.0, 90.0];

#[derive(clap::Args)]
pub(crate) struct Args {
    /// As ROWSxCOLS or ROWSxCOLSxCONNECT
    #[arg(default_values = ["7x9", "8x8", "6x10"], value_parser = crate::size)]
    sizes: Vec<Size>,
    /// Positions for each board. One takes several seconds to find and solve
    #[arg(long, default_value = "1000")]
    positions: usize,
    /// Where solved positions are kept, so that another run need not solve them again
    #[arg(long, default_value = "target/chances")]
    folder: PathBuf,
}

/// A position, the seed of its game, and each legal column's outcome.
#[derive(Serialize, Deserialize)]
struct Solved {
    seed: u64,
    board: Board,
    outcomes: Vec<(Column, Verdict)>,
}

impl Args {
    pub(crate) fn run(self) -> Result<()> {
        fs::create_dir_all(&self.folder)?;
        let mut sets = Vec::new();
        for &size in &self.sizes {
            let name = format!("{}.jsonl", crate::results::name(size));
            sets.push(gather(size, self.positions, &self.folder.join(name))?);
        }
        let mut out = stdout();
        writeln!(
            out,
            "| Board | Positions | The outcome can be thrown away | Kept | Stated 10% | 30% | 50% | 70% | 90% |"
        )?;
        for (size, set) in self.sizes.iter().zip(&sets) {
            writeln!(out, "| {size} | {} | {} |", set.len(), test(set)?.join(" | "))?;
        }
        Ok(())
    }
}

/// So many solved positions, each from a game of its own. New ones are added to the file at `path`.
fn gather(size: Size, count: usize, path: &Path) -> Result<Vec<Solved>> {
    let mut file = File::options().create(true).append(true).open(path)?;
    let kept = fs::read_to_string(path)?;
    let mut set =
        kept.lines().take(count).map(serde_json::from_str).collect::<Result<Vec<Solved>, _>>()?;
    let mut seed = set.last().map_or(0, |solved| solved.seed);
    while set.len() < count {
        seed += 1;
        if let Some(solved) = hard_position(size, seed)? {
            file.write_all((serde_json::to_string(&solved)? + "\n").as_bytes())?;
            set.push(solved);
            writeln!(stderr(), "{size}: {} of {count}", set.len())?;
        }
    }
    Ok(set)
}

/// The last position of a game that is hard to solve, unless it is too hard.
fn hard_position(size: Size, seed: u64) -> Result<Option<Solved>> {
    for board in game(size, seed).boards().into_iter().rev().filter(|board| !board.is_over()) {
        let mut solver = Solver::new(Config::default().book(None).memory(MEGABYTES));
        let analysis = solver.analyze_weak(&board, &Limits::none().nodes(MOST_NODES))?;
        if solver.nodes() >= FEWEST_NODES {
            let outcome =
                |(column, bounds): (_, connect4_solver::Bounds)| Some((column, bounds.verdict()?));
            let outcomes: Option<_> = analysis.columns().map(outcome).collect();
            return Ok(outcomes.map(|outcomes| Solved { seed, board, outcomes }));
        }
    }
    Ok(None)
}

fn game(size: Size, seed: u64) -> Game {
    let evaluator = Evaluator::built_in();
    let mut random = ChaCha8Rng::seed_from_u64(seed);
    let Ok(played) = play(Game::new(Board::new(size, Side::X)), |game| {
        let board = game.board();
        let moves = Vec::from_iter(board.legal_moves());
        let is_random = board.ply() < OPENING_PLIES || random.random_bool(STRAY_CHANCE);
        let stray = moves.choose(&mut random).copied().filter(|_| is_random);
        let best = || evaluator.choose(board, &moves, &Limits::none().nodes(NODES_A_MOVE));
        Ok::<_, Infallible>(Reply::untimed(Ok(stray.unwrap_or_else(best))))
    });
    played.game
}

/// The last cells of a set's row. The estimates are those of `connect4 estimate`.
fn test(set: &[Solved]) -> Result<Vec<String>> {
    let mut kept = Vec::new();
    let mut came_true = STATED.map(|_| Vec::new());
    for Solved { board, outcomes, .. } in set {
        let (estimate, _) = Solver::new(Config::default().book(None))
            .estimate(board, &Limits::none().within(THINKING))?;
        let best = outcomes.iter().map(|&(_, outcome)| outcome).max();
        let is_at_stake = outcomes.iter().any(|&(_, outcome)| Some(outcome) < best);
        for &(column, outcome) in outcomes {
            if is_at_stake && estimate.best().is_some_and(|(chosen, _)| chosen == column) {
                kept.push(f64::from(Some(outcome) == best));
            }
            let Some(stated) = estimate.get(column).filter(|chance| chance.verdict().is_none())
            else {
                continue;
            };
            if let Some(band) =
                STATED.iter().position(|middle| (100.0 * stated.share() - middle).abs() <= 5.0)
            {
                came_true[band].push(Chance::from(outcome).share());
            }
        }
    }
    let percent = |shares: &[f64]| 100.0 * shares.iter().sum::<f64>() / shares.len() as f64;
    let mut cells = vec![kept.len().to_string(), format!("{:.1}%", percent(&kept))];
    cells.extend(
        came_true.iter().map(|shares| format!("{:.0}% of {}", percent(shares), shares.len())),
    );
    Ok(cells)
}
