//! Avrae's grammar, for the text after `!r`. Whatever follows the roll is a comment.
//!
//! ```text
//! roll    = sum { ("==" | "!=" | "<=" | ">=" | "<" | ">") sum }
//! sum     = product { ("+" | "-") product }
//! product = signed { ("*" | "/" | "//" | "%") signed }
//! signed  = ("+" | "-") signed | ( dice | set | NUMBER | NAME ) { "[" TEXT "]" }
//! dice    = [ INT ] "d" ( INT | "%" ) { modifier }
//! set     = "(" [ roll { "," roll } [ "," ] ] ")" { keep_or_drop }
//! ```
//!
//! A `NAME` is one of the user's, which Avrae does not have. The first word `adv` or `dis`, wherever
//! it stands, applies to the leftmost term if that is one d20.

use crate::distribution::die::FaceRange;
use crate::distribution::operator::Comparison;
use crate::error::Result;
use crate::notation::other_tools::Tool;
use crate::notation::other_tools::steps::{Action, Step};
use crate::notation::parser::{OPERATOR_SYMBOLS, Parser, advantage_of, is_advantage, unary_kind};
use crate::notation::rolls::labels;
use crate::notation::scanner::{END, Scanner};
use crate::notation::tree::{
    DiceExpr, Expr, ExprKind, Faces, InfixOp, PoolExpr, Precedence, TestExpr, UnaryOp,
};

const BY_VALUE_NOTE: &str = "in Avrae, k3 keeps the dice that show 3 and p3 drops them; \
    kh3 keeps the highest three, and pl3 drops the lowest";

impl<'a> Parser<'a> {
    /// Parses the roll at the cursor. The rest of the text is a comment, and becomes the label.
    pub(in crate::notation) fn avrae_roll(&mut self) -> Result<Expr> {
        self.avrae_advantage = self.scanner.cursors().find(|&word| is_at_adv_or_dis(word));
        self.advantage = self
            .avrae_advantage
            .and_then(|word| advantage_of(&word.word()));
        let roll = self.avrae_comparison()?;
        let comment = self.after_avrae_spaces();
        self.found.inline_label = labels::join(Some(comment), None);
        if self.may_be_notation(comment) {
            self.scanner.position = comment.end;
            self.record_ignored(comment.position);
        } else if let Some(word) = self.avrae_advantage.filter(|_| self.found.plain_d20s == 0) {
            self.scanner = word.after_token();
            self.record_ignored(word.position);
        }
        Ok(roll)
    }

    /// Whether `comment` is more than words, so that its writer may have meant it to count.
    fn may_be_notation(&self, comment: Scanner<'_>) -> bool {
        let has_meaning = |here: Scanner<'_>| {
            let word = here.word();
            let is_known = || is_advantage(&word) || self.look_up(&here.name()).is_some();
            let is_used_advantage = self
                .avrae_advantage
                .is_some_and(|used| used.position == here.position);
            here.peek().is_ascii_digit()
                || (here.is_at_word(&word) && !is_used_advantage && is_known())
        };
        !comment.is_at_end() && (comment.previous() != ' ' || comment.cursors().any(has_meaning))
    }

    /// A scanner after any spaces at the cursor, and after the `adv` or `dis` among them.
    fn after_avrae_spaces(&self) -> Scanner<'a> {
        let next = self.scanner.after_spaces();
        match self.avrae_advantage {
            Some(word) if word.position == next.position => next.after_token().after_spaces(),
            _ => next,
        }
    }

    fn skip_avrae_spaces(&mut self) -> usize {
        self.scanner = self.after_avrae_spaces();
        self.scanner.position
    }

    /// Parses the grammar's `roll`. Comparisons chain from the left, each giving 1 or 0 to the
    /// next.
    fn avrae_comparison(&mut self) -> Result<Expr> {
        let start = self.skip_avrae_spaces();
        let left = self.avrae_chain(Precedence::Sum)?;
        self.avrae_compared(left, start)
    }

    /// Parses any comparisons that follow `left`.
    fn avrae_compared(&mut self, left: Expr, start: usize) -> Result<Expr> {
        let mut after = self.after_avrae_spaces();
        let is_lone_equals = after.peek() == '=' && after.peek_ahead(1) != '=';
        let Some(comparison) = after.eat_comparison().filter(|_| !is_lone_equals) else {
            return Ok(left);
        };
        self.scanner = after;
        let right = self.avrae_chain(Precedence::Sum)?;
        let kind = ExprKind::Chain(Box::new(left), vec![(InfixOp::Compare(comparison), right)]);
        let compared = self.node(kind, start);
        self.nested(start, |parser| parser.avrae_compared(compared, start))
    }

    /// Parses a `sum` or a `product`, as `level` says.
    fn avrae_chain(&mut self, level: Precedence) -> Result<Expr> {
        let start = self.skip_avrae_spaces();
        let operand = |parser: &mut Self| match level {
            Precedence::Sum => parser.avrae_chain(Precedence::Product),
            _ => parser.avrae_signed(),
        };
        let first = operand(self)?;
        let mut rest = Vec::new();
        loop {
            let mut after = self.after_avrae_spaces();
            let remainder = after.eat("%").then_some(InfixOp::Modulo);
            let operator = remainder.or_else(|| after.eat_one_of(&OPERATOR_SYMBOLS));
            match operator.filter(|operator| operator.precedence() == level) {
                // A comment may start with the `*` of italics.
                Some(InfixOp::Times) if self.is_at_prose(after.after_spaces()) => break,
                Some(operator) => {
                    self.scanner = after;
                    rest.push((operator, operand(self)?));
                }
                None => break,
            }
        }
        if rest.is_empty() {
            return Ok(first);
        }
        Ok(self.node(ExprKind::Chain(Box::new(first), rest), start))
    }

    /// Whether `text`, which follows a `*`, is part of a comment and no factor.
    fn is_at_prose(&self, text: Scanner<'_>) -> bool {
        let is_word = text.peek().is_alphabetic() && !is_at_die(text) && !is_at_adv_or_dis(text);
        text.peek() == '*' || (is_word && self.look_up(&text.name()).is_none())
    }

    /// Parses the grammar's `signed`, and skips the remarks in `[ ]` after it.
    fn avrae_signed(&mut self) -> Result<Expr> {
        let start = self.skip_avrae_spaces();
        let signs = [("-", UnaryOp::Minus), ("+", UnaryOp::Plus)];
        if let Some(sign) = self.scanner.eat_one_of(&signs) {
            let operand = self.nested(start, Self::avrae_signed)?;
            return Ok(self.node(unary_kind(sign, operand), start));
        }
        let term = self.avrae_term(start)?;
        self.advantage = None;
        while self.after_avrae_spaces().peek() == '['
            && let Some(closing) = self.scanner.find(|character| character == ']')
        {
            self.scanner.position = closing + 1;
        }
        Ok(term)
    }

    /// Parses a set, dice, one of the user's names, or a number.
    fn avrae_term(&mut self, start: usize) -> Result<Expr> {
        if self.scanner.peek() == '(' {
            return self.avrae_set(start);
        }
        if is_at_die(self.scanner.skip(self.scanner.count_digits())) {
            return self.avrae_dice(start);
        }
        if self.scanner.is_at_name() && self.look_up(&self.scanner.name()).is_some() {
            self.advantage = None;
            return self.term();
        }
        self.number_as_term("a number or a roll")
    }

    /// Parses dice and their modifiers. Avrae's `d%` is a d10 that shows 0, 10 and so on up to 90.
    fn avrae_dice(&mut self, start: usize) -> Result<Expr> {
        let mut count = self
            .modifier_number()?
            .unwrap_or_else(|| self.implied_one());
        self.scanner.eat("d");
        let faces = if self.scanner.eat("%") {
            let ten = |tens: i64| FaceRange {
                low: 10 * tens,
                high: 10 * tens,
                weight: 1,
            };
            Faces::Listed((0..10).map(ten).collect())
        } else {
            Faces::UpTo(self.number_literal("the number of faces")?)
        };
        let is_one_d20 = count.number() == Some(1) && faces.highest() == Some(20);
        let advantage = self.advantage.take().filter(|_| is_one_d20).map(|keep| {
            self.found.plain_d20s = 1;
            count = self.node(ExprKind::Number(2), start);
            let one = TestExpr::of_number(Comparison::Equal, 1, count.span.clone());
            Step {
                action: Action::ByRank(keep),
                tests: vec![one],
                limit: None,
            }
        });
        let pool = PoolExpr::of_dice(DiceExpr::plain(count, faces));
        let mut steps = Vec::from_iter(advantage);
        steps.extend(self.steps(Tool::Avrae, &pool, true, start)?);
        self.note_selection_by_value(&steps);
        self.with_steps(Tool::Avrae, pool, &steps, start)
    }

    /// Parses round brackets, which hold one roll or a group, and any keeps and drops after them.
    fn avrae_set(&mut self, start: usize) -> Result<Expr> {
        let mut has_comma = false;
        let members = self.bracketed(|parser| {
            let mut members = Vec::new();
            while parser.after_avrae_spaces().peek() != ')' {
                members.push(parser.avrae_comparison()?);
                parser.skip_avrae_spaces();
                if !parser.scanner.eat(",") {
                    break;
                }
                has_comma = true;
            }
            parser.skip_avrae_spaces();
            Ok(members)
        })?;
        let bracketed = members.first().filter(|_| !has_comma).cloned();
        let group = self.group_of(members, start);
        let steps = self.steps(Tool::Avrae, &group, false, start)?;
        self.note_selection_by_value(&steps);
        // Without a comma, a keep applies to the dice in the brackets.
        let pool = match bracketed {
            None => group,
            Some(roll) if steps.is_empty() => return Ok(roll),
            Some(roll) => match roll.kind {
                ExprKind::Pool(pool) => *pool,
                ExprKind::Block(_) => return Err(self.unwritable(Tool::Avrae, start)),
                _ => group,
            },
        };
        self.with_steps(Tool::Avrae, pool, &steps, start)
    }

    /// Notes that Avrae's `4d6k3` keeps the dice that show 3, where other tools keep three dice.
    fn note_selection_by_value(&mut self, steps: &[Step]) {
        let selects_one_value = |step: &Step| {
            matches!(step.action, Action::KeepMatching | Action::DropMatching)
                && matches!(&step.tests[..], [test] if test.comparison == Comparison::Equal)
        };
        if steps.iter().any(selects_one_value) {
            self.note(BY_VALUE_NOTE);
        }
    }
}

fn is_at_die(text: Scanner<'_>) -> bool {
    text.peek() == 'd' && matches!(text.peek_ahead(1), '0'..='9' | '%')
}

/// Whether `adv` or `dis` is at the cursor, after a space, and before a space or the end.
fn is_at_adv_or_dis(text: Scanner<'_>) -> bool {
    (text.starts_with("adv") || text.starts_with("dis"))
        && text.previous() == ' '
        && matches!(text.peek_ahead("adv".len()), ' ' | END)
}
