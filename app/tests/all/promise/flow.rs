//! Choosing a game, its clock, resigning it, and playing on from a link.

use std::time::Duration;

use connect4_app::GameChoice;
use connect4_app::session::SavedGame;

use super::*;

fn against(player: &str, tab: &Tab) -> GameChoice {
    GameChoice { computers: [None, player.parse().ok()], ..tab.app.last_choice() }
}

#[test]
fn a_resignation_is_a_rated_loss_in_every_tab_and_in_a_file() {
    let mut tab = Tab::new();
    assert!(!tab.attempt(Command::Resign));
    tab.play("44");
    let mut other = Tab::at(&tab.browser, "");
    tab.run(Command::Resign);
    other.run(Command::Refresh);
    tab.reload();
    for tab in [&mut tab, &mut other] {
        tab.think();
        assert!(
            tab.text().starts_with("Level 3 wins by resignation\nX could still win"),
            "{}",
            tab.text()
        );
        assert_eq!(tab.own_card(), "X · Rating 827 (-73)");
        assert_eq!(tab.list(), ["Level 3: Lost, 2 discs"]);
        assert!(!tab.attempt(Command::Resign));
    }
    let saved: SavedGame = tab.app.saved().to_string().parse().expect("a saved game");
    assert!(saved.describe(Voice::default()).ends_with("O won, since X resigned."));
}

#[test]
fn a_move_that_comes_too_late_loses_on_time_and_a_rematch_has_the_same_clock() {
    let mut tab = Tab::new();
    let allowed = Duration::from_millis(5);
    tab.run(Command::NewGame(GameChoice { clock: Some(allowed), ..against("level:3", &tab) }));
    std::thread::sleep(2 * allowed);
    tab.play("44");
    assert_eq!((tab.app.side_on_the_clock(), tab.app.time_left(Side::O)), (Some(Side::X), None));
    std::thread::sleep(2 * allowed);
    tab.play("4");
    assert_eq!(tab.state().lines, [[column(4); 2]]);
    assert!(tab.text().starts_with("Level 3 wins on time"));
    tab.reload();
    tab.run(Command::Rematch);
    assert_eq!(tab.app.time_left(Side::X), Some(allowed));
}

#[test]
fn the_clock_stops_while_the_game_is_not_on_show() {
    let mut tab = Tab::new();
    tab.run(Command::SetClock(Some(Duration::from_secs(3600))));
    tab.play("44");
    std::thread::sleep(Duration::from_millis(5));
    tab.run(Command::Show(Mode::Progress));
    let left = tab.app.time_left(Side::X);
    std::thread::sleep(Duration::from_millis(5));
    tab.reload();
    assert!(left < Some(Duration::from_secs(3600)) && tab.app.time_left(Side::X) == left);
}

#[test]
fn a_reload_gives_no_time_back() {
    let mut tab = Tab::new();
    let (allowed, spent) = (Duration::from_secs(3600), Duration::from_millis(500));
    tab.run(Command::SetClock(Some(allowed)));
    tab.play("44");
    std::thread::sleep(spent);
    tab.reload();
    assert!(tab.app.time_left(Side::X).expect("a clock") <= allowed - spent);
}

#[test]
fn a_game_that_goes_on_after_its_result_has_no_clock_and_no_old_hint() {
    let mut tab = Tab::new();
    tab.run(Command::SetClock(Some(Duration::from_secs(3600))));
    tab.play("44");
    tab.run(Command::Ask(connect4_app::Request::Hint));
    tab.think();
    tab.run(Command::Resign);
    assert!(!tab.text().contains("Hint") && tab.app.time_left(Side::X).is_some());
    let main = tab.app.view(Voice::default()).bars.main.expect("a main action");
    assert_eq!(main.label, "Review");
    tab.run(Command::Undo);
    assert_eq!(tab.app.time_left(Side::X), None);
}

#[test]
fn a_named_player_is_a_level_and_the_last_choice_outlasts_another_game() {
    let mut tab = Tab::new();
    let choice = against("medium", &tab);
    tab.run(Command::NewGame(choice));
    let [far, _] = tab.app.view(Voice::default()).cards.expect("cards");
    assert_eq!([far.name, far.detail], ["Level 6", "O · Medium · Rating 1220"]);
    tab.seat(Side::O, "human");
    assert_eq!(tab.app.last_choice(), choice);
}

#[test]
fn a_link_opens_with_its_scores_and_is_played_from_the_side_to_move() {
    let mut tab = Tab::at(&Browser::default(), "?pos=445");
    tab.reload();
    tab.think();
    assert!(tab.text().starts_with("O to move\nWith best play: "), "{}", tab.text());
    assert!(tab.app.view(Voice::default()).scene.verdicts.is_some() && tab.games().is_empty());
    tab.run(Command::PlayFromHere);
    assert!(tab.app.view(Voice::default()).scene.verdicts.is_none());
    tab.play("36");
    assert_eq!(tab.list(), ["Level 3: Not finished, 5 discs"]);
    assert!(tab.text().starts_with("Your move, as O"));
}

#[test]
fn that_a_game_stops_counting_is_told_once_and_shown_on_the_card() {
    let mut tab = Tab::new();
    tab.play("4444");
    assert_eq!(tab.own_card(), "X · Rating 900");
    tab.run(Command::Undo);
    tab.run(Command::Undo);
    let notices = tab.told.iter().filter(|message| message.is_notice());
    let notices = Vec::from_iter(notices.map(|notice| notice.words(Voice::default())));
    assert_eq!(notices, ["This game is not rated: a move was taken back."]);
    assert_eq!(tab.own_card(), "X · Game not rated");
}

#[test]
fn a_level_that_needs_the_book_does_not_move_without_it() {
    let mut tab = Tab::new();
    tab.seat(Side::O, "level:10");
    tab.play("4");
    let job = tab.jobs.pop().expect("a job");
    tab.attempt(Command::Report(job.id, Box::new(Report::NotFetched)));
    let answer = Answer::Move { column: column(1), is_proved: false };
    tab.attempt(Command::Report(job.id, Box::new(Report::Answer(answer))));
    assert_eq!(tab.app.game().notation(), "4");
    tab.run(Command::Resume);
    assert_eq!(tab.jobs.pop().map(|again| again.question), Some(job.question));
}
