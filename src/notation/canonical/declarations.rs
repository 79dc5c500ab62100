//! The canonical text of knobs and definitions.

use rustc_hash::FxHashSet;

use super::Printer;
use crate::notation::rules::{Context, Parameter, Setting};
use crate::notation::tree::{Expr, Precedence, Span};

/// The text of the knobs and definitions that `expr` uses, in source order, each ended by `;`. A
/// knob that has a setting is left out, and its value written in its place.
pub(super) fn used_by(expr: &Expr, context: &Context, in_doubt: &FxHashSet<Span>) -> String {
    let rules = &context.rules;
    let uses = rules.used_by(expr);
    let unset = uses
        .knobs
        .iter()
        .filter(|name| context.setting(name).is_none());
    let mut knobs: Vec<_> = unset.filter_map(|name| rules.knob_index(name)).collect();
    knobs.sort_unstable();

    let mut printer = Printer {
        context: Some(context),
        in_doubt: Some(in_doubt),
        ..Printer::default()
    };
    for knob in knobs.into_iter().map(|index| &rules.knobs[index]) {
        let value = Setting::of_knob(&knob.name, knob.value, knob.is_switch).value_text();
        printer.write(&format!("knob {} = {value}; ", knob.name));
    }
    for index in uses.definitions {
        let definition = &rules.definitions[index];
        printer.write("def ");
        printer.write(&signature(&definition.name, &definition.parameters));
        printer.prefixed(" = ", &definition.body, Precedence::Block);
        printer.write("; ");
    }
    printer.text
}

/// A definition's name with its parameters, such as `attack(bonus, fresh dice)`.
pub(in crate::notation) fn signature(name: &str, parameters: &[Parameter]) -> String {
    if parameters.is_empty() {
        return name.to_owned();
    }
    let written = parameters.iter().map(|parameter| {
        let prefix = if parameter.is_fresh { "fresh " } else { "" };
        format!("{prefix}{}", parameter.name)
    });
    format!("{name}({})", Vec::from_iter(written).join(", "))
}
