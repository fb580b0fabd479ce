//! A position in a web address: `?pos=4453`, with `rows`, `cols` and `connect` for other boards.
//!
//! Nothing is fetched, and a link's columns always count from 1.

use std::net::Ipv6Addr;

use super::{Claims, Fault, Format, Meaning, Options, Position, ReadError, Result, columns, moves};
use crate::text::value::Value;
use crate::text::{fields, quote};
use crate::{Base, Game, Size};

const MEASURES: [&str; 3] = ["rows", "cols", "connect"];
/// The longest game on the largest board takes about 2,000 bytes.
const LONGEST: usize = 4096;

fn measures(size: Size) -> [usize; 3] {
    [size.rows(), size.cols(), size.connect()]
}

/// The query of a link to `game`'s present board, with its `?`; nothing for the usual empty board.
pub fn link_query(game: &Game) -> String {
    let size = game.board().size();
    // A board that has no moves is written as its columns, with `/` for each line break.
    let format = if game.start().ply() == 0 { Format::Moves } else { Format::Columns };
    let position = format.write(game).trim_end().replace('\n', "/").replace(' ', "");
    let mut parts = Vec::from_iter((!position.is_empty()).then(|| format!("pos={position}")));
    if size != Size::STANDARD {
        let named = MEASURES.iter().zip(measures(size));
        parts.extend(named.map(|(name, value)| format!("{name}={value}")));
    }
    if parts.is_empty() { String::new() } else { format!("?{}", parts.join("&")) }
}

/// The game in a link, on the link's own board. `None` if `text` is no link, or has no position.
pub fn read_link(text: &str) -> Option<Result<Game>> {
    let options = Options::new(Size::STANDARD).links_choose_size(true);
    let link = Link::of(text).filter(Link::has_position)?;
    Some(link.read(&Claims::default(), options).map(|position| position.game()))
}

/// A link's parameters, with their names in lower case.
pub(super) struct Link(Vec<(String, String)>);

impl Link {
    pub fn of(line: &str) -> Option<Self> {
        let word = line.split_whitespace().next()?.trim_matches(['<', '>', '"', '\'']);
        let is_alone = fields::uncommented(line).split_whitespace().count() == 1;
        let is_address = word.starts_with("http://") || word.starts_with("https://");
        if !is_alone || !(is_address || word.contains('=')) || word.starts_with(['{', '[']) {
            return None;
        }
        // People leave out the scheme, the host, and even the question mark.
        let has_address = word.contains(['?', '#']);
        let word = word.trim_end_matches(|c: char| c < ' ');
        let (page, fragment) = word.split_once('#').unwrap_or((word, ""));
        let (address, query) =
            if has_address { page.split_once('?').unwrap_or((page, "")) } else { ("", page) };
        if has_broken_host(address) {
            return None;
        }
        let fragment = fragment.split_once('?').map_or(fragment, |(_, query)| query);
        let pairs =
            [query, fragment].into_iter().flat_map(|part| form_urlencoded::parse(part.as_bytes()));
        let link = Self(pairs.map(|(name, value)| (name.to_lowercase(), value.into())).collect());
        let is_ours = |name: &str| name == "pos" || has_address && MEASURES.contains(&name);
        (is_address || link.0.iter().any(|(name, _)| is_ours(name))).then_some(link)
    }

    /// A size alone stands for the empty board.
    fn has_position(&self) -> bool {
        self.0.iter().any(|(name, _)| name == "pos" || MEASURES.contains(&name.as_str()))
    }

    fn parameter(&self, wanted: &str) -> Result<Option<&str>> {
        let mut values =
            self.0.iter().filter(|(name, _)| name == wanted).map(|(_, value)| &**value);
        let first = values.next();
        if values.any(|other| Some(other) != first) {
            return Err(ReadError::invalid(format!("this link gives `{wanted}` two values")));
        }
        Ok(first)
    }

    fn size(&self) -> Result<Size> {
        let mut values = measures(Size::STANDARD);
        for (name, value) in MEASURES.into_iter().zip(&mut values) {
            if let Some(text) = self.parameter(name)? {
                let refuse = |_| ReadError::invalid(format!("{name} cannot be {}", quote(text)));
                *value = text.parse().map_err(refuse)?;
            }
        }
        Size::new(values[0], values[1], values[2]).map_err(ReadError::invalid)
    }

    pub fn read(&self, captions: &Claims, options: Options) -> Result<Position> {
        let size = if options.links_choose_size { self.size()? } else { options.size };
        let text = self.parameter("pos")?.unwrap_or_default();
        if !self.has_position() {
            return Err(ReadError::new(Fault::UnknownForm, "this link has no `pos`"));
        } else if text.len() > LONGEST {
            return Err(ReadError::invalid("this link is longer than any game"));
        }
        let mut claims = captions.clone();
        for (name, value) in self.0.iter().filter(|(name, _)| name != "pos") {
            let value = Value::Quoted(value.clone());
            claims.add(Claims::of_field(name, Meaning::of_name(name), &value, size));
        }
        claims.check_size()?;
        if text.contains('/') {
            let mut lines = Vec::from_iter(text.split('/'));
            if lines.len() == size.cols() {
                // With no side after the columns, the one with fewer discs moves, or else X.
                let discs = |letters: [char; 2]| text.matches(letters).count();
                lines.push(if discs(['x', 'X']) > discs(['o', 'O']) { "O" } else { "X" });
            }
            return columns::read(&lines, &claims, size);
        }
        let from_one = Options::new(size).base(Base::One);
        let position =
            moves::read(text, from_one).map_err(|error| ReadError::invalid(error.cause()))?;
        Ok(moves::agreeing(position, &claims)?.renamed(options.base))
    }
}

/// Whether a web address has no host, a damaged one, or a stand-in such as `<host>` or `:PORT`.
fn has_broken_host(address: &str) -> bool {
    let Some(("http" | "https", rest)) = address.split_once("://") else { return false };
    let server = rest.split(['/', '\\']).find(|part| !part.is_empty()).unwrap_or_default();
    let server = server.rsplit_once('@').map_or(server, |(_user, server)| server);
    // An IPv6 address has colons of its own, within its brackets.
    let with_port = server.rsplit_once(':').filter(|(_, port)| !port.contains(']'));
    let (host, port) = with_port.unwrap_or((server, ""));
    let is_forbidden = |c: char| c.is_control() || "<>[]^|:\u{fffd}".contains(c);
    let is_host = match host.strip_prefix('[').and_then(|host| host.strip_suffix(']')) {
        Some(numbers) => numbers.parse::<Ipv6Addr>().is_ok(),
        None => !host.is_empty() && !host.contains(is_forbidden),
    };
    let is_port = port.is_empty() || moves::is_number(port) && port.parse::<u16>().is_ok();
    !(is_host && is_port)
}
