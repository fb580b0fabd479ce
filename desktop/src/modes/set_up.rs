//! Setting a position up disc by disc, as from a board on the table.

use connect4_core::{Board, Side, Size};
use eframe::egui::{Button, Ui};

use crate::board::{Pick, Scene};
use crate::view::View;
use crate::words::{colour, coloured};

#[derive(Clone, Copy, PartialEq)]
enum Brush {
    /// Whichever side has fewer discs.
    InTurn,
    Disc(Side),
    Eraser,
}

pub(crate) struct SetUp {
    size: Size,
    columns: Vec<Vec<Side>>,
    /// Who moves when the sides have as many discs each.
    to_move: Side,
    brush: Brush,
    /// Why the position is here, if the player did not ask for it.
    pub doubt: Option<&'static str>,
}

impl SetUp {
    pub(crate) fn like(board: &Board) -> Self {
        let columns = board.size().columns().map(|column| board.discs(column).collect()).collect();
        Self {
            size: board.size(),
            columns,
            to_move: board.first(),
            brush: Brush::InTurn,
            doubt: None,
        }
    }

    /// The side with fewer discs, if there is one.
    fn behind(&self) -> Option<Side> {
        let count = |side| self.columns.iter().flatten().filter(|&&disc| disc == side).count();
        Side::BOTH.into_iter().find(|&side| count(side) < count(side.opponent()))
    }

    fn mover(&self) -> Side {
        self.behind().unwrap_or(self.to_move)
    }

    fn board(&self) -> Result<Board, String> {
        Board::from_columns(self.size, &self.columns, Some(self.mover())).map_err(coloured)
    }

    fn next_disc(&self) -> Side {
        if let Brush::Disc(side) = self.brush { side } else { self.mover() }
    }

    /// A click on a disc changes or removes it. Anywhere else in its column adds or removes the top one.
    pub(crate) fn pick(&mut self, Pick { column, row }: Pick) {
        let side = self.next_disc();
        let discs = &mut self.columns[column.index()];
        match (self.brush, row.filter(|&row| row < discs.len())) {
            (Brush::Eraser, Some(row)) => _ = discs.remove(row),
            (Brush::Eraser, None) => _ = discs.pop(),
            (Brush::InTurn, Some(row)) => discs[row] = discs[row].opponent(),
            (Brush::Disc(_), Some(row)) => discs[row] = side,
            (_, None) => discs.extend((discs.len() < self.size.rows()).then_some(side)),
        }
    }

    pub(crate) fn view(&self) -> View {
        let scene = Scene {
            loose: Some(self.columns.clone()),
            playable: true,
            ..Scene::of(Board::new(self.size, self.next_disc()))
        };
        let state = match self.board() {
            Ok(board) => format!("This position is legal: {}.", coloured(board.status())),
            Err(cause) => format!("Not legal yet: {cause}."),
        };
        let remark = self.doubt.map_or(state.clone(), |doubt| format!("{doubt} {state}"));
        View { remark: Some(remark), ..View::new(scene, "Set up a position") }
    }

    /// Once the player is done: the position, or none if they gave up.
    pub(crate) fn panel(&mut self, ui: &mut Ui) -> Option<Option<Board>> {
        ui.strong("A click places");
        ui.horizontal_wrapped(|ui| {
            ui.selectable_value(&mut self.brush, Brush::InTurn, "Each in turn");
            for side in Side::BOTH {
                ui.selectable_value(&mut self.brush, Brush::Disc(side), colour(side));
            }
            ui.selectable_value(&mut self.brush, Brush::Eraser, "Eraser");
        });
        ui.weak("Click above the discs to add one, or on a disc to change it. Digits work too.");
        ui.separator();
        let mut mover = self.mover();
        ui.add_enabled_ui(self.behind().is_none(), |ui| {
            ui.horizontal_wrapped(|ui| {
                for side in Side::BOTH {
                    if ui.radio_value(&mut mover, side, format!("{} moves", colour(side))).changed()
                    {
                        self.to_move = side;
                    }
                }
            });
        });
        ui.separator();
        let board = self.board().ok();
        let buttons = ui.horizontal_wrapped(|ui| {
            let is_done =
                ui.add_enabled(board.is_some(), Button::new("Use this position")).clicked();
            if ui.button("Clear").clicked() {
                self.columns.iter_mut().for_each(Vec::clear);
            }
            if ui.button("Cancel").clicked() { Some(None) } else { is_done.then_some(board) }
        });
        buttons.inner
    }
}
