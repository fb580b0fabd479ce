//! The list of stored games.

use std::cmp::Reverse;

use connect4_core::text::{count, joined};
use connect4_core::{Board, Side, Voice};
use connect4_solver::Verdict;

use super::cards::opponent_name;
use super::parts::{Block, Control};
use crate::command::Command;
use crate::progress::now;
use crate::rated::person_and_computer;
use crate::session::Seat;
use crate::state::App;
use crate::store::{Ending, GameId, Record};
use crate::words::capitalised;

/// A part of the list of stored games. Each game is in one.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Group {
    /// The game on the board, until it has a result.
    InPlay,
    Left,
    Finished,
    Deleted,
}

/// A stored game.
#[derive(Debug)]
pub struct GameRow {
    pub game: GameId,
    pub board: Board,
    pub opponent: String,
    /// Such as `Won` or `Not finished`.
    pub result: String,
    /// Its length, and its variations.
    pub extent: String,
    pub date: String,
    /// What a press on it does. A deleted game has nothing to open.
    pub open: Option<Command>,
    /// Deletes it, or brings it back.
    pub deletion: Control,
}

impl GameRow {
    /// All of it in a line.
    pub fn text(&self) -> String {
        format!("{}: {}, {}, {}", self.opponent, self.result, self.extent, self.date)
    }
}

impl App {
    pub(super) fn game_list(&self, voice: Voice) -> Vec<Block> {
        let mut blocks = Vec::new();
        let mut has_more = false;
        for (group, heading) in [
            (Group::InPlay, "On the board"),
            (Group::Left, "Not finished"),
            (Group::Finished, "Past games"),
            (Group::Deleted, "Deleted in the last 30 days"),
        ] {
            let records = self.games_in(group);
            if group == Group::Deleted && !records.is_empty() && !self.list.has_deleted {
                blocks.push(self.lone_control("Show deleted games", Command::ListDeleted));
            } else if !records.is_empty() {
                blocks.push(Block::Heading(heading.to_owned()));
                let shown = records.iter().take(self.list.most_shown);
                blocks.extend(shown.map(|record| Block::Game(self.row(record, voice).into())));
                has_more |= records.len() > self.list.most_shown;
            }
        }
        if blocks.is_empty() {
            blocks.push(Block::note("Your games will be listed here."));
        }
        blocks.extend(has_more.then(|| self.lone_control("Show more", Command::MoreGames)));
        blocks
    }

    /// The stored games of one group, the latest first.
    pub fn game_rows(&self, group: Group, voice: Voice) -> Vec<GameRow> {
        self.games_in(group).into_iter().map(|record| self.row(record, voice)).collect()
    }

    fn games_in(&self, group: Group) -> Vec<&Record> {
        let group_of = |record: &Record| {
            // A game that has just been deleted keeps its place, so that nothing moves.
            if record.is_deleted && !self.list.just_deleted.contains(&record.id) {
                Group::Deleted
            } else if record.is_finished() {
                Group::Finished
            } else if record.id == self.current.record.id {
                Group::InPlay
            } else {
                Group::Left
            }
        };
        let mut records =
            Vec::from_iter(self.storage.games.all().filter(|record| group_of(record) == group));
        records.sort_by_key(|record| Reverse(time_of(record)));
        records
    }

    fn row(&self, record: &Record, voice: Voice) -> GameRow {
        let last_ending = record.endings.last().map(|ending| &ending.moves[..]);
        let moves = last_ending.unwrap_or(record.moves());
        let board = record.game.start.after_moves(moves).unwrap_or(record.game.start);
        let mut extent = count(board.ply(), "disc");
        if moves != record.moves() {
            extent += ", taken up again";
        }
        if !record.game.variations.is_empty() {
            extent += &format!(", {}", count(record.game.variations.len(), "variation"));
        }
        let game = record.id.clone();
        let has_ended = record.board().is_over() || record.forfeit().is_some();
        let open =
            if has_ended { Command::Review(game.clone()) } else { Command::Open(game.clone()) };
        let deletion = if record.is_deleted {
            self.control("Bring it back", Command::Undelete(game.clone()))
        } else {
            self.control("Delete", Command::Delete(game.clone()))
        };
        GameRow {
            game,
            board,
            opponent: opponent_in(record),
            result: capitalised(result_of(record, voice)),
            extent,
            date: ago(time_of(record) / 1000),
            open: (!record.is_deleted).then_some(open),
            deletion,
        }
    }
}

fn opponent_in(record: &Record) -> String {
    let players = &record.game.players;
    match (players, person_and_computer(players)) {
        _ if !record.has_players => "A position".to_owned(),
        (_, Some((person, _))) => opponent_name(&players[person.opponent().index()]),
        ([Seat::Human, Seat::Human], _) => "Two people".to_owned(),
        ([x, o], _) => format!("{} against {}", opponent_name(x), opponent_name(o)),
    }
}

fn result_of(record: &Record, voice: Voice) -> String {
    let won = |winner: Option<Side>| match winner {
        Some(winner) => format!("{} won", voice.side(winner)),
        None => "drawn".to_owned(),
    };
    let of_ending = |ending: &Ending| match ending.verdict() {
        Some(Verdict::Win) => "won".to_owned(),
        Some(Verdict::Loss) => "lost".to_owned(),
        Some(Verdict::Draw) | None => won(ending.winner),
    };
    match (&record.endings[..], record.forfeit()) {
        _ if record.is_deleted => "deleted".to_owned(),
        ([], Some(forfeit)) => {
            format!("{} {}", won(Some(forfeit.side.opponent())), forfeit.manner())
        }
        ([], None) if record.is_finished() => won(record.board().winner()),
        ([], None) => "not finished".to_owned(),
        (endings, _) => joined(endings.iter().map(of_ending), ", then "),
    }
}

/// When a game ended, or else when it was last played on.
fn time_of(record: &Record) -> u64 {
    record.endings.first().map_or(record.time, |ending| ending.time)
}

/// `time` is in seconds since 1970.
fn ago(time: u64) -> String {
    let minutes = (now().saturating_sub(time) / 60) as usize;
    match minutes {
        0 => "just now".to_owned(),
        1..60 => format!("{} ago", count(minutes, "minute")),
        60..1440 => format!("{} ago", count(minutes / 60, "hour")),
        _ => format!("{} ago", count(minutes / 1440, "day")),
    }
}
