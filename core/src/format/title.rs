//! Telling a title or header row from a mistyped position.

use super::fields;
use crate::{Cell, Column, Size};

const HEADINGS: [&str; 8] =
    ["moves", "move", "position", "positions", "score", "board", "game", "games"];

/// Whether the line names columns of data. On a wide board such words are also legal moves.
pub(super) fn is_header(line: &str, size: Size) -> bool {
    let line = line.to_lowercase();
    let fields = fields::split(&line);
    // The UCI data set names its fields for the cells, which would also read as a game.
    let cells =
        size.columns().flat_map(|column| (0..size.rows()).map(move |row| Cell { column, row }));
    let names_cells = size.cells() > size.rows().max(size.cols())
        && fields.len() >= size.cells()
        && cells.zip(&fields).all(|(cell, field)| cell.to_string() == *field);
    names_cells || fields.iter().all(|field| HEADINGS.contains(field))
}

/// Whether a line that is no position reads as words, and not as a position with a slip in it.
pub(super) fn is_prose(line: &str, size: Size) -> bool {
    let fields = fields::split(line);
    let starts_with_moves = fields.first().is_some_and(|field| {
        let digits = field.chars().filter(char::is_ascii_digit).count();
        let is_date = field.contains(['-', '/']);
        !is_date && (digits * 2 > field.len() || field.starts_with(|c: char| c.is_ascii_digit()))
    });
    let is_column = |field: &&&str| field.parse().is_ok_and(|n: usize| n <= size.cols());
    let columns = fields.iter().filter(is_column).count();
    let mostly_moves = columns >= 3 && columns * 2 > fields.len();
    let words: Vec<_> =
        line.split(|c: char| !c.is_alphabetic()).filter(|word| word.chars().count() >= 3).collect();
    let in_positions = |c: char| {
        matches!(c, 'x' | 'o' | 'X' | 'O')
            || Column::from_letter(c).is_some_and(|column| column.index() < size.cols())
    };
    let is_word = |word: &&str| {
        let foreign = word.chars().filter(|&c| !in_positions(c)).count();
        foreign >= 2 && foreign * 3 >= word.chars().count()
    };
    let no_word_is_moves = size.cols() > 9 && words.len() >= 2;
    !starts_with_moves
        && !mostly_moves
        && !line.starts_with("moves:")
        && (words.iter().any(is_word) || no_word_is_moves)
}
