//! Move strings.

use super::{Label, Options, Position, fields};
use crate::text::quote;
use crate::{Board, Column, MoveError, Side, Size};

/// Writes moves as digits, or with commas on a board of more than nine columns.
pub fn notation(size: Size, moves: &[Column]) -> String {
    let numbers: Vec<_> = moves.iter().map(Column::to_string).collect();
    match moves {
        _ if size.cols() <= 9 => numbers.concat(),
        // With no separator, `12` would be two moves.
        [only] if only.number() > 9 => format!("{only},"),
        _ => numbers.join(","),
    }
}

/// What a line says about whether its file gives scores: `None` if it reads either way, as `7 2`.
pub(super) fn is_scored(line: &str, options: Options) -> Option<bool> {
    match fields::split(line)[..] {
        [moves, last] if is_run(moves) && fields::integer(last).is_some() => {
            let two_moves = is_column(moves, options) && is_number(last);
            (!two_moves).then_some(true)
        }
        [_] if line.starts_with(' ') => None,
        _ => Some(false),
    }
}

/// Reads one line. `scored_file` settles the lines that [`is_scored`] cannot.
pub(super) fn read(line: &str, options: Options, scored_file: bool) -> Result<Position, String> {
    let (first, body) = starter(line);
    let (moves, score) = without_score(body, options, scored_file);
    if fields::has_gap(moves) {
        return Err(format!("{} has an empty field between two moves", quote(moves)));
    }
    let mut board = Board::new(options.size, first);
    let mut played = Vec::new();
    for token in tokens(moves, options)? {
        let column = play(&mut board, token, options).map_err(|cause| {
            format!("move {} ({}) of {}: {cause}", played.len() + 1, quote(token), quote(moves))
        })?;
        played.push(column);
    }
    let given = if score.is_some() { moves } else { line.trim() };
    let given = match fields::split(given)[..] {
        [run] if !given.ends_with(',') || options.size.cols() <= 9 => run,
        _ => given,
    };
    Ok(Position {
        line: 1,
        board,
        moves: Some((given.to_owned(), played)),
        label: score.map(Label::Score),
    })
}

/// Takes off `moves:`, as the REPL prints it, and `O:`, which says who starts.
fn starter(line: &str) -> (Side, &str) {
    let line = line.strip_prefix("moves:").map_or(line, str::trim_start);
    let named = line
        .split_once(':')
        .and_then(|(name, rest)| Some((Side::from_name(name.trim())?, rest.trim_start())));
    named.unwrap_or((Side::X, line))
}

fn without_score(line: &str, options: Options, scored_file: bool) -> (&str, Option<i32>) {
    let all = fields::split(line);
    if let Some((moves, rest)) = fields::leading_quoted(line)
        && fields::split(moves).len() != 1
        && let [score] = fields::split(rest)[..]
        && let Some(score) = fields::integer(score)
    {
        return (moves, Some(score));
    }
    match all[..] {
        [moves, score] if is_scored(line, options).unwrap_or(scored_file) => {
            (moves, fields::integer(score))
        }
        // The empty board's own line in a scored file: nothing, a space, a score.
        [score] if scored_file && line.starts_with(' ') && score.len() <= 2 => {
            fields::integer(score).map_or((score, None), |score| ("", Some(score)))
        }
        _ => (line.trim(), None),
    }
}

fn is_number(field: &str) -> bool {
    field.bytes().all(|b| b.is_ascii_digit())
}

fn is_run(field: &str) -> bool {
    field.chars().all(char::is_alphanumeric)
}

/// Whether a field can only be meant as a single move.
fn is_column(field: &str, options: Options) -> bool {
    let last = options.size.cols() - usize::from(options.zero_based);
    field.len() == 1 || !field.starts_with('0') && field.parse().is_ok_and(|n: usize| n <= last)
}

/// Cuts the text into one piece per move.
fn tokens(text: &str, options: Options) -> Result<Vec<&str>, String> {
    let fields = fields::split(text);
    let characters = |run| chunks(run, |_| true);
    if let [run] = fields[..]
        && run.starts_with(|c: char| c.is_ascii_digit())
        && !run.contains('.')
    {
        let lone_move = text.ends_with(',') && is_column(run, options);
        return Ok(if lone_move { fields } else { characters(run) });
    }
    let mut tokens = Vec::new();
    for &field in &fields {
        // A move number, as in `1. d1` or `1.d1`.
        let field = match field.split_once('.') {
            Some((number, rest))
                if is_number(number) && !rest.starts_with(|c: char| c.is_ascii_digit()) =>
            {
                rest.trim_start_matches('.')
            }
            Some(_) => {
                return Err(format!(
                    "{} is not a move string; a spreadsheet may have made a number of it",
                    quote(field)
                ));
            }
            None => field,
        };
        if field.starts_with(|c: char| c.is_ascii_alphabetic()) {
            let moves = chunks(field, |c| !c.is_ascii_digit());
            if fields.len() > 1 && moves.len() > 1 && moves.iter().all(|m| m.len() == 1) {
                return Err(format!(
                    "{} is not a move: separate all the moves, or none",
                    quote(field)
                ));
            }
            tokens.extend(moves);
        } else if !field.is_empty() {
            tokens.push(field);
        }
    }
    Ok(tokens)
}

/// Cuts `text` before every character that `starts` a piece.
fn chunks(text: &str, starts: fn(char) -> bool) -> Vec<&str> {
    let mut cuts: Vec<_> =
        text.char_indices().filter(|&(i, c)| i == 0 || starts(c)).map(|(i, _)| i).collect();
    cuts.push(text.len());
    cuts.windows(2).map(|cut| &text[cut[0]..cut[1]]).collect()
}

fn play(board: &mut Board, token: &str, options: Options) -> Result<Column, String> {
    let cols = options.size.cols();
    let (first, last) = if options.zero_based { (0, cols - 1) } else { (1, cols) };
    let no_such_column = || format!("there is no such column: the columns are {first} to {last}");
    let (column, row) = if is_number(token) {
        let number: usize = token.parse().map_err(|_| no_such_column())?;
        let index = number.checked_sub(first).ok_or_else(|| {
            let wide = if cols > 9 { "; columns past 9 need letters or separators" } else { "" };
            format!("columns count from 1 (use --zero-based if yours count from 0){wide}")
        })?;
        (Column::from_index(index).ok_or_else(no_such_column)?, "")
    } else {
        match token.chars().next().and_then(Column::from_letter) {
            Some(column) if is_number(&token[1..]) => (column, &token[1..]),
            _ => {
                return Err(
                    "not a move; write columns as 4453, 4 4 5 3, ddec or d1 d2 e1 c1".to_owned()
                );
            }
        }
    };
    let cell = board.play(column).map_err(|error| match error {
        MoveError::NoSuchColumn { .. } => no_such_column(),
        MoveError::ColumnFull(_) if options.zero_based => {
            format!("column {} is full", column.index())
        }
        error => error.to_string(),
    })?;
    if !row.is_empty() && row.parse() != Ok(cell.row + 1) {
        return Err(format!("a disc in that column would land on {cell}"));
    }
    Ok(column)
}
