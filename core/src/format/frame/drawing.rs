//! Boards drawn over several lines, with their borders and column labels.

use super::framer::{Entries, Framer, Previous};
use super::rows::{NARROWEST, unlabelled};
use crate::Size;
use crate::format::cells::row;
use crate::format::drawing::{self, DrawnRow};
use crate::format::{Claims, Fault, Mark, Options, ReadError, Remedy, columns, flat};
use crate::text::window::Wait;
use crate::text::{fields, quote};

/// The most borders, labels and blank lines in a row within one drawing.
const TRIMMINGS: usize = 4;
/// The most lines that are taken for rows at once. Dashes may be borders, so that is two for each.
const MOST_CANDIDATES: usize = 2 * (Size::MAX + 1);

/// A line of a drawing that has cells, or may have.
struct Candidate {
    row: DrawnRow,
    /// Whether it is all dashes, which are a border or empty cells.
    is_dashes: bool,
    has_dots: bool,
    /// Whether a border parts it from the line above.
    is_under_border: bool,
}

/// The candidates that are rows. Dashes are, unless others have another sign for empty.
fn rows_among(candidates: &[Candidate]) -> impl Iterator<Item = &Candidate> {
    let dashes_are_borders = candidates.iter().any(|candidate| candidate.has_dots);
    candidates.iter().filter(move |candidate| !(candidate.is_dashes && dashes_are_borders))
}

/// The rows of a drawing whose boxes are several lines high, if it is one: a row from each box.
fn unpadded(candidates: &[&Candidate], height: usize) -> Option<Vec<DrawnRow>> {
    let has_signs =
        |candidate: &&&Candidate| candidate.row.marks.iter().any(|&mark| mark != Mark::Empty);
    let filled_row = |lines: &[&Candidate]| {
        let mut filled = lines.iter().filter(has_signs);
        let row = &filled.next().unwrap_or(&lines[0]).row;
        filled.all(|other| other.row.marks == row.marks).then(|| row.clone())
    };
    let boxes = Vec::from_iter(candidates.chunk_by(|_, next| !next.is_under_border));
    let is_padded =
        boxes.len() == height && boxes.iter().all(|lines| lines.len() == boxes[0].len());
    is_padded.then(|| boxes.into_iter().map(filled_row).collect())?
}

/// Whether `rows` are boards of `height` rows with nothing between them, and not one taller board.
fn is_stack(rows: &[DrawnRow], height: usize, options: Options) -> bool {
    let is_board = |rows: &[DrawnRow], options| {
        let read = drawing::read(rows.to_vec(), &Claims::default(), options);
        read.err().is_none_or(|error| error.fault() == Fault::Ambiguous)
    };
    let taller = Size::new(2 * height, options.size.cols(), options.size.connect());
    let is_taller_board =
        |rows| taller.clone().is_ok_and(|size| is_board(rows, Options { size, ..options }));
    let is_cut_short = rows.len() > MOST_CANDIDATES;
    rows.len() > height
        && (rows.len().is_multiple_of(height) || is_cut_short)
        && rows.chunks_exact(height).all(|rows| is_board(rows, options))
        && !rows.windows(2 * height).step_by(height).all(is_taller_board)
}

impl Framer<'_> {
    pub(super) fn drawing(&mut self) -> Entries {
        let options = self.options;
        let line = self.window.line;
        let (candidates, length) = self.gather_rows();
        let height = self.height_for(&candidates);
        let kept = Vec::from_iter(rows_among(&candidates));
        let mut rows = unpadded(&kept, height)
            .unwrap_or_else(|| kept.iter().map(|kept| kept.row.clone()).collect());
        let is_stack = is_stack(&rows, height, options);
        if is_stack {
            rows.truncate(height);
        }
        let mut is_moves = |row: &DrawnRow| {
            self.peek(row.line - line, Wait::Glance).is_some_and(|text| self.is_legal_moves(&text))
        };
        let are_all_moves =
            options.format.is_none() && rows.len() > 1 && rows.iter().all(&mut is_moves);
        let cause = "these lines are a board, and also a move string each";
        let mut refusal = are_all_moves.then(|| ReadError::ambiguous(cause, Remedy::Format));
        let mut below = Claims::default();
        if is_stack {
            self.window.line = kept[height - 1].row.line + 1;
        } else {
            self.window.advance(length);
            // The rest of a drawing that is too tall must not be taken for a board of its own.
            let mut gathered = candidates.len();
            while gathered > MOST_CANDIDATES && self.starts_drawing(0) {
                let (more, length) = self.gather_rows();
                self.window.advance(length);
                gathered = more.len();
            }
            refusal = refusal.or(self.take_foot());
            let mover = self.mover_line(Wait::Patiently);
            below = self.captions_below(mover, Wait::Patiently);
        }
        let entries = self.record(line, below, |claims| {
            [refusal.map_or_else(|| drawing::read(rows, claims, options), Err)]
        });
        // A line that comes only after the answer is no part of the drawing.
        if self.window.arrived() >= self.window.line {
            self.context.previous = Previous::Drawing(self.window.line);
        }
        entries
    }

    fn note_labels(&mut self, labels: &str) {
        if self.marks(labels).contains(&Mark::ZERO) {
            self.context.pending.from_zero = Some(quote(labels.trim()));
        }
    }

    /// The rows that one board has: as many as its columns if it lies on its side.
    fn height_for(&self, candidates: &[Candidate]) -> usize {
        let size = self.options.size;
        let is_on_its_side =
            rows_among(candidates).all(|candidate| candidate.row.marks.len() == size.rows());
        if is_on_its_side && !candidates.is_empty() { size.cols() } else { size.rows() }
    }

    /// The rows from here to the first line that is none, and how many lines that takes: at least one.
    fn gather_rows(&mut self) -> (Vec<Candidate>, usize) {
        let mut candidates: Vec<Candidate> = Vec::new();
        let mut ahead = 0;
        let mut trimmings = 0;
        while candidates.len() <= MOST_CANDIDATES && trimmings <= TRIMMINGS {
            let count = rows_among(&candidates).count();
            let is_whole = count > 0 && count.is_multiple_of(self.height_for(&candidates));
            let wait = if is_whole { Wait::Patiently } else { Wait::Needed };
            let Some(text) = self.peek(ahead, wait) else { break };
            let row = DrawnRow { line: self.window.line + ahead, marks: self.marks(&text) };
            let is_double_spaced =
                count > 0 && !is_whole && row.line == candidates[0].row.line + 2 * count - 1;
            let is_blank_cells = row.marks.len() == self.options.size.cols() && !is_whole;
            let is_blank = fields::is_blank(&text);
            // On a board of two or three columns, `0 1 2` may be a row that is still due.
            let is_due_row = count > 0 && !is_whole && row.marks.iter().all(|mark| mark.is_usual());
            let is_labels = !is_blank && !is_due_row && self.is_labels(&text);
            let is_spacing = is_blank && !is_blank_cells;
            if is_labels && count > 0
                || is_spacing && !(is_double_spaced && self.is_whole_row(ahead + 1))
            {
                break;
            } else if is_labels {
                self.note_labels(&text);
            }
            let is_trimming = is_labels || is_spacing || !is_blank && self.is_border(&text);
            if is_trimming {
                trimmings += 1;
            } else if ahead == 0 || is_blank_cells || self.continues(&text, &candidates, is_whole) {
                candidates.push(Candidate {
                    is_under_border: std::mem::take(&mut trimmings) > 0,
                    row,
                    is_dashes: row::is_rule(&text),
                    has_dots: text.contains(['.', '·', '0']),
                });
            } else {
                break;
            }
            ahead += 1;
        }
        (candidates, ahead.max(1))
    }

    /// Whether the line is one more row after `candidates`.
    fn continues(&self, text: &str, candidates: &[Candidate], is_whole: bool) -> bool {
        let marks = self.marks(text);
        let last = candidates.last().map(|candidate| &candidate.row.marks[..]).unwrap_or_default();
        let says_something = || {
            let claims = Claims::of_phrases(text, self.options.size);
            !row::is_walled(text) && claims.is_some_and(|claims| claims.matters())
        };
        if flat::is_flat(text, self.options) && !row::is_walled(text) || says_something() {
            return false;
        }
        let is_familiar = |mark: &Mark| {
            mark.is_usual() && !mark.is_number()
                || last.contains(mark)
                || mark.is_usual() && last.iter().all(|mark| mark.is_number())
        };
        // Rows with no disc in them cannot show what a disc looks like.
        let has_no_discs =
            unlabelled(last).iter().all(|mark| Some(mark) == unlabelled(last).first());
        let is_alike = marks.len() == last.len()
            && (has_no_discs && self.is_possible_row(text)
                || unlabelled(&marks).iter().all(is_familiar));
        // A row that is due is taken whatever is wrong with it, so that no part of it is scored.
        let is_due = !is_whole && rows_among(candidates).count() < self.options.size.rows();
        is_due
            || is_alike
            || self.is_sure_row(text)
                && !columns::is_column(text)
                && !text.trim_start().starts_with("[[")
    }

    /// Takes the labels and borders from under the rows. Gives any fault in them.
    fn take_foot(&mut self) -> Option<ReadError> {
        let cols = self.options.size.cols();
        let mut fault = None;
        let mut is_labelled = false;
        for _ in 0..TRIMMINGS {
            let Some(text) = self.peek(0, Wait::Patiently) else { break };
            let marks = self.marks(&text);
            let is_wide = marks.len() == cols && cols >= NARROWEST;
            let is_backward = is_wide && row::counts_up(marks.iter().rev().copied());
            if !is_labelled && (self.is_labels(&text) || is_backward) {
                is_labelled = true;
                self.note_labels(&text);
                fault = is_backward
                    .then(|| ReadError::invalid("the column labels run from right to left"));
            } else if !self.is_border(&text) {
                break;
            }
            self.window.advance(1);
        }
        fault
    }
}
