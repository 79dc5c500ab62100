//! Writing the values of `--for` into a sheet, so that it opens without them.

use super::language::Language;
use super::{OutsideKnob, Sheet};
use crate::error::Result;
use crate::notation::outline::Outline;
use crate::notation::statements::Statement;
use crate::text::first_line_end;

impl Sheet {
    /// A sheet that makes the same rolls without outside knobs. A knob with a single value is
    /// declared, and any other becomes a `for` on every line.
    pub(crate) fn with_outside_knobs_written_in(&self) -> Result<Self> {
        let text = match &self.0.language {
            Language::Notation(outline) => self.notation_with_outside_knobs(outline)?,
            Language::AnyDice { .. } => self.program_with_outside_knobs()?,
        };
        let mut sheet = Self::from_file(&text, &[])?;
        for OutsideKnob { name, values } in self.outside_knobs() {
            if let [only] = values[..] {
                sheet.set_knob(name, only)?;
            }
        }
        Ok(sheet)
    }

    /// The text of a sheet in the notation, with `for`s and `knob` lines for the outside knobs.
    fn notation_with_outside_knobs(&self, outline: &Outline) -> Result<String> {
        let mut text = self.text().to_owned();
        // From the end, so that the offsets of the other statements hold.
        for statement in outline.roll_statements.iter().rev() {
            self.add_to_for_clause(&mut text, outline, statement)?;
        }
        // A knob lets a definition use the name on every line, also on one that is added later.
        let has_definitions = !outline.rules.definitions.is_empty();
        let line_end = first_line_end(&text);
        for OutsideKnob { name, values } in self.outside_knobs().iter().rev() {
            let needs_knob = values.len() == 1 || has_definitions;
            if needs_knob && outline.rules.knob_index(name).is_none() {
                text.insert_str(0, &format!("knob {name} = {}{line_end}", values[0]));
            }
        }
        Ok(text)
    }

    /// Adds to `statement`'s `for` the outside knobs with several values that it does not set.
    fn add_to_for_clause(
        &self,
        text: &mut String,
        outline: &Outline,
        statement: &Statement,
    ) -> Result<()> {
        let own = outline.for_clause(statement)?;
        let is_added = |outside_knob: &&OutsideKnob| {
            outside_knob.values.len() > 1 && own.iter().all(|own| own.name != outside_knob.name)
        };
        let added: Vec<_> = self
            .outside_knobs()
            .iter()
            .filter(is_added)
            .map(binding_text)
            .collect();
        if added.is_empty() {
            return Ok(());
        }
        let added = added.join(", ");
        let place = outline.place_of_for(statement)?;
        if own.is_empty() {
            text.insert_str(place, &format!(" for {added}"));
        } else {
            let keyword = text[place..].chars().take("for".len());
            let after_keyword = place + keyword.map(char::len_utf8).sum::<usize>();
            text.insert_str(after_keyword, &format!(" {added},"));
        }
        Ok(())
    }
}

/// The knob as a `for` writes it, such as `n in {1..3, 5}`.
fn binding_text(outside_knob: &OutsideKnob) -> String {
    match &outside_knob.ranges_text()[..] {
        [only] => format!("{} in {only}", outside_knob.name),
        ranges => format!("{} in {{{}}}", outside_knob.name, ranges.join(", ")),
    }
}
