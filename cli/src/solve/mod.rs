//! `connect4 solve`: where positions come from, and how they are shared among threads.

mod answer;
mod report;

use std::fs::File;
use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, anyhow, ensure};
use connect4_core::format::{self, Entry, Options, Position, Reader};
use connect4_core::text::{count, quote};
use connect4_solver::{Cancel, CodePath, Limits, Solver};

use crate::options::{Common, Reading, Solving, seconds};
use crate::output::{self, Reported, note};
use crate::progress::Progress;
use crate::stdin::TimedStdin;
use crate::{input, parallel};
pub(crate) use answer::FULL;
use answer::{Question, Style, Wording};
use report::{Outcome, Report};

#[derive(clap::Args)]
pub(crate) struct Args {
    /// Positions, such as 4453. With none and no --file, they are read from stdin
    #[arg(value_name = "POSITION")]
    positions: Vec<String>,
    /// A file of positions; `-` is stdin, read as a file
    #[arg(short, long, value_name = "F")]
    file: Vec<PathBuf>,
    #[command(flatten)]
    question: Question,
    /// Print a JSON object for each position
    #[arg(long)]
    json: bool,
    /// Print exactly one line on stdout for each position, even for one that is refused
    #[arg(long)]
    lockstep: bool,
    /// Give up on a position after this long
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    time_limit: Option<Duration>,
    /// Report nodes, time and the code path on stderr
    #[arg(long)]
    stats: bool,
    /// Search with these instructions: portable, avx2, avx512 or neon [default: the fastest]
    #[arg(long, value_name = "NAME", value_parser = code_path)]
    code_path: Option<CodePath>,
    #[command(flatten)]
    reading: Reading,
    #[command(flatten)]
    solving: Solving,
}

fn code_path(name: &str) -> Result<CodePath, String> {
    let available = CodePath::available();
    let found = available.iter().find(|path| path.to_string() == name);
    found
        .copied()
        .ok_or_else(|| format!("this processor can run {}", output::joined(&available, ", ")))
}

/// Something read, on its way to the output.
#[allow(clippy::large_enum_variant, reason = "nearly every item is a position")]
enum Item {
    /// A position, and its number: its line, or its place among the arguments.
    Position(usize, Position),
    /// What needs no solving.
    Settled(Outcome),
}

/// One source of positions, and how to answer them.
#[derive(Clone, Copy)]
struct Source<'a> {
    args: &'a Args,
    /// What stands before a number in a message: `line`, or `argument`.
    place: &'a str,
    wording: Wording,
}

impl Source<'_> {
    fn items(self, reader: Reader<impl io::Read>) -> impl Iterator<Item = Item> {
        let place = self.place.to_owned();
        reader.filter_map(move |entry| match entry {
            Ok(Entry::Position(position)) => Some(Item::Position(position.line(), position)),
            Ok(Entry::Title { line, text }) => {
                Some(Item::Settled(Outcome::Note(input::title_note(&place, line, &text))))
            }
            Ok(_) => None,
            Err(error) => {
                Some(Item::Settled(Outcome::Refused(error.line(), input::refusal(&place, &error))))
            }
        })
    }

    fn work(self, solver: &mut Solver, item: Item, limits: Limits) -> Outcome {
        match item {
            Item::Position(number, position) => {
                let limits = self.args.time_limit.into_iter().fold(limits, Limits::within);
                match self.args.question.answer(solver, &position, number, self.wording, &limits) {
                    Ok(answer) => Outcome::Answer(answer),
                    Err(error) => {
                        Outcome::Refused(number, error.context(format!("{} {number}", self.place)))
                    }
                }
            }
            Item::Settled(outcome) => outcome,
        }
    }
}

struct Run<'a> {
    args: &'a Args,
    size: connect4_core::Size,
    options: Options,
    solver: Solver,
    report: Report,
    /// Searched by forks of the main solver.
    other_nodes: u64,
}

impl Args {
    pub(crate) fn run(self, common: &Common) -> Result<()> {
        let (size, started) = (common.size()?, Instant::now());
        let config = self.solving.config(size)?;
        let mut solver = Solver::new(
            self.code_path.into_iter().fold(config, |config, path| config.code_path(path)),
        );
        let path = solver.prepare(size)?;
        let mut run = Run {
            args: &self,
            size,
            options: self.reading.options(size),
            solver,
            report: Report { lockstep: self.lockstep, json: self.json, ..Report::default() },
            other_nodes: 0,
        };
        run.arguments()?;
        for file in &self.file {
            run.file(file)?;
        }
        if self.positions.is_empty() && self.file.is_empty() {
            run.stdin()?;
        }
        if self.stats {
            let (nodes, seconds) =
                (run.solver.nodes() + run.other_nodes, started.elapsed().as_secs_f64());
            let (solved, threads) = (
                count(run.report.solved, "position"),
                count(self.solving.resources.threads(), "thread"),
            );
            note(format_args!("{solved}, {nodes} nodes, {seconds:.3} s, {path} path, {threads}"));
        }
        ensure!(run.report.failures == 0, Reported);
        Ok(())
    }

    fn source<'a>(&'a self, place: &'a str, for_people: Style) -> Source<'a> {
        let style = match output::on_terminal() {
            _ if self.json => Style::Json,
            true if !self.lockstep => for_people,
            _ => Style::Plain,
        };
        Source { args: self, place, wording: Wording { style, base: self.reading.base() } }
    }
}

impl Run<'_> {
    fn arguments(&mut self) -> Result<()> {
        let options = self.options;
        let items = (1..).zip(&self.args.positions).map(|(number, text)| {
            let cause = match format::parse(text, options) {
                Ok(position) => return Item::Position(number, position),
                Err(_) if input::names_file(text) => {
                    anyhow!("{} is not a position; for a file, use --file", quote(text))
                }
                Err(error) => anyhow!("argument {number}: {error}"),
            };
            Item::Settled(Outcome::Refused(number, cause))
        });
        self.one_by_one(self.args.source("argument", Style::Board), items)
    }

    fn stdin(&mut self) -> Result<()> {
        let source = self
            .args
            .source("line", if io::stdin().is_terminal() { Style::Board } else { Style::Row });
        if io::stdin().is_terminal() {
            note("Type a position, such as 4453, on each line. Ctrl-D ends.");
        }
        let input = TimedStdin::new().context("cannot read stdin")?;
        let reader = Reader::conversation(input, self.options.lockstep(self.args.lockstep));
        self.one_by_one(source, source.items(reader))
    }

    fn file(&mut self, path: &Path) -> Result<()> {
        let (name, options) = (output::path(path), self.options);
        let open = || -> Result<Box<dyn io::Read>> {
            ensure!(!path.is_dir(), "this is a folder");
            Ok(if path == "-" { Box::new(io::stdin()) } else { Box::new(File::open(path)?) })
        };
        let input = match open().context(name.clone()) {
            Ok(input) => input,
            Err(error) => return self.report.emit(Outcome::Failed(error)),
        };
        let place = format!("{name}, line");
        let source = self.args.source(&place, Style::Row);
        let mut items = source.items(Reader::file(input, options));
        // A few positions keep every thread busy only if all work on each.
        let threads = self.args.solving.resources.threads();
        let few = 4 * threads;
        let first: Vec<_> = items.by_ref().take(few).collect();
        if first.iter().all(|item| matches!(item, Item::Settled(Outcome::Note(_)))) {
            let empty =
                Item::Settled(Outcome::Failed(anyhow!("{name}: this file holds no positions")));
            return self.one_by_one(source, first.into_iter().chain([empty]));
        } else if first.len() < few {
            return self.one_by_one(source, first.into_iter());
        }

        let counted = Progress::is_visible() && path.is_file();
        let total = if counted { Reader::file(open()?, options).count() } else { 0 };
        let progress = Progress::bar("positions");
        let cancel = Cancel::default();
        let mut done = 0;
        let mut forks =
            (0..threads).map(|_| self.solver.fork(self.size)).collect::<Result<Vec<_>, _>>()?;
        let work = |solver: &mut &mut Solver, item| {
            source.work(solver, item, Limits::none().cancelled_by(&cancel))
        };
        parallel::in_batches(
            first.into_iter().chain(items),
            forks.iter_mut().collect(),
            &cancel,
            work,
            |outcomes| {
                done += outcomes.len();
                if !counted {
                    return self.report.emit_all(outcomes);
                }
                progress.set(done, total);
                let is_answer = |outcome: &Outcome| matches!(outcome, Outcome::Answer(_));
                match outcomes.iter().all(is_answer) && !output::on_terminal() {
                    true => self.report.emit_all(outcomes),
                    false => progress.aside(|| self.report.emit_all(outcomes)),
                }
            },
        )?;
        self.other_nodes += forks.iter().map(Solver::nodes).sum::<u64>();
        Ok(())
    }

    fn one_by_one(&mut self, source: Source<'_>, items: impl Iterator<Item = Item>) -> Result<()> {
        for item in items {
            let outcome =
                source.work(&mut self.solver, item, Progress::spinner().watch(Limits::none()));
            self.report.emit(outcome)?;
        }
        Ok(())
    }
}
