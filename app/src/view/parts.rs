//! The parts that a view is made of.

use connect4_coach::review::{Grade, Review};
use connect4_core::Side;

use super::scene::Scene;
use crate::command::{Command, Mode};
use crate::session::Seat;
use crate::state::App;
use crate::store::GameId;

#[derive(Debug, Default)]
pub struct View {
    /// `None` while a position is set up.
    pub mode: Option<Mode>,
    /// Whether the panel is all that there is, with no board.
    pub is_page: bool,
    pub scene: Scene,
    /// Stands above the board, with the disc of `side` before it.
    pub headline: String,
    pub side: Option<Side>,
    /// What the verdicts over the columns mean, if there are any.
    pub caption: Option<String>,
    pub is_busy: bool,
    pub bars: Bars,
    /// What the coach says.
    pub coach: Vec<Block>,
    pub panel: Vec<Block>,
}

impl View {
    /// The coach's sentences.
    pub fn said(&self) -> impl Iterator<Item = &str> {
        self.coach.iter().filter_map(|block| match block {
            Block::Text(text) => Some(text.as_str()),
            _ => None,
        })
    }

    pub(super) fn say(&mut self, text: impl Into<String>) {
        self.coach.push(Block::text(text));
    }

    pub(super) fn page(title: &str) -> Self {
        Self { is_page: true, headline: title.to_owned(), ..Self::default() }
    }

    /// With the disc of the winner, or of the side to move.
    pub(super) fn new(scene: Scene, headline: impl Into<String>) -> Self {
        let board = &scene.board;
        let side = board.winner().or((!board.is_over()).then(|| board.to_move()));
        Self { scene, headline: headline.into(), side, ..Self::default() }
    }
}

/// The controls that are always at hand.
#[derive(Debug, Default)]
pub struct Bars {
    /// The one thing that leads on from here.
    pub next: Option<Control>,
    /// The few others that even a phone keeps in view.
    pub actions: Vec<Control>,
    /// Those that are shown where there is room. Some are among the actions too.
    pub tools: Vec<Control>,
    /// First, back, forward and last, if a game is on show.
    pub steps: Vec<Control>,
    /// Whether stepping through the game is what the player is doing.
    pub is_stepping: bool,
    /// While a game is played, the side whose strength the player may want to change.
    pub opponent: Option<Side>,
}

impl Bars {
    pub(super) fn with(actions: Vec<Control>) -> Self {
        Self { actions, ..Self::default() }
    }
    /// The actions and then the tools, each once.
    pub fn all(&self) -> impl Iterator<Item = &Control> {
        let is_tool = |action: &Control| self.tools.iter().any(|tool| tool.label == action.label);
        self.actions.iter().filter(move |action| !is_tool(action)).chain(&self.tools)
    }
}

#[derive(Clone, Debug)]
pub struct Control {
    pub label: String,
    pub command: Command,
    pub is_enabled: bool,
    /// Whether it is on, if it is a switch or one of several choices.
    pub is_selected: Option<bool>,
}

impl Control {
    pub(super) fn selected(self, is_selected: bool) -> Self {
        Self { is_selected: Some(is_selected), ..self }
    }
}

impl App {
    /// Whether what `command` switches is on, if it is a switch.
    pub fn is_on(&self, command: &Command) -> Option<bool> {
        match command {
            Command::ToggleAnalysis => Some(self.settings.analysis),
            Command::ToggleFullReason => Some(self.advice.tells_in_full),
            Command::ToggleThreats => Some(self.advice.shows_threats),
            _ => None,
        }
    }

    pub fn control(&self, label: impl Into<String>, command: Command) -> Control {
        let is_selected = self.is_on(&command);
        Control { label: label.into(), is_enabled: self.can(&command), command, is_selected }
    }

    /// A control in a row of its own.
    pub(super) fn lone_control(&self, label: &str, command: Command) -> Block {
        Block::Controls(vec![self.control(label, command)])
    }

    pub(super) fn item(&self, title: &str, detail: &str, command: Command) -> Item {
        Item { control: self.control(title, command), detail: detail.into(), is_done: false }
    }
}

#[derive(Debug)]
pub enum Block {
    Heading(String),
    Text(String),
    /// Text that matters less.
    Note(String),
    /// Text that is shown only when its title is opened.
    Folded {
        title: String,
        text: String,
    },
    Controls(Vec<Control>),
    Divider,
    /// Who plays a side, to be changed with [`Command::Seat`].
    Seat(Side, Seat),
    /// To be changed with [`Command::PuzzleLength`].
    PuzzleLength(usize),
    /// Who is winning move by move, and the ply on show.
    Graph(Review, usize),
    /// The moves of the line on show, and the ply on show.
    Moves(Vec<MoveItem>, usize),
    Game(GameRow),
    Item(Item),
}

impl Block {
    pub(super) fn text(text: impl Into<String>) -> Self {
        Self::Text(text.into())
    }

    pub(super) fn note(text: impl Into<String>) -> Self {
        Self::Note(text.into())
    }
}

/// Something to choose from a list.
#[derive(Debug)]
pub struct Item {
    /// Its label is the item's title.
    pub control: Control,
    pub detail: String,
    pub is_done: bool,
}

#[derive(Debug)]
pub struct MoveItem {
    pub ply: usize,
    /// Such as `3. Red 5 ??`.
    pub short: String,
    /// The same in full, for those who listen.
    pub label: String,
    pub grade: Option<Grade>,
}

/// A part of the list of stored games. Each game is in one.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Group {
    /// The game on the board, until it has a result.
    InPlay,
    Left,
    Finished,
    Deleted,
}

/// A stored game.
#[derive(Debug)]
pub struct GameRow {
    pub game: GameId,
    pub text: String,
    pub controls: Vec<Control>,
}
