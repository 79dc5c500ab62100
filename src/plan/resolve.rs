//! From the syntax tree to nodes: names become variables, and the many forms become a few.

use super::graph::{Builder, walk};
use super::node::{Let, Node, Op};
use super::pool::{Die, Faces, Keep, MemberCount, Members, Pool, Query, Test};
use crate::distribution::operator::{BinaryOp, Comparison, Rounding};
use crate::error::Result;
use crate::notation::tree::{
    self, Clamp, DiceExpr, Expr, ExprKind, InfixOp, KeepOrDrop, PoolCall, PoolExpr, PoolSource,
    Span, TestExpr, UnaryOp,
};

pub(super) fn resolve(expr: &Expr, builder: &mut Builder<'_>) -> Result<Node> {
    Resolver {
        builder,
        names: Vec::new(),
        lets: Vec::new(),
    }
    .region(expr)
}

/// A region is a part of the roll in which everything is rolled exactly once. Its `let`s are all
/// gathered at its top, wherever they were written.
struct Resolver<'a, 'b> {
    builder: &'a mut Builder<'b>,
    /// The names in scope, innermost last. Each stands for a number or a variable.
    names: Vec<(&'a str, Op)>,
    /// Those of the current region.
    lets: Vec<Let>,
}

impl<'a> Resolver<'a, '_> {
    fn region(&mut self, expr: &'a Expr) -> Result<Node> {
        self.in_new_region(&expr.span, |resolver| resolver.number(expr))
    }

    fn in_new_region(
        &mut self,
        span: &Span,
        resolve_body: impl FnOnce(&mut Self) -> Result<Node>,
    ) -> Result<Node> {
        let outer_lets = std::mem::take(&mut self.lets);
        let body = resolve_body(self)?;
        let lets = std::mem::replace(&mut self.lets, outer_lets);
        self.builder.with_lets(lets, body, span)
    }

    /// The expression as a number: a pool gives its total.
    fn number(&mut self, expr: &'a Expr) -> Result<Node> {
        let node = self.number_or_pool(expr)?;
        if !node.is_pool() {
            return Ok(node);
        }
        self.builder.node(
            Op::Query {
                pool: node,
                query: Query::Total,
            },
            &expr.span,
        )
    }

    fn number_or_pool(&mut self, expr: &'a Expr) -> Result<Node> {
        let span = &expr.span;
        let op = match &expr.kind {
            ExprKind::Number(number) => Op::Number(*number),
            ExprKind::Name(name) => self.meaning_of(name),
            ExprKind::Unary(op, operand) => return self.unary(*op, operand, span),
            ExprKind::Chain(first, rest) => return self.chain(first, rest),
            ExprKind::If(parts) => Op::If {
                condition: self.number(&parts[0])?,
                then: self.region(&parts[1])?,
                otherwise: self.region(&parts[2])?,
            },
            ExprKind::Block(block) => return self.block(block, span),
            ExprKind::Pool(pool) => return self.pool(pool, span),
            ExprKind::Extreme(op, arguments) => return self.extreme(*op, arguments, span),
            ExprKind::Rounded(rounding, parts) => Op::Binary(
                BinaryOp::Divide(*rounding),
                self.number(&parts[0])?,
                self.number(&parts[1])?,
            ),
            ExprKind::PoolCall(pool, call) => Op::Query {
                pool: self.number_or_pool(pool)?,
                query: self.query(call, span)?,
            },
        };
        self.builder.node(op, span)
    }

    fn meaning_of(&self, name: &str) -> Op {
        let found = self.names.iter().rfind(|(bound, _)| *bound == name);
        found.expect("the parser refuses unknown names").1.clone()
    }

    fn unary(&mut self, op: UnaryOp, operand: &'a Expr, span: &Span) -> Result<Node> {
        let operand = self.number(operand)?;
        let zero = self.builder.node(Op::Number(0), span)?;
        let op = match op {
            UnaryOp::Plus => return Ok(operand),
            UnaryOp::Minus => Op::Binary(BinaryOp::Subtract, zero, operand),
            UnaryOp::Not => Op::Binary(BinaryOp::Compare(Comparison::Equal), operand, zero),
            UnaryOp::Abs => Op::Abs(operand),
        };
        self.builder.node(op, span)
    }

    /// Each start of the chain is a node, so a change near its end leaves the start as it was.
    fn chain(&mut self, first: &'a Expr, rest: &'a [(InfixOp, Expr)]) -> Result<Node> {
        let mut left = self.number(first)?;
        for (infix, operand) in rest {
            let span = first.span.start..operand.span.end;
            let op = match infix {
                InfixOp::Or | InfixOp::And => {
                    left = self.logical(*infix, left, operand, &span)?;
                    continue;
                }
                InfixOp::Compare(comparison) => BinaryOp::Compare(*comparison),
                InfixOp::Plus => BinaryOp::Add,
                InfixOp::Minus => BinaryOp::Subtract,
                InfixOp::Times => BinaryOp::Multiply,
                InfixOp::Over | InfixOp::FloorOver => BinaryOp::Divide(Rounding::Down),
                InfixOp::Modulo => BinaryOp::Modulo,
            };
            let right = self.number(operand)?;
            left = self.builder.node(Op::Binary(op, left, right), &span)?;
        }
        Ok(left)
    }

    /// `and` and `or` stop as soon as they know. Where that cannot be noticed, they are the minimum
    /// and the maximum of two truth values, whose terms the planner may reorder.
    fn logical(
        &mut self,
        infix: InfixOp,
        left: Node,
        right: &'a Expr,
        span: &Span,
    ) -> Result<Node> {
        let is_or = infix == InfixOp::Or;
        let right = self.region(right)?;
        let right = self.truth(right)?;
        let op = if is_harmless(&right) {
            let op = if is_or { BinaryOp::Max } else { BinaryOp::Min };
            Op::Binary(op, self.truth(left)?, right)
        } else {
            let decided = self.builder.node(Op::Number(is_or.into()), span)?;
            let (then, otherwise) = if is_or {
                (decided, right)
            } else {
                (right, decided)
            };
            Op::If {
                condition: left,
                then,
                otherwise,
            }
        };
        self.builder.node(op, span)
    }

    /// 1 where the node is not 0.
    fn truth(&mut self, node: Node) -> Result<Node> {
        if node.estimate.is_truth_value {
            return Ok(node);
        }
        let span = node.span.clone();
        let zero = self.builder.node(Op::Number(0), &span)?;
        self.builder.node(
            Op::Binary(BinaryOp::Compare(Comparison::NotEqual), node, zero),
            &span,
        )
    }

    fn extreme(&mut self, op: BinaryOp, arguments: &'a [Expr], span: &Span) -> Result<Node> {
        let mut extreme = self.number(&arguments[0])?;
        for argument in &arguments[1..] {
            let argument = self.number(argument)?;
            extreme = self.builder.node(Op::Binary(op, extreme, argument), span)?;
        }
        Ok(extreme)
    }

    fn block(&mut self, block: &'a tree::Block, span: &Span) -> Result<Node> {
        let outer_names = self.names.len();
        let node = match &block.given {
            None => {
                self.bind_names(block)?;
                self.number(&block.body)?
            }
            Some(given) => {
                let filtered =
                    self.in_new_region(span, |resolver| resolver.filtered(block, given, span))?;
                self.builder.node(Op::Conditioned(filtered), &given.span)?
            }
        };
        self.names.truncate(outer_names);
        Ok(node)
    }

    fn filtered(&mut self, block: &'a tree::Block, given: &'a Expr, span: &Span) -> Result<Node> {
        self.bind_names(block)?;
        let op = Op::If {
            condition: self.number(given)?,
            then: self.region(&block.body)?,
            otherwise: self.builder.node(Op::Rejected, span)?,
        };
        self.builder.node(op, span)
    }

    fn bind_names(&mut self, block: &'a tree::Block) -> Result<()> {
        for binding in &block.lets {
            let value = self.number_or_pool(&binding.value)?;
            let meaning = match &value.op {
                Op::Number(_) | Op::Var(_) => value.op.clone(),
                _ => {
                    let var = self.builder.new_var(value.estimate);
                    self.lets.push(Let {
                        var,
                        value,
                        keeps_members: false,
                    });
                    Op::Var(var)
                }
            };
            self.names.push((&binding.name, meaning));
        }
        Ok(())
    }

    fn pool(&mut self, pool: &'a PoolExpr, span: &Span) -> Result<Node> {
        let members = match &pool.source {
            PoolSource::Dice(dice) => Members::Dice {
                count: self.count(&dice.count)?,
                die: self.die(dice)?,
            },
            PoolSource::Repeat(parts) => Members::Repeat {
                count: self.count(&parts[0])?,
                roll: self.region(&parts[1])?,
            },
            PoolSource::Group(members) => {
                let members = members.iter().map(|member| self.number(member));
                Members::Listed(members.collect::<Result<_>>()?)
            }
        };
        let keep = self.keep(&pool.keeps_and_drops)?;
        let node = self
            .builder
            .node(Op::Pool(Box::new(Pool { members, keep })), span)?;
        let Some(counted) = &pool.success_count else {
            return Ok(node);
        };
        let query = Query::Count {
            success: self.test(&counted.success)?,
            failure: self.optional_test(&counted.failure)?,
        };
        self.builder.node(Op::Query { pool: node, query }, span)
    }

    fn count(&mut self, count: &'a Expr) -> Result<MemberCount> {
        Ok(MemberCount {
            node: self.number(count)?,
            span: count.span.clone(),
        })
    }

    fn die(&mut self, dice: &'a DiceExpr) -> Result<Die> {
        let faces = match &dice.faces {
            tree::Faces::UpTo(highest) => Faces::UpTo(self.region(highest)?),
            listed => Faces::Listed(listed.ranges().expect("listed faces are plain numbers")),
        };
        let mut die = Die {
            faces,
            reroll: None,
            explosion: None,
            clamps: Vec::new(),
        };
        if let Some((reroll, test)) = &dice.reroll {
            die.reroll = Some((*reroll, self.optional_test(test)?));
        }
        if let Some((explosion, test)) = &dice.explosion {
            die.explosion = Some((*explosion, self.optional_test(test)?));
        }
        for (clamp, limit) in &dice.clamps {
            let op = match clamp {
                Clamp::AtLeast => BinaryOp::Max,
                Clamp::AtMost => BinaryOp::Min,
            };
            die.clamps.push((op, self.region(limit)?));
        }
        Ok(die)
    }

    /// The parser allows one keep, or at most one drop from each end.
    fn keep(&mut self, modifiers: &'a [(KeepOrDrop, Expr)]) -> Result<Keep> {
        let mut lowest = None;
        let mut highest = None;
        for (modifier, count) in modifiers {
            let count = self.region(count)?;
            match modifier {
                KeepOrDrop::KeepHighest => return Ok(Keep::Highest(count)),
                KeepOrDrop::KeepLowest => return Ok(Keep::Lowest(count)),
                KeepOrDrop::DropLowest => lowest = Some(count),
                KeepOrDrop::DropHighest => highest = Some(count),
            }
        }
        Ok(if modifiers.is_empty() {
            Keep::All
        } else {
            Keep::Without { lowest, highest }
        })
    }

    fn query(&mut self, call: &'a PoolCall, span: &Span) -> Result<Query> {
        let mut count_or_one = |count: &'a Option<Expr>| match count {
            Some(count) => self.region(count),
            None => self.builder.node(Op::Number(1), span),
        };
        Ok(match call {
            PoolCall::Highest(count) => Query::Highest(count_or_one(count)?),
            PoolCall::Lowest(count) => Query::Lowest(count_or_one(count)?),
            PoolCall::Nth(place) => Query::Nth(self.region(place)?),
            PoolCall::Count(test) => Query::Count {
                success: self.test(test)?,
                failure: None,
            },
            PoolCall::Matches => Query::Matches,
            PoolCall::Run => Query::Run,
        })
    }

    fn test(&mut self, test: &'a TestExpr) -> Result<Test> {
        Ok(Test {
            comparison: test.comparison,
            target: self.region(&test.target)?,
        })
    }

    fn optional_test(&mut self, test: &'a Option<TestExpr>) -> Result<Option<Test>> {
        test.as_ref().map(|test| self.test(test)).transpose()
    }
}

/// Whether it rolls no dice and cannot fail, so that evaluating it needlessly changes nothing.
fn is_harmless(node: &Node) -> bool {
    let mut is_harmless = !node.rolls_dice;
    walk([node], |part| {
        is_harmless &= part.estimate.is_small() && !can_fail_by_itself(&part.op);
        part.inputs.iter().map(|(_, input)| input).collect()
    });
    is_harmless
}

/// Apart from an overflow, and from the errors of its inputs.
fn can_fail_by_itself(op: &Op) -> bool {
    match op {
        Op::Binary(BinaryOp::Divide(_) | BinaryOp::Modulo, _, divisor) => {
            divisor.as_number().is_none_or(|divisor| divisor == 0)
        }
        Op::Query {
            query: Query::Highest(count) | Query::Lowest(count),
            ..
        } => count.as_number().is_none_or(|count| count < 0),
        Op::Number(_) | Op::Var(_) | Op::Abs(_) | Op::Binary(..) | Op::If { .. } => false,
        Op::Query { .. } | Op::Let { .. } => false,
        Op::Pool(_) | Op::Answers { .. } | Op::Rejected | Op::Conditioned(_) | Op::Block(_) => true,
    }
}
