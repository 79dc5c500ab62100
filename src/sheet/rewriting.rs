//! Changes to a sheet that the screen makes. Each edits the text, and parses it again.

use super::editing::{Edit, with_label};
use super::language::Language;
use super::{Roll, Sheet};
use crate::distribution::FaceList;
use crate::error::Result;
use crate::notation::ParsedRoll;
use crate::notation::misreadings::read_as_written;
use crate::notation::parts::{Literal, WrittenFaces};
use crate::notation::problem::SheetProblem;
use crate::notation::rules::{Setting, value_of_setting};
use crate::notation::statements::bullets::{is_blank_or_bullet, lone_bullet, starts_with_bullet};
use crate::notation::tree::Span;
use crate::text::{first_line_end, whole_lines, with_line_added, with_span_replaced};

impl Sheet {
    /// This sheet with `literal` set to `value` in one roll, and in the rest of its line.
    pub(crate) fn with_literal(
        &self,
        roll_index: usize,
        literal: &Literal,
        value: i64,
    ) -> Result<Self> {
        let roll = &self.rolls()[roll_index];
        if roll.is_anydice() {
            return self.with_literal_of_output(roll_index, literal, value);
        }
        self.edited(roll_index, roll.edit_of_literal(literal, value))
    }

    /// This sheet with `faces` in place of the `written` ones of one roll.
    pub(crate) fn with_faces(
        &self,
        roll_index: usize,
        written: &WrittenFaces,
        faces: &FaceList,
    ) -> Result<Self> {
        let edit = self.rolls()[roll_index].edit_of_faces(written, faces);
        self.edited(roll_index, edit)
    }

    /// As in a roll on its own, a spelling that cannot take the change gives way to the canonical
    /// text, unless that would drop a comment or a name.
    fn edited(&self, roll_index: usize, Edit { canonical, source }: Edit) -> Result<Self> {
        let roll = &self.rolls()[roll_index];
        let parsed = roll.parsed().ok_or(SheetProblem::CannotRewrite)?;
        let with_replaced = |span: &Span, replacement: &str| {
            let text = with_span_replaced(self.text(), span.clone(), replacement);
            read_as_written(text, |text| self.with_text(text))?.with_roll_count(self.rolls().len())
        };
        let text_in = |sheet: &Self| sheet.rolls()[roll_index].text().to_owned();
        let from_source = source
            .filter(|_| !roll.states_average())
            .and_then(|source| with_replaced(&parsed.span, &source).ok());
        if let Some(sheet) = &from_source
            && text_in(sheet) == canonical
        {
            return Ok(sheet.clone());
        }
        let from_canonical = with_replaced(&parsed.body_span, &canonical)?;
        let loses_nothing = parsed.setting_spans.is_empty() && roll.body_on_one_line().is_some();
        match from_source.filter(|sheet| text_in(sheet) == text_in(&from_canonical)) {
            Some(sheet) => Ok(sheet),
            None if loses_nothing => Ok(from_canonical),
            None => Err(SheetProblem::CannotRewrite.into()),
        }
    }

    /// This sheet with a copy of a roll as its last line. A `for` fixes its knobs at their values.
    /// The copy has no `want`, whose gap no knob could close.
    pub(crate) fn with_pinned(&self, roll_index: usize) -> Result<Self> {
        if let Language::AnyDice { outputs, .. } = &self.0.language {
            return self.with_pinned_output(roll_index, &outputs[roll_index]);
        }
        let roll = &self.rolls()[roll_index];
        let mut settings = roll.settings().to_vec();
        if let Some(ParsedRoll { expr, context, .. }) = roll.parsed() {
            for name in context.rules.knobs_used_by(expr) {
                if value_of_setting(&settings, &name).is_none() {
                    settings.push(self.setting(&name, context.value_of(&name)));
                }
            }
        }
        self.with_last_line(&line_for(roll, None, &settings))?
            .with_roll_count(self.rolls().len() + 1)
    }

    /// This sheet with one more line, which has a line end.
    pub(super) fn with_last_line(&self, line: &str) -> Result<Self> {
        let text = with_line_added(self.text(), line) + first_line_end(self.text());
        Self::from_file(&text, self.outside_knobs())
    }

    /// This sheet without one roll. The other rolls of its statement get a line each.
    pub(crate) fn without_roll(&self, roll_index: usize) -> Result<Self> {
        if let Language::AnyDice { outputs, .. } = &self.0.language {
            return self.without_output(roll_index, outputs);
        }
        let span = self.rolls()[roll_index].statement_span();
        let mut lines = Vec::new();
        for (index, roll) in self.rolls().iter().enumerate() {
            if index != roll_index && roll.statement_span() == span {
                lines.push(line_for(roll, roll.want_text(), roll.settings()));
            }
        }
        self.with_one_roll_fewer(span.clone(), &lines)
    }

    /// This sheet with `lines` in place of the statement at `span`. Without any, its line goes too.
    pub(super) fn with_one_roll_fewer(&self, mut span: Span, lines: &[String]) -> Result<Self> {
        let mut text = self.text().to_owned();
        let line_end = first_line_end(&text);
        let whole = whole_lines(&text, span.clone());
        // What follows on the line is a comment in the notation, but may be anything in a program.
        let ends_line = !self.is_program() || text[span.end..whole.end].trim().is_empty();
        if lines.is_empty() && is_blank_or_bullet(&text[whole.start..span.start]) && ends_line {
            let has_line_end = text[whole.end..].starts_with(line_end);
            span = whole.start..whole.end + if has_line_end { line_end.len() } else { 0 };
        }
        text.replace_range(span, &lines.join(line_end));
        let mut sheet = Self::from_file(&text, self.outside_knobs());
        // The last item of a list needs a bullet that cannot be a sign.
        if let Some(bullet) = sheet.as_ref().err().and_then(lone_bullet) {
            text.replace_range(bullet, "*");
            sheet = Self::from_file(&text, self.outside_knobs());
        }
        sheet?.with_roll_count(self.rolls().len() - 1)
    }

    /// This sheet, if it has `expected` rolls. Otherwise an edit has spilled into other statements.
    pub(super) fn with_roll_count(self, expected: usize) -> Result<Self> {
        if self.rolls().len() != expected {
            return Err(SheetProblem::CannotRewrite.into());
        }
        Ok(self)
    }
}

/// A statement that makes just `roll`, with the text of any `want`, and a `for` that gives `settings`.
fn line_for(roll: &Roll, want: Option<&str>, settings: &[Setting]) -> String {
    // At the start of a line, a sign with a space after it would be a bullet.
    let typed = roll
        .body_on_one_line()
        .filter(|body| !starts_with_bullet(body));
    let body = typed.unwrap_or(roll.text());
    let (mut line, label) = match roll.parsed() {
        Some(parsed) => (body.to_owned(), parsed.label.as_deref()),
        // With settings, the label ends in them, and they would then be added again.
        None => (
            format!("output {body}"),
            roll.label().filter(|_| !roll.has_settings()),
        ),
    };
    line.extend(want.map(|want| format!(" {want}")));
    for (index, setting) in settings.iter().enumerate() {
        let separator = if index == 0 { " for" } else { "," };
        line += &format!(
            "{separator} {} in {}",
            setting.name,
            setting.value_notation()
        );
    }
    with_label(&line, label)
}
