//! Building the Python module into a virtual environment, and checking it there.

use std::path::PathBuf;
use std::process::Command;

use anyhow::{Context, Result};

use crate::{TESTED, cargo, notices};

const KAGGLE: &str = "kaggle-environments==1.33.2";

/// A virtual environment in `target`.
pub(crate) struct Environment(PathBuf);

impl Environment {
    /// Makes it if need be, and installs a requirements file.
    pub(crate) fn with(name: &str, requirements: &str) -> Result<Self> {
        let environment = Self(cargo::root().join("target").join(name));
        if !environment.python().exists() {
            let python = if cfg!(windows) { "python" } else { "python3" };
            let made = cargo::run(Command::new(python).args(["-m", "venv"]).arg(&environment.0));
            made.context("this needs Python 3.11 or later, with its venv module")?;
        }
        cargo::run(environment.module("pip install --quiet --requirement").arg(requirements))?;
        Ok(environment)
    }

    fn python(&self) -> PathBuf {
        self.0.join(if cfg!(windows) { "Scripts/python.exe" } else { "bin/python" })
    }

    /// `python -m` in the workspace's root, with `arguments` split at spaces.
    pub(crate) fn module(&self, arguments: &str) -> Command {
        let mut command = Command::new(self.python());
        command.current_dir(cargo::root()).arg("-m").args(arguments.split(' '));
        command
    }
}

/// Maturin puts a file of this name among a wheel's licences, if it is there.
pub(crate) fn write_notices() -> Result<()> {
    let text = notices::text(&["connect4-python"], notices::HOST)?;
    Ok(std::fs::write(cargo::root().join("python/NOTICES.txt"), text)?)
}

pub(crate) fn run() -> Result<()> {
    let environment = Environment::with("python-venv", "python/requirements-dev.txt")?;
    let run = |arguments| cargo::run(&mut environment.module(arguments));
    cargo::run(environment.module("pip install --quiet --no-deps").arg(KAGGLE))?;
    run("ruff check .")?;
    run("ruff format --check python tests bots/kept.py")?;
    cargo::run(environment.module("mypy").current_dir(cargo::root().join("python")))?;

    write_notices()?;
    // The debug profile optimises the solver.
    let wheels = tempfile::tempdir()?;
    cargo::run(
        environment
            .module("maturin build --locked --manifest-path python/Cargo.toml --out")
            .arg(wheels.path()),
    )?;
    let wheel = wheels.path().read_dir()?.next().context("maturin made no wheel")??.path();
    cargo::run(environment.module("pip install --quiet --force-reinstall --no-deps").arg(wheel))?;
    // With any other selection, cargo would build the solver once more, for other features of its dependencies.
    let connect4 = cargo::built(&format!("{TESTED} --tests"), "connect4")?;
    let mut tests = environment.module("pytest --quiet python");
    cargo::run(
        tests.env("CONNECT4_PROGRAM", connect4).env("CONNECT4_XTASK", std::env::current_exe()?),
    )
}
