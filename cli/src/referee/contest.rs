//! Matches and tournaments. A match is a round robin of two that shows its boards.

use std::iter::from_fn;
use std::sync::Mutex;

use anyhow::{Result, bail, ensure};
use connect4_core::Side;
use connect4_core::text::{count, printable};
use connect4_solver::internal::arena::{Hypotheses, Lead, Opening, Sequential, Variety};
use connect4_solver::internal::parallel;
use connect4_solver::session::Seat;
use connect4_solver::{Cancel, Computer, Strategy};
use serde_json::{Value, json};

use super::archive::Archive;
use super::game::{Fixture, Record};
use super::movers::Movers;
use super::program::Program;
use super::rules::{Player, Rules};
use super::standings::Standings;
use super::watch::Watcher;
use crate::options::{Common, cores};
use crate::output::{BOLD, note, say, styled, usage};
use crate::progress::Progress;
use crate::stdin::TimedStdin;
use crate::{draw, interrupt};

const USUAL_GAMES: usize = 2;

pub(super) struct Contest<'a> {
    players: &'a [Player],
    rules: &'a Rules,
    jobs: usize,
    has_human: bool,
    /// Whether the boards are shown as the games go.
    live: bool,
    archive: Option<Archive>,
    variety: Option<Variety>,
    keyboard: Option<Mutex<TimedStdin>>,
    progress: Progress,
}

impl<'a> Contest<'a> {
    pub(super) fn new(players: &'a [Player], rules: &'a Rules) -> Result<Self> {
        let mut has_program = false;
        for player in players {
            if let Seat::Program(path) = &player.seat {
                Program(path).check()?;
                has_program = true;
            }
        }
        let has_human = players.iter().any(|player| player.seat == Seat::Human);
        let parallel = rules.jobs.is_some_and(|jobs| jobs > 1);
        if has_human && parallel {
            return Err(usage("a human plays one game at a time: leave out --jobs"));
        }
        let live = (players.len() == 2 || has_human) && !rules.quiet && !rules.json && !parallel;
        // A program may use threads, and "cores" may be halves of one, so it gets room to spare.
        let room = if has_program { cores() / 2 } else { cores() };
        // An adaptive player follows its results in order.
        let adapts = players.iter().any(|player| player.seat == Seat::Computer(Strategy::Adaptive));
        let jobs = rules.jobs.unwrap_or(if live || has_human || adapts { 1 } else { room.max(1) });
        Ok(Self {
            players,
            rules,
            jobs,
            has_human,
            live,
            archive: rules.save.as_deref().map(Archive::open).transpose()?,
            variety: None,
            keyboard: has_human.then(TimedStdin::new).transpose()?.map(Mutex::new),
            progress: Progress::bar("games"),
        })
    }

    pub(super) fn run(mut self, common: &Common, hypotheses: Option<Hypotheses>) -> Result<()> {
        let n = self.players.len();
        let size = common.size()?;
        let mut test = hypotheses.map(Sequential::new);
        let seed = common.seed();
        let mut source = self.rules.openings(size, test.is_some(), seed)?;
        self.variety = self.rules.variety(size, test.is_some(), seed);
        let usual = if test.is_some() { Sequential::USUAL_GAMES } else { USUAL_GAMES };
        let rounds = self.rules.games.or(source.games_for_all()).unwrap_or(usual);
        self.live &= test.is_none() || self.has_human;
        let pairs: Vec<_> = (0..n).flat_map(|x| (x + 1..n).map(move |o| [x, o])).collect();
        let total = pairs.len() * rounds;
        // Openings are drawn as they are needed, since a sequential test mostly ends early.
        let mut drawn = Ok(());
        let openings = from_fn(|| source.another().map_err(|error| drawn = Err(error)).ok());
        let fixtures = openings.flat_map(|opening| two_rounds(&opening, &pairs));
        let fixtures = (1..=total).zip(fixtures);

        let names: Vec<_> = self.players.iter().map(|player| player.name.clone()).collect();
        let mut standings = Standings::new(&names);
        let mut games = Vec::new();
        let mut played = 0;
        let mut varied = 0;
        let mut all_movers =
            Vec::from_iter((0..self.jobs.min(total)).map(|_| Movers::new(Computer::new(0))));
        all_movers.iter_mut().for_each(|movers| movers.start_up = self.rules.start_up);
        let outcome = interrupt::catching(|cancel| {
            let fixtures = fixtures.take_while(|_| !cancel.is_cancelled());
            let work = |movers: &mut &mut Movers, (number, fixture): (usize, Fixture)| {
                let round = (number - 1) / pairs.len();
                self.referee(number, round, fixture, movers, cancel)
                    .inspect_err(|_| cancel.cancel())
            };
            parallel::in_order(fixtures, all_movers.iter_mut().collect(), cancel, work, |record| {
                let Some(record) = record? else { return anyhow::Ok(()) };
                // The threads play ahead of the test. How far is chance, and may be half a pair.
                if is_decided(test) {
                    return Ok(());
                }
                if let Some((points, test)) = standings.add(&record).zip(test.as_mut()) {
                    test.add(points);
                }
                if is_decided(test) {
                    cancel.cancel();
                }
                games.extend(self.rules.json.then(|| self.to_json(&record)));
                played += 1;
                varied += usize::from(self.variety.is_some() && record.opening > 0);
                if !self.live && !self.has_human {
                    self.progress.set(played, total);
                }
                Ok(())
            })
        });
        let strays = Vec::from_iter(all_movers.iter_mut().flat_map(Movers::dismiss_checked));
        let Self { rules, progress, .. } = self;
        drop(progress);
        let lead = (n == 2).then(|| standings.ledger.lead());
        if played > 0 && rules.json {
            let mut object = json!({ "players": standings.to_json(), "games": games, "repeats": standings.ledger.repeats() });
            object["lead"] = json!(lead.as_ref().map(Lead::to_json));
            object["sprt"] = json!(test.map(Sequential::to_json));
            say!("{object}")?;
        } else if played > 0 {
            say!("{}", standings.ranking())?;
            match lead {
                // Scripts rely on a quiet match printing its table alone.
                Some(_) if rules.quiet => {}
                Some(lead) => {
                    say!("{}", lead.in_words(&printable(&names[0]), &printable(&names[1])))?
                }
                None => say!("\n{}", standings.cross_table())?,
            }
            test.iter().try_for_each(|test| say!("{test}"))?;
            let varied = Variety::in_words(varied).filter(|_| !rules.quiet);
            for remark in varied.into_iter().chain(standings.ledger.repeats_in_words()) {
                say!("{remark}")?;
            }
        }
        if rules.quiet && !rules.json {
            standings.forfeits().iter().try_for_each(|line| say!("{line}"))?;
        }
        outcome?;
        drawn?;
        if let Some((command, fault)) = strays.first() {
            bail!(
                "these results do not hold, since {} may have answered earlier positions: {fault}",
                printable(command)
            );
        }
        ensure!(
            played == total || is_decided(test),
            "stopped after {played} of {}",
            count(total, "game")
        );
        Ok(())
    }

    /// Plays a game that is no repeat, then saves and announces it. `None` means that it was stopped.
    fn referee(
        &self,
        number: usize,
        round: usize,
        fixture: Fixture,
        movers: &mut Movers,
        cancel: &Cancel,
    ) -> Result<Option<Record>> {
        let Some(record) = self.play_varied(number, round, fixture, movers, cancel)? else {
            return Ok(None);
        };
        let players = record.players.map(|player| &self.players[player]);
        let result = record.result(players.map(|player| player.name.as_str()));
        if let Some(archive) = &self.archive {
            archive
                .add(number, &record.saved(players.map(|player| player.seat.clone()), &result))?;
        }
        if self.live {
            say!("Game {number}: {result}\n")?;
        } else if record.forfeit.is_some() && !self.rules.quiet {
            self.progress.aside(|| note(format_args!("Game {number}: {result}")));
        }
        Ok(Some(record))
    }

    /// Plays `fixture`, or in place of a repeat, the same players' game from an opening.
    fn play_varied(
        &self,
        number: usize,
        round: usize,
        fixture: Fixture,
        movers: &mut Movers,
        cancel: &Cancel,
    ) -> Result<Option<Record>> {
        let players = fixture.players;
        let first = fixture.game.board().first();
        // A person can play otherwise if they wish, and is never made to play a game again.
        let has_human = players.iter().any(|&player| self.players[player].seat == Seat::Human);
        let Some(variety) = self.variety.as_ref().filter(|_| !has_human) else {
            return self.play(number, fixture, movers, cancel);
        };
        if !variety.is_repetitive(players) {
            let Some(record) = self.play(number, fixture, movers, cancel)? else { return Ok(None) };
            if variety.admits(players, round, &record.game, cancel) {
                return Ok(Some(record));
            } else if self.live {
                say!("That repeated an earlier game, so it is played again from an opening.\n")?;
            }
        }
        self.play(number, Fixture::new(&variety.opening(round)?, players, first), movers, cancel)
    }

    fn play(
        &self,
        number: usize,
        fixture: Fixture,
        movers: &mut Movers,
        cancel: &Cancel,
    ) -> Result<Option<Record>> {
        let rules = self.rules;
        let players = fixture.players.map(|player| &self.players[player]);
        let [x, o] = players.map(|player| printable(&player.name));
        if self.live && !cancel.is_cancelled() {
            let title = format!(
                "Game {number}: X ({x}) against O ({o}); {} starts",
                fixture.game.board().first()
            );
            say!("{}\n{}", styled(BOLD, title), draw::board(&fixture.game))?;
        }
        let names = players.map(|player| player.name.as_str());
        let mut watcher = Watcher {
            names,
            boards: self.live,
            chatter: rules.show_output,
            progress: &self.progress,
            keyboard: self.keyboard.as_ref(),
            cancel,
        };
        let seats = players.map(|player| &player.seat);
        fixture.play(seats, rules.time_limit, cancel, movers, &mut watcher)
    }

    fn to_json(&self, record: &Record) -> Value {
        let letter = |side: Side| side.to_string().to_lowercase();
        json!({
            "x": self.players[record.players[0]].name,
            "o": self.players[record.players[1]].name,
            "first": letter(record.game.board().first()),
            "moves": record.game.notation(),
            "position": record.game.move_string(),
            "opening": record.opening,
            "winner": record.winner().map(letter),
            "reason": record.reason(),
            "detail": record.forfeit.as_ref().map(ToString::to_string),
            "stderr": (!record.stderr.is_empty()).then(|| record.stderr.join("\n")),
        })
    }
}

/// Every pair plays one round before any plays the next, so that a stopped run is still fair.
fn two_rounds(opening: &Opening, pairs: &[[usize; 2]]) -> Vec<Fixture> {
    let round = |first| pairs.iter().map(move |&pair| Fixture::new(opening, pair, first));
    Side::BOTH.into_iter().flat_map(round).collect()
}

fn is_decided(test: Option<Sequential>) -> bool {
    test.is_some_and(|test| test.decision().is_some())
}
