//! Finds the shape of every part of a roll, and refuses what does not fit together.
//!
//! A definition is checked once for each list of shapes that it is called with. A recursive call
//! gives what has been found so far, and the whole check is repeated until that no longer grows.

use std::collections::BTreeSet;

use rustc_hash::{FxHashMap, FxHashSet};

use super::Kinds;
use super::problem::KindProblem;
use super::shape::Shape;
use super::typos::Questions;
use crate::distribution::operator::Comparison;
use crate::error::{Error, Result};
use crate::notation::rules::Rules;
use crate::notation::tree::{
    Block, Call, Caseless, Expr, ExprKind, InfixOp, Match, Span, UnaryOp, ValueRange,
};
use crate::stack::with_enough_stack;

/// How many parts of expressions may be visited: a fraction of a second.
const MAX_VISITS: usize = 1_000_000;

/// What the members of an expression can be. Anything but a pool is one member.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct Members {
    pub(super) shape: Shape,
    /// False if there is exactly one.
    pub(super) may_be_several: bool,
    /// Whether they may come from a parameter, and so be others in another roll.
    pub(super) is_of_parameter: bool,
}

impl Members {
    pub(super) fn one(shape: Shape) -> Self {
        Self {
            shape,
            may_be_several: false,
            is_of_parameter: false,
        }
    }
}

/// A definition's index, with the members of its arguments.
type Case = (usize, Vec<Members>);

pub(super) struct Checker<'a> {
    rules: &'a Rules,
    pub(super) kinds: &'a Kinds,
    /// Innermost last.
    scope: Vec<(&'a str, Members)>,
    results: FxHashMap<Case, Members>,
    /// These two are for the present pass.
    checked: FxHashSet<Case>,
    has_grown: bool,
    name_tests: Questions<'a>,
    field_reads: Questions<'a>,
    match_subjects: FxHashMap<Span, Shape>,
    visits: usize,
}

impl<'a> Checker<'a> {
    /// `kinds` has only the vocabularies, and the result has all but those.
    pub(super) fn check(roll: &'a Expr, rules: &'a Rules, kinds: &'a Kinds) -> Result<Kinds> {
        let mut checker = Self {
            rules,
            kinds,
            scope: Vec::new(),
            results: FxHashMap::default(),
            checked: FxHashSet::default(),
            has_grown: true,
            name_tests: Questions::default(),
            field_reads: Questions::default(),
            match_subjects: FxHashMap::default(),
            visits: 0,
        };
        let mut shape = Shape::Never;
        while std::mem::take(&mut checker.has_grown) {
            checker.checked.clear();
            shape = checker.value(roll)?.shape;
        }
        checker.refuse_typos()?;
        Ok(Kinds {
            shape,
            recursive_records: checker.recursive_records()?,
            match_subjects: checker.match_subjects,
            ..Kinds::default()
        })
    }

    fn refuse_typos(&self) -> Result<()> {
        if let Some((word, possible)) = self.name_tests.first_typo(&self.kinds.names, '"') {
            let name = word.spelling.clone();
            return Err(
                Error::from(KindProblem::ImpossibleName { name, possible }).at(word.span.clone())
            );
        }
        if let Some((word, possible)) = self.field_reads.first_typo(&self.kinds.fields, '`') {
            let name = word.spelling.clone();
            return Err(
                Error::from(KindProblem::ImpossibleField { name, possible }).at(word.span.clone())
            );
        }
        Ok(())
    }

    fn recursive_records(&self) -> Result<BTreeSet<usize>> {
        let giving = |is_wanted: fn(&Shape) -> bool| -> BTreeSet<usize> {
            let cases = self
                .checked
                .iter()
                .filter(|case| is_wanted(&self.results[case].shape));
            let indices = cases.map(|&(index, _)| index);
            indices
                .filter(|&index| self.rules.definitions[index].summary.is_recursive)
                .collect()
        };
        let records = giving(|shape| matches!(shape, Shape::Record(_)));
        let others = giving(|shape| matches!(shape, Shape::Number | Shape::Name(_)));
        if let Some(&index) = records.intersection(&others).next() {
            let definition = &self.rules.definitions[index];
            let problem = KindProblem::MixedRecursion(definition.name.clone());
            return Err(Error::from(problem).at(definition.name_span.clone()));
        }
        Ok(records)
    }

    /// The expression as one outcome: a pool gives its total.
    pub(super) fn value(&mut self, expr: &'a Expr) -> Result<Members> {
        let members = self.members(expr)?;
        self.total(members).map_err(at(expr))
    }

    fn total(&self, members: Members) -> Result<Members, KindProblem> {
        match &members.shape {
            _ if !members.may_be_several => {}
            Shape::Name(_) => return Err(KindProblem::TotalOfNames),
            shape => shape.expect_arithmetic(&self.kinds.fields)?,
        }
        Ok(Members {
            may_be_several: false,
            ..members
        })
    }

    /// Each must give a number. Returns what a number that is made of them is.
    pub(super) fn numbers(&mut self, exprs: impl IntoIterator<Item = &'a Expr>) -> Result<Members> {
        for expr in exprs {
            let value = self.value(expr)?;
            self.expect_numbers(&value, expr)?;
        }
        Ok(Members::one(Shape::Number))
    }

    pub(super) fn members(&mut self, expr: &'a Expr) -> Result<Members> {
        self.visits += 1;
        if self.visits > MAX_VISITS {
            return Err(KindProblem::TooManyCases.into());
        }
        let members = with_enough_stack(|| self.members_by_kind(expr))?;
        match expr.kind {
            ExprKind::If(_) | ExprKind::Block(_) if !expr.keeps_members => {
                self.total(members).map_err(at(expr))
            }
            _ => Ok(members),
        }
    }

    fn members_by_kind(&mut self, expr: &'a Expr) -> Result<Members> {
        match &expr.kind {
            ExprKind::Number(0) => Ok(Members::one(Shape::Zero)),
            ExprKind::Quoted(name) => {
                let names = BTreeSet::from([self.kinds.names.index_of(name)]);
                Ok(Members::one(Shape::Name(names)))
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
                value
                    .shape
                    .expect_arithmetic(&self.kinds.fields)
                    .map_err(at(operand))?;
                Ok(value)
            }
            ExprKind::Chain(first, rest) => self.chain(first, rest),
            ExprKind::In(subject, values) => {
                let members = self.value(subject)?;
                self.check_values(subject, &members, values)?;
                Ok(Members::one(Shape::Number))
            }
            ExprKind::If(parts) => {
                self.numbers([&parts[0]])?;
                self.any_of(expr.results(), Self::members)
            }
            ExprKind::Match(matched) => {
                self.check_arms(matched, &expr.span)?;
                self.any_of(expr.results(), Self::members)
            }
            ExprKind::BestMean(_, options) => self.any_of(options, Self::pool_of_numbers),
            ExprKind::Block(block) => self.block(block),
            ExprKind::Pool(pool) => self.pool(pool, expr),
            ExprKind::PoolCall(pool, call) => self.pool_call(pool, call),
            ExprKind::Beats(pools) => {
                self.any_of(&**pools, Self::pool_of_numbers)?;
                Ok(Members::one(Shape::Number))
            }
            ExprKind::Number(_)
            | ExprKind::Knob(_)
            | ExprKind::Unary(UnaryOp::Not | UnaryOp::Abs, _)
            | ExprKind::Power(_)
            | ExprKind::Extreme(..)
            | ExprKind::Rounded(..)
            | ExprKind::Rounds(_) => self.numbers(expr.children()),
        }
    }

    /// What is one of these, each of which `check` is given.
    pub(super) fn any_of(
        &mut self,
        alternatives: impl IntoIterator<Item = &'a Expr>,
        check: impl Fn(&mut Self, &'a Expr) -> Result<Members>,
    ) -> Result<Members> {
        let mut all = Members::one(Shape::Never);
        for alternative in alternatives {
            let members = check(self, alternative)?;
            all = self.either(all, members).map_err(at(alternative))?;
        }
        Ok(all)
    }

    fn either(&self, first: Members, second: Members) -> Result<Members, KindProblem> {
        Ok(Members {
            may_be_several: first.may_be_several || second.may_be_several,
            is_of_parameter: first.is_of_parameter || second.is_of_parameter,
            shape: first.shape.or(second.shape, &self.kinds.fields)?,
        })
    }

    fn record(&mut self, fields: &'a [(Caseless, Expr)]) -> Result<Members> {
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
            shapes.push((self.kinds.fields.index_of(name), shape));
        }
        Ok(Members {
            is_of_parameter,
            ..Members::one(Shape::Record(shapes))
        })
    }

    fn field(&mut self, record: &'a Expr, name: &'a Caseless) -> Result<Members> {
        let members = self.members(record)?;
        match &members.shape {
            Shape::Never => return Ok(members),
            Shape::Zero | Shape::Record(_) => {}
            other => return Err(at(record)(KindProblem::NoFields(other.plural()))),
        }
        let possible = members.shape.fields().iter().map(|&(index, _)| index);
        self.field_reads
            .add(name, possible, members.is_of_parameter);
        let shape = members.shape.field(self.kinds.fields.index_of(name));
        Ok(Members {
            shape: shape.cloned().unwrap_or(Shape::Zero),
            ..members
        })
    }

    fn chain(&mut self, first: &'a Expr, rest: &'a [(InfixOp, Expr)]) -> Result<Members> {
        if let [(InfixOp::Compare(comparison), second)] = rest {
            let members = self.value(first)?;
            self.check_comparison(first, &members, *comparison, second)?;
            return Ok(Members::one(Shape::Number));
        }
        let fields = &self.kinds.fields;
        let mut result = self.value(first)?;
        for (operator, operand) in rest {
            let right = self.value(operand)?;
            result.is_of_parameter |= right.is_of_parameter;
            let left = result.shape;
            let shape = match operator {
                InfixOp::Plus => left.plus(right.shape, fields),
                InfixOp::Minus => right
                    .shape
                    .expect_arithmetic(fields)
                    .and_then(|()| left.plus(right.shape, fields)),
                InfixOp::Times => left.times(right.shape, fields),
                _ => left
                    .expect_number(fields)
                    .and(right.shape.expect_number(fields))
                    .map(|()| Shape::Number),
            };
            result.shape = shape
                .map_err(|problem| Error::from(problem).at(first.span.start..operand.span.end))?;
        }
        Ok(result)
    }

    /// For a test of `members`, which are those of the `subject`, against a target.
    pub(super) fn check_comparison(
        &mut self,
        subject: &'a Expr,
        members: &Members,
        comparison: Comparison,
        target: &'a Expr,
    ) -> Result<()> {
        if !matches!(comparison, Comparison::Equal | Comparison::NotEqual) {
            self.expect_numbers(members, subject)?;
        }
        let value = self.value(target)?;
        self.check_equality(subject, members, target, &value)
    }

    /// Each expression comes with its members.
    pub(super) fn check_equality(
        &mut self,
        subject: &'a Expr,
        members: &Members,
        target: &'a Expr,
        value: &Members,
    ) -> Result<()> {
        members
            .shape
            .expect_comparable(&value.shape)
            .map_err(at(target))?;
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

    /// Notes the names that are written in a target, for an operand of this shape.
    fn add_name_tests(&mut self, target: &'a Expr, operand: &Shape, is_of_parameter: bool) {
        match (&target.kind, operand) {
            (ExprKind::Quoted(name), Shape::Name(possible)) => {
                self.name_tests
                    .add(name, possible.iter().copied(), is_of_parameter);
            }
            (ExprKind::Record(fields), Shape::Record(possible)) => {
                for (name, value) in fields {
                    self.field_reads.add(
                        name,
                        possible.iter().map(|&(index, _)| index),
                        is_of_parameter,
                    );
                    if let Some(field) = operand.field(self.kinds.fields.index_of(name)) {
                        self.add_name_tests(value, field, is_of_parameter);
                    }
                }
            }
            _ => {}
        }
    }

    /// As [`Self::check_comparison`], for a set of values.
    pub(super) fn check_values(
        &mut self,
        subject: &'a Expr,
        members: &Members,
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

    fn check_arms(&mut self, matched: &'a Match, span: &Span) -> Result<()> {
        let members = self.value(&matched.subject)?;
        for arm in &matched.arms {
            self.check_values(&matched.subject, &members, &arm.values)?;
        }
        self.match_subjects.insert(span.clone(), members.shape);
        Ok(())
    }

    fn block(&mut self, block: &'a Block) -> Result<Members> {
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

    fn call(&mut self, call: &'a Call, expr: &Expr) -> Result<Members> {
        let mut arguments = Vec::new();
        for argument in &call.arguments {
            arguments.push(self.members(argument)?);
        }
        let case = (call.definition, arguments);
        if self.checked.insert(case.clone()) {
            self.check_case(&case)
                .map_err(|error| error.in_call(expr.span.clone()))?;
        }
        let result = self.results[&case].clone();
        // What the body takes from its parameters is the caller's own.
        let passes_parameter = case.1.iter().any(|argument| argument.is_of_parameter);
        Ok(Members {
            is_of_parameter: passes_parameter && result.is_of_parameter,
            ..result
        })
    }

    fn check_case(&mut self, case: &Case) -> Result<()> {
        let definition = &self.rules.definitions[case.0];
        let earlier = self
            .results
            .entry(case.clone())
            .or_insert(Members::one(Shape::Never))
            .clone();
        let parameters = definition.parameters.iter().zip(&case.1);
        let scope = parameters.map(|(parameter, argument)| {
            let members = Members {
                is_of_parameter: true,
                ..argument.clone()
            };
            (parameter.name.as_str(), members)
        });
        let outer = std::mem::replace(&mut self.scope, scope.collect());
        let found = self.members(&definition.body)?;
        self.scope = outer;
        let result = self
            .either(earlier.clone(), found)
            .map_err(at(&definition.body))?;
        self.has_grown |= definition.summary.is_recursive && result != earlier;
        self.results.insert(case.clone(), result);
        Ok(())
    }
}

/// Turns a problem into an error about the expression.
pub(super) fn at(expr: &Expr) -> impl Fn(KindProblem) -> Error {
    |problem| Error::from(problem).at(expr.span.clone())
}
