//! Writing out what each position came to, and keeping count.

use anyhow::Result;
use connect4_core::format::Position;
use connect4_core::text::printable;
use serde_json::json;

use crate::output;

/// Something read, on its way to the output.
#[allow(clippy::large_enum_variant, reason = "nearly every item is a position")]
pub(super) enum Item {
    /// A position, and its number: its line, or its place among the arguments.
    Position(usize, Position),
    /// What needs no solving.
    Settled(Outcome),
}

/// What an [`Item`] comes to.
pub(super) enum Outcome {
    Answer(String),
    /// The score was proved, but a limit cut the rest of the question short.
    Partial(String, anyhow::Error),
    /// The position with this number has no answer.
    Refused(usize, anyhow::Error),
    /// A fault that is no position's, such as a missing file.
    Failed(anyhow::Error),
    Note(String),
}

#[derive(Default)]
pub(super) struct Report {
    /// Whether a program waits on stdout for an answer to each line, even one that is refused.
    pub has_client: bool,
    pub json: bool,
    pub solved: usize,
    pub failures: usize,
}

impl Report {
    /// Emits each of `outcomes`, with one write for each run of answers.
    pub(super) fn emit_all(&mut self, outcomes: Vec<Outcome>) -> Result<()> {
        let mut outcomes = outcomes.into_iter().peekable();
        while let Some(mut outcome) = outcomes.next() {
            while let Outcome::Answer(text) = &mut outcome
                && let Some(Outcome::Answer(next)) =
                    outcomes.next_if(|next| matches!(next, Outcome::Answer(_)))
            {
                text.extend(["\n", &next]);
                self.solved += 1;
            }
            self.emit(outcome)?;
        }
        Ok(())
    }

    pub(super) fn emit(&mut self, outcome: Outcome) -> Result<()> {
        self.solved += usize::from(matches!(outcome, Outcome::Answer(_)));
        self.failures += usize::from(!matches!(outcome, Outcome::Answer(_) | Outcome::Note(_)));
        match outcome {
            Outcome::Answer(answer) => output::line(&answer),
            Outcome::Partial(answer, error) => {
                output::line(&answer).and_then(|()| output::error(&error))
            }
            Outcome::Refused(number, error) if self.has_client => {
                let cause = printable(&output::causes(&error));
                output::line(&match self.json {
                    true => json!({ "number": number, "error": cause }).to_string(),
                    false => format!("error: {cause}"),
                })?;
                output::error(&error)
            }
            Outcome::Refused(_, error) | Outcome::Failed(error) => output::error(&error),
            Outcome::Note(text) => output::complain(format_args!("note: {text}")),
        }
    }
}
