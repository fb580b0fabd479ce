//! Reads a reason's text back, and checks each sentence. One that it does not know fails the test.

use std::collections::HashMap;

use super::*;

/// A sentence with its sides, cells and numbers taken out. A list of cells leaves one `C`, and a list
/// of moves one `S C`.
pub(super) struct Sentence {
    pub shape: String,
    pub sides: Vec<Side>,
    pub cells: Vec<Cell>,
    pub numbers: Vec<usize>,
}

fn cell(word: &str) -> Option<Cell> {
    let column = Column::from_letter(word.chars().next()?)?;
    Some(Cell { column, row: word[1..].parse::<usize>().ok()? - 1 })
}

pub(super) fn parse(text: &str) -> Sentence {
    let mut sentence =
        Sentence { shape: String::new(), sides: vec![], cells: vec![], numbers: vec![] };
    for word in text.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()) {
        let kept = if let Some(side) = Side::from_name(word) {
            sentence.sides.push(side);
            "S"
        } else if let Some(cell) = cell(word) {
            sentence.cells.push(cell);
            "C"
        } else if let Ok(number) = word.parse() {
            sentence.numbers.push(number);
            "N"
        } else {
            word
        };
        sentence.shape += &format!("{kept} ");
    }
    let shorter = [
        ("a threat ", "threats "),
        ("N move ", "N moves "),
        ("N cell ", "N cells "),
        ("C and C ", "C "),
        ("C or C ", "C "),
        ("C C ", "C "),
        ("S C S C ", "S C "),
        ("are each on", "is on"),
    ];
    while let Some((long, short)) = shorter.iter().find(|(long, _)| sentence.shape.contains(long)) {
        sentence.shape = sentence.shape.replace(long, short);
    }
    sentence.shape.pop();
    sentence
}

/// The most moves that the follower needs to win by `shares`, taking any win that it is offered.
fn slowest_win(board: &Board, shares: &Shares, known: &mut HashMap<Board, usize>) -> usize {
    if let Some(&moves) = known.get(board) {
        return moves;
    }
    let after = |(column, child): (Column, Board)| {
        if child.children().any(|(_, end)| end.winner().is_some()) {
            return 1;
        }
        let next = answer(&child, Cell { column, row: board.height(column) }, shares);
        1 + slowest_win(&next.expect("an answer"), shares, known)
    };
    let moves = board.children().map(after).max().expect("a move");
    known.insert(*board, moves);
    moves
}

/// Whether `side` would play `cell` if all the other columns filled up first.
pub(super) fn suits(board: &Board, side: Side, cell: Cell) -> bool {
    let earlier = (board.size().cols() - 1) * board.size().rows() + cell.row;
    (side == board.first()) == earlier.is_multiple_of(2)
}

/// Whether `threat` would be the loser's cell, but for the odd number of cells kept empty by `second`.
pub(super) fn turns_the_count(
    board: &Board,
    loser: Side,
    [threat, second]: [Cell; 2],
    empty: usize,
) -> bool {
    suits(board, loser, threat)
        && second.column != threat.column
        && (second.row - 1..board.size().rows()).count() == empty
        && empty % 2 == 1
}

/// `asked` is how many of the reason's moves were given in the question.
pub(super) fn check(why: &Why, asked: usize, score: &mut impl FnMut(&Board) -> i32) {
    let mut boards = vec![why.board];
    why.moves
        .iter()
        .for_each(|&column| boards.push(boards[boards.len() - 1].after(column).expect("a move")));
    let line = Vec::from_iter(
        boards
            .iter()
            .zip(&why.moves)
            .map(|(board, &column)| (board.to_move(), board.landing(column).expect("a move"))),
    );
    let [start, end] = [why.board, boards[line.len()]];
    let winner = why.side.unwrap_or(Side::X);
    let loser = winner.opponent();
    let made = line.iter().filter(|(side, _)| *side == winner).count();
    // The winner's moves with best play: a score counts the moves that it has left over.
    let winners_cells =
        (start.size().cells() - end.ply() + usize::from(end.to_move() == winner)) / 2;
    let length = (made + winners_cells + 1).saturating_sub(score(&end).unsigned_abs() as usize);
    let threatens =
        |board: &Board, cells: &[Cell]| cells.iter().all(|&cell| completes(board, winner, cell));
    let is_block = |at: usize| completes(&boards[at], winner, line[at].1);
    let under = |cell: &Cell| Cell { row: cell.row - 1, ..*cell };
    // How many of the line's moves have been told.
    let mut told = 0;
    for text in why.text.split_inclusive('.') {
        let Sentence { shape, sides, cells, numbers } = parse(text);
        let is_winners = sides.iter().all(|&side| side == winner);
        let mut tell_first = |cell: Cell| std::mem::replace(&mut told, 1) == 0 && line[0].1 == cell;
        let holds = match shape.as_str() {
            "This spoils S s own threat at C which S can now block" => {
                why.spoiled == Some(cells[0]) && sides[0] == start.to_move()
            }
            "S wins at once at C" | "S could have won at once at C" => {
                is_winners
                    && threatens(&start, &cells)
                    && cells.iter().all(|&cell| is_playable(&start, cell))
            }
            "This fills C straight under S s threat S plays C and wins"
            | "This fills C so S can play C" => {
                let replies = shape.ends_with("wins") && threatens(&start, &cells[1..])
                    || line.get(1) == Some(&(winner, cells[1]));
                told = 2;
                is_winners
                    && line[0] == (loser, cells[0])
                    && under(&cells[1]) == cells[0]
                    && replies
            }
            "S has threats at C and this leaves it open S plays there and wins" => {
                is_winners && threatens(&start, &cells) && is_playable(&end, cells[0])
            }
            "S wins in N moves" => is_winners && numbers == [length],
            "C wins for S in N moves" | "C would have won in N moves" => {
                is_winners && tell_first(cells[0]) && line[0].0 == winner && numbers == [length]
            }
            "After C S wins in N moves" => {
                is_winners && tell_first(cells[0]) && numbers == [length]
            }
            "S already has threats at C" => is_winners && threatens(&start, &cells),
            "That makes threats at C" => {
                told == line.len()
                    && line[told - 1].0 == winner
                    && threatens(&end, &cells)
                    && !cells.iter().any(|&cell| completes(&start, winner, cell))
            }
            "C makes threats at C" => {
                line[told..] == [(winner, cells[0])]
                    && threatens(&end, &cells[1..])
                    && !cells[1..].iter().any(|&cell| completes(&boards[told], winner, cell))
            }
            _ if shape.starts_with("Best play ") || shape.starts_with("Every reply is forced ") => {
                let has_threats = shape.ends_with("then S has threats at C");
                let steps = Vec::from_iter(
                    sides[..sides.len() - usize::from(has_threats)]
                        .iter()
                        .copied()
                        .zip(cells.iter().copied()),
                );
                let range = told..told + steps.len();
                let is_cut_short = shape.contains("and so on");
                assert!(!is_cut_short || range.end < line.len());
                told = if is_cut_short { line.len() } else { range.end };
                let are_forced = shape.starts_with("Best")
                    || range.clone().all(|at| line[at].0 == winner || is_block(at));
                let ends_so = !has_threats
                    || told == line.len()
                        && sides.last() == Some(&winner)
                        && threatens(&end, &cells[steps.len()..]);
                line[range] == steps && are_forced && ends_so
            }
            "S must block at C and S wins on top of it" => {
                sides == [loser, winner]
                    && why.cells[0] == cells[0]
                    && is_ending(&end, Theme::StackedThreats, &why.cells)
            }
            "They are stacked once the column fills up to them a block at C lets S win at C" => {
                cells == why.cells && under(&cells[1]) == cells[0]
            }
            "S can block only one" => {
                sides == [loser] && is_ending(&end, Theme::DoubleThreat, &why.cells)
            }
            "They come within reach together and S can block only one" => {
                sides == [loser] && why.theme == Theme::DoubleThreat
            }
            _ if shape.starts_with("C is on an ") => {
                let (threats, beneath) = cells.split_at(cells.len() / 2);
                let odd = text
                    .split("odd row")
                    .next()
                    .filter(|_| text.contains("odd row"))
                    .map_or(0, |before| parse(before).cells.len());
                let rows_are_right =
                    threats.iter().enumerate().all(|(at, cell)| (at < odd) == (cell.row % 2 == 0));
                let is_so = match shape.rsplit(" row ").next() {
                    Some(
                        "S answers in the same column until S runs out of moves and must play C",
                    ) => sides == [winner, loser] && why.shares.is_some(),
                    Some("and S has run out of moves only C is left") => {
                        sides == [loser]
                            && end.legal_moves().count() == beneath.len()
                            && is_ending(&end, Theme::Zugzwang, threats)
                    }
                    Some("as the board fills up S runs out of moves first and must play C") => {
                        sides == [loser] && why.theme == Theme::Zugzwang
                    }
                    _ => false,
                };
                rows_are_right
                    && is_so
                    && threatens(&end, threats)
                    && threats.iter().all(|cell| beneath.contains(&under(cell)))
            }
            "The row of C would suit S but S also gets threats at C which keeps N cells empty and so turns the count" => {
                sides == [loser, winner]
                    && turns_the_count(&start, loser, [cells[0], cells[1]], numbers[0])
            }
            "The spare cells C answer each other"
            | "S answers each of the spare cells C with another" => {
                why.shares.as_ref().is_some_and(|shares| shares.single == cells)
            }
            _ if shape.contains("holds against every defence") => {
                let has_no_choice =
                    (asked..line.len()).all(|at| line[at].0 == winner || is_block(at));
                let slowest = made
                    + why
                        .shares
                        .as_ref()
                        .map_or(1, |shares| slowest_win(&end, shares, &mut HashMap::new()));
                why.is_forced
                    && (shape.starts_with("From there") || has_no_choice)
                    && slowest <= *numbers.first().unwrap_or(&length)
            }
            "This describes best play other defences lose in their own ways" => !why.is_forced,
            "C draws" => tell_first(cells[0]) && score(&boards[1]) == 0,
            "It is a draw" => score(&start) == 0,
            "The board fills up with no line" => end.is_over() && end.winner().is_none(),
            "Now neither side has room for a line so nobody can win" => {
                why.theme == Theme::NoLineLeft
            }
            "Now S answers in the same column and S makes no line against that" => {
                why.shares.as_ref().is_some_and(|shares| shares.follower == sides[0])
            }
            "S has threats at C but S gets there first" => cells.iter().all(|cell| {
                completes(&end, sides[0], *cell)
                    && why.shares.as_ref().is_some_and(|shares| shares.upper.contains(cell))
            }),
            _ => panic!("an unknown sentence: {shape}"),
        };
        assert!(holds, "this is false: {text}\n{start}{}", why.text);
    }
}
