//! A lesson, the exercises of a series, and what leads on from each.

use connect4_coach::training::Kind;
use connect4_core::Voice;

use super::pages::lesson_title;
use super::panels::note;
use super::parts::{Block, Control, Item, View};
use super::scene::Scene;
use crate::command::{Command, Mode, Request, Training};
use crate::learning::{COURSE, LearningProgress, Page, Series};
use crate::progress::now;
use crate::state::App;
use crate::words::{self, capitalised};

impl App {
    pub(super) fn page_view(&self, voice: Voice) -> View {
        match self.exercises.learning.place.page {
            Page::Today => View::page("Today"),
            Page::Course => View::page("The course"),
            Page::Ideas => View::page("Puzzles by idea"),
            Page::Openings => self.explorer_view(voice),
            Page::Lesson(lesson) => {
                let mut view = View::new(Scene::of_game(self.game()), lesson_title(lesson));
                view.coach.push(Block::Text(COURSE[lesson].text.to_owned()));
                let mover = voice.side(self.game().board().to_move());
                view.caption = Some(format!("An example, with {mover} to move"));
                view
            }
        }
    }

    pub(super) fn learning_panel(&self, voice: Voice) -> Vec<Block> {
        let place = &self.exercises.learning.place;
        let Some(series) = place.series else { return self.page_blocks(place.page, voice) };
        let mut controls = vec![self.control("Study it on the main board", Command::StudyPuzzle)];
        let mut blocks = Vec::from_iter(self.series_title().map(Block::Heading));
        match series {
            Series::Lesson { lesson, .. } => {
                blocks.push(Block::Text(COURSE[lesson].text.to_owned()));
                controls
                    .push(self.control("Back to the lesson", Command::Turn(Page::Lesson(lesson))));
            }
            Series::NewCards(_) | Series::Card(_) => blocks.push(note(
                "A card comes back in ten minutes, then after a day, and then ever more seldom.",
            )),
            _ => blocks.push(Block::Text(self.progress().streak.to_string())),
        }

        if !self.is_exercise_open() {
            controls.push(
                self.control("Explore from here", Command::Explore(Box::new(self.game().clone()))),
            );
        }
        blocks.extend([note(words::HINTS), Block::Controls(controls)]);
        blocks
    }

    pub(super) fn lesson_panel(&self, learner: &LearningProgress<'_>, lesson: usize) -> Vec<Block> {
        let exercise = |(step, mark): (usize, Option<bool>)| {
            let detail = match mark {
                None => "Not solved yet",
                Some(true) => "Solved with no slip",
                Some(false) => "Solved with a hint or a second try",
            };
            let command = Command::Practise(Series::Lesson { lesson, step });
            let item = self.item(format!("Exercise {}", step + 1), detail, command);
            Block::Item(Item { is_done: mark == Some(true), ..item })
        };
        // The example's reason has taken the text's place beside the board.
        let text =
            self.advice.request.is_some().then(|| Block::Text(COURSE[lesson].text.to_owned()));
        let exercises = learner.marks(&COURSE[lesson]).into_iter().enumerate().map(exercise);
        text.into_iter().chain(exercises).collect()
    }

    /// Which of the series' exercises is on show.
    pub fn series_title(&self) -> Option<String> {
        let series = self.exercises.learning.place.series.filter(|_| self.is_in(Mode::Learn))?;
        Some(match series {
            Series::Lesson { lesson, step } => {
                let all = COURSE[lesson].exercises.len();
                format!("{}, exercise {} of {all}", lesson_title(lesson), step + 1)
            }
            Series::Idea(idea) => capitalised(idea),
            Series::Daily => "Daily puzzle".to_owned(),
            Series::Due => "Due to come back".to_owned(),
            Series::NewCards(_) | Series::Card(_) => "The repertoire".to_owned(),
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
            return Some(self.onward_in_lesson(lesson));
        } else if self.is_in(Mode::Puzzles) {
            let is_drill = self.practice()?.exercise().kind == Kind::Drill;
            let (label, training) = if is_drill {
                ("Drill again", Training::Drill)
            } else {
                ("Next puzzle", Training::Another)
            };
            return Some(self.control(label, Command::Train(training)));
        }
        let series = self.exercises.learning.place.series.filter(|_| self.is_in(Mode::Learn))?;
        let again = |label: String| self.control(label, Command::Practise(series));
        let due =
            || self.progress().due(now()).into_iter().filter(|own| !self.is_on_show(own)).count();
        Some(match series {
            Series::Lesson { lesson, step } if step + 1 < COURSE[lesson].exercises.len() => self
                .control(
                    "Next exercise",
                    Command::Practise(Series::Lesson { lesson, step: step + 1 }),
                ),
            Series::Lesson { lesson, .. } if lesson + 1 < COURSE.len() => {
                self.control("Next lesson", Command::Turn(Page::Lesson(lesson + 1)))
            }
            Series::Idea(_) => again("Next puzzle".to_owned()),
            Series::Due if due() > 0 => again(format!("Next ({} due)", due())),
            Series::NewCards(side) if self.learner().new_cards_left(side) > 0 => {
                again("Next card".to_owned())
            }
            Series::Drill(_) => again("Drill again".to_owned()),
            _ => self.control("Back to Today", Command::Turn(Page::Today)),
        })
    }

    fn onward_in_lesson(&self, lesson: usize) -> Control {
        if self.advice.request.is_none() {
            return self.control("Show the example", self.example_of(lesson));
        }
        self.exercises_of(lesson)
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
        work.find(|item| !item.is_done).map(|item| item.control)
    }
}
