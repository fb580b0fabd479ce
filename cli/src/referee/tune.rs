//! Tuning the search player's weights by self-play.
//!
//! The method is simultaneous perturbation (Spall's SPSA). Every weight is nudged up or down at
//! random, that player meets its opposite from both sides of an opening, and the weights move a
//! little toward the winner's.

use std::time::Duration;

use anyhow::{Result, ensure};
use connect4_core::Side;
use connect4_solver::internal::arena::{Opening, Openings};
use connect4_solver::internal::parallel;
use connect4_solver::session::Seat;
use connect4_solver::{Cancel, Computer, SearchSettings, Strategy, Weight};
use rand::{RngExt, SeedableRng};
use serde_json::json;

use super::game::{Fixture, Record};
use super::standings::Standings;
use super::{Movers, Random};
use crate::interrupt;
use crate::options::{Common, MOST_THREADS, between, cores};
use crate::output::say;
use crate::progress::Progress;

/// The pairs of games between one change of the weights and the next.
const ROUND: usize = 32;

#[derive(clap::Args)]
pub(crate) struct TuneArgs {
    /// The depth to tune for, in plies
    #[arg(long, value_name = "PLIES", default_value = "4", value_parser = between(1, 20))]
    depth: usize,
    /// Games of self-play
    #[arg(long, value_name = "N", default_value = "4000", value_parser = between(1, 10_000_000))]
    games: usize,
    /// Games in the closing match against the starting weights
    #[arg(long, value_name = "N", default_value = "400", value_parser = between(1, 100_000))]
    test_games: usize,
    /// The weights to start from
    #[arg(long, value_name = "PLAYER", default_value = "search", value_parser = search_player)]
    from: SearchSettings,
    /// The length of the random openings, in plies [default: 6, or less on a small board]
    #[arg(long, value_name = "N", value_parser = between(0, 100))]
    openings: Option<usize>,
    /// Games to play at once [default: one per core]
    #[arg(short, long, value_name = "N", value_parser = between(1, MOST_THREADS))]
    jobs: Option<usize>,
    /// Print a JSON object
    #[arg(long)]
    json: bool,
}

fn search_player(text: &str) -> Result<SearchSettings> {
    match text.parse()? {
        Strategy::Search(settings) => Ok(settings),
        _ => anyhow::bail!("only a search player has weights, as in search:centre=20"),
    }
}

/// Two players and the opening that they play from both sides.
type Pairing = ([SearchSettings; 2], Opening);

struct Tuner<'a> {
    jobs: usize,
    cancel: &'a Cancel,
    openings: Openings,
    progress: Progress,
    played: usize,
    total: usize,
}

impl TuneArgs {
    pub(crate) fn run(self, common: &Common) -> Result<()> {
        let size = common.size()?;
        let mut random = Random::seed_from_u64(common.seed());
        let plies =
            self.openings.unwrap_or(if size.connect() > 2 { (size.cells() / 5).min(6) } else { 0 });
        let start = self.from.with_depth(self.depth);
        let pairs = self.games.div_ceil(2);
        let test_pairs = self.test_games.div_ceil(2);
        let (tuned, standings) = interrupt::catching(|cancel| -> Result<_> {
            let mut tuner = Tuner {
                jobs: self.jobs.unwrap_or_else(cores),
                cancel,
                openings: Openings::new(size, plies, random.random()),
                progress: Progress::bar("games"),
                played: 0,
                total: 2 * (pairs + test_pairs),
            };
            // The test's openings are drawn first, so that tuning avoids them while it can.
            let fresh =
                (0..test_pairs).map(|_| tuner.openings.another()).collect::<Result<Vec<_>, _>>()?;
            let tuned = tuner.tune(start, pairs, &mut random)?;
            let mut standings = Standings::new(&["tuned".to_owned(), "start".to_owned()]);
            let pairings = fresh.into_iter().map(|opening| ([tuned, start], opening));
            tuner.play(pairings, tuned, |records| {
                records.iter().for_each(|record| _ = standings.add(record))
            })?;
            Ok((tuned, standings))
        })?;
        let player = format!("{:#}", Strategy::Search(tuned));
        let row = &standings.rows[0];
        let lead = standings.ledger.lead().rating;
        let wins = row.wins;
        let draws = row.draws;
        let losses = row.losses;
        if self.json {
            let elo = lead.elo.round() as i64;
            let margin = lead.margin.round() as i64;
            return say!(
                "{}",
                json!({ "player": player, "wins": wins, "draws": draws, "losses": losses, "elo": elo, "elo_margin": margin })
            );
        }
        let verdict = match lead.elo {
            elo if elo > lead.margin => "stronger",
            elo if elo < -lead.margin => "weaker",
            _ => "not clearly different",
        };
        say!("Against the starting weights: {wins} won, {draws} drawn, {losses} lost")?;
        say!("Elo {lead} (95% interval): {verdict}\n{player}")
    }
}

impl Tuner<'_> {
    fn tune(
        &mut self,
        start: SearchSettings,
        pairs: usize,
        random: &mut Random,
    ) -> Result<SearchSettings> {
        let settings = |weights: &[f64]| {
            Weight::ALL.iter().zip(weights).fold(start, |settings, (&weight, value)| {
                settings.with_weight(weight, value.round() as i32)
            })
        };
        let mut weights: Vec<_> =
            Weight::ALL.iter().map(|&weight| f64::from(start.weight(weight))).collect();
        for done in (0..pairs).step_by(ROUND) {
            let mut nudges = Vec::new();
            let mut pairings = Vec::new();
            for _ in done..pairs.min(done + ROUND) {
                let nudge = |weight: &f64| {
                    (3.0 + 0.3 * weight.abs()) * if random.random() { 1.0 } else { -1.0 }
                };
                let nudge: Vec<_> = weights.iter().map(nudge).collect();
                let nudged = |sign: f64| {
                    settings(
                        &weights.iter().zip(&nudge).map(|(w, n)| w + sign * n).collect::<Vec<_>>(),
                    )
                };
                pairings.push(([nudged(1.0), nudged(-1.0)], self.openings.another()?));
                nudges.push(nudge);
            }
            // Steps shrink to nothing as the games run out, so that the last ones do not undo the rest.
            let rate = 0.06 * (1.0 - done as f64 / pairs as f64);
            let mut nudges = nudges.into_iter();
            let so_far = settings(&weights);
            self.play(pairings.into_iter(), so_far, |records| {
                let lead: f64 = records.iter().map(|record| record.share(Side::X) - 0.5).sum();
                for (weight, nudge) in weights.iter_mut().zip(nudges.next().unwrap_or_default()) {
                    *weight = (*weight + rate * lead * nudge)
                        .clamp((*Weight::RANGE.start()).into(), (*Weight::RANGE.end()).into());
                }
            })?;
        }
        Ok(settings(&weights))
    }

    /// Hands each pairing's two games to `take`, in order. A stop reports the weights `so_far`.
    fn play(
        &mut self,
        pairings: impl Iterator<Item = Pairing>,
        so_far: SearchSettings,
        mut take: impl FnMut(&[Record]),
    ) -> Result<()> {
        let cancel = self.cancel;
        let work = |computer: &mut Movers, (players, opening): Pairing| -> Result<Vec<Record>> {
            let [x, o] = players.map(|settings| Seat::Computer(Strategy::Search(settings)));
            let game = |first| {
                Fixture::new(&opening, [0, 1], first).play(
                    [&x, &o],
                    Duration::from_secs(3600),
                    cancel,
                    computer,
                    &mut (),
                )
            };
            Side::BOTH.map(game).into_iter().filter_map(Result::transpose).collect()
        };
        parallel::in_order(
            pairings,
            (0..self.jobs).map(|_| Movers::new(Computer::new(0))).collect(),
            cancel,
            work,
            |records| {
                ensure!(
                    !cancel.is_cancelled(),
                    "stopped; to carry on, use --from {:#}",
                    Strategy::Search(so_far)
                );
                take(&records?);
                self.played += 2;
                self.progress.set(self.played, self.total);
                Ok(())
            },
        )
    }
}
