//! Putting a reason into words. Each sentence says only what the reason's fields hold.

use connect4_core::text::count;
use connect4_core::{Board, Cell, Side};

use super::point::above;
use super::{Question, Shares, Theme, Why};
use crate::basis::Score;

/// Of a line longer than this, the words give only the first [`GLIMPSE`] moves.
const LONGEST_TOLD: usize = 9;
const GLIMPSE: usize = 4;

/// `a1`, `a1 and b2`, or `a1, b2 and c3`.
fn listed(cells: &[Cell], last_joint: &str) -> String {
    match &cells.iter().map(Cell::to_string).collect::<Vec<_>>()[..] {
        [others @ .., last] if !others.is_empty() => {
            format!("{} {last_joint} {last}", others.join(", "))
        }
        few => few.concat(),
    }
}

fn threats_at(cells: &[Cell]) -> String {
    format!("{} at {}", if cells.len() == 1 { "a threat" } else { "threats" }, listed(cells, "and"))
}

/// Each move's side and cell.
fn played(why: &Why) -> Vec<(Side, Cell)> {
    let mut board = why.board;
    why.moves
        .iter()
        .filter_map(|&column| Some((board.to_move(), board.play(column).ok()?)))
        .collect()
}

fn as_list(moves: &[(Side, Cell)]) -> String {
    let told = if moves.len() > LONGEST_TOLD { GLIMPSE } else { moves.len() };
    let steps: Vec<_> = moves[..told].iter().map(|(side, cell)| format!("{side} {cell}")).collect();
    match moves.len() - told {
        0 => steps.join(", "),
        more => format!("{} and {more} more moves", steps.join(", ")),
    }
}

pub(super) fn of(why: &Why, score: Score, question: Question) -> String {
    let mover = why.board.to_move();
    let mut sentences = Vec::new();
    if let Some(cell) = why.spoiled {
        sentences.push(format!(
            "This spoils {mover}'s own threat at {cell}, which {} can now block.",
            mover.opponent()
        ));
    }
    match why.side {
        None => sentences.extend(draw(why, question)),
        Some(winner) if why.moves.len() <= 1 && why.theme <= Theme::UnderThreat => {
            sentences.push(at_once(why, winner, question));
        }
        Some(winner) => {
            sentences.push(the_way(why, winner, score, question));
            sentences.extend(the_point(why, winner));
        }
    }
    sentences.retain(|sentence| !sentence.is_empty());
    sentences.join(" ")
}

fn at_once(why: &Why, winner: Side, question: Question) -> String {
    let cells = listed(&why.cells, "or");
    match (why.theme, &played(why)[..]) {
        (Theme::UnderThreat, [(_, cell)]) => {
            format!(
                "This fills {cell}, straight under {winner}'s threat: {winner} plays {cells} and wins."
            )
        }
        (Theme::MissedBlock, _) => {
            format!(
                "{winner} has {}, and this leaves it open: {winner} plays there and wins.",
                threats_at(&why.cells[..1])
            )
        }
        _ if matches!(question, Question::Instead(_)) => {
            format!("{winner} could have won at once at {cells}.")
        }
        _ => format!("{winner} wins at once at {cells}."),
    }
}

/// The moves that put the threats on the board.
fn the_way(why: &Why, winner: Side, score: Score, question: Question) -> String {
    let moves = played(why);
    let loser = winner.opponent();
    let length = count(score.moves(&why.board), "move");
    let is_reply_told = question == Question::Column
        && matches!(moves[..], [(side, first), (_, reply), ..] if side == loser && reply == above(first));
    let (opening, rest) = match (question, &moves[..]) {
        (Question::Instead(_), [(_, first), rest @ ..]) => {
            (format!("{first} would have won in {length}."), rest)
        }
        (_, [(side, first), rest @ ..]) if *side == winner => {
            (format!("{first} wins for {winner} in {length}."), rest)
        }
        (Question::Column, [(_, first), rest @ ..]) => match rest.first() {
            Some((_, reply)) if is_reply_told => {
                (format!("This fills {first}, so {winner} can play {reply}."), rest)
            }
            _ => (format!("After {first}, {winner} wins in {length}."), rest),
        },
        (_, rest) => (format!("{winner} wins in {length}."), rest),
    };
    let standing: Vec<_> = why.board.threats(winner).collect();
    let (old, new): (Vec<Cell>, Vec<Cell>) =
        why.cells.iter().partition(|cell| standing.contains(cell));
    let threats = threats_at(&why.cells);
    let onward = if is_reply_told {
        format!("goes on {}", as_list(&rest[1..]))
    } else {
        format!("is {}", as_list(rest))
    };
    let told = match rest {
        [] if new.is_empty() => format!("{winner} already has {threats}."),
        [] => format!("It makes {}.", threats_at(&new)),
        [_] if is_reply_told && new.is_empty() => format!("{winner} already has {threats}."),
        [_] if is_reply_told => format!("That makes {}.", threats_at(&new)),
        [(_, only)] if new.is_empty() => {
            format!("{winner} already has {threats}, and plays {only}.")
        }
        [(_, only)] => format!("{only} makes {}.", threats_at(&new)),
        _ if why.theme == Theme::ForcingLine => {
            let step = |&(side, cell): &(Side, Cell)| {
                if side == winner {
                    format!("{winner} plays {cell}")
                } else {
                    format!("{loser} must block at {cell}")
                }
            };
            let steps: Vec<_> = rest.iter().map(step).collect();
            format!("Every reply is forced: {}. Now {winner} has {threats}.", steps.join(", "))
        }
        _ if new.is_empty() => format!("{winner} already has {threats}. Best play {onward}."),
        _ => format!("Best play {onward}; then {winner} has {threats}."),
    };
    let is_old_unsaid = rest.len() <= 1 && !old.is_empty() && !new.is_empty();
    let also = if is_old_unsaid {
        format!(" {winner} already has {}.", threats_at(&old))
    } else {
        String::new()
    };
    format!("{opening} {told}{also}")
}

/// Why those threats win, and how sure that is.
fn the_point(why: &Why, winner: Side) -> [String; 2] {
    let loser = winner.opponent();
    let is_stacked = matches!(why.cells[..], [lower, upper] if above(lower) == upper);
    let idea = match why.theme {
        Theme::Zugzwang => zugzwang(why, winner),
        _ if is_stacked && why.is_forced => {
            format!("{loser} must block at {}, and {winner} wins on top of it.", why.cells[0])
        }
        _ if is_stacked => format!(
            "They are stacked: once the column fills up to them, a block at {} lets {winner} win at {}.",
            why.cells[0], why.cells[1]
        ),
        _ if why.is_forced => format!("{loser} can block only one."),
        _ => format!("They come within reach together, and {loser} can block only one."),
    };
    let certainty = match (why.is_forced, why.moves.len() <= 2 || why.theme == Theme::ForcingLine) {
        (true, true) => "This holds against every defence.".to_owned(),
        (true, false) => "From there, this holds against every defence.".to_owned(),
        (false, _) => "This describes best play; other defences lose in their own ways.".to_owned(),
    };
    [idea, certainty]
}

fn row_of(cell: Cell) -> &'static str {
    if cell.row % 2 == 1 { "an even row" } else { "an odd row" }
}

fn zugzwang(why: &Why, winner: Side) -> String {
    let loser = winner.opponent();
    let beneath: Vec<_> =
        why.cells.iter().map(|&cell| Cell { row: cell.row - 1, ..cell }).collect();
    let beneath = listed(&beneath, "or");
    let rows = match why.cells[..] {
        [only] => format!("{only} is on {}", row_of(only)),
        ref cells => {
            let (even, odd): (Vec<Cell>, Vec<Cell>) =
                cells.iter().partition(|cell| cell.row % 2 == 1);
            let clause = |cells: &[Cell]| match cells {
                [] => None,
                [only] => Some(format!("{only} is on {}", row_of(*only))),
                [first, ..] => {
                    Some(format!("{} are each on {}", listed(cells, "and"), row_of(*first)))
                }
            };
            [clause(&odd), clause(&even)].into_iter().flatten().collect::<Vec<_>>().join(", and ")
        }
    };
    match &why.shares {
        Some(shares) => format!(
            "{rows}: {winner} answers in the same column until {loser} runs out of moves and must play {beneath}.{}",
            spare_cells(shares)
        ),
        None if why.is_forced => {
            format!("{rows}, and {loser} has run out of moves: only {beneath} is left.")
        }
        None => format!(
            "{rows}: as the board fills up, {loser} runs out of moves first and must play {beneath}."
        ),
    }
}

/// The exception to answering in the same column, as a sentence to follow another.
fn spare_cells(Shares { follower, single, .. }: &Shares) -> String {
    match single.len() {
        0 => String::new(),
        2 => format!(" The spare cells {} answer each other.", listed(single, "and")),
        _ => format!(
            " {follower} answers each of the spare cells {} with another.",
            listed(single, "and")
        ),
    }
}

fn draw(why: &Why, question: Question) -> Vec<String> {
    let moves = played(why);
    let (opening, rest) = match (question, &moves[..]) {
        (Question::Column, [(_, first), rest @ ..]) => (format!("{first} draws."), rest),
        (_, rest) => ("It is a draw.".to_owned(), rest),
    };
    let way =
        if rest.is_empty() { String::new() } else { format!("Best play is {}.", as_list(rest)) };
    let end = why.end();
    let point = match &why.shares {
        Some(shares) => held(shares, &end),
        None if end.is_over() => "The board fills up with no line.".to_owned(),
        None => {
            "Now every line that is left holds a disc of each side, so nobody can win.".to_owned()
        }
    };
    vec![opening, way, point]
}

fn held(shares: &Shares, end: &Board) -> String {
    let follower = shares.follower;
    let other = follower.opponent();
    let taken: Vec<_> = end.threats(other).filter(|cell| shares.upper.contains(cell)).collect();
    let threats = match taken[..] {
        [] => String::new(),
        _ => format!(" {other} has {}, but {follower} gets there first.", threats_at(&taken)),
    };
    format!(
        "Now {follower} answers in the same column, and {other} makes no line against that.{}{threats}",
        spare_cells(shares)
    )
}
