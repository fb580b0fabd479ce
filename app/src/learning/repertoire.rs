//! The opening moves to learn, for each side. `cargo xtask repertoire` chooses them.

use std::collections::HashMap;
use std::sync::LazyLock;

use connect4_coach::review::{Move, Review};
use connect4_coach::training::{Exercise, Kind};
use connect4_coach::why::Idea;
use connect4_core::{Board, Column, Game, Side, Size};

use super::bank::{game_of, idea_named};

/// The data counts the games that reach a card in this many.
const GAMES: f64 = 10_000.0;

static REPERTOIRE: LazyLock<Repertoire> = LazyLock::new(|| {
    let lines = include_str!("../../data/repertoire.txt").lines();
    let cards = lines.filter(|line| !line.starts_with('#')).map(Card::read);
    let cards: Vec<_> = cards.collect::<Option<_>>().expect("well-formed cards");
    let places = cards.iter().map(|card| *card.game.board()).zip(0..).collect();
    Repertoire { cards, places }
});

/// A position and the move to learn there. It stands for its mirror image too.
#[derive(Clone, Debug)]
pub struct Card {
    pub game: Game,
    pub answer: Column,
    /// The share of games against the levels that reach it, if the repertoire is followed.
    pub share: f64,
    /// The idea of the answer's short reason, if it has one.
    pub idea: Option<Idea>,
}

fn mirrored(column: Column) -> Column {
    Size::STANDARD.columns().rev().nth(column.index()).unwrap_or(column)
}

impl Card {
    fn read(line: &str) -> Option<Self> {
        let mut words = line.split(' ');
        Some(Self {
            game: game_of(words.next()?)?,
            answer: Column::from_number(words.next()?.parse().ok()?)?,
            share: words.next()?.parse::<f64>().ok()? / GAMES,
            idea: words.next().and_then(idea_named),
        })
    }

    /// X stands for the first player, and O for the second.
    pub fn side(&self) -> Side {
        self.game.board().to_move()
    }

    pub(crate) fn exercise(&self) -> Exercise {
        Exercise::prepared(Kind::Card, self.game.clone(), self.answer, self.idea)
    }

    pub(crate) fn mirrored(&self) -> Self {
        let moves = Vec::from_iter(self.game.moves().into_iter().map(mirrored));
        let game = Game::replay(*self.game.start(), &moves).expect("a mirror image is as legal");
        Self { game, answer: mirrored(self.answer), ..*self }
    }
}

/// A flawed move that was made in place of a card's.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Departure<'a> {
    pub played: &'a Move,
    pub answer: Column,
    /// The card's place in the repertoire.
    pub place: usize,
}

#[derive(Debug)]
pub struct Repertoire {
    cards: Vec<Card>,
    places: HashMap<Board, usize>,
}

impl Repertoire {
    pub fn standard() -> &'static Self {
        &REPERTOIRE
    }

    /// The first player's and then the second's, each the commonest first.
    pub fn cards(&self) -> &[Card] {
        &self.cards
    }

    /// The place of the card for `board`, and its answer on that board. Either colour may have started.
    pub fn find(&self, board: &Board) -> Option<(usize, Column)> {
        let board = board.started_by(Side::X);
        if let Some(&place) = self.places.get(&board) {
            return Some((place, self.cards[place].answer));
        }
        let place = *self.places.get(&board.mirrored())?;
        Some((place, mirrored(self.cards[place].answer)))
    }

    /// Where `side` first left the cards, if it did so with a flawed move.
    pub fn departure<'a>(&self, review: &'a Review, side: Side) -> Option<Departure<'a>> {
        for played in review.moves().iter().filter(|played| played.board.to_move() == side) {
            let board = &played.board;
            let (place, answer) = self.find(board)?;
            let is_mirror_image = *board == board.mirrored() && played.column == mirrored(answer);
            if played.column != answer && !is_mirror_image {
                return played.is_flawed().then_some(Departure { played, answer, place });
            }
        }
        None
    }
}
