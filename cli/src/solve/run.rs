//! One run from start to end: where positions come from, and how they are shared among threads.

use std::io::{self, IsTerminal};
use std::path::Path;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, anyhow, ensure};
use connect4_core::Size;
use connect4_core::format::{self, Entry, Options, Reader};
use connect4_core::text::{count, quote};
use connect4_solver::{Cancel, Config, Limits, Solver, parallel};

use super::answer::{Style, Wording};
use super::estimate::Chances;
use super::question::{Query, Question};
use super::report::{Item, Outcome, Report};
use super::{Inputs, npz};
use crate::checkpoint::{self, INTERRUPTED};
use crate::input::{self, Stream};
use crate::options::Common;
use crate::output::{self, Reported, note};
use crate::progress::{Progress, SearchWatcher};
use crate::stdin::{self, TimedStdin};
use crate::why::Length;

/// One type for every source's items, so that the work on them is compiled only once.
type Items<'a> = &'a mut dyn Iterator<Item = Item>;

/// What is asked of each position.
#[derive(Clone, Copy)]
pub(super) enum Task<'a> {
    Solve(&'a Question),
    Estimate,
}

/// Some positions, and what to do with them.
pub(super) struct Batch<'a> {
    pub inputs: &'a Inputs,
    pub task: Task<'a>,
    /// For each position.
    pub time_limit: Option<Duration>,
    pub checkpoint: Option<&'a Path>,
    pub has_stats: bool,
}

/// One source of positions, and how to answer them.
#[derive(Clone, Copy)]
struct Source<'a> {
    batch: &'a Batch<'a>,
    /// What stands before a number in a message: `line`, or `argument`.
    place: &'a str,
    wording: Wording,
}

impl Source<'_> {
    fn items(self, reader: Reader<impl io::Read>) -> impl Iterator<Item = Item> {
        reader.map(move |entry| {
            let outcome = match entry {
                Ok(Entry::Position(position)) => return Item::Position(position.line(), position),
                Ok(Entry::Title { line, text }) => {
                    Outcome::Note(input::title_note(self.place, line, &text))
                }
                Err(error) => Outcome::Refused(error.line(), input::refusal(self.place, &error)),
            };
            Item::Settled(outcome)
        })
    }

    fn work(self, solver: &mut Solver, item: Item, limits: Limits) -> Outcome {
        let (number, position) = match item {
            Item::Position(number, position) => (number, position),
            Item::Settled(outcome) => return outcome,
        };
        let Self { batch, place, wording } = self;
        let limits = &batch.time_limit.into_iter().fold(limits, Limits::within);
        let placed = |error: anyhow::Error| error.context(format!("{place} {number}"));
        let Task::Solve(question) = batch.task else {
            return match Chances::of(position.board(), solver, limits) {
                Ok(chances) => Outcome::Answer(chances.text(&position, number, wording)),
                Err(error) => Outcome::Refused(number, placed(error)),
            };
        };
        let query = Query { question, board: position.board(), wording, limits };
        let answer = match query.answer(solver) {
            Ok(answer) => answer,
            Err(error) => return Outcome::Refused(number, placed(error)),
        };
        let text = answer.text(&position, number, wording);
        match answer.cut_short {
            Some(limit) => Outcome::Partial(text, placed(limit)),
            None => Outcome::Answer(text),
        }
    }
}

struct Run<'a> {
    /// Thrown by a signal, while there is a checkpoint to save first.
    cancel: Cancel,
    batch: &'a Batch<'a>,
    size: Size,
    options: Options,
    solver: Solver,
    report: Report,
    /// Searched by forks of the main solver.
    other_nodes: u64,
}

impl<'a> Batch<'a> {
    pub(super) fn run(&self, common: &Common, config: Config) -> Result<()> {
        let size = common.size()?;
        let links_choose_size = !common.has_size() && self.checkpoint.is_none();
        let options = self.inputs.reading.options(size).links_choose_size(links_choose_size);
        let report = Report { json: self.inputs.json, ..Report::default() };
        let solve = |solver, cancel| {
            Run { cancel, batch: self, size, options, solver, report, other_nodes: 0 }.all()
        };
        checkpoint::keeping(self.checkpoint, size, Solver::new(config), solve)
    }

    fn source(&'a self, place: &'a str, for_people: Style) -> Source<'a> {
        let style = match output::on_terminal() {
            _ if self.inputs.json => Style::Json,
            true => for_people,
            false => Style::Plain,
        };
        let length = Length::of(matches!(self.task, Task::Solve(question) if question.full));
        let base = self.inputs.reading.base();
        Source { batch: self, place, wording: Wording { style, base, length } }
    }
}

impl Run<'_> {
    fn all(mut self) -> Result<()> {
        let inputs = self.batch.inputs;
        let started = Instant::now();
        let path = self.solver.prepare(self.size)?;
        self.arguments()?;
        inputs.file.iter().try_for_each(|file| self.file(file))?;
        if inputs.positions.is_empty() && inputs.file.is_empty() {
            self.stdin()?;
        }
        if self.batch.has_stats {
            let nodes = self.solver.nodes() + self.other_nodes;
            let seconds = started.elapsed().as_secs_f64();
            let solved = count(self.report.solved, "position");
            let threads = count(inputs.solving.resources.threads(), "thread");
            note(format_args!("{solved}, {nodes} nodes, {seconds:.3} s, {path} path, {threads}"));
        }
        ensure!(self.report.failures == 0, Reported);
        Ok(())
    }

    fn arguments(&mut self) -> Result<()> {
        let options = self.options;
        let mut items = (1..).zip(&self.batch.inputs.positions).map(|(number, text)| {
            let cause = match format::parse(text, options) {
                Ok(position) => return Item::Position(number, position),
                Err(_) if input::names_file(text) => {
                    anyhow!("{} is not a position; for a file, use --file", quote(text))
                }
                Err(error) => anyhow!("argument {number}: {error}"),
            };
            Item::Settled(Outcome::Refused(number, cause))
        });
        self.one_by_one(self.batch.source("argument", Style::Board), &mut items)
    }

    fn stdin(&mut self) -> Result<()> {
        let is_typed = io::stdin().is_terminal();
        let source = self.batch.source("line", if is_typed { Style::Board } else { Style::Row });
        if is_typed {
            note("Type a position, such as 4453, on each line. Ctrl-D ends.");
        }
        // On a terminal, the refusal on stderr is in plain view already.
        self.report.has_client = !(output::on_terminal() && io::stderr().is_terminal());
        if stdin::is_regular_file() {
            let reader = Reader::<Stream<'_>>::file(Box::new(io::stdin()), self.options);
            return self.one_by_one(source, &mut source.items(reader.with_empty_boards()));
        }
        let input = TimedStdin::new().context("cannot read stdin")?;
        self.one_by_one(source, &mut source.items(Reader::conversation(input, self.options)))
    }

    fn file(&mut self, path: &Path) -> Result<()> {
        let name = output::path(path);
        let input = match input::open(path).context(name.clone()) {
            Ok(input) => input,
            Err(error) => return self.report.emit(Outcome::Failed(error)),
        };
        let place = format!("{name}, {}", if npz::is_named(path) { "row" } else { "line" });
        let source = self.batch.source(&place, Style::Row);
        if npz::is_named(path) {
            return self.many(path, source, &mut npz::items(path, self.size, source.wording.base)?);
        }
        self.many(path, source, &mut source.items(Reader::file(input, self.options)))
    }

    /// How many items a file has, for the progress bar, if it is text that can be read twice.
    fn count_items(&self, path: &Path) -> Option<usize> {
        let input = (path.is_file() && !npz::is_named(path)).then(|| input::open(path))?;
        Some(Reader::file(input.ok()?, self.options).count())
    }

    /// Solves the items of the file at `path`.
    fn many(&mut self, path: &Path, source: Source<'_>, items: Items<'_>) -> Result<()> {
        let mut items = items.peekable();
        // A few positions keep every thread busy only if all work on each.
        let few = 4 * self.batch.inputs.solving.resources.threads();
        let is_note = |item: &Item| matches!(item, Item::Settled(Outcome::Note(_)));
        while let Some(Item::Settled(note)) = items.next_if(is_note) {
            self.report.emit(note)?;
        }
        let first: Vec<_> = items.by_ref().take(few).collect();
        if first.is_empty() {
            let error = anyhow!("{}: this file holds no positions", output::path(path));
            return self.report.emit(Outcome::Failed(error));
        } else if first.len() < few {
            return self.one_by_one(source, &mut first.into_iter());
        }

        let total = Progress::is_visible().then(|| self.count_items(path)).flatten();
        let progress = Progress::bar("positions");
        let cancel = &self.cancel;
        let mut done = 0;
        let mut forks = self.batch.inputs.solving.resources.forks(&mut self.solver, self.size)?;
        let work = |solver: &mut &mut Solver, item| {
            source.work(solver, item, Limits::none().cancelled_by(cancel))
        };
        let items = first.into_iter().chain(items);
        parallel::in_batches(items, forks.iter_mut().collect(), cancel, work, |outcomes| {
            ensure!(!cancel.is_cancelled(), INTERRUPTED);
            done += outcomes.len();
            let Some(total) = total else { return self.report.emit_all(outcomes) };
            progress.set(done, total);
            let is_answer = |outcome: &Outcome| matches!(outcome, Outcome::Answer(_));
            match outcomes.iter().all(is_answer) && !output::on_terminal() {
                true => self.report.emit_all(outcomes),
                false => progress.aside(|| self.report.emit_all(outcomes)),
            }
        })?;
        self.other_nodes += forks.iter().map(Solver::nodes).sum::<u64>();
        Ok(())
    }

    fn one_by_one(&mut self, source: Source<'_>, items: Items<'_>) -> Result<()> {
        for item in items {
            let mut limits = Limits::none().cancelled_by(&self.cancel);
            let mut watcher = None;
            if let (Item::Position(_, position), Some(_)) = (&item, self.batch.checkpoint) {
                let new = SearchWatcher::new(&mut self.solver, position.board(), true)?;
                limits = watcher.insert(new).watch(limits);
            } else if Progress::is_visible() {
                limits = Progress::spinner().watch(limits);
            }
            let outcome = source.work(&mut self.solver, item, limits);
            if let (Some(watcher), Outcome::Refused(..)) = (watcher, &outcome) {
                watcher.note_first_moves();
            }
            self.report.emit(outcome)?;
            ensure!(!self.cancel.is_cancelled(), INTERRUPTED);
        }
        Ok(())
    }
}
