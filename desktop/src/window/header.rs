//! The top of a screen: the way back, the headline or the opponent, and the menu. Also a game's result.

use connect4_app::Command;
use connect4_app::view::PlayerCard;
use eframe::egui::{Align2, Color32, Rect, Role, Sense, Ui, Vec2, vec2};

use super::sheets::Sheet;
use super::state::Window;
use crate::board;
use crate::design::{self, BOARD, Button, FINGER, GAP, Icon, MARGIN, Type, describe, palette};
use crate::panels::cards;

const DISC: f32 = 11.0;
const RESULT_HEIGHT: f32 = 34.0;

impl Window {
    /// In a game, the far player's card stands in the headline's place.
    pub(super) fn header(&mut self, ui: &Ui, row: Rect) -> Option<Command> {
        let square = |end: Align2| end.align_size_within_rect(Vec2::splat(FINGER), row);
        let has_back = !self.view.screen.is_tab();
        let middle = row
            .with_min_x(row.left() + if has_back { FINGER } else { 0.0 })
            .with_max_x(row.right() - FINGER);
        let is_back =
            has_back && Button::icon(Icon::ArrowLeft, "Back").show(ui, square(Align2::LEFT_CENTER));
        let heading = ui.interact(middle, design::headline_id(), Sense::focusable_noninteractive());
        describe(&heading, Role::Heading, &self.view.headline);
        let pressed = match &self.view.cards {
            Some([far, _]) => self.card(ui, middle, far, true),
            None => {
                self.headline(ui, middle);
                None
            }
        };
        if Button::icon(Icon::Menu, "Menu").show(ui, square(Align2::RIGHT_CENTER)) {
            self.sheet = Some(Sheet::Menu);
        }
        pressed.or(is_back.then_some(Command::PreviousScreen))
    }

    fn headline(&self, ui: &Ui, room: Rect) {
        let mut start =
            room.left_center() + vec2(if self.view.screen.is_tab() { GAP } else { 0.0 }, 0.0);
        if let Some(side) = self.view.side {
            board::disc(ui.painter(), start + vec2(DISC, 0.0), DISC, side);
            start.x += 2.0 * DISC + GAP;
        }
        let (text, width) = (&self.view.headline, room.right() - start.x);
        let kind = if self.view.is_page { Type::Display } else { Type::Title };
        let is_long = kind.width(ui, text) > width;
        let galley = if is_long {
            Type::Strong.fitted(ui, text, width, 2)
        } else {
            kind.fitted(ui, text, width, 1)
        };
        ui.painter().galley(start - vec2(0.0, galley.size().y / 2.0), galley, palette(ui).ink);
    }

    pub(super) fn card(
        &self,
        ui: &Ui,
        rect: Rect,
        card: &PlayerCard,
        is_far: bool,
    ) -> Option<Command> {
        let is_pressed = cards::show(ui, rect, card, self.app.time_left(card.side), is_far);
        is_pressed.then(|| Command::NewGame(self.app.last_choice()))
    }

    /// Stands above the board, where it displaces nothing.
    pub(super) fn result(&self, ui: &Ui) {
        let Some(strip) = self.board.free_strip.filter(|_| self.view.has_result) else { return };
        let colours = palette(ui);
        let (fill, ink) = if self.view.scene.is_players_win {
            (BOARD.good, Color32::WHITE)
        } else {
            (colours.ink, colours.page)
        };
        let text = &self.view.headline;
        let width = Type::Title.width(ui, text) + 4.0 * MARGIN;
        let height = RESULT_HEIGHT.min(strip.height() - 4.0).max(RESULT_HEIGHT * 0.7);
        let banner =
            Rect::from_center_size(strip.center(), vec2(width.min(ui.max_rect().width()), height));
        ui.painter().rect_filled(banner, height / 2.0, fill);
        Type::Title.line(
            ui,
            (Align2::CENTER_CENTER, banner.center()),
            banner.width() - MARGIN,
            text,
            ink,
        );
    }

    /// Three dots over the coach's words, while an answer is awaited.
    pub(super) fn busy_sign(&self, ui: &Ui, words: Rect) {
        if self.view.is_busy {
            let sign =
                Rect::from_center_size(words.right_top() + vec2(-MARGIN, -2.0), vec2(20.0, 6.0));
            for step in [-1.0, 0.0, 1.0] {
                ui.painter().circle_filled(
                    sign.center() + vec2(7.0 * step, 0.0),
                    2.0,
                    palette(ui).muted,
                );
            }
            describe(
                &ui.interact(sign, ui.scope_id().with("busy"), Sense::hover()),
                Role::ProgressIndicator,
                "Thinking",
            );
        }
    }
}
