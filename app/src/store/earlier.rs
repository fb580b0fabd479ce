//! Games as earlier releases stored them: kept games of versions 1 and 2, and results among the
//! progress entries. One game could be several of those, which become one record.

use std::collections::{BTreeMap, HashMap};

use connect4_core::{Column, Side};
use serde::Deserialize;

use super::location::Location;
use super::{Ending, GameId, GameTree, Record, Shown, Unrated};
use crate::texts::parse;

/// A game, or a copy of one.
pub(super) struct OldGame {
    pub record: Record,
    pub shown: Option<Shown>,
    /// Whether it came from an address, and was never played on.
    pub is_link: bool,
    pub locations: Vec<Location>,
}

/// Version 1 is the site's slot, and the window's three keys.
#[derive(Deserialize)]
struct Kept1 {
    values: BTreeMap<String, String>,
}

#[derive(Deserialize)]
pub(super) struct Kept2 {
    id: GameId,
    game: GameTree,
    /// The discs on the game's own board.
    ply: u64,
    shown: Option<Shown>,
    is_paused: bool,
    unrated: Option<Unrated>,
    /// The winners of the endings that are among the progress entries.
    results: Vec<Option<Side>>,
    is_link: bool,
}

impl From<Kept2> for OldGame {
    fn from(kept: Kept2) -> Self {
        let mut record = Record::new(kept.id, kept.game);
        let played = kept.ply.saturating_sub(record.game.start.ply() as u64);
        record.played = played.min(record.played as u64) as usize;
        record.has_players = !kept.is_link;
        record.is_paused = kept.is_paused;
        let has_result = (!kept.results.is_empty()).then_some(Unrated::HasResult);
        record.unrated = kept.unrated.or(has_result).filter(|_| !record.is_empty());
        Self { record, shown: kept.shown, is_link: kept.is_link, locations: Vec::new() }
    }
}

impl OldGame {
    /// A kept game whose `version` is 2, or that has none.
    pub(super) fn of_kept(name: &str, text: &str, version: Option<u32>) -> Result<Self, String> {
        let game = match version {
            Some(_) => parse::<Kept2>(text)?.into(),
            None => Self::of_version_1(name, &parse::<Kept1>(text)?.values)?,
        };
        Ok(game.named(name))
    }

    /// Gives it the time that a kept game's name starts with.
    pub(super) fn named(mut self, name: &str) -> Self {
        self.record.revision = time_in(name).unwrap_or_default();
        self.record.time = self.record.revision;
        self
    }

    fn of_version_1(name: &str, values: &BTreeMap<String, String>) -> Result<Self, String> {
        let text = values.get("game").ok_or("it holds no game")?;
        let game = GameTree::try_from(text.clone()).map_err(|error| error.to_string())?;
        let mut record = Record::new(GameId::of_text(name), game);
        record.is_paused = values.get("paused").is_some_and(|paused| paused == "true");
        record.unrated = (!record.is_empty()).then_some(Unrated::Arrived);
        let ply = values.get("ply").and_then(|ply| ply.parse().ok());
        let shown = ply.map(|ply| Shown { line: None, ply });
        Ok(Self { record, shown, is_link: false, locations: Vec::new() })
    }

    /// The game in a progress entry. `None` if that is of another kind, or no JSON.
    pub(super) fn of_entry(name: &str, text: &str) -> Option<Result<Self, String>> {
        #[derive(Deserialize)]
        struct Any {
            version: u32,
            event: String,
        }

        #[derive(Deserialize)]
        struct Game {
            time: u64,
            saved: GameTree,
            player: Option<Side>,
            opponent: Option<u32>,
            adaptive: bool,
        }

        parse::<Any>(text).ok().filter(|any| any.version <= 2 && any.event == "game")?;
        Some(parse(text).map(|Game { time, saved, player, opponent, adaptive }| {
            let mut record = Record::new(id_of_entry(name), saved);
            let (name, moves) = (name.to_owned(), record.game.line.clone());
            let winner = record.board().winner();
            let time = time.saturating_mul(1000);
            record.endings = vec![Ending { name, time, moves, winner, player, opponent, adaptive }];
            record.revision = time;
            record.time = time;
            Self { record, shown: None, is_link: false, locations: Vec::new() }
        }))
    }
}

/// The milliseconds since 1970 that a kept game's name starts with.
pub(super) fn time_in(name: &str) -> Option<u64> {
    name.split('-').next()?.parse().ok()
}

/// An entry's name ends in its game's id and a letter for the winner, unless it is older than ids.
fn id_of_entry(name: &str) -> GameId {
    let tag = name.rsplit('-').next().and_then(|tag| tag.strip_suffix(['x', 'o', 'd']));
    tag.and_then(|id| id.to_owned().try_into().ok()).unwrap_or_else(|| GameId::of_text(name))
}

/// Makes one record of each game's copies, which comes with all of their locations.
pub(super) fn joined(mut copies: Vec<OldGame>) -> Vec<(Record, Vec<Location>)> {
    copies.sort_by_key(|copy| copy.record.revision);
    let mut by_id = BTreeMap::<GameId, OldGame>::new();
    for mut copy in copies {
        let record = &mut copy.record;
        if let Some(earlier) = by_id.remove(&record.id) {
            // The seats of a finished game could be changed, for the next one.
            if earlier.record.endings.iter().any(|ending| ending.moves == record.game.line) {
                record.game.players.clone_from(&earlier.record.game.players);
            }
            record.take_in(&earlier.record);
            copy.locations.extend(earlier.locations);
        }
        by_id.insert(record.id.clone(), copy);
    }
    let (mut arrived, mut games): (Vec<_>, Vec<_>) =
        by_id.into_values().partition(OldGame::has_arrived);
    let mut by_line = HashMap::<Vec<Column>, Vec<usize>>::new();
    for (at, game) in games.iter().enumerate() {
        by_line.entry(game.record.game.line.clone()).or_default().push(at);
    }
    // Links come last, so that each finds the game that it is the start of.
    arrived.sort_by_key(|copy| (copy.is_link, copy.record.revision));
    for copy in arrived {
        let same_line = by_line.entry(copy.record.game.line.clone()).or_default();
        let original = match copy.is_link {
            true => games.iter().position(|game| copy.is_copy_of(game)),
            false => same_line.iter().copied().find(|&at| copy.is_copy_of(&games[at])),
        };
        match original {
            Some(at) => games[at].take_in_copy(copy),
            None => {
                same_line.push(games.len());
                games.push(copy);
            }
        }
    }
    games.into_iter().map(|game| (game.record, game.locations)).collect()
}

impl OldGame {
    /// A file that was opened, and a tab's own address that was taken for a link, got new ids.
    fn has_arrived(&self) -> bool {
        self.record.unrated == Some(Unrated::Arrived) && self.record.endings.is_empty()
    }

    /// An address was the game's at some time, and so may lack its later moves.
    fn is_copy_of(&self, game: &Self) -> bool {
        let (own, other) = (&self.record.game, &game.record.game);
        let has_its_moves =
            if self.is_link { other.line.starts_with(&own.line) } else { other.line == own.line };
        has_its_moves && own.start == other.start && own.players == other.players
    }

    /// The game stays as it is, and still counts if it did.
    fn take_in_copy(&mut self, copy: Self) {
        copy.record.game.lines().for_each(|line| self.record.game.add(line));
        self.locations.extend(copy.locations);
    }
}
