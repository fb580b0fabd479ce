//! Progress as one file, and stored texts that are damaged.

use super::*;

/// A lost game with its mistakes, and a game in play.
fn with_history() -> Tab {
    let mut tab = Tab::new();
    tab.play("12121232");
    tab.think();
    tab.run(Command::Rematch);
    tab.play("44");
    tab
}

#[test]
fn an_export_carries_everything_and_adds_nothing_twice() {
    let mut home = with_history();
    let file = home.export();
    let mut away = Tab::new();
    assert_eq!([away.import(&file), away.import(&file)], [3, 0]);
    assert_eq!(away.app.summary().to_string(), home.app.summary().to_string());
    away.open_row(0);
    assert_eq!(away.state(), home.state());
}

#[test]
fn two_exports_of_one_game_give_its_later_state_in_either_order() {
    let mut home = Tab::new();
    home.play("445566");
    let early = home.export();
    home.play("11");
    let late = home.export();
    for files in [[&early, &late], [&late, &early]] {
        let mut away = Tab::new();
        files.into_iter().for_each(|file| _ = away.import(file));
        assert_eq!(away.list(), ["Level 3: Not finished, 8 discs"]);
        away.open_row(0);
        assert_eq!(away.state(), home.state());
    }
}

#[test]
fn an_import_takes_the_game_on_the_board_further() {
    let mut home = Tab::new();
    home.play("12");
    let mut away = Tab::new();
    away.import(&home.export());
    away.open_row(0);
    away.play("12121");
    home.import(&away.export());
    assert_eq!(home.state(), away.state());
    assert_eq!(home.app.summary().game_rating.history().len(), 1);
    assert!(home.told.is_empty(), "{:?}", home.told);
}

#[test]
fn an_older_export_brings_back_no_earlier_state_of_a_game() {
    let mut tab = Tab::new();
    tab.play("12");
    let early = tab.export();
    for moves in ["12", "121"] {
        tab.play(moves);
        assert_eq!(tab.import(&early), 0);
    }
    tab.run(Command::Rematch);
    assert_eq!(tab.import(&early), 0);
}

#[test]
fn an_import_leaves_out_what_is_damaged_or_wrongly_named_and_quotes_it_as_text() {
    let entry = include_str!("../../samples/v1-progress/001798209318-000002-25aea5c3.json");
    let escape = entry.replace("practice", "\\u001b[2J");
    let file = serde_json::json!({
        "format": "connect4 progress",
        "version": 1,
        "games": { "a": "{" },
        "progress": { "../b": entry, "c": entry, "d": escape, "\u{1b}[2J": entry },
    });
    let mut tab = Tab::new();
    assert_eq!(tab.import(&file.to_string()), 1);
    assert_eq!(Vec::from_iter(tab.browser.texts().into_keys()), ["progress/c"]);
    assert_eq!(tab.faults().len(), 4);
    assert!(!tab.faults().concat().contains(char::is_control));
    assert!(tab.app.import(&file.to_string().as_bytes()[..60]).is_err());
}

#[test]
fn any_damaged_text_is_named_left_alone_and_left_out_until_an_import_mends_it() {
    let mut home = with_history();
    let good = home.export();
    let folder = tempfile::tempdir().unwrap();
    let backup = folder.path().join("backup.json");
    std::fs::write(&backup, &good).unwrap();
    for (key, text) in home.browser.texts() {
        let browser = home.browser.copy();
        browser.set(&key, &text.replacen(':', "\0", 3));
        let mut tab = Tab::at(&browser, "");
        let before = browser.texts();
        let on_opening = tab.faults();
        tab.told.clear();
        let rest = tab.export();
        let (_, name) = key.split_once('/').unwrap();
        assert!(matches!(&tab.faults()[..], [fault] if fault.contains(&name[..20])), "{key}");
        assert!(matches!(&on_opening[..], [fault] if fault.contains(&name[..20])), "{key}");
        assert_eq!((Tab::new().import(&rest), browser.texts()), (2, before));
        assert!(tab.app.export().unwrap().save(&backup).is_err());

        assert_eq!(tab.import(&good), 1);
        assert_eq!(tab.app.summary().to_string(), home.app.summary().to_string());
        assert_eq!(browser.texts(), home.browser.texts());
        tab.app.export().unwrap().save(&backup).unwrap();
        assert_eq!(std::fs::read_to_string(&backup).unwrap(), good);
    }
}

#[test]
fn a_backup_is_replaced_only_by_one_that_holds_all_of_it() {
    let folder = tempfile::tempdir().unwrap();
    let backup = folder.path().join("backup.json");
    let mut tab = with_history();
    let behind = tab.browser.copy();
    tab.app.export().unwrap().save(&backup).unwrap();
    tab.play("55");
    tab.app.export().unwrap().save(&backup).unwrap();
    let whole = std::fs::read_to_string(&backup).unwrap();
    assert_eq!(whole, tab.export());
    for mut other in [Tab::new(), Tab::at(&behind, "")] {
        let refusal = other.app.export().unwrap().save(&backup).unwrap_err().to_string();
        assert!(refusal.contains("that your progress has not"), "{refusal}");
        assert_eq!(std::fs::read_to_string(&backup).unwrap(), whole);
    }
    let cut = &whole[..whole.len() / 2];
    std::fs::write(&backup, cut).unwrap();
    assert!(tab.app.export().unwrap().save(&backup).unwrap_err().to_string().contains("damaged"));
    assert_eq!(std::fs::read_to_string(&backup).unwrap(), cut);
}

#[test]
fn an_import_says_which_of_its_games_stay_deleted() {
    let mut tab = with_history();
    let file = tab.export();
    let game = tab.games().remove(0);
    tab.delete(&game);
    let reply = tab.app.import(file.as_bytes()).unwrap().words(Voice::default());
    assert!(reply.contains("You have deleted 1 game in it") && tab.games().len() == 1, "{reply}");
}

#[test]
fn an_import_into_a_full_storage_is_whole_for_this_run_and_says_so() {
    let mut home = with_history();
    let mut away = Tab::new();
    away.browser.room.set(Some(0));
    let refusal = away.app.import(home.export().as_bytes()).unwrap_err().words(Voice::default());
    assert_eq!(refusal, "the storage is full, so some of it lasts only until you leave");
    assert_eq!(away.app.summary().to_string(), home.app.summary().to_string());
    assert_eq!(away.games().len(), 2);
}
