//! Turns the `let`s that share a part into a [`BlockPlan`] of steps. This is variable elimination:
//! roll a name when it is first needed, compute what can be computed, and forget what is dead.
//!
//! The cost of a step is about the number of states times the number of outcomes of the next roll.
//! It is exponential in the number of names that are needed at once, as when each of four d1000 is
//! compared with every other.

use rustc_hash::{FxHashMap, FxHashSet};

use super::block::{Ask, BlockPlan, BlockStep};
use super::estimate::Estimate;
use super::extract::{Extractor, Known};
use super::graph::Builder;
use super::node::{LetPlan, Node, Op, Var};
use super::queries::substitute_answers;
use super::query::QueryPlan;
use super::roll_order::{Next, Remaining};
use super::traversal::{Rewriter, rewrite_in_place};
use crate::distribution::pool::{Keep, Scoring};
use crate::error::Result;

/// The work of looking at one `let` while the next step is chosen.
const LET_WORK: f64 = 100.0;
/// Up to this number of states, dice stay in their expressions, where whole tables are combined.
const FEW_STATES: f64 = 1_000.0;

pub(super) fn schedule(mut root: Node, builder: &mut Builder<'_>) -> Result<Node> {
    rewrite_in_place([&mut root], builder, |node| node.has_lets, with_blocks)?;
    Ok(root)
}

/// The node with its `let`s made into blocks. Outer `let`s go first, since scheduling them takes
/// parts out of the inner ones.
fn with_blocks(rewriter: &mut Rewriter<'_, '_>, node: &Node) -> Result<Node> {
    let Op::Let { lets, body } = &node.op else {
        return rewriter.rewrite_inputs(node);
    };
    let known = Known {
        outer: node.free.iter().copied().collect(),
        rolled: FxHashSet::default(),
    };
    let remaining = Remaining {
        lets: lets.clone(),
        guesses: FxHashMap::default(),
        result: body.clone(),
        known,
    };
    let scheduler = Scheduler {
        builder: rewriter.builder,
        remaining,
        steps: Vec::new(),
        states: 1.0,
    };
    let block = Op::Block(Box::new(scheduler.finish()?));
    let block = rewriter.builder.node(block, &node.span)?;
    rewriter.rewrite_inputs(&block)
}

struct Scheduler<'a, 'b> {
    builder: &'a mut Builder<'b>,
    remaining: Remaining,
    steps: Vec<BlockStep>,
    /// About how many states there are after the steps so far.
    states: f64,
}

/// What the block would be with some parts computed now.
struct Reduction {
    steps: Vec<BlockStep>,
    remaining: Remaining,
    live_vars: FxHashSet<Var>,
    states: f64,
}

impl Scheduler<'_, '_> {
    /// Schedules all the remaining `let`s, and returns the block.
    fn finish(mut self) -> Result<BlockPlan> {
        while !self.remaining.lets.is_empty() {
            let work = LET_WORK * self.remaining.lets.len() as f64;
            self.builder.budget.spend(work)?;
            match self.remaining.next() {
                Next::Roll(var) => self.roll(var)?,
                Next::Guess(pool, queries) => self.guess(pool, queries)?,
            }
            // Fewer states only pay if something is still to be rolled in each.
            if !self.remaining.lets.is_empty() || self.remaining.result.rolls_dice {
                self.reduce()?;
            }
        }
        Ok(BlockPlan::new(self.steps, self.remaining.result))
    }

    /// Adds a step, and updates the known variables and the estimate of the states.
    fn push(&mut self, step: BlockStep) {
        if step.node().rolls_dice {
            self.states *= self.combinations(step.new_vars());
        }
        self.remaining.known.rolled.extend(step.new_vars());
        self.steps.push(step);
    }

    /// About how many sets of values the variables can have.
    fn combinations<'v>(&self, vars: impl IntoIterator<Item = &'v Var>) -> f64 {
        vars.into_iter()
            .map(|&var| self.builder.variables[var.index()].outcomes)
            .product()
    }

    /// Adds the step that rolls the `let` of `var`, which then no longer remains.
    fn roll(&mut self, var: Var) -> Result<()> {
        let binding = self.remaining.let_of(var);
        let value = binding.value.clone();
        let step = if value.is_pool() && !binding.keeps_members {
            self.throw(var, value)?
        } else {
            BlockStep::Roll { var, value }
        };
        self.remaining.lets.retain(|binding| binding.var != var);
        self.remaining.guesses.remove(&var);
        self.push(step);
        Ok(())
    }

    /// The step that replaces a pool by the answers to all its queries.
    fn throw(&mut self, pool_var: Var, pool: Node) -> Result<BlockStep> {
        let mut queries = self.remaining.queries_about(pool_var);
        if self.remaining.guesses.contains_key(&pool_var) || queries.len() > 1 {
            return Ok(BlockStep::Ask(self.ask(pool_var, queries)?));
        }
        let query = match queries.pop() {
            Some(query) => query,
            None => self.query_for_unread(&pool)?,
        };
        if query.arguments().iter().any(Node::may_be_negative) {
            // The argument could fail, and only `Ask` leaves that until the answer is read.
            return Ok(BlockStep::Ask(self.ask(pool_var, vec![query])?));
        }
        let var = self.answer(pool_var, vec![query.clone()])?[0].0;
        let span = pool.span.clone();
        let value = self.builder.node(Op::Query { pool, query }, &span)?;
        Ok(BlockStep::Roll { var, value })
    }

    /// A cheap query for a pool that nothing reads, which still has its ways and its errors.
    fn query_for_unread(&mut self, pool: &Node) -> Result<QueryPlan> {
        let none = self.builder.node(Op::Number(0), &pool.span)?;
        Ok(QueryPlan::sum(Keep::Highest(none), Scoring::Face))
    }

    /// Adds a step that guesses the answers to `queries`, and notes them for the pool's throw.
    fn guess(&mut self, pool_var: Var, queries: Vec<QueryPlan>) -> Result<()> {
        let ask = self.ask(pool_var, queries.clone())?;
        let guesses = self.remaining.guesses.entry(pool_var).or_default();
        guesses.extend(ask.vars.iter().copied().zip(queries));
        self.push(BlockStep::Guess(ask));
        Ok(())
    }

    /// The [`Ask`] for the pool's earlier guesses and for `queries`, which get new variables.
    fn ask(&mut self, pool_var: Var, queries: Vec<QueryPlan>) -> Result<Ask> {
        let pool = self.remaining.let_of(pool_var).value.clone();
        let guesses = self.remaining.guesses.get(&pool_var).into_iter().flatten();
        let (guessed, guessed_queries): (Vec<_>, Vec<_>) = guesses.cloned().unzip();
        let (vars, queries): (Vec<_>, Vec<_>) = self.answer(pool_var, queries)?.into_iter().unzip();
        let queries = [guessed_queries, queries].concat();
        let span = pool.span.clone();
        let answers = self.builder.node(Op::Answers { pool, queries }, &span)?;
        Ok(Ask {
            answers,
            guessed,
            vars,
        })
    }

    /// Gives each query a variable, and puts that in its place in all that remains.
    fn answer(&mut self, pool_var: Var, queries: Vec<QueryPlan>) -> Result<Vec<(Var, QueryPlan)>> {
        let mut answers = Vec::new();
        for query in queries {
            let estimate = Estimate::of_query(&self.remaining.let_of(pool_var).value, &query);
            answers.push((self.builder.new_var(estimate), query));
        }
        let Remaining { lets, result, .. } = &mut self.remaining;
        let values = lets.iter_mut().map(|binding| &mut binding.value);
        substitute_answers(values.chain([result]), pool_var, &answers, self.builder)?;
        Ok(answers)
    }

    /// Computes parts early, if that lets a variable be forgotten. Parts without dice never add a
    /// state. Parts with dice can, so they are rolled now only if that leaves fewer.
    fn reduce(&mut self) -> Result<()> {
        let live_before = self.remaining.live_vars();
        let mut best = self.reduction(false)?;
        if best.states > FEW_STATES && !self.remaining.lets.is_empty() {
            let with_dice = self.reduction(true)?;
            if with_dice.states < best.states {
                best = with_dice;
            }
        }
        self.states = best.states;
        if !live_before.is_subset(&best.live_vars) {
            self.steps.extend(best.steps);
            self.remaining = best.remaining;
        }
        Ok(())
    }

    /// The block with all its computable parts taken out; those with dice only if `takes_dice`.
    fn reduction(&mut self, takes_dice: bool) -> Result<Reduction> {
        let known = &self.remaining.known;
        let mut remaining = self.remaining.clone();
        let mut extractor = Extractor::new(known, takes_dice, self.builder);
        for LetPlan { value, .. } in &mut remaining.lets {
            // A value that can be computed as a whole has a step of its own.
            if !known.can_compute(value) {
                *value = extractor.rewrite(value)?;
            } else if value.rolls_dice {
                *value = extractor.rewrite_without_dice(value)?;
            }
        }
        remaining.result = extractor.rewrite(&remaining.result)?;

        let steps = extractor.steps;
        let mut states = self.states;
        for step in &steps {
            remaining.known.rolled.extend(step.new_vars());
            if step.node().rolls_dice {
                states *= self.combinations(step.new_vars());
            }
        }
        let live_vars = remaining.live_vars();
        let states = states.min(self.combinations(&live_vars));
        Ok(Reduction {
            steps,
            remaining,
            live_vars,
            states,
        })
    }
}
