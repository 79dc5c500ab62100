//! Writes the steps that no modifier of ours does as formulas: notation with a `let` for the pool.
//!
//! Most give a total and no pool, so no keep or drop can follow them.

use super::face_weights::values_of;
use super::in_turn::{add_step, member_test};
use super::{Action, Step, opposite};
use crate::builtins::COUNT;
use crate::distribution::die::{Explosion, Reroll};
use crate::distribution::operator::Comparison;
use crate::notation::canonical;
use crate::notation::tree::{
    BuiltinCall, Clamp, DiceExpr, Expr, ExprKind, KeepOrDrop, PoolExpr, PoolSource, Precedence,
    TestExpr,
};

/// The most dice for which a limited reroll is written out die by die.
const MAX_NAMED_DICE: i64 = 3;

/// The formula for `step` and the `later` steps on `pool`, which it binds to `name`. `dice` are the
/// pool's dice before any step, and `None` for a group. `None` if no formula is known.
pub(super) fn of_last_steps(
    pool: &PoolExpr,
    dice: Option<&DiceExpr>,
    step: &Step,
    later: &[Step],
    name: &str,
) -> Option<String> {
    let step = &step.with_default_test(dice.map(|dice| &dice.faces))?;
    let value = match step.action {
        Action::Reroll(Reroll::Once) if step.limit.is_some() && pool.is_plain() => {
            return die_by_die(pool.dice()?, dice?, step, later, name);
        }
        // Avrae makes `1d20ro1mi10 adv` into `2d20kh1ro1mi10`.
        Action::Reroll(_) if pool.has_one_member() && later.iter().all(is_clamp) => {
            clamped(with_new_dice(dice?, step, &[], name)?, later)
        }
        Action::Reroll(_) | Action::Explode(_) => with_new_dice(dice?, step, later, name)?,
        _ if !later.is_empty() => return None,
        Action::Margin => margin(step.tests.first()?, name),
        _ if pool.success_count.is_some() => return None,
        _ => total_after(pool, dice, step, name)?,
    };
    Some(format!("let {name} = {}; {value}", text_of(pool.clone())))
}

/// The total of the pool `name` after `step`, which must be the last step.
fn total_after(
    pool: &PoolExpr,
    dice: Option<&DiceExpr>,
    step: &Step,
    name: &str,
) -> Option<String> {
    let (highest, lowest) = (format!("highest({name})"), format!("lowest({name})"));
    let both_ends = format!("if {highest} = {lowest} then {highest} else {highest} + {lowest}");
    Some(match step.action {
        Action::KeepBothEnds => both_ends,
        Action::DropBothEnds => format!("{name} - ({both_ends})"),
        Action::RerollByRank(which) => {
            let end = match which {
                KeepOrDrop::DropHighest => "highest",
                _ => "lowest",
            };
            let number = step.operand()?.number()?;
            let die = text_of(one_die(dice?));
            let staying = format!("{name} - {end}({name}, {number})");
            match pool.kept_count().filter(|_| !pool.adds_dice()) {
                _ if number == 0 => name.to_owned(),
                Some(size) if size <= number => format!("0 * {name} + ({}){die}", size.max(0)),
                Some(_) => format!("{staying} + ({number}){die}"),
                // Only Avrae has this modifier, and none of its dice shows less than 0.
                None => format!("{staying} + (min(count({name}, >=0), {number})){die}"),
            }
        }
        Action::CountParity(remainder) => {
            let values = values_of(&dice?.faces)?.into_iter();
            let counted = values.filter(|value| value.rem_euclid(2) == remainder);
            let counted = Vec::from_iter(counted.map(|value| value.to_string()));
            format!("count({name}, {{{}}})", counted.join(", "))
        }
        Action::DeductFailures => {
            let failures = count_text(name, &step.tests)?;
            format!("{} - {failures}", without_matches(name, &step.tests))
        }
        Action::SubtractFailures => format!("2 * {} - {name}", without_matches(name, &step.tests)),
        _ => return None,
    })
}

/// The text for how far the total of the pool `name` is on the passing side of the test's number.
fn margin(test: &TestExpr, name: &str) -> String {
    let target = canonical::operand_text(&test.target, Precedence::Term);
    match test.comparison {
        Comparison::Less | Comparison::AtMost => format!("{target} - {name}"),
        _ => format!("{name} - {target}"),
    }
}

/// The total after a reroll or an explosion: the dice of the pool `name` that stay, plus the new
/// dice. The `later` steps may only count successes and failures.
fn with_new_dice(dice: &DiceExpr, step: &Step, later: &[Step], name: &str) -> Option<String> {
    let mut new_die = one_die(dice);
    let mut staying = name.to_owned();
    let mut number = count_text(name, &step.tests)?;
    match (step.action, step.limit) {
        (Action::Reroll(reroll), None) => {
            staying = without_matches(name, &step.tests);
            if reroll == Reroll::Repeatedly {
                add_step(&mut new_die, step, &(0..0))?;
            }
        }
        (Action::Explode(Explosion::Once), None) => {}
        (Action::Explode(_), None) => add_step(&mut new_die, step, &(0..0))?,
        (Action::Explode(Explosion::Once), Some(limit))
        | (Action::Explode(_), Some(limit @ ..=1)) => number = format!("min({number}, {limit})"),
        _ => return None,
    }
    for step in later {
        let is_count = matches!(
            step.action,
            Action::CountSuccesses | Action::CountFailures | Action::DeductFailures
        );
        is_count.then(|| add_step(&mut new_die, step, &(0..0)))??;
    }
    if let Some(count) = &new_die.success_count {
        let tests = [&count.success].into_iter().chain(&count.failure);
        let counts = tests.map(|test| count_text(&staying, std::slice::from_ref(test)));
        staying = counts.collect::<Option<Vec<_>>>()?.join(" - ");
    }
    Some(format!("{staying} + ({number}){}", text_of(new_die)))
}

/// The formula for a reroll with a limit: a group in which each die is rerolled if it matches, and
/// the limit is not yet used up. `first_dice` are thrown first, and `plain_dice` give the new dice.
fn die_by_die(
    first_dice: &DiceExpr,
    plain_dice: &DiceExpr,
    step: &Step,
    later: &[Step],
    name: &str,
) -> Option<String> {
    let count = plain_dice.count.number()?;
    let [test] = &step.tests[..] else {
        return None;
    };
    let mut modified = PoolExpr::of_dice(plain_dice.clone());
    for step in later {
        (!step.action.rolls_dice()).then(|| add_step(&mut modified, step, &(0..0)))??;
    }
    if !(2..=MAX_NAMED_DICE).contains(&count) {
        return None;
    }
    let (first_die, new_die) = (text_of(one_die(first_dice)), text_of(one_die(plain_dice)));
    let sign = canonical::comparison_symbol(test.comparison);
    let target = canonical::operand_text(&test.target, Precedence::Sum);
    let names = Vec::from_iter((1..=count).map(|place| format!("{name}{place}")));
    let limit = step.limit?;
    let mut lets = String::new();
    let mut members = Vec::new();
    for (index, name) in names.iter().enumerate() {
        lets += &format!("let {name} = {first_die}; ");
        let mut condition = format!("{name} {sign} {target}");
        if index as i64 >= limit {
            let so_far = format!("{{{}}}", names[..=index].join(", "));
            condition += &format!(" and {} <= {limit}", count_text(&so_far, &step.tests)?);
        }
        let member = format!("if {condition} then {new_die} else {name}");
        members.push(verbatim(&clamped(member, later)));
    }
    modified.source = PoolSource::Group(members);
    Some(lets + &text_of(modified))
}

fn is_clamp(step: &Step) -> bool {
    matches!(step.action, Action::Clamp(_))
}

/// The text of one `die`, inside a `max` or a `min` for each clamp among the `steps`.
fn clamped(mut die: String, steps: &[Step]) -> String {
    for step in steps {
        let (function, bound) = match (step.action, step.operand()) {
            (Action::Clamp(Clamp::AtLeast), Some(bound)) => ("max", bound),
            (Action::Clamp(Clamp::AtMost), Some(bound)) => ("min", bound),
            _ => continue,
        };
        die = format!("{function}({die}, {})", canonical::text(bound));
    }
    die
}

fn one_die(dice: &DiceExpr) -> PoolExpr {
    let die = DiceExpr {
        count: Expr::new(ExprKind::Number(1), 0..0),
        ..dice.clone()
    };
    PoolExpr::of_dice(die)
}

/// The text that counts the members of `pool` that pass any of the `tests`: `count(dice, >=5)`.
fn count_text(pool: &str, tests: &[TestExpr]) -> Option<String> {
    let call = BuiltinCall::with_test(&COUNT, verbatim(pool), member_test(tests)?);
    Some(canonical::text(&Expr::new(ExprKind::Builtin(call), 0..0)))
}

/// The text of `pool` without the members that pass any of the `tests`: `only(dice, !=1)`.
fn without_matches(pool: &str, tests: &[TestExpr]) -> String {
    tests.iter().fold(pool.to_owned(), |pool, test| {
        let TestExpr { comparison, target } = opposite(test);
        let sign = canonical::comparison_symbol(comparison);
        format!("only({pool}, {sign}{})", canonical::text(&target))
    })
}

/// A node whose canonical text is `text`.
fn verbatim(text: &str) -> Expr {
    Expr::new(ExprKind::Name(text.to_owned()), 0..0)
}

fn text_of(pool: PoolExpr) -> String {
    canonical::text(&Expr::new(ExprKind::Pool(Box::new(pool)), 0..0))
}
