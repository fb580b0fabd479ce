//! A player's rating, finished games and exercises, kept between runs and shared by front ends.

mod entry;
mod shelf;
mod summary;

use std::collections::{BTreeMap, BTreeSet};
use std::hash::{BuildHasher, RandomState};
use std::io;

use connect4_core::text::printable;
use connect4_core::{Side, Size};

pub use shelf::{Folder, Shelf};
pub use summary::{PastGame, Rating, Summary};

use super::{SavedGame, Seat, Session};
use crate::coach::puzzle::Streak;
use crate::coach::review::{Grade, Review};
use crate::coach::training::{Exercise, Practice};
use crate::platform::{SystemTime, UNIX_EPOCH};
use crate::player::Strategy;
use entry::{Entry, Event};

/// The seconds since 1970.
pub fn now() -> u64 {
    SystemTime::now().duration_since(UNIX_EPOCH).map_or(0, |since| since.as_secs())
}

/// Progress, and the shelf that it is kept on. The default has none, and lasts for one run.
///
/// What cannot be stored is still counted for this run, and the error says why.
#[derive(Debug, Default)]
pub struct Progress {
    shelf: Option<Box<dyn Shelf>>,
    is_read_only: bool,
    /// By name, which starts with the time.
    entries: BTreeMap<String, Entry>,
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
        for gone in self.stored.extract_if(.., |name| names.binary_search(name).is_err()) {
            self.entries.remove(&gone);
        }
        names.retain(|name| !self.stored.contains(name));
        let mut faults = Vec::new();
        for name in names {
            let entry = shelf
                .read(&name)
                .map_err(|error| error.to_string())
                .and_then(|text| Entry::read(&text));
            self.stored.insert(name.clone());
            match entry {
                Ok(entry) => _ = self.entries.insert(name, entry),
                Err(cause) => {
                    faults.push(printable(&format!("left out of your progress: {name}: {cause}")))
                }
            }
        }
        self.sum_up();
        faults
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
        let saved = session.to_saved();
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
        self.add(Event::Game { saved: saved.to_string(), player, opponent, adaptive })
            .map(|()| true)
    }

    /// Keeps the mistakes that people made in a past game, to come back as exercises.
    pub fn note_review(
        &mut self,
        name: &str,
        saved: &SavedGame,
        review: &Review,
    ) -> io::Result<()> {
        let errors =
            review.moves().iter().filter(|played| played.grade().is_some_and(Grade::is_error));
        let own = errors.filter(|played| *saved.seat(played.board.to_move()) == Seat::Human);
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

    /// Removes a past game, with its result and its mistakes.
    pub fn delete_game(&mut self, name: &str) -> io::Result<()> {
        let is_about = |other: &String, entry: &Entry| {
            other == name || matches!(&entry.event, Event::Review { game, .. } if game == name)
        };
        let names: Vec<_> = self
            .entries
            .iter()
            .filter(|(other, entry)| is_about(other, entry))
            .map(|(name, _)| name.clone())
            .collect();
        for name in names {
            if let Some(shelf) =
                self.shelf.as_mut().filter(|_| !self.is_read_only && self.stored.contains(&name))
            {
                shelf.remove(&name)?;
            }
            self.entries.remove(&name);
            self.sum_up();
        }
        Ok(())
    }

    fn add(&mut self, event: Event) -> io::Result<()> {
        let entry = Entry::new(now(), event);
        // The count keeps one second's entries in order, and the random part keeps programs apart.
        let unique = RandomState::new().hash_one(SystemTime::now()) as u32;
        let name = format!("{:012}-{:06}-{unique:08x}", entry.time, self.entries.len());
        let text = serde_json::to_string(&entry)?;
        self.entries.insert(name.clone(), entry);
        self.sum_up();
        if let Some(shelf) = self.shelf.as_mut().filter(|_| !self.is_read_only) {
            shelf.add(&name, &text)?;
            self.stored.insert(name);
        }
        Ok(())
    }

    fn sum_up(&mut self) {
        self.summary = Summary::default();
        self.entries.iter().for_each(|(name, entry)| self.summary.add(name, entry));
    }
}
