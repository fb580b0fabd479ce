//! What to type in the REPL for one of the application's commands.

use connect4_app::Command;
use connect4_app::learning::{Page, Series};
use connect4_core::Side;

/// What to type for `command`, if it is one that a page offers.
pub(crate) fn line_for(command: &Command) -> Option<String> {
    let letter = |side: &Side| side.to_string().to_lowercase();
    Some(match command {
        Command::Turn(Page::Today) => "today".to_owned(),
        Command::Turn(Page::Course) => "lesson".to_owned(),
        Command::Turn(Page::Lesson(lesson)) => format!("lesson {}", lesson + 1),
        Command::Turn(Page::Ideas) => "ideas".to_owned(),
        Command::Turn(Page::Openings) => "explore".to_owned(),
        Command::Practise(Series::Idea(idea)) => format!("puzzle {}", idea.name()),
        Command::Practise(Series::Daily) => "daily".to_owned(),
        Command::Practise(Series::Due) => "recall".to_owned(),
        Command::Practise(Series::NewCards(side)) => format!("cards {}", letter(side)),
        Command::Practise(Series::Card(place)) => format!("cards {}", place + 1),
        Command::Drill(_, side) => format!("drill {}", letter(side)),
        _ => return None,
    })
}
