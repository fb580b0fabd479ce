//! Every claim of a reason, checked by the rules and plain minimax alone.

use std::collections::{BTreeMap, HashSet};

use connect4_coach::review::{Grade, Review};
use connect4_coach::why::{Idea, Shares, Theme, Why};
use connect4_core::{Board, Cell, Column, Side, Size};
use connect4_solver::{Limits, Solver};
use proptest::prelude::*;

use crate::common::*;

mod sentences;
mod short;

/// Whether a disc of `side` at the empty `cell` would complete a line, by trying every line.
fn completes(board: &Board, side: Side, cell: Cell) -> bool {
    let length = board.size().connect() as isize;
    let holds = |across: isize, up: isize| {
        let column = cell.column.index().checked_add_signed(across).and_then(Column::from_index);
        let place = column.zip(cell.row.checked_add_signed(up));
        place.is_some_and(|(column, row)| board.get(Cell { column, row }) == Ok(Some(side)))
    };
    board.get(cell) == Ok(None)
        && [(0, 1), (1, 0), (1, 1), (1, -1)].iter().any(|&(c, r)| {
            (1 - length..=0)
                .any(|from| (from..from + length).all(|n| n == 0 || holds(n * c, n * r)))
        })
}

fn is_playable(board: &Board, cell: Cell) -> bool {
    board.height(cell.column) == cell.row
}

/// The board after the follower's answer to the move in `cell`, if `shares` give one.
fn answer(board: &Board, cell: Cell, shares: &Shares) -> Option<Board> {
    let answer = if shares.single.contains(&cell) {
        shares.single.iter().copied().find(|&other| is_playable(board, other))
    } else {
        let upper = Cell { row: cell.row + 1, ..cell };
        (shares.lower.contains(&cell) && shares.upper.contains(&upper)).then_some(upper)
    };
    board.after(answer?.column).ok()
}

/// Whether the strategy wins, or with `must_win` off at least draws, against every defence.
fn follows_up(board: &Board, shares: &Shares, must_win: bool, seen: &mut HashSet<Board>) -> bool {
    if board.is_over() {
        return board.winner().map_or(!must_win, |winner| winner == shares.follower);
    }
    !seen.insert(*board)
        || board.children().all(|(column, child)| {
            let cell = Cell { column, row: board.height(column) };
            let next = answer(&child, cell, shares);
            next.is_some_and(|next| follows_up(&next, shares, must_win, seen))
        })
}

/// Whether the side to move has lost in the manner of `theme`, to `cells`.
fn is_ending(board: &Board, theme: Theme, cells: &[Cell]) -> bool {
    let winner = board.to_move().opponent();
    let loses =
        |(_, child): (Column, Board)| child.children().any(|(_, end)| end.winner() == Some(winner));
    let is_double = cells.len() >= 2 && cells.iter().all(|&cell| is_playable(board, cell));
    let is_stacked =
        matches!(cells, &[a, b] if is_playable(board, a) && b == Cell { row: a.row + 1, ..a });
    let is_waiting = |cell: &Cell| board.height(cell.column) + 1 == cell.row;
    let can_be_blocked =
        |column| completes(board, winner, Cell { column, row: board.height(column) });
    board.children().all(loses)
        && match theme {
            Theme::DoubleThreat => is_double,
            Theme::StackedThreats => is_stacked,
            Theme::ForcingLine => is_double || is_stacked,
            _ => cells.iter().all(is_waiting) && !board.legal_moves().any(can_be_blocked),
        }
}

/// How a game is won: by `winner`, in the manner of `theme`, with threats at `cells`.
struct Ending<'a> {
    winner: Side,
    theme: Theme,
    cells: &'a [Cell],
}

/// Whether some line of best play from here has that ending.
fn best_play_ends(
    board: &Board,
    ending: &Ending<'_>,
    score: &mut impl FnMut(&Board) -> i32,
    seen: &mut HashSet<Board>,
) -> bool {
    let is_open = ending.cells.iter().all(|&cell| board.get(cell) == Ok(None));
    if !is_open || board.is_over() || !seen.insert(*board) {
        return false;
    } else if board.to_move() != ending.winner && is_ending(board, ending.theme, ending.cells) {
        return true;
    }
    let best = score(board);
    board
        .children()
        .any(|(_, child)| -score(&child) == best && best_play_ends(&child, ending, score, seen))
}

fn nobody_can_win(board: &Board, seen: &mut HashSet<Board>) -> bool {
    !seen.insert(*board)
        || board.winner().is_none()
            && board.children().all(|(_, child)| nobody_can_win(&child, seen))
}

/// `asked` is how many of the reason's moves were given in the question.
fn check(why: &Why, asked: usize, score: &mut impl FnMut(&Board) -> i32) {
    sentences::check(why, asked, score);
    let context = format!("\n{}{why:?}", why.board);
    let mut boards = vec![why.board];
    for (at, &column) in why.moves.iter().enumerate() {
        let child = boards[at].after(column).expect("a legal move");
        assert!(at == 0 || -score(&child) == score(&boards[at]), "move {at} is not best{context}");
        boards.push(child);
    }
    let end = boards[why.moves.len()];
    let winner = [Some(end.to_move().opponent()), None, Some(end.to_move())];
    assert_eq!(winner[(score(&end).signum() + 1) as usize], why.side, "{context}");
    if let Some(shares) = &why.shares {
        assert!(why.is_forced && shares.follower != end.to_move(), "{context}");
        assert!(follows_up(&end, shares, why.side.is_some(), &mut HashSet::new()), "{context}");
        assert!(why.cells.iter().all(|cell| shares.upper.contains(cell)), "{context}");
    }
    if let Some(cell) = why.spoiled {
        assert!(completes(&why.board, why.board.to_move(), cell), "{context}");
        assert_eq!(why.board.height(cell.column) + 1, cell.row, "{context}");
    }
    let Some(side) = why.side else {
        let is_small = end.size().cells() - end.ply() <= 14;
        return match why.theme {
            Theme::FollowUp => assert!(why.shares.is_some(), "{context}"),
            Theme::NoLineLeft => {
                assert!(!is_small || nobody_can_win(&end, &mut HashSet::new()), "{context}")
            }
            _ => panic!("a draw with a winner's theme{context}"),
        };
    };
    assert!(
        !why.cells.is_empty() && why.cells.iter().all(|&cell| completes(&end, side, cell)),
        "{context}"
    );
    assert!(why.text.contains(&why.cells[0].to_string()), "{context}");
    assert!(why.is_forced || !why.text.contains("every defence"), "{context}");
    let wins_now = end.to_move() == side && why.cells.iter().all(|&cell| is_playable(&end, cell));
    let is_block = |at: usize| {
        let column = why.moves[at];
        completes(&boards[at], side, Cell { column, row: boards[at].height(column) })
    };
    let replies: Vec<_> = (1..why.moves.len()).filter(|&at| boards[at].to_move() != side).collect();
    let holds = match why.theme {
        Theme::MissedWin => wins_now && why.moves.is_empty(),
        Theme::MissedBlock => {
            wins_now
                && why.moves.len() == 1
                && why.cells.iter().all(|&cell| is_playable(&why.board, cell))
        }
        Theme::UnderThreat => wins_now && why.moves == [why.cells[0].column],
        Theme::ForcingLine if replies.is_empty() || !replies.into_iter().all(is_block) => false,
        Theme::Zugzwang if why.shares.is_some() => true,
        _ if why.is_forced => end.to_move() != side && is_ending(&end, why.theme, &why.cells),
        _ => {
            let ending = Ending { winner: side, theme: why.theme, cells: &why.cells };
            best_play_ends(&end, &ending, score, &mut HashSet::new())
        }
    };
    assert!(holds, "{context}");
}

fn sizes() -> impl Strategy<Value = Size> {
    let sizes = vec![
        (6, 7, 4),
        (6, 7, 4),
        (5, 6, 4),
        (7, 5, 4),
        (8, 8, 4),
        (6, 6, 5),
        (4, 5, 3),
        (12, 10, 4),
    ];
    prop::sample::select(sizes).prop_map(|(rows, cols, connect)| size(rows, cols, connect))
}

proptest! {
    #![proptest_config(config(250))]

    #[test]
    fn every_claim_about_an_ending_holds(game in games(sizes(), 2..=15)) {
        let board = game.board();
        prop_assume!(board.size().cells() - board.ply() <= 15 && board.legal_moves().count() <= 6);
        let mut minimax = Minimax::default();
        let mut solver = Solver::new(bare().any_board());
        let why = Why::position(board, &mut solver, &Limits::none())?.expect("a reason");
        check(&why, 0, &mut |board| minimax.score(board));
        short::check(&why, None, &mut |board| minimax.score(board));
        for column in board.legal_moves() {
            let why = Why::column(board, column, &mut solver, &Limits::none())?.expect("a reason");
            check(&why, 1, &mut |board| minimax.score(board));
            short::check(&why, Some(column), &mut |board| minimax.score(board));
        }
    }
}

/// Openings are beyond minimax, so here the solver gives the scores, and the rules all the rest.
#[test]
fn every_error_in_whole_games_has_a_true_reason_that_is_shorter_than_its_proof() {
    let mut solver = Solver::default();
    let mut shares = Vec::new();
    let mut themes = HashSet::new();
    for seed in 0..14 {
        let mut game = connect4_core::Game::default();
        let mut computer = connect4_solver::Computer::new(seed);
        let player = ["medium", "easy", "level:2"][seed as usize % 3].parse().unwrap();
        while let Some(choice) = computer.choose(player, game.board(), &Limits::none()) {
            game.play(choice.column).unwrap();
        }
        let review = Review::of(&game, &mut solver, &Limits::none()).unwrap();
        for played in
            review.moves().iter().filter(|played| played.grade().is_some_and(Grade::is_error))
        {
            let why = played.why.as_ref().unwrap();
            check(why, 1, &mut |board| solver.solve(board, &Limits::none()).unwrap().value());
            shares.push(
                why.moves.len() as f64 / played.judgement.as_ref().unwrap().line.len() as f64,
            );
            themes.insert(why.theme);
        }
    }
    shares.sort_by(f64::total_cmp);
    assert!(shares[shares.len() / 2] <= 0.55, "{shares:?}");
    assert!(themes.len() >= 5, "{themes:?}");
}

#[test]
fn errors_between_strong_levels_have_true_short_reasons_of_many_kinds() {
    let mut solver = Solver::default();
    let mut ideas = BTreeMap::<Idea, usize>::new();
    for seed in 0..24 {
        let mut game = connect4_core::Game::default();
        let mut computer = connect4_solver::Computer::new(seed);
        let players = ["level:7", "level:8"].map(|name| name.parse().unwrap());
        let player = |board: &Board| players[(board.ply() + seed as usize) % 2];
        while let Some(choice) =
            computer.choose(player(game.board()), game.board(), &Limits::none())
        {
            game.play(choice.column).unwrap();
        }
        for played in Review::of(&game, &mut solver, &Limits::none()).unwrap().moves() {
            let Some(why) = &played.why else { continue };
            let mut score = |board: &Board| solver.solve(board, &Limits::none()).unwrap().value();
            short::check(why, Some(played.column), &mut score);
            if played.grade().is_some_and(Grade::is_error) {
                *ideas.entry(why.idea).or_default() += 1;
            }
        }
    }
    let errors: usize = ideas.values().sum();
    assert!(errors > 50 && ideas.values().all(|count| 100 * count <= 40 * errors), "{ideas:?}");
}

#[test]
fn a_threat_on_the_wrong_row_is_explained_and_an_opening_is_not() {
    let mut solver = Solver::default();
    for (moves, idea, words) in [
        ("224344455552456224", Idea::TurnedCount, "turns the count"),
        ("", Idea::Opening, "learnt by heart"),
    ] {
        let game = connect4_core::Game::from_moves(Size::STANDARD, moves).unwrap();
        let why = Why::position(game.board(), &mut solver, &Limits::none()).unwrap().unwrap();
        short::check(&why, None, &mut |board| {
            solver.solve(board, &Limits::none()).unwrap().value()
        });
        assert!(why.idea == idea && why.short.contains(words), "{}", why.short);
    }
}

#[test]
fn a_slip_names_one_better_move_and_whose_each_forced_reply_is() {
    let mut solver = Solver::default();
    for (moves, words) in [
        ("3342342756513", "Better was e3"),
        ("463", "Better was f2"),
        ("366434336", "O's d3 forces d4, and after g1, O has threats at e1 and e2."),
        ("352341434421351", "makes a threat at f4, turns the count and wins"),
        ("434", "X could have won with b3 to e3"),
    ] {
        let review = Review::of(&game(moves), &mut solver, &Limits::none()).unwrap();
        let played = review.moves().last().unwrap();
        let why = played.why.as_ref().unwrap();
        short::check(why, Some(played.column), &mut |board| {
            solver.solve(board, &Limits::none()).unwrap().value()
        });
        assert!(why.short.contains(words), "{}", why.short);
    }
}

#[test]
fn a_short_win_is_told_as_its_tactic_though_follow_up_wins_too() {
    let mut solver = Solver::default();
    for moves in ["37613553376357737557111", "773257564774334355715613", "546442446316242557"] {
        let game = connect4_core::Game::from_moves(Size::STANDARD, moves).unwrap();
        let why = Why::position(game.board(), &mut solver, &Limits::none()).unwrap().unwrap();
        short::check(&why, None, &mut |board| {
            solver.solve(board, &Limits::none()).unwrap().value()
        });
        assert!(why.idea.is_short() && !why.short.contains("runs out"), "{}", why.short);
    }
}

#[test]
fn a_failure_to_block_is_flagged_on_a_board_that_cannot_be_solved() {
    for size in [size(7, 9, 5), size(20, 20, 5)] {
        let game = connect4_core::Game::from_moves(size, "1,9,1,9,1,8,1,8,5").unwrap();
        let mut solver = Solver::new(bare().any_board());
        let review = Review::of(&game, &mut solver, &Limits::none().nodes(300_000)).unwrap();
        let theme = |ply: usize| review.moves()[ply - 1].why.as_ref().map(|why| why.theme);
        assert_eq!(
            [theme(1), theme(8), theme(9)],
            [None, Some(Theme::MissedBlock), Some(Theme::MissedWin)]
        );
        assert_eq!(Side::BOTH.map(|side| review.accuracy(side)), [None, None]);
    }
}

#[test]
fn each_sentence_says_no_more_than_is_so() {
    let mut solver = Solver::default();
    for (size, moves, words) in [
        (Size::STANDARD, "634425266422", "Best play is X e2. Every reply is forced: O plays d4"),
        (Size::STANDARD, "6526112341", "a block at c3 lets X win at c4"),
        (Size::STANDARD, "54444555242232251", "though it may be slower"),
        (Size::STANDARD, "53373355521325", "a block at d2 lets X win at d3"),
        (Size::STANDARD, "4644446732233133734177771116", "moves. That makes a threat at e3."),
        (size(4, 6, 3), "333", "From there, this holds"),
    ] {
        let game = connect4_core::Game::from_moves(size, moves).unwrap();
        let why = Why::position(game.board(), &mut solver, &Limits::none()).unwrap().unwrap();
        check(&why, 0, &mut |board| solver.solve(board, &Limits::none()).unwrap().value());
        assert!(why.text.contains(words), "{}", why.text);
    }
}
