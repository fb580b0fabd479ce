//! The parts that a view is made of.

use connect4_coach::review::Review;
use connect4_core::Side;

use super::cards::PlayerCard;
use super::games::GameRow;
use super::moves::MoveItem;
use super::scene::Scene;
use crate::command::{Command, Mode};
use crate::screens::Screen;
use crate::state::App;

#[derive(Debug, Default)]
pub struct View {
    pub mode: Mode,
    pub screen: Screen,
    /// Whether the panel is all that there is, with no board.
    pub is_page: bool,
    pub scene: Scene,
    /// Stands above the board, with the disc of `side` before it.
    pub headline: String,
    pub side: Option<Side>,
    /// The far player's and the near one's. With these, the headline is only heard, unless it is a result.
    pub cards: Option<[PlayerCard; 2]>,
    /// Whether the headline is the result of the game in play.
    pub has_result: bool,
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

/// The controls of a screen.
#[derive(Debug, Default)]
pub struct Bars {
    /// The one thing that leads on from here, unless that is a move on the board.
    pub main: Option<Control>,
    /// The few others that even a phone keeps in view.
    pub actions: Vec<Control>,
    /// Those that are shown where there is room, and are otherwise in the menu.
    pub tools: Vec<Control>,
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
        Item {
            control: self.control(title, command),
            detail: detail.into(),
            is_done: false,
            progress: None,
        }
    }
}

#[derive(Debug)]
pub enum Block {
    Heading(String),
    Text(String),
    /// Text that matters less.
    Note(String),
    Controls(Vec<Control>),
    /// Controls of which one is on.
    Choices(Vec<Control>),
    /// A value in words, and the controls that lower it and raise it.
    Stepper(String, Box<[Control; 2]>),
    Figures(Vec<Figure>),
    /// What a rating is for, and its values from the first to the present one.
    Rating(&'static str, Vec<f64>),
    /// Who is winning move by move, and the ply on show.
    Graph(Review, usize),
    /// The moves of the line on show, and the ply on show.
    Moves(Vec<MoveItem>, usize),
    Game(Box<GameRow>),
    Item(Item),
    /// Items to be taken in order.
    Path(Vec<Item>),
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
    /// How many of its parts are done, and how many it has.
    pub progress: Option<[usize; 2]>,
}

/// A number that stands out, with what it counts.
#[derive(Debug)]
pub struct Figure {
    pub label: String,
    pub value: String,
    /// Whose it is.
    pub side: Option<Side>,
}

impl Figure {
    pub(super) fn new(label: &str, value: impl ToString) -> Self {
        Self { label: label.to_owned(), value: value.to_string(), side: None }
    }
}
