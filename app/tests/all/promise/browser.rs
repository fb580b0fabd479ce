//! The storage that the tabs of one browser share.

use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;
use std::io;
use std::rc::Rc;

use connect4_app::{Store, Stores, TextStore};

#[derive(Clone, Debug, Default)]
pub struct Browser {
    texts: Rc<RefCell<BTreeMap<String, String>>>,
    /// The most bytes that it takes, if there is a limit.
    pub room: Rc<Cell<Option<usize>>>,
    pub latest_visit: Rc<RefCell<Option<String>>>,
}

impl Browser {
    pub fn stores(&self) -> Stores {
        let store = |prefix| Store::on(Prefixed(self.clone(), prefix));
        Stores { progress: store("progress/"), games: store("game/") }
    }

    pub fn texts(&self) -> BTreeMap<String, String> {
        self.texts.borrow().clone()
    }

    pub fn set(&self, key: &str, text: &str) {
        self.texts.borrow_mut().insert(key.to_owned(), text.to_owned());
    }

    pub fn bytes(&self) -> usize {
        self.texts.borrow().values().map(String::len).sum()
    }

    /// Another browser with the same texts.
    pub fn copy(&self) -> Self {
        Self { texts: Rc::new(RefCell::new(self.texts())), ..Self::default() }
    }
}

#[derive(Debug)]
struct Prefixed(Browser, &'static str);

impl TextStore for Prefixed {
    fn names(&self) -> io::Result<Vec<String>> {
        let texts = self.0.texts.borrow();
        Ok(texts.keys().filter_map(|key| Some(key.strip_prefix(self.1)?.to_owned())).collect())
    }

    fn read(&self, name: &str) -> io::Result<String> {
        let text = self.0.texts.borrow().get(&format!("{}{name}", self.1)).cloned();
        text.ok_or(io::ErrorKind::NotFound.into())
    }

    fn add(&mut self, name: &str, text: &str) -> io::Result<()> {
        if self.0.room.get().is_some_and(|room| self.0.bytes() + text.len() > room) {
            return Err(io::Error::other("the storage is full"));
        }
        assert!(self.read(name).is_err(), "{name} is written over");
        self.0.set(&format!("{}{name}", self.1), text);
        Ok(())
    }

    fn remove(&mut self, name: &str) -> io::Result<()> {
        self.0.texts.borrow_mut().remove(&format!("{}{name}", self.1));
        Ok(())
    }
}
