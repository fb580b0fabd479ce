name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

jobs:
  # A program needs the glibc that it was built against, or a later one. AlmaLinux 8 has 2.28, as Debian 10 does.
  linux:
    strategy:
      matrix:
        os: [ubuntu-latest, ubuntu-24.04-arm]
    runs-on: ${{ matrix.os }}
    container: almalinux:8
    steps:
      - run: dnf install --assumeyes binutils gcc git tar
      - uses: actions/checkout@v6
      - uses: dtolnay/rust-toolchain@stable
      - run: cargo xtask dist --glibc 28
      - uses: actions/upload-artifact@v6
        with:
          name: ${{ matrix.os }}
          path: target/dist/*.tar.gz
          if-no-files-found: error

  others:
    strategy:
      matrix:
        os: [macos-latest, macos-15-intel, windows-latest]
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v6
      - run: rustup toolchain install stable --profile minimal
      - run: cargo +stable xtask dist
      - uses: actions/upload-artifact@v6
        with:
          name: ${{ matrix.os }}
          path: target/dist/*.tar.gz
          if-no-files-found: error

  wheel:
    strategy:
      matrix:
        os: [ubuntu-latest, ubuntu-24.04-arm, macos-latest, macos-15-intel, windows-latest]
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v6
      - run: rustup toolchain install stable --profile minimal
      - run: cargo +stable xtask wheel-notices
      - uses: PyO3/maturin-action@v1
        with:
          args: --release --locked --manifest-path python/Cargo.toml --out wheels
          manylinux: "2_28"
          rust-toolchain: stable
      - uses: actions/upload-artifact@v6
        with:
          name: wheel-${{ matrix.os }}
          path: wheels/*.whl
          if-no-files-found: error

  publish:
    needs: [linux, others, wheel]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v7
        with:
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" *.tar.gz *.whl --repo "$GITHUB_REPOSITORY" --generate-notes
        env:
          GH_TOKEN: ${{ github.token }}
