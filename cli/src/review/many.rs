//! Reviewing many games at once, for each player's figures.

use anyhow::{Context, Result, ensure};
use connect4_app::session::SavedGame;
use connect4_arena::grading::{GradedMove, Report};
use connect4_core::Side;
use connect4_core::text::{count, printable};
use connect4_solver::{Cancel, Limits, Solver, parallel};
use serde_json::{Value, json};

use super::{Args, player_name, require_graded};
use crate::output::{BOLD, Reported, say, styled};
use crate::progress::Progress;

#[derive(Default)]
struct Player {
    name: String,
    games: usize,
    wins: usize,
    /// Its `illegal` counts the forfeits.
    report: Report,
}

impl Player {
    /// Adds a game in which it had `side`. As in a grade, a forfeit is a position thrown away.
    fn add(&mut self, side: Side, played: &SavedGame, graded_moves: &[GradedMove]) {
        self.games += 1;
        self.wins += usize::from(played.winner() == Some(side));
        let own = graded_moves.iter().filter(|graded| graded.played.board.to_move() == side);
        own.for_each(|graded| self.report.add(graded.clone()));
        if let Some(forfeit) = played.forfeit.as_ref().filter(|forfeit| forfeit.side == side) {
            self.report.add_illegal(played.game.board());
            if !forfeit.cause.is_empty() {
                self.report.add_fault(forfeit.cause.clone());
            }
        }
    }

    fn in_words(&self) -> String {
        let name = styled(BOLD, printable(&self.name));
        let forfeits = match self.report.illegal {
            0 => String::new(),
            forfeits => format!("{}, and ", count(forfeits, "forfeit")),
        };
        let games = count(self.games, "game");
        format!("{name}: {forfeits}won {} of {games}\n{}\n", self.wins, self.report)
    }
}

impl Args {
    pub(super) fn review_many(&self, games: &[SavedGame], failures: usize) -> Result<()> {
        let size = games.first().context("there are no games here")?.game.board().size();
        let config = self.solving.config(size)?.any_board().threads(1).share_table();
        let solvers =
            (0..self.solving.resources.threads()).map(|_| Solver::new(config.clone())).collect();
        let work = |solver: &mut Solver, played| (played, self.grade(played, solver));
        let mut players: Vec<Player> = Vec::new();
        let progress = Progress::bar("games");
        progress.set(0, games.len());
        parallel::in_order(games.iter(), solvers, &Cancel::default(), work, |(played, graded)| {
            let graded_moves = graded?;
            for side in Side::BOTH {
                let name = player_name(played, side);
                let known = players.iter().position(|player| player.name == name);
                let at = known.unwrap_or_else(|| {
                    players.push(Player { name, ..Player::default() });
                    players.len() - 1
                });
                players[at].add(side, played, &graded_moves);
            }
            progress.advance();
            anyhow::Ok(())
        })?;
        drop(progress);
        let forfeits: usize = players.iter().map(|player| player.report.illegal).sum();
        if self.json {
            let players: Vec<_> = players.iter().map(|player| self.player_json(player)).collect();
            say!("{}", json!({ "games": games.len(), "forfeits": forfeits, "players": players }))?;
        } else {
            if forfeits > 0 {
                say!("{} in {}.\n", count(forfeits, "forfeit"), count(games.len(), "game"))?;
            }
            players.iter().try_for_each(|player| say!("{}", player.in_words()))?;
        }
        require_graded(players.iter().map(|player| player.report.unknown).sum())?;
        ensure!(failures == 0, Reported);
        Ok(())
    }

    /// From the last move backward, so that the time goes to those that can be solved. An opening's
    /// moves are nobody's.
    fn grade(&self, played: &SavedGame, solver: &mut Solver) -> Result<Vec<GradedMove>> {
        let limits = Limits::none().within(self.time_limit);
        let mut game = played.game.clone();
        let mut graded_moves = Vec::new();
        let first = game.start().ply() + played.opening;
        while let Some(cell) = game.last_move().filter(|_| game.board().ply() > first) {
            game.undo();
            graded_moves.push(GradedMove::of(&game, cell.column, solver, &limits)?);
        }
        Ok(graded_moves)
    }

    fn player_json(&self, Player { name, games, wins, report }: &Player) -> Value {
        let mut object = report.to_json(self.reading.base());
        object["name"] = json!(name);
        object["games"] = json!(games);
        object["forfeits"] = json!(report.illegal);
        object["wins"] = json!(wins);
        object["moves"] = json!(report.marks.moves);
        object
    }
}
