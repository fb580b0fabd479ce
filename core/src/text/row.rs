//! One row of a table, as the `csv` crate splits it.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::io::{Cursor, SeekFrom};

use csv::{Position, Reader, ReaderBuilder, StringRecord};

use super::window::{Source, Wait, Window};
use super::{LINE_LIMIT, fields};

type Splitter = Reader<Cursor<Vec<u8>>>;

thread_local! {
    /// One for each delimiter, since building one takes far longer than splitting a row.
    static SPLITTERS: RefCell<BTreeMap<char, Splitter>> = RefCell::default();
}

#[derive(Clone)]
pub(crate) struct Row {
    /// The line on which it starts.
    pub line: usize,
    /// More than 1 if a quoted cell holds line breaks.
    pub lines: usize,
    pub text: String,
    pub delimiter: char,
    pub has_open_quote: bool,
    cells: StringRecord,
}

impl Row {
    /// The row that starts on a later line, split at `delimiter` or else at the line's own.
    pub fn ahead(
        window: &mut Window<dyn Source + '_>,
        ahead: usize,
        delimiter: Option<char>,
        wait: Wait,
    ) -> Option<Self> {
        let text = window.peek(ahead, wait)?;
        let delimiter = delimiter.or_else(|| fields::delimiter(&text)).unwrap_or(' ');
        let first = Self::split(window.line + ahead, &text, delimiter);
        if !first.has_open_quote {
            return Some(first);
        }
        let (mut text, mut lines) = (first.text.clone(), 1);
        let mut quotes = text.matches('"').count();
        // After a stray quote the count stays odd, so that cannot swallow the rows below.
        while !quotes.is_multiple_of(2)
            && text.len() < LINE_LIMIT
            && let Some(next) = window.peek(ahead + lines, Wait::Needed)
        {
            text.extend(["\n", &next]);
            quotes += next.matches('"').count();
            lines += 1;
        }
        let whole = Self { lines, ..Self::split(first.line, &text, delimiter) };
        let is_closed = quotes.is_multiple_of(2) && !whole.has_open_quote;
        Some(if is_closed && whole.has_quotes_around_breaks() { whole } else { first })
    }

    /// Whether each cell with a line break ends at its quote. Two stray quotes would pair up
    /// otherwise, and swallow the rows between them.
    fn has_quotes_around_breaks(&self) -> bool {
        let is_quoted =
            |cell: &str| self.text.contains(&format!("\"{}\"", cell.replace('"', "\"\"")));
        // Spaces after the closing quote become part of the cell.
        let is_sound = |cell: &str| is_quoted(cell) || is_quoted(cell.trim_end_matches(' '));
        self.cells.iter().filter(|cell| cell.contains('\n')).all(is_sound)
    }

    fn split(line: usize, text: &str, delimiter: char) -> Self {
        let mut text = text.to_owned();
        if delimiter != ' ' && text.contains(" \"") {
            // People type a space after the delimiter, where it would hide an opening quote.
            text = text.replace(&format!("{delimiter} \""), &format!("{delimiter}\""));
        }
        // A whole row ends at the first of these line breaks. An open quote takes both.
        let input = [&text, "\n\n"].concat().into_bytes();
        let length = input.len() as u64;
        let mut cells = StringRecord::with_capacity(text.len(), 64);
        let has_open_quote = SPLITTERS.with_borrow_mut(|splitters| {
            let splitter = splitters.entry(delimiter).or_insert_with(|| {
                let mut builder = ReaderBuilder::new();
                builder.delimiter(delimiter as u8).has_headers(false).flexible(true);
                builder.from_reader(Cursor::default())
            });
            *splitter.get_mut() = Cursor::new(input);
            let rewound = splitter.seek_raw(SeekFrom::Start(0), Position::new());
            let read = rewound.and_then(|()| splitter.read_record(&mut cells));
            read.expect("text in memory can be read") && splitter.position().byte() == length
        });
        Self { line, lines: 1, text, delimiter, has_open_quote, cells }
    }

    /// Its cells, without the spaces around them or a comment after the last.
    pub fn cells(&self) -> Vec<&str> {
        let mut cells = Vec::from_iter(self.cells.iter().map(fields::bare));
        if self.delimiter == ' ' {
            cells.retain(|cell| !cell.is_empty());
        } else if let Some(last) = cells.last_mut().filter(|_| !self.text.ends_with('"')) {
            *last = last.split_once(" #").map_or(last, |(cell, _)| fields::bare(cell));
        }
        cells
    }

    /// Whether the cell at `index` is written as `""`, and not just left blank.
    pub fn has_empty_quotes(&self, index: usize) -> bool {
        self.text.split(self.delimiter).nth(index).is_some_and(|cell| cell.trim() == "\"\"")
    }
}
