//! Telling the rows of a drawing, and its labels and borders, from other lines.

use super::framer::Framer;
use crate::format::cells::row;
use crate::format::drawing::{self, DrawnRow};
use crate::format::{Claims, Format, Mark, moves};
use crate::text::fields;
use crate::text::value::{self, Brackets};
use crate::text::window::Wait;

/// Fewer cells than this in a line say too little to tell a row by, unless the board is narrower.
pub(super) const NARROWEST: usize = 4;
/// This many lines of digits in a rectangle are a drawing, whole or not.
pub(super) const SHORTEST: usize = 3;

/// The marks without a label at either end.
pub(super) fn unlabelled(marks: &[Mark]) -> &[Mark] {
    let is_label = |mark: &Mark| !mark.is_usual();
    let start = usize::from(marks.first().is_some_and(is_label));
    let end = marks.len() - usize::from(marks.len() > start && marks.last().is_some_and(is_label));
    &marks[start..end]
}

pub(super) fn is_spaced(text: &str) -> bool {
    fields::split(text).len() > 1
}

/// Whether the line opens brackets that are more than the ends of one row of cells.
pub(super) fn is_nested(text: &str) -> bool {
    let text = text.trim_start();
    let inner = text.strip_prefix(['[', '(']).map(str::trim_start);
    let is_row = inner.is_some_and(|inner| !inner.starts_with(['[', '(', '{']))
        && Brackets::default().feed(text).is_some();
    value::opens(text) && !is_row
}

impl Framer<'_> {
    pub(super) fn marks(&self, text: &str) -> Vec<Mark> {
        row::cells(text, self.options.size.cols())
    }

    pub(super) fn is_legal_moves(&self, text: &str) -> bool {
        let bare = text.trim().trim_matches(['[', ']', '(', ')', ',']);
        self.allows(Format::Moves) && moves::is_game(bare, self.options.base(self.options.base))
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
    pub(super) fn is_labels(&self, text: &str) -> bool {
        let size = self.options.size;
        let mut marks = self.marks(text);
        // A table's corner is blank.
        marks.retain(|&mark| mark != Mark::Empty);
        let is_wide = marks.len() == size.cols() || marks.len() >= NARROWEST && is_spaced(text);
        is_wide && row::counts_up(marks.into_iter())
    }

    pub(super) fn is_border(&self, text: &str) -> bool {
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
    pub(super) fn is_rectangle(&mut self, start: usize, first: &str) -> bool {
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
            rows.push(DrawnRow { line: 0, marks });
        }
        let is_tall = rows.len() >= SHORTEST.min(size.rows()).max(2);
        is_tall && (has_bad_moves || drawing::read(rows, &Claims::default(), self.options).is_ok())
    }

    /// Whether the present line, which has only delimiters, is the top of a spreadsheet's board.
    pub(super) fn starts_blank_cells(&mut self) -> bool {
        let size = self.options.size;
        let mut has_disc = false;
        let mut ends_filled = false;
        for ahead in 0..size.rows() {
            let Some(text) = self.peek(ahead, Wait::Patiently) else { return false };
            let cells = fields::delimited(&text);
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
}
