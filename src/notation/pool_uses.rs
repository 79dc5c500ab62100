//! Which names are read as pools. Of all others only the total is needed, which is far cheaper.
//!
//! Throughout, `as_pool` says whether the members of the expression itself are read.

use rustc_hash::FxHashSet;

use super::rules::{Definition, Rules};
use super::tree::{Block, Call, Expr, ExprKind};

/// Whether the members of each of the definition's parameters are read.
pub(super) fn of_parameters(definition: &Definition, as_pool: bool, rules: &Rules) -> Vec<bool> {
    let names = of_free_names(&definition.body, as_pool, rules);
    let parameters = definition.parameters.iter();
    Vec::from_iter(parameters.map(|parameter| names.contains(parameter.name.as_str())))
}

/// Whether the members of each of the call's arguments are read.
pub(crate) fn of_arguments<'a>(call: &Call, as_pool: bool, rules: &'a Rules) -> &'a [bool] {
    &rules.traits_of(call).pool_parameters[usize::from(as_pool)]
}

/// The names from outside the expression whose members are read.
pub(crate) fn of_free_names<'a>(
    expr: &'a Expr,
    as_pool: bool,
    rules: &'a Rules,
) -> FxHashSet<&'a str> {
    let mut finder = PoolUseFinder::new(rules);
    finder.expr(expr, as_pool);
    finder.names
}

/// Whether the members of each of the block's `let`s are read.
pub(crate) fn of_lets(block: &Block, as_pool: bool, rules: &Rules) -> Vec<bool> {
    PoolUseFinder::new(rules).block(block, as_pool)
}

struct PoolUseFinder<'a> {
    rules: &'a Rules,
    /// The free names whose members are read, in what has been visited.
    names: FxHashSet<&'a str>,
}

impl<'a> PoolUseFinder<'a> {
    fn new(rules: &'a Rules) -> Self {
        Self {
            rules,
            names: FxHashSet::default(),
        }
    }

    /// Adds to `names` the free names in `expr` whose members are read.
    fn expr(&mut self, expr: &'a Expr, as_pool: bool) {
        match &expr.kind {
            ExprKind::Name(name) if as_pool => {
                self.names.insert(name);
            }
            ExprKind::Call(call) => {
                let as_pools = of_arguments(call, as_pool, self.rules);
                for (argument, &as_pool) in call.arguments.iter().zip(as_pools) {
                    self.expr(argument, as_pool);
                }
            }
            ExprKind::Block(block) => {
                let mut inner = Self::new(self.rules);
                inner.block(block, as_pool);
                self.names.extend(inner.names);
            }
            ExprKind::If(parts) => {
                self.expr(&parts[0], false);
                self.all(&parts[1..], as_pool);
            }
            ExprKind::Match(matched) => {
                self.all(matched.inputs(), false);
                self.all(expr.results(), as_pool);
            }
            ExprKind::Field(records, _) => self.expr(records, as_pool),
            ExprKind::Builtin(call) if call.chooses() => self.all(&call.arguments, as_pool),
            _ => {
                let pool_count = expr.builtin_call().map_or(0, |call| call.pools().len());
                for (index, child) in expr.children().into_iter().enumerate() {
                    self.expr(child, index < pool_count);
                }
            }
        }
    }

    fn all(&mut self, exprs: impl IntoIterator<Item = &'a Expr>, as_pool: bool) {
        for expr in exprs {
            self.expr(expr, as_pool);
        }
    }

    /// Whether the members of each `let` are read. The search goes backwards, so that all the uses
    /// of a name are met before its `let`.
    fn block(&mut self, block: &'a Block, as_pool: bool) -> Vec<bool> {
        self.expr(&block.body, as_pool);
        self.all(&block.given, false);
        let mut as_pools = vec![false; block.lets.len()];
        for (binding, as_pool) in block.lets.iter().zip(&mut as_pools).rev() {
            *as_pool = self.names.remove(binding.name.as_str());
            self.expr(&binding.value, *as_pool);
        }
        as_pools
    }
}
