name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

# New releases of Rust bring new lints, so the checks run on the version in Cargo.toml.
env:
  RUSTUP_TOOLCHAIN: "1.95"

jobs:
  check:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v6
      - run: rustup toolchain install $RUSTUP_TOOLCHAIN --profile minimal --component rustfmt,clippy
      - uses: Swatinem/rust-cache@v2
      - run: cargo xtask ci
      - run: cargo xtask python

  web:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v6
      - run: rustup toolchain install $RUSTUP_TOOLCHAIN --profile minimal --component clippy --target wasm32-unknown-unknown
      - uses: Swatinem/rust-cache@v2
      - run: cargo xtask web --test

  bench:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v6
      - run: rustup toolchain install $RUSTUP_TOOLCHAIN --profile minimal
      - uses: Swatinem/rust-cache@v2
      - run: cargo xtask bench

  build:
    strategy:
      fail-fast: false
      matrix:
        # The ARM machines run the NEON path against minimax.
        os: [ubuntu-latest, ubuntu-24.04-arm, macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v6
      - run: rustup toolchain install ${{ env.RUSTUP_TOOLCHAIN }} --profile minimal
      - uses: Swatinem/rust-cache@v2
      - run: cargo build --locked --workspace --exclude connect4-python --all-targets
      - run: cargo test --locked --workspace --exclude connect4-python --exclude connect4-desktop
