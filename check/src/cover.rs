//! Positions in which the prover need only answer the opponent, by a *cover*: some pairs of cells, and
//! the claims that those leave. The opponent is to move. `docs/proof-format.md` has the argument.

use crate::board::{Board, Goal, Line, Position};

/// Added to the first of two cells in different columns.
const ACROSS: u8 = 128;

/// What a cover states. Of each pair and each link, the prover gets at least one cell.
#[derive(Default)]
struct Cover {
    /// The column whose top cell is not counted.
    short_column: Option<usize>,
    /// The lower cell of each vertical pair.
    lowers: u128,
    /// The two cells of each base pair and each link.
    across: Vec<u128>,
    /// Every cell that is in a vertical pair or a base pair.
    paired: u128,
    /// Each link's cells, as a column and a row.
    links: Vec<[(usize, usize); 2]>,
}

/// Whether the cover with these bytes reaches the goal, or `None` if they are no cover.
pub(crate) fn holds(board: &Board, position: Position, goal: Goal, bytes: &[u8]) -> Option<bool> {
    let cover = Cover::read(board, position.filled(), bytes);
    Some(cover?.holds(board, position, goal))
}

/// The same for a cover with no pairs, which need not name its short column.
pub(crate) fn holds_bare(board: &Board, position: Position, goal: Goal) -> bool {
    let mut short_columns = std::iter::once(None).chain((0..board.cols).map(Some));
    short_columns
        .any(|short_column| Cover { short_column, ..Cover::default() }.holds(board, position, goal))
}

impl Cover {
    /// `None` if a cell is off the board, is filled, or is in two pairs.
    fn read(board: &Board, filled: u128, bytes: &[u8]) -> Option<Self> {
        let mut cover = Self::default();
        let mut bytes = bytes.iter().copied();
        while let Some(byte) = bytes.next() {
            let (column, row) = board.place(byte % ACROSS)?;
            let cell = board.cell(column, row);
            if byte >= ACROSS {
                let (other_column, other_row) = board.place(bytes.next()?)?;
                let other = board.cell(other_column, other_row);
                if column == other_column {
                    return None;
                }
                cover.across.push(cell | other);
                let is_playable = |column, cell| board.landing(filled, column) == Some(cell);
                if is_playable(column, cell) && is_playable(other_column, other) {
                    cover.add_pair(cell | other, filled)?;
                } else {
                    cover.links.push([(column, row), (other_column, other_row)]);
                }
            } else if row + 1 < board.rows {
                cover.add_pair(cell | cell << 1, filled)?;
                cover.lowers |= cell;
            } else if cover.short_column.replace(column).is_some() {
                return None;
            }
        }
        Some(cover)
    }

    fn add_pair(&mut self, cells: u128, filled: u128) -> Option<()> {
        let are_free = cells & (filled | self.paired) == 0;
        self.paired |= cells;
        are_free.then_some(())
    }

    fn holds(&self, board: &Board, position: Position, goal: Goal) -> bool {
        let Some(claims) = self.claims(board, position) else { return false };
        let sure = position.prover | claims;
        let mut open_lines = board.lines.iter().filter(|line| line.cells & sure == 0);
        let never_loses = open_lines.all(|line| self.spoils(board, line, position.prover, claims));
        // The cells cannot run out before the prover has all that it is sure of.
        never_loses && (goal == Goal::NotLose || board.has_line(sure))
    }

    /// The empty cells that the prover is sure of, unless it could run out of waiting moves.
    fn claims(&self, board: &Board, position: Position) -> Option<u128> {
        let mut by_column = (0..board.cols).map(|column| self.claims_in(board, position, column));
        let is_even = board.empty_cells(position.filled()).is_multiple_of(2);
        let has_parity = match self.short_column {
            None => is_even,
            Some(_) if is_even => return None,
            // The game must end beneath the cell that is not counted.
            Some(column) => {
                board.completes_any(position.prover, self.claims_in(board, position, column))
            }
        };
        if has_parity {
            return self.links_are_sound(board).then(|| by_column.fold(0, |all, own| all | own));
        }
        let in_one_column = self.short_column.and_then(|column| by_column.nth(column));
        self.links.is_empty().then_some(in_one_column.unwrap_or(0))
    }

    /// A column's even cells that are over an empty one, with neither in a pair nor beneath a link.
    fn claims_in(&self, board: &Board, position: Position, column: usize) -> u128 {
        let linked = self.links.iter().flatten().filter(|place| place.0 == column);
        let highest_link = linked.map(|place| place.1).max().unwrap_or(0);
        let lowest = highest_link.max(board.height(position.filled(), column) + 1);
        let even_rows = (lowest..board.rows).filter(|&row| self.is_even(board, column, row));
        let cells = even_rows.map(|row| board.cell(column, row));
        cells.filter(|cell| (cell | cell >> 1) & self.paired == 0).fold(0, |all, cell| all | cell)
    }

    /// Whether an even number of cells are counted over this one.
    fn is_even(&self, board: &Board, column: usize, row: usize) -> bool {
        let cells_over = board.rows - 1 - row;
        cells_over.is_multiple_of(2) != (self.short_column == Some(column))
    }

    /// Whether each link joins the upper cells of two vertical pairs whose lower cells are even, and no
    /// column is linked to two others.
    fn links_are_sound(&self, board: &Board) -> bool {
        let mut partners = vec![None; board.cols];
        let mut ends = self.links.iter().flat_map(|&[one, other]| [(one, other), (other, one)]);
        ends.all(|((column, row), (partner, _))| {
            let is_upper = board.cell(column, row) & self.lowers << 1 != 0;
            let is_faithful = *partners[column].get_or_insert(partner) == partner;
            is_upper && is_faithful && self.is_even(board, column, row - 1)
        })
    }

    /// Whether the opponent can never complete a line that holds no claim and no disc of the prover's.
    fn spoils(&self, board: &Board, line: &Line, prover: u128, claims: u128) -> bool {
        let lowers_beneath = self.lowers & line.cells >> 1;
        let holds_a_vertical = lowers_beneath & line.cells != 0;
        let holds_two_across = self.across.iter().any(|pair| pair & !line.cells == 0);
        // These cells are the prover's before the line is whole.
        let earlier = prover | claims & line.beneath | lowers_beneath;
        holds_a_vertical || holds_two_across || board.has_line(earlier)
    }
}
