//! The player's figures, and the list of stored games.

use connect4_core::text::count;
use connect4_core::{Side, Voice};
use connect4_solver::Verdict;
use connect4_solver::session::SavedGame;
use connect4_solver::session::progress::now;

use super::parts::{Block, GameRow};
use crate::command::{Command, GameKey};
use crate::state::App;
use crate::words::seat_name;

impl App {
    pub(super) fn progress_panel(&self, voice: Voice) -> Vec<Block> {
        let mut blocks = vec![Block::Text(self.progress.summary().to_string())];
        blocks.extend(self.weakness());
        blocks.push(
            Block::Note("An export is one file of all your games and results. Open it in another copy to add them there.".to_owned()),
        );
        let [kept, past] = self.game_rows(voice, self.list.most_shown);
        let has_more = kept.len().max(past.len()) >= self.list.most_shown;
        if !kept.is_empty() {
            blocks.extend([Block::Divider, Block::Heading("Games that you left".to_owned())]);
            blocks.extend(kept.into_iter().map(Block::Game));
        }
        if !past.is_empty() || !has_more {
            let heading =
                if past.is_empty() { "Finished games will be listed here." } else { "Past games" };
            blocks.extend([Block::Divider, Block::Heading(heading.to_owned())]);
        }
        blocks.extend(past.into_iter().map(Block::Game));
        if has_more {
            blocks.push(Block::Controls(vec![self.control("Show more", Command::MoreGames)]));
        }
        blocks
    }

    /// The games that were left, and the results, each the latest first and at most `most`.
    pub fn game_rows(&self, voice: Voice, most: usize) -> [Vec<GameRow>; 2] {
        let kept = self.kept_games().take(most).map(|(name, saved)| {
            let milliseconds = crate::store::time_of(&name);
            let how = if saved.game().board().is_over() { "Finished and left" } else { "Left" };
            let title = format!("{how} {}", ago(milliseconds.unwrap_or_default() / 1000));
            self.row(GameKey::Kept(name), &title, &saved)
        });
        let past = self.progress.summary().games.iter().rev().take(most).map(|past| {
            let result = match past.verdict {
                Some(Verdict::Win) => "Won".to_owned(),
                Some(Verdict::Loss) => "Lost".to_owned(),
                _ => past.saved.game().board().status_as(voice),
            };
            self.row(
                GameKey::Past(past.name.clone()),
                &format!("{result}, {}", ago(past.time)),
                &past.saved,
            )
        });
        let mut rows = [Vec::from_iter(kept), Vec::from_iter(past)];
        // A deleted game keeps its place, so that a second tap does not land on the next one.
        for key in self.list.deleted.iter().map(|deleted| &deleted.key) {
            let controls = vec![self.control("Bring it back", Command::Undelete(key.clone()))];
            let list = &mut rows[usize::from(matches!(key, GameKey::Past(_)))];
            let at = list.partition_point(|row| name(&row.key) > name(key));
            list.insert(at, GameRow { key: key.clone(), text: "Deleted".to_owned(), controls });
        }
        rows
    }

    fn row(&self, key: GameKey, title: &str, saved: &SavedGame) -> GameRow {
        let [x, o] = Side::BOTH.map(|side| seat_name(saved.seat(side)));
        let mut text =
            format!("{title}: {x} against {o}, {}", count(saved.game().board().ply(), "move"));
        if !saved.variations().is_empty() {
            text += &format!(", {}", count(saved.variations().len(), "variation"));
        }
        let delete =
            if self.list.doomed.as_ref() == Some(&key) { "Really delete" } else { "Delete" };
        let controls = vec![
            self.control("Open", Command::Open(key.clone())),
            self.control(delete, Command::Delete(key.clone())),
        ];
        GameRow { key, text, controls }
    }
}

fn name(key: &GameKey) -> &str {
    let (GameKey::Kept(name) | GameKey::Past(name)) = key;
    name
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
