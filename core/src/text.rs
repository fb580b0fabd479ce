//! Text as people save it, and text that is safe to show them.

use std::collections::VecDeque;
use std::io::{self, Read};

/// The longest line that is read, in bytes.
pub(crate) const LINE_LIMIT: usize = 1 << 20;

/// `text` with its control characters escaped, so that it cannot steer a terminal.
pub fn printable(text: &str) -> String {
    let mut shown = String::with_capacity(text.len());
    for c in text.chars() {
        // The ranges are the marks that reorder text or take no room.
        let hidden = matches!(c, '\u{200b}'..='\u{200f}' | '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
        if c.is_control() || hidden {
            shown.extend(c.escape_default());
        } else {
            shown.push(c);
        }
    }
    shown
}

/// The start of `text`, printable and in backticks, for a message.
pub fn quote(text: &str) -> String {
    match text.char_indices().nth(48) {
        Some((end, _)) => format!("`{}...`", printable(&text[..end])),
        None => format!("`{}`", printable(text)),
    }
}

/// `1 row` or `6 rows`.
pub fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

#[derive(Clone, Copy, PartialEq)]
enum Encoding {
    Utf8,
    Utf16Little,
    Utf16Big,
}

/// The lines of UTF-8 or UTF-16 text with any line ending, read as they are needed.
///
/// Byte-order marks are dropped, and bytes that are not text become U+FFFD. A line of more than
/// 1 MiB is an error, and any error ends the lines.
pub struct Lines<R> {
    input: R,
    encoding: Option<Encoding>,
    /// Bytes that are not yet part of a finished line, of which `scanned` hold no line ending.
    pending: Vec<u8>,
    scanned: usize,
    after_return: bool,
    ready: VecDeque<String>,
    taken: usize,
    ended: bool,
    error: Option<io::Error>,
}

impl<R: Read> Lines<R> {
    /// Reads nothing yet.
    pub fn new(input: R) -> Self {
        Self {
            input,
            encoding: None,
            pending: Vec::new(),
            scanned: 0,
            after_return: false,
            ready: VecDeque::new(),
            taken: 0,
            ended: false,
            error: None,
        }
    }

    /// The number of the next line, counted from 1.
    pub(crate) fn number(&self) -> usize {
        self.taken + 1
    }

    /// The line `ahead` lines after the next. Without `wait`, only if it has already arrived.
    pub(crate) fn peek(&mut self, ahead: usize, wait: bool) -> Option<&str> {
        while wait && self.ready.len() <= ahead && !self.ended {
            if let Err(error) = self.read_more() {
                (self.error, self.ended) = (Some(error), true);
            }
        }
        self.ready.get(ahead).map(String::as_str)
    }

    /// The next line, leaving any error for [`Iterator::next`] to report.
    pub(crate) fn take_line(&mut self) -> Option<String> {
        self.peek(0, true)?;
        self.taken += 1;
        self.ready.pop_front()
    }

    fn read_more(&mut self) -> io::Result<()> {
        let mut chunk = [0; 8192];
        let read = match self.input.read(&mut chunk) {
            Err(error) if error.kind() == io::ErrorKind::Interrupted => return Ok(()),
            read => read?,
        };
        self.pending.extend(&chunk[..read]);
        self.ended = read == 0;
        let encoding = match (self.encoding, self.pending.as_slice()) {
            (Some(known), _) => known,
            (None, [0xff, 0xfe, ..] | [1..=0x7f, 0, ..]) => Encoding::Utf16Little,
            (None, [0xfe, 0xff, ..] | [0, 1..=0x7f, ..]) => Encoding::Utf16Big,
            (None, [first]) if !self.ended && *first != b'\n' => return Ok(()),
            _ => Encoding::Utf8,
        };
        self.encoding = Some(encoding);
        self.split(encoding);
        if self.pending.len() > LINE_LIMIT {
            return Err(io::Error::other("a line is longer than the limit of 1 MiB"));
        }
        if self.ended && !self.pending.is_empty() {
            self.ready.push_back(decode(encoding, &self.pending));
        }
        Ok(())
    }

    fn split(&mut self, encoding: Encoding) {
        let width = if encoding == Encoding::Utf8 { 1 } else { 2 };
        let mut start = 0;
        while let Some(bytes) = self.pending.get(self.scanned..self.scanned + width) {
            let character = char::from_u32(unit(encoding, bytes).into());
            if let Some(ending @ ('\r' | '\n')) = character {
                if !(ending == '\n' && self.after_return) {
                    self.ready.push_back(decode(encoding, &self.pending[start..self.scanned]));
                }
                start = self.scanned + width;
            }
            self.after_return = character == Some('\r');
            self.scanned += width;
        }
        self.pending.drain(..start);
        self.scanned -= start;
    }
}

impl<R: Read> Iterator for Lines<R> {
    type Item = io::Result<String>;

    fn next(&mut self) -> Option<Self::Item> {
        self.take_line().map(Ok).or_else(|| self.error.take().map(Err))
    }
}

fn unit(encoding: Encoding, bytes: &[u8]) -> u16 {
    match (encoding, bytes) {
        (Encoding::Utf8, &[byte]) => byte.into(),
        (Encoding::Utf16Little, &[low, high]) | (Encoding::Utf16Big, &[high, low]) => {
            u16::from_le_bytes([low, high])
        }
        _ => char::REPLACEMENT_CHARACTER as u16,
    }
}

fn decode(encoding: Encoding, bytes: &[u8]) -> String {
    let mut line = if encoding == Encoding::Utf8 {
        String::from_utf8_lossy(bytes).into_owned()
    } else {
        let units: Vec<u16> = bytes.chunks(2).map(|pair| unit(encoding, pair)).collect();
        String::from_utf16_lossy(&units)
    };
    line.retain(|c| c != '\u{feff}');
    line
}
