//! The book that comes with the solver.
//!
//! In a browser it is no part of the program, so that the first move need not wait for it.

use once_cell::race::OnceBox;

use super::Book;

static BUILT_IN: OnceBox<Book> = OnceBox::new();

#[cfg(not(target_os = "unknown"))]
impl Book {
    /// The book of every 6 by 7 position of up to 12 plies, which is part of the program.
    pub fn built_in() -> Self {
        // Its checksum is checked by the tests, so that no start-up has to read it all.
        let parse = || {
            let file = super::File::parse(include_bytes!("../../standard.book")[..].into());
            Box::new(Self(file.expect("the built-in book is whole").into()))
        };
        BUILT_IN.get_or_init(parse).clone()
    }

    pub(crate) fn at_hand() -> Option<Self> {
        Some(Self::built_in())
    }
}

#[cfg(target_os = "unknown")]
impl Book {
    /// Takes the contents of `solver/standard.book`, for every [`Config`](crate::Config) that is made from now on.
    pub fn supply(bytes: Vec<u8>) -> Result<(), super::BookError> {
        BUILT_IN.get_or_try_init(|| Self::from_bytes(bytes).map(Box::new)).map(drop)
    }

    pub(crate) fn at_hand() -> Option<Self> {
        BUILT_IN.get().cloned()
    }
}
