//! The syntax tree of a program. Its spans point into the source.

use std::sync::Arc;

use super::uses::UsedNames;
use crate::distribution::operator::Comparison;
use crate::text::Span;

/// An index into the names of the program's variables.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Variable(pub(super) usize);

/// An index into the program's signatures: the words of a function, and where its parameters are.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Signature(pub(super) usize);

#[derive(Debug)]
pub(crate) struct ProgramExpr {
    pub(crate) kind: ExprForm,
    /// The span, including any round brackets.
    pub(crate) span: Span,
}

#[derive(Debug)]
pub(crate) enum ExprForm {
    Number(i64),
    Variable(Variable),
    Sequence(Vec<SequenceItem>),
    Prefix(Prefix, Box<ProgramExpr>),
    /// Operators that bind equally tightly, applied from the left. A long sum is thus a flat tree.
    Chain(Box<ProgramExpr>, Vec<Link>),
    Call(Signature, Vec<ProgramExpr>),
}

#[derive(Debug)]
pub(crate) struct Link {
    pub(crate) operator: Operator,
    pub(crate) operator_span: Span,
    pub(crate) operand: ProgramExpr,
}

/// `first`, `first..last`, `first:repeats` or `first..last:repeats`.
#[derive(Debug)]
pub(crate) struct SequenceItem {
    pub(crate) first: ProgramExpr,
    pub(crate) last: Option<ProgramExpr>,
    pub(crate) repeats: Option<ProgramExpr>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Prefix {
    Length,
    Not,
    Minus,
    Plus,
    Die,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Operator {
    Dice,
    At,
    Power,
    Multiply,
    Divide,
    Add,
    Subtract,
    Compare(Comparison),
    And,
    Or,
}

/// The whole expression of a statement.
#[derive(Debug)]
pub(super) struct Formula {
    pub(super) expr: ProgramExpr,
    pub(super) uses: UsedNames,
}

#[derive(Debug)]
pub(super) struct ProgramStatement {
    pub(super) kind: Instruction,
    pub(super) span: Span,
}

#[derive(Debug)]
pub(super) enum Instruction {
    Assign(Variable, Arc<Formula>),
    Output(Arc<Formula>, Option<Vec<NamePiece>>),
    Result(Arc<Formula>),
    Loop(Variable, Arc<Formula>, Vec<ProgramStatement>),
    /// The branches with their conditions, and what follows the last `else`.
    If(
        Vec<(Arc<Formula>, Vec<ProgramStatement>)>,
        Vec<ProgramStatement>,
    ),
    /// Defines the function with this index.
    Define(usize),
    SetOrder(PositionOrder),
    SetDepth(Depth, Arc<Formula>),
}

/// A piece of the text after `named`.
#[derive(Debug)]
pub(super) enum NamePiece {
    Text(String),
    Variable(Variable),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum PositionOrder {
    HighestFirst,
    LowestFirst,
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Depth {
    OfExplosions,
    OfCalls,
}

#[derive(Debug)]
pub(super) struct Function {
    pub(super) signature: Signature,
    pub(super) parameters: Vec<FunctionParameter>,
    pub(super) body: Vec<ProgramStatement>,
    pub(super) span: Span,
    /// The functions that the body calls, and the variables that it may read before it sets them.
    pub(super) uses: UsedNames,
    /// The variables that the body sets, other than the parameters.
    pub(super) locals: Vec<Variable>,
}

#[derive(Clone, Debug)]
pub(super) struct FunctionParameter {
    pub(super) variable: Variable,
    pub(super) parameter_type: ParameterType,
    /// The span, including a type such as `:n`.
    pub(super) span: Span,
}

/// The type that a parameter converts its argument to: `:n`, `:s`, `:d` or none.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum ParameterType {
    Number,
    Sequence,
    Dice,
    Anything,
}

impl ProgramExpr {
    pub(crate) fn as_number(&self) -> Option<i64> {
        match self.kind {
            ExprForm::Number(number) => Some(number),
            _ => None,
        }
    }

    /// The count and the faces, if this is one `d` with its operands. `d6` has no count.
    pub(crate) fn as_dice(&self) -> Option<(Option<&Self>, &Self)> {
        match &self.kind {
            ExprForm::Prefix(Prefix::Die, faces) => Some((None, faces)),
            ExprForm::Chain(count, links) => match &links[..] {
                [link] if link.operator == Operator::Dice => Some((Some(count), &link.operand)),
                _ => None,
            },
            _ => None,
        }
    }

    /// The direct subexpressions, in the order of the source.
    pub(crate) fn children(&self) -> Vec<&Self> {
        match &self.kind {
            ExprForm::Number(_) | ExprForm::Variable(_) => Vec::new(),
            ExprForm::Sequence(items) => items.iter().flat_map(SequenceItem::exprs).collect(),
            ExprForm::Prefix(_, operand) => vec![operand],
            ExprForm::Chain(first, links) => {
                let later = links.iter().map(|link| &link.operand);
                [&**first].into_iter().chain(later).collect()
            }
            ExprForm::Call(_, arguments) => arguments.iter().collect(),
        }
    }

    /// The expression and all its subexpressions, in the order of the source.
    pub(crate) fn nodes(&self) -> impl Iterator<Item = &Self> {
        let mut waiting = vec![self];
        std::iter::from_fn(move || {
            let node = waiting.pop()?;
            waiting.extend(node.children().into_iter().rev());
            Some(node)
        })
    }

    /// Whether the outermost operator is a `d`.
    pub(crate) fn is_dice(&self) -> bool {
        match &self.kind {
            ExprForm::Prefix(prefix, _) => *prefix == Prefix::Die,
            ExprForm::Chain(_, links) => links[0].operator == Operator::Dice,
            _ => false,
        }
    }

    /// Whether the expression gives dice whatever its calls give. False means that it is not known.
    pub(super) fn is_surely_dice(&self, holds_dice: &impl Fn(Variable) -> bool) -> bool {
        match &self.kind {
            _ if self.is_dice() => true,
            ExprForm::Variable(variable) => holds_dice(*variable),
            ExprForm::Prefix(Prefix::Length, _) | ExprForm::Sequence(_) | ExprForm::Call(..) => {
                false
            }
            ExprForm::Number(_) | ExprForm::Prefix(..) | ExprForm::Chain(..) => {
                let mut operands = self.children().into_iter();
                operands.any(|operand| operand.is_surely_dice(holds_dice))
            }
        }
    }
}

impl SequenceItem {
    fn exprs(&self) -> impl Iterator<Item = &ProgramExpr> {
        let optional = self.last.iter().chain(&self.repeats);
        [&self.first].into_iter().chain(optional)
    }
}

impl ProgramStatement {
    /// The statements of `block` and its inner blocks, in source order, but not those in functions.
    pub(super) fn all_in(block: &[Self]) -> impl Iterator<Item = &Self> {
        let mut waiting = Vec::from_iter(block.iter().rev());
        std::iter::from_fn(move || {
            let statement = waiting.pop()?;
            match &statement.kind {
                Instruction::Loop(_, _, body) => waiting.extend(body.iter().rev()),
                Instruction::If(branches, otherwise) => {
                    let inner = branches.iter().flat_map(|(_, body)| body);
                    waiting.extend(inner.chain(otherwise).rev());
                }
                _ => {}
            }
            Some(statement)
        })
    }

    /// The variable that the statement sets, if it sets one.
    pub(super) fn target(&self) -> Option<Variable> {
        match self.kind {
            Instruction::Assign(variable, _) | Instruction::Loop(variable, ..) => Some(variable),
            _ => None,
        }
    }
}
