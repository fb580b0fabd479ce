//! Adding results up, and showing them.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::time::Duration;

use connect4_core::Side;
use connect4_core::text::{count, printable};
use connect4_solver::internal::arena::{Ledger, Rating};
use serde_json::{Value, json};

use super::game::Record;
use crate::output::{BOLD, styled};

const CAUSES_SHOWN: usize = 5;

/// One player's results. A forfeit is also a loss, and a win for the opponent.
#[derive(Clone, Default)]
pub(super) struct Row {
    name: String,
    points: usize,
    pub wins: usize,
    pub draws: usize,
    pub losses: usize,
    forfeits: usize,
    /// How often each cause cost it a game.
    causes: BTreeMap<String, usize>,
    slowest: Duration,
}

pub(super) struct Standings {
    pub rows: Vec<Row>,
    /// What each player took from each other: 1 for a win and a half for a draw.
    won: Vec<Vec<f64>>,
    pub ledger: Ledger,
}

impl Standings {
    pub(super) fn new(names: &[String]) -> Self {
        let rows = names.iter().map(|name| Row { name: name.clone(), ..Row::default() }).collect();
        let won = vec![vec![0.0; names.len()]; names.len()];
        Self { rows, won, ledger: Ledger::new(names.len()) }
    }

    /// Counts a game, unless it is a repeat. If it finishes a pair which is no mere repeat, gives X's
    /// points in the pair.
    pub(super) fn add(&mut self, record: &Record) -> Option<f64> {
        let is_repeat = self.ledger.is_repeat(record.players, &record.game);
        for side in Side::BOTH {
            let player = record.players[side.index()];
            let opponent = record.players[side.opponent().index()];
            let row = &mut self.rows[player];
            row.slowest = row.slowest.max(record.slowest[side.index()]);
            if is_repeat {
                continue;
            }
            let lost = record.winner() == Some(side.opponent());
            row.points += record.points(side);
            row.wins += usize::from(record.winner() == Some(side));
            row.draws += usize::from(record.winner().is_none());
            row.losses += usize::from(lost);
            row.forfeits += usize::from(lost && record.forfeit.is_some());
            if let Some(fault) = record.forfeit.as_ref().filter(|_| lost) {
                *row.causes.entry(fault.to_string()).or_default() += 1;
            }
            self.won[player][opponent] += record.share(side);
        }
        self.ledger.add(record.players, &record.game, record.winner())
    }

    /// A line for each of each player's commonest causes of forfeit.
    pub(super) fn forfeits(&self) -> Vec<String> {
        let mut lines = Vec::new();
        for row in &self.rows {
            let mut causes: Vec<_> = row.causes.iter().collect();
            causes.sort_by_key(|&(_, &games)| Reverse(games));
            for (cause, &games) in causes.into_iter().take(CAUSES_SHOWN) {
                lines.push(format!(
                    "{} forfeited {}: {cause}",
                    printable(&row.name),
                    count(games, "game")
                ));
            }
        }
        lines
    }

    /// Each player's place in the list, row and rating: most points first, then most wins.
    fn ranked(&self) -> Vec<(usize, &Row, Rating)> {
        let rated = self.rows.iter().zip(self.ledger.ratings());
        let mut ranked: Vec<_> =
            rated.enumerate().map(|(player, (row, rating))| (player, row, rating)).collect();
        ranked.sort_by_key(|(_, row, _)| Reverse((row.points, row.wins)));
        ranked
    }

    pub(super) fn to_json(&self) -> Value {
        let one = |(_, row, rating): (usize, &Row, Rating)| {
            json!({
                "name": row.name,
                "points": row.points,
                "wins": row.wins,
                "draws": row.draws,
                "losses": row.losses,
                "forfeits": row.forfeits,
                "slowest": row.slowest.as_secs_f64(),
                "elo": rating.elo.round() as i64,
                "elo_margin": rating.margin.round() as i64,
            })
        };
        self.ranked().into_iter().map(one).collect()
    }

    pub(super) fn ranking(&self) -> String {
        let header =
            ["", "player", "points", "wins", "draws", "losses", "forfeits", "slowest", "Elo (95%)"];
        let row = |(place, (_, row, rating)): (usize, (usize, &Row, Rating))| {
            let mut cells = vec![place.to_string(), printable(&row.name)];
            cells.extend(
                [row.points, row.wins, row.draws, row.losses, row.forfeits]
                    .map(|number| number.to_string()),
            );
            cells.extend([format!("{:.3} s", row.slowest.as_secs_f64()), rating.to_string()]);
            cells
        };
        table(header.map(str::to_owned).into(), (1..).zip(self.ranked()).map(row).collect())
    }

    pub(super) fn cross_table(&self) -> String {
        let ranked = self.ranked();
        let places = (1..=ranked.len()).map(|place| format!("v {place}"));
        let row = |(place, &(player, row, _)): (usize, &(usize, &Row, Rating))| {
            let against = ranked.iter().map(|&(other, ..)| match other == player {
                true => ".".to_owned(),
                false => format!("{}-{}", self.won[player][other], self.won[other][player]),
            });
            [place.to_string(), printable(&row.name)].into_iter().chain(against).collect()
        };
        table(
            [String::new(), "games won".to_owned()].into_iter().chain(places).collect(),
            (1..).zip(&ranked).map(row).collect(),
        )
    }
}

/// Lines cells up: the second column, of names, to the left, and the others to the right.
fn table(header: Vec<String>, rows: Vec<Vec<String>>) -> String {
    let width = |at: usize| {
        rows.iter().chain([&header]).map(|row| row[at].chars().count()).max().unwrap_or(0)
    };
    let widths: Vec<_> = (0..header.len()).map(width).collect();
    let line = |row: &Vec<String>| {
        let cell = |(at, (cell, &width)): (usize, (&String, &usize))| match at {
            1 => format!("{cell:<width$}"),
            _ => format!("{cell:>width$}"),
        };
        row.iter().zip(&widths).enumerate().map(cell).collect::<Vec<_>>().join("  ")
    };
    std::iter::once(styled(BOLD, line(&header)))
        .chain(rows.iter().map(line))
        .collect::<Vec<_>>()
        .join("\n")
}
