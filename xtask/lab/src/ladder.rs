//! Measuring the ladder: each level against the one below.

use std::io::Write;

use anyhow::Result;
use connect4_arena::play_computers;
use connect4_core::{Board, Game, Side, Size};
use connect4_solver::{Computer, Level, Limits, Strategy};

const LOWEST_ELO: f64 = 400.0;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// The board, as ROWSxCOLS or ROWSxCOLSxCONNECT
    #[arg(default_value = "6x7", value_parser = crate::size)]
    size: Size,
    /// The most nodes for a move. On a large board, the highest levels otherwise think for 0.9 s
    #[arg(long)]
    nodes: Option<u64>,
    /// Games between each pair, with the start alternating
    #[arg(long, default_value = "400")]
    games: usize,
    #[arg(long, default_value = "1")]
    seed: u64,
}

impl Args {
    pub(crate) fn run(self) -> Result<()> {
        let mut out = std::io::stdout();
        writeln!(out, "| Level | Score against the one below | Elo | Plays like |")?;
        writeln!(out, "|--:|--:|--:|---|")?;
        let mut computer = Computer::new(self.seed);
        let limits = || self.nodes.map_or_else(Limits::none, |most| Limits::none().nodes(most));
        let mut elo = LOWEST_ELO;
        for level in Level::all() {
            let mut percent = String::new();
            if let Some(below) = Level::new(level.number() - 1) {
                let points = (0..self.games).map(|game| {
                    let start = Game::new(Board::new(self.size, Side::BOTH[game % 2]));
                    let players = [level, below].map(Strategy::Level);
                    play_computers(start, players, &mut computer, limits).share(Side::X)
                });
                let share = points.sum::<f64>() / self.games as f64;
                elo += connect4_solver::elo::lead(share);
                percent = format!("{:.0}%", 100.0 * share);
            }
            let rounded = (elo / 10.0).round() * 10.0;
            writeln!(out, "| {level} | {percent} | {rounded} | {} |", level.description())?;
        }
        Ok(())
    }
}
