//! Where commands come from: a line editor with history and completion, or a pipe.

use std::borrow::Cow;
use std::io::{self, IsTerminal, Stdin};
use std::path::{Path, PathBuf};

use anyhow::Result;
use connect4_app::learning::ideas;
use connect4_core::text::Lines;
use connect4_core::{Board, Column};
use connect4_files::data_folder;
use connect4_solver::Strategy;
use rustyline::completion::{Completer, FilenameCompleter, Pair};
use rustyline::error::ReadlineError;
use rustyline::highlight::Highlighter;
use rustyline::hint::{Hint, Hinter};
use rustyline::history::DefaultHistory;
use rustyline::{ColorMode, CompletionType, Config, Context, Editor};

use super::commands::{self, COMMANDS, Verb};
use crate::output::{self, DIM, note, styled};

pub(super) enum Input {
    Terminal { editor: Box<Editor<Helper, DefaultHistory>>, history: Option<PathBuf> },
    Pipe(Lines<Stdin>),
}

impl Input {
    pub(super) fn new() -> Result<Self> {
        if !io::stdin().is_terminal() {
            return Ok(Self::Pipe(Lines::new(io::stdin())));
        }
        let plain = anstream::AutoStream::choice(&io::stdout()) == anstream::ColorChoice::Never;
        let colours = if plain { ColorMode::Disabled } else { ColorMode::Enabled };
        let config = Config::builder().completion_type(CompletionType::List).color_mode(colours);
        let mut editor = Editor::with_config(config.max_history_size(1000)?.build())?;
        editor.set_helper(Some(Helper { columns: Vec::new(), files: FilenameCompleter::new() }));
        let history = data_folder().map(|folder| folder.join("history"));
        // There is none on a first run.
        let _ = history.as_ref().map(|path| editor.load_history(path));
        Ok(Self::Terminal { editor: Box::new(editor), history })
    }

    /// The next line, or several if they were pasted. `None` is the end of the input.
    pub(super) fn read(&mut self, prompt: &str, board: &Board) -> Result<Option<String>> {
        let (editor, history) = match self {
            Self::Pipe(lines) => return Ok(lines.next().transpose()?),
            Self::Terminal { editor, history } => (editor, history),
        };
        if let Some(helper) = editor.helper_mut() {
            helper.columns = board.legal_moves().collect();
        }
        let line = match editor.readline(prompt) {
            Ok(line) => line,
            Err(ReadlineError::Eof) => return Ok(None),
            Err(ReadlineError::Interrupted) => {
                note("To leave, type `quit` or press Ctrl-D.");
                String::new()
            }
            Err(ReadlineError::Io(error)) if error.kind() == io::ErrorKind::InvalidData => {
                note("");
                char::REPLACEMENT_CHARACTER.into()
            }
            Err(error) => return Err(error.into()),
        };
        // Bare moves would crowd out the commands that are worth calling back.
        if line.trim().len() > 2
            && !line.contains(char::REPLACEMENT_CHARACTER)
            && editor.add_history_entry(&line)?
            && let Some(path) = history
            && let Err(error) = append_history(editor, path)
        {
            note(format_args!("note: history will not be kept: {}: {error}", output::path(path)));
            *history = None;
        }
        Ok(Some(line))
    }
}

fn append_history(editor: &mut Editor<Helper, DefaultHistory>, path: &Path) -> Result<()> {
    path.parent().map(std::fs::create_dir_all).transpose()?;
    Ok(editor.append_history(path)?)
}

pub(super) fn player_names() -> impl Iterator<Item = &'static str> {
    let levels = Strategy::LEVELS.iter().map(Strategy::name);
    ["human"].into_iter().chain(levels).chain(["adaptive", "level:", "search"])
}

#[derive(rustyline::Helper, rustyline::Validator)]
pub(super) struct Helper {
    columns: Vec<Column>,
    files: FilenameCompleter,
}

impl Helper {
    /// Where the last word of `line` starts, and what it could become; `None` for a file's name.
    fn words(&self, line: &str) -> Option<(usize, Vec<String>)> {
        let start = line.rfind(' ').map_or(0, |space| space + 1);
        let before: Vec<_> = line[..start].split_whitespace().collect();
        let names = || COMMANDS.iter().map(|command| command.name.to_owned());
        let columns = || self.columns.iter().map(|column| column.letter().to_string());
        let command = before.first().and_then(|word| commands::exactly(word));
        let mut words: Vec<_> = match (command.map(|command| command.verb), before.len()) {
            (_, 0) => columns().chain(names()).collect(),
            (Some(Verb::Puzzle), 1) => {
                let ideas = ideas().into_iter().map(|idea| idea.name());
                ["rated", "defend"].into_iter().chain(ideas).map(str::to_owned).collect()
            }
            (Some(Verb::Drill), 1 | 2) => ["here", "x", "o"].map(str::to_owned).into(),
            (Some(Verb::Play | Verb::Why), 1) => columns().collect(),
            (Some(Verb::Help), 1) => names().collect(),
            (Some(Verb::Player | Verb::Cards), 1) => vec!["x".to_owned(), "o".to_owned()],
            (Some(Verb::Player), 2) if !line[start..].contains(['.', '/', '\\', '~']) => {
                player_names().map(str::to_owned).collect()
            }
            (Some(Verb::Player | Verb::Save | Verb::Load | Verb::Position), _) => return None,
            _ => Vec::new(),
        };
        words.retain(|word| word.starts_with(&line[start..].to_lowercase()));
        Some((start, words))
    }
}

impl Completer for Helper {
    type Candidate = Pair;

    fn complete(
        &self,
        line: &str,
        at: usize,
        context: &Context<'_>,
    ) -> rustyline::Result<(usize, Vec<Pair>)> {
        let Some((start, words)) = self.words(&line[..at]) else {
            return self.files.complete(line, at, context);
        };
        let pair = |word: String| {
            let gap = if word.ends_with(':') { "" } else { " " };
            Pair { replacement: format!("{word}{gap}"), display: word }
        };
        Ok((start, words.into_iter().map(pair).collect()))
    }
}

/// Grey text after the cursor. The right arrow accepts its first `accept` bytes.
pub(super) struct Suggestion {
    text: String,
    accept: usize,
}

impl Hint for Suggestion {
    fn display(&self) -> &str {
        &self.text
    }

    fn completion(&self) -> Option<&str> {
        (self.accept > 0).then(|| &self.text[..self.accept])
    }
}

impl Hinter for Helper {
    type Hint = Suggestion;

    fn hint(&self, line: &str, at: usize, _: &Context<'_>) -> Option<Suggestion> {
        if at < line.len() || line.is_empty() {
            return None;
        } else if let Some(command) = commands::exactly(line.trim()) {
            let gap = if line.ends_with(' ') { "" } else { " " };
            return Some(Suggestion { text: format!("{gap}{}", command.arguments), accept: 0 });
        }
        let (start, words) = self.words(line)?;
        let [word] = &words[..] else { return None };
        let rest = word.get(line.len() - start..)?;
        Some(Suggestion { text: rest.to_owned(), accept: rest.len() })
    }
}

impl Highlighter for Helper {
    fn highlight_hint<'h>(&self, hint: &'h str) -> Cow<'h, str> {
        styled(DIM, hint).into()
    }
}
