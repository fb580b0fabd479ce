//! What every front end needs around a game: who sits where and who must act, undo to a person's
//! turn, variations, the running tally, and saved games.

mod fields;
mod forfeit;
mod lines;
mod open;
mod saved;
mod seat;

use connect4_core::{Board, Column, Game, MoveError, Side};
use connect4_solver::Strategy;

pub use fields::LoadError;
pub use forfeit::{Forfeit, Forfeited, result};
pub use open::{one_reading, read_game};
pub use saved::SavedGame;
pub use seat::{Seat, Tally};

/// When a computer moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Pace {
    Running,
    /// Not until it is told to, or a person moves.
    Paused,
    /// Once, and then it is [`Pace::Stepped`].
    Stepping,
    /// Two computers wait after each move, in later games too.
    Stepped,
}

/// A look at something other than the game's present board.
#[derive(Clone, Debug)]
struct OtherBoard {
    game: Game,
    is_on_variation: bool,
}

/// One game after another, between two seats. It starts as a person against `medium`.
#[derive(Clone, Debug)]
pub struct Session {
    /// The game as it really stands.
    game: Game,
    /// What is on show instead, if the player is looking elsewhere.
    other_board: Option<OtherBoard>,
    /// The other lines, each from the game's start. None is the beginning of another.
    pub(crate) variations: Vec<Vec<Column>>,
    /// It holds whenever the game stands where it came.
    pub(crate) forfeit: Option<Forfeited>,
    pub(crate) seats: [Seat; 2],
    pace: Pace,
    earlier_games: Tally,
    /// Whether a move of the game was made here. One that arrives finished is not tallied.
    is_played_here: bool,
    /// Whether its result is among those of the earlier games, where nothing can change it.
    is_tallied: bool,
}

impl Default for Session {
    fn default() -> Self {
        Self {
            game: Game::default(),
            other_board: None,
            variations: Vec::new(),
            forfeit: None,
            seats: [Seat::Human, Seat::Computer(Strategy::Medium)],
            pace: Pace::Running,
            earlier_games: Tally::default(),
            is_played_here: false,
            is_tallied: false,
        }
    }
}

impl Session {
    /// The line on show, up to the board on show.
    pub fn game(&self) -> &Game {
        self.other_board.as_ref().map_or(&self.game, |other_board| &other_board.game)
    }

    /// The board on show.
    pub fn board(&self) -> &Board {
        self.game().board()
    }

    pub fn seat(&self, side: Side) -> &Seat {
        &self.seats[side.index()]
    }

    /// A person who joins two computers ends their pause.
    pub fn set_seat(&mut self, side: Side, seat: Seat) {
        let had_human = self.has_human();
        self.seats[side.index()] = seat;
        if self.has_human() && !had_human {
            self.resume();
        }
    }

    /// The fault that ended the game, unless moves have been taken back since.
    pub fn forfeit(&self) -> Option<&Forfeit> {
        self.forfeit.as_ref()?.after(&self.game.moves())
    }

    /// Ends the game where it stands.
    pub(crate) fn end_in(&mut self, forfeit: Forfeit) {
        self.forfeit = Some(Forfeited { moves: self.game.moves(), forfeit });
        self.other_board = None;
        self.is_played_here = true;
    }

    /// Who has won the game, over the board or by a forfeit.
    pub fn winner(&self) -> Option<Side> {
        self.game.board().winner().or_else(|| Some(self.forfeit()?.side.opponent()))
    }

    /// Whether a move now goes into a variation, and not into the game.
    pub fn would_branch(&self) -> bool {
        self.is_away() || self.forfeit().is_some()
    }

    /// Who must act now; nobody once the board is finished. In a variation, it is always a person.
    pub fn to_act(&self) -> Option<&Seat> {
        let seat =
            if self.would_branch() { &Seat::Human } else { self.seat(self.board().to_move()) };
        (!self.board().is_over()).then_some(seat)
    }

    /// The computer or program that should move now, unless it is waiting to be told.
    pub fn due(&self) -> Option<&Seat> {
        self.to_act().filter(|seat| **seat != Seat::Human && !self.is_paused())
    }

    /// Whether computers wait to be told to move.
    pub fn is_paused(&self) -> bool {
        matches!(self.pace, Pace::Paused | Pace::Stepped)
    }

    /// Has computers wait until they are told to move, or a person moves.
    pub fn pause(&mut self) {
        self.pace = Pace::Paused;
    }

    pub fn resume(&mut self) {
        self.pace = Pace::Running;
    }

    /// Lets a computer make one move.
    pub fn step(&mut self) {
        self.pace = Pace::Stepping;
    }

    pub fn has_human(&self) -> bool {
        self.seats.contains(&Seat::Human)
    }

    /// Makes a move for whoever is to act. Moves that it replaces are kept as a variation.
    pub fn play(&mut self, column: Column) -> Result<(), MoveError> {
        self.board().landing(column)?;
        if self.would_branch() {
            self.branch(column);
            return Ok(());
        }
        let undone = self.undone_line();
        self.game.play(column)?;
        self.keep(undone);
        self.is_played_here = true;
        if self.has_human() {
            self.resume();
        } else if self.pace == Pace::Stepping {
            self.pace = Pace::Stepped;
        }
        Ok(())
    }

    /// Moves on to another game, with the same seats.
    pub fn start(&mut self, game: Game) {
        let pace = if self.pace == Pace::Stepped { Pace::Stepped } else { Pace::Running };
        let seats = self.seats.clone();
        *self = Self { game, seats, pace, earlier_games: self.tally(), ..Self::default() };
    }

    /// The results so far. Taking back a game's last move takes back its result.
    pub fn tally(&self) -> Tally {
        let mut tally = self.earlier_games;
        match self.winner() {
            _ if !self.is_played_here || self.is_tallied => {}
            Some(winner) => tally.wins[winner.index()] += 1,
            None => tally.draws += usize::from(self.game.board().is_over()),
        }
        tally
    }

    pub fn can_undo(&self) -> bool {
        self.undo_target().is_some()
    }

    /// Goes back to the last time that a person was to move; with no person playing, or away from
    /// the game, one ply. Returns how many plies that was.
    pub fn undo(&mut self) -> usize {
        let ply = self.board().ply();
        match self.undo_target() {
            Some(target) if self.is_away() => self.browse(target),
            Some(target) => self.go_to(target),
            None => {}
        }
        ply - self.board().ply()
    }

    /// Reverses an [`undo`](Self::undo), and returns how many plies that was.
    pub fn redo(&mut self) -> usize {
        let ply = self.board().ply();
        if self.is_away() {
            self.browse(ply + 1);
        } else {
            while self.game.redo() && !self.pauses_for(self.board().to_move()) {}
        }
        self.board().ply() - ply
    }

    /// Takes moves back, or replays them, until the game has `ply` discs or as near as it goes. To
    /// look without changing the game, use [`browse`](Self::browse).
    pub fn go_to(&mut self, ply: usize) {
        self.other_board = None;
        self.game.go_to(ply);
        self.pause_without_people();
    }

    pub fn to_saved(&self) -> SavedGame {
        SavedGame {
            variations: self.side_lines(),
            forfeit: self.forfeit().cloned(),
            ..SavedGame::new(self.game.clone(), self.seats.clone())
        }
    }

    /// Moves on to a saved game, its variations and its seats. Its forfeit is left to the caller.
    ///
    /// Opening a file must not start a program that it names, so a person takes each such seat.
    /// Those seats are returned, for the front end to mention.
    pub fn restore(&mut self, saved: &SavedGame) -> Vec<(Side, Seat)> {
        self.start(saved.game.clone());
        saved.variations.iter().for_each(|line| self.keep(Some(line.clone())));
        self.seats = saved.seats.clone();
        let mut programs = Vec::new();
        for (side, seat) in Side::BOTH.into_iter().zip(&mut self.seats) {
            if matches!(seat, Seat::Program(_)) {
                programs.push((side, std::mem::replace(seat, Seat::Human)));
            }
        }
        self.resume();
        self.pause_without_people();
        programs
    }

    /// Two computers would play over a game that was just opened or taken back.
    fn pause_without_people(&mut self) {
        if !self.has_human() && !self.is_paused() {
            self.pause();
        }
    }

    fn pauses_for(&self, side: Side) -> bool {
        *self.seat(side) == Seat::Human || !self.has_human() || self.is_away()
    }

    fn undo_target(&self) -> Option<usize> {
        let back = if self.pauses_for(self.board().to_move().opponent()) { 1 } else { 2 };
        self.board().ply().checked_sub(back).filter(|&ply| ply >= self.game.start().ply())
    }
}
