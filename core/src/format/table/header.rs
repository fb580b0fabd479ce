//! What a table's columns hold: a cell each, or the whole position in one of them.

use crate::Size;
use crate::format::cells::{Order, OrderHint};
use crate::format::object::{Field, NamedFields};
use crate::format::{
    Claims, Mark, Meaning, Options, Position, ReadError, Result, flat, moves, scored,
};
use crate::text::row::Row;
use crate::text::value::Value;
use crate::text::{count, fields};

/// A run of digits this long, in a row's second field, is no score.
const SHORTEST_RUN: usize = 3;

#[derive(Clone)]
pub(in crate::format) struct Header {
    pub options: Options,
    pub delimiter: char,
    /// Empty for rows of cells with nothing above them.
    pub names: Vec<String>,
    meanings: Vec<Option<Meaning>>,
    /// The columns of the cells, in the order of their names. An index or a label may be among them.
    cells: Vec<usize>,
    /// Whether those are named `a1` to `g6`.
    names_cells: bool,
}

impl Header {
    pub fn new(names: Vec<String>, delimiter: char, options: Options) -> Self {
        let meanings = names.iter().map(|name| Meaning::of_name(name)).collect();
        // Under a single name, spaces and commas are within the cell.
        let delimiter = if names.len() == 1 { '\t' } else { delimiter };
        Self { options, delimiter, names, meanings, cells: Vec::new(), names_cells: false }
    }

    /// The header that `row` may be. Unless it [`is_evident`](Self::is_evident), it may be a title.
    pub fn of(row: &Row, options: Options) -> Option<Self> {
        let names = row.cells();
        let is_game = moves::is_game(&row.text, options);
        let owned = || names.iter().map(ToString::to_string).collect();
        let new = || Self::new(owned(), row.delimiter, options);
        if let Some((cells, names_cells)) = cell_columns(&names, is_game, options.size)
            && !names.iter().any(|name| options.chooses(name))
        {
            return Some(Self { cells, names_cells, ..new() });
        }
        // With no blank over an index, numbers may be moves.
        if names.first() == Some(&"") && is_numbering(&names) {
            return Some(new());
        }
        let header = row.text.contains(char::is_alphabetic).then(new)?;
        let is_delimited = row.delimiter != ' ';
        let is_word = |name: &&str| {
            !name.starts_with(|c: char| !c.is_alphabetic() && c != '_')
                && !name.contains([':', '|'])
        };
        if header.has_position() {
            return (is_delimited || names.iter().all(is_word)).then_some(header);
        }
        // A spreadsheet pads a title with empty fields, which count as marks.
        let marks = names.iter().filter(|name| Mark::of_word(name).is_some()).count();
        let is_row = is_game || marks > 2 && 2 * marks > names.len();
        let is_mostly_known = 2 * header.meanings.iter().flatten().count() >= names.len();
        let are_names = names.iter().all(|name| is_word(name) || Meaning::of_name(name).is_some());
        (are_names && !is_row && (is_delimited || is_mostly_known)).then_some(header)
    }

    /// The header of a table that has none, if a number chooses its field, or if `row` is a serial
    /// number, then moves, then more.
    pub fn implied(row: &Row, options: Options) -> Option<Self> {
        let values = row.cells();
        let mut names = Vec::from_iter((1..=values.len()).map(|number| number.to_string()));
        if options.field.is_some() {
            return Some(Self::new(names, row.delimiter, options)).filter(Self::has_position);
        }
        let [serial, run, ref rest @ ..] = values[..] else { return None };
        let is_run =
            run.len() >= SHORTEST_RUN && moves::is_number(run) && moves::is_game(run, options);
        let is_score = |field: &&str| scored::is_possible_score(field, options.size);
        let is_plain_rest = rest.len() <= 1 && rest.iter().all(is_score);
        if matches!(serial, "0" | "1") && row.delimiter != ' ' && is_plain_rest {
            names = ["id", "moves", "score"].map(str::to_owned)[..values.len()].to_vec();
        }
        let is_serial = fields::integer(serial).is_some();
        (is_run && is_serial).then(|| Self::new(names, row.delimiter, options))
    }

    /// R writes row numbers, and gives their column no heading.
    pub(super) fn add_unnamed_index(&mut self, rows: &[Row]) {
        let width = self.names.len();
        if width > 1 && rows[0].cells().len() == width + 1 && counts_rows(rows, 0) {
            self.names.insert(0, String::new());
            self.meanings.insert(0, Some(Meaning::Number));
            self.cells.iter_mut().for_each(|column| *column += 1);
        }
    }

    fn has_cells(&self) -> bool {
        !self.cells.is_empty() || self.names.is_empty()
    }

    fn holder(&self) -> Option<usize> {
        (0..self.names.len()).find(|&at| self.options.is_holder(&self.names[at], self.meanings[at]))
    }

    pub fn has_position(&self) -> bool {
        self.has_cells() || self.holder().is_some()
    }

    pub(super) fn names_moves(&self) -> bool {
        self.holder().is_some_and(|at| self.meanings[at] == Some(Meaning::Moves))
    }

    /// Whether no sentence could be these names.
    pub fn is_evident(&self) -> bool {
        let has_spaces = self.delimiter == ' ' || self.names.iter().any(|name| name.contains(' '));
        self.has_cells() || self.has_position() && self.names.len() > 1 && !has_spaces
    }

    /// Whether it names no more than a plain list of positions has: the position, and its score.
    pub fn is_plain(&self) -> bool {
        self.names.len() <= 2 && self.holder() == Some(0) && self.options.field.is_none()
    }

    /// Whether `row` is this header again, or one that takes its place.
    pub fn is_followed_by_another(&self, row: &Row) -> bool {
        let cells = row.cells();
        // A row's note may be a word such as `position`.
        let is_no_row = || self.read(row, Claims::default()).is_err();
        let takes_over = |next: Self| next.has_cells() || next.has_position() && is_no_row();
        self.names == cells
            || !self.has_cells()
                && cells.iter().all(|cell| fields::integer(cell).is_none())
                && Self::of(row, self.options).is_some_and(takes_over)
    }

    /// How many of the columns that may hold a cell are left over.
    pub(super) fn spare_columns(&self, row: &Row) -> usize {
        let is_field = |text: &&&str| !flat::is_row_break(text);
        let fields = || unnamed_fields(row, self.options).iter().filter(is_field).count();
        let columns = if self.names.is_empty() { fields() } else { self.cells.len() };
        columns % self.options.size.cells()
    }

    /// Whether the column that would be the first cell's counts the rows.
    pub(super) fn has_index(&self, rows: &[Row]) -> bool {
        counts_rows(rows, self.cells.first().copied().unwrap_or(0))
    }

    pub(super) fn read(&self, row: &Row, claims: Claims) -> Result<Position> {
        let layout = claims.convention.and_then(|convention| convention.layout);
        let options = self.options.layout(layout.or(self.options.layout));
        let texts = row.cells();
        let width = self.names.len();
        if row.has_open_quote {
            return Err(ReadError::invalid("a quote in this row is not closed"));
        } else if width == 0 {
            return flat::read(&unnamed_fields(row, options), None, claims, options);
        } else if texts.len() != width {
            let found = count(texts.len(), "field");
            let cause = format!("this row has {found}, but the table has {width}");
            return Err(ReadError::invalid(cause));
        }
        // Only quotes tell the empty board from a cell that was left blank.
        let value = |at: usize| match texts[at] {
            "" if row.has_empty_quotes(at) => (at, Value::Quoted(String::new())),
            text => (at, Value::Bare(text.to_owned())),
        };
        let others = Vec::from_iter((0..width).filter(|at| !self.cells.contains(at)).map(value));
        let mut named = NamedFields { fields: Vec::new(), options };
        for &(at, ref value) in &others {
            named.fields.push(Field { name: &self.names[at], meaning: self.meanings[at], value });
        }
        if self.cells.is_empty() {
            return named.read(&claims);
        }
        let cells = Vec::from_iter(self.cells.iter().map(|&at| texts[at]));
        if cells.iter().all(|cell| matches!(*cell, "" | "-")) {
            return Err(ReadError::invalid("this row has no cells filled in"));
        }
        let hint = if self.names_cells {
            OrderHint::Insist(Order::ColumnsFromBottom)
        } else {
            OrderHint::Any
        };
        let claims = named.claims(&claims)?;
        let position = flat::read(&cells, Some(hint), claims, options)?;
        let outcome = flat::outcome(texts[width - 1], position.board());
        Ok(position.labelled(outcome).labelled(named.label()))
    }
}

/// Whether `names` count two or more columns from 0, perhaps after a blank, as pandas writes them.
pub(in crate::format) fn is_numbering(names: &[&str]) -> bool {
    let numbers = names.strip_prefix(&[""]).unwrap_or(names);
    numbers.len() > 1 && (0..).zip(numbers).all(|(at, name)| name.parse::<usize>() == Ok(at))
}

/// The fields of a row that has no header. If they are too few, other signs part its cells as well.
fn unnamed_fields(row: &Row, options: Options) -> Vec<&str> {
    let cells = row.cells();
    if cells.len() >= options.size.cells() {
        cells
    } else {
        fields::split(fields::uncommented(&row.text))
    }
}

/// Whether a column of the first few rows counts up from 0 or 1.
fn counts_rows(rows: &[Row], column: usize) -> bool {
    let number = |row: &Row| fields::integer(row.cells().get(column)?);
    let counts_from =
        |first| rows.iter().take(3).zip(first..).all(|(row, n)| number(row) == Some(n));
    counts_from(0) || counts_from(1)
}

/// The columns of the cells, if the names have one for each, and whether they are the cells' own.
fn cell_columns(names: &[&str], is_game: bool, size: Size) -> Option<(Vec<usize>, bool)> {
    let is_line_of_cells = size.cells() == size.rows().max(size.cols());
    if names.len() < size.cells() || is_line_of_cells {
        return None;
    }
    let mut lower = Vec::from_iter(names.iter().map(|name| name.to_lowercase()));
    let place = |name: String| lower.iter().position(|other| *other == name);
    let cells = Order::ColumnsFromBottom.cells(size);
    let by_name: Option<Vec<_>> = cells.iter().map(|cell| place(cell.to_string())).collect();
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
    let is_digit = |c: char| c.is_ascii_digit();
    let mut numbered =
        Vec::from_iter(unknown.iter().copied().filter(|&at| names[at].contains(is_digit)));
    // Names that differ only in their numbers are in the order of those, wherever they stand.
    let letters = |at: usize| names[at].replace(is_digit, "");
    if numbered.iter().all(|&at| letters(at) == letters(numbered[0])) {
        let numbers =
            |name: &str| Vec::from_iter(name.split(|c| !is_digit(c)).flat_map(str::parse::<u32>));
        numbered.sort_by_key(|&at| numbers(names[at]));
    }
    let cells = [numbered, unknown].into_iter().find(|cells| cells.len() >= size.cells())?;
    Some((cells, false))
}
