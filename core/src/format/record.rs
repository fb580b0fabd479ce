//! A record whose extent is known. It is read whole, or refused whole.

use std::sync::Arc;

use super::cells::{self, Array, Custom, Mark, Misfit, Order, row};
use super::claims::Claims;
use super::table::{self, Cut, Header};
use super::value::Value;
use super::{Options, Position, ReadError, columns, fields, moves, object, scored};
use crate::Size;
use crate::text::{count, quote};

pub(super) struct Record {
    /// The line on which its body starts.
    pub line: usize,
    pub body: Body,
    /// What its captions say.
    pub claims: Claims,
}

pub(super) enum Body {
    MoveString {
        text: Arc<str>,
        scored_file: bool,
    },
    Link(String),
    /// The bot's input.
    Columns(Vec<Arc<str>>),
    Drawing(Vec<Row>),
    /// Anything in brackets.
    Value(String),
    /// A whole board on a line with no header.
    Flat {
        text: Arc<str>,
        cut: Cut,
    },
    TableRow {
        text: Arc<str>,
        header: Arc<Header>,
        is_indexed: bool,
    },
    /// What framing alone has shown to be wrong.
    Broken(String),
}

/// A row of a drawing, with any labels still on it.
pub(super) struct Row {
    pub line: usize,
    pub marks: Vec<Mark>,
}

impl Record {
    /// Its position or its refusal. A list of positions gives one for each.
    pub(super) fn read(self, options: Options) -> Vec<Result<Position, ReadError>> {
        let Self { line, body, claims } = self;
        let here = ReadError::at(line);
        let placed =
            |read: Result<Position, ReadError>| read.map(|position| Position { line, ..position });
        if let Err(cause) = claims.check_size() {
            return vec![Err(here(cause))];
        }
        let read = match body {
            Body::MoveString { text, scored_file } => {
                let position = scored::read(fields::uncommented(&text), options, scored_file);
                position.and_then(|position| moves::agreeing(position, &claims)).map_err(here)
            }
            Body::Link(query) => {
                let position = moves::read_link(&query, options);
                position.and_then(|position| moves::agreeing(position, &claims)).map_err(here)
            }
            Body::Columns(lines) => read_columns(&lines, line, &claims, options.size),
            Body::Drawing(rows) => read_drawing(rows, line, &claims, options),
            Body::Flat { text, cut } => {
                read_flat(fields::uncommented(&text), cut, &claims, options).map_err(here)
            }
            Body::TableRow { text, header, is_indexed } => {
                let text = fields::uncommented(&text);
                table::read_row(text, &header, is_indexed, &claims, options).map_err(here)
            }
            Body::Broken(cause) => Err(here(cause)),
            Body::Value(text) => match Value::parse(&text) {
                Ok(value) => {
                    let all = object::read_all(&value, &claims, options);
                    return all.into_iter().map(|read| placed(read.map_err(here))).collect();
                }
                Err(cause) => Err(here(cause)),
            },
        };
        vec![placed(read)]
    }
}

fn read_flat(text: &str, cut: Cut, claims: &Claims, options: Options) -> Result<Position, String> {
    let cells = options.size.cells();
    if !fields::has_gap(text) {
        return table::read_flat(&fields::split(text), cut, claims, options);
    }
    // Blank fields are empty cells, if nothing else is.
    let all = fields::delimited(text, fields::delimiter(text));
    let has_blank_sign = all.iter().any(|field| ["b", "B", "0"].contains(field));
    if all.len() == cells && !has_blank_sign {
        return table::read_flat(&all, cut, claims, options);
    }
    Err(format!("expected {cells} cells for {}, but a field among them is empty", options.size))
}

fn read_columns(
    lines: &[Arc<str>],
    first: usize,
    claims: &Claims,
    size: Size,
) -> Result<Position, ReadError> {
    let position =
        columns::read(lines, size).map_err(|(index, cause)| ReadError::at(first + index)(cause))?;
    let board = position.board();
    if claims.movers_by_letter(board).contains(&board.to_move().opponent()) {
        let cause =
            format!("the last line and {} disagree", claims.about_sides().unwrap_or_default());
        return Err(ReadError::at(first)(cause));
    }
    Ok(position)
}

pub(super) fn read_drawing(
    mut rows: Vec<Row>,
    first: usize,
    claims: &Claims,
    options: Options,
) -> Result<Position, ReadError> {
    let size = options.size;
    let counts_down = strip_labels(&mut rows, size);
    let width = rows.first().map_or(0, |row| row.marks.len());
    let is_ragged = rows.iter().any(|row| row.marks.len() != width);
    if let Some(odd) = rows.iter().find(|row| is_ragged && row.marks.len() != size.cols()) {
        let cause =
            format!("this row has {}, but the board is {size}", count(odd.marks.len(), "cell"));
        return Err(ReadError::at(odd.line)(cause));
    }
    let marks: Vec<_> = rows.iter().flat_map(|row| row.marks.iter().copied()).collect();
    // People draw boards upright. Programs print numbers in whatever order they keep them.
    let custom = match marks.iter().all(|mark| mark.is_number()) {
        _ if counts_down => Custom::Insist(Order::RowsFromTop),
        true => Custom::None,
        false => Custom::Prefer(Order::RowsFromTop),
    };
    let array = Array { shape: vec![rows.len(), width], marks };
    let board =
        cells::read(&[array], custom, claims, options).map_err(|Misfit { place, cause }| {
            ReadError::at(place.map_or(first, |place| rows[place / width].line))(cause)
        })?;
    Ok(Position::set_up(board))
}

/// Takes the row labels off either end, and says whether they counted down to the last row.
fn strip_labels(rows: &mut [Row], size: Size) -> bool {
    let mut counts_down = false;
    for is_left in [true, false] {
        let end = |row: &Row| if is_left { row.marks.first() } else { row.marks.last() }.copied();
        let labels: Vec<_> = rows.iter().filter_map(end).collect();
        let is_down = row::counts_up(labels.iter().rev().copied());
        // On a board of two or three rows, discs can count up too.
        let is_spare = rows.iter().all(|row| row.marks.len() > size.cols()) || rows.len() > 3;
        if labels.len() == rows.len()
            && is_spare
            && (is_down || row::counts_up(labels.iter().copied()))
        {
            counts_down |= is_down && rows.len() > 1;
            for row in rows.iter_mut() {
                row.marks.remove(if is_left { 0 } else { row.marks.len() - 1 });
            }
        }
    }
    counts_down
}

/// The refusal of a caption that nothing follows.
pub(super) fn lone_caption(text: &str) -> Body {
    Body::Broken(format!("{} is a caption, but no board goes with it", quote(text.trim())))
}
