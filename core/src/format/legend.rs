//! Which marks are the empty cells and which the two sides' discs, on one board or in a whole table.

use super::{Layout, Mark, ReadError, Remedy, Result, SideName};
use crate::Side;

/// What a board's marks mean.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Legend {
    empty: Mark,
    /// X's mark and O's, for the sides that have discs.
    pub discs: [Option<Mark>; 2],
}

impl Legend {
    /// The legends that suit `marks`: the likely ones, then those to try only if all of these fail.
    /// In a table, there is only the `given` one.
    pub fn candidates(marks: &[Mark], given: Option<Self>) -> Result<[Vec<Self>; 2]> {
        if let Some(given) = given {
            let is_odd =
                |mark: &&Mark| **mark != given.empty && !given.discs.contains(&Some(**mark));
            let odd = marks.iter().find(is_odd);
            return odd
                .map_or(Ok([vec![given], Vec::new()]), |&odd| Err(not_a_cell(marks, &[odd])));
        }
        let mut kinds = Vec::new();
        // Four kinds are already one too many.
        for &mark in marks {
            if !kinds.contains(&mark) && kinds.len() <= 4 {
                kinds.push(mark);
            }
        }
        let without = |empty| Vec::from_iter(kinds.iter().copied().filter(|&mark| mark != empty));
        let plain_empty = [Mark::Empty, Mark::ZERO].into_iter().find(|mark| kinds.contains(mark));
        let mut empties = vec![plain_empty.unwrap_or(Mark::Empty)];
        if plain_empty.is_none() {
            // White circles, `b` or `E`: only gravity can tell. X is never an empty cell.
            let is_disc = |mark: Mark| mark.side().is_some() && mark != Mark::O;
            let is_noughts_and_crosses = kinds.contains(&Mark::X) || marks.len() == 1;
            let may_be_empty = |mark| !(is_disc(mark) || mark == Mark::O && is_noughts_and_crosses);
            // One letter throughout is an empty board only if that letter is a known sign for empty.
            let is_filler =
                matches!(kinds[..], [Mark::Glyph(c)] if c.is_alphabetic() && !"beo".contains(c));
            empties.extend(kinds.iter().filter(|&&mark| may_be_empty(mark) && !is_filler));
        }
        let likely: Vec<_> =
            empties.iter().filter_map(|&empty| Self::of(empty, &without(empty))).collect();
        // Some programs number the players 0 and 1, and the empty cells -1.
        let from_zero = without(Mark::Number(-1));
        let is_from_zero = from_zero.iter().all(|&mark| mark == Mark::ZERO || mark == Mark::ONE);
        let present = |mark| from_zero.contains(&mark).then_some(mark);
        let discs = [Mark::ZERO, Mark::ONE].map(present);
        let unlikely = is_from_zero.then_some(Self { empty: Mark::Number(-1), discs });
        if likely.is_empty() {
            return Err(not_a_cell(marks, &without(empties[0])));
        }
        Ok([likely, unlikely.into_iter().collect()])
    }

    /// The legend for these kinds of disc, if they make a pair.
    fn of(empty: Mark, kinds: &[Mark]) -> Option<Self> {
        let discs = match *kinds {
            [] => [None, None],
            [only] if only.is_number() && only.side().is_none() => return None,
            [only] if only.side() == Some(Side::O) => [None, Some(only)],
            [only] => [Some(only), None],
            [a, b] if !is_pair(a, b) => return None,
            [a, b] if a.side() == Some(Side::O) || b.side() == Some(Side::X) => [Some(b), Some(a)],
            [a, b] if a.side() == Some(Side::X) || b.side() == Some(Side::O) => [Some(a), Some(b)],
            [a, b] => [Some(a.min(b)), Some(a.max(b))],
            _ => return None,
        };
        Some(Self { empty, discs })
    }

    pub fn is_numeric(self) -> bool {
        self.discs.iter().flatten().all(|mark| mark.is_number())
    }

    /// X's mark and O's, with a dot for a side that has no discs.
    pub fn marks(self) -> [Mark; 2] {
        self.discs.map(|mark| mark.unwrap_or(Mark::Empty))
    }

    pub fn mover_remedy(self) -> Remedy {
        let names = if self.says_who_starts() { [Mark::X, Mark::O] } else { self.marks() };
        Remedy::Mover(names.map(SideName))
    }

    /// Whether custom says that X's mark starts, as it does for X and for 1 but not for colours.
    pub fn says_who_starts(self) -> bool {
        matches!(self.discs[0], None | Some(Mark::X | Mark::ONE))
    }
}

/// X goes only with O, and 1 only with 2 or -1, so that a slip of the finger is not a player.
fn is_pair(a: Mark, b: Mark) -> bool {
    match (a.min(b), a.max(b)) {
        (Mark::Number(-1), Mark::ONE) | (Mark::ONE, Mark::Number(2)) | (Mark::O, Mark::X) => true,
        (a, b) => {
            let is_free = |mark: Mark| mark != Mark::X && !mark.is_number();
            is_free(a) && is_free(b) && !a.is_named(b)
        }
    }
}

/// Blames the least usual of `kinds`, and among those the rarest.
fn not_a_cell(marks: &[Mark], kinds: &[Mark]) -> ReadError {
    let frequency = |kind: Mark| marks.iter().filter(|&&mark| mark == kind).count();
    let odd = kinds.iter().copied().min_by_key(|&kind| (kind.is_usual(), frequency(kind)));
    let odd = odd.unwrap_or(Mark::Empty);
    let name = if odd == Mark::Empty { "a blank or a dot".to_owned() } else { format!("`{odd}`") };
    let rule = "a board has one sign for empty and one for each side, such as . X O or 0 1 2";
    let place = marks.iter().position(|&mark| mark == odd);
    ReadError::invalid(format!("{name} is not a cell here: {rule}")).blaming(place)
}

/// The one way in which a table's boards are written. What is `None` is left to each row.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Convention {
    /// How many fields come before the cells, where no names show that.
    pub start: usize,
    pub layout: Option<Layout>,
    pub legend: Option<Legend>,
    pub mover_rule: MoverRule,
}

/// What says who moves.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) enum MoverRule {
    /// Nothing yet: only the discs are being tried.
    #[default]
    Unasked,
    /// Each row's fields, its counts or the flag.
    Stated,
    /// Its counts or the flag, since the field that would name the mover does not.
    Counted,
    Starts(Side),
    /// The rows are as the mover sees them, with its own discs as 1.
    AlwaysX,
}
