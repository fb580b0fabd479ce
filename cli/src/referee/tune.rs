//! Tuning the search player's weights by self-play.
//!
//! The method is simultaneous perturbation (Spall's SPSA). Every weight is nudged up or down at
//! random, that player meets its opposite from both sides of an opening, and the weights move a
//! little toward the winner's.

use anyhow::{Result, ensure};
use connect4_arena::{Opening, Openings, Played, Results, Standings, play_computers};
use connect4_core::Side;
use connect4_solver::{Cancel, Computer, Limits, SearchSettings, Strategy, Weight, parallel};
use rand::rngs::ChaCha8Rng;
use rand::{RngExt, SeedableRng};
use serde_json::json;

use crate::interrupt;
use crate::options::{Common, MOST_THREADS, between};
use crate::output::say;
use crate::progress::Progress;

/// The pairs of games between one change of the weights and the next.
const ROUND: usize = 32;
/// X's and O's places in the list of players.
const PLACES: [usize; 2] = [0, 1];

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
    random: ChaCha8Rng,
    progress: Progress,
    played: usize,
    total: usize,
}

impl TuneArgs {
    pub(crate) fn run(self, common: &Common) -> Result<()> {
        let size = common.size()?;
        let mut random = ChaCha8Rng::seed_from_u64(common.seed());
        let plies =
            self.openings.unwrap_or(if size.connect() > 2 { (size.cells() / 5).min(6) } else { 0 });
        let start = self.from.with_depth(self.depth);
        let pairs = self.games.div_ceil(2);
        let test_pairs = self.test_games.div_ceil(2);
        let (tuned, standings) = interrupt::catching(|cancel| -> Result<_> {
            let mut tuner = Tuner {
                jobs: self.jobs.unwrap_or_else(parallel::cores),
                cancel,
                openings: Openings::new(size, plies, random.random()),
                random,
                progress: Progress::bar("games"),
                played: 0,
                total: 2 * (pairs + test_pairs),
            };
            // The test's openings are drawn first, so that tuning avoids them while it can.
            let fresh = (0..test_pairs).map(|_| tuner.openings.another());
            let fresh = fresh.collect::<Result<Vec<_>, _>>()?;
            let tuned = tuner.tune(start, pairs)?;
            let mut standings = Standings::new(PLACES.len(), None);
            let pairings = fresh.into_iter().map(|opening| ([tuned, start], opening));
            tuner.play(pairings.collect(), tuned, &mut |games| {
                for played in games {
                    standings.add(PLACES, played);
                }
            })?;
            Ok((tuned, standings))
        })?;
        let player = format!("{:#}", Strategy::Search(tuned));
        let Results { wins, draws, losses, .. } = standings.results[0];
        let lead = standings.lead().rating;
        if self.json {
            let elo = lead.elo.round() as i64;
            let margin = lead.margin.round() as i64;
            let object = json!({ "player": player, "wins": wins, "draws": draws, "losses": losses, "elo": elo, "elo_margin": margin });
            return say!("{object}");
        }
        let verdict = standings.lead().word().replace("undecided", "not clearly different");
        say!("Against the starting weights: {wins} won, {draws} drawn, {losses} lost")?;
        say!("Elo {lead} (95% interval): {verdict}\n{player}")
    }
}

impl Tuner<'_> {
    fn tune(&mut self, start: SearchSettings, pairs: usize) -> Result<SearchSettings> {
        let settings = |weights: &[f64]| {
            Weight::ALL.iter().zip(weights).fold(start, |settings, (&weight, value)| {
                settings.with_weight(weight, value.round() as i32)
            })
        };
        let mut weights =
            Vec::from_iter(Weight::ALL.iter().map(|&own| f64::from(start.weight(own))));
        let (least, most) = Weight::RANGE.into_inner();
        for done in (0..pairs).step_by(ROUND) {
            let mut nudges = Vec::new();
            let mut pairings = Vec::new();
            for _ in done..pairs.min(done + ROUND) {
                let nudge = |weight: &f64| {
                    (3.0 + 0.3 * weight.abs()) * if self.random.random() { 1.0 } else { -1.0 }
                };
                let nudge: Vec<_> = weights.iter().map(nudge).collect();
                let nudged = |sign: f64| {
                    let moved = weights.iter().zip(&nudge).map(|(weight, by)| weight + sign * by);
                    settings(&Vec::from_iter(moved))
                };
                pairings.push(([nudged(1.0), nudged(-1.0)], self.openings.another()?));
                nudges.push(nudge);
            }
            // Steps shrink to nothing as the games run out, so that the last ones do not undo the rest.
            let rate = 0.06 * (1.0 - done as f64 / pairs as f64);
            let mut nudges = nudges.into_iter();
            self.play(pairings, settings(&weights), &mut |games| {
                let lead: f64 = games.iter().map(|played| played.share(Side::X) - 0.5).sum();
                for (weight, nudge) in weights.iter_mut().zip(nudges.next().unwrap_or_default()) {
                    *weight = (*weight + rate * lead * nudge).clamp(least.into(), most.into());
                }
            })?;
        }
        Ok(settings(&weights))
    }

    /// Hands each pairing's two games to `take`, in order. A stop reports the weights `so_far`.
    fn play(
        &mut self,
        pairings: Vec<Pairing>,
        so_far: SearchSettings,
        take: &mut dyn FnMut(&[Played]),
    ) -> Result<()> {
        let cancel = self.cancel;
        let limits = Limits::none().cancelled_by(cancel);
        let work = |computer: &mut Computer, (players, opening): Pairing| {
            Side::BOTH.map(|first| {
                computer.reseed(opening.seed(PLACES, first));
                let players = players.map(Strategy::Search);
                play_computers(opening.game(first), players, computer, || limits.clone())
            })
        };
        let computers = (0..self.jobs).map(|_| Computer::new(0)).collect();
        parallel::in_order(pairings.into_iter(), computers, cancel, work, |games| {
            let so_far = Strategy::Search(so_far);
            ensure!(!cancel.is_cancelled(), "stopped; to carry on, use --from {so_far:#}");
            take(&games);
            self.played += games.len();
            self.progress.set(self.played, self.total);
            Ok(())
        })
    }
}
