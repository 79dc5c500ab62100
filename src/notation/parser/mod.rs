//! Recursive descent over this grammar. `docs/notation.md` says what it means.
//!
//! ```text
//! block   = { "let" NAME "=" expr ";" } expr [ "given" expr ]
//! expr    = "if" expr "then" expr "else" expr | or
//! or      = and { "or" and }
//! and     = not { "and" not }
//! not     = "not" not | compare
//! compare = sum [ CMP sum ]
//! sum     = product { ("+" | "-") product }
//! product = signed { ("*" | "/" | "//" | "mod") signed }
//! signed  = ("-" | "+") signed | term { "[" TEXT "]" }
//! term    = dice | group | NAME "(" arguments ")" | "(" block ")" | INT | NAME
//! dice    = [ INT | "(" block ")" ] "d" faces [ reroll ] [ explode ] { clamp } { select } [ tally ]
//! group   = ( "{" expr "," expr { "," expr } "}" | "repeat" "(" expr "," block ")" ) { select } [ tally ]
//! ```

mod calls;
mod dice;
mod modifiers;
mod strays;
mod targets;

use super::scanner::{END, Scanner, is_word_character};
use super::tree::{Block, Expr, ExprKind, InfixOp, KeepOrDrop, Let, Precedence, Span, UnaryOp};
use crate::error::{ErrorKind, Result};
use crate::notation::problem::Ambiguity;
use crate::notation::problem::SyntaxProblem;

const DEEPEST: usize = 64;
const KEYWORDS: [&str; 10] = [
    "let", "given", "if", "then", "else", "or", "and", "not", "mod", "vs",
];
/// The words that may end a roll, and what each does to its d20.
pub(super) const ADVANTAGES: [(&str, KeepOrDrop); 4] = [
    ("adv", KeepOrDrop::KeepHighest),
    ("advantage", KeepOrDrop::KeepHighest),
    ("dis", KeepOrDrop::KeepLowest),
    ("disadvantage", KeepOrDrop::KeepLowest),
];

/// Names that stand for fixed numbers, as the command line's `--for` gives them.
pub(crate) type Constants = [(String, i64)];

pub(super) struct Parser<'a> {
    pub(super) scanner: Scanner<'a>,
    constants: &'a Constants,
    /// The names that are bound here, outermost first, each with the slot that holds its value.
    scope: Vec<(String, usize)>,
    depth: usize,
    /// What becomes of a plain d20, under `adv` or `dis`.
    advantage: Option<KeepOrDrop>,
    pub(super) plain_d20s: usize,
    pub(super) notes: Vec<String>,
    pub(super) last_face_spans: Vec<Span>,
}

impl<'a> Parser<'a> {
    pub(super) fn new(
        scanner: Scanner<'a>,
        constants: &'a Constants,
        advantage: Option<KeepOrDrop>,
    ) -> Self {
        Self {
            scanner,
            constants,
            scope: Vec::new(),
            depth: 0,
            advantage,
            plain_d20s: 0,
            notes: Vec::new(),
            last_face_spans: Vec::new(),
        }
    }

    /// A block, with nothing after it.
    pub(super) fn whole(&mut self) -> Result<Expr> {
        let start = self.start();
        let block = self.block()?;
        if self.scanner.after_spaces().is_done() {
            Ok(block)
        } else {
            Err(self.stray(start, None))
        }
    }

    /// Skips spaces, and returns where the next thing starts.
    fn start(&mut self) -> usize {
        self.scanner = self.scanner.after_spaces();
        self.scanner.position
    }

    fn node(&self, kind: ExprKind, start: usize) -> Expr {
        Expr::new(kind, self.scanner.span_from(start))
    }

    fn nested<T>(&mut self, start: usize, parse: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        if self.depth == DEEPEST {
            return Err(self.scanner.error(SyntaxProblem::TooDeep(DEEPEST), start));
        }
        self.depth += 1;
        let parsed = parse(self);
        self.depth -= 1;
        parsed
    }

    /// Parses what stands between the bracket at the cursor and its partner.
    fn bracketed<T>(&mut self, parse: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        let (start, opening) = (self.scanner.position, self.scanner.peek());
        let (closing, expected) = match opening {
            '{' => ("}", "`,` or `}`"),
            '[' => ("]]", "`]]`"),
            _ => (")", "`)`"),
        };
        self.scanner.position += closing.len();
        let inside = self.nested(start, parse)?;
        if self.scanner.after_spaces().is_done() {
            return Err(self
                .scanner
                .over(start + 1..start + 1)
                .error(SyntaxProblem::Unclosed(opening), start));
        }
        if self.scanner.eat_spaced(closing) {
            Ok(inside)
        } else {
            Err(self.stray(start + 1, Some(expected)))
        }
    }

    fn block(&mut self) -> Result<Expr> {
        let (start, outer) = (self.start(), self.scope.len());
        let mut lets = Vec::new();
        while self.scanner.eat_word("let") {
            lets.push(self.binding()?);
        }
        let body = self.expr()?;
        let given_start = self.scanner.after_spaces().position;
        let given = if self.scanner.eat_word("given") {
            Some(self.expr()?)
        } else {
            None
        };
        if given
            .as_ref()
            .is_some_and(|given| !self.uses_name_from(outer, given))
        {
            return Err(self
                .scanner
                .error(SyntaxProblem::GivenWithoutName, given_start));
        }
        self.scope.truncate(outer);
        Ok(if lets.is_empty() {
            body
        } else {
            self.node(
                ExprKind::Block(Box::new(Block { lets, body, given })),
                start,
            )
        })
    }

    /// Whether `expr` uses a name that was bound after the first so many in scope.
    fn uses_name_from(&self, outer: usize, expr: &Expr) -> bool {
        // A second name for an outer pool has the outer slot, so the spelling is compared too.
        expr.any(&|part| match &part.kind {
            ExprKind::Name { name, slot } => self.scope[outer..].contains(&(name.clone(), *slot)),
            _ => false,
        })
    }

    fn binding(&mut self) -> Result<Let> {
        let name = self.new_name()?;
        if !self.scanner.eat_spaced("=") {
            return Err(self.expected("`=`"));
        }
        let (start, value) = (self.start(), self.expr()?);
        if !self.scanner.eat_spaced(";") {
            return Err(self.stray(start, Some("`;`")));
        }
        let slot = self.scope.len();
        // A second name for a pool leads straight to the pool.
        self.scope.push((
            name.clone(),
            if let ExprKind::Name { slot, .. } = value.kind {
                slot
            } else {
                slot
            },
        ));
        Ok(Let { name, slot, value })
    }

    pub(super) fn new_name(&mut self) -> Result<String> {
        let (start, name) = (self.start(), self.scanner.word());
        if !self.scanner.peek().is_alphabetic() {
            return Err(self.expected("a name"));
        }
        let is_dice = dice::starts_dice(self.scanner.over(start..start + name.chars().count()));
        self.scanner.eat(&name);
        if is_dice || is_keyword(&name) || calls::is_function(&name) {
            return Err(self.scanner.error(SyntaxProblem::ReservedName(name), start));
        }
        Ok(name)
    }

    fn expr(&mut self) -> Result<Expr> {
        let start = self.start();
        if !self.scanner.eat_word("if") {
            return self.at_level(Precedence::Or);
        }
        let parts = self.nested(start, |parser| {
            let mut part_before = |word: &str, expected| {
                let (start, part) = (parser.start(), parser.expr()?);
                if parser.scanner.eat_word(word) {
                    Ok(part)
                } else {
                    Err(parser.stray(start, Some(expected)))
                }
            };
            Ok([
                part_before("then", "`then`")?,
                part_before("else", "`else`")?,
                parser.expr()?,
            ])
        })?;
        Ok(self.node(ExprKind::If(Box::new(parts)), start))
    }

    fn at_level(&mut self, level: Precedence) -> Result<Expr> {
        let start = self.start();
        let unary = match level {
            Precedence::Term => return self.term_with_remarks(),
            Precedence::Not => self.scanner.eat_word("not").then_some(UnaryOp::Not),
            Precedence::Signed if self.scanner.eat("-") => Some(UnaryOp::Minus),
            Precedence::Signed => self.scanner.eat("+").then_some(UnaryOp::Plus),
            _ => return self.chain(level),
        };
        let Some(unary) = unary else {
            return self.at_level(level.tighter());
        };
        let operand = self.nested(start, |parser| parser.at_level(level))?;
        let kind = match (unary, operand.number()) {
            (UnaryOp::Minus, Some(number)) => ExprKind::Number(-number),
            (UnaryOp::Plus, Some(number)) => ExprKind::Number(number),
            _ => ExprKind::Unary(unary, Box::new(operand)),
        };
        Ok(self.node(kind, start))
    }

    fn chain(&mut self, level: Precedence) -> Result<Expr> {
        let (start, first) = (self.start(), self.at_level(level.tighter())?);
        let mut rest = Vec::new();
        loop {
            let sign_start = self.scanner.after_spaces().position;
            let Some(sign) = self
                .scanner
                .attempt(|ahead| sign(ahead).filter(|sign| sign.precedence() == level))
            else {
                break;
            };
            if level == Precedence::Compare && !rest.is_empty() {
                return Err(self
                    .scanner
                    .error(SyntaxProblem::ChainedComparison, sign_start));
            }
            rest.push((sign, self.at_level(level.tighter())?));
        }
        Ok(if rest.is_empty() {
            first
        } else {
            self.node(ExprKind::Chain(Box::new(first), rest), start)
        })
    }

    fn term_with_remarks(&mut self) -> Result<Expr> {
        let term = self.term()?;
        while self.scanner.eat_spaced("[") {
            let opening = self.scanner.position - 1;
            let Some(closing) =
                (opening..self.scanner.end).find(|&position| self.scanner.at(position) == ']')
            else {
                return Err(self.scanner.error(SyntaxProblem::Unclosed('['), opening));
            };
            self.scanner.position = closing + 1;
            let remark = self.scanner.over(opening + 1..closing).trimmed();
            let as_roll = Parser {
                depth: self.depth,
                ..Parser::new(remark, &[], None)
            }
            .whole();
            if as_roll.map_or_else(|error| error.kind() == ErrorKind::Ambiguous, |_| true) {
                let (place, roll) = (
                    opening..closing + 1,
                    remark.typed(remark.position..remark.end),
                );
                let plus = if matches!(remark.peek(), '+' | '-') {
                    ""
                } else {
                    "+ "
                };
                let added =
                    self.scanner
                        .offer(place.clone(), format!(" {plus}{roll}"), "part of the roll");
                let offers = [added, self.scanner.offer(place, "", "a remark, left out")];
                return Err(self
                    .scanner
                    .error(Ambiguity::RemarkIsRoll, opening)
                    .with_offers(offers));
            }
        }
        Ok(term)
    }

    fn term(&mut self) -> Result<Expr> {
        let start = self.start();
        let count = match self.scanner.peek() {
            '(' => self.bracketed(Self::block)?,
            '[' if self.scanner.ahead(1) == '[' => return self.bracketed(Self::block),
            '{' => return self.group(),
            '0'..='9' | '.' => self.integer("a number or a roll")?,
            letter if letter.is_alphabetic() => return self.word(),
            _ => return Err(self.expected("a number or a roll")),
        };
        let lacks_faces =
            dice::is_die_letter(self.scanner.peek()) && !self.scanner.ahead(1).is_alphabetic();
        if dice::starts_dice(self.scanner) || lacks_faces {
            self.dice(Some(count), start)
        } else {
            Ok(count)
        }
    }

    fn integer(&mut self, expected: &'static str) -> Result<Expr> {
        let start = self.scanner.position;
        let number = self.scanner.integer()?;
        self.refuse_decimal(start)?;
        number
            .map(|number| self.node(ExprKind::Number(number), start))
            .ok_or_else(|| self.expected(expected))
    }

    fn named(&self, name: &str) -> Option<ExprKind> {
        let bound = self
            .scope
            .iter()
            .rfind(|(bound, _)| bound == name)
            .map(|&(_, slot)| ExprKind::Name {
                name: name.to_owned(),
                slot,
            });
        bound.or_else(|| {
            self.constants
                .iter()
                .find(|(constant, _)| constant == name)
                .map(|&(_, value)| ExprKind::Number(value))
        })
    }

    fn word(&mut self) -> Result<Expr> {
        let (start, word) = (self.scanner.position, self.scanner.word());
        if dice::starts_dice(self.scanner) {
            return self.dice(None, start);
        }
        if is_keyword(&word) {
            return Err(self.expected("a number or a roll"));
        }
        self.scanner.eat(&word);
        match self.named(&word) {
            Some(kind) => Ok(self.node(kind, start)),
            None if calls::is_function(&word) || self.scanner.peek() == '(' => {
                self.call(&word, start)
            }
            None => Err(self.unknown_name(word, start)),
        }
    }
}

fn is_keyword(word: &str) -> bool {
    KEYWORDS.contains(&word) || is_advantage(word)
}

fn is_advantage(word: &str) -> bool {
    ADVANTAGES.iter().any(|&(advantage, _)| advantage == word)
}

/// The infix operator at the cursor.
fn sign(scanner: &mut Scanner<'_>) -> Option<InfixOp> {
    let symbols = [
        ("+", InfixOp::Plus),
        ("-", InfixOp::Minus),
        ("*", InfixOp::Times),
        ("//", InfixOp::FloorOver),
        ("/", InfixOp::Over),
    ];
    let words = [
        ("or", InfixOp::Or),
        ("and", InfixOp::And),
        ("mod", InfixOp::Modulo),
    ];
    let after_x = scanner.ahead(1);
    if after_x != END
        && (after_x.is_ascii_digit() || !is_word_character(after_x))
        && scanner.eat("x")
    {
        return Some(InfixOp::Times);
    }
    let found = symbols.into_iter().find(|(symbol, _)| scanner.eat(symbol));
    let found = found.or_else(|| words.into_iter().find(|(word, _)| scanner.eat_word(word)));
    found
        .map(|(_, sign)| sign)
        .or_else(|| scanner.comparison().map(InfixOp::Compare))
}
