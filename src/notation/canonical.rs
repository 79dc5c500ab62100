//! The one spelling of a roll that is never ambiguous, and where its adjustable numbers stand in it.

use super::ParsedRoll;
use super::parts::{Dial, Part, Spelling};
use super::tree::{
    Block, Clamp, DiceExpr, Expr, ExprKind, Faces, InfixOp, KeepOrDrop, PoolCall, PoolExpr,
    PoolSource, Precedence, Span, TestExpr, UnaryOp,
};
use crate::distribution::die::{Explosion, FaceRange, Reroll};
use crate::distribution::operator::{BinaryOp, Comparison, Rounding};

pub(crate) fn text(expr: &Expr) -> String {
    let mut printer = Printer::default();
    printer.expr(expr, Precedence::Block);
    printer.text
}

pub(crate) fn with_parts(roll: &ParsedRoll) -> (String, Vec<Part>) {
    let mut printer = Printer {
        last_face_spans: &roll.last_face_spans,
        ..Printer::default()
    };
    printer.expr(&roll.expr, Precedence::Block);
    (printer.text, printer.parts)
}

/// The text of a chain after each of its operators has had its turn.
pub(crate) fn prefixes(first: &Expr, rest: &[(InfixOp, Expr)]) -> Vec<String> {
    let (mut printer, mut prefixes) = (Printer::default(), Vec::new());
    printer.chain(first, rest, |text| prefixes.push(text.to_owned()));
    prefixes
}

pub(super) fn symbol(comparison: Comparison) -> &'static str {
    match comparison {
        Comparison::Equal => "=",
        Comparison::NotEqual => "!=",
        Comparison::Less => "<",
        Comparison::AtMost => "<=",
        Comparison::Greater => ">",
        Comparison::AtLeast => ">=",
    }
}

#[derive(Default)]
struct Printer<'a> {
    text: String,
    parts: Vec<Part>,
    last_face_spans: &'a [Span],
}

impl Printer<'_> {
    fn write(&mut self, text: &str) -> &mut Self {
        self.text.push_str(text);
        self
    }

    fn dial(&mut self, value: i64, spelling: Spelling, source_span: Option<&Span>) -> Dial {
        let start = self.text.len();
        self.write(&spelling.of(value));
        Dial {
            span: start..self.text.len(),
            source_span: source_span.cloned(),
            value,
            spelling,
        }
    }

    fn number(&mut self, value: i64, spelling: Spelling, source_span: &Span) -> &mut Self {
        let dial = self.dial(value, spelling, Some(source_span));
        self.parts.push(Part::Number(dial));
        self
    }

    /// In brackets, if it binds less tightly than its place needs.
    fn expr(&mut self, expr: &Expr, needed: Precedence) -> &mut Self {
        if expr.precedence() < needed {
            return self.bracketed(expr);
        }
        match &expr.kind {
            ExprKind::Number(number) => self.number(*number, Spelling::Plain, &expr.span),
            ExprKind::Name { name, .. } => self.write(name),
            ExprKind::Unary(UnaryOp::Plus, operand) => {
                self.write("+").expr(operand, Precedence::Signed)
            }
            ExprKind::Unary(UnaryOp::Minus, operand) => {
                self.write("-").expr(operand, Precedence::Signed)
            }
            ExprKind::Unary(UnaryOp::Not, operand) => {
                self.write("not ").expr(operand, Precedence::Not)
            }
            ExprKind::Unary(UnaryOp::Abs, operand) => {
                self.write("abs(").expr(operand, Precedence::If).write(")")
            }
            ExprKind::Chain(first, rest) => self.chain(first, rest, |_| {}),
            ExprKind::If(parts) => ["if ", " then ", " else "]
                .iter()
                .zip(parts.iter())
                .fold(self, |printer, (word, part)| {
                    printer.write(word).expr(part, Precedence::If)
                }),
            ExprKind::Block(block) => self.block(block),
            ExprKind::Pool(pool) => self.pool(pool),
            ExprKind::Extreme(operator, arguments) => self
                .write(if *operator == BinaryOp::Min {
                    "min("
                } else {
                    "max("
                })
                .list(arguments)
                .write(")"),
            ExprKind::Rounded(rounding, parts) => {
                let name = match rounding {
                    Rounding::Down => "floor(",
                    Rounding::Up => "ceil(",
                    Rounding::Nearest => "round(",
                };
                self.write(name)
                    .expr(&parts[0], Precedence::Product)
                    .write(" / ")
                    .expr(&parts[1], Precedence::Signed)
                    .write(")")
            }
            ExprKind::PoolCall(pool, reader) => self.read(pool, reader),
        }
    }

    fn bracketed(&mut self, expr: &Expr) -> &mut Self {
        self.write("(").expr(expr, Precedence::Block).write(")")
    }

    fn list<'a>(&mut self, items: impl IntoIterator<Item = &'a Expr>) -> &mut Self {
        items
            .into_iter()
            .enumerate()
            .fold(self, |printer, (index, item)| {
                printer
                    .write(if index > 0 { ", " } else { "" })
                    .expr(item, Precedence::If)
            })
    }

    fn chain(
        &mut self,
        first: &Expr,
        rest: &[(InfixOp, Expr)],
        mut after_each: impl FnMut(&str),
    ) -> &mut Self {
        let operands = rest
            .first()
            .map_or(Precedence::Block, |(sign, _)| sign.precedence().tighter());
        self.expr(first, operands);
        for (sign, operand) in rest {
            let symbol = match sign {
                InfixOp::Or => "or",
                InfixOp::And => "and",
                InfixOp::Compare(comparison) => symbol(*comparison),
                InfixOp::Plus => "+",
                InfixOp::Minus => "-",
                InfixOp::Times => "*",
                InfixOp::Over => "/",
                InfixOp::FloorOver => "//",
                InfixOp::Modulo => "mod",
            };
            match (sign, operand.number()) {
                (InfixOp::Plus, Some(bonus)) => {
                    self.write(" ")
                        .number(bonus, Spelling::Bonus, &operand.span)
                }
                (InfixOp::Minus, Some(penalty)) => {
                    self.write(" ")
                        .number(-penalty, Spelling::Bonus, &operand.span)
                }
                _ => self
                    .write(" ")
                    .write(symbol)
                    .write(" ")
                    .expr(operand, operands),
            };
            after_each(&self.text);
        }
        self
    }

    fn block(&mut self, block: &Block) -> &mut Self {
        for binding in &block.lets {
            self.write("let ")
                .write(&binding.name)
                .write(" = ")
                .expr(&binding.value, Precedence::If)
                .write("; ");
        }
        self.expr(&block.body, Precedence::If);
        block.given.iter().fold(self, |printer, given| {
            printer.write(" given ").expr(given, Precedence::If)
        })
    }

    fn read(&mut self, pool: &Expr, reader: &PoolCall) -> &mut Self {
        let (name, sign) = match reader {
            PoolCall::Count(TestExpr {
                comparison: Comparison::Equal,
                ..
            }) => ("count(", ""),
            PoolCall::Count(test) => ("count(", symbol(test.comparison)),
            PoolCall::Highest(_) => ("highest(", ""),
            PoolCall::Lowest(_) => ("lowest(", ""),
            PoolCall::Nth(_) => ("nth(", ""),
            PoolCall::Matches => ("matches(", ""),
            PoolCall::Run => ("run(", ""),
        };
        self.write(name).expr(pool, Precedence::If);
        if let Some(argument) = reader.argument() {
            self.write(", ").write(sign).expr(argument, Precedence::If);
        }
        self.write(")")
    }

    fn pool(&mut self, pool: &PoolExpr) -> &mut Self {
        match &pool.source {
            PoolSource::Dice(dice) => self.dice(dice),
            PoolSource::Group(members) => self
                .write("{")
                .list(members.iter().map(|member| &member.roll))
                .write("}"),
            PoolSource::Repeat(parts) => self
                .write("repeat(")
                .expr(&parts[0], Precedence::If)
                .write(", ")
                .expr(&parts[1], Precedence::Block)
                .write(")"),
        };
        for (select, count) in &pool.selects {
            let spelling = match select {
                KeepOrDrop::KeepHighest => "kh",
                KeepOrDrop::KeepLowest => "kl",
                KeepOrDrop::DropLowest => "dl",
                KeepOrDrop::DropHighest => "dh",
            };
            self.write(spelling)
                .in_modifier(count, Spelling::InModifier);
        }
        if let Some(success_count) = &pool.success_count {
            self.write(if success_count.success.comparison == Comparison::Equal {
                "cs="
            } else {
                "cs"
            })
            .test(Some(&success_count.success));
            self.write(if success_count.failure.is_some() {
                "f"
            } else {
                ""
            })
            .test(success_count.failure.as_ref());
        }
        self
    }

    fn in_modifier(&mut self, number: &Expr, spelling: Spelling) -> &mut Self {
        match number.number() {
            Some(value) => self.number(value, spelling, &number.span),
            None => self.bracketed(number),
        }
    }

    fn test(&mut self, test: Option<&TestExpr>) -> &mut Self {
        match test {
            None => self,
            Some(TestExpr {
                comparison: Comparison::Equal,
                target,
            }) => self.in_modifier(target, Spelling::InModifier),
            Some(TestExpr { comparison, target }) => self
                .write(symbol(*comparison))
                .in_modifier(target, Spelling::AfterSign),
        }
    }

    fn dice(&mut self, dice: &DiceExpr) -> &mut Self {
        let count = dice
            .count
            .number()
            .map(|count| self.dial(count, Spelling::DiceCount, Some(&dice.count.span)));
        if count.is_none() {
            self.bracketed(&dice.count);
        }
        let (start, place) = (
            count
                .as_ref()
                .map_or(self.text.len(), |count| count.span.start),
            self.parts.len(),
        );
        let faces = self.write("d").faces(dice);
        self.parts.insert(
            place,
            Part::Dice {
                span: start..self.text.len(),
                count,
                faces,
            },
        );

        if let Some((reroll, test)) = &dice.reroll {
            self.write(if *reroll == Reroll::Once { "ro" } else { "rr" })
                .test(test.as_ref());
        }
        if let Some((explosion, test)) = &dice.explosion {
            self.write(match explosion {
                // `!!=6` would be a compounding explosion on 6.
                Explosion::Adding
                    if test
                        .as_ref()
                        .is_some_and(|test| test.comparison == Comparison::NotEqual) =>
                {
                    "x"
                }
                Explosion::Adding => "!",
                Explosion::Compounding => "!!",
                Explosion::Penetrating => "!p",
                Explosion::Once => "xo",
            });
            match test {
                // Without brackets, a test that no face passes is refused as a likely comparison.
                Some(test) if dice.never_explodes() => self
                    .write(if test.comparison == Comparison::Equal {
                        ""
                    } else {
                        symbol(test.comparison)
                    })
                    .bracketed(&test.target),
                _ => self.test(test.as_ref()),
            };
        }
        let clamps = dice.clamps.iter().map(|(clamp, limit)| {
            (
                if *clamp == Clamp::AtLeast {
                    "min"
                } else {
                    "max"
                },
                limit,
            )
        });
        clamps.fold(self, |printer, (spelling, limit)| {
            printer
                .write(spelling)
                .in_modifier(limit, Spelling::InModifier)
        })
    }

    /// Returns the number that sets the top face, if there is one.
    fn faces(&mut self, dice: &DiceExpr) -> Option<Dial> {
        match &dice.faces {
            Faces::UpTo(highest) => match highest.number() {
                Some(value) => return Some(self.dial(value, Spelling::Faces, Some(&highest.span))),
                None => self.bracketed(highest),
            },
            Faces::Fudge => self.write("F"),
            Faces::Listed(ranges) => match ranges[..] {
                [
                    FaceRange {
                        low,
                        high,
                        weight: 1,
                    },
                ] => {
                    // These faces are the first list after the count.
                    let spans = self.last_face_spans;
                    let index = spans.partition_point(|span| span.start < dice.count.span.end);
                    let top = self.write(&format!("{{{low}..")).dial(
                        high,
                        Spelling::TopFace { lowest: low },
                        spans.get(index),
                    );
                    self.write("}");
                    return Some(top);
                }
                _ => self.write(&format!(
                    "{{{}}}",
                    ranges.iter().map(face_range).collect::<Vec<_>>().join(",")
                )),
            },
        };
        None
    }
}

fn face_range(&FaceRange { low, high, weight }: &FaceRange) -> String {
    let faces = if low == high {
        low.to_string()
    } else {
        format!("{low}..{high}")
    };
    if weight == 1 {
        faces
    } else {
        format!("{faces}:{weight}")
    }
}
