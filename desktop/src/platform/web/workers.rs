//! Thinking in Web Workers, which run this same module.

use std::sync::mpsc::{self, Receiver};

use connect4_app::{Job, Report, Thinker};
use connect4_solver::{Config, Limits};
use eframe::egui::Context;
use wasm_bindgen::prelude::*;
use web_sys::js_sys::Function;

use super::page;

/// Each worker's table. There are two workers, and one may hold two tables while the size changes.
const MEGABYTES: usize = 24;

pub(crate) struct Thinkers;

impl Thinkers {
    /// Each worker draws a seed of its own.
    pub(crate) fn new(_seed: u64) -> Self {
        Self
    }

    pub(crate) fn ask(&self, context: &Context, job: Job) -> Ticket {
        let (sender, reports) = mpsc::channel();
        let context = context.clone();
        let listener = Closure::new(move |text: String| {
            let _ = sender.send(serde_json::from_str(&text).unwrap_or(Report::Failed));
            context.request_repaint();
        });
        let question = serde_json::to_string(&job.question).unwrap_or_default();
        let job = page::ask(job.kind.can_take_long().into(), &question, &listener);
        Ticket { job, reports, _listener: listener }
    }
}

/// A question that is being thought about. Dropping it cancels that.
pub(crate) struct Ticket {
    job: u32,
    reports: Receiver<Report>,
    _listener: Closure<dyn Fn(String)>,
}

impl Ticket {
    pub(crate) fn poll(&self) -> Option<Report> {
        self.reports.try_recv().ok()
    }
}

impl Drop for Ticket {
    fn drop(&mut self) {
        page::cancel(self.job);
    }
}

/// A [`Thinker`], as `worker.js` sees it.
#[wasm_bindgen]
struct WorkerThinker(Thinker);

#[wasm_bindgen]
impl WorkerThinker {
    #[wasm_bindgen(constructor)]
    pub fn new(seed: u32) -> Self {
        let config = Config::default().memory(MEGABYTES).any_board().share_table();
        Self(Thinker::new(seed.into(), &config))
    }

    /// Calls `report` with the JSON of each answer.
    pub fn think(&mut self, question: &str, report: &Function) -> Result<(), JsError> {
        let mut give = |answer| {
            let text = serde_json::to_string(&Report::Answer(answer)).unwrap_or_default();
            let _ = report.call1(&JsValue::NULL, &text.into());
        };
        self.0.think(serde_json::from_str(question)?, &Limits::none(), &mut give);
        Ok(())
    }
}
