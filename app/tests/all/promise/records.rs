//! A game is one record, whatever is done with it and wherever it is looked at.

use connect4_app::session::SavedGame;

use super::*;

const COUNTED: &str = "X · Rating 927 (+27)";
const WON: [&str; 1] = ["Level 3: Won, 7 discs"];

fn after_a_win() -> Tab {
    let mut tab = Tab::new();
    tab.play("1212121");
    tab
}

#[test]
fn a_reload_whose_visit_is_a_move_behind_finds_the_same_rated_game() {
    for (seen, unseen) in [("", "4"), ("4", "5"), ("454", "5")] {
        let mut tab = Tab::new();
        tab.play(seen);
        let visit = tab.app.visit();
        tab.play(unseen);
        let before = tab.state();
        tab.go_back(&visit);
        assert_eq!((tab.state(), tab.games().len()), (before, 1));
        assert!(tab.counts() && !tab.app.session().is_paused());
    }
}

#[test]
fn a_finished_game_has_one_row_however_it_is_left() {
    let ways: [fn(&mut Tab); 4] = [
        |tab| tab.run(Command::Rematch),
        |tab| tab.go_to("?pos=4453"),
        |tab| tab.go_to(&tab.app.address()),
        |tab| tab.run(Command::Load(Box::new(tab.app.saved()))),
    ];
    for leave in ways {
        let mut tab = after_a_win();
        tab.reload();
        leave(&mut tab);
        tab.run(Command::Rematch);
        assert_eq!(tab.list(), WON);
    }
}

#[test]
fn a_past_games_variation_is_in_its_own_row() {
    let mut tab = after_a_win();
    tab.run(Command::Rematch);
    tab.open_row(0);
    tab.run(Command::Browse(2));
    tab.play("7");
    tab.run(Command::Rematch);
    assert_eq!(tab.list(), ["Level 3: Won, 7 discs, 1 variation"]);
    tab.open_row(0);
    assert_eq!(tab.app.session().lines()[1].notation(), "127");
}

#[test]
fn the_next_opponent_is_not_a_finished_games_player() {
    let mut tab = after_a_win();
    tab.seat(Side::O, "search");
    tab.reload();
    assert_eq!(tab.own_card(), COUNTED);
    tab.run(Command::Rematch);
    assert_eq!(tab.list(), WON);
    assert!(tab.app.session().seat(Side::O).to_string().starts_with("search"));
}

#[test]
fn a_game_that_is_deleted_on_the_board_stays_deleted_and_can_be_brought_back_later() {
    let mut tab = Tab::new();
    tab.play("12121232");
    tab.think();
    let figures = tab.app.summary().to_string();
    assert!(!tab.app.summary().due(u64::MAX).is_empty());
    let (game, visit) = (tab.games().remove(0), tab.app.visit());
    tab.delete(&game);
    tab.run(Command::Rematch);
    tab.go_back(&visit);
    assert_eq!((tab.games(), tab.app.game().board().ply()), (vec![], 0));
    assert_eq!(tab.app.summary().to_string(), Tab::new().app.summary().to_string());
    let row = tab.app.game_rows(Group::Deleted, Voice::default()).remove(0);
    tab.run(row.deletion.command.clone());
    assert_eq!((tab.games(), tab.app.summary().to_string()), (vec![game], figures));
}

#[test]
fn a_deleted_game_is_gone_for_good_after_thirty_days() {
    let mut tab = Tab::new();
    tab.play("12121232");
    tab.think();
    let game = tab.games().remove(0);
    tab.delete(&game);
    for (days, texts) in [(29, 2), (31, 0)] {
        let later = tab.browser.copy();
        let (key, text) = later.texts().pop_first().unwrap();
        let mut record: serde_json::Value = serde_json::from_str(&text).unwrap();
        record["revision"] = (record["revision"].as_u64().unwrap() - days * 86_400_000).into();
        later.set(&key, &record.to_string());
        Tab::at(&later, "").app.summary();
        assert_eq!(later.texts().len(), texts);
    }
}

#[test]
fn the_site_opens_on_the_game_that_was_on_show() {
    let mut tab = Tab::new();
    tab.play("12");
    let before = tab.state();
    tab.paste("4453");
    let (_, way_back) = tab.told.last().and_then(Message::way_back).unwrap();
    tab.run(way_back);
    assert_eq!(Tab::at(&tab.browser, "").state(), before);
}

#[test]
fn back_from_a_link_finds_the_empty_board_with_its_opponent() {
    let mut tab = after_a_win();
    tab.run(Command::Rematch);
    tab.seat(Side::O, "level:8");
    let (before, visit) = (tab.state(), tab.app.visit());
    tab.go_to("?pos=4453");
    assert_eq!(Tab::at(&tab.browser, "").state(), before);
    tab.go_back(&visit);
    assert_eq!((tab.state(), tab.games().len()), (before, 1));
}

#[test]
fn two_tabs_that_open_on_an_empty_board_play_two_games() {
    let mut first = Tab::new();
    let mut second = Tab::at(&first.browser, "");
    first.play("12");
    second.play("76");
    assert!(first.games().len() == 2 && second.counts());
}

#[test]
fn two_tabs_that_play_on_from_one_game_lose_no_move_and_earn_no_rating() {
    let mut first = Tab::new();
    first.play("12");
    let mut second = Tab::at(&first.browser, "");
    first.play("77");
    second.play("12121");
    first.run(Command::Refresh);
    assert_eq!(first.list(), ["Level 3: Won, 7 discs, 1 variation"]);
    assert_eq!(first.state(), second.state());
    assert!(first.app.summary().game_rating.history().is_empty());
}

#[test]
fn a_review_of_moves_that_were_taken_back_leaves_them_taken_back() {
    let mut tab = Tab::new();
    tab.play("417");
    tab.run(Command::Undo);
    let before = tab.browser.texts();
    tab.run(Command::Show(Mode::Review));
    tab.run(Command::StepForward);
    assert_eq!(tab.app.game().notation(), "417");
    tab.run(Command::Show(Mode::Play));
    assert_eq!(tab.app.game().notation(), "41");
    assert!(!tab.app.is_computer_due() && tab.browser.texts() == before);
}

#[test]
fn the_moves_that_were_really_played_can_be_brought_back_in_another_run() {
    let mut tab = after_a_win();
    tab.run(Command::Browse(2));
    tab.play("7");
    [Command::Promote(None), Command::ShowLine(1), Command::DeleteLine(None)]
        .into_iter()
        .for_each(|command| tab.run(command));
    assert_eq!(tab.app.session().line_moves().len(), 1);
    assert_eq!(tab.list(), ["Level 3: Won, 7 discs, taken up again"]);
    let (_, way_back) = tab.told.last().and_then(Message::way_back).unwrap();
    tab.reload();
    tab.run(way_back);
    tab.run(Command::Promote(Some(1)));
    assert_eq!(tab.app.game().notation(), "1212121");
    assert_eq!(tab.own_card(), COUNTED);
}

#[test]
fn what_is_said_of_the_rating_before_the_first_move_holds() {
    for help in [Command::ToggleAnalysis, Command::ToggleThreats] {
        for is_left_on in [false, true] {
            let mut tab = Tab::new();
            tab.run(help.clone());
            if is_left_on {
                tab.run(Command::Rematch);
            }
            assert_eq!(tab.counts(), is_left_on);
            tab.play("1212121");
            assert_eq!(tab.app.summary().game_rating.history().len(), usize::from(is_left_on));
        }
    }
}

#[test]
fn a_game_against_a_named_player_counts() {
    let rating = |opponent| {
        let mut tab = Tab::new();
        tab.seat(Side::O, opponent);
        tab.play("1212121");
        tab.app.summary().game_rating.value()
    };
    assert!(
        ["random", "easy", "medium", "hard"].map(rating).is_sorted_by(|less, more| less < more)
    );
    assert_eq!([rating("random"), rating("perfect")], [900, rating("level:12")]);
}

#[test]
fn a_game_that_two_computers_finished_cannot_be_taken_over_for_a_rating() {
    let mut tab = Tab::new();
    tab.seat(Side::X, "perfect");
    tab.play("1212121");
    tab.seat(Side::X, "human");
    tab.run(Command::Undo);
    tab.play("1");
    assert!(tab.app.summary().game_rating.history().is_empty());
}

#[test]
fn with_the_storage_full_no_game_is_called_kept_and_deleting_makes_room() {
    let mut tab = after_a_win();
    tab.run(Command::Rematch);
    tab.browser.room.set(Some(tab.browser.bytes() + 200));
    tab.play("44");
    let before = tab.state();
    tab.reload();
    assert_eq!(tab.state(), before);
    tab.run(Command::Rematch);
    let last = tab.told.last().unwrap();
    assert!(last.is_fault() && !last.words(Voice::default()).contains("is kept"));

    let won = tab.games().pop().unwrap();
    tab.delete(&won);
    tab.open_row(0);
    tab.play("5");
    assert_eq!(Tab::at(&tab.browser.copy(), "").app.game().notation(), "445");
}

#[test]
fn a_forfeit_and_the_players_names_are_part_of_the_record() {
    const FILE: &str = "connect4 game 1\nrows: 6\ncols: 7\nconnect: 4\nfirst: X\nmoves: 4 4 5\n\
        x: level:3\no: ./bot\n# forfeit: O\n# Result: O (./bot) forfeits: it crashed\n";

    let mut tab = Tab::new();
    tab.run(Command::Load(Box::new(FILE.parse::<SavedGame>().unwrap())));
    tab.run(Command::Rematch);
    tab.reload();
    tab.open_row(0);
    assert_eq!(tab.app.saved().to_string(), FILE);
    assert!(tab.text().starts_with("X wins by forfeit"));
    tab.run(Command::Show(Mode::Review));
    tab.think();
    let result = "X (level:3) against O (./bot): X won, since O forfeited at move 2 (it crashed).";
    assert!(tab.text().contains(result), "{}", tab.text());

    // Playing on is only a variation.
    tab.run(Command::Show(Mode::Play));
    tab.play("1");
    assert_eq!(tab.app.saved().winner(), Some(Side::X));
    assert_eq!(tab.app.saved().variations.len(), 1);
}

#[test]
fn two_tabs_share_their_results_and_adaptive_follows_them() {
    let mut first = Tab::new();
    let mut second = Tab::at(&first.browser, "");
    first.seat(Side::O, "adaptive");
    first.play("4455667");
    second.seat(Side::O, "search");
    second.play("14141424");
    let summary = first.app.summary();
    assert_eq!((summary.results(), summary.adaptive.level().number()), ([1, 0, 1], 5));
    assert!(summary.game_rating.value() > 900 && summary.game_rating.history().len() == 1);
}

#[test]
fn a_game_with_a_move_taken_back_or_that_came_with_moves_has_a_result_but_no_rating() {
    let mut tab = Tab::new();
    tab.play("445566");
    tab.run(Command::Undo);
    tab.play("667");
    tab.paste("445566");
    tab.run(Command::PlayFromHere);
    tab.play("7");
    let summary = tab.app.summary();
    assert!(summary.results() == [2, 0, 0] && summary.game_rating.history().is_empty());
}

#[test]
fn a_tab_that_follows_another_leaves_the_computers_reply_to_it() {
    let mut first = Tab::new();
    first.play("12");
    let mut second = Tab::at(&first.browser, "");
    for moves in ["1", "2"] {
        second.play(moves);
        first.run(Command::Refresh);
        assert!(first.state() == second.state() && !first.app.is_computer_due());
    }
    first.play("121");
    assert_eq!(first.app.summary().game_rating.history().len(), 1);
}

#[test]
fn a_game_that_was_forfeited_at_its_first_move_is_kept() {
    let mut tab = Tab::new();
    tab.paste(
        "connect4 game 1\nrows: 6\ncols: 7\nconnect: 4\nfirst: X\nmoves:\nx: ./a\no: ./b\n# forfeit: X\n",
    );
    tab.run(Command::Rematch);
    tab.reload();
    assert_eq!(tab.list(), ["./a against ./b: O won by forfeit, 0 discs"]);
}
