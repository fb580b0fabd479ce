//! Putting a short reason into words: each sentence says no more than its fact does.

use connect4_core::text::count;
use connect4_core::{Cell, Side, Voice};
use connect4_solver::Verdict;

use super::claim::Claim;
use super::fact::{Fact, Finish, Merit, Need, Plan, is_on_odd_row};
use super::point::{above, below};
use super::reason::Why;
use super::words::{Teller, listed, threats_at};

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

fn in_turn(cells: &[Cell]) -> String {
    Vec::from_iter(cells.iter().map(Cell::to_string)).join(", ")
}

/// `After a1, b2, ` or nothing, and then `clause`.
fn after(cells: &[Cell], clause: &str) -> String {
    if cells.is_empty() {
        format!("From here {clause}.")
    } else {
        format!("After {}, {clause}.", in_turn(cells))
    }
}

impl Why {
    /// The short reason, in another voice.
    pub fn short_as(&self, voice: Voice) -> String {
        let mover = self.board.to_move();
        let misses_win = matches!(self.facts[0], Fact::Claim(Claim::CouldHaveWonAtOnce(_)));
        let winner = if misses_win { mover } else { self.side.unwrap_or(mover) };
        let teller = Teller { voice, mover, winner };
        let told = |detail| {
            Vec::from_iter(self.facts.iter().map(|fact| teller.fact(fact, detail))).join(" ")
        };
        [Detail::Moves, Detail::Threats]
            .into_iter()
            .map(told)
            .find(|text| text.split_whitespace().count() <= MOST_WORDS)
            .unwrap_or_else(|| told(Detail::Least))
    }
}

impl Teller {
    fn fact(&self, fact: &Fact, detail: Detail) -> String {
        let mover = self.name(self.mover);
        let opponent = self.name(self.mover.opponent());
        match fact {
            Fact::Claim(claim) => self.sentence(claim),
            Fact::OnlyDraws(cell) => format!("{cell} only draws."),
            Fact::Blocks => format!("It blocks {opponent}'s threat."),
            Fact::Plan(plan) => format!("{} {}", self.way(plan, detail), self.finish(plan)),
            Fact::Opens(cell, need) => format!(
                "It opens {cell} to {opponent}, who had no other good answer.{}",
                self.need(*cell, *need)
            ),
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
                after(cells, &format!("{} holds by follow-up: {how}", self.name(*follower)))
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
                match merit.as_ref().filter(|_| detail != Detail::Least) {
                    Some(merit) => {
                        format!("Better was {cell}, which {} and {result}.", deed(merit))
                    }
                    None => format!("Better was {cell}, which {result}."),
                }
            }
        }
    }

    fn need(&self, cell: Cell, need: Option<Need>) -> String {
        need.map_or_else(String::new, |Need { side, ends: [from, to] }| {
            let name = self.name(side);
            // The mover's win is gone, so it has no winning line any more.
            if side == self.mover {
                format!(" {name} could have won with {from} to {to}, which needs {cell}.")
            } else {
                format!(" {name}'s winning line, {from} to {to}, needs {cell}.")
            }
        })
    }

    /// How the threats come to stand.
    fn way(&self, plan: &Plan, detail: Detail) -> String {
        let winner = self.name(plan.winner);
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
                format!("Best play goes {}, and {winner} has {threats}.", in_turn(rest))
            }
            _ => format!("Best play gives {winner} {threats}."),
        }
    }

    /// Moves that end with a block of the loser's: `O must block at a1, X's b2 forces c3`.
    fn forcing(&self, winner: Side, cells: &[Cell]) -> String {
        let loser = self.name(winner.opponent());
        let winner = self.name(winner);
        let clause = |cells: &[Cell]| match cells {
            [threatening, block] => format!("{winner}'s {threatening} forces {block}"),
            block => format!("{loser} must block at {}", in_turn(block)),
        };
        // Paired from the end, only a first block can be left over.
        Vec::from_iter(cells.rchunks(2).rev().map(clause)).join(", ")
    }

    /// Why they win.
    fn finish(&self, plan: &Plan) -> String {
        let winner = self.name(plan.winner);
        let loser = self.name(plan.winner.opponent());
        let threat = plan.threats[0];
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
                    "That {} row suits {winner}: {loser} runs out of moves first, and must play {last_move}.",
                    row(threat)
                )
            }
            Finish::Undercuts(upper) => {
                format!(
                    "That undercuts {loser}'s threat at {upper}, and {loser} runs out of moves first."
                )
            }
            Finish::Turned { by, empty } => format!(
                "That {} row would suit {loser}, but {winner} also gets a threat at {by}, which keeps {} empty and turns the count.",
                row(threat),
                count(empty, "cell")
            ),
        }
    }
}

fn deed(merit: &Merit) -> String {
    match merit {
        Merit::Blocks => "blocks".to_owned(),
        Merit::TakesItFirst => "takes it first".to_owned(),
        Merit::BreaksLine => "breaks that line".to_owned(),
        Merit::FollowsUp => "sets up follow-up".to_owned(),
        Merit::KeepsAway => "leaves that column alone".to_owned(),
        Merit::Starts(plan) => {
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
