//! Running cargo, and finding what it built.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};

pub(crate) fn root() -> &'static Path {
    Path::new(concat!(env!("CARGO_MANIFEST_DIR"), "/.."))
}

/// Cargo in the workspace's root, with `arguments` split at spaces.
pub(crate) fn command(arguments: &str) -> Command {
    let mut command = Command::new(std::env::var_os("CARGO").unwrap_or("cargo".into()));
    command.current_dir(root()).args(arguments.split(' '));
    command
}

pub(crate) fn run(command: &mut Command) -> Result<()> {
    let status = command.status().with_context(|| format!("cannot run {command:?}"))?;
    ensure!(status.success(), "{command:?} failed");
    Ok(())
}

/// What a command prints on stdout.
pub(crate) fn output(command: &mut Command) -> Result<String> {
    let output = command.stderr(Stdio::inherit()).output();
    let output = output.with_context(|| format!("cannot run {command:?}"))?;
    ensure!(output.status.success(), "{command:?} failed");
    Ok(String::from_utf8(output.stdout)?)
}

/// Builds a program for release, and says where it is.
pub(crate) fn program(package: &str, name: &str) -> Result<PathBuf> {
    built(&format!("--release --package {package} --bin {name}"), name)
}

/// Builds the program that `selection` names, and says where it is.
pub(crate) fn built(selection: &str, name: &str) -> Result<PathBuf> {
    let arguments = format!("build --locked {selection} --message-format json-render-diagnostics");
    let messages = output(&mut command(&arguments))?;
    let path = |line: &str| {
        Some(serde_json::from_str::<serde_json::Value>(line).ok()?["executable"].as_str()?.into())
    };
    messages.lines().find_map(path).with_context(|| format!("cargo did not say where {name} is"))
}
