//! The desktop's side of the platform.

mod files;
mod threads;

use connect4_core::Side;
use eframe::egui::{IconData, Vec2, vec2};
pub(crate) use files::{Files, read};
pub(crate) use threads::{Thinkers, Ticket};

use crate::design::{BOARD, disc_colours};

pub(crate) const CAN_QUIT: bool = true;
pub(crate) const SHARES_KEYS: bool = false;
/// A release's archive has them as a file.
pub(crate) const NOTICES: Option<&str> = None;
pub(crate) const STORAGE_WARNING: Option<&str> = None;
/// Sound would add an audio library to what the program needs in order to start.
pub(crate) const HAS_SOUND: bool = false;

/// The system's wish is not known here, so the menu's switch decides.
pub(crate) fn prefers_less_motion() -> bool {
    false
}

pub(crate) fn play(_: super::Sound) {}

/// The window's icon: a corner of the board.
pub(crate) fn icon() -> IconData {
    const PIXELS: u32 = 128;

    // The share of a pixel that lies within `radius` of a point `offset` away.
    let within = |offset: Vec2, radius: f32| (radius - offset.length() + 0.5).clamp(0.0, 1.0);
    let pixel = |index: u32| {
        let at = vec2((index % PIXELS) as f32, (index / PIXELS) as f32) - Vec2::splat(63.5);
        let side = if (at.x < 0.0) == (at.y < 0.0) { Side::O } else { Side::X };
        let from_disc = at.abs() - Vec2::splat(28.0);
        let colour = BOARD.frame.lerp_to_gamma(disc_colours(side)[0], within(from_disc, 23.0));
        let from_corner = (at.abs() - Vec2::splat(38.0)).max(Vec2::ZERO);
        [colour.r(), colour.g(), colour.b(), (255.0 * within(from_corner, 24.0)) as u8]
    };
    IconData { rgba: (0..PIXELS * PIXELS).flat_map(pixel).collect(), width: PIXELS, height: PIXELS }
}
