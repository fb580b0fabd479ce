//! Boards drawn over several lines, with their borders and column labels.

use std::io::Read;

use super::{Framer, Piece};
use crate::Size;
use crate::format::cells::{Mark, row};
use crate::format::claims::Claims;
use crate::format::record::{self, Body, Row};
use crate::format::window::Wait;
use crate::format::{Format, columns, fields, moves, table};

/// Fewer cells than this in a line say too little to tell a row by, unless the board is narrower.
const NARROWEST: usize = 4;
/// This many lines of digits in a rectangle are a drawing, whole or not.
const SHORTEST: usize = 3;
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

/// The marks without a label at either end.
fn unlabelled(marks: &[Mark]) -> &[Mark] {
    let is_label = |mark: &Mark| !mark.is_usual();
    let start = usize::from(marks.first().is_some_and(is_label));
    let end = marks.len() - usize::from(marks.len() > start && marks.last().is_some_and(is_label));
    &marks[start..end]
}

fn is_spaced(text: &str) -> bool {
    fields::split(text).len() > 1
}

impl<R: Read> Framer<'_, R> {
    fn marks(&self, text: &str) -> Vec<Mark> {
        row::cells(text, self.options.size.cols())
    }

    fn is_legal_moves(&self, text: &str) -> bool {
        let bare = text.trim().trim_matches(['[', ']', '(', ')', ',']);
        self.allows(Format::Moves) && moves::read(bare, self.options).is_ok()
    }

    /// Whether the line can only be a row of a drawing.
    pub(super) fn is_sure_row(&self, text: &str) -> bool {
        let marks = self.marks(text);
        let cells = unlabelled(&marks);
        let usual = cells.iter().filter(|mark| mark.is_usual()).count();
        let signs = cells.iter().filter(|mark| mark.is_usual() && !mark.is_number()).count();
        let is_empty_row =
            cells.iter().skip(1).all(|&mark| mark == Mark::ZERO) && cells.len() >= NARROWEST;
        let is_drawn = 4 * usual >= 3 * cells.len() && (2 * signs >= cells.len() || is_empty_row);
        let is_wide = cells.len() >= NARROWEST.min(self.options.size.cols());
        (row::is_walled(text) || is_wide && is_drawn) && !self.is_legal_moves(text)
    }

    /// Whether the line could be a row, though alone it would be taken for moves.
    pub(super) fn is_possible_row(&self, text: &str) -> bool {
        let size = self.options.size;
        let marks = self.marks(text);
        let cells = if marks.len() > size.cols() { unlabelled(&marks) } else { &marks };
        let mut kinds = cells.to_vec();
        kinds.sort();
        kinds.dedup();
        let is_digits =
            kinds.iter().all(|&mark| mark.is_number() && mark.is_usual() || mark == Mark::Empty);
        let is_letters = kinds.len() <= 3 && !kinds.iter().any(|mark| mark.is_number());
        // `121212` is answered at once: a board of that width was not asked for.
        let has_the_width = cells.len() == size.cols();
        let is_odd_for_moves = || fields::split(text).len() > 2 || !self.is_legal_moves(text);
        is_digits && (has_the_width || cells.len() >= NARROWEST && is_odd_for_moves())
            || is_letters && has_the_width && !self.is_legal_moves(text)
    }

    /// Whether a later line is a row as wide as the board.
    pub(super) fn is_whole_row(&mut self, ahead: usize) -> bool {
        self.peek(ahead, Wait::Patiently).is_some_and(|text| {
            let is_row = self.is_sure_row(&text) || self.is_possible_row(&text);
            row::is_rule(&text) || is_row && self.marks(&text).len() >= self.options.size.cols()
        })
    }

    /// Whether the line numbers or letters the columns, of this board or of another width.
    fn is_labels(&self, text: &str) -> bool {
        let size = self.options.size;
        let mut marks = self.marks(text);
        // A table's corner is blank.
        marks.retain(|&mark| mark != Mark::Empty);
        let is_wide = marks.len() == size.cols() || marks.len() >= NARROWEST && is_spaced(text);
        is_wide && row::counts_up(marks.into_iter())
    }

    fn is_border(&self, text: &str) -> bool {
        let is_markdown = text.contains("--") && row::is_walled(text);
        row::is_rule(text)
            && (is_markdown || self.marks(text) != vec![Mark::Empty; self.options.size.cols()])
    }

    /// Whether a drawing starts on the line `start` lines ahead.
    pub(super) fn starts_drawing(&mut self, start: usize) -> bool {
        let Some(text) = self.peek(start, Wait::Patiently) else { return false };
        if self.is_labels(&text) {
            let next = self.peek(start + 1, Wait::Patiently).filter(|next| !self.is_labels(next));
            let is_above_rows = next.is_some() && self.starts_drawing(start + 1);
            return is_above_rows || !self.is_legal_moves(&text) && self.is_sure_row(&text);
        }
        self.is_border(&text)
            || self.is_sure_row(&text)
            || self.is_possible_row(&text) && self.is_rectangle(start, &text)
    }

    /// Whether lines that could each be moves are better taken together.
    fn is_rectangle(&mut self, start: usize, first: &str) -> bool {
        let size = self.options.size;
        let width = self.marks(first).len();
        let mut rows = Vec::new();
        let mut has_bad_moves = false;
        let is_double_spaced =
            self.peek(start + 1, Wait::Patiently).is_some_and(|next| next.trim().is_empty());
        let step = if is_double_spaced { 2 } else { 1 };
        while rows.len() < size.rows().max(SHORTEST)
            && let Some(text) = self.peek(start + step * rows.len(), Wait::Patiently)
        {
            let marks = self.marks(&text);
            let is_alike = marks.len() == width && is_spaced(&text) == is_spaced(first);
            if !is_alike || !(self.is_possible_row(&text) || self.is_sure_row(&text)) {
                break;
            }
            let has_empty_cell = marks
                .iter()
                .any(|&mark| mark == Mark::ZERO || !mark.is_number() || mark == Mark::Number(-1));
            has_bad_moves |= has_empty_cell && !self.is_legal_moves(&text);
            rows.push(Row { line: 0, marks });
        }
        let is_tall = rows.len() >= SHORTEST.min(size.rows()).max(2);
        is_tall
            && (has_bad_moves
                || record::read_drawing(rows, 0, &Claims::default(), self.options).is_ok())
    }

    /// Whether the present line, which has only delimiters, is the top of a spreadsheet's board.
    pub(super) fn starts_blank_cells(&mut self) -> bool {
        let size = self.options.size;
        let mut has_disc = false;
        let mut ends_filled = false;
        for ahead in 0..size.rows() {
            let Some(text) = self.peek(ahead, Wait::Patiently) else { return false };
            let cells = fields::delimited(&text, fields::delimiter(&text));
            let is_cell = |cell: &&str| {
                Mark::of_word(cell).is_some_and(|mark| mark.is_usual() && mark != Mark::ZERO)
            };
            if cells.len() != size.cols() || !cells.iter().all(is_cell) {
                return false;
            }
            ends_filled = !fields::is_blank(&text);
            has_disc |= ends_filled && cells.contains(&"");
        }
        has_disc && ends_filled
    }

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
