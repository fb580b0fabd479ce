//! A contest's games in their order, in a temporary file, so that they take no memory.

use std::fs::File;
use std::io::{BufRead, BufReader, BufWriter, Seek, Write};

use anyhow::Result;
use connect4_arena::Played;

/// The file is made when it is first needed, which in most matches is never.
#[derive(Default)]
pub(crate) struct Spool(Option<BufWriter<File>>);

pub(crate) struct SpooledGame {
    /// X's and O's places in the list of players.
    pub players: [usize; 2],
    /// Whether it is among the results, and no repeat.
    pub counts: bool,
    pub played: Played,
}

impl Spool {
    fn file(&mut self) -> Result<&mut BufWriter<File>> {
        match &mut self.0 {
            Some(file) => Ok(file),
            none => Ok(none.insert(BufWriter::new(tempfile::tempfile()?))),
        }
    }

    pub(super) fn add(
        &mut self,
        SpooledGame { players: [x, o], counts, played }: &SpooledGame,
    ) -> Result<()> {
        Ok(writeln!(self.file()?, "{x} {o} {}", serde_json::to_string(&(counts, played))?)?)
    }

    /// The games of the player at one place, or of all. The others' are passed over unread.
    pub(crate) fn games(
        &mut self,
        of: Option<usize>,
    ) -> Result<impl Iterator<Item = Result<SpooledGame>>> {
        let file = self.file()?;
        file.rewind()?;
        let read = move |line: std::io::Result<String>| {
            let line = line?;
            let mut parts = line.splitn(3, ' ');
            let mut part = || parts.next().unwrap_or_default();
            let players: [usize; 2] = [part().parse()?, part().parse()?];
            if of.is_some_and(|place| !players.contains(&place)) {
                return Ok(None);
            }
            let (counts, played) = serde_json::from_str(part())?;
            Ok(Some(SpooledGame { players, counts, played }))
        };
        Ok(BufReader::new(file.get_ref()).lines().map(read).filter_map(Result::transpose))
    }
}
