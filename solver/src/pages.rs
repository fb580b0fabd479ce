//! Zeroed memory straight from the operating system, on huge pages where it offers them.
//!
//! Pages are only paid for when first touched, so a large table costs nothing at start-up.

#![allow(unsafe_code)]

use std::io;
use std::marker::PhantomData;

use bytemuck::Zeroable;
use memmap2::{MmapMut, MmapRaw};

const HUGE_PAGE: usize = 2 << 20;

pub(crate) struct Pages<T> {
    map: MmapRaw,
    offset: usize,
    len: usize,
    element: PhantomData<T>,
}

pub(crate) fn zeroed<T: Zeroable>(len: usize) -> io::Result<Pages<T>> {
    const { assert!(align_of::<T>() <= HUGE_PAGE) };
    // The slack lets the elements start on a huge page and end within one.
    let bytes = len.checked_mul(size_of::<T>()).and_then(|bytes| bytes.checked_add(2 * HUGE_PAGE));
    let map = MmapMut::map_anon(bytes.ok_or(io::ErrorKind::OutOfMemory)?)?;
    // Only a hint: without huge pages the search is slower, not wrong.
    #[cfg(target_os = "linux")]
    if len * size_of::<T>() >= HUGE_PAGE {
        let _ = map.advise(memmap2::Advice::HugePage);
    }
    let offset = map.as_ptr().addr().wrapping_neg() % HUGE_PAGE;
    Ok(Pages { map: map.into(), offset, len, element: PhantomData })
}

impl<T: Zeroable> std::ops::Deref for Pages<T> {
    type Target = [T];

    #[inline(always)]
    fn deref(&self) -> &[T] {
        // SAFETY: the mapping lives as long as `self` and holds `len` elements past `offset`,
        // which is aligned. It started as zeros, a valid `T`, and is only reached through this
        // slice.
        unsafe { std::slice::from_raw_parts(self.map.as_ptr().add(self.offset).cast(), self.len) }
    }
}

impl<T: Zeroable> std::ops::DerefMut for Pages<T> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [T] {
        // SAFETY: as above, and while `self` is borrowed this is the only slice.
        unsafe {
            std::slice::from_raw_parts_mut(self.map.as_mut_ptr().add(self.offset).cast(), self.len)
        }
    }
}
