//! The solver verifies the repertoire, the course and the bank of puzzles.

use std::collections::HashSet;

use connect4_app::learning::{COURSE, Puzzle, Repertoire, bank, daily};
use connect4_core::{Board, Side, Size};
use connect4_solver::why::{Idea, Why};
use connect4_solver::{Limits, Solver, Verdict};

/// The discs on the board when the first player makes a fifth move.
const COVERED_DISCS: usize = 8;

fn verdict(solver: &mut Solver, board: &Board) -> Verdict {
    solver.solve_weak(board, &Limits::none()).expect("a verdict")
}

fn add_cards_from(board: Board, met: &mut HashSet<usize>) {
    if board.is_over() || board.ply() > COVERED_DISCS || board.winning_moves(Side::X).count() > 0 {
        return;
    }
    let (place, answer) = Repertoire::standard().find(&board).expect("a card for each defence");
    met.insert(place);
    board.after(answer).expect("a move").children().for_each(|(_, next)| add_cards_from(next, met));
}

#[test]
fn at_most_250_cards_meet_every_defence_through_the_fifth_move() {
    let mut met = HashSet::new();
    add_cards_from(Board::new(Size::STANDARD, Side::X), &mut met);
    let cards = Repertoire::standard().cards().iter();
    let early =
        cards.filter(|card| card.side() == Side::X && card.game.board().ply() <= COVERED_DISCS);
    assert_eq!(early.count(), met.len());
    assert!(met.len() <= 250, "{}", met.len());
}

#[test]
fn every_card_keeps_its_outcome_and_the_commonest_come_first() {
    let mut solver = Solver::default();
    let cards = Repertoire::standard().cards();
    for (place, card) in cards.iter().enumerate() {
        let board = card.game.board();
        let own = verdict(&mut solver, board);
        let left = verdict(&mut solver, &board.after(card.answer).unwrap());
        assert_eq!(own as i32, -(left as i32), "{}", card.game.notation());
        assert!(card.side() == Side::O || own == Verdict::Win, "{}", card.game.notation());
        assert_eq!(Repertoire::standard().find(board), Some((place, card.answer)));
    }
    assert!(cards.is_sorted_by_key(|card| (card.side().index(), -card.share)));
    let replies = Board::new(Size::STANDARD, Side::X)
        .children()
        .map(|(_, board)| Repertoire::standard().find(&board))
        .collect::<Vec<_>>();
    assert!(replies.iter().all(Option::is_some));
}

/// It must be possible to go right and to go wrong, and the reason must have the idea.
fn verify(solver: &mut Solver, puzzle: &Puzzle) {
    let board = puzzle.game.board();
    let name = puzzle.game.notation();
    let own = verdict(solver, board);
    let sound =
        board.children().filter(|(_, child)| own as i32 == -(verdict(solver, child) as i32));
    let sound = Vec::from_iter(sound.map(|(column, _)| column));
    assert!(own != Verdict::Loss && sound.len() < board.legal_moves().count(), "{name}");
    let why = Why::column(board, puzzle.subject, solver, &Limits::none()).expect("a reason");
    assert_eq!(why.map(|why| why.idea), Some(puzzle.idea), "{name}");
    let traps = [
        Idea::UnderThreat,
        Idea::OwnThreat,
        Idea::LastWaitingMove,
        Idea::OpenedCell,
        Idea::KeyCell,
    ];
    assert_eq!(sound.contains(&puzzle.subject), !traps.contains(&puzzle.idea), "{name}");
}

#[test]
fn every_lesson_is_short_and_its_positions_show_their_ideas() {
    let mut solver = Solver::default();
    for lesson in COURSE.iter() {
        assert!(lesson.text.split_whitespace().count() <= 50, "{}", lesson.title);
        [&lesson.example]
            .into_iter()
            .chain(&lesson.exercises)
            .for_each(|puzzle| verify(&mut solver, puzzle));
    }
}

#[test]
fn every_puzzle_of_the_bank_shows_its_idea() {
    let mut solver = Solver::default();
    bank().iter().for_each(|puzzle| verify(&mut solver, puzzle));
}

#[test]
fn no_daily_puzzle_comes_twice_in_a_year() {
    let boards = HashSet::<Board>::from_iter((20_000..20_365).map(|day| *daily(day).game.board()));
    assert_eq!(boards.len(), 365);
}
