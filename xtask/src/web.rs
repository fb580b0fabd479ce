//! Building the site and the npm package, and testing in a browser.

use std::path::PathBuf;
use std::process::Command;

use anyhow::{Result, ensure};

use crate::python::Environment;
use crate::{TESTED, cargo, notices};

const TARGET: &str = "wasm32-unknown-unknown";
const APP: &str = "connect4-desktop";
const ENGINE: &str = "connect4-js";
/// Names a folder whose `bin` has a cargo and a rustc with that target, where rustup cannot add it.
const TOOLCHAIN_VARIABLE: &str = "CONNECT4_WASM_TOOLCHAIN";

#[derive(clap::Args)]
pub(crate) struct Args {
    /// Then serve it on localhost [default port: 8000]
    #[arg(long, value_name = "PORT", num_args = 0..=1, default_missing_value = "8000")]
    serve: Option<u16>,
    /// Then lint the browser's code, and test the site, the npm package and a tournament's report in Chromium
    #[arg(long, conflicts_with = "serve")]
    test: bool,
    /// Then make the manual's pictures again
    #[arg(long, conflicts_with = "serve")]
    pictures: bool,
    /// Then time its search beside the native one
    #[arg(long, conflicts_with = "serve")]
    bench: bool,
}

/// A program of the toolchain that builds for the browser.
fn tool(name: &str) -> Command {
    let Some(bin) =
        std::env::var_os(TOOLCHAIN_VARIABLE).map(|folder| PathBuf::from(folder).join("bin"))
    else {
        return Command::new(name);
    };
    let paths = std::env::var_os("PATH").unwrap_or_default();
    let paths = [bin.clone()].into_iter().chain(std::env::split_paths(&paths));
    let mut command = Command::new(bin.join(name));
    command
        .envs(std::env::join_paths(paths).map(|paths| ("PATH", paths)))
        .env_remove("LD_LIBRARY_PATH")
        .env_remove("CARGO");
    command
}

/// Its own target folder keeps a second toolchain from undoing the first one's builds.
fn wasm_cargo(task: &str, package: &str) -> Command {
    let mut command = tool("cargo");
    command.current_dir(cargo::root()).args([task, "--target", TARGET, "--package", package]);
    command.args("--locked --profile web --target-dir target/wasm".split(' '));
    command
}

/// Compiles `package` into the file `wasm`, and gives the command that packs that for `task`.
fn build(package: &str, wasm: &str, task: &str) -> Result<Command> {
    let library = tool("rustc").args(["--print", "target-libdir", "--target", TARGET]).output();
    let is_installed = library
        .is_ok_and(|found| PathBuf::from(String::from_utf8_lossy(&found.stdout).trim()).is_dir());
    ensure!(
        is_installed,
        "Rust's {TARGET} target is missing. Run `rustup target add {TARGET}`, or set {TOOLCHAIN_VARIABLE} to the folder of a toolchain that has it"
    );
    cargo::run(&mut wasm_cargo("build", package))?;
    let notices = cargo::root().join(format!("target/wasm/{package}-notices.txt"));
    std::fs::write(&notices, notices::text(&[package], TARGET)?)?;
    let mut pack = cargo::command("run --quiet --locked --package xtask-web --");
    pack.arg(task).arg(format!("target/wasm/{TARGET}/web/{wasm}")).arg(notices);
    Ok(pack)
}

pub(crate) fn npm_package() -> Result<()> {
    cargo::run(&mut build(ENGINE, "connect4_js.wasm", "package")?)
}

fn pytest(arguments: &str) -> Result<Command> {
    let environment = Environment::with("browser-venv", "tests/requirements.txt")?;
    Ok(environment.module(&format!("pytest --quiet {arguments}")))
}

fn test() -> Result<()> {
    npm_package()?;
    for package in [APP, ENGINE] {
        cargo::run(wasm_cargo("clippy", package).args(["--", "-D", "warnings"]))?;
    }
    for task in ["clean-install --silent", "run --silent check"] {
        let mut npm = Command::new(if cfg!(windows) { "npm.cmd" } else { "npm" });
        cargo::run(npm.current_dir(cargo::root()).args(task.split(' ')))?;
    }
    // With any other selection, cargo would build the solver once more, for other features of its dependencies.
    let connect4 = cargo::built(&format!("{TESTED} --tests"), "connect4")?;
    cargo::run(pytest("tests")?.env("CONNECT4_PROGRAM", connect4))
}

impl Args {
    pub(crate) fn run(self) -> Result<()> {
        let mut pack = build(APP, "connect4-desktop.wasm", "site")?;
        cargo::run(pack.args(self.serve.map(|port| format!("--serve={port}"))))?;
        if self.pictures {
            cargo::run(pytest("tests/test_pictures.py")?.env("CONNECT4_PICTURES", "1"))?;
        }
        if self.test {
            test()?;
        }
        if self.bench {
            let connect4 = cargo::program("connect4-cli", "connect4")?;
            cargo::run(pytest("--capture=no tests/bench.py")?.env("CONNECT4_PROGRAM", connect4))?;
        }
        Ok(())
    }
}
