//! How a program's file is started, and the mistakes that would keep it from starting.

use std::env::consts::EXE_SUFFIX;
use std::io::{self, PipeReader, PipeWriter, Read};
use std::path::{Path, PathBuf};
use std::process::{Command, ExitStatus};

use anyhow::{Context, Result, bail, ensure};
use connect4_app::session::Seat;
use connect4_core::Size;
use connect4_core::text::{printable, quote};
use process_wrap::std::{ChildWrapper, CommandWrap};

use super::answer::Fault;
use crate::bot::SIZE_VARIABLES;

/// As much of a file as the system looks at to learn how to run it, in bytes.
const HEAD: u64 = 256;

/// A seat's program: a path, `run:COMMAND` or `keep:COMMAND`. Or else an entry's, or its compiler.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) struct ProgramCommand {
    file: String,
    arguments: Vec<String>,
    /// Whether it is started once, and not for each move.
    pub is_kept: bool,
    /// Where it runs, if not where we do.
    folder: Option<PathBuf>,
}

impl ProgramCommand {
    pub(super) fn parse(text: &str) -> Result<Self> {
        let Some((command, is_kept)) = Seat::command_in(text) else {
            return Ok(Self {
                file: text.to_owned(),
                arguments: Vec::new(),
                is_kept: false,
                folder: None,
            });
        };
        // On Windows a backslash is part of a path, and escapes nothing.
        let command = if cfg!(windows) { command.replace('\\', "/") } else { command.to_owned() };
        let mut words = shell_words::split(&command)?.into_iter();
        let file = words.next().context("no command follows the colon")?;
        Ok(Self { file, arguments: words.collect(), is_kept, folder: None })
    }

    /// The command of these `words`, to be run in `folder`. A path in the first is within that folder.
    pub(crate) fn in_folder(folder: &Path, words: &[impl AsRef<str>]) -> Result<Self> {
        let mut words = words.iter().map(|word| word.as_ref().to_owned());
        let mut file = words.next().context("the command is empty")?;
        if file.contains(['/', '\\']) {
            file = folder.join(&file).to_string_lossy().into_owned();
        } else {
            ensure!(is_installed(&file), "{} is not installed", quote(&file));
        }
        let folder = Some(folder.to_owned());
        let command = Self { file, arguments: words.collect(), is_kept: false, folder };
        command.check_start().map(|()| command)
    }

    /// As it would be typed in its own folder.
    pub(crate) fn in_words(&self) -> String {
        let within =
            self.folder.as_ref().and_then(|own| Path::new(&self.file).strip_prefix(own).ok());
        let file = within.map_or(self.file.clone(), |path| format!("./{}", path.display()));
        printable(&shell_words::join([file].iter().chain(&self.arguments)))
    }

    /// Finds the mistakes that would lose every game, before any is played.
    pub(crate) fn check(text: &str) -> Result<()> {
        let checked = Self::parse(text).and_then(|command| command.check_start());
        checked.with_context(|| format!("cannot run {}", printable(text)))
    }

    fn check_start(&self) -> Result<()> {
        let file = &self.file;
        if file.contains(['/', '\\']) {
            return check_file(Path::new(file));
        }
        if !is_installed(file) {
            bail!("{} is not installed; for a file here, write ./ before it", quote(file));
        }
        Ok(())
    }

    /// Starts it in a process group of its own, for boards of `size`.
    pub(super) fn start(
        &self,
        size: Size,
        stdin: PipeReader,
        stdout: PipeWriter,
        stderr: PipeWriter,
    ) -> Result<Running, Fault> {
        let measures = [size.rows(), size.cols(), size.connect()].map(|own| own.to_string());
        let mut command = command_on(cfg!(windows), &self.file);
        command.args(&self.arguments).envs(SIZE_VARIABLES.into_iter().zip(measures));
        command.stdin(stdin).stdout(stdout).stderr(stderr);
        if let Some(folder) = &self.folder {
            command.current_dir(folder);
        }
        let mut command = CommandWrap::from(command);
        #[cfg(unix)]
        command.wrap(process_wrap::std::ProcessGroup::leader());
        #[cfg(windows)]
        command.wrap(process_wrap::std::JobObject);
        command.spawn().map(Running).map_err(Fault::NotStarted)
    }
}

/// A program that has been started. Dropping it ends its whole process group.
pub(super) struct Running(Box<dyn ChildWrapper>);

impl Running {
    pub(super) fn try_wait(&mut self) -> io::Result<Option<ExitStatus>> {
        self.0.inner_mut().try_wait()
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        // These fail if nothing is left to end. The second reaches a program that left its group.
        let _ = self.0.start_kill();
        let _ = self.0.inner_mut().start_kill();
        let _ = self.0.inner_mut().wait();
    }
}

/// Windows has no `#!`, so a Python script is handed to Python there.
pub fn command_on(is_windows: bool, path: &str) -> Command {
    let is_python = Path::new(path).extension().is_some_and(|end| end.eq_ignore_ascii_case("py"));
    if !(is_windows && is_python) {
        return Command::new(path);
    }
    let mut command = Command::new(if is_on_path("py.exe") { "py" } else { "python" });
    command.arg(path);
    command
}

pub(crate) fn is_installed(name: &str) -> bool {
    is_on_path(name) || is_on_path(&format!("{name}{EXE_SUFFIX}"))
}

fn is_on_path(name: &str) -> bool {
    let folders = std::env::var_os("PATH").unwrap_or_default();
    std::env::split_paths(&folders).any(|folder| folder.join(name).is_file())
}

fn check_file(path: &Path) -> Result<()> {
    let with_ending = || path.with_added_extension(std::env::consts::EXE_EXTENSION).metadata();
    let file = path.metadata().or_else(|_| with_ending())?;
    ensure!(file.is_file(), "it is not a file");
    #[cfg(unix)]
    ensure!(
        std::os::unix::fs::PermissionsExt::mode(&file.permissions()) & 0o111 != 0,
        "it is not executable (try chmod +x)",
    );
    let mut head = Vec::new();
    // A compiled program may be runnable and yet not readable.
    let read = std::fs::File::open(path).and_then(|file| file.take(HEAD).read_to_end(&mut head));
    if cfg!(unix) && read.is_ok() { check_script(&head) } else { Ok(()) }
}

fn check_script(head: &[u8]) -> Result<()> {
    let is_compiled = head.contains(&0) && !head.starts_with(b"#!");
    if is_compiled {
        return Ok(());
    }
    let text = String::from_utf8_lossy(head);
    let first_line = text.split('\n').next().unwrap_or_default();
    let Some(line) = first_line.strip_prefix("#!") else {
        let has_mark = first_line.starts_with("\u{feff}#!");
        ensure!(!has_mark, "a byte-order mark stands before its #! line");
        bail!("it has no #! line; a script must start with one, such as #!/usr/bin/env python3");
    };
    let words: Vec<_> = line.split([' ', '\t']).filter(|word| !word.is_empty()).collect();
    let interpreter = match words[..] {
        [env, name] if env.ends_with("/env") && !name.starts_with('-') => name,
        [name, ..] => name,
        [] => bail!("its #! line names no interpreter"),
    };
    if interpreter.ends_with('\r') {
        bail!("its #! line ends in a carriage return; save it with Unix line endings, not CRLF");
    }
    let exists = Path::new(interpreter).is_file() || is_on_path(interpreter);
    ensure!(exists, "its #! line names {}, which is not installed", quote(interpreter));
    Ok(())
}
