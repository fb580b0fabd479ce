//! `connect4 learn`: teaching the evaluator one board, by self-play.

use std::convert::Infallible;
use std::path::Path;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use connect4_arena::{Openings, Reply};
use connect4_core::text::count;
use connect4_core::{Game, Side, Size};
use connect4_solver::{Cancel, Evaluator, Learner, Limits};
use serde_json::json;

use crate::options::{Common, seconds};
use crate::output::{self, note, say};
use crate::progress::Progress;
use crate::{interrupt, lock};

/// The pace at the start. It is low, so that what is known already is refined and not shaken.
const FIRST_PACE: f32 = 0.1;
const SAVE_EVERY: Duration = Duration::from_secs(60);
/// The first match stops after this many pairs of games, this long, or this share of the time limit.
const MOST_PAIRS: usize = 500;
const LONGEST_MATCH: Duration = Duration::from_secs(5);
const MATCH_SHARE: f64 = 0.1;
const OPENING_PLIES: usize = 4;
const NODES_A_MOVE: u64 = 256;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// How long to learn for. Ctrl-C stops sooner, and keeps what was learnt
    #[arg(long, value_name = "SECONDS", default_value = "300", value_parser = seconds)]
    time_limit: Duration,
    /// Print a JSON object
    #[arg(long)]
    json: bool,
}

impl Args {
    pub(crate) fn run(self, common: &Common) -> Result<()> {
        let size = common.size()?;
        let seed = common.seed();
        let folder = Evaluator::user_folder().context("this system has no data folder")?;
        let path = Evaluator::path(&folder, size);
        let name = output::path(&path);
        let cannot_save = || format!("cannot save {name}");
        std::fs::create_dir_all(&folder).with_context(cannot_save)?;
        let _lock = lock::LockFile::take(&path).with_context(cannot_save)?;
        let start = Evaluator::open(&folder, size)?.unwrap_or_else(Evaluator::built_in);

        let match_time = self.time_limit.mul_f64(MATCH_SHARE).min(LONGEST_MATCH);
        let before =
            Match::play(&start, size, seed, MOST_PAIRS, &Limits::none().within(match_time))?;
        if !self.json {
            say!("Before, it takes {before} against the built-in evaluator.")?;
        }
        let learner = Learner::new(Some(&start), seed);
        let (learnt, games) =
            interrupt::catching(|cancel| self.teach(learner, size, &folder, cancel))?;
        note(format_args!(
            "Learnt from {} on {size}, and saved {name}. Removing that undoes it.",
            count(games, "game")
        ));
        interrupt::end_if_asked();

        let after = Match::play(&learnt, size, seed, before.pairs, &Limits::none())?;
        if self.json {
            let [before_share, after_share] = [&before, &after].map(Match::share);
            let report = json!({
                "games": games,
                "before": before_share,
                "after": after_share,
                "match_games": 2 * after.pairs,
                "file": path.to_string_lossy(),
            });
            say!("{report}")
        } else {
            say!("After, it takes {after}.")
        }
    }

    /// Plays until the time is up or `cancel` is thrown, and saves the result. Gives it, and the number of games.
    fn teach(
        &self,
        mut learner: Learner,
        size: Size,
        folder: &Path,
        cancel: &Cancel,
    ) -> Result<(Evaluator, usize)> {
        let progress = Progress::bar("seconds");
        let started = Instant::now();
        let mut saved = started;
        let mut games = 0;
        while started.elapsed() < self.time_limit && !cancel.is_cancelled() {
            let left = 1.0 - started.elapsed().div_duration_f32(self.time_limit);
            learner.play(size, FIRST_PACE * left.max(0.0));
            games += 1;
            progress.set(started.elapsed().as_secs() as usize, self.time_limit.as_secs() as usize);
            if saved.elapsed() >= SAVE_EVERY {
                learner.evaluator().save(folder, size)?;
                saved = Instant::now();
            }
        }
        let learnt = learner.finish();
        learnt.save(folder, size)?;
        Ok((learnt, games))
    }
}

/// Quick games against the built-in evaluator, with each opening played from both sides.
struct Match {
    pairs: usize,
    points: f64,
}

impl Match {
    /// It has at least one pair of games, whatever the limits.
    fn play(
        own: &Evaluator,
        size: Size,
        seed: u64,
        most_pairs: usize,
        limits: &Limits,
    ) -> Result<Self> {
        let built_in = Evaluator::built_in();
        let choose = |game: &Game| {
            let board = game.board();
            let evaluator = if board.to_move() == Side::X { own } else { &built_in };
            let moves = Vec::from_iter(board.legal_moves());
            let column = evaluator.choose(board, &moves, &Limits::none().nodes(NODES_A_MOVE));
            Ok::<_, Infallible>(Reply::untimed(Ok(column)))
        };
        let mut openings = Openings::at_most(size, OPENING_PLIES, seed);
        let mut result = Self { pairs: 0, points: 0.0 };
        while result.pairs == 0 || result.pairs < most_pairs && !limits.reached() {
            let opening = openings.another()?;
            for first in Side::BOTH {
                let Ok(played) = connect4_arena::play(opening.game(first), choose);
                result.points += played.share(Side::X);
            }
            result.pairs += 1;
        }
        Ok(result)
    }

    fn share(&self) -> f64 {
        self.points / (2 * self.pairs) as f64
    }
}

impl std::fmt::Display for Match {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let games = 2 * self.pairs;
        // Twice the standard error of a share near a half.
        let margin = 100.0 / (games as f64).sqrt();
        write!(
            f,
            "{:.0}% of the points in {games} quick games (give or take {margin:.0})",
            100.0 * self.share()
        )
    }
}
