//! Parses the `want` after a roll, and checks it against what that roll can give.

use super::{Parser, ends_in_operand};
use crate::distribution::bounds::Bounds;
use crate::distribution::value_set::ValueSet;
use crate::error::{Error, Result};
use crate::notation::kinds::Shape;
use crate::notation::other_tools::chat::Chat;
use crate::notation::problem::SyntaxProblem;
use crate::notation::rolls::labels;
use crate::notation::rules::Context;
use crate::notation::scanner::Scanner;
use crate::notation::statements::check_length;
use crate::notation::tree::{Expr, ExprKind, ValueRange};
use crate::notation::want::{
    ExprInContext, RangeEnd, SharedOutcome, Want, WantForm, WantKey, WantProblem, WantedFigure,
};
use crate::notation::{ParsedRoll, canonical};

/// Chances that are written as fractions add up with an error below this.
const TOLERANCE_OF_TOTAL: f64 = 1e-13;
/// The most names that a message lists.
const MAX_NAMES_LISTED: usize = 8;
const WANT_AS_LABEL_NOTE: &str = "the text before the colon is a label; wanted figures stand in \
    braces, as in `want { mean: 10 }`";

/// Runs `parse` on a roll, and parses any `want` after it. That word is not reserved, so it starts a
/// clause only in a `piece` that is no roll as a whole.
pub(in crate::notation) fn with_any_want<'a>(
    piece: Scanner<'a>,
    parse: impl Fn(Scanner<'a>) -> Result<ParsedRoll>,
) -> Result<ParsedRoll> {
    let error = match parse(piece) {
        Ok(mut roll) => {
            let has_lost_braces =
                |label: &String| label.ends_with(" want mean") || label.ends_with(" want sd");
            if roll.label.iter().any(has_lost_braces) {
                roll.notes.push(WANT_AS_LABEL_NOTE.to_owned());
            }
            return Ok(roll);
        }
        Err(error) => error,
    };
    let roll_start = labels::colon_after_label(piece).map_or(piece.position, |colon| colon + 1);
    let is_clause = |&start: &usize| {
        piece.moved_to(start).is_at_word("want") && ends_in_operand(piece.slice(roll_start..start))
    };
    let mut positions = piece.moved_to(roll_start).outermost_positions();
    let start = positions.find(is_clause).ok_or(error)?;
    let mut roll = parse(piece.slice(piece.position..start).trimmed())?;
    let clause = piece.moved_to(start).trimmed();
    check_length(clause)?;
    let want = parse_want(clause, &roll)?;
    roll.span.end = roll.span.end.max(want.span.end);
    roll.want = Some(want);
    Ok(roll)
}

/// Parses `clause`, which starts with the word `want` and follows `roll`.
fn parse_want(clause: Scanner<'_>, roll: &ParsedRoll) -> Result<Want> {
    let span = clause.span_of_rest();
    let mut parser = WantParser {
        parser: Parser::for_body(clause.after_token(), Chat::default(), &roll.context),
        roll,
        names: names_of(&roll.context),
    };
    let form = parser.form().map_err(|error| error.at(span.clone()))?;
    Ok(Want { span, form })
}

/// The names that a roll can give. Each one's index is its value in the roll's distribution.
fn names_of(context: &Context) -> Vec<String> {
    context.kinds.spellings_of(&context.kinds.shape)
}

fn index_among(names: &[String], name: &str) -> Option<i64> {
    let name = name.to_lowercase();
    let index = names
        .iter()
        .position(|other| other.to_lowercase() == name)?;
    Some(index as i64)
}

struct WantParser<'a> {
    parser: Parser<'a>,
    roll: &'a ParsedRoll,
    /// Empty unless the roll gives names.
    names: Vec<String>,
}

impl WantParser<'_> {
    /// Tells the forms apart, and parses the one that is there.
    fn form(&mut self) -> Result<WantForm> {
        let start = self.parser.skip_spaces();
        let text = self.parser.scanner;
        let has_colon = |text: Scanner<'_>| text.outermost_positions().any(|at| text.at(at) == ':');
        if matches!(self.roll.context.kinds.shape, Shape::Record(_)) {
            Err(WantProblem::OfRecords.into())
        } else if text.is_at_end() {
            Err(WantProblem::NoForm.into())
        } else if text.peek() == '{' && has_colon(text.skip(1)) {
            let figures = self.figures()?;
            self.parser.expect_end(start)?;
            Ok(WantForm::Figures(figures))
        } else if has_colon(text) {
            let braced = format!("{{ {} }}", text.typed_rest());
            let offer = text.offer(text.positions(), braced, "with braces");
            Err(text
                .moved_to(text.end)
                .refusal(WantProblem::NoBraces, start, [offer]))
        } else if text
            .characters()
            .all(|it| it.is_ascii_digit() || " ./%".contains(it))
        {
            self.lone_chance()
        } else if text
            .cursors()
            .any(|it| it.peek().is_ascii_digit() && it.peek_ahead(1) == '%')
        {
            // As in `want 15% miss`. A roll has percentages only as the weights of its faces.
            self.other_roll().map_err(|error| match self.names.first() {
                _ if text.find(|it| it == '{').is_some() => error,
                Some(name) => WantProblem::ChanceOfWhat(format!("\"{name}\"")).into(),
                None => WantProblem::NoForm.into(),
            })
        } else {
            self.other_roll()
        }
    }

    /// Parses the `65%` of `want 65%`.
    fn lone_chance(&mut self) -> Result<WantForm> {
        let text = self.parser.scanner;
        if !self.roll.context.is_true_or_false(&self.roll.expr) {
            if self.names.is_empty() && text.find(|it| matches!(it, '%' | '/')).is_none() {
                let mean = format!("{{ mean: {} }}", text.typed_rest());
                let offer = text.offer(text.positions(), mean, "the mean");
                return Err(Error::from(WantProblem::NoForm).with_offers([offer]));
            }
            let example = (self.names.first()).map_or("15..".to_owned(), |it| format!("\"{it}\""));
            return Err(WantProblem::ChanceOfWhat(example).into());
        }
        let value = self.parser.chance()?;
        self.parser.expect_end(text.position)?;
        Ok(WantForm::Figures(vec![WantedFigure {
            label: "true".into(),
            key: WantKey::Values(vec![[1, 1].map(RangeEnd::Known)]),
            value,
        }]))
    }

    /// Parses the `d20 + 5` of `want d20 + 5`.
    fn other_roll(&mut self) -> Result<WantForm> {
        let expr = self.parser.parse_body(None)?;
        let wanted = self.in_context(expr)?;
        let [own, other] = [&self.roll.context, &wanted.context].map(|it| it.kinds.shape.plural());
        if own != other {
            return Err(WantProblem::OtherKind { own, wanted: other }.into());
        }
        if !wanted.context.rules.rolls_dice(&wanted.expr) {
            return Err(WantProblem::NoForm.into());
        }
        let shared = |label: &str, value, wanted_value| SharedOutcome {
            label: label.into(),
            value,
            wanted_value,
        };
        if self.roll.context.is_true_or_false(&self.roll.expr)
            && wanted.context.is_true_or_false(&wanted.expr)
        {
            return Ok(WantForm::SameChances(
                wanted,
                vec![shared("true", 1, Some(1))],
            ));
        }
        if self.names.is_empty() {
            return Ok(WantForm::Curve(wanted));
        }
        let wanted_names = names_of(&wanted.context);
        for name in &wanted_names {
            self.value_of_name(name)?;
        }
        let names = self.names.iter().zip(0..);
        let outcomes =
            names.map(|(name, value)| shared(name, value, index_among(&wanted_names, name)));
        Ok(WantForm::SameChances(wanted, outcomes.collect()))
    }

    fn in_context(&self, expr: Expr) -> Result<ExprInContext> {
        let context = self.roll.context.for_roll(&expr)?;
        Ok(ExprInContext { expr, context })
    }

    /// Parses `{ "miss": 20%, mean: 9 }`.
    fn figures(&mut self) -> Result<Vec<WantedFigure>> {
        self.parser.scanner.eat("{");
        let mut figures: Vec<WantedFigure> = Vec::new();
        loop {
            let start = self.parser.skip_spaces();
            let figure = self.figure()?;
            let label = figure.label.to_lowercase();
            if figures.iter().any(|it| it.label.to_lowercase() == label) {
                return Err(self.parser.error(WantProblem::Twice(label), start));
            }
            figures.push(figure);
            let has_comma = self.parser.scanner.eat_spaced(",");
            if self.parser.scanner.eat_spaced("}") {
                return check_total(&figures).map(|()| figures);
            } else if !has_comma {
                return Err(self.parser.expected("`,` or `}`"));
            }
        }
    }

    /// Parses one key with its colon and its figure.
    fn figure(&mut self) -> Result<WantedFigure> {
        let text = self.parser.scanner;
        let ends_name = |it: &Scanner<'_>| it.peek() == ':' || it.starts_with("..");
        let key_end = text.cursors().find(ends_name).unwrap_or(text).position;
        let bare_key = text.slice(text.position..key_end).trimmed();
        if index_among(&self.names, bare_key.typed_rest()).is_some() {
            let quoted = format!("\"{}\"", bare_key.typed_rest());
            let offer = text.offer(bare_key.positions(), quoted, "the name");
            return Err(text.moved_to(bare_key.end).refusal(
                SyntaxProblem::SingleQuotes,
                text.position,
                [offer],
            ));
        }
        let word = text.word();
        let is_alone = text.after_token().after_spaces().peek() == ':';
        let (label, key) = match word.as_str() {
            "mean" if is_alone => (word, WantKey::Mean),
            "sd" if is_alone => (word, WantKey::Deviation),
            "else" => (word, WantKey::Otherwise),
            _ => {
                let values = self.parser.values()?;
                let ranges = values.iter().map(|range| self.ends_of(range));
                let key = WantKey::Values(ranges.collect::<Result<_>>()?);
                (canonical::values_text(&values).replace('"', ""), key)
            }
        };
        if !matches!(key, WantKey::Values(_)) {
            self.parser.scanner = text.after_token();
        }
        if !self.parser.scanner.eat_spaced(":") {
            return Err(self
                .parser
                .expected("`:` (several values need braces, as in `{7, 11}: 20%`)"));
        }
        let value = match key {
            WantKey::Values(_) | WantKey::Otherwise => self.parser.chance()?,
            _ if !self.names.is_empty() => {
                return Err(text.error_at_token(WantProblem::MeanOfNames));
            }
            WantKey::Mean | WantKey::Deviation => self.parser.signed_decimal()?,
        };
        if value < 0.0 && matches!(key, WantKey::Deviation) {
            return Err(self
                .parser
                .error(WantProblem::NegativeDeviation, text.position));
        }
        let label = label.into();
        Ok(WantedFigure { label, key, value })
    }

    /// The lowest and the highest value of a range of a key.
    fn ends_of(&self, range: &ValueRange) -> Result<[RangeEnd; 2]> {
        let end_or = |end: Option<&Expr>, open_end| match end {
            Some(end) => self.end(end).map_err(|error| error.at(end.span.clone())),
            None => Ok(RangeEnd::Known(open_end)),
        };
        let [low, high] = range.ends();
        let mut ends = [
            end_or(low, Bounds::ANY.low)?,
            end_or(high, Bounds::ANY.high)?,
        ];
        // As in `--sum`, two names may stand in either order.
        if !self.names.is_empty() {
            ends.sort_by_key(RangeEnd::known);
        }
        Ok(ends)
    }

    fn end(&self, expr: &Expr) -> Result<RangeEnd> {
        let end = self.in_context(expr.clone())?;
        let [own, wanted] = [&self.roll.context, &end.context].map(|it| it.kinds.shape.plural());
        Ok(match &expr.kind {
            _ if own != wanted => return Err(WantProblem::OtherKind { own, wanted }.into()),
            ExprKind::Quoted(name) => RangeEnd::Known(self.value_of_name(&name.spelling)?),
            _ if !self.names.is_empty() => return Err(WantProblem::ComputedName.into()),
            _ => RangeEnd::new(expr, || end.context)?,
        })
    }

    /// The value of a name in the roll's distribution. Fails if the roll cannot give it.
    fn value_of_name(&self, name: &str) -> Result<i64> {
        index_among(&self.names, name).ok_or_else(|| {
            let listed = self.names.iter().take(MAX_NAMES_LISTED);
            let mut possible = Vec::from_iter(listed.map(|name| format!("\"{name}\"")));
            possible.extend((self.names.len() > MAX_NAMES_LISTED).then(|| "and more".to_owned()));
            let (name, possible) = (name.to_owned(), possible.join(", "));
            WantProblem::ImpossibleName { name, possible }.into()
        })
    }
}

impl Parser<'_> {
    /// Parses a wanted chance, such as `25%`, `0.25` or `1/4`, to a number from 0 to 1.
    fn chance(&mut self) -> Result<f64> {
        let start = self.skip_spaces();
        let chance = match self.eat_share()? {
            Some(share) => Some(share.to_f64()),
            None => {
                let numerator = self.integer("a chance, such as `25%`")?;
                if self.scanner.eat_spaced("/") {
                    self.skip_spaces();
                    let denominator = self.integer("a whole number")?;
                    (denominator > 0).then(|| numerator as f64 / denominator as f64)
                } else {
                    (numerator == 0).then_some(0.0)
                }
            }
        };
        let end = self.scanner.position;
        let offer = self.scanner.offer(end..end, "%", "a percentage");
        match chance {
            Some(chance @ ..=1.0) => Ok(chance),
            Some(_) => Err(self
                .scanner
                .refusal(WantProblem::ChanceTooHigh, start, [offer])),
            None => Err(self.scanner.refusal(WantProblem::NoChance, start, [offer])),
        }
    }

    /// Parses a wanted mean or deviation, such as `-2` or `10.5`.
    fn signed_decimal(&mut self) -> Result<f64> {
        self.skip_spaces();
        let sign = self.eat_sign() as f64;
        let before = self.scanner;
        if let Some(share) = self.eat_share()?.filter(|share| !share.is_percent) {
            return Ok(sign * share.to_f64());
        }
        self.scanner = before;
        Ok(sign * self.integer("a number, such as `10.5`")? as f64)
    }
}

/// Refuses chances of separate outcomes that make over 100%. Keys that overlap, as `10..` and `15..`
/// do, or that follow a knob, may have any total.
fn check_total(figures: &[WantedFigure]) -> Result<()> {
    let mut total = 0.0;
    let mut taken = Vec::new();
    for figure in figures {
        match &figure.key {
            WantKey::Mean | WantKey::Deviation => continue,
            WantKey::Otherwise => {}
            WantKey::Values(ranges) => {
                let earlier = ValueSet::new(taken.clone());
                for [low, high] in ranges {
                    let range = low
                        .known()
                        .zip(high.known())
                        .map(|(low, high)| Bounds { low, high });
                    match range.filter(|&range| earlier.holds(range).high == 0) {
                        Some(range) => taken.push(range),
                        None => return Ok(()),
                    }
                }
            }
        }
        total += figure.value;
    }
    if total > 1.0 + TOLERANCE_OF_TOTAL {
        let percent = (total * 1e12).round() / 1e10;
        return Err(WantProblem::TotalTooHigh(percent.to_string()).into());
    }
    Ok(())
}
