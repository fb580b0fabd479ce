//! A player's rating, finished games and exercises, kept between runs and shared by front ends.

mod entry;
mod schedule;
mod shelf;
mod summary;

use std::collections::{BTreeMap, BTreeSet};
use std::hash::{BuildHasher, RandomState};
use std::io;

use connect4_core::text::printable;
use connect4_core::{Side, Size};

pub use shelf::{Folder, Shelf};
pub use summary::{PastGame, Rating, Summary, Try};

use super::{SavedGame, Seat, Session};
use crate::coach::puzzle::Streak;
use crate::coach::review::Review;
use crate::coach::training::{Exercise, Practice};
use crate::platform::{SystemTime, UNIX_EPOCH};
use crate::player::Strategy;
use entry::{Entry, Event};

/// The seconds since 1970.
pub fn now() -> u64 {
    SystemTime::now().duration_since(UNIX_EPOCH).map_or(0, |since| since.as_secs())
}

/// What keeps the names of two programs' entries apart.
fn unique() -> String {
    format!("{:08x}", RandomState::new().hash_one(SystemTime::now()) as u32)
}

/// Progress, and the shelf that it is kept on. The default has none, and lasts for one run.
///
/// What cannot be stored is still counted for this run, and the error says why.
#[derive(Debug, Default)]
pub struct Progress {
    shelf: Option<Box<dyn Shelf>>,
    is_read_only: bool,
    /// The text of each readable entry, which takes far less room than what it says. By name, which
    /// starts with the time.
    entries: BTreeMap<String, String>,
    /// The names that were seen on the shelf, readable or not.
    stored: BTreeSet<String>,
    summary: Summary,
    streak: Streak,
}

impl Progress {
    /// Progress on `shelf`. Call [`refresh`](Self::refresh) to read it.
    pub fn on(shelf: impl Shelf + 'static) -> Self {
        Self { shelf: Some(Box::new(shelf)), ..Self::default() }
    }

    /// Reads the shelf, but never changes it.
    #[must_use]
    pub fn read_only(self) -> Self {
        Self { is_read_only: true, ..self }
    }

    /// Takes in what other programs have added or removed. Gives a message for each entry that is
    /// newly found unreadable; those are left as they are.
    pub fn refresh(&mut self) -> Vec<String> {
        let Some(shelf) = &self.shelf else { return Vec::new() };
        let mut names = match shelf.names() {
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
        let mut found = Vec::new();
        for name in names {
            found.push((name.clone(), shelf.read(&name).map_err(|error| error.to_string())));
            self.stored.insert(name);
        }
        for (name, text) in found {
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
            self.summary.add(&name, entry);
        }
        self.entries.insert(name, text);
        is_latest
    }

    /// Why `text` is not an entry, if it is not.
    #[doc(hidden)]
    pub fn check_entry(text: &str) -> Result<(), String> {
        Entry::read(text).map(drop)
    }

    /// What it all adds up to.
    pub fn summary(&self) -> &Summary {
        &self.summary
    }

    /// The exercises solved in a row in this run.
    pub fn streak(&self) -> Streak {
        self.streak
    }

    /// What `strategy` comes to for this player: `adaptive` is a level, and the others themselves.
    pub fn resolve(&self, strategy: Strategy) -> Strategy {
        match strategy {
            Strategy::Adaptive => Strategy::Level(self.summary.adaptive.level()),
            other => other,
        }
    }

    /// Keeps the session's game if it has just ended and a person played in it. Says whether it did.
    pub fn note_game(&mut self, session: &mut Session) -> io::Result<bool> {
        let Some(is_fair) = session.take_ending().filter(|_| session.has_human()) else {
            return Ok(false);
        };
        self.add_game(&session.to_saved(), is_fair, &unique()).map(|()| true)
    }

    /// Keeps a finished game, under a name that ends in `tag`.
    #[doc(hidden)]
    pub fn add_game(&mut self, saved: &SavedGame, is_fair: bool, tag: &str) -> io::Result<()> {
        let computer = |side| match saved.seat(side) {
            Seat::Computer(strategy) => Some((side, *strategy)),
            _ => None,
        };
        let computer = Side::BOTH.into_iter().find_map(computer);
        let is_usual =
            saved.game().start().ply() == 0 && saved.game().board().size() == Size::STANDARD;
        let opponent = match computer.map(|(_, strategy)| self.resolve(strategy)) {
            Some(Strategy::Level(level)) if is_fair && is_usual => Some(level.elo()),
            _ => None,
        };
        let player = computer.map(|(side, _)| side.opponent());
        let adaptive = matches!(computer, Some((_, Strategy::Adaptive)));
        self.add_as(tag, Event::Game { saved: saved.to_string(), player, opponent, adaptive })
    }

    /// Keeps the mistakes that people made in a past game, to come back as exercises.
    pub fn note_review(
        &mut self,
        name: &str,
        saved: &SavedGame,
        review: &Review,
    ) -> io::Result<()> {
        let slips = review.moves().iter().filter(|played| played.is_slip());
        // An exercise needs the scores, which a move with no judgement is too hard for.
        let own = slips
            .filter(|played| played.judgement.is_some())
            .filter(|played| *saved.seat(played.board.to_move()) == Seat::Human);
        self.add(Event::Review {
            game: name.to_owned(),
            mistakes: own.map(Exercise::of_mistake).collect(),
        })
    }

    /// Keeps the result of a practice, if the step from `before` to `after` settled it.
    pub fn note_practice(&mut self, before: Option<&Practice>, after: &Practice) -> io::Result<()> {
        // A drill that has had a hint can still slip, and that position should come back.
        let is_news = before
            .is_none_or(|before| before.result().is_none() || before.lesson() != after.lesson());
        let Some(flawless) = after.result().filter(|_| is_news) else { return Ok(()) };
        self.streak.note(flawless, true);
        self.add(Event::Practice { exercise: Box::new(after.lesson().clone()), flawless })
    }

    /// The names of a past game's entry and of those with its mistakes.
    #[doc(hidden)]
    pub fn entries_about(&self, name: &str) -> Vec<String> {
        let is_its_review = |text: &str| {
            text.contains(name)
                && matches!(Entry::read(text), Ok(Entry { event: Event::Review { game, .. }, .. }) if game == name)
        };
        let about =
            self.entries.iter().filter(|(other, text)| *other == name || is_its_review(text));
        about.map(|(name, _)| name.clone()).collect()
    }

    /// Removes a past game, with its result and its mistakes.
    pub fn delete_game(&mut self, name: &str) -> io::Result<()> {
        let removed = self.entries_about(name).into_iter().try_for_each(|name| {
            if let Some(shelf) = &mut self.shelf
                && !self.is_read_only
                && self.stored.contains(&name)
            {
                shelf.remove(&name)?;
            }
            self.entries.remove(&name);
            Ok(())
        });
        self.sum_up();
        removed
    }

    fn add(&mut self, event: Event) -> io::Result<()> {
        self.add_as(&unique(), event)
    }

    fn add_as(&mut self, tag: &str, event: Event) -> io::Result<()> {
        let entry = Entry::new(now(), event);
        // The count keeps one second's entries in order.
        let name = format!("{:012}-{:06}-{tag}", entry.time, self.entries.len());
        let text = serde_json::to_string(&entry)?;
        if !self.append(name.clone(), text.clone(), &entry) {
            self.sum_up();
        }
        if let Some(shelf) = &mut self.shelf
            && !self.is_read_only
        {
            shelf.add(&name, &text)?;
            self.stored.insert(name);
        }
        Ok(())
    }

    fn sum_up(&mut self) {
        self.summary = Summary::default();
        for (name, text) in &self.entries {
            Entry::read(text).iter().for_each(|entry| self.summary.add(name, entry));
        }
    }
}
