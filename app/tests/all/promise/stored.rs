//! What earlier releases stored, and a sample of today's formats.

use super::*;

/// The page of a sample, which has a browser's storage by key, and the visit in its history or in the
/// tab's storage.
fn reloaded(sample: &str) -> Tab {
    let sample: serde_json::Value = serde_json::from_str(sample).expect("JSON");
    let browser = Browser::default();
    for (key, text) in sample["local"].as_object().expect("a storage") {
        browser.set(key.trim_start_matches("connect4/"), text.as_str().expect("a text"));
    }
    let before = browser.texts();
    let visit = sample["history"].as_str().or(sample["session"]["connect4/tab"].as_str());
    let mut tab = Tab::open(&browser, visit, None);
    tab.app.summary();
    tab.carry_out_effects();
    assert!(tab.told.is_empty(), "{:?}", tab.told);
    assert_eq!(browser.texts(), before, "opening it changes nothing");
    tab
}

fn lines(tab: &Tab) -> Vec<String> {
    tab.app.session().lines().iter().map(Game::notation).collect()
}

#[test]
fn version_1_of_the_browsers_storage_opens_whole() {
    let mut tab = reloaded(include_str!("../../samples/browser-1.json"));
    assert_eq!(tab.app.game().notation(), "777");
    assert_eq!(tab.app.summary().games.len(), 1);
    assert_eq!(
        tab.list(),
        [
            "Level 3: Not finished, 4 discs, 1 variation",
            "Level 9: Lost, 18 discs",
            "Two people: Not finished, 3 discs"
        ]
    );
    tab.open_row(0);
    assert_eq!(lines(&tab), ["4453", "441"]);
}

/// The release that stored it had seven rows for three games besides the one in play, and these figures.
#[test]
fn version_2_of_the_browsers_storage_opens_whole_and_each_game_once() {
    const FIGURES: &str = "Rating: 826, from 2 games\nAgainst the computer: 1 won, 0 drawn, 2 lost\n\
        Puzzle rating: none yet\nExercises: 0 of 0 right first time\nDue to come back: 3\n\
        Weakest idea: a win at once (1 mistake)";
    const LIST: [&str; 4] = [
        "Level 5: Not finished, 4 discs",
        "Level 3: Lost, then won, 7 discs, 1 variation",
        "Level 9: Lost, 18 discs, 1 variation",
        "Level 5: Not finished, 4 discs, 1 variation",
    ];

    let mut tab = reloaded(include_str!("../../samples/browser-2.json"));
    assert_eq!(tab.app.game().notation(), "4412");
    assert_eq!(lines(&tab), ["4455", "4412", "445566"]);
    assert_eq!(tab.list(), LIST);
    assert_eq!(tab.app.summary().to_string(), FIGURES);
    tab.open_row(0);
    assert!(tab.counts(), "the rated game, and not the copy of it");

    let mut elsewhere = Tab::new();
    elsewhere.import(&tab.export());
    assert_eq!(elsewhere.app.summary().to_string(), FIGURES);

    // A change gives each game one text in place of all its copies.
    for game in tab.games() {
        tab.delete(&game);
        tab.run(Command::Undelete(game));
    }
    tab.reload();
    assert_eq!(tab.app.summary().to_string(), FIGURES);
    assert_eq!(tab.games().len(), LIST.len());
    let texts = tab.browser.texts();
    assert_eq!(texts.keys().filter(|key| key.starts_with("game/")).count(), LIST.len());
    assert!(!texts.values().any(|text| text.contains(r#""event":"game""#)));
}

#[test]
fn version_3_of_the_browsers_storage_opens_whole() {
    let mut tab = reloaded(include_str!("../../samples/browser-3.json"));
    assert_eq!(tab.app.game().notation(), "4412");
    assert_eq!(tab.app.summary().results(), [1, 0, 1]);
    assert_eq!(tab.app.summary().exercises, [1, 0]);
    assert!(tab.app.summary().tries[0].is_finished);
    assert_eq!(tab.games().len(), 3);
    tab.run(Command::RestoreLine);
    assert_eq!(lines(&tab), ["4455", "4412", "447"]);
}

#[test]
fn version_1_of_an_export_opens_whole() {
    let mut tab = Tab::new();
    assert_eq!(tab.import(include_str!("../../samples/export-1.json")), 2);
    assert_eq!(tab.app.summary().results(), [0, 0, 1]);
    tab.open_row(0);
    assert_eq!(lines(&tab), ["4453", "441"]);
    assert_eq!(tab.import(include_str!("../../samples/export-1.json")), 0);
}

#[test]
fn version_2_of_an_export_opens_whole() {
    let mut tab = Tab::new();
    tab.import(include_str!("../../samples/export-2.json"));
    assert_eq!(tab.faults(), [""; 0]);
    assert_eq!(tab.app.summary().results(), [1, 0, 1]);
    assert_eq!(
        tab.list(),
        [
            "Level 3: Not finished, 4 discs, 1 variation",
            "./a against ./b: X won by forfeit, 1 disc",
            "Level 3: Lost, then won, 7 discs, 1 variation",
        ]
    );
}

#[test]
fn version_1_of_the_progress_opens_whole() {
    let browser = Browser::default();
    let folder = std::fs::read_dir("tests/samples/v1-progress").unwrap();
    for path in folder.map(|entry| entry.unwrap().path()) {
        let name = path.file_stem().unwrap().to_str().unwrap();
        browser.set(&format!("progress/{name}"), &std::fs::read_to_string(&path).unwrap());
    }
    let mut tab = Tab::at(&browser, "");
    let summary = tab.app.summary();
    assert_eq!((summary.results(), summary.exercises), ([0, 0, 1], [1, 0]));
    assert!(summary.weakest_idea().is_some());
    assert!(summary.unreviewed().is_none() && summary.due(u64::MAX).len() == 3);
}

#[test]
fn a_game_that_was_written_with_more_variations_than_could_be_read_opens() {
    let mut text = "connect4 game 2\nrows: 26\ncols: 26\nconnect: 26\nfirst: X\n".to_owned();
    text += "moves: 1\nx: human\no: human\n";
    let long = (3..=26).map(|column| format!(" {column}").repeat(24)).collect::<String>();
    for (first, second) in (1..=26).flat_map(|first| (1..=26).map(move |second| (first, second))) {
        text += &format!("line: {first} {second}{long}\n");
    }
    assert!(text.len() > 1 << 20);
    let kept = serde_json::json!({
        "version": 2, "id": "0123456789abcdef", "game": text + "end\n", "ply": 1, "shown": null,
        "is_paused": false, "unrated": null, "results": [], "is_link": false,
    });
    let browser = Browser::default();
    browser.set("game/1-a", &kept.to_string());
    let mut tab = Tab::at(&browser, "");
    tab.play("1");
    tab.reload();
    assert_eq!((tab.faults(), tab.app.game().board().ply()), (vec![], 2));
    assert_eq!(tab.app.session().line_moves().len(), 1 + 26 * 26);
}
