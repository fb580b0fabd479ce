//! The two programs' command lines. Each subcommand's own flags are in its module.

use std::io::Write;
use std::path::PathBuf;

use anyhow::{Context, Result};
use clap::{CommandFactory, Parser, Subcommand};

use crate::options::Common;
use crate::output::usage;
use crate::{
    book, bot, check, class, count, dataset, grade, learn, prove, puzzle, referee, repertoire,
    repl, review, serve, solve, stats,
};

/// Play, solve and study Connect Four
#[derive(Parser)]
#[command(
    name = "connect4",
    version,
    max_term_width = 100,
    after_help = "\
Examples:
  connect4                 play against the computer
  connect4 solve 4453      who wins after these four moves?
  connect4 help solve      more about one command"
)]
pub(crate) struct Connect4 {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    play: repl::Args,
    #[command(flatten)]
    common: Common,
}

#[derive(Subcommand)]
#[expect(clippy::large_enum_variant, reason = "only one is ever made")]
enum Command {
    /// Play in the terminal (what happens with no command)
    #[command(
        after_help = "Examples:\n  connect4 play --o hard\n  connect4 play --x perfect --o human --rows 5 --cols 6"
    )]
    Play(repl::Args),
    /// Give the exact score of positions
    #[command(after_help = "\
A score is for the side to move: 0 is a draw, above 0 a win, and the higher the sooner.

Examples:
  connect4 solve 4453
  connect4 solve --analyze \"1. d1 d2\"
  connect4 solve --file positions.txt --json")]
    Solve(solve::Args),
    /// Estimate each column's chance, on a board of any size
    #[command(after_help = "\
A chance is the share of the point that the side to move may expect, from 0 to 1. Unless it is
proved, it is followed by `?`.

Example:
  connect4 estimate --rows 9 --cols 9 55")]
    Estimate(solve::estimate::Args),
    /// Play and estimate better on one size of board, by self-play
    #[command(
        after_help = "Example:\n  connect4 learn --rows 10 --cols 12 --connect 5 --time-limit 600"
    )]
    Learn(learn::Args),
    /// Give scores, a level's move or a review over HTTP
    #[command(
        after_help = "Example:\n  connect4 serve --port 8080\n  curl 'http://127.0.0.1:8080/solve?pos=44'"
    )]
    Serve(serve::Args),
    /// Write a proof of a position's outcome, which anyone can check
    #[command(after_help = "\
Examples:
  connect4 prove \"\" --output standard.proof
  connect4 prove --rows 8 --cols 7 --output tall.proof --checkpoint tall.checkpoint")]
    Prove(prove::Args),
    /// Check a proof, with no search
    #[command(after_help = "Example:\n  connect4 check standard.proof")]
    Check(check::Args),
    /// Grade every move of a game against perfect play
    #[command(
        after_help = "Examples:\n  connect4 review 4453322\n  connect4 review game.c4 --json"
    )]
    Review(review::Args),
    /// Make puzzles in which exactly one column wins
    #[command(after_help = "Example:\n  connect4 puzzle --count 10 --win-in 4 --seed 1 --json")]
    Puzzle(puzzle::Args),
    /// List the opening moves that win with the least to learn, the most useful first
    #[command(
        after_help = "Examples:\n  connect4 repertoire --plies 4\n  connect4 repertoire --second --json"
    )]
    Repertoire(repertoire::Args),
    /// Show your ratings, results and weakest idea
    #[command(after_help = "Examples:\n  connect4 stats\n  connect4 stats --export progress.json")]
    Stats(stats::Args),
    /// Count the games that continue from a position, or the positions that they reach
    #[command(
        after_help = "Examples:\n  connect4 count --rows 4 --cols 5\n  connect4 count --positions --plies 8"
    )]
    Count(count::Args),
    /// Referee games between two players
    #[command(after_help = "Example:\n  connect4 match ./my-bot medium --games 10")]
    Match(referee::MatchArgs),
    /// Rank a class's entries, or three or more players, in a round robin
    #[command(
        after_help = "Examples:\n  connect4 tournament --entries submissions --report report\n  connect4 tournament ./my-bot easy medium hard --games 20 --save games"
    )]
    Tournament(class::TournamentArgs),
    /// Check a tournament entry before handing it in
    #[command(after_help = "Example:\n  connect4 try my-bot.py")]
    Try(class::TryArgs),
    /// Measure a player's moves against perfect play
    #[command(after_help = "Example:\n  connect4 grade \"keep:python3 agent.py\" --count 500")]
    Grade(grade::Args),
    /// Write exactly labelled positions, for training and testing
    #[command(
        after_help = "Example:\n  connect4 dataset --count 100000 --plies 8..30 --output train.npz"
    )]
    Dataset(dataset::Args),
    /// Improve the search player's weights by self-play
    #[command(after_help = "Example:\n  connect4 tune --depth 4 --games 20000 --seed 1")]
    Tune(referee::TuneArgs),
    /// Answer one move in the bot protocol
    #[command(after_help = bot::HELP)]
    Bot(bot::Args),
    /// Build, merge and verify opening books
    #[command(
        subcommand,
        after_help = "Example:\n  connect4 book build --rows 5 --cols 6 --depth 6 --output small.book"
    )]
    Book(book::Command),
    /// Print a tab-completion script for a shell
    #[command(
        after_help = "Example:\n  connect4 completions bash > ~/.local/share/bash-completion/completions/connect4"
    )]
    Completions {
        /// The shell
        shell: clap_complete::Shell,
    },
    /// Print the man page
    #[command(
        after_help = "Examples:\n  connect4 man | man -l -\n  connect4 man --output ~/.local/share/man/man1"
    )]
    Man {
        /// Write a page for every command into this folder instead
        #[arg(short, long, value_name = "FOLDER")]
        output: Option<PathBuf>,
    },
}

impl Connect4 {
    pub(crate) fn run(self) -> Result<()> {
        let common = &self.common;
        if self.command.is_some() && self.play.is_given() {
            return Err(usage(
                "--x, --o and --record are for playing: give them alone, or after `play`",
            ));
        }
        match self.command.unwrap_or(Command::Play(self.play)) {
            Command::Play(args) => args.run(common),
            Command::Solve(args) => args.run(common),
            Command::Estimate(args) => args.run(common),
            Command::Learn(args) => args.run(common),
            Command::Serve(args) => args.run(common),
            Command::Prove(args) => args.run(common),
            Command::Check(args) => args.run(common),
            Command::Review(args) => args.run(common),
            Command::Puzzle(args) => args.run(common),
            Command::Repertoire(args) => args.run(common),
            Command::Stats(args) => args.run(),
            Command::Count(args) => args.run(common),
            Command::Match(args) => args.run(common),
            Command::Tournament(args) => args.run(common),
            Command::Try(args) => args.run(common),
            Command::Grade(args) => args.run(common),
            Command::Dataset(args) => args.run(common),
            Command::Tune(args) => args.run(common),
            Command::Bot(args) => args.run(common),
            Command::Book(command) => command.run(common),
            Command::Completions { shell } => {
                // The generator panics if a write fails, so it is given memory to write to.
                let mut script = Vec::new();
                clap_complete::generate(shell, &mut Self::command(), "connect4", &mut script);
                Ok(std::io::stdout().write_all(&script)?)
            }
            Command::Man { output: None } => {
                Ok(clap_mangen::Man::new(Self::command()).render(&mut std::io::stdout())?)
            }
            Command::Man { output: Some(folder) } => std::fs::create_dir_all(&folder)
                .and_then(|()| clap_mangen::generate_to(Self::command(), &folder))
                .with_context(|| crate::output::path(&folder)),
        }
    }
}

/// Answer one Connect Four move in the bot protocol
#[derive(Parser)]
#[command(name = "connect4-bot", version, max_term_width = 100, after_help = bot::HELP)]
pub(crate) struct Bot {
    #[command(flatten)]
    pub args: bot::Args,
    #[command(flatten)]
    pub common: Common,
}
