//! Solving again, by plain minimax, each result that real searches take from a cover.
//!
//! A wrong rule hides: it can make hundreds of false claims and still lead to the right outcome.
//! `cargo xtask claims` runs this on many more positions.

use std::cell::RefCell;
use std::collections::BTreeMap;

use connect4_core::{Board, Size};
use foldhash::HashMap;
use rand::rngs::ChaCha8Rng;
use rand::seq::{IndexedRandom, SliceRandom};
use rand::{RngExt, SeedableRng};

use super::{Aim, Cover};
use crate::engine::Engine;
use crate::engine::exact::children::Node;
use crate::engine::exact::lines::{playable, threats};
use crate::engine::exact::masks::Masks;
use crate::engine::exact::tight::Tight;
use crate::engine::exact::word::{Bits, Position};
use crate::engine::exact::{Setup, at_run_time};
use crate::{Bounds, CodePath, Limits};

/// How many claims to test, if not [`USUAL_CLAIMS`].
const CLAIMS_VARIABLE: &str = "CONNECT4_CLAIMS";
const USUAL_CLAIMS: usize = 60_000;
/// One search gives at most this many, so that they come from many positions. They are those with the most rules.
const CLAIMS_A_SEARCH: usize = 400;
const SEARCHES_A_SIZE: usize = 8;

/// Rows and columns, of both parities: in one word, in one with no spare bits, and in two.
const BOARDS: [[(usize, usize); 6]; 3] = [
    [(6, 7), (7, 7), (5, 8), (8, 5), (4, 9), (7, 4)],
    [(8, 8), (7, 9), (6, 10), (9, 7), (12, 5), (5, 12)],
    [(8, 9), (9, 9), (6, 11), (13, 5), (10, 8), (7, 10)],
];
/// Lines of three leave no long endgame on those boards. These fit every kind of word.
const SMALL_BOARDS: [(usize, usize); 6] = [(4, 4), (3, 6), (5, 3), (6, 3), (2, 10), (9, 2)];
/// Lines of four have formulas of their own, and the most kinds of cover. Lines of two end a game before any search.
const LINE_LENGTHS: [usize; 14] = [3, 4, 4, 4, 4, 4, 4, 4, 4, 4, 5, 6, 7, 8];

/// A search's word that the side that has just moved reaches its aim.
#[derive(Debug)]
struct Claim {
    /// Cells are numbered up each column in turn.
    prover: u128,
    opponent: u128,
    aim: Aim,
    rules: Vec<&'static str>,
}

thread_local! {
    static CLAIMS: RefCell<Option<Vec<Claim>>> = const { RefCell::new(None) };
}

/// The search calls this with each child that it cuts off. One with no cover needed only claims.
pub(crate) fn note<B: Bits>(masks: &Masks<B>, child: &Node<B>, aim: Aim, cover: Option<Cover<B>>) {
    CLAIMS.with_borrow_mut(|claims| {
        let Some(claims) = claims else { return };
        let packed = |cells: B| {
            let column = |c| (cells & masks.column(c as usize)).widen() >> (c * masks.stride);
            (0..masks.cols).map(|c| column(c) << (c * masks.rows)).sum()
        };
        let rules = rules(masks, child, aim, cover);
        claims.push(Claim {
            prover: packed(child.mine ^ child.filled),
            opponent: packed(child.mine),
            aim,
            rules,
        });
    });
}

fn rules<B: Bits>(
    masks: &Masks<B>,
    child: &Node<B>,
    aim: Aim,
    cover: Option<Cover<B>>,
) -> Vec<&'static str> {
    let mut rules = vec![match aim {
        Aim::NotLose => "not losing",
        Aim::Win => "winning",
        Aim::WinWithin(_) => "winning in time",
    }];
    let Some(cover) = cover else { return [rules, vec!["claims alone"]].concat() };
    if cover.short_column != B::ZERO {
        let has_stop = cover.short_column & child.their_threats & !masks.even != B::ZERO;
        rules.push(if has_stop { "an odd threat" } else { "one column" });
    }
    if cover.lowers != B::ZERO {
        rules.push("a vertical pair");
    }
    for [cell, _] in cover.across() {
        let is_link = B::ONE << cell & cover.lowers << 1 != B::ZERO;
        rules.push(if is_link { "a link" } else { "a base pair" });
    }
    rules
}

/// Plain minimax, on a list of the board's lines.
struct Judge {
    size: Size,
    lines_through: Vec<Vec<u128>>,
    known: HashMap<(u128, u128, bool, i32), bool>,
}

impl Judge {
    fn new(size: Size) -> Self {
        let [rows, cols, connect] = [size.rows(), size.cols(), size.connect()].map(|n| n as i32);
        let mut lines = Vec::new();
        for first in 0..rows * cols {
            for (across, up) in [(0, 1), (1, 0), (1, 1), (1, -1)] {
                let cell = |n| {
                    let (column, row) = (first / rows + n * across, first % rows + n * up);
                    (column < cols && (0..rows).contains(&row))
                        .then(|| 1_u128 << (column * rows + row))
                };
                lines.extend((0..connect).map(cell).sum::<Option<u128>>());
            }
        }
        let through = |cell| lines.iter().copied().filter(|line| line >> cell & 1 == 1).collect();
        Self {
            size,
            lines_through: (0..rows * cols).map(through).collect(),
            known: HashMap::default(),
        }
    }

    fn upholds(&mut self, &Claim { prover, opponent, aim, .. }: &Claim) -> bool {
        match aim {
            Aim::NotLose => !self.attacker_wins(opponent, prover, true, i32::MAX),
            Aim::Win => self.attacker_wins(opponent, prover, false, i32::MAX),
            Aim::WinWithin(plies) => self.attacker_wins(opponent, prover, false, plies),
        }
    }

    fn attacker_wins(
        &mut self,
        mover: u128,
        waiter: u128,
        attacker_moves: bool,
        plies: i32,
    ) -> bool {
        let filled = mover | waiter;
        let plies = plies.min(self.size.cells() as i32 - filled.count_ones() as i32);
        let key = (mover, waiter, attacker_moves, plies);
        if plies == 0 {
            return false;
        } else if let Some(&known) = self.known.get(&key) {
            return known;
        }
        let rows = self.size.rows();
        let landing = |column: usize| {
            let height = (filled >> (column * rows)).trailing_ones() as usize;
            (height < rows).then_some(column * rows + height)
        };
        let moves = (0..self.size.cols()).filter_map(landing);
        let completes = |discs: u128, cell: usize| {
            self.lines_through[cell].iter().any(|line| line & !discs == 1 << cell)
        };
        if moves.clone().any(|cell| completes(mover, cell)) {
            return attacker_moves;
        }
        // Any move but a block loses at once, which is the worst that can happen to either side.
        let block = moves.clone().find(|&cell| completes(waiter, cell));
        let moves = moves.filter(|&cell| block.is_none_or(|block| cell == block));
        let mut results = moves
            .map(|cell| self.attacker_wins(waiter, mover | 1 << cell, !attacker_moves, plies - 1));
        let result =
            if attacker_moves { results.any(|wins| wins) } else { results.all(|wins| wins) };
        self.known.insert(key, result);
        result
    }
}

/// A position with at most 20 empty cells. Some columns fill faster than others, so that others stay tall.
fn endgame(size: Size, random: &mut ChaCha8Rng) -> Option<Board> {
    let masks = Masks::<u128>::of(size);
    let weights = Vec::from_iter(size.columns().map(|_| 3_usize.pow(random.random_range(0..3))));
    let can_win =
        |position: Position, discs| threats(&masks, discs, playable(&masks, position.filled)) != 0;
    let mut position = Position::default();
    for _ in random.random_range(13..=20)..size.cells() {
        let mut lots = Vec::new();
        for (column, &weight) in weights.iter().enumerate() {
            let child = position.after(column as u8, &masks);
            let is_calm = !can_win(child, child.mine) && !can_win(child, child.theirs());
            if child.filled != position.filled && is_calm {
                lots.extend(std::iter::repeat_n(child, weight));
            }
        }
        position = *lots.choose(random)?;
    }
    Some(position.board(size, &masks))
}

fn engine(size: Size, width: usize, path: CodePath) -> Box<dyn Engine> {
    let setup = Setup { megabytes: 0, threads: 1, path: None, weights: None };
    let engine = match width {
        0 => at_run_time(Masks::<u64>::of(size), Some(path), setup),
        1 => at_run_time(Masks::<Tight>::of(size), Some(path), setup),
        _ => at_run_time(Masks::<u128>::of(size), Some(path), setup),
    };
    engine.unwrap()
}

fn claims_of(engine: &mut dyn Engine, board: &Board, random: &mut ChaCha8Rng) -> Vec<Claim> {
    CLAIMS.set(Some(Vec::new()));
    engine.prove(board, Bounds::widest(board), &Limits::none());
    let mut claims = CLAIMS.take().unwrap();
    claims.shuffle(random);
    claims.sort_by_key(|claim| std::cmp::Reverse(claim.rules.len()));
    claims.truncate(CLAIMS_A_SEARCH);
    claims
}

#[test]
fn minimax_upholds_every_claim_of_real_searches() {
    use std::io::Write;

    let wanted =
        std::env::var(CLAIMS_VARIABLE).map_or(USUAL_CLAIMS, |number| number.parse().unwrap());
    let mut random = ChaCha8Rng::seed_from_u64(1);
    let mut counts = BTreeMap::<String, usize>::new();
    let mut tested = 0;
    while tested < wanted {
        let width = random.random_range(0..BOARDS.len());
        let &connect = LINE_LENGTHS.choose(&mut random).unwrap();
        let boards = if connect == 3 { SMALL_BOARDS } else { BOARDS[width] };
        let &(rows, cols) = boards.choose(&mut random).unwrap();
        let size = Size::new(rows, cols, connect).unwrap();
        let &path = CodePath::available().choose(&mut random).unwrap();
        let mut engine = engine(size, width, path);
        let mut judge = Judge::new(size);
        for _ in 0..SEARCHES_A_SIZE {
            let Some(board) = endgame(size, &mut random) else { continue };
            judge.known.clear();
            for claim in claims_of(&mut *engine, &board, &mut random) {
                assert!(judge.upholds(&claim), "{claim:x?}, on the {path} path from\n{board}");
                let kinds = [
                    format!("connect {connect}"),
                    format!("width {width}"),
                    format!("rows {} mod 2", rows % 2),
                ];
                for kind in kinds.into_iter().chain(claim.rules.iter().map(|rule| rule.to_string()))
                {
                    *counts.entry(kind).or_default() += 1;
                }
                tested += 1;
            }
        }
    }
    // Written past the test harness, which hides what a passing test prints.
    writeln!(std::io::stderr(), "{tested} claims hold: {counts:?}").unwrap();
    // Nine rules and aims, three widths, two parities, and lines of 3 to 8.
    assert!(counts.values().filter(|&&count| count >= 20).count() >= 20, "{counts:?}");
}
