//! Every stored game, each as one record.
//!
//! A change is written under a new name, and only then is the game's old text removed. So two tabs
//! never write over each other, and a crash leaves a whole game. Whatever texts of one game are found
//! side by side are merged. Reading changes nothing.

use std::collections::{BTreeMap, BTreeSet};
use std::io;

use connect4_core::text::quote;

use super::location::{Location, name_of, records_in};
use super::{GameId, Record, earlier};
use crate::progress::{PastGame, milliseconds};
use crate::texts::{Store, Stores, TextStore};

/// How long a deleted game can be brought back, in milliseconds.
const DELETED_FOR: u64 = 30 * 24 * 3600 * 1000;

#[derive(Debug)]
struct Stored {
    record: Record,
    /// The texts that it was read from or written to.
    locations: Vec<Location>,
}

#[derive(Debug, Default)]
pub(crate) struct Games {
    stores: Stores,
    by_id: BTreeMap<GameId, Stored>,
    /// Every text that has been looked at, whatever it held.
    seen: BTreeSet<Location>,
    /// The texts that cannot be read, and why. They are left as they are.
    unreadable: BTreeMap<Location, String>,
    /// Those of them that the player has heard of.
    told: BTreeSet<Location>,
    /// Why the last list of games was not whole.
    listing_fault: Option<String>,
    has_been_read: bool,
    /// Whether a result has come or gone since [`changed_results`](Self::changed_results).
    have_results_changed: bool,
    /// The last time that was given out, which keeps one millisecond's games in order.
    last_time: u64,
}

impl Games {
    /// Nothing is read until [`refresh`](Self::refresh).
    pub(crate) fn on(stores: Stores) -> Self {
        Self { stores, ..Self::default() }
    }

    pub(crate) fn get(&self, id: &GameId) -> Option<&Record> {
        Some(&self.by_id.get(id)?.record).filter(|record| !record.is_empty())
    }

    /// Those that are deleted too. Earlier releases stored empty boards, which are no games.
    pub(crate) fn all(&self) -> impl Iterator<Item = &Record> {
        self.by_id.values().map(|stored| &stored.record).filter(|record| !record.is_empty())
    }

    /// Those that are not deleted.
    pub(crate) fn present(&self) -> impl Iterator<Item = &Record> {
        self.all().filter(|record| !record.is_deleted)
    }

    /// What was last played, even if that is an empty board with its seats.
    pub(crate) fn latest(&self) -> Option<&Record> {
        let records = self.by_id.values().map(|stored| &stored.record);
        records.filter(|record| !record.is_deleted).max_by_key(|own| (own.has_players, own.time))
    }

    /// The game that stands as `copy` does, between the same players.
    pub(crate) fn original_of(&self, copy: &Record) -> Option<&Record> {
        let is_same = |record: &&Record| {
            record.moves() == copy.moves()
                && record.game.start == copy.game.start
                && record.game.players == copy.game.players
                && record.forfeit() == copy.forfeit()
        };
        self.present().filter(is_same).max_by_key(|record| record.time)
    }

    /// Whether the game, as it now stands, will be there in another run.
    pub(crate) fn is_lasting(&self, id: &GameId) -> bool {
        let locations = self.locations_of(id);
        !locations.is_empty() && locations.iter().all(|location| self.lasts(location))
    }

    fn locations_of(&self, id: &GameId) -> &[Location] {
        self.by_id.get(id).map_or(&[], |stored| &stored.locations)
    }

    fn lasts(&self, location: &Location) -> bool {
        self.store(location).is_lasting(location.name())
    }

    /// The results of all the games, oldest first, unless they are the same as at the last call.
    pub(crate) fn changed_results(&mut self) -> Option<Vec<PastGame>> {
        if !std::mem::take(&mut self.have_results_changed) {
            return None;
        }
        let mut results = Vec::new();
        for record in self.present() {
            for ending in record.endings.iter().cloned() {
                results.push(PastGame { saved: record.game.saved_with(&ending.moves), ending });
            }
        }
        // Earlier releases had only seconds, and names that keep one second's results in order.
        results.sort_by_cached_key(|past| (past.ending.time, past.ending.name.clone()));
        Some(results)
    }

    /// Where the texts of games are, readable or not.
    pub(super) fn locations(&self) -> BTreeSet<&Location> {
        let readable = self.by_id.values().flat_map(|stored| &stored.locations);
        readable.chain(self.unreadable.keys()).collect()
    }

    /// A sentence for each text that cannot be read.
    pub(super) fn faults(&self) -> impl Iterator<Item = (&Location, String)> {
        self.unreadable.iter().map(|(location, cause)| {
            (location, format!("the kept game {} is left out: {cause}", quote(location.name())))
        })
    }

    /// The same, each only once.
    pub(crate) fn new_faults(&mut self) -> Vec<String> {
        let new = self.faults().filter(|(location, _)| !self.told.contains(location));
        let mut faults = Vec::from_iter(new.map(|(_, fault)| fault));
        self.told.extend(self.unreadable.keys().cloned());
        faults.extend(self.listing_fault.clone());
        faults
    }

    fn store(&self, location: &Location) -> Store {
        match location {
            Location::Games(_) => self.stores.games.clone(),
            Location::Progress(_) => self.stores.progress.clone(),
        }
    }

    /// Takes in what other programs have added or removed.
    pub(crate) fn refresh(&mut self) {
        // A text that is gone before it is read has a successor, which a new list has.
        const MOST_LISTS: usize = 5;

        for _ in 0..MOST_LISTS {
            if self.read_new_texts() {
                break;
            }
        }
    }

    /// Says whether every text that was listed was still there.
    fn read_new_texts(&mut self) -> bool {
        let (names, error) = self.stores.games.list();
        self.listing_fault = error.map(|error| format!("your games cannot be read: {error}"));
        let mut listed = BTreeSet::from_iter(names.into_iter().map(Location::Games));
        // No new game comes among the progress entries, which are many.
        if std::mem::replace(&mut self.has_been_read, true) {
            listed.extend(self.seen.range(Location::Progress(String::new())..).cloned());
        } else {
            listed.extend(self.stores.progress.list().0.into_iter().map(Location::Progress));
        }
        if listed == self.seen {
            return true;
        }
        let mut found = Vec::new();
        let mut is_whole = true;
        for location in listed.difference(&self.seen) {
            let read = match self.store(location).read(location.name()) {
                Ok(text) => location.read(&text),
                Err(error) if error.kind() == io::ErrorKind::NotFound => {
                    is_whole = false;
                    None
                }
                // The progress reports its own.
                Err(_) if matches!(location, Location::Progress(_)) => None,
                Err(error) => Some(Err(error.to_string())),
            };
            match read {
                Some(Ok(game)) => found.push((game, location.clone())),
                Some(Err(cause)) => _ = self.unreadable.insert(location.clone(), cause),
                None => {}
            }
        }
        for (record, locations) in records_in(found) {
            let record = self.merged_with_own(record);
            self.hold(record).locations.extend(locations);
        }
        self.seen = listed;
        self.forget_what_is_gone();
        is_whole
    }

    fn forget_what_is_gone(&mut self) {
        self.unreadable.retain(|location, _| self.seen.contains(location));
        self.by_id.retain(|_, Stored { record, locations }| {
            locations.retain(|location| self.seen.contains(location));
            // One that is deleted may have given up its room, and can still be brought back.
            let stays = !locations.is_empty() || record.is_deleted;
            self.have_results_changed |= !stays;
            stays
        });
    }

    fn merged_with_own(&self, mut record: Record) -> Record {
        // Only damage can give two games one id.
        while self.get(&record.id).is_some_and(|own| own.game.start != record.game.start) {
            record.id = GameId::of_text(&record.id.to_string());
        }
        match self.get(&record.id) {
            Some(own) => own.merged(&record),
            None => record,
        }
    }

    /// Makes `record` its game's, in memory.
    fn hold(&mut self, record: Record) -> &mut Stored {
        let old = self.by_id.remove(&record.id);
        let old_results = old.as_ref().map_or(&[][..], |old| old.record.results());
        self.have_results_changed |= old_results != record.results();
        let locations = old.map(|old| old.locations).unwrap_or_default();
        self.by_id.entry(record.id.clone()).or_insert(Stored { record, locations })
    }

    /// The milliseconds since 1970, or one more than the last time if that is later.
    pub(crate) fn now(&mut self) -> u64 {
        self.last_time = milliseconds().max(self.last_time + 1);
        self.last_time
    }

    /// A revision that is after all of a game's, whatever clocks they came from.
    fn revision_after(&mut self, record: &Record) -> u64 {
        let stored = self.get(&record.id).map_or(0, |stored| stored.revision);
        self.now().max(stored.max(record.revision).saturating_add(1))
    }

    /// Stores a game that has been changed here, and gives it its new revision. What cannot be written
    /// is kept for this run.
    pub(crate) fn save(&mut self, record: &mut Record) -> io::Result<()> {
        record.revision = self.revision_after(record);
        record.time = record.revision;
        self.write(record)
    }

    /// `None` if there is no such game.
    pub(crate) fn set_deleted(&mut self, id: &GameId, is_deleted: bool) -> Option<io::Result<()>> {
        let mut record = self.get(id)?.clone();
        record.revision = self.revision_after(&record);
        record.is_deleted = is_deleted;
        Some(self.write(&mut record))
    }

    /// Merges in a game from elsewhere, and says whether it brought anything.
    pub(crate) fn add(&mut self, record: Record) -> io::Result<bool> {
        let mut merged = self.merged_with_own(record);
        if self.get(&merged.id) == Some(&merged) {
            return Ok(false);
        }
        self.write(&mut merged).map(|()| true)
    }

    fn write(&mut self, record: &mut Record) -> io::Result<()> {
        while self.seen.contains(&Location::Games(name_of(record))) {
            record.revision = record.revision.wrapping_add(1);
        }
        let name = name_of(record);
        let text = record.text();
        self.hold(record.clone());
        let mut written = self.stores.games.add(&name, &text);
        if written.is_err() && self.give_up_deleted_games() {
            written = self.stores.games.add(&name, &text);
        }
        // After a failure, the last state that could be written must stay.
        let is_needed = |location: &Location| written.is_err() && self.lasts(location);
        let (mut locations, old): (Vec<_>, _) =
            self.locations_of(&record.id).iter().cloned().partition(is_needed);
        self.remove_texts(old);
        locations.push(Location::Games(name));
        self.seen.extend(locations.iter().cloned());
        self.by_id.entry(record.id.clone()).and_modify(|stored| stored.locations = locations);
        written
    }

    fn remove_texts(&mut self, locations: Vec<Location>) {
        for location in locations {
            // Another tab may have removed it first. One that stays is merged in the next run.
            if self.store(&location).remove(location.name()).is_ok() {
                self.seen.remove(&location);
            }
        }
    }

    /// Makes room in a storage that is full, and says whether there was any to make.
    fn give_up_deleted_games(&mut self) -> bool {
        let deleted = self.by_id.values_mut().filter(|stored| stored.record.is_deleted);
        let locations =
            Vec::from_iter(deleted.flat_map(|stored| std::mem::take(&mut stored.locations)));
        let has_any = !locations.is_empty();
        self.remove_texts(locations);
        has_any
    }

    /// Removes the games that were deleted long ago, and gives them.
    pub(crate) fn expire(&mut self) -> Vec<Record> {
        let is_expired = |_: &GameId, Stored { record, .. }: &mut Stored| {
            record.is_deleted && record.revision.saturating_add(DELETED_FOR) < milliseconds()
        };
        let expired = self.by_id.extract_if(.., is_expired);
        let (records, locations): (_, Vec<_>) =
            expired.map(|(_, Stored { record, locations })| (record, locations)).unzip();
        self.remove_texts(locations.concat());
        records
    }

    /// Removes the damaged texts that `good` is a copy of, or a later state of. `names` are those that
    /// it had in its file. Says whether there were any.
    pub(super) fn mend(&mut self, good: &Record, names: &[Location]) -> bool {
        let is_copy = |location: &Location| {
            let is_its = location.name().ends_with(&good.id.to_string());
            let time = earlier::time_in(location.name());
            time.is_some_and(|time| time == good.revision || is_its && time < good.revision)
        };
        let unreadable = self.unreadable.keys().filter(|own| names.contains(own) || is_copy(own));
        // An entry is its game's only while it can be read.
        let own = self.locations_of(&good.id);
        let entries = good.endings.iter().map(|ending| Location::Progress(ending.name.clone()));
        let lost = entries.filter(|entry| self.seen.contains(entry) && !own.contains(entry));
        let mended = BTreeSet::from_iter(unreadable.cloned().chain(lost));
        self.unreadable.retain(|location, _| !mended.contains(location));
        let has_any = !mended.is_empty();
        self.remove_texts(Vec::from_iter(mended));
        has_any
    }
}
