//! Moves, in a string or in a list.

use super::{Claims, Fault, Mark, Options, Position, ReadError, Remedy, Result, Role, numbered};
use crate::text::{fields, quote};
use crate::{Base, Board, Column, MoveError, Side, Size};

/// A spreadsheet keeps this many digits of a number, and makes the rest zeros.
const SPREADSHEET_DIGITS: usize = 15;

/// Reads a move string with no score after it.
pub(super) fn read(line: &str, options: Options) -> Result<Position> {
    let (first, body) = starter(line);
    let position = read_body(first, body.trim(), options)?;
    Ok(Position { moves_text: Some(as_given(line.trim(), options)), ..position })
}

pub(super) fn is_game(line: &str, options: Options) -> bool {
    read(line, options).is_ok()
}

/// Reads moves that have no [`starter`] before them. The position is left without a name.
pub(super) fn read_body(first: Option<Side>, text: &str, options: Options) -> Result<Position> {
    let refuse = |cause| Err(ReadError::invalid(format!("{} {cause}", quote(text))));
    if fields::has_gap(text) {
        return refuse("has an empty field between two moves");
    } else if is_spoilt_number(text, options) {
        return refuse(
            "is not a move string; a spreadsheet may have rounded it as a number, so store moves as text",
        );
    }
    let bare = numbered::is_numbered(text).then(|| numbered::bare_moves(text)).transpose()?;
    let tokens = tokens(bare.as_deref().unwrap_or(text), options);
    MoveList { tokens, first, text }.play(options)
}

/// Reads one move from each item. The position is left without a name.
pub(super) fn read_list(items: &[String], options: Options) -> Result<Position> {
    let tokens = items.iter().map(String::as_str).collect();
    MoveList { tokens, first: None, text: &items.join(",") }.play(options)
}

/// Whether the text is a number with a point, or has zeros just where a spreadsheet puts them.
fn is_spoilt_number(text: &str, options: Options) -> bool {
    let is_cut_off = options.base == Base::One
        && text.find('0').is_some_and(|first| first == SPREADSHEET_DIGITS)
        && text.trim_end_matches('0').len() == SPREADSHEET_DIGITS
        && is_number(text);
    is_cut_off || text.contains('.') && text.parse::<f64>().is_ok()
}

pub(super) fn either_base(text: &str) -> ReadError {
    let cause = format!("the columns of {} may count from 0 or from 1", quote(text));
    ReadError::ambiguous(cause, Remedy::Base)
}

struct MoveList<'a> {
    /// One for each move.
    tokens: Vec<&'a str>,
    /// The side that is said to start.
    first: Option<Side>,
    /// What the tokens were cut from.
    text: &'a str,
}

impl MoveList<'_> {
    fn play(&self, options: Options) -> Result<Position> {
        let is_game_from_zero = || self.play_in_base(options.base(Base::Zero)).is_ok();
        // Programs that write `x3 o3` count from 0, and people who do count from 1.
        let has_letter = |token: &&str| token.len() > 1 && token.starts_with(['x', 'o', 'X', 'O']);
        let is_program_like = || self.tokens.iter().all(has_letter);
        match self.play_in_base(options) {
            Err(_) if !self.tokens.iter().all(|token| is_move(token, options)) => {
                Err(ReadError::unknown_form(self.text))
            }
            // A 0 shows how the columns count only if they then make a game.
            Err(error) if error.fault() == Fault::CountsFromZero && !is_game_from_zero() => {
                Err(ReadError::invalid(error.cause()))
            }
            Ok(read) if read.assumes_base && is_program_like() && is_game_from_zero() => {
                Err(either_base(self.text))
            }
            read => read,
        }
    }

    fn play_in_base(&self, options: Options) -> Result<Position> {
        let mut board = Board::new(options.size, self.first.unwrap_or(Side::X));
        let mut played = Vec::new();
        // What the starter and the other side are called, if the moves name them.
        let mut names = [None, None];
        let mut is_by_number = None;
        for &token in &self.tokens {
            let number = played.len() + 1;
            let place = || format!("move {number} ({}) of {}", quote(token), quote(self.text));
            let (name, column) = with_side(token, options).unzip();
            if let Some(name) = name {
                let turn = played.len() % 2;
                if *names[turn].get_or_insert(name) != name || names[1 - turn] == Some(name) {
                    return Err(ReadError::invalid(format!(
                        "{}: it is not {name}'s turn",
                        place()
                    )));
                } else if played.is_empty() && self.first.is_none() {
                    board = Board::new(options.size, name.side().unwrap_or(Side::X));
                }
            }
            let column = column.unwrap_or(token);
            played.push(play(&mut board, column, options).map_err(|error| error.within(place()))?);
            // In `1 d1 d2`, the number counts the moves.
            if *is_by_number.get_or_insert(is_number(column)) != is_number(column) {
                return Err(ReadError::unknown_form(self.text));
            }
        }
        let assumes_base = is_by_number == Some(true) && !options.is_base_stated;
        Ok(Position { assumes_base, ..Position::played(board, played) })
    }
}

/// The text that names a position in an answer: no quotes, and nothing that steers a terminal.
pub(super) fn as_given(text: &str, options: Options) -> String {
    let bare = match fields::split(text)[..] {
        [run] if !text.ends_with(',') || options.size.cols() <= 9 => run,
        _ => text,
    };
    let steers = |c: char| c.is_control() && c != '\t' || matches!(c, '\u{2028}' | '\u{2029}');
    bare.replace(steers, " ")
}

/// The moves if they agree with their captions and fields, started by whichever side those name.
pub(super) fn agreeing(position: Position, claims: &Claims) -> Result<Position> {
    if let Some(error) = &claims.other_shape {
        return Err(error.clone());
    } else if let Some(sign) = claims.from_zero.as_ref().filter(|_| position.assumes_base) {
        let cause = format!("{sign} shows that columns count from 0 here");
        return Err(ReadError::new(Fault::CountsFromZero, cause).with(Remedy::Base));
    }
    let board = position.board;
    let movers = claims.movers_by_letter(&board);
    if movers.iter().all(|&side| side == board.to_move()) {
        return Ok(position);
    }
    let names_starter = claims.sides.iter().all(|(role, _)| *role == Role::Started);
    if !names_starter || movers.contains(&board.to_move()) || board.first() == Side::O {
        let text = claims.about_sides.as_deref().unwrap_or_default();
        return Err(ReadError::invalid(format!(
            "after these moves it is {}'s turn, against {text}; if O started, put `O:` before them",
            board.to_move()
        )));
    }
    Ok(Position { board: board.started_by(Side::O), ..position })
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
pub(super) fn with_side(token: &str, options: Options) -> Option<(Mark, &str)> {
    let is_side = |mark: &Mark| match *mark {
        Mark::Glyph(letter) => mark.side().is_some() && !is_column_letter(letter, options.size),
        _ => matches!(mark, Mark::Colour(_)),
    };
    let side = |name| Mark::of_word(name).filter(is_side);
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

pub(super) fn is_column_letter(letter: char, size: Size) -> bool {
    Column::from_letter(letter).is_some_and(|column| column.index() < size.cols())
}

/// Whether the token is written as a move is, on this board or a wider one.
fn is_move(token: &str, options: Options) -> bool {
    let column = with_side(token, options).map_or(token, |(_, column)| column);
    match column.chars().next().and_then(Column::from_letter) {
        Some(letter) if column.len() == 1 => letter.index() < options.size.cols(),
        Some(_) => is_number(&column[1..]),
        None => is_number(column) && column.len() <= 2,
    }
}

/// Whether a field can only be meant as a single move.
pub(super) fn is_column(field: &str, options: Options) -> bool {
    let last = options.base.first() + options.size.cols() - 1;
    field.len() == 1 || !field.starts_with('0') && field.parse().is_ok_and(|n: usize| n <= last)
}

/// Cuts the text into one piece per move.
fn tokens(text: &str, options: Options) -> Vec<&str> {
    let fields = fields::split(text);
    if let [run] = fields[..]
        && run.starts_with(|c: char| c.is_ascii_digit())
    {
        let lone_move = text.ends_with(',') && is_column(run, options);
        return if lone_move { fields } else { chunks(run, |_| true) };
    }
    let mut tokens = Vec::new();
    for &field in &fields {
        let moves = chunks(field, |c| !c.is_ascii_digit());
        // Among other fields, several bare letters are a word.
        let is_word = fields.len() > 1 && moves.iter().all(|piece| piece.len() == 1);
        let has_letters = field.starts_with(|c: char| c.is_ascii_alphabetic());
        if has_letters && !is_word && with_side(field, options).is_none() {
            tokens.extend(moves);
        } else {
            tokens.push(field);
        }
    }
    tokens
}

/// Cuts `text` before every character that `starts` a piece.
fn chunks(text: &str, starts: fn(char) -> bool) -> Vec<&str> {
    let mut cuts: Vec<_> =
        text.char_indices().filter(|&(i, c)| i == 0 || starts(c)).map(|(i, _)| i).collect();
    cuts.push(text.len());
    cuts.windows(2).map(|cut| &text[cut[0]..cut[1]]).collect()
}

fn play(board: &mut Board, token: &str, options: Options) -> Result<Column> {
    let cols = options.size.cols();
    let first = options.base.first();
    let last = first + cols - 1;
    let no_such_column = || {
        ReadError::invalid(format!("there is no such column: the columns are {first} to {last}"))
    };
    let (column, row) = if is_number(token) {
        let number: usize = token.parse().map_err(|_| no_such_column())?;
        let index = number.checked_sub(first).ok_or_else(|| {
            let wide = if cols > 9 { ", and those past 9 need letters or separators" } else { "" };
            ReadError::new(Fault::CountsFromZero, format!("columns count from 1{wide}"))
                .with(Remedy::Base)
        })?;
        (Column::from_index(index).ok_or_else(no_such_column)?, "")
    } else {
        let letter = token.chars().next().and_then(Column::from_letter);
        let column = letter.filter(|_| is_number(&token[1..])).ok_or_else(no_such_column)?;
        (column, &token[1..])
    };
    let cell = board.play(column).map_err(|error| match error {
        MoveError::NoSuchColumn { .. } => no_such_column(),
        MoveError::ColumnFull(_) => {
            ReadError::invalid(format!("column {} is full", options.base.number(column)))
        }
        error => ReadError::invalid(error),
    })?;
    if !row.is_empty() && row.parse() != Ok(cell.row + 1) {
        return Err(ReadError::invalid(format!("a disc in that column would land on {cell}")));
    }
    Ok(column)
}
