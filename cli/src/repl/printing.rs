//! What the application says, and the board on show, as text.

use anyhow::{Result, anyhow, bail};
use connect4_app::learning::Page;
use connect4_app::{Answer, Command, Message};
use connect4_coach::training::Kind;
use connect4_coach::why::Why;
use connect4_core::{Board, Voice};

use super::console::Console;
use crate::output::{BOLD, note, on_terminal, say, styled};
use crate::why::Length;
use crate::{draw, review, why};

const ONWARD: &str = "Type `next` for more, or `back` for your game.";

impl Console {
    pub(super) fn print(&mut self, message: &Message) -> Result<()> {
        let text = message.words(Voice::default());
        match message {
            Message::Played { side, .. } => {
                let letter = side.to_string();
                say!("{}{}", draw::side(*side), text.strip_prefix(&letter).unwrap_or(&text))?;
                self.show()
            }
            Message::NoMove(_, None) => {
                say!("\n{text} `go` carries on, and `step` makes one move.")
            }
            Message::NoMove(..) => self.show().and(Err(anyhow!("{text}; `go` asks again"))),
            Message::Advice(board, answer) => self.print_advice(board, answer, &text),
            Message::Reviewed(review) if self.is_recorded => {
                self.app
                    .decision(review, Voice::default())
                    .map(|text| say!("{text}"))
                    .transpose()?;
                self.tell_departure()
            }
            Message::Reviewed(_) => Ok(()),
            Message::PracticeBegun(_) => {
                self.app.series_title().map(|title| say!("{}", styled(BOLD, title))).transpose()?;
                let text =
                    format!("{text} `hint` helps in steps, and `back` returns to your game.");
                say!("{}", text.trim_start())?;
                self.show()
            }
            Message::PracticeStep { practice, has_moved } => {
                if !text.is_empty() {
                    say!("{text}")?;
                }
                practice.why().map(|why| self.print_reason(why)).transpose()?;
                if *has_moved {
                    self.show()
                } else if practice.is_solved() {
                    say!("It stays solved. Try another move, or type `next`.")
                } else if practice.awaits_move() {
                    say!("Try again.")
                } else {
                    say!("{}", self.status())
                }
            }
            Message::NoPractice(cause) => {
                if self.app.practice().is_none() {
                    self.send(Command::Back)?;
                }
                bail!("{cause}")
            }
            Message::Kept { .. } if self.is_typed => say!("{text} `resume` brings it back."),
            Message::LineDeleted => say!("{text} `undelete` brings it back."),
            Message::Rating(_) | Message::NoLongerRated(_) if self.is_recorded => say!("{text}"),
            Message::Kept { .. } | Message::Rating(_) | Message::NoLongerRated(_) => Ok(()),
            Message::ProgramUnseated(side, seat) => {
                note(format_args!(
                    "note: a file cannot start a program; `player {side} {seat}` lets it play again"
                ));
                Ok(())
            }
            _ if message.is_fault() => {
                note(format_args!("note: {text}"));
                Ok(())
            }
            _ => say!("{text}"),
        }
    }

    fn print_reason(&mut self, why: &Why) -> Result<()> {
        self.last_reason = Some(why.clone());
        let is_first = !std::mem::replace(&mut self.has_given_reason, true);
        say!("{}", why::drawn(why, Length::Short))?;
        if is_first && self.is_typed { say!("`more` tells a reason in full.") } else { Ok(()) }
    }

    fn print_advice(&mut self, board: &Board, answer: &Answer, text: &str) -> Result<()> {
        let unfinished = |command: &str| {
            if self.cancel.is_cancelled() {
                "Stopped.".to_owned()
            } else {
                format!("Out of time; `{command} 60` thinks for a minute.")
            }
        };
        match answer {
            Answer::Why(why) => self.print_reason(why),
            Answer::Unsolved => say!("{text} `solve 60` thinks for longer."),
            // Scripts read the number.
            Answer::Count(count) if !on_terminal() => say!("Complete games from here: {count}"),
            Answer::Refused(cause) => bail!("{cause}"),
            Answer::Solved(bounds, _) if bounds.exact().is_none() => {
                say!("{} {text}", unfinished("solve"))
            }
            Answer::Verdicts(verdicts) => {
                let analysis = draw::analysis(board, &verdicts.analysis, Voice::default());
                say!("{}\n{analysis}", draw::board_in(self.app.game(), Voice::default()))?;
                let traps = verdicts.traps.as_ref();
                let traps = traps.and_then(|traps| traps.in_words(board, Voice::default()));
                traps.map(|traps| say!("{traps}")).transpose()?;
                if verdicts.analysis.is_complete() {
                    Ok(())
                } else {
                    say!("{}", format!("{text}\n{}", unfinished("analyze")).trim_start())
                }
            }
            Answer::Review(review) => {
                let story = self.app.story(review, Voice::default());
                say!("{}", review::report(review, &story, Voice::default(), self.detail))?;
                self.tell_departure()?;
                let is_whole = review.moves().iter().all(|played| played.grade().is_some());
                if is_whole { Ok(()) } else { say!("{}", unfinished("review")) }
            }
            _ => say!("{text}"),
        }
    }

    /// Draws the board, and says where the game or the exercise stands.
    pub(super) fn show(&self) -> Result<()> {
        if self.app.page() == Some(Page::Openings) {
            return self.show_explorer();
        }
        say!("{}\n{}", draw::board_in(self.app.game(), Voice::default()), self.status())
    }

    fn status(&self) -> String {
        if let Some(practice) = self.app.practice() {
            let task = practice.task(Voice::default());
            return match practice.is_solved() {
                // Cards are no part of the streak.
                true if practice.exercise().kind == Kind::Card => format!("{task} {ONWARD}"),
                true => format!("{task} {}. {ONWARD}", self.app.progress().streak),
                false if practice.awaits_move() => format!("{task}."),
                false => format!("{task}. {ONWARD}"),
            };
        }
        let session = self.app.session();
        let board = session.board();
        let status = self.app.status(Voice::default());
        if self.app.page().is_some() {
            self.app.game().board().status()
        } else if session.is_away() {
            let line = session.line_number() + 1;
            format!("{status}, on line {line}. You play both sides; `back` returns to the game.")
        } else if self.app.is_game_over_on_show() {
            let offer = "Type `new` to play again, `review` to go over it, or `retry` to mend any mistakes.";
            let tally = session.tally().in_words(Voice::default());
            format!("{}. Games so far: {tally}.\n{offer}", styled(BOLD, status))
        } else {
            format!("{} to move ({})", draw::side(board.to_move()), session.seat(board.to_move()))
        }
    }
}
