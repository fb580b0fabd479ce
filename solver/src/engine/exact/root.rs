//! Turning null-window questions into a score, on one thread or several.
//!
//! Little is left to gain from the choice of questions: a search that is told the score in advance
//! visits only 17% fewer nodes.

use std::io;
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use connect4_core::Board;
use web_time::Instant;

use super::bound::{Bound, Bucket, Searched, Stopped};
use super::children::Node;
use super::extract::Written;
use super::facts::{self, NotedFacts};
use super::guide::Guide;
use super::layout::{KeyOf, Layout};
use super::search::{Entry, Searcher};
use super::table::{Group, new_table};
use super::team::{Team, Teammate};
use super::thresholds::Thresholds;
use super::turns::Guidance;
use super::weights::Weights;
use super::word::{Key, Position};
use crate::engine::{Engine, Fact, Prover};
use crate::pages::Pages;
use crate::{Bounds, CodePath, Limits, Progress, Score, parallel};

/// No node is this far from its deadline.
pub(super) const NEVER: i32 = i32::MAX;
const REPORT_EVERY: Duration = Duration::from_millis(100);

type Local<L> = Pages<<KeyOf<L> as Key>::Local>;

/// What an engine is made with.
#[derive(Clone, Copy)]
pub(crate) struct Setup {
    pub megabytes: usize,
    pub threads: usize,
    /// `None` is the fastest.
    pub path: Option<CodePath>,
    /// A move order on trial, in place of the fitted one.
    pub weights: Option<Weights>,
}

/// How hard to work on a question.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Effort {
    /// Most questions are easy, so each begins on one thread, with no guide, for this many nodes.
    Glance { budget: u64 },
    /// With a guide, on one thread.
    Alone,
    /// With a guide, on every thread, until the first has searched this many nodes.
    Full { budget: u64 },
}

pub(crate) struct Root<L: Layout> {
    pub(super) layout: L,
    entry: Arc<dyn Entry<L>>,
    path: CodePath,
    shared: Arc<Pages<<KeyOf<L> as Key>::Shared>>,
    /// One for each thread.
    locals: Vec<Local<L>>,
    pub thresholds: Thresholds,
    pub(super) nodes: u64,
    pub(super) notes: NotedFacts,
    pub(super) written: Written<KeyOf<L>>,
    reported: Instant,
    pub(super) guidance: Guidance<L::Bits>,
}

impl<L: Layout> Root<L> {
    pub(crate) fn new(
        layout: L,
        entry: Arc<dyn Entry<L>>,
        path: CodePath,
        setup: Setup,
    ) -> io::Result<Self> {
        let Setup { megabytes, threads, .. } = setup;
        let local_bytes =
            Thresholds::local_bytes(megabytes.saturating_mul(1 << 20), layout.masks().key_bits());
        let bytes =
            megabytes.saturating_mul(1 << 20).saturating_sub(threads.saturating_mul(local_bytes));
        let shared = Arc::new(new_table::<KeyOf<L>, _>(bytes)?);
        let locals = (0..threads)
            .map(|_| new_table::<KeyOf<L>, _>(local_bytes))
            .collect::<io::Result<_>>()?;
        let thresholds = Thresholds::new(layout.masks().cols, size_of_val(&**shared));
        let reported = Instant::now();
        Ok(Self {
            layout,
            entry,
            path,
            shared,
            locals,
            thresholds,
            nodes: 0,
            notes: NotedFacts::none(),
            written: Written::default(),
            reported,
            guidance: Guidance::new(),
        })
    }

    /// The search of the thread with this number. `watch` is told of its nodes, and says when to stop.
    pub(super) fn searcher<'a>(
        &'a self,
        thread: usize,
        effort: Effort,
        team: &'a Team,
        watch: &'a mut dyn FnMut(u64) -> bool,
    ) -> Searcher<'a, L> {
        let Thresholds { cold_nodes, near_plies, far_plies, .. } = self.thresholds;
        let is_alone = self.threads(effort) == 1;
        let is_cold = is_alone && self.nodes < cold_nodes;
        let is_hasty = matches!(effort, Effort::Glance { .. });
        Searcher {
            layout: self.layout.clone(),
            entry: &*self.entry,
            shared: &self.shared,
            local: &self.locals[thread],
            local_plies: if is_cold { NEVER } else { near_plies },
            nodes: 0,
            guide: if is_hasty { Guide::none() } else { self.guidance.guide(far_plies) },
            notes: &self.notes,
            teammate: Teammate::new(team, if is_alone { NEVER } else { near_plies }, watch),
        }
    }

    pub(super) fn threads(&self, effort: Effort) -> usize {
        if matches!(effort, Effort::Full { .. }) { self.locals.len() } else { 1 }
    }

    /// A bound that answers the node's question, unless the effort's budget or a limit comes first.
    pub(super) fn ask(
        &mut self,
        node: Node<L::Bits>,
        effort: Effort,
        bounds: Bounds,
        limits: &Limits,
    ) -> Searched {
        self.ask_after(&mut |_, _| {}, node, effort, bounds, limits)
    }

    /// The same, with a `chore` for the first thread, which the others do not wait for.
    pub(super) fn ask_after(
        &mut self,
        chore: &mut dyn FnMut(&Self, &Team),
        node: Node<L::Bits>,
        effort: Effort,
        bounds: Bounds,
        limits: &Limits,
    ) -> Searched {
        let threads = self.threads(effort);
        let budget = match effort {
            Effort::Glance { budget } | Effort::Full { budget } => budget,
            Effort::Alone => u64::MAX,
        };
        let team = Team::new(threads);
        let work = |thread: usize, watch: &mut dyn FnMut(u64) -> bool| {
            let mut paid = 0;
            let mut pay_and_watch = |searched: u64| {
                limits.spend(searched - std::mem::replace(&mut paid, searched));
                watch(searched)
            };
            let mut searcher = self.searcher(thread, effort, &team, &mut pay_and_watch);
            let searched = searcher.search_either(node);
            team.finished.store(true, Relaxed);
            let nodes = searcher.nodes;
            let ending = (searched, searcher.guide.debt(nodes), searcher.guide.trail);
            team.nodes.fetch_add(nodes, Relaxed);
            limits.spend(nodes - paid);
            ending
        };
        let mut reported = self.reported;
        let mut watch = |searched: u64| {
            if reported.elapsed() >= REPORT_EVERY {
                reported = Instant::now();
                // The other threads keep about the same pace.
                limits.report(Progress { nodes: self.nodes + searched * threads as u64, bounds });
            }
            searched >= budget || limits.reached()
        };
        let help = |thread| work(thread, &mut |_| limits.reached());
        let mut lead = || {
            chore(self, &team);
            work(0, &mut watch)
        };
        let mut endings = parallel::together(threads, &mut lead, &help);
        self.reported = reported;
        self.nodes += team.nodes.into_inner();
        let (_, debt, trail) = &mut endings[0];
        self.guidance.debt = *debt;
        self.guidance.trail = std::mem::take(trail);
        endings.into_iter().find_map(|(searched, ..)| searched.ok()).ok_or(Stopped)
    }
}

impl<L: Layout> Engine for Root<L> {
    fn prove(&mut self, board: &Board, window: Bounds, limits: &Limits) -> Bounds {
        let masks = self.layout.masks();
        let node = match Node::new(masks, Position::of(board, masks), 0) {
            Ok(node) => node,
            Err(score) => return Bounds::exactly(score),
        };
        // Neither side can win with its next move.
        let mut bounds = Bounds::new(-((node.free - 2) / 2), (node.free - 1) / 2);
        let Thresholds { solo_nodes, cold_nodes, hasty_nodes, .. } = self.thresholds;
        let first_node = self.nodes;
        self.guidance.debt = 0;
        let hasty_until = cold_nodes.max(self.nodes + hasty_nodes);
        let quick_until = self.nodes + self.thresholds.quick_look(node.free);
        while !bounds.settle(window) && !limits.reached() {
            // A quick win settles the outcome too, and is far cheaper to find than any win at all.
            let open = if window == Bounds::OUTCOME { bounds } else { bounds.within(window) };
            // Two questions settle a window no wider than win, draw or loss.
            let quick = self.nodes < quick_until && open.upper.0 - open.lower.0 > 2;
            let asked = if quick { open } else { bounds.within(window) };
            let (lower, upper) = (asked.lower.0, asked.upper.0);
            // Quick wins are cheap to find from the far ends inward. Otherwise step out from a draw:
            // the questions that are nearly true are the costly ones, and they build on each other.
            let target = match quick {
                true if upper >= -lower => upper,
                true => lower + 1,
                false => 1.clamp(lower + 1, upper),
            };
            let node = Node { target, ..node };
            let budget = if quick {
                quick_until - self.nodes
            } else if self.locals.len() > 1 {
                solo_nodes
            } else {
                hasty_until.saturating_sub(self.nodes)
            };
            let mut answer = Err(Stopped);
            if budget > 0 {
                answer = self.ask(node, Effort::Glance { budget }, bounds, limits);
            }
            if answer.is_err() && !quick && !limits.reached() {
                let spent = (self.nodes - first_node) / self.locals.len() as u64;
                answer = self.ask_with_practice(node, spent, bounds, limits);
            }
            match answer {
                Ok(Bound::AtLeast(score)) => bounds.lower = Score(score),
                Ok(Bound::AtMost(score)) => bounds.upper = Score(score),
                Err(Stopped) => {}
            }
        }
        bounds
    }

    fn fork(&self, threads: usize) -> io::Result<Box<dyn Engine>> {
        let layout = self.layout.clone();
        let shared = Arc::clone(&self.shared);
        let local = |_| new_table::<KeyOf<L>, _>(size_of_val(&*self.locals[0]));
        let locals = (0..threads).map(local).collect::<io::Result<_>>()?;
        Ok(Box::new(Self {
            layout,
            entry: Arc::clone(&self.entry),
            shared,
            locals,
            nodes: 0,
            notes: NotedFacts::none(),
            written: Written::default(),
            guidance: Guidance::new(),
            ..*self
        }))
    }

    fn export(&self, most: usize) -> Vec<Fact> {
        facts::export(self.layout.masks(), &self.shared, most)
    }

    fn import(&mut self, fact: Fact) {
        facts::import(self.layout.masks(), &self.shared, fact);
        self.thresholds.cold_nodes = 0;
    }

    fn known(&self, board: &Board) -> Bounds {
        let masks = self.layout.masks();
        let position = Position::of(board, masks);
        let key = facts::table_key(masks, position);
        let known = Group::of(masks, &self.shared, position.mine).bucket(key).get(key);
        Bounds::new(known.lower, known.upper).within(Bounds::widest(board))
    }

    fn prover(&mut self) -> Option<&mut dyn Prover> {
        // A browser writes no proofs, and need not download the code for them.
        if cfg!(target_os = "unknown") { None } else { Some(self) }
    }

    fn nodes(&self) -> u64 {
        self.nodes
    }

    fn path(&self) -> CodePath {
        self.path
    }
}
