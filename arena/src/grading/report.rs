//! A player's grades, by phase and by theme.

use std::collections::BTreeMap;
use std::fmt;

use connect4_coach::review::{Grade, Marks};
use connect4_coach::why::Theme;
use connect4_core::text::count;
use connect4_core::{Base, Board, Cell, Column, Voice};
use serde_json::{Value, json};

use super::{GradedMove, Strength};

/// How many of the worst moves a report keeps.
const WORST: usize = 5;

/// A third of a game, by the share of the board that is filled.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, strum::IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
#[allow(missing_docs)]
pub enum Phase {
    Opening,
    Middle,
    Ending,
}

impl Phase {
    const ALL: [Self; 3] = [Self::Opening, Self::Middle, Self::Ending];

    fn of(board: &Board) -> Self {
        Self::ALL[(3 * board.ply() / board.size().cells()).min(2)]
    }

    fn name(self) -> &'static str {
        self.into()
    }
}

/// A player's grades, added up. `Display` gives them as a table.
#[derive(Clone, Debug, Default)]
pub struct Report {
    /// Over all the moves that could be graded.
    pub marks: Marks,
    /// The moves that could not be, within the limits.
    pub unknown: usize,
    /// The positions in which the player gave no legal move. Each counts as a critical one, failed.
    pub illegal: usize,
    /// By phase.
    pub phases: BTreeMap<Phase, Marks>,
    /// The critical moves, by what each position tests.
    pub themes: BTreeMap<Theme, Marks>,
    /// The gravest errors, worst first.
    pub worst: Vec<GradedMove>,
    /// The level that it plays like, if it has played the ladder.
    pub strength: Option<Strength>,
    /// How often each cause left it with no legal move.
    pub faults: BTreeMap<String, usize>,
}

impl Report {
    /// Counts a move.
    pub fn add(&mut self, graded: GradedMove) {
        let played = &graded.played;
        self.unknown += usize::from(played.grade().is_none());
        self.marks.add(played);
        self.phases.entry(Phase::of(&played.board)).or_default().add(played);
        if let Some(theme) = graded.theme {
            self.themes.entry(theme).or_default().add(played);
        }
        let is_new = self.worst.iter().all(|other| other.played.board != played.board);
        if played.grade().is_some_and(Grade::is_error) && is_new {
            self.worst.push(graded);
            self.worst.sort_by_key(|graded| std::cmp::Reverse(graded.gravity()));
            self.worst.truncate(WORST);
        }
    }

    /// Counts a position in which the player gave no legal move, which forfeits a game.
    pub fn add_illegal(&mut self, board: &Board) {
        self.illegal += 1;
        for marks in [&mut self.marks, self.phases.entry(Phase::of(board)).or_default()] {
            marks.moves += 1;
            marks.critical += 1;
        }
    }

    /// Counts a cause for which the player gave no legal move, in a position or in a game.
    pub fn add_fault(&mut self, cause: String) {
        *self.faults.entry(cause).or_default() += 1;
    }

    /// The commonest first.
    fn commonest_faults(&self) -> Vec<(&String, &usize)> {
        let mut faults = Vec::from_iter(&self.faults);
        faults.sort_by_key(|&(_, times)| std::cmp::Reverse(times));
        faults.truncate(WORST);
        faults
    }

    /// The phases of which the report says nothing.
    fn ungraded_phases(&self) -> Vec<&'static str> {
        let is_ungraded = |phase: &Phase| self.phases.get(phase).is_none_or(|own| own.moves == 0);
        Phase::ALL.into_iter().filter(is_ungraded).map(Phase::name).collect()
    }

    /// The report as `connect4 grade --json` prints it, with columns counted from `base`.
    pub fn to_json(&self, base: Base) -> Value {
        let marks = |marks: &Marks| {
            json!({
                "positions": marks.moves,
                "perfect": marks.perfect_share(),
                "perfect_interval": marks.perfect_interval(),
                "critical": marks.critical,
                "kept": marks.kept_share(),
                "kept_interval": marks.kept_interval(),
            })
        };
        let number = |column: &Column| base.number(*column);
        let error = |GradedMove { played, moves, .. }: &GradedMove| {
            json!({
                "moves": moves,
                "board": played.board.to_string(),
                "column": number(&played.column),
                "best": played.judgement.as_ref().map(|judgement| judgement.best.iter().map(number).collect::<Vec<_>>()),
                "grade": played.grade(),
                "theme": played.why.as_ref().map(|why| why.theme),
                "why": played.why.as_ref().map(|why| &why.text),
            })
        };
        let mut object = marks(&self.marks);
        object["level"] = json!(self.strength.map(|strength| strength.level));
        object["level_interval"] = json!(self.strength.map(|strength| strength.interval));
        object["elo"] = json!(self.strength.map(|strength| strength.elo));
        object["games"] = json!(self.strength.map_or(0, |strength| strength.games));
        object["faults"] = json!(BTreeMap::from_iter(self.commonest_faults()));
        object["unknown"] = json!(self.unknown);
        object["ungraded_phases"] = json!(self.ungraded_phases());
        object["illegal"] = json!(self.illegal);
        object["phases"] =
            self.phases.iter().map(|(phase, own)| (phase.name(), marks(own))).collect();
        object["themes"] =
            self.themes.iter().map(|(theme, own)| (theme.name(), marks(own))).collect();
        object["worst"] = self.worst.iter().map(error).collect();
        object
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let percent = |share: Option<f64>, interval: Option<[f64; 2]>| match share.zip(interval) {
            Some((share, [low, high])) => {
                format!("{:.1}% ({:.0}-{:.0})", 100.0 * share, 100.0 * low, 100.0 * high)
            }
            None => "-".to_owned(),
        };
        let row = |name: &str, [moves, perfect, critical, kept]: [&dyn fmt::Display; 4]| {
            format!("{name:16} {moves:>6} {perfect:>17} {critical:>9} {kept:>17}")
        };
        f.write_str(&row("", [&"moves", &"perfect (95%)", &"critical", &"kept (95%)"]))?;
        let phases = self.phases.iter().map(|(phase, marks)| (phase.name(), marks));
        let themes = self.themes.iter().map(|(theme, marks)| (theme.name(), marks));
        for (name, marks) in [("all", &self.marks)].into_iter().chain(phases).chain(themes) {
            let perfect = percent(marks.perfect_share(), marks.perfect_interval());
            let kept = percent(marks.kept_share(), marks.kept_interval());
            write!(f, "\n{}", row(name, [&marks.moves, &perfect, &marks.critical, &kept]))?;
        }
        if self.illegal > 0 {
            write!(f, "\nPositions with no legal move given: {}", self.illegal)?;
        }
        if self.unknown > 0 {
            write!(f, "\nMoves not solved in time: {}", self.unknown)?;
        }
        for (cause, &times) in self.commonest_faults() {
            write!(f, "\nNo legal move, {}: {cause}", count(times, "time"))?;
        }
        if let Some(strength) = self.strength {
            write!(f, "\n{strength}")?;
        }
        let ungraded = self.ungraded_phases();
        if !ungraded.is_empty() {
            write!(f, "\nPhases with no graded move: {}", ungraded.join(", "))?;
        }
        for GradedMove { played, moves, .. } in &self.worst {
            let place = match moves.as_deref() {
                None => format!("\n{}", played.board),
                Some("") => " the empty board, ".to_owned(),
                Some(moves) => format!(" `{moves}`, "),
            };
            let cell = Cell { column: played.column, row: played.board.height(played.column) };
            let short = played.why.as_ref().map(|why| why.short.clone());
            let reason = short.or_else(|| played.reason(Voice::default()));
            write!(f, "\n\nIn{place}it played {cell}. {}", reason.unwrap_or_default())?;
        }
        Ok(())
    }
}
