//! Boards drawn over several lines, with their borders and column labels.

use std::io::Read;

use super::rows::{NARROWEST, unlabelled};
use super::{Framer, Piece};
use crate::Size;
use crate::format::cells::{Mark, row};
use crate::format::claims::Claims;
use crate::format::record::{Body, Row};
use crate::format::window::Wait;
use crate::format::{columns, fields, table};

/// The most borders, labels and blank lines in a row within one drawing.
const TRIMMINGS: usize = 4;

/// A line of a drawing that has cells, or may have.
struct Candidate {
    row: Row,
    ahead: usize,
    /// Whether it is all dashes, which are a border or empty cells.
    is_dashes: bool,
    has_dots: bool,
}

/// The candidates that are rows. Dashes are, unless others have another sign for empty.
fn rows_among(candidates: &[Candidate]) -> impl Iterator<Item = &Candidate> {
    let dashes_are_borders = candidates.iter().any(|candidate| candidate.has_dots);
    candidates.iter().filter(move |candidate| !(candidate.is_dashes && dashes_are_borders))
}

impl<R: Read> Framer<'_, R> {
    pub(super) fn drawing(&mut self) -> Piece {
        let line = self.window.number();
        let (candidates, length) = self.gather_rows();
        let height = self.height_for(&candidates);
        let count = rows_among(&candidates).count();
        // Boards with nothing between them are cut apart, but one that is too tall is not cut down.
        let is_several = count > height && (count.is_multiple_of(height) || count > Size::MAX);
        let wanted = if is_several { height } else { count };
        let ends: Vec<_> = rows_among(&candidates).map(|candidate| candidate.ahead).collect();
        self.window.advance(if is_several { ends[wanted - 1] + 1 } else { length.max(1) });
        let kept =
            candidates.into_iter().filter(|candidate| ends[..wanted].contains(&candidate.ahead));
        let rows: Vec<_> = kept.map(|candidate| candidate.row).collect();
        let mut below = Claims::default();
        let mut fault = None;
        if !is_several {
            fault = self.take_foot(&rows, &mut below);
            below.add(self.captions_below(if below.names_mover() {
                Wait::Glance
            } else {
                Wait::Patiently
            }));
        }
        let are_all_moves = self.options.format.is_none() && ends.len() > 1 && {
            let end = self.window.number();
            self.window.seek(line);
            let all = ends[..wanted].iter().all(|&ahead| {
                self.peek(ahead, Wait::Glance).is_some_and(|text| self.is_legal_moves(&text))
            });
            self.window.seek(end);
            all
        };
        if are_all_moves {
            fault = Some("these lines are a board, and also a move string each; use --format grid or --format moves".to_owned());
        }
        self.record(line, fault.map_or(Body::Drawing(rows), Body::Broken), below)
    }

    /// The rows that one board has: as many as its columns if it lies on its side.
    fn height_for(&self, candidates: &[Candidate]) -> usize {
        let size = self.options.size;
        let is_on_its_side =
            rows_among(candidates).all(|candidate| candidate.row.marks.len() == size.rows());
        if is_on_its_side && !candidates.is_empty() { size.cols() } else { size.rows() }
    }

    /// The rows from here to the first line that is none, and how many lines that takes.
    fn gather_rows(&mut self) -> (Vec<Candidate>, usize) {
        let first_line = self.window.number();
        let mut candidates: Vec<Candidate> = Vec::new();
        let mut length = 0;
        let mut trimmings = 0;
        // Dashes may be borders, so there may be two candidates for each row.
        while candidates.len() <= 2 * (Size::MAX + 1) && trimmings <= TRIMMINGS {
            let count = rows_among(&candidates).count();
            let is_whole = count > 0 && count.is_multiple_of(self.height_for(&candidates));
            let ahead = length;
            let Some(text) =
                self.peek(ahead, if is_whole { Wait::Patiently } else { Wait::Needed })
            else {
                break;
            };
            let is_double_spaced =
                count > 0 && !is_whole && ahead == candidates[0].ahead + 2 * count - 1;
            let is_blank_cells = self.marks(&text).len() == self.options.size.cols() && !is_whole;
            let is_trimming = match fields::is_blank(&text) {
                true if is_blank_cells => false,
                true if is_double_spaced && self.is_whole_row(ahead + 1) => true,
                true => break,
                false
                    if self.is_labels(&text)
                        && (count == 0 || self.is_possible_labels(&text, is_whole)) =>
                {
                    match count {
                        0 => true,
                        _ => break,
                    }
                }
                false => self.is_border(&text),
            };
            if is_trimming {
                trimmings += 1;
            } else if ahead == 0 || is_blank_cells || self.continues(&text, &candidates, is_whole) {
                trimmings = 0;
                candidates.push(Candidate {
                    row: Row { line: first_line + ahead, marks: self.marks(&text) },
                    ahead,
                    is_dashes: row::is_rule(&text),
                    has_dots: text.contains(['.', '·', '0']),
                });
            } else {
                break;
            }
            length += 1;
        }
        (candidates, length)
    }

    /// On a board of two or three columns, `0 1 2` may be a row that is still due.
    fn is_possible_labels(&self, text: &str, is_whole: bool) -> bool {
        is_whole || !self.marks(text).iter().all(|mark| mark.is_usual())
    }

    /// Whether the line is one more row after `candidates`.
    fn continues(&self, text: &str, candidates: &[Candidate], is_whole: bool) -> bool {
        let marks = self.marks(text);
        let last = candidates.last().map(|candidate| &candidate.row.marks[..]).unwrap_or_default();
        let says_something = || {
            let claims = Claims::of_caption(text, self.options.size);
            !claims.sides().is_empty() && !row::is_walled(text) || claims.gives_size()
        };
        if table::is_flat(text, self.options) && !row::is_walled(text) || says_something() {
            return false;
        }
        let is_familiar = |mark: &Mark| {
            mark.is_usual() && !mark.is_number()
                || last.contains(mark)
                || mark.is_usual() && last.iter().all(|mark| mark.is_number())
        };
        let is_alike = marks.len() == last.len() && unlabelled(&marks).iter().all(is_familiar);
        // A row that is due is taken whatever is wrong with it, so that no part of it is scored.
        let is_due = !is_whole && rows_among(candidates).count() < self.options.size.rows();
        is_due
            || is_alike
            || self.is_sure_row(text)
                && !columns::is_column(text)
                && !text.trim_start().starts_with("[[")
    }

    /// Takes the labels, borders and a contest's bare mover from under the rows. Gives any fault.
    fn take_foot(&mut self, rows: &[Row], below: &mut Claims) -> Option<String> {
        let cols = self.options.size.cols();
        let mut fault = None;
        let mut is_labelled = false;
        for _ in 0..TRIMMINGS {
            let Some(text) = self.peek(0, Wait::Patiently) else { break };
            let marks = self.marks(&text);
            let is_backward = marks.len() == cols
                && cols >= NARROWEST
                && row::counts_up(marks.iter().rev().copied());
            let has_numbers = rows.iter().all(|row| row.marks.iter().all(|mark| mark.is_number()));
            if !is_labelled && (self.is_labels(&text) || is_backward) {
                is_labelled = true;
                fault = is_backward.then(|| "the column labels run from right to left".to_owned());
            } else if let [mover @ Mark::Number(-1 | 1 | 2)] = marks[..]
                && has_numbers
            {
                below.add(Claims::of_mover(mover));
                self.window.advance(1);
                break;
            } else if !self.is_border(&text) {
                break;
            }
            self.window.advance(1);
        }
        fault
    }
}
