//! Where a table starts, and which lines are its rows.

use std::sync::Arc;

use super::framer::{Entries, FIRST_LINES, Framer, Previous};
use crate::format::table::{Header, Table, is_numbering};
use crate::format::{Claims, ReadError, flat, moves};
use crate::text::row::Row;
use crate::text::window::Wait;
use crate::text::{LINE_LIMIT, fields, quote, value};

/// With fewer first rows than this, as when a sender paused, those that follow still have a say.
const ENOUGH_ROWS: usize = 50;

fn is_gap(row: &Row) -> bool {
    fields::is_blank(fields::uncommented(&row.text))
}

impl Framer<'_> {
    fn is_row_of(&self, table: &Table, row: &Row) -> bool {
        let (header, options) = (&table.header, self.options);
        let cells = row.cells();
        let width = header.names.len();
        // A client whose header came to nothing may have moved on to other positions.
        let may_be_left = self.window.is_live && table.convention.is_err();
        if width == 0 {
            let is_cells = cells.len() >= options.size.cells() || flat::is_flat(&row.text, options);
            is_cells && !is_gap(row) && !value::opens(&row.text)
        } else if cells.len() != width && (may_be_left || is_gap(row)) {
            false
        } else if cells.len() > 1 {
            cells.iter().any(|cell| !cell.is_empty()) && !header.is_followed_by_another(row)
        } else if row.text.starts_with('"') {
            true
        } else {
            // A plain list of positions may have any kind of them under its heading.
            let is_cell = width == 1 && moves::is_number(row.text.trim());
            !is_gap(row) && (is_cell || !header.is_plain())
        }
    }

    /// Takes the present line if it starts a row of the table above.
    pub(super) fn under_header(&mut self) -> Option<Entries> {
        let table = self.context.table.clone()?;
        let row = Row::ahead(self.window, 0, Some(table.header.delimiter), Wait::Needed)?;
        if self.is_row_of(&table, &row) {
            return Some(self.table_row(table, row));
        } else if table.header.names.is_empty() && !is_gap(&row) {
            self.context.table = None;
        }
        None
    }

    /// Takes the present line if it is a table's header.
    pub(super) fn header(&mut self, text: &str) -> Option<Entries> {
        let options = self.options;
        let is_at_top = self.context.is_at_top();
        let is_worth_trying = is_at_top || !text.starts_with(|c: char| c.is_ascii_digit());
        if !is_worth_trying || value::opens(text) {
            return None;
        }
        let row = Row::ahead(self.window, 0, None, Wait::Needed)?;
        let header = Header::of(&row, options)?;
        // Under numbers, the rows themselves show whether they are a drawing's.
        if !is_numbering(&row.cells()) && self.is_labels(text) && self.starts_drawing(0) {
            return None;
        }
        // Further down, words are more likely a slip, so one of them must name the position.
        let is_plausible = is_at_top || header.has_position();
        let next = self.next_filled(row.lines, Wait::Patiently);
        let has_rows = match next {
            Some(next) => header.is_evident() || is_plausible && self.fits(&header, next),
            // In a pipe, they may yet come.
            None if self.window.is_live => is_plausible && row.delimiter != ' ',
            None => header.is_evident(),
        };
        if !has_rows {
            return None;
        }
        let alone = match header.has_position() {
            true => ReadError::invalid(format!("{} has no row under it", quote(text))),
            false => ReadError::unknown_form(text),
        };
        let refusal = next.is_none().then(|| alone.at(row.line));
        let convention = refusal.clone().map_or(Ok(None), Err);
        self.context.table = Some(Arc::new(Table { convention, ..Table::new(header) }));
        self.window.advance(row.lines);
        self.context.previous = Previous::Other;
        Some(Vec::from_iter(refusal.map(Err)))
    }

    /// Whether a later line has a field for each name, and is no caption, header or drawing.
    fn fits(&mut self, header: &Header, ahead: usize) -> bool {
        let options = self.options;
        Row::ahead(self.window, ahead, Some(header.delimiter), Wait::Patiently).is_some_and(|row| {
            row.cells().len() == header.names.len()
                && Claims::of_phrases(&row.text, options.size).is_none()
                && !header.is_followed_by_another(&row)
                && (flat::is_flat(&row.text, options) || !self.starts_drawing(ahead))
        })
    }

    /// Takes the present line as the first row of a table, if `header` finds one implied in it.
    pub(super) fn first_row(&mut self, header: impl Fn(&Row) -> Option<Header>) -> Option<Entries> {
        let row = Row::ahead(self.window, 0, None, Wait::Needed)?;
        let table = Table::new(header(&row)?);
        Some(self.table_row(Arc::new(table), row))
    }

    fn table_row(&mut self, mut table: Arc<Table>, row: Row) -> Entries {
        // One refusal serves for a whole file, but a client is owed an answer to each row.
        let is_refused = table.convention.is_err() && !self.window.is_live;
        let is_new = table.first_rows.last().is_none_or(|last| last.line < row.line);
        if is_new && table.first_rows.len() < ENOUGH_ROWS && !is_refused {
            let rows = self.rows_from(&table, &row);
            Arc::make_mut(&mut table).learn_from(rows);
            self.context.table = Some(Arc::clone(&table));
        }
        self.window.advance(row.lines);
        let mut below = Claims::default();
        // With no header, the last row may be a board with its captions.
        if table.header.names.is_empty()
            && Row::ahead(self.window, 0, Some(row.delimiter), Wait::Glance)
                .is_some_and(|next| !self.is_row_of(&table, &next))
        {
            let mover = self.mover_line(Wait::Glance);
            below = self.captions_below(mover, Wait::Glance);
        }
        let entries = self.record(row.line, below, |claims| [table.read(&row, claims)]);
        if is_refused { Vec::new() } else { entries }
    }

    /// `first` and the rows after it, as far as the reader looks ahead.
    fn rows_from(&mut self, table: &Table, first: &Row) -> Vec<Row> {
        // Only a header promises more rows, and they are waited for only once.
        let is_promised = !table.header.names.is_empty() && table.first_rows.is_empty();
        let wait = if is_promised { Wait::Patiently } else { Wait::Glance };
        let mut rows = vec![first.clone()];
        let (mut ahead, mut bytes) = (first.lines, 0);
        while ahead < FIRST_LINES
            && bytes < LINE_LIMIT
            && let Some(row) = Row::ahead(self.window, ahead, Some(first.delimiter), wait)
        {
            ahead += row.lines;
            bytes += row.text.len();
            if self.is_row_of(table, &row) {
                rows.push(row);
            } else if !is_gap(&row) {
                break;
            }
        }
        // The table itself takes account of the rows that come later.
        self.window.take_gave_up();
        rows
    }
}
