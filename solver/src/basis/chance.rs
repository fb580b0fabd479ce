/// A generator whose output for a seed is the same on every platform and in every release.
pub(crate) type Random = rand::rngs::ChaCha8Rng;

pub(crate) fn random(seed: u64) -> Random {
    rand::SeedableRng::seed_from_u64(seed)
}
