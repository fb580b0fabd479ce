//! Putting a reason into words: one sentence for each claim, which says no more than the claim does.

use connect4_core::text::{count, joined, listed};
use connect4_core::{Cell, Side, Voice};

use super::claim::{Claim, Step};
use super::reason::Why;
use super::threats::{above, below};

/// Of a line longer than this, the words give only the first [`GLIMPSE`] moves.
const LONGEST_TOLD: usize = 9;
const GLIMPSE: usize = 4;

pub(super) fn threats_at(cells: &[Cell]) -> String {
    format!("{} at {}", if cells.len() == 1 { "a threat" } else { "threats" }, listed(cells, "and"))
}

/// Which of `cells` are on odd rows and which on even ones.
fn rows(cells: &[Cell]) -> String {
    let (even, odd): (Vec<Cell>, Vec<Cell>) = cells.iter().partition(|cell| cell.row % 2 == 1);
    let clause = |(cells, row): (Vec<Cell>, &str)| match cells[..] {
        [] => None,
        [only] => Some(format!("{only} is on an {row} row")),
        _ => Some(format!("{} are each on an {row} row", listed(&cells, "and"))),
    };
    joined([(odd, "odd"), (even, "even")].into_iter().filter_map(clause), ", and ")
}

fn beneath(cells: &[Cell]) -> String {
    listed(&Vec::from_iter(cells.iter().copied().map(below)), "or")
}

impl Why {
    /// The reason in words, in another voice.
    pub fn told(&self, voice: Voice) -> String {
        let wording =
            Wording { voice, mover: self.board.to_move(), winner: self.side.unwrap_or(Side::X) };
        joined(self.claims.iter().map(|claim| wording.sentence(claim)), " ")
    }
}

/// Makes sentences, with the names that `voice` gives the sides.
pub(super) struct Wording {
    pub voice: Voice,
    pub mover: Side,
    pub winner: Side,
}

impl Wording {
    /// The names of `side` and of its opponent.
    pub(super) fn names(&self, side: Side) -> [&'static str; 2] {
        [side, side.opponent()].map(|side| self.voice.side(side))
    }

    pub(super) fn sentence(&self, claim: &Claim) -> String {
        let [winner, loser] = self.names(self.winner);
        let moves = |length: &usize| count(*length, "move");
        match claim {
            Claim::Spoils(cell) => {
                let [mover, opponent] = self.names(self.mover);
                format!(
                    "This spoils {mover}'s own threat at {cell}, which {opponent} can now block."
                )
            }
            Claim::WinsAtOnce(cells) => {
                format!("{winner} wins at once at {}.", listed(cells, "or"))
            }
            Claim::CouldHaveWonAtOnce(cells) => {
                format!("{winner} could have won at once at {}.", listed(cells, "or"))
            }
            Claim::FillsUnder(cell) => format!(
                "This fills {}, straight under {winner}'s threat: {winner} plays {cell} and wins.",
                below(*cell)
            ),
            Claim::LeavesOpen(cell) => format!(
                "{winner} has a threat at {cell}, and this leaves it open: {winner} plays there and wins."
            ),
            Claim::Wins(length) => format!("{winner} wins in {}.", moves(length)),
            Claim::WinsBy(cell, length) => {
                format!("{cell} wins for {winner} in {}.", moves(length))
            }
            Claim::WouldHaveWonBy(cell, length) => {
                format!("{cell} would have won in {}.", moves(length))
            }
            Claim::WinsAfter(cell, length) => {
                format!("After {cell}, {winner} wins in {}.", moves(length))
            }
            Claim::Opens(cell) => {
                format!("This fills {}, so {winner} can play {cell}.", below(*cell))
            }
            Claim::AlreadyHas(cells) => format!("{winner} already has {}.", threats_at(cells)),
            Claim::Play { steps, threats, is_continued } => {
                self.play(steps, threats, *is_continued)
            }
            Claim::Forces { steps, threats } => {
                let step = |step: &Step| {
                    let verb = if step.side == self.winner { "plays" } else { "must block at" };
                    format!("{} {verb} {}", self.voice.side(step.side), step.cell)
                };
                let steps = joined(steps.iter().map(step), ", ");
                let threats = threats_at(threats);
                format!("Every reply is forced: {steps}; then {winner} has {threats}.")
            }
            Claim::StackedNow(lower) => {
                format!("{loser} must block at {lower}, and {winner} wins on top of it.")
            }
            Claim::StackedLater(lower) => format!(
                "They are stacked: once the column fills up to them, a block at {lower} lets {winner} win at {}.",
                above(*lower)
            ),
            Claim::TwoNow => format!("{loser} can block only one."),
            Claim::TwoLater => {
                format!("They come within reach together, and {loser} can block only one.")
            }
            Claim::FollowsUp(cells) => format!(
                "{}: {winner} answers in the same column until {loser} runs out of moves and must play {}.",
                rows(cells),
                beneath(cells)
            ),
            Claim::NoMoveLeft(cells) => format!(
                "{}, and {loser} has run out of moves: only {} is left.",
                rows(cells),
                beneath(cells)
            ),
            Claim::RunsOut(cells) => format!(
                "{}: as the board fills up, {loser} runs out of moves first and must play {}.",
                rows(cells),
                beneath(cells)
            ),
            Claim::CountTurns { threat, by, empty } => format!(
                "The row of {threat} would suit {loser}, but {winner} also gets a threat at {by}, which keeps {} empty and so turns the count.",
                count(*empty, "cell")
            ),
            Claim::Spare { cells, .. } if cells.len() == 2 => {
                format!("The spare cells {} answer each other.", listed(cells, "and"))
            }
            Claim::Spare { follower, cells } => format!(
                "{} answers each of the spare cells {} with another.",
                self.voice.side(*follower),
                listed(cells, "and")
            ),
            Claim::Holds { from_start, slowest } => {
                let subject = if *from_start { "This" } else { "From there, this" };
                let delay = slowest.map(|most| {
                    format!(", though it may be slower: up to {} in all", moves(&most))
                });
                format!("{subject} holds against every defence{}.", delay.unwrap_or_default())
            }
            Claim::IsBestPlayOnly => {
                "This describes best play; other defences lose in their own ways.".to_owned()
            }
            Claim::Draws(Some(cell)) => format!("{cell} draws."),
            Claim::Draws(None) => "It is a draw.".to_owned(),
            Claim::FillsUp => "The board fills up with no line.".to_owned(),
            Claim::NoLineLeft => {
                "Now neither side has room for a line, so nobody can win.".to_owned()
            }
            Claim::HoldsDraw(follower) => {
                let [follower, other] = self.names(*follower);
                format!(
                    "Now {follower} answers in the same column, and {other} makes no line against that."
                )
            }
            Claim::GetsThereFirst { follower, threats } => {
                let [follower, other] = self.names(*follower);
                format!("{other} has {}, but {follower} gets there first.", threats_at(threats))
            }
        }
    }

    fn play(&self, steps: &[Step], threats: &[Cell], is_continued: bool) -> String {
        if steps.is_empty() {
            return format!("That makes {}.", threats_at(threats));
        } else if steps.len() == 1 && !threats.is_empty() {
            return format!("{} makes {}.", steps[0].cell, threats_at(threats));
        }
        let told = if steps.len() > LONGEST_TOLD { GLIMPSE } else { steps.len() };
        let step = |step: &Step| format!("{} {}", self.voice.side(step.side), step.cell);
        let verb = if is_continued { "goes on" } else { "is" };
        let moves = joined(steps[..told].iter().map(step), ", ");
        let mut sentence = format!("Best play {verb} {moves}");
        if told < steps.len() {
            sentence += " and so on";
        }
        if !threats.is_empty() {
            let winner = self.voice.side(self.winner);
            sentence += &format!("; then {winner} has {}", threats_at(threats));
        }
        sentence + "."
    }
}
