//! Everything that a change must pass.

use anyhow::Result;

use crate::cargo;

/// Clippy and rustdoc must choose the same features, or each would check every dependency for itself.
const EVERYTHING: &str = "--locked --workspace --features xtask-lab/train";
/// The packages that have Rust tests. Whatever else needs one of their programs must choose the same.
pub(crate) const TESTED: &str =
    "--workspace --exclude connect4-python --exclude xtask-lab --exclude xtask-web";

pub(crate) fn run() -> Result<()> {
    cargo::run(&mut cargo::command("fmt --all --check"))?;
    cargo::run(&mut cargo::command(&format!("clippy {EVERYTHING} --all-targets -- -D warnings")))?;
    let mut doc = cargo::command(&format!("doc {EVERYTHING} --no-deps --document-private-items"));
    cargo::run(doc.env("RUSTDOCFLAGS", "-D warnings"))?;
    cargo::run(&mut cargo::command(&format!("test --locked {TESTED}")))
}
