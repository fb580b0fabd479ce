//! The arena's tests, as one program, since each takes a while to link.

mod statistics;
