//! What captions and named fields say about a position: who moves, the size, the line length.
//!
//! Each such claim is used or refused. One that is noticed but not understood leaves the mover in
//! doubt, so that only the disc counts or a flag can settle it.

use super::cells::Mark;
use crate::text::quote;
use crate::{Board, Side, Size};

const NUMBER_WORDS: [&str; 9] =
    ["two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"];
const ROW_WORDS: [&str; 4] = ["rows", "height", "nrows", "nrow"];
const COLUMN_WORDS: [&str; 5] = ["columns", "cols", "width", "ncols", "ncol"];
const LINE_WORDS: [&str; 7] =
    ["connect", "inarow", "connectx", "winlength", "linelength", "towin", "k"];
const MOVER_WORDS: [&str; 14] = [
    "turn", "plays", "moves", "next", "current", "mover", "active", "tomove", "toplay", "togo",
    "onmove", "toact", "stm", "moving",
];
const STARTER_WORDS: [&str; 7] =
    ["started", "starts", "starter", "starting", "first", "began", "begins"];
const LAST_MOVER_WORDS: [&str; 4] = ["played", "moved", "last", "previous"];

/// What a claim says of the side that it names.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Role {
    Moves,
    Started,
    MovedLast,
    Won,
}

impl Role {
    /// Who moves on `board`, if `side` has this role.
    pub(super) fn mover(self, side: Side, board: &Board) -> Option<Side> {
        match self {
            Self::Moves => Some(side),
            Self::Started if board.ply().is_multiple_of(2) => Some(side),
            Self::Started | Self::MovedLast => Some(side.opponent()),
            // Under a game that goes on, this is a forecast.
            Self::Won => board.winner().map(|_| side.opponent()),
        }
    }
}

#[derive(Clone, Debug, Default)]
pub(super) struct Claims {
    sides: Vec<(Role, Mark)>,
    /// The first text that spoke of the sides, quoted.
    about_sides: Option<String>,
    /// Whether a size was given, and why it is not the reader's if it is not.
    size: Option<Result<(), String>>,
}

impl Claims {
    /// The claims in a line of text.
    pub(super) fn of_caption(text: &str, size: Size) -> Self {
        let mut claims = Self::default();
        for clause in text.split([',', ';', '!']) {
            let mut words = words(clause);
            claims.read_size(&mut words, text, size);
            claims.read_sides(&words, text);
        }
        // One side's name in words that we do not know may still say that it moves.
        if let [_] = side_names(&words(text))[..]
            && claims.size.is_none()
        {
            claims.doubt(text);
        }
        claims
    }

    /// The claims in a field of an object, a table or a link.
    pub(super) fn of_field(name: &str, value: &str, size: Size) -> Self {
        let text = format!("{name}: {value}");
        let mut claims = Self::default();
        let name = words(name);
        let value = words(value);
        claims.read_size(&mut [&name[..], &value].concat(), &text, size);
        let is_bare_side = matches!(name.concat().as_str(), "player" | "side" | "color" | "colour");
        let role = if is_bare_side { Some(Role::Moves) } else { role(&name) };
        // `first_move: 4` and `moves: 8` are about moves, and `active: true` about anything.
        let is_about_moves = name.last().is_some_and(|word| word.starts_with("move"))
            && !name.iter().any(|word| word == "tomove" || word == "mover");
        let Some(role) = role.filter(|&role| role != Role::Won && !is_about_moves) else {
            return claims;
        };
        match value.first().and_then(|word| Mark::of_word(word)) {
            Some(Mark::Number(3..)) => return claims,
            // `turn: 2` may count the turns, and a flag may be about either side.
            Some(Mark::Number(2)) if name == ["turn"] => {}
            _ if value == ["true"] || value == ["false"] => {}
            Some(mark) if value.len() == 1 => claims.sides.push((role, mark)),
            _ => claims.sides.extend(side_names(&value).into_iter().map(|mark| (role, mark))),
        }
        claims.doubt(&text);
        claims
    }

    /// The claim that `name` moves.
    pub(super) fn of_mover(name: Mark) -> Self {
        let about_sides = Some(quote(&name.to_string()));
        Self { sides: vec![(Role::Moves, name)], about_sides, size: None }
    }

    /// Takes note of `text`, which may bear on who moves.
    pub(super) fn doubt(&mut self, text: &str) {
        self.about_sides.get_or_insert_with(|| quote(text.trim()));
    }

    pub(super) fn add(&mut self, other: Self) {
        self.sides.extend(other.sides);
        self.about_sides = self.about_sides.take().or(other.about_sides);
        if !matches!(self.size, Some(Err(_))) {
            self.size = other.size.or(self.size.take());
        }
    }

    pub(super) fn sides(&self) -> &[(Role, Mark)] {
        &self.sides
    }

    /// Who moves on `board` by each claim that names X or O.
    pub(super) fn movers_by_letter(&self, board: &Board) -> Vec<Side> {
        let lettered = self.sides.iter().filter(|(_, name)| matches!(*name, Mark::X | Mark::O));
        lettered.filter_map(|&(role, name)| role.mover(name.side()?, board)).collect()
    }

    pub(super) fn about_sides(&self) -> Option<&str> {
        self.about_sides.as_deref()
    }

    pub(super) fn names_mover(&self) -> bool {
        self.sides.iter().any(|&(role, _)| role == Role::Moves)
    }

    pub(super) fn gives_size(&self) -> bool {
        self.size.is_some()
    }

    /// Only what is claimed about the size.
    pub(super) fn size_only(&self) -> Self {
        Self { size: self.size.clone(), ..Self::default() }
    }

    pub(super) fn check_size(&self) -> Result<(), String> {
        self.size.clone().unwrap_or(Ok(()))
    }

    /// Checks each measure in `words` against `size`, and takes those words out.
    fn read_size(&mut self, words: &mut Vec<String>, text: &str, size: Size) {
        let number = |word: &str| {
            let spelt = || NUMBER_WORDS.iter().position(|known| *known == word).map(|at| at + 2);
            word.strip_suffix(".0").unwrap_or(word).parse::<usize>().ok().or_else(spelt)
        };
        let measure = |word: &str| match word {
            _ if ROW_WORDS.contains(&word) => Some(("--rows", size.rows())),
            _ if COLUMN_WORDS.contains(&word) => Some(("--cols", size.cols())),
            _ if LINE_WORDS.contains(&word) => Some(("--connect", size.connect())),
            _ => None,
        };
        let mut at = 0;
        while at + 1 < words.len() {
            let word = words[at].as_str();
            let next = words[at + 1].as_str();
            let third = words.get(at + 2).and_then(|word| number(word));
            let named = measure(word).or(measure(next));
            let (length, flags) = match (number(word), number(next), third, named) {
                // Some people give the width first.
                (Some(a), None, Some(b), _)
                    if matches!(next, "x" | "by" | "×") && a.max(b) <= Size::MAX =>
                {
                    let fits = [(a, b), (b, a)].contains(&(size.rows(), size.cols()));
                    (3, (!fits).then(|| format!("--rows {a} --cols {b}")))
                }
                (Some(given), None, _, Some((flag, ours)))
                | (None, Some(given), _, Some((flag, ours))) => {
                    (2, (given != ours).then(|| format!("{flag} {given}")))
                }
                _ => {
                    at += 1;
                    continue;
                }
            };
            words.drain(at..at + length);
            let refusal = flags.map(|flags| {
                format!("{} is not the board being read, {size}; use {flags}", quote(text.trim()))
            });
            self.add(Self { size: Some(refusal.map_or(Ok(()), Err)), ..Self::default() });
        }
    }

    fn read_sides(&mut self, words: &[String], text: &str) {
        let names = side_names(words);
        let ends_in_number = words.last().is_some_and(|word| word.parse::<u32>().is_ok());
        let has = |wanted: &str| words.iter().any(|word| word == wanted);
        match role(words) {
            // `O plays 4` is a move, which the board may or may not show yet.
            Some(Role::Moves) if has("plays") && ends_in_number => {}
            Some(role) if !names.is_empty() => {
                self.sides.extend(names.into_iter().map(|name| (role, name)));
            }
            // `Your turn` is about the mover, but `Turn 8` and `First game` are not.
            Some(Role::Moves) if !(has("moves") || has("turn") && ends_in_number) => {}
            _ => return,
        }
        self.doubt(text);
    }
}

fn role(words: &[String]) -> Option<Role> {
    let has = |known: &[&str]| words.iter().any(|word| known.contains(&word.as_str()));
    // `X moves first` names the starter, but `X moves next` the mover.
    let roles = [
        (Role::Moves, &["tomove", "toplay", "turn"][..]),
        (Role::Won, &["wins", "won"]),
        (Role::Started, &STARTER_WORDS),
        (Role::MovedLast, &LAST_MOVER_WORDS),
        (Role::Moves, &MOVER_WORDS),
    ];
    roles.into_iter().find(|(_, known)| has(known)).map(|(role, _)| role)
}

/// The sides that `words` name. A number is a name only after `player`, or beside `to move`.
fn side_names(words: &[String]) -> Vec<Mark> {
    let is_cue = |word: Option<&String>| {
        word.is_some_and(|word| ["player", "p", "tomove", "toplay"].contains(&word.as_str()))
    };
    let name = |(at, word): (usize, &String)| {
        let is_name = |mark: &Mark| match *mark {
            Mark::Number(number) => {
                let is_cued = is_cue(words[..at].last()) || is_cue(words.get(at + 1));
                is_cued && (-1..=2).contains(&number)
            }
            Mark::Empty => false,
            mark => mark.is_usual() || matches!(mark, Mark::Glyph('b' | 'w')),
        };
        Mark::of_word(word).filter(is_name)
    };
    words.iter().enumerate().filter_map(name).collect()
}

/// Words in lower case, cut also where case or digits begin, with set phrases run together.
fn words(text: &str) -> Vec<String> {
    let mut spaced = String::from(" ");
    let mut before = ' ';
    for c in text.chars() {
        let is_sign = c == '-' && !before.is_alphanumeric();
        let is_point = c == '.' && before.is_ascii_digit();
        let in_number = |c: char| c.is_ascii_digit() || c == '-' || c == '.';
        let is_seam = before.is_lowercase() && c.is_uppercase()
            || in_number(before) != in_number(c)
            || !c.is_ascii() && !c.is_alphabetic();
        spaced.extend(is_seam.then_some(' '));
        before = if c.is_ascii_punctuation() && !is_sign && !is_point { ' ' } else { c };
        spaced.extend(before.to_lowercase());
    }
    let pieces = spaced.split_whitespace().map(|word| word.trim_end_matches('.'));
    let mut joined = format!(" {} ", pieces.collect::<Vec<_>>().join(" "));
    let phrases = [
        ("in a row", "inarow"),
        ("in row", "inarow"),
        ("in a line", "inarow"),
        ("win length", "winlength"),
        ("winning length", "winlength"),
        ("line length", "linelength"),
        ("connect n", "connect"),
        ("to win", "towin"),
        ("to move", "tomove"),
        ("to play", "toplay"),
        ("to go", "togo"),
        ("to act", "toact"),
        ("on move", "onmove"),
        ("first player tomove", "player 1 tomove"),
        ("second player tomove", "player 2 tomove"),
    ];
    for (phrase, word) in phrases {
        joined = joined.replace(&format!(" {phrase} "), &format!(" {word} "));
    }
    joined.split_whitespace().map(str::to_owned).collect()
}
