//! The release archive: the three programs, the manual, man pages, shell completions and notices.

use std::env::consts::{ARCH, OS};
use std::fs::{self, File};
use std::io::Write;
use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result, ensure};

use crate::{cargo, notices};

const COMPLETIONS: [(&str, &str); 4] = [
    ("bash", "connect4.bash"),
    ("zsh", "_connect4"),
    ("fish", "connect4.fish"),
    ("powershell", "connect4.ps1"),
];

#[derive(clap::Args)]
pub(crate) struct Args {
    /// Fail if a program needs a later glibc than 2.MINOR, and so would not start on older Linux systems
    #[arg(long, value_name = "MINOR")]
    glibc: Option<u32>,
}

/// The highest minor version of glibc 2 that `readelf --version-info` lists.
fn newest_glibc(versions: &str) -> Option<u32> {
    let minor = |word: &str| word.strip_prefix("GLIBC_2.")?.split('.').next()?.parse().ok();
    versions.split_whitespace().filter_map(minor).max()
}

fn check_glibc(program: &Path, most: u32) -> Result<()> {
    let listed = Command::new("readelf").args(["--wide", "--version-info"]).arg(program).output();
    let listed = listed.context("this needs readelf")?;
    let name = program.display();
    let needed = newest_glibc(&String::from_utf8_lossy(&listed.stdout))
        .with_context(|| format!("{name} names no version of glibc"))?;
    ensure!(
        needed <= most,
        "{name} needs glibc 2.{needed}, which is later than 2.{most}; build it on an older system"
    );
    Ok(())
}

pub(crate) fn run(args: &Args) -> Result<()> {
    let name = format!("connect4-{}-{ARCH}-{OS}", env!("CARGO_PKG_VERSION"));
    let staging = tempfile::tempdir()?;
    let folder = staging.path().join(&name);
    fs::create_dir_all(folder.join("completions"))?;

    let connect4 = cargo::program("connect4-cli", "connect4")?;
    let others = [
        cargo::program("connect4-cli", "connect4-bot")?,
        cargo::program("connect4-desktop", "connect4-desktop")?,
    ];
    if let Some(most) = args.glibc {
        others.iter().chain([&connect4]).try_for_each(|program| check_glibc(program, most))?;
    }
    let texts = ["README.md", "docs", "bots"].map(|name| cargo::root().join(name));
    for path in others.iter().chain([&connect4]).chain(&texts) {
        copy_into(path, &folder).with_context(|| path.display().to_string())?;
    }
    let notices = notices::text(&["connect4-cli", "connect4-desktop"], notices::HOST)?;
    fs::write(folder.join("notices.txt"), notices)?;
    cargo::run(Command::new(&connect4).args(["man", "--output"]).arg(folder.join("man")))?;
    for (shell, file) in COMPLETIONS {
        let script = File::create(folder.join("completions").join(file))?;
        cargo::run(Command::new(&connect4).args(["completions", shell]).stdout(script))?;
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn versions_are_compared_as_numbers() {
        let listed = "Name: GLIBC_2.9  Flags: none\nName: GLIBC_2.34  Flags: none\nName: GLIBC_2.2.5\nName: GCC_3.0";
        assert_eq!(newest_glibc(listed), Some(34));
        assert_eq!(newest_glibc("No version information found in this file."), None);
    }
}
