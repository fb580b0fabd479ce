//! Thinking in Web Workers, which run this same module.

use connect4_app::{Download, Job, Report, Thinker};
use connect4_solver::book::Book;
use connect4_solver::{Config, Evaluator, Limits};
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

    pub(crate) fn ask(&self, job: Job, report: impl Fn(Report) + 'static) -> Ticket {
        let listener = Closure::new(move |text: String| {
            report(serde_json::from_str(&text).unwrap_or(Report::Failed));
        });
        let question = serde_json::to_string(&job.question).unwrap_or_default();
        let lane = job.kind.can_take_long().into();
        let download = job.question.download().map(Download::name);
        let job = page::ask(lane, &question, download, &listener);
        Ticket { job, _listener: listener }
    }
}

/// A question that is being thought about. Dropping it cancels that.
pub(crate) struct Ticket {
    job: u32,
    _listener: Closure<dyn Fn(String)>,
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

    /// Takes the book's file, for the thinkers that are made from now on.
    #[wasm_bindgen(js_name = supplyBook)]
    pub fn supply_book(bytes: Vec<u8>) -> Result<(), JsError> {
        Ok(Book::supply(bytes)?)
    }

    #[wasm_bindgen(js_name = supplyEvaluator)]
    pub fn supply_evaluator(bytes: &[u8]) -> Result<(), JsError> {
        Ok(Evaluator::supply(bytes)?)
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
