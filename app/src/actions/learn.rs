//! Turning the pages for learning, moving in the explorer, and setting each series' next exercise.

use connect4_coach::training::{Exercise, Kind, Practice, Task};
use connect4_core::{Board, Side};

use crate::command::{Command, Mode};
use crate::exercises::beginning;
use crate::learning::{COURSE, ExerciseRun, Page, Repertoire, Series};
use crate::message::Refusal;
use crate::progress::now;
use crate::state::App;

impl App {
    pub(super) fn turn_to(&mut self, page: Page) {
        self.exercises.learning.place.page = page;
        self.exercises.learning.place.series = None;
        self.exercises.learning.run = ExerciseRun::default();
        self.show(Mode::Learn);
    }

    /// Carries out `command` on the explorer's game, and says whether it was one that does.
    pub(super) fn move_in_explorer(&mut self, command: &Command) -> Result<bool, Refusal> {
        let game = &mut self.exercises.learning.place.explored;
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
            self.exercises.learning.run = ExerciseRun::default();
        }
        self.exercises.learning.run.task = Some(task);
        self.exercises.learning.place.series = Some(series);
        self.show(Mode::Learn);
        Ok(())
    }

    fn next_in(&self, series: Series) -> Result<Task, Refusal> {
        let learner = self.learner();
        Ok(match series {
            Series::Lesson { lesson, step } => {
                beginning(&COURSE[lesson].exercises[step].exercise())
            }
            Series::Idea(idea) => {
                let present = self.practice().map(|practice| practice.exercise().game.board());
                beginning(
                    &learner.next_puzzle(idea, present).ok_or(Refusal::NoSuchLesson)?.exercise(),
                )
            }
            Series::Daily => beginning(&learner.daily().exercise()),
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
        let game = &self.exercises.learning.place.drilled;
        let drill = Box::new(Exercise::drill(game.clone()));
        if game.board().to_move() == side {
            Task::Begin(drill)
        } else {
            Task::DrillAfterReply(drill)
        }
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
