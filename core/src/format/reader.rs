//! Streaming positions out of text, telling the formats apart as it goes.

use std::io::Read;

use super::{
    Format, Options, Position, ReadError, columns, fields, grid, kaggle, moves, title, uci,
};
use crate::text::{LINE_LIMIT, Lines, quote};

/// How many lines may be read ahead to learn whether a file gives scores.
const LOOK_AHEAD: usize = 1000;
/// How many title and header rows a file may start with.
const TITLES: usize = 4;

/// Something that a [`Reader`] found.
#[derive(Clone, Debug)]
#[non_exhaustive]
#[allow(clippy::large_enum_variant, reason = "nearly every entry is a position")]
pub enum Entry {
    /// A position.
    Position(Position),
    /// A title or header row, reported so that nothing is skipped unseen.
    Title {
        /// Its line, counted from 1.
        line: usize,
        /// What it says.
        text: String,
    },
}

/// Reads positions one after another, in constant memory. It carries on after a refused position.
pub struct Reader<R> {
    lines: Lines<R>,
    options: Options,
    /// Whether the input is a conversation, where waiting for a later line could wait for ever.
    live: bool,
    titles_left: usize,
    /// Whether the last move string that could tell had a score.
    scored: Option<bool>,
    /// The format of the last position.
    last: Option<Format>,
    /// What follows the last JSON object on its line, and how much of that has been read.
    rest: (String, usize),
}

impl<'a> Reader<&'a [u8]> {
    pub(super) fn text(text: &'a str, options: Options) -> Self {
        Self { titles_left: 0, ..Self::file(text.as_bytes(), options) }
    }
}

impl<R: Read> Reader<R> {
    /// Reads a file: blank rows and `#` comments are skipped, and it may start with a title.
    pub fn file(input: R, options: Options) -> Self {
        Self {
            lines: Lines::new(input),
            options,
            live: false,
            titles_left: TITLES,
            scored: None,
            last: None,
            rest: (String::new(), 0),
        }
    }

    /// Reads a pipe or a terminal. It never waits for input past the end of a position, and among
    /// move strings an empty line is the empty board.
    pub fn stream(input: R, options: Options) -> Self {
        Self { live: true, titles_left: 0, ..Self::file(input, options) }
    }

    /// The next position or refusal, passing over titles.
    pub fn next_position(&mut self) -> Option<Result<Position, ReadError>> {
        self.find_map(|entry| match entry {
            Ok(Entry::Title { .. }) => None,
            Ok(Entry::Position(position)) => Some(Ok(position)),
            Err(error) => Some(Err(error)),
        })
    }

    /// A later line without its comment, if it can be had without hanging.
    fn peek(&mut self, ahead: usize) -> Option<&str> {
        self.lines.peek(ahead, !self.live).map(fields::uncommented)
    }

    fn detect(&mut self, line: &str) -> Format {
        let size = self.options.size;
        // From column 15 on, `o` and `x` are also moves.
        let discs = !line.trim().is_empty() && columns::is_column(line) && size.cols() < 15;
        if kaggle::starts(line) {
            Format::Kaggle
        } else if uci::resembles(line, size) {
            Format::Uci
        } else if grid::is_drawn(line, size)
            || grid::is_labels(line, size)
                && self.peek(1).is_some_and(|next| grid::is_drawn(next, size))
            || discs
                && !self.columns_at(0)
                && self.peek(1).is_some_and(|next| grid::whole_row(next, size).is_ok())
        {
            Format::Grid
        } else if discs || self.columns_at(0) {
            Format::Columns
        } else {
            Format::Moves
        }
    }

    /// Whether the lines from `start` on have the shape of the bot's input.
    fn columns_at(&mut self, start: usize) -> bool {
        let end = start + self.options.size.cols();
        (start..end).all(|ahead| self.peek(ahead).is_some_and(columns::is_column))
            && self.peek(end).and_then(columns::side).is_some()
    }

    /// Whether the next line, which is blank, is an empty first column and not a blank row.
    fn blank_is_column(&mut self) -> bool {
        let cols = self.options.size.cols();
        let expected = self.options.format == Some(Format::Columns);
        if !expected && self.options.format.is_some() {
            return false;
        }
        self.lines.peek(cols, expected);
        if self.columns_at(0) {
            // A one-disc last column looks like the side to move. The real one would be left over.
            return !self.columns_at(1) || self.columns_at(cols + 1);
        }
        // Discs that no later start makes whole are a damaged position, to be refused as one.
        let is_discs =
            |line: &str| !fields::is_blank(line) && (expected || columns::is_column(line));
        let Some(discs) = (1..=cols).find(|&ahead| self.peek(ahead).is_some_and(is_discs)) else {
            return false;
        };
        (expected || cols < 15) && !(1..=discs).any(|start| self.columns_at(start))
    }

    fn read_moves(&mut self, line: &str) -> Result<Position, String> {
        let options = self.options;
        self.scored = moves::is_scored(line, options).or(self.scored).or_else(|| {
            let telling =
                |line: &str| moves::is_scored(line, options).filter(|_| !fields::is_blank(line));
            (0..LOOK_AHEAD).find_map(|ahead| self.peek(ahead).and_then(telling))
        });
        // With nothing to go by so far, settle it, so that one file is not read in two ways.
        moves::read(line, options, *self.scored.get_or_insert(false))
    }

    fn read_columns(&mut self) -> Result<Position, ReadError> {
        let (size, first) = (self.options.size, self.lines.number());
        let lines: Vec<_> = (0..=size.cols()).map_while(|_| self.lines.take_line()).collect();
        columns::read(&lines, size)
            .map_err(|(index, cause)| ReadError { line: first + index, cause })
    }

    fn read_grid(&mut self) -> Result<Position, ReadError> {
        let (size, first) = (self.options.size, self.lines.number());
        let (mut rows, mut error, mut to_move) = (Vec::new(), None, None);
        // What may follow the last row: a border, then the labels, then a caption.
        let (mut bordered, mut labelled) = (false, false);
        loop {
            let (number, whole) = (self.lines.number(), rows.len() >= size.rows());
            let Some(line) = self.lines.peek(0, !(whole && self.live)).map(fields::uncommented)
            else {
                break;
            };
            if let Some(side) = grid::caption(line, size).filter(|_| !rows.is_empty()) {
                to_move = side;
                self.lines.take_line();
                break;
            } else if grid::is_border(line, size) && !bordered {
                bordered = whole;
            } else if grid::is_labels(line, size) && !labelled {
                labelled = whole;
            } else if number > first && (whole || fields::is_blank(line)) {
                break;
            } else {
                let row = grid::whole_row(line, size).unwrap_or_else(|cause| {
                    error.get_or_insert(ReadError { line: number, cause });
                    Vec::new()
                });
                rows.push(row);
            }
            self.lines.take_line();
        }
        error.map_or_else(
            || grid::read(&rows, to_move, size).map_err(|cause| ReadError { line: first, cause }),
            Err,
        )
    }

    /// Reads the object that starts in `self.rest`.
    fn read_json(&mut self) -> Result<Position, String> {
        let (mut text, mut extent) = (String::new(), kaggle::Extent::default());
        loop {
            let piece = &self.rest.0[self.rest.1..];
            let piece =
                if text.is_empty() { piece.trim_start_matches(kaggle::is_between) } else { piece };
            if text.is_empty() && !piece.starts_with('{') {
                let cause =
                    format!("expected a JSON object with a `board` list, not {}", quote(piece));
                self.rest.1 = self.rest.0.len();
                return Err(cause);
            }
            let end = extent.feed(piece);
            let used = end.unwrap_or(piece.len());
            text += &piece[..used];
            self.rest.1 = self.rest.0.len() - (piece.len() - used);
            // An object that starts its own line is the next one: this one was cut short.
            if end.is_some() || self.lines.peek(0, true).is_none_or(|next| next.starts_with('{')) {
                return kaggle::read(&text, self.options.size);
            }
            if text.len() > LINE_LIMIT {
                return Err("a JSON object is longer than the limit of 1 MiB".to_owned());
            }
            text.push('\n');
            self.rest = (self.lines.take_line().unwrap_or_default(), 0);
        }
    }

    /// Reads whatever starts on the next line. `None` means that the line held nothing.
    fn read_entry(&mut self, raw: String) -> Option<Result<Entry, ReadError>> {
        let (size, number) = (self.options.size, self.lines.number());
        let line = fields::uncommented(&raw);
        let at = |cause| ReadError { line: number, cause };
        let format = if !fields::is_blank(line) {
            self.options.format.or_else(|| Some(self.detect(line)))
        } else if raw.trim().is_empty() && self.blank_is_column() {
            Some(Format::Columns)
        } else {
            let among_moves = self.options.format.or(self.last).is_none_or(|f| f == Format::Moves);
            (self.live && among_moves && raw.trim().is_empty()).then_some(Format::Moves)
        };
        let list_edge = [self.last, format].contains(&Some(Format::Kaggle))
            && line.chars().all(kaggle::is_between);
        let Some(format) = format.filter(|_| !list_edge) else {
            self.lines.take_line();
            return None;
        };
        if self.is_title(line, format) {
            self.titles_left -= 1;
            self.lines.take_line();
            return Some(Ok(Entry::Title { line: number, text: line.trim().to_owned() }));
        }
        (self.titles_left, self.last) = (0, Some(format));
        if !matches!(format, Format::Columns | Format::Grid) {
            self.lines.take_line();
        }
        let position = match format {
            Format::Columns => self.read_columns(),
            Format::Grid => self.read_grid(),
            Format::Moves => self.read_moves(line).map_err(at),
            Format::Uci => uci::read(line, size).map_err(at),
            Format::Kaggle => {
                self.rest = (raw, 0);
                self.read_json().map_err(at)
            }
        };
        Some(position.map(|position| Entry::Position(Position { line: number, ..position })))
    }

    fn is_title(&self, line: &str, format: Format) -> bool {
        let size = self.options.size;
        self.titles_left > 0
            && !fields::is_blank(line)
            && !kaggle::starts(line)
            && !uci::resembles(line, size)
            && (title::is_header(line, size)
                || title::is_prose(line, size)
                    && (format != Format::Moves || moves::read(line, self.options, false).is_err()))
    }
}

impl<R: Read> Iterator for Reader<R> {
    type Item = Result<Entry, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        if !self.rest.0[self.rest.1..].chars().all(kaggle::is_between) {
            let line = self.lines.number() - 1;
            let position = self.read_json().map_err(|cause| ReadError { line, cause });
            return Some(position.map(|position| Entry::Position(Position { line, ..position })));
        }
        while let Some(raw) = self.lines.peek(0, true).map(str::to_owned) {
            if let Some(entry) = self.read_entry(raw) {
                return Some(entry);
            }
        }
        let (line, error) = (self.lines.number(), self.lines.next()?.err()?);
        Some(Err(ReadError { line, cause: error.to_string() }))
    }
}
