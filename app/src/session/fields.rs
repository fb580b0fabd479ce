//! The lines of a saved game's file.

use std::io::{self, Read};

use connect4_core::format;
use connect4_core::text::{Lines, quote};

pub(super) const HEADER: &str = "connect4 game";
/// Version 2 adds `line:` for each variation, and a last line [`END`].
pub(super) const LATEST_VERSION: u32 = 2;
pub(super) const END: &str = "end";
pub(super) const VARIATION: &str = "line";
const KEYS: [&str; 9] = ["rows", "cols", "connect", "first", "start", "moves", "x", "o", VARIATION];
/// The longest game on the largest board takes about 3 KB.
const PLAIN_LIMIT: u64 = 64 << 10;
pub(super) const FILE_LIMIT: u64 = 1 << 20;

/// Why a saved game cannot be read.
#[derive(Debug, thiserror::Error)]
pub enum LoadError {
    #[error("{0}")]
    Io(#[from] io::Error),
    #[error("this is not a saved game, which starts with `{HEADER} 1`")]
    NotASavedGame,
    /// A saved game, but with a mistake. The message names it.
    #[error("{0}")]
    Invalid(String),
    /// Text that is no saved game is no position either.
    #[error("line {}: {}", .0.line(), .0)]
    Position(#[source] format::ReadError),
}

/// Reads a line's value, or says what is wrong with it.
type Parser<'a, T> = &'a dyn Fn(&str) -> Result<T, String>;

pub(super) struct Fields {
    /// Each line's number, key and value.
    lines: Vec<(usize, &'static str, String)>,
    /// The `#` lines, without their marks.
    pub comments: Vec<String>,
}

impl Fields {
    pub(super) fn read(input: impl Read) -> Result<Self, LoadError> {
        let mut input = input.take(FILE_LIMIT);
        let lines = Lines::new(&mut input).collect::<io::Result<Vec<_>>>()?;
        let length = FILE_LIMIT - input.limit();
        let too_long =
            |limit| Err(LoadError::Invalid(format!("the file is over the limit of {limit}")));
        match version(&mut settings(&lines))? {
            1 if length >= PLAIN_LIMIT => too_long("64 KiB"),
            2 if length >= FILE_LIMIT => too_long("1 MiB"),
            _ => Self::of_lines(&lines),
        }
    }

    pub(super) fn of_lines(lines: &[String]) -> Result<Self, LoadError> {
        let comments = lines.iter().filter_map(|line| line.trim().strip_prefix('#'));
        let comments = comments.map(|comment| comment.trim().to_owned()).collect();
        let mut lines = settings(lines);
        let version = version(&mut lines)?;
        let mut lines: Vec<_> = lines.collect();
        if !(1..=LATEST_VERSION).contains(&version) {
            return Err(LoadError::Invalid(format!(
                "this game has format version {version}, but this release reads up to {LATEST_VERSION}"
            )));
        } else if version == 2 && lines.pop_if(|(_, line)| line.eq_ignore_ascii_case(END)).is_none()
        {
            return Err(LoadError::Invalid(format!(
                "a game of format version 2 has `{END}` as its last line; is the file cut off?"
            )));
        }
        let keys = &KEYS[..KEYS.len() - usize::from(version == 1)];
        let mut fields = Self { lines: Vec::new(), comments };
        for (number, line) in lines {
            let invalid =
                |cause| LoadError::Invalid(format!("line {number}: {} {cause}", quote(line)));
            let setting = split(line).filter(|(key, _)| keys.contains(key));
            let (key, value) =
                setting.ok_or_else(|| invalid(format!("sets none of {}", keys.join(", "))))?;
            if key != VARIATION && fields.lines.iter().any(|(_, other, _)| *other == key) {
                return Err(invalid(format!("sets `{key}` a second time")));
            }
            fields.lines.push((number, key, value.to_owned()));
        }
        Ok(fields)
    }

    /// The value of each line with this key.
    pub(super) fn all<T>(&self, key: &str, parse: Parser<T>) -> Result<Vec<T>, LoadError> {
        let invalid = |number, cause| LoadError::Invalid(format!("line {number}: {key}: {cause}"));
        let lines = self.lines.iter().filter(|(_, other, _)| *other == key);
        let parsed =
            lines.map(|(number, _, value)| parse(value).map_err(|why| invalid(number, why)));
        parsed.collect()
    }

    /// The value of a line that every file has.
    pub(super) fn one<T>(&self, key: &str, parse: Parser<T>) -> Result<T, LoadError> {
        let missing = || format!("the `{key}:` line is missing; is the file cut off?");
        self.all(key, parse)?.pop().ok_or_else(|| LoadError::Invalid(missing()))
    }
}

/// The lines that are neither blank nor comments, with their numbers.
fn settings(lines: &[String]) -> impl Iterator<Item = (usize, &str)> {
    let lines = (1..).zip(lines.iter().map(|line| line.trim()));
    lines.filter(|(_, line)| !line.is_empty() && !line.starts_with('#'))
}

/// Reads up to the header. A title may stand above it, but nothing that could be a setting.
fn version<'a>(lines: impl Iterator<Item = (usize, &'a str)>) -> Result<u32, LoadError> {
    let mut top = lines.take(4).take_while(|(_, line)| split(line).is_none());
    let number = |line: &str| line.to_lowercase().strip_prefix(HEADER)?.trim().parse().ok();
    top.find_map(|(_, line)| number(line)).ok_or(LoadError::NotASavedGame)
}

/// The key and value of a `key: value` line.
fn split(line: &str) -> Option<(&'static str, &str)> {
    let (key, value) = line.split_once(':')?;
    let key = KEYS.into_iter().find(|known| known.eq_ignore_ascii_case(key.trim()))?;
    let value = value.trim();
    Some((key, value.strip_prefix('"').and_then(|inner| inner.strip_suffix('"')).unwrap_or(value)))
}
