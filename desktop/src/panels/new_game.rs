//! The dialog for a new game.

use connect4_core::{Board, Side, Size};
use eframe::egui::{Context, Id, Key, Modal, Slider};

use super::title;
use crate::theme::VOICE;

const NO_LINE_FITS: &str = "No line that long fits, so every game is a draw.";

pub(crate) struct NewGame {
    rows: usize,
    cols: usize,
    connect: usize,
    first: Side,
    is_fresh: bool,
}

impl NewGame {
    pub(crate) fn like(board: &Board) -> Self {
        let size = board.size();
        let (rows, cols, connect) = (size.rows(), size.cols(), size.connect());
        Self { rows, cols, connect, first: board.first(), is_fresh: true }
    }

    /// Shows the dialog if there is one, and gives the empty board once it is confirmed.
    pub(crate) fn show(dialog: &mut Option<Self>, context: &Context) -> Option<Board> {
        let form = dialog.as_mut()?;
        let modal = Modal::new(Id::unique("new game")).show(context, |ui| {
            title(ui, "A new game");
            ui.spacing_mut().slider_width =
                (context.content_rect().width() - 240.0).clamp(60.0, 180.0);
            let mut slider = |value, label| ui.add(Slider::new(value, 1..=Size::MAX).text(label));
            slider(&mut form.rows, "Rows");
            slider(&mut form.cols, "Columns");
            slider(&mut form.connect, "In a line to win");
            if form.connect > form.rows.max(form.cols) {
                ui.colored_label(ui.visuals().warn_fg_color, NO_LINE_FITS);
            }
            let sides = ui.horizontal(|ui| {
                let label = |side| format!("{} starts", VOICE.side(side));
                Side::BOTH.map(|side| ui.radio_value(&mut form.first, side, label(side)).clicked())
            });
            ui.separator();
            ui.horizontal(|ui| {
                let start = ui.button("Start");
                if std::mem::take(&mut form.is_fresh) {
                    start.request_focus();
                }
                let is_reset = ui.button("Standard size").clicked();
                if is_reset {
                    *form = Self::like(&Board::new(Size::STANDARD, form.first));
                }
                let cancel = ui.button("Cancel").clicked();
                // Enter starts the game from anywhere, unless it has just pressed another control.
                let is_taken = is_reset || cancel || sides.inner.contains(&true);
                let is_entered = !is_taken && ui.input(|input| input.key_pressed(Key::Enter));
                (start.clicked() || is_entered, cancel)
            })
            .inner
        });
        let (start, cancel) = modal.inner;
        let size = Size::new(form.rows, form.cols, form.connect).ok().filter(|_| start);
        let board = size.map(|size| Board::new(size, form.first));
        if start || cancel || modal.should_close() {
            *dialog = None;
        }
        board
    }
}
