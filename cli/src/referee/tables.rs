//! Showing the standings.

use std::cmp::Reverse;

use comfy_table::{CellAlignment, Table, presets};
use connect4_arena::{Results, Standings};
use connect4_core::text::{count, printable};
use serde_json::{Value, json};

use crate::output::{BOLD, styled};

const CAUSES_SHOWN: usize = 5;
/// The one column of a table that is not of numbers.
const NAMES_COLUMN: usize = 1;

const RANKING_HEADER: [&str; 8] =
    ["", "player", "points", "wins", "draws", "losses", "forfeits", "slowest"];

/// The standings, with the players' names.
pub(super) struct Tables<'a> {
    pub standings: &'a Standings,
    pub names: Vec<&'a str>,
}

impl Tables<'_> {
    /// A line for each of each player's commonest causes of forfeit.
    pub(super) fn forfeits(&self) -> Vec<String> {
        let mut lines = Vec::new();
        for (name, results) in self.names.iter().zip(&self.standings.results) {
            let mut causes = Vec::from_iter(&results.forfeits);
            causes.sort_by_key(|&(_, &games)| Reverse(games));
            for (cause, &games) in causes.into_iter().take(CAUSES_SHOWN) {
                let games = count(games, "game");
                lines.push(format!("{} forfeited {games}: {cause}", printable(name)));
            }
        }
        lines
    }

    pub(super) fn to_json(&self) -> Value {
        let players = self.standings.ranked().into_iter().map(|(player, rating)| {
            let results = &self.standings.results[player];
            json!({
                "name": self.names[player],
                "points": results.points,
                "wins": results.wins,
                "draws": results.draws,
                "losses": results.losses,
                "forfeits": results.forfeits.values().sum::<usize>(),
                "slowest": results.slowest.as_secs_f64(),
                "elo": rating.elo.round() as i64,
                "elo_margin": rating.margin.round() as i64,
            })
        });
        players.collect()
    }

    pub(super) fn ranking(&self, is_a_class: bool) -> String {
        // A class's report has the ratings, where they say something.
        let has_ratings = !is_a_class;
        let mut table = Table::new();
        table.set_header(RANKING_HEADER.into_iter().chain(has_ratings.then_some("Elo (95%)")));
        for (place, (player, rating)) in (1..).zip(self.standings.ranked()) {
            let Results { points, wins, draws, losses, forfeits, slowest, .. } =
                &self.standings.results[player];
            // Elsewhere a cross table goes by these numbers, and needs one for each player.
            let place = if is_a_class { self.standings.rank(player) } else { place };
            let mut row = vec![place.to_string(), printable(self.names[player])];
            let forfeits = forfeits.values().sum();
            row.extend([points, wins, draws, losses, &forfeits].map(usize::to_string));
            row.push(format!("{:.3} s", slowest.as_secs_f64()));
            row.extend(has_ratings.then(|| rating.to_string()));
            table.add_row(row);
        }
        laid_out(table)
    }

    pub(super) fn cross_table(&self) -> String {
        let won = &self.standings.won;
        let ranked = self.standings.ranked();
        let mut table = Table::new();
        let mut header = vec![String::new(), "games won".to_owned()];
        header.extend((1..=ranked.len()).map(|place| format!("v {place}")));
        table.set_header(header);
        for (place, &(player, _)) in (1..).zip(&ranked) {
            let mut row = vec![place.to_string(), printable(self.names[player])];
            row.extend(ranked.iter().map(|&(other, _)| match other == player {
                true => ".".to_owned(),
                false => format!("{}-{}", won[player][other], won[other][player]),
            }));
            table.add_row(row);
        }
        laid_out(table)
    }
}

fn laid_out(mut table: Table) -> String {
    table.load_preset(presets::NOTHING);
    for (at, column) in table.column_iter_mut().enumerate() {
        column.set_padding((if at == 0 { 0 } else { 2 }, 0));
        let alignment = if at == NAMES_COLUMN { CellAlignment::Left } else { CellAlignment::Right };
        column.set_cell_alignment(alignment);
    }
    let text = table.to_string();
    let (header, rows) = text.split_once('\n').unwrap_or_default();
    format!("{}\n{rows}", styled(BOLD, header))
}
