//! Records with named parts: objects, the rows of tables, and whatever their fields hold.

use super::cells::{Custom, Order, row};
use super::link::Link;
use super::vocabulary::MAY_NUMBER_MOVES;
use super::{
    Claims, Fault, Label, Mark, Meaning, Options, Position, ReadError, Remedy, Result, flat, lists,
    moves, replay,
};
use crate::text::value::{self, Value};
use crate::text::{fields, quote};
use crate::{Base, Board};

#[derive(Clone, Copy)]
pub(super) struct Field<'a> {
    pub name: &'a str,
    pub meaning: Option<Meaning>,
    pub value: &'a Value,
}

/// Every position in bracketed `text`, or its refusal.
pub(super) fn read_all(text: &str, claims: &Claims, options: Options) -> Vec<Result<Position>> {
    parse(text, options)
        .map_or_else(|error| vec![Err(error)], |value| each(&value, claims, options))
}

fn each(value: &Value, claims: &Claims, options: Options) -> Vec<Result<Position>> {
    let mut fields = Vec::new();
    if options.field.is_some() {
        flatten(value, options, &mut fields);
    }
    let is_list = |field: &&Field<'_>| batch(field.value, options).is_some();
    if let Some(list) = fields.iter().find(|field| options.chooses(field.name)).filter(is_list) {
        return match claims_of(&fields, claims, options) {
            Ok(claims) => each(list.value, &claims, options.field(None)),
            Err(error) => vec![Err(error)],
        };
    }
    match batch(value, options) {
        Some(items) if items.iter().any(|item| matches!(item, Value::Bare(_))) => {
            vec![Err(ReadError::new(
                Fault::UnknownForm,
                "this list has unnamed values beside a position, and they may change its meaning",
            ))]
        }
        Some(items) => items.iter().flat_map(|item| each(item, claims, options)).collect(),
        None => vec![read(value, claims, options)],
    }
}

fn parse(text: &str, options: Options) -> Result<Value> {
    Ok(match Value::parse(text).map_err(ReadError::invalid)? {
        // A board shows what it is, whatever it is called. `legal = [1, 2]` is no game.
        (Some(name), list @ Value::List(_))
            if !lists::is_cells(&list) && !lists::is_board(&list, options.size) =>
        {
            Value::Object(vec![(name, list)])
        }
        (_, value) => value,
    })
}

/// The items of a list, if each is a position of its own.
fn batch(list: &Value, options: Options) -> Option<&[Value]> {
    let Value::List(items) = list else { return None };
    if lists::is_board(list, options.size) || replay::is_steps(list) {
        return None;
    }
    let holds_objects =
        |item: &Value| matches!(item.items().first().unwrap_or(item), Value::Object(_));
    let is_run = |item: &Value| matches!(item, Value::Quoted(text) if text.len() > 2 && moves::is_number(text));
    let is_batch =
        items.iter().any(|item| holds_objects(item) || lists::is_board(item, options.size))
            || items.iter().any(is_run) && !lists::is_cells(list);
    is_batch.then_some(items)
}

/// Reads a value that holds one position.
pub(super) fn read(value: &Value, claims: &Claims, options: Options) -> Result<Position> {
    match value {
        Value::Object(_) => read_object(value, claims, options),
        Value::Bare(text) | Value::Quoted(text) => read_text(text, claims, options),
        Value::List(_) if replay::is_steps(value) => replay::read(value, options),
        Value::List(_) => lists::read(value, claims, options),
    }
}

/// Reads a string, which may hold a position in any form that fits one.
fn read_text(text: &str, claims: &Claims, options: Options) -> Result<Position> {
    if let Some(link) = Link::of(text) {
        link.read(claims, options)
    } else if value::opens(text) {
        read(&parse(text, options)?, claims, options)
    } else if text.trim().contains('\n') {
        let rows = text.lines().filter(|line| !line.is_empty() && !row::is_rule(line));
        let rows = Value::List(rows.map(|row| Value::Quoted(row.to_owned())).collect());
        lists::array(&rows, options.size)?.read(Custom::Prefer(Order::RowsFromTop), claims, options)
    } else if flat::is_flat(text, options) {
        flat::read(&fields::split(text), 0, None, claims.clone(), options)
    } else {
        moves::agreeing(moves::read(text, options)?, claims)
    }
}

/// Gathers an object's fields, and those of the objects in it that describe the game.
fn flatten<'a>(object: &'a Value, options: Options, found: &mut Vec<Field<'a>>) {
    let Value::Object(fields) = object else { return };
    for (name, value) in fields {
        let meaning = Meaning::of_name(name);
        let is_part = matches!(
            meaning,
            Some(Meaning::Settings | Meaning::Shape | Meaning::Board | Meaning::Position)
        );
        match value {
            Value::Object(_) if is_part && !options.chooses(name) => flatten(value, options, found),
            Value::Bare(text) if Mark::of_word(text) == Some(Mark::Empty) => {}
            _ => found.push(Field { name, meaning, value }),
        }
    }
}

fn read_object(object: &Value, captions: &Claims, options: Options) -> Result<Position> {
    let mut fields = Vec::new();
    flatten(object, options, &mut fields);
    if let Some(steps) = object.field("steps").filter(|steps| replay::is_steps(steps)) {
        fields.retain(|field| !field.name.eq_ignore_ascii_case("steps"));
        claims_of(&fields, captions, options)?;
        return replay::read(steps, options);
    }
    // The likeliest holder comes first. A bare number may be a count, and a string a remark.
    fields.sort_by_key(|field| match (field.value, field.meaning) {
        (Value::List(_), Some(Meaning::Board | Meaning::Position)) => 0,
        (Value::List(_) | Value::Quoted(_), Some(Meaning::Board | Meaning::Moves)) => 1,
        (Value::Bare(_), _) => 3,
        _ => 2,
    });
    read_fields(&fields, captions, options)
}

/// What the captions and all the fields but the position's own say.
pub(super) fn claims_of(
    fields: &[Field<'_>],
    captions: &Claims,
    options: Options,
) -> Result<Claims> {
    let is_log = fields.iter().any(|field| field.meaning == Some(Meaning::OneMove));
    let mut claims = captions.clone();
    for field in fields.iter().filter(|field| !options.is_holder(field.name, field.meaning)) {
        let is_position = field.meaning.is_some_and(Meaning::holds_position);
        let is_remark =
            field.value.text().is_some_and(|text| text.contains(' ') && !text.contains('\n'));
        if field.value.text() != Some("") && (is_remark || !is_position) {
            let mut found = Claims::of_field(field.name, field.meaning, field.value, options.size);
            // A log's board may be from before that player's move or after it. A table shows which.
            if is_log && field.meaning == Some(Meaning::Actor) && claims.convention.is_none() {
                found.sides.clear();
            }
            claims.add(found);
        }
    }
    claims.check_size()?;
    Ok(claims)
}

pub(super) fn label(fields: &[Field<'_>]) -> Option<Label> {
    let score = fields.iter().find(|field| field.meaning == Some(Meaning::Score))?;
    score.value.text().and_then(fields::integer).map(Label::Score)
}

/// Reads the first field that holds the position, and checks that no other holds a different one.
pub(super) fn read_fields(
    fields: &[Field<'_>],
    captions: &Claims,
    options: Options,
) -> Result<Position> {
    let mut claims = claims_of(fields, captions, options)?;
    let holders =
        Vec::from_iter(fields.iter().filter(|field| options.is_holder(field.name, field.meaning)));
    let is_missing =
        |field: &Field<'_>| matches!(field.value, Value::Bare(text) if text.is_empty());
    let Some(&holder) = holders.iter().find(|field| !is_missing(field)) else {
        return Err(match holders.first() {
            Some(empty) => ReadError::invalid(format!(
                "{} is empty; if that is the empty board, write it as \"\"",
                quote(empty.name)
            )),
            None => no_holder(fields, options),
        });
    };
    let is_log = fields.iter().any(|field| field.meaning == Some(Meaning::OneMove));
    if is_log
        && options.field.is_none()
        && MAY_NUMBER_MOVES.contains(&&*fields::plain_name(holder.name))
    {
        return Err(log(holder.name));
    }
    let origins = fields
        .iter()
        .filter(|field| field.meaning == Some(Meaning::Origin) && options.field.is_none());
    let mut rivals = Vec::new();
    for other in holders
        .iter()
        .copied()
        .chain(origins)
        .filter(|other| !std::ptr::eq(*other, holder) && !is_missing(other))
    {
        match read_holder(other, &Claims::default(), options.base(options.base)) {
            Ok(rival) => rivals.push((other, rival)),
            // `state: "O to move"` is no position, but it is about one.
            Err(_) if other.meaning == Some(Meaning::Position) => {
                claims.add(Claims::of_field(other.name, None, other.value, options.size));
            }
            Err(_) => {}
        }
    }
    let mut position = read_holder(holder, &claims, options)?;
    if let Some((other, _)) =
        rivals.iter().find(|(other, rival)| !agrees(other, rival, &position, options))
    {
        let cause = format!(
            "{} and {} could each be the position, and they differ",
            quote(holder.name),
            quote(other.name)
        );
        return Err(ReadError::ambiguous(cause, Remedy::Field));
    } else if fields.iter().any(is_mask_of_waiting_agent) && !position.board.is_over() {
        return Err(ReadError::invalid(
            "its action mask allows no move, so this is what the waiting agent sees; give the observation of the agent to move",
        ));
    } else if position.board.ply() == 0 && is_missing(holders[0]) {
        position = position.renamed(options.base);
    }
    for (_, rival) in &rivals {
        position.learn_moves_from(rival);
    }
    Ok(position.labelled(label(fields)))
}

fn read_holder(field: &Field<'_>, claims: &Claims, options: Options) -> Result<Position> {
    let options = options.field(None);
    let position = match field.value {
        Value::List(items) if field.name.eq_ignore_ascii_case("board") => {
            // A flat `board` is Kaggle's, in which a disc at the start of the list floats.
            let is_flat = items.iter().all(|item| matches!(item, Value::Bare(_)));
            let custom = if is_flat { Custom::Insist(Order::RowsFromTop) } else { Custom::None };
            lists::array(field.value, options.size)?.read(custom, claims, options)
        }
        _ => read(field.value, claims, options),
    }?;
    match field.meaning {
        Some(Meaning::Actions) if position.assumes_base => Err(moves::either_base(field.name)),
        Some(Meaning::OneMove) if position.moves.len() == 1 => Err(log(field.name)),
        _ => Ok(position),
    }
}

/// Whether `other`, which reads as `rival`, can be understood so that it fits `position`.
fn agrees(other: &Field<'_>, rival: &Position, position: &Position, options: Options) -> bool {
    let board = &position.board;
    let is_count = other.value.text().and_then(fields::integer) == Some(board.ply() as i32);
    let is_plain_start = other.meaning == Some(Meaning::Origin) && rival.board.ply() == 0;
    // Beside a board, moves show for themselves how they count.
    let fits_from_zero = || {
        let read = read_holder(other, &Claims::default(), options.base(Base::Zero));
        position.moves.is_empty() && read.is_ok_and(|read| is_same(&read.board, board))
    };
    is_same(&rival.board, board)
        || is_count && position.moves.is_empty()
        || is_plain_start
        || fits_from_zero()
}

/// Whether the mover has the same discs on both boards, whatever it is called.
fn is_same(a: &Board, b: &Board) -> bool {
    let movers = |board: &Board, column| {
        let mover = board.to_move();
        board.discs(column).map(move |side| side == mover)
    };
    a.size() == b.size() && a.size().columns().all(|column| movers(a, column).eq(movers(b, column)))
}

fn is_mask_of_waiting_agent(field: &Field<'_>) -> bool {
    let is_zero = |flag: &Value| flag.text().and_then(Mark::of_word) == Some(Mark::ZERO);
    field.meaning == Some(Meaning::Mask)
        && matches!(field.value, Value::List(flags) if flags.iter().all(is_zero))
}

fn log(name: &str) -> ReadError {
    let cause =
        "is part of a log with one move to a record; put each game on one line, as in `4453`";
    ReadError::new(Fault::UnknownForm, format!("{} {cause}", quote(name)))
}

/// The refusal of a record that has no field for the position. It offers only those that would do.
fn no_holder(fields: &[Field<'_>], options: Options) -> ReadError {
    let listed = |names: Vec<&str>| quote(&names.join(", "));
    let all = listed(fields.iter().map(|field| field.name).collect());
    let is_one_move = |field: &&Field<'_>| {
        field.meaning == Some(Meaning::OneMove)
            && field.value.text().is_some_and(|text| text.len() <= 2)
    };
    let would_do = |field: &&Field<'_>| {
        let reads = each(field.value, &Claims::default(), options);
        // Any other remedy can be given as well.
        let is_near = |error: &ReadError| error.remedy().is_some_and(|r| *r != Remedy::Field);
        reads.iter().any(|read| read.as_ref().err().is_none_or(is_near))
    };
    if let Some(wanted) = options.field {
        return ReadError::invalid(format!("there is no field {} among {all}", quote(&wanted.0)));
    } else if let Some(field) = fields.iter().find(is_one_move) {
        return log(field.name);
    }
    let names = Vec::from_iter(fields.iter().filter(would_do).map(|field| field.name));
    if names.is_empty() {
        return ReadError::new(Fault::UnknownForm, format!("none of {all} holds a position"));
    }
    let cause = format!(
        "no field is called `moves` or `board`, but the position may be in {}",
        listed(names)
    );
    ReadError::ambiguous(cause, Remedy::Field)
}
