//! Each player's line of the standings, which the pages and the spreadsheet share.

use std::collections::HashSet;

use connect4_app::session::Seat;
use connect4_arena::rating::Rating;
use connect4_arena::{Results, Standings};
use connect4_core::text::printable;

use crate::referee::Lineup;

pub(super) const PAGE_PREFIX: &str = "entry-";
/// With a wider margin, a rating cannot tell apart two players of whom one would take 70% from the other.
const WIDEST_MARGIN: f64 = 150.0;
const LONGEST_SLUG: usize = 40;

pub(super) struct Row {
    /// It has no control characters.
    pub name: String,
    /// The name of its page's file.
    pub page: String,
    /// Its place in the list of players, and its rank, unless it is excluded.
    pub place: Option<usize>,
    pub rank: Option<usize>,
    pub results: Results,
    /// Only where its interval says something.
    pub rating: Option<Rating>,
    /// Its file or folder, if it is an entry.
    pub path: Option<String>,
    pub is_built_in: bool,
    pub exclusion: Option<String>,
}

impl Row {
    pub(super) fn games(&self) -> usize {
        self.results.wins + self.results.draws + self.results.losses
    }

    pub(super) fn forfeits(&self) -> usize {
        self.results.forfeits.values().sum()
    }

    pub(super) fn elo(&self) -> String {
        self.rating
            .map(|rating| format!("{:+} ± {:.0}", rating.elo.round() as i64, rating.margin))
            .unwrap_or_default()
    }

    /// What went wrong for it, in a clause, if anything did.
    pub(super) fn trouble(&self) -> Option<&str> {
        let commonest = self.results.forfeits.iter().max_by_key(|&(_, games)| games);
        let excluded = self.exclusion.as_ref().and_then(|reason| reason.lines().next());
        excluded.or(commonest.map(|(cause, _)| cause.as_str()))
    }
}

/// The players in their order, and then the entries that are excluded. Equal results share a rank.
pub(super) fn of(lineup: &Lineup<'_>, standings: &Standings) -> Vec<Row> {
    let mut pages = HashSet::new();
    // A page keeps its name whatever the results are.
    let names = lineup
        .entrants
        .iter()
        .map(|own| &own.name)
        .chain(lineup.excluded.iter().map(|own| &own.name));
    let pages = Vec::from_iter(names.map(|name| page_for(name, &mut pages)));
    let mut rows = Vec::new();
    for (place, rating) in standings.ranked() {
        let (entrant, results) = (&lineup.entrants[place], &standings.results[place]);
        let path = match &entrant.seat {
            Seat::Program(path) if entrant.entry.is_some() => Some(path.clone()),
            _ => None,
        };
        rows.push(Row {
            name: printable(&entrant.name),
            page: pages[place].clone(),
            place: Some(place),
            rank: Some(standings.rank(place)),
            results: results.clone(),
            rating: (rating.margin <= WIDEST_MARGIN && standings.games() > 0).then_some(rating),
            path,
            is_built_in: matches!(entrant.seat, Seat::Computer(_)),
            exclusion: None,
        });
    }
    for (exclusion, page) in lineup.excluded.iter().zip(&pages[lineup.entrants.len()..]) {
        rows.push(Row {
            name: printable(&exclusion.name),
            page: page.clone(),
            place: None,
            rank: None,
            results: Results::default(),
            rating: None,
            path: Some(exclusion.path.to_string_lossy().into_owned()),
            is_built_in: false,
            exclusion: Some(exclusion.reason.clone()),
        });
    }
    rows
}

/// A file's name that any system takes, and that is not among those `taken`.
fn page_for(name: &str, taken: &mut HashSet<String>) -> String {
    let lower = name.to_lowercase();
    let words = Vec::from_iter(
        lower.split(|own: char| !own.is_alphanumeric()).filter(|word| !word.is_empty()),
    );
    let slug = String::from_iter(words.join("-").chars().take(LONGEST_SLUG));
    let suffixes = [String::new()].into_iter().chain((2..).map(|number| format!("-{number}")));
    let mut pages = suffixes.map(|suffix| format!("{PAGE_PREFIX}{slug}{suffix}.html"));
    pages.find(|page| taken.insert(page.clone())).unwrap_or_default()
}
