//! Parses `knob`, `def`, and the `for` after a roll.

use super::names::Meaning;
use super::{Parser, dice};
use crate::error::{Error, Result};
use crate::notation::problem::{SheetProblem, SyntaxProblem};
use crate::notation::rules::{Definition, Knob, Parameter};
use crate::notation::statements::has_name;
use crate::notation::summary::Summary;
use crate::notation::tree::{Span, ValueRange};

/// A knob or a definition, up to its `=`.
pub(in crate::notation) struct Head {
    pub(in crate::notation) name: String,
    pub(in crate::notation) name_span: Span,
    pub(in crate::notation) parameters: Vec<Parameter>,
}

/// The `n in 1..3` of a `for`.
pub(crate) struct ForBinding {
    pub(crate) name: String,
    /// The values to go through. Each range has both its ends.
    pub(crate) values: Vec<ValueRange>,
}

impl Parser<'_> {
    /// Parses `knob ac =` or `def hit(bonus) =`.
    pub(in crate::notation) fn head(&mut self) -> Result<Head> {
        let is_definition = self.scanner.eat_word("def");
        if !is_definition {
            self.scanner.eat_word("knob");
        }
        let start = self.skip_spaces();
        let name = self.new_name()?;
        let name_span = self.scanner.span_from(start);
        let mut parameters = Vec::new();
        if is_definition {
            self.skip_spaces();
            parameters = self.optional_list(Self::parameter)?;
        }
        // A call such as `w(6)` would be a die.
        let name_scanner = self.scanner.moved_to(start);
        if !parameters.is_empty()
            && name.chars().count() == 1
            && dice::takes_bracket(name_scanner.peek())
        {
            let meaning = format!("already means a die, as in `{name}(6)`");
            return Err(Error::from(SyntaxProblem::ReservedName { name, meaning }).at(name_span));
        }
        if !self.scanner.eat_spaced("=") {
            return Err(self.expected("`=`"));
        }
        Ok(Head {
            name,
            name_span,
            parameters,
        })
    }

    /// Parses `x` or `fresh x`, and brings the parameter into scope.
    fn parameter(&mut self) -> Result<Parameter> {
        let word = self.scanner.after_spaces();
        let is_fresh =
            word.is_at_word("fresh") && word.after_token().after_spaces().peek().is_alphabetic();
        if is_fresh {
            self.scanner.eat_word("fresh");
        }
        let start = self.skip_spaces();
        let name = self.new_name()?;
        if has_name(&self.scope, &name) {
            return Err(self.error(SheetProblem::NamedTwice(name), start));
        }
        self.scope.push(name.clone());
        Ok(Parameter { name, is_fresh })
    }

    /// Parses a whole `def` statement.
    pub(in crate::notation) fn definition(&mut self) -> Result<Definition> {
        let head = self.head()?;
        let body = self.parse_to_end()?;
        Ok(Definition {
            name: head.name,
            name_span: head.name_span,
            parameters: head.parameters,
            body,
            summary: Summary::with_notes(std::mem::take(&mut self.found.notes)),
        })
    }

    /// Parses a whole statement such as `knob ac = 15 in 10..22`.
    pub(in crate::notation) fn knob(&mut self) -> Result<Knob> {
        let name = self.head()?.name;
        let start = self.skip_spaces();
        let not_a_number =
            Error::from(SheetProblem::KnobIsNotNumber).at(self.scanner.span_of_rest());
        let truth = self.eat_truth();
        let value = match truth {
            Some(truth) => truth.into(),
            None => {
                let sign = self.eat_sign();
                if self.scanner.count_digits() == 0 {
                    return Err(not_a_number);
                }
                sign * self.integer("a whole number")?
            }
        };
        let value_span = self.scanner.span_from(start);
        let mut values = Vec::new();
        if self.scanner.eat_word("in") {
            let values_start = self.skip_spaces();
            values = self.closed_values()?;
            if self.scanner.after_spaces().peek() == ',' {
                let expected = "the end (a list of values needs braces, as in `{4, 6, 8}`)";
                return Err(self.expected(expected));
            }
            self.expect_end(values_start)?;
        } else if !self.scanner.after_spaces().is_at_end() {
            return Err(not_a_number);
        }
        Ok(Knob {
            name,
            value,
            is_switch: truth.is_some(),
            value_span,
            values,
        })
    }

    /// Parses a whole clause such as `for n in 1..3, f in {6, 8}`.
    pub(in crate::notation) fn for_clause(&mut self) -> Result<Vec<ForBinding>> {
        let start = self.scanner.position;
        self.scanner.eat_word("for");
        let bindings = self.comma_separated(Self::for_binding)?;
        self.expect_end(start)?;
        Ok(bindings)
    }

    /// Parses the `n in 1..3` of a `for`. Refuses a repeated name, or that of a definition.
    fn for_binding(&mut self) -> Result<ForBinding> {
        let start = self.skip_spaces();
        if !self.scanner.is_at_name() {
            return Err(self.expected("a name (a list of values needs braces, as in `{4, 6, 8}`)"));
        }
        let name = self.new_name()?;
        if has_name(&self.earlier_for_names, &name) {
            return Err(self.error(SheetProblem::NamedTwice(name), start));
        }
        if let Some(Meaning::Definition { .. }) = self.look_up(&name) {
            return Err(self.error(SheetProblem::NotAKnob(name), start));
        }
        if !self.scanner.eat_word("in") {
            return Err(self.expected("`in`"));
        }
        let values = self.closed_values()?;
        self.earlier_for_names.push(name.clone());
        Ok(ForBinding { name, values })
    }

    /// Parses a set of values, and refuses a range with an open end.
    pub(super) fn closed_values(&mut self) -> Result<Vec<ValueRange>> {
        let start = self.skip_spaces();
        let values = self.values()?;
        let is_open = |range: &ValueRange| range.ends().iter().any(Option::is_none);
        if values.iter().any(is_open) {
            return Err(self.error(SheetProblem::OpenRange, start));
        }
        Ok(values)
    }
}
