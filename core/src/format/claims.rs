//! What captions and named fields say about a position: who moves, the size, how columns count.
//!
//! Text is understood only as whole phrases and whole names from the vocabulary. Other text never
//! gives an answer. It is only searched for signs that it could change one, which lead to a refusal.

use super::legend::Convention;
use super::phrase::{self, Captures, Phrase};
use super::vocabulary::{self, PHRASES, TURN_PHRASES};
use super::{Fault, Mark, Meaning, ReadError, Remedy, Result, Role};
use crate::text::quote;
use crate::text::value::Value;
use crate::{Board, Side, Size};

/// The last letter of the Latin scripts. In words of other scripts, we could not see a side's name.
const LAST_LATIN: char = '\u{24f}';

impl Role {
    /// Who moves on `board`, if `side` has this role.
    pub fn mover(self, side: Side, board: &Board) -> Option<Side> {
        match self {
            Self::Moves => Some(side),
            Self::Started if board.ply().is_multiple_of(2) => Some(side),
            Self::Started | Self::MovedLast => Some(side.opponent()),
            // Under a game that goes on, this is a forecast.
            Self::Won => board.winner().map(|_| side.opponent()),
        }
    }
}

/// Each text in here is the first of its kind, quoted.
#[derive(Clone, Debug, Default)]
pub(super) struct Claims {
    pub sides: Vec<(Role, Mark)>,
    /// Text about the sides. With any, custom no longer settles who moves.
    pub about_sides: Option<String>,
    /// A caption about the sides that is not understood. It may overrule those that are.
    pub unread: Option<String>,
    /// Whether a size or a rule was given, and why it is not the reader's if it is not.
    pub size: Option<Result<()>>,
    /// Other rows or columns in text that is not understood. A board shows its own; moves do not.
    pub other_shape: Option<ReadError>,
    /// Text which shows that columns count from 0.
    pub from_zero: Option<String>,
    /// How the first rows of its table are read. It is set last, and never added.
    pub convention: Option<Convention>,
}

impl Claims {
    /// The claims in a line of words.
    pub fn of_caption(text: &str, size: Size) -> Self {
        Self::of_phrases(text, size).unwrap_or_else(|| {
            let claims = Self::of_unknown(text, size);
            Self { unread: claims.about_sides.clone(), ..claims }
        })
    }

    /// The claims in a line of words, if every part of it is understood.
    pub fn of_phrases(text: &str, size: Size) -> Option<Self> {
        // `X moves:` announces a move, which the board below may show already.
        if text.trim_end().to_lowercase().ends_with(" moves:") {
            return None;
        }
        let mut claims = Self::default();
        for clause in clauses(text) {
            if let Some(whole) = Self::of_clause(clause, text, size) {
                claims.add(whole);
            } else {
                let (first, second) = clause.split_once([':', '('])?;
                claims.add(Self::of_clause(first, text, size)?);
                claims.add(Self::of_clause(second, text, size)?);
            }
        }
        Some(claims)
    }

    fn of_clause(clause: &str, line: &str, size: Size) -> Option<Self> {
        let words = phrase::words(clause);
        if words.is_empty() {
            return Some(Self::default());
        }
        let as_field =
            |(name, value)| Self::of_known(name, Meaning::of_name(name)?, value, line, size);
        let as_phrase = |&(meaning, ref phrase): &(Meaning, Phrase)| {
            let captures = phrase.whole(&words).filter(|found| is_in_range(meaning, found))?;
            Some(Self::of_captures(meaning, captures, line, size))
        };
        match clause.split_once([':', '=']) {
            Some(field @ (name, _)) if vocabulary::may_hold_any_number(name) => as_field(field),
            field => field.and_then(as_field).or_else(|| PHRASES.iter().find_map(as_phrase)),
        }
    }

    /// A comment settles nothing, but it too may show that custom would be a guess.
    pub fn of_comment(text: &str, size: Size) -> Self {
        let claims = Self::of_caption(text, size);
        let is_usual = matches!(claims.sides[..], [(Role::Moves | Role::Started, Mark::X)]);
        let about_sides = claims.about_sides.filter(|_| !is_usual);
        Self { about_sides, size: claims.size, from_zero: claims.from_zero, ..Self::default() }
    }

    /// The claims in a field of an object, a table, a link or a tag.
    pub fn of_field(name: &str, meaning: Option<Meaning>, value: &Value, size: Size) -> Self {
        let text = match value {
            Value::List(items) => {
                let texts: Option<Vec<_>> = items.iter().map(Value::text).collect();
                texts.map(|texts| texts.join(" "))
            }
            _ => value.text().map(str::to_owned),
        };
        let line = format!("{name}: {}", text.as_deref().unwrap_or_default());
        if let Some((meaning, text)) = meaning.zip(text)
            && let Some(claims) = Self::of_known(name, meaning, &text, &line, size)
        {
            return claims;
        }
        let mut claims = Self::default();
        let is_side_field = matches!(meaning, Some(Meaning::Side(_) | Meaning::Player));
        match value {
            _ if meaning == Some(Meaning::Irrelevant) => {}
            Value::Bare(text) | Value::Quoted(text) => {
                claims = Self::of_unknown(&line, size);
                let may_be_side = Mark::of_word(text).is_some_and(|mark| mark.is_usual());
                let is_side_name =
                    || phrase::words(name).iter().any(|word| vocabulary::is_side_word(word));
                if is_side_field || may_be_side && is_side_name() {
                    claims.note_about_sides(&line);
                }
            }
            // A list is data, such as another board, unless objects are in it.
            Value::List(items) => {
                let objects = items.iter().filter(|item| matches!(item, Value::Object(_)));
                objects.for_each(|object| claims.add(Self::of_field(name, None, object, size)));
            }
            Value::Object(fields) => {
                for (name, value) in fields {
                    claims.add(Self::of_field(name, Meaning::of_name(name), value, size));
                }
                // These may be about something else than this position.
                claims.sides.clear();
                if is_side_field {
                    claims.note_about_sides(name);
                }
            }
        }
        claims
    }

    /// The claims of a field with a known name, if its value is one that such a field has.
    fn of_known(name: &str, meaning: Meaning, value: &str, line: &str, size: Size) -> Option<Self> {
        let words = phrase::words(value);
        let numbers: Option<Vec<_>> = words.iter().map(|word| phrase::number(word)).collect();
        let is_figures = words.iter().all(|word| word.parse::<f64>().is_ok());
        let captures = match (meaning, numbers.as_deref()) {
            (Meaning::Side(_) | Meaning::Player, Some([(3..)])) => return Some(Self::default()),
            (Meaning::Side(_), Some([2])) if vocabulary::may_hold_any_number(name) => return None,
            (Meaning::SideOrColumn(_), Some(_)) => return Some(Self::default()),
            // A flag may be about either side.
            _ if words == ["true"] || words == ["false"] => return None,
            (Meaning::Side(_) | Meaning::SideOrColumn(_) | Meaning::Player, _) => {
                Phrase::new("SIDE").whole(&words)?
            }
            (Meaning::Shape, _) => Phrase::new("N x/×/by? N").whole(&words)?,
            (_, Some(numbers)) => Captures { numbers: numbers.to_vec(), ..Captures::default() },
            (Meaning::Number | Meaning::Score, None) if is_figures => Captures::default(),
            _ => return None,
        };
        Some(Self::of_captures(meaning, captures, line, size))
    }

    fn of_captures(meaning: Meaning, captures: Captures, line: &str, size: Size) -> Self {
        let mut claims = Self::default();
        let shown = || quote(line.trim());
        let numbers: Vec<_> = captures.numbers.iter().map(|n| n.unsigned_abs() as usize).collect();
        let check = |rows: Option<usize>, cols: Option<usize>, connect: Option<usize>| {
            let measures = [(rows, size.rows()), (cols, size.cols()), (connect, size.connect())];
            let is_ours = measures.iter().all(|&(said, ours)| said.is_none_or(|said| said == ours));
            // Some people give the width first.
            let is_turned = (cols, rows) == (Some(size.rows()), Some(size.cols()));
            let cause = format!("{} is not the board being read, {size}", shown());
            let refusal = ReadError::new(Fault::OtherSize, cause);
            let refusal = refusal.with(Remedy::Size { rows, cols, connect });
            Some(if is_ours || is_turned { Ok(()) } else { Err(refusal) })
        };
        match (meaning, &numbers[..]) {
            (Meaning::Side(role) | Meaning::SideOrColumn(role), _) => {
                claims.sides.extend(captures.sides.into_iter().map(|name| (role, name)));
                claims.note_about_sides(line);
            }
            (Meaning::Player, _) => {
                return Self::of_captures(Meaning::Side(Role::Moves), captures, line, size);
            }
            (Meaning::AboutSides, _) => claims.note_about_sides(line),
            (Meaning::Rows, &[rows]) => claims.size = check(Some(rows), None, None),
            (Meaning::Columns, &[cols]) => claims.size = check(None, Some(cols), None),
            (Meaning::LineLength, &[line]) => claims.size = check(None, None, Some(line)),
            (Meaning::Shape, &[rows, cols]) => claims.size = check(Some(rows), Some(cols), None),
            (Meaning::OtherGame, _) => {
                let cause = format!("{} speaks of a game with other rules", shown());
                claims.size = Some(Err(ReadError::new(Fault::UnknownForm, cause)));
            }
            (Meaning::Base, [0, ..]) | (Meaning::OpenColumns, [0]) => {
                claims.from_zero = Some(shown())
            }
            // A mask of flags has zeros too, but nothing above 1.
            (Meaning::OpenColumns, _) if numbers.contains(&0) && numbers.iter().any(|&n| n > 1) => {
                claims.from_zero = Some(shown());
            }
            _ => {}
        }
        claims
    }

    /// The signs that text which is not understood could change the answer.
    fn of_unknown(text: &str, size: Size) -> Self {
        let mut claims = Self::default();
        let words = phrase::words(text);
        let mut rest = &words[..];
        while let Some((_, after_word)) = rest.split_first() {
            let mut signs = PHRASES.iter().filter(|(meaning, _)| meaning.is_unmistakable());
            let sign = signs.find_map(|(meaning, phrase)| Some((*meaning, phrase.strip(rest)?)));
            let Some((meaning, (captures, after_sign))) = sign else {
                if starts_with_side(rest) {
                    claims.note_about_sides(text);
                }
                rest = after_word;
                continue;
            };
            rest = after_sign;
            if is_in_range(meaning, &captures) {
                let mut found = Self::of_captures(meaning, captures, text, size);
                if matches!(meaning, Meaning::Rows | Meaning::Columns | Meaning::Shape) {
                    found.other_shape = found.size.take().and_then(Result::err);
                }
                claims.add(found);
            }
        }
        claims
    }

    /// The claim that `name` moves.
    pub fn of_mover(name: Mark) -> Self {
        let about_sides = Some(quote(&name.to_string()));
        Self { sides: vec![(Role::Moves, name)], about_sides, ..Self::default() }
    }

    /// Takes note of `text`, which may bear on who moves.
    pub fn note_about_sides(&mut self, text: &str) {
        self.about_sides.get_or_insert_with(|| quote(text.trim()));
    }

    pub fn add(&mut self, other: Self) {
        self.sides.extend(other.sides);
        self.about_sides = self.about_sides.take().or(other.about_sides);
        self.unread = self.unread.take().or(other.unread);
        self.other_shape = self.other_shape.take().or(other.other_shape);
        self.from_zero = self.from_zero.take().or(other.from_zero);
        if !matches!(self.size, Some(Err(_))) {
            self.size = other.size.or(self.size.take());
        }
    }

    /// Who moves on `board` by each claim that names X or O.
    pub fn movers_by_letter(&self, board: &Board) -> Vec<Side> {
        let lettered = self.sides.iter().filter(|(_, name)| matches!(*name, Mark::X | Mark::O));
        lettered.filter_map(|&(role, name)| role.mover(name.side()?, board)).collect()
    }

    pub fn names_mover(&self) -> bool {
        self.sides.iter().any(|&(role, _)| role == Role::Moves)
    }

    /// Whether any of this could change an answer.
    pub fn matters(&self) -> bool {
        self.about_sides.is_some() || self.size.is_some() || self.other_shape.is_some()
    }

    pub fn check_size(&self) -> Result<()> {
        self.size.clone().unwrap_or(Ok(()))
    }
}

/// A measure that is larger than any board's is that of something else, or a slip among moves.
fn is_in_range(meaning: Meaning, captures: &Captures) -> bool {
    !meaning.is_unmistakable() || captures.numbers.iter().all(|&number| number <= Size::MAX as i32)
}

/// The parts between a line's punctuation. A comma between two numbers is within a list.
fn clauses(line: &str) -> impl Iterator<Item = &str> {
    let mut rest = Some(line);
    std::iter::from_fn(move || {
        let text = rest.take()?;
        let is_break = |&(at, c): &(usize, char)| {
            let (before, after) = (&text[..at], &text[at + c.len_utf8()..]);
            let is_within_list = || {
                let item = after.split([',', ';']).next().unwrap_or_default();
                let item = item.trim().trim_end_matches(['.', ']']);
                before.ends_with(|c: char| c.is_ascii_digit()) && phrase::number(item).is_some()
            };
            match c {
                ',' => !is_within_list(),
                '.' => after.starts_with(' '),
                '-' | '–' | '—' => before.ends_with(' ') && after.starts_with(' '),
                _ => matches!(c, ';' | '!' | '|'),
            }
        };
        let Some((at, c)) = text.char_indices().find(is_break) else { return Some(text) };
        rest = Some(&text[at + c.len_utf8()..]);
        Some(&text[..at])
    })
}

/// Whether the first of `words` name a side or speak of turns, or might for all that we can tell.
fn starts_with_side(words: &[String]) -> bool {
    let word = &words[0];
    let is_sign = Mark::of_word(word).is_some_and(|mark| {
        matches!(mark, Mark::Colour(_)) || mark.side().is_some() && !mark.is_number()
    });
    is_sign
        || vocabulary::is_turn_word(word)
        || word.chars().any(|c| c > LAST_LATIN && c.is_alphabetic())
        || TURN_PHRASES.iter().any(|phrase| phrase.strip(words).is_some())
}
