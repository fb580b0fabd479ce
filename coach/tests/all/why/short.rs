//! Reads a short reason back, and checks each sentence. One that it does not know fails the test.

use std::collections::HashMap;

use super::sentences::{Sentence, parse, suits, turns_the_count};
use super::*;

const MOST_WORDS: usize = 50;
const MOST_PLIES: usize = 8;

/// Where the telling has got to.
struct Reader<'a> {
    why: &'a Why,
    start: Board,
    /// The move that was asked about, if one was.
    played: Option<Cell>,
    /// The board after the moves that have been named.
    board: Board,
    /// The threats that were last named, and their owner.
    threats: Vec<Cell>,
    owner: Side,
    /// The board after the moves that are drawn.
    drawn: Board,
    score: &'a mut dyn FnMut(&Board) -> i32,
}

pub(super) fn check(why: &Why, played: Option<Column>, score: &mut dyn FnMut(&Board) -> i32) {
    let start = why.board;
    let context = format!("\n{start}{}", why.short);
    assert!(why.short.split_whitespace().count() <= MOST_WORDS, "{context}");
    assert!(why.sketch.moves.len() <= MOST_PLIES, "{context}");
    let drawn =
        why.sketch.moves.iter().fold(start, |board, &column| board.after(column).expect("a move"));
    let stands = |&(cell, side): &(Cell, Side)| completes(&drawn, side, cell);
    assert!(why.sketch.threats.iter().all(stands), "{context}");
    assert_eq!(why.idea.is_short(), !why.short.contains("no short reason"), "{context}");
    let played = played.map(|column| start.landing(column).expect("a move"));
    let mut reader = Reader {
        why,
        start,
        played,
        board: start,
        threats: Vec::new(),
        owner: start.to_move(),
        drawn,
        score,
    };
    for text in why.short.split_inclusive('.') {
        let sentence = parse(text);
        let holds = reader
            .result(&sentence)
            .or_else(|| reader.way(&sentence))
            .or_else(|| reader.point(&sentence));
        let holds = holds.unwrap_or_else(|| panic!("an unknown sentence: {}", sentence.shape));
        assert!(holds, "this is false: {text}{context}");
    }
}

fn above(cell: Cell) -> Cell {
    Cell { row: cell.row + 1, ..cell }
}

impl Reader<'_> {
    /// The score of the move in `cell`, for the side that makes it.
    fn worth(&mut self, board: &Board, cell: Cell) -> i32 {
        assert!(is_playable(board, cell), "{cell} cannot be played\n{board}");
        -(self.score)(&board.after(cell.column).expect("a move"))
    }

    /// Starts a line anew with `cell`, and gives its score.
    fn begin(&mut self, cell: Cell) -> i32 {
        let start = self.start;
        self.board = start.after(cell.column).expect("a move");
        self.worth(&start, cell)
    }

    /// Plays `cells`, and says whether each was a best move.
    fn follow(&mut self, cells: &[Cell]) -> bool {
        cells.iter().all(|&cell| {
            let before = self.board;
            self.board = before.after(cell.column).expect("a move");
            self.worth(&before, cell) == (self.score)(&before)
        })
    }

    fn has_threats(&mut self, side: Side, cells: &[Cell]) -> bool {
        (self.owner, self.threats) = (side, cells.to_vec());
        cells.iter().all(|&cell| completes(&self.board, side, cell))
    }

    /// Whether `side` wins in so many `moves`, if the mover at the start gets `score`.
    fn wins_in(&self, side: Side, score: i32, moves: usize) -> bool {
        let is_mover = side == self.start.to_move();
        let own_cells = (self.start.size().cells() - self.start.ply() + usize::from(is_mover)) / 2;
        score != 0
            && (score > 0) == is_mover
            && moves == own_cells + 1 - score.unsigned_abs() as usize
    }

    /// The sentences that say what a move or a position comes to.
    fn result(&mut self, Sentence { shape, sides, cells, numbers }: &Sentence) -> Option<bool> {
        let start = self.start;
        let mover = start.to_move();
        let best = (self.score)(&start);
        let wins_now = |side, cell| completes(&start, side, cell) && is_playable(&start, cell);
        Some(match shape.as_str() {
            "S wins at once at C" | "S could have won at once at C" => {
                sides == &[mover] && cells.iter().all(|&cell| wins_now(mover, cell))
            }
            "This fills C straight under S s threat S plays C and wins" => {
                self.begin(cells[0]);
                above(cells[0]) == cells[1] && completes(&start, mover.opponent(), cells[1])
            }
            "S has threats at C and this leaves it open S plays there and wins" => {
                wins_now(mover.opponent(), cells[0]) && self.played != Some(cells[0])
            }
            "S wins in N moves" => self.wins_in(sides[0], best, numbers[0]),
            "C wins for S in N moves"
            | "After C S wins in N moves"
            | "C would have won in N moves" => {
                let score = self.begin(cells[0]);
                self.wins_in(sides.first().copied().unwrap_or(mover), score, numbers[0])
            }
            "It is a draw" => best == 0,
            "C draws" => self.begin(cells[0]) == 0,
            "C only draws" => self.begin(cells[0]) == 0 && best > 0,
            _ if shape.starts_with("Better was C which ") => self.is_better(shape, cells),
            _ if shape.starts_with("There is no short reason") => true,
            _ => return None,
        })
    }

    fn is_better(&mut self, shape: &str, cells: &[Cell]) -> bool {
        let start = self.start;
        let played = self.played.expect("a move to compare with");
        let own = self.worth(&start, played);
        let better = self.begin(cells[0]);
        let (deed, is_result_so) =
            [("wins", better > 0), ("draws", better == 0), ("holds out longer", better < 0)]
                .into_iter()
                .find_map(|(result, is_so)| Some((shape.strip_suffix(result)?, is_so)))
                .expect("a result");
        let is_deed_so = match deed
            .trim_start_matches("Better was C which ")
            .trim_end_matches(" and ")
        {
            "blocks" => completes(&start, start.to_move().opponent(), cells[0]),
            "leaves that column alone" => cells[0].column != played.column,
            "takes it first" => self.threats == [cells[0]],
            "breaks that line" => {
                let with_cell = self.drawn.get(cells[0]) == Ok(Some(self.owner));
                with_cell || self.threats.contains(&cells[0])
            }
            deed if deed.starts_with("makes ") => self.has_threats(start.to_move(), &cells[1..]),
            deed if deed.starts_with("leads to ") => {
                let after = self.board;
                self.best_play_gives(&after, &cells[1..], MOST_PLIES - 1)
            }
            "sets up follow up" => {
                Follower::with_spare_cells(&self.board, better > 0).succeeds(&self.board)
            }
            deed => deed.is_empty(),
        };
        let is_named_rightly = match cells[1..] {
            [lower, upper] if deed.contains("stacked") => above(lower) == upper,
            [threat] if deed.contains("odd") => threat.row.is_multiple_of(2),
            [threat] if deed.contains("even") => !threat.row.is_multiple_of(2),
            _ => true,
        };
        // A review lists the best columns beside the reason, and the full reason may name one too.
        let is_best = better == (self.score)(&start);
        let is_the_same = !self.why.text.contains("would have won")
            || self.why.text.contains(&format!("{} would have won", cells[0]));
        let is_parity = deed.contains("odd") || deed.contains("even");
        let row_suits = !is_parity || suits(&start, start.to_move(), cells[1]);
        better > own
            && is_best
            && is_the_same
            && is_result_so
            && is_deed_so
            && is_named_rightly
            && row_suits
    }

    /// Whether some line of best play, of at most `plies`, gives the first mover these `threats`.
    fn best_play_gives(&mut self, board: &Board, threats: &[Cell], plies: usize) -> bool {
        if threats.iter().all(|&cell| completes(board, self.start.to_move(), cell)) {
            return true;
        }
        let are_open = threats.iter().all(|&cell| board.get(cell) == Ok(None));
        if plies == 0 || !are_open || board.is_over() {
            return false;
        }
        let best = (self.score)(board);
        board.children().any(|(_, child)| {
            -(self.score)(&child) == best && self.best_play_gives(&child, threats, plies - 1)
        })
    }

    /// The sentences that say how threats come to stand.
    fn way(&mut self, Sentence { shape, sides, cells, .. }: &Sentence) -> Option<bool> {
        let last_mover = self.board.to_move().opponent();
        Some(match shape.as_str() {
            "S already has threats at C" => {
                cells.iter().all(|&cell| completes(&self.start, sides[0], cell))
                    && self.has_threats(sides[0], cells)
            }
            "It makes threats at C" => self.has_threats(last_mover, cells),
            "Then C gives S threats at C" => {
                self.follow(&cells[..1]) && self.has_threats(sides[0], &cells[1..])
            }
            "Best play gives S threats at C" | "Forcing moves give S threats at C" => {
                self.board = self.drawn;
                self.has_threats(sides[0], cells)
            }
            "Best play goes C and S has threats at C" => {
                let (moves, threats) = cells.split_at(self.drawn.ply() - self.board.ply());
                self.follow(moves) && self.has_threats(sides[0], threats)
            }
            _ if shape.ends_with("and after C S has threats at C") => {
                let (moves, threats) = cells.split_at(self.drawn.ply() - self.board.ply());
                let winner = *sides.last()?;
                self.is_forcing(shape, sides, moves) && self.has_threats(winner, threats)
            }
            _ => return None,
        })
    }

    /// Plays `moves`. Each must be told as its own side's, and each of the loser's must be a block.
    fn is_forcing(&mut self, shape: &str, sides: &[Side], moves: &[Cell]) -> bool {
        let winner = sides[sides.len() - 1];
        let (mut right_shape, mut right_sides) = (String::new(), Vec::new());
        for (at, &cell) in moves.iter().enumerate() {
            let mover = self.board.to_move();
            let (words, side) = match mover == winner {
                true if at + 1 == moves.len() => ("and after C S has threats at C", Some(mover)),
                true => ("S s C ", Some(mover)),
                false if at == 0 => ("S must block at C ", Some(mover)),
                false => ("forces C ", None),
            };
            right_shape += words;
            right_sides.extend(side);
            if mover != winner && !completes(&self.board, winner, cell) || !self.follow(&[cell]) {
                return false;
            }
        }
        shape == right_shape && sides == right_sides
    }

    /// Whether the full reason, if it is about the same win, leaves the loser the same `last_move`.
    /// With none, it must leave a choice.
    fn ends_as_in_full(&self, last_move: Option<&Cell>) -> bool {
        let Why { side, text, cells, .. } = self.why;
        let is_told = |cell: &Cell| {
            text.contains(&format!("must play {cell}."))
                || text.contains(&format!("only {cell} is"))
        };
        *side != Some(self.owner) || last_move.map_or(cells.len() > 1, is_told)
    }

    /// The sentences that say why the threats win, or what a move gave away.
    fn point(&mut self, Sentence { shape, sides, cells, numbers }: &Sentence) -> Option<bool> {
        let (start, board, owner) = (self.start, self.board, self.owner);
        let mover = start.to_move();
        let threats = self.threats.clone();
        let played = self.played.or_else(|| {
            let mut moves = start.children();
            start.landing(moves.find(|(_, child)| *child == board)?.0).ok()
        });
        Some(match shape.as_str() {
            "S can block only one" => {
                sides == &[owner.opponent()] && is_ending(&board, Theme::DoubleThreat, &threats)
            }
            "They come within reach together" => {
                let ending = Ending { winner: owner, theme: Theme::DoubleThreat, cells: &threats };
                best_play_ends(&board, &ending, &mut self.score, &mut HashSet::new())
            }
            "A block at C lets S win at C" => {
                sides == &[owner] && *cells == threats && above(cells[0]) == cells[1]
            }
            _ if shape.contains("row suits S S runs out of moves first and must play ") => {
                shape.contains("odd") == threats[0].row.is_multiple_of(2)
                    && sides == &[owner, owner.opponent()]
                    && suits(&start, owner, threats[0])
                    && cells.iter().all(|&cell| above(cell) == threats[0])
                    && self.ends_as_in_full(cells.first())
            }
            "That undercuts S s threat at C and S runs out of moves first" => {
                completes(&board, owner.opponent(), cells[0])
                    && cells[0].column == threats[0].column
                    && cells[0].row > threats[0].row
            }
            _ if shape.ends_with(
                "but S also gets threats at C which keeps N cells empty and turns the count",
            ) =>
            {
                shape.contains("odd") == threats[0].row.is_multiple_of(2)
                    && sides == &[owner.opponent(), owner]
                    && turns_the_count(&start, sides[0], [threats[0], cells[0]], numbers[0])
            }
            "It blocks S s threat" => completes(&start, mover.opponent(), played?),
            "This spoils S s own threat at C which S can now block" => {
                completes(&start, mover, cells[0]) && above(played?) == cells[0]
            }
            "It opens C to S who had no other good answer" => {
                above(played?) == cells[0] && self.right_answers() == [cells[0]]
            }
            "It leaves C to S" => {
                self.threats = cells.clone();
                self.right_answers().contains(&cells[0])
            }
            "S s winning line C to C needs C" | "S could have won with C to C which needs C" => {
                (sides[0] == mover) == shape.contains("could")
                    && is_between(cells[2], [cells[0], cells[1]], start.size().connect())
            }
            "It was S s last waiting move after C every move is under threats" => {
                let next = board.after(cells[0].column).ok()?;
                let is_under = |column| {
                    let cell = Cell { column, row: next.height(column) + 1 };
                    Side::BOTH.into_iter().any(|side| completes(&next, side, cell))
                };
                self.right_answers().contains(&cells[0]) && next.legal_moves().all(is_under)
            }
            _ if shape.contains("holds by follow up") => {
                let is_best_play = self.follow(cells);
                let mut follower = if shape.contains("mostly") {
                    Follower::with_spare_cells(&self.board, false)
                } else {
                    Follower::in_same_column()
                };
                is_best_play
                    && (self.score)(&self.board) == 0
                    && sides == &[self.board.to_move().opponent()]
                    && follower.succeeds(&self.board)
            }
            _ if shape.ends_with("nobody can make a line") => {
                self.follow(cells) && nobody_can_win(&self.board, &mut HashSet::new())
            }
            _ => return None,
        })
    }

    fn right_answers(&mut self) -> Vec<Cell> {
        let board = self.board;
        let outcome = (self.score)(&board).signum();
        let cells = board.legal_moves().flat_map(|column| board.landing(column));
        cells.filter(|&cell| self.worth(&board, cell).signum() == outcome).collect()
    }
}

/// Whether `cell` is one of the `length` cells in the straight line between `ends`.
fn is_between(cell: Cell, ends: [Cell; 2], length: usize) -> bool {
    let place = |cell: Cell| [cell.column.index() as isize, cell.row as isize];
    let [from, to] = ends.map(place);
    let last = length as isize - 1;
    let at = |step| [0, 1].map(|axis| from[axis] + step * ((to[axis] - from[axis]) / last));
    at(last) == to && (0..=last).any(|step| at(step) == place(cell))
}

/// A side that answers each move in the same column, or one spare cell with another.
struct Follower {
    spare: Vec<Cell>,
    must_win: bool,
    known: HashMap<Board, bool>,
}

impl Follower {
    /// Any cell that can be played on `board` may serve as a spare one.
    fn with_spare_cells(board: &Board, must_win: bool) -> Self {
        let spare = board.legal_moves().flat_map(|column| board.landing(column)).collect();
        Self { spare, must_win, known: HashMap::new() }
    }

    fn in_same_column() -> Self {
        Self { spare: Vec::new(), must_win: false, known: HashMap::new() }
    }

    /// Whether it gets its result against every defence. It has just moved.
    fn succeeds(&mut self, board: &Board) -> bool {
        if board.is_over() {
            return board.winner().is_some() || !self.must_win;
        }
        if let Some(&succeeds) = self.known.get(board) {
            return succeeds;
        }
        let succeeds = board.legal_moves().all(|column| self.has_answer(board, column));
        self.known.insert(*board, succeeds);
        succeeds
    }

    fn has_answer(&mut self, board: &Board, column: Column) -> bool {
        let played = board.landing(column).expect("a move");
        let child = board.after(column).expect("a move");
        if child.is_over() {
            return child.winner().is_none() && !self.must_win;
        }
        child.children().any(|(answer, next)| {
            let cell = child.landing(answer).expect("a move");
            let are_spare = self.spare.contains(&played) && self.spare.contains(&cell);
            (answer == column || are_spare) && self.succeeds(&next)
        })
    }
}
