//! The solver verifies the repertoire, the course and the bank of puzzles.

use std::collections::HashSet;

use connect4_app::learning::{BANK, COURSE, Puzzle, Repertoire, daily};
use connect4_app::{Answer, Question, Thinker};
use connect4_coach::review::{Grade, Review};
use connect4_coach::training::{Exercise, Kind, Task, Trainer};
use connect4_coach::why::{Idea, Why};
use connect4_core::{Board, Cell, Game, Side, Size, Voice};
use connect4_solver::{Config, Limits, Solver, Verdict};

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

#[test]
fn a_review_marks_no_move_that_a_card_teaches() {
    let mut solver = Solver::default();
    let mut slower = 0;
    for card in Repertoire::standard().cards() {
        // A game that starts at the board stands for every order of moves that leads there.
        for board in [*card.game.board(), card.game.board().mirrored()] {
            let (_, answer) = Repertoire::standard().find(&board).unwrap();
            let mut game = Game::new(board);
            game.play(answer).unwrap();
            for limits in [Limits::none().nodes(100), Limits::none()] {
                let review = Review::of(&game, &mut solver, &limits).unwrap();
                let played = &review.moves()[0];
                let mark = played.shown_grade().map_or("", Grade::mark);
                assert!(!played.is_flawed() && mark.is_empty(), "{}", card.game.notation());
                slower += usize::from(played.grade() == Some(Grade::Inaccuracy));
            }
        }
    }
    assert!(slower > 0);
}

#[test]
fn a_hint_says_that_a_trap_loses_sooner_only_if_it_does() {
    let mut thinker = Thinker::new(1, &Config::default());
    let mut solver = Solver::default();
    let cards = Repertoire::standard().cards().iter().filter(|card| card.side() == Side::X);
    for board in cards.take(60).map(|card| card.game.board().after(card.answer).unwrap()) {
        let best = solver.best_moves(&board, &Limits::none()).unwrap();
        thinker.think(Question::Hint(board, 1000), &Limits::none(), &mut |answer| {
            let Answer::Hint(hint) = answer else { panic!("no hint") };
            assert!(hint.choice.proved.is_none() || best.contains(&hint.choice.column), "{board}");
            assert!(hint.harder.is_none_or(|(column, _)| !best.contains(&column)), "{board}");
        });
    }
}

#[test]
fn hints_lead_to_the_move_that_they_describe_and_a_right_move_is_only_praised() {
    let lessons = COURSE.iter().flat_map(|lesson| &lesson.exercises);
    let puzzles = lessons.chain(BANK.iter()).map(|puzzle| (puzzle.exercise(), puzzle.subject));
    let cards = Repertoire::standard().cards().iter().map(|card| {
        (Exercise::prepared(Kind::Card, card.game.clone(), card.answer, card.idea), card.answer)
    });
    let (mut trainer, mut solver) = (Trainer::new(1), Solver::default());
    let mut run = |task| trainer.carry_out(task, &mut solver, &Limits::none()).unwrap();
    for (exercise, subject) in puzzles.chain(cards) {
        let name = exercise.game.notation();
        let mut practice = run(Task::Begin(Box::new(exercise)));
        while practice.hinted_move().is_none() {
            practice = run(Task::Hint(Box::new(practice)));
        }
        let hinted = practice.hinted_move().unwrap();
        let answered = run(Task::Play(Box::new(practice.clone()), hinted));
        let remark = answered.remark(Voice::default()).unwrap();
        assert!(remark.starts_with("Right") || remark.starts_with("The idea"), "{name}: {remark}");
        assert!(!remark.contains("Better was"), "{name}: {remark}");
        if hinted != subject {
            let (_, trap) = remark.split_once("The trap was ").expect("the trap");
            assert!(trap.starts_with(subject.letter()), "{name}: {remark}");
            assert!(!trap.contains("answers at"), "{name}: {remark}");
            let trapped = run(Task::Play(Box::new(practice), subject));
            assert!(trapped.remark(Voice::default()).unwrap().starts_with("No: "), "{name}");
        }
    }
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
    let why = why.expect("a move");
    assert_eq!(why.idea, puzzle.idea, "{name}");
    if matches!(why.idea, Idea::OddThreat | Idea::EvenThreat) {
        let (threat, _) = why.sketch.threats[0];
        let beneath = Cell { row: threat.row - 1, ..threat };
        let endings = [format!("must play {beneath}."), "must play under a threat.".to_owned()];
        assert!(endings.iter().any(|ending| why.short.ends_with(ending)), "{name}: {}", why.short);
        let (_, in_full) = why.text.split_once("out of moves").expect("the same story");
        assert!(in_full.contains(&beneath.to_string()), "{name}: {}", why.text);
    }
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
    BANK.iter().for_each(|puzzle| verify(&mut solver, puzzle));
}

#[test]
fn no_daily_puzzle_comes_twice_in_a_year() {
    let boards = HashSet::<Board>::from_iter((20_000..20_365).map(|day| *daily(day).game.board()));
    assert_eq!(boards.len(), 365);
}
