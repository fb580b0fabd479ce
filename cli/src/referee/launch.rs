//! How a program's file is started, and the mistakes that would keep it from starting.

use std::io::Read;
use std::path::Path;
use std::process::Command;

use anyhow::{Result, bail, ensure};
use connect4_core::text::quote;

/// As much of a file as the system looks at to learn how to run it, in bytes.
const HEAD: u64 = 256;

pub(super) fn command(path: &str) -> Command {
    command_on(cfg!(windows), path)
}

/// Windows has no `#!`, so a Python script is handed to Python there.
fn command_on(is_windows: bool, path: &str) -> Command {
    let is_python = Path::new(path).extension().is_some_and(|end| end.eq_ignore_ascii_case("py"));
    if !(is_windows && is_python) {
        return Command::new(path);
    }
    let mut command = Command::new(if is_on_path("py.exe") { "py" } else { "python" });
    command.arg(path);
    command
}

fn is_on_path(name: &str) -> bool {
    let folders = std::env::var_os("PATH").unwrap_or_default();
    std::env::split_paths(&folders).any(|folder| folder.join(name).is_file())
}

pub(super) fn check(path: &Path) -> Result<()> {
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
        ensure!(
            !first_line.starts_with("\u{feff}#!"),
            "a byte-order mark stands before its #! line"
        );
        bail!("it has no #! line; a script must start with one, such as #!/usr/bin/env python3");
    };
    let words: Vec<_> = line.split([' ', '\t']).filter(|word| !word.is_empty()).collect();
    let interpreter = match words[..] {
        [env, name] if env.ends_with("/env") && !name.starts_with('-') => name,
        [name, ..] => name,
        [] => bail!("its #! line names no interpreter"),
    };
    ensure!(
        !interpreter.ends_with('\r'),
        "its #! line ends in a carriage return; save it with Unix line endings, not CRLF"
    );
    let exists = Path::new(interpreter).is_file() || is_on_path(interpreter);
    ensure!(exists, "its #! line names {}, which is not installed", quote(interpreter));
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_windows_hands_a_python_script_to_python() {
        let on_windows = command_on(true, "bots/sample.py");
        assert!(on_windows.get_program().to_string_lossy().starts_with("py"));
        assert_eq!(on_windows.get_args().collect::<Vec<_>>(), ["bots/sample.py"]);
        assert_eq!(command_on(true, "./bot.exe").get_program(), "./bot.exe");
        assert_eq!(command_on(false, "bots/sample.py").get_program(), "bots/sample.py");
    }
}
