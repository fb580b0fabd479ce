//! Solving and proving empty boards, and writing the results page.
//!
//! Each board's row is kept in a folder as it finishes, and a long solve keeps a checkpoint there, so
//! the command can be stopped and run again.

use std::fmt::Write as _;
use std::fs;
use std::io::Write as _;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Result, ensure};
use connect4_check::Outcome;
use connect4_core::{Board, Game, Side, Size};
use connect4_solver::{Config, Limits, Solver, Verdict};
use cpu_time::ProcessTime;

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
    #[arg(long, value_name = "MB", default_value = "8000")]
    memory: usize,
}

/// What has been spent on a board, and the ply that ends its perfect game, once that is known.
#[derive(Clone, Copy, Default)]
struct Row {
    seconds: f64,
    nodes: u64,
    last_ply: Option<usize>,
    /// The size of its proof, once that has been checked.
    proof_bytes: Option<u64>,
}

fn sizes(connect: usize) -> Vec<Size> {
    let mut measures = Vec::new();
    match connect {
        4 => (4..)
            .zip(PUBLISHED)
            .for_each(|(rows, row)| measures.extend((4..4 + row.len()).map(|cols| (rows, cols)))),
        _ => (connect..=8).for_each(|rows| measures.extend((connect..=8).map(|cols| (rows, cols)))),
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
                if !given_up.iter().any(is_larger) && self.solve(size)?.last_ply.is_none() {
                    given_up.push(size);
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
        let text = fs::read_to_string(self.file(size, "row")).ok()?;
        let mut words = text.split_whitespace();
        Some(Row {
            seconds: words.next()?.parse().ok()?,
            nodes: words.next()?.parse().ok()?,
            last_ply: words.next().and_then(|word| word.parse().ok()),
            proof_bytes: fs::metadata(self.file(size, "proof")).ok().map(|file| file.len()),
        })
    }

    fn solve(&self, size: Size) -> Result<Row> {
        let patience = if size.connect() == 4 { self.patience } else { self.other_patience };
        let is_small = size.cells() <= SMALL_CELLS || size.connect() < 4;
        let megabytes = if is_small { SMALL_MEGABYTES } else { self.memory };
        let mut solver = Solver::new(Config::default().book(None).memory(megabytes));
        let board = Board::new(size, Side::X);
        let checkpoint = self.file(size, "checkpoint");
        let mut row = self.row(size).unwrap_or_default();
        if row.last_ply.is_none() && row.seconds < patience && checkpoint.exists() {
            solver.load_checkpoint(size, &checkpoint)?;
        }
        while row.last_ply.is_none() && row.seconds < patience {
            let stint = STINT.min(Duration::from_secs_f64(patience - row.seconds + 1.0));
            let nodes_before = solver.nodes();
            let started = ProcessTime::now();
            let solved = solver.solve(&board, &Limits::none().within(stint));
            row.seconds += started.elapsed().as_secs_f64();
            row.nodes += solver.nodes() - nodes_before;
            match solved {
                Ok(score) if score.verdict() == Verdict::Draw => row.last_ply = Some(DRAW),
                Ok(score) => row.last_ply = Some(score.plies(&board)),
                Err(error) if error.bounds().is_none() => return Err(error.into()),
                Err(_) if size.connect() == 4 => solver.save_checkpoint(size, &checkpoint)?,
                Err(_) => {}
            }
            let ply = row.last_ply.map_or_else(String::new, |ply| ply.to_string());
            let text = format!("{} {} {ply}", row.seconds, row.nodes);
            writeln!(std::io::stderr(), "{size}: {text}")?;
            fs::write(self.file(size, "row"), text)?;
        }
        if let Some(ply) = row.last_ply.filter(|_| size.connect() == 4) {
            let published = PUBLISHED[size.rows() - 4][size.cols() - 4];
            ensure!(ply == published, "{size} ends on ply {ply}, but {published} is published");
        }
        if let (Some(ply), None) = (row.last_ply, row.proof_bytes) {
            self.prove(&mut solver, board, ply)?;
        }
        Ok(row)
    }

    /// Proves the outcome of a game that ends on `last_ply`. The proof is kept only if it holds.
    fn prove(&self, solver: &mut Solver, board: Board, last_ply: usize) -> Result<()> {
        let size = board.size();
        let started = ProcessTime::now();
        let proof = solver.prove(&Game::new(board), &Limits::none())?;
        solver.clear();
        let proving = started.elapsed();
        let claim = connect4_check::check(proof.as_bytes(), u64::MAX)?;
        let checking = started.elapsed() - proving;
        let expected = match last_ply {
            DRAW => Outcome::Draw,
            _ if last_ply % 2 == 1 => Outcome::Win,
            _ => Outcome::Loss,
        };
        ensure!(claim.outcome == expected, "the proof of {size} shows {:?}", claim.outcome);
        writeln!(
            std::io::stderr(),
            "{size}: {proof:?} in {proving:.1?}, checked in {checking:.1?}"
        )?;
        Ok(connect4_solver::internal::write(&self.file(size, "proof"), proof.as_bytes())?)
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
                let cell =
                    |cols| Size::new(rows, cols, connect).ok().and_then(|size| self.row(size));
                let cells: String = (connect..=most)
                    .map(|cols| format!(" {} |", cell(cols).map(describe).unwrap_or_default()))
                    .collect();
                writeln!(page, "| {rows} |{cells}")?;
            }
        }
        Ok(page)
    }
}

fn describe(Row { seconds, nodes, last_ply, proof_bytes }: Row) -> String {
    let result = match last_ply {
        None => "unfinished".to_owned(),
        Some(DRAW) => "**draw**".to_owned(),
        Some(ply) => format!("**{}, {ply}**", if ply % 2 == 1 { "first" } else { "second" }),
    };
    let nodes = match nodes {
        ..10_000 => nodes.to_string(),
        10_000..10_000_000 => format!("{}k", nodes / 1000),
        _ => format!("{}M", nodes / 1_000_000),
    };
    let proof = match proof_bytes {
        None => String::new(),
        Some(bytes @ ..10_000) => format!("<br>proof {bytes} B"),
        Some(bytes @ ..10_000_000) => format!("<br>proof {} kB", bytes / 1000),
        Some(bytes) => format!("<br>proof {} MB", bytes / 1_000_000),
    };
    format!("{result}<br>{seconds:.*} s, {nodes}{proof}", if seconds < 10.0 { 2 } else { 0 })
}
