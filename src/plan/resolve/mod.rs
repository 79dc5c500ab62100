//! From the syntax tree to nodes: names become variables, and the many forms become a few.
//!
//! A query about a pool moves into the `if`, `match` or call that gives the pool, so its result is
//! a mixture of the answers in each branch. A pool has to be listed throw by throw only if it is
//! both chosen by dice and given a name.

mod builtin_calls;
mod calls;
mod choices;
mod names;
mod operators;
mod pools;
mod records;
mod recursion;
mod selections;

use calls::SharedBodies;
use names::NameScope;
use recursion::FunctionKeys;
use selections::is_selection;

use super::graph::Builder;
use super::node::{LetPlan, Node, Op, Var};
use super::query::QueryPlan;
use super::{FunctionPlan, OpenKnob, merge};
use crate::builtins::Operation;
use crate::distribution::operator::BinaryOp;
use crate::error::{Error, Result};
use crate::notation::problem::SyntaxProblem;
use crate::notation::rules::{Context, value_of_setting};
use crate::notation::tree::{Expr, ExprKind, Span};
use crate::stack::with_enough_stack;

/// Resolves a roll. Returns its node, and the recursive functions that it calls.
pub(super) fn resolve(
    expr: &Expr,
    context: &Context,
    open_knobs: &[OpenKnob],
    builder: &mut Builder<'_>,
) -> Result<(Node, Vec<FunctionPlan>)> {
    let mut resolver = Resolver {
        builder,
        context,
        open_knobs,
        scope: NameScope::new(),
        lets: Vec::new(),
        shared_bodies: SharedBodies::default(),
        functions: FunctionKeys::default(),
        asks_several_pools: false,
    };
    let root = resolver.region(expr)?;
    Ok((root, resolver.functions()?))
}

/// The state of the pass. A region is a part of the roll in which everything is rolled exactly
/// once. Its `let`s are all gathered at its top, wherever they were written.
struct Resolver<'a, 'b> {
    builder: &'a mut Builder<'b>,
    context: &'a Context,
    open_knobs: &'a [OpenKnob],
    scope: NameScope<'a>,
    /// The `let`s of the current region.
    lets: Vec<LetPlan>,
    shared_bodies: SharedBodies,
    functions: FunctionKeys<'a>,
    /// Whether any query so far asks several pools together.
    asks_several_pools: bool,
}

impl<'a> Resolver<'a, '_> {
    /// The expression's total, as a region of its own.
    fn region(&mut self, expr: &'a Expr) -> Result<Node> {
        self.answer_in_region(expr, &QueryPlan::TOTAL)
    }

    /// The answer to a query about the expression, as a region of its own.
    fn answer_in_region(&mut self, expr: &'a Expr, query: &QueryPlan) -> Result<Node> {
        self.in_new_region(&expr.span, |resolver| resolver.answer(expr, query))
    }

    /// Runs `resolve_body`, and wraps its node in the `let`s that it has added.
    fn in_new_region(
        &mut self,
        span: &Span,
        resolve_body: impl FnOnce(&mut Self) -> Result<Node>,
    ) -> Result<Node> {
        let outer_lets = std::mem::take(&mut self.lets);
        let mut body = resolve_body(self)?;
        let mut lets = std::mem::replace(&mut self.lets, outer_lets);
        if self.asks_several_pools {
            merge::merge_pools(&mut lets, &mut body, self.builder)?;
        }
        self.builder.with_lets(lets, body, span)
    }

    /// Resolves a number, and fails if it rolls dice. The parser refuses dice that are written
    /// here, but cannot see those of a definition or of a `fresh` argument.
    fn without_dice(&mut self, expr: &'a Expr) -> Result<Node> {
        let node = self.region(expr)?;
        if node.rolls_dice {
            return Err(Error::from(SyntaxProblem::RollsDice).at(expr.span.clone()));
        }
        Ok(node)
    }

    /// The expression as a number: a pool gives its total.
    fn number(&mut self, expr: &'a Expr) -> Result<Node> {
        self.answer(expr, &QueryPlan::TOTAL)
    }

    /// The answer to a query about the expression's members. The query moves into each form that
    /// passes members on, down to the pools themselves.
    fn answer(&mut self, expr: &'a Expr, query: &QueryPlan) -> Result<Node> {
        let span = &expr.span;
        with_enough_stack(|| match &expr.kind {
            ExprKind::If(parts) => {
                let choice = self.if_choice(parts)?;
                self.answer_of_choice(choice, query, span)
            }
            ExprKind::Match(matched) => {
                let choice = self.match_choice(matched)?;
                self.answer_of_choice(choice, query, span)
            }
            ExprKind::Block(block) => self.answer_of_block(block, query, span),
            ExprKind::Call(call) => self.answer_of_call(call, query, span),
            ExprKind::Name(name) => self.answer_of_named(self.look_up(name), query, span),
            _ if is_selection(expr) => self.answer_of_selection(expr, query),
            kind => {
                if let ExprKind::Builtin(call) = kind
                    && let Operation::BestMean(preference) = call.builtin.operation
                {
                    return self.answer_of_best(preference, &call.arguments, query, span);
                }
                let subject = self.number_or_pool(expr)?;
                self.ask(subject, query, span)
            }
        })
    }

    /// The answer to a query about `subject`, which counts as a pool of one member if it is no
    /// pool.
    fn ask(&mut self, subject: Node, query: &QueryPlan, span: &Span) -> Result<Node> {
        if *query == QueryPlan::TOTAL && !subject.is_pool() {
            return Ok(subject);
        }
        if let Some(total) = self.total_of_records(&subject, query, span)? {
            return Ok(total);
        }
        let op = Op::Query {
            pool: subject,
            query: query.clone(),
        };
        self.builder.node(op, span)
    }

    /// A pool if the expression is written as one, and otherwise a number.
    fn number_or_pool(&mut self, expr: &'a Expr) -> Result<Node> {
        let span = &expr.span;
        match &expr.kind {
            ExprKind::Number(number) => self.constant(*number, span),
            ExprKind::Truth(truth) => self.constant((*truth).into(), span),
            ExprKind::Knob(name) => self.knob(name, span),
            ExprKind::EachOf(_) => unreachable!("a choice takes its `for` apart"),
            ExprKind::Quoted(name) => {
                self.constant(self.context.kinds.names.index_of(name) as i64, span)
            }
            ExprKind::Record(fields) => self.record(fields, span),
            ExprKind::Unary(op, operand) => self.unary(*op, operand, span),
            ExprKind::Chain(first, rest) => self.chain(first, rest),
            ExprKind::Power(parts) => self.operator(BinaryOp::Power, &parts[..], span),
            ExprKind::Rounded(rounding, parts) => {
                self.operator(BinaryOp::Divide(*rounding), &parts[..], span)
            }
            ExprKind::Extreme(op, arguments) => self.operator(*op, arguments, span),
            ExprKind::In(subject, values) => self.membership(subject, values, span),
            ExprKind::Pool(pool) => self.pool(pool, span),
            ExprKind::Builtin(call) => self.number_of_builtin(call, span),
            ExprKind::If(_)
            | ExprKind::Match(_)
            | ExprKind::Block(_)
            | ExprKind::Call(_)
            | ExprKind::Field(..)
            | ExprKind::Name(_) => self.number(expr),
        }
    }

    /// The knob's variable if it is open, and otherwise its value. A `for` overrides it either way.
    fn knob(&mut self, name: &str, span: &Span) -> Result<Node> {
        let is_set = value_of_setting(&self.context.settings, name).is_some();
        match self.open_knobs.iter().position(|knob| knob.name == name) {
            Some(index) if !is_set => self.builder.node(Op::Var(Var::of_open_knob(index)), span),
            _ => self.constant(self.context.value_of(name), span),
        }
    }

    fn constant(&mut self, number: i64, span: &Span) -> Result<Node> {
        self.builder.node(Op::Number(number), span)
    }
}
