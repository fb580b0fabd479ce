//! The exact search, on bitboards. `docs/architecture.md` says how the parts fit.

mod bound;
mod children;
mod follow_up;
mod layout;
mod lines;
mod order;
mod position;
mod root;
mod search;
mod table;
mod tactics;
mod team;
#[cfg(test)]
mod tests;
mod thresholds;
mod word;
#[cfg(target_arch = "x86_64")]
mod x86;

use std::io;

use connect4_core::Size;

pub(crate) use layout::Masks;
pub(crate) use position::{Position, bits};

use crate::basis::{CodePath, Engine};
use layout::{Layout, Standard};
use root::Root;
use search::{Kernel, Portable};

/// Whether the board is connect 4 and fits a bitboard, with a spare bit above each column.
pub(crate) fn fits(size: Size) -> bool {
    size.connect() == 4 && size.cols() * (size.rows() + 1) <= 128
}

/// What an engine is made with.
#[derive(Clone, Copy)]
pub(crate) struct Setup {
    pub megabytes: usize,
    pub threads: usize,
    /// `None` is the fastest.
    pub path: Option<CodePath>,
}

impl CodePath {
    const ALL: [Self; 3] = [Self::Portable, Self::Avx2, Self::Avx512];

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
        _ => path == CodePath::Portable,
    }
}

/// The quickest engine for a board that [`fits`].
pub(crate) fn engine(size: Size, setup: Setup) -> io::Result<Box<dyn Engine>> {
    let (rows, cols) = (size.rows() as u32, size.cols() as u32);
    // The longest shift, three steps up a diagonal, must also be within the word.
    if size == Size::STANDARD {
        vector_engine(Standard, setup)
    } else if cols * (rows + 1) <= 64 && 3 * (rows + 2) < 64 {
        vector_engine(Masks::<u64>::new(rows, cols), setup)
    } else {
        boxed(Masks::<u128>::new(rows, cols), Portable, CodePath::Portable, setup)
    }
}

fn vector_engine<L: Layout<Bits = u64>>(layout: L, setup: Setup) -> io::Result<Box<dyn Engine>> {
    #[cfg(target_arch = "x86_64")]
    {
        let wanted = |path| setup.path.is_none_or(|wanted| wanted == path);
        if let Some(kernel) = x86::Avx512::detect().filter(|_| wanted(CodePath::Avx512)) {
            return boxed(layout, kernel, CodePath::Avx512, setup);
        } else if let Some(kernel) = x86::Avx2::detect().filter(|_| wanted(CodePath::Avx2)) {
            return boxed(layout, kernel, CodePath::Avx2, setup);
        }
    }
    boxed(layout, Portable, CodePath::Portable, setup)
}

fn boxed<L: Layout>(
    layout: L,
    kernel: impl Kernel<L>,
    path: CodePath,
    setup: Setup,
) -> io::Result<Box<dyn Engine>> {
    Ok(Box::new(Root::new(layout, kernel, path, setup)?))
}
