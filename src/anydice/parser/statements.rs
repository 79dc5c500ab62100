//! Parses statements, and the definitions of functions.

use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::ProgramParser;
use super::keywords::KEYWORDS;
use crate::anydice::ProgramProblem;
use crate::anydice::lexer::{TokenKind, is_variable_name};
use crate::anydice::tree::{
    Depth, Formula, Function, FunctionParameter, Instruction, NamePiece, ParameterType,
    PositionOrder, ProgramStatement,
};
use crate::anydice::uses::UsedNames;
use crate::error::Result;

const A_STATEMENT: &str = "an operator, or a statement such as `output`";

impl<'a> ProgramParser<'a> {
    pub(super) fn statement(&mut self) -> Result<ProgramStatement> {
        let start = self.span().start;
        let kind = if self.peek() == TokenKind::Variable {
            self.assignment()?
        } else if self.eat_word("output") {
            let formula = self.formula()?;
            let name = self.eat_word("named").then(|| self.name()).transpose()?;
            Instruction::Output(formula, name)
        } else if self.eat_word("result") {
            self.expect(":", "`:` after `result`")?;
            Instruction::Result(self.formula()?)
        } else if self.eat_word("loop") {
            self.loop_statement()?
        } else if self.eat_word("if") {
            self.if_statement()?
        } else if self.eat_word("function") {
            self.definition(start)?
        } else if self.eat_word("set") {
            self.setting()?
        } else if self.peek() == TokenKind::Word && !KEYWORDS.contains(&self.text()) {
            return Err(self.bare_word());
        } else if self.text() == "else" {
            return Err(ProgramProblem::ElseWithoutIf.at(self.span()));
        } else if self.next_is("#") {
            return Err(ProgramProblem::ForeignComment.at(self.span()));
        } else {
            return Err(self.expected(A_STATEMENT));
        };
        Ok(ProgramStatement {
            kind,
            span: self.span_from(start),
        })
    }

    fn expect(&mut self, symbol: &str, wanted: &'static str) -> Result<()> {
        if !self.eat(symbol) {
            return Err(self.expected(wanted));
        }
        Ok(())
    }

    fn formula(&mut self) -> Result<Arc<Formula>> {
        let expr = self.expression()?;
        let uses = UsedNames::of_expr(&expr);
        Ok(Arc::new(Formula { expr, uses }))
    }

    fn assignment(&mut self) -> Result<Instruction> {
        let variable = self.variable();
        if self.eat(":") {
            return Ok(Instruction::Assign(variable, self.formula()?));
        }
        let is_in_word =
            self.peek() == TokenKind::Word && self.span().start == self.span_from(0).end;
        let error = self.expected("`:` after a variable, as in X: 3");
        self.position -= 1;
        Err(if is_in_word || self.error_in_next_token().is_some() {
            self.bare_word()
        } else {
            error
        })
    }

    fn block(&mut self) -> Result<Vec<ProgramStatement>> {
        let opening = self.span();
        self.expect("{", "an operator or `{`")?;
        self.nested(|parser| {
            let mut statements = Vec::new();
            while !parser.eat("}") {
                if parser.peek() == TokenKind::End {
                    return Err(parser.unclosed(opening));
                }
                statements.push(parser.statement()?);
            }
            Ok(statements)
        })
    }

    fn loop_statement(&mut self) -> Result<Instruction> {
        if self.peek() != TokenKind::Variable {
            return Err(self.expected("a variable in capitals"));
        }
        let variable = self.variable();
        if !self.eat_word("over") {
            return Err(self.expected("`over`"));
        }
        Ok(Instruction::Loop(variable, self.formula()?, self.block()?))
    }

    fn if_statement(&mut self) -> Result<Instruction> {
        let mut branches = Vec::new();
        loop {
            branches.push((self.formula()?, self.block()?));
            if !self.eat_word("else") {
                return Ok(Instruction::If(branches, Vec::new()));
            }
            if !self.eat_word("if") {
                return Ok(Instruction::If(branches, self.block()?));
            }
        }
    }

    /// Parses what follows the word `function` at `start`, and adds the function to the program.
    fn definition(&mut self, start: usize) -> Result<Instruction> {
        self.expect(":", "`:` after `function`")?;
        let mut words = Vec::new();
        let mut parameters = Vec::new();
        while !self.next_is("{") {
            match self.peek() {
                TokenKind::Word => words.push(self.take()),
                TokenKind::Variable => {
                    words.push("?");
                    parameters.push(self.parameter()?);
                }
                _ => return Err(self.expected("a word, a parameter in capitals, or `{`")),
            }
        }
        let body = self.block()?;
        let mut seen = FxHashSet::from_iter(parameters.iter().map(|parameter| parameter.variable));
        let targets = ProgramStatement::all_in(&body).filter_map(ProgramStatement::target);
        let function = Function {
            signature: self.signature(&words),
            locals: targets.filter(|&variable| seen.insert(variable)).collect(),
            uses: UsedNames::of_function(&parameters, &body),
            span: self.span_from(start),
            parameters,
            body,
        };
        self.program.functions.push(function);
        Ok(Instruction::Define(self.program.functions.len() - 1))
    }

    fn parameter(&mut self) -> Result<FunctionParameter> {
        let start = self.span().start;
        let variable = self.variable();
        let parameter_type = if !self.eat(":") || self.eat("?") {
            ParameterType::Anything
        } else if self.eat_word("n") {
            ParameterType::Number
        } else if self.eat_word("s") {
            ParameterType::Sequence
        } else if self.eat("d") {
            ParameterType::Dice
        } else {
            return Err(self.expected("n for a number, s for a sequence, or d for dice"));
        };
        Ok(FunctionParameter {
            variable,
            parameter_type,
            span: self.span_from(start),
        })
    }

    /// Parses what follows `set`, such as `"explode depth" to 3`.
    fn setting(&mut self) -> Result<Instruction> {
        let name_span = self.span();
        let depth = match self.quoted()? {
            "position order" => None,
            "explode depth" => Some(Depth::OfExplosions),
            "maximum function depth" => Some(Depth::OfCalls),
            _ => return Err(ProgramProblem::UnknownSetting.at(name_span)),
        };
        if !self.eat_word("to") {
            return Err(self.expected("`to`"));
        }
        if let Some(depth) = depth {
            return Ok(Instruction::SetDepth(depth, self.formula()?));
        }
        let order_span = self.span();
        match self.quoted()? {
            "highest first" => Ok(Instruction::SetOrder(PositionOrder::HighestFirst)),
            "lowest first" => Ok(Instruction::SetOrder(PositionOrder::LowestFirst)),
            _ => Err(ProgramProblem::UnknownOrder.at(order_span)),
        }
    }

    /// Takes a quoted text, and returns it without its quotes.
    fn quoted(&mut self) -> Result<&'a str> {
        if self.peek() != TokenKind::Text {
            return Err(self.expected("a text in double quotes"));
        }
        let mut characters = self.take().chars();
        characters.next();
        characters.next_back();
        Ok(characters.as_str())
    }

    /// Parses the quoted text after `named`, into texts and the variables in square brackets.
    fn name(&mut self) -> Result<Vec<NamePiece>> {
        let mut segments = self.quoted()?.split('[');
        let before_brackets = segments.next().unwrap_or_default();
        let mut pieces = vec![NamePiece::Text(before_brackets.to_owned())];
        for segment in segments {
            match segment.split_once(']') {
                Some((name, after)) if is_variable_name(name) => pieces.extend([
                    NamePiece::Variable(self.variable_named(name)),
                    NamePiece::Text(after.to_owned()),
                ]),
                _ => pieces.push(NamePiece::Text(format!("[{segment}"))),
            }
        }
        Ok(pieces)
    }
}
