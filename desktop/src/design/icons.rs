//! The icons, which are Lucide's and have its names. After adding one, run `desktop/fonts/subset.sh`.

use eframe::egui::{Align2, Color32, FontId, Painter, Pos2};

/// Each value is its place in the font.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Icon {
    ArrowLeft = 0xe048,
    Calendar = 0xe063,
    ChartNoAxesColumn = 0xe068,
    Check = 0xe06c,
    ChevronDown = 0xe06d,
    ChevronLeft = 0xe06e,
    ChevronRight = 0xe06f,
    CircleQuestionMark = 0xe082,
    ClipboardPaste = 0xe3e8,
    Compass = 0xe09b,
    Copy = 0xe09e,
    Crosshair = 0xe0ac,
    Download = 0xe0b2,
    Eraser = 0xe28f,
    Eye = 0xe0ba,
    FileText = 0xe0cc,
    Flag = 0xe0d1,
    FolderOpen = 0xe247,
    GraduationCap = 0xe234,
    Grid3x3 = 0xe0e9,
    Hash = 0xe0ef,
    Image = 0xe0f6,
    Keyboard = 0xe284,
    Layers = 0xe529,
    Lightbulb = 0xe1c2,
    Menu = 0xe115,
    Minus = 0xe11c,
    Pause = 0xe12e,
    Pencil = 0xe1f9,
    Play = 0xe13c,
    Plus = 0xe13d,
    Puzzle = 0xe29c,
    Redo2 = 0xe2a0,
    Repeat = 0xe146,
    Save = 0xe14d,
    Search = 0xe151,
    SkipForward = 0xe160,
    StepForward = 0xe3ea,
    Target = 0xe180,
    TextAlignStart = 0xe185,
    Trash2 = 0xe18e,
    TrendingUp = 0xe191,
    TriangleAlert = 0xe193,
    Undo2 = 0xe2a1,
    Upload = 0xe19e,
    X = 0xe1b2,
}

impl Icon {
    pub(crate) fn paint(self, painter: &Painter, centre: Pos2, size: f32, colour: Color32) {
        let glyph = char::from_u32(self as u32).unwrap_or_default();
        let font = FontId::new(size, super::text::icon_family());
        painter.text(centre, Align2::CENTER_CENTER, glyph, font, colour);
    }
}
