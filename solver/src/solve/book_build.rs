//! Building a book: solve its deepest ply, and the rest follows by minimax.

use std::path::{Path, PathBuf};
use std::str::FromStr;
use std::time::{Duration, Instant};

use connect4_core::Size;

use super::{Config, Solver};
use crate::books::journal::{self, Journal};
use crate::books::slots::Slots;
use crate::books::symbol::Symbol;
use crate::books::{Book, BookError, file};
use crate::engine::exact::Position;
use crate::parallel::{self, Order};
use crate::{Cancel, Limits};

/// How often new scores are written out.
const SAVE_EVERY: Duration = Duration::from_secs(2);

/// One of several equal shares of a build. It reads from `I/N`, with `I` from 1 to `N`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shard {
    index: usize,
    count: usize,
}

impl Shard {
    /// The whole build.
    pub const ALL: Self = Self { index: 0, count: 1 };

    /// Share `number` of `count`, if `number` is from 1 to `count`.
    pub fn new(number: usize, count: usize) -> Option<Self> {
        (1..=count).contains(&number).then(|| Self { index: number - 1, count })
    }

    /// Which share this is, from 1.
    pub fn number(self) -> usize {
        self.index + 1
    }

    /// How many shares there are.
    pub fn count(self) -> usize {
        self.count
    }

    /// Shards take turns at long runs of positions: long, so that neighbours share a table, and in
    /// turns, so that hard regions are spread out.
    fn takes(self, position: usize, total: usize) -> bool {
        let run = (total / self.count / 16).max(1);
        position / run % self.count == self.index
    }
}

impl FromStr for Shard {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let numbers =
            text.split_once('/').and_then(|(i, n)| Some((i.parse().ok()?, n.parse().ok()?)));
        let shard = numbers.and_then(|(number, count)| Self::new(number, count));
        shard.ok_or("a shard is I/N with I from 1 to N, such as 2/8")
    }
}

/// A book in the making.
pub struct Build {
    slots: Slots,
    positions: Vec<Position>,
    scores: Vec<Symbol>,
}

impl std::fmt::Debug for Build {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let slots = &self.slots;
        f.debug_struct("Build").field("size", &slots.size).field("depth", &slots.depth).finish()
    }
}

impl Build {
    /// Lists the positions of a book of this size and depth.
    pub fn new(size: Size, depth: usize) -> Result<Self, BookError> {
        let slots = Slots::new(size, depth)?;
        let scores = vec![Symbol::default(); slots.len(depth)];
        Ok(Self { positions: slots.reachable(depth), scores, slots })
    }

    /// Gathers the scores in the part files that [`solve`](Self::solve) wrote.
    pub fn from_parts(first: &Path, others: &[PathBuf]) -> Result<Self, BookError> {
        let (_, slots) = BookError::about(first, || journal::read(first))?;
        let mut build = Self::new(slots.size, slots.depth)?;
        for path in others.iter().map(PathBuf::as_path).chain([first]) {
            BookError::about(path, || {
                journal::replay(&journal::read(path)?.0, &build.slots, &mut build.scores)
            })?;
        }
        Ok(build)
    }

    /// Solves a shard's positions on `config`'s threads, with no book, saving them to `part` every
    /// two seconds. It carries on from what `part` already holds, and reports to `progress` how
    /// many of how many are done.
    pub fn solve(
        &mut self,
        shard: Shard,
        part: &Path,
        config: Config,
        limits: &Limits,
        mut progress: impl FnMut(usize, usize),
    ) -> Result<(), BookError> {
        let Self { slots, positions, scores } = self;
        let mut journal = BookError::about(part, || Journal::resume(part, slots, scores))?;
        let share = (0..positions.len()).filter(|&index| shard.takes(index, positions.len()));
        let total = share.clone().count();
        let unsolved = |position: &&Position| scores[slots.slot(**position)].score().is_none();
        let todo: Vec<_> = share.map(|index| &positions[index]).filter(unsolved).collect();
        let mut done = total - todo.len();
        progress(done, total);

        let threads = config.threads;
        let mut table = Solver::new(config.book(None));
        let solvers =
            (0..threads).map(|_| table.fork(slots.size)).collect::<Result<Vec<_>, _>>()?;
        let mut unsaved = Vec::new();
        let mut saved_at = Instant::now();
        let mut save = |unsaved: &mut Vec<_>| {
            BookError::about(part, || Ok(journal.append(unsaved)?))?;
            done += std::mem::take(unsaved).len();
            progress(done, total);
            Ok::<(), BookError>(())
        };
        let slots = &*slots;
        let stop = Cancel::default();
        let todo = todo.into_iter().take_while(|_| !stop.is_cancelled());
        let work = |solver: &mut Solver, &position: &Position| {
            let score = (!stop.is_cancelled())
                .then(|| solver.solve(&position.board(slots.size, &slots.masks), limits));
            (slots.slot(position), score)
        };
        let mut outcome = Ok(());
        // After a limit, the positions that other threads have finished are still worth keeping.
        parallel::map(Order::Finished, todo, solvers, &stop, work, |(slot, score)| {
            match score {
                Some(Ok(score)) => {
                    scores[slot] = Symbol::of(Some(score));
                    unsaved.push((slot, scores[slot]));
                }
                Some(Err(error)) => {
                    outcome = Err(error.into());
                    stop.cancel();
                }
                None => {}
            }
            if saved_at.elapsed() >= SAVE_EVERY && !unsaved.is_empty() {
                saved_at = Instant::now();
                save(&mut unsaved)?;
            }
            Ok::<(), BookError>(())
        })?;
        if !unsaved.is_empty() {
            save(&mut unsaved)?;
        }
        outcome
    }

    /// Makes the book, once every shard has been solved.
    pub fn finish(self) -> Result<Book, BookError> {
        let unsolved =
            |position: &&Position| self.scores[self.slots.slot(**position)].score().is_none();
        let missing = self.positions.iter().filter(unsolved).count();
        if missing > 0 {
            return Err(BookError::Incomplete { missing, total: self.positions.len() });
        }
        Book::from_bytes(file::write(&self.slots, self.scores))
    }
}
