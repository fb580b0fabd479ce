//! The saved-game file. `docs/playing.md` describes it.

use std::collections::BTreeMap;
use std::fmt;
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use connect4_core::format::{self, Format, Options};
use connect4_core::text::{Lines, quote};
use connect4_core::{Board, Column, Game, Side, Size};

use super::Seat;

const HEADER: &str = "connect4 game";
const VERSION: u32 = 1;
const KEYS: [&str; 8] = ["rows", "cols", "connect", "first", "start", "moves", "x", "o"];
/// The longest game on the largest board takes about 3 KB.
const FILE_LIMIT: u64 = 64 << 10;

/// A game and who was playing it. `Display` gives the text of its file.
#[derive(Clone, Debug)]
pub struct SavedGame {
    game: Game,
    seats: [Seat; 2],
    comment: String,
}

/// Why a saved game cannot be read.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum LoadError {
    /// The file could not be read.
    #[error("{0}")]
    Io(#[from] io::Error),
    /// The text is some other kind of file.
    #[error("this is not a saved game, which starts with `{HEADER} {VERSION}`")]
    NotASavedGame,
    /// A saved game, but with a mistake. The message names it.
    #[error("{0}")]
    Invalid(String),
    /// Text that is no saved game is no position either.
    #[error("line {}: {}", .0.line(), .0)]
    Position(#[source] format::ReadError),
}

impl SavedGame {
    /// `seats` are X's and O's.
    pub fn new(game: Game, seats: [Seat; 2]) -> Self {
        Self { game, seats, comment: String::new() }
    }

    /// Ends the file with `text` as a `#` comment, which reading passes over.
    #[must_use]
    pub fn with_comment(self, text: &str) -> Self {
        Self { comment: text.to_owned(), ..self }
    }

    /// The game, with its history.
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// Who played `side`.
    pub fn seat(&self, side: Side) -> &Seat {
        &self.seats[side.index()]
    }

    /// Writes the file. A failure leaves any earlier file as it was.
    pub fn save(&self, path: &Path) -> io::Result<()> {
        crate::platform::atomic::write(path, self.to_string().as_bytes())
    }

    /// Like [`save`](Self::save), but fails with [`io::ErrorKind::AlreadyExists`] rather than
    /// replace a file.
    pub fn save_new(&self, path: &Path) -> io::Result<()> {
        crate::platform::atomic::create(path, self.to_string().as_bytes())
    }

    /// Reads a file.
    pub fn load(path: &Path) -> Result<Self, LoadError> {
        Self::read(File::open(path)?)
    }

    /// Reads the text of a file.
    pub fn read(input: impl Read) -> Result<Self, LoadError> {
        let fields = Fields::read(input)?;
        let number = |key| {
            fields.parse(key, |text| {
                text.parse().map_err(|_| format!("{} is not a number", quote(text)))
            })
        };
        let size = Size::new(number("rows")?, number("cols")?, number("connect")?);
        let size = size.map_err(|error| LoadError::Invalid(error.to_string()))?;
        let first =
            fields.parse("first", |text| Side::from_name(text).ok_or("it must be X or O"))?;
        let start = match fields.0.contains_key("start") {
            true => fields.parse("start", |text| read_start(text, size, first))?,
            false => Board::new(size, first),
        };
        let game = fields.parse("moves", |text| replay(start, text))?;
        Ok(Self::new(game, [fields.parse("x", str::parse)?, fields.parse("o", str::parse)?]))
    }
}

impl fmt::Display for SavedGame {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (start, size) = (self.game.start(), self.game.board().size());
        writeln!(f, "{HEADER} {VERSION}")?;
        writeln!(f, "rows: {}\ncols: {}\nconnect: {}", size.rows(), size.cols(), size.connect())?;
        writeln!(f, "first: {}", start.first())?;
        if start.ply() > 0 {
            let discs =
                |column| start.discs(column).map(|side| side.to_string()).collect::<String>();
            writeln!(f, "start: {}", size.columns().map(discs).collect::<Vec<_>>().join("/"))?;
        }
        let moves: String = self.game.moves().iter().map(|column| format!(" {column}")).collect();
        // The seats come last, so that a file cut off among the moves is seen to be incomplete.
        // They spell out every weight, so that new defaults do not change a saved player.
        writeln!(f, "moves:{moves}\nx: {:#}\no: {:#}", self.seats[0], self.seats[1])?;
        self.comment.split_terminator(['\r', '\n']).try_for_each(|line| writeln!(f, "# {line}"))
    }
}

/// Each key's line number and value.
struct Fields(BTreeMap<&'static str, (usize, String)>);

impl Fields {
    fn read(input: impl Read) -> Result<Self, LoadError> {
        let mut input = input.take(FILE_LIMIT);
        let lines = Lines::new(&mut input).collect::<io::Result<Vec<_>>>()?;
        let mut lines = (1..)
            .zip(lines.iter().map(|line| line.trim()))
            .filter(|(_, line)| !line.is_empty() && !line.starts_with('#'));
        // A title may stand above the header, but nothing that could be a setting.
        let mut top = lines.by_ref().take(4).take_while(|(_, line)| split(line).is_none());
        let version = top.find_map(|(_, line)| {
            line.to_lowercase().strip_prefix(HEADER)?.trim().parse::<u32>().ok()
        });
        match version.ok_or(LoadError::NotASavedGame)? {
            VERSION if input.limit() == 0 => {
                return Err(LoadError::Invalid("the file is over the limit of 64 KiB".to_owned()));
            }
            VERSION => {}
            other => {
                return Err(LoadError::Invalid(format!(
                    "this game has format version {other}, but this release reads {VERSION}"
                )));
            }
        }
        let mut fields = BTreeMap::new();
        for (number, line) in lines {
            let invalid =
                |cause| LoadError::Invalid(format!("line {number}: {} {cause}", quote(line)));
            let (key, value) =
                split(line).ok_or_else(|| invalid(format!("sets none of {}", KEYS.join(", "))))?;
            if fields.insert(key, (number, value.to_owned())).is_some() {
                return Err(invalid(format!("sets `{key}` a second time")));
            }
        }
        Ok(Self(fields))
    }

    fn parse<T, E: fmt::Display>(
        &self,
        key: &str,
        parse: impl FnOnce(&str) -> Result<T, E>,
    ) -> Result<T, LoadError> {
        let missing =
            || LoadError::Invalid(format!("the `{key}:` line is missing; is the file cut off?"));
        let (number, value) = self.0.get(key).ok_or_else(missing)?;
        parse(value).map_err(|cause| LoadError::Invalid(format!("line {number}: {key}: {cause}")))
    }
}

/// The key and value of a `key: value` line.
fn split(line: &str) -> Option<(&'static str, &str)> {
    let (key, value) = line.split_once(':')?;
    let key = KEYS.into_iter().find(|known| known.eq_ignore_ascii_case(key.trim()))?;
    let value = value.trim();
    Some((key, value.strip_prefix('"').and_then(|inner| inner.strip_suffix('"')).unwrap_or(value)))
}

fn read_start(text: &str, size: Size, first: Side) -> Result<Board, String> {
    let discs = text.chars().filter(char::is_ascii_alphabetic).count();
    let to_move = if discs % 2 == 0 { first } else { first.opponent() };
    let lines = format!("{}\n{to_move}", text.replace('/', "\n"));
    let position = format::parse(&lines, Options::new(size).format(Some(Format::Columns)));
    position.map(|position| *position.board()).map_err(|error| error.to_string())
}

fn replay(start: Board, text: &str) -> Result<Game, String> {
    let mut moves: Vec<_> =
        text.split([' ', ',', ';', '\t']).filter(|piece| !piece.is_empty()).collect();
    if start.size().cols() <= 9 {
        moves = moves.into_iter().flat_map(|run| run.split_inclusive(|_| true)).collect();
    }
    let mut game = Game::new(start);
    for (number, text) in (1..).zip(moves) {
        let refuse = |cause: &dyn fmt::Display| format!("move {number} ({}): {cause}", quote(text));
        let column = text
            .parse()
            .ok()
            .and_then(Column::from_number)
            .ok_or_else(|| refuse(&"not a column number"))?;
        game.play(column).map_err(|error| refuse(&error))?;
    }
    Ok(game)
}
