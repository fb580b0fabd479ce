//! Where positions come from, and how they are shared among threads.

use std::fs::File;
use std::io::{self, IsTerminal};
use std::path::Path;

use anyhow::{Context, Result, anyhow, ensure};
use connect4_core::format::{self, Entry, Options, Position, Reader};
use connect4_core::text::quote;
use connect4_solver::{Cancel, Limits, Solver, parallel};

use super::answer::{Style, Wording};
use super::report::{Outcome, Report};
use super::{Args, npz};
use crate::checkpoint::INTERRUPTED;
use crate::input;
use crate::output::{self, note};
use crate::progress::{Progress, SearchWatcher};
use crate::stdin::{self, TimedStdin};

/// Something read, on its way to the output.
#[allow(clippy::large_enum_variant, reason = "nearly every item is a position")]
pub(super) enum Item {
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
            Err(error) => {
                Some(Item::Settled(Outcome::Refused(error.line(), input::refusal(&place, &error))))
            }
        })
    }

    fn work(self, solver: &mut Solver, item: Item, limits: Limits) -> Outcome {
        match item {
            Item::Position(number, position) => {
                let limits = self.args.time_limit.into_iter().fold(limits, Limits::within);
                let place = || format!("{} {number}", self.place);
                match self.args.question.answer(solver, &position, number, self.wording, &limits) {
                    Ok((answer, None)) => Outcome::Answer(answer),
                    Ok((answer, Some(limit))) => Outcome::Partial(answer, limit.context(place())),
                    Err(error) => Outcome::Refused(number, error.context(place())),
                }
            }
            Item::Settled(outcome) => outcome,
        }
    }
}

pub(super) struct Run<'a> {
    /// Thrown by a signal, while there is a checkpoint to save first.
    pub cancel: Cancel,
    pub args: &'a Args,
    pub size: connect4_core::Size,
    pub options: Options,
    pub solver: Solver,
    pub report: Report,
    /// Searched by forks of the main solver.
    pub other_nodes: u64,
}

impl Args {
    fn source<'a>(&'a self, place: &'a str, for_people: Style) -> Source<'a> {
        let style = match output::on_terminal() {
            _ if self.json => Style::Json,
            true => for_people,
            false => Style::Plain,
        };
        Source { args: self, place, wording: Wording { style, base: self.reading.base() } }
    }
}

impl Run<'_> {
    pub(super) fn arguments(&mut self) -> Result<()> {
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

    pub(super) fn stdin(&mut self) -> Result<()> {
        let source = self
            .args
            .source("line", if io::stdin().is_terminal() { Style::Board } else { Style::Row });
        if io::stdin().is_terminal() {
            note("Type a position, such as 4453, on each line. Ctrl-D ends.");
        }
        // On a terminal, the refusal on stderr is in plain view already.
        self.report.has_client = !(output::on_terminal() && io::stderr().is_terminal());
        if stdin::is_regular_file() {
            let reader = Reader::file(io::stdin(), self.options).with_empty_boards();
            return self.one_by_one(source, source.items(reader));
        }
        let input = TimedStdin::new().context("cannot read stdin")?;
        self.one_by_one(source, source.items(Reader::conversation(input, self.options)))
    }

    pub(super) fn file(&mut self, path: &Path) -> Result<()> {
        let name = output::path(path);
        let options = self.options;
        let open = || -> Result<Box<dyn io::Read>> {
            ensure!(!path.is_dir(), "this is a folder");
            Ok(if path == "-" { Box::new(io::stdin()) } else { Box::new(File::open(path)?) })
        };
        let input = match open().context(name.clone()) {
            Ok(input) => input,
            Err(error) => return self.report.emit(Outcome::Failed(error)),
        };
        if npz::is_named(path) {
            let place = format!("{name}, row");
            let source = self.args.source(&place, Style::Row);
            let items = npz::items(path, self.size, source.wording.base)?;
            return self.many(&name, source, items, || None);
        }
        let place = format!("{name}, line");
        let source = self.args.source(&place, Style::Row);
        let count = || Some(Reader::file(path.is_file().then(open)?.ok()?, options).count());
        self.many(&name, source, source.items(Reader::file(input, options)), count)
    }

    /// Solves the items of the file called `name`. A progress bar needs them counted first.
    fn many(
        &mut self,
        name: &str,
        source: Source<'_>,
        items: impl Iterator<Item = Item>,
        count: impl FnOnce() -> Option<usize>,
    ) -> Result<()> {
        let mut items = items.peekable();
        // A few positions keep every thread busy only if all work on each.
        let threads = self.args.solving.resources.threads();
        let few = 4 * threads;
        let is_note = |item: &Item| matches!(item, Item::Settled(Outcome::Note(_)));
        while let Some(Item::Settled(note)) = items.next_if(is_note) {
            self.report.emit(note)?;
        }
        let first: Vec<_> = items.by_ref().take(few).collect();
        if first.is_empty() {
            return self
                .report
                .emit(Outcome::Failed(anyhow!("{name}: this file holds no positions")));
        } else if first.len() < few {
            return self.one_by_one(source, first.into_iter());
        }

        let total = Progress::is_visible().then(count).flatten();
        let progress = Progress::bar("positions");
        let cancel = &self.cancel;
        let mut done = 0;
        let mut forks = self.args.solving.resources.forks(&mut self.solver, self.size)?;
        let work = |solver: &mut &mut Solver, item| {
            source.work(solver, item, Limits::none().cancelled_by(cancel))
        };
        parallel::in_batches(
            first.into_iter().chain(items),
            forks.iter_mut().collect(),
            cancel,
            work,
            |outcomes| {
                ensure!(!cancel.is_cancelled(), INTERRUPTED);
                done += outcomes.len();
                let Some(total) = total else { return self.report.emit_all(outcomes) };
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
            let mut limits = Limits::none().cancelled_by(&self.cancel);
            let mut watcher = None;
            if let (Item::Position(_, position), Some(_)) = (&item, &self.args.checkpoint) {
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
