//! Why text was refused, and what would settle the matter.

use std::fmt;

use super::{Layout, SideName};
use crate::text::{joined, quote};

/// Text that is not a position. Anything it quotes is safe to print.
///
/// It prints as its [`cause`](Self::cause), followed by its [`remedy`](Self::remedy) in the flags of
/// the command line. A program with other controls words the remedy itself.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ReadError {
    /// `None` until the record's place is known.
    line: Option<usize>,
    /// The index of the cell or the column at fault, by which its line is found.
    pub(super) culprit: Option<usize>,
    fault: Fault,
    cause: Box<str>,
    remedy: Option<Remedy>,
}

/// What kind of thing is wrong.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fault {
    /// The record is damaged, or no game can reach it.
    Invalid,
    /// It can be read in more than one way.
    Ambiguous,
    /// It is for another size or line length than the one being read.
    OtherSize,
    /// Its columns count from 0, and were to be read from 1.
    CountsFromZero,
    /// The input is not text.
    NotText,
    /// It is text, in no form that is read.
    UnknownForm,
    /// It came after an answer whose meaning it changes.
    TooLate,
}

/// The setting that would let the text be read.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Remedy {
    /// Saying which of these two sides moves.
    Mover([SideName; 2]),
    /// Reading with these measures. Those that are `None` are right already.
    #[allow(missing_docs, reason = "they are the measures of a size")]
    Size { rows: Option<usize>, cols: Option<usize>, connect: Option<usize> },
    /// Choosing one of these layouts.
    Layout(Vec<Layout>),
    /// Saying whether columns count from 0 or from 1.
    Base,
    /// Choosing the field or column that holds the position.
    Field,
    /// Saying whether the lines are one record, or a move string each.
    Format,
    /// Reading the input as a file, which may have a title.
    File,
}

pub(super) type Result<T, E = ReadError> = std::result::Result<T, E>;

impl ReadError {
    pub(super) fn new(fault: Fault, cause: impl fmt::Display) -> Self {
        Self { line: None, culprit: None, fault, cause: cause.to_string().into(), remedy: None }
    }

    pub(super) fn invalid(cause: impl fmt::Display) -> Self {
        Self::new(Fault::Invalid, cause)
    }

    /// The one refusal of text in a form that is not read.
    pub(super) fn unknown_form(text: &str) -> Self {
        let cause = format!("{} is not a position in any form that is read", quote(text.trim()));
        Self::new(Fault::UnknownForm, cause)
    }

    pub(super) fn ambiguous(cause: impl fmt::Display, remedy: Remedy) -> Self {
        Self::new(Fault::Ambiguous, cause).with(remedy)
    }

    pub(super) fn with(self, remedy: Remedy) -> Self {
        Self { remedy: Some(remedy), ..self }
    }

    /// Puts it on `line`, unless a more exact one is known.
    pub(super) fn at(self, line: usize) -> Self {
        Self { line: self.line.or(Some(line)), ..self }
    }

    pub(super) fn blaming(self, culprit: Option<usize>) -> Self {
        Self { culprit, ..self }
    }

    /// Says in which `part` of the record the cause lies.
    pub(super) fn within(self, part: impl fmt::Display) -> Self {
        Self { cause: format!("{part}: {}", self.cause).into(), ..self }
    }

    /// The line at fault, counted from 1. The message does not repeat it.
    pub fn line(&self) -> usize {
        self.line.unwrap_or(1)
    }

    /// What kind of thing is wrong.
    pub fn fault(&self) -> Fault {
        self.fault
    }

    /// What is wrong, in words that suit any program.
    pub fn cause(&self) -> &str {
        &self.cause
    }

    /// The setting that would let the text be read, if one would.
    pub fn remedy(&self) -> Option<&Remedy> {
        self.remedy.as_ref()
    }
}

impl fmt::Display for ReadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let advice = match &self.remedy {
            None => return f.write_str(&self.cause),
            Some(Remedy::Mover([a, b])) => format!("--to-move {a} or {b}").to_lowercase(),
            Some(Remedy::Size { rows, cols, connect }) => {
                let flags = [("--rows", rows), ("--cols", cols), ("--connect", connect)];
                let given = flags.map(|(flag, value)| value.map(|value| format!("{flag} {value}")));
                joined(given.into_iter().flatten(), " ")
            }
            Some(Remedy::Layout(layouts)) => {
                joined(layouts.iter().map(|layout| format!("--layout {}", layout.name())), " or ")
            }
            Some(Remedy::Base) if self.fault == Fault::CountsFromZero => "--base 0".to_owned(),
            Some(Remedy::Base) => "--base 0 or --base 1".to_owned(),
            Some(Remedy::Field) => "--field NAME".to_owned(),
            Some(Remedy::Format) => "--format grid or --format moves".to_owned(),
            Some(Remedy::File) => "--file - if it is a title".to_owned(),
        };
        write!(f, "{}; use {advice}", self.cause)
    }
}

impl std::error::Error for ReadError {}
