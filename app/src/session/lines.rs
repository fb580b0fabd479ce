//! A session's tree of variations, and looking around in it.
//!
//! The tree is kept as the list of its lines. Whichever is on show is a [`Game`] of its own, so that
//! stepping along it goes through the heaps of boards, and the real game is not touched.

use connect4_core::{Column, Game};

use super::{OtherBoard, Session};

fn whole(game: &Game) -> Game {
    let mut game = game.clone();
    game.go_to(usize::MAX);
    game
}

impl Session {
    /// The game, and then each variation, played to its end.
    pub fn lines(&self) -> Vec<Game> {
        self.line_moves().iter().map(|moves| self.replay(moves)).collect()
    }

    /// The moves of each of the [`lines`](Self::lines), which are much quicker to get.
    pub fn line_moves(&self) -> Vec<Vec<Column>> {
        [self.game.moves()].into_iter().chain(self.side_lines()).collect()
    }

    /// The game's moves, with those that can be redone.
    pub(crate) fn own_line(&self) -> Vec<Column> {
        whole(&self.game).moves()
    }

    /// The game as it really stands, whatever is on show.
    pub fn own_game(&self) -> &Game {
        &self.game
    }

    fn line(&self, number: usize) -> Option<Game> {
        Some(self.replay(self.line_moves().get(number)?))
    }

    fn replay(&self, moves: &[Column]) -> Game {
        Game::replay(*self.game.start(), moves).expect("lines hold only legal moves")
    }

    /// The line on show, played to its end.
    pub fn whole_line(&self) -> Game {
        whole(self.game())
    }

    /// The place in [`lines`](Self::lines) of the line on show.
    pub fn line_number(&self) -> usize {
        let Some(shown) = self.other_board.as_ref().filter(|shown| shown.is_on_variation) else {
            return 0;
        };
        let moves = whole(&shown.game).moves();
        self.side_lines().iter().position(|line| *line == moves).map_or(0, |at| at + 1)
    }

    /// Whether the board on show is not the game's. Moves made here go into variations.
    pub fn is_away(&self) -> bool {
        self.other_board.is_some()
    }

    /// Shows the board with `ply` discs on the line on show, or as near as the line goes. Moves that
    /// were taken back can be looked at too, and stay taken back.
    pub fn browse(&mut self, ply: usize) {
        self.explore();
        self.other_board.iter_mut().for_each(|shown| shown.game.go_to(ply));
        let own = self.game.board();
        self.other_board.take_if(|shown| !shown.is_on_variation && shown.game.board() == own);
    }

    /// Stays on this board, but has the next move start a variation.
    pub fn explore(&mut self) {
        let own_board = || OtherBoard { game: self.game.clone(), is_on_variation: false };
        self.other_board.get_or_insert_with(own_board);
    }

    pub fn back_to_game(&mut self) {
        self.other_board = None;
    }

    /// Shows the end of a line, by its place in [`lines`](Self::lines). Says whether there is one.
    pub fn show_line(&mut self, number: usize) -> bool {
        let Some(game) = self.line(number) else { return false };
        self.other_board = (number > 0).then_some(OtherBoard { game, is_on_variation: true });
        true
    }

    /// Makes a variation the game, and the game a variation. A result that was reached stands.
    pub fn promote(&mut self, number: usize) -> bool {
        let Some(line) = self.line(number).filter(|_| number > 0) else { return false };
        self.earlier_games = self.tally();
        // A line that was played out for both sides is no result.
        self.is_tallied |=
            self.game.board().is_over() || self.forfeit().is_some() || line.board().is_over();
        let old = std::mem::replace(&mut self.game, line);
        self.keep(Some(whole(&old).moves()));
        self.other_board = None;
        self.pause();
        true
    }

    /// Removes a variation, and goes back to the game if it was on show.
    pub fn delete_line(&mut self, number: usize) -> bool {
        let line = self.line_moves().into_iter().nth(number).filter(|_| number > 0);
        let Some(line) = line else { return false };
        if self.line_number() == number {
            self.other_board = None;
        }
        if self.undone_line().as_ref() == Some(&line) {
            self.game = self.replay(&self.game.moves());
            self.other_board.take_if(|shown| !shown.is_on_variation);
        }
        self.variations.retain(|other| *other != line);
        true
    }

    /// Plays `column` away from the game: along a line that has it, or else into a new one.
    pub(super) fn branch(&mut self, column: Column) {
        let path = [self.game().moves(), vec![column]].concat();
        let ply = self.board().ply() + 1;
        if !self.whole_line().moves().starts_with(&path) || self.line_number() == 0 {
            self.keep(Some(path.clone()));
            let number = self.line_moves().iter().position(|line| line.starts_with(&path));
            self.show_line(number.unwrap_or(0));
        }
        self.explore();
        self.other_board.iter_mut().for_each(|shown| shown.game.go_to(ply));
    }

    /// The game with the moves that were taken back, if there are any.
    pub(super) fn undone_line(&self) -> Option<Vec<Column>> {
        self.game.can_redo().then(|| self.own_line())
    }

    /// Adds `line`, and drops the variations that another line now contains.
    pub(crate) fn keep(&mut self, line: Option<Vec<Column>>) {
        if let Some(line) = line {
            add(&mut self.variations, line);
        }
        if !self.variations.is_empty() {
            let game = self.own_line();
            self.variations.retain(|variation| !game.starts_with(variation));
        }
    }

    /// The variations, with the moves that were taken back as one more.
    pub(super) fn side_lines(&self) -> Vec<Vec<Column>> {
        let mut lines = self.variations.clone();
        self.undone_line().into_iter().for_each(|line| add(&mut lines, line));
        lines
    }
}

/// A line that carries another on takes its place.
fn add(lines: &mut Vec<Vec<Column>>, line: Vec<Column>) {
    match lines.iter_mut().find(|other| line.starts_with(other) || other.starts_with(&line)) {
        Some(other) if other.len() < line.len() => *other = line,
        Some(_) => {}
        None => lines.push(line),
    }
}
