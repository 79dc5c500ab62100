//! Records, their arithmetic, and the totals of pools of them.

use super::Resolver;
use crate::distribution::operator::BinaryOp;
use crate::distribution::pool::Reading;
use crate::error::Result;
use crate::notation::tree::{Caseless, Expr, Span};
use crate::plan::node::{Node, Op, RecordOp};
use crate::plan::query::{QueryPlan, SelectionPlan};

impl<'a> Resolver<'a, '_> {
    pub(super) fn record(&mut self, fields: &'a [(Caseless, Expr)], span: &Span) -> Result<Node> {
        let mut values = Vec::new();
        for (name, value) in fields {
            let field = self.context.kinds.fields.index_of(name);
            values.push((field, self.number(value)?));
        }
        self.builder.node(Op::Record(RecordOp::New(values)), span)
    }

    /// Applies an operator to two operands, of which at least one is a record.
    pub(super) fn record_arithmetic(
        &mut self,
        op: BinaryOp,
        left: Node,
        right: Node,
        span: &Span,
    ) -> Result<Node> {
        let record_op = match op {
            BinaryOp::Add => RecordOp::Sum(left, right),
            BinaryOp::Subtract => {
                let negated = RecordOp::Scaled(right, self.constant(-1, span)?);
                RecordOp::Sum(left, self.builder.node(Op::Record(negated), span)?)
            }
            BinaryOp::Multiply if left.is_record() => RecordOp::Scaled(left, right),
            BinaryOp::Multiply => RecordOp::Scaled(right, left),
            _ => unreachable!("other arithmetic on records is refused"),
        };
        self.builder.node(Op::Record(record_op), span)
    }

    /// The record of the totals of the fields, if the query adds up records. Those totals are asked
    /// of one throw, and so are packed into one sum where that is cheaper.
    pub(super) fn total_of_records(
        &mut self,
        subject: &Node,
        query: &QueryPlan,
        span: &Span,
    ) -> Result<Option<Node>> {
        let selection = &query.selection;
        let adds_records =
            query.reading == Reading::TOTAL && selection.has_records(subject.estimate.records);
        let is_one_member = matches!(&subject.op, Op::Pool(pool) if pool.is_one_member());
        if !adds_records || (is_one_member && *query == QueryPlan::TOTAL) {
            return Ok(None);
        }
        // Several pools are variables already, and so is the number of a recalled throw.
        let pool = if subject.rolls_dice {
            self.rolled_once(subject.clone())?
        } else {
            subject.clone()
        };
        let mut totals = Vec::new();
        for field in 0..self.context.kinds.fields.len() {
            let query = query.of(SelectionPlan::Field(Box::new(selection.clone()), field));
            totals.push((field, self.ask(pool.clone(), &query, span)?));
        }
        let record = Op::Record(RecordOp::New(totals));
        self.builder.node(record, span).map(Some)
    }
}
