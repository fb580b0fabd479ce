//! Working out from an entry's files how it is built and run.

use std::fs::{self, File};
use std::io::Read;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use anyhow::{Context, Result, anyhow, bail};
use connect4_core::text::{Lines, joined};
use serde::Deserialize;
use walkdir::WalkDir;

use super::entries::{contents, file_name, is_litter};
use super::languages::Language;

const MANIFEST: &str = "bot.toml";
const MAKEFILES: [&str; 3] = ["Makefile", "makefile", "GNUmakefile"];
/// How a script starts, and a compiled program for Linux, macOS or Windows.
const PROGRAM_STARTS: [&[u8]; 5] =
    [b"#!", b"\x7fELF", b"\xcf\xfa\xed\xfe", b"\xca\xfe\xba\xbe", b"MZ"];
const ARCHIVE_ENDINGS: [&str; 5] = ["zip", "gz", "tar", "rar", "7z"];

pub(super) struct Recipe {
    pub build: Option<Vec<String>>,
    pub runner: Runner,
    pub is_kept: bool,
}

pub(super) enum Runner {
    Command(Vec<String>),
    /// Whatever program `make` leaves.
    Made,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Manifest {
    build: Option<String>,
    run: String,
    #[serde(default)]
    keep: bool,
}

pub(super) fn words(command: &str) -> Vec<String> {
    command.split(' ').map(str::to_owned).collect()
}

/// With `./`, so that no name passes for a flag.
pub(super) fn relative(folder: &Path, path: &Path) -> String {
    format!("./{}", path.strip_prefix(folder).unwrap_or(path).display())
}

/// The folder that holds an entry's files, within whatever folders an archive has wrapped it in.
pub(super) fn unwrapped(folder: PathBuf) -> Result<PathBuf> {
    match &contents(&folder)?[..] {
        [only] if only.is_dir() => unwrapped(only.clone()),
        _ => Ok(folder),
    }
}

/// The files of `folder` and its subfolders that pass `test`.
pub(super) fn files(folder: &Path, test: impl Fn(&Path) -> bool) -> Vec<PathBuf> {
    let walk = WalkDir::new(folder).min_depth(1).sort_by_file_name().into_iter();
    let paths = walk
        .filter_entry(|found| !is_litter(found.file_name()))
        .flatten()
        .map(|found| found.into_path());
    paths.filter(|path| path.is_file() && test(path)).collect()
}

fn is_program(path: &Path) -> bool {
    let mut start = Vec::new();
    let is_read = File::open(path).and_then(|file| file.take(8).read_to_end(&mut start)).is_ok();
    let is_a_part = path
        .extension()
        .is_some_and(|ending| ["o", "so", "class", "dll"].iter().any(|own| ending == *own));
    is_read && !is_a_part && PROGRAM_STARTS.iter().any(|own| start.starts_with(own))
}

impl Recipe {
    /// The recipe for the copy of an entry in `folder`.
    pub(super) fn of(folder: &Path) -> Result<Self> {
        if folder.join(MANIFEST).is_file() {
            return Self::of_manifest(&folder.join(MANIFEST)).context(MANIFEST);
        } else if MAKEFILES.iter().any(|name| folder.join(name).is_file()) {
            // What was built on the student's machine may not run on this one.
            return Ok(Self {
                build: Some(words("make --always-make")),
                runner: Runner::Made,
                is_kept: false,
            });
        }
        let mut sources = files(folder, |path| Language::of(path).is_some());
        // Those in subfolders are then tests, or parts that the others name.
        let is_at_top = |source: &PathBuf| source.parent() == Some(folder);
        if sources.iter().any(is_at_top) {
            sources.retain(is_at_top);
        }
        match sources.first().and_then(|first| Language::of(first)) {
            Some(language)
                if sources.iter().all(|source| Language::of(source) == Some(language)) =>
            {
                language.recipe(folder, &sources)
            }
            Some(_) => {
                bail!("it has source files in several languages; add a Makefile or a {MANIFEST}")
            }
            None => Self::of_program(folder),
        }
    }

    fn of_manifest(path: &Path) -> Result<Self> {
        let text = Lines::new(File::open(path)?).collect::<Result<Vec<_>, _>>()?.join("\n");
        let manifest: Manifest = toml::from_str(&text).map_err(|error| anyhow!("{error}"))?;
        let shell = if cfg!(windows) { "cmd /C" } else { "sh -c" };
        let build = manifest.build.map(|command| [words(shell), vec![command]].concat());
        let run = shell_words::split(&manifest.run).context("run")?;
        Ok(Self { build, runner: Runner::Command(run), is_kept: manifest.keep })
    }

    fn of_program(folder: &Path) -> Result<Self> {
        let is_archive = |path: &Path| {
            path.extension().is_some_and(|ending| ARCHIVE_ENDINGS.iter().any(|own| ending == *own))
        };
        let program = match &files(folder, is_program)[..] {
            [only] => only.clone(),
            [] if !files(folder, is_archive).is_empty() => {
                bail!("it is an archive; unpack it into a folder")
            }
            [] => bail!("it has no program, and no source file in {}", Language::NAMES),
            several => bail!("it could start from any of {}; add a {MANIFEST}", names(several)),
        };
        end_lines_for_unix(&program)?;
        Ok(Self {
            build: None,
            runner: Runner::Command(vec![relative(folder, &program)]),
            is_kept: false,
        })
    }
}

/// A script that was saved on Windows names an interpreter whose name ends in a carriage return.
fn end_lines_for_unix(program: &Path) -> Result<()> {
    let Some(script) = fs::read_to_string(program).ok().filter(|text| text.starts_with("#!"))
    else {
        return Ok(());
    };
    Ok(fs::write(program, script.replace("\r\n", "\n"))?)
}

pub(super) fn names(paths: &[PathBuf]) -> String {
    joined(paths.iter().map(|path| file_name(path)), ", ")
}

/// The programs in `folder`, each with the time at which it was written.
pub(super) fn programs(folder: &Path) -> Vec<(PathBuf, Option<SystemTime>)> {
    let dated = |path: PathBuf| {
        let written = path.metadata().and_then(|file| file.modified()).ok();
        (path, written)
    };
    files(folder, is_program).into_iter().map(dated).collect()
}

/// The command for what `make` has left in `folder`, which had these programs `before`.
pub(super) fn made(folder: &Path, before: &[(PathBuf, Option<SystemTime>)]) -> Result<Vec<String>> {
    let after = programs(folder);
    let is_bot = |path: &&PathBuf| path.file_stem().is_some_and(|stem| stem == "bot");
    let new = Vec::from_iter(
        after.iter().filter(|own| !before.contains(own)).map(|(path, _)| path.clone()),
    );
    let named = new.iter().chain(after.iter().map(|(path, _)| path)).find(is_bot);
    match (&new[..], named) {
        ([program], _) | (_, Some(program)) => Ok(vec![relative(folder, program)]),
        ([], None) => bail!(
            "`make` left no program; have it make one called `bot`, or add a {MANIFEST} that says what to run"
        ),
        (several, None) => bail!(
            "`make` left several programs ({}); call the one that plays `bot`",
            names(several)
        ),
    }
}
