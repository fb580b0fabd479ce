//! The Elo curve.

/// Elo points for a factor of e in the odds. A lead of 400 is odds of ten to one.
pub const SCALE: f64 = 400.0 / std::f64::consts::LN_10;

/// The share of the points that a player takes who leads by `lead`.
pub fn expected_score(lead: f64) -> f64 {
    1.0 / (1.0 + (-lead / SCALE).exp())
}

/// The lead of a player who takes this share of the points.
pub fn lead(score: f64) -> f64 {
    SCALE * (score / (1.0 - score)).ln()
}
