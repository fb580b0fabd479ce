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

/// Builds what `selection` names, and says where the program `name` among it is.
pub(crate) fn built(selection: &str, name: &str) -> Result<PathBuf> {
    let arguments = format!("build --locked {selection} --message-format json-render-diagnostics");
    let messages = output(&mut command(&arguments))?;
    let path = |line: &str| {
        let message: serde_json::Value = serde_json::from_str(line).ok()?;
        let path = message["executable"].as_str()?;
        (message["target"]["name"] == name).then(|| path.into())
    };
    messages.lines().find_map(path).with_context(|| format!("cargo did not say where {name} is"))
}
