//! Where texts are kept, with memory standing in for whatever cannot be written.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};
use std::io;
use std::rc::Rc;

use connect4_files::data_folder;

use super::{Folder, TextStore};

/// The default has nothing behind it, and lasts for one run.
#[derive(Clone, Debug, Default)]
pub struct Stores {
    /// Exercises, and the mistakes that were found in games.
    pub progress: Store,
    /// A record of each game.
    pub games: Store,
}

impl Stores {
    /// Those in the user's data folder, which the REPL and the window share.
    pub fn usual() -> Self {
        let store = |name| {
            data_folder().map(|data| Store::on(Folder::new(&data.join(name)))).unwrap_or_default()
        };
        Self { progress: store("progress"), games: store("games") }
    }

    /// The same, with any changes made only in memory.
    #[must_use]
    pub fn read_only(self) -> Self {
        for store in [&self.progress, &self.games] {
            store.0.borrow_mut().is_read_only = true;
        }
        self
    }
}

/// A store that keeps in memory what it fails to write. Clones are the same store.
#[derive(Clone, Debug, Default)]
pub struct Store(Rc<RefCell<Layers>>);

#[derive(Debug, Default)]
struct Layers {
    lasting: Option<Box<dyn TextStore>>,
    is_read_only: bool,
    unwritten: BTreeMap<String, String>,
    /// What was removed from a store that is only read.
    hidden: BTreeSet<String>,
}

impl Store {
    pub fn on(store: impl TextStore + 'static) -> Self {
        Self(Rc::new(RefCell::new(Layers { lasting: Some(Box::new(store)), ..Layers::default() })))
    }

    /// The names, and why some are missing if they are. A store that cannot be listed has only what is
    /// in memory.
    pub(crate) fn list(&self) -> (Vec<String>, Option<io::Error>) {
        let error = match self.names() {
            Ok(names) => return (names, None),
            Err(error) => error,
        };
        let in_memory = self.0.borrow().unwritten.keys().cloned().collect();
        // A store with no place to be has nothing else.
        (in_memory, Some(error).filter(|error| error.kind() != io::ErrorKind::NotADirectory))
    }

    /// Whether a text that it has will be there in another run.
    pub(crate) fn is_lasting(&self, name: &str) -> bool {
        !self.0.borrow().unwritten.contains_key(name)
    }
}

impl TextStore for Store {
    fn names(&self) -> io::Result<Vec<String>> {
        let layers = self.0.borrow();
        let mut names = layers.lasting.as_ref().map_or(Ok(Vec::new()), |store| store.names())?;
        names.retain(|name| !layers.hidden.contains(name) && !layers.unwritten.contains_key(name));
        names.extend(layers.unwritten.keys().cloned());
        Ok(names)
    }

    fn read(&self, name: &str) -> io::Result<String> {
        let layers = self.0.borrow();
        match (layers.unwritten.get(name), &layers.lasting) {
            (Some(text), _) => Ok(text.clone()),
            (None, Some(store)) if !layers.hidden.contains(name) => store.read(name),
            _ => Err(io::ErrorKind::NotFound.into()),
        }
    }

    fn add(&mut self, name: &str, text: &str) -> io::Result<()> {
        let layers = &mut *self.0.borrow_mut();
        layers.unwritten.insert(name.to_owned(), text.to_owned());
        if let Some(store) = layers.lasting.as_mut().filter(|_| !layers.is_read_only) {
            store.add(name, text)?;
            layers.unwritten.remove(name);
            // There may be room again for what failed before.
            layers.unwritten.retain(|name, text| store.add(name, text).is_err());
        }
        Ok(())
    }

    fn remove(&mut self, name: &str) -> io::Result<()> {
        let layers = &mut *self.0.borrow_mut();
        match &mut layers.lasting {
            _ if layers.unwritten.remove(name).is_some() => {}
            Some(_) if layers.is_read_only => _ = layers.hidden.insert(name.to_owned()),
            Some(store) => store.remove(name)?,
            None => {}
        }
        Ok(())
    }
}
