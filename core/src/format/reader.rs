//! Streaming positions out of text, and owning up to an answer that a late line overturns.

use std::collections::VecDeque;
use std::fmt;
use std::io::Read;
use std::time::Duration;

use super::frame::{Context, Entries, Framer};
use super::{Entry, Fault, Format, Options, Position, ReadError, Result, moves};
use crate::text::window::{Conversation, Input, Wait, Window};
use crate::{Board, Game, Size};

/// Reads positions one after another, in constant memory. It carries on after a refused position.
pub struct Reader<R> {
    window: Window<Input<R>>,
    options: Options,
    context: Context,
    found: VecDeque<Result<Entry>>,
    early_answers: Vec<EarlyAnswer>,
    /// How many lines had come when the early answers were last checked.
    checked: usize,
    /// How many lines had come when the last answer was given.
    answered: usize,
}

/// A record that was read without waiting any longer for a line that could have changed it.
struct EarlyAnswer {
    line: usize,
    /// What was known before it.
    context: Context,
    boards: Vec<Board>,
}

fn boards(entries: &Entries) -> Vec<Board> {
    let board = |entry: &Result<Entry>| match entry {
        Ok(Entry::Position(position)) => Some(*position.board()),
        _ => None,
    };
    entries.iter().filter_map(board).collect()
}

impl<R: Conversation> Reader<R> {
    /// Reads a pipe or a terminal, whose sender may wait for an answer to whatever it sends. Among
    /// move strings an empty line is the empty board, and a title above them is refused.
    ///
    /// Where a later line could change a record's meaning, it waits for that line, and gives up
    /// after half a second of silence. If the line then comes and contradicts, that is an error.
    pub fn conversation(input: R, options: Options) -> Self {
        Self::new(input, Some(R::wait), options).with_empty_boards()
    }
}

impl<R: Read> Reader<R> {
    /// Reads a file: blank rows and `#` comments are skipped, and it may start with a title.
    pub fn file(input: R, options: Options) -> Self {
        Self::new(input, None, options)
    }

    /// Takes an empty line among move strings for the empty board, as a conversation does.
    #[must_use]
    pub fn with_empty_boards(mut self) -> Self {
        self.context.has_empty_boards = true;
        self
    }

    fn new(input: R, wait: Option<fn(&mut R, Duration) -> bool>, options: Options) -> Self {
        Self {
            window: Window::new(input, wait),
            options,
            context: Context::default(),
            found: VecDeque::new(),
            early_answers: Vec::new(),
            checked: 0,
            answered: 0,
        }
    }

    /// The next position or refusal, passing over titles.
    pub fn next_position(&mut self) -> Option<Result<Position>> {
        self.find_map(|entry| match entry {
            Ok(Entry::Title { .. }) => None,
            Ok(Entry::Position(position)) => Some(Ok(position)),
            Err(error) => Some(Err(error)),
        })
    }

    /// Reads whatever starts at the reader's place, and moves past it.
    fn read_piece(&mut self) -> Entries {
        let (window, context) = (&mut self.window, &mut self.context);
        Framer { window, context, options: self.options }.next_entries()
    }

    fn read_next(&mut self) {
        let line = self.window.line;
        let context = self.window.is_live.then(|| self.context.clone());
        let entries = self.read_piece();
        if let Some(context) = context
            && self.window.take_gave_up()
        {
            let boards = boards(&entries);
            // A sender moves on after a refusal, so what follows is not more of it.
            if !boards.is_empty() {
                self.early_answers.push(EarlyAnswer { line, context, boards });
                self.checked = self.window.arrived();
            }
        }
        self.found.extend(entries);
    }

    /// Reads each such record again, now that more lines have come.
    fn check_early_answers(&mut self) {
        let mut answers = std::mem::take(&mut self.early_answers).into_iter().peekable();
        while let Some(answer) = answers.next() {
            let late_line = self.window.line;
            let latest = std::mem::replace(&mut self.context, answer.context.clone());
            self.window.line = answer.line;
            let entries = self.read_piece();
            let is_still_open = self.window.take_gave_up();
            let has_grown = self.window.line > late_line;
            if !has_grown {
                self.window.line = late_line;
                self.context = latest;
            }
            if !entries.is_empty() && boards(&entries) != answer.boards {
                return self.overturn(answer.line, late_line, has_grown);
            } else if has_grown && let Some(taken_in) = answers.peek() {
                return self.overturn(taken_in.line, late_line, has_grown);
            } else if is_still_open {
                self.early_answers.push(answer);
            }
        }
        self.checked = self.window.arrived();
    }

    /// Whether the sender has stopped after lines that came to nothing, such as a blank one.
    fn is_sender_waiting(&mut self) -> bool {
        self.window.is_live
            && self.window.arrived() > self.answered
            && self.window.peek(0, Wait::Needed).is_none()
            && self.window.take_gave_up()
    }

    fn overturn(&mut self, answered: usize, late_line: usize, is_taken: bool) {
        self.early_answers.clear();
        if !is_taken {
            // The error stands in for the late line's own answer, to keep the sender in step.
            self.read_piece();
            self.window.take_gave_up();
        }
        let cause = format!(
            "this came too late and changes the meaning of line {answered}, whose answer does not \
             hold; send each position without a pause"
        );
        self.found.push_back(Err(ReadError::new(Fault::TooLate, cause).at(late_line)));
    }
}

impl<R: Read> Iterator for Reader<R> {
    type Item = Result<Entry>;

    fn next(&mut self) -> Option<Self::Item> {
        while self.found.is_empty() {
            let oldest = self.early_answers.first().map_or(self.window.line, |answer| answer.line);
            self.window.forget_before(oldest);
            if self.context.is_abandoned {
                return None;
            } else if self.is_sender_waiting() {
                let refusal = ReadError::invalid("this line holds no position");
                self.found.push_back(Err(refusal.at(self.window.arrived())));
            } else if !self.window.await_line() {
                let error = self.window.source.lines.error.take()?;
                return Some(Err(ReadError::invalid(error).at(self.window.line)));
            } else if !self.early_answers.is_empty() && self.window.arrived() > self.checked {
                self.check_early_answers();
            } else {
                self.read_next();
            }
        }
        self.answered = self.window.arrived();
        self.found.pop_front()
    }
}

impl<R> fmt::Debug for Reader<R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Reader").field("options", &self.options).finish_non_exhaustive()
    }
}

impl Game {
    /// Plays a move string, such as `4453`, from the empty board.
    pub fn from_moves(size: Size, moves: &str) -> Result<Self> {
        Ok(parse(moves, Options::new(size).format(Some(Format::Moves)))?.game())
    }
}

/// Reads text that holds one position, perhaps under a title. Blank text is the empty board.
pub fn parse(text: &str, options: Options) -> Result<Position> {
    match read_one(text.as_bytes(), options, |_, _| {})? {
        Some(position) => Ok(position),
        None if options.format.is_none_or(|format| format == Format::Moves) => {
            moves::read("", options)
        }
        None => Err(ReadError::invalid("there is no position: the input is empty")),
    }
}

/// Reads input that holds at most one position. `on_title` is given the line number and the text
/// of each title that is passed over.
pub fn read_one(
    input: impl Read,
    options: Options,
    mut on_title: impl FnMut(usize, &str),
) -> Result<Option<Position>> {
    let mut found = None;
    for entry in Reader::file(input, options) {
        let line = match entry {
            Ok(Entry::Title { line, text }) => {
                on_title(line, &text);
                continue;
            }
            Ok(Entry::Position(position)) if found.is_none() => {
                found = Some(position);
                continue;
            }
            Err(error) if found.is_none() => return Err(error),
            Ok(Entry::Position(second)) => second.line(),
            // That line may be a caption that is not understood, and no second position.
            Err(error) if error.fault() == Fault::UnknownForm => return Err(error),
            Err(error) => error.line(),
        };
        let cause = format!("expected one position, but line {line} holds another");
        return Err(ReadError::invalid(cause).at(line));
    }
    Ok(found)
}
