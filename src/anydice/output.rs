//! One output of a program. It is computed on request, and shares its work with the others.

use std::sync::{Arc, Mutex, PoisonError};

use super::Program;
use super::deferred::{Deferred, Evaluation};
use super::interpreter::Workspace;
use super::knob_set::KnobSet;
use super::name::{FilledPiece, name_text};
use super::rounding;
use super::tree::{ExprForm, Operator, Prefix, ProgramExpr, Variable};
use crate::budget::Budget;
use crate::distribution::{Distribution, LikeDice};
use crate::error::Result;
use crate::notation::rules::Setting;
use crate::text::Span;

/// A handle to one output of a run. It is cheap to clone.
#[derive(Clone, Debug)]
pub(crate) struct Output {
    pub(super) run: Arc<Run>,
    index: usize,
}

/// What one walk of the top level has found.
#[derive(Debug)]
pub(super) struct Run {
    pub(super) program: Arc<Program>,
    pub(super) deferred: Vec<Deferred>,
    pub(super) outputs: Vec<ListedOutput>,
    pub(super) knob_names: Vec<String>,
    /// The work that outputs share. It is taken out during a computation, so that no thread waits.
    pub(super) shared_work: Mutex<Option<SharedWork>>,
}

#[derive(Debug)]
pub(super) struct SharedWork {
    evaluation: Evaluation,
    outputs_left: usize,
}

#[derive(Debug)]
pub(super) struct ListedOutput {
    pub(super) deferred_index: usize,
    /// The knobs that the output's variables were made from.
    #[cfg_attr(not(feature = "screen"), expect(dead_code))]
    pub(super) knobs: KnobSet,
    pub(super) statement_span: Span,
    pub(super) name: Option<Vec<FilledPiece>>,
    pub(super) loop_values: Vec<LoopValue>,
}

#[derive(Clone, Debug)]
pub(super) struct LoopValue {
    pub(super) variable: Variable,
    pub(super) value: i64,
    /// The knobs that the loop's sequence was made from.
    pub(super) knobs: KnobSet,
}

impl Run {
    /// A handle to each output. The handles share this run.
    pub(super) fn into_outputs(self) -> Vec<Output> {
        let run = Arc::new(self);
        let output = |index| Output {
            run: Arc::clone(&run),
            index,
        };
        (0..run.outputs.len()).map(output).collect()
    }

    fn swap_shared_work(&self, work: Option<SharedWork>) -> Option<SharedWork> {
        let lock = self.shared_work.lock();
        std::mem::replace(&mut lock.unwrap_or_else(PoisonError::into_inner), work)
    }
}

impl Output {
    pub(super) fn listed(&self) -> &ListedOutput {
        &self.run.outputs[self.index]
    }

    fn deferred(&self) -> &Deferred {
        &self.run.deferred[self.listed().deferred_index]
    }

    pub(crate) fn source(&self) -> &Arc<str> {
        &self.run.program.source
    }

    pub(crate) fn expr(&self) -> &ProgramExpr {
        &self.deferred().formula.expr
    }

    pub(crate) fn statement_span(&self) -> &Span {
        &self.listed().statement_span
    }

    /// A hash of all that the result depends on, which can be compared across programs.
    pub(crate) fn fingerprint(&self) -> u64 {
        self.deferred().fingerprint
    }

    /// The text after `named`. A variable made from a `swept` knob stays as it is written.
    pub(crate) fn name(&self, swept: &[&str]) -> Option<String> {
        let pieces = self.listed().name.as_ref()?;
        Some(name_text(pieces, self.knob_set(swept)))
    }

    /// The variable and value of each enclosing loop, unless made from a `swept` knob.
    pub(crate) fn loop_values(&self, swept: &[&str]) -> Vec<Setting> {
        let swept = self.knob_set(swept);
        let named =
            |one: &LoopValue| Setting::new(self.run.program.name_of(one.variable), one.value);
        let values = self.listed().loop_values.iter();
        values
            .filter(|one| !one.knobs.meets(swept))
            .map(named)
            .collect()
    }

    /// Whether a variable that the output reads was made from `knob`.
    #[cfg(feature = "screen")]
    pub(crate) fn follows(&self, knob: &str) -> bool {
        self.listed().knobs.meets(self.knob_set(&[knob]))
    }

    /// The set of those of the `names` that are knobs.
    fn knob_set(&self, names: &[&str]) -> KnobSet {
        let sets = names
            .iter()
            .map(|name| KnobSet::of(name, &self.run.knob_names));
        sets.fold(KnobSet::default(), KnobSet::union)
    }

    /// Whether the output has no name, stands in no loop, and uses no variable and no function.
    pub(crate) fn stands_alone(&self) -> bool {
        let uses = &self.deferred().formula.uses;
        let listed = self.listed();
        listed.name.is_none()
            && listed.loop_values.is_empty()
            && uses.variables.is_empty()
            && uses.signatures.is_empty()
    }

    /// The dice, if the output is a plain sum such as `3d6` or `Nd6`.
    pub(crate) fn like_dice(&self) -> Option<LikeDice> {
        self.deferred().like_dice()
    }

    /// Whether the output is sure to give nothing but 1 for true and 0 for false.
    pub(crate) fn is_true_or_false(&self) -> bool {
        // A sequence that is compared with a number gives a count.
        let is_no_sequence = |expr: &ProgramExpr| match expr.kind {
            ExprForm::Chain(..) => true,
            ExprForm::Prefix(prefix, _) => prefix != Prefix::Plus,
            _ => self.deferred().known_number(expr).is_some(),
        };
        match &self.expr().kind {
            ExprForm::Prefix(prefix, _) => *prefix == Prefix::Not,
            ExprForm::Chain(_, links) => match links[0].operator {
                Operator::And | Operator::Or => true,
                Operator::Compare(_) => self.expr().children().into_iter().all(is_no_sequence),
                _ => false,
            },
            _ => false,
        }
    }

    /// The distribution, which may be empty, and notes on what was cut off or rounded.
    pub(crate) fn compute(&self, budget: &Budget) -> Result<(Distribution, Vec<String>)> {
        let run = &self.run;
        let mut work = run.swap_shared_work(None).unwrap_or_else(|| SharedWork {
            evaluation: Evaluation::new(Workspace::new(&run.program), &run.deferred),
            outputs_left: run.outputs.len(),
        });
        let computed = self.compute_in(&mut work.evaluation, budget)?;
        work.outputs_left -= 1;
        if work.outputs_left > 0 {
            run.swap_shared_work(Some(work));
        }
        Ok(computed)
    }

    /// [`Self::compute`] with the values and the memo of `evaluation`.
    pub(super) fn compute_in(
        &self,
        evaluation: &mut Evaluation,
        budget: &Budget,
    ) -> Result<(Distribution, Vec<String>)> {
        let index = self.listed().deferred_index;
        let Run {
            deferred, program, ..
        } = &*self.run;
        let table_in = |evaluation: &mut Evaluation| -> Result<_> {
            let (value, cuts) = evaluation.value_of(index, deferred, program, budget)?;
            Ok((value.to_faces(budget)?.total(budget)?.clone(), cuts))
        };
        let rounded_down = || {
            let mut evaluation = Evaluation::new(Workspace::rounding_down(program), deferred);
            Ok(table_in(&mut evaluation)?.0)
        };
        let mut compute = || -> Result<_> {
            let (table, cuts) = table_in(evaluation)?;
            Ok((
                rounding::result_of(table, cuts, rounded_down, budget)?,
                cuts.notes(),
            ))
        };
        compute().map_err(|error| error.at(self.expr().span.clone()))
    }

    /// Frees what is kept for the outputs of the program that have not been computed.
    pub(crate) fn forget_shared_work(&self) {
        self.run.swap_shared_work(None);
    }
}
