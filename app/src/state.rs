//! Everything that the application knows, and the plain questions about it.

use connect4_coach::review::Review;
use connect4_coach::training::Practice;
use connect4_core::{Board, Game};
use connect4_solver::Estimate;

use crate::command::Mode;
use crate::current_game::CurrentGame;
use crate::exercises::{ExerciseRun, Exercises};
use crate::game_choice::GameChoice;
use crate::learning::{COURSE, LearningProgress, Page};
use crate::message::{Effect, Message};
use crate::progress::Summary;
use crate::rated::RatingStatus;
use crate::screens::Trail;
use crate::session::{SavedGame, Seat, Session};
use crate::set_up::SetUpEditor;
use crate::store::{GameId, Storage};
use crate::texts::Stores;
use crate::thinking::{Jobs, Question};

const GAMES_AT_FIRST: usize = 30;

#[derive(Debug)]
pub struct App {
    pub settings: Settings,
    pub(crate) mode: Mode,
    pub(crate) trail: Trail,
    pub(crate) current: CurrentGame,
    pub(crate) computers: Computers,
    pub(crate) editor: SetUpEditor,
    pub(crate) exercises: Exercises,
    pub(crate) advice: Advice,
    pub(crate) storage: Storage,
    pub(crate) list: GameList,
    pub(crate) jobs: Jobs,
    pub(crate) effects: Vec<Effect>,
}

/// The choices that outlast a game.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Settings {
    /// Whether each column's verdict is shown.
    pub analysis: bool,
    /// The moves that the win of a plain puzzle takes.
    pub puzzle_length: usize,
    pub last_choice: Option<GameChoice>,
}

impl Default for Settings {
    fn default() -> Self {
        Self { analysis: false, puzzle_length: 3, last_choice: None }
    }
}

/// How the computers and programs that have seats are getting on.
#[derive(Debug, Default)]
pub(crate) struct Computers {
    /// Whether a dialog keeps them from moving.
    pub is_held: bool,
    /// Whether one gave no move, and waits to be asked again.
    pub is_stalled: bool,
    /// The board after a move by `perfect` that was not proved best.
    pub unproved: Option<Board>,
    /// The programs that the player has seated in this run, which a kept game may start again.
    pub trusted_programs: Vec<Seat>,
}

/// What the player has asked of the coach.
#[derive(Debug, Default)]
pub(crate) struct Advice {
    /// The latest review. It stays while the next is made, so that the panel does not flicker.
    pub review: Option<Review>,
    /// Whether the review is to open on its first mistake, once there is a review.
    pub awaits_first_mistake: bool,
    /// The boards of the review's mistakes whose better moves are no longer hidden.
    pub revealed: Vec<Board>,
    /// The number of discs at which the review was left for a variation.
    pub left_at: Option<usize>,
    /// It lapses when another board comes on show.
    pub request: Option<(Board, Question)>,
    /// Whether the reason on show is told in full, and not in short.
    pub tells_in_full: bool,
    /// How many moves at the end of the full reason are not drawn.
    pub undrawn_moves: usize,
    pub shows_threats: bool,
    /// How many times the usual nodes an estimate gets, if more were asked for. It lapses when another
    /// board comes on show, except in a review.
    pub patience: Option<(Board, u32)>,
}

impl Advice {
    pub(crate) const MOST_PATIENCE: u32 = 64;

    pub(crate) fn patience(&self) -> u32 {
        self.patience.map_or(1, |(_, times)| times)
    }

    /// The nodes for each estimate.
    pub(crate) fn nodes(&self) -> u64 {
        Estimate::USUAL_NODES * u64::from(self.patience())
    }
}

/// The state of the list of stored games.
#[derive(Debug, Default)]
pub(crate) struct GameList {
    pub most_shown: usize,
    /// The games that were deleted in this run, which keep their places.
    pub just_deleted: Vec<GameId>,
    /// Whether those that were deleted before are listed.
    pub has_deleted: bool,
    /// The game that the player last moved on from.
    pub last_left: Option<GameId>,
}

impl App {
    /// An empty board, for a person against `medium`. `entropy` must differ from run to run.
    pub fn new(stores: Stores, entropy: u64) -> Self {
        let mut storage = Storage::new(stores, entropy);
        Self {
            settings: Settings::default(),
            mode: Mode::Play,
            trail: Trail::default(),
            current: CurrentGame::new(Session::default(), storage.fresh_id()),
            computers: Computers::default(),
            editor: SetUpEditor::default(),
            exercises: Exercises::default(),
            advice: Advice::default(),
            storage,
            list: GameList { most_shown: GAMES_AT_FIRST, ..GameList::default() },
            jobs: Jobs::default(),
            effects: Vec::new(),
        }
    }

    pub fn take_effects(&mut self) -> Vec<Effect> {
        std::mem::take(&mut self.effects)
    }

    pub(crate) fn tell(&mut self, message: Message) {
        self.effects.push(Effect::Tell(message));
    }

    /// Says that storing has failed, the first time that it does.
    pub(crate) fn tell_if_unstored(&mut self, stored: std::io::Result<()>) {
        if let Err(error) = stored
            && !std::mem::replace(&mut self.storage.has_failed, true)
        {
            self.tell(Message::CannotStore(error.to_string()));
        }
    }

    /// The player's progress, with whatever other programs have added.
    pub fn summary(&mut self) -> &Summary {
        for fault in self.storage.refresh() {
            self.tell(Message::LeftOut(fault));
        }
        self.progress()
    }

    /// The same, as it was last read.
    pub fn progress(&self) -> &Summary {
        self.storage.progress.summary()
    }

    pub fn session(&self) -> &Session {
        self.current.session()
    }

    /// The game in play, as for a file.
    pub fn saved(&self) -> SavedGame {
        let record = &self.current.record;
        SavedGame {
            seats: record.game.players.clone(),
            has_players: record.has_players,
            forfeit: record.forfeit().cloned(),
            ..self.session().to_saved()
        }
    }

    /// The file that the game came from or went to.
    pub fn file_name(&self) -> Option<&str> {
        self.current.file_name.as_deref()
    }

    pub fn name_file(&mut self, name: String) {
        self.current.file_name = Some(name);
    }

    /// Whether `mode` is what the player sees.
    pub(crate) fn is_in(&self, mode: Mode) -> bool {
        self.mode == mode && !self.editor.is_open() && self.exercises.retry.is_none()
    }

    pub(crate) fn is_on_game(&self) -> bool {
        self.is_in(Mode::Play) || self.is_in(Mode::Review)
    }

    /// Whether a game has begun that counts toward the rating, and is not over.
    pub fn is_rated_game_under_way(&self) -> bool {
        let has_begun = self.current.game().board().ply() > 0;
        has_begun && self.current.record.rating_status() == RatingStatus::Counts
    }

    /// Whether the player sees the end of their own game.
    pub fn is_game_over_on_show(&self) -> bool {
        self.is_in(Mode::Play) && !self.session().is_away() && !self.current.is_open()
    }

    /// Whether a position from outside is on show, with its scores.
    pub(crate) fn is_studying(&self) -> bool {
        self.is_in(Mode::Play) && self.current.is_studied
    }

    pub(crate) fn exercise_run(&self) -> Option<&ExerciseRun> {
        self.exercises.of(self.mode).filter(|_| !self.editor.is_open())
    }

    /// The page for learning that is on show, unless an exercise stands in its place.
    pub fn page(&self) -> Option<Page> {
        let place = &self.exercises.place;
        (self.is_in(Mode::Learn) && place.series.is_none()).then_some(place.page)
    }

    pub(crate) fn is_exploring(&self) -> bool {
        self.page() == Some(Page::Openings)
    }

    pub(crate) fn learner(&self) -> LearningProgress<'_> {
        LearningProgress::new(self.progress())
    }

    /// The exercise on show.
    pub fn practice(&self) -> Option<&Practice> {
        self.exercise_run()?.practice.as_ref()
    }

    pub fn awaits_answer(&self) -> bool {
        self.exercise_run().is_some_and(|run| run.task.is_none())
            && self.practice().is_some_and(Practice::awaits_move)
    }

    /// Whether verdicts and threats would give no exercise away.
    pub(crate) fn may_study(&self) -> bool {
        let is_settled = |practice: &Practice| practice.is_solved() || !practice.awaits_move();
        self.is_on_game()
            || matches!(self.page(), Some(Page::Openings | Page::Lesson(_)))
            || self.practice().is_some_and(is_settled)
    }

    /// The game on show: that of an exercise, a lesson or the explorer, or else the player's own.
    pub fn game(&self) -> &Game {
        match self.page() {
            Some(Page::Openings) => &self.exercises.place.explored,
            Some(Page::Lesson(lesson)) => &COURSE[lesson].example.game,
            _ => self.practice().map_or(self.session().game(), Practice::game),
        }
    }

    /// Whether a computer or a program is to move now.
    pub fn is_computer_due(&self) -> bool {
        let is_kept_back = self.computers.is_held || self.computers.is_stalled;
        self.is_in(Mode::Play) && !is_kept_back && self.session().due().is_some()
    }

    /// Whether a computer waits to be told to move.
    pub(crate) fn is_waiting(&self) -> bool {
        let session = self.session();
        (session.is_paused() || self.computers.is_stalled)
            && session.to_act().is_some_and(|seat| *seat != Seat::Human)
    }

    /// In a review or a study, or in place of a computer that waits, a move is only tried out.
    pub(crate) fn is_trying_moves(&self) -> bool {
        self.is_in(Mode::Review)
            || self.is_studying()
            || self.is_in(Mode::Play) && self.is_waiting()
    }

    pub(crate) fn board_on_show(&self) -> Board {
        self.flaw_on_show().map_or(*self.game().board(), |played| played.board)
    }

    /// The game up to the board on show.
    pub fn game_on_show(&self) -> Game {
        let mut game = self.game().clone();
        if self.flaw_on_show().is_some() {
            game.undo();
        }
        game
    }

    /// Whether something is switched on that helps with every move.
    pub(crate) fn has_help_on(&self) -> bool {
        self.settings.analysis || self.advice.shows_threats
    }

    pub(crate) fn shows_analysis(&self) -> bool {
        let game = self.session().game();
        // A board with no moves has only its columns to review.
        let is_bare_board = game.board().ply() > 0 && !game.can_undo() && !game.can_redo();
        let is_wanted = self.settings.analysis || self.is_in(Mode::Review) && is_bare_board;
        self.is_exploring() || self.is_studying() || is_wanted && self.may_study()
    }
}
