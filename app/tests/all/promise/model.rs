//! Any sequence of commands, reloads, links, second tabs, late answers, deletions and imports.
//!
//! The model notes a game when a step makes one, and from then on requires it to be listed exactly once,
//! with every line that it has had, in the state that it was last given.

use std::collections::BTreeMap;

use connect4_app::Training;
use connect4_app::learning::{Page, Series};
use proptest::prelude::*;
use proptest::sample::{Index, select};

use super::*;

#[derive(Clone, Debug)]
enum Step {
    /// Something that may change the game in play.
    Change(Command),
    /// Something that only changes what is shown.
    Look(Command),
    /// Something that moves on to a new game.
    Leave(Command),
    Open(Index),
    Delete(Index),
    Undelete(Index),
    /// An answer to any question that was ever asked.
    Answer(Index, usize),
    Reload,
    /// The browser's Back, or a reload that is behind the game, to any moment.
    Back(Index),
    Link(&'static str),
    Bookmark(Index),
    /// Goes to the other tab, which may not have caught up.
    OtherTab,
    Export,
    Import(Index),
}

fn small() -> Board {
    Board::new(Size::new(3, 3, 2).expect("a size"), Side::X)
}

fn steps() -> impl Strategy<Value = Step> {
    use Command::{
        Ask, Back, Browse, DeleteLine, Pause, Pick, Promote, Receive, Redo, Refresh, Rematch,
        RestoreLine, Resume, SetUp, Show, ShowLine, StepBack, StepForward, ToggleAnalysis, Train,
        Undo, UseSetUp,
    };

    let paste = |text: &str| Receive { name: None, bytes: text.into() };
    let changes =
        vec![Undo, Undo, Redo, Promote(Some(1)), DeleteLine(Some(1)), RestoreLine, Resume, Pause];
    let looks = vec![
        StepBack,
        StepForward,
        Back,
        Browse(1),
        ShowLine(1),
        Refresh,
        Refresh,
        SetUp,
        Show(Mode::Play),
        Show(Mode::Play),
        Show(Mode::Review),
        Show(Mode::Progress),
        Train(Training::Drill),
        Command::Turn(Page::Openings),
        Command::Turn(Page::Lesson(1)),
        Command::Practise(Series::Daily),
        Command::Drill(Box::default(), Side::O),
        Ask(connect4_app::Request::Hint),
        ToggleAnalysis,
    ];
    let leavings = vec![
        Command::new_game(small()),
        Rematch,
        UseSetUp,
        paste("bac"),
        paste("no position"),
        paste("?pos=44"),
    ];
    prop_oneof![
        12 => (1..=3_usize).prop_map(|number| Step::Change(Pick(column(number), None))),
        8 => (any::<Index>(), 1..=3_usize).prop_map(|(job, number)| Step::Answer(job, number)),
        5 => select(changes).prop_map(Step::Change),
        6 => select(looks).prop_map(Step::Look),
        3 => select(leavings).prop_map(Step::Leave),
        3 => any::<Index>().prop_map(Step::Open),
        1 => any::<Index>().prop_map(Step::Delete),
        1 => any::<Index>().prop_map(Step::Undelete),
        2 => Just(Step::Reload),
        2 => any::<Index>().prop_map(Step::Back),
        1 => select(vec!["", "?pos=1&rows=3&cols=3&connect=2", "?pos=48"]).prop_map(Step::Link),
        1 => any::<Index>().prop_map(Step::Bookmark),
        2 => Just(Step::OtherTab),
        1 => Just(Step::Export),
        1 => any::<Index>().prop_map(Step::Import),
    ]
}

impl State {
    fn has_moves(&self) -> bool {
        self.start.ply() > 0 || self.lines.iter().any(|line| !line.is_empty())
    }
}

impl Tab {
    fn id(&self) -> GameId {
        let visit: serde_json::Value = serde_json::from_str(&self.app.visit()).expect("JSON");
        serde_json::from_value(visit["game"].clone()).expect("an id")
    }

    /// What each row opens on.
    fn states(&mut self) -> BTreeMap<GameId, State> {
        let games = self.games();
        let opened = |game: GameId| {
            self.run(Command::Open(game.clone()));
            (game, self.state())
        };
        games.into_iter().map(opened).collect()
    }
}

struct Known {
    state: State,
    /// Every line that it has had, and those that were deleted at some time.
    lines: Vec<Vec<Column>>,
    deleted_lines: Vec<Vec<Column>>,
    winners: Vec<Option<Side>>,
    is_deleted: bool,
}

#[derive(Default)]
struct Model {
    games: BTreeMap<GameId, Known>,
    /// The visit, the game and the address of each moment so far.
    moments: Vec<(String, GameId, String)>,
    exports: Vec<String>,
}

impl Model {
    fn ids(&self, is_deleted: bool) -> Vec<GameId> {
        let games = self.games.iter().filter(|(_, known)| known.is_deleted == is_deleted);
        games.map(|(id, _)| id.clone()).collect()
    }

    /// Takes the game in play to be as the tab has it.
    fn note(&mut self, tab: &Tab) -> &mut Known {
        let known = self.games.entry(tab.id()).or_insert_with(|| Known {
            state: tab.state(),
            lines: Vec::new(),
            deleted_lines: Vec::new(),
            winners: Vec::new(),
            is_deleted: false,
        });
        known.state = tab.state();
        known.is_deleted = false;
        known.lines.extend(known.state.lines.clone());
        let others = known.state.lines.iter().chain(&known.deleted_lines);
        for line in &known.lines {
            assert!(others.clone().any(|other| other.starts_with(line)), "{line:?} is lost");
        }
        known
    }

    /// A tab that has just come to `game` must have it as it stands, unless it was deleted or never stored.
    fn require_on(&self, tab: &Tab, game: &GameId) {
        match self.games.get(game) {
            Some(known) if known.is_deleted => assert!(!tab.state().has_moves()),
            Some(known) => assert_eq!((&tab.id(), &tab.state()), (game, &known.state)),
            None => assert!(!tab.state().has_moves() || tab.app.is_on_link()),
        }
    }

    fn change(&mut self, tab: &mut Tab, command: Command) {
        let (id, before, texts) = (tab.id(), tab.state(), tab.browser.texts());
        let was_over = tab.app.session().own_game().board().is_over();
        let is_move = matches!(command, Command::Pick(..) | Command::Report(..));
        let is_deletion = matches!(command, Command::DeleteLine(_));
        let is_done = tab.attempt(command);
        assert_eq!(tab.id(), id);
        if tab.state() == before && tab.browser.texts() == texts {
            return;
        }
        if let Some(known) = self.games.get_mut(&id).filter(|_| is_deletion && is_done) {
            known.deleted_lines.push(before.lines[1].clone());
        }
        let known = self.note(tab);
        let board = tab.app.session().own_game().board();
        if is_move && board.is_over() && !was_over && !known.winners.contains(&board.winner()) {
            known.winners.push(board.winner());
        }
    }

    fn look(&mut self, tab: &mut Tab, command: Command) {
        // Help is noted in a game that counts, or that could still be given seats that make it count.
        let ply = tab.app.session().own_game().board().ply();
        if (ply <= 1 || tab.app.is_rated_game_under_way()) && !matches!(command, Command::Refresh) {
            return self.change(tab, command);
        }
        let (id, before, texts) = (tab.id(), tab.state(), tab.browser.texts());
        let is_refresh = matches!(command, Command::Refresh);
        tab.attempt(command);
        if is_refresh {
            self.require_on(tab, &id);
        } else {
            assert_eq!((tab.state(), tab.browser.texts()), (before, texts));
        }
    }

    fn take(&mut self, tab: &mut Tab, step: Step) {
        let id = tab.id();
        self.moments.push((tab.app.visit(), id.clone(), tab.app.address()));
        let [present, deleted] = [false, true].map(|is_deleted| self.ids(is_deleted));
        match step {
            Step::Change(command) => self.change(tab, command),
            Step::Look(command) => self.look(tab, command),
            Step::Answer(index, number) if !tab.jobs.is_empty() => {
                // Mostly the latest, since only that can be wanted.
                let job =
                    if index.index(3) > 0 { tab.jobs.last() } else { Some(index.get(&tab.jobs)) };
                let answer = Answer::Move { column: column(number), is_proved: false };
                let report =
                    Command::Report(job.expect("a job").id, Box::new(Report::Answer(answer)));
                self.change(tab, report);
            }
            Step::Leave(command) => {
                tab.attempt(command);
                if tab.id() != id && tab.state().has_moves() {
                    assert!(!self.games.contains_key(&tab.id()));
                    self.note(tab);
                }
            }
            Step::Open(index) if !present.is_empty() => {
                tab.run(Command::Open(index.get(&present).clone()));
                self.require_on(tab, index.get(&present));
            }
            Step::Delete(index) if !present.is_empty() => {
                tab.delete(index.get(&present));
                self.games.get_mut(index.get(&present)).expect("a game").is_deleted = true;
            }
            Step::Undelete(index) if !deleted.is_empty() => {
                tab.run(Command::Undelete(index.get(&deleted).clone()));
                self.games.get_mut(index.get(&deleted)).expect("a game").is_deleted = false;
            }
            Step::Reload => {
                tab.reload();
                self.require_on(tab, &id);
            }
            Step::Back(index) => {
                let (visit, game, _) = index.get(&self.moments);
                tab.go_back(visit);
                self.require_on(tab, game);
            }
            Step::Link(address) => {
                tab.go_to(address);
                self.require_on(tab, &tab.id());
            }
            Step::Bookmark(index) => {
                tab.go_to(&index.get(&self.moments).2);
                self.require_on(tab, &tab.id());
            }
            Step::Export => self.exports.push(tab.export()),
            Step::Import(index) if !self.exports.is_empty() => {
                assert_eq!(tab.import(index.get::<String>(&self.exports)), 0);
            }
            _ => {}
        }
    }

    /// Each game is listed exactly once, and each of its results counts once.
    fn require_listed(&self, tab: &mut Tab) {
        let mut listed = tab.games();
        listed.sort();
        assert_eq!(listed, self.ids(false));
        let results = listed.iter().map(|id| self.games[id].winners.len());
        assert_eq!(tab.app.summary().games.len(), results.sum::<usize>());
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 300,
        rng_seed: proptest::test_runner::RngSeed::Fixed(21),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn no_sequence_loses_a_game_or_lists_one_twice(steps in prop::collection::vec(steps(), 0..80)) {
        let mut model = Model::default();
        let mut tab = Tab::new();
        tab.run(Command::new_game(small()));
        let mut other = None;
        for step in steps {
            if matches!(step, Step::OtherTab) {
                let next = other.take().unwrap_or_else(|| Tab::at(&tab.browser, ""));
                other = Some(std::mem::replace(&mut tab, next));
            }
            model.take(&mut tab, step);
            tab.app.view(Voice::default());
            model.require_listed(&mut tab);
        }
        let mut later = Tab::open(&tab.browser.copy(), None, None);
        model.require_listed(&mut later);
        let expected = model.ids(false).into_iter().map(|id| (id.clone(), model.games[&id].state.clone()));
        let expected = BTreeMap::from_iter(expected);
        prop_assert_eq!(&later.states(), &expected);

        // Another machine gets the same from the last export, whatever earlier ones come before or after.
        let mut elsewhere = Tab::new();
        model.exports.insert(model.exports.len() / 2, tab.export());
        model.exports.iter().for_each(|file| _ = elsewhere.import(file));
        let mut found = elsewhere.states();
        found.retain(|id, _| !model.games[id].is_deleted);
        prop_assert_eq!(found, expected);
    }
}
