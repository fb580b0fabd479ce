//! A lesson, the exercises of a series, and what leads on from each.

use connect4_coach::training::Kind;
use connect4_core::{Cell, Voice};

use super::pages::lesson_title;
use super::parts::{Block, Control, Item, View};
use super::scene::Scene;
use crate::command::{Command, Mode, Request, Training};
use crate::learning::{COURSE, Page, Series};
use crate::progress::now;
use crate::state::App;
use crate::words::capitalised;

impl App {
    pub(super) fn page_view(&self, voice: Voice) -> View {
        match self.exercises.place.page {
            Page::Today => View::page("Learn"),
            Page::Course => View::page("The course"),
            Page::Ideas => View::page("Puzzles by idea"),
            Page::Openings => self.explorer_view(voice),
            Page::Lesson(lesson) => {
                let mut view = View::new(Scene::of_game(self.game()), lesson_title(lesson));
                view.say(COURSE[lesson].text);
                let mover = voice.side(self.game().board().to_move());
                view.coach
                    .push(Block::Note(format!("The board has an example, with {mover} to move.")));
                view
            }
        }
    }

    pub(super) fn exercise_panel(&self) -> Vec<Block> {
        let title = self.series_title().filter(|_| self.is_in(Mode::Learn));
        let mut blocks = Vec::from_iter(title.map(Block::Note));
        blocks.extend(match self.exercises.place.series {
            Some(Series::Lesson { lesson, .. }) => Some(Block::note(COURSE[lesson].text)),
            Some(Series::NewCards(_) | Series::Card(_)) => Some(Block::note(
                "A card comes back in ten minutes, then after a day, and then ever more seldom.",
            )),
            _ => None,
        });
        blocks
    }

    pub(super) fn lesson_panel(&self, lesson: usize) -> Vec<Block> {
        let exercise = |(step, mark): (usize, Option<bool>)| {
            let detail = match mark {
                None => "Not solved yet",
                Some(true) => "Right first time",
                Some(false) => "Solved with a hint or a second try",
            };
            let command = Command::Practise(Series::Lesson { lesson, step });
            let item = self.item(&format!("Exercise {}", step + 1), detail, command);
            Block::Item(Item { is_done: mark == Some(true), ..item })
        };
        // The example's reason has taken the text's place beside the board.
        let text = self.advice.request.is_some().then(|| Block::text(COURSE[lesson].text));
        let exercises = self.learner().marks(&COURSE[lesson]).into_iter().enumerate().map(exercise);
        text.into_iter().chain(exercises).collect()
    }

    /// The start of the words on a lesson's example, which name the move that they explain.
    pub(super) fn lead_to_example(&self, voice: Voice) -> Option<String> {
        let Page::Lesson(lesson) = self.page()? else { return None };
        let example = &COURSE[lesson].example;
        let (mover, cell) =
            (example.game.board().to_move(), example.game.board().landing(example.subject).ok()?);
        Some(format!("Suppose that {} plays {cell}. ", voice.side(mover)))
    }

    /// The game's move that is being tried again.
    pub(super) fn retried_move(&self) -> Option<Cell> {
        self.exercises.retry.as_ref().and(self.session().game().last_move())
    }

    /// Which of the series' exercises is on show, or which move of the game.
    pub fn series_title(&self) -> Option<String> {
        if let Some(cell) = self.retried_move() {
            let number = self.practice()?.exercise().game.board().move_number();
            return Some(format!("In the game, move {number} was {cell}."));
        }
        let series = self.exercises.place.series.filter(|_| self.is_in(Mode::Learn))?;
        Some(match series {
            Series::Lesson { lesson, step } => {
                let all = COURSE[lesson].exercises.len();
                format!("{}, exercise {} of {all}", lesson_title(lesson), step + 1)
            }
            Series::Idea(idea) => capitalised(idea),
            Series::Daily => "Daily puzzle".to_owned(),
            Series::Due => "Another try".to_owned(),
            Series::NewCards(_) | Series::Card(_) => "Opening cards".to_owned(),
            Series::Drill(_) => "Drill".to_owned(),
        })
    }

    /// Whether an exercise is on show that has neither been solved nor come to an end.
    pub(crate) fn is_exercise_open(&self) -> bool {
        self.exercise_run().is_some() && !self.may_study()
    }

    /// The one thing to do after the lesson or the exercise on show.
    pub fn onward(&self) -> Option<Control> {
        if let Some(Page::Lesson(lesson)) = self.page() {
            return Some(match self.advice.request {
                None => self.control("Show the example", self.example_of(lesson)),
                Some(_) => self.exercises_of(lesson),
            });
        } else if self.is_in(Mode::Puzzles) {
            return Some(match self.practice()?.exercise().kind {
                Kind::Drill => self.control("Drill again", Command::Train(Training::Drill)),
                _ => self.control("Next puzzle", Command::Train(Training::Another)),
            });
        }
        let series = self.exercises.place.series.filter(|_| self.is_in(Mode::Learn))?;
        let again = |label: &str| self.control(label, Command::Practise(series));
        let due =
            || self.progress().due(now()).into_iter().filter(|own| !self.is_on_show(own)).count();
        Some(match series {
            Series::Lesson { lesson, step } if step + 1 < COURSE[lesson].exercises.len() => {
                let next = Series::Lesson { lesson, step: step + 1 };
                self.control("Next exercise", Command::Practise(next))
            }
            Series::Lesson { lesson, .. } if lesson + 1 < COURSE.len() => {
                self.control("Next lesson", Command::Turn(Page::Lesson(lesson + 1)))
            }
            Series::Idea(_) => again("Next puzzle"),
            Series::Due if due() > 0 => again(&format!("Next ({} due)", due())),
            Series::NewCards(side) if self.learner().new_cards_left(side) > 0 => again("Next card"),
            Series::Drill(_) => again("Drill again"),
            _ => self.control("Done", Command::PreviousScreen),
        })
    }

    /// What explains a lesson's example.
    pub fn example_of(&self, lesson: usize) -> Command {
        Command::Ask(Request::Why(COURSE.get(lesson).map(|lesson| lesson.example.subject)))
    }

    /// The way to a lesson's first exercise that has not been solved.
    pub fn exercises_of(&self, lesson: usize) -> Control {
        let step = self.learner().next_step(&COURSE[lesson]).unwrap_or(0);
        self.control("Start the exercises", Command::Practise(Series::Lesson { lesson, step }))
    }

    /// The first thing that is left of today's work.
    pub fn next_today(&self) -> Option<Control> {
        let mut work = self.todays_work(&self.learner()).into_iter();
        let mut next = work.find(|item| !item.is_done)?.control;
        match next.command {
            Command::Turn(Page::Lesson(lesson)) => {
                next.label = format!("Go to lesson {}", lesson + 1)
            }
            Command::Practise(Series::Due) => next.label = "Repeat what is due".to_owned(),
            _ => {}
        }
        Some(next)
    }
}
