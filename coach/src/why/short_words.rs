//! Putting a short reason into words: each sentence says no more than its fact does.

use connect4_core::text::{count, joined, listed};
use connect4_core::{Cell, Side, Voice};
use connect4_solver::Verdict;

use super::claim::Claim;
use super::fact::{Effect, Fact, Finish, Plan, WinningLine, is_on_odd_row};
use super::reason::Why;
use super::threats::{above, below};
use super::words::{Wording, threats_at};

const MOST_WORDS: usize = 50;

/// How much of a plan is spelt out.
#[derive(Clone, Copy, PartialEq)]
enum Detail {
    Moves,
    /// The moves are left to the drawing.
    Threats,
    /// What the better move does is left out too.
    Least,
}

fn row(cell: Cell) -> &'static str {
    if is_on_odd_row(cell) { "odd" } else { "even" }
}

/// `After a1, b2, ` or nothing, and then `clause`.
fn after(cells: &[Cell], clause: &str) -> String {
    if cells.is_empty() {
        format!("From here {clause}.")
    } else {
        format!("After {}, {clause}.", joined(cells, ", "))
    }
}

impl Why {
    /// The move that the short reason calls better, if it names one.
    pub fn better_move(&self) -> Option<Cell> {
        self.facts.iter().find_map(|fact| match fact {
            Fact::Better { cell, .. } => Some(*cell),
            _ => None,
        })
    }

    /// The short reason, in another voice.
    pub fn short_as(&self, voice: Voice) -> String {
        let mover = self.board.to_move();
        let misses_win = matches!(self.facts[0], Fact::Claim(Claim::CouldHaveWonAtOnce(_)));
        let winner = if misses_win { mover } else { self.side.unwrap_or(mover) };
        let wording = Wording { voice, mover, winner };
        let told = |detail| joined(self.facts.iter().map(|fact| wording.fact(fact, detail)), " ");
        let mut texts = [Detail::Moves, Detail::Threats].into_iter().map(told);
        let fitting = texts.find(|text| text.split_whitespace().count() <= MOST_WORDS);
        fitting.unwrap_or_else(|| told(Detail::Least))
    }
}

impl Wording {
    fn fact(&self, fact: &Fact, detail: Detail) -> String {
        let [mover, opponent] = self.names(self.mover);
        match fact {
            Fact::Claim(claim) => self.sentence(claim),
            Fact::OnlyDraws(cell) => format!("{cell} only draws."),
            Fact::Blocks => format!("It blocks {opponent}'s threat."),
            Fact::Plan(plan) => format!("{} {}", self.way(plan, detail), self.finish(plan)),
            Fact::Opens(cell, need) => {
                let need = self.need(*cell, *need);
                format!("It opens {cell} to {opponent}, who had no other good answer.{need}")
            }
            Fact::Leaves(cell, need) => {
                format!("It leaves {cell} to {opponent}.{}", self.need(*cell, *need))
            }
            Fact::NoWaitingMove(reply) => format!(
                "It was {mover}'s last waiting move: after {reply}, every move is under a threat."
            ),
            Fact::Holds { cells, follower, has_spare_cells } => {
                let how = if *has_spare_cells {
                    "each move has its answer, mostly in the same column"
                } else {
                    "it answers each move in the same column"
                };
                after(cells, &format!("{} holds by follow-up: {how}", self.voice.side(*follower)))
            }
            Fact::NoLineLeft(cells) => after(cells, "nobody can make a line"),
            Fact::NoShortReason { is_opening: true } => {
                "There is no short reason this early: openings are learnt by heart.".to_owned()
            }
            Fact::NoShortReason { .. } => {
                "There is no short reason: only long play shows why.".to_owned()
            }
            Fact::Better { cell, merit, verdict } => {
                let result = match verdict {
                    Verdict::Win => "wins",
                    Verdict::Draw => "draws",
                    Verdict::Loss => "holds out longer",
                };
                let effect = merit.as_ref().filter(|_| detail != Detail::Least);
                let effect = effect.map(|effect| format!("{} and ", effect_in_words(effect)));
                format!("Better was {cell}, which {}{result}.", effect.unwrap_or_default())
            }
        }
    }

    fn need(&self, cell: Cell, need: Option<WinningLine>) -> String {
        let Some(WinningLine { side, ends: [from, to] }) = need else { return String::new() };
        let name = self.voice.side(side);
        // The mover's win is gone, so it has no winning line any more.
        if side == self.mover {
            format!(" {name} could have won with {from} to {to}, which needs {cell}.")
        } else {
            format!(" {name}'s winning line, {from} to {to}, needs {cell}.")
        }
    }

    /// How the threats come to stand.
    fn way(&self, plan: &Plan, detail: Detail) -> String {
        let winner = self.voice.side(plan.winner);
        let threats = threats_at(&plan.threats);
        let rest = &plan.cells[plan.told..];
        match rest {
            [] if plan.is_standing => format!("{winner} already has {threats}."),
            [] => format!("It makes {threats}."),
            [only] if !plan.is_standing => format!("Then {only} gives {winner} {threats}."),
            [earlier @ .., last] if plan.is_forcing && detail == Detail::Moves => {
                let forcing = self.forcing(plan.winner, earlier);
                format!("{forcing}, and after {last}, {winner} has {threats}.")
            }
            _ if plan.is_forcing => format!("Forcing moves give {winner} {threats}."),
            _ if detail == Detail::Moves => {
                format!("Best play goes {}, and {winner} has {threats}.", joined(rest, ", "))
            }
            _ => format!("Best play gives {winner} {threats}."),
        }
    }

    /// Moves that end with a block of the loser's: `O must block at a1, X's b2 forces c3`.
    fn forcing(&self, winner: Side, cells: &[Cell]) -> String {
        let [winner, loser] = self.names(winner);
        let clause = |cells: &[Cell]| match cells {
            [threatening, block] => format!("{winner}'s {threatening} forces {block}"),
            block => format!("{loser} must block at {}", joined(block, ", ")),
        };
        // Paired from the end, only a first block can be left over.
        joined(cells.rchunks(2).rev().map(clause), ", ")
    }

    /// Why they win.
    fn finish(&self, plan: &Plan) -> String {
        let [winner, loser] = self.names(plan.winner);
        let threat = plan.threats[0];
        let row = row(threat);
        match plan.finish {
            Finish::TwoNow => format!("{loser} can block only one."),
            Finish::TwoLater => "They come within reach together.".to_owned(),
            Finish::Stacked => {
                format!("A block at {threat} lets {winner} win at {}.", above(threat))
            }
            Finish::OwnRow => {
                let last_move = if plan.has_other_threats {
                    "under a threat".to_owned()
                } else {
                    below(threat).to_string()
                };
                format!(
                    "That {row} row suits {winner}: {loser} runs out of moves first, and must play {last_move}."
                )
            }
            Finish::Undercuts(upper) => format!(
                "That undercuts {loser}'s threat at {upper}, and {loser} runs out of moves first."
            ),
            Finish::Turned { by, empty } => format!(
                "That {row} row would suit {loser}, but {winner} also gets a threat at {by}, which keeps {} empty and turns the count.",
                count(empty, "cell")
            ),
        }
    }
}

fn effect_in_words(effect: &Effect) -> String {
    match effect {
        Effect::Blocks => "blocks".to_owned(),
        Effect::TakesItFirst => "takes it first".to_owned(),
        Effect::BreaksLine => "breaks that line".to_owned(),
        Effect::FollowsUp => "sets up follow-up".to_owned(),
        Effect::KeepsAway => "leaves that column alone".to_owned(),
        Effect::Starts(plan) => {
            let verb = if plan.cells.len() == 1 { "makes" } else { "leads to" };
            let cells = listed(&plan.threats, "and");
            match plan.finish {
                Finish::TwoNow | Finish::TwoLater => format!("{verb} threats at {cells}"),
                Finish::Stacked => format!("{verb} stacked threats at {cells}"),
                // Its row suits the other side, so to name the row would only mislead.
                Finish::Turned { .. } => format!("{verb} a threat at {cells}, turns the count"),
                _ => format!("{verb} an {} threat at {cells}", row(plan.threats[0])),
            }
        }
    }
}
