//! Pools whose numbers are still nodes.

use std::hash::{Hash, Hasher};

use super::node::{Node, Role};
use crate::distribution::die::{Explosion, FaceRange, Reroll};
use crate::distribution::operator::{BinaryOp, FaceTest};
use crate::distribution::pool::Keep;
use crate::distribution::{LikeDice, ListedDice};
use crate::notation::tree::Span;

#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) struct PoolPlan {
    pub(crate) members: MembersPlan,
    pub(crate) keep: Keep<Node>,
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) enum MembersPlan {
    Dice {
        count: MemberCount,
        die: DiePlan,
    },
    Repeat {
        count: MemberCount,
        roll: Node,
    },
    /// Cards from a deck, which has a card for each of its ways.
    Drawn {
        count: MemberCount,
        deck: Node,
        /// The [number](super::QueryPlan::THROW_NUMBER) of each hand that has left the deck.
        taken: Vec<Node>,
    },
    Listed(Vec<Node>),
    /// The members of the throw whose [number](super::QueryPlan::THROW_NUMBER) this variable holds.
    Recalled(Node),
    /// The members of several pools, which a [`SelectionPlan`](super::SelectionPlan) tells apart.
    /// None of the pools is several itself.
    Several(Vec<Node>),
}

/// How many members are thrown. Two counts are equal if their nodes are.
#[derive(Clone)]
pub(crate) struct MemberCount {
    pub(crate) node: Node,
    /// Where the count is written. Its node may be the value of a `let` from elsewhere.
    pub(crate) span: Span,
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) struct DiePlan {
    pub(crate) faces: FacesPlan,
    /// Whether the weights were percentages or decimals, which give ratios, and count nothing.
    pub(crate) has_shares: bool,
    /// A reroll. Without a test, the lowest face is rerolled.
    pub(crate) reroll: Option<(Reroll, Option<FaceTest<Node>>)>,
    /// An explosion. Without a test, the highest face explodes.
    pub(crate) explosion: Option<(Explosion, Option<FaceTest<Node>>)>,
    /// `Min` or `Max` with a limit, in order.
    pub(crate) clamps: Vec<(BinaryOp, Node)>,
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) enum FacesPlan {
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

impl PoolPlan {
    pub(super) fn inputs_mut(&mut self) -> Vec<(Role, &mut Node)> {
        let mut inputs = Vec::new();
        let mut parameters = Vec::new();
        match &mut self.members {
            MembersPlan::Dice { count, die } => {
                inputs.push((Role::Operand, &mut count.node));
                parameters = die.parameters_mut();
            }
            MembersPlan::Recalled(number) => parameters.push(number),
            MembersPlan::Repeat { count, roll } => {
                inputs.extend([(Role::Operand, &mut count.node), (Role::Enclosed, roll)]);
            }
            MembersPlan::Drawn { count, deck, taken } => {
                inputs.extend([(Role::Operand, &mut count.node), (Role::Enclosed, deck)]);
                parameters.extend(taken);
            }
            MembersPlan::Listed(members) | MembersPlan::Several(members) => {
                inputs.extend(members.iter_mut().map(|member| (Role::Operand, member)));
            }
        }
        parameters.extend(self.keep.counts_mut());
        inputs.extend(parameters.into_iter().map(|node| (Role::Parameter, node)));
        inputs
    }

    pub(super) fn die(&self) -> Option<&DiePlan> {
        match &self.members {
            MembersPlan::Dice { die, .. } => Some(die),
            _ => None,
        }
    }

    /// Whether the pool is sure to be one die that does not explode, one repeat or one card.
    pub(super) fn is_one_member(&self) -> bool {
        match &self.members {
            MembersPlan::Dice { die, .. } if die.explosion.is_some() => false,
            MembersPlan::Dice { count, .. }
            | MembersPlan::Repeat { count, .. }
            | MembersPlan::Drawn { count, .. } => count.node.as_number() == Some(1),
            MembersPlan::Listed(_) | MembersPlan::Recalled(_) | MembersPlan::Several(_) => false,
        }
    }

    /// The die, if the pool is a number of dice with no modifier.
    pub(super) fn plain_die(&self) -> Option<&DiePlan> {
        let is_plain = |die: &&DiePlan| {
            die.reroll.is_none() && die.explosion.is_none() && die.clamps.is_empty()
        };
        self.die()
            .filter(|die| is_plain(die) && self.keep == Keep::All)
    }

    /// The dice, if they are a fixed number with consecutive faces and no modifier.
    pub(super) fn like_dice(&self) -> Option<LikeDice> {
        let MembersPlan::Dice { count, .. } = &self.members else {
            return None;
        };
        let die = self.plain_die()?;
        let count = count.node.as_number()?;
        match &die.faces {
            FacesPlan::UpTo(highest) => {
                let faces = FaceRange {
                    low: 1,
                    high: highest.as_number()?,
                    weight: 1,
                };
                LikeDice::from_faces(count, &[faces])
            }
            FacesPlan::Listed(ranges) => LikeDice::from_faces(count, ranges),
            FacesPlan::Computed(_) => None,
        }
    }

    /// The dice, if they are a fixed number with fixed faces and no modifier.
    pub(super) fn listed_dice(&self) -> Option<ListedDice> {
        match (&self.members, &self.plain_die()?.faces) {
            (MembersPlan::Dice { count, .. }, FacesPlan::Listed(ranges)) => {
                ListedDice::new(count.node.as_number()?, ranges)
            }
            _ => self.like_dice().map(ListedDice::from),
        }
    }
}

impl DiePlan {
    /// The nodes of all the numbers in the die's faces and modifiers.
    fn parameters_mut(&mut self) -> Vec<&mut Node> {
        let mut parameters = Vec::new();
        match &mut self.faces {
            FacesPlan::UpTo(highest) => parameters.push(highest),
            FacesPlan::Computed(faces) => {
                for ComputedFaces { low, high, weight } in faces {
                    parameters.extend([low, high, weight]);
                }
            }
            FacesPlan::Listed(_) => {}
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
