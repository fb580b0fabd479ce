//! Cutting one line of a drawing into its cells, whatever stands between them.

use crate::format::Mark;
use crate::format::mark::is_joiner;
use crate::text::fields;

const WALLS: [char; 6] = ['|', '│', '┃', '║', '¦', '｜'];
const BRACKETS: [(char, char); 4] = [('[', ']'), ('(', ')'), ('{', '}'), ('<', '>')];

pub(in crate::format) fn is_walled(line: &str) -> bool {
    line.matches(WALLS).count() >= 2
}

/// Whether the line has nothing but what borders are drawn with.
pub(in crate::format) fn is_rule(line: &str) -> bool {
    let is_stroke = |c| matches!(c, '-' | '=' | '_' | '‾' | '¯' | '~' | '\u{2500}'..='\u{257f}');
    let is_joint = |c: char| c.is_whitespace() || matches!(c, '+' | '|' | ':' | '/' | '\\');
    line.contains(|c| c == '+' || is_stroke(c) && !WALLS.contains(&c))
        && line.chars().all(|c| is_stroke(c) || is_joint(c))
}

/// The line's cells from the left, with any row label among them. `width` is how many are
/// expected, or 0 if that is not known.
pub(in crate::format) fn cells(line: &str, width: usize) -> Vec<Mark> {
    if line.contains(WALLS) {
        return walled(line, width);
    }
    let delimited = (!line.contains(['[', '('])).then(|| fields::delimited(line));
    let whole = delimited.filter(|fields| fields.len() == width && width > 0);
    let marks = whole.and_then(|fields| fields.iter().map(|field| Mark::of_word(field)).collect());
    marks.unwrap_or_else(|| loose(line, width))
}

fn walled(line: &str, width: usize) -> Vec<Mark> {
    let parts: Vec<_> = line.split(WALLS).collect();
    let has_no_outer_walls = parts.len() == width
        && width > 3
        && !line.starts_with(WALLS)
        && !(parts[0].trim().is_empty() && line.contains(['.', '0']));
    let mut marks = Vec::new();
    for (at, part) in parts.iter().enumerate() {
        let is_margin = (at == 0 || at + 1 == parts.len()) && !has_no_outer_walls;
        let found = loose(part.trim_matches('_'), width);
        match parts.len() {
            _ if is_margin => marks.extend(loose(part, width)),
            3 => marks.extend(spaced_out(part, width).unwrap_or_else(|| loose(part, width))),
            _ if found.is_empty() => marks.push(Mark::Empty),
            _ => marks.extend(found),
        }
    }
    marks
}

/// The cells between two walls, if empty ones are left blank and each takes the same room.
fn spaced_out(text: &str, width: usize) -> Option<Vec<Mark>> {
    let characters: Vec<_> = text.chars().collect();
    let room = (characters.len() + 1).checked_div(width)?;
    if room == 0 || loose(text, width).len() >= width {
        return None;
    }
    let cell = |slot: &[char]| Mark::of_word(&slot.iter().collect::<String>());
    let (slots, rest) = characters.split_at(characters.len().min(room * width));
    let marks: Vec<_> = slots.chunks(room).map(cell).collect::<Option<_>>()?;
    // A row of dots with one missing must not be padded into a whole one.
    let has_ink = text.chars().any(|c| !c.is_whitespace() && Mark::of_char(c) == Mark::Empty);
    (rest.iter().all(|c| c.is_whitespace()) && !has_ink).then_some(marks)
}

/// Cells with no walls between them: words, or characters in a run.
fn loose(text: &str, width: usize) -> Vec<Mark> {
    let words = words(text);
    let mut marks = Vec::new();
    for word in &words {
        // Alone on a line, `10` is two cells and `1.` a disc and an empty cell.
        let is_run = words.len() == 1 && word.chars().count() == width;
        match Mark::of_word(word).filter(|mark| !(is_run && mark.is_number())) {
            Some(mark) => marks.push(mark),
            None if word.eq_ignore_ascii_case("row") => {}
            None => marks.extend(word.chars().filter(|&c| !is_joiner(c)).map(Mark::of_char)),
        }
    }
    marks
}

/// The pieces between separators and brackets. Quotes or brackets around nothing give a blank one.
fn words(text: &str) -> Vec<&str> {
    let separates = |c: char| {
        let is_bracket = BRACKETS.iter().any(|&(open, close)| c == open || c == close);
        c.is_whitespace() || is_bracket || matches!(c, ',' | ';' | ':' | '/' | '*' | '"' | '\'')
    };
    let mut words = Vec::new();
    let mut rest = text;
    while let Some(first) = rest.chars().next() {
        let after = &rest[first.len_utf8()..];
        let close = BRACKETS.iter().find(|(open, _)| *open == first).map(|&(_, close)| close);
        if matches!(first, '"' | '\'')
            && let Some((quoted, after)) = after.split_once(first)
        {
            words.extend(if quoted.trim().is_empty() { vec![""] } else { fields::split(quoted) });
            rest = after;
        } else if let Some(after) = close.and_then(|close| after.trim_start().strip_prefix(close)) {
            words.push("");
            rest = after;
        } else if separates(first) {
            rest = after;
        } else {
            let (word, after) = rest.split_at(rest.find(separates).unwrap_or(rest.len()));
            words.push(word);
            rest = after;
        }
    }
    // Stars around a disc stress it, but with nothing to stress they are cells.
    let has_star_cells = text.split_whitespace().any(|word| word == "*") || text.contains("***");
    if has_star_cells { text.split_whitespace().collect() } else { words }
}

/// Whether `marks` count up by one from 0, 1 or `a`, as labels do.
pub(in crate::format) fn counts_up(marks: impl Iterator<Item = Mark> + Clone) -> bool {
    let numbers_from = |first| marks.clone().zip(first..).all(|(mark, n)| mark == Mark::Number(n));
    let letters = ('a'..='z').map(Mark::Glyph).take(marks.clone().count());
    numbers_from(0) || numbers_from(1) || letters.eq(marks.clone())
}
