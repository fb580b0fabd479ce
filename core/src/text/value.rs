//! The syntax of bracketed data: JSON, and what Python, NumPy and PyTorch print.
//!
//! One lenient grammar covers them all. Commas are optional, either quote will do, tuples are
//! lists, and a call such as `array([1, 2], dtype=int8)` stands for its argument.

use crate::text::quote;

/// Deeper than any board or replay, and shallow enough for the stack.
const DEPTH_LIMIT: usize = 64;
const PUNCTUATION: [char; 13] = ['[', ']', '(', ')', '{', '}', ',', ';', ':', '=', '"', '\'', '#'];

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Value {
    /// A number or a name, as written.
    Bare(String),
    Quoted(String),
    List(Vec<Value>),
    Object(Vec<(String, Value)>),
}

impl Value {
    /// The value, and its name if it is given one, as in `board = [...]`.
    pub fn parse(text: &str) -> Result<Item, String> {
        let mut parser = Parser { rest: text };
        let item = parser.item(0).map_err(|cause| format!("broken JSON or array: {cause}"))?;
        if !parser.rest.trim().is_empty() {
            return Err(format!("{} follows the closing bracket", quote(parser.rest.trim())));
        }
        Ok(item)
    }

    pub fn text(&self) -> Option<&str> {
        match self {
            Self::Bare(text) | Self::Quoted(text) => Some(text),
            _ => None,
        }
    }

    /// A list's items. Any other value has none.
    pub fn items(&self) -> &[Self] {
        if let Self::List(items) = self { items } else { &[] }
    }

    /// An object's field, whatever the case of its name.
    pub fn field(&self, name: &str) -> Option<&Self> {
        let Self::Object(fields) = self else { return None };
        fields.iter().find(|(key, _)| key.eq_ignore_ascii_case(name)).map(|(_, value)| value)
    }
}

/// Whether the text starts with a bracket, perhaps after `name =` or as a call's.
pub(crate) fn opens(text: &str) -> bool {
    let is_name = |c: char| c.is_ascii_alphanumeric() || c == '_' || c == '.';
    let text = text.trim_start();
    let starts_with_name = text.starts_with(|c: char| c.is_ascii_alphabetic());
    let after_name = text.trim_start_matches(is_name);
    let assigned = after_name.trim_start().strip_prefix(['=', ':']).filter(|_| starts_with_name);
    let value = assigned.map_or(text, str::trim_start);
    let called = value.trim_start_matches(is_name).strip_prefix('(');
    let is_call = value.starts_with(|c: char| c.is_ascii_alphabetic())
        && called.is_some_and(|rest| rest.is_empty() || rest.starts_with(['[', '(', '{']));
    is_call || value.starts_with(['[', '(', '{'])
}

/// Finds where a value ends, as its text arrives line by line.
#[derive(Default)]
pub(crate) struct Brackets {
    depth: usize,
}

impl Brackets {
    /// The length of the part of `line` that finishes the value, if it does. No string goes on
    /// past its line, so a stray quote cannot hide the end.
    pub fn feed(&mut self, line: &str) -> Option<usize> {
        let mut open_quote = None;
        let mut bytes = line.bytes().enumerate();
        while let Some((at, byte)) = bytes.next() {
            match (open_quote, byte) {
                (Some(_), b'\\') => _ = bytes.next(),
                (Some(quote), _) => open_quote = (byte != quote).then_some(quote),
                (None, b'"' | b'\'') => open_quote = Some(byte),
                (None, b'#') => break,
                (None, b'[' | b'(' | b'{') => self.depth += 1,
                (None, b']' | b')' | b'}') if self.depth <= 1 => return Some(at + 1),
                (None, b']' | b')' | b'}') => self.depth -= 1,
                _ => {}
            }
        }
        None
    }
}

/// A value, and its name if it has one.
pub(crate) type Item = (Option<String>, Value);

struct Parser<'a> {
    rest: &'a str,
}

impl Parser<'_> {
    fn skip_space(&mut self) {
        self.rest = self.rest.trim_start();
        while self.rest.starts_with('#') {
            self.rest = self.rest.split_once('\n').map_or("", |(_, rest)| rest).trim_start();
        }
    }

    fn eat(&mut self, wanted: &[char]) -> bool {
        self.skip_space();
        self.rest.strip_prefix(wanted).map(|rest| self.rest = rest).is_some()
    }

    fn item(&mut self, depth: usize) -> Result<Item, String> {
        let value = self.value(depth)?;
        match value.text() {
            Some(name) if self.eat(&[':', '=']) => Ok((Some(name.to_owned()), self.value(depth)?)),
            _ => Ok((None, value)),
        }
    }

    fn value(&mut self, depth: usize) -> Result<Value, String> {
        self.skip_space();
        let first = self.rest.chars().next().ok_or("it is cut off before its closing bracket")?;
        match first {
            '"' | '\'' => self.quoted(first),
            '[' => gathered(self.items(']', depth)?),
            '(' => gathered(self.items(')', depth)?),
            '{' => match self.items('}', depth)? {
                items if items.is_empty() => Ok(Value::Object(Vec::new())),
                items => gathered(items),
            },
            _ => self.word(depth),
        }
    }

    /// A number, a name or a call.
    fn word(&mut self, depth: usize) -> Result<Value, String> {
        let ends = |c: char| c.is_whitespace() || PUNCTUATION.contains(&c);
        let (word, rest) = self.rest.split_at(self.rest.find(ends).unwrap_or(self.rest.len()));
        if word.is_empty() {
            return Err(format!("expected a value at {}", quote(self.rest)));
        }
        self.rest = rest;
        if rest.starts_with('(') { self.call(depth) } else { Ok(Value::Bare(word.to_owned())) }
    }

    fn call(&mut self, depth: usize) -> Result<Value, String> {
        let mut items = self.items(')', depth)?;
        // Named arguments beside a plain one are settings, such as `dtype`.
        if items.iter().any(|(name, _)| name.is_none()) {
            items.retain(|(name, _)| name.is_none());
        }
        match &items[..] {
            [(None, _)] => Ok(items.remove(0).1),
            _ => gathered(items),
        }
    }

    /// The items from the opening bracket at hand to `close`.
    fn items(&mut self, close: char, depth: usize) -> Result<Vec<Item>, String> {
        if depth == DEPTH_LIMIT {
            return Err(format!("brackets are nested more than {DEPTH_LIMIT} deep"));
        }
        self.rest = &self.rest[1..];
        let mut items = Vec::new();
        while !self.eat(&[close]) {
            items.push(self.item(depth + 1)?);
            self.eat(&[',', ';']);
        }
        Ok(items)
    }

    fn quoted(&mut self, mark: char) -> Result<Value, String> {
        let mut is_escaped = false;
        let closes = |c: char| {
            let closes = c == mark && !is_escaped;
            is_escaped = c == '\\' && !is_escaped;
            closes
        };
        let (text, rest) = self.rest[1..].split_once(closes).ok_or("a quote is not closed")?;
        self.rest = rest;
        // JSON's escapes are Python's too, as far as boards need them.
        let unescaped =
            text.contains('\\').then(|| serde_json::from_str(&format!("\"{text}\"")).ok());
        Ok(Value::Quoted(unescaped.flatten().unwrap_or_else(|| text.to_owned())))
    }
}

fn gathered(items: Vec<Item>) -> Result<Value, String> {
    if items.iter().all(|(name, _)| name.is_none()) {
        return Ok(Value::List(items.into_iter().map(|(_, value)| value).collect()));
    }
    let fields: Option<_> = items.into_iter().map(|(name, value)| Some((name?, value))).collect();
    Ok(Value::Object(fields.ok_or("some of its items have names and some do not")?))
}
