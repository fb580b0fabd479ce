//! The parts of the search that small positions do not reach on their own, against minimax.
//!
//! Nothing here calls `engine`, which would have every search compiled a second time.

use std::collections::HashMap;
use std::sync::Arc;

use connect4_core::{Board, Side, Size};
use rand::SeedableRng;
use rand::rngs::ChaCha8Rng;
use rand::seq::IndexedRandom;

use super::Setup;
use super::array::Array;
use super::bound::Searched;
use super::children::Node;
use super::layout::{Layout, SevenByNine, Standard};
use super::masks::Masks;
use super::root::Root;
use super::search::{Kernel, Portable, Searcher};
use super::thresholds::Thresholds;
use super::tight::Tight;
use super::word::Bits;
use crate::engine::{Engine, Fact};
use crate::{Bounds, CodePath, Limits, Score};

/// Eight lanes of plain integers, so that every processor tests the logic of the AVX-512 path.
#[derive(Clone, Copy)]
struct EightLanes;

impl<L: Layout> Kernel<L> for EightLanes {
    fn search<const ATTACK: bool>(
        self,
        searcher: &mut Searcher<'_, L>,
        node: Node<L::Bits>,
    ) -> Searched {
        searcher.search::<Self, <L::Bits as Bits>::In<Array<8>>, ATTACK>(self, node)
    }
}

fn minimax(board: &Board, known: &mut HashMap<Board, Score>) -> Score {
    if let Some(score) = Score::of_finished(board).or_else(|| known.get(board).copied()) {
        return score;
    }
    let scores = board.children().map(|(_, child)| -minimax(&child, known));
    let score = scores.max().unwrap();
    known.insert(*board, score);
    score
}

/// Undecided boards with this many empty cells.
fn endgames(size: Size, empty: usize) -> impl Iterator<Item = Board> {
    let is_calm = |board: &Board| {
        !board.is_over() && Side::BOTH.iter().all(|&side| board.winning_moves(side).count() == 0)
    };
    let mut random = ChaCha8Rng::seed_from_u64(1);
    (0..20_000).filter_map(move |_| {
        (empty..size.cells()).try_fold(Board::new(size, Side::X), |board, _| {
            let calm: Vec<_> = board.children().map(|(_, child)| child).filter(is_calm).collect();
            calm.choose(&mut random).copied()
        })
    })
}

/// Searches with every node past the tactics in the shared table and, with threads, shared out.
fn agrees<L: Layout>(layout: L, kernel: impl Kernel<L>, size: Size) {
    let mut known = HashMap::new();
    let boards: Vec<_> = endgames(size, 15).take(25).collect();
    assert_eq!(boards.len(), 25, "too few endgames on {size}");
    for threads in [1, 3] {
        let setup = Setup { megabytes: 0, threads, path: None, weights: None };
        let mut root =
            Root::new(layout.clone(), Arc::new(kernel), CodePath::Portable, setup).unwrap();
        root.thresholds = Thresholds {
            quick_nodes: 0,
            solo_nodes: 0,
            cold_nodes: 0,
            hasty_nodes: 0,
            far_plies: 0,
            near_plies: 0,
            ..root.thresholds
        };
        for board in &boards {
            let found = root.prove(board, Bounds::widest(board), &Limits::none());
            assert_eq!(
                found.exact(),
                Some(minimax(board, &mut known)),
                "{threads} threads\n{board}"
            );
        }
    }
}

fn size(rows: usize, cols: usize) -> Size {
    Size::new(rows, cols, 4).unwrap()
}

#[test]
fn the_team_and_the_shared_table_agree_with_minimax() {
    agrees(Standard, Portable, Size::STANDARD);
    agrees(Masks::<u64>::of(size(5, 5)), Portable, size(5, 5));
    agrees(Masks::<Tight>::of(size(9, 7)), Portable, size(9, 7));
    agrees(Masks::<u128>::of(size(9, 8)), Portable, size(9, 8));
}

#[test]
fn eight_lanes_agree_with_minimax_on_any_processor() {
    agrees(Standard, EightLanes, Size::STANDARD);
    agrees(Masks::<u64>::of(size(5, 9)), EightLanes, size(5, 9));
    agrees(Masks::<Tight>::of(size(8, 8)), EightLanes, size(8, 8));
    agrees(Masks::<u128>::of(size(7, 9)), EightLanes, size(7, 9));
}

/// Minimax cannot reach a position that is hard enough, so this compares with a search that has no guide.
fn agrees_after_practice<L: Layout>(layout: L, size: Size) {
    let new_root = |threads| {
        let setup = Setup { megabytes: 4, threads, path: None, weights: None };
        Root::new(layout.clone(), Arc::new(Portable), CodePath::Portable, setup).unwrap()
    };
    for threads in [1, 3] {
        let mut unguided = new_root(1);
        unguided.thresholds.hasty_nodes = u64::MAX / 2;
        let mut practising = new_root(threads);
        practising.thresholds = Thresholds {
            quick_nodes: 0,
            solo_nodes: 0,
            cold_nodes: 0,
            hasty_nodes: 0,
            unpractised_nodes: 0,
            turn_nodes: 0,
            practice_plies: 0,
            far_plies: 12,
            near_plies: 12,
        };
        for board in endgames(size, 32).take(10) {
            let score = |root: &mut Root<L>| {
                root.prove(&board, Bounds::widest(&board), &Limits::none()).exact().unwrap()
            };
            assert_eq!(score(&mut practising), score(&mut unguided), "{threads} threads\n{board}");
        }
        assert!(
            practising.guidance.practice.is_some() && unguided.guidance.practice.is_none(),
            "{size}"
        );
    }
}

#[test]
fn practice_changes_no_score() {
    agrees_after_practice(Standard, Size::STANDARD);
    agrees_after_practice(Masks::<Tight>::of(size(9, 7)), size(9, 7));
    agrees_after_practice(Masks::<u128>::of(size(9, 8)), size(9, 8));
}

#[test]
fn facts_are_the_same_in_every_layout() {
    let size = size(7, 9);
    let setup = Setup { megabytes: 8, threads: 1, path: None, weights: None };
    let board = Board::new(size, Side::X);
    let facts_of = |mut engine: Box<dyn Engine>, given: &[Fact]| {
        given.iter().for_each(|&fact| engine.import(fact));
        let mut facts = Vec::from_iter(engine.export(usize::MAX).iter().map(|f| (f.key, f.bounds)));
        facts.sort_by_key(|&(key, _)| key);
        facts
    };
    let wide = || super::portable(Masks::<u128>::of(size), setup).unwrap();
    let mut root =
        Root::new(Masks::<Tight>::of(size), Arc::new(Portable), CodePath::Portable, setup).unwrap();
    root.thresholds =
        Thresholds { quick_nodes: 0, cold_nodes: 0, near_plies: 0, ..root.thresholds };
    root.prove(&board, Bounds::widest(&board), &Limits::none().nodes(2000));
    let found = root.export(usize::MAX);
    assert!(found.len() > 100);
    let tight = facts_of(Box::new(root), &[]);
    assert_eq!(facts_of(wide(), &found), tight);
    assert_eq!(facts_of(super::portable(SevenByNine, setup).unwrap(), &found), tight);
}

/// By John Tromp: the ply on which the second player wins, if it does. The published boards that need
/// 128 bits take hours, so these are given a layout that spreads them over both halves.
#[test]
fn the_128_bit_search_gives_the_published_results() {
    for (rows, cols, last_ply) in [(8, 5, None), (4, 9, Some(36))] {
        let board = Board::new(size(rows, cols), Side::X);
        let masks = Masks::<u128>::of(board.size());
        assert!(masks.board > u64::MAX.into());
        let setup = Setup { megabytes: 128, threads: 2, path: None, weights: None };
        let mut engine = super::at_run_time(masks, CodePath::available().pop(), setup).unwrap();
        let score = engine.prove(&board, Bounds::widest(&board), &Limits::none()).exact().unwrap();
        assert_eq!((score != Score(0)).then(|| score.plies(&board)), last_ply);
    }
}
