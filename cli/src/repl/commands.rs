//! The REPL's commands: their names, their help, and finding the one that was meant.

use anyhow::{Result, bail};
use connect4_core::text::{joined, quote};
use connect4_solver::Level;

use crate::output::{BOLD, styled};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Verb {
    Play,
    Undo,
    Redo,
    Resign,
    Clock,
    Retry,
    New,
    Player,
    Position,
    Board,
    Moves,
    Go,
    Step,
    Hint,
    Solve,
    Analyze,
    Count,
    Review,
    Puzzle,
    Back,
    Why,
    Drill,
    Recall,
    More,
    Today,
    Next,
    Lesson,
    Cards,
    Daily,
    Ideas,
    Explore,
    Stats,
    Level,
    GoTo,
    Lines,
    Line,
    Promote,
    Delete,
    Undelete,
    Save,
    Load,
    Games,
    Resume,
    Export,
    Import,
    Help,
    Quit,
}

pub(super) struct Command {
    pub verb: Verb,
    pub name: &'static str,
    pub arguments: &'static str,
    summary: &'static str,
    /// More help, ending in examples.
    detail: &'static str,
}

const fn command(
    verb: Verb,
    name: &'static str,
    arguments: &'static str,
    summary: &'static str,
    detail: &'static str,
) -> Command {
    Command { verb, name, arguments, summary, detail }
}

#[rustfmt::skip]
pub(super) const COMMANDS: &[Command] = &[
    command(Verb::Play, "play", "COLUMN", "drop a disc; the column alone will do",
        "Give its letter, its number, or the cell where the disc lands.\n\nExamples:\n  d\n  4\n  d1\n  play d"),
    command(Verb::Undo, "undo", "", "take back your move and the reply",
        "Between two humans or two computers, it takes back one move. It works after the end too."),
    command(Verb::Redo, "redo", "", "reverse an undo", "After a new move, what could have been redone is in `lines`."),
    command(Verb::Resign, "resign", "", "give the game up", "It counts as a loss."),
    command(Verb::New, "new", "[ROWS COLS [CONNECT]] [x|o]", "start another game",
        "The size stays unless you give one; x or o says who starts.\n\nExamples:\n  new\n  new o\n  new 8 9 5"),
    command(Verb::Level, "level", "[LEVEL]", "choose the computer's level, or list the twelve", "Examples:\n  level\n  level 5\n  level hard"),
    command(Verb::Clock, "clock", "MINUTES|off", "give each person so long for a game", "It starts at the first move, and holds for later games too.\n\nExample:\n  clock 3"),
    command(Verb::Player, "player", "[x|o PLAYER]", "say who plays, or change a side's player",
        "A player is human, random, easy, medium, hard, perfect, level:1 to level:12, adaptive, search,\n\
         the path of a bot, run:COMMAND or keep:COMMAND.\n\
         search takes depth, time, attack, block, centre, threat and parity.\n\n\
         Examples:\n  player o hard\n  player o level:5\n  player x search:depth=8,centre=30\n  player o ./my-bot"),
    command(Verb::Position, "position", "POSITION", "set a position up",
        "Give moves, paste a board in any format, or name a file. A / stands for a line break.\n\
         --to-move, --layout and --base may come first, as for `connect4 solve`.\n\n\
         Examples:\n  position 4453\n  position 1. d1 d2\n  position ///XO////X\n  position board.txt"),
    command(Verb::Board, "board", "", "show the board", "(X) is the last move, and [X] a winning line."),
    command(Verb::Moves, "moves", "", "list the moves so far", "`position` and `connect4 solve` read the line back."),
    command(Verb::Go, "go", "", "let the computer carry on", "Use it after Ctrl-C, or after an undo between two computers."),
    command(Verb::Step, "step", "", "let the computer make one move",
        "Two computers then wait after each move, until `go`."),
    command(Verb::Hint, "hint", "", "suggest a move", "In a puzzle it gives the idea, then the cells, then the move, and ends your streak."),
    command(Verb::Solve, "solve", "[SECONDS]", "say who wins with perfect play",
        "It thinks for 5 seconds at most, unless you say otherwise.\n\nExamples:\n  solve\n  solve 60"),
    command(Verb::Analyze, "analyze", "[SECONDS]", "give the verdict on every column",
        "It thinks for 5 seconds at most, unless you say otherwise.\n\nExamples:\n  analyze\n  analyze 60"),
    command(Verb::Count, "count", "[SECONDS]", "count the games that continue from here",
        "It stops at a million million, or after 3 seconds unless you say otherwise."),
    command(Verb::Why, "why", "[COLUMN]", "explain the position, or one column",
        "Examples:\n  why\n  why c"),
    command(Verb::More, "more", "", "tell the last reason in full", "A reason is first told in at most 50 words."),
    command(Verb::Review, "review", "[SECONDS] [full] [proofs]", "grade every move, and say why each error fails",
        "It works back from the end for 5 seconds at most, unless you say otherwise.\n\
         With `full`, it tells each reason whole. With `proofs`, it adds best play to the end.\n\nExamples:\n  review\n  review 30 proofs"),
    command(Verb::Retry, "retry", "", "find the better move for each of your mistakes", "`next` goes on to the next mistake."),
    command(Verb::GoTo, "goto", "CELL|DISCS", "look at the board after a move, or with so many discs",
        "A move from there starts a variation, in which you play both sides.\n\nExamples:\n  goto c3\n  goto 6"),
    command(Verb::Lines, "lines", "", "list the game and its variations", "The game is line 1."),
    command(Verb::Line, "line", "NUMBER", "look at one of the lines", "Example:\n  line 2"),
    command(Verb::Promote, "promote", "[NUMBER]", "make a variation the game", "The game becomes a variation, and its result stands."),
    command(Verb::Delete, "delete", "[NUMBER]", "remove a variation", "With no number, it is the one on show."),
    command(Verb::Undelete, "undelete", "", "bring back the variation that was deleted last", "It works in later runs too."),
    command(Verb::Today, "today", "", "see what there is to learn today", "That is what has come back, the next lesson, the daily puzzle and some new cards."),
    command(Verb::Next, "next", "", "go on to the next exercise", "Outside an exercise, it starts the first thing in `today`."),
    command(Verb::Lesson, "lesson", "[NUMBER]", "take a lesson, or list the course", "Examples:\n  lesson\n  lesson 1"),
    command(Verb::Cards, "cards", "[x|o|NUMBER]", "learn new moves of the opening",
        "x is the first player's cards, and o the second's. They come back in `recall`.\n\nExamples:\n  cards\n  cards o"),
    command(Verb::Explore, "explore", "[MOVES|here]", "look at openings, traps and your results",
        "Play columns to go on, and `undo` to go back.\n\nExamples:\n  explore\n  explore 44444\n  explore here"),
    command(Verb::Daily, "daily", "", "try the puzzle of the day", "It is the same for everyone, and changes at midnight UTC."),
    command(Verb::Ideas, "ideas", "", "list the ideas that have puzzles", "Example:\n  puzzle odd-threat"),
    command(Verb::Puzzle, "puzzle", "[MOVES|IDEA|rated|defend]", "find the only move that wins, or holds",
        "MOVES is how long the win takes, from 2 to 12; `rated` suits your puzzle rating; `ideas` lists the ideas.\n\
         Your game waits until `back`.\n\nExamples:\n  puzzle 5\n  puzzle undercut\n  puzzle rated\n  puzzle defend"),
    command(Verb::Drill, "drill", "[here] [x|o]", "play on until your first mistake",
        "It starts on the empty board, or with `here` on the one on show. You play the side to move, or x or o.\n\n\
         Examples:\n  drill\n  drill o\n  drill here"),
    command(Verb::Recall, "recall", "", "try a card or a mistake that is due", "Cards, failed exercises and mistakes from your games come back at growing intervals."),
    command(Verb::Back, "back", "", "leave a puzzle or variation for your game", "Your streak is kept."),
    command(Verb::Stats, "stats", "", "show your progress", "It is shared with the window."),
    command(Verb::Save, "save", "FILE", "write the game to a file", 
        "A file that is not a saved game is replaced only by `save --replace FILE`.\n\nExample:\n  save monday.c4"),
    command(Verb::Load, "load", "FILE", "carry on with a saved game", "Example:\n  load monday.c4"),
    command(Verb::Games, "games", "[all]", "list the games that you left or finished", "Each game is kept as you play it. The window has the same list."),
    command(Verb::Resume, "resume", "[NUMBER]", "go back to one of the `games`", "With no number, it is the one that you last moved on from.\n\nExample:\n  resume 2"),
    command(Verb::Export, "export", "FILE", "write all your games and progress to a file", "Example:\n  export progress.json"),
    command(Verb::Import, "import", "FILE", "merge such a file into your progress", "Example:\n  import progress.json"),
    command(Verb::Help, "help", "[COMMAND]", "show this, or more on one command", "Example:\n  help player"),
    command(Verb::Quit, "quit", "", "leave; Ctrl-D does too", "An unfinished game is kept for `resume`, unless nothing is being recorded."),
];

/// These leave a short form to the one other command that it could be, since scripts may use it for that.
const YIELDING: [Verb; 11] = [
    Verb::Resign,
    Verb::Clock,
    Verb::Retry,
    Verb::Lesson,
    Verb::More,
    Verb::Next,
    Verb::Cards,
    Verb::Daily,
    Verb::Ideas,
    Verb::Explore,
    Verb::Undelete,
];

/// A line's first word, and what follows the one character after it.
pub(super) fn split(line: &str) -> (&str, &str) {
    let line = line.trim_start();
    line.split_once(char::is_whitespace).unwrap_or((line, ""))
}

pub(super) fn exactly(word: &str) -> Option<&'static Command> {
    let word = word.to_lowercase();
    let name = match word.as_str() {
        "analyse" => "analyze",
        "exit" => "quit",
        "levels" => "level",
        "?" => "help",
        other => other,
    };
    COMMANDS.iter().find(|command| command.name == name)
}

/// The command that `word` names, or is the start of.
pub(super) fn find(word: &str) -> Result<&'static Command> {
    let mut begun: Vec<_> =
        COMMANDS.iter().filter(|command| command.name.starts_with(&word.to_lowercase())).collect();
    let yields = |command: &&Command| YIELDING.contains(&command.verb);
    if begun.iter().filter(|command| !yields(command)).count() == 1 {
        begun.retain(|command| !yields(command));
    }
    let quoted = quote(word);
    match (exactly(word), &begun[..]) {
        (Some(command), _) | (None, &[command]) => Ok(command),
        (None, []) => match nearest(word, COMMANDS.iter().map(|command| command.name)) {
            Some(name) => bail!("there is no command {quoted}; did you mean `{name}`?"),
            None => bail!("there is no command {quoted}; type a column's letter, or `help`"),
        },
        (None, _) => {
            let names = begun.iter().map(|command| format!("`{}`", command.name));
            bail!("{quoted} could be {}", joined(names, " or "))
        }
    }
}

/// The name that `word` is a slip for, or the start of.
pub(super) fn nearest<'a>(word: &str, names: impl Iterator<Item = &'a str>) -> Option<&'a str> {
    let word: String = word.to_lowercase().chars().take(32).collect();
    let distance = |name: &str| {
        if name.starts_with(&word) { 1 } else { strsim::damerau_levenshtein(&word, name) }
    };
    let near = names.filter(|name| distance(name) <= name.len().div_ceil(4));
    near.min_by_key(|name| distance(name))
}

impl Command {
    pub(super) fn usage(&self) -> String {
        format!("{} {}", self.name, self.arguments).trim_end().to_owned()
    }

    pub(super) fn help(&self) -> String {
        format!("{}: {}\n{}", styled(BOLD, self.usage()), self.summary, self.detail)
    }
}

pub(super) fn overview() -> String {
    let line = |command: &Command| {
        let arguments = format!("{:<1$}", command.arguments, 32 - command.name.len());
        format!("  {} {arguments} {}", styled(BOLD, command.name), command.summary)
    };
    let lines = joined(COMMANDS.iter().map(line), "\n");
    let examples = "`d`, `level 5`, `new 7 8`, `help position`";
    format!("{lines}\nFor example: {examples}. Ctrl-C stops any thinking.")
}

pub(super) fn levels() -> String {
    let line = |level: Level| {
        let name = level.name().unwrap_or_default();
        format!("  level {level:<2}  {name:<7}  rating {:>4}  {}", level.elo(), level.description())
    };
    let lines = joined(Level::all().map(line), "\n");
    format!("{lines}\n`level adaptive` moves up and down among them, toward an even score.")
}
