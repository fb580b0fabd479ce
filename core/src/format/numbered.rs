//! Games as they are printed: `1. d1 d2 2. e1 c1`, perhaps with tags, comments and a result.

use super::{ReadError, Result};
use crate::text::{fields, quote};

const RESULTS: [&str; 6] = ["1-0", "0-1", "1/2-1/2", "½-½", "0.5-0.5", "*"];

/// The move number that a field starts with, and the rest of the field.
pub(super) fn number(field: &str) -> Option<(usize, &str)> {
    let (digits, rest) = field.split_at(field.find(|c: char| !c.is_ascii_digit())?);
    let is_digit = |c: char| c.is_ascii_digit();
    let after_point = rest.strip_prefix('.').filter(|after| !after.starts_with(is_digit));
    let after = after_point.or_else(|| rest.strip_prefix([')', ':']))?;
    Some((digits.parse().ok()?, after))
}

pub(super) fn ends_in_result(text: &str) -> bool {
    text.split_whitespace().next_back().is_some_and(|last| RESULTS.contains(&last))
}

/// The name and the value of a line such as `[Event "Friendly"]`.
pub(super) fn tag(line: &str) -> Option<(&str, &str)> {
    let (name, value) = line.trim().strip_prefix('[')?.strip_suffix("\"]")?.split_once(" \"")?;
    let is_name = name.starts_with(char::is_alphabetic) && name.chars().all(char::is_alphanumeric);
    is_name.then_some((name, value))
}

/// Whether `text` has a move number or a result.
pub(super) fn is_numbered(text: &str) -> bool {
    text.contains(['.', ')', ':'])
        && fields::split(text).into_iter().any(|field| number(field).is_some())
        || ends_in_result(text)
}

/// The moves alone, each followed by a comma, if the numbers are those of one whole game.
pub(super) fn bare_moves(text: &str) -> Result<String> {
    let refuse = || {
        let rule = "the numbers count up from 1, and each has one move or each two";
        Err(ReadError::invalid(format!("{} is not one whole game: {rule}", quote(text))))
    };
    let outside_comments = Vec::from_iter(text.split(['{', '}']).step_by(2)).join(" ");
    let mut words = fields::split(&outside_comments);
    words.pop_if(|last| RESULTS.contains(last));
    let mut moves = String::new();
    // How many moves each number has.
    let mut turns: Vec<usize> = Vec::new();
    for mut word in words {
        if let Some((number, rest)) = number(word) {
            // `2... c1` takes a turn up again after a comment.
            let is_resumed = rest.starts_with("..") && number == turns.len();
            if !is_resumed && (number != turns.len() + 1 || turns.is_empty() && !moves.is_empty()) {
                return refuse();
            }
            turns.extend((!is_resumed).then_some(0));
            word = rest.trim_start_matches('.');
        }
        let word = word.trim_end_matches(['!', '?', '+']);
        if !word.is_empty() {
            moves.extend([word, ","]);
            turns.last_mut().into_iter().for_each(|length| *length += 1);
        }
    }
    let is_regular = match turns[..] {
        [] | [(1..)] => true,
        [first @ (1 | 2), ref middle @ .., last] => {
            middle.iter().all(|&length| length == first) && (1..=first).contains(&last)
        }
        _ => false,
    };
    if is_regular { Ok(moves) } else { refuse() }
}
