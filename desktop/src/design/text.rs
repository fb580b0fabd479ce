//! The type scale, in two weights of Inter.

use std::sync::Arc;

use eframe::egui::text::{LayoutJob, TextWrapping};
use eframe::egui::{
    Align2, Color32, FontData, FontDefinitions, FontFamily, FontId, Galley, Label, Pos2, Rect,
    Response, RichText, Ui,
};

const REGULAR: &str = "regular";
const SEMIBOLD: &str = "semibold";
const ICONS: &str = "icons";
/// A line that is too long for its room shrinks to this share of its size, and is then cut short.
const SMALLEST_SHARE: f32 = 0.8;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Type {
    /// A result, or a figure that stands alone.
    Display,
    Title,
    /// A heading, a name or a button.
    Strong,
    Body,
    Small,
    /// The word under an icon.
    Caption,
}

impl Type {
    pub(crate) fn font(self) -> FontId {
        self.sized(match self {
            Self::Display => 22.0,
            Self::Title => 17.0,
            Self::Strong | Self::Body => 14.5,
            Self::Small => 13.0,
            Self::Caption => 11.5,
        })
    }

    /// Its weight at another size, for text that grows with the board.
    pub(crate) fn sized(self, size: f32) -> FontId {
        match self {
            Self::Display | Self::Title | Self::Strong => {
                FontId::new(size, FontFamily::Name(SEMIBOLD.into()))
            }
            Self::Body | Self::Small | Self::Caption => FontId::proportional(size),
        }
    }

    /// Adds a paragraph. The backticks that quote a word in a terminal become quotation marks.
    pub(crate) fn paragraph(self, ui: &mut Ui, text: &str, colour: Color32) -> Response {
        let text = RichText::new(with_quotes(text))
            .font(self.font())
            .line_height(Some(self.line_height()));
        ui.add(Label::new(text.color(colour)).wrap())
    }

    fn line_height(self) -> f32 {
        (1.3 * self.font().size).round()
    }

    /// The height of a paragraph of this `width`.
    pub(crate) fn height(self, ui: &Ui, text: &str, width: f32) -> f32 {
        let galley =
            ui.painter().layout(with_quotes(text), self.font(), Color32::PLACEHOLDER, width);
        galley.rows.len() as f32 * self.line_height()
    }

    /// `text` as it fits `width`, in at most so many `rows`.
    pub(crate) fn fitted(self, ui: &Ui, text: &str, width: f32, rows: usize) -> Arc<Galley> {
        let mut font = self.font();
        let natural = self.width(ui, text);
        if rows == 1 && natural > width {
            font.size = (font.size * (width / natural).max(SMALLEST_SHARE) * 2.0).floor() / 2.0;
        }
        let mut job = LayoutJob::simple(text.to_owned(), font, Color32::PLACEHOLDER, width);
        job.wrap = TextWrapping {
            max_width: width,
            max_rows: rows,
            break_anywhere: rows == 1,
            ..job.wrap
        };
        ui.painter().layout_job(job)
    }

    pub(crate) fn width(self, ui: &Ui, text: &str) -> f32 {
        ui.painter().layout_no_wrap(text.to_owned(), self.font(), Color32::PLACEHOLDER).size().x
    }

    /// Paints one line of at most `width`, and gives where it went.
    pub(crate) fn line(
        self,
        ui: &Ui,
        (anchor, place): (Align2, Pos2),
        width: f32,
        text: &str,
        colour: Color32,
    ) -> Rect {
        let galley = self.fitted(ui, text, width, 1);
        let rect = anchor.anchor_size(place, galley.size());
        ui.painter().galley(rect.min, galley, colour);
        rect
    }
}

fn with_quotes(text: &str) -> String {
    let mut marks = ['“', '”'].into_iter().cycle();
    text.chars()
        .map(|letter| if letter == '`' { marks.next().unwrap_or(letter) } else { letter })
        .collect()
}

pub(super) fn icon_family() -> FontFamily {
    FontFamily::Name(ICONS.into())
}

pub(super) fn fonts() -> FontDefinitions {
    let files: [(&str, &'static [u8]); 3] = [
        (REGULAR, include_bytes!("../../fonts/regular.ttf")),
        (SEMIBOLD, include_bytes!("../../fonts/semibold.ttf")),
        (ICONS, include_bytes!("../../fonts/icons.ttf")),
    ];
    let families: [(FontFamily, &[&str]); 4] = [
        (FontFamily::Proportional, &[REGULAR]),
        (FontFamily::Monospace, &[REGULAR]),
        (FontFamily::Name(SEMIBOLD.into()), &[SEMIBOLD, REGULAR]),
        (icon_family(), &[ICONS]),
    ];
    let owned = |names: &[&str]| names.iter().map(|&name| name.to_owned()).collect();
    FontDefinitions {
        font_data: files
            .map(|(name, bytes)| (name.to_owned(), FontData::from_static(bytes).into()))
            .into(),
        families: families.map(|(family, names)| (family, owned(names))).into(),
    }
}
