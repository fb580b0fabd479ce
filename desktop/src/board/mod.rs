//! The board as a widget: what it shows, and how a column is picked.

mod geometry;
mod marks;
mod motion;
mod paint;
mod tiles;

use connect4_app::Command;
use connect4_app::view::Scene;
use connect4_core::{Board, Column};
use eframe::egui::{Event, Key, Rect, Role, Sense, Ui};

use geometry::Geometry;
pub(crate) use geometry::{height_for, width_for};
use motion::Motion;
use paint::Painting;
pub(crate) use paint::{disc, thumbnail};

use crate::design::{self, List, Target, VOICE, describe};

#[derive(Default)]
pub(crate) struct BoardView {
    motion: Motion,
    /// The column under the pointer, or the one that the arrow keys have reached.
    cursor: Option<Column>,
    /// Where the board was last drawn, with its tiles and labels.
    pub area: Option<Rect>,
    /// The strip above its frame, while nothing is in it.
    pub free_strip: Option<Rect>,
}

/// A column, and the row if it was a click on a cell.
type Pick = (Column, Option<usize>);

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
        self.motion.follow(scene, animate, now);
        let geometry = Geometry::fit(ui.available_rect_before_wrap(), board.size());
        let has_keys = keys && scene.playable;
        let typed = if has_keys { self.read_keys(ui, board, !scene.arrows_step) } else { None };
        let pressed =
            design::list(ui, "columns", |ui, list| self.columns(ui, list, scene, geometry));
        if let Some(words) = scene.marks_in_words(VOICE) {
            let marks = ui.interact(geometry.whole(), ui.scope_id().with("marks"), Sense::empty());
            describe(&marks, Role::Label, &words);
        }
        if self.motion.is_moving() {
            ui.ctx().request_repaint();
        }
        let falling = self.motion.falling(now);
        let celebration = self.motion.celebration(now);
        let painting = Painting { ui, geometry, scene, falling: &falling, celebration };
        painting.paint(self.cursor.filter(|_| scene.playable));
        self.area = Some(geometry.whole());
        self.free_strip =
            (falling.is_empty() && scene.verdicts.is_none()).then(|| geometry.strip());
        let (column, row) =
            pressed.or(typed.map(|column| (column, None))).filter(|_| scene.playable)?;
        let is_open = match scene.loose {
            Some(_) => column.index() < board.size().cols(),
            None => board.landing(column).is_ok(),
        };
        is_open.then_some(Command::Pick(column, row))
    }

    fn columns(
        &mut self,
        ui: &Ui,
        list: &mut List,
        scene: &Scene,
        geometry: Geometry,
    ) -> Option<Pick> {
        let size = scene.board.size();
        let has_event =
            |is_it: fn(&Event) -> bool| ui.input(|input| input.events.iter().any(is_it));
        let moved = has_event(|event| matches!(event, Event::PointerMoved(_) | Event::PointerGone));
        // A finger that has been lifted is over no column.
        let is_touch = has_event(|event| matches!(event, Event::Touch { .. }));
        self.cursor = self.cursor.filter(|column| !moved && column.index() < size.cols());
        let mut picked = None;
        for column in size.columns() {
            let (name, key) = (scene.column_in_words(column, VOICE), column.to_string());
            let repeats = scene.loose.is_some();
            let target =
                Target { key: Some(&key), repeats, list: Some(list), ..Target::new(&name) };
            let touch = target.sense(ui, geometry.column(column));
            let response = &touch.response;
            // This tells the site's mirror that it is a column, and whether the arrow keys are the columns'.
            let role = if scene.arrows_step { "column" } else { "column with arrows" };
            ui.ctx().accesskit_node_builder(response.id, |node| node.set_author_id(role));
            if response.has_focus() || moved && response.hovered() && !is_touch {
                self.cursor = Some(column);
            }
            if touch.is_pressed {
                let row = response.interact_pointer_pos().and_then(|point| geometry.row_at(point));
                picked = Some((column, row));
            }
            if let Some(words) = scene.verdict_in_words(column, VOICE) {
                let id = ui.scope_id().with(("verdict", column));
                let tile = ui.interact(geometry.tile(column), id, Sense::hover());
                describe(&tile, Role::Label, &words);
                tile.on_hover_text(words);
            }
        }
        picked
    }

    fn read_keys(&mut self, ui: &Ui, board: &Board, with_arrows: bool) -> Option<Column> {
        // A control that has the focus gets the arrow keys and Enter for itself.
        let unfocused = with_arrows && design::has_no_focus(ui.ctx());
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
