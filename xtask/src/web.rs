//! Building the site, and testing it in a browser.

use std::path::PathBuf;
use std::process::Command;

use anyhow::{Result, ensure};

use crate::python::Environment;
use crate::{cargo, notices};

const TARGET: &str = "wasm32-unknown-unknown";
/// Names a folder whose `bin` has a cargo and a rustc with that target, where rustup cannot add it.
const TOOLCHAIN_VARIABLE: &str = "CONNECT4_WASM_TOOLCHAIN";

#[derive(clap::Args)]
pub(crate) struct Args {
    /// Then serve it on localhost [default port: 8000]
    #[arg(long, value_name = "PORT", num_args = 0..=1, default_missing_value = "8000")]
    serve: Option<u16>,
    /// Then lint the browser's code, and test the site in Chromium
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
fn wasm_cargo(task: &str) -> Command {
    let mut command = tool("cargo");
    command.current_dir(cargo::root()).args([task, "--target", TARGET]);
    command.args(
        "--locked --package connect4-desktop --profile web --target-dir target/wasm".split(' '),
    );
    command
}

impl Args {
    pub(crate) fn run(self) -> Result<()> {
        let library = tool("rustc").args(["--print", "target-libdir", "--target", TARGET]).output();
        let is_installed = library.is_ok_and(|found| {
            PathBuf::from(String::from_utf8_lossy(&found.stdout).trim()).is_dir()
        });
        ensure!(
            is_installed,
            "Rust's {TARGET} target is missing. Run `rustup target add {TARGET}`, or set {TOOLCHAIN_VARIABLE} to the folder of a toolchain that has it"
        );
        cargo::run(&mut wasm_cargo("build"))?;
        let notices = cargo::root().join("target/wasm/notices.txt");
        std::fs::write(&notices, notices::text(&["connect4-desktop"], TARGET)?)?;
        let mut pack = cargo::command("run --quiet --locked --package xtask-web --");
        pack.arg(format!("target/wasm/{TARGET}/web/connect4-desktop.wasm")).arg(notices).args([
            "desktop/web",
            "solver",
            "target/web",
        ]);
        cargo::run(pack.args(self.serve.map(|port| format!("--serve={port}"))))?;
        let environment =
            || Environment::with("browser-venv", "desktop/web/tests/requirements.txt");
        if self.pictures {
            let mut camera =
                environment()?.module("pytest --quiet desktop/web/tests/test_pictures.py");
            cargo::run(camera.env("CONNECT4_PICTURES", "1"))?;
        }
        if self.test {
            cargo::run(wasm_cargo("clippy").args(["--", "-D", "warnings"]))?;
            for task in ["clean-install --silent", "run --silent check"] {
                let mut npm = Command::new(if cfg!(windows) { "npm.cmd" } else { "npm" });
                cargo::run(
                    npm.current_dir(cargo::root().join("desktop/web")).args(task.split(' ')),
                )?;
            }
            cargo::run(&mut environment()?.module("pytest --quiet desktop/web/tests"))?;
        }
        if self.bench {
            let mut bench =
                environment()?.module("pytest --quiet --capture=no desktop/web/tests/bench.py");
            cargo::run(bench.env("CONNECT4_PROGRAM", cargo::program("connect4-cli", "connect4")?))?;
        }
        Ok(())
    }
}
