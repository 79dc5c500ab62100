//! The canonical text of a roll: its one unambiguous spelling, and where its literals are in that.

mod declarations;
pub(super) mod pools;

pub(super) use declarations::signature;

use rustc_hash::FxHashSet;

use super::ParsedRoll;
use super::parts::adjoining::{self, RangeEnds};
use super::parts::{Literal, Part, Spelling};
use super::rules::Context;
use super::tree::{
    Block, Caseless, Expr, ExprKind, InfixOp, Match, PoolSource, Precedence, Span, TestExpr,
    UnaryOp, ValueRange,
};
use crate::distribution::operator::{BinaryOp, Comparison, Rounding};

#[derive(Debug)]
pub(crate) struct Canonical {
    /// The knobs and definitions that the roll uses, each ended by `; `, and then the roll.
    pub(crate) whole_text: String,
    roll_start: usize,
    /// The parts that the arrows change, in the order of the roll's own text, into which their
    /// spans point.
    #[cfg_attr(not(feature = "screen"), expect(dead_code))]
    pub(crate) parts: Vec<Part>,
}

impl Canonical {
    pub(crate) fn of(roll: &ParsedRoll) -> Self {
        let mut printer = Printer {
            in_doubt: Some(&roll.in_doubt),
            faces_spans: &roll.faces_spans,
            last_face_spans: &roll.last_face_spans,
            ..Printer::default()
        };
        printer.expr(&roll.expr, Precedence::Block);
        let declarations = declarations::used_by(&roll.expr, &roll.context, &roll.in_doubt);
        let parts = printer.parts.into_iter();
        Self {
            roll_start: declarations.len(),
            whole_text: declarations + &printer.text,
            parts: parts
                .filter_map(|part| part.without_literals_over(&roll.setting_spans))
                .collect(),
        }
    }

    /// The roll, without the knobs and definitions before it.
    pub(crate) fn own_text(&self) -> &str {
        &self.whole_text[self.roll_start..]
    }
}

pub(crate) fn text(expr: &Expr) -> String {
    operand_text(expr, Precedence::Block)
}

/// The text of a set of values, such as `{3, 7..9}`.
pub(super) fn values_text(values: &[ValueRange]) -> String {
    let mut printer = Printer::default();
    printer.values(values);
    printer.text
}

/// The expression's text, in brackets if it binds less tightly than is `needed`.
pub(crate) fn operand_text(expr: &Expr, needed: Precedence) -> String {
    let mut printer = Printer::default();
    printer.expr(expr, needed);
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

/// The sign of a test, which leaves out `=`, as in `ro1` and `count(p, 6)`.
pub(super) fn test_symbol(test: &TestExpr) -> &'static str {
    match test.comparison {
        Comparison::Equal => "",
        other => comparison_symbol(other),
    }
}

pub(super) fn rounding_function(rounding: Rounding) -> &'static str {
    match rounding {
        Rounding::Down => "floor",
        Rounding::Up => "ceil",
        Rounding::Nearest => "round",
    }
}

/// The name of the function for the operator of an [`ExprKind::Extreme`].
pub(super) fn extreme_function(operator: BinaryOp) -> &'static str {
    match operator {
        BinaryOp::Min => "min",
        _ => "max",
    }
}

pub(super) fn infix_symbol(operator: InfixOp) -> &'static str {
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
    /// The roll's [`ParsedRoll::faces_spans`]. Empty if only the text is wanted.
    faces_spans: &'a [Span],
    /// The roll's [`ParsedRoll::last_face_spans`]. Empty if only the text is wanted.
    last_face_spans: &'a [Span],
    /// The context whose settings are written in place of their names.
    context: Option<&'a Context>,
    /// The parts that would be refused as misreadings without brackets.
    in_doubt: Option<&'a FxHashSet<Span>>,
}

impl Printer<'_> {
    fn write(&mut self, text: &str) {
        self.text.push_str(text);
    }

    /// Writes a number, and returns its literal.
    fn literal(&mut self, value: i64, spelling: Spelling, source_span: Option<&Span>) -> Literal {
        let start = self.text.len();
        self.write(&spelling.format(value));
        Literal {
            span: start..self.text.len(),
            source_span: source_span.cloned(),
            value,
            spelling,
            moves_with: None,
        }
    }

    /// Writes a number that is a part of its own.
    fn number(&mut self, value: i64, spelling: Spelling, source_span: &Span) {
        let literal = self.literal(value, spelling, Some(source_span));
        self.parts.push(Part::Number(literal));
    }

    /// Writes an expression, in brackets if it binds less tightly than is `needed`.
    fn expr(&mut self, expr: &Expr, needed: Precedence) {
        if expr.precedence() < needed || (needed != Precedence::Block && self.is_in_doubt(expr)) {
            return self.bracketed(expr);
        }
        match &expr.kind {
            ExprKind::Number(number) => self.number(*number, Spelling::Plain, &expr.span),
            ExprKind::Truth(truth) => self.write(&truth.to_string()),
            ExprKind::EachOf(values) => _ = self.values(values),
            ExprKind::Name(name) => self.write(name),
            ExprKind::Knob(name) => self.knob(name),
            ExprKind::Quoted(name) => self.write(&format!("\"{}\"", name.spelling)),
            ExprKind::Record(fields) => self.record(fields),
            ExprKind::Field(record, name) => {
                self.expr(record, Precedence::Term);
                self.write(&format!(".{}", name.spelling));
            }
            ExprKind::Call(call) => {
                self.write(&call.name);
                if !call.arguments.is_empty() {
                    self.list("(", &call.arguments, ")");
                }
            }
            ExprKind::Power(parts) => {
                self.expr(&parts[0], Precedence::Term);
                self.prefixed(" ^ ", &parts[1], Precedence::Signed);
            }
            ExprKind::In(subject, values) => {
                self.expr(subject, Precedence::Sum);
                self.write(" in ");
                self.values(values);
            }
            ExprKind::Match(matched) => self.match_expr(matched),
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
            ExprKind::Extreme(operator, arguments) => {
                self.write(extreme_function(*operator));
                self.list("(", arguments, ")");
            }
            ExprKind::Rounded(rounding, operands) => self.rounded(*rounding, operands),
            ExprKind::Builtin(call) => self.builtin_call(call),
        }
    }

    fn is_in_doubt(&self, expr: &Expr) -> bool {
        self.in_doubt
            .is_some_and(|spans| spans.contains(&expr.span))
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
            let for_each = item.as_roll_for_each();
            let roll = for_each.map_or(item, |(_, _, roll)| roll);
            self.prefixed(separator, roll, Precedence::If);
            if let Some((name, values, _)) = for_each {
                self.write(&format!(" for {name} in "));
                self.values(values);
            }
        }
        self.write(closing);
    }

    fn record(&mut self, fields: &[(Caseless, Expr)]) {
        let mut separator = "(";
        for (name, value) in fields {
            let prefix = format!("{separator}{}: ", name.spelling);
            self.prefixed(&prefix, value, Precedence::If);
            separator = ", ";
        }
        self.write(")");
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
            let prefix = format!("let {} = ", binding.name);
            self.prefixed(&prefix, &binding.value, Precedence::If);
            self.write("; ");
        }
        self.expr(&block.body, Precedence::If);
        if let Some(given) = &block.given {
            self.prefixed(" given ", given, Precedence::If);
        }
    }

    fn rounded(&mut self, rounding: Rounding, [dividend, divisor]: &[Expr; 2]) {
        self.write(rounding_function(rounding));
        self.prefixed("(", dividend, Precedence::Product);
        self.prefixed(" / ", divisor, Precedence::Signed);
        self.write(")");
    }

    fn match_expr(&mut self, matched: &Match) {
        self.prefixed("match ", &matched.subject, Precedence::If);
        let mut separator = " { ";
        let mut ranges = Vec::new();
        for arm in &matched.arms {
            self.write(separator);
            ranges.extend(self.values(&arm.values));
            self.prefixed(": ", &arm.result, Precedence::If);
            separator = ", ";
        }
        adjoining::link(&ranges, &mut self.parts);
        if let Some(otherwise) = &matched.otherwise {
            self.write(separator);
            self.prefixed("else: ", otherwise, Precedence::If);
        }
        self.write(" }");
    }

    /// Writes a set of values, and returns the ends of its ranges.
    fn values(&mut self, values: &[ValueRange]) -> Vec<RangeEnds> {
        if let [only] = values {
            return vec![self.value_range(only)];
        }
        let mut ends = Vec::new();
        let mut separator = "{";
        for range in values {
            self.write(separator);
            ends.push(self.value_range(range));
            separator = ", ";
        }
        self.write("}");
        ends
    }

    fn value_range(&mut self, range: &ValueRange) -> RangeEnds {
        match range {
            // `7 - 9` would be refused, as a likely range.
            ValueRange::Single(value) if value.precedence() == Precedence::Sum => {
                self.bracketed(value);
                [None; 2]
            }
            ValueRange::Single(value) => [self.value(Some(value)); 2],
            ValueRange::Between(low, high) => {
                let low = self.value(low.as_ref());
                self.write("..");
                [low, self.value(high.as_ref())]
            }
        }
    }

    /// Writes one end of a range, unless it is open. Returns the index of its part, if it is a
    /// literal.
    fn value(&mut self, value: Option<&Expr>) -> Option<usize> {
        let value = value?;
        // A brace here would start a set.
        if value.any(&is_group) {
            self.bracketed(value);
        } else {
            self.expr(value, Precedence::Sum);
        }
        value.number().map(|_| self.parts.len() - 1)
    }

    /// Writes the value of the knob's setting, or its name if it has none.
    fn knob(&mut self, name: &str) {
        match self.context.and_then(|context| context.setting(name)) {
            Some(value @ ..0) => self.write(&format!("({value})")),
            Some(value) => self.write(&value.to_string()),
            None => self.write(name),
        }
    }
}

fn is_group(expr: &Expr) -> bool {
    matches!(&expr.kind, ExprKind::Pool(pool) if matches!(pool.source, PoolSource::Group(_)))
}
