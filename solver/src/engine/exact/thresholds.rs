//! When the search changes gear. These affect speed only, and tests lower them to reach every part
//! of the search with small positions.

/// A shared table of this many bytes has room to repay a trip to main memory sooner.
const VERY_LARGE: usize = 1500 << 20;
/// Each thread's own table stays within a core's second-level cache. That costs up to an eighth more
/// nodes than a larger one, and still saves time.
const LOCAL_BYTES: usize = 512 << 10;
/// With 128-bit entries the smaller table measures no faster. Those boards get a whole huge page, and so
/// do the long searches that a very large shared table is for.
const LARGER_LOCAL_BYTES: usize = 2 << 20;
/// [`Thresholds::near_plies`] on seven columns.
const NEAR_PLIES: i32 = 22;
const NEAR_PLIES_IF_VERY_LARGE: i32 = 15;
const FEWEST_NEAR_PLIES: i32 = 8;
/// With fewer empty cells than this, the whole search costs little more than a look for quick wins.
const ROOMY: i32 = 29;
/// The look is halved for each cell short of [`ROOMY`], at most this often.
const MOST_HALVINGS: i32 = 3;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Thresholds {
    /// The nodes spent on looking for a quick win, for either side, before anything else.
    pub quick_nodes: u64,
    /// The nodes that one thread spends on a question before it calls the others in.
    pub solo_nodes: u64,
    /// The nodes searched before the shared table is first touched. Bringing its pages in takes
    /// longer than an easy position does.
    pub cold_nodes: u64,
    /// The nodes spent on a position before the evaluator is asked for any advice.
    pub hasty_nodes: u64,
    /// The nodes that each thread spends on a position before the search turns to practice.
    pub unpractised_nodes: u64,
    /// The fewest nodes that each thread searches between turns of practice.
    pub turn_nodes: u64,
    /// Only a question this far from its deadline has enough far nodes to repay practice.
    pub practice_plies: i32,
    /// Nodes this far from the deadline are worth asking the evaluator about.
    pub far_plies: i32,
    /// Nodes this near the deadline are not worth a trip to main memory, or sharing out.
    pub near_plies: i32,
}

impl Thresholds {
    pub(crate) fn new(cols: u32, shared_bytes: usize) -> Self {
        let on_seven =
            if shared_bytes >= VERY_LARGE { NEAR_PLIES_IF_VERY_LARGE } else { NEAR_PLIES };
        // A wider board has more work in each ply, so it repays the trip sooner.
        let near_plies = (on_seven * 7 / cols as i32).clamp(FEWEST_NEAR_PLIES, on_seven);
        Self {
            quick_nodes: 2500,
            solo_nodes: 5000,
            cold_nodes: 50_000,
            hasty_nodes: 20_000,
            unpractised_nodes: 3_000_000,
            turn_nodes: 30_000,
            practice_plies: 40,
            far_plies: 27,
            near_plies,
        }
    }

    /// The size of each thread's own table, when all the tables have `bytes` between them.
    pub(crate) fn local_bytes(bytes: usize, key_bits: u32) -> usize {
        if bytes >= VERY_LARGE || key_bits > 64 { LARGER_LOCAL_BYTES } else { LOCAL_BYTES }
    }

    /// The nodes to spend on quick wins in a position with `free` empty cells.
    pub(crate) fn quick_look(&self, free: i32) -> u64 {
        self.quick_nodes >> (ROOMY - free).clamp(0, MOST_HALVINGS)
    }
}
