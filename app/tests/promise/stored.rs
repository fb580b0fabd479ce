//! What earlier releases stored, and progress as one file.

use connect4_solver::session::progress::Shelf;

use super::*;

/// `browser-1.json` has the two storages of a browser, by key.
#[test]
fn version_1_of_the_browsers_storage_opens_whole() {
    let sample: serde_json::Value =
        serde_json::from_str(include_str!("../samples/browser-1.json")).unwrap();
    let mut shelves = Shelves::default();
    for (key, text) in sample["local"].as_object().unwrap() {
        for (prefix, store) in
            [("connect4/game/", &mut shelves.games), ("connect4/progress/", &mut shelves.progress)]
        {
            if let Some(name) = key.strip_prefix(prefix) {
                store.add(name, text.as_str().unwrap()).unwrap();
            }
        }
    }
    let mut tab = Tab::open(&shelves, sample["session"]["connect4/tab"].as_str(), "?pos=777");
    assert!(tab.told.is_empty(), "{:?}", tab.told);
    assert_eq!(tab.app.game().notation(), "777");
    assert_eq!(tab.app.summary().games.len(), 1);
    let [kept @ GameKey::Kept(_), GameKey::Past(_)] = &tab.keys()[..] else {
        panic!("{:?}", tab.keys())
    };
    tab.run(Command::Open(kept.clone()));
    let lines = Vec::from_iter(tab.app.session().lines().iter().map(Game::notation));
    assert_eq!(lines, ["4453", "441"]);
}

#[test]
fn version_1_of_an_export_opens_whole() {
    let mut tab = Tab::new();
    tab.run(Command::Receive {
        name: Some("p.json".to_owned()),
        bytes: include_bytes!("../samples/export-1.json").into(),
    });
    assert_eq!(tab.app.summary().results(), [0, 0, 1]);
    let kept = tab.keys()[0].clone();
    tab.run(Command::Open(kept));
    assert_eq!(tab.app.session().line_moves().len(), 2);
}

#[test]
fn an_export_carries_everything_and_adds_nothing_twice() {
    let mut home = Tab::new();
    home.play("1212121");
    home.run(Command::PlayAgain);
    home.play("44");
    let file = home.app.export().unwrap();
    let mut away = Tab::new();
    for added in [2, 0] {
        assert!(
            matches!(away.app.import(file.as_bytes()), Ok(Message::Imported(count)) if count == added)
        );
    }
    assert_eq!(away.app.summary().to_string(), home.app.summary().to_string());
    let kept = away.keys()[0].clone();
    away.run(Command::Open(kept));
    assert_eq!(away.state(), home.state());
}

#[test]
fn an_import_leaves_out_what_is_damaged_or_wrongly_named() {
    let entry =
        include_str!("../../../solver/tests/samples/v1-progress/001798209318-000000-dec686e5.json");
    let file = serde_json::json!({ "format": "connect4 progress", "version": 1, "games": { "a": "{" }, "progress": { "../b": entry, "c": entry } });
    let mut tab = Tab::new();
    tab.run(Command::Receive { name: None, bytes: file.to_string().into() });
    assert_eq!(tab.shelves.progress.names().unwrap(), ["c"]);
    assert!(matches!(tab.told[..], [Message::LeftOut(_), Message::LeftOut(_)]));
    assert!(tab.app.import(&file.to_string().as_bytes()[..60]).is_err());
}

#[test]
fn an_older_export_brings_back_no_earlier_state_of_a_game() {
    let mut tab = Tab::new();
    tab.play("12");
    let early = tab.app.export().unwrap();
    for moves in ["12", "121"] {
        tab.play(moves);
        assert!(matches!(tab.app.import(early.as_bytes()), Ok(Message::Imported(0))));
    }
    tab.run(Command::PlayAgain);
    assert!(matches!(tab.app.import(early.as_bytes()), Ok(Message::Imported(0))));
}

#[test]
fn a_damaged_game_is_named_and_left_alone() {
    let mut tab = Tab::new();
    tab.shelves.games.add("broken", "{").unwrap();
    tab.run(Command::Show(Mode::Progress));
    assert!(matches!(&tab.told[..], [Message::LeftOut(fault)] if fault.contains("broken")));
    assert_eq!(tab.shelves.games.read("broken").unwrap(), "{");
}
