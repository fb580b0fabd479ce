//! Everything that the application knows, and the plain questions about it.

use connect4_core::{Board, Game};
use connect4_solver::review::{Move, Review};
use connect4_solver::session::progress::{Progress, Summary};
use connect4_solver::session::{SavedGame, Seat, Session};
use connect4_solver::training::Practice;

use crate::command::{Mode, Training};
use crate::effect::Effect;
use crate::exercising::{Exercising, Retry};
use crate::learning::{COURSE, Learner, Learning, Page};
use crate::message::Message;
use crate::set_up::{Drafts, SetUp};
use crate::settings::Settings;
use crate::store::{GameId, Games, Ids, Shelves};
use crate::table::Table;
use crate::thinking::{Jobs, Question};

const GAMES_AT_FIRST: usize = 30;

#[derive(Debug)]
pub struct App {
    pub settings: Settings,
    pub(crate) mode: Mode,
    pub(crate) table: Table,
    /// While there is one, it is on show in place of the mode.
    pub(crate) set_up: Option<SetUp>,
    pub(crate) drafts: Drafts,
    pub(crate) puzzle: Exercising,
    /// What another puzzle is like, if not a plain one.
    pub(crate) last_training: Option<Training>,
    pub(crate) learning: Learning,
    /// While there is one, it is on show in place of the review.
    pub(crate) retry: Option<Retry>,
    /// The latest review. It stays while the next is made, so that the panel does not flicker.
    pub(crate) review: Option<Review>,
    /// It lapses when another board comes on show.
    pub(crate) request: Option<(Board, Question)>,
    /// Whether the reason on show is told in full, and not in short.
    pub(crate) tells_in_full: bool,
    /// How many moves at the end of the full reason are not drawn.
    pub(crate) undrawn_moves: usize,
    pub(crate) shows_threats: bool,
    /// The board after a move by `perfect`, and whether that was proved.
    pub(crate) proved: Option<(Board, bool)>,
    pub(crate) is_held: bool,
    /// Whether the computer gave no move, and waits to be asked again.
    pub(crate) is_stalled: bool,
    /// The programs that the player has seated in this run, which a kept game may start again.
    pub(crate) trusted_programs: Vec<Seat>,
    pub(crate) file_name: Option<String>,

    pub(crate) shelves: Shelves,
    pub(crate) games: Games,
    /// It is read only once something needs it, since a long history takes a while.
    pub(crate) progress: Progress,
    pub(crate) list: GameList,
    pub(crate) is_unstored: bool,
    pub(crate) has_storing_failed: bool,
    pub(crate) ids: Ids,

    pub(crate) jobs: Jobs,
    pub(crate) effects: Vec<Effect>,
}

/// The state of the list of stored games.
#[derive(Debug, Default)]
pub(crate) struct GameList {
    pub most_shown: usize,
    /// The game whose deletion has been asked for once.
    pub doomed: Option<GameId>,
    /// The games that were deleted in this run, which keep their places.
    pub just_deleted: Vec<GameId>,
    /// Whether those that were deleted before are listed.
    pub has_deleted: bool,
    /// The game that the player last moved on from.
    pub last_left: Option<GameId>,
}

impl App {
    /// An empty board, for a person against `medium`. `entropy` must differ from run to run.
    pub fn new(shelves: Shelves, entropy: u64) -> Self {
        let mut ids = Ids::new(entropy);
        Self {
            settings: Settings::default(),
            mode: Mode::Play,
            table: Table::new(Session::default(), ids.fresh()),
            set_up: None,
            drafts: Drafts::default(),
            puzzle: Exercising::default(),
            last_training: None,
            learning: Learning::default(),
            retry: None,
            review: None,
            request: None,
            tells_in_full: false,
            undrawn_moves: 0,
            shows_threats: false,
            proved: None,
            is_held: false,
            is_stalled: false,
            trusted_programs: Vec::new(),
            file_name: None,
            progress: Progress::on(shelves.progress.clone()),
            games: Games::on(shelves.clone()),
            shelves,
            list: GameList { most_shown: GAMES_AT_FIRST, ..GameList::default() },
            is_unstored: false,
            has_storing_failed: false,
            ids,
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
    pub(crate) fn mention(&mut self, stored: std::io::Result<()>) {
        if let Err(error) = stored
            && !std::mem::replace(&mut self.has_storing_failed, true)
        {
            self.tell(Message::CannotStore(error.to_string()));
        }
    }

    /// The player's progress, with whatever other programs have added.
    pub fn summary(&mut self) -> &Summary {
        self.games.refresh();
        if let Some(results) = self.games.changed_results() {
            self.progress.set_games(results);
        }
        for fault in [self.games.new_faults(), self.progress.refresh()].concat() {
            self.tell(Message::LeftOut(fault));
        }
        for ending in self.games.expire().into_iter().flat_map(|record| record.endings) {
            // One that stays does no harm, since it counts only with its game.
            let _ = self.progress.remove_review(&ending.name);
        }
        self.progress.summary()
    }

    pub fn progress(&self) -> &Progress {
        &self.progress
    }

    pub fn session(&self) -> &Session {
        self.table.session()
    }

    /// The game in play, as for a file.
    pub fn saved(&self) -> SavedGame {
        self.table.saved()
    }

    /// The file that the game came from or went to.
    pub fn file_name(&self) -> Option<&str> {
        self.file_name.as_deref()
    }

    pub fn name_file(&mut self, name: String) {
        self.file_name = Some(name);
    }

    /// Whether `mode` is what the player sees.
    pub(crate) fn is_in(&self, mode: Mode) -> bool {
        self.mode == mode && self.set_up.is_none() && self.retry.is_none()
    }

    pub(crate) fn is_on_game(&self) -> bool {
        self.is_in(Mode::Play) || self.is_in(Mode::Review)
    }

    /// Whether a game has begun that counts toward the rating, and is not over.
    pub fn is_rated_game_under_way(&self) -> bool {
        self.table.is_rated_and_under_way()
    }

    /// Whether the player sees the end of their own game.
    pub fn is_game_over_on_show(&self) -> bool {
        self.is_in(Mode::Play) && !self.session().is_away() && self.session().board().is_over()
    }

    pub(crate) fn exercising(&self) -> Option<&Exercising> {
        match &self.retry {
            _ if self.set_up.is_some() => None,
            Some(retry) => Some(&retry.exercising),
            None if self.mode == Mode::Learn => {
                self.learning.place.series.map(|_| &self.learning.exercising)
            }
            None => (self.mode == Mode::Puzzles).then_some(&self.puzzle),
        }
    }

    pub(crate) fn exercising_mut(&mut self) -> &mut Exercising {
        match &mut self.retry {
            Some(retry) => &mut retry.exercising,
            None if self.mode == Mode::Learn => &mut self.learning.exercising,
            None => &mut self.puzzle,
        }
    }

    /// The page for learning that is on show, unless an exercise stands in its place.
    pub fn page(&self) -> Option<Page> {
        let place = &self.learning.place;
        (self.is_in(Mode::Learn) && place.series.is_none()).then_some(place.page)
    }

    pub(crate) fn is_exploring(&self) -> bool {
        self.page() == Some(Page::Openings)
    }

    pub(crate) fn learner(&self) -> Learner<'_> {
        Learner::new(self.progress.summary())
    }

    /// The exercise on show.
    pub fn practice(&self) -> Option<&Practice> {
        self.exercising()?.practice.as_ref()
    }

    pub fn awaits_answer(&self) -> bool {
        self.exercising().is_some_and(|exercising| exercising.task.is_none())
            && self.practice().is_some_and(Practice::awaits_move)
    }

    /// Whether verdicts and threats would give no exercise away.
    pub(crate) fn may_study(&self) -> bool {
        self.is_on_game()
            || matches!(self.page(), Some(Page::Openings | Page::Lesson(_)))
            || self
                .practice()
                .is_some_and(|practice| practice.is_solved() || !practice.awaits_move())
    }

    /// The game on show: that of an exercise, a lesson or the explorer, or else the player's own.
    pub fn game(&self) -> &Game {
        match self.page() {
            Some(Page::Openings) => &self.learning.place.explored,
            Some(Page::Lesson(lesson)) => &COURSE[lesson].example.game,
            _ => self.practice().map_or(self.session().game(), Practice::game),
        }
    }

    /// Whether a computer or a program is to move now.
    pub fn is_computer_due(&self) -> bool {
        self.is_in(Mode::Play)
            && !self.is_held
            && !self.is_stalled
            && self.session().due().is_some()
    }

    /// Whether a computer waits to be told to move.
    pub(crate) fn is_waiting(&self) -> bool {
        let session = self.session();
        (session.is_paused() || self.is_stalled)
            && session.to_act().is_some_and(|seat| *seat != Seat::Human)
    }

    /// The reviewed move that led to the session's board.
    pub(crate) fn reviewed_move(&self) -> Option<&Move> {
        let session = self.session();
        let last = session.game().last_move()?.column;
        let moves = self.review.as_ref().filter(|_| self.is_in(Mode::Review))?.moves();
        moves.iter().find(|played| {
            played.column == last && played.board.after(last).as_ref() == Ok(session.board())
        })
    }

    /// A flawed move is shown from the board before it, unless it has just been tried.
    /// Then the marks, the verdicts, a hint and a click are all the mover's.
    pub(crate) fn flaw_on_show(&self) -> Option<&Move> {
        let session = self.session();
        let is_being_tried = session.line_number() > 0 && !session.game().can_redo();
        self.reviewed_move().filter(|played| played.is_flawed() && !is_being_tried)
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

    /// The review's mistakes. People want their own, if they made any.
    pub(crate) fn mistakes(&self) -> Vec<&Move> {
        let moves = self.review.iter().flat_map(Review::moves);
        let mut mistakes =
            Vec::from_iter(moves.filter(|played| played.judgement.is_some() && played.is_slip()));
        let players = &self.table.record.game.players;
        let is_own = |played: &&Move| players[played.board.to_move().index()] == Seat::Human;
        if mistakes.iter().any(is_own) {
            mistakes.retain(is_own);
        }
        mistakes
    }

    /// Whether something is switched on that helps with every move.
    pub(crate) fn has_help_on(&self) -> bool {
        self.settings.analysis || self.shows_threats
    }

    pub(crate) fn shows_analysis(&self) -> bool {
        let game = self.session().game();
        // A board with no moves has only its columns to review.
        let is_bare_board = game.board().ply() > 0 && !game.can_undo() && !game.can_redo();
        let is_wanted = self.settings.analysis || self.is_in(Mode::Review) && is_bare_board;
        self.is_exploring() || is_wanted && self.may_study()
    }
}
