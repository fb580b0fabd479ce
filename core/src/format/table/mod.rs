//! Rows of tables: a field for each cell, or one field that holds the position, among others.

mod flat;
mod header;

pub(super) use flat::{Cut, is_flat, read_flat};
pub(super) use header::Header;

use super::claims::Claims;
use super::{Label, Options, Position, fields, moves, object, scored};
use crate::text::{count, quote};

/// Reads a row under `header`. `is_indexed` says that the first column has counted the rows so far.
pub(super) fn read_row(
    line: &str,
    header: &Header,
    mut is_indexed: bool,
    captions: &Claims,
    options: Options,
) -> Result<Position, String> {
    let mut values = fields::delimited(line, header.delimiter);
    // R writes row names, and gives their column no heading.
    if values.len() == header.names.len() + 1 && is_indexed {
        values.remove(0);
        is_indexed = false;
    }
    // Among letters, a missing label cannot be taken for a missing cell.
    let has_letters = values.iter().all(|value| fields::integer(value).is_none());
    if header.has_cells() && has_letters && values.len() + 1 == header.names.len() {
        values.push("");
    }
    if values.len() != header.names.len() {
        let found = count(values.len(), "field");
        return Err(format!("this row has {found}, but the header has {}", header.names.len()));
    }
    let holders = header.holders();
    let mut claims = captions.clone();
    let mut score = None;
    for (at, (name, value)) in header.names.iter().zip(&values).enumerate() {
        if !holders.contains(&at) && !value.is_empty() {
            claims.add(Claims::of_field(name, value, options.size));
            score = score.or(fields::integer(value).filter(|_| name.eq_ignore_ascii_case("score")));
        }
    }
    claims.check_size()?;
    let position = if header.has_cells() {
        let cells: Vec<_> = holders.iter().map(|&at| values[at]).collect();
        if cells.iter().all(|cell| matches!(*cell, "" | "-")) {
            return Err("this row has no cells filled in".to_owned());
        }
        let position = read_flat(&cells, header.cut(is_indexed), &claims, options)?;
        let label = values.last().and_then(|label| flat::outcome(label, position.board()));
        position.labelled(label)
    } else {
        read_holder(&values, header, is_indexed, &claims, options)?
    };
    Ok(position.labelled(score.map(Label::Score)))
}

/// Reads the one field that holds the position, where the names may not tell which that is.
fn read_holder(
    values: &[&str],
    header: &Header,
    is_indexed: bool,
    claims: &Claims,
    options: Options,
) -> Result<Position, String> {
    let read = |at: usize| object::read_text(values[at], claims, options);
    let is_score = |at: usize| scored::is_possible_score(values[at], options.size);
    let mut holders = header.holders();
    let is_first_an_index = is_indexed
        && matches!(holders, [0, second, ..] if !is_score(*second) || read(0).is_err() || holders.len() > 2 && is_score(holders[2]));
    if is_first_an_index {
        holders = &holders[1..];
    }
    let (&first, others) =
        holders.split_first().ok_or("no column of this table holds a position")?;
    let position = read(first)?;
    // A small number after the position is its score, unless what came before it may be an index.
    let may_be_index = is_indexed && first == 0;
    let is_rival = |&&at: &&usize| {
        let is_named = object::names_position(&header.names[at]);
        let differs = read(at).is_ok_and(|other| other.board() != position.board());
        let is_board = position.moves_text().is_none();
        !values[at].is_empty()
            && !is_board
            && differs
            && (is_named || may_be_index || !is_score(at))
    };
    match others.iter().find(is_rival) {
        Some(&rival) => Err(format!(
            "both {} and {} could be the position; name only its column `moves`",
            quote(values[first]),
            quote(values[rival])
        )),
        None => Ok(position),
    }
}

/// Whether a row with no header starts with a serial number and a run of moves, as `0,4453,-2`.
pub(super) fn looks_indexed(line: &str, options: Options) -> bool {
    let Some(delimiter) = fields::delimiter(line) else { return false };
    matches!(
        fields::delimited(line, Some(delimiter))[..],
        ["0" | "1", run] | ["0" | "1", run, _]
            if run.len() > 2 && moves::is_number(run) && moves::read(run, options).is_ok()
    )
}
