//! What is written in one cell.

use std::fmt;

use crate::Side;
use crate::text::printable;

/// Each colour's name, and the pictures of it.
const COLOURS: [(&str, &str); 9] = [
    ("red", "🔴🟥❤"),
    ("yellow", "🟡🟨💛"),
    ("blue", "🔵🟦💙"),
    ("green", "🟢🟩💚"),
    ("orange", "🟠🟧🧡"),
    ("purple", "🟣🟪💜"),
    ("brown", "🟤🟫🤎"),
    ("black", "⚫⬛●■◼◾🖤"),
    ("white", "⚪⬜○◯□◻◽🤍"),
];
const EMPTY_SIGNS: [char; 7] = ['.', '_', '-', '·', '∙', '⋅', '–'];
const EMPTY_WORDS: [&str; 7] = ["", "none", "null", "nil", "nan", "empty", "blank"];
/// A longer run of digits is a row of cells with no separators, not a number.
const LARGEST_NUMBER: f64 = 99.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Mark {
    /// A dot, a dash or a blank: never a disc.
    Empty,
    Number(i32),
    Colour(&'static str),
    /// Any other character, in lower case.
    Glyph(char),
}

impl Mark {
    pub const X: Self = Self::Glyph('x');
    pub const O: Self = Self::Glyph('o');
    pub const ZERO: Self = Self::Number(0);
    pub const ONE: Self = Self::Number(1);

    pub fn of_char(c: char) -> Self {
        if let Some(digit) = c.to_digit(10) {
            return Self::Number(digit as i32);
        }
        match c {
            _ if EMPTY_SIGNS.contains(&c) || c.is_whitespace() => Self::Empty,
            _ if c.is_ascii() => Self::Glyph(c.to_ascii_lowercase()),
            '❌' | '✕' | '✖' | '×' => Self::X,
            '⭕' => Self::O,
            _ => match COLOURS.iter().find(|(_, pictures)| pictures.contains(c)) {
                Some((name, _)) => Self::Colour(name),
                None => Self::Glyph(c),
            },
        }
    }

    /// The mark that all of `word` stands for: `x`, `-1`, `2.0`, `None`, `red` or `red_circle`.
    pub fn of_word(word: &str) -> Option<Self> {
        let word = word.trim().trim_end_matches(is_joiner);
        if let Ok(only) = word.parse() {
            return Some(Self::of_char(only));
        }
        let word = word.to_lowercase().replace('\u{2212}', "-");
        let first_part = word.split('_').next().unwrap_or_default();
        let colour = COLOURS.iter().find(|(name, _)| *name == first_part);
        match word.as_str() {
            word if EMPTY_WORDS.contains(&word) => Some(Self::Empty),
            "false" => Some(Self::ZERO),
            "true" => Some(Self::ONE),
            word => colour.map(|(name, _)| Self::Colour(name)).or_else(|| number(word)),
        }
    }

    /// Whether boards commonly hold it, and moves and prose seldom do.
    pub fn is_usual(self) -> bool {
        match self {
            Self::Empty | Self::Colour(_) => true,
            Self::Number(number) => (-1..=2).contains(&number),
            Self::Glyph(c) => "xory@".contains(c) || !c.is_ascii() && !c.is_alphabetic(),
        }
    }

    pub fn is_number(self) -> bool {
        matches!(self, Self::Number(_))
    }

    /// The side that it stands for by custom. As in our own drawings, X is red and O is yellow.
    pub fn side(self) -> Option<Side> {
        match self {
            Self::Glyph('x' | 'r') | Self::Number(1) | Self::Colour("red") => Some(Side::X),
            Self::Glyph('o' | 'y') | Self::Number(2 | -1) | Self::Colour("yellow") => Some(Side::O),
            _ => None,
        }
    }

    /// Whether the two are the same, or are a colour and its first letter.
    pub fn is_named(self, name: Self) -> bool {
        match (self, name) {
            // `O` is a side of its own, not orange.
            (Self::Colour(colour), Self::Glyph(letter))
            | (Self::Glyph(letter), Self::Colour(colour)) => {
                letter != 'o' && colour.starts_with(letter)
            }
            _ => self == name,
        }
    }
}

/// The invisible characters that turn the one before them into an emoji or a key.
pub(super) fn is_joiner(c: char) -> bool {
    matches!(c, '\u{fe0e}' | '\u{fe0f}' | '\u{20e3}')
}

fn number(word: &str) -> Option<Mark> {
    let is_row_of_digits = matches!(word.as_bytes(), [b'0', b'0'..=b'9', ..] | [b'.', ..]);
    let value: f64 = word.parse().ok().filter(|_| !is_row_of_digits)?;
    (value.fract() == 0.0 && value.abs() <= LARGEST_NUMBER).then_some(Mark::Number(value as i32))
}

impl fmt::Display for Mark {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Empty => f.write_str("."),
            Self::Number(number) => number.fmt(f),
            Self::Colour(name) => f.write_str(name),
            Self::Glyph(c) => f.write_str(&printable(&c.to_ascii_uppercase().to_string())),
        }
    }
}
