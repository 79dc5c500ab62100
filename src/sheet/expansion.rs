//! From statements to rolls: one for each combination of the values of `--for` and `for`.

use std::ops::{Range, RangeInclusive};

use super::Roll;
use super::ranges::RangeAfterIn;
use crate::budget::Budget;
use crate::error::{Error, Result};
use crate::eval::{self, Cache};
use crate::notation::ForBinding;
use crate::notation::outline::Outline;
use crate::notation::problem::{SheetProblem, SyntaxProblem};
use crate::notation::rolls::MAX_ROLLS;
use crate::notation::rules::{Setting, SettingKind, settings_text};
use crate::notation::statements::Statement;
use crate::notation::tree::{Caseless, ExprKind, Span, ValueRange};

/// A statement is parsed again for each value, comments and all. Each roll holds a copy of the
/// definitions that it uses, and is planned with them.
const MAX_EXPANDED_MEBIBYTES: usize = 32;
/// The work limit for the values of all the `for`s and knobs of a sheet: a fraction of a second.
const MAX_WORK: u64 = 100_000_000;
const WORK_PER_SETTING: f64 = 100.0;

/// A knob that gets its values from outside the text, as by `--for`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct OutsideKnob {
    pub(crate) name: String,
    /// Never empty.
    pub(crate) values: Vec<i64>,
}

#[cfg(feature = "screen")]
impl OutsideKnob {
    /// The values as runs, such as `1..4`, `6` and `8`.
    pub(crate) fn ranges_text(&self) -> Vec<String> {
        let runs = self.values.chunk_by(|a, b| a + 1 == *b);
        let text = |run: &[i64]| match run {
            [first, .., last] => format!("{first}..{last}"),
            _ => run[0].to_string(),
        };
        runs.map(text).collect()
    }
}

#[derive(Clone, Debug)]
#[cfg_attr(not(feature = "screen"), expect(dead_code))]
pub(super) enum ValueSource {
    /// An outside knob: its index, and the index of the value among its values.
    OutsideKnob(usize, usize),
    /// A plain number, `true` or `false` after a `for`.
    Written(Span),
    /// A range, a name or an expression after a `for`.
    Computed,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Expansion {
    pub(super) rolls: Vec<Roll>,
    pub(super) rivals: Vec<Range<usize>>,
    /// For each roll, where each setting comes from. The last entry for a name counts.
    pub(super) sources: Vec<Vec<(String, ValueSource)>>,
    /// For each knob, the ranges after its `in`, or false and true for a switch without one.
    pub(super) knob_ranges: Vec<Vec<RangeInclusive<i64>>>,
}

#[cfg(feature = "screen")]
impl Expansion {
    /// Where a roll gets the value of `name`. `None` unless a `for` or an outside knob sets it.
    pub(super) fn source_of(&self, name: &str, roll_index: usize) -> Option<&ValueSource> {
        let (_, source) = self.sources[roll_index]
            .iter()
            .rfind(|(set, _)| set == name)?;
        Some(source)
    }

    /// Takes out a roll, and renumbers the ranges of rivals.
    pub(super) fn remove(&mut self, roll_index: usize) -> Roll {
        let shifted = |index: usize| index - usize::from(index > roll_index);
        for rivals in &mut self.rivals {
            *rivals = shifted(rivals.start)..shifted(rivals.end);
        }
        self.rivals.retain(|rivals| !rivals.is_empty());
        self.sources.remove(roll_index);
        self.rolls.remove(roll_index)
    }
}

/// Counts the text that the rolls of a sheet take, and refuses too much.
#[derive(Default)]
pub(super) struct TextMeter {
    bytes: usize,
}

impl TextMeter {
    pub(super) fn add(&mut self, bytes: usize) -> Result<()> {
        self.bytes += bytes;
        if self.bytes > MAX_EXPANDED_MEBIBYTES << 20 {
            return Err(SheetProblem::ExpansionTooLarge(MAX_EXPANDED_MEBIBYTES).into());
        }
        Ok(())
    }
}

/// Makes the rolls of every statement, and evaluates the range of each knob.
pub(super) fn expand(outline: &Outline, outside_knobs: &[OutsideKnob]) -> Result<Expansion> {
    let mut expander = Expander {
        outline,
        outside_knobs,
        budget: Budget::default().with_work_limit(MAX_WORK),
        settings: Vec::new(),
        sources: Vec::new(),
        text_meter: TextMeter::default(),
        expansion: Expansion::default(),
    };
    for statement in &outline.roll_statements {
        let bindings = outline.for_clause(statement)?;
        let added = expander.add_for_outside_knobs(0, statement, &bindings);
        added.map_err(|error| error.in_statement(statement.span().start))?;
    }
    for knob in &outline.rules.knobs {
        let ranges = RangeAfterIn::of_knob(knob, outline, outside_knobs)?;
        let ranges = ranges.iter().map(|range| expander.values_of(range));
        let ranges = ranges.collect::<Result<_>>()?;
        expander.expansion.knob_ranges.push(ranges);
    }
    Ok(expander.expansion)
}

/// Goes through the combinations of values, depth first, so that the last name changes fastest.
struct Expander<'a> {
    outline: &'a Outline,
    outside_knobs: &'a [OutsideKnob],
    budget: Budget,
    /// The values given so far. `sources` has an entry for each.
    settings: Vec<Setting>,
    sources: Vec<(String, ValueSource)>,
    text_meter: TextMeter,
    expansion: Expansion,
}

impl Expander<'_> {
    /// Adds `statement`'s rolls for each combination of the values of the outside knobs from
    /// `index` on, and of the `bindings` of its `for`.
    fn add_for_outside_knobs(
        &mut self,
        index: usize,
        statement: &Statement,
        bindings: &[ForBinding],
    ) -> Result<()> {
        let Some(OutsideKnob { name, values }) = self.outside_knobs.get(index) else {
            return self.add_for_bindings(statement, bindings);
        };
        let is_overridden = bindings.iter().any(|binding| binding.name == *name);
        let values = if is_overridden { &values[..1] } else { values };
        for (value_index, &value) in values.iter().enumerate() {
            self.check_switch(name, value)?;
            let setting = Setting::of_knob(name, value, self.outline.rules.is_switch(name));
            self.set(setting, ValueSource::OutsideKnob(index, value_index));
            self.add_for_outside_knobs(index + 1, statement, bindings)?;
            self.unset_last();
        }
        Ok(())
    }

    /// Adds `statement`'s rolls for each combination of the values of the `bindings` of its `for`.
    fn add_for_bindings(&mut self, statement: &Statement, bindings: &[ForBinding]) -> Result<()> {
        let Some((binding, later)) = bindings.split_first() else {
            return self.add_rolls(statement);
        };
        let name = &binding.name;
        for range in &binding.values {
            let first = range.ends()[0].expect("the parser refuses an open range");
            let is_single = matches!(range, ValueRange::Single(_));
            if let (ExprKind::Quoted(word), true) = (&first.kind, is_single) {
                self.set(self.setting_to_name(name, word)?, ValueSource::Computed);
                self.add_for_bindings(statement, later)?;
                self.unset_last();
                continue;
            }
            let is_truth = matches!(first.kind, ExprKind::Truth(_));
            let source = if is_single && (is_truth || first.number().is_some()) {
                ValueSource::Written(first.span.clone())
            } else {
                ValueSource::Computed
            };
            let is_switch = is_truth || self.outline.rules.is_switch(name);
            let context = || self.outline.context(&self.current_settings());
            for value in self.values_of(&RangeAfterIn::new(range, &context)?)? {
                self.check_switch(name, value)
                    .map_err(|error| error.at(first.span.clone()))?;
                self.set(Setting::of_knob(name, value, is_switch), source.clone());
                self.add_for_bindings(statement, later)?;
                self.unset_last();
            }
        }
        Ok(())
    }

    /// The setting of `name` to a quoted `word`. Fails for a knob, which definitions read as a number.
    fn setting_to_name(&self, name: &str, word: &Caseless) -> Result<Setting> {
        let is_outside_knob = self.outside_knobs.iter().any(|knob| knob.name == name);
        if is_outside_knob || self.outline.rules.knob_index(name).is_some() {
            return Err(
                Error::from(SheetProblem::NameForKnob(name.to_owned())).at(word.span.clone())
            );
        }
        Ok(Setting {
            kind: SettingKind::Name(word.spelling.clone()),
            ..Setting::new(name, 0)
        })
    }

    /// Fails if `name` is a switch and `value` is neither 0 nor 1. Definitions rely on that.
    fn check_switch(&self, name: &str, value: i64) -> Result<()> {
        if self.outline.rules.is_switch(name) && !matches!(value, 0 | 1) {
            return Err(SheetProblem::SwitchOutOfRange(name.to_owned()).into());
        }
        Ok(())
    }

    fn set(&mut self, setting: Setting, source: ValueSource) {
        self.sources.push((setting.name.clone(), source));
        self.settings.push(setting);
    }

    fn unset_last(&mut self) {
        self.settings.pop();
        self.sources.pop();
    }

    /// The settings in force. A `for` overrides an outside knob of the same name.
    fn current_settings(&self) -> Vec<Setting> {
        let (from_outside, from_for) = self.settings.split_at(self.outside_knobs.len());
        let is_kept = |setting: &&Setting| from_for.iter().all(|other| other.name != setting.name);
        from_outside
            .iter()
            .filter(is_kept)
            .chain(from_for)
            .cloned()
            .collect()
    }

    /// Parses `statement` at the current settings, and adds its rolls as rivals of each other.
    fn add_rolls(&mut self, statement: &Statement) -> Result<()> {
        self.text_meter.add(statement.span().len())?;
        let settings = self.current_settings();
        let parsed = self.outline.rolls(statement, &settings);
        let parsed = parsed.map_err(|error| error.with_settings(settings_text(&settings)))?;
        let start = self.expansion.rolls.len();
        if start + parsed.len() > MAX_ROLLS {
            return Err(SyntaxProblem::TooManyRolls(MAX_ROLLS).into());
        }
        for roll in parsed.into_iter().map(Roll::new) {
            let definition_bytes = roll.whole_text().len() - roll.text().len();
            self.text_meter.add(definition_bytes)?;
            self.expansion.rolls.push(roll);
            self.expansion.sources.push(self.sources.clone());
        }
        let end = self.expansion.rolls.len();
        self.expansion.rivals.push(start..end);
        Ok(())
    }

    /// Evaluates the ends of `range`. Fails if it runs backwards.
    fn values_of(&self, range: &RangeAfterIn) -> Result<RangeInclusive<i64>> {
        range.values(|end| {
            let (context, budget) = (&end.context, &self.budget);
            budget.spend(WORK_PER_SETTING * context.settings.len() as f64)?;
            Ok(eval::outcomes(&end.expr, context, &mut Cache::default(), budget)?.distribution)
        })
    }
}
