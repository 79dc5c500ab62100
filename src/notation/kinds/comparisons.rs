//! The kinds of comparisons, of `in`, and of the arms of a `match`.

use super::checker::{Checker, MemberShape, at};
use super::shape::Shape;
use crate::distribution::operator::Comparison;
use crate::error::Result;
use crate::notation::tree::{Expr, ExprKind, Match, Span, ValueRange};

impl<'a> Checker<'a> {
    /// Checks a comparison of `subject`, which has `members`, with `target`.
    pub(super) fn check_comparison(
        &mut self,
        subject: &'a Expr,
        members: &MemberShape,
        comparison: Comparison,
        target: &'a Expr,
    ) -> Result<()> {
        if !matches!(comparison, Comparison::Equal | Comparison::NotEqual) {
            self.expect_numbers(members, subject)?;
        }
        let value = self.value(target)?;
        self.check_equality(subject, members, target, &value)
    }

    /// Checks that `subject`, which has `members`, can equal `target`, which has `value`.
    pub(super) fn check_equality(
        &mut self,
        subject: &'a Expr,
        members: &MemberShape,
        target: &'a Expr,
        value: &MemberShape,
    ) -> Result<()> {
        let checked = members.shape.expect_comparable(&value.shape);
        checked.map_err(at(target))?;
        match (&subject.kind, &target.kind) {
            // Whoever writes both names sees that they differ.
            (ExprKind::Quoted(_), ExprKind::Quoted(_)) => {}
            (ExprKind::Quoted(_), _) => {
                self.add_name_tests(subject, &value.shape, value.is_of_parameter)
            }
            _ => self.add_name_tests(target, &members.shape, members.is_of_parameter),
        }
        Ok(())
    }

    /// Records the names and fields in `target`, which is compared with `operand`, to find typos.
    fn add_name_tests(&mut self, target: &'a Expr, operand: &Shape, is_of_parameter: bool) {
        match (&target.kind, operand) {
            (ExprKind::Quoted(name), Shape::Name(possible)) => {
                self.name_tests
                    .add(name, possible.iter().copied(), is_of_parameter);
            }
            (ExprKind::Record(fields), Shape::Record(possible)) => {
                for (name, value) in fields {
                    let indices = possible.iter().map(|&(index, _)| index);
                    self.field_reads.add(name, indices, is_of_parameter);
                    if let Some(field) = operand.field(self.fields.index_of(name)) {
                        self.add_name_tests(value, field, is_of_parameter);
                    }
                }
            }
            _ => {}
        }
    }

    /// Checks a test of `members`, which are those of the `subject`, against a set of values.
    pub(super) fn check_values(
        &mut self,
        subject: &'a Expr,
        members: &MemberShape,
        values: &'a [ValueRange],
    ) -> Result<()> {
        for range in values {
            let comparison = match range {
                ValueRange::Single(_) => Comparison::Equal,
                ValueRange::Between(..) => Comparison::AtLeast,
            };
            for end in range.ends().into_iter().flatten() {
                self.check_comparison(subject, members, comparison, end)?;
            }
        }
        Ok(())
    }

    /// Checks the arms' values against the subject, and records its shape under `span`.
    pub(super) fn check_arms(&mut self, matched: &'a Match, span: &Span) -> Result<()> {
        let members = self.value(&matched.subject)?;
        for arm in &matched.arms {
            self.check_values(&matched.subject, &members, &arm.values)?;
        }
        self.match_subjects.insert(span.clone(), members.shape);
        Ok(())
    }
}
