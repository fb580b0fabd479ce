//! The coordinator and its workers, with no network between them.

use std::path::Path;

use connect4_solver::cluster::{ClusterError, Coordinator, Job, Report, Worker};
use rand::rngs::ChaCha8Rng;
use rand::{RngExt, SeedableRng};

use super::*;

pub(super) const BUDGET: u64 = 2000;
const NAMES: [&str; 4] = ["a", "b", "c", "d"];

/// Workers that finish their jobs in a random order, and now and then lose one or die.
pub(super) struct Crew {
    workers: [Worker; 4],
    jobs: [Option<Job>; 4],
    random: ChaCha8Rng,
    cancelled: usize,
}

impl Crew {
    pub(super) fn new(seed: u64) -> Self {
        Self {
            workers: NAMES.map(|_| Worker::new(bare())),
            jobs: Default::default(),
            random: ChaCha8Rng::seed_from_u64(seed),
            cancelled: 0,
        }
    }

    /// Works until the proof is finished, or for so many turns.
    pub(super) fn work(&mut self, coordinator: &mut Coordinator, turns: usize) {
        self.jobs = Default::default();
        for _ in 0..turns {
            for (name, job) in NAMES.iter().zip(&mut self.jobs).filter(|(_, job)| job.is_none()) {
                *job = coordinator.job_for(name);
            }
            if coordinator.is_finished() {
                return;
            }
            assert!(self.jobs.iter().any(Option::is_some), "nobody has anything to do");
            let at = self.random.random_range(0..NAMES.len());
            let Some(job) = self.jobs[at].take() else { continue };
            let cancel = Cancel::default();
            if coordinator.unwanted().contains(&(NAMES[at].to_owned(), job.id())) {
                cancel.cancel();
                self.cancelled += 1;
            }
            let job = Job::from_bytes(&job.to_bytes()).expect("a job");
            let report = self.workers[at].run(&job, &Limits::none().cancelled_by(&cancel));
            let report =
                Report::from_bytes(&report.expect("a report").to_bytes()).expect("a report");
            match self.random.random_range(0..20) {
                0 => coordinator.lose_job(NAMES[at]),
                1 => {
                    self.workers[at] = Worker::new(bare());
                    coordinator.lose_job(NAMES[at]);
                }
                _ => coordinator.take(NAMES[at], report).expect("a good report"),
            }
        }
    }
}

pub(super) fn proved(coordinator: &Coordinator) -> Outcome {
    check(coordinator.proof().expect("a proof").as_bytes()).expect("it holds").outcome
}

#[test]
fn a_crew_proves_wins_draws_and_losses() {
    let lopsided = Game::from_moves(size(5, 6, 4), "2").unwrap();
    let games = [
        empty(4, 6, 4),
        empty(5, 5, 4),
        lopsided,
        game("4444435"),
        game("1212121"),
        game("121212"),
    ];
    let mut cancelled = 0;
    for (seed, game) in (0..).zip(games) {
        let mut coordinator = Coordinator::new(&game, BUDGET, None).unwrap();
        let mut crew = Crew::new(seed);
        crew.work(&mut coordinator, usize::MAX);
        let expected = Solver::default().solve_weak(game.board(), &Limits::none()).unwrap();
        assert_eq!(proved(&coordinator), outcome(expected as i32), "{}", game.board());
        cancelled += crew.cancelled;
    }
    assert!(cancelled > 0);
}

#[test]
fn a_new_coordinator_carries_on_from_any_moment() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("journal");
    let game = empty(5, 6, 4);
    let mut crew = Crew::new(1);
    let mut done = 0;
    let mut stages = [false; 2];
    let coordinator = loop {
        let mut coordinator = Coordinator::new(&game, BUDGET, Some(&path)).unwrap();
        assert_eq!(coordinator.standing().jobs_done, done);
        if coordinator.is_finished() {
            break coordinator;
        }
        stages[usize::from(coordinator.standing().is_writing)] = true;
        crew.work(&mut coordinator, 5);
        done = coordinator.standing().jobs_done;
        drop(coordinator);
        // As if it were killed while it wrote the next report.
        let torn = [std::fs::read(&path).unwrap(), vec![99, 0, 0, 0, 1, 2, 3, 4, 5]].concat();
        std::fs::write(&path, torn).unwrap();
    };
    assert_eq!((proved(&coordinator), stages), (Outcome::Draw, [true; 2]));
}

#[test]
fn a_journal_serves_one_run_and_one_position() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("journal");
    let open = |game: &Game, path: &Path| Coordinator::new(game, BUDGET, Some(path));
    let mut first = open(&empty(5, 5, 4), &path).unwrap();
    assert!(matches!(open(&empty(5, 5, 4), &path), Err(ClusterError::InUse)));
    Crew::new(1).work(&mut first, 20);
    drop(first);
    let bytes = std::fs::read(&path).unwrap();
    assert!(matches!(open(&empty(5, 6, 4), &path), Err(ClusterError::OtherPosition)));
    assert_eq!(std::fs::read(&path).unwrap(), bytes);
    std::fs::write(&path, "notes").unwrap();
    assert!(matches!(open(&empty(5, 5, 4), &path), Err(ClusterError::WrongKind)));
    assert_eq!(std::fs::read(&path).unwrap(), b"notes");
}
