//! Flags that several commands share, and the ranges of their values.

use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Result, ensure};
use clap::ValueEnum;
use clap::builder::{PossibleValuesParser, RangedU64ValueParser, TypedValueParser};
use connect4_core::format::{self, FieldName, Format, Layout, SideName};
use connect4_core::{Base, Size};
use connect4_solver::book::Book;
use connect4_solver::{Config, Evaluator, SolveError, Solver, parallel};

use crate::memory::free_megabytes;
use crate::output;

/// A year.
const MOST_SECONDS: f64 = 365.0 * 24.0 * 3600.0;
pub(crate) const MOST_THREADS: usize = 1024;

/// Reads a whole number from `least` to `most`.
pub(crate) fn between(least: usize, most: usize) -> RangedU64ValueParser<usize> {
    (least as u64..=most as u64).into()
}

/// The default settings, with what this user has had the evaluator learn.
pub(crate) fn user_config() -> Config {
    Config::default().learnt_in(Evaluator::user_folder())
}

/// Reads a time limit.
pub(crate) fn seconds(text: &str) -> Result<Duration, String> {
    let seconds = text.parse().ok().filter(|seconds| (0.001..=MOST_SECONDS).contains(seconds));
    let refusal = || format!("a time is a number of seconds from 0.001 to {MOST_SECONDS}");
    seconds.map(Duration::from_secs_f64).ok_or_else(refusal)
}

#[derive(clap::Args)]
#[command(next_help_heading = "Board and chance")]
pub(crate) struct Common {
    /// The board's height, 1 to 26 [default: 6]
    #[arg(long, global = true, value_name = "R", value_parser = between(1, Size::MAX))]
    rows: Option<usize>,
    /// The board's width, 1 to 26 [default: 7]
    #[arg(long, global = true, value_name = "C", value_parser = between(1, Size::MAX))]
    cols: Option<usize>,
    /// The length of line that wins [default: 4]
    #[arg(long, global = true, value_name = "K", value_parser = between(1, Size::MAX))]
    connect: Option<usize>,
    /// Make every random choice repeat
    #[arg(long, global = true, value_name = "N")]
    seed: Option<u64>,
}

impl Common {
    pub(crate) fn size(&self) -> Result<Size> {
        self.size_or(Size::STANDARD)
    }

    /// The size, taking from `default` the measures that were not given.
    pub(crate) fn size_or(&self, default: Size) -> Result<Size> {
        let rows = self.rows.unwrap_or(default.rows());
        let cols = self.cols.unwrap_or(default.cols());
        Ok(Size::new(rows, cols, self.connect.unwrap_or(default.connect()))?)
    }

    /// Whether any measure was given. If none was, a link may choose its own board.
    pub(crate) fn has_size(&self) -> bool {
        self.rows.or(self.cols).or(self.connect).is_some()
    }

    pub(crate) fn seed_or(&self, usual: u64) -> u64 {
        self.seed.unwrap_or(usual)
    }

    pub(crate) fn given_seed(&self) -> Option<u64> {
        self.seed
    }

    /// The seed that was given, or a fresh one.
    pub(crate) fn seed(&self) -> u64 {
        self.seed.unwrap_or_else(rand::random)
    }
}

#[derive(Clone, Copy, ValueEnum)]
enum FormatName {
    Auto,
    Moves,
    Grid,
    Columns,
    Kaggle,
    Uci,
}

#[derive(clap::Args)]
pub(crate) struct Reading {
    /// How positions are written
    #[arg(long, value_enum, default_value = "auto")]
    format: FormatName,
    /// Count columns from 0 or from 1, in what is read and in what is written [default: 1]
    #[arg(long, value_name = "0|1", value_parser = between(0, 1))]
    base: Option<usize>,
    /// The table's column, or the object's field, that holds the position
    #[arg(long, value_name = "NAME")]
    field: Option<FieldName>,
    /// Who moves when both sides have as many discs: x, o or a colour
    #[arg(long, value_name = "SIDE")]
    to_move: Option<SideName>,
    /// How an array or a table's cells are laid out, where gravity does not show it
    #[arg(long, value_name = "NAME", value_parser = layout())]
    layout: Option<Layout>,
}

fn layout() -> impl TypedValueParser<Value = Layout> {
    let names = Layout::ALL.iter().map(|layout| layout.name());
    PossibleValuesParser::new(names).try_map(|name| name.parse::<Layout>())
}

impl Reading {
    /// The base that columns are written in.
    pub(crate) fn base(&self) -> Base {
        if self.base == Some(0) { Base::Zero } else { Base::One }
    }

    pub(crate) fn options(&self, size: Size) -> format::Options {
        let format = match self.format {
            FormatName::Auto => None,
            FormatName::Moves => Some(Format::Moves),
            FormatName::Grid => Some(Format::Grid),
            FormatName::Columns => Some(Format::Columns),
            FormatName::Kaggle => Some(Format::Kaggle),
            FormatName::Uci => Some(Format::Uci),
        };
        let options = format::Options::new(size).format(format).field(self.field);
        let options = options.to_move(self.to_move).layout(self.layout);
        if self.base.is_some() { options.base(self.base()) } else { options }
    }
}

#[derive(clap::Args)]
pub(crate) struct Resources {
    /// Threads to search with [default: one per core]
    #[arg(long, value_name = "N", value_parser = between(1, MOST_THREADS))]
    threads: Option<usize>,
    /// Memory for the solver's tables [default: 64 with a book, 512 without, 2048 to build one]
    #[arg(long, value_name = "MB", value_parser = between(1, 1 << 30))]
    memory: Option<usize>,
}

impl Resources {
    pub(crate) fn threads(&self) -> usize {
        self.threads.unwrap_or_else(parallel::cores)
    }

    /// A fork of `solver` for each thread.
    pub(crate) fn forks(&self, solver: &mut Solver, size: Size) -> Result<Vec<Solver>, SolveError> {
        (0..self.threads()).map(|_| solver.fork(size)).collect()
    }

    /// A solver's settings, with `usual` megabytes unless the user or the machine says otherwise.
    pub(crate) fn config(&self, usual: usize) -> Result<Config> {
        let free = free_megabytes();
        let megabytes = self.memory.unwrap_or(usual.min(free / 2));
        // The system hands out memory lazily, and would only fail once the search was well under way.
        ensure!(megabytes <= free, "--memory {megabytes} is more than the {free} MB that are free");
        Ok(user_config().threads(self.threads()).memory(megabytes))
    }
}

#[derive(clap::Args)]
pub(crate) struct Solving {
    /// Use this opening book in place of the built-in one
    #[arg(long, value_name = "FILE", conflicts_with = "no_book")]
    book: Option<PathBuf>,
    /// Search everything, with no opening book
    #[arg(long)]
    no_book: bool,
    #[command(flatten)]
    pub resources: Resources,
}

impl Solving {
    pub(crate) fn config(&self, size: Size) -> Result<Config> {
        self.config_with(size, 64)
    }

    /// The same, with this many megabytes as the default where there is a book.
    pub(crate) fn config_with(&self, size: Size, with_book: usize) -> Result<Config> {
        let book = match &self.book {
            Some(path) => {
                let book = Book::open(path)?;
                let own = book.size();
                ensure!(own == size, "{}: this book is for {own}, not {size}", output::path(path));
                Some(book)
            }
            None => (size == Size::STANDARD && !self.no_book).then(Book::built_in),
        };
        Ok(self.resources.config(if book.is_some() { with_book } else { 512 })?.book(book))
    }
}
