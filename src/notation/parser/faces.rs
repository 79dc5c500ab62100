//! Parses the faces of a die: a number, `%`, `F`, or a list in braces.

use super::Parser;
use super::calls::refuse_dice;
use super::operators::unary_kind;
use super::shares::Share;
use super::values::runs_backwards;
use crate::error::Result;
use crate::notation::problem::SyntaxProblem;
use crate::notation::scanner::quotes::OPENING_QUOTE;
use crate::notation::tree::{Expr, ExprKind, FaceExpr, Faces, UnaryOp};

impl Parser<'_> {
    /// Parses what follows the die letter.
    pub(super) fn faces(&mut self) -> Result<Faces> {
        let start = self.scanner.position;
        let faces = self.faces_in_any_form(start)?;
        self.found.faces_spans.push(self.scanner.span_from(start));
        Ok(faces)
    }

    fn faces_in_any_form(&mut self, start: usize) -> Result<Faces> {
        if self.scanner.eat("%") {
            return Ok(Faces::UpTo(self.node(ExprKind::Number(100), start)));
        }
        if self.scanner.eat("f") {
            return Ok(Faces::Fudge);
        }
        Ok(match self.scanner.peek() {
            '{' => self.bracketed(Self::face_list)?,
            '(' => Faces::UpTo(self.bracketed(Self::block)?),
            _ => Faces::UpTo(self.number_literal("the number of faces")?),
        })
    }

    /// Parses the inside of `d{1, 2..4:3}`. The faces are [`Faces::Listed`] if all are literals
    /// and no weight is a percentage or a decimal. Only [`Faces::Computed`] keeps such a spelling.
    fn face_list(&mut self) -> Result<Faces> {
        let start = self.skip_spaces();
        let mut faces = self.comma_separated(Self::face_range)?;
        self.weigh_by_shares(&mut faces, start)?;
        let faces = Vec::from_iter(faces.into_iter().map(|(face, _)| face));
        let ranges: Option<_> = faces.iter().map(FaceExpr::range).collect();
        let Some(ranges) = ranges.filter(|_| faces[0].share.is_none()) else {
            return Ok(Faces::Computed(faces));
        };
        let last = faces.last().expect("a list has an item");
        let highest = last.high.as_ref().unwrap_or(&last.low);
        self.found.last_face_spans.push(highest.span.clone());
        Ok(Faces::Listed(ranges))
    }

    /// Parses `6`, `1..4`, `1..4:3` or `1..4:25%`.
    fn face_range(&mut self) -> Result<(FaceExpr, Option<Share>)> {
        let start = self.skip_spaces();
        let low = self.face()?;
        let high = self.eat_range_dots()?.then(|| self.face()).transpose()?;
        if high.as_ref().is_some_and(|high| runs_backwards(&low, high)) {
            return Err(self.error(SyntaxProblem::BackwardRange, start));
        }
        let mut face = FaceExpr {
            low,
            high,
            weight: None,
            share: None,
        };
        if self.scanner.eat_spaced(":") {
            if let Some(share) = self.eat_share()? {
                return Ok((face, Some(share)));
            }
            let expected = "how often the face appears: a number, a percentage, or brackets";
            face.weight = Some(self.number_in_faces(expected)?);
        }
        Ok((face, None))
    }

    /// Parses one face: a signed number, a quoted name, a record, or brackets without dice.
    fn face(&mut self) -> Result<Expr> {
        let start = self.skip_spaces();
        if self.scanner.peek() == OPENING_QUOTE {
            return self.quoted();
        }
        if self.is_at_record() {
            return refuse_dice(self.record()?);
        }
        if let Some(truth) = self.eat_truth() {
            return Ok(self.node(ExprKind::Truth(truth), start));
        }
        let sign = self.eat_sign();
        let magnitude =
            self.number_in_faces("a face: a whole number, a name in double quotes, or brackets")?;
        let kind = if sign < 0 {
            unary_kind(UnaryOp::Minus, magnitude)
        } else {
            magnitude.kind
        };
        Ok(self.node(kind, start))
    }

    /// Parses digits, or brackets without dice. If neither is there, the error names what was
    /// `expected`.
    fn number_in_faces(&mut self, expected: &'static str) -> Result<Expr> {
        self.skip_spaces();
        match self.scanner.peek() {
            '(' => refuse_dice(self.bracketed(Self::block)?),
            _ => self.number_literal(expected),
        }
    }
}
