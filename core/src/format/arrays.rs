//! Boards as arrays of numbers, with no text in between.

use super::cells::{Array, OrderHint};
use super::{Claims, Layout, Mark, Options, ReadError, Result};
use crate::{Board, Side};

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
