//! Running a match or a tournament on several threads, and reporting it.

use std::sync::Mutex;

use anyhow::{Result, bail, ensure};
use connect4_app::session::Seat;
use connect4_arena::{Contest, Lead, Played, ScheduledGame, SequentialTest, Standings};
use connect4_core::text::{count, printable};
use connect4_solver::{Computer, Strategy, parallel};
use serde_json::{Value, json};

use super::archive::Archive;
use super::args::{Entrant, Rules};
use super::game::{Referee, Stopped};
use super::launch::ProgramCommand;
use super::players::Players;
use super::tables::Tables;
use crate::interrupt;
use crate::options::{Common, user_config};
use crate::output::{say, usage};
use crate::progress::Progress;
use crate::stdin::TimedStdin;

pub(super) fn run(
    entrants: &[Entrant],
    rules: &Rules,
    test: Option<SequentialTest>,
    common: &Common,
) -> Result<()> {
    let has = |seat: Seat| entrants.iter().any(|entrant| entrant.seat == seat);
    let mut has_program = false;
    for entrant in entrants {
        if let Seat::Program(text) = &entrant.seat {
            ProgramCommand::check(text)?;
            has_program = true;
        }
    }
    let has_human = has(Seat::Human);
    let is_parallel = rules.jobs.is_some_and(|jobs| jobs > 1);
    if has_human && is_parallel {
        return Err(usage("a human plays one game at a time: leave out --jobs"));
    }
    let is_watched =
        (entrants.len() == 2 || has_human) && !rules.quiet && !rules.json && !is_parallel;
    // A program may use threads, and "cores" may be halves of one, so it gets room to spare.
    let room = if has_program { parallel::cores() / 2 } else { parallel::cores() };
    // An adaptive player follows its results in order.
    let is_in_order = is_watched || has_human || has(Seat::Computer(Strategy::Adaptive));
    let jobs = rules.jobs.unwrap_or(if is_in_order { 1 } else { room.max(1) });
    let shows_boards = is_watched && (test.is_none() || has_human);
    let archive = rules.save.as_deref().map(Archive::open).transpose()?;
    let keyboard = has_human.then(TimedStdin::new).transpose()?.map(Mutex::new);

    let contest = &rules.contest(entrants.len(), common, test)?;
    let total = contest.games();
    let mut standings = Standings::new(entrants.len(), test);
    let mut games = Vec::new();
    let new_players = |_| Players::new(Computer::with_config(0, user_config()), rules.start_up);
    let mut all_players = Vec::from_iter((0..jobs.min(total)).map(new_players));
    let outcome = interrupt::catching(|cancel| {
        let progress = Progress::bar("games");
        let referee =
            Referee { entrants, rules, contest, cancel, shows_boards, archive, keyboard, progress };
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
            standings.add(places, &played);
            if standings.is_decided() {
                cancel.cancel();
            }
            games.extend(rules.json.then(|| to_json(places.map(|at| &entrants[at]), &played)));
            if !shows_boards && !has_human {
                referee.progress.set(standings.games(), total);
            }
            anyhow::Ok(())
        })
    });
    let strays = Vec::from_iter(all_players.iter_mut().flat_map(Players::dismiss_checked));
    if standings.games() > 0 {
        let names = entrants.iter().map(|entrant| entrant.name.as_str()).collect();
        report(&Tables { standings: &standings, names }, contest, &games, rules)?;
    }
    outcome?;
    if let Some((command, fault)) = strays.first() {
        let command = printable(command);
        bail!(
            "these results do not hold, since {command} may have answered earlier positions: {fault}"
        );
    }
    let is_finished = standings.games() == total || standings.is_decided();
    ensure!(is_finished, "stopped after {} of {}", standings.games(), count(total, "game"));
    Ok(())
}

fn report(tables: &Tables<'_>, contest: &Contest, games: &[Value], rules: &Rules) -> Result<()> {
    let Tables { standings, names } = tables;
    let lead = (names.len() == 2).then(|| standings.lead());
    if rules.json {
        let object = json!({
            "players": tables.to_json(),
            "games": games,
            "repeats": standings.repeats,
            "lead": lead.as_ref().map(Lead::to_json),
            "sprt": standings.test.map(SequentialTest::to_json),
        });
        return say!("{object}");
    }
    let mut lines = vec![tables.ranking()];
    match lead {
        Some(_) if rules.quiet => {}
        Some(lead) => lines.push(lead.in_words(&printable(names[0]), &printable(names[1]))),
        None => lines.push(format!("\n{}", tables.cross_table())),
    }
    lines.extend(standings.test.map(|test| test.to_string()));
    lines.extend(contest.openings_in_words(standings).filter(|_| !rules.quiet));
    lines.extend(standings.repeats_in_words());
    if rules.quiet {
        lines.extend(tables.forfeits());
    }
    say!("{}", lines.join("\n"))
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
