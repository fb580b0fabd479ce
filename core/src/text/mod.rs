//! Text as people save it, and text that is safe to show them. Nothing here knows of the game.

pub(crate) mod fields;
mod lines;
pub(crate) mod row;
pub(crate) mod value;
pub(crate) mod window;

use std::fmt::{Display, Write};

pub(crate) use lines::LINE_LIMIT;
pub use lines::Lines;

/// `text` with its control characters escaped, so that it cannot steer a terminal.
pub fn printable(text: &str) -> String {
    let mut shown = String::with_capacity(text.len());
    for c in text.chars() {
        // The ranges are the marks that reorder text or take no room.
        let hidden = matches!(c, '\u{200b}'..='\u{200f}' | '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
        if c.is_control() || hidden {
            shown.extend(c.escape_default());
        } else {
            shown.push(c);
        }
    }
    shown
}

/// The start of `text`, printable and in backticks, for a message.
pub fn quote(text: &str) -> String {
    match text.char_indices().nth(48) {
        Some((end, _)) => format!("`{}...`", printable(&text[..end])),
        None => format!("`{}`", printable(text)),
    }
}

/// The items in a row, with `separator` between each two.
pub fn joined(items: impl IntoIterator<Item = impl Display>, separator: &str) -> String {
    let mut text = String::new();
    for (at, item) in items.into_iter().enumerate() {
        text += if at == 0 { "" } else { separator };
        let _ = write!(text, "{item}");
    }
    text
}

/// `a`, `a and b`, or `a, b and c`, if `last_joint` is `and`.
pub fn listed(items: &[impl Display], last_joint: &str) -> String {
    match items {
        [] | [_] => joined(items, ""),
        [others @ .., last] => format!("{} {last_joint} {last}", joined(others, ", ")),
    }
}

/// `1 row` or `6 rows`.
pub fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}
