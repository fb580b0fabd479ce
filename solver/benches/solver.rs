//! Benchmarks of the search, the book, the players and counting. Each checks its answer.

#![allow(missing_docs, reason = "criterion's macros define public functions")]

use connect4_core::{Board, Game, Side, Size};
use connect4_solver::book::Book;
use connect4_solver::{CodePath, Computer, Config, Count, Limits, Solver, Strategy};
use criterion::{BatchSize, Criterion, criterion_group, criterion_main};

fn empty(rows: usize, cols: usize) -> Board {
    Board::new(Size::new(rows, cols, 4).expect("a size"), Side::X)
}

fn after(moves: &str) -> Board {
    *Game::from_moves(Size::STANDARD, moves).expect("legal moves").board()
}

/// Solves from an empty table each time.
fn solve(criterion: &mut Criterion, name: &str, config: &Config, board: &Board, score: i32) {
    let solve = |mut solver: Solver| {
        assert_eq!(solver.solve(board, &Limits::none()).map(|score| score.value()), Ok(score))
    };
    criterion.bench_function(name, |bencher| {
        bencher.iter_batched(|| Solver::new(config.clone()), solve, BatchSize::PerIteration)
    });
}

fn search(criterion: &mut Criterion) {
    let bare = Config::default().book(None);
    let opening = after("444443");
    let score = Book::built_in().score(&opening).expect("a book position").value();
    for path in CodePath::available() {
        solve(
            criterion,
            &format!("search/444443/{path}"),
            &bare.clone().code_path(path),
            &opening,
            score,
        );
    }
    solve(criterion, "search/444443/two threads", &bare.clone().threads(2), &opening, score);
    solve(criterion, "search/empty 5 by 6", &bare, &empty(5, 6), 0);
    // Its score is the one that c4, by Christophe Steininger, gives.
    let size = Size::new(8, 8, 4).expect("a size");
    let wide = *Game::from_moves(size, "72446164782546344876478781").expect("legal moves").board();
    for path in CodePath::available() {
        solve(criterion, &format!("search/8 by 8/{path}"), &bare.clone().code_path(path), &wide, 4);
    }
}

fn book(criterion: &mut Criterion) {
    let book = Book::built_in();
    // An odd ply is the dearest: its score is the best of its children's.
    for moves in ["44444433332", "444444333322"] {
        let board = after(moves);
        let score = Solver::new(Config::default().book(None)).solve(&board, &Limits::none()).ok();
        criterion.bench_function(&format!("book/look-up at {} plies", moves.len()), |bencher| {
            bencher.iter(|| assert_eq!(book.score(std::hint::black_box(&board)), score))
        });
    }
}

fn players(criterion: &mut Criterion) {
    // Either end of the row stops two threats at once.
    let board = after("445");
    let mut computer = Computer::new(1);
    criterion.bench_function("players/hard", |bencher| {
        bencher.iter(|| {
            let choice = computer.choose(Strategy::Hard, &board, &Limits::none()).expect("a move");
            assert!([3, 6].contains(&choice.column.number()));
        });
    });
}

fn count(criterion: &mut Criterion) {
    let count = || Count::games(&empty(4, 5), Count::DEFAULT_CAP, &Limits::none());
    criterion.bench_function("count/4 by 5", |bencher| {
        bencher.iter(|| assert_eq!(count(), Count::Exactly(152_505_051_772)))
    });
}

criterion_group! {
    name = benches;
    config = Criterion::default().sample_size(10).warm_up_time(std::time::Duration::from_secs(1));
    targets = search, book, players, count
}
criterion_main!(benches);
