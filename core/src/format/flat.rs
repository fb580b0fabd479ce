//! A whole board on one line, as in the UCI data set: perhaps an index, the cells, perhaps a label.

use super::cells::{self, Array, Custom, Order, row};
use super::claims::Claims;
use super::error::{ReadError, Result};
use super::mark::Mark;
use super::moves;
use super::options::{Format, Options};
use super::position::{Label, Position};
use crate::text::{fields, quote};
use crate::{Board, Size};

/// What is known of where a row's cells start.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Cut {
    /// The first field may be a cell, or count the rows.
    Unknown,
    NoIndex,
    Index,
    /// There is nothing but the cells, column by column from the bottom.
    NamedCells,
}

fn is_uci_cell(field: &str) -> bool {
    matches!(field, "x" | "o" | "b" | "X" | "O" | "B")
}

fn is_uci(fields: &[&str]) -> bool {
    let cells = fields.iter().filter(|field| is_uci_cell(field)).count();
    let has_blanks = fields.iter().any(|field| field.eq_ignore_ascii_case("b"));
    has_blanks && cells * 4 >= fields.len() * 3
}

/// Whether the line is such a row, or a damaged one: too many cells to be moves or a drawn row.
pub(super) fn is_flat(line: &str, options: Options) -> bool {
    let size = options.size;
    let fields = fields::split(line);
    // A row of a drawing may have a label at each end.
    let longest_row = size.rows().max(size.cols()) + 2;
    let is_long = if is_uci(&fields) {
        fields.len() > size.rows().max(size.cols())
    } else {
        let has_blank_fields =
            fields::delimited(line, fields::delimiter(line)).len() == size.cells();
        let marks = row::cells(line, if has_blank_fields { size.cells() } else { 0 });
        let commonest = |kind: &Mark| marks.iter().filter(|mark| *mark == kind).count();
        let filler = marks
            .iter()
            .take(Size::MAX)
            .find(|mark| !mark.is_number() && 3 * commonest(mark) > marks.len());
        let usual = marks.iter().filter(|&mark| mark.is_usual() || Some(mark) == filler).count();
        usual >= size.cells().clamp(longest_row + 1, Size::MAX + 3) && 4 * usual >= 3 * marks.len()
    };
    is_long && moves::read(line, options).is_err()
}

/// The label `win`, `loss` or `draw`, which is the first player's.
pub(super) fn outcome(label: &str, board: &Board) -> Option<Label> {
    match label.to_lowercase().as_str() {
        "win" => Some(Label::Winner(Some(board.first()))),
        "loss" => Some(Label::Winner(Some(board.first().opponent()))),
        "draw" => Some(Label::Winner(None)),
        _ => None,
    }
}

/// Reads a line that has no header.
pub(super) fn read_line(
    text: &str,
    cut: Cut,
    claims: &Claims,
    options: Options,
) -> Result<Position> {
    let size = options.size;
    if !fields::has_gap(text) {
        return read(&fields::split(text), cut, claims, options);
    }
    // Blank fields are empty cells, if nothing else is.
    let all = fields::delimited(text, fields::delimiter(text));
    let has_blank_sign = all.iter().any(|field| ["b", "B", "0"].contains(field));
    if all.len() == size.cells() && !has_blank_sign {
        return read(&all, cut, claims, options);
    }
    Err(ReadError::invalid(format!(
        "expected {} cells for {size}, but a field among them is empty",
        size.cells()
    )))
}

pub(super) fn read(
    fields: &[&str],
    cut: Cut,
    claims: &Claims,
    options: Options,
) -> Result<Position> {
    let size = options.size;
    let is_row_break = |field: &&str| matches!(*field, "/" | "|");
    let row_breaks: usize = fields.iter().map(|field| field.matches(['/', '|']).count()).sum();
    let has_row_breaks = row_breaks > 0 && row_breaks + 1 == size.rows();
    let fields = &fields.iter().copied().filter(|field| !is_row_break(field)).collect::<Vec<_>>();
    let is_full = fields.len() >= size.cells()
        && fields[..size.cells()].iter().all(|field| is_uci_cell(field));
    let is_uci =
        is_uci(fields) || is_full && !has_row_breaks || options.format == Some(Format::Uci);
    let cuts = if fields.len() < size.cells() && !is_uci {
        vec![runs(fields, size)]
    } else {
        cuts(fields, cut, is_uci, options).map_err(ReadError::invalid)?
    };
    let custom = if is_uci || cut == Cut::NamedCells {
        Custom::Insist(Order::ColumnsFromBottom)
    } else if has_row_breaks && fields.iter().any(|field| field.contains('.')) {
        Custom::Prefer(Order::RowsFromTop)
    } else {
        Custom::None
    };
    let mut claims = claims.clone();
    let rest = cuts[0].1;
    if let Some(last) =
        rest.last().filter(|last| !last.starts_with(|c: char| c.is_ascii_digit() || c == '-'))
    {
        // A side's name after the cells may be the mover's or the winner's.
        claims.add(Claims::of_caption(&rest.join(" "), size));
        claims.check_size()?;
        if is_uci && is_uci_cell(last) {
            let cells = size.cells();
            return Err(ReadError::invalid(format!(
                "found {} cells, but {size} has {cells}",
                cells + 1
            )));
        }
    }
    // After the cells, the second player's number may be the mover's too.
    if let [number @ ("2" | "-1")] = rest {
        claims.doubt(number);
    }
    let mut arrays: Vec<_> = cuts.into_iter().map(|(array, _)| array).collect();
    for array in
        arrays.iter_mut().filter(|array| has_row_breaks && array.marks.len() == size.cells())
    {
        array.shape = vec![size.rows(), size.cols()];
    }
    let board = cells::read(&arrays, custom, &claims, options)?;
    let label = rest.last().and_then(|label| outcome(label, &board));
    Ok(Position::set_up(board).labelled(label))
}

/// Some cells, and the fields after them.
type Candidate<'a> = (Array, &'a [&'a str]);

/// The cells of a row whose fields are runs of them, as in `0000000/0001000`.
fn runs<'a>(fields: &'a [&'a str], size: Size) -> Candidate<'a> {
    let marks = |fields: &[&str]| row::cells(&fields.join(" "), 0);
    // A board has at most as many runs as rows or columns, and a few words may follow it.
    let whole = (1..=fields.len())
        .rev()
        .take(Size::MAX)
        .find(|&end| marks(&fields[..end]).len() == size.cells());
    let is_short_field = |field: &&str| Mark::of_word(field).is_some();
    match whole {
        Some(end) if !fields[..end].iter().all(is_short_field) => {
            (Array::flat(marks(&fields[..end])), &fields[end..])
        }
        _ => (Array::flat(marks(fields)), &[]),
    }
}

/// The ways to cut the cells out of a row that has a field for each.
fn cuts<'a>(
    fields: &'a [&'a str],
    cut: Cut,
    is_uci: bool,
    options: Options,
) -> Result<Vec<Candidate<'a>>, String> {
    let size = options.size;
    let mark = |field: &str| match is_uci {
        true if field.eq_ignore_ascii_case("b") => Some(Mark::Empty),
        true => Mark::of_word(field).filter(|_| is_uci_cell(field)),
        false => Mark::of_word(field),
    };
    let length = (fields.len() / size.cells()).clamp(1, 3) * size.cells();
    let spare = fields.len().saturating_sub(length);
    let lead = fields.first().copied().unwrap_or_default();
    let is_serial = fields::integer(lead).is_some();
    let must_be_index = is_serial && !mark(lead).is_some_and(Mark::is_usual);
    let starts: &[usize] = match cut {
        _ if spare == 0 || !is_serial => &[0],
        Cut::Index => &[1],
        Cut::Unknown if must_be_index || spare == 2 => &[1],
        Cut::Unknown if options.layout.is_none() => &[0, 1],
        _ if must_be_index => &[1],
        _ => &[0],
    };
    let ends_in_word = fields.last().is_some_and(|last| last.len() > 2 && mark(last).is_none());
    if fields.len() < length + usize::from(ends_in_word) || spare > starts[starts.len() - 1] + 1 {
        let found = fields.iter().filter(|field| mark(field).is_some()).count();
        return Err(format!(
            "expected {} cells for {size}, with at most an index and a label, but found {found} \
             cells in {} fields",
            size.cells(),
            fields.len()
        ));
    }
    let candidate = |&start: &usize| {
        let cell = |at: usize| {
            let signs = if is_uci { "x, o or b" } else { "signs such as . X O or 0 1 2" };
            mark(fields[at]).ok_or_else(|| {
                format!("field {} is {}, but cells are {signs}", at + 1, quote(fields[at]))
            })
        };
        let marks = (start..start + length).map(cell).collect::<Result<_, String>>()?;
        Ok((Array::flat(marks), &fields[start + length..]))
    };
    let candidates: Vec<_> = starts.iter().flat_map(candidate).collect();
    if candidates.is_empty() {
        candidate(&starts[0]).map(|only| vec![only])
    } else {
        Ok(candidates)
    }
}
