//! Follows dice through names, parameters and definitions, to the places that read their members.

use rustc_hash::FxHashMap;

use super::Suspects;
use crate::notation::pool_uses;
use crate::notation::tree::{
    Block, Call, Expr, ExprKind, PoolExpr, PoolSource, Precedence, UnaryOp,
};
use crate::stack::with_enough_stack;

/// How many dice a result is made of.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum HowManyDice {
    /// No dice. A count of successes and a comparison have none either.
    #[default]
    None,
    One,
    Several,
}

/// What the text tells of an expression as a pool.
#[derive(Clone, Copy, Default)]
pub(super) struct PoolFacts {
    pub(super) dice: HowManyDice,
    /// The most members. `None` if a knob, a parameter or the dice decide that.
    pub(super) members: Option<i64>,
    /// Whether a `for` or a `--for` has a say in `members`.
    pub(super) reads_setting: bool,
    /// Whether the expression has dice in one branch, and none in another.
    pub(super) may_lack_dice: bool,
    /// Whether the expression is a literal or knob other than 0 and 1, or dice without modifiers: a
    /// value, and surely no test.
    pub(super) is_value: bool,
}

impl PoolFacts {
    fn one_value(dice: HowManyDice) -> Self {
        Self {
            dice,
            members: Some(1),
            ..Self::default()
        }
    }

    /// What is known of a choice between two branches.
    fn or(self, other: Self) -> Self {
        Self {
            dice: self.dice.max(other.dice),
            members: self.members.zip(other.members).map(|(a, b)| a.max(b)),
            reads_setting: self.reads_setting || other.reads_setting,
            may_lack_dice: self.may_lack_dice
                || other.may_lack_dice
                || (self.dice == HowManyDice::None) != (other.dice == HowManyDice::None),
            is_value: self.is_value && other.is_value,
        }
    }

    /// What is known of a parameter that has had these two arguments. Its number of members is left
    /// open, since a definition may be meant for any number.
    fn or_argument(self, other: Self) -> Self {
        Self {
            members: None,
            is_value: self.is_value || other.is_value,
            ..self.or(other)
        }
    }
}

/// What is known of a definition's body. It is visited again only if an argument has more dice than
/// any before it, or is the first that is surely a value.
#[derive(Default)]
struct VisitedBody {
    arguments: Vec<PoolFacts>,
    result: PoolFacts,
}

struct Walker<'a, 'b> {
    suspects: &'b mut Suspects<'a>,
    /// The names that are bound, innermost last.
    scope: Vec<(&'a str, PoolFacts)>,
    /// Each body, by the definition's index and whether the members of its result are read.
    bodies: FxHashMap<(usize, bool), VisitedBody>,
}

pub(super) fn visit_roll(suspects: &mut Suspects<'_>) {
    let roll = &suspects.roll.expr;
    let mut walker = Walker {
        suspects,
        scope: Vec::new(),
        bodies: FxHashMap::default(),
    };
    walker.visit(roll, false);
}

impl<'a> Walker<'a, '_> {
    /// Checks an expression, and returns what is known of it. `as_pool` says whether its members
    /// are read.
    fn visit(&mut self, expr: &'a Expr, as_pool: bool) -> PoolFacts {
        self.suspects.check_values(expr);
        with_enough_stack(|| match &expr.kind {
            ExprKind::Name(name) => {
                let found = self.scope.iter().rfind(|(bound, _)| bound == name);
                found.map(|&(_, facts)| facts).unwrap_or_default()
            }
            ExprKind::Block(block) => self.block(block, as_pool),
            ExprKind::Call(call) => self.call(call, as_pool),
            ExprKind::Field(records, _) => {
                let facts = self.visit(records, as_pool);
                self.checked_as_pool(expr, facts, &[], as_pool)
            }
            ExprKind::Pool(pool) => self.pool(pool, expr),
            _ if !expr.results().is_empty() => {
                let children = expr.children();
                let (inputs, results) = children.split_at(children.len() - expr.results().len());
                self.visit_all(inputs, false);
                let results = self.visit_all(results, as_pool).into_iter();
                results.reduce(PoolFacts::or).unwrap_or_default()
            }
            ExprKind::Builtin(call) => {
                let children = expr.children();
                let (pools, numbers) = children.split_at(call.pools().len());
                let pools = self.visit_all(pools, true);
                let numbers = self.visit_all(numbers, false);
                let mut dice = HowManyDice::None;
                if let Some(keeps_highest) = call.keeps_highest() {
                    self.suspects
                        .check_keeping_call(expr, keeps_highest, pools[0], &numbers);
                    let count = call.numbers().first();
                    if count.and_then(|count| self.suspects.number(count)) > Some(1) {
                        dice = pools[0].dice;
                    }
                }
                self.checked_as_pool(expr, PoolFacts::one_value(dice), &[], as_pool)
            }
            _ => self.number(expr, as_pool),
        })
    }

    fn visit_all(&mut self, exprs: &[&'a Expr], as_pool: bool) -> Vec<PoolFacts> {
        exprs.iter().map(|expr| self.visit(expr, as_pool)).collect()
    }

    /// Visits a form that has one value, such as a literal, a sum, a comparison or a record.
    fn number(&mut self, expr: &'a Expr, as_pool: bool) -> PoolFacts {
        let operands = self.visit_all(&expr.children(), false);
        self.suspects.check_values_among_tests(expr, &operands);
        let is_arithmetic = (Precedence::Sum..=Precedence::Power).contains(&expr.precedence())
            || matches!(
                expr.kind,
                ExprKind::Rounded(..) | ExprKind::Unary(UnaryOp::Abs, _)
            );
        let mut with_dice = operands
            .iter()
            .filter(|operand| operand.dice != HowManyDice::None);
        let dice = match (with_dice.next(), with_dice.next()) {
            (Some(only), None) if is_arithmetic => only.dice,
            (Some(_), Some(_)) if is_arithmetic => HowManyDice::Several,
            (Some(_), _) if matches!(expr.kind, ExprKind::Record(_)) => operands
                .iter()
                .fold(HowManyDice::None, |most, field| most.max(field.dice)),
            _ => HowManyDice::None,
        };
        let facts = PoolFacts {
            is_value: self.suspects.is_plain_value(expr),
            ..PoolFacts::one_value(dice)
        };
        // A record is a member as it is. Its fields are checked where they are read.
        self.checked_as_pool(expr, facts, &operands, as_pool && is_arithmetic)
    }

    /// Adds a suspect if `expr` is one total of several dice that is read as a pool. Returns what
    /// is then known of it. `operands` are its own, if it is arithmetic.
    fn checked_as_pool(
        &mut self,
        expr: &Expr,
        facts: PoolFacts,
        operands: &[PoolFacts],
        as_pool: bool,
    ) -> PoolFacts {
        let dice = facts.dice;
        if as_pool && dice == HowManyDice::Several && facts.members == Some(1) {
            self.suspects.add_total_as_pool(expr, operands);
            // It has its error, so the call that reads it needs none of its own.
            return PoolFacts {
                dice,
                ..PoolFacts::default()
            };
        }
        facts
    }

    fn pool(&mut self, pool: &'a PoolExpr, expr: &'a Expr) -> PoolFacts {
        let children = expr.children();
        let (inner_pools, numbers) = children.split_at(pool.inner_pools().len());
        self.visit_all(inner_pools, true);
        let numbers = self.visit_all(numbers, false);
        if let PoolSource::Group(members) = &pool.source {
            self.suspects
                .check_keeps_of_group(expr, &numbers[..members.len()]);
        }
        if pool.success_count.is_some() {
            return PoolFacts::one_value(HowManyDice::None);
        }
        let members = pool.kept_count_by(|count| self.suspects.number(count));
        PoolFacts {
            dice: if members.is_some_and(|members| members <= 1) {
                HowManyDice::One
            } else {
                HowManyDice::Several
            },
            members: members.filter(|_| !pool.adds_dice()),
            reads_setting: self.suspects.reads_setting(expr),
            may_lack_dice: false,
            is_value: members > Some(0)
                && pool.is_plain()
                && pool.dice().and_then(|dice| dice.faces.lowest()) > Some(0),
        }
    }

    fn block(&mut self, block: &'a Block, as_pool: bool) -> PoolFacts {
        let outer_names = self.scope.len();
        let as_pools = pool_uses::of_lets(block, as_pool, &self.suspects.roll.context.rules);
        for (binding, as_pool) in block.lets.iter().zip(as_pools) {
            let facts = self.visit(&binding.value, as_pool);
            self.scope.push((&binding.name, facts));
        }
        self.visit_all(&Vec::from_iter(&block.given), false);
        let result = self.visit(&block.body, as_pool);
        self.scope.truncate(outer_names);
        result
    }

    /// Visits the arguments, and then the body if they tell something new (see [`VisitedBody`]).
    fn call(&mut self, call: &'a Call, as_pool: bool) -> PoolFacts {
        let rules = &self.suspects.roll.context.rules;
        let as_pools = pool_uses::of_arguments(call, as_pool, rules);
        let arguments = call.arguments.iter().zip(as_pools);
        let arguments =
            Vec::from_iter(arguments.map(|(argument, &as_pool)| self.visit(argument, as_pool)));

        let key = (call.definition, as_pool);
        let mut has_news = !self.bodies.contains_key(&key);
        let visited = self.bodies.entry(key).or_default();
        if has_news {
            visited.arguments.clone_from(&arguments);
        }
        for (known, argument) in visited.arguments.iter_mut().zip(arguments) {
            has_news |= argument.dice > known.dice || (argument.is_value && !known.is_value);
            *known = known.or_argument(argument);
        }
        if !has_news {
            return visited.result;
        }
        let definition = &rules.definitions[call.definition];
        let parameters = definition.parameters.iter().zip(&visited.arguments);
        let scope = parameters.map(|(parameter, &facts)| (parameter.name.as_str(), facts));
        let outer = std::mem::replace(&mut self.scope, scope.collect());
        let result = self.visit(&definition.body, as_pool);
        self.scope = outer;
        self.bodies.entry(key).or_default().result = result;
        result
    }
}
