//! The application's jobs, away from the UI.

use connect4_app::{Command, Job, JobId, Question};
use eframe::egui::Context;

use crate::platform::{Thinkers, Ticket};

pub(crate) struct Thinking {
    pub thinkers: Thinkers,
    running: Vec<Running>,
}

struct Running {
    id: JobId,
    ticket: Ticket,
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
        self.running.push(Running { id: job.id, ticket: self.thinkers.ask(context, job), due });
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
        let (id, report) = ready.find_map(|running| Some((running.id, running.ticket.poll()?)))?;
        if !matches!(report, connect4_app::Report::Answer(_)) {
            self.cancel(id);
        }
        Some(Command::Report(id, Box::new(report)))
    }
}
