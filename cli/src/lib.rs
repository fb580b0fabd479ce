//! What the programs `connect4` and `connect4-bot` share. This is not a library for other programs.

mod args;
mod book;
mod bot;
mod check;
mod checkpoint;
mod class;
mod count;
mod dataset;
mod draw;
mod grade;
mod input;
mod interrupt;
mod learn;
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
mod typing;
mod why;

use std::process::ExitCode;

use clap::{CommandFactory, Parser};

pub use referee::command_on;

/// Runs `connect4`.
pub fn connect4() -> ExitCode {
    let arguments = referee::with_sprt_joined(std::env::args_os());
    let code = output::exit_code(args::Connect4::parse_from(arguments).run());
    interrupt::end_if_asked();
    code
}

/// Runs `connect4-bot`.
pub fn connect4_bot() -> ExitCode {
    let bot = args::Bot::parse();
    output::exit_code(bot.args.run(&bot.common))
}

/// The two programs' command lines, for the tests.
pub fn command_lines() -> [clap::Command; 2] {
    [args::Connect4::command(), args::Bot::command()]
}
