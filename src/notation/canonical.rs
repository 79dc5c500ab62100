//! The canonical text of a roll: its one unambiguous spelling, and where its dials are in that.

use super::ParsedRoll;
use super::parts::{Dial, Part, Spelling};
use super::tree::{
    Block, Clamp, DiceExpr, Expr, ExprKind, Faces, InfixOp, KeepOrDrop, PoolCall, PoolExpr,
    PoolSource, Precedence, Span, SuccessCount, TestExpr, UnaryOp,
};
use crate::distribution::die::{Explosion, FaceRange, Reroll};
use crate::distribution::operator::{BinaryOp, Comparison, Rounding};

#[derive(Debug)]
pub(crate) struct Canonical {
    pub(crate) text: String,
    /// In the order of the text.
    pub(crate) parts: Vec<Part>,
}

impl Canonical {
    pub(crate) fn of(roll: &ParsedRoll) -> Self {
        let mut printer = Printer {
            last_face_spans: &roll.last_face_spans,
            ..Printer::default()
        };
        printer.expr(&roll.expr, Precedence::Block);
        Self {
            text: printer.text,
            parts: printer.parts,
        }
    }
}

pub(crate) fn text(expr: &Expr) -> String {
    let mut printer = Printer::default();
    printer.expr(expr, Precedence::Block);
    printer.text
}

pub(super) fn comparison_symbol(comparison: Comparison) -> &'static str {
    match comparison {
        Comparison::Equal => "=",
        Comparison::NotEqual => "!=",
        Comparison::Less => "<",
        Comparison::AtMost => "<=",
        Comparison::Greater => ">",
        Comparison::AtLeast => ">=",
    }
}

/// A test leaves out `=`, as in `ro1` and `count(p, 6)`.
fn test_symbol(test: &TestExpr) -> &'static str {
    match test.comparison {
        Comparison::Equal => "",
        other => comparison_symbol(other),
    }
}

fn infix_symbol(operator: InfixOp) -> &'static str {
    match operator {
        InfixOp::Or => "or",
        InfixOp::And => "and",
        InfixOp::Compare(comparison) => comparison_symbol(comparison),
        InfixOp::Plus => "+",
        InfixOp::Minus => "-",
        InfixOp::Times => "*",
        InfixOp::Over => "/",
        InfixOp::FloorOver => "//",
        InfixOp::Modulo => "mod",
    }
}

#[derive(Default)]
struct Printer<'a> {
    text: String,
    parts: Vec<Part>,
    /// See [`ParsedRoll::last_face_spans`]. Empty if only the text is wanted.
    last_face_spans: &'a [Span],
}

impl Printer<'_> {
    fn write(&mut self, text: &str) {
        self.text.push_str(text);
    }

    /// Writes a number, and returns its dial.
    fn dial(&mut self, value: i64, spelling: Spelling, source_span: Option<&Span>) -> Dial {
        let start = self.text.len();
        self.write(&spelling.format(value));
        Dial {
            span: start..self.text.len(),
            source_span: source_span.cloned(),
            value,
            spelling,
        }
    }

    /// Writes a number that is a part of its own.
    fn number(&mut self, value: i64, spelling: Spelling, source_span: &Span) {
        let dial = self.dial(value, spelling, Some(source_span));
        self.parts.push(Part::Number(dial));
    }

    /// Writes an expression, in brackets if it binds less tightly than is `needed`.
    fn expr(&mut self, expr: &Expr, needed: Precedence) {
        if expr.precedence() < needed {
            return self.bracketed(expr);
        }
        match &expr.kind {
            ExprKind::Number(number) => self.number(*number, Spelling::Plain, &expr.span),
            ExprKind::Name(name) => self.write(name),
            ExprKind::Unary(operator, operand) => self.unary(*operator, operand),
            ExprKind::Chain(first, rest) => self.chain(first, rest),
            ExprKind::If(parts) => {
                let [condition, if_true, if_false] = &**parts;
                self.prefixed("if ", condition, Precedence::If);
                self.prefixed(" then ", if_true, Precedence::If);
                self.prefixed(" else ", if_false, Precedence::If);
            }
            ExprKind::Block(block) => self.block(block),
            ExprKind::Pool(pool) => self.pool(pool),
            ExprKind::Extreme(BinaryOp::Min, arguments) => self.list("min(", arguments, ")"),
            ExprKind::Extreme(_, arguments) => self.list("max(", arguments, ")"),
            ExprKind::Rounded(rounding, operands) => self.rounded(*rounding, operands),
            ExprKind::PoolCall(pool, call) => self.pool_call(pool, call),
        }
    }

    fn prefixed(&mut self, prefix: &str, expr: &Expr, needed: Precedence) {
        self.write(prefix);
        self.expr(expr, needed);
    }

    fn bracketed(&mut self, expr: &Expr) {
        self.prefixed("(", expr, Precedence::Block);
        self.write(")");
    }

    fn list<'a>(
        &mut self,
        opening: &str,
        items: impl IntoIterator<Item = &'a Expr>,
        closing: &str,
    ) {
        self.write(opening);
        for (index, item) in items.into_iter().enumerate() {
            let separator = if index == 0 { "" } else { ", " };
            self.prefixed(separator, item, Precedence::If);
        }
        self.write(closing);
    }

    fn unary(&mut self, operator: UnaryOp, operand: &Expr) {
        match operator {
            UnaryOp::Plus => self.prefixed("+", operand, Precedence::Signed),
            UnaryOp::Minus => self.prefixed("-", operand, Precedence::Signed),
            UnaryOp::Not => self.prefixed("not ", operand, Precedence::Not),
            UnaryOp::Abs => self.list("abs(", [operand], ")"),
        }
    }

    fn chain(&mut self, first: &Expr, rest: &[(InfixOp, Expr)]) {
        let needed = Precedence::of_chain(rest).tighter();
        self.expr(first, needed);
        for (operator, operand) in rest {
            self.write(" ");
            match (operator, operand.number()) {
                (InfixOp::Plus, Some(bonus)) => self.number(bonus, Spelling::Bonus, &operand.span),
                (InfixOp::Minus, Some(penalty)) => {
                    self.number(-penalty, Spelling::Bonus, &operand.span);
                }
                _ => {
                    self.write(infix_symbol(*operator));
                    self.prefixed(" ", operand, needed);
                }
            }
        }
    }

    fn block(&mut self, block: &Block) {
        for binding in &block.lets {
            self.write("let ");
            self.write(&binding.name);
            self.prefixed(" = ", &binding.value, Precedence::If);
            self.write("; ");
        }
        self.expr(&block.body, Precedence::If);
        if let Some(given) = &block.given {
            self.prefixed(" given ", given, Precedence::If);
        }
    }

    fn rounded(&mut self, rounding: Rounding, [dividend, divisor]: &[Expr; 2]) {
        let opening = match rounding {
            Rounding::Down => "floor(",
            Rounding::Up => "ceil(",
            Rounding::Nearest => "round(",
        };
        self.prefixed(opening, dividend, Precedence::Product);
        self.prefixed(" / ", divisor, Precedence::Signed);
        self.write(")");
    }

    fn pool_call(&mut self, pool: &Expr, call: &PoolCall) {
        let opening = match call {
            PoolCall::Count(_) => "count(",
            PoolCall::Highest(_) => "highest(",
            PoolCall::Lowest(_) => "lowest(",
            PoolCall::Nth(_) => "nth(",
            PoolCall::Matches => "matches(",
            PoolCall::Run => "run(",
        };
        self.prefixed(opening, pool, Precedence::If);
        if let Some(argument) = call.argument() {
            self.write(", ");
            if let PoolCall::Count(test) = call {
                self.write(test_symbol(test));
            }
            self.expr(argument, Precedence::If);
        }
        self.write(")");
    }

    fn pool(&mut self, pool: &PoolExpr) {
        match &pool.source {
            PoolSource::Dice(dice) => {
                self.count_and_faces(dice);
                self.dice_modifiers(dice);
            }
            PoolSource::Group(members) => {
                self.list("{", members, "}");
            }
            PoolSource::Repeat(arguments) => {
                let [count, body] = &**arguments;
                self.prefixed("repeat(", count, Precedence::If);
                self.prefixed(", ", body, Precedence::Block);
                self.write(")");
            }
        }
        for (which, count) in &pool.keeps_and_drops {
            self.write(match which {
                KeepOrDrop::KeepHighest => "kh",
                KeepOrDrop::KeepLowest => "kl",
                KeepOrDrop::DropLowest => "dl",
                KeepOrDrop::DropHighest => "dh",
            });
            self.modifier_number(count, Spelling::InModifier);
        }
        if let Some(SuccessCount { success, failure }) = &pool.success_count {
            self.write(match success.comparison {
                Comparison::Equal => "cs=",
                _ => "cs",
            });
            self.test(success);
            if let Some(failure) = failure {
                self.write("f");
                self.test(failure);
            }
        }
    }

    /// Writes the `4d6` of `4d6!`, which is one part.
    fn count_and_faces(&mut self, dice: &DiceExpr) {
        let count = self.dial_or_bracketed(&dice.count, Spelling::DiceCount);
        let start = match &count {
            Some(count) => count.span.start,
            None => self.text.len(),
        };
        // Computed faces can have parts of their own, which come after this one.
        let index = self.parts.len();
        self.write("d");
        let faces = self.faces(dice);
        let span = start..self.text.len();
        self.parts.insert(index, Part::Dice { span, count, faces });
    }

    /// Returns the dial of the highest face, if one number sets that.
    fn faces(&mut self, dice: &DiceExpr) -> Option<Dial> {
        let ranges = match &dice.faces {
            Faces::UpTo(highest) => return self.dial_or_bracketed(highest, Spelling::Faces),
            Faces::Fudge => {
                self.write("F");
                return None;
            }
            Faces::Listed(ranges) => ranges,
        };
        if let [range] = &ranges[..]
            && range.weight == 1
        {
            // In the source, this is the first list of faces after the count.
            let spans = self.last_face_spans;
            let index = spans.partition_point(|span| span.start < dice.count.span.end);
            self.write(&format!("{{{}..", range.low));
            let spelling = Spelling::TopFace { lowest: range.low };
            let highest = self.dial(range.high, spelling, spans.get(index));
            self.write("}");
            return Some(highest);
        }
        let ranges: Vec<_> = ranges.iter().map(face_range).collect();
        self.write(&format!("{{{}}}", ranges.join(",")));
        None
    }

    fn dice_modifiers(&mut self, dice: &DiceExpr) {
        if let Some((reroll, test)) = &dice.reroll {
            self.write(match reroll {
                Reroll::Once => "ro",
                Reroll::Repeatedly => "rr",
            });
            if let Some(test) = test {
                self.test(test);
            }
        }
        if let Some((explosion, test)) = &dice.explosion {
            self.explosion(*explosion, test.as_ref(), &dice.faces);
        }
        for (clamp, limit) in &dice.clamps {
            self.write(match clamp {
                Clamp::AtLeast => "min",
                Clamp::AtMost => "max",
            });
            self.modifier_number(limit, Spelling::InModifier);
        }
    }

    fn explosion(&mut self, explosion: Explosion, test: Option<&TestExpr>, faces: &Faces) {
        let is_not_equal = test.is_some_and(|test| test.comparison == Comparison::NotEqual);
        self.write(match explosion {
            // `!!=6` would be a compounding explosion on 6.
            Explosion::Adding if is_not_equal => "x",
            Explosion::Adding => "!",
            Explosion::Compounding => "!!",
            Explosion::Penetrating => "!p",
            Explosion::Once => "xo",
        });
        let Some(test) = test else {
            return;
        };
        if let Some(target) = test.target.number()
            && faces.can_pass(test.comparison, target) == Some(false)
        {
            // Without brackets, a test that no face passes is refused as a likely comparison.
            self.write(test_symbol(test));
            self.bracketed(&test.target);
        } else {
            self.test(test);
        }
    }

    fn test(&mut self, test: &TestExpr) {
        let spelling = match test.comparison {
            Comparison::Equal => Spelling::InModifier,
            _ => Spelling::AfterSign,
        };
        self.write(test_symbol(test));
        self.modifier_number(&test.target, spelling);
    }

    fn modifier_number(&mut self, number: &Expr, spelling: Spelling) {
        if let Some(dial) = self.dial_or_bracketed(number, spelling) {
            self.parts.push(Part::Number(dial));
        }
    }

    /// Writes a plain number and returns its dial, or writes anything else in brackets.
    fn dial_or_bracketed(&mut self, expr: &Expr, spelling: Spelling) -> Option<Dial> {
        let Some(value) = expr.number() else {
            self.bracketed(expr);
            return None;
        };
        Some(self.dial(value, spelling, Some(&expr.span)))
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
