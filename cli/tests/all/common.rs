//! Running the programs.

use std::io::Write;
use std::path::Path;
use std::process::{Command, Stdio};

pub const CONNECT4: &str = env!("CARGO_BIN_EXE_connect4");
pub const BOT: &str = env!("CARGO_BIN_EXE_connect4-bot");
/// O wins this game with the last cell.
pub const LAST_CELL: &str = "211131416572345677654327654322345677654321";

#[derive(Debug)]
pub struct Ran {
    pub code: Option<i32>,
    pub out: String,
    pub err: String,
}

impl Ran {
    /// The output of a run that had nothing to complain of.
    #[track_caller]
    pub fn ok(self) -> String {
        assert_eq!((self.code, self.err.as_str()), (Some(0), ""), "{}", self.out);
        self.out
    }

    #[track_caller]
    pub fn fails(self, code: i32, cause: &str) -> Self {
        assert!(
            self.code == Some(code) && self.err.contains(cause),
            "expected {code} and `{cause}`: {self:#?}"
        );
        self
    }

    #[track_caller]
    pub fn json(self) -> serde_json::Value {
        serde_json::from_str(&self.ok()).expect("one JSON object")
    }
}

pub fn feed(command: &mut Command, input: impl AsRef<[u8]>) -> Ran {
    let mut child = command
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .expect("a program");
    let (mut stdin, input) = (child.stdin.take().expect("a pipe"), input.as_ref().to_vec());
    std::thread::spawn(move || stdin.write_all(&input));
    let output = child.wait_with_output().expect("an exit");
    let text = |bytes| String::from_utf8(bytes).expect("UTF-8");
    Ran { code: output.status.code(), out: text(output.stdout), err: text(output.stderr) }
}

/// `connect4` with `arguments`, which are split at spaces.
pub fn command(arguments: &str) -> Command {
    let mut command = Command::new(CONNECT4);
    command.args(arguments.split_whitespace()).env_remove("CLICOLOR_FORCE");
    command
}

pub fn piped(arguments: &str, input: impl AsRef<[u8]>) -> Ran {
    feed(&mut command(arguments), input)
}

pub fn run(arguments: &str) -> Ran {
    piped(arguments, "")
}

/// A temporary folder to run in.
pub struct Folder(tempfile::TempDir);

impl Folder {
    pub fn new() -> Self {
        Self(tempfile::tempdir().expect("a folder"))
    }

    pub fn path(&self) -> &Path {
        self.0.path()
    }

    pub fn with(self, name: &str, contents: impl AsRef<[u8]>) -> Self {
        std::fs::write(self.path().join(name), contents).expect("a file");
        self
    }

    /// Adds a shell script. A child writes it, because a file that any thread of this process has
    /// open for writing can be inherited, and then cannot be run.
    pub fn with_script(self, name: &str, body: &str) -> Self {
        let script = format!("cat > {name} && chmod +x {name}");
        feed(
            Command::new("sh").args(["-c", &script]).current_dir(self.path()),
            format!("#!/bin/sh\n{body}\n"),
        )
        .ok();
        self
    }

    pub fn read(&self, name: &str) -> Vec<u8> {
        std::fs::read(self.path().join(name)).expect("a file")
    }

    pub fn piped(&self, arguments: &str, input: impl AsRef<[u8]>) -> Ran {
        feed(command(arguments).current_dir(self.path()), input)
    }

    pub fn run(&self, arguments: &str) -> Ran {
        self.piped(arguments, "")
    }
}

/// Waits for something that another process does. The deadline only keeps a failure from hanging.
#[track_caller]
pub fn eventually(mut is_so: impl FnMut() -> bool) {
    let started = std::time::Instant::now();
    while !is_so() {
        assert!(started.elapsed().as_secs() < 60, "it never happened");
        std::thread::sleep(std::time::Duration::from_millis(10));
    }
}
