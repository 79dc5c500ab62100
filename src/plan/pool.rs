//! Pools and the queries about them, with nodes for their numbers.

use std::hash::{Hash, Hasher};

use super::node::{Node, Role, Var};
use super::selection::Selection;
use crate::distribution::LikeDice;
use crate::distribution::die::{Explosion, FaceRange, Reroll};
use crate::distribution::operator::{BinaryOp, Comparison};
use crate::notation::tree::Span;

#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) struct Pool {
    pub(crate) members: Members,
    pub(crate) keep: Keep,
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) enum Members {
    Dice {
        count: MemberCount,
        die: Die,
    },
    Repeat {
        count: MemberCount,
        roll: Node,
    },
    /// The deck has a card for each of its ways.
    Drawn {
        count: MemberCount,
        deck: Node,
    },
    Listed(Vec<Node>),
    /// Those of the throw whose [`Query::ThrowNumber`] this variable holds.
    Recalled(Node),
    /// Those of several pools, which a [`Selection`] tells apart. None of them is several itself.
    Several(Vec<Node>),
}

/// How many members are thrown. It compares by its node alone.
#[derive(Clone)]
pub(crate) struct MemberCount {
    pub(crate) node: Node,
    /// Where the count is written. Its node may be the value of a `let` from elsewhere.
    pub(crate) span: Span,
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) struct Die {
    pub(crate) faces: Faces,
    /// Without a test, it is the lowest face that is rerolled.
    pub(crate) reroll: Option<(Reroll, Option<Test>)>,
    /// Without a test, it is the highest face that explodes.
    pub(crate) explosion: Option<(Explosion, Option<Test>)>,
    /// `Min` or `Max` with a limit, in order.
    pub(crate) clamps: Vec<(BinaryOp, Node)>,
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) enum Faces {
    UpTo(Node),
    Listed(Vec<FaceRange>),
    Computed(Vec<ComputedFaces>),
}

/// The faces from `low` to `high`, each of which appears `weight` times.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) struct ComputedFaces {
    pub(crate) low: Node,
    pub(crate) high: Node,
    pub(crate) weight: Node,
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) enum Keep {
    All,
    Highest(Node),
    Lowest(Node),
    Without {
        lowest: Option<Node>,
        highest: Option<Node>,
    },
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) struct Test {
    pub(crate) comparison: Comparison,
    pub(crate) target: Node,
}

/// A number that is read off the kept members of a pool.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) enum Query {
    Total,
    Count {
        success: Test,
        failure: Option<Test>,
    },
    CountAmong(Ranges),
    Highest(Node),
    Lowest(Node),
    Nth(Node),
    Matches,
    Run,
    /// A number that stands for all the members, and from which [`Members::Recalled`] gets them
    /// back. So they can pass through nodes that only give numbers.
    ThrowNumber,
    /// One of the queries above, about a selection.
    Of(Selection, Box<Self>),
    Beats(Selection, Selection),
}

/// The lowest and the highest value of each range. `None` is an open end.
pub(crate) type Ranges = Vec<[Option<Node>; 2]>;

impl Pool {
    pub(super) fn inputs_mut(&mut self) -> Vec<(Role, &mut Node)> {
        let mut inputs = Vec::new();
        let mut parameters = Vec::new();
        match &mut self.members {
            Members::Dice { count, die } => {
                inputs.push((Role::Operand, &mut count.node));
                parameters = die.parameters_mut();
            }
            Members::Recalled(number) => parameters.push(number),
            Members::Repeat { count, roll } | Members::Drawn { count, deck: roll } => {
                inputs.push((Role::Operand, &mut count.node));
                inputs.push((Role::Enclosed, roll));
            }
            Members::Listed(members) | Members::Several(members) => {
                inputs.extend(members.iter_mut().map(|member| (Role::Operand, member)));
            }
        }
        parameters.extend(self.keep.counts_mut());
        inputs.extend(parameters.into_iter().map(|node| (Role::Parameter, node)));
        inputs
    }

    pub(super) fn die(&self) -> Option<&Die> {
        match &self.members {
            Members::Dice { die, .. } => Some(die),
            _ => None,
        }
    }

    pub(super) fn is_one_member(&self) -> bool {
        match &self.members {
            Members::Dice { die, .. } if die.explosion.is_some() => false,
            Members::Dice { count, .. }
            | Members::Repeat { count, .. }
            | Members::Drawn { count, .. } => count.node.as_number() == Some(1),
            Members::Listed(_) | Members::Recalled(_) | Members::Several(_) => false,
        }
    }

    /// The die, if the pool is a number of dice with no modifier.
    pub(super) fn plain_die(&self) -> Option<&Die> {
        let is_plain =
            |die: &&Die| die.reroll.is_none() && die.explosion.is_none() && die.clamps.is_empty();
        self.die()
            .filter(|die| is_plain(die) && self.keep == Keep::All)
    }

    /// The dice, if they are a fixed number with consecutive faces and no modifier.
    pub(super) fn like_dice(&self) -> Option<LikeDice> {
        let Members::Dice { count, .. } = &self.members else {
            return None;
        };
        let die = self.plain_die()?;
        let count = count.node.as_number()?;
        match &die.faces {
            Faces::UpTo(highest) => {
                let faces = FaceRange {
                    low: 1,
                    high: highest.as_number()?,
                    weight: 1,
                };
                LikeDice::from_faces(count, &[faces])
            }
            Faces::Listed(ranges) => LikeDice::from_faces(count, ranges),
            Faces::Computed(_) => None,
        }
    }
}

impl Keep {
    pub(super) fn counts_mut(&mut self) -> Vec<&mut Node> {
        match self {
            Self::All => Vec::new(),
            Self::Highest(count) | Self::Lowest(count) => vec![count],
            Self::Without { lowest, highest } => lowest.iter_mut().chain(highest).collect(),
        }
    }
}

impl Die {
    fn parameters_mut(&mut self) -> Vec<&mut Node> {
        let mut parameters = Vec::new();
        match &mut self.faces {
            Faces::UpTo(highest) => parameters.push(highest),
            Faces::Computed(faces) => {
                for ComputedFaces { low, high, weight } in faces {
                    parameters.extend([low, high, weight]);
                }
            }
            Faces::Listed(_) => {}
        }
        if let Some((_, Some(test))) = &mut self.reroll {
            parameters.push(&mut test.target);
        }
        if let Some((_, Some(test))) = &mut self.explosion {
            parameters.push(&mut test.target);
        }
        parameters.extend(self.clamps.iter_mut().map(|(_, limit)| limit));
        parameters
    }
}

impl Query {
    pub(super) fn arguments_mut(&mut self) -> Vec<&mut Node> {
        match self {
            Self::Total | Self::Matches | Self::Run | Self::ThrowNumber => Vec::new(),
            Self::Highest(number) | Self::Lowest(number) | Self::Nth(number) => vec![number],
            Self::Count { success, failure } => {
                let tests = [success].into_iter().chain(failure);
                tests.map(|test| &mut test.target).collect()
            }
            Self::CountAmong(ranges) => ranges.iter_mut().flatten().flatten().collect(),
            Self::Of(selection, query) => {
                let mut arguments = selection.arguments_mut();
                arguments.extend(query.arguments_mut());
                arguments
            }
            Self::Beats(first, second) => [first, second]
                .into_iter()
                .flat_map(Selection::arguments_mut)
                .collect(),
        }
    }

    pub(crate) fn arguments(&self) -> Vec<Node> {
        self.clone()
            .arguments_mut()
            .into_iter()
            .map(|argument| argument.clone())
            .collect()
    }

    /// The variables that its arguments read.
    pub(super) fn argument_vars(&self) -> Vec<Var> {
        let arguments = self.arguments().into_iter();
        arguments
            .flat_map(|argument| argument.free.clone())
            .collect()
    }
}

impl PartialEq for MemberCount {
    fn eq(&self, other: &Self) -> bool {
        self.node == other.node
    }
}

impl Eq for MemberCount {}

impl Hash for MemberCount {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.node.hash(hasher);
    }
}
