//! The canonical text of dice and other pools.

use super::{Printer, test_symbol};
use crate::distribution::die::{Explosion, FaceRange, Reroll};
use crate::distribution::operator::Comparison;
use crate::notation::parts::{Literal, Part, Spelling, WrittenFaces};
use crate::notation::tree::{
    BuiltinCall, Clamp, DiceExpr, Expr, ExprKind, FaceExpr, Faces, KeepOrDrop, MemberTest,
    PoolExpr, PoolSource, Precedence, SuccessCount, TestExpr,
};

impl Printer<'_> {
    pub(super) fn builtin_call(&mut self, call: &BuiltinCall) {
        self.write(call.builtin.name);
        self.list("(", &call.arguments, "");
        if let Some(test) = &call.test {
            self.member_test(test);
        }
        self.write(")");
    }

    /// Writes a comma, and then the test.
    fn member_test(&mut self, test: &MemberTest) {
        self.write(", ");
        let test = match test {
            MemberTest::Among(values) => return drop(self.values(values)),
            MemberTest::Compared(test) => test,
        };
        self.write(test_symbol(test));
        // Without brackets, a group that has no modifier would be read as a set of values.
        if test.target.is_bare_group() {
            self.bracketed(&test.target);
        } else {
            self.expr(&test.target, Precedence::If);
        }
    }

    pub(super) fn pool(&mut self, pool: &PoolExpr) {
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
            PoolSource::Draw(arguments) => self.list("draw(", &**arguments, ")"),
            PoolSource::Builtin(call) => self.builtin_call(call),
        }
        for (which, count) in &pool.keeps_and_drops {
            self.write(match which {
                KeepOrDrop::KeepHighest => "kh",
                KeepOrDrop::KeepLowest => "kl",
                KeepOrDrop::DropLowest => "dl",
                KeepOrDrop::DropHighest => "dh",
            });
            if self.is_in_doubt(count) {
                self.bracketed(count);
            } else {
                self.modifier_number(count, Spelling::InModifier);
            }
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
        let count = self.literal_or_bracketed(&dice.count, Spelling::DiceCount);
        let start = count.as_ref().map_or(self.text.len(), |own| own.span.start);
        // Computed faces can have parts of their own, which come after this one.
        let index = self.parts.len();
        self.write("d");
        let faces_start = self.text.len();
        let faces = self.faces(dice);
        // In the source, these are the first faces after the count.
        let spans = self.faces_spans;
        let source_index = spans.partition_point(|span| span.start < dice.count.span.end);
        let written_faces = dice.faces.written_ranges().map(|ranges| WrittenFaces {
            span: faces_start..self.text.len(),
            source_span: spans.get(source_index).cloned(),
            ranges,
        });
        let part = Part::Dice {
            span: start..self.text.len(),
            count,
            faces,
            written_faces,
        };
        self.parts.insert(index, part);
    }

    /// Writes the faces. Returns the literal of the highest face, if one number sets that.
    fn faces(&mut self, dice: &DiceExpr) -> Option<Literal> {
        let ranges = match &dice.faces {
            Faces::UpTo(highest) => return self.literal_or_bracketed(highest, Spelling::Faces),
            Faces::Fudge => {
                self.write("F");
                return None;
            }
            Faces::Computed(faces) => {
                self.computed_faces(faces);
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
            let highest = self.literal(range.high, spelling, spans.get(index));
            self.write("}");
            return Some(highest);
        }
        let ranges: Vec<_> = ranges.iter().map(face_range).collect();
        self.write(&format!("{{{}}}", ranges.join(",")));
        None
    }

    fn computed_faces(&mut self, faces: &[FaceExpr]) {
        let mut separator = "{";
        for FaceExpr {
            low,
            high,
            weight,
            share,
        } in faces
        {
            self.write(separator);
            match low.kind {
                ExprKind::Quoted(_) | ExprKind::Record(_) => self.expr(low, Precedence::Term),
                _ => self.modifier_number(low, Spelling::Plain),
            }
            if let Some(high) = high {
                self.write("..");
                self.modifier_number(high, Spelling::Plain);
            }
            if let Some(share) = share {
                self.write(&format!(":{share}"));
            } else if let Some(weight) = weight {
                self.write(":");
                self.modifier_number(weight, Spelling::InModifier);
            }
            separator = ",";
        }
        self.write("}");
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

    /// Writes a number in a modifier or a list of faces, and records a literal as a part.
    fn modifier_number(&mut self, number: &Expr, spelling: Spelling) {
        if let Some(literal) = self.literal_or_bracketed(number, spelling) {
            self.parts.push(Part::Number(literal));
        }
    }

    /// Writes and returns a literal. Anything else is written in brackets, and gives `None`.
    fn literal_or_bracketed(&mut self, expr: &Expr, spelling: Spelling) -> Option<Literal> {
        let Some(value) = expr.number() else {
            self.bracketed(expr);
            return None;
        };
        Some(self.literal(value, spelling, Some(&expr.span)))
    }
}

pub(in crate::notation) fn face_range(&FaceRange { low, high, weight }: &FaceRange) -> String {
    match (low == high, weight) {
        (true, 1) => low.to_string(),
        (true, _) => format!("{low}:{weight}"),
        (false, 1) => format!("{low}..{high}"),
        (false, _) => format!("{low}..{high}:{weight}"),
    }
}
