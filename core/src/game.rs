use crate::{Base, Board, BoardHeap, Cell, Column, MoveError, Side};

/// A board with its history. Undo and redo move whole boards between two heaps.
#[derive(Clone, Debug)]
pub struct Game {
    board: Board,
    earlier: BoardHeap,
    undone: BoardHeap,
}

impl Game {
    /// A game that starts from `board`, which need not be empty.
    pub fn new(board: Board) -> Self {
        Self { board, earlier: BoardHeap::latest_first(), undone: BoardHeap::earliest_first() }
    }

    /// The game of `moves` from `start`.
    pub fn replay(start: Board, moves: &[Column]) -> Result<Self, MoveError> {
        let mut game = Self::new(start);
        for &column in moves {
            game.play(column)?;
        }
        Ok(game)
    }

    /// The board as it stands.
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// Drops a disc and forgets what could have been redone. An error changes nothing.
    pub fn play(&mut self, column: Column) -> Result<Cell, MoveError> {
        let before = self.board;
        let cell = self.board.play(column)?;
        self.earlier.put(before);
        self.undone = BoardHeap::earliest_first();
        Ok(cell)
    }

    /// Takes back one move. Returns whether there was one.
    pub fn undo(&mut self) -> bool {
        step(&mut self.board, &mut self.earlier, &mut self.undone)
    }

    /// Plays the last move taken back. Returns whether there was one.
    pub fn redo(&mut self) -> bool {
        step(&mut self.board, &mut self.undone, &mut self.earlier)
    }

    /// Undoes or redoes until the board has `ply` discs, or as near as the game goes.
    pub fn go_to(&mut self, ply: usize) {
        while self.board.ply() > ply && self.undo() {}
        while self.board.ply() < ply && self.redo() {}
    }

    /// Whether [`undo`](Self::undo) would do anything.
    pub fn can_undo(&self) -> bool {
        !self.earlier.is_empty()
    }

    /// Whether [`redo`](Self::redo) would do anything.
    pub fn can_redo(&self) -> bool {
        !self.undone.is_empty()
    }

    /// The board that the game started from.
    pub fn start(&self) -> &Board {
        self.earlier.iter().min_by_key(|board| board.ply()).unwrap_or(&self.board)
    }

    /// Every board from the start to the present one.
    pub fn boards(&self) -> Vec<Board> {
        let mut boards: Vec<_> = self.earlier.iter().chain([&self.board]).copied().collect();
        boards.sort_by_key(Board::ply);
        boards
    }

    /// The moves from the start to the present board.
    pub fn moves(&self) -> Vec<Column> {
        let boards = self.boards();
        boards.windows(2).filter_map(|pair| Some(added(&pair[0], &pair[1])?.column)).collect()
    }

    /// Where the last disc landed.
    pub fn last_move(&self) -> Option<Cell> {
        added(self.earlier.peek()?, &self.board)
    }

    /// A move string that reads back as this game, with `O: ` before it if O started. `None` if
    /// the game did not start from the empty board.
    pub fn move_string(&self) -> Option<String> {
        let starter = if self.board.first() == Side::O { "O: " } else { "" };
        (self.start().ply() == 0)
            .then(|| format!("{starter}{}", self.notation()).trim_end().to_owned())
    }

    /// The moves as a string: `4453`, or `12,3,10` on a board of more than nine columns.
    pub fn notation(&self) -> String {
        Base::One.notation(self.board.size(), &self.moves())
    }
}

impl Default for Game {
    fn default() -> Self {
        Self::new(Board::default())
    }
}

fn step(board: &mut Board, from: &mut BoardHeap, to: &mut BoardHeap) -> bool {
    from.get().map(|next| to.put(std::mem::replace(board, next))).is_some()
}

/// The disc that `after` has and `before` has not.
fn added(before: &Board, after: &Board) -> Option<Cell> {
    let column = after.size().columns().find(|&c| after.height(c) > before.height(c))?;
    Some(Cell { column, row: before.height(column) })
}
