//! A position in a web address: `?pos=4453`, with `rows`, `cols` and `connect` for other boards.

use connect4_core::format::{self, Format, Options};
use connect4_core::text::quote;
use connect4_core::{Game, Size};

const MEASURES: [&str; 3] = ["rows", "cols", "connect"];
/// The longest game on the largest board takes about 2,000 bytes.
const LONGEST: usize = 4096;

fn measures(size: Size) -> [usize; 3] {
    [size.rows(), size.cols(), size.connect()]
}

/// The query for `game`'s present board, with its `?`; nothing for the usual empty board.
pub(crate) fn write(game: &Game) -> String {
    let size = game.board().size();
    // A board that has no moves is written as its columns, with `/` for each line break.
    let format = if game.start().ply() == 0 { Format::Moves } else { Format::Columns };
    let position = format.write(game).trim_end().replace('\n', "/").replace(' ', "");
    let mut parts = Vec::from_iter((!position.is_empty()).then(|| format!("pos={position}")));
    if size != Size::STANDARD {
        parts.extend(
            MEASURES.iter().zip(measures(size)).map(|(name, value)| format!("{name}={value}")),
        );
    }
    if parts.is_empty() { String::new() } else { format!("?{}", parts.join("&")) }
}

/// The game that an address holds, if it holds any. `parameter` gives its decoded values.
pub(crate) fn read(parameter: impl Fn(&str) -> Option<String>) -> Result<Option<Game>, String> {
    if MEASURES.iter().chain(&["pos"]).all(|name| parameter(name).is_none()) {
        return Ok(None);
    }
    let mut values = measures(Size::STANDARD);
    for (name, value) in MEASURES.into_iter().zip(&mut values) {
        if let Some(text) = parameter(name) {
            *value = text.parse().map_err(|_| format!("{name} cannot be {}", quote(&text)))?;
        }
    }
    let size = Size::new(values[0], values[1], values[2]).map_err(|error| error.to_string())?;
    let position = parameter("pos").unwrap_or_default();
    if position.len() > LONGEST {
        return Err("it is longer than any game".to_owned());
    }
    let options = Options::new(size).format(position.contains('/').then_some(Format::Columns));
    let position = format::parse(&position.replace('/', "\n"), options);
    position.map(|position| Some(position.game())).map_err(|error| error.to_string())
}

#[cfg(test)]
mod tests {
    use connect4_core::{Board, Side};

    use super::*;

    fn opened(query: &str) -> Result<Option<Game>, String> {
        let pairs =
            || query.trim_start_matches('?').split('&').filter_map(|pair| pair.split_once('='));
        read(|name| pairs().find(|(key, _)| *key == name).map(|(_, value)| value.to_owned()))
    }

    #[test]
    fn every_kind_of_position_comes_back_from_its_address() {
        let wide = Size::new(5, 12, 5).unwrap();
        let games = [
            Game::from_moves(Size::STANDARD, "4453").unwrap(),
            Game::from_moves(Size::STANDARD, "O: 445").unwrap(),
            Game::from_moves(wide, "12,").unwrap(),
            Game::new(Board::new(wide, Side::O)),
            Game::new(*Game::from_moves(Size::STANDARD, "4453").unwrap().board()),
        ];
        assert_eq!(write(&games[0]), "?pos=4453");
        for game in games {
            assert_eq!(opened(&write(&game)).unwrap().unwrap().board(), game.board());
        }
        assert!(opened(&write(&Game::default())).unwrap().is_none());
    }

    #[test]
    fn a_bad_address_names_its_fault() {
        let huge = format!("pos={}", "4".repeat(5000));
        for (query, cause) in [
            ("pos=48", "no such column"),
            ("rows=99", "1 to 26"),
            ("cols=x", "cannot be"),
            (&huge, "longer"),
        ] {
            assert!(opened(query).unwrap_err().contains(cause), "{query}");
        }
    }
}
