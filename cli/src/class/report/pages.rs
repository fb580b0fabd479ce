//! What the report's pages say. Their templates escape all of it.

use std::time::Duration;

use anyhow::Result;
use askama::Template;
use connect4_arena::{Fault, Played};
use connect4_core::format::Format;
use connect4_core::text::{count, joined};
use connect4_core::{Board, Column, Game, Side, Size, Voice};
use serde_json::json;

use super::lessons::{Lesson, Lessons};
use super::rows::Row;
use crate::class::printable_lines;
use crate::referee::{Outcome, Spool, SpooledGame};

/// The terms that a command must be given, to ask a position as the tournament did.
#[derive(Clone, Copy)]
pub(super) struct Repeater {
    pub size: Size,
    pub time_limit: Duration,
}

impl Repeater {
    /// It names the entry's file alone, as its student has it.
    fn command(self, path: &str, position: Option<&Game>) -> String {
        let name = super::file_name(path.as_ref());
        let mut words = vec!["connect4".to_owned(), "try".to_owned(), format!("./{name}")];
        if let Some(game) = position {
            let text = game.move_string().unwrap_or_else(|| Format::Columns.write(game));
            words.extend(["--position".to_owned(), text]);
        }
        let mut command = shell_words::join(words);
        let size = self.size;
        if size != Size::STANDARD {
            command += &format!(
                " --rows {} --cols {} --connect {}",
                size.rows(),
                size.cols(),
                size.connect()
            );
        }
        if self.time_limit != Duration::from_secs(1) {
            command += &format!(" --time-limit {}", self.time_limit.as_secs_f64());
        }
        printable_lines(&command)
    }
}

#[derive(Template)]
#[template(path = "index.html")]
pub(super) struct IndexPage<'a> {
    rows: &'a [Row],
    caveat: Option<&'a str>,
    summary: String,
    has_ratings: bool,
    /// Each player, and what it took from each of them.
    cross_table: Vec<(&'a Row, Vec<Option<String>>)>,
}

impl<'a> IndexPage<'a> {
    pub(super) fn new(
        rows: &'a [Row],
        outcome: &Outcome,
        terms: Repeater,
        caveat: Option<&'a str>,
    ) -> Self {
        let standings = &outcome.standings;
        let players = || rows.iter().filter_map(|row| Some((row, row.place?)));
        let line = |(row, own): (&'a Row, usize)| {
            let cell = |other: usize| {
                format!("{}–{}", standings.won[own][other], standings.won[other][own])
            };
            (row, players().map(|(_, other)| (other != own).then(|| cell(other))).collect())
        };
        let [games, entrants] =
            [count(standings.games(), "game"), count(players().count(), "player")];
        let seconds = terms.time_limit.as_secs_f64();
        let mut sentences = vec![format!(
            "{games} among {entrants}, on {}, with {seconds} s for a move.",
            terms.size
        )];
        sentences.extend(outcome.contest.openings_in_words(standings));
        sentences.extend(standings.repeats_in_words());
        let has_ratings = rows.iter().any(|row| row.rating.is_some());
        Self {
            rows,
            caveat,
            summary: sentences.join(" "),
            has_ratings,
            cross_table: players().map(line).collect(),
        }
    }
}

#[derive(Template)]
#[template(path = "entry.html")]
pub(super) struct EntryPage<'a> {
    row: &'a Row,
    caveat: Option<&'a str>,
    /// The command that checks it, if it is an entry.
    check: Option<String>,
    forfeits: Vec<Forfeit<'a>>,
    /// `None` if none of its moves was reviewed.
    worst: Option<Vec<WorstMove<'a>>>,
    games: Vec<GameLine<'a>>,
}

struct Forfeit<'a> {
    opponent: &'a Row,
    cause: String,
    board: String,
    input: String,
    stdout: String,
    stderr: String,
    command: Option<String>,
}

struct WorstMove<'a> {
    opponent: &'a Row,
    title: String,
    board: String,
    words: String,
}

struct GameLine<'a> {
    opponent: &'a Row,
    role: String,
    result: &'static str,
    board: String,
}

/// What `report.js` draws: the discs of `start`, and then `moves`. The `marks` are a move that was played, and better ones.
fn board_data(start: &Board, moves: &[Column], marks: Option<(Column, &[Column])>) -> String {
    let indexes = |columns: &[Column]| Vec::from_iter(columns.iter().map(|column| column.index()));
    let columns =
        Vec::from_iter(start.size().columns().map(|column| joined(start.discs(column), "")));
    let data = json!({
        "rows": start.size().rows(),
        "columns": columns,
        "mover": start.to_move().to_string(),
        "moves": indexes(moves),
        "played": marks.map(|(played, _)| played.index()),
        "better": indexes(marks.map_or(&[], |(_, better)| better)),
    });
    data.to_string()
}

fn result(played: &Played, side: Side, counts: bool) -> &'static str {
    match (played.winner().map(|winner| winner == side), &played.forfeit) {
        _ if !counts => "A repeat, which does not count",
        (Some(true), None) => "Won",
        (Some(true), Some(_)) => "Won by forfeit",
        (Some(false), None) => "Lost",
        (Some(false), Some(_)) => "Forfeited",
        (None, _) => "Drawn",
    }
}

impl<'a> EntryPage<'a> {
    pub(super) fn new(
        row: &'a Row,
        rows: &'a [Row],
        spool: &mut Spool,
        lessons: &Lessons,
        repeater: Repeater,
        caveat: Option<&'a str>,
    ) -> Result<Self> {
        let check = row.path.as_ref().map(|path| repeater.command(path, None));
        let mut page =
            Self { row, caveat, check, forfeits: Vec::new(), worst: None, games: Vec::new() };
        let Some(place) = row.place else { return Ok(page) };
        let row_at = |place| rows.iter().find(|row| row.place == Some(place)).unwrap_or(row);
        for game in spool.games(Some(place))? {
            let SpooledGame { players, counts, played } = game?;
            let side = if players[0] == place { Side::X } else { Side::O };
            let opponent = row_at(players[side.opponent().index()]);
            let game = &played.game;
            let order = if game.board().first() == side { "first" } else { "second" };
            let board = board_data(game.start(), &game.moves(), None);
            page.games.push(GameLine {
                opponent,
                role: format!("{side}, {order}"),
                result: result(&played, side, counts),
                board,
            });
            if let Some(fault) =
                played.forfeit.as_ref().filter(|_| counts && game.board().to_move() == side)
            {
                let command = row.path.as_ref().map(|path| repeater.command(path, Some(game)));
                page.forfeits.push(Forfeit::new(opponent, game, fault, command));
            }
        }
        let worst = |lesson: &Lesson| WorstMove::new(row_at(lesson.opponent), lesson);
        page.worst = lessons.get(&place).map(|own| own.iter().map(worst).collect());
        Ok(page)
    }
}

impl<'a> Forfeit<'a> {
    fn new(opponent: &'a Row, game: &Game, fault: &Fault, command: Option<String>) -> Self {
        Self {
            opponent,
            cause: fault.cause.clone(),
            board: board_data(game.board(), &[], None),
            input: Format::Columns.write(game),
            stdout: printable_lines(&fault.output.stdout),
            stderr: printable_lines(&fault.output.stderr),
            command,
        }
    }
}

impl<'a> WorstMove<'a> {
    fn new(opponent: &'a Row, Lesson { played, .. }: &Lesson) -> Self {
        let voice = Voice::default();
        let mut words =
            format!("{} {}.", played.name(voice), played.flaw(voice).unwrap_or_default());
        words.extend(played.why.as_ref().map(|why| format!(" {}", why.short_as(voice))));
        let board = board_data(&played.board, &[], Some((played.column, played.best_columns())));
        Self { opponent, title: played.title(voice), board, words }
    }
}
