//! A whole board on one line, as in the UCI data set: perhaps an index, the cells, perhaps a label.

use super::cells::{Array, Order, OrderHint, row};
use super::{Claims, Format, Label, Mark, Options, Position, ReadError, Result, moves};
use crate::text::{fields, quote};
use crate::{Board, Size};

pub(super) fn is_row_break(field: &str) -> bool {
    matches!(field, "/" | "|")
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
        let has_blank_fields = fields::delimited(line).len() == size.cells();
        let marks = row::cells(line, if has_blank_fields { size.cells() } else { 0 });
        let commonest = |kind: &Mark| marks.iter().filter(|mark| *mark == kind).count();
        let is_filler = |mark: &&Mark| !mark.is_number() && 3 * commonest(mark) > marks.len();
        let filler = marks.iter().take(Size::MAX).find(is_filler);
        let usual = marks.iter().filter(|&mark| mark.is_usual() || Some(mark) == filler).count();
        usual >= size.cells().clamp(longest_row + 1, Size::MAX + 3) && 4 * usual >= 3 * marks.len()
    };
    is_long && !moves::is_game(line, options)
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

/// Reads the fields of one row. With no `hint` from a header, their signs give one.
pub(super) fn read(
    fields: &[&str],
    hint: Option<OrderHint>,
    mut claims: Claims,
    options: Options,
) -> Result<Position> {
    let size = options.size;
    let start = claims.convention.map_or(0, |convention| convention.start);
    let row_breaks = fields.iter().flat_map(|field| field.bytes()).filter(|b| b"/|".contains(b));
    let has_row_breaks = size.rows() > 1 && row_breaks.count() + 1 == size.rows();
    let fields = Vec::from_iter(fields.iter().copied().filter(|field| !is_row_break(field)));
    let is_full = fields.iter().filter(|field| is_uci_cell(field)).count() >= size.cells();
    let is_uci =
        is_uci(&fields) || is_full && !has_row_breaks || options.format == Some(Format::Uci);
    let (marks, spare) = if fields.len() < size.cells() && !is_uci {
        runs(&fields, size)
    } else {
        one_by_one(&fields, start, is_uci, size)?
    };
    let by_signs = if is_uci {
        OrderHint::Insist(Order::ColumnsFromBottom)
    } else if has_row_breaks && fields.iter().any(|field| field.contains('.')) {
        OrderHint::Prefer(Order::RowsFromTop)
    } else {
        OrderHint::Any
    };
    let mut array = Array::flat(marks);
    if has_row_breaks && array.marks.len() == size.cells() {
        array.shape = vec![size.rows(), size.cols()];
    }
    let has_words =
        spare.iter().any(|field| field.starts_with(|c: char| !c.is_ascii_digit() && c != '-'));
    if has_words && !matches!(spare[..], ["win" | "loss" | "draw"]) {
        // A side's name beside the cells may be the mover's or the winner's.
        let mut said = Claims::of_caption(&spare.join(" "), size);
        // Only what ends a bare line is a caption.
        said.sides.retain(|_| start == 0 && hint.is_none());
        claims.add(said);
        claims.check_size()?;
    } else if let ([number], None) = (&spare[..], &claims.convention)
        && fields::integer(number).is_some()
    {
        // Only a table shows whether it stands before the cells or after them.
        return Err(ReadError::unknown_form(&fields.join(",")));
    }
    let position = array.read(hint.unwrap_or(by_signs), &claims, options)?;
    let label = spare.last().and_then(|label| outcome(label, &position.board));
    Ok(position.labelled(label))
}

/// The cells of fields that are runs of them, as in `0000000/0001000`, and the fields after them.
fn runs<'a>(fields: &[&'a str], size: Size) -> (Vec<Mark>, Vec<&'a str>) {
    let marks = |fields: &[&str]| row::cells(&fields.join(" "), 0);
    // A board has at most as many runs as rows or columns, and a few words may follow it.
    let mut ends = (1..=fields.len()).rev().take(Size::MAX);
    let whole = ends.find(|&end| marks(&fields[..end]).len() == size.cells());
    let has_run = |&end: &usize| fields[..end].iter().any(|field| Mark::of_word(field).is_none());
    let (cells, spare) = fields.split_at(whole.filter(has_run).unwrap_or(fields.len()));
    (marks(cells), spare.to_vec())
}

/// The cells of a row that has a field for each, and the fields around them.
fn one_by_one<'a>(
    fields: &[&'a str],
    start: usize,
    is_uci: bool,
    size: Size,
) -> Result<(Vec<Mark>, Vec<&'a str>)> {
    let mark = |field: &str| match is_uci {
        true if field.eq_ignore_ascii_case("b") => Some(Mark::Empty),
        true => Mark::of_word(field).filter(|_| is_uci_cell(field)),
        false => Mark::of_word(field),
    };
    let end = start + (fields.len() / size.cells()).clamp(1, 3) * size.cells();
    let spare = Vec::from_iter(fields.iter().take(start).chain(fields.iter().skip(end)).copied());
    let is_cell = |field: &&&str| !field.is_empty() && mark(field).is_some_and(Mark::is_usual);
    // Among numbers, an index and a label may look like cells.
    let has_more_cells = spare.iter().filter(is_cell).count() > if is_uci { 0 } else { 2 };
    let skips_sign =
        fields.iter().take(start).filter(is_cell).any(|field| fields::integer(field).is_none());
    let ends_in_word = fields.last().is_some_and(|last| last.len() > 2 && mark(last).is_none());
    if fields.len() < end + usize::from(ends_in_word) || has_more_cells || skips_sign {
        let found = fields.iter().filter(|field| mark(field).is_some()).count();
        if found == size.cells() {
            return Err(ReadError::unknown_form(&fields.join(" ")));
        }
        let cause = format!("expected {} cells for {size}, but found {found}", size.cells());
        return Err(ReadError::invalid(cause));
    }
    let signs = if is_uci { "x, o or b" } else { "signs such as . X O or 0 1 2" };
    let cell = |at: usize| {
        let fault = || format!("field {} is {}, but cells are {signs}", at + 1, quote(fields[at]));
        mark(fields[at]).ok_or_else(|| ReadError::invalid(fault()))
    };
    Ok(((start..end).map(cell).collect::<Result<_>>()?, spare))
}
