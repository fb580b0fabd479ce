//! The board as a widget: what it shows, and how a column is picked.

mod geometry;
mod marks;
mod paint;
mod tiles;

use connect4_app::Command;
use connect4_app::view::Scene;
use connect4_core::{Board, Cell, Column};
use eframe::egui::{Event, Key, Rect, Role, Sense, Ui, WidgetInfo};

use geometry::Geometry;
pub(crate) use geometry::{height_for, width_for};
use paint::Painting;
pub(crate) use paint::small_disc;

use crate::panels::describe;
use crate::theme::VOICE;

/// The seconds that a disc takes to fall.
const DROP_TIME: f64 = 0.3;

#[derive(Default)]
pub(crate) struct BoardView {
    shown: Option<Board>,
    /// The discs that are on their way down, and when each starts.
    falling: Vec<(Cell, f64)>,
    /// The column under the pointer, or the one that the arrow keys have reached.
    cursor: Option<Column>,
    /// Where the board was last drawn, with its tiles and labels.
    pub area: Option<Rect>,
}

impl BoardView {
    /// Fills `ui` with the board, and returns what was picked.
    pub(crate) fn show(
        &mut self,
        ui: &mut Ui,
        scene: &Scene,
        animate: bool,
        keys: bool,
    ) -> Option<Command> {
        let board = &scene.board;
        let now = ui.input(|input| input.time);
        self.follow(scene, animate, now);
        let geometry = Geometry::fit(ui.available_rect_before_wrap(), board.size());
        self.area = Some(geometry.whole());
        let has_keys = keys && scene.playable;
        let typed = if has_keys { self.read_keys(ui, board, !scene.arrows_step) } else { None };
        // The column, and the row if it was a click on a cell.
        let mut picked = typed.map(|column| (column, None));
        let has_event =
            |is_it: fn(&Event) -> bool| ui.input(|input| input.events.iter().any(is_it));
        let moved = has_event(|event| matches!(event, Event::PointerMoved(_) | Event::PointerGone));
        // A finger that has been lifted is over no column.
        let is_touch = has_event(|event| matches!(event, Event::Touch { .. }));
        self.cursor = self.cursor.filter(|column| !moved && column.index() < board.size().cols());
        for column in board.size().columns() {
            let id = |name| ui.scope_id().with((name, column));
            let response = ui.interact(geometry.column(column), id("column"), Sense::click());
            response.widget_info(|| {
                WidgetInfo::labeled(Role::Button, true, scene.column_in_words(column, VOICE))
            });
            if !scene.arrows_step {
                // This tells the site's mirror that the arrow keys move among these.
                ui.ctx().accesskit_node_builder(response.id, |node| {
                    node.set_column_index(column.index())
                });
            }
            if response.has_focus() || moved && response.hovered() && !is_touch {
                self.cursor = Some(column);
            }
            if response.clicked() {
                let row = response.interact_pointer_pos().and_then(|point| geometry.row_at(point));
                picked = Some((column, row));
            }
            if let Some(words) = scene.verdict_in_words(column, VOICE) {
                let tile = ui.interact(geometry.tile(column), id("verdict"), Sense::hover());
                describe(&tile, Role::Label, &words);
                tile.on_hover_text(words);
            }
        }
        if let Some(words) = scene.marks_in_words(VOICE) {
            let marks = ui.interact(geometry.whole(), ui.scope_id().with("marks"), Sense::empty());
            describe(&marks, Role::Label, &words);
        }
        let progress = |&(cell, start): &(Cell, f64)| (cell, ((now - start) / DROP_TIME) as f32);
        let falling = Vec::from_iter(self.falling.iter().map(progress));
        if !falling.is_empty() {
            ui.ctx().request_repaint();
        }
        let painting = Painting { ui, geometry, scene, falling: &falling };
        painting.paint(self.cursor.filter(|_| scene.playable));
        let (column, row) = picked.filter(|_| scene.playable)?;
        let is_open = match scene.loose {
            Some(_) => column.index() < board.size().cols(),
            None => board.landing(column).is_ok(),
        };
        is_open.then_some(Command::Pick(column, row))
    }

    /// Sets discs falling when the board has gained a move, or a move and its reply.
    fn follow(&mut self, scene: &Scene, animate: bool, now: f64) {
        let board = scene.board;
        self.falling.retain(|&(cell, start)| {
            animate && now < start + DROP_TIME && matches!(board.get(cell), Ok(Some(_)))
        });
        let before = self.shown.replace(board);
        let Some(before) = before.filter(|before| animate && *before != board) else { return };
        let Some(last) = scene.last else { return self.falling.clear() };
        let leads_here = |earlier: &Board| earlier.after(last.column) == Ok(board);
        if leads_here(&before) {
            self.falling.push((last, now));
        } else if let Some((column, _)) = before.children().find(|(_, child)| leads_here(child)) {
            self.falling.push((Cell { column, row: before.height(column) }, now));
            self.falling.push((last, now + 1.5 * DROP_TIME));
        } else {
            self.falling.clear();
        }
    }

    fn read_keys(&mut self, ui: &Ui, board: &Board, with_arrows: bool) -> Option<Column> {
        // A control that has the focus gets the arrow keys and Enter for itself.
        let unfocused = with_arrows && ui.memory(|memory| memory.focused().is_none());
        let cols = board.size().cols();
        let mut picked = None;
        for event in ui.input(|input| input.events.clone()) {
            let Event::Key { key, pressed: true, modifiers, .. } = event else { continue };
            let step = |by: usize| self.cursor.map_or(cols / 2, |own| (own.index() + by) % cols);
            match key {
                _ if modifiers.command || modifiers.alt => {}
                Key::ArrowLeft if unfocused => self.cursor = Column::from_index(step(cols - 1)),
                Key::ArrowRight if unfocused => self.cursor = Column::from_index(step(1)),
                Key::ArrowDown | Key::Enter | Key::Space if unfocused => picked = self.cursor,
                Key::Num0 => picked = Column::from_number(10),
                _ => picked = key.name().parse().ok().and_then(Column::from_number).or(picked),
            }
        }
        picked
    }
}
