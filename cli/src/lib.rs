//! What the programs `connect4` and `connect4-bot` share. This is not a library for other programs.

mod args;
mod book;
mod bot;
mod check;
mod checkpoint;
mod count;
mod dataset;
mod draw;
mod grade;
mod input;
mod interrupt;
mod lock;
mod memory;
mod options;
mod output;
mod progress;
mod prove;
mod puzzle;
mod referee;
mod repertoire;
mod repl;
mod review;
mod serve;
mod solve;
mod stats;
mod stdin;
mod why;

use std::process::ExitCode;

use clap::Parser;

/// Runs `connect4`.
pub fn connect4() -> ExitCode {
    let code = output::exit_code(
        args::Connect4::parse_from(referee::with_sprt_joined(std::env::args_os())).run(),
    );
    interrupt::end_if_asked();
    code
}

/// Runs `connect4-bot`.
pub fn connect4_bot() -> ExitCode {
    output::exit_code(args::Bot::parse().run())
}
