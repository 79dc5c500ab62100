//! Finds the literals of an output's expression, which the arrows can change.

use crate::anydice::tree::{ExprForm, Link, Operator, Prefix, ProgramExpr};
use crate::anydice::{OneLineSource, Output};
use crate::notation::parts::{Literal, Part, Spelling};
use crate::text::Span;

/// An output's expression as it is shown, and its parts. The outputs of one statement share it.
#[derive(Debug)]
pub(in crate::sheet) struct OutputText {
    pub(in crate::sheet) one_line: String,
    #[cfg_attr(not(feature = "screen"), expect(dead_code))]
    pub(in crate::sheet) parts: Vec<Part>,
}

impl OutputText {
    pub(super) fn of(output: &Output) -> Self {
        let mut finder = PartFinder {
            line: OneLineSource::of(output.source(), output.expr().span.clone()),
            source: output.source(),
            parts: Vec::new(),
        };
        finder.visit(output.expr(), true);
        Self {
            one_line: finder.line.text,
            parts: finder.parts,
        }
    }
}

/// The text for `value` that replaces `written`, the source of `literal`.
#[cfg(feature = "screen")]
pub(super) fn spelled(literal: &Literal, written: &str, value: i64) -> String {
    if literal.spelling != Spelling::Bonus {
        // In a call, a sign after another argument would subtract from that.
        return Spelling::InModifier.format(value);
    }
    let sign = if value < 0 { '-' } else { '+' };
    let mut after_sign = written.chars();
    after_sign.next();
    let gap = after_sign
        .as_str()
        .trim_end_matches(|last: char| last.is_ascii_digit());
    format!("{sign}{gap}{}", value.unsigned_abs())
}

struct PartFinder<'a> {
    line: OneLineSource,
    source: &'a str,
    parts: Vec<Part>,
}

impl PartFinder<'_> {
    /// Collects the parts of `expr`. `takes_count` is false where a count put before `d6` would
    /// bind to something else.
    fn visit(&mut self, expr: &ProgramExpr, takes_count: bool) {
        if let Some((count, faces)) = expr.as_dice() {
            return self.visit_dice(expr, count, faces, takes_count);
        }
        match &expr.kind {
            ExprForm::Number(_) => {
                let literal = self.literal(expr, Spelling::InModifier);
                self.parts.extend(literal.map(Part::Number));
            }
            ExprForm::Prefix(prefix, operand) => self.visit(operand, *prefix == Prefix::Minus),
            ExprForm::Chain(first, links) => {
                self.visit(first, true);
                for link in links {
                    match self.bonus(link) {
                        Some(literal) => self.parts.push(Part::Number(literal)),
                        None => self.visit(&link.operand, link.operator != Operator::Dice),
                    }
                }
            }
            ExprForm::Variable(_) | ExprForm::Sequence(_) | ExprForm::Call(..) => {
                for child in expr.children() {
                    self.visit(child, true);
                }
            }
        }
    }

    /// Adds the dice as a part if their count or faces are a literal, and visits computed operands.
    fn visit_dice(
        &mut self,
        dice: &ProgramExpr,
        count: Option<&ProgramExpr>,
        faces: &ProgramExpr,
        takes_count: bool,
    ) {
        let implied_count = || {
            let letter =
                dice.span.start + self.source[dice.span.start..faces.span.start].rfind('d')?;
            let is_plain = takes_count && letter + 1 == faces.span.start;
            is_plain.then(|| self.literal_at(letter..letter, 1, Spelling::DiceCount))
        };
        let count_literal = count.map_or_else(implied_count, |count| {
            self.literal(count, Spelling::DiceCount)
        });
        let faces_literal = self.literal(faces, Spelling::Faces);
        if count_literal.is_some() || faces_literal.is_some() {
            self.parts.push(Part::Dice {
                span: self.line.span_of(&dice.span),
                count: count_literal,
                faces: faces_literal,
                written_faces: None,
            });
        }
        for operand in count.into_iter().chain([faces]) {
            if operand.as_number().is_none() {
                self.visit(operand, false);
            }
        }
    }

    /// The literal of a number in digits alone after `+` or `-`, with that sign.
    fn bonus(&self, link: &Link) -> Option<Literal> {
        let sign = match link.operator {
            Operator::Add => 1,
            Operator::Subtract => -1,
            _ => return None,
        };
        let number = link.operand.as_number()?;
        let is_plain = self.source[link.operand.span.clone()]
            .bytes()
            .all(|byte| byte.is_ascii_digit());
        let span = link.operator_span.start..link.operand.span.end;
        is_plain.then(|| self.literal_at(span, sign * number, Spelling::Bonus))
    }

    fn literal(&self, expr: &ProgramExpr, spelling: Spelling) -> Option<Literal> {
        Some(self.literal_at(expr.span.clone(), expr.as_number()?, spelling))
    }

    fn literal_at(&self, source_span: Span, value: i64, spelling: Spelling) -> Literal {
        Literal {
            span: self.line.span_of(&source_span),
            source_span: Some(source_span),
            value,
            spelling,
            moves_with: None,
        }
    }
}
