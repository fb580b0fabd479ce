//! The one record of a game, and how two states of it become one. `docs/formats.md` gives its text.

use connect4_core::{Board, Column, Side};
use connect4_solver::Verdict;
use serde::{Deserialize, Serialize};

use super::{GameId, GameTree};
use crate::clock::Clock;
use crate::session::{Forfeit, Forfeited};
use crate::texts::{damaged, parse};

/// `earlier` reads versions 1 and 2.
pub(super) const VERSION: u32 = 3;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Record {
    pub version: u32,
    pub id: GameId,
    /// It rises with each change. It is the milliseconds since 1970, unless a clock was put back.
    pub revision: u64,
    /// The revision at which it was last played on.
    pub time: u64,
    pub game: GameTree,
    /// How many moves of the game's line stand. The rest have been taken back.
    pub played: usize,
    /// Whether the players made its moves. Those of a paste or a link were made by nobody knows whom.
    pub has_players: bool,
    /// The latest last. They can be brought back.
    pub deleted_lines: Vec<Vec<Column>>,
    pub forfeit: Option<Forfeited>,
    /// The first is the game's result. Others come from taking moves back, and each has another winner.
    pub endings: Vec<Ending>,
    /// The first thing that happened in it to keep it from counting.
    pub unrated: Option<Unrated>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub clock: Option<Clock>,
    pub is_paused: bool,
    pub is_deleted: bool,
}

/// Why a game does not count.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Unrated {
    /// It is not a person against a player that has an Elo.
    NoLevel,
    OtherBoard,
    /// It came with moves or discs, and nothing is known of how those were found.
    Arrived,
    Hint,
    Analysis,
    TakeBack,
    Variation,
    SeatChange,
    /// It has had a result, and no more is known.
    HasResult,
}

/// An end that a person played the game to.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Ending {
    /// What the progress entry with its mistakes calls it.
    pub name: String,
    /// In milliseconds since 1970.
    pub time: u64,
    pub moves: Vec<Column>,
    pub winner: Option<Side>,
    /// The person's side, if the other was a computer's.
    pub player: Option<Side>,
    /// The opponent's Elo, if this counts toward the rating.
    pub opponent: Option<u32>,
    pub adaptive: bool,
}

impl Ending {
    /// How it went for the person, if the other side was a computer's.
    pub(crate) fn verdict(&self) -> Option<Verdict> {
        let player = self.player?;
        Some(match self.winner {
            None => Verdict::Draw,
            Some(winner) if winner == player => Verdict::Win,
            Some(_) => Verdict::Loss,
        })
    }
}

impl Record {
    /// A game at its last move, with nothing else known of it.
    pub(crate) fn new(id: GameId, game: GameTree) -> Self {
        Self {
            version: VERSION,
            id,
            revision: 0,
            time: 0,
            played: game.line.len(),
            game,
            has_players: true,
            deleted_lines: Vec::new(),
            forfeit: None,
            endings: Vec::new(),
            unrated: None,
            clock: None,
            is_paused: false,
            is_deleted: false,
        }
    }

    pub(super) fn read(text: &str) -> Result<Self, String> {
        let record: Self = parse(text)?;
        let endings = record.endings.iter().map(|ending| &ending.moves);
        let forfeit = record.forfeit.iter().map(|forfeit| &forfeit.moves);
        for moves in record.deleted_lines.iter().chain(endings).chain(forfeit) {
            record.game.start.after_moves(moves).map_err(damaged)?;
        }
        if record.played > record.game.line.len() {
            return Err(damaged("it has fewer moves than it says were played"));
        }
        Ok(record)
    }

    pub(super) fn text(&self) -> String {
        serde_json::to_string(self).expect("a record is plain data")
    }

    /// The moves that stand.
    pub(crate) fn moves(&self) -> &[Column] {
        &self.game.line[..self.played]
    }

    pub(crate) fn board(&self) -> Board {
        self.game.start.after_moves(self.moves()).unwrap_or(self.game.start)
    }

    /// The forfeit that ended the game, unless it has gone on in another way since.
    pub(crate) fn forfeit(&self) -> Option<&Forfeit> {
        self.forfeit.as_ref()?.after(self.moves())
    }

    /// Whether there is nothing in it to lose.
    pub(crate) fn is_empty(&self) -> bool {
        self.game.start.ply() == 0
            && self.forfeit.is_none()
            && self.game.lines().chain(&self.deleted_lines).all(Vec::is_empty)
    }

    /// The endings that count in the player's progress.
    pub(super) fn results(&self) -> &[Ending] {
        if self.is_deleted { &[] } else { &self.endings }
    }

    /// Whether it has a result.
    pub(crate) fn is_finished(&self) -> bool {
        !self.endings.is_empty() || self.forfeit().is_some() || self.board().is_over()
    }

    /// Whether a session would have the same lines, board, result and players for both.
    pub(crate) fn looks_like(&self, other: &Self) -> bool {
        self.game == other.game && self.played == other.played && self.forfeit() == other.forfeit()
    }

    /// The later of two states of one game, with whatever only the earlier has.
    pub(crate) fn merged(&self, other: &Self) -> Self {
        if self.revision < other.revision {
            return other.merged(self);
        }
        let mut merged = self.clone();
        merged.take_in(other);
        merged
    }

    /// Whether it has every move and result of `other`.
    pub(super) fn holds(&self, other: &Self) -> bool {
        other.game.lines().chain(&other.deleted_lines).all(|line| self.knows(line))
            && other.endings.iter().all(|ending| self.has_ended_in(ending.winner))
    }

    pub(crate) fn has_ended_in(&self, winner: Option<Side>) -> bool {
        self.endings.iter().any(|ending| ending.winner == winner)
    }

    /// Adds what only `earlier` has. That is nothing, unless two tabs or machines have each gone on
    /// from one state.
    pub(crate) fn take_in(&mut self, earlier: &Self) {
        let line = &earlier.game.line;
        if !self.knows(line) {
            if line.starts_with(&self.game.line) {
                // The game itself has gone further there.
                self.game.line.clone_from(line);
                self.game.variations.retain(|variation| !line.starts_with(variation));
                self.played = earlier.played;
            } else {
                // Going on in two ways is as good as taking moves back.
                self.unrated.get_or_insert(Unrated::Variation);
            }
        }
        for line in earlier.game.lines() {
            if !self.knows(line) {
                self.game.add(line);
            }
        }
        for line in &earlier.deleted_lines {
            if !self.knows(line) {
                self.deleted_lines.insert(0, line.clone());
            }
        }
        self.unrated = self.unrated.or(earlier.unrated);
        self.forfeit = self.forfeit.take().or_else(|| earlier.forfeit.clone());
        self.take_in_endings(&earlier.endings);
    }

    /// Of two with one winner the first stands, and no more than one counts toward the rating.
    fn take_in_endings(&mut self, others: &[Ending]) {
        let mut all = [others, &std::mem::take(&mut self.endings)].concat();
        all.sort_by_key(|ending| ending.time);
        for ending in all {
            if !self.has_ended_in(ending.winner) {
                let opponent = ending.opponent.filter(|_| !self.has_counted());
                self.endings.push(Ending { opponent, ..ending });
            }
        }
    }

    pub(crate) fn has_counted(&self) -> bool {
        self.endings.iter().any(|ending| ending.opponent.is_some())
    }

    /// Whether `moves` start one of its lines, or one that was deleted.
    fn knows(&self, moves: &[Column]) -> bool {
        self.game.has(moves) || self.deleted_lines.iter().any(|line| line.starts_with(moves))
    }
}
