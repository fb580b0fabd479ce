//! The move list, with back and forward.

use connect4_solver::review::{Grade, Review};
use eframe::egui::{Button, Grid, RichText, Role, Ui, WidgetInfo, vec2};

use crate::play::Play;
use crate::theme;

/// `review`, if given, is of the same game, and grades its moves.
pub(crate) fn show(ui: &mut Ui, play: &mut Play, review: Option<&Review>) {
    let (game, shown) = (play.whole_game(), play.session().board().ply());
    let (first, last) = (game.start().ply(), game.board().ply());
    let mut wanted = None;
    ui.columns(4, |columns| {
        let steps = [
            ("«", "First", first),
            ("‹", "Back", shown.saturating_sub(1).max(first)),
            ("›", "Forward", last.min(shown + 1)),
            ("»", "Last", last),
        ];
        for (ui, (symbol, label, ply)) in columns.iter_mut().zip(steps) {
            let response = ui
                .vertical_centered_justified(|ui| {
                    ui.add_enabled(ply != shown, Button::new(RichText::new(symbol).size(18.0)))
                })
                .inner;
            response.widget_info(|| WidgetInfo::labeled(Role::Button, ply != shown, label));
            wanted = wanted.or(response.on_hover_text(label).clicked().then_some(ply));
        }
    });
    if first == last {
        ui.weak("Click a column to drop a disc, or use the digit or arrow keys.");
    }
    let width = (ui.available_width() - 16.0) / 2.0;
    Grid::new("moves").striped(true).spacing([4.0, 1.0]).show(ui, |ui| {
        for (index, (board, column)) in game.boards().iter().zip(game.moves()).enumerate() {
            let (ply, side) = (board.ply() + 1, board.to_move());
            let graded = review.and_then(|review| review.moves().get(index));
            let grade = graded.and_then(|played| played.grade());
            let word = graded.map_or_else(String::new, |_| {
                grade.map_or(", unknown".to_owned(), |grade| format!(", {grade}"))
            });
            let mut text =
                RichText::new(format!("{ply}.  {side} {column} {}", grade.map_or("", Grade::mark)));
            if graded.is_some() && grade.is_none() {
                text = RichText::new(format!("{}unknown", text.text())).small().weak();
            } else if ply != shown {
                text = text.color(theme::grade(ui, grade));
            }
            let response = ui.add(
                Button::selectable(ply == shown, text).right_text("").min_size(vec2(width, 0.0)),
            );
            let label = format!("Move {ply}: {side} in column {column}{word}");
            response.widget_info(|| WidgetInfo::selected(Role::Button, true, ply == shown, &label));
            wanted = wanted.or(response.on_hover_text(label).clicked().then_some(ply));
            if index % 2 == 1 {
                ui.end_row();
            }
        }
    });
    if let Some(ply) = wanted {
        play.go_to(ply);
    }
}
