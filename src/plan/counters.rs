//! Makes a reward of a parameter that only counts, such as the number of rounds so far.
//!
//! If `n` decides nothing, and every result is `n` plus something, then `f(x, n + 1)` equals
//! `n + 1 + f(x, 0)`. Calls that differ only in `n` so become one state of the chain.

use super::FunctionPlan;
use super::graph::Builder;
use super::node::{Node, Op, RecordOp, Recur, Var};
use super::step_fields;
use super::traversal::{Rewriter, rewrite_in_place, walk};
use crate::distribution::operator::BinaryOp;
use crate::error::Result;

/// The part of a function's results that a counter is added to.
#[derive(Clone, Copy, PartialEq)]
enum CountedPart {
    Whole,
    Field(usize),
}

/// A parameter of the function with the index `function`, at `position` among its parameters.
#[derive(Clone, Copy)]
struct Counter {
    function: usize,
    position: usize,
    var: Var,
}

/// Rewrites the calls by which the function at `index` hands on a counter. Its body must be as
/// `resolve` made it.
pub(super) fn make_rewards(
    function: &mut FunctionPlan,
    index: usize,
    builder: &mut Builder<'_>,
) -> Result<()> {
    for (position, &var) in function.parameters.iter().enumerate() {
        let counter = Counter {
            function: index,
            position,
            var,
        };
        if let Some(part) = counter.counted_part(&function.body) {
            let hands_on = |node: &Node| node.recurses && node.reads(var);
            rewrite_in_place(
                [&mut function.body],
                builder,
                hands_on,
                |rewriter, node| match &node.op {
                    Op::Recur(recur) => counter.as_reward(recur, node, part, rewriter),
                    _ => rewriter.rewrite_inputs(node),
                },
            )?;
        }
    }
    Ok(())
}

impl Counter {
    /// The part of every result that the parameter is added to. `None` if it has any other use, or
    /// if no call adds to it.
    fn counted_part(self, body: &Node) -> Option<CountedPart> {
        let reads = |node: &Node| node.reads(self.var);
        let mut parts = Vec::new();
        let mut is_counted_up = false;
        walk([body], |node| {
            match &node.op {
                Op::Unmatched(subject) if !reads(subject) => {}
                Op::If(condition, then, otherwise) if !reads(condition) => {
                    return vec![then, otherwise];
                }
                Op::Let { lets, body } if !lets.iter().any(|binding| reads(&binding.value)) => {
                    return vec![body];
                }
                Op::Recur(recur) => match self.handed_on(recur) {
                    Some(argument) => is_counted_up |= !matches!(argument.op, Op::Var(_)),
                    None => parts.push(None),
                },
                Op::Record(RecordOp::New(fields)) => parts.push(self.counted_field(fields)),
                Op::Var(var) => parts.push((*var == self.var).then_some(CountedPart::Whole)),
                _ => match self.term_that_reads(node, true) {
                    Some(term) => return vec![term],
                    None => parts.push(None),
                },
            }
            Vec::new()
        });
        let first = (*parts.first()?)?;
        (is_counted_up && parts.iter().all(|part| *part == Some(first))).then_some(first)
    }

    /// The call's argument for the counter, if that only adds to it and no other argument reads it.
    fn handed_on(self, recur: &Recur) -> Option<&Node> {
        let mut arguments = recur.arguments().enumerate();
        let (position, argument) = arguments.find(|(_, argument)| argument.reads(self.var))?;
        let is_handed_on = recur.function == self.function
            && position == self.position
            && !arguments.any(|(_, other)| other.reads(self.var))
            && !argument.recurses
            // A counter that also goes down may have few values, and then an exact result.
            && self.is_counter_plus_something(argument, false);
        is_handed_on.then_some(argument)
    }

    /// The one field that reads the counter, if it is the counter plus something.
    fn counted_field(self, fields: &[(usize, Node)]) -> Option<CountedPart> {
        let mut readers = fields.iter().filter(|(_, value)| value.reads(self.var));
        let (field, value) = readers.next()?;
        let is_counted = readers.next().is_none() && self.is_counter_plus_something(value, true);
        is_counted.then_some(CountedPart::Field(*field))
    }

    fn is_counter_plus_something(self, mut node: &Node, may_subtract: bool) -> bool {
        while let Some(term) = self.term_that_reads(node, may_subtract) {
            node = term;
        }
        node.op == Op::Var(self.var)
    }

    /// The added term that reads the counter, if `node` is a sum and its other term does not.
    fn term_that_reads(self, node: &Node, may_subtract: bool) -> Option<&Node> {
        let (left, right) = match &node.op {
            Op::Binary(BinaryOp::Add, left, right) | Op::Record(RecordOp::Sum(left, right)) => {
                (left, right)
            }
            Op::Binary(BinaryOp::Subtract, left, right)
                if may_subtract && !right.reads(self.var) =>
            {
                (left, right)
            }
            _ => return None,
        };
        match (left.reads(self.var), right.reads(self.var)) {
            (true, false) => Some(left),
            (false, true) => Some(right),
            _ => None,
        }
    }

    /// The call `node` with 0 for the counter, plus the argument that it had for it.
    fn as_reward(
        self,
        recur: &Recur,
        node: &Node,
        part: CountedPart,
        rewriter: &mut Rewriter<'_, '_>,
    ) -> Result<Node> {
        let (builder, span) = (&mut *rewriter.builder, &node.span);
        let mut fields = recur.fields().to_vec();
        let own_field = step_fields::FIRST_ARGUMENT + self.position;
        let (_, argument) = (fields.iter_mut())
            .find(|(field, _)| *field == own_field)
            .expect("a call has an argument for each parameter");
        let count = std::mem::replace(argument, builder.node(Op::Number(0), span)?);
        let from_zero = Recur {
            call: builder.node(Op::Record(RecordOp::New(fields)), span)?,
            ..recur.clone()
        };
        let from_zero = builder.node(Op::Recur(from_zero), span)?;
        let sum = match part {
            CountedPart::Whole if !recur.is_record => Op::Binary(BinaryOp::Add, count, from_zero),
            CountedPart::Whole => Op::Record(RecordOp::Sum(count, from_zero)),
            CountedPart::Field(field) => {
                let reward = builder.node(Op::Record(RecordOp::New(vec![(field, count)])), span)?;
                Op::Record(RecordOp::Sum(reward, from_zero))
            }
        };
        builder.node(sum, span)
    }
}
