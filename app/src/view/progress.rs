//! The player's figures, and the list of stored games.

use std::cmp::Reverse;

use connect4_core::Voice;
use connect4_core::text::{count, joined};
use connect4_solver::Verdict;

use super::parts::{Block, GameRow, Group};
use crate::command::Command;
use crate::progress::now;
use crate::rated::RatingStatus;
use crate::session::result;
use crate::state::App;
use crate::store::{Ending, Record};
use crate::words::{self, capitalised, seat_name};

const ABOUT_EXPORTS: &str = "An export is one file of all your games and results. Open it in another copy to add them there.";

impl App {
    /// Whether the game counts toward the rating, or why not.
    pub fn rating_status_in_words(&self) -> String {
        match self.current.record.rating_status() {
            RatingStatus::Counts if self.has_help_on() => {
                "This game is not rated if you play it with Analysis or Threats on.".to_owned()
            }
            RatingStatus::Counts => "This game counts toward your rating.".to_owned(),
            RatingStatus::Counted if self.current.is_open() => {
                "This game counted toward your rating, so no other result of it will.".to_owned()
            }
            RatingStatus::Counted => "This game counted toward your rating.".to_owned(),
            RatingStatus::Unrated(cause) => words::unrated(cause),
        }
    }

    pub(super) fn progress_panel(&self, voice: Voice) -> Vec<Block> {
        let mut blocks = vec![Block::Text(self.progress().to_string())];
        blocks.extend(self.weakness());
        blocks.push(Block::note(ABOUT_EXPORTS));
        let mut has_more = false;
        for (group, heading) in [
            (Group::InPlay, "On the board"),
            (Group::Left, "Games that you left"),
            (Group::Finished, "Past games"),
            (Group::Deleted, "Deleted in the last 30 days"),
        ] {
            let records = self.games_in(group);
            if group == Group::Deleted && !records.is_empty() && !self.list.has_deleted {
                blocks.push(self.lone_control("Show deleted games", Command::ListDeleted));
            } else if !records.is_empty() {
                blocks.extend([Block::Divider, Block::Heading(heading.to_owned())]);
                let shown = records.iter().take(self.list.most_shown);
                blocks.extend(shown.map(|record| Block::Game(self.row(record, voice))));
                has_more |= records.len() > self.list.most_shown;
            } else if group == Group::Finished {
                let heading = "Finished games will be listed here.".to_owned();
                blocks.extend([Block::Divider, Block::Heading(heading)]);
            }
        }
        if has_more {
            blocks.push(self.lone_control("Show more", Command::MoreGames));
        }
        blocks
    }

    /// The stored games of one group, the latest first.
    pub fn game_rows(&self, group: Group, voice: Voice) -> Vec<GameRow> {
        self.games_in(group).into_iter().map(|record| self.row(record, voice)).collect()
    }

    fn games_in(&self, group: Group) -> Vec<&Record> {
        let group_of = |record: &Record| {
            // A game that has just been deleted keeps its place, so that a second tap does not land on the next.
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
        let how = match &record.endings[..] {
            _ if record.is_deleted => "Deleted, played".to_owned(),
            [] if record.is_finished() => {
                format!("{},", capitalised(result(&record.board(), record.forfeit(), voice)))
            }
            [] if record.id == self.current.record.id => "Played".to_owned(),
            [] => "Left".to_owned(),
            endings => {
                let results = endings.iter().map(|ending| ending_in_words(ending, voice));
                format!("{},", capitalised(joined(results, ", then ")))
            }
        };
        let [x, o] = record.game.players.each_ref().map(seat_name);
        let last_ending = record.endings.last().map(|ending| &ending.moves[..]);
        let moves = last_ending.unwrap_or(record.moves());
        let is_played_on = moves != record.moves();
        let moves = count(record.game.start.ply() + moves.len(), "move");
        let mut text = format!("{how} {}: {x} against {o}, {moves}", ago(time_of(record) / 1000));
        if is_played_on {
            text += ", taken up again";
        }
        if !record.game.variations.is_empty() {
            text += &format!(", {}", count(record.game.variations.len(), "variation"));
        }
        let game = record.id.clone();
        let controls = if record.is_deleted {
            vec![self.control("Bring it back", Command::Undelete(game.clone()))]
        } else {
            let is_asked = self.list.asked_to_delete.as_ref() == Some(&game);
            let label = if is_asked { "Really delete" } else { "Delete" };
            let delete = self.control(label, Command::Delete(game.clone()));
            vec![self.control("Open", Command::Open(game.clone())), delete]
        };
        GameRow { game, text, controls }
    }
}

/// When a game ended, or else when it was last played on.
fn time_of(record: &Record) -> u64 {
    record.endings.first().map_or(record.time, |ending| ending.time)
}

fn ending_in_words(ending: &Ending, voice: Voice) -> String {
    match (ending.verdict(), ending.winner) {
        (_, None) => "a draw".to_owned(),
        (Some(Verdict::Win), _) => "won".to_owned(),
        (Some(_), _) => "lost".to_owned(),
        (None, Some(winner)) => format!("{} won", voice.side(winner)),
    }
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
