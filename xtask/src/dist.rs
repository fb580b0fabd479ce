//! The release archive: the three programs, the manual, man pages and shell completions.

use std::env::consts::{ARCH, OS};
use std::fs::{self, File};
use std::io::Write;
use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result};

use crate::cargo;

const COMPLETIONS: [(&str, &str); 4] = [
    ("bash", "connect4.bash"),
    ("zsh", "_connect4"),
    ("fish", "connect4.fish"),
    ("powershell", "connect4.ps1"),
];

pub(crate) fn run() -> Result<()> {
    let name = format!("connect4-{}-{ARCH}-{OS}", env!("CARGO_PKG_VERSION"));
    let staging = tempfile::tempdir()?;
    let folder = staging.path().join(&name);
    fs::create_dir_all(folder.join("completions"))?;

    let connect4 = cargo::program("connect4-cli", "connect4")?;
    let others = [
        cargo::program("connect4-cli", "connect4-bot")?,
        cargo::program("connect4-desktop", "connect4-desktop")?,
    ];
    let texts = ["README.md", "docs", "bots"].map(|name| cargo::root().join(name));
    for path in others.iter().chain([&connect4]).chain(&texts) {
        copy_into(path, &folder).with_context(|| path.display().to_string())?;
    }
    cargo::run(Command::new(&connect4).args(["man", "--output"]).arg(folder.join("man")))?;
    for (shell, file) in COMPLETIONS {
        cargo::run(
            Command::new(&connect4)
                .args(["completions", shell])
                .stdout(File::create(folder.join("completions").join(file))?),
        )?;
    }

    // All three platforms come with tar.
    let dist = cargo::root().join("target/dist");
    let archive = format!("{name}.tar.gz");
    fs::create_dir_all(&dist)?;
    cargo::run(Command::new("tar").current_dir(staging.path()).args(["-czf", &archive, &name]))?;
    copy_into(&staging.path().join(&archive), &dist)?;
    Ok(writeln!(std::io::stdout(), "target/dist/{archive}")?)
}

fn copy_into(source: &Path, folder: &Path) -> Result<()> {
    let copy = folder.join(source.file_name().context("no file name")?);
    if source.is_dir() {
        fs::create_dir(&copy)?;
        source.read_dir()?.try_for_each(|entry| copy_into(&entry?.path(), &copy))
    } else {
        Ok(fs::copy(source, copy).map(drop)?)
    }
}
