//! Queries and selections whose numbers are still nodes.
//!
//! A selection is no node, but part of the query that is asked of the pools behind it. So one walk
//! can answer all that is asked of a throw.

use super::node::{Node, Var};
use super::record_pools::RecordPools;
use crate::distribution::operator::FaceTest;
use crate::distribution::pool::{self, Keep, Reading, Scoring};

/// A query in which a field is given by its index in the roll's vocabulary.
pub(crate) type QueryPlan = pool::Query<Node, Filter, usize>;
pub(crate) type SelectionPlan = pool::Selection<Node, Filter, usize>;

/// A test that each member passes or fails.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) enum Filter {
    Compared(FaceTest<Node>),
    /// The lowest and the highest value of each range. `None` is an open end.
    Among(Vec<[Option<Node>; 2]>),
}

impl Filter {
    fn arguments_mut(&mut self) -> Vec<&mut Node> {
        match self {
            Self::Compared(test) => vec![&mut test.target],
            Self::Among(ranges) => ranges.iter_mut().flatten().flatten().collect(),
        }
    }
}

impl SelectionPlan {
    /// The nodes of all the numbers in the selection.
    fn arguments_mut(&mut self) -> Vec<&mut Node> {
        let (input, own) = match self {
            Self::Pool(_) => return Vec::new(),
            Self::Only(input, filter) => (input, filter.arguments_mut()),
            Self::Kept(input, keep) => (input, keep.counts_mut()),
            Self::Recounted(input, None, _) | Self::Field(input, _) | Self::SetSizes(input) => {
                (input, Vec::new())
            }
            Self::Recounted(input, Some(second), _) | Self::Joined(input, second) => {
                (input, second.arguments_mut())
            }
        };
        let mut arguments = input.arguments_mut();
        arguments.extend(own);
        arguments
    }

    /// The selection with each of its pools replaced by the selection at that index of `pools`.
    pub(super) fn through(&self, pools: &[Self]) -> Self {
        let inner = |input: &Self| Box::new(input.through(pools));
        match self {
            Self::Pool(index) => pools[*index].clone(),
            Self::Only(input, filter) => input
                .through(pools)
                .for_each_part(&|part| Self::Only(part, filter.clone())),
            Self::Kept(input, keep) => Self::Kept(inner(input), keep.clone()),
            Self::Field(input, field) => input
                .through(pools)
                .for_each_part(&|part| Self::Field(part, *field)),
            Self::Recounted(first, second, rule) => {
                Self::Recounted(inner(first), second.as_deref().map(inner), *rule)
            }
            Self::SetSizes(input) => Self::SetSizes(inner(input)),
            Self::Joined(first, second) => Self::Joined(inner(first), inner(second)),
        }
    }

    /// Applies `select`, which must treat each member on its own, to each of the joined selections.
    /// The joins stay outermost, where a query that [adds up](QueryPlan::adds_up) can split them.
    fn for_each_part(self, select: &impl Fn(Box<Self>) -> Self) -> Self {
        match self {
            Self::Joined(first, second) => Self::Joined(
                Box::new(first.for_each_part(select)),
                Box::new(second.for_each_part(select)),
            ),
            part => select(Box::new(part)),
        }
    }

    /// The indices of the pools whose members are selected whole, and not just one field of them.
    pub(super) fn origins(&self) -> Vec<usize> {
        match self {
            Self::Pool(index) => vec![*index],
            Self::Field(..) | Self::SetSizes(_) => Vec::new(),
            Self::Only(input, _) | Self::Kept(input, _) | Self::Recounted(input, ..) => {
                input.origins()
            }
            Self::Joined(first, second) => [first.origins(), second.origins()].concat(),
        }
    }

    /// Whether the selected members are records, given which `pools` hold records.
    pub(super) fn has_records(&self, pools: RecordPools) -> bool {
        self.origins().into_iter().any(|origin| pools.has(origin))
    }

    /// Whether the selection reads the pool with this index in any way.
    pub(super) fn reads_pool(&self, index: usize) -> bool {
        *self == Self::Pool(index) || self.inputs().any(|input| input.reads_pool(index))
    }

    /// How many parts the selection has, not counting the joins.
    pub(super) fn size(&self) -> usize {
        let own_size = usize::from(!matches!(self, Self::Joined(..)));
        own_size + self.inputs().map(Self::size).sum::<usize>()
    }
}

impl QueryPlan {
    /// The nodes of all the numbers in the query.
    pub(super) fn arguments_mut(&mut self) -> Vec<&mut Node> {
        let mut arguments = self.selection.arguments_mut();
        match &mut self.reading {
            Reading::Sum(keep, scoring) => {
                arguments.extend(keep.counts_mut());
                if let Scoring::Hits { success, failure } = scoring {
                    let tests = [success].into_iter().chain(failure);
                    arguments.extend(tests.flat_map(Filter::arguments_mut));
                }
            }
            Reading::Fold {
                second, numbers, ..
            } => {
                arguments.extend(second.iter_mut().flat_map(SelectionPlan::arguments_mut));
                arguments.extend(numbers);
            }
            Reading::ThrowNumber => {}
        }
        arguments
    }

    pub(crate) fn arguments(&self) -> Vec<Node> {
        let mut query = self.clone();
        Vec::from_iter(query.arguments_mut().into_iter().map(|node| node.clone()))
    }

    /// The variables that the query's arguments read.
    pub(super) fn argument_vars(&self) -> Vec<Var> {
        let arguments = self.arguments().into_iter();
        arguments
            .flat_map(|argument| argument.free.clone())
            .collect()
    }

    /// The query with each of its pools replaced by the selection at that index of `pools`.
    pub(super) fn through(&self, pools: &[SelectionPlan]) -> Self {
        let mut query = self.of(self.selection.through(pools));
        if let Reading::Fold {
            second: Some(second),
            ..
        } = &mut query.reading
        {
            *second = second.through(pools);
        }
        query
    }

    /// The query that applies this query's reading to `selection`.
    pub(super) fn of(&self, selection: SelectionPlan) -> Self {
        let reading = self.reading.clone();
        Self { selection, reading }
    }

    /// Whether the answer for joined pools is the sum of the answers for each of them.
    pub(super) fn adds_up(&self) -> bool {
        matches!(self.reading, Reading::Sum(Keep::All, _))
    }

    /// Whether the query asks for the [number of the throw](QueryPlan::THROW_NUMBER).
    pub(crate) fn numbers_throw(&self) -> bool {
        self.reading == Reading::ThrowNumber
    }

    /// Whether the answer needs more than the pool's total. The total of a field is the field of
    /// the total.
    pub(super) fn reads_members(&self) -> bool {
        let pool = match &self.selection {
            SelectionPlan::Field(input, _) => input,
            selection => selection,
        };
        self.reading != Reading::TOTAL || *pool != SelectionPlan::WHOLE
    }
}
