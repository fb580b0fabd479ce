//! Solving and proving empty boards, and writing the results page.
//!
//! Each board's row is kept in a folder as it finishes, and a long solve keeps a checkpoint there, so
//! the command can be stopped and run again.

use std::fmt::Write as _;
use std::fs;
use std::io::{Write as _, stderr};
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Result, ensure};
use connect4_check::Outcome;
use connect4_core::text::joined;
use connect4_core::{Board, Game, Side, Size};
use connect4_solver::{Config, Limits, Solver, Verdict};
use cpu_time::ProcessTime;
use serde::{Deserialize, Serialize};

const PAGE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../docs/results.md");
/// The time between checkpoints.
const STINT: Duration = Duration::from_secs(300);
/// A board of no more cells than this is over before a large table's pages are in.
const SMALL_CELLS: usize = 36;
const SMALL_MEGABYTES: usize = 256;
const DRAW: usize = 0;

/// By John Tromp and Christophe Steininger: for 4 to 10 rows, and from 4 columns up, the ply that
/// ends a perfect game.
const PUBLISHED: [&[usize]; 7] = [
    &[DRAW, DRAW, 24, DRAW, 32, 36, 40],
    &[DRAW, DRAW, DRAW, DRAW, 39, 41],
    &[DRAW, DRAW, 36, 41, 48, 52],
    &[DRAW, DRAW, 41, DRAW, 53],
    &[DRAW, DRAW, 48, 55],
    &[DRAW, DRAW],
    &[DRAW],
];

#[derive(clap::Args)]
pub(crate) struct Args {
    /// Where finished rows and checkpoints are kept
    #[arg(long, default_value = "target/boards")]
    folder: PathBuf,
    /// The line lengths to work on. With none, the page is only written again
    #[arg(long, value_delimiter = ',', num_args = 0.., default_value = "3,4,5")]
    connect: Vec<usize>,
    /// Give up on a connect-4 board after this many seconds of processor time
    #[arg(long, default_value = "3600")]
    patience: f64,
    /// The same, for other line lengths
    #[arg(long, default_value = "120")]
    other_patience: f64,
    /// Work only on these boards, as ROWSxCOLS
    #[arg(long, value_delimiter = ',', value_parser = crate::size)]
    only: Vec<Size>,
    /// The table of each large board
    #[arg(long, value_name = "MB", default_value = "1400")]
    memory: usize,
}

/// The processor time spent on solving a board, and the ply that ends its perfect game, once that is known.
#[derive(Clone, Copy, Default, Serialize, Deserialize)]
struct Row {
    seconds: f64,
    last_ply: Option<usize>,
    proof: Option<Cost>,
}

/// What a proof that has been checked took to make, and its size.
#[derive(Clone, Copy, Serialize, Deserialize)]
struct Cost {
    seconds: f64,
    nodes: u64,
    bytes: u64,
}

fn sizes(connect: usize) -> Vec<Size> {
    let mut measures = Vec::new();
    if connect == 4 {
        for (rows, published) in (4..).zip(PUBLISHED) {
            measures.extend((4..4 + published.len()).map(|cols| (rows, cols)));
        }
    } else {
        (connect..=8).for_each(|rows| measures.extend((connect..=8).map(|cols| (rows, cols))));
    }
    measures.sort_by_key(|&(rows, cols)| (rows + cols, cols));
    measures.into_iter().flat_map(|(rows, cols)| Size::new(rows, cols, connect)).collect()
}

impl Args {
    pub(crate) fn run(self) -> Result<()> {
        fs::create_dir_all(&self.folder)?;
        for &connect in &self.connect {
            let mut given_up: Vec<Size> = Vec::new();
            for size in sizes(connect).into_iter().filter(|&size| self.is_chosen(size)) {
                let is_larger =
                    |other: &Size| size.rows() >= other.rows() && size.cols() >= other.cols();
                if given_up.iter().any(is_larger) {
                    continue;
                }
                let row = self.solve(size)?;
                match (row.last_ply, row.proof) {
                    (None, _) => given_up.push(size),
                    (Some(ply), None) => {
                        self.keep(size, Row { proof: Some(self.prove(size, ply)?), ..row })?
                    }
                    (Some(_), Some(_)) => {}
                }
            }
        }
        Ok(fs::write(PAGE, self.page()?)?)
    }

    fn is_chosen(&self, size: Size) -> bool {
        let is_it = |chosen: &Size| (chosen.rows(), chosen.cols()) == (size.rows(), size.cols());
        self.only.is_empty() || self.only.iter().any(is_it)
    }

    fn file(&self, size: Size, ending: &str) -> PathBuf {
        self.folder.join(format!("{}x{}-{}.{ending}", size.rows(), size.cols(), size.connect()))
    }

    fn row(&self, size: Size) -> Option<Row> {
        serde_json::from_slice(&fs::read(self.file(size, "json")).ok()?).ok()
    }

    fn keep(&self, size: Size, row: Row) -> Result<()> {
        let text = serde_json::to_string(&row)?;
        writeln!(stderr(), "{size}: {text}")?;
        Ok(fs::write(self.file(size, "json"), text)?)
    }

    fn solver(&self, size: Size) -> Solver {
        let is_small = size.cells() <= SMALL_CELLS || size.connect() < 4;
        let megabytes = if is_small { SMALL_MEGABYTES } else { self.memory };
        Solver::new(Config::default().book(None).memory(megabytes))
    }

    fn solve(&self, size: Size) -> Result<Row> {
        let patience = if size.connect() == 4 { self.patience } else { self.other_patience };
        let mut solver = self.solver(size);
        let board = Board::new(size, Side::X);
        let checkpoint = self.file(size, "checkpoint");
        let mut row = self.row(size).unwrap_or_default();
        if row.last_ply.is_none() && row.seconds < patience && checkpoint.exists() {
            solver.load_checkpoint(size, &checkpoint)?;
        }
        while row.last_ply.is_none() && row.seconds < patience {
            let stint = STINT.min(Duration::from_secs_f64(patience - row.seconds + 1.0));
            let started = ProcessTime::now();
            let solved = solver.solve(&board, &Limits::none().within(stint));
            row.seconds += started.elapsed().as_secs_f64();
            match solved {
                Ok(score) if score.verdict() == Verdict::Draw => row.last_ply = Some(DRAW),
                Ok(score) => row.last_ply = Some(score.plies(&board)),
                Err(error) if error.bounds().is_none() => return Err(error.into()),
                Err(_) if size.connect() == 4 => solver.save_checkpoint(size, &checkpoint)?,
                Err(_) => {}
            }
            self.keep(size, row)?;
        }
        if let Some(ply) = row.last_ply.filter(|_| size.connect() == 4) {
            let published = PUBLISHED[size.rows() - 4][size.cols() - 4];
            ensure!(ply == published, "{size} ends on ply {ply}, but {published} is published");
        }
        Ok(row)
    }

    /// Proves the outcome of a game that ends on `last_ply`. It starts afresh, so that its cost is whole.
    fn prove(&self, size: Size, last_ply: usize) -> Result<Cost> {
        let mut solver = self.solver(size);
        let board = Board::new(size, Side::X);
        let started = ProcessTime::now();
        let proof = solver.prove(&Game::new(board), &Limits::none())?;
        let nodes = solver.nodes();
        solver.clear();
        let seconds = started.elapsed().as_secs_f64();
        let claim = connect4_check::check(proof.as_bytes(), u64::MAX)?;
        let expected = match last_ply {
            DRAW => Outcome::Draw,
            _ if last_ply % 2 == 1 => Outcome::Win,
            _ => Outcome::Loss,
        };
        ensure!(claim.outcome == expected, "the proof of {size} shows {:?}", claim.outcome);
        fs::write(self.file(size, "proof"), proof.as_bytes())?;
        Ok(Cost { seconds, nodes, bytes: proof.as_bytes().len() as u64 })
    }

    fn page(&self) -> Result<String> {
        let mut page =
            format!(include_str!("results.md"), SMALL_MEGABYTES, SMALL_CELLS, self.memory);
        for connect in [4, 3, 5] {
            let sizes = sizes(connect);
            let most = sizes.iter().map(|size| size.cols()).max().unwrap_or(connect);
            let heads: String = (connect..=most).map(|cols| format!(" {cols} |")).collect();
            let rule = "---|".repeat(most + 2 - connect);
            writeln!(page, "\n## Connect {connect}\n\n| Rows, by columns |{heads}\n|{rule}")?;
            for rows in connect..=most {
                let cell = |cols| self.row(Size::new(rows, cols, connect).ok()?).map(describe);
                let cells = (connect..=most).map(|cols| cell(cols).unwrap_or_default());
                writeln!(page, "| {rows} | {} |", joined(cells, " | "))?;
            }
        }
        Ok(page)
    }
}

fn describe(row: Row) -> String {
    let result = match row.last_ply {
        None => format!("unsolved in {:.0} s", row.seconds),
        Some(DRAW) => "**draw**".to_owned(),
        Some(ply) => format!("**{}, {ply}**", if ply % 2 == 1 { "first" } else { "second" }),
    };
    let Some(Cost { seconds, nodes, bytes }) = row.proof else { return result };
    let decimals = if seconds < 10.0 { 2 } else { 0 };
    let (bytes, nodes) = (rounded(bytes, " "), rounded(nodes, ""));
    format!("{result}<br>{bytes}B<br>{seconds:.decimals$} s, {nodes}")
}

/// A number in thousands or millions if it is large, with `gap` before the letter that says which.
fn rounded(number: u64, gap: &str) -> String {
    match number {
        ..10_000 => format!("{number}{gap}"),
        10_000..10_000_000 => format!("{}{gap}k", number / 1000),
        _ => format!("{}{gap}M", number / 1_000_000),
    }
}
