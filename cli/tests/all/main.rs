//! The tests of the terminal's programs, as one program, since each takes a while to link.

mod bots;
mod cases;
mod class;
mod clients;
mod commands;
mod common;
mod estimates;
mod lab;
mod long_runs;
mod proofs;
mod referee;
mod repl;
mod serve;
mod solve;
mod terminal;
mod writes;
