//! Calls of definitions.
//!
//! Calls that are alike share one body, behind an [`Op::Call`], and the evaluator computes that
//! once for each set of values. A call that is given a named pool, or whose result becomes one, is
//! written out in place instead, so that the pool meets all the queries about it.
//!
//! An argument that is a knob or a plain number is written into the body, where it can decide an
//! `if` or make `(n)d6` a sum of like dice. Because bodies are shared, the work does not double at
//! each step of a chain of definitions that each call the previous one twice.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::Resolver;
use super::names::{Bindable, NameScope, NamedValue};
use crate::error::Result;
use crate::notation::pool_uses;
use crate::notation::rules::Definition;
use crate::notation::tree::{self, Span};
use crate::plan::node::{CallPlan, Node, NodeId, Op, Var};
use crate::plan::query::QueryPlan;

/// Beyond this number of sets of values, random arguments become `let`s of the body, where the
/// planner may find that they need not all be tried together.
const MAX_ARGUMENT_SETS: f64 = 1_000.0;

pub(super) type SharedBodies = FxHashMap<BodyKey, SharedBody>;

/// All that a body depends on, apart from the values that are passed to it.
#[derive(PartialEq, Eq, Hash)]
pub(super) struct BodyKey {
    definition: usize,
    arguments: Vec<ArgumentKey>,
    /// What is asked of the body's result.
    query: QueryPlan,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum ArgumentKey {
    /// The call passes a value that is about `bits` bits long. The body is planned for the first
    /// such call, and must not be far off for the others, where that would hide an overflow.
    Passed {
        bits: u32,
        is_record: bool,
    },
    /// An argument that is part of the body, as are the next two.
    Roll(NodeId),
    NumberedThrow(NodeId),
    Recipe(NodeId),
}

#[derive(Clone)]
pub(super) struct SharedBody {
    /// A variable for each argument that is passed.
    parameters: Vec<Var>,
    node: Node,
}

impl<'a> Resolver<'a, '_> {
    /// The answer to a query about a call, which is recursive, shares a body, or is inlined.
    pub(super) fn answer_of_call(
        &mut self,
        call: &'a tree::Call,
        query: &QueryPlan,
        span: &Span,
    ) -> Result<Node> {
        if self.definition(call).summary.is_recursive {
            return self.answer_of_recursive_call(call, query, span);
        }
        let arguments = self.arguments(call, query.reads_members())?;
        if let Some(keys) = argument_keys(&arguments) {
            let key = BodyKey {
                definition: call.definition,
                arguments: keys,
                query: query.clone(),
            };
            return self.shared_call(key, arguments, span);
        }
        let definition = self.definition(call);
        self.in_body(definition, arguments, |resolver| {
            resolver.answer(&definition.body, query)
        })
    }

    /// What a name is bound to, if its value is this call and its members are read.
    pub(super) fn call_with_members(
        &mut self,
        call: &'a tree::Call,
        span: &Span,
    ) -> Result<Bindable<'a>> {
        if self.definition(call).summary.is_recursive {
            let number = self.recursive_call(call, true, span)?;
            return Ok(Bindable::NumberedThrow(number));
        }
        let arguments = self.arguments(call, true)?;
        let definition = self.definition(call);
        self.in_body(definition, arguments, |resolver| {
            resolver.with_members(&definition.body)
        })
    }

    pub(super) fn definition(&self, call: &tree::Call) -> &'a Definition {
        &self.context.rules.definitions[call.definition]
    }

    /// What each parameter is to be bound to. `as_pool` says whether the members of the call's
    /// result are read.
    fn arguments(&mut self, call: &'a tree::Call, as_pool: bool) -> Result<Vec<Bindable<'a>>> {
        let parameters = &self.definition(call).parameters;
        let as_pools = pool_uses::of_arguments(call, as_pool, &self.context.rules);
        let reaches_recursion = self.context.rules.traits_of(call).reaches_recursion;
        let mut arguments = Vec::new();
        for (index, argument) in call.arguments.iter().enumerate() {
            let is_fresh = parameters[index].is_fresh;
            let argument = match (is_fresh, as_pools[index] || (is_fresh && reaches_recursion)) {
                (false, false) => Bindable::of(self.region(argument)?),
                (false, true) => self.with_members(argument)?,
                (true, false) => Bindable::Known(NamedValue::Recipe(self.region(argument)?)),
                (true, true) => Bindable::Known(NamedValue::PoolRecipe(
                    argument,
                    Rc::new(self.scope.clone()),
                )),
            };
            arguments.push(argument);
        }
        Ok(arguments)
    }

    /// Runs `resolve` with the parameters as the only names.
    fn in_body<T>(
        &mut self,
        definition: &'a Definition,
        arguments: Vec<Bindable<'a>>,
        resolve: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Result<T> {
        let mut scope = NameScope::new();
        for (parameter, argument) in definition.parameters.iter().zip(arguments) {
            scope.push((&parameter.name, self.bind(argument)?));
        }
        self.in_scope(scope, resolve)
    }

    /// A call of the body with this key, which is planned at its first call.
    fn shared_call(
        &mut self,
        key: BodyKey,
        arguments: Vec<Bindable<'a>>,
        span: &Span,
    ) -> Result<Node> {
        let mut passed = Vec::new();
        for (argument, key) in arguments.iter().zip(&key.arguments) {
            if let (Some(number), ArgumentKey::Passed { .. }) = (as_number_node(argument), key) {
                passed.push(self.rolled_once(number.clone())?);
            }
        }
        let body = match self.shared_bodies.get(&key) {
            Some(body) => body.clone(),
            None => {
                let body = self.shared_body(&key, arguments)?;
                self.shared_bodies.insert(key, body.clone());
                body
            }
        };
        let is_plain = body.node.as_number().is_some() || body.node.like_dice().is_some();
        if is_plain {
            return self.builder.node(body.node.op.clone(), span);
        }
        let call = CallPlan {
            arguments: body.parameters.into_iter().zip(passed).collect(),
            body: body.node,
        };
        self.builder.node(Op::Call(Box::new(call)), span)
    }

    /// Resolves the body for `key`, with a new variable for each argument that is passed.
    fn shared_body(
        &mut self,
        key: &BodyKey,
        mut arguments: Vec<Bindable<'a>>,
    ) -> Result<SharedBody> {
        let mut parameters = Vec::new();
        for (argument, key) in arguments.iter_mut().zip(&key.arguments) {
            if let (Some(number), ArgumentKey::Passed { .. }) = (as_number_node(argument), key) {
                let var = self.builder.new_var(number.estimate.for_parameter());
                parameters.push(var);
                *argument = Bindable::of(self.builder.node(Op::Var(var), &number.span)?);
            }
        }
        let definition = &self.context.rules.definitions[key.definition];
        let node = self.body_in_region(definition, arguments, &key.query)?;
        Ok(SharedBody { parameters, node })
    }

    /// The answer to a query about a definition's body, which is a region of its own.
    pub(super) fn body_in_region(
        &mut self,
        definition: &'a Definition,
        arguments: Vec<Bindable<'a>>,
        query: &QueryPlan,
    ) -> Result<Node> {
        let body = &definition.body;
        self.in_new_region(&body.span, |resolver| {
            resolver.in_body(definition, arguments, |resolver| {
                resolver.answer(body, query)
            })
        })
    }

    /// One use of a `fresh` argument. Each gets a node of its own, since the planner takes a node
    /// that two parts share for one that only one of them rolls.
    pub(super) fn fresh_roll(&mut self, body: &Node) -> Result<Node> {
        // The planner leaves such a node as it is, and the evaluator computes it once.
        let is_self_contained = body.free.is_empty() && body.rolls_dice && !body.has_lets;
        if is_self_contained || body.as_number().is_some() {
            return Ok(body.clone());
        }
        let call = CallPlan {
            arguments: Vec::new(),
            body: body.clone(),
        };
        self.builder.node(Op::Call(Box::new(call)), &body.span)
    }
}

/// The node, if the argument is rolled once and is no pool.
fn as_number_node<'n>(argument: &'n Bindable<'_>) -> Option<&'n Node> {
    match argument {
        Bindable::Known(NamedValue::Result(node)) | Bindable::Roll(node) if !node.is_pool() => {
            Some(node)
        }
        _ => None,
    }
}

/// The key of each argument. `None` if one is a named or `fresh` pool, so the call is inlined.
fn argument_keys(arguments: &[Bindable<'_>]) -> Option<Vec<ArgumentKey>> {
    let numbers = arguments.iter().filter_map(as_number_node);
    let argument_sets: f64 = numbers.map(|number| number.estimate.outcomes).product();
    let key = |argument: &Bindable<'_>| {
        if let Some(number) = as_number_node(argument) {
            let is_passed = number.as_number().is_none() && argument_sets <= MAX_ARGUMENT_SETS;
            return Some(if is_passed {
                ArgumentKey::Passed {
                    bits: number.estimate.bits(),
                    is_record: number.is_record(),
                }
            } else {
                ArgumentKey::Roll(number.id)
            });
        }
        match argument {
            Bindable::Roll(pool) => Some(ArgumentKey::Roll(pool.id)),
            Bindable::NumberedThrow(node) => Some(ArgumentKey::NumberedThrow(node.id)),
            Bindable::Known(NamedValue::Recipe(body)) => Some(ArgumentKey::Recipe(body.id)),
            Bindable::Known(_) => None,
        }
    };
    arguments.iter().map(key).collect()
}
