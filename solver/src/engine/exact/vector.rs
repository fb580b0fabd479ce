//! What the files of each processor's lanes share.

/// Defines methods whose bodies are intrinsic calls.
macro_rules! intrinsics {
    ($(fn $name:ident($($parameter:tt)*) -> $output:ty $body:block)+) => {$(
        #[inline(always)]
        fn $name($($parameter)*) -> $output {
            // SAFETY: the features are present (see the top of the file that uses this), and the only
            // pointers come from slices that were cut to the vector's length.
            unsafe { $body }
        }
    )+};
}

macro_rules! lanes {
    ($name:ident($vector:ty), $and:ident, $or:ident, $xor:ident) => {
        #[derive(Clone, Copy)]
        struct $name($vector);

        impl std::ops::BitAnd for $name {
            type Output = Self;
            intrinsics! { fn bitand(self, other: Self) -> Self { Self($and(self.0, other.0)) } }
        }
        impl std::ops::BitOr for $name {
            type Output = Self;
            intrinsics! { fn bitor(self, other: Self) -> Self { Self($or(self.0, other.0)) } }
        }
        impl std::ops::BitXor for $name {
            type Output = Self;
            intrinsics! { fn bitxor(self, other: Self) -> Self { Self($xor(self.0, other.0)) } }
        }
        impl std::ops::Shl<u32> for $name {
            type Output = Self;
            #[inline(always)]
            fn shl(self, by: u32) -> Self {
                self.shl_each(Self::splat(by.into()))
            }
        }
        impl std::ops::Shr<u32> for $name {
            type Output = Self;
            #[inline(always)]
            fn shr(self, by: u32) -> Self {
                self.shr_each(Self::splat(by.into()))
            }
        }
        impl std::ops::Not for $name {
            type Output = Self;
            #[inline(always)]
            fn not(self) -> Self {
                self ^ Self::splat(u64::MAX)
            }
        }
    };
}

pub(super) use {intrinsics, lanes};
