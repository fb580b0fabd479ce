//! Refereeing one game: asking each seat, showing the moves, and keeping the result.

use std::sync::{Mutex, PoisonError, RwLock};
use std::time::Instant;

use anyhow::{Context, Result};
use connect4_app::session::{Forfeit, SavedGame, Seat};
use connect4_arena::{Contest, Played, Reply, ScheduledGame};
use connect4_core::text::printable;
use connect4_core::{Game, Side};
use connect4_solver::{Cancel, Strategy, Verdict};

use super::answer::{Answer, Fault, Turn};
use super::archive::Archive;
use super::args::Rules;
use super::contest::Lineup;
use super::entrant::Entrant;
use super::human;
use super::players::Players;
use crate::draw;
use crate::output::{BOLD, DIM, note, say, styled};
use crate::progress::Progress;
use crate::stdin::TimedStdin;

/// A game was not finished, because the run was stopped or a person left.
#[derive(Debug, thiserror::Error)]
#[error("stopped")]
pub(super) struct Stopped;

/// What the threads of a contest share.
pub(super) struct Referee<'a> {
    pub lineup: &'a Lineup<'a>,
    pub rules: &'a Rules,
    pub contest: &'a Contest,
    pub cancel: &'a Cancel,
    pub shows_boards: bool,
    pub archive: Option<Archive>,
    /// There is one if a human plays.
    pub keyboard: Option<Mutex<TimedStdin>>,
    pub progress: Progress,
    /// Where games are played at once, each move shares this, and a second try has it alone.
    pub floor: Option<RwLock<()>>,
}

impl Referee<'_> {
    /// Plays a game that is no repeat, then saves and announces it.
    pub(super) fn play(&self, game: ScheduledGame, players: &mut Players) -> Result<Played> {
        let Self { contest, cancel, .. } = self;
        let number = game.number;
        let entrants = game.players.map(|place| &self.lineup.entrants[place]);
        let mut is_replay = false;
        let mut is_from_log = false;
        let mut play = |game: ScheduledGame| {
            if std::mem::replace(&mut is_replay, true) && self.shows_boards {
                say!("That repeated an earlier game, so it is played again from an opening.\n")?;
            }
            let log = self.lineup.log;
            let logged = log.map(|log| log.find(entrants, &game)).transpose()?.flatten();
            is_from_log = logged.is_some();
            let played = logged.map_or_else(|| self.play_once(game.clone(), players), Ok)?;
            if let Some(log) = log.filter(|_| !is_from_log) {
                log.add(entrants, &game, &played)?;
            }
            follow_result(entrants, &played, players);
            anyhow::Ok(played)
        };
        // A person can play otherwise if they wish, and is never made to play a game again.
        let has_human = entrants.iter().any(|entrant| entrant.seat == Seat::Human);
        let played =
            if has_human { play(game) } else { contest.play_without_repeat(game, cancel, play) }?;
        if is_from_log {
            return Ok(played);
        }
        let result = result(&played, entrants);
        if let Some(archive) = &self.archive {
            archive.add(number, &saved(&played, entrants, &result))?;
        }
        if self.shows_boards {
            say!("Game {number}: {result}\n")?;
        } else if played.forfeit.is_some() && !self.rules.quiet && !self.lineup.is_a_class() {
            self.progress.aside(|| note(format_args!("Game {number}: {result}")));
        }
        Ok(played)
    }

    fn play_once(&self, game: ScheduledGame, players: &mut Players) -> Result<Played> {
        let ScheduledGame { number, players: places, start, seed, .. } = game;
        let entrants = places.map(|place| &self.lineup.entrants[place]);
        let go_on = || if self.cancel.is_cancelled() { Err(Stopped) } else { Ok(()) };
        go_on()?;
        if self.shows_boards {
            let [x, o] = entrants.map(|entrant| printable(&entrant.name));
            let first = start.board().first();
            let title = format!("Game {number}: X ({x}) against O ({o}); {first} starts");
            say!("{}\n{}", styled(BOLD, title), draw::board(&start))?;
        }
        players.computer.reseed(seed);
        connect4_arena::play(start, |game| {
            let reply = self.ask(places[game.board().to_move().index()], game, players)?;
            go_on()?;
            anyhow::Ok(reply)
        })
    }

    /// The reply of the entrant at `place`, which those who watch are shown.
    fn ask(&self, place: usize, game: &Game, players: &mut Players) -> Result<Reply> {
        let Entrant { name, seat, .. } = &self.lineup.entrants[place];
        let name = printable(name);
        let reply = if *seat == Seat::Human {
            self.ask_human(game)?
        } else {
            let answer = self.ask_fairly(place, game, players)?;
            for line in answer.chatter.iter().filter(|_| self.rules.show_output) {
                let speaker = styled(DIM, format!("{name}:"));
                self.progress.aside(|| note(format_args!("{speaker} {line}")));
            }
            answer.into()
        };
        if let Ok(column) = reply.column
            && self.shows_boards
        {
            let mut after = game.clone();
            after.play(column)?;
            let side = draw::side(game.board().to_move());
            say!("\n{side} ({name}) plays {column}\n{}", draw::board(&after))?;
        }
        Ok(reply)
    }

    /// A time-out must be the program's fault. So if other games were being played, it is asked again while they wait.
    fn ask_fairly(&self, place: usize, game: &Game, players: &mut Players) -> Result<Answer> {
        let turn = Turn { game, limit: self.rules.time_limit, cancel: self.cancel };
        let mut ask = || self.lineup.entrants[place].ask(players, place, turn);
        let Some(floor) = &self.floor else { return ask() };
        let shared = floor.read().unwrap_or_else(PoisonError::into_inner);
        let answer = ask()?;
        drop(shared);
        if !answer.column.as_ref().is_err_and(Fault::is_timeout) {
            return Ok(answer);
        }
        let _alone = floor.write().unwrap_or_else(PoisonError::into_inner);
        ask()
    }

    fn ask_human(&self, game: &Game) -> Result<Reply> {
        let keyboard = self.keyboard.as_ref().context("no human has a seat")?;
        let mut keyboard = keyboard.lock().unwrap_or_else(PoisonError::into_inner);
        if !self.shows_boards {
            note(draw::board(game));
        }
        let started = Instant::now();
        let column = human::ask(&mut keyboard, game.board(), self.cancel)?.ok_or(Stopped)?;
        Ok(Reply { column: Ok(column), time: started.elapsed() })
    }
}

/// Tells `adaptive` how its game ended, if it played.
fn follow_result(entrants: [&Entrant; 2], played: &Played, players: &mut Players) {
    let is_adaptive =
        |side: &Side| entrants[side.index()].seat == Seat::Computer(Strategy::Adaptive);
    if let Some(side) = Side::BOTH.into_iter().find(is_adaptive) {
        let for_opponent = |winner| if winner == side { Verdict::Loss } else { Verdict::Win };
        players.computer.adaptive().follow(played.winner().map_or(Verdict::Draw, for_opponent));
    }
}

/// How the game ended, in words.
fn result(played: &Played, entrants: [&Entrant; 2]) -> String {
    let name = |side: Side| format!("{side} ({})", printable(&entrants[side.index()].name));
    let Some(winner) = played.winner() else { return "a draw".to_owned() };
    match &played.forfeit {
        Some(fault) => format!("{} forfeits: {}", name(winner.opponent()), fault.cause),
        None => format!("{} wins", name(winner)),
    }
}

/// The game as a file, whose closing comments give its `result`.
fn saved(played: &Played, entrants: [&Entrant; 2], result: &str) -> SavedGame {
    let mut saved =
        SavedGame::new(played.game.clone(), entrants.map(|entrant| entrant.seat.clone()));
    saved.opening = played.opening;
    if let Some(fault) = &played.forfeit {
        let side = played.game.board().to_move();
        saved.forfeit = Some(Forfeit { side, cause: fault.cause.clone() });
        // The label keeps a program's line from passing for one of ours, such as `forfeit: O`.
        saved.comments = fault.stderr.iter().map(|line| format!("stderr: {line}")).collect();
    } else {
        saved.comments.push(format!("Result: {result}"));
    }
    saved
}
