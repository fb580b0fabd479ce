//! Any sequence of commands, restarts, links, second tabs and late answers.
//!
//! The model knows each game by a seat that no other has, and keeps the states that players left.

use connect4_app::Training;
use connect4_app::learning::{Page, Series};
use proptest::prelude::*;
use proptest::sample::{Index, select};

use super::*;

#[derive(Clone, Debug)]
enum Step {
    /// Something that changes the game in play, or only what is shown.
    Change(Command),
    /// Something that moves on to another game.
    Leave(Command),
    Open(Index),
    DeleteAndUndo(Index),
    /// An answer to any question that was ever asked.
    Answer(Index, usize),
    Reload,
    Link(&'static str),
    /// The browser's Back, or a bookmark.
    Revisit(Index),
    OtherTab,
}

fn small() -> Board {
    Board::new(Size::new(3, 3, 2).expect("a size"), Side::X)
}

fn steps() -> impl Strategy<Value = Step> {
    use Command::{
        Ask, Back, Browse, DeleteLine, Pause, Pick, PlayAgain, Promote, Receive, Redo, Resume,
        SetUp, Show, ShowLine, StepBack, StepForward, ToggleAnalysis, Train, Undo, UseSetUp,
    };

    let paste = |text: &str| Receive { name: None, bytes: text.into() };
    let changes = vec![
        Undo,
        Undo,
        Redo,
        StepBack,
        StepForward,
        Back,
        Browse(1),
        ShowLine(1),
        Promote(Some(1)),
        DeleteLine(Some(1)),
        Resume,
        Pause,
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
        PlayAgain,
        UseSetUp,
        paste("bac"),
        paste("no position"),
        paste("?pos=44"),
    ];
    prop_oneof![
        12 => (1..=3_usize).prop_map(|number| Step::Change(Pick(column(number), None))),
        8 => (any::<Index>(), 1..=3_usize).prop_map(|(job, number)| Step::Answer(job, number)),
        9 => select(changes).prop_map(Step::Change),
        3 => select(leavings).prop_map(Step::Leave),
        2 => any::<Index>().prop_map(Step::Open),
        1 => any::<Index>().prop_map(Step::DeleteAndUndo),
        2 => Just(Step::Reload),
        1 => select(vec!["", "?pos=1&rows=3&cols=3&connect=2", "?pos=48"]).prop_map(Step::Link),
        1 => any::<Index>().prop_map(Step::Revisit),
        2 => Just(Step::OtherTab),
    ]
}

impl State {
    fn has_moves(&self) -> bool {
        self.start.ply() > 0 || self.lines.iter().any(|line| !line.is_empty())
    }

    /// A result that comes back from the progress says that it has had one.
    fn is_as_good_as(&self, wanted: &Self) -> bool {
        let is_over = wanted.lines[0]
            .iter()
            .try_fold(wanted.start, |board, &column| board.after(column))
            .is_ok_and(|end| end.is_over());
        *self == *wanted
            || is_over && *self == Self { standing: self.standing.clone(), ..wanted.clone() }
    }
}

/// What one step gets back from each stored game. It looks at a copy, so that it changes nothing.
fn within_reach(shelves: &Shelves) -> Vec<State> {
    let copy = Shelves::default();
    let mut app = App::new(copy.clone(), u64::MAX);
    app.import(App::new(shelves.clone(), 0).export().expect("an export").as_bytes())
        .expect("an import");
    let mut tab = Tab { app, shelves: copy, jobs: Vec::new(), told: Vec::new(), copied: None };
    (0..3).for_each(|_| _ = tab.app.run(Command::MoreGames));
    let opened = |key| {
        tab.run(Command::Open(key));
        tab.state()
    };
    let mut lister = Tab::open(&Shelves::default(), None, "");
    lister.app = App::new(shelves.clone(), 0);
    (0..3).for_each(|_| _ = lister.app.run(Command::MoreGames));
    lister.keys().into_iter().map(opened).collect()
}

#[derive(Default)]
struct Model {
    /// The states in which games were left, and not taken up again since.
    owed: Vec<State>,
    /// The states that some tab has played on from.
    outgrown: Vec<State>,
    seen: Vec<State>,
    addresses: Vec<String>,
    /// The seat and the winner of each ending that was played.
    endings: Vec<(String, Option<Side>)>,
    games: usize,
}

impl Model {
    /// Gives the game a seat of its own, if it is new.
    fn meet(&mut self, tab: &mut Tab, is_surely_new: bool) {
        let state = tab.state();
        if is_surely_new || !self.seen.iter().any(|seen| state.is_as_good_as(seen)) {
            self.games += 1;
            tab.seat(Side::O, &format!("search:centre={}", self.games));
        }
        self.seen.push(tab.state());
    }

    fn take(&mut self, tab: &mut Tab, step: Step) {
        let before = tab.state();
        let was_over = tab.app.session().own_game().board().is_over();
        self.addresses.push(tab.app.address());
        let id = |tab: &Tab| {
            serde_json::from_str::<serde_json::Value>(&tab.app.visit()).expect("JSON")["record"]["id"].to_string()
        };
        let is_move = matches!(step, Step::Change(Command::Pick(..)) | Step::Answer(..));
        let is_change = is_move || matches!(step, Step::Change(_));
        let old_id = id(tab);
        let known_ids = App::new(tab.shelves.clone(), 0).export().expect("an export");
        match step {
            Step::Change(command) | Step::Leave(command) => _ = tab.attempt(command),
            Step::Answer(index, number) if !tab.jobs.is_empty() => {
                // Mostly the latest, since only that can be wanted.
                let job = if index.index(3) > 0 {
                    &tab.jobs[tab.jobs.len() - 1]
                } else {
                    index.get(&tab.jobs)
                };
                let answer = Answer::Move { column: column(number), is_proved: false };
                tab.run(Command::Report(job.id, Box::new(Report::Answer(answer))));
            }
            Step::Open(index) if !tab.keys().is_empty() => {
                let key = index.get(&tab.keys()).clone();
                tab.run(Command::Open(key));
            }
            Step::DeleteAndUndo(index) if !tab.keys().is_empty() => {
                let key = index.get(&tab.keys()).clone();
                [Command::Delete, Command::Delete, Command::Undelete]
                    .into_iter()
                    .for_each(|command| tab.run(command(key.clone())));
            }
            Step::Reload => {
                tab.reload();
                assert!(
                    tab.state() == before || self.outgrown.contains(&before),
                    "{before:?}\n{:?}",
                    tab.state()
                );
            }
            Step::Link(address) => tab.go_to(address),
            Step::Revisit(index) => tab.go_to(index.get::<String>(&self.addresses)),
            _ => {}
        }
        let after = tab.state();
        if is_change {
            if after != before {
                self.owed.retain(|owed| !before.is_as_good_as(owed));
                self.outgrown.push(before);
            }
            let board = tab.app.session().own_game().board();
            if is_move && board.is_over() && !was_over {
                self.endings.push((after.seats[1].clone(), board.winner()));
            }
            self.seen.push(after);
        } else {
            if before.has_moves() && !self.outgrown.contains(&before) {
                self.owed.push(before);
            }
            let new_id = id(tab);
            self.meet(tab, new_id != old_id && !known_ids.contains(new_id.trim_matches('"')));
        }
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 150,
        rng_seed: proptest::test_runner::RngSeed::Fixed(21),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn no_sequence_loses_a_game_or_records_one_twice(steps in prop::collection::vec(steps(), 0..60)) {
        let mut model = Model::default();
        let mut tab = Tab::new();
        tab.run(Command::new_game(small()));
        model.meet(&mut tab, true);
        let mut other = None;
        for step in steps {
            if matches!(step, Step::OtherTab) {
                let next = other.take().unwrap_or_else(|| Tab::open(&tab.shelves, None, ""));
                other = Some(std::mem::replace(&mut tab, next));
                model.meet(&mut tab, false);
            }
            model.take(&mut tab, step);
            tab.app.view(Voice::default());
        }
        let in_play = [Some(&tab), other.as_ref()].into_iter().flatten().map(Tab::state);
        let in_play = in_play.filter(|state| state.has_moves() && !model.outgrown.contains(state));
        let reachable = within_reach(&tab.shelves);
        for wanted in model.owed.iter().cloned().chain(in_play) {
            prop_assert!(reachable.iter().any(|found| found.is_as_good_as(&wanted)), "{:?} is not among {:#?}", wanted, reachable);
        }
        let ending = |past: &connect4_solver::session::progress::PastGame| (format!("{:#}", past.saved.seat(Side::O)), past.saved.winner());
        let recorded = Vec::from_iter(tab.app.summary().games.iter().map(ending));
        for ending in &model.endings {
            prop_assert_eq!(recorded.iter().filter(|other| *other == ending).count(), 1, "{:?} in {:?}", ending, recorded);
        }
    }
}
