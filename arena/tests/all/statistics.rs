//! Ratings, and the sequential test.

use connect4_arena::rating::{PairScores, Rating, ratings};
use connect4_arena::{Lead, SequentialTest};
use connect4_solver::elo::{SCALE, expected_score};
use rand::rngs::ChaCha8Rng;
use rand::{RngExt, SeedableRng};

#[test]
fn two_players_match_the_closed_form() {
    // With the extra draw this is 75 to 25: odds of 3, and a variance of 1 / (100 * 3/16).
    let [a, b] = ratings(&[vec![0.0, 74.5], vec![24.5, 0.0]], |_, _| None)[..] else {
        panic!("two ratings")
    };
    assert!((a.elo - b.elo - 400.0 * 3_f64.log10()).abs() < 1e-6);
    assert!((a.margin + b.margin - 1.96 * SCALE / 18.75_f64.sqrt()).abs() < 1e-6);
}

#[test]
fn luck_that_cancels_within_pairs_narrows_the_interval() {
    // With the two imagined pairs, 20 of 500 are a point from the mean: a variance of 0.04.
    let pairs = PairScores([9, 0, 480, 0, 9]);
    let lead = 2.0
        * ratings(&[vec![0.0, 499.5], vec![499.5, 0.0]], |_, _| Some(pairs.variance_per_game()))[0]
            .margin;
    let error_of_the_score = (0.04_f64 / 500.0).sqrt() / 2.0;
    assert!((lead - 1.96 * SCALE * error_of_the_score / 0.25).abs() < 1e-6, "{lead}");
}

#[test]
fn a_long_clean_sweep_is_decisive() {
    let variance = PairScores([0, 0, 0, 0, 50]).variance_per_game();
    let winner = ratings(&[vec![0.0, 100.0], vec![0.0, 0.0]], |_, _| Some(variance))[0];
    assert!(winner.elo > winner.margin, "{winner}");
}

#[test]
fn clean_sweeps_stay_finite_and_in_order() {
    let ladder = ratings(&[vec![0.0, 1e6, 1e6], vec![0.0, 0.0, 1e6], vec![0.0; 3]], |_, _| None);
    assert!(ladder.iter().all(|rating| rating.elo.is_finite() && rating.margin.is_finite()));
    assert!(ladder[0].elo > ladder[1].elo && ladder[1].elo > ladder[2].elo);
    assert!(ladder[1].elo.abs() < 1e-3);
}

/// The share of simulated tests that pass, between players `elo` apart. Each opening favours one
/// side, and a tenth of the games are drawn.
fn pass_rate(elo: f64, runs: usize) -> f64 {
    let mut random = ChaCha8Rng::seed_from_u64(1);
    let mut passes = |_: &usize| {
        let mut test: SequentialTest = "0,100".parse().expect("two leads");
        loop {
            let bias = random.random_range(-0.25..0.25);
            let mut game = |bias: f64| match random.random::<f64>() {
                ..0.1 => 0.5,
                roll => f64::from(roll < 0.05 + expected_score(elo) + bias),
            };
            test.add(game(bias) + game(-bias));
            if let Some(decision) = test.decision() {
                return decision;
            }
        }
    };
    (0..runs).filter(&mut passes).count() as f64 / runs as f64
}

#[test]
fn the_sequential_test_keeps_its_error_rates() {
    let errors = [pass_rate(0.0, 1000), 1.0 - pass_rate(100.0, 1000)];
    // Two standard errors of the simulation above the rate that is claimed.
    assert!(errors.iter().all(|rate| (0.01..0.05 + 0.014).contains(rate)), "{errors:?}");
}

#[test]
fn half_the_lead_takes_four_times_the_games() {
    let lead = Lead { rating: Rating { elo: 20.0, margin: 40.0 }, games: 100 };
    assert_eq!((lead.word(), lead.more_games()), ("undecided", Some(310)));
}
