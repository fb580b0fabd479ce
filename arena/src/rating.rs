//! Elo ratings from results, by the Bradley-Terry model.

use connect4_solver::elo::{SCALE, expected_score};

/// A player's strength.
#[derive(Clone, Copy, Debug)]
pub struct Rating {
    /// Against an average of 0.
    pub elo: f64,
    /// Half the width of the 95% interval.
    pub margin: f64,
}

impl std::fmt::Display for Rating {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{:+} +/- {:.0}", self.elo.round() as i64, self.margin)
    }
}

/// How many pairs of games gave a player 0, 1/2, 1, 1 1/2 and 2 points.
#[derive(Clone, Copy, Debug, Default)]
pub struct PairScores(pub [usize; 5]);

impl PairScores {
    /// Counts a pair in which the player took these `points`.
    pub fn add(&mut self, points: f64) {
        self.0[(2.0 * points) as usize] += 1;
    }

    /// Half the variance of a pair's points. Much of an opening's luck cancels within its pair, so
    /// this is often far below the variance of one game.
    pub fn variance_per_game(&self) -> f64 {
        // A lost pair and a won one are imagined, so that a few like pairs do not look like certainty.
        let imagined = [(0.0, 1.0), (2.0, 1.0)];
        let played =
            (0..).zip(self.0).map(|(halves, count)| (f64::from(halves) / 2.0, count as f64));
        let all = Vec::from_iter(played.chain(imagined));
        let total: f64 = all.iter().map(|(_, count)| count).sum();
        let mean = all.iter().map(|(points, count)| points * count).sum::<f64>() / total;
        all.iter().map(|(points, count)| count * (points - mean).powi(2)).sum::<f64>() / total / 2.0
    }
}

/// `won[i][j]` is what player `i` took from `j`: 1 for each win and a half for each draw.
///
/// Every pair is given one more drawn game, which keeps a clean sweep finite. `variance`
/// gives that of one game between two players, where it has been measured.
pub fn ratings(won: &[Vec<f64>], variance: impl Fn(usize, usize) -> Option<f64>) -> Vec<Rating> {
    let n = won.len();
    let (mut strength, mut covariance) = (vec![0.0_f64; n], Vec::new());
    // Newton's method on the log-likelihood. Adding 1/n throughout holds the average at 0.
    for _ in 0..100 {
        let (mut slope, mut curvature) = (vec![0.0; n], vec![vec![1.0 / n as f64; n]; n]);
        for (i, j) in (0..n).flat_map(|i| (0..n).map(move |j| (i, j))).filter(|(i, j)| i != j) {
            let games = won[i][j] + won[j][i] + 1.0;
            let chance = expected_score(SCALE * (strength[i] - strength[j]));
            slope[i] += won[i][j] + 0.5 - games * chance;
            curvature[i][i] += games * chance * (1.0 - chance);
            curvature[i][j] -= games * chance * (1.0 - chance);
        }
        covariance = inverse(curvature);
        let steps: Vec<f64> =
            covariance.iter().map(|row| row.iter().zip(&slope).map(|(a, b)| a * b).sum()).collect();
        let longest = steps.iter().fold(0.0, |longest, step| step.abs().max(longest));
        for (strength, step) in strength.iter_mut().zip(steps) {
            *strength += step / longest.max(1.0);
        }
        if longest < 1e-9 {
            break;
        }
    }
    // A point more for `a` against `b` moves a strength by the difference of two covariances.
    let share_of_variance = |i: usize, (a, b): (usize, usize)| {
        let games = won[a][b] + won[b][a] + 1.0;
        let chance = expected_score(SCALE * (strength[a] - strength[b]));
        let unpaired = chance * (1.0 - chance);
        // Twice that is the most, when a pair's games always end alike. After a clean sweep, the
        // measured variance is all imagined, and far more.
        let per_game = variance(a, b).map_or(unpaired, |measured| measured.min(2.0 * unpaired));
        games * per_game * (covariance[i][a] - covariance[i][b]).powi(2)
    };
    let meetings = || (0..n).flat_map(|a| (0..a).map(move |b| (a, b)));
    let margin = |i: usize| {
        1.96 * SCALE * meetings().map(|pair| share_of_variance(i, pair)).sum::<f64>().sqrt()
    };
    (0..n).map(|i| Rating { elo: SCALE * strength[i], margin: margin(i) }).collect()
}

/// Gauss-Jordan elimination, in place. The matrix is positive definite, so it needs no pivoting.
fn inverse(mut matrix: Vec<Vec<f64>>) -> Vec<Vec<f64>> {
    for k in 0..matrix.len() {
        let pivot = std::mem::replace(&mut matrix[k][k], 1.0);
        matrix[k].iter_mut().for_each(|value| *value /= pivot);
        let pivot_row = matrix[k].clone();
        for (_, row) in matrix.iter_mut().enumerate().filter(|&(i, _)| i != k) {
            let factor = std::mem::take(&mut row[k]);
            row.iter_mut().zip(&pivot_row).for_each(|(value, above)| *value -= factor * above);
        }
    }
    matrix
}
