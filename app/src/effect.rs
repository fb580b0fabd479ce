//! What the application needs a front end to do.

use crate::message::Message;
use crate::store::Export;
use crate::thinking::{Job, JobId};

#[derive(Debug)]
#[allow(clippy::large_enum_variant, reason = "there are only a few at a time")]
pub enum Effect {
    /// Have a [`Thinker`](crate::Thinker) think, and pass on its reports.
    Think(Job),
    /// The answer is no longer wanted. One that still comes does no harm.
    Cancel(JobId),
    /// Something has changed: call [`App::store`](crate::App::store) before the program can end.
    Store,
    Copy(String),
    /// Offer this as a file.
    Export(Export),
    Tell(Message),
}
