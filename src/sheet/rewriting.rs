//! Changes to a sheet that the screen makes. Each edits the text, and parses it again.

use super::editing::with_label;
use super::{Roll, Sheet};
use crate::error::Result;
use crate::notation::edit;
use crate::notation::parts::Dial;
use crate::notation::problem::SheetProblem;
use crate::notation::rules::Setting;
use crate::notation::statements::LineEnds;
use crate::notation::text::{first_line_end, whole_lines, with_line_added};

impl Sheet {
    /// This sheet with one dial of one roll set to `value`, and so in all the rolls of its line.
    ///
    /// As in [`Roll::with`], a spelling that cannot take the number gives way to the canonical
    /// text, unless that would drop a comment or a name.
    pub(crate) fn with_dial(&self, roll_index: usize, dial: &Dial, value: i64) -> Result<Self> {
        let roll = &self.rolls()[roll_index];
        let parsed = roll.parsed();
        let canonical = roll.text_with(dial, value);
        let text_in = |sheet: &Self| {
            sheet
                .rolls()
                .get(roll_index)
                .map(|roll| roll.text().to_owned())
        };
        let from_source = edit::source_with(parsed, dial, value)
            .filter(|_| !roll.states_average())
            .and_then(|source| self.with_replaced(parsed.span.clone(), &source).ok());
        if let Some(sheet) = &from_source
            && text_in(sheet).as_ref() == Some(&canonical)
        {
            return Ok(sheet.clone());
        }
        let from_canonical = self.with_replaced(parsed.body_span.clone(), &canonical)?;
        let loses_nothing = parsed.setting_spans.is_empty() && roll.body_on_one_line().is_some();
        match from_source.filter(|sheet| text_in(sheet) == text_in(&from_canonical)) {
            Some(sheet) => Ok(sheet),
            None if loses_nothing => Ok(from_canonical),
            None => Err(SheetProblem::CannotRewrite.into()),
        }
    }

    /// This sheet with a copy of a roll as its last line. A `for` holds its knobs where they are.
    pub(crate) fn with_pinned(&self, roll_index: usize) -> Result<Self> {
        let roll = &self.rolls()[roll_index];
        let context = &roll.parsed().context;
        let mut settings = context.settings.clone();
        for name in context.rules.knobs_used_by(roll.expr()) {
            if settings.iter().all(|(set, _)| *set != name) {
                settings.push((name.clone(), context.value_of(&name)));
            }
        }
        let text =
            with_line_added(self.text(), &line_for(roll, &settings)) + first_line_end(self.text());
        self.rewritten(&text, self.rolls().len() + 1)
    }

    /// This sheet without one roll. The other rolls of its statement get a line each.
    pub(crate) fn without_roll(&self, roll_index: usize) -> Result<Self> {
        let mut span = self.rolls()[roll_index].parsed().statement_span.clone();
        let mut lines = Vec::new();
        for (index, roll) in self.rolls().iter().enumerate() {
            if index != roll_index && roll.parsed().statement_span == span {
                lines.push(line_for(roll, &roll.parsed().context.settings));
            }
        }
        let mut text = self.text().to_owned();
        let line_end = first_line_end(&text);
        let whole = whole_lines(&text, span.clone());
        if lines.is_empty() && text[whole.start..span.start].trim().is_empty() {
            let has_line_end = text[whole.end..].starts_with(line_end);
            span = whole.start..whole.end + if has_line_end { line_end.len() } else { 0 };
        }
        text.replace_range(span, &lines.join(line_end));
        self.rewritten(&text, self.rolls().len() - 1)
    }

    /// A sheet that makes the same rolls without variations. One with a single value becomes a
    /// knob, and any other a `for` on every line.
    pub(crate) fn with_variations_written_in(&self) -> Result<Self> {
        let outline = &self.0.outline;
        let (single, several): (Vec<_>, Vec<_>) = self
            .variations()
            .iter()
            .partition(|variation| variation.values.len() == 1);
        let mut text = self.text().to_owned();
        for statement in outline.roll_statements.iter().rev() {
            let own = outline.for_clause(statement)?;
            let added = several
                .iter()
                .filter(|variation| own.iter().all(|own| own.name != variation.name));
            let added: Vec<_> = added
                .map(|variation| match &variation.ranges_text()[..] {
                    [only] => format!("{} in {only}", variation.name),
                    ranges => format!("{} in {{{}}}", variation.name, ranges.join(", ")),
                })
                .collect();
            let place = outline.place_of_for(statement)?;
            match (added.is_empty(), own.is_empty()) {
                (true, _) => {}
                (false, true) => text.insert_str(place, &format!(" for {}", added.join(", "))),
                (false, false) => {
                    let length: usize = text[place..]
                        .chars()
                        .take("for".len())
                        .map(char::len_utf8)
                        .sum();
                    text.insert_str(place + length, &format!(" {},", added.join(", ")));
                }
            }
        }
        // A definition can use a name only if it is a knob.
        let uses_definitions = !outline.rules.definitions.is_empty();
        let line_end = first_line_end(&text);
        for variation in self.variations().iter().rev() {
            let is_needed = variation.values.len() == 1 || uses_definitions;
            if is_needed && outline.rules.knob_index(&variation.name).is_none() {
                text.insert_str(
                    0,
                    &format!(
                        "knob {} = {}{line_end}",
                        variation.name, variation.values[0]
                    ),
                );
            }
        }
        let mut sheet = Self::from_file(&text, &[])?;
        for variation in single {
            sheet.set_knob(&variation.name, variation.values[0])?;
        }
        Ok(sheet)
    }

    /// The sheet for a changed text, unless the change has run into the statements round it.
    fn rewritten(&self, text: &str, expected_rolls: usize) -> Result<Self> {
        let sheet = Self::read(text, LineEnds::EndStatements, self.variations())?;
        if sheet.rolls().len() != expected_rolls {
            return Err(SheetProblem::CannotRewrite.into());
        }
        Ok(sheet)
    }
}

/// A statement that makes just this roll, with these settings.
fn line_for(roll: &Roll, settings: &[Setting]) -> String {
    let mut line = roll.body_on_one_line().unwrap_or(roll.text()).to_owned();
    for (index, (name, value)) in settings.iter().enumerate() {
        let separator = if index == 0 { " for" } else { "," };
        line += &format!("{separator} {name} in {value}");
    }
    with_label(&line, roll.parsed().label.as_deref())
}
