//! What every front end needs around a game: who sits where, undo to a person's turn, the running
//! tally, and saved games.

mod open;
mod saved;

use std::fmt;
use std::str::FromStr;

use connect4_core::text::{count, printable};
use connect4_core::{Board, Cell, Column, Game, MoveError, Side};

pub use open::read_game;
pub use saved::{LoadError, SavedGame};

use crate::player::{ParsePlayerError, Strategy};

/// Who plays a side.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Seat {
    /// A person.
    Human,
    /// A built-in player.
    Computer(Strategy),
    /// The path of a program that speaks the bot protocol. Running it is up to the front end.
    Program(String),
}

/// Reads `human`, a [`Strategy`], or a path: any text with a path separator in it.
impl FromStr for Seat {
    type Err = ParsePlayerError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        if text.contains(['/', '\\']) {
            Ok(Self::Program(text.to_owned()))
        } else if text.trim().eq_ignore_ascii_case("human") {
            Ok(Self::Human)
        } else {
            Strategy::parse(text, "human, a path such as ./bot, ").map(Self::Computer)
        }
    }
}

impl fmt::Display for Seat {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Human => f.write_str("human"),
            Self::Computer(strategy) => strategy.fmt(f),
            Self::Program(path) => f.write_str(&printable(path)),
        }
    }
}

/// The results of the games played to their end.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tally {
    wins: [usize; 2],
    draws: usize,
}

impl Tally {
    /// The games that `side` has won.
    pub fn wins(&self, side: Side) -> usize {
        self.wins[side.index()]
    }

    /// The games drawn.
    pub fn draws(&self) -> usize {
        self.draws
    }
}

impl fmt::Display for Tally {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "X {}, O {}, {}", self.wins[0], self.wins[1], count(self.draws, "draw"))
    }
}

/// One game after another, between two seats. It starts as a person against `medium`.
#[derive(Clone, Debug)]
pub struct Session {
    game: Game,
    seats: [Seat; 2],
    earlier_games: Tally,
    /// Whether a move of this game was made here. A game that arrives finished is not tallied.
    played_here: bool,
}

impl Default for Session {
    fn default() -> Self {
        let seats = [Seat::Human, Seat::Computer(Strategy::Medium)];
        Self { game: Game::default(), seats, earlier_games: Tally::default(), played_here: false }
    }
}

impl Session {
    /// The present game.
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// The present board.
    pub fn board(&self) -> &Board {
        self.game.board()
    }

    /// Who plays `side`.
    pub fn seat(&self, side: Side) -> &Seat {
        &self.seats[side.index()]
    }

    /// Changes who plays `side`, at any point in a game.
    pub fn set_seat(&mut self, side: Side, seat: Seat) {
        self.seats[side.index()] = seat;
    }

    /// Who must act now; nobody once the game is over.
    pub fn to_act(&self) -> Option<&Seat> {
        (!self.board().is_over()).then(|| self.seat(self.board().to_move()))
    }

    /// Whether a person plays either side.
    pub fn has_human(&self) -> bool {
        self.seats.contains(&Seat::Human)
    }

    /// Makes a move for whoever is to act.
    pub fn play(&mut self, column: Column) -> Result<Cell, MoveError> {
        let cell = self.game.play(column)?;
        self.played_here = true;
        Ok(cell)
    }

    /// Moves on to another game, with the same seats.
    pub fn start(&mut self, game: Game) {
        (self.earlier_games, self.game, self.played_here) = (self.tally(), game, false);
    }

    /// The results so far. Taking back a game's last move takes back its result.
    pub fn tally(&self) -> Tally {
        let mut tally = self.earlier_games;
        match self.board().winner() {
            _ if !self.played_here => {}
            Some(winner) => tally.wins[winner.index()] += 1,
            None => tally.draws += usize::from(self.board().is_over()),
        }
        tally
    }

    /// Whether [`undo`](Self::undo) would do anything.
    pub fn can_undo(&self) -> bool {
        self.undo_target().is_some()
    }

    /// Goes back to the last time that a person was to move; with no person playing, one ply.
    /// Returns how many plies that was.
    pub fn undo(&mut self) -> usize {
        let ply = self.board().ply();
        self.go_to(self.undo_target().unwrap_or(ply));
        ply - self.board().ply()
    }

    /// Reverses an [`undo`](Self::undo), and returns how many plies that was.
    pub fn redo(&mut self) -> usize {
        let ply = self.board().ply();
        while self.game.redo() && !self.pauses_for(self.board().to_move()) {}
        self.board().ply() - ply
    }

    /// Steps back or forward to the board with `ply` discs, or as near as the game goes.
    pub fn go_to(&mut self, ply: usize) {
        while self.board().ply() > ply && self.game.undo() {}
        while self.board().ply() < ply && self.game.redo() {}
    }

    /// The game and its seats, ready to be written.
    pub fn to_saved(&self) -> SavedGame {
        SavedGame::new(self.game.clone(), self.seats.clone())
    }

    /// Moves on to a saved game and its seats.
    ///
    /// Opening a file must not start a program that it names, so a person takes each such seat.
    /// Those seats are returned, for the front end to mention.
    pub fn restore(&mut self, saved: &SavedGame) -> Vec<(Side, Seat)> {
        self.start(saved.game().clone());
        self.seats = Side::BOTH.map(|side| saved.seat(side).clone());
        let seats = Side::BOTH.into_iter().zip(&mut self.seats);
        let programs = seats.filter(|(_, seat)| matches!(seat, Seat::Program(_)));
        programs.map(|(side, seat)| (side, std::mem::replace(seat, Seat::Human))).collect()
    }

    fn pauses_for(&self, side: Side) -> bool {
        *self.seat(side) == Seat::Human || !self.has_human()
    }

    fn undo_target(&self) -> Option<usize> {
        let back = if self.pauses_for(self.board().to_move().opponent()) { 1 } else { 2 };
        self.board().ply().checked_sub(back).filter(|&ply| ply >= self.game.start().ply())
    }
}
