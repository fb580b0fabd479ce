//! Telling a title from a mistyped position.

use crate::format::{Meaning, Options, moves};
use crate::text::fields;

/// A run of this many legal moves among words is a position with a slip beside it.
const TELLING_RUN: usize = 4;

/// Whether a line that is no position reads as words, and not as a position with a slip in it.
pub(super) fn is_prose(line: &str, options: Options) -> bool {
    let size = options.size;
    let fields = fields::split(line);
    let starts_with_moves = fields.first().is_some_and(|field| {
        let digits = field.chars().filter(char::is_ascii_digit).count();
        let is_date = field.contains(['-', '/']);
        !is_date && (digits * 2 > field.len() || field.starts_with(|c: char| c.is_ascii_digit()))
    });
    let is_column = |field: &&&str| field.parse().is_ok_and(|n: usize| n <= size.cols());
    let columns = fields.iter().filter(is_column).count();
    let mostly_moves = columns >= 3 && columns * 2 > fields.len();
    let is_run_of_moves = |field: &&str| {
        field.len() >= TELLING_RUN && moves::is_number(field) && moves::is_game(field, options)
    };
    !starts_with_moves
        && !fields.iter().any(is_run_of_moves)
        && !mostly_moves
        && has_words(line, options)
}

/// Whether the line has a word that is not made of moves or of cells.
pub(super) fn has_words(line: &str, options: Options) -> bool {
    let words: Vec<_> =
        line.split(|c: char| !c.is_alphabetic()).filter(|word| word.chars().count() >= 3).collect();
    let in_positions = |c| "xoXO".contains(c) || moves::is_column_letter(c, options.size);
    let is_word = |word: &&str| {
        let foreign = word.chars().filter(|&c| !in_positions(c)).count();
        foreign >= 2 && foreign * 3 >= word.chars().count() || word.eq_ignore_ascii_case("board")
    };
    let no_word_is_moves = options.size.cols() > 9 && words.len() >= 2;
    words.iter().any(is_word) || no_word_is_moves
}

/// Whether the line is such as `legal: [1, 2]`, which is a caption for all its brackets.
pub(super) fn lists_open_columns(line: &str) -> bool {
    line.split_once([':', '='])
        .is_some_and(|(name, _)| Meaning::of_name(name) == Some(Meaning::OpenColumns))
}
