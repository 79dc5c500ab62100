//! Variables that are rolled one after another, and forgotten as soon as nothing reads them.

use rustc_hash::FxHashMap;

use super::node::{Node, Var};

/// Steps in stages, and a result. A state is the values of the variables that are still needed.
/// Each stage goes on from every state of the stage before, and merges the states that have become
/// equal.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) struct BlockPlan {
    pub(crate) stages: Vec<BlockStage>,
    /// The steps that lead straight to the result, so that their states are never stored.
    pub(crate) last_steps: Vec<BlockStep>,
    pub(crate) result: Node,
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) struct BlockStage {
    pub(crate) steps: Vec<BlockStep>,
    /// The variables that make up a state after these steps.
    pub(crate) kept: Vec<Var>,
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) enum BlockStep {
    /// A `let`. A pool's variable gets its members.
    Roll { var: Var, value: Node },
    /// A part of a later expression, computed ahead of its turn. It may lie in a branch that is
    /// not taken, so its error is raised only if the variable is read.
    Precompute { var: Var, value: Node },
    /// Throws a pool, and binds a variable to the answer to each query.
    Ask(Ask),
    /// Tries each possible set of answers, without weighing them. The [`BlockStep::Ask`] that
    /// follows later gives each the weight of the throws that agree with it.
    Guess(Ask),
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) struct Ask {
    /// An [`Op::Answers`](super::Op::Answers).
    pub(crate) answers: Node,
    /// The variables of the first queries, whose answers were guessed. Only throws that agree are
    /// kept.
    pub(crate) guessed: Vec<Var>,
    /// The variables of the other queries.
    pub(crate) vars: Vec<Var>,
}

impl BlockStep {
    pub(crate) fn node(&self) -> &Node {
        match self {
            Self::Roll { value, .. } | Self::Precompute { value, .. } => value,
            Self::Ask(ask) | Self::Guess(ask) => &ask.answers,
        }
    }

    fn node_mut(&mut self) -> &mut Node {
        match self {
            Self::Roll { value, .. } | Self::Precompute { value, .. } => value,
            Self::Ask(ask) | Self::Guess(ask) => &mut ask.answers,
        }
    }

    /// The variables that the step binds.
    pub(crate) fn new_vars(&self) -> &[Var] {
        match self {
            Self::Roll { var, .. } | Self::Precompute { var, .. } => std::slice::from_ref(var),
            Self::Ask(ask) | Self::Guess(ask) => &ask.vars,
        }
    }

    /// The variables that must hold a guess for this step's first answers.
    pub(crate) fn guessed_vars(&self) -> &[Var] {
        match self {
            Self::Roll { .. } | Self::Precompute { .. } => &[],
            Self::Ask(ask) | Self::Guess(ask) => &ask.guessed,
        }
    }
}

impl BlockPlan {
    /// Groups the steps into stages. A stage ends wherever dice are about to be rolled and some
    /// variable is no longer needed.
    pub(super) fn new(steps: Vec<BlockStep>, result: Node) -> Self {
        let mut last_read = FxHashMap::default();
        for (position, step) in steps.iter().enumerate() {
            let reads = step.node().free.iter().chain(step.guessed_vars());
            last_read.extend(reads.map(|&var| (var, position)));
        }
        last_read.extend(result.free.iter().map(|&var| (var, steps.len())));

        let mut stages = Vec::new();
        let mut current = Vec::new();
        let mut bound = Vec::<Var>::new();
        // `None` stands for the result.
        for (position, step) in steps.into_iter().map(Some).chain([None]).enumerate() {
            if step.as_ref().map_or(&result, BlockStep::node).rolls_dice {
                let count_before = bound.len();
                bound.retain(|var| last_read.get(var).is_some_and(|&last| last >= position));
                if bound.len() < count_before {
                    stages.push(BlockStage {
                        steps: std::mem::take(&mut current),
                        kept: bound.clone(),
                    });
                }
            }
            bound.extend(step.iter().flat_map(BlockStep::new_vars));
            current.extend(step);
        }
        Self {
            stages,
            last_steps: current,
            result,
        }
    }

    pub(super) fn steps(&self) -> impl Iterator<Item = &BlockStep> {
        let staged = self.stages.iter().flat_map(|stage| &stage.steps);
        staged.chain(&self.last_steps)
    }

    pub(super) fn nodes_mut(&mut self) -> impl Iterator<Item = &mut Node> {
        let staged = self.stages.iter_mut().flat_map(|stage| &mut stage.steps);
        let steps = staged.chain(&mut self.last_steps);
        steps.map(BlockStep::node_mut).chain([&mut self.result])
    }
}
