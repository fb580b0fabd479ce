//! Reviews and puzzles, checked against the solver's score for every column.

use std::collections::HashSet;
use std::time::Duration;

use connect4_coach::puzzle::{PuzzleError, Puzzles};
use connect4_coach::review::{Grade, Move, Review};
use connect4_coach::training::{Exercise, Task};
use connect4_core::{Board, Column, Game, Side, Size, Voice};
use connect4_solver::{Computer, Estimate, Evaluator, Limits, Score, Solver, Verdict};
use proptest::prelude::*;

use crate::common::*;
use crate::gym::Gym;

fn review(moves: &str) -> Review {
    Review::of(&game(moves), &mut Solver::default(), &Limits::none()).expect("a review")
}

fn scores(solver: &mut Solver, board: &Board) -> Vec<(Column, Score)> {
    board
        .children()
        .map(|(column, child)| (column, -solver.solve(&child, &Limits::none()).expect("a score")))
        .collect()
}

/// The score that playing `line` to the end of the game gives the side to move.
fn result_of(board: &Board, line: &[Column]) -> i32 {
    let end = line.iter().fold(*board, |board, &column| board.after(column).expect("a legal move"));
    assert!(end.is_over());
    Minimax::default().score(&end) * if end.to_move() == board.to_move() { 1 } else { -1 }
}

#[test]
fn reasons_are_plain() {
    for (moves, reason) in [
        ("1212123", "missed a win at a4"),
        ("141414", "lets X win at a4"),
        ("4455", "allows two threats at once"),
        ("3", "gives up a win in 21 moves"),
    ] {
        assert_eq!(
            review(moves).moves().last().unwrap().reason(Voice::default()).as_deref(),
            Some(reason)
        );
    }
}

#[test]
fn the_deciding_move_and_accuracy_follow_from_the_grades() {
    let review = review("14");
    assert_eq!(
        review.moves().iter().map(Move::grade).collect::<Vec<_>>(),
        [Some(Grade::Blunder), Some(Grade::Best)]
    );
    assert_eq!(review.deciding_move().map(Move::ply), Some(1));
    assert_eq!(Side::BOTH.map(|side| review.accuracy(side)), [Some(0.0), Some(100.0)]);
}

#[test]
fn what_cannot_be_solved_in_time_is_unknown() {
    let game = Game::from_moves(size(12, 12, 4), "1212121").unwrap();
    let limits = Limits::none().within(Duration::from_millis(300));
    let review = Review::of(&game, &mut Solver::new(bare().any_board()), &limits).unwrap();
    assert_eq!((review.moves()[0].grade(), review.moves()[6].grade()), (None, Some(Grade::Best)));
    assert!(review.deciding_move().is_none());
}

#[test]
fn what_cannot_be_solved_is_estimated_and_reads_so() {
    // X's corner move throws the start away, and O's then lets X make three in a row with both ends open.
    let game = Game::from_moves(size(9, 9, 4), "5511696").unwrap();
    let review = Review::of(&game, &mut bare_solver(), &Limits::none().nodes(2_000_000)).unwrap();
    assert!(review.moves().iter().all(Move::is_graded));
    let corner = &review.moves()[2];
    let estimated = corner.estimated.as_ref().unwrap();
    let estimate =
        Evaluator::built_in().estimate(&corner.board, &Limits::none().nodes(Estimate::USUAL_NODES));
    assert_eq!(estimate.best(), Some((estimated.best[0], estimated.best_chance)));
    assert_eq!((corner.grade(), corner.reason(Voice::default())), (None, None));
    assert!(corner.grade_in_words().starts_with("likely ") && estimated.grade != Grade::Best);
    let trapped = &review.moves()[5];
    assert!(
        trapped.is_flawed()
            && trapped.why.is_some()
            && !trapped.best_columns().contains(&trapped.column)
    );
    assert_eq!(trapped.estimated.as_ref().unwrap().chance.verdict(), Some(Verdict::Loss));
    assert!(review.deciding_move().is_none() && review.marks(Side::X).is_none());
}

#[test]
fn puzzles_never_repeat_and_then_run_out() {
    let (mut puzzles, mut solver, mut seen) = (Puzzles::new(1), bare_solver(), HashSet::new());
    for _ in 0..300 {
        let board =
            *puzzles.next(size(4, 5, 4), 2, &mut solver, &Limits::none()).unwrap().game().board();
        assert!(!seen.contains(&board.mirrored()) && seen.insert(board));
    }
    assert!(matches!(
        puzzles.next(size(2, 2, 4), 2, &mut solver, &Limits::none()),
        Err(PuzzleError::NoneFound(_))
    ));
    assert!(matches!(
        puzzles.next(size(4, 5, 4), 1, &mut solver, &Limits::none()),
        Err(PuzzleError::Length { asked: 1 })
    ));
}

proptest! {
    #![proptest_config(config(25))]

    #[test]
    fn grades_agree_with_the_solver(game in games(prop::sample::select(vec![Size::STANDARD, size(5, 5, 4), size(4, 6, 4)]), 1..=20)) {
        let (review, mut solver) = (Review::of(&game, &mut Solver::default(), &Limits::none())?, Solver::default());
        prop_assert_eq!(review.moves().iter().map(|played| played.column).collect::<Vec<_>>(), game.moves());
        for played in review.moves() {
            let (scores, judgement) = (scores(&mut solver, &played.board), played.judgement.as_ref().unwrap());
            let top = scores.iter().map(|(_, score)| score.value()).max().unwrap();
            let score = scores.iter().find(|(column, _)| *column == played.column).unwrap().1.value();
            let grade = match (top.signum(), score.signum()) {
                _ if score == top => Grade::Best,
                (1, -1) => Grade::Blunder,
                (1, 0) | (0, -1) => Grade::Mistake,
                _ => Grade::Inaccuracy,
            };
            let best: Vec<_> = scores.iter().filter(|(_, score)| score.value() == top).map(|&(column, _)| column).collect();
            prop_assert_eq!((played.grade(), judgement.score.value(), &judgement.best), (Some(grade), score, &best));
            if grade != Grade::Best {
                prop_assert_eq!(result_of(&played.board, &judgement.line), if score < 0 { score } else { top });
            }
        }
    }

    #[test]
    fn a_puzzle_has_one_winning_column_and_takes_as_long_as_it_says(seed: u64, win_in in 2..=8_usize) {
        let (mut solver, none) = (Solver::default(), Limits::none());
        let puzzle = Puzzles::new(seed).next(Size::STANDARD, win_in, &mut solver, &none)?;
        let board = *puzzle.game().board();
        let (wins, others): (Vec<_>, Vec<_>) = scores(&mut solver, &board).into_iter().partition(|(_, score)| score.value() > 0);
        prop_assert_eq!(wins.iter().map(|&(column, score)| (column, score.moves(&board))).collect::<Vec<_>>(), [(puzzle.solution(), win_in)]);
        prop_assert_eq!(board.winning_moves(board.to_move().opponent()).count(), 0);

        let mut gym = Gym::new(seed);
        let fresh = gym.run(Task::Begin(Box::new(Exercise::of_puzzle(&puzzle, &mut solver, &none)?)));
        let mut practice = fresh.clone();
        for left in (1..=win_in).rev() {
            let task = practice.task(Voice::default());
            prop_assert!(task.contains(&format!("win in {left} move")), "{}", task);
            practice = gym.play_best(&practice);
            prop_assert_eq!(practice.result(), (left == 1).then_some(true));
        }

        let (wrong, its_score) = others[0];
        let refuted = gym.play(&fresh, wrong);
        prop_assert_eq!((refuted.result(), refuted.game().board()), (Some(false), &board));
        prop_assert_eq!(refuted.remark(Voice::default()), Some(format!("No: {} {}.", board.landing(wrong).unwrap(), its_score.describe_move(&board))));
    }
}

#[test]
fn grades_from_outcomes_alone_agree_with_those_from_scores() {
    let game = game("443555445333324252224271113157777761166");
    let whole = Review::of(&game, &mut Solver::default(), &Limits::none()).unwrap();
    let mut unjudged_errors = 0;
    for nodes in [30_000, 100_000, 300_000, 1_000_000] {
        let limits = Limits::none().nodes(nodes);
        let hurried = Review::of(&game, &mut bare_solver(), &limits).unwrap();
        for (quick, full) in hurried.moves().iter().zip(whole.moves()) {
            assert!(quick.grade().is_none() || quick.grade() == full.grade());
            assert!(quick.outcome().is_none() || quick.outcome() == full.outcome());
            assert!(!quick.keeps_outcome() || full.keeps_outcome());
            unjudged_errors += usize::from(quick.judgement.is_none() && quick.grade().is_some());
        }
        let decided = |review: &Review| review.deciding_move().map(Move::ply);
        assert!(decided(&hurried).is_none() || decided(&hurried) == decided(&whole));
    }
    assert!(unjudged_errors > 0);
}

#[test]
fn only_a_slip_or_an_oversight_is_shown_as_a_flaw() {
    for (moves, words) in [
        ("4443", "no error"),
        ("44437", "no error"),
        ("4734", "oversight"),
        ("4455317", "oversight"),
        ("44", "best"),
        ("3", "mistake"),
    ] {
        let review = review(moves);
        let played = review.moves().last().unwrap();
        assert_eq!(played.grade_in_words(), words, "{moves}");
        let is_flawed = !["best", "no error"].contains(&words);
        assert_eq!(played.flaw(Voice::default()).is_some(), is_flawed, "{moves}");
    }
}

#[test]
fn the_summary_starts_with_the_deciding_move_and_adds_a_later_slip() {
    assert_eq!(
        review("34133416456").summary(Voice::default()),
        "X's move 2 (a1) decided the game: it gives up the draw; now O wins in 16 moves. \
         Then X's move 6 (f2) was an oversight: it lets O win at g1."
    );
}

#[test]
fn a_review_that_is_solved_in_part_tells_the_story_of_the_whole() {
    let mut solver = Solver::default();
    let [mut left_out_errors, mut partial_figures] = [0, 0];
    for seed in 0..12 {
        let mut game = Game::default();
        let mut computer = Computer::new(seed);
        let player = "level:7".parse().unwrap();
        while let Some(choice) = computer.choose(player, game.board(), &Limits::none()) {
            game.play(choice.column).unwrap();
        }
        let whole = Review::of(&game, &mut solver, &Limits::none()).unwrap();
        let part = Review::of(&game, &mut bare_solver(), &Limits::none().nodes(10_000)).unwrap();
        for played in part.moves().iter().filter(|played| played.is_flawed()) {
            let wins_at_once = played.board.winning_moves(played.board.to_move()).count() > 0;
            assert!(wins_at_once || played.outcome() != Some(Verdict::Win), "{played:?}");
        }
        for side in Side::BOTH {
            let own = || part.moves().iter().filter(|played| played.board.to_move() == side);
            let errors = || own().filter(|played| played.grade().is_some_and(Grade::is_error));
            let scored = own().filter(|played| played.judgement.is_some()).count();
            left_out_errors +=
                errors().filter(|played| played.judgement.is_none() && scored >= 10).count();
            if let Some(card) = part.scorecard(side).filter(|card| !card.is_estimated) {
                let whole = whole.scorecard(side).unwrap();
                assert_eq!([card.mistakes, card.blunders], [whole.mistakes, whole.blunders]);
            }
            let Some(marks) = part.marks(side) else { continue };
            assert_eq!(marks.critical - marks.kept, errors().count(), "{}", game.notation());
            partial_figures += usize::from(Some(marks) != whole.marks(side));
        }
    }
    assert!(left_out_errors > 0 && partial_figures > 0, "{left_out_errors} {partial_figures}");
}

#[test]
fn seeded_puzzles_stay_the_same() {
    let first = |seed, win_in| {
        let mut solver = Solver::default();
        let puzzle = Puzzles::new(seed).next(Size::STANDARD, win_in, &mut solver, &Limits::none());
        puzzle.map(|puzzle| (puzzle.game().notation(), puzzle.solution().number())).unwrap()
    };
    assert_eq!(first(1, 3), ("55554623633244334767224774".to_owned(), 5));
    assert_eq!(first(7, 6), ("55462354632422".to_owned(), 4));
}

#[test]
fn results_go_through_serde_and_are_checked_on_the_way_back() {
    let game = game("4453");
    let review = Review::of(&game, &mut Solver::default(), &Limits::none()).unwrap();
    let text = serde_json::to_string(&review).unwrap();
    assert_eq!(serde_json::from_str::<Review>(&text).unwrap(), review);
    let text = serde_json::to_string(&game).unwrap();
    assert_eq!(serde_json::from_str::<Game>(&text).unwrap().boards(), game.boards());
    assert!(serde_json::from_str::<Game>(&text.replace("[4,4", "[9,4")).is_err());
    assert!(serde_json::from_str::<Score>("1000").is_err());
}
