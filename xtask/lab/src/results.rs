//! What is known of each empty board, and the page that shows it.

use std::collections::BTreeMap;
use std::fmt::Write;
use std::fs;

use anyhow::{Result, ensure};
use connect4_core::Size;
use connect4_core::text::joined;
use serde::{Deserialize, Serialize};

const PAGE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../docs/results.md");
/// The rows are in the repository, so that each run adds to all that came before.
const ROWS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/results.jsonl");

/// A board of no more cells than this is over before a large table's pages are in.
pub(crate) const SMALL_CELLS: usize = 36;
pub(crate) const SMALL_MEGABYTES: usize = 256;
pub(crate) const LARGE_MEGABYTES: usize = 1400;

/// Each table's line length, and its most rows and columns.
const TABLES: [(usize, usize, usize); 4] = [(4, 14, 10), (3, 8, 8), (5, 8, 8), (6, 8, 8)];

const DRAW: usize = 0;
/// By John Tromp and Christophe Steininger: for connect 4, from 4 rows and 4 columns up, the ply that
/// ends a perfect game.
const PUBLISHED: [&[usize]; 10] = [
    &[DRAW, DRAW, 24, DRAW, 32, 36, 40],
    &[DRAW, DRAW, DRAW, DRAW, 39, 41, 47],
    &[DRAW, DRAW, 36, 41, 48, 52, 59],
    &[DRAW, DRAW, 41, DRAW, 53, 55],
    &[DRAW, DRAW, 48, 55, 62],
    &[DRAW, DRAW, 53, DRAW],
    &[DRAW, DRAW, 60, 69],
    &[DRAW, DRAW, 63],
    &[DRAW, DRAW, 72],
    &[DRAW, DRAW],
];

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum Winner {
    First,
    Neither,
    Second,
}

impl Winner {
    /// From the first player's score.
    pub(crate) fn of(score: i32) -> Self {
        match score {
            1.. => Self::First,
            0 => Self::Neither,
            _ => Self::Second,
        }
    }

    fn on_ply(last_ply: usize) -> Self {
        match last_ply {
            DRAW => Self::Neither,
            _ if last_ply % 2 == 1 => Self::First,
            _ => Self::Second,
        }
    }
}

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Row {
    pub winner: Option<Winner>,
    /// The processor time and the nodes that have been spent on finding the winner.
    pub seconds: f64,
    pub nodes: u64,
    /// The size of a proof that has been checked.
    pub proof_bytes: Option<u64>,
    /// The ply that wins a perfect game.
    pub last_ply: Option<usize>,
}

pub(crate) fn name(size: Size) -> String {
    format!("{}x{}x{}", size.rows(), size.cols(), size.connect())
}

/// Every board on the page that the solver takes, small ones first.
pub(crate) fn sizes() -> Vec<Size> {
    let mut sizes = Vec::new();
    for (connect, most_rows, most_cols) in TABLES {
        for rows in connect..=most_rows {
            sizes.extend((connect..=most_cols).flat_map(|cols| Size::new(rows, cols, connect)));
        }
    }
    sizes.retain(|&size| connect4_solver::fits_bitboards(size));
    sizes.sort_by_key(|size| (size.rows() + 2 * size.cols(), size.cols()));
    sizes
}

/// The rows, by their boards' names.
pub(crate) struct Results(BTreeMap<String, Row>);

impl Results {
    pub(crate) fn read() -> Result<Self> {
        let text = fs::read_to_string(ROWS)?;
        let rows = text.lines().map(serde_json::from_str::<(String, Row)>);
        Ok(Self(rows.collect::<Result<_, _>>()?))
    }

    pub(crate) fn row(&self, size: Size) -> Row {
        self.0.get(&name(size)).copied().unwrap_or_default()
    }

    /// Keeps a board's row, and writes the page again.
    pub(crate) fn update(size: Size, row: Row) -> Result<()> {
        check_against_published(size, row)?;
        let mut results = Self::read()?;
        results.0.insert(name(size), Row { seconds: (100.0 * row.seconds).round() / 100.0, ..row });
        let mut text = String::new();
        for named in &results.0 {
            writeln!(text, "{}", serde_json::to_string(&named)?)?;
        }
        fs::write(ROWS, text)?;
        Ok(fs::write(PAGE, results.page()?)?)
    }

    fn page(&self) -> Result<String> {
        let mut page =
            format!(include_str!("results.md"), SMALL_MEGABYTES, SMALL_CELLS, LARGE_MEGABYTES);
        for (connect, most_rows, most_cols) in TABLES {
            let heads = joined(connect..=most_cols, " | ");
            let rule = "---|".repeat(most_cols + 2 - connect);
            writeln!(page, "\n## Connect {connect}\n\n| Rows, by columns | {heads} |\n|{rule}")?;
            for rows in connect..=most_rows {
                let sizes = (connect..=most_cols).flat_map(|cols| Size::new(rows, cols, connect));
                writeln!(
                    page,
                    "| {rows} | {} |",
                    joined(sizes.map(|size| describe(self.row(size))), " | ")
                )?;
            }
        }
        Ok(page)
    }
}

fn check_against_published(size: Size, row: Row) -> Result<()> {
    let published = || PUBLISHED.get(size.rows().checked_sub(4)?)?.get(size.cols().checked_sub(4)?);
    let Some(&ply) = published().filter(|_| size.connect() == 4) else { return Ok(()) };
    let agrees = row.winner.is_none_or(|winner| winner == Winner::on_ply(ply))
        && row.last_ply.is_none_or(|own| own == ply);
    ensure!(agrees, "{size} gives {row:?}, but the published game ends on ply {ply}");
    Ok(())
}

fn describe(Row { winner, seconds, nodes, proof_bytes, last_ply }: Row) -> String {
    let result = match winner {
        None if nodes == 0 => return String::new(),
        None => return format!("unsolved in {seconds:.0} s"),
        Some(Winner::First) => "first",
        Some(Winner::Neither) => "draw",
        Some(Winner::Second) => "second",
    };
    let ply = last_ply.map(|ply| format!(", {ply}")).unwrap_or_default();
    let proof = proof_bytes.map_or("no proof".to_owned(), |bytes| rounded(bytes, " ") + "B");
    let decimals = if seconds < 10.0 { 2 } else { 0 };
    format!("**{result}{ply}**<br>{proof}<br>{seconds:.decimals$} s, {}", rounded(nodes, ""))
}

/// A number in thousands or millions if it is large, with `gap` before the letter that says which.
fn rounded(number: u64, gap: &str) -> String {
    match number {
        ..10_000 => format!("{number}{gap}"),
        10_000..10_000_000 => format!("{}{gap}k", number / 1000),
        _ => format!("{}{gap}M", number / 1_000_000),
    }
}
