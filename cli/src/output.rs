//! Writing to the user: results to stdout, everything else to stderr, and the exit status.

use std::fmt::Display;
use std::io::{self, IsTerminal, Write};
use std::path::Path;
use std::process::ExitCode;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

use anstyle::{AnsiColor, Style};
use anyhow::{Context, Result, anyhow};
use connect4_core::text::{joined, printable};
use connect4_core::{Base, Column};

pub(crate) const BOLD: Style = Style::new().bold();
pub(crate) const DIM: Style = Style::new().dimmed();

const USUAL_WIDTH: usize = 100;
static WRAPS: AtomicBool = AtomicBool::new(false);

/// Writes a line to stdout, in colour only where that is wanted. Unlike `println!`, it cannot panic.
macro_rules! say {
    ($($format:tt)*) => { $crate::output::line(&format!($($format)*)) };
}
pub(crate) use say;

pub(crate) fn line(text: &str) -> Result<()> {
    let wrapped = WRAPS.load(Relaxed).then(|| wrap(text, terminal_width()));
    let text = wrapped.as_deref().unwrap_or(text);
    // Deciding on colours takes longer than a look-up in the book, and most lines have none.
    let written = match text.contains('\x1b') {
        true => writeln!(anstream::stdout().lock(), "{text}"),
        false => io::stdout().write_all([text, "\n"].concat().as_bytes()),
    };
    written.context(CannotWrite)
}

/// From now on, breaks the lines of stdout between words to fit, if it is a terminal.
pub(crate) fn wrap_to_terminal() {
    WRAPS.store(on_terminal(), Relaxed);
}

fn terminal_width() -> usize {
    terminal_size::terminal_size_of(io::stdout()).map_or(USUAL_WIDTH, |(width, _)| width.0.into())
}

/// Lines that fit, and the rows of boards, stay as they are. The others keep their indent.
fn wrap(text: &str, width: usize) -> String {
    let one = |line: &str| {
        if line.starts_with(['|', '+']) || textwrap::core::display_width(line) <= width {
            return line.to_owned();
        }
        let indent = &line[..line.len() - line.trim_start().len()];
        let options = textwrap::Options::new(width).subsequent_indent(indent).break_words(false);
        textwrap::fill(line, options.word_splitter(textwrap::WordSplitter::NoHyphenation))
    };
    joined(text.split('\n').map(one), "\n")
}

/// A paragraph, set in by `spaces`.
pub(crate) fn indented(spaces: usize, text: &str) -> String {
    wrap(&format!("{:spaces$}{text}", ""), terminal_width().min(USUAL_WIDTH))
}

/// Writes a line to stderr. If that fails, there is nowhere left to say so.
pub(crate) fn note(text: impl Display) {
    let _ = writeln!(anstream::stderr().lock(), "{text}");
}

/// Like [`note`], for loops that may write nothing else: it fails once nobody is reading.
pub(crate) fn complain(text: impl Display) -> Result<()> {
    match writeln!(anstream::stderr().lock(), "{text}") {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Err(anyhow!(CannotWrite)),
        _ => Ok(()),
    }
}

pub(crate) fn error(error: &anyhow::Error) -> Result<()> {
    let label = styled(AnsiColor::Red.on_default().bold(), "error:");
    complain(format_args!("{label} {}", causes(error)))
}

/// An error and its sources, but not those that its message already ends with.
pub(crate) fn causes(error: &anyhow::Error) -> String {
    let mut text = error.to_string();
    for source in error.chain().skip(1).map(ToString::to_string) {
        if !text.ends_with(&source) {
            text = format!("{text}: {source}");
        }
    }
    text
}

/// Whether a person is reading stdout.
pub(crate) fn on_terminal() -> bool {
    io::stdout().is_terminal()
}

pub(crate) fn styled(style: Style, text: impl Display) -> String {
    format!("{style}{text}{style:#}")
}

pub(crate) fn path(path: &Path) -> String {
    printable(&path.to_string_lossy())
}

pub(crate) fn numbers(columns: &[Column], base: Base) -> Vec<usize> {
    columns.iter().map(|&column| base.number(column)).collect()
}

/// Nothing more can be written, so there is no point in going on.
#[derive(Debug, thiserror::Error)]
#[error("cannot write the output")]
pub(crate) struct CannotWrite;

/// A failure whose causes have been printed already.
#[derive(Debug, thiserror::Error)]
#[error("see above")]
pub(crate) struct Reported;

/// Wrong usage that clap cannot see for itself.
pub(crate) fn usage(message: impl Display) -> anyhow::Error {
    clap::Error::raw(clap::error::ErrorKind::ArgumentConflict, format!("{message}\n")).into()
}

pub(crate) fn exit_code(result: Result<()>) -> ExitCode {
    let Err(failure) = result.and_then(|()| io::stdout().flush().context(CannotWrite)) else {
        return ExitCode::SUCCESS;
    };
    let io_kind = failure.downcast_ref().map(io::Error::kind);
    if let Some(usage) = failure.downcast_ref::<clap::Error>() {
        usage.exit();
    } else if io_kind == Some(io::ErrorKind::BrokenPipe) {
        return ExitCode::SUCCESS;
    } else if !failure.is::<Reported>() {
        let _ = error(&failure);
    }
    ExitCode::FAILURE
}
