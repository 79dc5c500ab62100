//! Bounds on what each recursive function can give, however deep its calls go.
//!
//! Interval arithmetic runs over the bodies until no bounds grow. An end that keeps moving becomes
//! infinite. Unlike an `Estimate`, these bounds are certain.

use rustc_hash::FxHashMap;

use super::FunctionPlan;
use super::node::{Node, NodeId, Op, Recur, Var};
use super::pool::{DiePlan, FacesPlan, MembersPlan, PoolPlan};
use super::query::QueryPlan;
use crate::budget::Budget;
use crate::distribution::bounds::Bounds;
use crate::distribution::die::{Explosion, FaceRange};
use crate::distribution::operator::BinaryOp;
use crate::distribution::pool::{Keep, Reading, Scoring};
use crate::error::Result;
use crate::stack::with_enough_stack;

/// Bounds that grow more often than this lose the end that moves.
const MAX_FINITE_GROWTHS: usize = 3;
/// If some bounds still grow after this many passes, none are known.
const MAX_PASSES: usize = 40;
const NODE_WORK: f64 = 50.0;
const NOT_NEGATIVE: Bounds = Bounds {
    low: 0,
    high: Bounds::ANY.high,
};

/// Fills in [`FunctionPlan::result_bounds`]. The nodes must be as `resolve` made them.
pub(super) fn fill_in(root: &Node, functions: &mut [FunctionPlan], budget: &Budget) -> Result<()> {
    if functions.is_empty() {
        return Ok(());
    }
    let mut finder = BoundsFinder {
        functions,
        slots: FxHashMap::default(),
        nodes: FxHashMap::default(),
        has_grown: false,
    };
    for _ in 0..MAX_PASSES {
        finder.run_pass(root);
        budget.spend(NODE_WORK * finder.nodes.len() as f64)?;
        if !finder.has_grown {
            let slots = finder.slots;
            for (index, function) in functions.iter_mut().enumerate() {
                if let Some(&(bounds, _)) = slots.get(&BoundsKey::Result(index)) {
                    function.result_bounds = bounds;
                }
            }
            break;
        }
    }
    Ok(())
}

/// Something whose bounds grow from pass to pass.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum BoundsKey {
    Variable(Var),
    /// The result of the function with this index.
    Result(usize),
}

/// The state of the passes. Throughout, `None` means that no value has been found so far, and a
/// pool has the bounds of its total.
struct BoundsFinder<'a> {
    functions: &'a [FunctionPlan],
    /// The bounds of each variable and result, and how often they have grown.
    slots: FxHashMap<BoundsKey, (Bounds, usize)>,
    /// The bounds of the nodes that this pass has visited.
    nodes: FxHashMap<NodeId, Option<Bounds>>,
    has_grown: bool,
}

impl BoundsFinder<'_> {
    /// Goes once over the roll and every function's body, and widens the bounds that it meets.
    fn run_pass(&mut self, root: &Node) {
        self.nodes.clear();
        self.has_grown = false;
        self.of_node(root);
        for (index, function) in self.functions.iter().enumerate() {
            self.include(BoundsKey::Result(index), &function.body);
        }
    }

    /// Widens the bounds stored for `slot`, so that they hold every value of the node.
    fn include(&mut self, slot: BoundsKey, node: &Node) {
        let Some(new) = self.of_node(node) else {
            return;
        };
        let is_first = !self.slots.contains_key(&slot);
        let (bounds, growths) = self.slots.entry(slot).or_insert((new, 0));
        self.has_grown |= is_first || !bounds.contains(new);
        *growths += usize::from(!bounds.contains(new));
        let outermost = if *growths > MAX_FINITE_GROWTHS {
            Bounds::ANY
        } else {
            new
        };
        if new.low < bounds.low {
            bounds.low = outermost.low;
        }
        if new.high > bounds.high {
            bounds.high = outermost.high;
        }
    }

    fn of_slot(&self, slot: BoundsKey) -> Option<Bounds> {
        self.slots.get(&slot).map(|&(bounds, _)| bounds)
    }

    /// The node's bounds, computed once in a pass. Also widens those of its variables.
    fn of_node(&mut self, node: &Node) -> Option<Bounds> {
        if let Some(&bounds) = self.nodes.get(&node.id) {
            return bounds;
        }
        let bounds = with_enough_stack(|| {
            self.bind_variables(&node.op);
            // An input that does not decide the bounds may still hold a call.
            for input in node.input_nodes() {
                self.of_node(input);
            }
            self.of_op(&node.op)
        });
        self.nodes.insert(node.id, bounds);
        bounds
    }

    /// Widens the bounds of each variable or parameter that `op` binds, to hold its value.
    fn bind_variables(&mut self, op: &Op) {
        let bindings: Vec<(Var, &Node)> = match op {
            Op::Let { lets, .. } => lets.iter().map(|own| (own.var, &own.value)).collect(),
            Op::Call(call) => Vec::from_iter(call.arguments.iter().map(|(var, node)| (*var, node))),
            Op::Recur(recur) => {
                let parameters = self.functions[recur.function].parameters.iter();
                parameters.copied().zip(recur.arguments()).collect()
            }
            _ => Vec::new(),
        };
        for (var, value) in bindings {
            self.include(BoundsKey::Variable(var), value);
        }
    }

    fn of_op(&mut self, op: &Op) -> Option<Bounds> {
        match op {
            Op::Number(number) => Some(Bounds::point(*number)),
            Op::Var(var) => self.of_slot(BoundsKey::Variable(*var)),
            Op::Recur(Recur { function, .. }) => self.of_slot(BoundsKey::Result(*function)),
            Op::Abs(operand) => self.of_node(operand).map(Bounds::abs),
            Op::Binary(op, left, right) => {
                Some(self.of_node(left)?.apply(*op, self.of_node(right)?))
            }
            Op::If(_, then, otherwise) => self.of_any([then, otherwise]),
            Op::Best(best) => self.of_any(best.results()),
            Op::Conditioned(body) | Op::Let { body, .. } => self.of_node(body),
            Op::Call(call) => self.of_node(&call.body),
            Op::Pool(pool) => Some(self.of_total(pool).unwrap_or(Bounds::ANY)),
            Op::Query { pool, query } if *query == QueryPlan::TOTAL => self.of_node(pool),
            Op::Query { query, .. } => match &query.reading {
                Reading::Sum(_, Scoring::Hits { failure: None, .. }) => Some(NOT_NEGATIVE),
                Reading::Fold { fold, .. } => Some(fold.bounds_up_to(Bounds::ANY.high.into())),
                _ => Some(Bounds::ANY),
            },
            Op::Rounds { .. } => Some(NOT_NEGATIVE),
            Op::Rejected | Op::Unmatched(_) => None,
            Op::Record(_) | Op::Answers { .. } | Op::Block(_) => Some(Bounds::ANY),
        }
    }

    /// The least bounds that hold those of all the `nodes`.
    fn of_any<'n>(&mut self, nodes: impl IntoIterator<Item = &'n Node>) -> Option<Bounds> {
        Bounds::hull_of(nodes.into_iter().filter_map(|node| self.of_node(node)))
    }

    /// Bounds on a pool's total. `None` for a pool whose total is not worked out here.
    fn of_total(&mut self, pool: &PoolPlan) -> Option<Bounds> {
        let (mut count, member) = match &pool.members {
            MembersPlan::Dice { count, die } => (self.of_node(&count.node)?, self.of_die(die)?),
            MembersPlan::Repeat { count, roll }
            | MembersPlan::Drawn {
                count, deck: roll, ..
            } => (self.of_node(&count.node)?, self.of_node(roll)?),
            MembersPlan::Listed(_) | MembersPlan::Recalled(_) | MembersPlan::Several(_) => {
                return None;
            }
        };
        if pool.die().is_some_and(|die| die.explosion.is_some()) {
            count.high = Bounds::ANY.high;
        }
        let kept = match &pool.keep {
            Keep::All => count,
            Keep::Highest(most) | Keep::Lowest(most) => {
                count.apply(BinaryOp::Min, self.of_node(most)?)
            }
            Keep::Without { .. } | Keep::Nth(_) => count.hull(Bounds::point(0)),
        };
        Some(kept.apply(BinaryOp::Multiply, member))
    }

    /// Bounds on one die. `None` for a die that can count as something other than its faces.
    fn of_die(&mut self, die: &DiePlan) -> Option<Bounds> {
        let changes_faces = matches!(
            die.explosion,
            Some((Explosion::Compounding | Explosion::Penetrating, _))
        );
        match &die.faces {
            _ if changes_faces || !die.clamps.is_empty() => None,
            FacesPlan::UpTo(highest) => Some(Bounds {
                low: 1,
                high: self.of_node(highest)?.high.max(1),
            }),
            FacesPlan::Listed(ranges) => Bounds::hull_of(ranges.iter().map(FaceRange::bounds)),
            FacesPlan::Computed(_) => None,
        }
    }
}
