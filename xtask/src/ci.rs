//! Everything that a change must pass.

use anyhow::Result;

use crate::cargo;

pub(crate) fn run() -> Result<()> {
    cargo::run(&mut cargo::command("fmt --all --check"))?;
    cargo::run(&mut cargo::command(
        "clippy --locked --workspace --all-targets --features xtask-lab/train -- -D warnings",
    ))?;
    cargo::run(&mut cargo::command(
        "clippy --locked --package connect4-solver --no-default-features -- -D warnings",
    ))?;
    cargo::run(
        cargo::command("doc --locked --workspace --no-deps --document-private-items")
            .env("RUSTDOCFLAGS", "-D warnings"),
    )?;
    cargo::run(&mut cargo::command("test --locked --workspace"))
}
