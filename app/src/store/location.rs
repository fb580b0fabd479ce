//! Where the text of a game stands, and reading whichever version is there.

use super::Record;
use super::earlier::{self, OldGame};
use super::record::VERSION;
use crate::texts::{too_new, version_of};

/// Where a text is stored, and its name.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Location {
    Games(String),
    /// Earlier releases kept results here.
    Progress(String),
}

/// What a stored text holds.
pub(super) enum Found {
    Record(Record),
    Old(OldGame),
}

impl Location {
    pub(super) fn name(&self) -> &str {
        let (Self::Games(name) | Self::Progress(name)) = self;
        name
    }

    /// `None` if `text` is a progress entry that is no game.
    pub(super) fn read(&self, text: &str) -> Option<Result<Found, String>> {
        match self {
            Self::Progress(name) => Some(OldGame::of_entry(name, text)?.map(Found::Old)),
            Self::Games(name) => Some(version_of(text).and_then(|version| match version {
                Some(VERSION) => Record::read(text).map(Found::Record),
                None | Some(2) => OldGame::of_kept(name, text, version).map(Found::Old),
                Some(other) => Err(too_new(other)),
            })),
        }
    }
}

/// The records in what was found, each with its locations. Two may be states of one game.
pub(super) fn records_in(found: Vec<(Found, Location)>) -> Vec<(Record, Vec<Location>)> {
    let mut records = Vec::new();
    let mut old = Vec::new();
    for (found, location) in found {
        match found {
            Found::Record(record) => records.push((record, vec![location])),
            Found::Old(game) => old.push(OldGame { locations: vec![location], ..game }),
        }
    }
    records.extend(earlier::joined(old));
    records
}

/// The name that a record is stored under.
pub(super) fn name_of(record: &Record) -> String {
    format!("{:015}-{}", record.revision, record.id)
}
