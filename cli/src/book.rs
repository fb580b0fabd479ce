//! `connect4 book`.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use connect4_core::Size;
use connect4_core::text::count;
use connect4_solver::book::{Book, Build, Damage, Shard};
use connect4_solver::{Limits, Solver};

use crate::options::{Common, Resources, between};
use crate::output::{self, note, say};
use crate::progress::Progress;

#[derive(clap::Subcommand)]
pub(crate) enum Command {
    /// Solve every position up to a depth. Run it again to carry on after a stop
    #[command(after_help = "\
Examples:
  connect4 book build --rows 5 --cols 6 --depth 6 --output small.book
  connect4 book build --depth 12 --shard 3/8 --output 3.part")]
    Build(BuildArgs),
    /// Make a book from the parts of a sharded build
    #[command(after_help = "Example:\n  connect4 book merge *.part --output standard.book")]
    Merge {
        /// Every shard's part
        #[arg(required = true, value_name = "PART")]
        parts: Vec<PathBuf>,
        /// The book to write
        #[arg(short, long, value_name = "FILE")]
        output: PathBuf,
    },
    /// Check a book's checksum and consistency, and solve a sample of it again
    #[command(after_help = "Example:\n  connect4 book verify small.book --samples 500")]
    Verify {
        /// The book [default: the built-in one]
        file: Option<PathBuf>,
        /// How many of the deepest positions to solve again
        #[arg(long, value_name = "N", default_value = "200", value_parser = between(1, 1 << 28))]
        samples: usize,
        #[command(flatten)]
        resources: Resources,
    },
}

#[derive(clap::Args)]
pub(crate) struct BuildArgs {
    /// The most discs that the book's positions have
    #[arg(long, value_name = "PLIES", value_parser = between(0, Size::MAX * Size::MAX))]
    depth: usize,
    /// The book to write; progress is kept in FILE.part. With --shard, the part to write
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    /// Solve only the Ith of N equal shares, for `book merge`
    #[arg(long, value_name = "I/N")]
    shard: Option<Shard>,
    #[command(flatten)]
    resources: Resources,
}

impl Command {
    pub(crate) fn run(self, common: &Common) -> Result<()> {
        match self {
            Self::Build(args) => build(common.size()?, args),
            Self::Merge { parts, output } => {
                parts.iter().for_each(|part| report_damage(part));
                save(Build::from_parts(&parts[0], &parts[1..])?, &output)
            }
            Self::Verify { file, samples, resources } => {
                let book = file.map_or_else(|| Ok(Book::built_in()), |file| Book::open(&file))?;
                let (size, depth) = (book.size(), book.depth());
                let wanted = common.size_or(size)?;
                ensure!(size == wanted, "this book is for {size}, not {wanted}");
                let mut solver = Solver::new(resources.config(512)?.book(None));
                let progress = Progress::bar("samples");
                let mut solved = 0;
                let scores = book.verify(&mut solver, samples, common.seed(), || {
                    solved += 1;
                    progress.set(solved, samples);
                })?;
                drop(progress);
                let scores = count(scores, "score");
                say!("The book is sound: {size}, depth {depth}, {scores}, {solved} solved again")
            }
        }
    }
}

fn build(size: Size, BuildArgs { depth, output, shard, resources }: BuildArgs) -> Result<()> {
    // Hours of work must not end in finding that the book cannot be written.
    if shard.is_none() {
        Book::check_path(&output)?;
    }
    let part = if shard.is_some() { output.clone() } else { output.with_added_extension("part") };
    let config = resources.config(2048)?;
    let mut build = Build::new(size, depth)?;
    report_damage(&part);
    let progress = Progress::bar("positions");
    let mut is_first = true;
    build.solve(shard.unwrap_or(Shard::ALL), &part, config, &Limits::none(), |done, total| {
        if std::mem::take(&mut is_first) && done > 0 {
            note(format_args!("Carrying on: {done} of {total} positions are already solved"));
        }
        progress.set(done, total);
    })?;
    drop(progress);
    if shard.is_some() {
        let name = output::path(&output);
        return say!("Wrote {name}; `connect4 book merge` makes a book of all the parts");
    }
    save(build, &output)?;
    match std::fs::remove_file(&part) {
        // Another build of the same book has finished too.
        Err(error) if error.kind() == std::io::ErrorKind::NotFound => Ok(()),
        removed => removed.with_context(|| format!("cannot remove {}", output::path(&part))),
    }
}

/// A part that cannot be read at all is reported by whatever goes on to use it.
fn report_damage(part: &Path) {
    if let Ok(Some(damage)) = Damage::in_part(part) {
        let name = output::path(part);
        note(format_args!("note: {name}: {damage}; a build solves the lost ones again"));
    }
}

fn save(build: Build, output: &Path) -> Result<()> {
    let book = build.finish()?;
    book.save(output)?;
    let name = output::path(output);
    say!("Wrote {name}: {}, depth {}, {} bytes", book.size(), book.depth(), book.as_bytes().len())
}
