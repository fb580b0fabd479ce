//! Running a match or a tournament on several threads, and reporting it.

use std::io::{BufWriter, Write};
use std::sync::{Mutex, RwLock};

use anyhow::{Context, Result, anyhow};
use connect4_app::session::Seat;
use connect4_arena::{Contest, Lead, Played, ScheduledGame, SequentialTest, Standings};
use connect4_core::text::{count, printable};
use connect4_solver::{Computer, Strategy, parallel};
use serde_json::{Value, json};

use super::archive::Archive;
use super::args::Rules;
use super::entrant::Entrant;
use super::game::{Referee, Stopped};
use super::launch::ProgramCommand;
use super::log::GameLog;
use super::players::Players;
use super::spool::{Spool, SpooledGame};
use super::tables::Tables;
use crate::class::Exclusion;
use crate::interrupt;
use crate::options::{Common, user_config};
use crate::output::{CannotWrite, say, usage};
use crate::progress::Progress;
use crate::stdin::TimedStdin;

/// Who is to play, and what goes with that.
pub(crate) struct Lineup<'a> {
    pub entrants: &'a [Entrant],
    /// A class's entries that cannot play.
    pub excluded: &'a [Exclusion],
    pub log: Option<&'a GameLog>,
    pub test: Option<SequentialTest>,
}

/// What has come of a contest, whether or not it was finished.
pub(crate) struct Outcome {
    pub standings: Standings,
    pub contest: Contest,
    pub games: Spool,
    /// Why the results are not final, if they are not.
    pub failure: Option<anyhow::Error>,
}

pub(crate) fn play(lineup: &Lineup<'_>, rules: &Rules, common: &Common) -> Result<Outcome> {
    let Lineup { entrants, log, test, .. } = *lineup;
    let has = |seat: Seat| entrants.iter().any(|entrant| entrant.seat == seat);
    let mut has_program = false;
    for entrant in entrants {
        if let Seat::Program(text) = &entrant.seat {
            if entrant.entry.is_none() {
                ProgramCommand::check(text)?;
            }
            has_program = true;
        }
    }
    let has_human = has(Seat::Human);
    let is_parallel = rules.jobs.is_some_and(|jobs| jobs > 1);
    if has_human && is_parallel {
        return Err(usage("a human plays one game at a time: leave out --jobs"));
    }
    let is_watched = (entrants.len() == 2 && !lineup.is_a_class() || has_human)
        && !rules.quiet
        && !rules.json
        && !is_parallel;
    // A program may use threads, and "cores" may be halves of one, so it gets room to spare.
    let room = if has_program { parallel::cores() / 2 } else { parallel::cores() };
    // An adaptive player follows its results in order.
    let is_in_order = is_watched || has_human || has(Seat::Computer(Strategy::Adaptive));
    let jobs = rules.jobs.unwrap_or(if is_in_order { 1 } else { room.max(1) });
    let shows_boards = is_watched && (test.is_none() || has_human);
    let archive = rules.save.as_deref().map(Archive::open).transpose()?;
    let keyboard = has_human.then(TimedStdin::new).transpose()?.map(Mutex::new);

    let seed = log.map_or_else(|| common.seed(), |log| log.seed);
    let mut contest = rules.contest(entrants.len(), common.size()?, seed, test)?;
    if lineup.is_a_class() {
        contest = contest.sharing_letters();
    }
    let total = contest.games();
    let mut standings = Standings::new(entrants.len(), test);
    let mut games = Spool::default();
    let new_players = |_| Players::new(Computer::with_config(0, user_config()), rules.start_up);
    let mut all_players = Vec::from_iter((0..jobs.min(total)).map(new_players));
    let outcome = interrupt::catching(|cancel| {
        let progress = Progress::bar("games");
        let floor = (all_players.len() > 1).then(RwLock::default);
        let referee = Referee {
            lineup,
            rules,
            contest: &contest,
            cancel,
            shows_boards,
            archive,
            keyboard,
            progress,
            floor,
        };
        let schedule = contest.schedule().take_while(|_| !cancel.is_cancelled());
        let work = |players: &mut &mut Players, game: Result<ScheduledGame, _>| {
            let game = game?;
            let places = game.players;
            anyhow::Ok((places, referee.play(game, players).inspect_err(|_| cancel.cancel())?))
        };
        parallel::in_order(schedule, all_players.iter_mut().collect(), cancel, work, |result| {
            let (places, played) = match result {
                // The threads play ahead of the test. How far is chance, and may be half a pair.
                Ok(_) if standings.is_decided() => return Ok(()),
                Err(error) if error.is::<Stopped>() => return Ok(()),
                result => result?,
            };
            let counts = standings.add(places, &played);
            if standings.is_decided() {
                cancel.cancel();
            }
            if rules.json || log.is_some() {
                games.add(&SpooledGame { players: places, counts, played })?;
            }
            if !shows_boards && !has_human {
                referee.progress.set(standings.games(), total);
            }
            anyhow::Ok(())
        })
    });
    let strays = Vec::from_iter(all_players.iter_mut().flat_map(Players::dismiss_checked));
    let of_stray = strays.first().map(|(command, fault)| {
        let command = printable(command);
        anyhow!("these results do not hold, since {command} may have answered earlier positions: {fault}")
    });
    let is_finished = standings.games() == total || standings.is_decided();
    let advice = if log.is_some() { "; the same command carries on" } else { "" };
    let stop =
        || anyhow!("stopped after {} of {}{advice}", standings.games(), count(total, "game"));
    let failure = outcome.err().or(of_stray).or_else(|| (!is_finished).then(stop));
    Ok(Outcome { standings, contest, games, failure })
}

impl Lineup<'_> {
    pub(super) fn is_a_class(&self) -> bool {
        self.entrants.iter().any(|entrant| entrant.entry.is_some())
    }
}

impl Outcome {
    /// Prints the results so far, and then fails if they are not final.
    pub(crate) fn announce(mut self, lineup: &Lineup<'_>, rules: &Rules) -> Result<()> {
        let names = lineup.entrants.iter().map(|entrant| entrant.name.as_str()).collect();
        let tables = Tables { standings: &self.standings, names };
        match self.standings.games() {
            0 if lineup.excluded.is_empty() => {}
            _ if rules.json => print_json(&tables, lineup, &mut self.games)?,
            0 => {}
            _ => say!("{}", in_words(&tables, &self.contest, lineup, rules))?,
        }
        self.failure.map_or(Ok(()), Err)
    }
}

/// The games are written one by one, so that they are never all in memory.
fn print_json(tables: &Tables<'_>, lineup: &Lineup<'_>, games: &mut Spool) -> Result<()> {
    let standings = tables.standings;
    let lead = (tables.names.len() == 2).then(|| standings.lead());
    let exclusion = |own: &Exclusion| json!({ "name": own.name, "reason": own.reason });
    let rest = json!({
        "repeats": standings.repeats,
        "lead": lead.as_ref().map(Lead::to_json),
        "sprt": standings.test.map(SequentialTest::to_json),
        "excluded": Vec::from_iter(lineup.excluded.iter().map(exclusion)),
    });
    let mut out = BufWriter::new(std::io::stdout().lock());
    let mut write = |text: String| out.write_all(text.as_bytes()).context(CannotWrite);
    write(format!(r#"{{"players":{},"games":["#, tables.to_json()))?;
    for (at, game) in games.games(None)?.enumerate() {
        let SpooledGame { players, played, .. } = game?;
        let comma = if at > 0 { "," } else { "" };
        write(format!(
            "{comma}{}",
            to_json(players.map(|place| &lineup.entrants[place]), &played)
        ))?;
    }
    write(format!("],{}\n", rest.to_string().trim_start_matches('{')))?;
    out.flush().context(CannotWrite)
}

fn in_words(tables: &Tables<'_>, contest: &Contest, lineup: &Lineup<'_>, rules: &Rules) -> String {
    let Tables { standings, names } = tables;
    let mut lines = vec![tables.ranking(lineup.is_a_class())];
    match (names.len() == 2).then(|| standings.lead()) {
        Some(_) if rules.quiet => {}
        Some(lead) => lines.push(lead.in_words(&printable(names[0]), &printable(names[1]))),
        // A class's would be too wide for a terminal.
        None if lineup.is_a_class() => {}
        None => lines.push(format!("\n{}", tables.cross_table())),
    }
    lines.extend(standings.test.map(|test| test.to_string()));
    lines.extend(contest.openings_in_words(standings).filter(|_| !rules.quiet));
    lines.extend(standings.repeats_in_words());
    let kept = lineup.log.map(GameLog::games_found).filter(|&games| games > 0);
    lines.extend(kept.map(|games| format!("An earlier run had played {}.", count(games, "game"))));
    if rules.quiet || lineup.is_a_class() {
        lines.extend(tables.forfeits());
    }
    lines.join("\n")
}

fn to_json([x, o]: [&Entrant; 2], played: &Played) -> Value {
    let forfeit = played.forfeit.as_ref();
    let reason = match forfeit {
        Some(fault) if fault.is_timeout => "timeout",
        Some(_) => "illegal",
        None if played.winner().is_some() => "line",
        None => "full",
    };
    let stderr = forfeit.map(|fault| fault.stderr.join("\n"));
    json!({
        "x": x.name,
        "o": o.name,
        "first": played.game.board().first(),
        "moves": played.game.notation(),
        "position": played.game.move_string(),
        "opening": played.opening,
        "winner": played.winner(),
        "reason": reason,
        "detail": forfeit.map(|fault| &fault.cause),
        "stderr": stderr.filter(|text| !text.is_empty()),
    })
}
