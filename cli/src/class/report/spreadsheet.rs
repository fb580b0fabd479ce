//! The standings for a grade book.

use anyhow::Result;
use connect4_core::text::printable;
use connect4_files::FileKind;

use super::file_name;
use super::rows::Row;

/// Without it, Excel misreads accents.
const BYTE_ORDER_MARK: &str = "\u{feff}";
const HEADER: [&str; 13] = [
    "rank",
    "name",
    "points",
    "games",
    "wins",
    "wins_by_forfeit",
    "draws",
    "losses",
    "forfeits",
    "elo",
    "elo_margin",
    "note",
    "file",
];

/// A table to which the teacher has added a column is theirs, and is not replaced.
pub(super) const KIND: FileKind = FileKind {
    name: "a report's own standings",
    includes: |file| {
        FileKind::starts_with(file, format!("{BYTE_ORDER_MARK}{}\n", HEADER.join(",")).as_bytes())
    },
};

/// A spreadsheet would take some names for formulas.
fn as_text(text: &str) -> String {
    let is_formula = text.trim_start().starts_with(['=', '+', '-', '@']);
    if is_formula { format!("'{text}") } else { text.to_owned() }
}

pub(super) fn of(rows: &[Row], is_final: bool) -> Result<Vec<u8>> {
    // A spreadsheet that splits at semicolons must not find a formula after one.
    let mut table =
        csv::WriterBuilder::new().quote_style(csv::QuoteStyle::NonNumeric).from_writer(Vec::new());
    for row in rows {
        let results = &row.results;
        let counts = [
            results.points,
            row.games(),
            results.wins,
            results.wins_by_forfeit,
            results.draws,
            results.losses,
            row.forfeits(),
        ];
        let note = match row.trouble() {
            Some(trouble) if row.exclusion.is_some() => format!("did not play: {trouble}"),
            _ if !is_final => "not final".to_owned(),
            Some(trouble) => format!("forfeits: {trouble}"),
            None if row.is_built_in => "built in".to_owned(),
            None => String::new(),
        };
        let mut cells =
            vec![row.rank.map(|rank| rank.to_string()).unwrap_or_default(), as_text(&row.name)];
        cells.extend(counts.map(|count| count.to_string()));
        let rating = row.rating.map(|rating| {
            [rating.elo, rating.margin].map(|value| (value.round() as i64).to_string())
        });
        cells.extend(rating.unwrap_or_default());
        cells.push(note);
        let file = row.path.as_ref().map(|path| printable(&file_name(path.as_ref())));
        cells.push(as_text(&file.unwrap_or_default()));
        table.write_record(cells)?;
    }
    let header = format!("{BYTE_ORDER_MARK}{}\n", HEADER.join(","));
    Ok([header.into_bytes(), table.into_inner()?].concat())
}
