//! Names and the blocks that bind them.

use std::rc::Rc;

use super::Resolver;
use super::selections::{Selected, is_selection};
use crate::error::Result;
use crate::notation::pool_uses;
use crate::notation::tree::{Block, Expr, ExprKind, Span};
use crate::plan::node::{LetPlan, Node, Op};
use crate::plan::query::QueryPlan;
use crate::stack::with_enough_stack;

/// The names that are bound, innermost last.
pub(super) type NameScope<'a> = Vec<(&'a str, NamedValue<'a>)>;

/// What a bound name stands for. A recipe is a `fresh` argument, which each use rolls anew.
#[derive(Clone)]
pub(super) enum NamedValue<'a> {
    /// An [`Op::Number`] or an [`Op::Var`].
    Result(Node),
    /// A variable that holds a [`QueryPlan::THROW_NUMBER`].
    NumberedThrow(Node),
    Selected(Selected),
    /// A `fresh` argument of which only the total is read.
    Recipe(Node),
    /// A `fresh` argument whose members are read, or that a recursive call may take over, with the
    /// scope of its call.
    PoolRecipe(&'a Expr, Rc<NameScope<'a>>),
}

/// What a name can be bound to.
pub(super) enum Bindable<'a> {
    /// A value that needs no new variable.
    Known(NamedValue<'a>),
    /// A number or a pool.
    Roll(Node),
    /// A [`QueryPlan::THROW_NUMBER`], for a pool that dice choose among several, or that has a
    /// `given`.
    NumberedThrow(Node),
}

impl Bindable<'_> {
    pub(super) fn of(node: Node) -> Self {
        match node.op {
            Op::Number(_) | Op::Var(_) => Self::Known(NamedValue::Result(node)),
            _ => Self::Roll(node),
        }
    }
}

impl<'a> Resolver<'a, '_> {
    pub(super) fn look_up(&self, name: &str) -> NamedValue<'a> {
        let found = self.scope.iter().rfind(|(bound, _)| *bound == name);
        found.expect("the parser refuses unknown names").1.clone()
    }

    /// Runs `resolve` with `scope` in place of the current names.
    pub(super) fn in_scope<T>(
        &mut self,
        scope: NameScope<'a>,
        resolve: impl FnOnce(&mut Self) -> T,
    ) -> T {
        let outer = std::mem::replace(&mut self.scope, scope);
        let resolved = resolve(self);
        self.scope = outer;
        resolved
    }

    /// The answer to a query about what a name stands for.
    pub(super) fn answer_of_named(
        &mut self,
        named: NamedValue<'a>,
        query: &QueryPlan,
        span: &Span,
    ) -> Result<Node> {
        let subject = match named {
            NamedValue::Result(node) => self.builder.node(node.op.clone(), span)?,
            NamedValue::Recipe(body) => self.fresh_roll(&body)?,
            NamedValue::NumberedThrow(number) if *query == QueryPlan::THROW_NUMBER => {
                return Ok(number);
            }
            NamedValue::NumberedThrow(number) => self.recalled(number, span)?,
            NamedValue::Selected(selected) => {
                return self.answer_of_selected(&selected, query, span);
            }
            NamedValue::PoolRecipe(expr, scope) => {
                return self.in_scope(NameScope::clone(&scope), |resolver| {
                    resolver.answer(expr, query)
                });
            }
        };
        self.ask(subject, query, span)
    }

    /// The answer to a query about a block's result, conditioned on its `given` if it has one.
    pub(super) fn answer_of_block(
        &mut self,
        block: &'a Block,
        query: &QueryPlan,
        span: &Span,
    ) -> Result<Node> {
        let as_pool = query.reads_members();
        let Some(given) = &block.given else {
            return self.with_names_of(block, as_pool, |resolver| {
                resolver.answer(&block.body, query)
            });
        };
        let filter = |resolver: &mut Self| {
            let condition = resolver.number(given)?;
            let then = resolver.answer_in_region(&block.body, query)?;
            let otherwise = resolver.builder.node(Op::Rejected, span)?;
            resolver
                .builder
                .node(Op::If(condition, then, otherwise), span)
        };
        let filtered = self.in_new_region(span, |resolver| {
            resolver.with_names_of(block, as_pool, filter)
        })?;
        self.builder.node(Op::Conditioned(filtered), &given.span)
    }

    /// Runs `resolve` with the block's names bound. `as_pool` says whether the members of the
    /// block's result are read.
    fn with_names_of<T>(
        &mut self,
        block: &'a Block,
        as_pool: bool,
        resolve: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Result<T> {
        let outer_names = self.scope.len();
        let as_pools = pool_uses::of_lets(block, as_pool, &self.context.rules);
        for (binding, as_pool) in block.lets.iter().zip(as_pools) {
            // A pool that is at hand is bound as one, and asked only what is read of it.
            let is_at_hand = match &binding.value.kind {
                ExprKind::Pool(_) if is_selection(&binding.value) => false,
                ExprKind::Pool(pool) => pool.size() != Some(1) || !pool.is_plain(),
                kind => matches!(kind, ExprKind::Name(_)),
            };
            let value = if as_pool || is_at_hand {
                self.with_members(&binding.value)?
            } else {
                Bindable::of(self.number(&binding.value)?)
            };
            let named = self.bind(value)?;
            self.scope.push((&binding.name, named));
        }
        let resolved = resolve(self);
        self.scope.truncate(outer_names);
        resolved
    }

    /// What a name is bound to, if its value is `expr` and its members are read.
    pub(super) fn with_members(&mut self, expr: &'a Expr) -> Result<Bindable<'a>> {
        with_enough_stack(|| {
            let choice = match &expr.kind {
                ExprKind::If(parts) => self.if_choice(parts)?,
                ExprKind::Match(matched) => self.match_choice(matched)?,
                ExprKind::Block(block) => return self.block_with_members(block, &expr.span),
                ExprKind::Call(call) => return self.call_with_members(call, &expr.span),
                ExprKind::Builtin(call) if call.chooses() => {
                    let number = self.answer(expr, &QueryPlan::THROW_NUMBER)?;
                    return Ok(Bindable::NumberedThrow(number));
                }
                _ if is_selection(expr) => {
                    return Ok(Bindable::Known(NamedValue::Selected(self.selected(expr)?)));
                }
                ExprKind::Name(name) => return self.name_with_members(name),
                _ => return self.number_or_pool(expr).map(Bindable::of),
            };
            match choice.only_result() {
                Some(result) => self.with_members(result),
                None => self
                    .answer_of_choice(choice, &QueryPlan::THROW_NUMBER, &expr.span)
                    .map(Bindable::NumberedThrow),
            }
        })
    }

    /// [`Self::with_members`] for a block.
    fn block_with_members(&mut self, block: &'a Block, span: &Span) -> Result<Bindable<'a>> {
        if block.given.is_some() {
            let number = self.answer_of_block(block, &QueryPlan::THROW_NUMBER, span)?;
            return Ok(Bindable::NumberedThrow(number));
        }
        self.with_names_of(block, true, |resolver| resolver.with_members(&block.body))
    }

    /// [`Self::with_members`] for a name. A `fresh` argument is rolled anew.
    fn name_with_members(&mut self, name: &str) -> Result<Bindable<'a>> {
        match self.look_up(name) {
            NamedValue::Recipe(body) => self.fresh_roll(&body).map(Bindable::of),
            NamedValue::PoolRecipe(expr, scope) => self
                .in_scope(NameScope::clone(&scope), |resolver| {
                    resolver.with_members(expr)
                }),
            known => Ok(Bindable::Known(known)),
        }
    }

    /// What a name for `value` stands for. Adds a `let` to the current region, if one is needed.
    pub(super) fn bind(&mut self, value: Bindable<'a>) -> Result<NamedValue<'a>> {
        Ok(match value {
            Bindable::Known(named) => named,
            Bindable::Roll(node) => NamedValue::Result(self.rolled_once(node)?),
            Bindable::NumberedThrow(node) => NamedValue::NumberedThrow(self.rolled_once(node)?),
        })
    }

    /// A node that can be read often: `value` if it is a constant or a variable, and otherwise the
    /// variable of a new `let`.
    pub(super) fn rolled_once(&mut self, value: Node) -> Result<Node> {
        if matches!(value.op, Op::Number(_) | Op::Var(_)) {
            return Ok(value);
        }
        let var = self.builder.new_var(value.estimate);
        let span = value.span.clone();
        self.lets.push(LetPlan::new(var, value));
        self.builder.node(Op::Var(var), &span)
    }
}
