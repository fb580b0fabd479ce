//! Choosing the repertoire's cards, and ordering them by how often the levels bring them about.

mod fewest;

use std::collections::BTreeMap;
use std::fmt::Write;

use anyhow::{Context, Result};
use connect4_coach::Traps;
use connect4_coach::why::{Idea, Why};
use connect4_core::{Board, Column, Game, Side};
use connect4_solver::{Computer, Level, Limits, Solver, Strategy, Verdict};

use fewest::{COVERED_DISCS, FewestCards, name, needs_card};

const FILE: &str = "app/data/repertoire.txt";
const HEADER: &str = "\
# Written by `cargo xtask repertoire`. A line is a card: its moves, the column to learn, the games in
# 10,000 that reach it, and the idea of its short reason if it has one.
";
/// The weakest level whose replies are counted, and how often each level is asked.
const LOWEST_LEVEL: usize = 5;
const SAMPLES: usize = 12;
/// Beyond what must be covered, a card needs this share of each side's games, and no more discs.
const LEAST_SHARES: [f64; 2] = [0.002, 0.006];
const MOST_DISCS: usize = 20;
/// Up to this many discs, the second player's traps go on after each right answer.
const TRAP_DISCS: usize = 7;
/// A win with a short reason is worth learning if it scores at most this much below the quickest.
const SLOWER: i32 = 3;

/// A position that the learner can meet.
struct Encounter {
    /// The likeliest way to it, and that way's share of the games.
    game: Game,
    game_share: f64,
    /// The share of all the ways.
    share: f64,
    is_needed: bool,
}

/// The positions with one number of discs, by [`name`].
type Layer = BTreeMap<String, Encounter>;

struct Card {
    encounter: Encounter,
    answer: Column,
    idea: Option<Idea>,
}

struct CardMaker {
    solver: Solver,
    computer: Computer,
    fewest: FewestCards,
}

pub(crate) fn run() -> Result<()> {
    let mut solver = Solver::default();
    let fewest = FewestCards::find(&mut solver)?;
    let mut maker = CardMaker { solver, computer: Computer::new(1), fewest };
    let mut text = HEADER.to_owned();
    for side in Side::BOTH {
        for Card { encounter, answer, idea } in maker.cards(side)? {
            let moves = encounter.game.notation();
            let moves = if moves.is_empty() { "-" } else { &moves };
            write!(text, "{moves} {answer} {:.0}", 1e4 * encounter.share)?;
            idea.iter().try_for_each(|idea| write!(text, " {}", idea.name()))?;
            text.push('\n');
        }
    }
    std::fs::write(FILE, text).context(FILE)
}

impl CardMaker {
    /// The commonest first.
    fn cards(&mut self, side: Side) -> Result<Vec<Card>> {
        let start =
            Encounter { game: Game::default(), game_share: 1.0, share: 1.0, is_needed: true };
        let mut layer = Layer::new();
        match side {
            Side::X => _ = layer.insert(String::new(), start),
            Side::O => self.add_replies(&start, start.game.clone(), &mut layer)?,
        }
        let mut cards = Vec::new();
        while !layer.is_empty() {
            for encounter in std::mem::take(&mut layer).into_values() {
                let board = *encounter.game.board();
                let is_common = encounter.share >= LEAST_SHARES[side.index()];
                if !encounter.is_needed && (!is_common || board.ply() > MOST_DISCS) {
                    continue;
                }
                let (answer, idea) = self.choose(&board)?;
                // A block says nothing of how to go on.
                let is_explained = idea.is_some_and(|idea| idea != Idea::Block);
                if !is_explained || side == Side::X && board.ply() < COVERED_DISCS {
                    let mut game = encounter.game.clone();
                    game.play(answer)?;
                    self.add_replies(&encounter, game, &mut layer)?;
                }
                cards.push(Card { encounter, answer, idea });
            }
        }
        cards.sort_by(|a, b| b.encounter.share.total_cmp(&a.encounter.share));
        Ok(cards)
    }

    /// The column to learn, and the idea of its reason if that is short and in the learner's favour.
    fn choose(&mut self, board: &Board) -> Result<(Column, Option<Idea>)> {
        let limits = Limits::none();
        let analysis = self.solver.analyze(board, &limits)?;
        let best = analysis.bounds().context("a finished game has no card")?.lower;
        let candidates = if let Some(column) = self.fewest.answer(board) {
            vec![column]
        } else if best.verdict() == Verdict::Win {
            let least = (best.value() - SLOWER).max(1);
            let mut wins = Vec::from_iter(analysis.columns());
            wins.retain(|(_, bounds)| bounds.lower.value() >= least);
            wins.sort_by_key(|(_, bounds)| -bounds.lower);
            wins.into_iter().map(|(column, _)| column).collect()
        } else {
            let traps = Traps::of(board, &mut self.solver, &limits)?;
            Vec::from_iter(traps.hardest(board, &analysis))
        };
        if best.verdict() != Verdict::Loss {
            for &column in &candidates {
                let why = Why::column(board, column, &mut self.solver, &limits)?;
                if let Some(idea) = why.map(|why| why.idea).filter(|idea| idea.is_short()) {
                    return Ok((column, Some(idea)));
                }
            }
        }
        Ok((*candidates.first().context("no move is sound")?, None))
    }

    /// Adds what the opponent can make of `game`, which the learner has reached from `before`.
    fn add_replies(&mut self, before: &Encounter, game: Game, layer: &mut Layer) -> Result<()> {
        let board = *game.board();
        for (column, chance) in self.replies(&board) {
            let mut game = game.clone();
            game.play(column)?;
            if !needs_card(game.board()) {
                continue;
            }
            let is_needed = before.is_needed && self.is_needed(game.board())?;
            let game_share = before.game_share * chance;
            let unmet = || Encounter { game: game.clone(), game_share, share: 0.0, is_needed };
            let encounter = layer.entry(name(game.board())).or_insert_with(unmet);
            encounter.share += before.share * chance;
            encounter.is_needed |= is_needed;
            if game_share > encounter.game_share {
                encounter.game = game;
                encounter.game_share = game_share;
            }
        }
        Ok(())
    }

    /// Whether a position has a card however rare it is.
    fn is_needed(&mut self, board: &Board) -> Result<bool> {
        if board.to_move() == Side::X {
            return Ok(board.ply() <= COVERED_DISCS);
        }
        let is_trap_line = board.ply() <= TRAP_DISCS
            && self.solver.solve_weak(board, &Limits::none())? == Verdict::Loss;
        Ok(board.ply() == 1 || is_trap_line)
    }

    /// How likely the levels are to play each column. Each has one count to start with, so that the
    /// cards which no level reaches still have an order.
    fn replies(&mut self, board: &Board) -> Vec<(Column, f64)> {
        let mut counts = BTreeMap::from_iter(board.legal_moves().map(|column| (column, 1.0)));
        let levels = Level::all().filter(|level| level.number() >= LOWEST_LEVEL);
        for level in levels.flat_map(|level| [level; SAMPLES]) {
            let choice = self.computer.choose(Strategy::Level(level), board, &Limits::none());
            if let Some(choice) = choice {
                *counts.entry(choice.column).or_default() += 1.0;
            }
        }
        let total: f64 = counts.values().sum();
        counts.into_iter().map(|(column, count)| (column, count / total)).collect()
    }
}
