//! Zeroed memory straight from the operating system, on huge pages where it offers them.
//!
//! Pages are only paid for when first touched, so a large table costs nothing at start-up.

#![allow(unsafe_code)]

use std::io;
use std::marker::PhantomData;

use memmap2::{MmapMut, MmapRaw};

use super::table::{Narrow, Wide};

const HUGE_PAGE: usize = 2 << 20;

/// A type for which all-zero bytes are a value.
///
/// # Safety
///
/// Zeroed memory must be a valid `Self`, and its alignment must be at most 4096.
pub(crate) unsafe trait Zeroable {}

// SAFETY: nothing but atomic integers.
unsafe impl<const WAYS: usize> Zeroable for Narrow<WAYS> {}
// SAFETY: nothing but atomic integers, aligned to 64 bytes.
unsafe impl Zeroable for Wide {}

pub(crate) struct Pages<T> {
    map: MmapRaw,
    offset: usize,
    len: usize,
    element: PhantomData<T>,
}

impl<T: Zeroable> Pages<T> {
    pub(crate) fn zeroed(len: usize) -> io::Result<Self> {
        // The slack lets the elements start on a huge page and end within one.
        let bytes =
            len.checked_mul(size_of::<T>()).and_then(|bytes| bytes.checked_add(2 * HUGE_PAGE));
        let map = MmapMut::map_anon(bytes.ok_or(io::ErrorKind::OutOfMemory)?)?;
        // Only a hint: without huge pages the table is slower, not wrong.
        #[cfg(target_os = "linux")]
        if len * size_of::<T>() >= HUGE_PAGE {
            let _ = map.advise(memmap2::Advice::HugePage);
        }
        let offset = map.as_ptr().addr().wrapping_neg() % HUGE_PAGE;
        Ok(Self { map: map.into(), offset, len, element: PhantomData })
    }
}

impl<T: Zeroable> std::ops::Deref for Pages<T> {
    type Target = [T];

    #[inline(always)]
    fn deref(&self) -> &[T] {
        // SAFETY: the mapping lives as long as `self` and holds `len` elements past `offset`, which
        // is aligned. It started as zeros, a valid `T`, and is only reached through this slice.
        unsafe { std::slice::from_raw_parts(self.map.as_ptr().add(self.offset).cast(), self.len) }
    }
}
