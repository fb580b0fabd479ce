//! False proofs whose checksums are good, and damaged files.

use std::io::Read;

use connect4_check::Flaw;
use rand::rngs::ChaCha8Rng;
use rand::{RngExt, SeedableRng};

use super::*;

const ROWS: usize = 10;
const COLS: usize = 11;
const CONNECT: usize = 12;
const OUTCOME: usize = 13;
const DISCS: usize = 15;
const STEP_BYTES: std::ops::Range<usize> = 16..24;
const MARKED_STEPS: std::ops::Range<usize> = 24..32;
const BARE: u8 = 32;
const NO_ROOM: u8 = 64;
const STATED: u8 = 96;
const MARK: u8 = 128;
const ACROSS: u8 = 128;

/// A proof's bytes before its steps, and its steps.
#[derive(Clone)]
struct Forgery {
    head: Vec<u8>,
    steps: Vec<u8>,
}

impl Forgery {
    fn of(game: &Game) -> Self {
        let bytes = prove(game);
        let (head, steps) =
            bytes[..bytes.len() - 4].split_at(MARKED_STEPS.end + usize::from(bytes[DISCS]));
        Self { head: head.to_vec(), steps: steps.to_vec() }
    }

    fn with(&self, change: impl FnOnce(&mut Self)) -> Result<Claim, Error> {
        let mut forged = self.clone();
        change(&mut forged);
        forged.head[STEP_BYTES].copy_from_slice(&(forged.steps.len() as u64).to_le_bytes());
        let mut bytes = [forged.head, forged.steps].concat();
        bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
        check(&bytes)
    }
}

#[track_caller]
fn flaw(checked: Result<Claim, Error>) -> Flaw {
    match checked {
        Err(Error::False { flaw, .. }) => flaw,
        other => panic!("{other:?}"),
    }
}

#[test]
fn each_kind_of_forgery_is_refused() {
    let proof = Forgery::of(&empty(4, 6, 4));
    proof.with(|_| {}).unwrap();
    for wrong in (0..6).filter(|&column| column != proof.steps[0] % MARK) {
        flaw(proof.with(|forged| forged.steps[0] = wrong + MARK));
    }
    assert_eq!(flaw(proof.with(|forged| forged.steps[0] = 6)), Flaw::IllegalMove);
    let stated = |cover: &[u8]| [&[STATED, cover.len() as u8], cover].concat();
    assert_eq!(flaw(proof.with(|forged| forged.steps = stated(&[6]))), Flaw::FalseCover);
    for garbled in [&[4][..], &[30], &[0], &[6, 7], &[6 + ACROSS], &[3, 8]] {
        assert_eq!(flaw(proof.with(|forged| forged.steps = stated(garbled))), Flaw::GarbledCover);
    }
    assert_eq!(flaw(proof.with(|forged| forged.head[MARKED_STEPS].fill(0))), Flaw::TooManyMarks);
    assert_eq!(flaw(proof.with(|forged| forged.steps[0] += BARE)), Flaw::FalseCover);
    assert_eq!(flaw(proof.with(|forged| forged.steps[0] += NO_ROOM)), Flaw::FalseCover);
    let without_last = |forged: &mut Forgery| forged.steps.truncate(forged.steps.len() - 1);
    assert_eq!(flaw(proof.with(without_last)), Flaw::TooFewSteps);
    assert_eq!(flaw(proof.with(|forged| forged.steps.push(0))), Flaw::TooManySteps);
    for (measure, other) in
        [(ROWS, 5), (COLS, 5), (COLS, 7), (CONNECT, 5), (OUTCOME, 1), (OUTCOME, 2)]
    {
        flaw(proof.with(|forged| forged.head[measure] = other));
    }
    for (measure, impossible) in [(ROWS, 0), (ROWS, 200), (COLS, 0), (CONNECT, 1), (OUTCOME, 3)] {
        let refused = proof.with(|forged| forged.head[measure] = impossible);
        assert!(matches!(refused, Err(Error::Damaged(_))), "{refused:?}");
    }
}

#[test]
fn a_strategy_that_only_draws_proves_no_win() {
    let proof = Forgery::of(&empty(2, 2, 3));
    let as_a_win = proof.with(|forged| {
        forged.head[OUTCOME] = 2;
        forged.steps = vec![0, 1, 0, 0];
    });
    assert_eq!(flaw(as_a_win), Flaw::OnlyDraws);
}

#[test]
fn a_game_that_is_over_proves_only_its_result() {
    let proof = Forgery::of(&game("1212121"));
    assert_eq!(flaw(proof.with(|forged| forged.head[OUTCOME] = 2)), Flaw::Lost);
}

/// Every move of thousands of endgames is offered as the whole of a strategy.
#[test]
fn no_leaf_is_accepted_that_minimax_refutes() {
    let mut accepted = [0; 3];
    for seed in 0..2400 {
        let [rows, cols, connect] = [3 + seed % 4, 3 + seed / 4 % 5, 3 + seed / 20 % 3];
        let game = play_down_to(size(rows, cols, connect), 4 + seed / 60 % 9, seed as u64);
        let board = game.board();
        if board.winning_moves(board.to_move()).next().is_some() {
            continue;
        }
        let proof = Forgery::of(&game);
        let mut minimax = Minimax::default();
        for (column, child) in board.children() {
            let worth = -minimax.score(&child);
            for (kind, (claimed, ending)) in
                [(2, BARE), (1, BARE), (1, NO_ROOM)].into_iter().enumerate()
            {
                let checked = proof.with(|forged| {
                    forged.head[OUTCOME] = claimed;
                    forged.steps = vec![column.index() as u8 + ending];
                });
                // In a draw, the other side's strategy is still to come.
                let is_refused =
                    matches!(checked, Err(Error::False { flaw: Flaw::FalseCover, .. }));
                if !is_refused {
                    assert!(worth >= i32::from(claimed) - 1, "{column:?} on\n{board}");
                    accepted[kind] += 1;
                }
            }
        }
    }
    assert!(accepted.iter().all(|&count| count > 200), "{accepted:?}");
}

/// Random pairs, links and a short column, most of them near enough to a cover that only one rule refuses them.
fn random_cover(board: &Board, random: &mut ChaCha8Rng) -> Vec<u8> {
    let size = board.size();
    let cell = |column: usize, row: usize| (column * (size.rows() + 1) + row) as u8;
    let heights = Vec::from_iter(size.columns().map(|column| board.height(column)));
    let mut bytes = Vec::new();
    if random.random_bool(if (size.cells() - board.ply()) % 2 == 1 { 0.8 } else { 0.1 }) {
        bytes.push(cell(random.random_range(0..size.cols()), size.rows() - 1));
    }
    for _ in 0..random.random_range(0..5) {
        let [one, other] = [(); 2].map(|()| random.random_range(0..size.cols()));
        let [one_playable, other_playable] =
            [one, other].map(|column| cell(column, heights[column]));
        let [one_lower, other_lower] =
            [one_playable, other_playable].map(|cell| cell + random.random_range(0..3));
        match random.random_range(0..5) {
            0 => bytes.extend([one_playable + ACROSS, other_playable]),
            1 => bytes.extend([one_lower, other_lower, one_lower + 1 + ACROSS, other_lower + 1]),
            2 => bytes.extend([one_lower + ACROSS, other_lower]),
            _ => bytes.push(one_lower),
        }
    }
    bytes
}

#[test]
fn no_stated_cover_is_accepted_that_minimax_refutes() {
    let mut random = ChaCha8Rng::seed_from_u64(1);
    let mut accepted = [0; 2];
    for seed in 0..900 {
        let [rows, cols, connect] = [4 + seed % 3, 3 + seed / 3 % 3, 3 + seed / 9 % 2];
        let game = play_down_to(size(rows, cols, connect), 7 + seed / 18 % 7, seed as u64);
        let board = game.board();
        if board.winning_moves(board.to_move()).next().is_some() {
            continue;
        }
        let proof = Forgery::of(&game);
        let mut minimax = Minimax::default();
        for (column, child) in board.children() {
            let worth = -minimax.score(&child);
            for _ in 0..100 {
                let least = random.random_range(0..2);
                let cover = random_cover(&child, &mut random);
                let checked = proof.with(|forged| {
                    forged.head[OUTCOME] = 1 + least;
                    forged.steps =
                        [&[column.index() as u8 + STATED, cover.len() as u8], &cover[..]].concat();
                });
                if !matches!(
                    checked,
                    Err(Error::False { flaw: Flaw::FalseCover | Flaw::GarbledCover, .. })
                ) {
                    assert!(worth >= least.into(), "{cover:?} after {column:?} on\n{board}");
                    accepted[usize::from(least)] += usize::from(cover.len() > 1);
                }
            }
        }
    }
    assert!(accepted.iter().all(|&count| count > 20), "{accepted:?}");
}

proptest! {
    #![proptest_config(config(300))]

    #[test]
    fn a_changed_proof_never_proves_a_false_outcome(
        game in games(sizes(), 1..=10),
        changes in prop::collection::vec((any::<prop::sample::Index>(), any::<u8>()), 0..4),
    ) {
        let truth = outcome(Minimax::default().score(game.board()));
        let proof = Forgery::of(&game);
        for claimed in 0..3 {
            let checked = proof.with(|forged| {
                forged.head[OUTCOME] = claimed;
                for (at, byte) in changes.iter().take(forged.steps.len()) {
                    *at.get_mut(&mut forged.steps) = *byte;
                }
            });
            prop_assert!(checked.is_err() || checked.is_ok_and(|claim| claim.outcome == truth));
        }
    }
}

#[test]
fn any_damage_is_refused() {
    let bytes = prove(&empty(4, 4, 3));
    for at in 0..bytes.len() {
        check(&bytes[..at]).unwrap_err();
        let mut changed = bytes.clone();
        changed[at] ^= 4;
        check(&changed).unwrap_err();
    }
    assert!(matches!(check(b"4453\n"), Err(Error::WrongKind)));
}

#[test]
fn an_oversized_file_is_refused_without_being_read() {
    let mut bytes = prove(&empty(4, 4, 3));
    let endless = |start: &[u8]| connect4_check::check(start.chain(std::io::repeat(0)), 1000);
    assert!(matches!(endless(&bytes), Err(Error::Damaged("it is longer than it says"))));
    bytes[MARKED_STEPS].fill(0xff);
    assert!(matches!(endless(&bytes), Err(Error::TooLarge { steps: u64::MAX })));
}
