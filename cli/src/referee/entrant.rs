//! A player in a contest, and its name.

use std::path::Path;

use anyhow::Result;
use connect4_app::session::Seat;
use connect4_solver::ParsePlayerError;

use super::answer::{Answer, Turn};
use super::launch::ProgramCommand;
use super::players::Players;

#[derive(Clone)]
pub(crate) struct Entrant {
    pub name: String,
    pub seat: Seat,
    /// If it is a class's entry, and so has been built.
    pub entry: Option<BuiltEntry>,
}

#[derive(Clone)]
pub(crate) struct BuiltEntry {
    pub command: ProgramCommand,
    /// It changes whenever one of the entry's files does.
    pub checksum: u32,
}

impl Entrant {
    /// Reads `PLAYER` or `NAME=PLAYER`. A sign in a player's settings, a command or a path gives no name.
    pub(crate) fn parse(text: &str) -> Result<Self, ParsePlayerError> {
        let is_name = |name: &str| !name.contains([':', '/', '\\']) && !Path::new(text).exists();
        let sign = text.match_indices('=').map(|(at, _)| at).find(|&at| at > 0);
        let (name, player) = match sign.filter(|&at| is_name(&text[..at])) {
            Some(at) => (&text[..at], &text[at + 1..]),
            None => (text, text),
        };
        Ok(Self { name: name.to_owned(), seat: player.parse()?, entry: None })
    }

    /// Its move, as player number `place`.
    pub(crate) fn ask(
        &self,
        players: &mut Players,
        place: usize,
        turn: Turn<'_>,
    ) -> Result<Answer> {
        match &self.entry {
            Some(entry) => players.ask_program(place, &self.name, &entry.command, turn),
            None => players.ask(place, &self.seat, turn),
        }
    }
}
