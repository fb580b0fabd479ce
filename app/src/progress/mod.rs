//! A player's exercises and mistakes, kept between runs and shared by front ends, and what they and
//! the results of games add up to.

mod entry;
mod schedule;
mod summary;

use std::collections::{BTreeMap, BTreeSet};
use std::hash::{BuildHasher, RandomState};
use std::io;

use connect4_coach::review::{Move, Review};
use connect4_coach::training::{Exercise, Practice};
use connect4_core::text::printable;
use web_time::{SystemTime, UNIX_EPOCH};

use crate::session::Seat;
use crate::texts::{Store, TextStore};
use entry::Event;

pub(crate) use entry::Entry;
pub use summary::{PastGame, Rating, Summary, Try};

pub(crate) const DAY: u64 = 24 * 3600;

/// The milliseconds since 1970.
pub(crate) fn milliseconds() -> u64 {
    SystemTime::now().duration_since(UNIX_EPOCH).map_or(0, |since| since.as_millis() as u64)
}

/// The seconds since 1970.
pub fn now() -> u64 {
    milliseconds() / 1000
}

/// Whether a move is a slip that can be an exercise. That needs the scores, which a move with no judgement is too hard for.
pub(crate) fn can_be_retried(played: &Move) -> bool {
    played.is_slip() && played.judgement.is_some()
}

/// What keeps the names of two programs' entries apart.
fn unique() -> String {
    format!("{:08x}", RandomState::new().hash_one(SystemTime::now()) as u32)
}

/// The entries, and the store that they are kept in.
///
/// What cannot be stored is still counted for this run, and the error says why.
#[derive(Debug, Default)]
pub struct Progress {
    store: Store,
    /// The text of each readable entry, which takes far less room than what it says. By name, which
    /// starts with the time.
    entries: BTreeMap<String, String>,
    /// The names that were seen in the store, readable or not.
    stored: BTreeSet<String>,
    summary: Summary,
}

impl Progress {
    /// Nothing is read until [`refresh`](Self::refresh).
    pub fn on(store: Store) -> Self {
        Self { store, ..Self::default() }
    }

    /// Gives it the results of the player's games, oldest first, in place of those that it had. A game's mistakes
    /// count only while the game is among them.
    pub fn set_games(&mut self, games: Vec<PastGame>) {
        if !self.summary.set_games(games) {
            self.sum_up();
        }
    }

    /// Takes in what other programs have added or removed. Gives a message for each entry that is
    /// newly found unreadable; those are left as they are.
    pub fn refresh(&mut self) -> Vec<String> {
        let mut names = match self.store.names() {
            Ok(names) => names,
            Err(error) => return vec![format!("your progress cannot be read: {error}")],
        };
        names.sort();
        if names.iter().eq(&self.stored) {
            return Vec::new();
        }
        let mut is_stale = false;
        for gone in self.stored.extract_if(.., |name| names.binary_search(name).is_err()) {
            is_stale |= self.entries.remove(&gone).is_some();
        }
        names.retain(|name| !self.stored.contains(name));
        let mut faults = Vec::new();
        for name in names {
            self.stored.insert(name.clone());
            let text = self.store.read(&name).map_err(|error| error.to_string());
            match text.and_then(|text| Ok((Entry::read(&text)?, text))) {
                Ok((entry, text)) => is_stale |= !self.append(name, text, &entry),
                Err(cause) => {
                    faults.push(printable(&format!("left out of your progress: {name}: {cause}")))
                }
            }
        }
        if is_stale {
            self.sum_up();
        }
        faults
    }

    /// Takes in an entry, and says whether the summary could simply go on with it.
    fn append(&mut self, name: String, text: String, entry: &Entry) -> bool {
        let is_latest = self.entries.last_key_value().is_none_or(|(latest, _)| *latest < name);
        if is_latest {
            self.summary.add(entry);
        }
        self.entries.insert(name, text);
        is_latest
    }

    /// Reads the entry with this name again at the next refresh, since it has been mended.
    pub fn reread(&mut self, name: &str) {
        self.stored.remove(name);
    }

    pub fn summary(&self) -> &Summary {
        &self.summary
    }

    /// Keeps the mistakes that people made in a past game, to come back as exercises.
    pub fn note_review(&mut self, past: &PastGame, review: &Review) -> io::Result<()> {
        let is_own = |played: &&Move| *past.saved.seat(played.board.to_move()) == Seat::Human;
        let slips = review.moves().iter().filter(|played| can_be_retried(played));
        let mistakes = slips.filter(is_own).map(Exercise::of_mistake).collect();
        self.add(Event::Review { game: past.ending.name.clone(), mistakes })
    }

    /// Keeps the result of a practice, if the step from `before` to `after` settled it.
    pub fn note_practice(&mut self, before: &Practice, after: &Practice) -> io::Result<()> {
        // A drill that has had a hint can still slip, and that position should come back.
        let is_news = before.result().is_none() || before.lesson() != after.lesson();
        let exercise = Box::new(after.lesson().clone());
        match after.result() {
            Some(flawless) if is_news => {
                let open = !after.is_solved() && after.awaits_move();
                self.add(Event::Practice { exercise, flawless, open })
            }
            _ if after.is_solved() && !before.is_solved() => self.add(Event::Solved { exercise }),
            _ => Ok(()),
        }
    }

    /// Removes the mistakes that were found in a game which is gone for good.
    pub fn remove_review(&mut self, name: &str) -> io::Result<()> {
        let is_its_review = |text: &str| {
            let is_its =
                |entry: Entry| matches!(entry.event, Event::Review { game, .. } if game == name);
            text.contains(name) && Entry::read(text).is_ok_and(is_its)
        };
        for (review, _) in self.entries.extract_if(.., |_, text| is_its_review(text)) {
            self.store.remove(&review)?;
        }
        Ok(())
    }

    fn add(&mut self, event: Event) -> io::Result<()> {
        let entry = Entry::new(now(), event);
        // The count keeps one second's entries in order.
        let name = format!("{:012}-{:06}-{}", entry.time, self.entries.len(), unique());
        let text = serde_json::to_string(&entry)?;
        if !self.append(name.clone(), text.clone(), &entry) {
            self.sum_up();
        }
        self.store.add(&name, &text)?;
        self.stored.insert(name);
        Ok(())
    }

    fn sum_up(&mut self) {
        let games = std::mem::take(&mut self.summary).games;
        self.summary.set_games(games);
        for text in self.entries.values() {
            Entry::read(text).iter().for_each(|entry| self.summary.add(entry));
        }
    }
}
