//! Back goes back one screen.

use connect4_app::Screen;
use connect4_app::learning::{Page, Series};

use super::*;

/// The screens that Back leads through after `commands` and a reload.
fn way_back(commands: &[Command]) -> Vec<Screen> {
    let mut tab = Tab::new();
    for command in commands {
        tab.run(command.clone());
        tab.think();
    }
    tab.reload();
    let behind = tab.app.screens_behind();
    let screens = Vec::from_iter(std::iter::from_fn(|| {
        tab.attempt(Command::PreviousScreen).then(|| tab.app.screen())
    }));
    assert_eq!(screens.len(), behind);
    screens
}

#[test]
fn back_retraces_the_way_but_not_through_every_lesson_or_tab() {
    let today = Screen::Page(Page::Today);
    let learn = Command::Show(Mode::Learn);
    let lesson = |number| Command::Turn(Page::Lesson(number));
    let exercise = |lesson| Command::Practise(Series::Lesson { lesson, step: 0 });
    assert_eq!(
        way_back(&[learn.clone(), lesson(0), exercise(0), lesson(1), exercise(1)]),
        [Screen::Page(Page::Lesson(1)), today, Screen::Play]
    );
    assert_eq!(
        way_back(&[
            learn.clone(),
            Command::Turn(Page::Openings),
            Command::Drill(Box::default(), Side::X)
        ]),
        [Screen::Page(Page::Openings), today, Screen::Play]
    );
    assert_eq!(
        way_back(&[learn, Command::Show(Mode::Progress), Command::SetUp]),
        [Screen::Progress, Screen::Play]
    );
    assert_eq!(way_back(&[Command::Show(Mode::Progress), Command::Show(Mode::Play)]), []);
}

#[test]
fn a_past_game_opens_in_review_and_back_returns_to_the_list() {
    let mut tab = Tab::new();
    tab.play("1212121");
    tab.run(Command::Rematch);
    tab.run(Command::Show(Mode::Progress));
    let open = tab.rows().remove(0).open.expect("a way to open it");
    tab.run(open);
    assert_eq!(tab.app.screen(), Screen::Review);
    tab.run(Command::PreviousScreen);
    assert_eq!(tab.app.screen(), Screen::Progress);
}

#[test]
fn a_second_tab_drops_a_row_that_the_first_deletes() {
    let mut first = Tab::new();
    first.play("44");
    first.run(Command::Rematch);
    let mut second = Tab::at(&first.browser, "");
    second.run(Command::Show(Mode::Progress));
    let rows = |tab: &Tab| {
        tab.app
            .view(Voice::default())
            .panel
            .iter()
            .filter(|block| matches!(block, Block::Game(_)))
            .count()
    };
    assert_eq!(rows(&second), 1);
    let game = first.games().remove(0);
    first.delete(&game);
    second.run(Command::Refresh);
    assert_eq!(rows(&second), 0);
}
