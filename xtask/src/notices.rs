//! The licence notices of everything that a build embeds: crates, and the fonts.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use serde::Deserialize;
use spdx::{Expression, ParseMode};
use walkdir::WalkDir;

use crate::cargo;

/// Cargo's name for the target of this machine.
pub(crate) const HOST: &str = "host-tuple";
/// How the names of licence files start, in lower case.
const LICENCE_NAMES: [&str; 6] =
    ["licence", "license", "unlicense", "copying", "copyright", "notice"];
/// The window's fonts, and their licence files.
const FONTS: [(&str, &str); 2] =
    [("The font Inter", "inter.txt"), ("The Lucide icons", "lucide.txt")];
/// Without it, a browser guesses at the coding of a text file.
const BYTE_ORDER_MARK: char = '\u{feff}';
const INTRODUCTION: &str = "\
This program includes the work of others. Each text below follows the list of what it applies to.
Where a crate offers a choice of licences, all of them are shown.
";

#[derive(Deserialize)]
struct Metadata {
    packages: Vec<Crate>,
}

#[derive(Deserialize)]
struct Crate {
    name: String,
    version: String,
    authors: Vec<String>,
    license: Option<String>,
    repository: Option<String>,
    /// Our own crates have none.
    source: Option<String>,
    manifest_path: PathBuf,
}

/// The notices for these packages of the workspace, as they are built for `target`.
pub(crate) fn text(packages: &[&str], target: &str) -> Result<String> {
    let mut credits_by_text = BTreeMap::<String, BTreeSet<String>>::new();
    let mut add = |credit: String, texts: Vec<String>| {
        for text in texts {
            let text = text.replace('\r', "").trim_matches('\n').to_owned();
            credits_by_text.entry(text).or_default().insert(credit.clone());
        }
    };
    let rust = "MIT OR Apache-2.0";
    let credit = format!("Rust's standard library ({rust}), by the Rust Project Developers");
    add(credit, standard(rust)?);
    for embedded in embedded_crates(packages, target)? {
        let texts =
            embedded.texts().with_context(|| format!("the licence of {}", embedded.name))?;
        add(embedded.credit(), texts);
    }

    for (credit, file) in FONTS.into_iter().filter(|_| packages.contains(&"connect4-desktop")) {
        let text = std::fs::read_to_string(cargo::root().join("desktop/fonts").join(file))?;
        add(credit.to_owned(), vec![text]);
    }

    let mut notices = format!("{BYTE_ORDER_MARK}{INTRODUCTION}");
    for (text, credits) in credits_by_text {
        let credits = Vec::from_iter(credits).join("\n");
        write!(notices, "\n{:=<80}\n{credits}\n{:-<80}\n{text}\n", "", "")?;
    }
    Ok(notices)
}

/// Only `cargo tree` knows which features these packages turn on, and only `cargo metadata` where
/// each crate's files are.
fn embedded_crates(packages: &[&str], target: &str) -> Result<Vec<Crate>> {
    let mut tree = cargo::command("tree --locked --edges normal,no-proc-macro --prefix none");
    tree.args(["--target", target]).args(packages.iter().flat_map(|name| ["--package", name]));
    let tree = cargo::output(&mut tree)?;
    let listed = BTreeSet::from_iter(tree.lines().map(|line| line.trim_end_matches(" (*)")));

    let mut metadata = cargo::command("metadata --locked --format-version 1 --filter-platform");
    let metadata: Metadata = serde_json::from_str(&cargo::output(metadata.arg(target))?)?;
    let is_embedded = |found: &Crate| {
        found.source.is_some() && listed.contains(&*format!("{} v{}", found.name, found.version))
    };
    Ok(metadata.packages.into_iter().filter(is_embedded).collect())
}

impl Crate {
    fn credit(&self) -> String {
        let mut credit = format!("{} {}", self.name, self.version);
        credit.extend(self.license.as_ref().map(|licence| format!(" ({licence})")));
        if !self.authors.is_empty() {
            credit += &format!(", by {}", self.authors.join(", "));
        }
        credit.extend(self.repository.as_ref().map(|address| format!("; source: {address}")));
        credit
    }

    /// Its licence files. Many crates only name their own licences, and those get the standard texts.
    fn texts(&self) -> Result<Vec<String>> {
        let folder = self.manifest_path.parent().context("it has no folder")?;
        let mut texts = Vec::new();
        let mut has_own_file = false;
        for entry in WalkDir::new(folder) {
            let entry = entry?;
            if entry.file_type().is_file() && is_licence(entry.path().strip_prefix(folder)?) {
                texts.push(String::from_utf8_lossy(&std::fs::read(entry.path())?).into_owned());
                has_own_file |= entry.depth() == 1;
            }
        }
        if !has_own_file {
            texts.extend(standard(self.license.as_deref().context("it names none")?)?);
        }
        Ok(texts)
    }
}

/// Whether a path within a crate is a licence.
fn is_licence(path: &Path) -> bool {
    let has_ending = |ending: &str| path.extension().is_some_and(|own| own == ending);
    let is_named_so = path.iter().any(|name| {
        let name = name.to_string_lossy().to_lowercase();
        LICENCE_NAMES.iter().any(|start| name.starts_with(start))
    });
    is_named_so && !has_ending("rs")
}

/// The standard text of each licence in an expression such as `MIT OR Apache-2.0`.
fn standard(expression: &str) -> Result<Vec<String>> {
    let expression = Expression::parse_mode(expression, ParseMode::LAX)?;
    let text = |named: &spdx::expression::ExpressionReq| {
        let licence = named.req.license.id().context("it names one with no standard text")?;
        Ok(licence.text().to_owned())
    };
    expression.requirements().map(text).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_window_has_notices_for_its_crates_and_its_fonts_and_no_others() {
        let notices = text(&["connect4-desktop"], HOST).unwrap();
        for expected in [
            "\negui ",
            "\nserde ",
            "Apache License",
            "SIL OPEN FONT LICENSE",
            "The Inter Project Authors",
            "Lucide",
        ] {
            assert!(notices.contains(expected), "{expected}");
        }
        // Ours, one for tests, one for the compiler, and one of another program.
        for absent in ["connect4-core", "egui_kittest", "serde_derive", "hyper"] {
            assert!(!notices.contains(&format!("\n{absent} ")), "{absent}");
        }
    }
}
