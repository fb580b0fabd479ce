//! What a list holds, in brackets or as numbers with no text: the cells of a board, or moves.

use super::cells::{Array, OrderHint, row};
use super::{Claims, Format, Layout, Mark, Options, Position, ReadError, Result, moves};
use crate::text::quote;
use crate::text::value::Value;
use crate::{Board, Side, Size};

pub(super) fn read(list: &Value, claims: &Claims, options: Options) -> Result<Position> {
    let as_moves = read_moves(list.items(), options);
    let is_moves = as_moves.is_ok() || !is_board(list, options.size) && !is_cells(list);
    if options.format.map_or(is_moves, |format| format == Format::Moves) {
        return moves::agreeing(as_moves?, claims);
    }
    array(list, options.size)?.read(OrderHint::Any, claims, options)
}

fn read_moves(items: &[Value], options: Options) -> Result<Position> {
    let one = |item: &Value| match (item.text(), item.items()) {
        (Some(text), _) => Some(text.to_owned()),
        // A side and its column, as in `["red", 4]`.
        (_, [a, b]) => Some(format!("{}_{}", a.text()?, b.text()?))
            .filter(|pair| moves::with_side(pair, options).is_some()),
        _ => None,
    };
    let texts: Option<Vec<_>> = items.iter().map(one).collect();
    let neither = || ReadError::invalid("this is neither a board of this size nor a list of moves");
    Ok(moves::read_list(&texts.ok_or_else(neither)?, options)?.renamed(options.base))
}

pub(super) fn is_board(value: &Value, size: Size) -> bool {
    array(value, size).is_ok_and(|array| array.fits(size))
}

/// Whether a list mostly holds what boards do, so that it is a damaged board and not bad moves.
pub(super) fn is_cells(list: &Value) -> bool {
    /// Fewer zeros, ones and twos than this are more likely moves that count from 0.
    const FEWEST: usize = 16;
    fn gather(value: &Value, marks: &mut Vec<Mark>) {
        marks.extend(value.text().map(leaf).unwrap_or_default());
        value.items().iter().for_each(|item| gather(item, marks));
    }
    let mut marks = Vec::new();
    gather(list, &mut marks);
    marks.len() >= FEWEST
        && 4 * marks.iter().filter(|mark| mark.is_usual()).count() >= 3 * marks.len()
}

/// The one cell or the row of cells in a string.
fn leaf(text: &str) -> Vec<Mark> {
    Mark::of_word(text).map_or_else(|| row::cells(text, 0), |mark| vec![mark])
}

/// The value as an array, without the axes of length 1 that stand for a batch or a channel.
pub(super) fn array(value: &Value, size: Size) -> Result<Array> {
    let mut array = rectangle(value, size).map_err(ReadError::invalid)?;
    if !array.fits(size) && array.shape.len() > 1 {
        array.shape.retain(|&length| length != 1);
    }
    Ok(array)
}

fn rectangle(value: &Value, size: Size) -> Result<Array, String> {
    let items = match value {
        Value::List(items) => items,
        Value::Object(_) => return Err("an object stands where a cell should".to_owned()),
        Value::Bare(text) | Value::Quoted(text) => {
            // In quotes, a space is a cell like any other.
            let is_row =
                text.contains(' ') && text.chars().count() == size.cols() && size.cols() > 1;
            let marks = if is_row { text.chars().map(Mark::of_char).collect() } else { leaf(text) };
            let shape = if marks.len() == 1 { Vec::new() } else { vec![marks.len()] };
            return Ok(Array { shape, marks });
        }
    };
    let mut whole = Array { shape: vec![items.len()], marks: Vec::new() };
    for (number, item) in (1..).zip(items) {
        let part = rectangle(item, size)?;
        if number == 1 {
            whole.shape.extend(&part.shape);
        } else if part.shape != whole.shape[1..] {
            return Err(match item.text() {
                Some(text) if whole.shape.len() == 1 => format!("{} is not a cell", quote(text)),
                _ => format!("item {number} of a list is not the same length as the first"),
            });
        }
        whole.marks.extend(part.marks);
    }
    Ok(whole)
}

/// Reads `numbers`, laid out along the axes of `shape`, as the same array would be read in text.
pub fn read_array(shape: &[usize], numbers: &[i8], options: Options) -> Result<Board> {
    let refuse = |cause: String| Err(ReadError::invalid(cause));
    let room = shape.iter().try_fold(1_usize, |room, &length| room.checked_mul(length));
    if room != Some(numbers.len()) {
        return refuse(format!("{} numbers do not fill a shape of {shape:?}", numbers.len()));
    }
    let is_planes = numbers.len() > options.size.cells();
    let (allowed, wants_planes): (&[i8], _) = match options.layout {
        Some(Layout::Kaggle) => (&[0, 1, 2], false),
        Some(Layout::Signed) => (&[-1, 0, 1], false),
        Some(Layout::PettingZoo | Layout::Pgx | Layout::OpenSpiel) => (&[0, 1], true),
        _ => (&[-1, 0, 1, 2], is_planes),
    };
    let name = options.layout.map_or("any", Layout::name);
    if let Some(number) = numbers.iter().find(|number| !allowed.contains(number)) {
        return refuse(format!("a cell holds {number}, but {name} layout has only {allowed:?}"));
    } else if let Some(layout) = options.layout
        && is_planes != wants_planes
    {
        let (expected, _) = layout.write(&Board::new(options.size, Side::X));
        return refuse(format!("{name} layout has the shape {expected:?}, not {shape:?}"));
    }
    let marks = numbers.iter().map(|&number| Mark::Number(number.into())).collect();
    let array = Array { shape: shape.to_vec(), marks };
    Ok(array.read(OrderHint::Any, &Claims::default(), options)?.board)
}
