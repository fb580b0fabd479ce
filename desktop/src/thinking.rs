//! The application's jobs, away from the UI.

use std::sync::mpsc::Receiver;

use connect4_app::{Command, Job, JobId, Question, Report};
use eframe::egui::Context;

use crate::platform::{Thinkers, Ticket, channel};

pub(crate) struct Thinking {
    pub thinkers: Thinkers,
    running: Vec<Running>,
}

struct Running {
    id: JobId,
    _ticket: Ticket,
    reports: Receiver<Report>,
    /// Its reports are held back until this time, in seconds.
    due: f64,
}

impl Thinking {
    pub(crate) fn new(seed: u64) -> Self {
        Self { thinkers: Thinkers::new(seed), running: Vec::new() }
    }

    /// A move comes no sooner than `pace` seconds from now, so that people can follow the game.
    pub(crate) fn start(&mut self, context: &Context, job: Job, pace: f64) {
        let wait = if matches!(job.question, Question::Move(..)) { pace } else { 0.0 };
        let due = context.input(|input| input.time) + wait;
        let (report, reports) = channel(context);
        let id = job.id;
        self.running.push(Running { id, _ticket: self.thinkers.ask(job, report), reports, due });
    }

    pub(crate) fn cancel(&mut self, id: JobId) {
        self.running.retain(|running| running.id != id);
    }

    /// The next report that has come, as a command.
    pub(crate) fn poll(&mut self, context: &Context) -> Option<Command> {
        let now = context.input(|input| input.time);
        for running in self.running.iter().filter(|running| running.due > now) {
            context.request_repaint_after_secs((running.due - now) as f32);
        }
        let mut ready = self.running.iter().filter(|running| running.due <= now);
        let (id, report) = ready.find_map(|own| Some((own.id, own.reports.try_recv().ok()?)))?;
        if matches!(report, Report::Done | Report::Failed) {
            self.cancel(id);
        }
        Some(Command::Report(id, Box::new(report)))
    }
}
