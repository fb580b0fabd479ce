//! Turning null-window questions into a score, on one thread or several.

use std::io;
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use connect4_core::Board;

use super::children::Node;
use super::layout::Layout;
use super::lines::{playable, safe_moves, threats};
use super::position::Position;
use super::search::{Kernel, STOPPED, Searcher};
use super::table::{Key, Table};
use super::team::{Member, Team};
use super::word::{Bits, Word};
use crate::basis::{Bounds, CodePath, Engine, Limits, Progress, Score};
use crate::platform::{self, Instant};

/// Each thread's own table: one huge page, which stays in cache, or less if memory is short.
const LOCAL_BYTES: [usize; 2] = [2 << 20, 512 << 10];
const VERY_LARGE: usize = 1500 << 20;
/// The nodes spent on looking for a quick win, for either side, before anything else.
const QUICK_NODES: u64 = 2500;
/// The nodes that one thread spends on a question before it calls the others in.
const SOLO_NODES: u64 = 5000;
/// The nodes searched before the shared table is first touched. Bringing its pages in takes longer
/// than an easy position does.
const COLD_NODES: u64 = 50_000;
const REPORT_EVERY: Duration = Duration::from_millis(100);

type Local<L> = Table<<<L as Layout>::Bits as Key>::Local>;

pub(crate) struct Root<L: Layout, K> {
    layout: L,
    kernel: K,
    path: CodePath,
    shared: Arc<Table<<L::Bits as Key>::Shared>>,
    /// One for each thread.
    locals: Vec<Local<L>>,
    nodes: u64,
    reported: Instant,
}

impl<L: Layout, K: Kernel<L>> Root<L, K> {
    pub(crate) fn new(
        layout: L,
        kernel: K,
        path: CodePath,
        megabytes: usize,
        threads: usize,
    ) -> io::Result<Self> {
        let local_bytes = LOCAL_BYTES[usize::from(megabytes / threads < 8)];
        let bytes =
            megabytes.saturating_mul(1 << 20).saturating_sub(threads.saturating_mul(local_bytes));
        let shared = Arc::new(Table::new::<L::Bits>(bytes)?);
        let locals =
            (0..threads).map(|_| Table::new::<L::Bits>(local_bytes)).collect::<io::Result<_>>()?;
        Ok(Self { layout, kernel, path, shared, locals, nodes: 0, reported: Instant::now() })
    }

    /// The node for `board`, or its score if that needs no search.
    fn node(&self, board: &Board) -> Result<Node<L::Bits>, Score> {
        let masks = self.layout.masks();
        let position = Position::of(board, masks);
        let (mine, filled) = (L::Bits::narrow(position.mine), L::Bits::narrow(position.filled));
        let (empty, playable) = (masks.board ^ filled, playable(masks, filled));
        let free = board.size().cells() - board.ply();
        let their_threats = threats(masks, mine ^ filled, empty);
        let moves = safe_moves(playable, their_threats);
        if (threats(masks, mine, empty) & playable).zeros() == 0 {
            Err(Score::win(free - 1))
        } else if moves == L::Bits::ZERO {
            Err(-Score::win(free - 2))
        } else {
            Ok(Node { mine, filled, moves, their_threats, free: free as i32, target: 0 })
        }
    }

    /// A bound that answers the node's question, unless `budget` nodes or a limit come first.
    fn ask(
        &mut self,
        node: Node<L::Bits>,
        threads: usize,
        budget: u64,
        bounds: Bounds,
        limits: &Limits,
    ) -> Option<i32> {
        let Self { layout, kernel, shared, locals, nodes, reported, .. } = self;
        let team = Team::new(threads);
        // Nodes this near the deadline are not worth a trip to main memory, or sharing out. A very
        // large table has room to repay the trip sooner, and so does the work on a wider board.
        let on_seven_columns = if size_of_val(&***shared) >= VERY_LARGE { 15 } else { 22 };
        let small = (on_seven_columns * 7 / layout.masks().cols as i32).clamp(8, on_seven_columns);
        let local_plies = if *nodes < COLD_NODES && threads == 1 { i32::MAX } else { small };
        let team_plies = if threads > 1 { small } else { i32::MAX };
        let work = |local: &Local<L>, watch: &mut dyn FnMut(u64) -> bool| {
            let member = Member::new(&team, team_plies, watch);
            let mut searcher =
                Searcher { layout: layout.clone(), shared, local, local_plies, nodes: 0, member };
            let bound = kernel.search_either(&mut searcher, node);
            team.finished.store(true, Relaxed);
            team.nodes.fetch_add(searcher.nodes, Relaxed);
            (bound != STOPPED).then_some(bound)
        };
        let mut watch = |searched: u64| {
            if reported.elapsed() >= REPORT_EVERY {
                *reported = Instant::now();
                // The other threads keep about the same pace.
                limits.report(Progress { nodes: *nodes + searched * threads as u64, bounds });
            }
            searched >= budget || limits.reached()
        };
        let helper = |local| move || work(local, &mut |_| limits.reached());
        let answers = platform::together(
            || work(&locals[0], &mut watch),
            locals[1..threads].iter().map(helper),
        );
        *nodes += team.nodes.into_inner();
        answers.into_iter().flatten().next()
    }
}

impl<L: Layout, K: Kernel<L>> Engine for Root<L, K> {
    fn prove(&mut self, board: &Board, window: Bounds, limits: &Limits) -> Bounds {
        let node = match self.node(board) {
            Ok(node) => node,
            Err(score) => return Bounds::exactly(score),
        };
        // Neither side can win with its next move.
        let mut bounds = Bounds::new(-((node.free - 2) / 2), (node.free - 1) / 2);
        // With few cells left, the whole search costs little more than that look would.
        let quick_until = self.nodes + (QUICK_NODES >> (29 - node.free).clamp(0, 3));
        while !bounds.settle(window) && !limits.reached() {
            let (lower, upper) =
                (bounds.lower.max(window.lower).0, bounds.upper.min(window.upper).0);
            let quick = self.nodes < quick_until && upper - lower > 2;
            // Quick wins are cheap to find from the far ends inward. Otherwise step out from a draw:
            // the questions that are nearly true are the costly ones, and they build on each other.
            let target = match quick {
                true if upper >= -lower => upper,
                true => lower + 1,
                false => 1.clamp(lower + 1, upper),
            };
            let node = Node { target, ..node };
            let threads = self.locals.len();
            let budget = match quick {
                true => quick_until - self.nodes,
                false if threads > 1 => SOLO_NODES,
                false if self.nodes < COLD_NODES => COLD_NODES - self.nodes,
                false => u64::MAX,
            };
            let mut answer = self.ask(node, 1, budget, bounds, limits);
            if answer.is_none() && !quick && !limits.reached() {
                answer = self.ask(node, threads, u64::MAX, bounds, limits);
            }
            match answer {
                Some(bound) if bound >= target => bounds.lower = Score(bound),
                Some(bound) => bounds.upper = Score(bound),
                None => {}
            }
        }
        bounds
    }

    fn fork(&self) -> io::Result<Box<dyn Engine>> {
        let (layout, shared) = (self.layout.clone(), Arc::clone(&self.shared));
        let local = Table::new::<L::Bits>(size_of_val(&*self.locals[0]))?;
        Ok(Box::new(Self { layout, shared, locals: vec![local], nodes: 0, ..*self }))
    }

    fn nodes(&self) -> u64 {
        self.nodes
    }

    fn path(&self) -> CodePath {
        self.path
    }
}
