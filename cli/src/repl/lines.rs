//! Variations at the prompt.

use anyhow::{Context, Result, ensure};
use connect4_core::text::quote;
use connect4_solver::session::Session;

use super::Repl;
use crate::output::say;

impl Repl {
    pub(super) fn lines(&self) -> Result<()> {
        self.ensure_no_puzzle()?;
        self.session.lines().iter().try_for_each(|line| say!("line: {}", line.notation()))
    }

    pub(super) fn go_to(&mut self, text: &str) -> Result<()> {
        self.ensure_no_puzzle()?;
        let ply = text
            .parse()
            .ok()
            .with_context(|| format!("{} is not a number of moves, as in `goto 6`", quote(text)))?;
        self.session.browse(ply);
        self.show()
    }

    /// Does `action` to the line that `text` numbers from 1, or else to the one on show.
    pub(super) fn with_line(
        &mut self,
        text: &str,
        action: fn(&mut Session, usize) -> bool,
    ) -> Result<()> {
        self.ensure_no_puzzle()?;
        let place = match text {
            "" => Some(self.session.line_number()),
            _ => text.parse::<usize>().ok().and_then(|number| number.checked_sub(1)),
        };
        let is_done = place.is_some_and(|place| action(&mut self.session, place));
        ensure!(
            is_done,
            "there is no such variation; `lines` lists the game as 1, and them from 2 on"
        );
        self.show()
    }
}
