//! Tables. The `header` says where a row holds its position, and the first rows together settle
//! one convention for every row, by trial.
//!
//! A row that no way can read is damaged, and has no say. All the others must fit one way.

mod header;

use std::cmp::Reverse;

pub(super) use header::{Header, is_numbering};

use super::legend::{Convention, MoverRule};
use super::{Claims, Fault, Layout, Position, ReadError, Remedy, Result};
use crate::text::row::Row;
use crate::{Board, Side};

/// Each way in which cells can run. The other layouts only add what a flag or a plane means.
const LAYOUTS: [Layout; 5] =
    [Layout::Kaggle, Layout::PettingZoo, Layout::BottomFirst, Layout::Columns, Layout::Transposed];
/// Rows that suggest more layouts and signs than this have no one way.
const MOST_TRIALS: usize = 64;

#[derive(Clone)]
pub(super) struct Table {
    pub header: Header,
    pub first_rows: Vec<Row>,
    /// `None` for a table of moves, and an error if no row can be read.
    pub convention: Result<Option<Convention>>,
}

impl Table {
    pub fn new(header: Header) -> Self {
        Self { header, first_rows: Vec::new(), convention: Ok(None) }
    }

    /// Settles the convention with `rows` among the first, unless that would change an answer.
    pub fn learn_from(&mut self, rows: Vec<Row>) {
        if self.first_rows.is_empty() {
            self.header.add_unnamed_index(&rows);
        }
        let before = self.clone();
        self.first_rows.extend(rows);
        self.convention = decide(&self.header, &self.first_rows);
        let board = |table: &Self, row| Some(table.read(row, &Claims::default()).ok()?.board);
        let changes = |row| board(&before, row).is_some_and(|old| board(self, row) != Some(old));
        if before.first_rows.iter().any(changes) {
            self.convention = before.convention;
        }
    }

    pub fn read(&self, row: &Row, captions: &Claims) -> Result<Position> {
        let convention = self.convention.clone()?;
        self.header.read(row, Claims { convention, ..captions.clone() })
    }
}

/// A convention, and what it makes of each row.
struct Trial {
    way: Convention,
    reads: Vec<Result<Position>>,
}

impl Trial {
    fn new(way: Convention, header: &Header, rows: &[Row]) -> Self {
        let claims = Claims { convention: Some(way), ..Claims::default() };
        let read = |row| header.read(row, claims.clone()).map_err(|e| e.at(row.line));
        Self { way, reads: rows.iter().map(read).collect() }
    }

    fn boards(&self) -> impl Iterator<Item = Option<&Board>> {
        self.reads.iter().map(|read| read.as_ref().ok().map(Position::board))
    }

    fn errors(&self) -> impl Iterator<Item = &ReadError> {
        self.reads.iter().filter_map(|read| read.as_ref().err())
    }

    fn count(&self) -> usize {
        self.boards().flatten().count()
    }

    /// The line of the first row that it cannot read though a rival can.
    fn misfit(&self, rivals: &[Self]) -> Option<usize> {
        let is_sound = |row: usize| rivals.iter().any(|rival| rival.reads[row].is_ok());
        let mut reads = self.reads.iter().enumerate();
        reads.find_map(|(row, read)| Some(read.as_ref().err().filter(|_| is_sound(row))?.line()))
    }
}

/// The trials that fit every sound row. If any of those is `usual`, the others are left out.
fn fitting(trials: &[Trial], usual: impl Fn(Convention) -> bool) -> Vec<&Trial> {
    let mut fitting = Vec::from_iter(trials.iter().filter(|trial| trial.misfit(trials).is_none()));
    if fitting.iter().any(|trial| usual(trial.way)) {
        fitting.retain(|trial| usual(trial.way));
    }
    fitting
}

fn decide(header: &Header, rows: &[Row]) -> Result<Option<Convention>> {
    let trial = |way| Trial::new(way, header, rows);
    let plain = trial(Convention::default());
    let spoils_table =
        |error: &&ReadError| !header.has_position() || error.fault() == Fault::CountsFromZero;
    let games = plain.reads.iter().flatten().filter(|read| read.legend.is_none()).count();
    if let Some(error) = plain.errors().find(spoils_table) {
        return Err(error.clone());
    } else if 2 * games >= rows.len() || header.names_moves() {
        return Ok(None);
    }
    let mut trials: Vec<Trial> = Vec::new();
    for start in 0..=header.spare_columns(&rows[0]).min(2) {
        for layout in header.options.layout.as_ref().map_or(&LAYOUTS[..], std::slice::from_ref) {
            let way = Convention { start, layout: Some(*layout), ..plain.way };
            for legend in trial(way).reads.into_iter().filter_map(|read| read.ok()?.legend) {
                let way = Convention { legend: Some(*legend), ..way };
                if trials.len() < MOST_TRIALS && trials.iter().all(|tried| tried.way != way) {
                    trials.push(trial(way));
                }
            }
        }
    }
    if trials.is_empty() {
        return Ok(None);
    }
    let way = settle_cells(trials, header, rows)?;
    let mover_rule = settle_mover(way, header, rows)?;
    Ok(Some(Convention { mover_rule, ..way }))
}

/// Where the cells start, the order in which they run, and what their signs mean.
fn settle_cells(mut trials: Vec<Trial>, header: &Header, rows: &[Row]) -> Result<Convention> {
    // Some kinds of row have an order of their own, which shows when no layout is given.
    let suits_rows = |trial: &Trial| {
        let own = Trial::new(Convention { layout: None, ..trial.way }, header, rows);
        trial.boards().zip(&own.reads).all(|(board, own)| match own {
            Ok(own) => board.is_none_or(|board| *board == own.board),
            Err(error) => board.is_none() || error.fault() == Fault::Ambiguous,
        })
    };
    // Beside a lone row's cells, a single number may be its index or its label.
    let shows_start = rows.len() > 1 || header.spare_columns(&rows[0]) > 1;
    let usual_start = usize::from(shows_start && header.has_index(rows));
    trials.sort_by_cached_key(|t| (Reverse(t.count()), !suits_rows(t), t.way.start != usual_start));
    let best = trials[0].way;
    let refuse = |cause: &str, ways: &[Convention]| {
        let mut layouts = Vec::from_iter(ways.iter().filter_map(|way| way.layout));
        layouts.dedup();
        Err(ReadError::ambiguous(cause, Remedy::Layout(layouts)))
    };
    if header.options.layout.is_some() {
        return Ok(best);
    } else if 2 * trials[0].count() < rows.len() {
        let fault = trials[0].errors().next().map(ReadError::cause).unwrap_or_default();
        return refuse(&format!("most of this table's first rows are refused: {fault}"), &[best]);
    } else if !suits_rows(&trials[0]) {
        let cause = "these cells are not in the order that their names or signs suggest";
        return refuse(cause, &[best]);
    }
    trials.retain(suits_rows);
    let fitting = fitting(&trials, |way| shows_start && way.start == usual_start);
    let Some(first) = fitting.first() else {
        let line = trials[0].misfit(&trials).unwrap_or_default();
        let cause = "has another layout or other signs than the rest of its table";
        return refuse(&format!("line {line} {cause}"), &[best]);
    };
    match fitting.iter().find(|other| other.boards().ne(first.boards())) {
        Some(other) => refuse("these cells make legal boards in two ways", &[first.way, other.way]),
        None => Ok(first.way),
    }
}

fn settle_mover(way: Convention, header: &Header, rows: &[Row]) -> Result<MoverRule> {
    let legend = way.legend.expect("the cells are settled");
    let mut unflagged = header.clone();
    unflagged.options.to_move = None;
    let trial = |mover_rule| Trial::new(Convention { mover_rule, ..way }, &unflagged, rows);
    let refuse = |cause: &str| Err(ReadError::ambiguous(cause, legend.mover_remedy()));
    let [stated, counted] = [MoverRule::Stated, MoverRule::Counted].map(trial);
    let confirmed = stated.boards().zip(counted.boards()).filter_map(|(a, b)| a.and(b)).count();
    let is_misnamed = 2 * confirmed < counted.count();
    if header.options.to_move.is_some() {
        return Ok(if is_misnamed { MoverRule::Counted } else { MoverRule::Stated });
    } else if is_misnamed {
        return refuse("this table's column for the mover disagrees with the disc counts");
    }
    let mut trials = Vec::from_iter(Side::BOTH.map(MoverRule::Starts).map(trial));
    trials.extend(legend.is_numeric().then(|| trial(MoverRule::AlwaysX)));
    // With no name, the second player's number after the cells may be the mover's.
    let may_name_mover =
        |row: &Row| header.spare_columns(row) > 0 && matches!(row.cells()[..], [.., "2" | "-1"]);
    let has_custom = legend.says_who_starts() && !rows.iter().any(may_name_mover);
    let is_stated = stated.misfit(&trials).is_none();
    match &fitting(&trials, |way| has_custom && way.mover_rule == MoverRule::Starts(Side::X))[..] {
        [only] if !is_stated || stated.count() == confirmed => Ok(only.way.mover_rule),
        _ if is_stated => Ok(MoverRule::Stated),
        [first, others @ ..] if others.iter().all(|other| other.boards().eq(first.boards())) => {
            Ok(first.way.mover_rule)
        }
        // A lone row may have a caption, and otherwise gives its own refusal.
        _ if rows.len() == 1 => Ok(MoverRule::Stated),
        [] => refuse("this table's first rows were not all started by the same side"),
        _ => refuse("this table's first rows do not show who moves when the counts are equal"),
    }
}
