//! Finds the shape of every part of a roll, and refuses what does not fit together.

use std::collections::BTreeSet;

use rustc_hash::FxHashMap;

use super::Kinds;
use super::calls::CallCases;
use super::problem::KindProblem;
use super::shape::Shape;
use super::typos::WordUses;
use super::vocabulary::Vocabulary;
use crate::error::{Error, Result};
use crate::notation::rules::Rules;
use crate::notation::tree::{Block, Caseless, Expr, ExprKind, InfixOp, Span, UnaryOp, ValueRange};
use crate::stack::with_enough_stack;

/// How many parts of expressions may be visited: a fraction of a second.
const MAX_VISITS: usize = 1_000_000;

/// What the members of an expression can be. Anything but a pool is one member.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct MemberShape {
    pub(super) shape: Shape,
    /// Whether there may be any number of members but one.
    pub(super) may_be_several: bool,
    /// Whether the members may come from a parameter, and so be others in another roll.
    pub(super) is_of_parameter: bool,
}

impl MemberShape {
    pub(super) fn one(shape: Shape) -> Self {
        Self {
            shape,
            may_be_several: false,
            is_of_parameter: false,
        }
    }
}

pub(super) struct Checker<'a> {
    pub(super) rules: &'a Rules,
    pub(super) names: Vocabulary,
    pub(super) fields: Vocabulary,
    /// The names that are bound, innermost last.
    pub(super) scope: Vec<(&'a str, MemberShape)>,
    pub(super) cases: CallCases,
    pub(super) name_tests: WordUses<'a>,
    pub(super) field_reads: WordUses<'a>,
    pub(super) match_subjects: FxHashMap<Span, Shape>,
    visits: usize,
}

impl<'a> Checker<'a> {
    /// Checks a roll. The vocabularies are those of the roll and of the definitions that it uses.
    pub(super) fn check(
        roll: &'a Expr,
        rules: &'a Rules,
        names: Vocabulary,
        fields: Vocabulary,
    ) -> Result<Kinds> {
        let mut checker = Self {
            rules,
            names,
            fields,
            scope: Vec::new(),
            cases: CallCases::default(),
            name_tests: WordUses::default(),
            field_reads: WordUses::default(),
            match_subjects: FxHashMap::default(),
            visits: 0,
        };
        let shape = loop {
            checker.cases.start_pass();
            let shape = checker.value(roll)?.shape;
            if !checker.cases.has_grown {
                break shape;
            }
        };
        checker.refuse_typos()?;
        Ok(Kinds {
            shape,
            recursive_records: checker.recursive_records()?,
            names: checker.names,
            fields: checker.fields,
            match_subjects: checker.match_subjects,
        })
    }

    /// Refuses a test for a name, or a read of a field, that looks like a typo.
    fn refuse_typos(&self) -> Result<()> {
        if let Some((word, possible)) = self.name_tests.first_typo(&self.names, '"') {
            let name = word.spelling.clone();
            return Err(
                Error::from(KindProblem::ImpossibleName { name, possible }).at(word.span.clone())
            );
        }
        if let Some((word, possible)) = self.field_reads.first_typo(&self.fields, '`') {
            let name = word.spelling.clone();
            return Err(
                Error::from(KindProblem::ImpossibleField { name, possible }).at(word.span.clone())
            );
        }
        Ok(())
    }

    /// The expression as one outcome: a pool gives its total.
    pub(super) fn value(&mut self, expr: &'a Expr) -> Result<MemberShape> {
        let members = self.members(expr)?;
        self.total(members).map_err(at(expr))
    }

    /// The shape of the sum of the `members`. Refuses several that cannot be added up.
    fn total(&self, members: MemberShape) -> Result<MemberShape, KindProblem> {
        match &members.shape {
            _ if !members.may_be_several => return Ok(members),
            Shape::Name(_) => return Err(KindProblem::TotalOfNames),
            shape => shape.expect_arithmetic(&self.fields)?,
        }
        Ok(MemberShape {
            shape: members.shape.counted(),
            may_be_several: false,
            ..members
        })
    }

    /// Checks that each expression gives a number. Returns the shape of a number that is made of
    /// them.
    pub(super) fn numbers(
        &mut self,
        exprs: impl IntoIterator<Item = &'a Expr>,
    ) -> Result<MemberShape> {
        for expr in exprs {
            let value = self.value(expr)?;
            self.expect_numbers(&value, expr)?;
        }
        Ok(MemberShape::one(Shape::Number))
    }

    pub(super) fn expect_numbers(&self, members: &MemberShape, expr: &Expr) -> Result<()> {
        members.shape.expect_number(&self.fields).map_err(at(expr))
    }

    /// Checks an expression, and returns what its members can be.
    pub(super) fn members(&mut self, expr: &'a Expr) -> Result<MemberShape> {
        self.visits += 1;
        if self.visits > MAX_VISITS {
            return Err(KindProblem::TooManyCases.into());
        }
        with_enough_stack(|| self.members_by_kind(expr))
    }

    fn members_by_kind(&mut self, expr: &'a Expr) -> Result<MemberShape> {
        match &expr.kind {
            ExprKind::Number(0) => Ok(MemberShape::one(Shape::Zero)),
            ExprKind::Quoted(name) => {
                let names = BTreeSet::from([self.names.index_of(name)]);
                Ok(MemberShape::one(Shape::Name(names)))
            }
            ExprKind::Name(name) => {
                let found = self.scope.iter().rfind(|(bound, _)| bound == name);
                Ok(found.expect("the parser refuses unknown names").1.clone())
            }
            ExprKind::Record(fields) => self.record(fields),
            ExprKind::Field(record, name) => self.field(record, name),
            ExprKind::Call(call) => self.call(call, expr),
            ExprKind::Unary(UnaryOp::Plus | UnaryOp::Minus, operand) => {
                let value = self.value(operand)?;
                let checked = value.shape.expect_arithmetic(&self.fields);
                checked.map_err(at(operand))?;
                let shape = value.shape.counted();
                Ok(MemberShape { shape, ..value })
            }
            ExprKind::Chain(first, rest) => self.chain(first, rest),
            ExprKind::In(subject, values) => {
                let members = self.value(subject)?;
                self.check_values(subject, &members, values)?;
                Ok(MemberShape::one(Shape::TrueOrFalse))
            }
            ExprKind::If(parts) => {
                self.numbers([&parts[0]])?;
                self.any_of(expr.results(), Self::members)
            }
            ExprKind::Match(matched) => {
                self.check_arms(matched, &expr.span)?;
                self.any_of(expr.results(), Self::members)
            }
            ExprKind::Block(block) => self.block(block),
            ExprKind::Pool(pool) => self.pool(pool, expr),
            ExprKind::Builtin(call) => self.builtin_call(call),
            ExprKind::EachOf(values) => {
                let ranges = values
                    .iter()
                    .filter(|it| matches!(it, ValueRange::Between(..)));
                self.numbers(ranges.flat_map(ValueRange::ends).flatten())?;
                self.any_of(expr.children(), Self::value)
            }
            ExprKind::Knob(name) if self.rules.is_switch(name) => {
                Ok(MemberShape::one(Shape::TrueOrFalse))
            }
            ExprKind::Truth(_) | ExprKind::Unary(UnaryOp::Not, _) => {
                self.numbers(expr.children())?;
                Ok(MemberShape::one(Shape::TrueOrFalse))
            }
            ExprKind::Number(_)
            | ExprKind::Knob(_)
            | ExprKind::Unary(UnaryOp::Abs, _)
            | ExprKind::Power(_)
            | ExprKind::Extreme(..)
            | ExprKind::Rounded(..) => self.numbers(expr.children()),
        }
    }

    /// What a choice among the `alternatives` can be, where `check` finds that for each one.
    pub(super) fn any_of(
        &mut self,
        alternatives: impl IntoIterator<Item = &'a Expr>,
        check: impl Fn(&mut Self, &'a Expr) -> Result<MemberShape>,
    ) -> Result<MemberShape> {
        let mut all = MemberShape::one(Shape::Never);
        for alternative in alternatives {
            let members = check(self, alternative)?;
            all = self.either(all, members).map_err(at(alternative))?;
        }
        Ok(all)
    }

    /// What a choice between `first` and `second` can be. Refuses a mix of kinds.
    pub(super) fn either(
        &self,
        first: MemberShape,
        second: MemberShape,
    ) -> Result<MemberShape, KindProblem> {
        Ok(MemberShape {
            may_be_several: first.may_be_several || second.may_be_several,
            is_of_parameter: first.is_of_parameter || second.is_of_parameter,
            shape: first.shape.or(second.shape, &self.fields)?,
        })
    }

    fn record(&mut self, fields: &'a [(Caseless, Expr)]) -> Result<MemberShape> {
        let mut shapes = Vec::new();
        let mut is_of_parameter = false;
        for (name, expr) in fields {
            let value = self.value(expr)?;
            is_of_parameter |= value.is_of_parameter;
            let shape = match value.shape {
                Shape::Record(_) => return Err(at(expr)(KindProblem::NestedRecord)),
                Shape::Never => return Ok(value),
                Shape::Zero => Shape::Number,
                shape => shape,
            };
            shapes.push((self.fields.index_of(name), shape));
        }
        Ok(MemberShape {
            is_of_parameter,
            ..MemberShape::one(Shape::Record(shapes))
        })
    }

    /// Checks `record.name`, and returns what that field can be.
    fn field(&mut self, record: &'a Expr, name: &'a Caseless) -> Result<MemberShape> {
        let members = self.members(record)?;
        match &members.shape {
            Shape::Never => return Ok(members),
            Shape::Zero | Shape::Record(_) => {}
            other => return Err(at(record)(KindProblem::NoFields(other.plural()))),
        }
        let possible = members.shape.fields().iter().map(|&(index, _)| index);
        self.field_reads
            .add(name, possible, members.is_of_parameter);
        let shape = members.shape.field(self.fields.index_of(name));
        Ok(MemberShape {
            shape: shape.cloned().unwrap_or(Shape::Zero),
            ..members
        })
    }

    fn chain(&mut self, first: &'a Expr, rest: &'a [(InfixOp, Expr)]) -> Result<MemberShape> {
        if let [(InfixOp::Compare(comparison), second)] = rest {
            let members = self.value(first)?;
            self.check_comparison(first, &members, *comparison, second)?;
            return Ok(MemberShape::one(Shape::TrueOrFalse));
        }
        let mut result = self.value(first)?;
        for (operator, operand) in rest {
            let right = self.value(operand)?;
            result.is_of_parameter |= right.is_of_parameter;
            let left = result.shape;
            let fields = &self.fields;
            let shape = match operator {
                InfixOp::Plus => left.plus(right.shape, fields),
                InfixOp::Minus => right
                    .shape
                    .expect_arithmetic(fields)
                    .and_then(|()| left.plus(right.shape.counted(), fields)),
                InfixOp::Times => left.times(right.shape, fields),
                _ => left
                    .expect_number(fields)
                    .and(right.shape.expect_number(fields))
                    .map(|()| match operator {
                        InfixOp::And | InfixOp::Or => Shape::TrueOrFalse,
                        _ => Shape::Number,
                    }),
            };
            result.shape = shape
                .map_err(|problem| Error::from(problem).at(first.span.start..operand.span.end))?;
        }
        Ok(result)
    }

    fn block(&mut self, block: &'a Block) -> Result<MemberShape> {
        let outer_names = self.scope.len();
        for binding in &block.lets {
            let members = self.members(&binding.value)?;
            self.scope.push((&binding.name, members));
        }
        self.numbers(&block.given)?;
        let members = self.members(&block.body)?;
        self.scope.truncate(outer_names);
        Ok(members)
    }
}

/// Turns a problem into an error about the expression.
pub(super) fn at(expr: &Expr) -> impl Fn(KindProblem) -> Error {
    |problem| Error::from(problem).at(expr.span.clone())
}
