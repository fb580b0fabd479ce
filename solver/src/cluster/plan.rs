//! The top of the search, where it is shared out: which questions are open, and which to ask next.
//!
//! One thread would take a position's moves in order, and stop at the first that succeeds. So a question
//! is *needed* only if every move before it, all the way up, fails. The plan guesses the chance of that,
//! and hands out the questions that are likeliest to be needed. A long shot is still worth an idle worker's
//! time: its facts help the others, and the work in all hardly grows.

use foldhash::{HashMap, HashSet};

use super::job::{Branch, Part, Question};
use crate::Verdict;
use crate::engine::exact::{Masks, Position};
use crate::engine::{Goal, Step, Turn};

/// A node's place in [`Plan::nodes`].
type Place = usize;
/// A worker's number.
pub(super) type WorkerId = usize;

/// The two questions about the first position. The second matters only if the first gets a no.
const WINS: Place = 0;
const HOLDS: Place = 1;
/// No guess is taken to be surer than this, either way.
const SUREST: f32 = 0.97;

struct Node {
    question: Question,
    answer: Option<bool>,
    /// A guess at the chance of a yes, for as long as it has no moves.
    chance: f32,
    /// Once it has been split, each move's column and the question that it puts to the other side.
    moves: Vec<(u8, Place)>,
    parents: Vec<Place>,
    /// The worker that knows most about it.
    home: Option<WorkerId>,
}

/// A question that has neither an answer nor moves.
#[derive(Clone, Copy)]
pub(super) struct OpenQuestion {
    pub question: Question,
    /// The chance that it is needed.
    pub need: f32,
    pub home: Option<WorkerId>,
}

/// The top of a proof.
#[derive(Default)]
pub(super) struct Outline {
    pub steps: Vec<(Position, Step)>,
    /// What lies below, in the order of the proof, which keeps related parts together.
    pub parts: Vec<(Part, Option<WorkerId>)>,
}

pub(super) struct Plan {
    masks: Masks<u128>,
    nodes: Vec<Node>,
    places: HashMap<Question, Place>,
}

impl Plan {
    pub(super) fn new(masks: Masks<u128>, root: Position) -> Self {
        let mut plan = Self { masks, nodes: Vec::new(), places: HashMap::default() };
        for goal in [Goal::Win, Goal::NotLose] {
            plan.place(Question { position: root, goal }, 0.5, None);
        }
        plan
    }

    /// The place of a question, which is added if it is new. Mirror images share one.
    fn place(&mut self, question: Question, chance: f32, home: Option<WorkerId>) -> Place {
        let question = Question { position: question.position.canonical(&self.masks), ..question };
        *self.places.entry(question).or_insert_with(|| {
            let chance = chance.clamp(1.0 - SUREST, SUREST);
            let (moves, parents) = Default::default();
            self.nodes.push(Node { question, answer: None, chance, moves, parents, home });
            self.nodes.len() - 1
        })
    }

    /// Whether the side to move in `position` reaches the goal, if that is known.
    pub(super) fn answer_to(&self, position: Position, goal: Goal) -> Option<bool> {
        let question = Question { position: position.canonical(&self.masks), goal };
        self.nodes[*self.places.get(&question)?].answer
    }

    pub(super) fn verdict(&self) -> Option<Verdict> {
        match (self.nodes[WINS].answer, self.nodes[HOLDS].answer) {
            (Some(true), _) => Some(Verdict::Win),
            (_, Some(false)) => Some(Verdict::Loss),
            (Some(false), Some(true)) => Some(Verdict::Draw),
            _ => None,
        }
    }

    pub(super) fn answer(&mut self, question: Question, answer: bool, home: Option<WorkerId>) {
        let place = self.place(question, 0.5, home);
        self.nodes[place].home = home;
        self.settle(place, answer);
    }

    pub(super) fn split(
        &mut self,
        question: Question,
        branches: &[Branch],
        home: Option<WorkerId>,
    ) {
        let place = self.place(question, 0.5, home);
        if !self.nodes[place].moves.is_empty() {
            return;
        }
        let mut known = Vec::new();
        for branch in branches {
            let position = question.position.after(branch.column, &self.masks);
            let reply = Question { position, goal: question.goal.opposed() };
            let child = self.place(reply, 1.0 - branch.chance, home);
            // In a symmetrical position, two moves put the same question.
            if !self.nodes[child].parents.contains(&place) {
                self.nodes[child].parents.push(place);
                self.nodes[place].moves.push((branch.column, child));
            }
            known.extend(branch.succeeds.map(|succeeds| (child, !succeeds)));
        }
        for (child, answer) in known {
            self.settle(child, answer);
        }
        if let Some(answer) = self.answer_from_moves(place) {
            self.settle(place, answer);
        }
    }

    /// Records an answer, and all that follows from it above.
    fn settle(&mut self, place: Place, answer: bool) {
        if self.nodes[place].answer.replace(answer).is_some() {
            return;
        }
        for parent in self.nodes[place].parents.clone() {
            if let Some(answer) = self.answer_from_moves(parent) {
                self.settle(parent, answer);
            }
        }
    }

    fn answer_from_moves(&self, place: Place) -> Option<bool> {
        let moves = &self.nodes[place].moves;
        let fails = |&(_, child): &(u8, Place)| self.nodes[child].answer == Some(true);
        if self.good_move(place).is_some() {
            Some(true)
        } else {
            (!moves.is_empty() && moves.iter().all(fails)).then_some(false)
        }
    }

    fn good_move(&self, place: Place) -> Option<(u8, Place)> {
        let mut moves = self.nodes[place].moves.iter().copied();
        moves.find(|&(_, child)| self.nodes[child].answer == Some(false))
    }

    fn open_children(&self, place: Place) -> impl Iterator<Item = Place> {
        let children = self.nodes[place].moves.iter().map(|&(_, child)| child);
        children.filter(|&child| self.nodes[child].answer.is_none())
    }

    /// The questions that still matter to the outcome.
    pub(super) fn open(&self) -> Vec<OpenQuestion> {
        if self.verdict().is_some() {
            return Vec::new();
        }
        // Breadth first, which is by ply, so each node comes after all its parents.
        let is_open = |&place: &Place| self.nodes[place].answer.is_none();
        let roots = Vec::from_iter([WINS, HOLDS].into_iter().filter(is_open));
        let mut order = roots.clone();
        let mut seen = HashSet::default();
        let mut next = 0;
        while let Some(&place) = order.get(next) {
            order.extend(self.open_children(place).filter(|&child| seen.insert(child)));
            next += 1;
        }

        let mut chances = HashMap::default();
        for &place in order.iter().rev() {
            let node = &self.nodes[place];
            let all_fail: f32 = self.open_children(place).map(|child| chances[&child]).product();
            chances.insert(place, if node.moves.is_empty() { node.chance } else { 1.0 - all_fail });
        }

        let mut needs: HashMap<Place, f32> = HashMap::default();
        let mut need = 1.0;
        for root in roots {
            needs.insert(root, need);
            need *= 1.0 - chances[&root];
        }
        let mut open = Vec::new();
        for place in order {
            let Node { question, home, ref moves, .. } = self.nodes[place];
            let mut need = needs[&place];
            if moves.is_empty() {
                open.push(OpenQuestion { question, need, home });
            }
            for child in self.open_children(place) {
                let through_others = needs.entry(child).or_default();
                *through_others = through_others.max(need);
                need *= chances[&child];
            }
        }
        open
    }

    /// The top of the proof of `verdict`.
    pub(super) fn outline(&self, verdict: Verdict) -> Outline {
        let roots: &[Place] = match verdict {
            Verdict::Win => &[WINS],
            Verdict::Loss => &[HOLDS],
            Verdict::Draw => &[HOLDS, WINS],
        };
        let mut outline = Outline::default();
        let mut seen = HashSet::default();
        for &root in roots {
            self.add_to_outline(root, &mut outline, &mut seen);
        }
        outline
    }

    fn add_to_outline(&self, place: Place, outline: &mut Outline, seen: &mut HashSet<Place>) {
        if !seen.insert(place) {
            return;
        }
        let Node { question: Question { position, goal }, answer, home, ref moves, .. } =
            self.nodes[place];
        if let Some((column, child)) = self.good_move(place) {
            outline.steps.push((position, Step { column, cover: None }));
            self.add_to_outline(child, outline, seen);
        } else if self.answer_from_moves(place).is_some() {
            for &(_, child) in moves {
                self.add_to_outline(child, outline, seen);
            }
        } else if answer == Some(true) {
            outline.parts.push((Part { position, turn: Turn::Prover, goal }, home));
        } else {
            let goal = goal.opposed();
            outline.parts.push((Part { position, turn: Turn::Opponent, goal }, home));
        }
    }
}
