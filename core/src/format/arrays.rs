//! Boards as arrays of numbers, with no text in between.

use super::cells::{self, Array, Custom, Order};
use super::{Claims, Layout, Mark, Options, ReadError, Result};
use crate::{Board, Cell, Side};

/// Reads `numbers`, laid out along the axes of `shape`, as the same array would be read in text.
pub fn read_array(shape: &[usize], numbers: &[i8], options: Options) -> Result<Board> {
    let refuse = ReadError::invalid;
    if shape.iter().try_fold(1_usize, |count, &length| count.checked_mul(length))
        != Some(numbers.len())
    {
        return Err(refuse(format!("{} numbers do not fill a shape of {shape:?}", numbers.len())));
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
        return Err(refuse(format!(
            "a cell holds {number}, but {name} layout has only {allowed:?}"
        )));
    } else if is_planes != wants_planes {
        let expected =
            options.layout.map(|layout| layout.write(&Board::new(options.size, Side::X)).0);
        return Err(refuse(format!(
            "{name} layout has the shape {:?}, not {shape:?}",
            expected.unwrap_or_default()
        )));
    }
    let marks = numbers.iter().map(|&number| Mark::Number(number.into())).collect();
    let array = Array { shape: shape.to_vec(), marks };
    Ok(cells::read(&array, Custom::None, &Claims::default(), options)?.board)
}

impl Layout {
    /// The shape and the numbers of `board` in this layout. One with a number for each cell is flat.
    pub fn write(self, board: &Board) -> (Vec<usize>, Vec<i8>) {
        let size = board.size();
        let mut cells: Vec<_> = size
            .columns()
            .flat_map(|column| (0..size.rows()).map(move |row| Cell { column, row }))
            .collect();
        cells.sort_by_key(|cell| Order::of(self).place(size, cell.column.index(), cell.row));
        let discs = cells.into_iter().map(|cell| board.get(cell).ok().flatten());
        let first = board.first();
        match self {
            Self::PettingZoo | Self::Pgx => {
                let sides = [board.to_move(), board.to_move().opponent()];
                let flags = discs.flat_map(|disc| sides.map(|side| i8::from(disc == Some(side))));
                (vec![size.rows(), size.cols(), 2], flags.collect())
            }
            Self::OpenSpiel => {
                let plane = |content| discs.clone().map(move |disc| i8::from(disc == content));
                let flags = [Some(first), Some(first.opponent()), None].into_iter().flat_map(plane);
                (vec![3, size.rows(), size.cols()], flags.collect())
            }
            _ => {
                let second = if self == Self::Signed { -1 } else { 2 };
                let number = |side| if side == first { 1 } else { second };
                (vec![size.cells()], discs.map(|disc| disc.map_or(0, number)).collect())
            }
        }
    }
}
