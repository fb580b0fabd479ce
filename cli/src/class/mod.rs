//! `connect4 tournament` and `connect4 try`: from a class's submissions to its report.

mod awkward;
mod build;
mod entries;
mod languages;
mod recipe;
mod report;
mod tournament;
mod trial;

use std::path::PathBuf;

use connect4_core::text::{joined, printable};
pub(crate) use tournament::TournamentArgs;
pub(crate) use trial::TryArgs;

/// An entry that could not be built or started.
pub(crate) struct Exclusion {
    pub name: String,
    path: PathBuf,
    /// A clause, and then on further lines any words of its compiler. It is safe to show.
    pub reason: String,
}

/// `text` with its lines and tabs as they are, and every other control character escaped.
fn printable_lines(text: &str) -> String {
    let line = |line: &str| joined(line.split('\t').map(printable), "\t");
    joined(text.lines().map(line), "\n")
}
