//! Each player's worst moves, with the coach's reasons.

use std::cmp::Reverse;
use std::collections::HashMap;
use std::time::Duration;

use anyhow::Result;
use connect4_coach::review::{Move, Review};
use connect4_core::{Side, Size};
use connect4_solver::{Cancel, Limits, Solver, parallel};

use crate::options::user_config;
use crate::progress::Progress;
use crate::referee::{Lineup, Spool, SpooledGame};

const MOVES_EACH: usize = 3;
/// The coach reviews this many of each player's games, and as many more of those that it lost over the board.
const GAMES_EACH: usize = 6;
/// A game on the usual board needs far less, and one on a large board would take any time that it was given.
const TIME_EACH: Duration = Duration::from_secs(1);

pub(super) struct Lesson {
    pub played: Move,
    pub opponent: usize,
}

/// By the player's place, the worst first. A player none of whose games was reviewed has no list.
pub(super) type Lessons = HashMap<usize, Vec<Lesson>>;

/// The sooner a move is punished, the more there is to learn from it. One with no short reason comes last.
fn badness(played: &Move) -> impl Ord + use<> {
    let has_short_reason = played.why.as_ref().is_some_and(|why| why.idea.is_short());
    let length = played.why.as_ref().map_or(usize::MAX, |why| why.moves.len());
    (has_short_reason, Reverse(length), played.grade())
}

pub(super) fn find(lineup: &Lineup<'_>, games: &mut Spool, size: Size) -> Result<Lessons> {
    // For each player, how many games are reviewed that it did not lose, and how many that it did.
    let mut reviewed = vec![[0, 0]; lineup.entrants.len()];
    let is_wanted = |game: &Result<SpooledGame>| {
        let Ok(SpooledGame { players, counts, played }) = game else { return true };
        let mut is_wanted = false;
        for (side, &place) in
            Side::BOTH.into_iter().zip(players).filter(|_| *counts && played.game.can_undo())
        {
            let has_lost = played.forfeit.is_none() && played.winner() == Some(side.opponent());
            let so_far = &mut reviewed[place][usize::from(has_lost)];
            is_wanted |= *so_far < GAMES_EACH;
            *so_far += 1;
        }
        is_wanted
    };
    let mut solver = Solver::new(user_config().any_board());
    let solvers = (0..parallel::cores()).map(|_| solver.fork(size)).collect::<Result<_, _>>()?;
    let review = |solver: &mut Solver, game: Result<SpooledGame>| {
        let game = game?;
        // Only what is proved is held against a student, so this needs no estimates.
        let review =
            Review::with_nodes(&game.played.game, solver, 0, &Limits::none().within(TIME_EACH))?;
        anyhow::Ok((game, review))
    };
    let mut lessons = Lessons::new();
    let _spinner = Progress::spinner();
    parallel::in_order(
        games.games(None)?.filter(is_wanted),
        solvers,
        &Cancel::default(),
        review,
        |found| {
            let (game, review) = found?;
            for played in &review.moves()[game.played.opening..] {
                let mover = played.board.to_move();
                let [own, opponent] =
                    [mover, mover.opponent()].map(|side| game.players[side.index()]);
                add(lessons.entry(own).or_default(), played, opponent);
            }
            anyhow::Ok(())
        },
    )?;
    Ok(lessons)
}

fn add(worst: &mut Vec<Lesson>, played: &Move, opponent: usize) {
    let position = |played: &Move| played.board.started_by(Side::X);
    if played.is_flawed() && worst.iter().all(|known| position(&known.played) != position(played)) {
        worst.push(Lesson { played: played.clone(), opponent });
        worst.sort_by_key(|lesson| Reverse(badness(&lesson.played)));
        worst.truncate(MOVES_EACH);
    }
}
