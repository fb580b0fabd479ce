//! Openings for the players that need them, when the user has asked for none.
//!
//! Nothing tells beforehand whether a program or a function has chance in it. So a game starts from
//! the empty board, and if it only repeats an earlier one, it is played again from a random opening.
//! Two players that mostly repeat themselves go straight to the openings.

use std::collections::{HashMap, HashSet};
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use connect4_core::{Game, Size};
use connect4_solver::Cancel;

use crate::game::{fingerprint, pair};
use crate::{Opening, Openings};

/// How often a wait for earlier games looks whether the run has been stopped.
const LOOK_EVERY: Duration = Duration::from_millis(20);

/// Threads may share one. Two players' games are numbered from 0, and each number is a `round`.
#[derive(Debug)]
pub(crate) struct RepeatGuard {
    state: Mutex<State>,
    judged: Condvar,
}

#[derive(Debug)]
struct State {
    source: Openings,
    /// One for every two rounds, and the same for all players.
    openings: Vec<Opening>,
    /// By the [`pair`] of players.
    histories: HashMap<[usize; 2], History>,
}

/// Two players' games from the empty board.
#[derive(Debug, Default)]
struct History {
    /// The fingerprint of each distinct game.
    distinct: HashSet<u64>,
    repeats: usize,
}

impl History {
    fn rounds(&self) -> usize {
        self.distinct.len() + self.repeats
    }

    fn is_repetitive(&self) -> bool {
        self.repeats > 0 && self.repeats >= self.distinct.len()
    }
}

impl RepeatGuard {
    pub(crate) fn new(size: Size, seed: u64) -> Self {
        // The games' own chances come from `seed` itself.
        let source = Openings::usual(size, !seed);
        let state = State { source, openings: Vec::new(), histories: HashMap::new() };
        Self { state: Mutex::new(state), judged: Condvar::new() }
    }

    /// Whether the empty board is no longer worth trying for these players.
    pub(crate) fn is_repetitive(&self, players: [usize; 2]) -> bool {
        self.state().histories.get(&pair(players)).is_some_and(History::is_repetitive)
    }

    /// Whether a game from the empty board stands. If not, its round is played from an opening.
    ///
    /// It waits for the players' earlier rounds, so that the answer does not depend on which thread
    /// is quickest.
    pub(crate) fn admits(
        &self,
        players: [usize; 2],
        round: usize,
        game: &Game,
        cancel: &Cancel,
    ) -> bool {
        let mut state = self.state();
        loop {
            let history = state.histories.entry(pair(players)).or_default();
            if history.is_repetitive() {
                return false;
            } else if history.rounds() == round || cancel.is_cancelled() {
                let is_new = history.distinct.insert(fingerprint(players, game));
                history.repeats += usize::from(!is_new);
                self.judged.notify_all();
                return is_new;
            }
            let waited = self.judged.wait_timeout(state, LOOK_EVERY);
            (state, _) = waited.unwrap_or_else(PoisonError::into_inner);
        }
    }

    pub(crate) fn opening(&self, round: usize) -> Opening {
        let mut state = self.state();
        while state.openings.len() <= round / 2 {
            let opening = state.source.another().expect("a usual opening is always found");
            state.openings.push(opening);
        }
        state.openings[round / 2].clone()
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
