//! The board as a widget: what it shows, and how a column is picked.

mod paint;

use connect4_core::{Board, Cell, Column, Game};
use connect4_solver::Analysis;
use eframe::egui::{Event, Key, Role, Sense, Ui, WidgetInfo};

pub(crate) use paint::disc;
use paint::{Geometry, Painting};

/// The seconds that a disc takes to fall.
const DROP_TIME: f64 = 0.3;

/// Everything that the board shows in one frame.
pub(crate) struct Scene {
    pub board: Board,
    pub last: Option<Cell>,
    /// Whether a person may drop a disc now.
    pub playable: bool,
    /// Whether there is room for verdicts above the columns, and those found so far.
    pub analysis: Option<Option<Analysis>>,
    /// Empty cells to point out as good moves.
    pub suggested: Vec<Cell>,
    /// Moves to show as numbered discs, without playing them.
    pub line: Vec<Column>,
}

impl Scene {
    pub(crate) fn of(board: Board) -> Self {
        Self {
            board,
            last: None,
            playable: false,
            analysis: None,
            suggested: Vec::new(),
            line: Vec::new(),
        }
    }

    pub(crate) fn of_game(game: &Game) -> Self {
        Self { last: game.last_move(), ..Self::of(*game.board()) }
    }
}

#[derive(Default)]
pub(crate) struct BoardView {
    shown: Option<Board>,
    /// The discs that are on their way down, and when each starts.
    falling: Vec<(Cell, f64)>,
    /// The column under the pointer, or the one that the arrow keys have reached.
    cursor: Option<Column>,
}

impl BoardView {
    /// Fills `ui` with the board, and returns a legal column if one was picked.
    pub(crate) fn show(
        &mut self,
        ui: &mut Ui,
        scene: &Scene,
        animate: bool,
        keys: bool,
    ) -> Option<Column> {
        let (board, now) = (&scene.board, ui.input(|input| input.time));
        self.follow(scene, animate, now);
        let geometry =
            Geometry::fit(ui.available_rect_before_wrap(), board.size(), scene.analysis.is_some());
        let mut picked = if keys && scene.playable { self.read_keys(ui, board) } else { None };
        let moved = ui.input(|input| {
            input
                .events
                .iter()
                .any(|event| matches!(event, Event::PointerMoved(_) | Event::PointerGone))
        });
        self.cursor = self.cursor.filter(|column| !moved && column.index() < board.size().cols());
        for column in board.size().columns() {
            let response = ui.interact(
                geometry.column(column),
                ui.scope_id().with(("column", column)),
                Sense::click(),
            );
            response.widget_info(|| {
                let discs: Vec<_> = board.discs(column).map(|side| side.to_string()).collect();
                let contents = if discs.is_empty() { "empty".to_owned() } else { discs.join(" ") };
                WidgetInfo::labeled(Role::Button, true, format!("Column {column}: {contents}"))
            });
            if response.has_focus() || moved && response.hovered() {
                self.cursor = Some(column);
            }
            picked = picked.or(response.clicked().then_some(column));
            if let Some(bounds) =
                scene.analysis.iter().flatten().find_map(|analysis| analysis.get(column))
            {
                let words = format!("Column {column} {}", bounds.describe_move(board));
                let badge = ui.interact(
                    geometry.badge(column),
                    ui.scope_id().with(("verdict", column)),
                    Sense::hover(),
                );
                badge.widget_info(|| WidgetInfo::labeled(Role::Label, true, &words));
                badge.on_hover_text(words);
            }
        }
        let falling: Vec<_> = self
            .falling
            .iter()
            .map(|&(cell, start)| (cell, ((now - start) / DROP_TIME) as f32))
            .collect();
        if !falling.is_empty() {
            ui.ctx().request_repaint();
        }
        Painting { ui, geometry, scene, falling: &falling }
            .paint(self.cursor.filter(|_| scene.playable));
        picked.filter(|&column| scene.playable && board.landing(column).is_ok())
    }

    /// Sets discs falling when the board has gained a move, or a move and its reply.
    fn follow(&mut self, scene: &Scene, animate: bool, now: f64) {
        let board = scene.board;
        self.falling.retain(|&(cell, start)| {
            animate && now < start + DROP_TIME && matches!(board.get(cell), Ok(Some(_)))
        });
        let Some(before) = self.shown.replace(board).filter(|before| animate && *before != board)
        else {
            return;
        };
        let Some(last) = scene.last else { return self.falling.clear() };
        let leads_here = |earlier: &Board| earlier.after(last.column) == Ok(board);
        if leads_here(&before) {
            self.falling.push((last, now));
        } else if let Some((column, _)) = before.children().find(|(_, child)| leads_here(child)) {
            self.falling.extend([
                (Cell { column, row: before.height(column) }, now),
                (last, now + 1.5 * DROP_TIME),
            ]);
        } else {
            self.falling.clear();
        }
    }

    fn read_keys(&mut self, ui: &Ui, board: &Board) -> Option<Column> {
        // A control that has the focus gets the arrow keys and Enter for itself.
        let (unfocused, cols) =
            (ui.memory(|memory| memory.focused().is_none()), board.size().cols());
        let mut picked = None;
        for event in ui.input(|input| input.events.clone()) {
            let Event::Key { key, pressed: true, modifiers, .. } = event else { continue };
            let step = |by: usize| {
                Column::from_index(
                    self.cursor.map_or(cols / 2, |column| (column.index() + by) % cols),
                )
            };
            match key {
                _ if modifiers.command || modifiers.alt => {}
                Key::ArrowLeft if unfocused => self.cursor = step(cols - 1),
                Key::ArrowRight if unfocused => self.cursor = step(1),
                Key::ArrowDown | Key::Enter | Key::Space if unfocused => picked = self.cursor,
                Key::Num0 => picked = Column::from_number(10),
                _ => picked = key.name().parse().ok().and_then(Column::from_number).or(picked),
            }
        }
        picked
    }
}
