//! The saved-game file. `docs/formats.md` describes it.

use std::fmt;
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;
use std::str::FromStr;

use connect4_coach::review::Review;
use connect4_core::format::{self, Format, Options};
use connect4_core::text::{count, joined, quote};
use connect4_core::{Board, Column, Game, Side, Size, Voice};
use connect4_files::FileKind;
use connect4_solver::Verdict;

use super::fields::{END, FILE_LIMIT, Fields, HEADER, LATEST_VERSION, LoadError, VARIATION};
use super::forfeit::result;
use super::{Forfeit, Seat};

const OPENING: &str = "Opening: ";
const FILE: FileKind = FileKind {
    name: "a saved game",
    includes: |file| {
        !matches!(SavedGame::read(file), Err(LoadError::NotASavedGame | LoadError::Io(_)))
    },
};

/// A game and who was playing it. `Display` gives the text of its file.
#[derive(Clone, Debug)]
pub struct SavedGame {
    pub game: Game,
    /// X's and O's.
    pub seats: [Seat; 2],
    /// Whether those made its moves. The moves of a paste or a link were made by nobody knows whom.
    pub has_players: bool,
    /// The other lines, each of legal moves from the game's start.
    pub variations: Vec<Vec<Column>>,
    pub forfeit: Option<Forfeit>,
    /// How many of its moves were given, and not chosen by the players.
    pub opening: usize,
    /// Lines for the end of the file, which reading passes over.
    pub comments: Vec<String>,
}

impl SavedGame {
    pub fn new(game: Game, seats: [Seat; 2]) -> Self {
        Self {
            game,
            seats,
            has_players: true,
            variations: Vec::new(),
            forfeit: None,
            opening: 0,
            comments: Vec::new(),
        }
    }

    /// A game of which nothing is known but its moves.
    pub fn without_players(game: Game) -> Self {
        Self { has_players: false, ..Self::new(game, [Seat::Human, Seat::Human]) }
    }

    /// Who won, over the board or by a forfeit.
    pub fn winner(&self) -> Option<Side> {
        self.game.board().winner().or_else(|| Some(self.forfeit.as_ref()?.side.opponent()))
    }

    /// Who played, if that is known, and how it ended: `X (human) against O (level:3): X won.`
    pub fn describe(&self, voice: Voice) -> String {
        let [x, o] = Side::BOTH.map(|side| format!("{} ({})", voice.side(side), self.seat(side)));
        let result = result(self.game.board(), self.forfeit.as_ref(), voice);
        if self.has_players {
            format!("{x} against {o}: {result}.")
        } else {
            format!("Result: {result}.")
        }
    }

    /// The sentences that close its `review`.
    pub fn story(&self, review: &Review, voice: Voice) -> Vec<String> {
        let mut story = vec![self.describe(voice)];
        if self.opening > 0 {
            story.push(format!("It began from an opening of {}.", count(self.opening, "disc")));
        }
        story.extend(self.decision(review, voice));
        story
    }

    /// What decided it, by its `review`. No move decides a forfeit, unless that is a lost side's resignation.
    pub fn decision(&self, review: &Review, voice: Voice) -> Option<String> {
        let Some(forfeit) = &self.forfeit else { return Some(review.summary(voice)) };
        let last = review.moves().last().filter(|_| forfeit.is_resignation())?;
        let for_mover = last.outcome()?;
        let verdict = if last.board.to_move() == forfeit.side { for_mover } else { -for_mover };
        Some(match verdict {
            Verdict::Loss => review.summary(voice),
            _ => format!("{} could still {verdict} with best play.", voice.side(forfeit.side)),
        })
    }

    pub fn seat(&self, side: Side) -> &Seat {
        &self.seats[side.index()]
    }

    /// Writes the file, which replaces only another saved game. A failure leaves that as it was.
    pub fn save(&self, path: &Path) -> io::Result<()> {
        FILE.write(path, &self.to_bytes()?)
    }

    /// Like [`save`](Self::save), for a user who has said that any file at `path` may be replaced.
    pub fn save_over(&self, path: &Path) -> io::Result<()> {
        FileKind::ANY.write(path, &self.to_bytes()?)
    }

    /// Like [`save`](Self::save), but fails with [`io::ErrorKind::AlreadyExists`] rather than
    /// replace a file.
    pub fn save_new(&self, path: &Path) -> io::Result<()> {
        connect4_files::create(path, &self.to_bytes()?)
    }

    /// The contents of its file, unless that would be too long to be read again.
    pub fn to_bytes(&self) -> io::Result<Vec<u8>> {
        let bytes = self.to_string().into_bytes();
        if bytes.len() as u64 >= FILE_LIMIT {
            return Err(io::Error::other("it would be over the limit of 1 MiB; delete some lines"));
        }
        Ok(bytes)
    }

    pub fn load(path: &Path) -> Result<Self, LoadError> {
        Self::read(File::open(path)?)
    }

    pub fn read(input: impl Read) -> Result<Self, LoadError> {
        Self::of_fields(&Fields::read(input)?)
    }

    fn of_fields(fields: &Fields) -> Result<Self, LoadError> {
        let number = |key| fields.one(key, &read_number);
        let size = Size::new(number("rows")?, number("cols")?, number("connect")?);
        let size = size.map_err(|error| LoadError::Invalid(error.to_string()))?;
        let side = |text: &str| Side::from_name(text).ok_or("it must be X or O".to_owned());
        let first = fields.one("first", &side)?;
        let start = fields.all("start", &|text| read_start(text, size, first))?.pop();
        let start = start.unwrap_or(Board::new(size, first));
        let game = fields.one("moves", &|text| replay(start, text))?;
        let seat = |text: &str| Seat::from_str(text).map_err(|error| error.to_string());
        let seats = [fields.one("x", &seat)?, fields.one("o", &seat)?];
        let variations = fields.all(VARIATION, &|text| Ok(replay(start, text)?.moves()))?;
        let forfeit = Forfeit::in_comments(&fields.comments).filter(|_| !game.board().is_over());
        let opening =
            |comment: &String| comment.strip_prefix(OPENING)?.split(' ').next()?.parse().ok();
        let opening = fields.comments.iter().find_map(opening).unwrap_or(0);
        Ok(Self { variations, forfeit, opening, ..Self::new(game, seats) })
    }
}

/// Reads text that is in memory already, and so has no limit on its length.
impl FromStr for SavedGame {
    type Err = LoadError;

    fn from_str(text: &str) -> Result<Self, LoadError> {
        Self::of_fields(&Fields::of_lines(&Vec::from_iter(text.lines().map(str::to_owned)))?)
    }
}

impl fmt::Display for SavedGame {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let start = self.game.start();
        let size = start.size();
        let version = if self.variations.is_empty() { 1 } else { LATEST_VERSION };
        writeln!(f, "{HEADER} {version}")?;
        writeln!(f, "rows: {}\ncols: {}\nconnect: {}", size.rows(), size.cols(), size.connect())?;
        writeln!(f, "first: {}", start.first())?;
        if start.ply() > 0 {
            let columns = size.columns().map(|column| joined(start.discs(column), ""));
            writeln!(f, "start: {}", joined(columns, "/"))?;
        }
        let listed = |moves: &[Column]| joined(moves.iter().map(|column| format!(" {column}")), "");
        let moves = listed(&self.game.moves());
        // The seats come last, so that a file cut off among the moves is seen to be incomplete.
        // They spell out every weight, so that new defaults do not change a saved player.
        writeln!(f, "moves:{moves}\nx: {:#}\no: {:#}", self.seats[0], self.seats[1])?;
        if version > 1 {
            self.variations.iter().try_for_each(|line| writeln!(f, "line:{}", listed(line)))?;
            writeln!(f, "{END}")?;
        }
        if let Some(forfeit) = &self.forfeit {
            f.write_str(&forfeit.comments(self.seat(forfeit.side)))?;
        }
        if self.opening > 0 {
            writeln!(f, "# {OPENING}{}", count(self.opening, "move"))?;
        }
        let mut comments = self.comments.iter().flat_map(|comment| comment.split(['\r', '\n']));
        comments.try_for_each(|line| writeln!(f, "# {line}"))
    }
}

fn read_number(text: &str) -> Result<usize, String> {
    text.parse().map_err(|_| format!("{} is not a number", quote(text)))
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
        let column = text.parse().ok().and_then(Column::from_number);
        let column = column.ok_or_else(|| refuse(&"not a column number"))?;
        game.play(column).map_err(|error| refuse(&error))?;
    }
    Ok(game)
}
