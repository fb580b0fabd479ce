//! Reading a reason's claims off its board.

use connect4_core::{Board, Cell, Side};
use connect4_solver::Score;

use super::claim::{Claim, Step};
use super::reason::{Question, Shares, Theme, Why};
use super::threats::{self, above, below};

/// `score` is that of the move asked about, or with none, of the board.
pub(super) fn of(why: &Why, score: Score, question: Question) -> Vec<Claim> {
    let mut claims = Vec::from_iter(why.spoiled.map(Claim::Spoils));
    let steps = why.steps();
    let (result, told) = result(why, score, question);
    let cells = why.cells.clone();
    match (why.theme, why.side) {
        (_, None) => claims.extend(draw(why, result, &steps[told..])),
        (Theme::UnderThreat, _) => claims.push(Claim::FillsUnder(cells[0])),
        (Theme::MissedBlock, _) => claims.push(Claim::LeavesOpen(cells[0])),
        (Theme::MissedWin, _) if question.is_instead() => {
            claims.push(Claim::CouldHaveWonAtOnce(cells))
        }
        (Theme::MissedWin, _) => claims.push(Claim::WinsAtOnce(cells)),
        (_, Some(winner)) => {
            claims.extend(the_way(why, winner, result, &steps[told..]));
            claims.extend(the_point(why));
            claims.push(certainty(why, winner, &steps, score.moves(&why.board), question));
        }
    }
    claims
}

/// The claim that gives the result, and how many of the reason's moves it names.
pub(super) fn result(why: &Why, score: Score, question: Question) -> (Claim, usize) {
    let length = score.moves(&why.board);
    let mover = why.board.to_move();
    match (why.side, why.landings().first()) {
        (None, Some(&first)) if question.is_column() => (Claim::Draws(Some(first)), 1),
        (None, _) => (Claim::Draws(None), 0),
        (_, Some(&first)) if question.is_instead() => (Claim::WouldHaveWonBy(first, length), 1),
        (Some(side), Some(&first)) if side == mover => (Claim::WinsBy(first, length), 1),
        (_, Some(&first)) if question.is_column() => (Claim::WinsAfter(first, length), 1),
        _ => (Claim::Wins(length), 0),
    }
}

/// The `result`, and the `rest` of the moves, which put the threats on the board.
fn the_way(why: &Why, winner: Side, result: Claim, rest: &[Step]) -> Vec<Claim> {
    let (opening, rest) = match (result, rest) {
        (Claim::WinsAfter(first, _), [reply, rest @ ..]) if reply.cell == above(first) => {
            (Claim::Opens(reply.cell), rest)
        }
        as_given => as_given,
    };
    let is_continued = matches!(opening, Claim::Opens(_));
    let mut claims = vec![opening];

    if why.theme == Theme::ForcingLine && rest.iter().any(|step| step.side != winner) {
        // The loser may start with a free move, which is only its best one.
        let last_free = rest.iter().rposition(|step| step.side != winner && !step.is_block);
        let (free, forced) = rest.split_at(last_free.map_or(0, |at| at + 1));
        if !free.is_empty() {
            claims.push(Claim::Play { steps: free.to_vec(), threats: Vec::new(), is_continued });
        }
        claims.push(Claim::Forces { steps: forced.to_vec(), threats: why.cells.clone() });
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
    let spare = why.shares.as_ref().and_then(spare);
    [Some(idea), turned_count(why), spare].into_iter().flatten().collect()
}

/// Why a zugzwang comes about though none of its threats is on a row that suits the winner.
fn turned_count(why: &Why) -> Option<Claim> {
    let winner = why.side?;
    let is_own_row = |&cell: &Cell| threats::is_own_row(&why.board, winner, cell);
    if why.theme != Theme::Zugzwang || why.cells.iter().any(is_own_row) {
        return None;
    }
    let threat = why.cells[0];
    let by = why.count_turner(threat)?;
    Some(Claim::CountTurns { threat, by, empty: threats::kept_empty(&why.board, by) })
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
    let chosen = steps.iter().skip(usize::from(question.is_column()));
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

fn draw(why: &Why, result: Claim, rest: &[Step]) -> Vec<Claim> {
    let mut claims = vec![result];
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
    let threats = threats::threats_among(&end, follower.opponent(), &shares.upper);
    if !threats.is_empty() {
        claims.push(Claim::GetsThereFirst { follower, threats });
    }
    claims
}
