//! What bracketed data means: a board, a list of moves, an object that holds one, or several.

use super::cells::{self, Array, Custom, Mark, Order, row};
use super::claims::Claims;
use super::value::{self, Value};
use super::{Format, Label, Options, Position, fields, moves, replay, table};
use crate::Size;
use crate::text::quote;

/// The names of fields that hold a board or either, the likeliest first.
const BOARD_NAMES: [&str; 8] =
    ["board", "grid", "cells", "observation", "obs", "state", "position", "pos"];
const MOVES_NAMES: [&str; 7] =
    ["moves", "movestring", "movelist", "history", "actions", "sequence", "seq"];
/// The names of objects whose fields count as those of the object around them.
const NESTED_NAMES: [&str; 9] =
    ["configuration", "config", "conf", "settings", "size", "observation", "obs", "state", "board"];

pub(super) fn names_position(name: &str) -> bool {
    let name = fields::plain_name(name);
    BOARD_NAMES.contains(&name.as_str()) || MOVES_NAMES.contains(&name.as_str())
}

/// Every position in `value`, or its refusal.
pub(super) fn read_all(
    value: &Value,
    claims: &Claims,
    options: Options,
) -> Vec<Result<Position, String>> {
    match value.items().filter(|items| is_batch(value, items, options)) {
        Some(items) => items.iter().flat_map(|item| read_all(item, claims, options)).collect(),
        None => vec![read(value, claims, options)],
    }
}

/// Whether each item of a list is a position of its own.
fn is_batch(list: &Value, items: &[Value], options: Options) -> bool {
    let is_board = |value: &Value| {
        array(value, options.size).is_ok_and(|array| cells::fits(&array, options.size))
    };
    if items.is_empty() || is_board(list) || replay::is_steps(list) {
        return false;
    }
    let holds_objects = |item: &Value| {
        let first = item.items().and_then(<[Value]>::first).unwrap_or(item);
        matches!(first, Value::Object(_))
    };
    let is_move_string = |item: &Value| {
        let Value::Quoted(text) = item else { return false };
        let is_run = text.len() > 2 && text.bytes().all(|byte| byte.is_ascii_digit());
        is_run && !is_cells(list)
    };
    items.iter().any(|item| holds_objects(item) || is_board(item) || is_move_string(item))
}

/// Reads a value that holds one position.
fn read(value: &Value, claims: &Claims, options: Options) -> Result<Position, String> {
    match value {
        Value::Object(_) => read_object(value, claims, options),
        Value::Bare(text) | Value::Quoted(text) => read_text(text, claims, options),
        Value::List(_) if replay::is_steps(value) => replay::read(value, options),
        Value::List(items) => {
            let as_moves = move_list(items, options);
            let is_board = array(value, options.size).is_ok_and(|a| cells::fits(&a, options.size));
            let is_moves = as_moves.is_ok() || !is_board && !is_cells(value);
            if options.format.map_or(is_moves, |format| format == Format::Moves) {
                return moves::agreeing(as_moves?, claims);
            }
            read_board(value, Custom::None, claims, options)
        }
    }
}

/// Reads a string or a table's field, which may hold a position in any form that fits one.
pub(super) fn read_text(text: &str, claims: &Claims, options: Options) -> Result<Position, String> {
    if let Some(link) = moves::link(text) {
        moves::read_link(link, options)
    } else if value::opens(text) {
        read(&Value::parse(text)?, claims, options)
    } else if text.trim().contains('\n') {
        let rows = text.lines().filter(|line| !line.is_empty() && !row::is_rule(line));
        let rows = Value::List(rows.map(|row| Value::Quoted(row.to_owned())).collect());
        read_board(&rows, Custom::Prefer(Order::RowsFromTop), claims, options)
    } else if table::is_flat(text, options) {
        table::read_flat(&fields::split(text), table::Cut::Unknown, claims, options)
    } else {
        moves::agreeing(moves::read(text, options)?, claims)
    }
}

fn read_board(
    value: &Value,
    custom: Custom,
    claims: &Claims,
    options: Options,
) -> Result<Position, String> {
    let board = cells::read(&[array(value, options.size)?], custom, claims, options);
    board.map(Position::set_up).map_err(|misfit| misfit.cause)
}

fn move_list(items: &[Value], options: Options) -> Result<Position, String> {
    let one = |item: &Value| match (item.text(), item.items()) {
        (Some(text), _) => Some(text.to_owned()),
        // A side and its column, as in `["red", 4]`.
        (_, Some([a, b])) => Some(format!("{}_{}", a.text()?, b.text()?)),
        _ => None,
    };
    let tokens: Option<Vec<_>> = items.iter().map(one).collect();
    let tokens = tokens.ok_or("this is neither a board of this size nor a list of moves")?;
    let position =
        moves::play_all(tokens.iter().map(String::as_str), None, &tokens.join(","), options)?;
    Ok(position.renamed(options.base))
}

/// Whether a list mostly holds what boards do, so that it is a damaged board and not bad moves.
fn is_cells(list: &Value) -> bool {
    /// Fewer zeros, ones and twos than this are more likely moves that count from 0.
    const FEWEST: usize = 16;
    fn gather(value: &Value, marks: &mut Vec<Mark>) {
        marks.extend(value.text().map(leaf).unwrap_or_default());
        value.items().unwrap_or_default().iter().for_each(|item| gather(item, marks));
    }
    let mut marks = Vec::new();
    gather(list, &mut marks);
    marks.len() >= FEWEST
        && 4 * marks.iter().filter(|mark| mark.is_usual()).count() >= 3 * marks.len()
}

/// The one cell or the row of cells in a string.
fn leaf(text: &str) -> Vec<Mark> {
    Mark::of_word(text).map_or_else(|| row::cells(text, 0), |mark| vec![mark])
}

/// The value as an array, without the axes of length 1 that stand for a batch or a channel.
fn array(value: &Value, size: Size) -> Result<Array, String> {
    let mut array = rectangle(value, size)?;
    if !cells::fits(&array, size) && array.shape.len() > 1 {
        array.shape.retain(|&length| length != 1);
    }
    Ok(array)
}

fn rectangle(value: &Value, size: Size) -> Result<Array, String> {
    let items = match value {
        Value::List(items) => items,
        Value::Object(_) => return Err("an object stands where a cell should".to_owned()),
        Value::Bare(text) | Value::Quoted(text) => {
            // In quotes, a space is a cell like any other.
            let is_row =
                text.contains(' ') && text.chars().count() == size.cols() && size.cols() > 1;
            let marks = if is_row { text.chars().map(Mark::of_char).collect() } else { leaf(text) };
            let shape = if marks.len() == 1 { Vec::new() } else { vec![marks.len()] };
            return Ok(Array { shape, marks });
        }
    };
    let mut whole = Array { shape: vec![items.len()], marks: Vec::new() };
    for (number, item) in (1..).zip(items) {
        let part = rectangle(item, size)?;
        if number == 1 {
            whole.shape.extend(&part.shape);
        } else if part.shape != whole.shape[1..] {
            return Err(match item.text() {
                Some(text) if whole.shape.len() == 1 => format!("{} is not a cell", quote(text)),
                _ => format!("item {number} of a list is not the same length as the first"),
            });
        }
        whole.marks.extend(part.marks);
    }
    Ok(whole)
}

/// An object's fields and those of the objects in it that describe the game, by their plain names.
fn flattened<'a>(object: &'a Value, found: &mut Vec<(&'a str, &'a Value)>) {
    let Value::Object(fields) = object else { return };
    for (name, value) in fields {
        match value {
            Value::Object(_) if NESTED_NAMES.contains(&fields::plain_name(name).as_str()) => {
                flattened(value, found);
            }
            Value::Bare(text) if Mark::of_word(text) == Some(Mark::Empty) => {}
            _ => found.push((name, value)),
        }
    }
}

fn read_object(object: &Value, outer: &Claims, options: Options) -> Result<Position, String> {
    let mut all = Vec::new();
    flattened(object, &mut all);
    let mut claims = outer.clone();
    for &(name, value) in &all {
        let text = match (fields::plain_name(name).as_str(), value.items()) {
            ("size" | "shape" | "boardsize", Some([a, b])) => {
                a.text().zip(b.text()).map(|(a, b)| format!("{a} by {b}"))
            }
            _ => value.text().filter(|_| !names_position(name)).map(str::to_owned),
        };
        claims
            .add(text.map(|text| Claims::of_field(name, &text, options.size)).unwrap_or_default());
    }
    claims.check_size()?;
    if let Some(steps) = object.field("steps").filter(|steps| replay::is_steps(steps)) {
        return replay::read(steps, options);
    }
    let named = |wanted: &&str| all.iter().find(|(name, _)| fields::plain_name(name) == *wanted);
    let mut holders: Vec<_> = BOARD_NAMES.iter().chain(&MOVES_NAMES).filter_map(named).collect();
    // `position: 3` beside `moves` is a serial number, and `state: "over"` a remark.
    holders.sort_by_key(|(name, value)| match value {
        Value::List(_) => 0,
        Value::Quoted(_) if !name.eq_ignore_ascii_case("state") => 1,
        _ => 2,
    });
    let &&(name, holder) =
        holders.first().ok_or("expected a JSON object with a `board` or `moves`")?;
    let position = match holder.items() {
        Some(items) if name.eq_ignore_ascii_case("board") => {
            // A flat `board` is Kaggle's, in which a disc at the start of the list floats.
            let is_flat = items.iter().all(|item| matches!(item, Value::Bare(_)));
            let custom = if is_flat { Custom::Insist(Order::RowsFromTop) } else { Custom::None };
            read_board(holder, custom, &claims, options)
        }
        _ => read(holder, &claims, options),
    }?;
    let score = object.field("score").and_then(Value::text).and_then(fields::integer);
    Ok(position.labelled(score.map(Label::Score)))
}
