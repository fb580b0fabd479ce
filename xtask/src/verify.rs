//! Checking the released program against files that carry their own answers.

use std::fs::File;
use std::io::{BufRead, BufReader, Write, stderr, stdout};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Instant;

use anyhow::{Context, Result, anyhow, bail, ensure};
use connect4_core::format::{Label, Options, Position, ReadError, Reader};
use connect4_core::{Base, Size};

use crate::cargo;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// Files of `moves score` lines, Kaggle objects with a score, or UCI rows with a label
    #[arg(required = true)]
    files: Vec<PathBuf>,
    #[command(flatten)]
    board: BoardFlags,
    /// The number of the first column
    #[arg(long, value_name = "0|1", default_value = "1", value_parser = clap::value_parser!(u8).range(..=1))]
    base: u8,
    /// Use the built-in book, which is otherwise left out
    #[arg(long)]
    book: bool,
    /// More flags for `connect4 solve`, such as --memory 4000
    #[arg(last = true)]
    flags: Vec<String>,
}

#[derive(clap::Args)]
pub(crate) struct BoardFlags {
    /// The board's height
    #[arg(long, default_value = "6")]
    rows: usize,
    /// The board's width
    #[arg(long, default_value = "7")]
    cols: usize,
    /// The length of line that wins
    #[arg(long, default_value = "4")]
    connect: usize,
}

impl BoardFlags {
    /// The positions that `file` holds for this board.
    pub(crate) fn read(
        &self,
        file: &Path,
        base: Base,
    ) -> Result<impl Iterator<Item = Result<Position>>> {
        let options = Options::new(Size::new(self.rows, self.cols, self.connect)?).base(base);
        let mut reader = Reader::file(File::open(file)?, options);
        let placed = |error: ReadError| anyhow!("line {}: {error}", error.line());
        Ok(std::iter::from_fn(move || Some(reader.next_position()?.map_err(placed))))
    }

    /// `connect4 solve` for this board.
    pub(crate) fn solve(&self, connect4: &Path) -> Command {
        let mut command = Command::new(connect4);
        command.args(["solve", "--rows", &self.rows.to_string(), "--cols", &self.cols.to_string()]);
        command.args(["--connect", &self.connect.to_string()]);
        command
    }
}

impl Args {
    pub(crate) fn run(self) -> Result<()> {
        let connect4 = cargo::program("connect4-cli", "connect4")?;
        for file in &self.files {
            let started = Instant::now();
            let name = file.display();
            let checked = self.check(&connect4, file).with_context(|| name.to_string())?;
            let seconds = started.elapsed().as_secs_f64();
            writeln!(stdout(), "{name}: all {checked} agree ({seconds:.2} s)")?;
        }
        Ok(())
    }

    fn check(&self, connect4: &Path, file: &Path) -> Result<usize> {
        let base = if self.base == 0 { Base::Zero } else { Base::One };
        let positions = self.board.read(file, base)?;
        let mut solve = self.board.solve(connect4);
        solve.args((!self.book).then_some("--no-book"));
        solve.args(["--base", &self.base.to_string()]).args(&self.flags);
        let mut child = solve.arg("--file").arg(file).stdout(Stdio::piped()).spawn()?;
        let mut answers = BufReader::new(child.stdout.take().context("no output")?).lines();
        let mut checked = 0;
        let mut wrong = 0;
        for position in positions {
            let position = position?;
            let line = position.line();
            let mover = position.board().to_move();
            let answer = answers.next().with_context(|| format!("line {line} got no answer"))??;
            let score: i32 = answer.rsplit(' ').next().unwrap_or_default().parse()?;
            let winner = if score > 0 { mover } else { mover.opponent() };
            let (label, found) = match position.label() {
                Some(label @ Label::Score(_)) => (label, Label::Score(score)),
                Some(label @ Label::Winner(_)) => {
                    (label, Label::Winner((score != 0).then_some(winner)))
                }
                _ => bail!("line {line} has no score or label to check"),
            };
            if label != found {
                writeln!(stderr(), "line {line}: the file says {label:?}, the solver {found:?}")?;
                wrong += 1;
            }
            checked += 1;
        }
        ensure!(child.wait()?.success(), "connect4 solve failed");
        ensure!(wrong == 0, "{wrong} of {checked} answers differ");
        Ok(checked)
    }
}
