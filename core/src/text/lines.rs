//! Cutting bytes into lines, whatever their encoding and however they arrive.

use std::collections::VecDeque;
use std::fmt;
use std::io::{self, Read};

use encoding_rs::{Decoder, UTF_8};

/// The longest line that is read, in bytes.
pub(crate) const LINE_LIMIT: usize = 1 << 20;
/// The most bytes that are asked for at once.
const CHUNK: usize = 8192;

/// The lines of text with any line ending, read as they are needed.
///
/// It is UTF-8, unless a byte-order mark says UTF-16. Bytes that are not text become U+FFFD.
/// A line of more than 1 MiB is an error, and any error ends the lines.
pub struct Lines<R> {
    input: R,
    decoder: Decoder,
    unfinished: String,
    /// Whether the next line feed belongs to a line that has already been ended.
    line_feed_is_spent: bool,
    ready: VecDeque<String>,
    /// Whether no more bytes will come.
    pub(super) ended: bool,
    pub(crate) error: Option<io::Error>,
}

impl<R: Read> Lines<R> {
    /// Reads nothing yet.
    pub fn new(input: R) -> Self {
        Self {
            input,
            decoder: UTF_8.new_decoder(),
            unfinished: String::new(),
            line_feed_is_spent: false,
            ready: VecDeque::new(),
            ended: false,
            error: None,
        }
    }

    /// The next line, reading on for as long as `may_read` allows. That is told whether a part of
    /// the line has come. Any error is left in `error`.
    pub(crate) fn next_while(
        &mut self,
        mut may_read: impl FnMut(&mut R, bool) -> bool,
    ) -> Option<String> {
        while self.ready.is_empty()
            && !self.ended
            && may_read(&mut self.input, !self.unfinished.is_empty())
        {
            if let Err(error) = self.read_more() {
                self.error = Some(error);
                self.ended = true;
            }
        }
        self.ready.pop_front()
    }

    fn read_more(&mut self) -> io::Result<()> {
        let mut chunk = [0; CHUNK];
        let read = match self.input.read(&mut chunk) {
            Err(error) if error.kind() == io::ErrorKind::Interrupted => return Ok(()),
            read => read?,
        };
        self.ended = read == 0;
        let room = self.decoder.max_utf8_buffer_length(read).expect("a chunk is small");
        let mut text = String::with_capacity(room);
        // With that much room, all of the input is taken.
        let _ = self.decoder.decode_to_string(&chunk[..read], &mut text, self.ended);
        self.split(&text)?;
        if self.ended && !self.unfinished.is_empty() {
            self.finish_line();
        }
        Ok(())
    }

    fn split(&mut self, text: &str) -> io::Result<()> {
        for piece in text.split_inclusive(['\r', '\n']) {
            let content = piece.trim_end_matches(['\r', '\n']);
            self.unfinished.push_str(content);
            if self.unfinished.len() > LINE_LIMIT {
                return Err(io::Error::other("a line is longer than the limit of 1 MiB"));
            }
            let is_spent = piece == "\n" && self.line_feed_is_spent;
            if content.len() < piece.len() && !is_spent {
                self.finish_line();
            }
            self.line_feed_is_spent = piece.ends_with('\r');
        }
        Ok(())
    }

    fn finish_line(&mut self) {
        let mut line = std::mem::take(&mut self.unfinished);
        if !line.is_ascii() {
            // Files that were joined together have a mark at each seam.
            line.retain(|c| c != '\u{feff}');
        }
        self.ready.push_back(line);
    }
}

impl<R: Read> Iterator for Lines<R> {
    type Item = io::Result<String>;

    fn next(&mut self) -> Option<Self::Item> {
        self.next_while(|_, _| true).map(Ok).or_else(|| self.error.take().map(Err))
    }
}

impl<R> fmt::Debug for Lines<R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Lines").field("ended", &self.ended).finish_non_exhaustive()
    }
}
