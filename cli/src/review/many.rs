//! Reviewing many games at once, for each player's figures.

use anyhow::{Context, Result, ensure};
use connect4_core::Side;
use connect4_core::text::{count, printable};
use connect4_solver::internal::parallel;
use connect4_solver::lab::{Exam, Report};
use connect4_solver::{Cancel, Limits, Solver};
use serde_json::{Value, json};

use super::Args;
use super::gather::Played;
use crate::output::{BOLD, Reported, say, styled};
use crate::progress::Progress;

#[derive(Default)]
struct Player {
    name: String,
    games: usize,
    forfeits: usize,
    wins: usize,
    report: Report,
}

impl Player {
    /// Adds a game in which it had `side`. As in a grade, a forfeit is a position thrown away.
    fn add(&mut self, side: Side, played: &Played, exams: &[Exam]) {
        self.games += 1;
        self.wins += usize::from(played.winner() == Some(side));
        let own = exams.iter().filter(|exam| exam.played().board.to_move() == side);
        own.for_each(|exam| self.report.add(exam.clone()));
        if let Some(forfeit) = played.forfeit().filter(|forfeit| forfeit.side == side) {
            self.forfeits += 1;
            self.report.add_illegal(played.game().board());
            if !forfeit.cause.is_empty() {
                self.report.add_fault(forfeit.cause.clone());
            }
        }
    }

    fn in_words(&self) -> String {
        let name = styled(BOLD, printable(&self.name));
        let forfeits = match self.forfeits {
            0 => String::new(),
            forfeits => format!("{}, and ", count(forfeits, "forfeit")),
        };
        format!(
            "{name}: {forfeits}won {} of {}\n{}\n",
            self.wins,
            count(self.games, "game"),
            self.report
        )
    }
}

impl Args {
    pub(super) fn review_many(&self, games: &[Played], failures: usize) -> Result<()> {
        let size = games.first().context("there are no games here")?.game().board().size();
        let config = self.solving.config(size)?.any_board().threads(1).share_table();
        let solvers =
            (0..self.solving.resources.threads()).map(|_| Solver::new(config.clone())).collect();
        let work = |solver: &mut Solver, played| Ok((played, self.grade(played, solver)?));
        let mut players: Vec<Player> = Vec::new();
        let progress = Progress::bar("games");
        let mut done = 0;
        parallel::in_order(
            games.iter(),
            solvers,
            &Cancel::default(),
            work,
            |graded: Result<(&Played, Vec<Exam>)>| {
                let (played, exams) = graded?;
                for side in Side::BOTH {
                    let name = played.name(side);
                    let known = players.iter().position(|player| player.name == name);
                    let at = known.unwrap_or_else(|| {
                        players.push(Player { name, ..Player::default() });
                        players.len() - 1
                    });
                    players[at].add(side, played, &exams);
                }
                done += 1;
                progress.set(done, games.len());
                anyhow::Ok(())
            },
        )?;
        drop(progress);
        let forfeits: usize = players.iter().map(|player| player.forfeits).sum();
        if self.json {
            let players: Vec<_> = players.iter().map(|player| self.player_json(player)).collect();
            say!("{}", json!({ "games": games.len(), "forfeits": forfeits, "players": players }))?;
        } else {
            if forfeits > 0 {
                say!("{} in {}.\n", count(forfeits, "forfeit"), count(games.len(), "game"))?;
            }
            players.iter().try_for_each(|player| say!("{}", player.in_words()))?;
        }
        let unknown = players.iter().map(|player| player.report.unknown).sum();
        ensure!(
            unknown == 0,
            "out of time with {} not graded; try a longer --time-limit",
            count(unknown, "move")
        );
        ensure!(failures == 0, Reported);
        Ok(())
    }

    /// From the last move backward, so that the time goes to those that can be solved. An opening's
    /// moves are nobody's.
    fn grade(&self, played: &Played, solver: &mut Solver) -> Result<Vec<Exam>> {
        let limits = Limits::none().within(self.time_limit);
        let mut game = played.game().clone();
        let mut exams = Vec::new();
        let first = game.start().ply() + played.opening();
        while let Some(cell) = game.last_move().filter(|_| game.board().ply() > first) {
            game.undo();
            exams.push(Exam::of(&game, cell.column, solver, &limits)?);
        }
        Ok(exams)
    }

    fn player_json(&self, Player { name, games, forfeits, wins, report }: &Player) -> Value {
        let mut object = report.to_json(self.reading.first_column());
        for (key, value) in [
            ("name", json!(name)),
            ("games", json!(games)),
            ("forfeits", json!(forfeits)),
            ("wins", json!(wins)),
            ("moves", json!(report.marks.moves)),
        ] {
            object[key] = value;
        }
        object
    }
}
