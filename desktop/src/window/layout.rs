//! Where the parts of a screen go. That depends on the window, the screen and the board's size, and never on what
//! the parts hold, so nothing moves under a finger.

use connect4_app::{Command, Screen, View};
use eframe::egui::{Context, Frame, Margin, Rect, ScrollArea, Ui, Vec2, vec2};

use super::notice::Notice;
use super::state::Window;
use super::{action_bar, tabs};
use crate::design::{CORNER, FINGER, GAP, MARGIN, TIGHT, Type, VOICE, palette, region};
use crate::panels::blocks;
use crate::{board, platform};

/// The window's size at which text has its usual size. In a larger one, everything grows.
const USUAL_SIZE: Vec2 = vec2(1050.0, 760.0);
const MOST_SCALE: f32 = 2.0;
/// A window of at least this size has room for the tools and for a longer list of moves.
const ROOMY: Vec2 = vec2(760.0, 520.0);
const ROW_HEIGHT: f32 = 48.0;
const TABS_HEIGHT: f32 = 54.0;
const RAIL_WIDTH: f32 = 76.0;
/// Under the board, the words keep at least this height: three lines in a game, and elsewhere a short reason.
const WORDS_IN_A_GAME: f32 = 76.0;
const WORDS_ELSEWHERE: f32 = 116.0;
/// Beside the board, they have a width between these.
const LEAST_COLUMN: f32 = 270.0;
const MOST_COLUMN: f32 = 380.0;
/// In a roomy window, enough for a verdict and a short reason.
const COACH_HEIGHT: f32 = 136.0;
/// Lines of text that are longer than this are hard to read.
const PAGE_WIDTH: f32 = 620.0;

struct Places {
    header: Rect,
    board: Option<Rect>,
    near_card: Option<Rect>,
    words: Rect,
    tools: Option<Rect>,
    actions: Option<Rect>,
    tabs: Option<Rect>,
}

fn take_top(room: &mut Rect, height: f32) -> Rect {
    let (top, rest) = room.split_top_bottom_at_y(room.top() + height);
    *room = rest;
    top
}

fn take_bottom(room: &mut Rect, height: f32) -> Rect {
    let (rest, bottom) = room.split_top_bottom_at_y(room.bottom() - height);
    *room = rest;
    bottom
}

fn take_left(room: &mut Rect, width: f32) -> Rect {
    let (left, rest) = room.split_left_right_at_x(room.left() + width);
    *room = rest;
    left
}

/// The middle of `room`, at no more than `width`.
fn centred(room: Rect, width: f32) -> Rect {
    room.shrink2(vec2((room.width() - width).max(0.0) / 2.0, 0.0))
}

fn take_actions(room: &mut Rect, view: &View) -> Option<Rect> {
    let has_any = view.bars.main.is_some() || !view.bars.actions.is_empty();
    has_any.then(|| take_bottom(room, ROW_HEIGHT + GAP).shrink2(vec2(GAP, TIGHT)))
}

impl Places {
    /// One column, with the tabs at its foot. A screen with a way back gives their room to its words.
    fn upright(mut room: Rect, view: &View) -> Self {
        let tabs = view.screen.is_tab().then(|| take_bottom(&mut room, TABS_HEIGHT));
        room = centred(room, PAGE_WIDTH);
        let actions = take_actions(&mut room, view);
        let header = take_top(&mut room, ROW_HEIGHT).shrink2(vec2(TIGHT, 0.0));
        let size = view.scene.board.size();
        let has_cards = view.cards.is_some();
        let below = if has_cards { FINGER + WORDS_IN_A_GAME } else { WORDS_ELSEWHERE };
        let height = board::height_for(size, room.width())
            .min(room.height() - below)
            .max(room.height() / 2.0);
        let board = (!view.is_page).then(|| take_top(&mut room, height));
        let near_card = has_cards.then(|| take_top(&mut room, FINGER).shrink2(vec2(TIGHT, 0.0)));
        let words = room.shrink2(vec2(MARGIN, 0.0)).with_min_y(room.top() + TIGHT);
        Self { header, board, near_card, words, tools: None, actions, tabs }
    }

    /// The tabs, the board and a column, side by side.
    fn sideways(mut room: Rect, view: &View, is_roomy: bool) -> Self {
        let tabs = Some(take_left(&mut room, RAIL_WIDTH));
        room = room.shrink(if is_roomy { MARGIN } else { 0.0 });
        let board = if view.is_page {
            room = centred(room, PAGE_WIDTH);
            None
        } else {
            let column = (0.4 * room.width()).clamp(LEAST_COLUMN, MOST_COLUMN);
            let whole = board::width_for(view.scene.board.size(), room.height());
            let width = whole.min(room.width() - column).max(room.width() / 3.0);
            room = centred(room, width + MOST_COLUMN + MARGIN);
            Some(take_left(&mut room, width))
        };
        let header = take_top(&mut room, ROW_HEIGHT).shrink2(vec2(TIGHT, 0.0));
        let actions = take_actions(&mut room, view);
        let has_tools = is_roomy && !view.bars.tools.is_empty();
        let tools = has_tools.then(|| take_bottom(&mut room, ROW_HEIGHT).shrink2(vec2(GAP, 0.0)));
        let card = view.cards.as_ref().map(|_| take_top(&mut room, ROW_HEIGHT + GAP));
        let near_card = card.map(|rect| rect.shrink(TIGHT));
        let words = room.shrink2(vec2(MARGIN, TIGHT));
        Self { header, board, near_card, words, tools, actions, tabs }
    }
}

impl Window {
    /// Draws the screen, in the order that Tab takes. Gives the command of what was pressed.
    pub(super) fn lay_out(&mut self, ui: &mut Ui) -> Option<Command> {
        self.scale_with_window(ui.ctx());
        let screen = ui.max_rect();
        ui.painter().rect_filled(screen, 0.0, palette(ui).page);
        let is_upright = screen.height() > screen.width();
        let is_roomy = !is_upright && screen.width() >= ROOMY.x && screen.height() >= ROOMY.y;
        let places = if is_upright {
            Places::upright(screen, &self.view)
        } else {
            Places::sideways(screen, &self.view, is_roomy)
        };
        self.shows_tools = is_roomy;
        self.board.area = None;

        let mut pressed = Vec::new();
        let header = places.header;
        pressed.push(self.header(&region(ui, "header", header), header));
        if let Some(rect) = places.board {
            pressed.push(self.board(&mut region(ui, "board", rect)));
        }
        if let Some(rect) = places.actions {
            pressed.push(action_bar::show(&region(ui, "actions", rect), rect, &self.view.bars));
        }
        if let (Some([_, near]), Some(rect)) = (&self.view.cards, places.near_card) {
            pressed.push(self.card(&region(ui, "near card", rect), rect, near, false));
        }
        if let Some(rect) = places.tools {
            pressed.push(action_bar::tools(
                &mut region(ui, "tools", rect),
                rect,
                &self.view.bars.tools,
            ));
        }
        // The scroll bar stands in the margin, clear of the words.
        let scrolled = places.words.expand2(vec2(MARGIN, 0.0));
        pressed.push(self.words(&mut region(ui, "words", scrolled), is_roomy));
        if let Some(rect) = places.tabs {
            pressed.push(tabs::show(&mut region(ui, "tabs", rect), rect, self.view.mode));
        }
        pressed.push(Notice::show(&mut self.notice, ui, places.words));
        pressed.into_iter().flatten().next()
    }

    /// Multiplies the zoom, so that the user's own zoom stays on top of it.
    fn scale_with_window(&mut self, context: &Context) {
        let zoom = context.zoom_factor();
        let fit = (context.content_rect().size() * zoom / USUAL_SIZE).min_elem();
        let scale = ((10.0 * fit).floor() / 10.0).clamp(1.0, MOST_SCALE);
        // The margin keeps rounding from sending it back and forth.
        if scale != self.scale && (fit - self.scale - 0.05).abs() > 0.06 {
            context.set_zoom_factor(zoom * scale / self.scale);
            self.scale = scale;
        }
    }

    /// What the coach says, and under it the screen's panel.
    fn words(&mut self, ui: &mut Ui, is_roomy: bool) -> Option<Command> {
        let room = ui.max_rect();
        self.busy_sign(ui, room.shrink2(vec2(MARGIN, 0.0)));
        let mut area =
            ScrollArea::vertical().id_salt("words").auto_shrink(false).min_scrolled_height(0.0);
        area = area.content_margin(Margin::symmetric(MARGIN as i8, 0));
        // What the coach has just said must be in view, wherever the player had scrolled to.
        if std::mem::take(&mut self.has_news) {
            area = area.vertical_scroll_offset(0.0);
        }
        let shown = area.show(ui, |ui| {
            let of_coach = if is_roomy && !self.view.is_page {
                self.coachs_box(ui)
            } else {
                blocks::show(ui, "coach", &self.view.coach, is_roomy)
            };
            let of_panel = blocks::show(ui, "panel", &self.view.panel, is_roomy);
            if let Some(warning) =
                platform::STORAGE_WARNING.filter(|_| self.view.screen == Screen::Progress)
            {
                Type::Small.paragraph(ui, warning, palette(ui).muted);
            }
            of_coach.or(of_panel)
        });
        shown.inner
    }

    /// Where there is room, the coach has a place of its own, so that a longer remark moves nothing.
    fn coachs_box(&self, ui: &mut Ui) -> Option<Command> {
        let frame =
            Frame::new().fill(palette(ui).surface).corner_radius(CORNER).inner_margin(MARGIN);
        let shown = frame.show(ui, |ui| {
            ui.set_min_size(vec2(ui.available_width(), COACH_HEIGHT));
            if let Some(last) =
                self.view.scene.last_move_in_words(VOICE).filter(|_| self.view.coach.is_empty())
            {
                Type::Body.paragraph(ui, &last, palette(ui).muted);
            }
            blocks::show(ui, "coach", &self.view.coach, true)
        });
        shown.inner
    }

    fn board(&mut self, ui: &mut Ui) -> Option<Command> {
        let (keys, animate) = (self.has_keyboard(), self.animates());
        let picked = self.board.show(ui, &self.view.scene, animate, keys);
        self.result(ui);
        picked
    }
}
