//! Calls of definitions that call themselves.
//!
//! Such a definition becomes a [`FunctionPlan`] that reads only its parameters, each of which holds
//! one integer. A pool is passed as the number of its throw. A `fresh` argument becomes part of the
//! function, and the names that it reads become parameters too.

use std::collections::BTreeSet;
use std::rc::Rc;

use by_address::ByAddress;
use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

use super::Resolver;
use super::names::{Bindable, NameScope, NamedValue};
use crate::distribution::bounds::Bounds;
use crate::error::{Error, Result};
use crate::notation::pool_uses;
use crate::notation::tree::{self, Expr, ExprKind, Span};
use crate::plan::estimate::Estimate;
use crate::plan::node::{Node, Op, RecordOp, Recur, Var};
use crate::plan::problem::PlanProblem;
use crate::plan::query::QueryPlan;
use crate::plan::{FunctionPlan, step_fields};
use crate::stack::with_enough_stack;

/// How deep recipes, which are `fresh` arguments, may read other recipes.
const MAX_RECIPE_DEPTH: usize = 8;

/// The keys of the functions that have been called. A function's index is that of its key.
pub(super) type FunctionKeys<'a> = IndexSet<FunctionKey<'a>, FxBuildHasher>;

#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct FunctionKey<'a> {
    definition: usize,
    arguments: Vec<Passed<'a>>,
    /// Whether the function gives the number of its result's throw, and not the total.
    as_pool: bool,
}

/// The form in which an argument is passed.
#[derive(Clone, PartialEq, Eq, Hash)]
enum Passed<'a> {
    Value {
        is_record: bool,
    },
    Throw {
        is_record: bool,
    },
    /// A `fresh` argument, with the names that it reads.
    Recipe(ByAddress<&'a Expr>, Vec<(&'a str, Self)>),
}

/// The arguments of one call, as they are gathered.
struct CallArguments<'a> {
    call: &'a tree::Call,
    /// A value for each parameter of the function.
    values: Vec<Node>,
    recipes_roll_dice: bool,
}

impl<'a> Resolver<'a, '_> {
    /// The answer to a query about the result of a recursive call.
    pub(super) fn answer_of_recursive_call(
        &mut self,
        call: &'a tree::Call,
        query: &QueryPlan,
        span: &Span,
    ) -> Result<Node> {
        let result = self.recursive_call(call, query.reads_members(), span)?;
        if *query == QueryPlan::THROW_NUMBER {
            return Ok(result);
        }
        if !query.reads_members() {
            return self.ask(result, query, span);
        }
        let named = self.bind(Bindable::NumberedThrow(result))?;
        self.answer_of_named(named, query, span)
    }

    /// The total of a recursive call, or with `as_pool` the number of its throw.
    pub(super) fn recursive_call(
        &mut self,
        call: &'a tree::Call,
        as_pool: bool,
        span: &Span,
    ) -> Result<Node> {
        let parameters = &self.definition(call).parameters;
        let as_pools = pool_uses::of_arguments(call, as_pool, &self.context.rules);
        let mut arguments = CallArguments {
            call,
            values: Vec::new(),
            recipes_roll_dice: false,
        };
        let mut passed = Vec::new();
        for (index, argument) in call.arguments.iter().enumerate() {
            passed.push(if parameters[index].is_fresh {
                self.pass_recipe(argument, as_pools[index], 0, &mut arguments)?
            } else {
                let query = passing_query(as_pools[index]);
                arguments.pass(self.answer(argument, &query)?, as_pools[index])
            });
        }
        let (function, _) = self.functions.insert_full(FunctionKey {
            definition: call.definition,
            arguments: passed,
            as_pool,
        });
        let function_number = self.constant(function as i64 + 1, span)?;
        let mut fields = vec![(step_fields::FUNCTION, function_number)];
        fields.extend((step_fields::FIRST_ARGUMENT..).zip(arguments.values));
        let traits = self.context.rules.traits_of(call);
        let give_records = &self.context.kinds.recursive_records;
        let recur = Recur {
            function,
            call: self.builder.node(Op::Record(RecordOp::New(fields)), span)?,
            rolls_dice: traits.rolls_dice || arguments.recipes_roll_dice,
            is_record: give_records.contains(&call.definition),
            is_truth_value: traits.is_true_or_false && !as_pool,
        };
        self.builder.node(Op::Recur(recur), span)
    }

    /// Passes `expr` as a `fresh` argument, and adds the names that it reads to `arguments`.
    /// `as_pool` says whether the members of the expression are read.
    fn pass_recipe(
        &mut self,
        expr: &'a Expr,
        as_pool: bool,
        depth: usize,
        arguments: &mut CallArguments<'a>,
    ) -> Result<Passed<'a>> {
        if let ExprKind::Name(name) = &expr.kind
            && let NamedValue::PoolRecipe(recipe, scope) = self.look_up(name)
        {
            return self.in_scope(NameScope::clone(&scope), |resolver| {
                with_enough_stack(|| resolver.pass_recipe(recipe, as_pool, depth, arguments))
            });
        }
        if depth > MAX_RECIPE_DEPTH {
            let problem = PlanProblem::GrowingRecipe(arguments.call.name.clone());
            return Err(Error::from(problem).at(expr.span.clone()));
        }
        let rules = &self.context.rules;
        arguments.recipes_roll_dice |= rules.rolls_dice(expr);
        let pools = pool_uses::of_free_names(expr, as_pool, rules);
        let mut captured = Vec::new();
        for name in self.bound_names_in(expr) {
            let as_pool = pools.contains(name);
            let passed = match self.look_up(name) {
                NamedValue::PoolRecipe(recipe, scope) => self
                    .in_scope(NameScope::clone(&scope), |resolver| {
                        resolver.pass_recipe(recipe, as_pool, depth + 1, arguments)
                    })?,
                named => {
                    let query = passing_query(as_pool);
                    let value = self.answer_of_named(named, &query, &expr.span)?;
                    arguments.pass(value, as_pool)
                }
            };
            captured.push((name, passed));
        }
        Ok(Passed::Recipe(ByAddress(expr), captured))
    }

    /// The names in the expression that the current scope binds.
    fn bound_names_in(&self, expr: &'a Expr) -> BTreeSet<&'a str> {
        let mut names = BTreeSet::new();
        expr.for_each(&mut |part| {
            if let ExprKind::Name(name) = &part.kind
                && self.scope.iter().any(|(bound, _)| bound == name)
            {
                names.insert(name.as_str());
            }
        });
        names
    }

    /// Resolves all the functions that have been called, and those that they call.
    pub(super) fn functions(&mut self) -> Result<Vec<FunctionPlan>> {
        let mut functions = Vec::new();
        while let Some(key) = self.functions.get_index(functions.len()).cloned() {
            functions.push(self.function(&key)?);
        }
        Ok(functions)
    }

    /// Resolves the body of the recursive function that has this key.
    fn function(&mut self, key: &FunctionKey<'a>) -> Result<FunctionPlan> {
        let definition = &self.context.rules.definitions[key.definition];
        let span = &definition.name_span;
        let mut parameters = Vec::new();
        let mut arguments = Vec::new();
        for passed in &key.arguments {
            let received = self.receive(passed, &mut parameters, span)?;
            arguments.push(Bindable::Known(received));
        }
        let body = self.body_in_region(definition, arguments, &passing_query(key.as_pool))?;
        Ok(FunctionPlan {
            name: definition.name.clone(),
            name_span: span.clone(),
            parameters,
            body,
            gives_step: false,
            is_true_or_false: definition.summary.traits.is_true_or_false && !key.as_pool,
            gives_records: self
                .context
                .kinds
                .recursive_records
                .contains(&key.definition)
                && !key.as_pool,
            result_bounds: Bounds::ANY,
            leads_to_choice: false,
        })
    }

    /// What a name stands for, if it is passed in this form. Adds the `parameters` that hold it.
    fn receive(
        &mut self,
        passed: &Passed<'a>,
        parameters: &mut Vec<Var>,
        span: &Span,
    ) -> Result<NamedValue<'a>> {
        let mut parameter = |resolver: &mut Self, is_record| {
            let estimate = Estimate::of_recursive_parameter(is_record);
            let var = resolver.builder.new_var(estimate);
            parameters.push(var);
            resolver.builder.node(Op::Var(var), span)
        };
        Ok(match passed {
            Passed::Value { is_record } => NamedValue::Result(parameter(self, *is_record)?),
            Passed::Throw { is_record } => NamedValue::NumberedThrow(parameter(self, *is_record)?),
            Passed::Recipe(expr, captured) => {
                let mut scope = NameScope::new();
                for (name, passed) in captured {
                    scope.push((name, self.receive(passed, parameters, span)?));
                }
                NamedValue::PoolRecipe(expr.0, Rc::new(scope))
            }
        })
    }
}

impl<'a> CallArguments<'a> {
    /// Adds `value` to the arguments, and returns the form in which it is passed.
    fn pass(&mut self, value: Node, is_throw: bool) -> Passed<'a> {
        let is_record = value.is_record();
        self.values.push(value);
        if is_throw {
            Passed::Throw { is_record }
        } else {
            Passed::Value { is_record }
        }
    }
}

/// The query whose answer stands for an argument or a result, as one integer.
fn passing_query(as_pool: bool) -> QueryPlan {
    if as_pool {
        QueryPlan::THROW_NUMBER
    } else {
        QueryPlan::TOTAL
    }
}
