//! Splitting a line into fields, whichever way it was typed or exported.

const DELIMITERS: [char; 3] = [',', ';', '\t'];
const QUOTES: [char; 6] = ['"', '\'', '\u{201c}', '\u{201d}', '\u{2018}', '\u{2019}'];
/// What spreadsheets put after a `#` in a cell whose formula failed.
const ERROR_VALUES: [&str; 7] = ["N/A", "DIV/0!", "NAME?", "NULL!", "NUM!", "REF!", "VALUE!"];

fn separates(c: char) -> bool {
    // Nearly every character of a large file is a digit.
    !c.is_ascii_digit() && (c.is_whitespace() || DELIMITERS.contains(&c) || QUOTES.contains(&c))
}

/// The pieces between spaces, commas, semicolons, tabs and quotes.
pub(crate) fn split(line: &str) -> Vec<&str> {
    line.split(separates).filter(|field| !field.is_empty()).collect()
}

/// Whether the line has no field: blank, or a spreadsheet's empty row.
pub(crate) fn is_blank(line: &str) -> bool {
    line.chars().all(separates)
}

/// Whether a comma or semicolon is followed by another with nothing between, and then by more.
pub(crate) fn has_gap(line: &str) -> bool {
    let inner = line.trim_matches(separates);
    !inner.is_empty() && inner.split([',', ';']).any(is_blank)
}

/// The text of a leading quoted field, and the rest of the line.
pub(crate) fn leading_quoted(line: &str) -> Option<(&str, &str)> {
    line.trim_start().strip_prefix(QUOTES)?.split_once(QUOTES)
}

/// Where the line's comment starts. `Puzzle #3` has none, and nor has a spreadsheet's `#N/A`.
pub(crate) fn comment_start(line: &str) -> Option<usize> {
    let is_comment = |&at: &usize| {
        let (before, after) = (&line[..at], &line[at + 1..]);
        let is_number_sign = before.trim_end().ends_with(char::is_alphabetic)
            && after.starts_with(|c: char| c.is_ascii_digit());
        let starts_field = before.ends_with([',', ';', '"']) && !after.starts_with(' ');
        let starts_row = before.is_empty() && after.starts_with(DELIMITERS);
        let is_error_value = ERROR_VALUES.iter().any(|value| after.starts_with(value));
        !(is_number_sign || starts_field || starts_row || is_error_value)
    };
    line.match_indices('#').map(|(at, _)| at).find(is_comment)
}

/// The line without a `#` comment. A Markdown fence, as copied from a chat, is all comment.
pub(crate) fn uncommented(line: &str) -> &str {
    match line.trim().strip_prefix("```") {
        Some("" | "text" | "txt" | "csv" | "json" | "jsonl" | "py" | "python") => "",
        _ => &line[..comment_start(line).unwrap_or(line.len())],
    }
}

/// A whole number, also as a spreadsheet may write it: `+3`, `3.0`, or with a real minus sign.
pub(crate) fn integer(field: &str) -> Option<i32> {
    let whole = match field.split_once('.') {
        Some((whole, zeros)) if !zeros.is_empty() && zeros.bytes().all(|b| b == b'0') => whole,
        _ => field,
    };
    match whole.strip_prefix(['\u{2212}', '\u{2013}']) {
        Some(digits) => digits.parse::<u16>().ok().map(|n| -i32::from(n)),
        None => whole.parse().ok(),
    }
}

/// The tab, semicolon or comma that separates the line's fields, in that order of likelihood.
pub(crate) fn delimiter(line: &str) -> Option<char> {
    let outside_quotes = || line.split('"').step_by(2);
    ['\t', ';', ',']
        .into_iter()
        .find(|&delimiter| outside_quotes().any(|part| part.contains(delimiter)))
}

/// A field without the spaces and quotes around it.
pub(crate) fn bare(field: &str) -> &str {
    field.trim().trim_matches(QUOTES)
}

/// The cells of a line of a board that a spreadsheet saved, where the empty ones are blank.
pub(crate) fn delimited(line: &str) -> Vec<&str> {
    delimiter(line).map_or_else(Vec::new, |delimiter| line.split(delimiter).map(bare).collect())
}

/// A field's name in lower case, with nothing but its letters and digits.
pub(crate) fn plain_name(name: &str) -> String {
    name.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}
