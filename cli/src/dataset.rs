//! `connect4 dataset`: exactly labelled positions, for training and testing agents.

use std::ops::RangeInclusive;
use std::path::PathBuf;

use anyhow::{Context, Result, bail, ensure};
use connect4_arena::dataset::{Form, Journal, Row, Sampler, Version};
use connect4_core::text::count;
use connect4_core::{Game, Size};
use connect4_solver::book::Shard;
use connect4_solver::{Cancel, Limits, Solver, Strategy, parallel};

use crate::interrupt;
use crate::options::{Common, Solving, between};
use crate::output::{self, note, usage};
use crate::progress::Progress;
use crate::solve::FULL;

/// With no book, a position with more empty cells than this may take very long.
const USUAL_EMPTY: usize = 30;
/// The last plies have few columns left to choose from.
const LAST_EMPTY: usize = 6;
/// Megabytes of table. Neighbouring rows share little, but a large set meets the same positions again.
const USUAL_MEMORY: usize = 512;

/// After passing over this many positions in a row, `--nodes` is taken to be too few for any.
const MOST_PASSED_IN_A_ROW: usize = 1000;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// How many positions, over all shards
    #[arg(long, value_name = "N", value_parser = between(1, 1_000_000_000))]
    count: usize,
    /// The file to write: .jsonl, .csv or .npz
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    /// The number of discs, both ends included [default: 0..36 on 6 by 7, and elsewhere those that leave 30 to 6 cells empty]
    #[arg(long, value_name = "A..B", value_parser = plies)]
    plies: Option<RangeInclusive<usize>>,
    /// Whose games the positions come from
    #[arg(long, default_value = "medium")]
    player: Strategy,
    /// Write only part I of N. The parts share no position, and together are the whole set
    #[arg(long, value_name = "I/N")]
    shard: Option<Shard>,
    /// Label only who wins: 1, 0 or -1
    #[arg(short, long)]
    weak: bool,
    /// Pass over a position that takes more nodes than this, and take another
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    nodes: Option<u64>,
    #[command(flatten)]
    solving: Solving,
}

fn plies(text: &str) -> Result<RangeInclusive<usize>, &'static str> {
    let (first, last) = text.split_once("..").unwrap_or((text, text));
    match (first.parse(), last.trim_start_matches('=').parse()) {
        (Ok(first), Ok(last)) if first <= last => Ok(first..=last),
        _ => Err("give the fewest and the most discs, such as 8..20"),
    }
}

impl Args {
    /// `None` if a limit is reached first.
    fn label(&self, game: &Game, solver: &mut Solver, cancel: &Cancel) -> Result<Option<Row>> {
        let limits = Limits::none().cancelled_by(cancel);
        let limits = self.nodes.map_or(limits.clone(), |nodes| limits.nodes(nodes));
        let analyze = if self.weak { Solver::analyze_weak } else { Solver::analyze };
        let analysis = analyze(solver, game.board(), &limits)?;
        let label = |column| analysis.get(column).map_or(Some(FULL), |own| own.label(self.weak));
        let columns: Option<_> = game.board().size().columns().map(label).collect();
        Ok(columns.map(|columns| Row { moves: game.notation(), columns }))
    }

    pub(crate) fn run(self, common: &Common) -> Result<()> {
        let form = Form::of(&self.output)
            .ok_or_else(|| usage("--output must end in .jsonl, .csv or .npz"))?;
        let cannot_write = || format!("cannot write {}", output::path(&self.output));
        form.kind().check_writable(&self.output).with_context(cannot_write)?;
        let size = common.size()?;
        let first =
            if size == Size::STANDARD { 0 } else { size.cells().saturating_sub(USUAL_EMPTY) };
        let plies = self.plies.clone().unwrap_or(first..=size.cells().saturating_sub(LAST_EMPTY));
        let (fewest, most) = (*plies.start(), *plies.end());
        ensure!(fewest < size.cells(), "no game on {size} goes on after {fewest} discs");
        if self.plies.is_none() && first > 0 {
            note(format_args!(
                "Taking plies {first} to {most}, since earlier ones may take very long on {size}; --plies chooses others"
            ));
        }
        // With a fixed seed, a run can be carried on and shards fit together.
        let seed = common.seed_or(0);
        let (shard, shards) = self.shard.map_or((1, 1), |shard| (shard.number(), shard.count()));
        let total = (shard - 1..self.count).step_by(shards).len();
        let mut solver = Solver::new(self.solving.config_with(size, USUAL_MEMORY)?);
        let forks = self.solving.resources.forks(&mut solver, size)?;

        let mut recipe = format!(
            "{size}; {} positions; plies {plies:?}; {:#}; seed {seed}; shard {shard}/{shards}",
            self.count, self.player
        );
        recipe.extend(self.weak.then_some("; weak"));
        recipe.extend(self.nodes.map(|nodes| format!("; nodes {nodes}")));
        let path = self.output.with_added_extension("partial");
        let named = || output::path(&path);
        let mut journal = Journal::open(&path, &recipe).with_context(named)?;
        let (sampled, most_passed) =
            if self.nodes.is_some() { (usize::MAX, MOST_PASSED_IN_A_ROW) } else { (self.count, 0) };
        let sampler = Sampler::new(size, plies, self.player, seed);
        let sampler = match journal.version {
            Version::Latest => sampler.for_training(),
            // It ends as it began, and so still fits the shards that are finished.
            Version::WithExamPositions => {
                note("An earlier release began this set, so it may hold positions of the exam");
                sampler
            }
        };
        let mut positions = sampler.take(sampled).skip(shard - 1).step_by(shards);
        // `passed` counts the positions that were passed over as too hard.
        let (mut done, mut passed) =
            journal.resume(&mut positions, size, most_passed).with_context(named)?;
        if done > 0 {
            note(format_args!("Carrying on after {}", count(done, "position")));
        }
        let progress = Progress::bar("positions");
        let mut passed_in_a_row = 0;
        interrupt::catching(|cancel| {
            let enough = Cancel::default();
            if done == total {
                enough.cancel();
            }
            let positions = positions.take_while(|_| !enough.is_cancelled());
            let work = |solver: &mut Solver, game: Game| {
                if enough.is_cancelled() { Ok(None) } else { self.label(&game, solver, cancel) }
            };
            parallel::in_order(positions, forks, cancel, work, |row| {
                ensure!(!cancel.is_cancelled(), "stopped; the same command carries on");
                match row? {
                    _ if enough.is_cancelled() => {}
                    Some(row) => {
                        journal.add(&row).with_context(named)?;
                        done += 1;
                        passed_in_a_row = 0;
                    }
                    None => {
                        passed += 1;
                        passed_in_a_row += 1;
                    }
                }
                if done == total || passed_in_a_row > most_passed {
                    enough.cancel();
                }
                progress.set(done, total);
                anyhow::Ok(())
            })
        })?;
        drop(progress);
        form.write(&self.output, size, &mut journal, done).with_context(cannot_write)?;
        drop(journal);
        std::fs::remove_file(&path).with_context(named)?;
        if let Some(nodes) = self.nodes {
            let passed = count(passed, "position");
            note(format_args!("Passed over {passed} beyond --nodes {nodes}"));
        }
        let wrote = format!("wrote {done} of {total} positions");
        let has_given_up = passed_in_a_row > most_passed;
        ensure!(!has_given_up, "{wrote}: the rest need more --nodes, or later --plies");
        if done != total {
            bail!("{wrote}: those plies have no more, but for any that are kept for exams");
        }
        Ok(())
    }
}
