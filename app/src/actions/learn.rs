//! Turning the pages for learning, moving in the explorer, and setting each series' next exercise.

use connect4_coach::training::{Exercise, Kind, Practice, Task};
use connect4_core::{Board, Game, Side};

use crate::command::{Command, Mode};
use crate::exercises::{ExerciseRun, beginning};
use crate::learning::{COURSE, Page, Puzzle, Repertoire, Series};
use crate::message::Refusal;
use crate::progress::now;
use crate::state::App;

impl App {
    pub(crate) fn turn_to(&mut self, page: Page) {
        self.exercises.place.page = page;
        self.exercises.place.series = None;
        self.exercises.learning = ExerciseRun::default();
        self.show(Mode::Learn);
    }

    pub(super) fn explore(&mut self, game: Game) {
        self.exercises.place.explored = game;
        self.turn_to(Page::Openings);
    }

    /// Carries out `command` on the explorer's game, and says whether it was one that does.
    pub(super) fn move_in_explorer(&mut self, command: &Command) -> Result<bool, Refusal> {
        let game = &mut self.exercises.place.explored;
        match *command {
            Command::Drop(column) | Command::Pick(column, _) => _ = game.play(column)?,
            Command::Undo | Command::StepBack => _ = game.undo(),
            Command::Redo | Command::StepForward => _ = game.redo(),
            Command::Browse(ply) => game.go_to(ply),
            _ => return Ok(false),
        }
        Ok(true)
    }

    pub(super) fn practise(&mut self, series: Series) -> Result<(), Refusal> {
        self.summary();
        let task = self.next_in(series)?;
        if self.mode != Mode::Learn {
            // An exercise that was left there must not come on show while the new one is set.
            self.exercises.learning = ExerciseRun::default();
        }
        self.exercises.learning.task = Some(task);
        self.exercises.place.series = Some(series);
        self.show(Mode::Learn);
        Ok(())
    }

    fn next_in(&self, series: Series) -> Result<Task, Refusal> {
        let learner = self.learner();
        let begin = |puzzle: &Puzzle| beginning(&puzzle.exercise());
        Ok(match series {
            Series::Lesson { lesson, step } => begin(&COURSE[lesson].exercises[step]),
            Series::Idea(idea) => {
                let present = self.practice().map(|practice| practice.exercise().game.board());
                begin(learner.next_puzzle(idea, present).ok_or(Refusal::NoSuchLesson)?)
            }
            Series::Daily => begin(learner.daily()),
            Series::Due => {
                let due = self.progress().due(now());
                let skipped = due.iter().position(|exercise| self.is_on_show(exercise));
                let next = skipped.and_then(|at| due.get(at + 1)).or(due.first());
                self.coming_back(next.ok_or(Refusal::NothingDue)?)
            }
            Series::NewCards(side) => {
                let present = self.practice().map(|practice| practice.game().board());
                let skipped = present.and_then(|board| Repertoire::standard().find(board));
                let next = learner.next_new_card(side, skipped.map(|(place, _)| place));
                self.card(next.ok_or(Refusal::NoNewCard)?)
            }
            Series::Card(place) => self.card(place),
            Series::Drill(side) => self.drill(side),
        })
    }

    /// A card may be on show as its mirror image.
    pub(crate) fn is_on_show(&self, exercise: &Exercise) -> bool {
        let board = exercise.game.board();
        self.practice().map(Practice::exercise).is_some_and(|own| {
            own.kind == exercise.kind && [*board, board.mirrored()].contains(own.game.board())
        })
    }

    /// A card's answer is the repertoire's of today, whatever it was when the card was stored.
    fn coming_back(&self, exercise: &Exercise) -> Task {
        match Repertoire::standard().find(exercise.game.board()) {
            Some((place, _)) if exercise.kind == Kind::Card => self.card(place),
            _ => beginning(exercise),
        }
    }

    /// A new card shows its answer. Later it comes as its mirror image every other time.
    fn card(&self, place: usize) -> Task {
        let card = &Repertoire::standard().cards()[place];
        match self.learner().tries_at_card(place) {
            0 => Task::Teach(Box::new(card.exercise())),
            tries if tries % 2 == 0 => beginning(&card.mirrored().exercise()),
            _ => beginning(&card.exercise()),
        }
    }

    fn drill(&self, side: Side) -> Task {
        let game = &self.exercises.place.drilled;
        let drill = Box::new(Exercise::drill(game.clone()));
        let is_to_move = game.board().to_move() == side;
        if is_to_move { Task::Begin(drill) } else { Task::DrillAfterReply(drill) }
    }

    pub(super) fn is_drilling(&self) -> bool {
        self.practice().is_some_and(|practice| practice.exercise().kind == Kind::Drill)
    }

    /// Whether the explorer or a drill tells the player about the board of their own game.
    pub(super) fn is_learning_on(&self, own: &Board) -> bool {
        let shown = self.game().board();
        self.is_in(Mode::Learn)
            && (self.is_exploring() || self.is_drilling())
            && (shown == own || shown.mirrored() == *own)
    }
}

/// In a drill, a hint leads to the move that the player's cards teach.
pub(super) fn hint_for(practice: Practice) -> Task {
    let card = Repertoire::standard().find(practice.game().board());
    match card.filter(|_| practice.exercise().kind == Kind::Drill) {
        Some((_, answer)) => Task::HintToward(Box::new(practice), answer),
        None => Task::Hint(Box::new(practice)),
    }
}
