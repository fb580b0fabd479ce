//! The ways in which games and results were once lost, each as a player would meet it.

use connect4_app::{Brush, Request, Training};

use super::*;

/// An unfinished game against level 9, with a variation and a move to redo.
fn rich_game() -> Tab {
    let mut tab = Tab::new();
    tab.seat(Side::O, "level:9");
    tab.play("445566");
    tab.run(Command::Browse(2));
    tab.play("12");
    tab.run(Command::Back);
    tab.run(Command::Undo);
    tab
}

#[test]
fn every_way_of_moving_on_keeps_the_game_one_step_away() {
    let ways: [fn(&mut Tab); 5] = [
        |tab| tab.run(Command::new_game(*Game::default().board())),
        |tab| tab.paste("bad"),
        |tab| [Command::SetUp, Command::UseSetUp].into_iter().for_each(|command| tab.run(command)),
        |tab| {
            tab.run(Command::Load(Box::new(connect4_app::session::Session::default().to_saved())))
        },
        |tab| {
            tab.run(Command::Train(Training::Drill));
            tab.think();
            tab.play("1");
            tab.think();
            tab.run(Command::StudyPuzzle);
        },
    ];
    for move_on in ways {
        let mut tab = rich_game();
        let before = tab.state();
        move_on(&mut tab);
        assert_ne!(tab.state(), before);
        let Some(Message::Kept { game, is_lasting: true }) = tab.told.pop() else {
            panic!("{:?}", tab.told)
        };
        tab.run(Command::Open(game));
        assert_eq!(tab.state(), before);
    }
}

#[test]
fn back_a_bookmark_and_a_bad_link_all_lead_to_the_whole_game() {
    let mut tab = rich_game();
    let (before, address) = (tab.state(), tab.app.address());
    tab.go_to("?pos=4453");
    tab.seat(Side::O, "human");
    tab.play("1");
    tab.go_to(&address);
    assert_eq!(tab.state(), before);
    assert_eq!(Tab::at(&tab.browser, &address).state(), before);
    tab.play("7");
    assert_eq!(tab.games().len(), 2, "the link's game is kept too");
    let played_on = tab.state();
    tab.go_to("?pos=48");
    assert!(matches!(tab.told[..], [Message::BadLink(_)]));
    tab.go_to("");
    assert_eq!(tab.state(), played_on);
}

#[test]
fn variations_on_a_finished_game_outlast_play_again() {
    let mut tab = Tab::new();
    tab.play("1212121");
    tab.run(Command::Browse(5));
    tab.play("1");
    let before = tab.state();
    tab.run(Command::Rematch);
    tab.open_row(0);
    assert_eq!(tab.state(), before);
}

#[test]
fn a_reload_keeps_redo_the_variation_on_show_the_puzzle_and_the_rating() {
    let mut tab = rich_game();
    tab.run(Command::ShowLine(1));
    tab.run(Command::Train(Training::WinIn(2)));
    tab.think();
    let puzzle = *tab.app.game().board();
    tab.reload();
    assert!(tab.app.awaits_answer() && *tab.app.game().board() == puzzle);
    tab.run(Command::Show(Mode::Play));
    assert_eq!(tab.app.game().notation(), "4412");
    tab.run(Command::Back);
    tab.run(Command::Redo);
    assert_eq!(tab.app.game().notation(), "445566");

    let mut tab = Tab::new();
    [Mode::Review, Mode::Play].into_iter().for_each(|mode| tab.run(Command::Show(mode)));
    tab.play("1212");
    tab.reload();
    assert!(tab.counts());
    tab.play("121");
    assert_eq!(tab.app.summary().game_rating.history().len(), 1);
}

#[test]
fn help_is_named_as_the_reason_why_a_game_does_not_count() {
    for (help, cause) in [
        (Command::Ask(Request::Hint), "had help"),
        (Command::Undo, "taken back"),
        (Command::Show(Mode::Review), "analysed"),
    ] {
        let mut tab = Tab::new();
        tab.play("12");
        tab.run(help);
        tab.run(Command::Show(Mode::Play));
        let [told @ Message::NoLongerRated(_)] = &tab.told[..] else { panic!("{:?}", tab.told) };
        assert!(told.words(Voice::default()).contains(cause));
    }
}

#[test]
fn each_result_of_a_game_is_recorded_once() {
    let mut tab = Tab::new();
    tab.play("12121232");
    tab.run(Command::Undo);
    tab.play("1");
    assert_eq!(tab.app.summary().results(), [1, 0, 1]);
    tab.reload();
    tab.run(Command::Undo);
    tab.play("1");
    assert_eq!(tab.app.summary().results(), [1, 0, 1]);
    assert_eq!(tab.app.summary().game_rating.history().len(), 1);
}

#[test]
fn in_a_review_a_hint_and_a_second_try_are_for_the_move_on_show() {
    let mut tab = Tab::new();
    tab.seat(Side::O, "human");
    tab.play("1414141");
    tab.run(Command::Show(Mode::Review));
    tab.think();
    tab.run(Command::Browse(6));
    tab.run(Command::Ask(Request::Hint));
    tab.think();
    assert!(tab.text().contains("Hint: a4 "), "{}", tab.text());
    assert_eq!(tab.app.view(Voice::default()).scene.board.to_move(), Side::O);
    tab.run(Command::Retry);
    tab.think();
    assert_eq!(tab.app.practice().map(|practice| practice.game().board().ply()), Some(5));
    tab.run(Command::Show(Mode::Puzzles));
    tab.think();
    assert!(tab.text().contains("to play and win in 3"), "{}", tab.text());
}

#[test]
fn a_set_up_is_what_is_copied_and_is_not_called_legal_if_no_game_reaches_it() {
    let mut tab = Tab::new();
    tab.play("12");
    tab.run(Command::SetUp);
    tab.run(Command::ClearSetUp);
    for side in [Side::X, Side::X, Side::O, Side::O] {
        tab.run(Command::Brush(Brush::Disc(side)));
        tab.run(Command::Pick(column(4), None));
    }
    assert!(tab.text().contains("No game can stack"), "{}", tab.text());
    tab.run(Command::Copy);
    assert_eq!(tab.copied.as_deref().map(|text| text.matches(" O ").count()), Some(2));
}

#[test]
fn a_finished_game_from_a_file_is_not_recorded_again() {
    let mut tab = Tab::new();
    tab.play("1212121");
    tab.run(Command::Load(Box::new(tab.app.session().to_saved())));
    tab.run(Command::Undo);
    tab.play("1");
    assert_eq!(tab.app.summary().results(), [1, 0, 0]);
}

#[test]
fn analysis_of_another_game_leaves_a_kept_one_rated() {
    let mut tab = Tab::new();
    tab.play("44");
    let before = tab.state();
    tab.paste("4453");
    tab.run(Command::ToggleAnalysis);
    tab.open_row(0);
    assert_eq!(tab.state(), before);
}
