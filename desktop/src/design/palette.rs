//! The colours. A test holds every pair of text and ground to WCAG's level AA.

use connect4_coach::review::Grade;
use connect4_core::Side;
use connect4_solver::Verdict;
use eframe::egui::{Color32, Ui};

const fn rgb(hex: u32) -> Color32 {
    Color32::from_rgb((hex >> 16) as u8, (hex >> 8) as u8, hex as u8)
}

/// The colours that differ between light and dark.
pub(crate) struct Palette {
    /// The grounds, from the back to the front.
    pub page: Color32,
    pub surface: Color32,
    pub raised: Color32,
    /// The ground of what is chosen.
    pub chosen: Color32,
    pub line: Color32,
    pub ink: Color32,
    pub muted: Color32,
    pub accent: Color32,
    pub good: Color32,
    pub doubtful: Color32,
    pub bad: Color32,
}

impl Palette {
    pub(super) const LIGHT: Self = Self {
        page: rgb(0xf1f4f9),
        surface: rgb(0xffffff),
        raised: rgb(0xe2e7f0),
        chosen: rgb(0xd9e6fd),
        line: rgb(0xd3d9e4),
        ink: rgb(0x161b26),
        muted: rgb(0x525d6f),
        accent: rgb(0x1a4fb4),
        good: rgb(0x166b3a),
        doubtful: rgb(0x8f4b00),
        bad: rgb(0xb42020),
    };

    pub(super) const DARK: Self = Self {
        page: rgb(0x12151c),
        surface: rgb(0x1d222d),
        raised: rgb(0x2c3342),
        chosen: rgb(0x1f3459),
        line: rgb(0x363e4f),
        ink: rgb(0xe9edf4),
        muted: rgb(0xa6b0c1),
        accent: rgb(0x9cc0ff),
        good: rgb(0x5fd391),
        doubtful: rgb(0xffb45e),
        bad: rgb(0xff8e86),
    };

    pub(crate) fn grade(&self, grade: Option<Grade>) -> Color32 {
        match grade {
            Some(Grade::Inaccuracy) => self.accent,
            Some(Grade::Mistake) => self.doubtful,
            Some(Grade::Blunder) => self.bad,
            Some(Grade::Best) | None => self.ink,
        }
    }
}

pub(crate) fn palette(ui: &Ui) -> &'static Palette {
    if ui.visuals().dark_mode { &Palette::DARK } else { &Palette::LIGHT }
}

/// The colours that are the same in light and dark. All but the frame's light edge bear white text.
pub(crate) struct BoardColours {
    /// Also the main button's.
    pub frame: Color32,
    pub frame_shade: Color32,
    pub frame_light: Color32,
    pub good: Color32,
    pub fault: Color32,
    draw: Color32,
    loss: Color32,
}

pub(crate) const BOARD: BoardColours = BoardColours {
    frame: rgb(0x2563d4),
    frame_shade: rgb(0x17428c),
    frame_light: rgb(0x5b90ea),
    good: rgb(0x1b7a43),
    fault: rgb(0xb04a08),
    draw: rgb(0x5d677a),
    loss: rgb(0xb5403a),
};

impl BoardColours {
    pub(crate) fn verdict(&self, verdict: Verdict) -> Color32 {
        match verdict {
            Verdict::Win => self.good,
            Verdict::Draw => self.draw,
            Verdict::Loss => self.loss,
        }
    }
}

/// A disc's face, and the darker shade of its rim and its mark.
pub(crate) fn disc_colours(side: Side) -> [Color32; 2] {
    [[rgb(0xe5443c), rgb(0x9e211c)], [rgb(0xfccb2e), rgb(0xb8860b)]][side.index()]
}

#[cfg(test)]
mod tests {
    use eframe::egui::Rgba;

    use super::*;

    fn contrast(one: Color32, other: Color32) -> f32 {
        let [one, other] = [one, other].map(|colour| {
            let linear = Rgba::from(colour);
            0.2126 * linear.r() + 0.7152 * linear.g() + 0.0722 * linear.b() + 0.05
        });
        one.max(other) / one.min(other)
    }

    #[test]
    fn all_text_meets_wcag_aa() {
        let mut pairs = Vec::new();
        for own in [Palette::LIGHT, Palette::DARK] {
            pairs.push((own.page, own.ink));
            for ink in [own.ink, own.muted, own.accent, own.good, own.doubtful, own.bad] {
                pairs.extend(
                    [own.page, own.surface, own.raised, own.chosen].map(|ground| (ink, ground)),
                );
            }
        }
        let BoardColours { frame, frame_shade, good, fault, draw, loss, .. } = BOARD;
        pairs.extend(
            [frame, frame_shade, good, fault, draw, loss].map(|ground| (Color32::WHITE, ground)),
        );
        for (ink, ground) in pairs {
            assert!(contrast(ink, ground) >= 4.5, "{ink:?} on {ground:?}");
        }
    }
}
