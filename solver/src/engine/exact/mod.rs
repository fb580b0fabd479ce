//! The exact search, on bitboards. `docs/architecture.md` says how the parts fit.

#[cfg(all(target_arch = "aarch64", target_feature = "neon"))]
mod arm;
mod array;
mod bound;
mod buckets;
mod children;
mod cover;
mod extract;
mod facts;
mod follower;
mod guide;
mod halves;
mod integers;
mod layout;
pub(crate) mod lines;
mod marks;
mod masks;
mod moves;
mod order;
mod patterns;
mod position;
mod practice;
mod prover;
mod root;
mod search;
mod table;
mod tactics;
mod team;
mod teamwork;
#[cfg(test)]
mod tests;
mod thresholds;
mod tight;
mod turns;
#[allow(unused, reason = "some targets have no vector path")]
mod vector;
mod walk;
mod weights;
mod word;
#[cfg(target_arch = "x86_64")]
mod x86;

use std::io;

use connect4_core::Size;

use crate::CodePath;
use crate::engine::Engine;
use layout::{
    EightByEight, EightBySix, FiveByEight, Layout, SevenByNine, SevenBySeven, SixByTen, Standard,
};
use root::Root;
use search::{Kernel, Portable};
use tight::Tight;
use word::Bits;

pub(crate) use lines::bits;
pub(crate) use marks::{Strategies, replay};
pub(crate) use masks::Masks;
pub use patterns::{FollowUp, Patterns};
pub(crate) use root::Setup;
pub(crate) use walk::walk;
pub(crate) use weights::Weights;
pub(crate) use word::Position;

/// Whether the board fits a bitboard, with a spare bit above each column, and has lines of 2 to 8.
/// Others are searched far more slowly, if at all.
pub fn fits_bitboards(size: Size) -> bool {
    (2..=masks::LONGEST_LINE).contains(&size.connect()) && size.cols() * (size.rows() + 1) <= 128
}

impl CodePath {
    const ALL: [Self; 4] = [Self::Portable, Self::Neon, Self::Avx2, Self::Avx512];

    /// The paths that this processor can run, slowest first.
    pub fn available() -> Vec<Self> {
        Self::ALL.into_iter().filter(|&path| can_run(path)).collect()
    }
}

fn can_run(path: CodePath) -> bool {
    match path {
        #[cfg(target_arch = "x86_64")]
        CodePath::Avx2 => x86::Avx2::detect().is_some(),
        #[cfg(target_arch = "x86_64")]
        CodePath::Avx512 => x86::Avx512::detect().is_some(),
        CodePath::Neon => cfg!(all(target_arch = "aarch64", target_feature = "neon")),
        _ => path == CodePath::Portable,
    }
}

type Made = io::Result<Box<dyn Engine>>;

/// The quickest engine for a board that [`fits_bitboards`].
pub(crate) fn engine(size: Size, setup: Setup) -> Made {
    let rows = size.rows();
    let cols = size.cols();
    // Vector lanes cannot shift past 63 bits, and the longest shift is three steps up a diagonal.
    let suits_lanes = 3 * (rows + 2) < 64;
    let is_usual = size.connect() == 4 && setup.weights.is_none();
    let is_narrow = cols * (rows + 1) <= 64 && suits_lanes;
    let is_tight = !is_narrow && size.cells() <= 64 && suits_lanes;
    // On 64 bits, two lanes take as many instructions as plain integers do.
    let pays = |path: &CodePath| *path != CodePath::Neon || !(is_narrow || is_tight);
    let fastest = || CodePath::available().into_iter().rfind(pays);
    let vectors = setup.path.or_else(fastest).filter(|_| suits_lanes);
    let fixed = match (rows, cols) {
        _ if !is_usual => None,
        (6, 7) => in_lanes(Standard, vectors, setup).or_else(|| Some(portable(Standard, setup))),
        (5, 8) => in_lanes(FiveByEight, vectors, setup),
        (7, 7) => in_lanes(SevenBySeven, vectors, setup),
        (8, 6) => in_lanes(EightBySix, vectors, setup),
        (8, 8) => in_lanes(EightByEight, vectors, setup),
        (7, 9) => in_lanes(SevenByNine, vectors, setup),
        (6, 10) => in_lanes(SixByTen, vectors, setup),
        _ => None,
    };
    if let Some(engine) = fixed {
        engine
    } else if is_narrow {
        at_run_time(Masks::<u64>::of(size), vectors, setup)
    } else if is_tight {
        at_run_time(Masks::<Tight>::of(size), vectors, setup)
    } else {
        at_run_time(Masks::<u128>::of(size), vectors, setup)
    }
}

fn at_run_time<B: Bits>(mut masks: Masks<B>, vectors: Option<CodePath>, setup: Setup) -> Made
where
    Masks<B>: Layout,
{
    if let Some(weights) = setup.weights {
        masks.weights = weights;
        masks.base_ranks = weights.base_ranks(masks.cols);
    }
    in_lanes(masks.clone(), vectors, setup).unwrap_or_else(|| portable(masks, setup))
}

/// An engine on a vector path, if `path` is one that this processor can run.
#[allow(unused_variables, reason = "some targets have no vector path")]
fn in_lanes<L: Layout>(layout: L, path: Option<CodePath>, setup: Setup) -> Option<Made> {
    match path? {
        #[cfg(target_arch = "x86_64")]
        path @ CodePath::Avx2 => Some(boxed(layout, x86::Avx2::detect()?, path, setup)),
        #[cfg(target_arch = "x86_64")]
        path @ CodePath::Avx512 => Some(boxed(layout, x86::Avx512::detect()?, path, setup)),
        #[cfg(all(target_arch = "aarch64", target_feature = "neon"))]
        path @ CodePath::Neon => Some(boxed(layout, arm::Neon, path, setup)),
        _ => None,
    }
}

fn portable(layout: impl Layout, setup: Setup) -> Made {
    boxed(layout, Portable, CodePath::Portable, setup)
}

fn boxed<L: Layout>(layout: L, kernel: impl Kernel<L>, path: CodePath, setup: Setup) -> Made {
    Ok(Box::new(Root::new(layout, std::sync::Arc::new(kernel), path, setup)?))
}
