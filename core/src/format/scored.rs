//! Telling a move string from the score and the statistics that may follow it.

use super::{Label, Options, Position, Result, moves};
use crate::Size;
use crate::text::fields;

/// A first field this long is a whole move string, not the first of several groups of moves.
const WHOLE_RUN: usize = 4;

pub(super) fn is_possible_score(field: &str, size: Size) -> bool {
    fields::integer(field)
        .is_some_and(|score| score.unsigned_abs() as usize <= size.cells().div_ceil(2))
}

/// What a line says about whether its file gives scores: `None` if it reads either way, as `7 2`.
pub(super) fn is_scored(line: &str, options: Options) -> Option<bool> {
    let all = fields::split(line);
    match all[..] {
        [run, last] if is_run(run) && fields::integer(last).is_some() => {
            let two_moves = moves::is_column(run, options) && moves::is_number(last);
            (!two_moves).then_some(true)
        }
        [score] if line.starts_with(' ') && is_possible_score(score, options.size) => None,
        _ => Some(has_statistics(&all, options, false)),
    }
}

/// Reads one line. `scored_file` settles the lines that [`is_scored`] cannot.
pub(super) fn read(line: &str, options: Options, scored_file: bool) -> Result<Position> {
    let (first, body) = moves::starter(line);
    let Some((text, score)) = split_score(body, options, scored_file) else {
        return moves::read(line, options);
    };
    let position = moves::read_body(first, text, options)?;
    // A score for each column, as `solve -a` prints, is not the position's own.
    let cols = options.size.cols();
    let is_analysis = fields::split(body).len() == cols + 1 && cols > 1;
    let label = (!is_analysis).then_some(Label::Score(score));
    Ok(Position { label, moves_text: Some(moves::as_given(text, options)), ..position })
}

/// The moves and the score, if the line has one.
fn split_score(line: &str, options: Options, scored_file: bool) -> Option<(&str, i32)> {
    if let Some((moves, rest)) = fields::leading_quoted(line)
        && fields::split(moves).len() != 1
        && let [score] = fields::split(rest)[..]
        && let Some(score) = fields::integer(score)
    {
        return Some((moves, score));
    }
    let all = fields::split(line);
    // In `12 4453`, either field may be the moves.
    let is_moves =
        |field| !is_possible_score(field, options.size) && moves::is_game(field, options);
    let has_score = || is_scored(line, options).unwrap_or(scored_file);
    let (moves, score) = match all[..] {
        [run, score] if has_score() && !is_moves(score) => (run, score),
        [run, score, _, ..] if has_statistics(&all, options, scored_file) => (run, score),
        // The empty board's own line in a scored file: nothing, a space, a score.
        [score] if scored_file && is_scored(line, options).is_none() => ("", score),
        _ => return None,
    };
    Some((moves, fields::integer(score)?))
}

fn is_run(field: &str) -> bool {
    field.chars().all(char::is_alphanumeric)
}

/// Whether the fields are moves, a score and more numbers, and not moves with a slip in their spacing.
fn has_statistics(fields: &[&str], options: Options, scored_file: bool) -> bool {
    let [run, score, statistics @ ..] = fields else { return false };
    let is_numeric = |field: &&str| field.parse::<f64>().is_ok_and(f64::is_finite);
    if statistics.is_empty() || !is_run(run) || !statistics.iter().all(is_numeric) {
        return false;
    }
    let is_score = is_possible_score(score, options.size) || fields::integer(score) == Some(-1000);
    let is_move = |field: &&str| field.parse().is_ok_and(|n: usize| n <= options.size.cols());
    let has_large_number = !statistics.iter().all(is_move);
    let is_long = run.len() >= WHOLE_RUN;
    let is_negative = fields[1..].iter().any(|field| field.starts_with('-'));
    is_score
        && (is_negative && !moves::is_column(run, options)
            || score.starts_with('-')
            || has_large_number && (is_long || scored_file))
}
