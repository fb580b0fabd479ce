//! A table's header, and what its names say about the columns.

use super::Cut;
use crate::format::cells::{Mark, row};
use crate::format::claims::Claims;
use crate::format::{Options, fields, moves, object};
use crate::{Cell, Size};

const INDEX_NAMES: [&str; 10] =
    ["", "index", "id", "idx", "unnamed0", "row", "no", "nr", "number", "gameid"];
/// Columns that never hold the position.
const OTHER_NAMES: [&str; 24] = [
    "score",
    "scores",
    "value",
    "eval",
    "evaluation",
    "result",
    "outcome",
    "winner",
    "label",
    "class",
    "target",
    "nodes",
    "time",
    "name",
    "comment",
    "note",
    "best",
    "bestmove",
    "solution",
    "ply",
    "plies",
    "depth",
    "mark",
    "step",
];
/// Columns that may hold the position, or else a serial number or an answer.
const VAGUE_NAMES: [&str; 4] = ["game", "games", "move", "positions"];

#[derive(Debug)]
pub(in crate::format) struct Header {
    pub(super) names: Vec<String>,
    pub(super) delimiter: Option<char>,
    /// The columns of the cells, or else those that could hold the whole position.
    holders: Vec<usize>,
    has_cells: bool,
    /// Whether the cells' columns are named `a1` to `g6`. `holders` then has them in that order.
    names_cells: bool,
}

fn is_in(known: &[&str], name: &str) -> bool {
    let plain = fields::plain_name(name);
    known.contains(&plain.as_str()) && plain.is_empty() == name.is_empty()
}

/// Whether the name is that of something other than the position.
fn is_aside(name: &str, size: Size) -> bool {
    let claims = Claims::of_field(name, "1", size);
    let is_claim = claims.gives_size() || claims.about_sides().is_some();
    !object::names_position(name)
        && (is_in(&INDEX_NAMES, name) || is_in(&OTHER_NAMES, name) || is_claim)
}

impl Header {
    /// The header that `line` is, if it is one. On a wide board, some are also legal moves.
    pub(in crate::format) fn of(line: &str, options: Options) -> Option<Self> {
        let size = options.size;
        let delimiter = fields::delimiter(line);
        let names: Vec<_> =
            fields::delimited(line, delimiter).into_iter().map(str::to_owned).collect();
        let header =
            Self { names, delimiter, holders: Vec::new(), has_cells: false, names_cells: false };
        if header.names.len() >= size.cells() && size.cells() > size.rows().max(size.cols()) {
            let is_game = moves::read(line, options).is_ok();
            if let Some(header) = header.with_cells(size, is_game) {
                return Some(header);
            }
        }
        header.with_one_holder(size)
    }

    /// The header of a table that has none, and whose rows are an index, moves and perhaps a score.
    pub(in crate::format) fn implied(line: &str) -> Self {
        let delimiter = fields::delimiter(line);
        let width = fields::delimited(line, delimiter).len();
        let names = ["id", "moves", "score"].into_iter().take(width).map(str::to_owned).collect();
        Self { names, delimiter, holders: vec![1], has_cells: false, names_cells: false }
    }

    fn with_cells(&self, size: Size, is_game: bool) -> Option<Self> {
        let mut distinct: Vec<_> = self.names.iter().map(|name| name.to_lowercase()).collect();
        let place = |name: String| distinct.iter().position(|other| *other == name);
        let cells =
            size.columns().flat_map(|column| (0..size.rows()).map(move |row| Cell { column, row }));
        let by_name: Option<Vec<_>> = cells.map(|cell| place(cell.to_string())).collect();
        distinct.sort();
        distinct.dedup();
        // The UCI data set's names, in their order, would also read as a game.
        let is_uci = by_name.as_ref().is_some_and(|places| places.is_sorted());
        if distinct.len() < size.cells() || is_game && !is_uci {
            return None;
        }
        let kept = (0..self.names.len()).filter(|&at| !is_aside(&self.names[at], size));
        let kept: Vec<_> = kept.collect();
        let is_numbered = |&at: &usize| self.names[at].contains(|c: char| c.is_ascii_digit());
        let numbered: Vec<_> = kept.iter().copied().filter(is_numbered).collect();
        let names_cells = by_name.is_some();
        let holders =
            by_name.unwrap_or(if numbered.len() >= size.cells() { numbered } else { kept });
        let names = self.names.clone();
        Some(Self { names, delimiter: self.delimiter, holders, has_cells: true, names_cells })
    }

    fn with_one_holder(mut self, size: Size) -> Option<Self> {
        let is_known = |name: &String| {
            object::names_position(name) || is_in(&VAGUE_NAMES, name) || is_aside(name, size)
        };
        let has_named_holder = self.names.iter().any(|name| object::names_position(name));
        let is_name = |name: &String| {
            let is_cell =
                Mark::of_word(name).is_some() && !has_named_holder || row::is_walled(name);
            let is_word = name.starts_with(char::is_alphabetic)
                && !name.contains(|c: char| c.is_ascii_digit() || c == ':');
            is_known(name) || is_word && !is_cell
        };
        let has_phrases = self.names.iter().any(|name| name.contains(' '));
        let is_header = match self.delimiter {
            None => self.names.iter().all(is_known),
            // A title may have a comma too, but then it is made of phrases.
            Some(_) => self.names.iter().all(is_name) && (!has_phrases || has_named_holder),
        };
        let may_hold = |&at: &usize| match has_named_holder {
            true => object::names_position(&self.names[at]),
            false => !is_aside(&self.names[at], size),
        };
        self.holders = (0..self.names.len()).filter(may_hold).collect();
        let has_one_corner = self.names.iter().skip(1).filter(|name| name.is_empty()).count() <= 1;
        (is_header && has_one_corner && !self.holders.is_empty()).then_some(self)
    }

    /// Whether a line is for this header to read. Other lines are read as if there were none, but
    /// not where that could mistake an index for moves, or pass a field over.
    pub(in crate::format) fn governs(&self, line: &str, options: Options) -> bool {
        let width = fields::delimited(line, self.delimiter).len();
        let is_plain = !self.has_cells && self.holders[0] == 0 && self.names.len() <= 2;
        match self.names.len() {
            1 => false,
            _ if self.has_cells => width > options.size.cols() && width != 1,
            names => width == names || !is_plain && width > 1,
        }
    }

    /// Whether the row's first field could be an index that the names do not give away.
    pub(in crate::format) fn may_hide_index(&self, line: &str) -> bool {
        let has_spare_field = fields::delimited(line, self.delimiter).len() > self.names.len();
        has_spare_field || self.holders.len() > 1 && self.holders[0] == 0 && !self.names_cells
    }

    pub(super) fn holders(&self) -> &[usize] {
        &self.holders
    }

    pub(super) fn has_cells(&self) -> bool {
        self.has_cells
    }

    /// Where the cells are among the holders.
    pub(super) fn cut(&self, is_indexed: bool) -> Cut {
        match self.holders.first() {
            _ if self.names_cells => Cut::NamedCells,
            Some(0) if is_indexed => Cut::Unknown,
            _ => Cut::NoIndex,
        }
    }
}
