//! Tables, which are read by their headers: a column for each cell, or one for the position.

use super::claims::Claims;
use super::error::{ReadError, Remedy, Result};
use super::flat::{self, Cut};
use super::mark::Mark;
use super::object::{self, Field};
use super::options::Options;
use super::position::Position;
use super::vocabulary::Meaning;
use super::{moves, scored};
use crate::text::value::Value;
use crate::text::{count, fields, quote};
use crate::{Cell, Size};

/// A run of digits this long, in a row's second field, is no score.
const SHORTEST_RUN: usize = 3;

#[derive(Debug)]
pub(super) struct Header {
    names: Vec<String>,
    meanings: Vec<Option<Meaning>>,
    delimiter: Option<char>,
    /// The columns of the cells, if there is one for each.
    cells: Vec<usize>,
    /// Whether those are named `a1` to `g6`. `cells` then has them in that order.
    names_cells: bool,
    /// Why no row can be read, if none can.
    pub refusal: Option<ReadError>,
}

impl Header {
    fn new(names: Vec<String>, delimiter: Option<char>, options: Options) -> Self {
        let meanings = names.iter().map(|name| Meaning::of_name(name)).collect();
        let mut header = Self {
            names,
            meanings,
            delimiter,
            cells: Vec::new(),
            names_cells: false,
            refusal: None,
        };
        if header.holder(options).is_none() {
            header.refusal =
                Some(object::no_holder(header.names.iter().map(String::as_str), options));
        }
        header
    }

    fn holder(&self, options: Options) -> Option<usize> {
        (0..self.names.len()).find(|&at| options.is_holder(&self.names[at], self.meanings[at]))
    }

    /// The header that `line` is, if it is one. `next_line` is asked for where the names leave doubt.
    pub(super) fn of(
        line: &str,
        next_line: impl FnOnce() -> Option<String>,
        options: Options,
    ) -> Option<Self> {
        let size = options.size;
        let delimiter = fields::delimiter(line);
        let names = fields::delimited(line, delimiter);
        let is_name = |name: &&str| {
            let is_word = !name.starts_with(|c: char| !c.is_alphabetic() && c != '_')
                && !name.contains([':', '|']);
            is_word || Meaning::of_name(name).is_some()
        };
        let may_have_cells =
            names.len() >= size.cells() && size.cells() > size.rows().max(size.cols());
        if !may_have_cells && !names.iter().all(is_name) {
            return None;
        }
        let is_game = moves::read(line, options).is_ok();
        let cells = may_have_cells.then(|| cell_columns(&names, is_game, size)).flatten();
        // A spreadsheet pads a title with empty fields.
        let is_padded = names.iter().skip(1).filter(|name| name.is_empty()).count() > 1;
        if cells.is_none() && (is_padded || !names.iter().all(is_name)) {
            return None;
        }
        let header =
            Self::new(names.iter().map(|&name| name.to_owned()).collect(), delimiter, options);
        if let Some((cells, names_cells)) =
            cells.filter(|_| header.refusal.is_some() || options.field.is_none())
        {
            return Some(Self { cells, names_cells, refusal: None, ..header });
        }
        let known = header.meanings.iter().flatten().count();
        let has_holder = header.refusal.is_none();
        let marks = names.iter().filter(|name| Mark::of_word(name).is_some()).count();
        // A whole board's cells are a row, whatever label stands beside them.
        let is_cells = marks > 2 && (marks == names.len() || marks >= size.cells());
        let is_row = !has_holder && (is_game || is_cells);
        let has_phrases = names.iter().any(|name| name.contains(' '));
        let is_evident = has_holder && !has_phrases && (delimiter.is_some() || names.len() == 1);
        // Words alone are a title, unless the line below has a field for each of them.
        let may_be_header = delimiter.is_some() || has_holder || 2 * known >= names.len();
        let fits_next = || {
            next_line().is_some_and(|next| fields::delimited(&next, delimiter).len() == names.len())
        };
        (!is_row && (is_evident || may_be_header && fits_next())).then_some(header)
    }

    /// The header of a table that has none, if `line` is a serial number, then moves, then more.
    pub(super) fn implied(line: &str, options: Options) -> Option<Self> {
        let delimiter = fields::delimiter(line);
        let values = fields::delimited(line, delimiter);
        let [serial, run, ref rest @ ..] = values[..] else { return None };
        let is_run =
            run.len() >= SHORTEST_RUN && moves::is_number(run) && moves::read(run, options).is_ok();
        if !is_run || fields::integer(serial).is_none() {
            return None;
        }
        let is_counted =
            matches!(serial, "0" | "1") && delimiter.is_some() && options.field.is_none();
        if is_counted
            && rest.len() <= 1
            && rest.iter().all(|score| scored::is_possible_score(score, options.size))
        {
            let names = ["id", "moves", "score"].map(str::to_owned);
            return Some(Self::new(names[..values.len()].to_vec(), delimiter, options));
        }
        let header =
            Self::new((1..=values.len()).map(|n| n.to_string()).collect(), delimiter, options);
        let cause = format!(
            "{} cannot be a score, so it is not clear which field holds the moves; name the columns in a header, or choose one by its number",
            quote(run)
        );
        Some(Self {
            refusal: header.refusal.and(Some(ReadError::ambiguous(cause, Remedy::Field))),
            ..header
        })
    }

    /// Whether any of its names is in the vocabulary.
    pub(super) fn is_known(&self) -> bool {
        self.meanings.iter().any(Option::is_some)
    }

    pub(super) fn has_cells(&self) -> bool {
        !self.cells.is_empty()
    }

    /// Whether a line is for this header to read. Other lines are read as if there were none, but
    /// not where that could mistake another field for moves, or pass one over.
    pub(super) fn governs(&self, line: &str, options: Options) -> bool {
        let width = fields::delimited(line, self.delimiter).len();
        let is_plain = self.holder(options) == Some(0) && self.names.len() <= 2;
        match self.names.len() {
            1 if is_plain && options.field.is_none() => false,
            names if is_plain => width == names,
            names => width == names || width > 1 || fields::integer(line.trim()).is_some(),
        }
    }

    /// Whether the row's first field could be an index that the names do not give away.
    pub(super) fn may_hide_index(&self, line: &str) -> bool {
        let has_spare_field = fields::delimited(line, self.delimiter).len() > self.names.len();
        has_spare_field || self.cells.first() == Some(&0) && !self.names_cells
    }

    /// Reads a row. `is_indexed` says that the first column has counted the rows so far.
    pub(super) fn read_row(
        &self,
        line: &str,
        mut is_indexed: bool,
        captions: &Claims,
        options: Options,
    ) -> Result<Position> {
        let mut texts = fields::delimited(line, self.delimiter);
        // R writes row names, and gives their column no heading.
        if texts.len() == self.names.len() + 1 && is_indexed {
            texts.remove(0);
            is_indexed = false;
        }
        // Among letters, a missing label cannot be taken for a missing cell.
        let has_letters = texts.iter().all(|text| fields::integer(text).is_none());
        if self.has_cells() && has_letters && texts.len() + 1 == self.names.len() {
            texts.push("");
        }
        if texts.len() != self.names.len() {
            let found = count(texts.len(), "field");
            return Err(ReadError::invalid(format!(
                "this row has {found}, but the header has {}",
                self.names.len()
            )));
        }
        let others = Vec::from_iter((0..texts.len()).filter(|at| !self.cells.contains(at)));
        // Only quotes tell the empty board from a cell that was left blank.
        let is_quoted = line.contains("\"\"");
        let kind = if is_quoted { Value::Quoted } else { Value::Bare };
        let values = Vec::from_iter(others.iter().map(|&at| kind(texts[at].to_owned())));
        let field = |(&at, value): (&usize, _)| Field {
            name: &self.names[at],
            meaning: self.meanings[at],
            value,
        };
        let fields: Vec<Field<'_>> = others.iter().zip(&values).map(field).collect();
        if !self.has_cells() {
            return object::read_fields(&fields, captions, options);
        }
        let cells = Vec::from_iter(self.cells.iter().map(|&at| texts[at]));
        if cells.iter().all(|cell| matches!(*cell, "" | "-")) {
            return Err(ReadError::invalid("this row has no cells filled in"));
        }
        let cut = match self.cells[0] {
            _ if self.names_cells => Cut::NamedCells,
            0 if is_indexed => Cut::Unknown,
            _ => Cut::NoIndex,
        };
        let position =
            flat::read(&cells, cut, &object::claims_of(&fields, captions, options)?, options)?;
        let outcome = texts.last().and_then(|label| flat::outcome(label, position.board()));
        Ok(position.labelled(outcome).labelled(object::label(&fields)))
    }
}

/// The columns of the cells, if the names have one for each, and whether they are the cells' own.
fn cell_columns(names: &[&str], is_game: bool, size: Size) -> Option<(Vec<usize>, bool)> {
    let mut lower = Vec::from_iter(names.iter().map(|name| name.to_lowercase()));
    let place = |name: String| lower.iter().position(|other| *other == name);
    let cells =
        size.columns().flat_map(|column| (0..size.rows()).map(move |row| Cell { column, row }));
    let by_name: Option<Vec<_>> = cells.map(|cell| place(cell.to_string())).collect();
    lower.sort();
    lower.dedup();
    // The UCI data set's names, in their order, would also read as a game.
    let is_uci = by_name.as_ref().is_some_and(|places| places.is_sorted());
    if lower.len() < size.cells() || is_game && !is_uci {
        return None;
    } else if let Some(places) = by_name {
        return Some((places, true));
    }
    let is_unknown = |&at: &usize| !names[at].is_empty() && Meaning::of_name(names[at]).is_none();
    let unknown = Vec::from_iter((0..names.len()).filter(is_unknown));
    let is_numbered = |&at: &usize| names[at].contains(|c: char| c.is_ascii_digit());
    let numbered = Vec::from_iter(unknown.iter().copied().filter(is_numbered));
    [numbered, unknown]
        .into_iter()
        .find(|cells| cells.len() >= size.cells())
        .map(|cells| (cells, false))
}
