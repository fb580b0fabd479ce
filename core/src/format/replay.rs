//! Kaggle's replays: for each step, a list of what each agent did and saw.

use super::cells::{Array, Order, OrderHint};
use super::{Claims, Mark, Options, Position, ReadError, Result, moves};
use crate::text::fields;
use crate::text::value::Value;
use crate::{Base, Board};

pub(super) fn is_steps(value: &Value) -> bool {
    let first_agent = value.items().first().and_then(|step| step.items().first());
    first_agent.is_some_and(|agent| agent.field("observation").or(agent.field("action")).is_some())
}

/// The game. It follows the boards where it can, since a last action may have been refused.
pub(super) fn read(steps: &Value, options: Options) -> Result<Position> {
    let steps: Vec<_> = steps.items().iter().map(Value::items).collect();
    let boards: Option<Vec<_>> =
        steps.iter().map(|agents| agents.iter().find_map(seen_by)).collect();
    match boards {
        Some(boards) => follow_boards(&boards, options),
        None => follow_actions(&steps, options),
    }
}

fn seen_by(agent: &Value) -> Option<&[Value]> {
    let Value::List(cells) = agent.field("observation")?.field("board")? else { return None };
    Some(cells)
}

fn board(cells: &[Value], options: Options) -> Result<Board> {
    let marks: Option<_> = cells.iter().map(|cell| Mark::of_word(cell.text()?)).collect();
    let no_cell = || ReadError::invalid("its board holds something that is not a cell");
    let array = Array::flat(marks.ok_or_else(no_cell)?);
    let hint = OrderHint::Insist(Order::RowsFromTop);
    Ok(array.read(hint, &Claims::default(), Options::new(options.size))?.board)
}

fn follow_boards(boards: &[&[Value]], options: Options) -> Result<Position> {
    let name = |step: usize| format!("step {step} of the replay");
    let at_step = |step| board(boards[step], options).map_err(|error| error.within(name(step)));
    let start = at_step(0)?;
    let mut position = Position::set_up(start);
    for step in 1..boards.len() {
        let next = at_step(step)?;
        if next != position.board {
            let played = position.board.children().find(|(_, child)| *child == next);
            let skips = || format!("{} is not one move on from the last", name(step));
            let (column, _) = played.ok_or_else(|| ReadError::invalid(skips()))?;
            position.moves.push(column);
            position.board = next;
        }
    }
    Ok(if start.ply() == 0 { position.renamed(options.base) } else { position })
}

/// The agents take turns from step 1 on, and actions always count from 0.
fn follow_actions(steps: &[&[Value]], options: Options) -> Result<Position> {
    let action = |(turn, agents): (usize, &&[Value])| {
        let text = agents.get(turn % 2)?.field("action")?.text()?;
        fields::integer(text).map(|action| action.to_string())
    };
    let actions: Option<Vec<_>> = steps[1..].iter().enumerate().map(action).collect();
    let neither = || ReadError::invalid("a step of the replay has neither a board nor an action");
    let actions = actions.ok_or_else(neither)?;
    Ok(moves::read_list(&actions, options.base(Base::Zero))?.renamed(options.base))
}
