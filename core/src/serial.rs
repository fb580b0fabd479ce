//! The forms that serde sees. Reading goes through the same checks as any other way in.

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::{Board, Column, Game, Side, Size};

/// Has `$type` written as `$form` by `$write`, and read back by `$read`, which may refuse it.
macro_rules! by_way_of {
    ($type:ty as $form:ty, $write:expr, $read:expr) => {
        impl Serialize for $type {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                let write: fn(&Self) -> $form = $write;
                write(self).serialize(serializer)
            }
        }

        impl<'de> Deserialize<'de> for $type {
            fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                let read: fn($form) -> Result<Self, _> = $read;
                read(<$form>::deserialize(deserializer)?).map_err(D::Error::custom)
            }
        }
    };
}

by_way_of!(Column as usize, |column| column.number(), |number| {
    Column::from_number(number).ok_or("no board has such a column")
});

#[derive(Serialize, Deserialize)]
struct Measures {
    rows: usize,
    cols: usize,
    connect: usize,
}

by_way_of!(
    Size as Measures,
    |size| Measures { rows: size.rows(), cols: size.cols(), connect: size.connect() },
    |form| Size::new(form.rows, form.cols, form.connect)
);

#[derive(Serialize, Deserialize)]
struct Discs {
    size: Size,
    columns: Vec<Vec<Side>>,
    to_move: Side,
}

by_way_of!(
    Board as Discs,
    |board| Discs { size: board.size(), columns: board.to_columns(), to_move: board.to_move() },
    |form| Board::from_columns(form.size, &form.columns, Some(form.to_move))
);

/// A game up to its present board, without what could be redone.
#[derive(Serialize, Deserialize)]
struct Played {
    start: Board,
    moves: Vec<Column>,
}

by_way_of!(Game as Played, |game| Played { start: *game.start(), moves: game.moves() }, |form| {
    Game::replay(form.start, &form.moves)
});
