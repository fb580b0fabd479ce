//! Moves: in a string, in a list, or in a link.

use super::cells::Mark;
use super::claims::{Claims, Role};
use super::{Options, Position, fields};
use crate::text::quote;
use crate::{Board, Column, MoveError, Side};

/// Reads a move string with no score after it.
pub(super) fn read(line: &str, options: Options) -> Result<Position, String> {
    let (_, body) = starter(line);
    let position = read_after(&line[..line.len() - body.len()], body.trim(), options)?;
    Ok(Position { moves_text: Some(as_given(line.trim(), options)), ..position })
}

/// Reads `moves`. Their `prefix` may say who starts.
pub(super) fn read_after(prefix: &str, moves: &str, options: Options) -> Result<Position, String> {
    if fields::has_gap(moves) {
        return Err(format!("{} has an empty field between two moves", quote(moves)));
    }
    let (first, _) = starter(prefix);
    play_all(tokens(moves, options)?, first, moves, options)
}

/// Plays one move for each token. `text` is what the tokens were cut from.
pub(super) fn play_all<'a>(
    tokens: impl IntoIterator<Item = &'a str>,
    first: Option<Side>,
    text: &str,
    options: Options,
) -> Result<Position, String> {
    let mut board = Board::new(options.size, first.unwrap_or(Side::X));
    let mut played = Vec::new();
    // What the starter and the other side are called, if the moves name them.
    let mut names = [None, None];
    for token in tokens {
        let number = played.len() + 1;
        let refuse =
            |cause| format!("move {number} ({}) of {}: {cause}", quote(token), quote(text));
        let (name, column) = with_side(token, options).unzip();
        if let Some(name) = name {
            let turn = played.len() % 2;
            if *names[turn].get_or_insert(name) != name || names[1 - turn] == Some(name) {
                return Err(refuse(format!("it is not {name}'s turn")));
            } else if played.is_empty() && first.is_none() {
                board = Board::new(options.size, name.side().unwrap_or(Side::X));
            }
        }
        played.push(play(&mut board, column.unwrap_or(token), options).map_err(refuse)?);
    }
    Ok(Position::played(board, played, as_given(text, options)))
}

/// The text that names a position in an answer: no quotes, and nothing that steers a terminal.
fn as_given(text: &str, options: Options) -> String {
    let bare = match fields::split(text)[..] {
        [run] if !text.ends_with(',') || options.size.cols() <= 9 => run,
        _ => text,
    };
    let steers = |c: char| c.is_control() && c != '\t' || matches!(c, '\u{2028}' | '\u{2029}');
    bare.replace(steers, " ")
}

/// The same moves, started by whichever side makes a caption or field about X or O true.
pub(super) fn agreeing(position: Position, claims: &Claims) -> Result<Position, String> {
    let board = position.board;
    let movers = claims.movers_by_letter(&board);
    if movers.iter().all(|&side| side == board.to_move()) {
        return Ok(position);
    }
    let names_starter = claims.sides().iter().all(|(role, _)| *role == Role::Started);
    if !names_starter || movers.contains(&board.to_move()) || board.first() == Side::O {
        let text = claims.about_sides().unwrap_or_default();
        return Err(format!(
            "after these moves it is {}'s turn, against {text}; if O started, put `O:` before them",
            board.to_move()
        ));
    }
    let mut board = Board::new(board.size(), Side::O);
    for &column in &position.moves {
        board.play(column).map_err(|error| error.to_string())?;
    }
    Ok(Position { board, ..position })
}

/// The query of a link that holds a position.
pub(super) fn link(line: &str) -> Option<&str> {
    let word = line.split_whitespace().next()?.trim_matches(['<', '>', '"', '\'']);
    let query = word.split_once(['?', '#']).map_or(word, |(_, query)| query);
    let is_alone = fields::uncommented(line).split_whitespace().count() == 1;
    let has_moves =
        query.split(['&', '#', '?']).any(|pair| pair.to_lowercase().starts_with("pos="));
    (is_alone && has_moves).then_some(query)
}

/// Reads a link's query. Nothing is fetched, and its columns always count from 1.
pub(super) fn read_link(query: &str, options: Options) -> Result<Position, String> {
    let mut moves = String::new();
    for (name, value) in query.split(['&', '#', '?']).filter_map(|pair| pair.split_once('=')) {
        if name.eq_ignore_ascii_case("pos") {
            moves = value.replace("%2C", ",").replace("%2c", ",");
        } else {
            Claims::of_field(name, value, options.size).check_size()?;
        }
    }
    Ok(read(&moves, options.zero_based(false))?.renamed(options.base))
}

/// Takes off `moves:`, as the REPL prints it, and `O:`, which says who starts.
pub(super) fn starter(line: &str) -> (Option<Side>, &str) {
    let line = line.strip_prefix("moves:").map_or(line, str::trim_start);
    let named = line
        .split_once(':')
        .and_then(|(name, rest)| Some((Some(Side::from_name(name.trim())?), rest.trim_start())));
    named.unwrap_or((None, line))
}

/// The side and the column of a move that names both: `D_Red`, `red:4`, or `x3` where x is no column.
fn with_side(token: &str, options: Options) -> Option<(Mark, &str)> {
    let side = |name: &str| {
        let is_column =
            |letter| Column::from_letter(letter).is_some_and(|c| c.index() < options.size.cols());
        Mark::of_word(name).filter(|&mark| match mark {
            Mark::Glyph(letter) => mark.side().is_some() && !is_column(letter),
            mark => matches!(mark, Mark::Colour(_)),
        })
    };
    if token.len() == 1 {
        return None;
    }
    let (a, b) = match token.split_once(['_', ':', '-', ' ']) {
        Some(parts) => parts,
        None => token.split_at(token.find(|c: char| c.is_ascii_digit())?),
    };
    let (name, column) = side(a).map(|name| (name, b)).or_else(|| Some((side(b)?, a)))?;
    (!column.is_empty()).then_some((name, column))
}

pub(super) fn is_number(field: &str) -> bool {
    field.bytes().all(|b| b.is_ascii_digit())
}

/// Whether a field can only be meant as a single move.
pub(super) fn is_column(field: &str, options: Options) -> bool {
    let last = options.base.first() + options.size.cols() - 1;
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
                if !number.is_empty()
                    && is_number(number)
                    && !rest.starts_with(|c: char| c.is_ascii_digit()) =>
            {
                rest.trim_start_matches('.')
            }
            Some(_) if field.len() > 4 && field.parse::<f64>().is_ok() => {
                return Err(format!(
                    "{} is not a move string; a spreadsheet may have made a number of it",
                    quote(field)
                ));
            }
            _ => field,
        };
        if with_side(field, options).is_some() {
            tokens.push(field);
        } else if field.starts_with(|c: char| c.is_ascii_alphabetic()) {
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
    // Move numbers alone are not the empty board.
    Ok(if tokens.is_empty() { fields } else { tokens })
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
    let first = options.base.first();
    let last = first + cols - 1;
    let no_such_column = || format!("there is no such column: the columns are {first} to {last}");
    let (column, row) = if is_number(token) {
        let number: usize = token.parse().map_err(|_| no_such_column())?;
        let index = number.checked_sub(first).ok_or_else(|| {
            let wide = if cols > 9 { "; columns past 9 need letters or separators" } else { "" };
            format!(
                "columns count from 1 (use --base 0 or --zero-based if yours count from 0){wide}"
            )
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
        MoveError::ColumnFull(_) => format!("column {} is full", options.base.number(column)),
        error => error.to_string(),
    })?;
    if !row.is_empty() && row.parse() != Ok(cell.row + 1) {
        return Err(format!("a disc in that column would land on {cell}"));
    }
    Ok(column)
}
