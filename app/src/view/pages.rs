//! The pages that list what there is to learn: today's work, the course, and the ideas.

use connect4_coach::why::Idea;
use connect4_core::text::count;
use connect4_core::{Side, Voice};

use super::parts::{Block, Item};
use crate::command::Command;
use crate::learning::{COURSE, LearningProgress, Page, Series, ideas};
use crate::progress::now;
use crate::state::App;
use crate::words::capitalised;

const ROLES: [&str; 2] = ["first player", "second player"];

impl App {
    /// What stands on `page`, or beside its board.
    pub fn page_blocks(&self, page: Page, voice: Voice) -> Vec<Block> {
        match page {
            Page::Lesson(lesson) => self.lesson_panel(lesson),
            Page::Openings => self.explorer_panel(voice),
            Page::Today => self.today(&self.learner()),
            Page::Course => vec![self.course(&self.learner())],
            Page::Ideas => self.idea_items(),
        }
    }

    /// What there is to do today, the most pressing first.
    pub(super) fn todays_work(&self, learner: &LearningProgress<'_>) -> Vec<Item> {
        let lesson = learner.next_lesson().map(|lesson| self.lesson_item(learner, lesson));
        let mut items = Vec::from_iter(self.due_item().into_iter().chain(lesson));
        items.push(self.daily_item(learner));
        items.extend(Side::BOTH.map(|side| self.cards_item(learner, side)));
        items
    }

    fn due_item(&self) -> Option<Item> {
        let due = self.progress().due(now()).len();
        let detail = format!("{} from your cards and mistakes", count(due, "position"));
        (due > 0).then(|| self.item("Due for another try", &detail, Command::Practise(Series::Due)))
    }

    fn daily_item(&self, learner: &LearningProgress<'_>) -> Item {
        let result = learner.daily_result();
        let detail = match result {
            None => "The same for everyone, and new each day",
            Some(true) => "Right first time",
            Some(false) => "Solved with help, so it will come back",
        };
        let daily = self.item("Daily puzzle", detail, Command::Practise(Series::Daily));
        Item { is_done: result.is_some(), ..daily }
    }

    fn course(&self, learner: &LearningProgress<'_>) -> Block {
        Block::Path((0..COURSE.len()).map(|at| self.lesson_item(learner, at)).collect())
    }

    fn today(&self, learner: &LearningProgress<'_>) -> Vec<Block> {
        let heading = match learner.days_in_a_row() {
            0 => "Today".to_owned(),
            days => format!("Today ({} in a row)", count(days, "day")),
        };
        let mut blocks = vec![Block::Heading(heading)];
        blocks.extend(self.due_item().map(Block::Item));
        blocks.push(Block::Item(self.daily_item(learner)));
        blocks.extend(self.weakness());

        let done = COURSE.iter().filter(|lesson| learner.next_step(lesson).is_none()).count();
        blocks.push(Block::Heading(format!("The course ({done} of {} done)", COURSE.len())));
        blocks.push(self.course(learner));

        let drill = |side: Side, detail| {
            let title = format!("Drill as {}", ROLES[side.index()]);
            self.item(&title, detail, Command::Drill(Box::default(), side))
        };
        let turn = |title, detail, page| self.item(title, detail, Command::Turn(page));
        let practice = [
            turn("Puzzles by idea", "Practise one idea at a time", Page::Ideas),
            self.cards_item(learner, Side::X),
            self.cards_item(learner, Side::O),
            turn("Opening explorer", "See where each first move leads", Page::Openings),
            drill(Side::X, "Keep the win, up to your first mistake"),
            drill(Side::O, "Hold out, and punish a mistake"),
        ];
        blocks.push(Block::Heading("Practice".to_owned()));
        blocks.extend(practice.map(Block::Item));
        blocks
    }

    /// The way to the exercises for the player's weakest idea, if they have one.
    pub fn weakness(&self) -> Option<Block> {
        let (idea, mistakes) = self.progress().weakest_idea()?;
        let series =
            if idea == Idea::Opening { Series::NewCards(Side::X) } else { Series::Idea(idea) };
        let detail = format!("Your weakest idea, with {}", count(mistakes, "mistake"));
        let item = self.item(&capitalised(idea), &detail, Command::Practise(series));
        item.control.is_enabled.then_some(Block::Item(item))
    }

    fn cards_item(&self, learner: &LearningProgress<'_>, side: Side) -> Item {
        let [met, all] = learner.cards_met(side);
        let left = learner.new_cards_left(side);
        let today =
            if left == 0 { "Done for today".to_owned() } else { format!("{left} for today") };
        let title = format!("Opening cards as {}", ROLES[side.index()]);
        let detail = format!("{today}. You have met {met} of {all}");
        let mut item = self.item(&title, &detail, Command::Practise(Series::NewCards(side)));
        item.control.is_enabled = left > 0;
        Item { is_done: left == 0, progress: Some([met, all]), ..item }
    }

    fn lesson_item(&self, learner: &LearningProgress<'_>, at: usize) -> Item {
        let marks = learner.marks(&COURSE[at]);
        let solved = marks.iter().flatten().count();
        let flawless = marks.iter().filter(|&&mark| mark == Some(true)).count();
        let detail = match solved {
            0 => format!("An example and {}", count(marks.len(), "exercise")),
            _ if solved < marks.len() => format!("{solved} of {} exercises solved", marks.len()),
            _ => format!("{flawless} of {solved} exercises right first time"),
        };
        let item = self.item(&lesson_title(at), &detail, Command::Turn(Page::Lesson(at)));
        Item { is_done: solved == marks.len(), progress: Some([solved, marks.len()]), ..item }
    }

    fn idea_items(&self) -> Vec<Block> {
        let learner = self.learner();
        let item = |idea| {
            let [solved, all] = learner.solved(idea);
            let detail = format!("{solved} of {all} solved");
            let command = Command::Practise(Series::Idea(idea));
            Item {
                is_done: solved == all,
                progress: Some([solved, all]),
                ..self.item(&capitalised(idea), &detail, command)
            }
        };
        ideas().into_iter().map(item).map(Block::Item).collect()
    }
}

pub(super) fn lesson_title(at: usize) -> String {
    format!("Lesson {}: {}", at + 1, COURSE[at].title)
}
