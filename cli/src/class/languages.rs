//! How the source files of each language are built and run.

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use connect4_core::text::Lines;

use super::recipe::{Recipe, Runner, files, names, relative, words};
use crate::referee::is_installed;

/// What a compiler's output is called. No student's file is likely to have this name.
const BUILT: &str = "./connect4-entry";
const BYTE_ORDER_MARKS: [&[u8]; 3] = [b"\xef\xbb\xbf", b"\xff\xfe", b"\xfe\xff"];

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Language {
    C,
    Cpp,
    Rust,
    Python,
    JavaScript,
    Java,
}

impl Language {
    pub(super) const NAMES: &str = "C, C++, Rust, Python, JavaScript or Java";

    pub(super) fn of(path: &Path) -> Option<Self> {
        Some(match path.extension()?.to_str()?.to_lowercase().as_str() {
            "c" => Self::C,
            "cc" | "cpp" | "cxx" | "c++" => Self::Cpp,
            "rs" => Self::Rust,
            "py" => Self::Python,
            "js" | "mjs" | "cjs" => Self::JavaScript,
            "java" => Self::Java,
            _ => return None,
        })
    }

    /// The recipe for `sources`, which are copies in `folder`.
    pub(super) fn recipe(self, folder: &Path, sources: &[PathBuf]) -> Result<Recipe> {
        for source in sources {
            self.recode(source)?;
        }
        let main = || Ok::<_, anyhow::Error>(vec![relative(folder, main_file(sources)?)]);
        // Warnings would crowd the errors out.
        let (build, run) = match self {
            Self::C => c_family("cc -O2 -w", "-lm -pthread", folder, sources),
            Self::Cpp => c_family("c++ -O2 -w -std=c++20", "-pthread", folder, sources),
            Self::Rust => {
                let rustc =
                    format!("rustc -O -A warnings --edition 2021 --crate-name entry -o {BUILT}");
                ([words(&rustc), main()?].concat(), words(BUILT))
            }
            Self::Python => {
                let python = if is_installed("python3") { "python3" } else { "python" };
                (
                    [words(&format!("{python} -m py_compile")), main()?].concat(),
                    [words(python), main()?].concat(),
                )
            }
            Self::JavaScript => {
                ([words("node --check"), main()?].concat(), [words("node"), main()?].concat())
            }
            Self::Java => java(folder, sources)?,
        };
        Ok(Recipe { build: Some(build), runner: Runner::Command(run), is_kept: false })
    }

    /// Compilers take UTF-8 with no mark, and an editor may have saved something else.
    fn recode(self, source: &Path) -> Result<()> {
        let bytes = fs::read(source)?;
        // Only Java's refuses a stray byte in a comment.
        if self == Self::Java || BYTE_ORDER_MARKS.iter().any(|mark| bytes.starts_with(mark)) {
            let lines = Lines::new(&bytes[..]).collect::<Result<Vec<_>, _>>()?;
            fs::write(source, lines.join("\n") + "\n")?;
        }
        Ok(())
    }
}

fn main_file(sources: &[PathBuf]) -> Result<&PathBuf> {
    let named = |name: &str| {
        Vec::from_iter(
            sources.iter().filter(|own| own.file_stem().is_some_and(|stem| stem == name)),
        )
    };
    let choices = [Vec::from_iter(sources), named("main"), named("bot"), named("index")];
    let only = choices.iter().find(|choice| choice.len() == 1).map(|choice| choice[0]);
    only.with_context(|| {
        let names = names(sources);
        format!("it could start from any of {names}; call one of them `main`, or add a bot.toml")
    })
}

/// The commands that build and run it.
fn c_family(
    compiler: &str,
    libraries: &str,
    folder: &Path,
    sources: &[PathBuf],
) -> (Vec<String>, Vec<String>) {
    let is_header = |path: &Path| path.extension().is_some_and(|own| own == "h" || own == "hpp");
    let headers = files(folder, is_header);
    let header_folders = BTreeSet::from_iter(headers.iter().filter_map(|header| header.parent()));
    let mut build = words(&format!("{compiler} -o {BUILT}"));
    // Such a folder serves only names in quotes, so a student's `time.h` cannot hide the system's.
    build.extend(header_folders.iter().map(|own| format!("-iquote{}", relative(folder, own))));
    build.extend(sources.iter().map(|source| relative(folder, source)));
    build.extend(words(libraries));
    (build, words(BUILT))
}

/// The same for Java.
fn java(folder: &Path, sources: &[PathBuf]) -> Result<(Vec<String>, Vec<String>)> {
    let mut build = words("javac -encoding UTF-8 -nowarn -d connect4-classes");
    let mut mains = Vec::new();
    for source in sources {
        let outline = JavaOutline::of(source)?;
        // The compiler wants a file to have its public class's name, to which a course site adds its own.
        let wanted = outline
            .public_class
            .as_ref()
            .map(|class| source.with_file_name(format!("{class}.java")));
        let named = wanted.filter(|wanted| !wanted.exists()).unwrap_or(source.clone());
        fs::rename(source, &named)?;
        build.push(relative(folder, &named));
        mains.extend(outline.main_class.map(|class| outline.package + &class));
    }
    ensure!(mains.len() <= 1, "it could start from any of {}; add a bot.toml", mains.join(", "));
    let main = mains.pop().context("none of its classes has a `main` method")?;
    // The usual collector starts a thread for each core, which other games are using.
    Ok((build, [words("java -XX:+UseSerialGC -cp connect4-classes"), vec![main]].concat()))
}

#[derive(Default)]
struct JavaOutline {
    /// With its last stop.
    package: String,
    public_class: Option<String>,
    main_class: Option<String>,
}

impl JavaOutline {
    /// Goes by lines and braces, which is enough for code as people write it. The compiler judges the rest.
    fn of(source: &Path) -> Result<Self> {
        let mut outline = Self::default();
        let mut class = None;
        let mut depth = 0;
        for line in Lines::new(File::open(source)?) {
            let line = line?;
            let code = line.split("//").next().unwrap_or_default().trim();
            if code.starts_with("/*") && !code.contains("*/") || code.starts_with('*') {
                continue;
            }
            let is_in_name = |own: char| own.is_alphanumeric() || "_$.".contains(own);
            let names =
                Vec::from_iter(code.split(|own| !is_in_name(own)).filter(|name| !name.is_empty()));
            let after = |keyword| {
                names
                    .iter()
                    .skip_while(|name| **name != keyword)
                    .nth(1)
                    .map(|name| (*name).to_owned())
            };
            if depth == 0 {
                outline.package.extend(after("package").map(|package| package + "."));
                if let Some(name) = after("class") {
                    outline.public_class =
                        outline.public_class.or(names.contains(&"public").then(|| name.clone()));
                    class = Some(name);
                }
            }
            if names.windows(2).any(|pair| pair == ["void", "main"]) {
                outline.main_class = class.clone();
            }
            depth = (depth + code.matches('{').count()).saturating_sub(code.matches('}').count());
        }
        Ok(outline)
    }
}
