//! Getting one game from whatever a person gives: a saved game, or a position in any format.

use std::io::Read;

use connect4_core::Game;
use connect4_core::format::{self, Options};

use super::{LoadError, SavedGame};

/// The most that is read for a single game, in bytes.
const LIMIT: usize = 1 << 20;

/// The game in a file or a paste; `None` if that is blank. `on_title` is given the line number and
/// the text of each title that is passed over.
pub fn read_game(
    input: impl Read,
    options: Options,
    on_title: impl FnMut(usize, &str),
) -> Result<Option<Game>, LoadError> {
    let mut bytes = Vec::new();
    input.take(LIMIT as u64 + 1).read_to_end(&mut bytes)?;
    if bytes.len() > LIMIT {
        return Err(LoadError::Invalid(
            "this is over the limit of 1 MiB for one position".to_owned(),
        ));
    }
    match SavedGame::read(&bytes[..]) {
        Err(LoadError::NotASavedGame) => {
            let position =
                format::read_one(&bytes[..], options, on_title).map_err(LoadError::Position)?;
            Ok(position.map(|position| position.game()))
        }
        saved => Ok(Some(saved?.game().clone())),
    }
}
