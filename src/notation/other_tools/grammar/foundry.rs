//! The terms that Foundry parses otherwise than we do: modifiers, groups, calls and a die's numbers.

use crate::distribution::operator::{BinaryOp, Rounding};
use crate::error::Result;
use crate::notation::other_tools::Tool;
use crate::notation::other_tools::fractions::{self, ToWhole};
use crate::notation::other_tools::steps::Step;
use crate::notation::other_tools::tools::foundry;
use crate::notation::parser::Parser;
use crate::notation::scanner::is_word_character;
use crate::notation::tree::{Block, DiceExpr, Expr, ExprKind, Faces, Let, PoolExpr, PoolSource};

impl Parser<'_> {
    /// Parses all the modifiers at the cursor, and returns their steps in written order.
    pub(super) fn foundry_modifiers(
        &mut self,
        pool: &PoolExpr,
        is_dice: bool,
    ) -> Result<Vec<Step>> {
        let mut steps = Vec::new();
        while is_in_foundry_modifier(self.scanner.peek()) {
            self.foundry_modifier(pool, is_dice, &mut steps)?;
        }
        self.found.differences.extend(foundry::differences(&steps));
        Ok(steps)
    }

    /// Parses one run of letters, and the numbers and signs after it, into `steps`.
    ///
    /// Of letters that are not one modifier, Foundry applies the modifiers that they start with,
    /// without any number. It ignores what it does not know.
    fn foundry_modifier(
        &mut self,
        pool: &PoolExpr,
        is_dice: bool,
        steps: &mut Vec<Step>,
    ) -> Result<()> {
        let start = self.scanner;
        let after_letters = start.skip_while(char::is_alphabetic);
        while let Some(spelling) = self.eat_spelling(Tool::Foundry, is_dice) {
            if start.position + spelling.0.len() == after_letters.position {
                let step = self.step(spelling)?;
                if foundry::ignores(&step, steps, pool) {
                    self.record_ignored(start.position);
                } else {
                    steps.push(step);
                }
                return Ok(());
            }
            let here = self.scanner.position;
            let no_operand = self.scanner.slice(here..here);
            let step = Parser::without_names(no_operand).step(spelling).ok();
            let step = step.filter(|step| !foundry::ignores(step, steps, pool));
            steps.extend(step);
        }
        let ignored = self.scanner.position;
        self.scanner =
            after_letters.skip_while(|next| is_in_foundry_modifier(next) && !next.is_alphabetic());
        self.record_ignored(ignored);
        Ok(())
    }

    /// Parses Foundry's `{d6, d8}kh`, in which one roll is a group too.
    pub(in crate::notation) fn foundry_group(&mut self) -> Result<Expr> {
        let start = self.scanner.position;
        let mut members = self.bracketed_list(Self::expr)?;
        if members.len() == 1 && !is_in_foundry_modifier(self.scanner.peek()) {
            return Ok(members.remove(0));
        }
        self.pool_in_tool(Tool::Foundry, self.group_of(members, start), start)
    }

    /// Parses a call of a function that takes more in Foundry than it does here: a rounding takes
    /// any arithmetic, and `min` and `max` take one roll. The cursor is after `word`.
    pub(in crate::notation) fn foundry_call(&mut self, word: &str, start: usize) -> Result<Expr> {
        let rounding = match word {
            _ if self.scanner.peek() != '(' => return self.call(word, start),
            "floor" => Rounding::Down,
            "ceil" => Rounding::Up,
            "round" => Rounding::Nearest,
            "min" => return self.foundry_extreme(BinaryOp::Min, start),
            "max" => return self.foundry_extreme(BinaryOp::Max, start),
            _ => return self.call(word, start),
        };
        let mut argument = self.bracketed(Self::expr)?;
        argument.span = self.scanner.span_from(start);
        self.made_whole(argument, Tool::Foundry, ToWhole::Call(rounding))
    }

    /// Parses the arguments of `min` or `max`. Of one roll, the result is that roll.
    fn foundry_extreme(&mut self, operator: BinaryOp, start: usize) -> Result<Expr> {
        let mut rolls = self.bracketed_list(Self::expr)?;
        Ok(match rolls.len() {
            1 => rolls.remove(0),
            _ => self.node(ExprKind::Extreme(operator, rolls), start),
        })
    }

    /// The `count` of some dice, rounded up: Foundry rolls until it has that many, so `(5/2)d6` is
    /// three dice.
    pub(in crate::notation) fn foundry_count(&mut self, count: Expr) -> Result<Expr> {
        if count.has_slash() {
            self.found.differences.push(foundry::ROUNDS_COUNT_UP);
        }
        self.made_whole(count, Tool::Foundry, ToWhole::Call(Rounding::Up))
    }

    /// The `highest` face of Foundry's `d(8 / 2)`, as a whole number. A die with 2.5 faces is
    /// refused.
    pub(in crate::notation) fn foundry_faces(&mut self, highest: Expr) -> Result<Expr> {
        if !highest.has_slash() {
            return Ok(highest);
        }
        let rounded = |rounding| {
            fractions::as_in_tool(
                &highest,
                self.scanner,
                Tool::Foundry,
                ToWhole::Call(rounding),
            )
        };
        let whole =
            rounded(Rounding::Down).filter(|down| Some(down) == rounded(Rounding::Up).as_ref());
        self.parse_in_place_of(highest.span.clone(), whole, Tool::Foundry)
    }

    /// Parses the modifiers of Foundry's `2d(d4)`, and returns it as `let s = d4; 2d(s)`. The
    /// cursor is after the faces, and `value` is their `d4`.
    pub(in crate::notation) fn foundry_rolled_faces(
        &mut self,
        count: Expr,
        value: Expr,
        start: usize,
    ) -> Result<Expr> {
        let name = self.unused_name("s");
        let faces = Faces::UpTo(Expr::new(ExprKind::Name(name.clone()), value.span.clone()));
        let source = PoolSource::Dice(Box::new(DiceExpr::plain(count, faces)));
        self.scope.push(name.clone());
        let body = self.pool_with_modifiers(source, start)?;
        self.scope.pop();
        let block = Block {
            lets: vec![Let { name, value }],
            body,
            given: None,
        };
        Ok(self.node(ExprKind::Block(Box::new(block)), start))
    }
}

fn is_in_foundry_modifier(character: char) -> bool {
    is_word_character(character) || matches!(character, '<' | '>' | '=' | '!')
}
