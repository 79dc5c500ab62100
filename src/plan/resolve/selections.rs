//! Queries about selections, such as `only(p, 6)` or `p.hits`, and about several pools at once.

use std::slice::from_ref;

use super::Resolver;
use super::names::NamedValue;
use crate::distribution::operator::BinaryOp;
use crate::distribution::pool::Keep;
use crate::error::{Error, Result};
use crate::notation::tree::{Expr, ExprKind, PoolExpr, PoolSource, Span};
use crate::plan::node::Node;
use crate::plan::pool::MembersPlan;
use crate::plan::problem::PlanProblem;
use crate::plan::query::{QueryPlan, SelectionPlan};
use crate::plan::record_pools::RecordPools;

/// The most parts that a selection may have. Through names and definitions, it can double at each
/// step.
pub(super) const MAX_PARTS: usize = RecordPools::MAX_POOLS;

/// A selection of pools that have been thrown.
#[derive(Clone)]
pub(super) struct Selected {
    selection: SelectionPlan,
    /// The pools. None rolls dice, and no two are equal.
    pools: Vec<Node>,
}

/// Whether the expression takes its members from other pools.
pub(super) fn is_selection(expr: &Expr) -> bool {
    matches!(expr.kind, ExprKind::Field(..))
        || expr
            .pool()
            .is_some_and(|pool| !pool.inner_pools().is_empty())
}

impl<'a> Resolver<'a, '_> {
    /// The answer to a query about `expr`, which must be a [selection](is_selection).
    pub(super) fn answer_of_selection(
        &mut self,
        expr: &'a Expr,
        query: &QueryPlan,
    ) -> Result<Node> {
        let (selection, inner_pools) = self.selection(expr)?;
        self.answer_through(selection, inner_pools, query, &expr.span)
    }

    /// The answer to a query about several pools, which its selections refer to by index.
    pub(super) fn answer_of_several(
        &mut self,
        pools: &'a [Expr],
        query: &QueryPlan,
        span: &Span,
    ) -> Result<Node> {
        let (selections, pools) = self.thrown_together(pools)?;
        self.ask_pools(pools, &query.through(&selections), span)
    }

    /// The answer to a query about a selection of `inner_pools`.
    pub(super) fn answer_through(
        &mut self,
        selection: SelectionPlan,
        inner_pools: &'a [Expr],
        query: &QueryPlan,
        span: &Span,
    ) -> Result<Node> {
        // With one pool the query moves on into it, as any other does.
        if let [only] = inner_pools {
            let query = query.through(&[selection]);
            check_size(&query.selection, span)?;
            return self.answer(only, &query);
        }
        let selected = self.selected_from(&selection, inner_pools, span)?;
        self.answer_of_selected(&selected, query, span)
    }

    pub(super) fn answer_of_selected(
        &mut self,
        selected: &Selected,
        query: &QueryPlan,
        span: &Span,
    ) -> Result<Node> {
        let query = query.through(from_ref(&selected.selection));
        self.ask_in_parts(&selected.pools, &query, span)
    }

    /// The answer to a query about thrown pools. Pools that are only joined to be counted or added
    /// up are asked one by one, since they need not be walked together.
    fn ask_in_parts(&mut self, pools: &[Node], query: &QueryPlan, span: &Span) -> Result<Node> {
        let selection = &query.selection;
        if let SelectionPlan::Joined(first, second) = selection
            && query.adds_up()
        {
            let first = self.ask_in_parts(pools, &query.of((**first).clone()), span)?;
            let second = self.ask_in_parts(pools, &query.of((**second).clone()), span)?;
            return self.binary(BinaryOp::Add, first, second, span);
        }
        let mut read_pools = Vec::new();
        let mut places = Vec::new();
        for (index, pool) in pools.iter().enumerate() {
            places.push(SelectionPlan::Pool(read_pools.len()));
            read_pools.extend(selection.reads_pool(index).then(|| pool.clone()));
        }
        self.ask_pools(read_pools, &query.through(&places), span)
    }

    /// The answer to a query about thrown pools, which are asked together if there are several.
    fn ask_pools(&mut self, mut pools: Vec<Node>, query: &QueryPlan, span: &Span) -> Result<Node> {
        if pools.len() == 1 {
            return self.ask(pools.remove(0), query, span);
        }
        if pools.len() > MAX_PARTS {
            return Err(too_large(span));
        }
        self.asks_several_pools = true;
        let several = self
            .builder
            .pool(MembersPlan::Several(pools), Keep::All, span)?;
        self.ask(several, query, span)
    }

    /// The members of the throw whose number is `number`, which must roll no dice.
    pub(super) fn recalled(&mut self, number: Node, span: &Span) -> Result<Node> {
        self.builder
            .pool(MembersPlan::Recalled(number), Keep::All, span)
    }

    /// Throws the pools of a [selection](is_selection), for a name that holds its members.
    pub(super) fn selected(&mut self, expr: &'a Expr) -> Result<Selected> {
        let (selection, inner_pools) = self.selection(expr)?;
        self.selected_from(&selection, inner_pools, &expr.span)
    }

    /// Throws the `inner_pools`, and applies `selection` to them.
    fn selected_from(
        &mut self,
        selection: &SelectionPlan,
        inner_pools: &'a [Expr],
        span: &Span,
    ) -> Result<Selected> {
        let (selections, pools) = self.thrown_together(inner_pools)?;
        let selection = selection.through(&selections);
        check_size(&selection, span)?;
        Ok(Selected { selection, pools })
    }

    /// A selection for each expression, and the pools that they select from.
    fn thrown_together(&mut self, exprs: &'a [Expr]) -> Result<(Vec<SelectionPlan>, Vec<Node>)> {
        let mut selections = Vec::new();
        let mut pools = Vec::new();
        for expr in exprs {
            let own = self.thrown(expr)?;
            let mut places = Vec::new();
            for pool in own.pools {
                let place = pools.iter().position(|other| *other == pool);
                places.push(SelectionPlan::Pool(place.unwrap_or(pools.len())));
                pools.extend(place.is_none().then_some(pool));
            }
            selections.push(own.selection.through(&places));
        }
        Ok((selections, pools))
    }

    /// Binds the expression's pools, so that they are thrown once, and selects its members.
    fn thrown(&mut self, expr: &'a Expr) -> Result<Selected> {
        let members = self.with_members(expr)?;
        let pool = match self.bind(members)? {
            NamedValue::Selected(selected) => return Ok(selected),
            NamedValue::Result(node) => node,
            NamedValue::NumberedThrow(number) => self.recalled(number, &expr.span)?,
            NamedValue::Recipe(_) | NamedValue::PoolRecipe(..) => {
                unreachable!("a recipe has been rolled")
            }
        };
        Ok(Selected {
            selection: SelectionPlan::WHOLE,
            pools: vec![pool],
        })
    }

    /// What a [selection](is_selection) selects of its inner pools, and those pools.
    fn selection(&mut self, expr: &'a Expr) -> Result<(SelectionPlan, &'a [Expr])> {
        if let ExprKind::Field(records, name) = &expr.kind {
            let field = self.context.kinds.fields.index_of(name);
            let selection = SelectionPlan::Field(Box::new(SelectionPlan::WHOLE), field);
            return Ok((selection, from_ref(records)));
        }
        let pool = expr.pool().expect("it is a selection");
        Ok((self.selection_of_pool(pool)?, pool.inner_pools()))
    }

    /// What a built-in that gives a pool selects, with the keeps and drops that follow it.
    pub(super) fn selection_of_pool(&mut self, pool: &'a PoolExpr) -> Result<SelectionPlan> {
        let PoolSource::Builtin(call) = &pool.source else {
            unreachable!("only a built-in has inner pools")
        };
        let selection = self.selection_of_builtin(call)?;
        Ok(match self.keep(&pool.keeps_and_drops)? {
            Keep::All => selection,
            keep => SelectionPlan::Kept(Box::new(selection), keep),
        })
    }
}

fn check_size(selection: &SelectionPlan, span: &Span) -> Result<()> {
    if selection.size() > MAX_PARTS {
        return Err(too_large(span));
    }
    Ok(())
}

pub(super) fn too_large(span: &Span) -> Error {
    Error::from(PlanProblem::SelectionTooLarge(MAX_PARTS)).at(span.clone())
}
