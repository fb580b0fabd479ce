//! Moving all the player's games and progress as one file.

use crate::message::{Message, Refusal};
use crate::state::App;
use crate::store::Export;

impl App {
    /// All the player's games and progress. They are told of whatever is left out.
    pub fn export(&mut self) -> std::io::Result<Export> {
        self.store_and_refresh();
        let export = Export::of(&self.storage)?;
        self.tell_left_out(&export);
        Ok(export)
    }

    /// Merges a file of exported progress into the player's own.
    pub fn import(&mut self, bytes: &[u8]) -> Result<Message, Refusal> {
        let export = Export::read(bytes).map_err(Refusal::Failed)?;
        self.store_and_refresh();
        self.tell_left_out(&export);
        let added = export.add_to(&mut self.storage);
        self.summary();
        if self.catch_up() {
            self.settle();
        }
        let unstored =
            |error| Refusal::Failed(format!("{error}, so some of it lasts only until you leave"));
        let deleted = export.deleted_in(&self.storage.games);
        Ok(Message::Imported { added: added.map_err(unstored)?, deleted })
    }

    fn tell_left_out(&mut self, export: &Export) {
        export.left_out.iter().for_each(|fault| self.tell(Message::LeftOut(fault.clone())));
    }
}
