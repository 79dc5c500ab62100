//! Expands a call that is given dice for a number or a sequence: it runs once for each outcome.

use std::sync::Arc;

use super::results::Results;
use super::wheel::Wheel;
use super::{Callee, Interpreter, WORK_PER_TURN};
use crate::anydice::dice::Dice;
use crate::anydice::questions::{Inquiry, ThrowQuestion, Unanswered};
use crate::anydice::tree::ParameterType;
use crate::anydice::value::Datum;
use crate::budget::{Forecast, Turns};
use crate::count::Big;
use crate::distribution::multisets;
use crate::error::Result;

/// The least that a run of a function costs.
const WORK_PER_RUN: f64 = 40.0;
/// What a run on a listed throw usually costs, to compare listing with asking questions.
const WORK_PER_LISTED_RUN: f64 = 200.0;
/// The number of runs below which every throw is listed.
const MIN_RUNS_TO_ASK: f64 = 100.0;
/// Questions are used only while each list of answers stands for this many throws, on average.
const MIN_THROWS_PER_ANSWER: f64 = 3.0;

/// An argument whose dice are rolled.
struct Rolled<'a> {
    index: usize,
    dice: &'a Dice,
    enumeration: Enumeration,
}

/// What a call goes through for one argument: totals, sorted throws, or lists of answers.
enum Enumeration {
    Totals,
    ListedThrows,
    /// The lists of answers, as [`crate::anydice::questions`] explains.
    Answers(Arc<Inquiry>),
}

impl Rolled<'_> {
    fn sorted_throw_count(&self) -> f64 {
        multisets(self.dice.die().len() as u64, self.dice.count())
    }

    /// Whether this argument's throws are known by their answers to the inquiry `other`.
    fn is_asked_by(&self, other: &Arc<Inquiry>) -> bool {
        matches!(&self.enumeration, Enumeration::Answers(inquiry) if Arc::ptr_eq(inquiry, other))
    }
}

impl Interpreter<'_> {
    /// Runs `callee` for each outcome of the dice that it takes as numbers or sequences, and mixes
    /// the results into a die. Without such dice it runs once.
    pub(super) fn expand(&mut self, callee: Callee, arguments: &[Datum]) -> Result<Datum> {
        let mut all_rolled = Vec::new();
        for (index, argument) in arguments.iter().enumerate() {
            let Datum::Dice(dice) = argument else {
                continue;
            };
            let enumeration = match self.parameter_type(callee, index) {
                ParameterType::Number => Enumeration::Totals,
                ParameterType::Sequence => Enumeration::ListedThrows,
                ParameterType::Dice | ParameterType::Anything => continue,
            };
            if dice.is_empty() {
                return Ok(argument.clone());
            }
            all_rolled.push(Rolled {
                index,
                dice,
                enumeration,
            });
        }
        if all_rolled.is_empty() {
            let result = self.run_once(callee, arguments)?;
            return result.map_or_else(|| Dice::empty(self.budget), Ok);
        }
        // The result may be remembered, so the loops around the call judge it only once it is there.
        let budget = self.budget;
        budget.repeated_at_most(f64::INFINITY, || {
            self.expand_by_attempts(callee, arguments, all_rolled)
        })
    }

    /// Runs the expansion, and starts it again whenever the function asks a throw something new.
    /// When questions stop paying, that argument's throws are listed.
    fn expand_by_attempts(
        &mut self,
        callee: Callee,
        arguments: &[Datum],
        mut all_rolled: Vec<Rolled<'_>>,
    ) -> Result<Datum> {
        let mut listed_runs = 1.0;
        for rolled in &all_rolled {
            listed_runs *= match rolled.enumeration {
                Enumeration::Totals => rolled.dice.total(self.budget)?.len() as f64,
                Enumeration::ListedThrows | Enumeration::Answers(_) => rolled.sorted_throw_count(),
            };
        }
        let is_pool = |rolled: &Rolled<'_>| {
            matches!(rolled.enumeration, Enumeration::ListedThrows) && rolled.dice.count() > 1
        };
        if listed_runs >= MIN_RUNS_TO_ASK
            && all_rolled.iter().any(is_pool)
            && self.space.takes_shortcuts
            && !self.depends_on_run_order(callee)?
        {
            for rolled in all_rolled.iter_mut().filter(|rolled| is_pool(rolled)) {
                rolled.enumeration = self.asking(rolled.dice, Vec::new());
            }
        }

        let wheels = all_rolled.iter().map(|rolled| self.wheel(rolled));
        let mut wheels = wheels.collect::<Result<Vec<_>>>()?;
        let spent_before = self.budget.spent();
        loop {
            let error = match self.run_for_each(callee, arguments, &all_rolled, &mut wheels) {
                Ok(value) => return Ok(value),
                Err(error) => error,
            };
            let Some(Unanswered { inquiry, question }) = error.cause() else {
                return Err(error);
            };
            let mut candidates = all_rolled.iter();
            let Some(position) = candidates.position(|rolled| rolled.is_asked_by(inquiry)) else {
                return Err(error);
            };
            let rolled = &mut all_rolled[position];
            // The next attempt may well cost several times as much as all before it.
            let spent = self.budget.spent() - spent_before;
            let is_worth_asking = wheels[position].len() * MIN_THROWS_PER_ANSWER
                < rolled.sorted_throw_count()
                && 4.0 * spent < listed_runs * WORK_PER_LISTED_RUN;
            rolled.enumeration = match question {
                Some(question) if is_worth_asking => {
                    let mut questions = inquiry.questions.clone();
                    questions.push(question.clone());
                    self.asking(rolled.dice, questions)
                }
                _ => Enumeration::ListedThrows,
            };
            wheels[position] = self.wheel(rolled)?;
        }
    }

    /// Whether `callee` may read a variable that it has set in its run for an earlier outcome.
    fn depends_on_run_order(&mut self, callee: Callee) -> Result<bool> {
        let Callee::Function(index) = callee else {
            return Ok(false);
        };
        let function = &self.program.functions[index];
        let reaches = &mut self.space.reaches;
        let reach = reaches.of(function.signature, self.program, self.budget)?;
        let mut locals = function.locals.iter();
        Ok(locals.any(|local| reach.variables.binary_search(local).is_ok()))
    }

    /// The enumeration of the throws of `dice` by their answers to `questions`.
    fn asking(&self, dice: &Dice, questions: Vec<ThrowQuestion>) -> Enumeration {
        Enumeration::Answers(Arc::new(Inquiry {
            size: dice.count(),
            order: self.environment.settings.order,
            questions,
        }))
    }

    fn wheel(&self, rolled: &Rolled<'_>) -> Result<Wheel> {
        match &rolled.enumeration {
            Enumeration::Totals => Wheel::of_totals(rolled.dice, self.budget),
            Enumeration::ListedThrows => {
                Wheel::of_throws(rolled.dice, self.environment.settings.order, self.budget)
            }
            Enumeration::Answers(inquiry) => Wheel::of_answers(rolled.dice, inquiry, self.budget),
        }
    }

    /// Runs `callee` for each combination of the `wheels`, which turn as an odometer's do.
    fn run_for_each(
        &mut self,
        callee: Callee,
        arguments: &[Datum],
        all_rolled: &[Rolled<'_>],
        wheels: &mut [Wheel],
    ) -> Result<Datum> {
        let budget = self.budget;
        let runs: f64 = wheels.iter().map(Wheel::len).product();
        budget.plan(runs * WORK_PER_RUN)?;
        let mut total = Big::ONE;
        let mut arguments = arguments.to_vec();
        for (rolled, wheel) in all_rolled.iter().zip(wheels.iter_mut()) {
            total = budget.product(&total, wheel.total())?;
            wheel.rewind(budget)?;
            arguments[rolled.index] = wheel.value(budget)?;
        }
        let mut results = Results::new(total, budget)?;
        let mut forecast = Forecast::new(Turns::InOrder, budget.spent());
        let mut runs_done = 0.0;
        let mut outer_ways = budget.product_of(wheels[1..].iter().map(Wheel::ways))?;
        loop {
            budget.spend(WORK_PER_TURN)?;
            if let Some(value) = self.run_once(callee, &arguments)? {
                results.add(value, wheels[0].ways(), &outer_ways, budget)?;
            }
            runs_done += 1.0;
            forecast.check(runs_done / runs, budget)?;
            let mut position = 0;
            loop {
                let Some(wheel) = wheels.get_mut(position) else {
                    return results.finish(budget);
                };
                let has_come_round = wheel.turn(budget)?;
                arguments[all_rolled[position].index] = wheel.value(budget)?;
                if !has_come_round {
                    break;
                }
                position += 1;
            }
            if position > 0 {
                outer_ways = budget.product_of(wheels[1..].iter().map(Wheel::ways))?;
            }
        }
    }
}
