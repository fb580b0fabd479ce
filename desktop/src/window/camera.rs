//! The board as a picture, with whatever is drawn on it.

use std::sync::mpsc::Receiver;

use eframe::egui::{ColorImage, Context, Rect};

use crate::platform::channel;

/// The frames to let pass first, so that the menu has left the picture.
const SETTLING_FRAMES: u8 = 3;

#[derive(Clone, Copy)]
pub(super) enum Purpose {
    Copy,
    Save,
}

#[derive(Default)]
pub(super) enum Camera {
    #[default]
    Idle,
    Settling(Purpose, u8),
    Taking(Purpose, Receiver<ColorImage>),
}

impl Camera {
    pub(super) fn ask(&mut self, purpose: Purpose) {
        *self = Self::Settling(purpose, SETTLING_FRAMES);
    }

    /// Goes a frame further. Gives the picture of `area` once it has been taken.
    pub(super) fn advance(
        &mut self,
        context: &Context,
        area: Option<Rect>,
    ) -> Option<(Purpose, ColorImage)> {
        match self {
            Self::Idle => {}
            Self::Settling(_, frames @ 1..) => {
                *frames -= 1;
                context.request_repaint();
            }
            Self::Settling(purpose, 0) => {
                let whole = context.content_rect();
                let area = area.unwrap_or(whole).intersect(whole.shrink(1.0));
                let scale = context.pixels_per_point();
                let (send, image) = channel(context);
                context.request_screenshot(move |screen| {
                    // The window may have shrunk since.
                    let is_within = area.is_positive()
                        && area.right() * scale <= screen.width() as f32
                        && area.bottom() * scale <= screen.height() as f32;
                    send(if is_within {
                        screen.region(&area, Some(scale))
                    } else {
                        (*screen).clone()
                    });
                });
                *self = Self::Taking(*purpose, image);
                context.request_repaint();
            }
            Self::Taking(purpose, image) => {
                let taken = (*purpose, image.try_recv().ok()?);
                *self = Self::Idle;
                return Some(taken);
            }
        }
        None
    }
}

pub(super) fn png(image: &ColorImage) -> Result<Vec<u8>, png::EncodingError> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, image.width() as u32, image.height() as u32);
    encoder.set_color(png::ColorType::Rgba);
    encoder.write_header()?.write_image_data(image.as_raw())?;
    Ok(bytes)
}
