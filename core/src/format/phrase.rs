//! Matching words against a phrase of the vocabulary.
//!
//! In a phrase, `SIDE` is a side's name, `N` a number, `a/b` either word, and `a?` an optional one.

use super::Mark;

const NUMBER_WORDS: [&str; 11] =
    ["zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"];

pub(super) struct Phrase(Vec<Part>);

enum Part {
    Side,
    Number,
    Word { choices: Vec<&'static str>, is_optional: bool },
}

/// What a phrase's gaps were filled with.
#[derive(Default)]
pub(super) struct Captures {
    /// One side may be given two names, as in `Player 2 (O)`.
    pub sides: Vec<Mark>,
    pub numbers: Vec<i32>,
}

/// Words in lower case, cut also where a capital or a digit begins. Of the punctuation, only
/// signs, points within numbers and opening brackets are kept.
pub(super) fn words(text: &str) -> Vec<String> {
    let mut spaced = String::new();
    let mut before = ' ';
    let mut characters = text.chars().map(|c| if c == '\u{2212}' { '-' } else { c }).peekable();
    while let Some(c) = characters.next() {
        let is_before_digit = characters.peek().is_some_and(char::is_ascii_digit);
        let is_sign = c == '-' && is_before_digit && !before.is_alphanumeric();
        let is_point = c == '.' && is_before_digit && before.is_ascii_digit();
        let is_picture = !c.is_ascii() && Mark::of_char(c) != Mark::Glyph(c);
        let is_kept = c.is_alphanumeric() || is_picture || is_sign || is_point || c == '(';
        let goes_on = match before {
            '-' | '.' | '0'..='9' => c.is_ascii_digit() || is_point,
            _ if before.is_lowercase() => c.is_lowercase(),
            _ => before.is_alphabetic() && c.is_alphabetic(),
        };
        if !goes_on {
            spaced.push(' ');
        }
        before = if is_kept { c } else { ' ' };
        spaced.extend(before.to_lowercase());
    }
    spaced.split_whitespace().map(str::to_owned).collect()
}

pub(super) fn number(word: &str) -> Option<i32> {
    let spelt = || (0..).zip(NUMBER_WORDS).find(|&(_, spelling)| spelling == word);
    crate::text::fields::integer(word).or_else(|| spelt().map(|(number, _)| number))
}

/// The names that `words` start by giving to one side, and the words after them.
fn side(words: &[String]) -> Option<(Vec<Mark>, &[String])> {
    let words = skip(words, "the");
    let (name, rest) = match words {
        [first, player, rest @ ..] if first == "first" && player == "player" => (Mark::ONE, rest),
        [second, player, rest @ ..] if second == "second" && player == "player" => {
            (Mark::Number(2), rest)
        }
        _ => {
            let (word, rest) = skip(skip(words, "player"), "p").split_first()?;
            (number(word).map(Mark::Number).or_else(|| Mark::of_word(word))?, skip(rest, "player"))
        }
    };
    if matches!(name, Mark::Empty | Mark::Number(3..) | Mark::Glyph('(')) {
        return None;
    }
    let alias =
        rest.get(..2).filter(|pair| pair[0] == "(").and_then(|pair| Mark::of_word(&pair[1]));
    Some(alias.map_or((vec![name], rest), |alias| (vec![name, alias], &rest[2..])))
}

fn skip<'a>(words: &'a [String], optional: &str) -> &'a [String] {
    match words {
        [first, rest @ ..] if first == optional => rest,
        _ => words,
    }
}

impl Phrase {
    pub fn new(notation: &'static str) -> Self {
        let part = |text: &'static str| match text {
            "SIDE" => Part::Side,
            "N" => Part::Number,
            _ => {
                let choices = text.trim_end_matches('?').split('/').collect();
                Part::Word { choices, is_optional: text.ends_with('?') }
            }
        };
        Self(notation.split_ascii_whitespace().map(part).collect())
    }

    /// Its captures if `words` start with it, and the words after it.
    pub fn strip<'a>(&self, mut words: &'a [String]) -> Option<(Captures, &'a [String])> {
        let mut captures = Captures::default();
        for part in &self.0 {
            match part {
                Part::Side => {
                    let (names, rest) = side(words)?;
                    captures.sides.extend(names);
                    words = rest;
                }
                Part::Number => captures.numbers.push(number(words.split_off_first()?)?),
                Part::Word { choices, is_optional } => match words {
                    [word, rest @ ..] if choices.contains(&word.as_str()) => words = rest,
                    _ if *is_optional => {}
                    _ => return None,
                },
            }
        }
        Some((captures, words))
    }

    /// Its captures, if `words` are this and no more.
    pub fn whole(&self, words: &[String]) -> Option<Captures> {
        let (captures, rest) = self.strip(words)?;
        rest.is_empty().then_some(captures)
    }
}
