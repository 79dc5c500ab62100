//! The user's own names: what each means, and calls of those that are definitions.

use super::{Parser, calls, dice, is_keyword};
use crate::error::Result;
use crate::notation::canonical;
use crate::notation::problem::{SheetProblem, SyntaxProblem};
use crate::notation::rules::{Declared, Parameter, value_of_setting};
use crate::notation::statements::has_name;
use crate::notation::tree::{Call, Expr, ExprKind};

pub(super) enum Meaning<'a> {
    /// By a `let`, or as a parameter.
    Bound,
    Setting(i64),
    Knob,
    Definition {
        index: usize,
        parameters: &'a [Parameter],
    },
}

impl<'a> Parser<'a> {
    /// Parses a name that is being defined. It must not already mean something in the notation.
    pub(in crate::notation) fn new_name(&mut self) -> Result<String> {
        let start = self.skip_spaces();
        if !self.scanner.peek().is_alphabetic() {
            return Err(self.expected("a name"));
        }
        let name = self.scanner.word();
        self.scanner.eat(&name);
        let is_dice = dice::starts_dice(self.scanner.slice(start..self.scanner.position));
        if is_dice || is_keyword(&name) || calls::is_function(&name) {
            return Err(self.error(SyntaxProblem::ReservedName(name), start));
        }
        Ok(name)
    }

    /// What a name means here. The innermost meaning wins.
    pub(super) fn look_up(&self, name: &str) -> Option<Meaning<'a>> {
        if has_name(&self.scope, name) {
            return Some(Meaning::Bound);
        }
        if let Some(value) = value_of_setting(self.settings, name) {
            return Some(Meaning::Setting(value));
        }
        if has_name(&self.earlier_for_names, name) {
            return Some(Meaning::Knob);
        }
        Some(match self.names.get(name)? {
            Declared::Knob(_) | Declared::FromOutside => Meaning::Knob,
            Declared::Definition { index, parameters } => Meaning::Definition {
                index: *index,
                parameters,
            },
        })
    }

    /// The cursor is after the name.
    pub(super) fn use_of_name(
        &mut self,
        name: String,
        meaning: Meaning<'_>,
        start: usize,
    ) -> Result<Expr> {
        let kind = match meaning {
            Meaning::Bound => ExprKind::Name(name),
            Meaning::Knob => ExprKind::Knob(name),
            Meaning::Setting(value) => {
                self.setting_spans.push(self.scanner.span_from(start));
                ExprKind::Number(value)
            }
            Meaning::Definition { index, parameters } => {
                let arguments = self.call_arguments(!parameters.is_empty())?;
                if arguments.len() != parameters.len() {
                    return Err(self.error(wrong_count(&name, parameters, arguments.len()), start));
                }
                ExprKind::Call(Box::new(Call {
                    name,
                    definition: index,
                    arguments,
                }))
            }
        };
        Ok(self.node(kind, start))
    }

    /// A space may come before the bracket only if the definition has parameters.
    fn call_arguments(&mut self, has_parameters: bool) -> Result<Vec<Expr>> {
        if has_parameters && self.scanner.after_spaces().peek() == '(' {
            self.skip_spaces();
        }
        self.optional_list(|parser| parser.keeping_members(Self::block))
    }

    /// The items in the brackets at the cursor. There are none if the brackets are empty or
    /// missing.
    pub(super) fn optional_list<T>(
        &mut self,
        mut item: impl FnMut(&mut Self) -> Result<T>,
    ) -> Result<Vec<T>> {
        if self.scanner.peek() != '(' {
            return Ok(Vec::new());
        }
        self.bracketed(|parser| match parser.scanner.after_spaces().peek() {
            ')' => Ok(Vec::new()),
            _ => parser.comma_separated(|parser, _| item(parser)),
        })
    }
}

fn wrong_count(name: &str, parameters: &[Parameter], given: usize) -> SheetProblem {
    let takes = match parameters.len() {
        0 => "no arguments".to_owned(),
        1 => "1 argument".to_owned(),
        count => format!("{count} arguments"),
    };
    SheetProblem::ArgumentCount {
        signature: canonical::signature(name, parameters),
        takes,
        given,
    }
}
