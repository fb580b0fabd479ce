//! The three kinds of button.

use eframe::egui::{Align2, Color32, Rect, StrokeKind, Ui, vec2};

use super::{BOARD, CORNER, GAP, Icon, List, MARGIN, TIGHT, Target, Type, palette};

const ICON_SIZE: f32 = 20.0;
/// How much of its colour a button keeps while it cannot be used.
const FADED: f32 = 0.38;

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    /// The one thing that leads on from a screen.
    Main,
    /// A word on a plain ground.
    Plain,
    /// An icon on no ground, over its word if it shows one.
    Quiet { shows_word: bool },
}

pub(crate) struct Button<'a> {
    kind: Kind,
    label: &'a str,
    icon: Option<Icon>,
    /// A word in small type under the label.
    note: Option<&'a str>,
    target: Target<'a>,
}

impl<'a> Button<'a> {
    fn new(kind: Kind, label: &'a str, icon: Option<Icon>) -> Self {
        Self { kind, label, icon, note: None, target: Target::new(label) }
    }

    pub(crate) fn main(label: &'a str) -> Self {
        Self::new(Kind::Main, label, None)
    }

    pub(crate) fn plain(label: &'a str) -> Self {
        Self::new(Kind::Plain, label, None)
    }

    pub(crate) fn quiet(icon: Icon, label: &'a str) -> Self {
        Self::new(Kind::Quiet { shows_word: true }, label, Some(icon))
    }

    /// A quiet button whose icon needs no word.
    pub(crate) fn icon(icon: Icon, label: &'a str) -> Self {
        Self::new(Kind::Quiet { shows_word: false }, label, Some(icon))
    }

    pub(crate) fn with_icon(self, icon: Icon) -> Self {
        Self { icon: Some(icon), ..self }
    }

    pub(crate) fn with_note(self, note: Option<&'a str>) -> Self {
        Self { note, ..self }
    }

    /// What it is called to those who listen, where its label is not enough.
    pub(crate) fn named(mut self, name: &'a str) -> Self {
        self.target.name = name;
        self
    }

    /// What tells it from the others in its scope, if its name changes or is not its own.
    pub(crate) fn keyed(mut self, key: &'a str) -> Self {
        self.target.key = Some(key);
        self
    }

    pub(crate) fn enabled(mut self, is_enabled: bool) -> Self {
        self.target.is_enabled = is_enabled;
        self
    }

    pub(crate) fn selected(mut self, is_selected: impl Into<Option<bool>>) -> Self {
        self.target.is_selected = is_selected.into();
        self
    }

    pub(crate) fn repeating(mut self, repeats: bool) -> Self {
        self.target.repeats = repeats;
        self
    }

    pub(crate) fn in_list(mut self, list: &'a mut List) -> Self {
        self.target.list = Some(list);
        self
    }

    /// The width of a main or plain button with this label.
    pub(crate) fn width_for(ui: &Ui, label: &str) -> f32 {
        Type::Strong.width(ui, label) + 2.0 * MARGIN
    }

    /// Draws it in `rect`, and says whether it was pressed.
    pub(crate) fn show(self, ui: &Ui, rect: Rect) -> bool {
        let Self { kind, label, icon, note, target } = self;
        let colours = palette(ui);
        let is_on = target.is_selected == Some(true);
        let opacity = if target.is_enabled { 1.0 } else { FADED };
        let (fill, ink) = match kind {
            Kind::Main => (BOARD.frame.gamma_multiply(opacity), Color32::WHITE),
            _ if is_on => (colours.chosen, colours.accent),
            Kind::Plain => (colours.raised, colours.ink),
            Kind::Quiet { .. } => (Color32::TRANSPARENT, colours.ink),
        };
        let ink = ink.gamma_multiply(opacity);
        let touch = target.sense(ui, rect);
        touch.paint_ground(ui, fill);
        if is_on && kind == Kind::Plain {
            // Colour is never the only sign.
            ui.painter().rect_stroke(rect, CORNER, (1.5, ink), StrokeKind::Inside);
        }
        if kind == Kind::Main {
            // This tells the site's mirror where the focus goes when a sheet opens.
            ui.ctx().accesskit_node_builder(touch.response.id, |node| node.set_author_id("main"));
        }
        let centre = rect.center();
        let room = rect.width() - 2.0 * TIGHT;
        let centred = |drop: f32| (Align2::CENTER_CENTER, centre + vec2(0.0, drop));
        match (kind, icon, note) {
            // Half a word says less than none.
            (Kind::Quiet { shows_word }, Some(icon), _)
                if !shows_word || Type::Caption.width(ui, label) > rect.width() =>
            {
                icon.paint(ui.painter(), centre, ICON_SIZE + 2.0, ink)
            }
            (Kind::Quiet { .. }, Some(icon), _) => {
                icon.paint(ui.painter(), centre - vec2(0.0, 8.0), ICON_SIZE, ink);
                Type::Caption.line(ui, centred(13.0), rect.width(), label, ink);
            }
            (_, Some(icon), _) => {
                let place = rect.left_center() + vec2(MARGIN + ICON_SIZE / 2.0, 0.0);
                icon.paint(ui.painter(), place, ICON_SIZE - 2.0, ink);
                let start = place + vec2(ICON_SIZE / 2.0 + GAP, 0.0);
                Type::Body.line(
                    ui,
                    (Align2::LEFT_CENTER, start),
                    rect.right() - start.x - TIGHT,
                    label,
                    ink,
                );
            }
            (_, None, Some(note)) => {
                Type::Strong.line(ui, centred(-7.0), room, label, ink);
                Type::Caption.line(ui, centred(10.0), room, note, ink);
            }
            (_, None, None) => _ = Type::Strong.line(ui, centred(0.0), room, label, ink),
        }
        if kind == (Kind::Quiet { shows_word: false })
            && !ui.input(|input| input.has_touch_screen())
        {
            touch.response.on_hover_text(label);
        }
        touch.is_pressed
    }
}
