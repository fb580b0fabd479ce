//! `connect4 check`. All the judging is done by the crate `connect4-check`.

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use connect4_check::{BYTES_A_STEP, Claim, Outcome};
use connect4_core::format::Format;
use connect4_core::text::{count, printable};
use connect4_core::{Board, Column, Game, Side, Size};
use connect4_solver::Verdict;
use serde_json::{Value, json};

use crate::input;
use crate::memory::free_megabytes;
use crate::options::{Common, between};
use crate::output::{self, say};

#[derive(clap::Args)]
pub(crate) struct Args {
    /// The proof; `-` is stdin
    file: PathBuf,
    /// Print a JSON object, even for a proof that does not hold
    #[arg(long)]
    json: bool,
    /// Refuse a proof that would take more memory than this [default: all that is free]
    #[arg(long, value_name = "MB", value_parser = between(1, 1 << 30))]
    memory: Option<usize>,
}

impl Args {
    pub(crate) fn run(self, common: &Common) -> Result<()> {
        let checked = self.check(common).with_context(|| output::path(&self.file));
        if let Err(error) = &checked
            && self.json
        {
            say!("{}", json!({ "valid": false, "error": printable(&output::causes(error)) }))?;
        }
        let (game, claim) = checked?;
        let verdict = match claim.outcome {
            Outcome::Loss => Verdict::Loss,
            Outcome::Draw => Verdict::Draw,
            Outcome::Win => Verdict::Win,
        };
        if self.json {
            let mut object = self::claim(&game, verdict);
            object["valid"] = json!(true);
            object["steps"] = json!(claim.steps);
            return say!("{object}");
        }
        let board = game.board();
        say!("{}", board.to_string().trim_end())?;
        say!("{}, {} to move", board.size(), board.to_move())?;
        let steps = count(claim.steps as usize, "step");
        say!("{}. The proof holds, and has {steps}.", verdict.describe(board))
    }

    fn check(&self, common: &Common) -> Result<(Game, Claim)> {
        let input = input::open(&self.file)?;
        let megabytes = self.memory.unwrap_or_else(free_megabytes) as u64;
        let claim = connect4_check::check(input, megabytes.saturating_mul(1 << 20) / BYTES_A_STEP)?;
        let size = Size::new(claim.rows, claim.cols, claim.connect)?;
        let expected = common.size_or(size)?;
        ensure!(size == expected, "this proof is for {size}, not {expected}");
        let game = game(size, &claim).context("no game comes to this proof's position")?;
        Ok((game, claim))
    }
}

/// The claim's position, with its moves if its discs are in the order of a game.
fn game(size: Size, claim: &Claim) -> Result<Game> {
    let side = |side| if side == connect4_check::Side::X { Side::X } else { Side::O };
    let to_move = side(claim.to_move);
    let first = claim.discs.first().map_or(to_move, |disc| side(disc.side));
    let mut game = Game::new(Board::new(size, first));
    let is_game = claim.discs.iter().all(|disc| {
        game.board().to_move() == side(disc.side)
            && Column::from_index(disc.column).is_some_and(|column| game.play(column).is_ok())
    });
    if is_game && game.board().to_move() == to_move {
        return Ok(game);
    }
    let mut columns = vec![Vec::new(); size.cols()];
    for disc in &claim.discs {
        columns[disc.column].push(side(disc.side));
    }
    Ok(Game::new(Board::from_columns(size, &columns, Some(to_move))?))
}

/// What a proof says, as JSON. A position that has no moves is given by its columns.
pub(crate) fn claim(game: &Game, verdict: Verdict) -> Value {
    let board = game.board();
    let size = board.size();
    let mut object = json!({
        "moves": game.move_string(),
        "to_move": board.to_move(),
        "outcome": verdict.to_string(),
        "rows": size.rows(),
        "cols": size.cols(),
        "connect": size.connect(),
    });
    if game.move_string().is_none() {
        object["position"] = json!(Format::Columns.write(game));
    }
    object
}
