//! Matches and tournaments. A match is a round robin of two that shows its boards.

use std::path::PathBuf;
use std::sync::Mutex;
use std::time::Duration;

use anyhow::{Result, ensure};
use connect4_core::format::Format;
use connect4_core::text::{count, printable};
use connect4_core::{Side, Size};
use connect4_solver::session::{SavedGame, Seat};
use connect4_solver::{Cancel, Computer, ParsePlayerError};
use serde_json::{Value, json};

use super::Program;
use super::archive::Archive;
use super::game::{Fixture, Record};
use super::opening::Openings;
use super::standings::Standings;
use super::watch::Watcher;
use crate::options::{Common, MOST_THREADS, between, cores, seconds};
use crate::output::{BOLD, note, say, styled, usage};
use crate::progress::Progress;
use crate::stdin::TimedStdin;
use crate::{draw, interrupt, parallel};

#[derive(Clone)]
struct Player {
    /// As it was given.
    name: String,
    seat: Seat,
}

fn player(text: &str) -> Result<Player, ParsePlayerError> {
    Ok(Player { name: text.to_owned(), seat: text.parse()? })
}

#[derive(clap::Args)]
pub(crate) struct MatchArgs {
    /// X: human, random, easy, medium, hard, perfect, search:depth=6, or a program's path such as ./bot
    #[arg(value_parser = player)]
    p1: Player,
    /// O: any of the same
    #[arg(value_parser = player)]
    p2: Player,
    #[command(flatten)]
    rules: Rules,
}

#[derive(clap::Args)]
pub(crate) struct TournamentArgs {
    /// 3 to 100 of: human, random, easy, medium, hard, perfect, search:depth=6, a program's path
    #[arg(required = true, num_args = 3..=100, value_name = "PLAYER", value_parser = player)]
    players: Vec<Player>,
    #[command(flatten)]
    rules: Rules,
}

#[derive(clap::Args)]
struct Rules {
    /// Games for each pair of players; who starts alternates
    #[arg(long, value_name = "N", default_value = "2", value_parser = between(1, 100_000))]
    games: usize,
    /// A program's time for each move, from its start to its exit
    #[arg(long, value_name = "SECONDS", default_value = "1", value_parser = seconds)]
    time_limit: Duration,
    /// Start from random openings of N plies, each played from both sides
    #[arg(long, value_name = "N", default_value = "0", value_parser = between(0, Size::MAX * Size::MAX))]
    openings: usize,
    /// Games to play at once [default: one per core, or half that if a program plays]
    #[arg(short, long, value_name = "N", value_parser = between(1, MOST_THREADS))]
    jobs: Option<usize>,
    /// Write each game into this folder as it finishes
    #[arg(long, value_name = "FOLDER")]
    save: Option<PathBuf>,
    /// Show on stderr what programs print besides their moves
    #[arg(long)]
    show_output: bool,
    /// Show only the final result, and the causes of forfeits
    #[arg(short, long)]
    quiet: bool,
    /// Print one JSON object with the players and the games
    #[arg(long)]
    json: bool,
}

impl MatchArgs {
    pub(crate) fn run(self, common: &Common) -> Result<()> {
        Contest::new(&[self.p1, self.p2], &self.rules)?.run(common)
    }
}

impl TournamentArgs {
    pub(crate) fn run(self, common: &Common) -> Result<()> {
        Contest::new(&self.players, &self.rules)?.run(common)
    }
}

struct Contest<'a> {
    players: &'a [Player],
    rules: &'a Rules,
    jobs: usize,
    has_human: bool,
    /// Whether the boards are shown as the games go.
    live: bool,
    archive: Option<Archive>,
    keyboard: Option<Mutex<TimedStdin>>,
    progress: Progress,
}

impl<'a> Contest<'a> {
    fn new(players: &'a [Player], rules: &'a Rules) -> Result<Self> {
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
        let jobs = rules.jobs.unwrap_or(if live || has_human { 1 } else { room.max(1) });
        Ok(Self {
            players,
            rules,
            jobs,
            has_human,
            live,
            archive: rules.save.as_deref().map(Archive::open).transpose()?,
            keyboard: has_human.then(TimedStdin::new).transpose()?.map(Mutex::new),
            progress: Progress::bar("games"),
        })
    }

    fn run(self, common: &Common) -> Result<()> {
        let n = self.players.len();
        let pairs: Vec<_> = (0..n).flat_map(|x| (x + 1..n).map(move |o| [x, o])).collect();
        let mut source = Openings::new(common.size()?, self.rules.openings, common.seed());
        let openings =
            (0..self.rules.games.div_ceil(2)).map(|_| source.next()).collect::<Result<Vec<_>>>()?;
        // Every pair plays one round before any plays the next, so that a stopped run is still fair.
        let round = |round: usize| {
            let opening = &openings[round / 2];
            pairs.iter().map(move |&pair| opening.fixture(pair, Side::BOTH[round % 2]))
        };
        let fixtures = (1..).zip((0..self.rules.games).flat_map(round));
        let total = pairs.len() * self.rules.games;

        let names: Vec<_> = self.players.iter().map(|player| player.name.clone()).collect();
        let (mut standings, mut games, mut played) = (Standings::new(&names), Vec::new(), 0);
        let outcome = interrupt::catching(|cancel| {
            let fixtures = fixtures.take_while(|_| !cancel.is_cancelled());
            let computers = (0..self.jobs.min(total)).map(|_| Computer::new(0)).collect();
            let work = |computer: &mut Computer, (number, fixture)| {
                self.play(number, fixture, computer, cancel).inspect_err(|_| cancel.cancel())
            };
            parallel::in_order(fixtures, computers, cancel, work, |record| {
                let Some(record) = record? else { return Ok(()) };
                standings.add(&record);
                games.extend(self.rules.json.then(|| self.to_json(&record)));
                played += 1;
                if !self.live && !self.has_human {
                    self.progress.set(played, total);
                }
                Ok(())
            })
        });
        let Self { rules, progress, .. } = self;
        drop(progress);
        match played {
            0 => {}
            _ if rules.json => {
                say!("{}", json!({ "players": standings.to_json(), "games": games }))?
            }
            _ if n == 2 => say!("{}", standings.ranking())?,
            _ => say!("{}\n\n{}", standings.ranking(), standings.cross_table())?,
        }
        if rules.quiet && !rules.json {
            standings.forfeits().iter().try_for_each(|line| say!("{line}"))?;
        }
        outcome?;
        ensure!(played == total, "stopped after {played} of {}", count(total, "game"));
        Ok(())
    }

    fn play(
        &self,
        number: usize,
        fixture: Fixture,
        computer: &mut Computer,
        cancel: &Cancel,
    ) -> Result<Option<Record>> {
        let (rules, players) = (self.rules, fixture.players.map(|player| &self.players[player]));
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
        let record = fixture.play(
            players.map(|player| &player.seat),
            rules.time_limit,
            cancel,
            computer,
            &mut watcher,
        )?;
        let Some(record) = record else { return Ok(None) };
        let name = |side: Side| format!("{side} ({})", [&x, &o][side.index()]);
        let result = match (record.winner(), &record.forfeit) {
            (Some(winner), Some(fault)) => format!("{} forfeits: {fault}", name(winner.opponent())),
            (Some(winner), None) => format!("{} wins", name(winner)),
            (None, _) => "a draw".to_owned(),
        };
        if let Some(archive) = &self.archive {
            let saved =
                SavedGame::new(record.game.clone(), players.map(|player| player.seat.clone()))
                    .with_comment(&format!("Result: {result}"));
            archive.add(number, &saved)?;
        }
        if self.live {
            say!("Game {number}: {result}\n")?;
        } else if record.forfeit.is_some() && !rules.quiet {
            self.progress.aside(|| note(format_args!("Game {number}: {result}")));
        }
        Ok(Some(record))
    }

    fn to_json(&self, record: &Record) -> Value {
        let letter = |side: Side| side.to_string().to_lowercase();
        json!({
            "x": self.players[record.players[0]].name,
            "o": self.players[record.players[1]].name,
            "first": letter(record.game.board().first()),
            "moves": record.game.notation(),
            "position": Format::Moves.write(&record.game).trim_end(),
            "winner": record.winner().map(letter),
            "reason": record.reason(),
            "detail": record.forfeit.as_ref().map(ToString::to_string),
        })
    }
}
