//! Records with named parts: objects, the rows of tables, and whatever their fields hold.

use super::cells::{Order, OrderHint, row};
use super::link::Link;
use super::{
    Claims, Fault, FieldName, Label, Mark, Meaning, Options, Position, ReadError, Remedy, Result,
    flat, lists, moves, replay, vocabulary,
};
use crate::text::value::{self, Value};
use crate::text::{fields, joined, quote};
use crate::{Base, Board};

pub(super) struct Field<'a> {
    pub name: &'a str,
    pub meaning: Option<Meaning>,
    pub value: &'a Value,
}

impl Field<'_> {
    /// Whether it is a table's cell with nothing in it, not even quotes.
    fn is_blank(&self) -> bool {
        matches!(self.value, Value::Bare(text) if text.is_empty())
    }
}

/// The fields of an object, or the named cells of a table's row.
pub(super) struct NamedFields<'a> {
    pub fields: Vec<Field<'a>>,
    pub options: Options,
}

/// Every position in bracketed `text`, or its refusal.
pub(super) fn read_all(text: &str, claims: &Claims, options: Options) -> Vec<Result<Position>> {
    parse(text, options)
        .map_or_else(|error| vec![Err(error)], |value| each(&value, claims, options))
}

fn each(value: &Value, claims: &Claims, options: Options) -> Vec<Result<Position>> {
    if let Some(named) = options.field.map(|_| NamedFields::of(value, options))
        && let Some(list) = named.holders().next()
        && batch(list.value, options).is_some()
    {
        return match named.claims(claims) {
            Ok(claims) => each(list.value, &claims, options.field(None)),
            Err(error) => vec![Err(error)],
        };
    }
    match batch(value, options) {
        Some(items) if items.iter().any(|item| matches!(item, Value::Bare(_))) => {
            let cause =
                "this list has unnamed values beside a position, and they may change its meaning";
            vec![Err(ReadError::new(Fault::UnknownForm, cause))]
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
        lists::array(&rows, options.size)?.read(
            OrderHint::Prefer(Order::RowsFromTop),
            claims,
            options,
        )
    } else if flat::is_flat(text, options) {
        flat::read(&fields::split(text), None, claims.clone(), options)
    } else {
        moves::agreeing(moves::read(text, options)?, claims)
    }
}

fn read_object(object: &Value, captions: &Claims, options: Options) -> Result<Position> {
    let mut named = NamedFields::of(object, options);
    if let Some(steps) = object.field("steps").filter(|steps| replay::is_steps(steps)) {
        named.fields.retain(|field| !field.name.eq_ignore_ascii_case("steps"));
        named.claims(captions)?;
        return replay::read(steps, options);
    }
    // The likeliest holder comes first. A bare number may be a count, and a string a remark.
    named.fields.sort_by_key(|field| match (field.value, field.meaning) {
        (Value::List(_), Some(Meaning::Board | Meaning::Position)) => 0,
        (Value::List(_) | Value::Quoted(_), Some(Meaning::Board | Meaning::Moves)) => 1,
        (Value::Bare(_), _) => 3,
        _ => 2,
    });
    named.read(captions)
}

impl<'a> NamedFields<'a> {
    /// An object's fields, and those of the objects in it that describe the game.
    fn of(object: &'a Value, options: Options) -> Self {
        let mut fields = Vec::new();
        let Value::Object(members) = object else { return Self { fields, options } };
        for (name, value) in members {
            let meaning = Meaning::of_name(name);
            let is_part = meaning.is_some_and(Meaning::describes_game) && !options.chooses(name);
            match value {
                Value::Object(_) if is_part => fields.extend(Self::of(value, options).fields),
                Value::Bare(text) if Mark::of_word(text) == Some(Mark::Empty) => {}
                _ => fields.push(Field { name, meaning, value }),
            }
        }
        Self { fields, options }
    }

    fn with_meaning(&self, meaning: Meaning) -> impl Iterator<Item = &Field<'a>> {
        self.fields.iter().filter(move |field| field.meaning == Some(meaning))
    }

    /// The fields in which the position is looked for.
    fn holders(&self) -> impl Iterator<Item = &Field<'a>> {
        self.fields.iter().filter(|field| self.options.is_holder(field.name, field.meaning))
    }

    fn is_log(&self) -> bool {
        self.with_meaning(Meaning::OneMove).next().is_some()
    }

    pub fn label(&self) -> Option<Label> {
        let score = self.with_meaning(Meaning::Score).next()?;
        score.value.text().and_then(fields::integer).map(Label::Score)
    }

    /// What the captions and all the fields but the position's own say.
    pub fn claims(&self, captions: &Claims) -> Result<Claims> {
        let mut claims = captions.clone();
        // A log's board may be from before that player's move or after it. A table shows which.
        let is_player_unclear = self.is_log() && claims.convention.is_none();
        for &Field { name, meaning, value } in &self.fields {
            let is_remark = |text: &str| text.contains(' ') && !text.contains('\n');
            let is_position = meaning.is_some_and(Meaning::holds_position)
                && !value.text().is_some_and(is_remark);
            if is_position || self.options.is_holder(name, meaning) || value.text() == Some("") {
                continue;
            }
            let mut found = Claims::of_field(name, meaning, value, self.options.size);
            if is_player_unclear && meaning == Some(Meaning::Player) {
                found.sides.clear();
            }
            claims.add(found);
        }
        claims.check_size()?;
        Ok(claims)
    }

    /// Reads the first field that holds the position, and checks that no other holds another.
    pub fn read(&self, captions: &Claims) -> Result<Position> {
        let options = self.options;
        let mut claims = self.claims(captions)?;
        let starts = self.with_meaning(Meaning::Start).filter(|_| options.field.is_none());
        let mut filled = self.holders().filter(|field| !field.is_blank());
        let holder = filled.next().ok_or_else(|| self.no_holder())?;
        if self.is_log() && options.field.is_none() && vocabulary::may_number_moves(holder.name) {
            return Err(log(holder.name));
        }
        let mut rivals = Vec::new();
        for other in filled.chain(starts.filter(|field| !field.is_blank())) {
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
        let differing =
            rivals.iter().find(|(other, rival)| !agrees(other, rival, &position, options));
        if let Some((other, _)) = differing {
            let both = format!("{} and {}", quote(holder.name), quote(other.name));
            let cause = format!("{both} could each be the position, and they differ");
            return Err(ReadError::ambiguous(cause, Remedy::Field));
        } else if self.with_meaning(Meaning::Mask).any(allows_no_move) && !position.board.is_over()
        {
            return Err(ReadError::invalid(
                "its action mask allows no move, so this is what the waiting agent sees; give the observation of the agent to move",
            ));
        } else if position.board.ply() == 0 && self.holders().next().is_some_and(Field::is_blank) {
            position = position.renamed(options.base);
        }
        for (_, rival) in &rivals {
            position.learn_moves_from(rival);
        }
        Ok(position.labelled(self.label()))
    }

    /// The refusal of a record that has no field for the position. It offers only those that would do.
    fn no_holder(&self) -> ReadError {
        let all = quote(&joined(self.fields.iter().map(|field| field.name), ", "));
        let is_short = |field: &&Field<'_>| field.value.text().is_some_and(|text| text.len() <= 2);
        if let Some(blank) = self.holders().next() {
            let advice = "if that is the empty board, write it as \"\"";
            return ReadError::invalid(format!("{} is empty; {advice}", quote(blank.name)));
        } else if let Some(FieldName(name)) = self.options.field {
            return ReadError::invalid(format!("there is no field {} among {all}", quote(&name)));
        } else if let Some(one_move) = self.with_meaning(Meaning::OneMove).find(is_short) {
            return log(one_move.name);
        }
        let would_do = |field: &&Field<'_>| {
            let reads = each(field.value, &Claims::default(), self.options);
            // Any other remedy can be given as well.
            let is_near = |error: &ReadError| error.remedy().is_some_and(|r| *r != Remedy::Field);
            reads.iter().any(|read| read.as_ref().err().is_none_or(is_near))
        };
        let names = Vec::from_iter(self.fields.iter().filter(would_do).map(|field| field.name));
        if names.is_empty() {
            return ReadError::new(Fault::UnknownForm, format!("none of {all} holds a position"));
        }
        let cause = "no field is called `moves` or `board`, but the position may be in";
        ReadError::ambiguous(format!("{cause} {}", quote(&names.join(", "))), Remedy::Field)
    }
}

fn read_holder(field: &Field<'_>, claims: &Claims, options: Options) -> Result<Position> {
    let options = options.field(None);
    let position = match field.value {
        Value::List(items) if field.name.eq_ignore_ascii_case("board") => {
            // A flat `board` is Kaggle's, in which a disc at the start of the list floats.
            let is_flat = items.iter().all(|item| matches!(item, Value::Bare(_)));
            let hint = if is_flat { OrderHint::Insist(Order::RowsFromTop) } else { OrderHint::Any };
            lists::array(field.value, options.size)?.read(hint, claims, options)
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
    let is_plain_start = other.meaning == Some(Meaning::Start) && rival.board.ply() == 0;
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
    a.started_by(b.first()) == *b
}

fn allows_no_move(mask: &Field<'_>) -> bool {
    let is_zero = |flag: &Value| flag.text().and_then(Mark::of_word) == Some(Mark::ZERO);
    matches!(mask.value, Value::List(flags) if flags.iter().all(is_zero))
}

fn log(name: &str) -> ReadError {
    let cause =
        "is part of a log with one move to a record; put each game on one line, as in `4453`";
    ReadError::new(Fault::UnknownForm, format!("{} {cause}", quote(name)))
}
