//! Reading a reason's claims off its board.

use connect4_core::{Board, Cell, Side};
use connect4_solver::Score;

use super::claim::{Claim, Step};
use super::point::{self, above, below};
use super::reason::{Question, Shares, Theme, Why};

fn steps(why: &Why) -> Vec<Step> {
    let mut board = why.board;
    let step = |&column| {
        let side = board.to_move();
        let is_block = board.winning_moves(side.opponent()).any(|threat| threat == column);
        Some(Step { side, cell: board.play(column).ok()?, is_block })
    };
    why.moves.iter().map_while(step).collect()
}

/// `score` is that of the move asked about, or with none, of the board.
pub(super) fn of(why: &Why, score: Score, question: Question) -> Vec<Claim> {
    let mut claims = Vec::from_iter(why.spoiled.map(Claim::Spoils));
    let steps = steps(why);
    let cells = why.cells.clone();
    match (why.theme, why.side) {
        (_, None) => claims.extend(draw(why, &steps, question)),
        (Theme::UnderThreat, _) => claims.push(Claim::FillsUnder(cells[0])),
        (Theme::MissedBlock, _) => claims.push(Claim::LeavesOpen(cells[0])),
        (Theme::MissedWin, _) if matches!(question, Question::Instead(_)) => {
            claims.push(Claim::CouldHaveWonAtOnce(cells))
        }
        (Theme::MissedWin, _) => claims.push(Claim::WinsAtOnce(cells)),
        (_, Some(winner)) => {
            let length = score.moves(&why.board);
            claims.extend(the_way(why, winner, &steps, length, question));
            claims.extend(the_point(why));
            claims.push(certainty(why, winner, &steps, length, question));
        }
    }
    claims
}

/// The moves that put the threats on the board.
fn the_way(
    why: &Why,
    winner: Side,
    steps: &[Step],
    length: usize,
    question: Question,
) -> Vec<Claim> {
    let (opening, rest) = match (question, steps) {
        (Question::Instead(_), [first, rest @ ..]) => {
            (Claim::WouldHaveWonBy(first.cell, length), rest)
        }
        (_, [first, rest @ ..]) if first.side == winner => {
            (Claim::WinsBy(first.cell, length), rest)
        }
        (Question::Column, [first, reply, rest @ ..]) if reply.cell == above(first.cell) => {
            (Claim::Opens(reply.cell), rest)
        }
        (Question::Column, [first, rest @ ..]) => (Claim::WinsAfter(first.cell, length), rest),
        _ => (Claim::Wins(length), steps),
    };
    let is_continued = matches!(opening, Claim::Opens(_));
    let mut claims = vec![opening];
    let replies = Vec::from_iter(rest.iter().filter(|step| step.side != winner));
    if why.theme == Theme::ForcingLine && !replies.is_empty() {
        // The loser may start with a free move, which is only its best one.
        let free = rest
            .iter()
            .rposition(|step| step.side != winner && !step.is_block)
            .map_or(0, |at| at + 1);
        if free > 0 {
            claims.push(Claim::Play {
                steps: rest[..free].to_vec(),
                threats: Vec::new(),
                is_continued,
            });
        }
        claims.push(Claim::Forces { steps: rest[free..].to_vec(), threats: why.cells.clone() });
        return claims;
    }
    let standing = Vec::from_iter(why.board.threats(winner));
    let (old, new): (Vec<Cell>, Vec<Cell>) =
        why.cells.iter().partition(|cell| standing.contains(cell));
    let already = (!old.is_empty()).then_some(Claim::AlreadyHas(old));
    let has_play = !rest.is_empty() || !new.is_empty();
    let play = has_play.then(|| Claim::Play { steps: rest.to_vec(), threats: new, is_continued });
    // With no steps, the new threats come of the move just told, so nothing may come between.
    let in_order = if rest.is_empty() { [play, already] } else { [already, play] };
    claims.extend(in_order.into_iter().flatten());
    claims
}

/// Why those threats win.
fn the_point(why: &Why) -> Vec<Claim> {
    let cells = why.cells.clone();
    let is_stacked = matches!(cells[..], [lower, upper] if above(lower) == upper);
    let idea = match why.theme {
        Theme::Zugzwang if why.shares.is_some() => Claim::FollowsUp(cells),
        Theme::Zugzwang if why.is_forced => Claim::NoMoveLeft(cells),
        Theme::Zugzwang => Claim::RunsOut(cells),
        _ if is_stacked && why.is_forced => Claim::StackedNow(cells[0]),
        _ if is_stacked => Claim::StackedLater(cells[0]),
        _ if why.is_forced => Claim::TwoNow,
        _ => Claim::TwoLater,
    };
    [Some(idea), turned_count(why), why.shares.as_ref().and_then(spare)]
        .into_iter()
        .flatten()
        .collect()
}

/// Why a zugzwang comes about though none of its threats is on a row that suits the winner.
fn turned_count(why: &Why) -> Option<Claim> {
    let winner = why.side?;
    let is_own_row = |&cell: &Cell| point::is_own_row(&why.board, winner, cell);
    if why.theme != Theme::Zugzwang || why.cells.iter().any(is_own_row) {
        return None;
    }
    let threat = why.cells[0];
    let by = why.count_turner(threat)?;
    Some(Claim::CountTurns { threat, by, empty: point::kept_empty(&why.board, by) })
}

fn spare(shares: &Shares) -> Option<Claim> {
    (!shares.single.is_empty())
        .then(|| Claim::Spare { follower: shares.follower, cells: shares.single.clone() })
}

fn certainty(why: &Why, winner: Side, steps: &[Step], length: usize, question: Question) -> Claim {
    if !why.is_forced {
        return Claim::IsBestPlayOnly;
    }
    // The move that was asked about is given, so it is no choice of the loser's.
    let chosen = steps.iter().skip(usize::from(question == Question::Column));
    let from_start = chosen.filter(|step| step.side != winner).all(|step| step.is_block);
    let made = steps.iter().filter(|step| step.side == winner).count();
    let slowest = why.shares.as_ref().map(|_| made + following_up_moves(&why.end(), &why.cells));
    Claim::Holds { from_start, slowest: slowest.filter(|&slowest| slowest > length) }
}

/// The most moves that following up can take: an answer to each waiting move, and then the win.
fn following_up_moves(board: &Board, threats: &[Cell]) -> usize {
    let size = board.size();
    let waiting_cells = |column| {
        let unsafe_rows =
            threats.iter().filter(|cell| cell.column == column).map(|&cell| below(cell).row);
        unsafe_rows.min().unwrap_or(size.rows()) - board.height(column)
    };
    size.columns().map(waiting_cells).sum::<usize>() / 2 + 1
}

fn draw(why: &Why, steps: &[Step], question: Question) -> Vec<Claim> {
    let (first, rest) = match (question, steps) {
        (Question::Column, [first, rest @ ..]) => (Some(first.cell), rest),
        _ => (None, steps),
    };
    let mut claims = vec![Claim::Draws(first)];
    if !rest.is_empty() {
        claims.push(Claim::Play { steps: rest.to_vec(), threats: Vec::new(), is_continued: false });
    }
    let end = why.end();
    let Some(shares) = &why.shares else {
        claims.push(if end.is_over() { Claim::FillsUp } else { Claim::NoLineLeft });
        return claims;
    };
    let follower = shares.follower;
    claims.push(Claim::HoldsDraw(follower));
    claims.extend(spare(shares));
    let threats = point::threats_among(&end, follower.opponent(), &shares.upper);
    if !threats.is_empty() {
        claims.push(Claim::GetsThereFirst { follower, threats });
    }
    claims
}
