//! The move list, with back and forward, and the game's variations.

use connect4_core::Game;
use connect4_solver::review::Review;
use connect4_solver::session::Session;
use eframe::egui::{Align, Button, Grid, Rect, RichText, Role, ScrollArea, Ui, WidgetInfo, vec2};

use crate::theme;
use crate::words::{colour, listed};

/// The list keeps this many points of height, even where the panel then has to scroll.
const LEAST_HEIGHT: f32 = 110.0;
/// A new grid learns its size over this many passes, and a scroll before that falls short.
const SETTLING_PASSES: u64 = 4;
/// The moves of a variation that its label gives.
const GLIMPSE: usize = 6;

/// `review`, if given, grades those of the moves that it has.
pub(crate) fn show(ui: &mut Ui, session: &mut Session, review: Option<&Review>) {
    variations(ui, session);
    let game = session.whole_line();
    if !game.can_undo() {
        ui.weak("Click a column to drop a disc, or use the digit or arrow keys.");
    }
    let height = (ui.clip_rect().bottom() - ui.cursor().top() - 8.0).max(LEAST_HEIGHT);
    let list =
        ScrollArea::vertical().id_salt("moves").max_height(height).auto_shrink([false, true]);
    if let Some(ply) = list.show(ui, |ui| grid(ui, &game, session.board().ply(), review)).inner {
        session.browse(ply);
    }
}

/// First, back, forward and last. They stand above whatever changes height, so that they stay under
/// the pointer.
pub(crate) fn steps(ui: &mut Ui, session: &mut Session) {
    let shown = session.board().ply();
    let can_go_back = session.game().can_undo();
    let can_go_on = session.game().can_redo();
    let steps = [
        ("«", "First", 0, can_go_back),
        ("‹", "Back", shown.saturating_sub(1), can_go_back),
        ("›", "Forward", shown + 1, can_go_on),
        ("»", "Last", usize::MAX, can_go_on),
    ];
    ui.columns(4, |columns| {
        for (ui, (symbol, label, ply, is_enabled)) in columns.iter_mut().zip(steps) {
            let button = Button::new(RichText::new(symbol).size(18.0));
            let response =
                ui.vertical_centered_justified(|ui| ui.add_enabled(is_enabled, button)).inner;
            response.widget_info(|| WidgetInfo::labeled(Role::Button, is_enabled, label));
            if response.on_hover_text(label).clicked() {
                session.browse(ply);
            }
        }
    });
}

fn variations(ui: &mut Ui, session: &mut Session) {
    let lines: Vec<_> = session.lines().iter().map(Game::moves).collect();
    let on_show = session.line_number();
    let first_ply = session.game().start().ply();
    for (number, moves) in lines.iter().enumerate().skip(1) {
        let shared = |other: &Vec<_>| {
            moves.iter().zip(other).take_while(|(own, other)| own == other).count()
        };
        let fork = lines[..number].iter().map(shared).max().unwrap_or(0);
        let own = &moves[fork..];
        let more = if own.len() > GLIMPSE { " ..." } else { "" };
        let label = format!(
            "From move {}: {}{more}",
            first_ply + fork + 1,
            listed(&own[..own.len().min(GLIMPSE)], " ")
        );
        if ui.selectable_label(number == on_show, label).clicked() {
            session.show_line(number);
        }
        if number == on_show {
            ui.horizontal(|ui| {
                if ui.button("Make it the game").clicked() {
                    session.promote(number);
                }
                if ui.button("Delete line").clicked() {
                    session.delete_line(number);
                }
            });
        }
    }
}

/// Gives the ply that was clicked.
fn grid(ui: &mut Ui, game: &Game, shown: usize, review: Option<&Review>) -> Option<usize> {
    // The list follows the move on show, but otherwise stays where the player scrolls it.
    let state = (shown, ui.ctx().content_rect(), review.is_some());
    let id = ui.scope_id().with("shown");
    let pass = ui.ctx().cumulative_pass_nr();
    let since = ui
        .data(|data| data.get_temp(id))
        .filter(|(old, _)| *old == state)
        .map_or(pass, |(_, since): ((usize, Rect, bool), u64)| since);
    ui.data_mut(|data| data.insert_temp(id, (state, since)));
    let has_moved = pass < since + SETTLING_PASSES;
    if has_moved {
        ui.ctx().request_repaint();
    }
    let width = (ui.available_width() - 16.0) / 2.0;
    let mut wanted = None;
    Grid::new("moves").striped(true).spacing([4.0, 1.0]).show(ui, |ui| {
        for (index, (board, column)) in game.boards().iter().zip(game.moves()).enumerate() {
            let ply = board.ply() + 1;
            let side = colour(board.to_move());
            let graded = review
                .and_then(|review| review.moves().get(index))
                .filter(|played| played.board == *board && played.column == column);
            let grade = graded.and_then(|played| played.grade());
            let (mark, word) = match (graded, grade) {
                (_, Some(grade)) => (grade.mark(), format!(", {grade}")),
                (Some(played), None) if played.why.is_some() => {
                    ("not best", ", not best".to_owned())
                }
                (Some(_), None) => ("...", ", unknown".to_owned()),
                (None, None) => ("", String::new()),
            };
            let text = RichText::new(format!("{ply}. {side} {column} {mark}"));
            let text = if ply == shown { text } else { text.color(theme::grade(ui, grade)) };
            let response = ui.add(
                Button::selectable(ply == shown, text).right_text("").min_size(vec2(width, 0.0)),
            );
            let label = format!("Move {ply}: {side} in column {column}{word}");
            response.widget_info(|| WidgetInfo::selected(Role::Button, true, ply == shown, &label));
            if has_moved && ply == shown.max(game.start().ply() + 1) {
                response.scroll_to_me(Some(Align::Center));
            }
            wanted = wanted.or(response.on_hover_text(label).clicked().then_some(ply));
            if index % 2 == 1 {
                ui.end_row();
            }
        }
    });
    wanted
}
