//! Divides a text into statements. It looks at brackets and keywords alone, since the parser must
//! know every name of the sheet before it starts.

pub(crate) mod bullets;
mod state;

use bullets::after_bullet;
use state::Progress;

use super::parser::{is_advantage, is_keyword, starts_dice, starts_with_operator};
use super::problem::SyntaxProblem;
use super::rolls::labels::colon_after_label;
use super::scanner::normalised::NormalisedText;
use super::scanner::{END, Scanner};
use super::tree::Span;
use crate::error::{Error, Result};
use crate::text::line_spans;

/// The longest knob, definition, or roll with its label.
const MAX_STATEMENT_BYTES: usize = 4096;
/// A line that starts with one of these belongs to the statement above it.
const CONTINUING_WORDS: [&str; 5] = ["then", "else", "given", "and", "or"];

/// What the end of a line means in a text.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum LineEnds {
    /// A line is a statement, unless it is unfinished, as in a file.
    EndStatements,
    /// The text is one line, which is no comment even if it starts with `#`.
    AreSpaces,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum StatementKind {
    Knob,
    Definition,
    Rolls,
}

#[derive(Debug)]
pub(crate) struct Statement {
    pub(super) kind: StatementKind,
    /// The statement's offset in the source.
    pub(super) start: usize,
    /// The source from `start`, byte for byte, but with spaces in place of comments, and a comma in
    /// place of a line end that ends an arm of a `match`.
    pub(super) text: String,
    /// Whether the statement starts with a sign, as if it went on with the one above. It gets a
    /// note.
    pub(super) looks_like_continuation: bool,
}

impl Statement {
    /// The statement of rolls at `span`, which must hold no comment.
    pub(super) fn of_rolls(source: &str, span: Span) -> Self {
        Self {
            kind: StatementKind::Rolls,
            start: span.start,
            text: source[span].to_owned(),
            looks_like_continuation: false,
        }
    }

    pub(crate) fn span(&self) -> Span {
        self.start..self.start + self.text.len()
    }

    /// Appends `text`, after blanks for whatever lies before it in the source, so that offsets stay
    /// true.
    fn extend(&mut self, text: Scanner<'_>) {
        let gap = text.span_of_rest().start - self.span().end;
        if gap > 0 {
            self.text.push('\n');
            self.text.extend(std::iter::repeat_n(' ', gap - 1));
        }
        self.text.push_str(text.typed_rest());
    }
}

/// Splits `source` into statements. `outside_names` are the knobs that `--for` gives, which may be
/// called `knob`, `def` or `for`.
pub(super) fn split(
    source: &str,
    line_ends: LineEnds,
    outside_names: &[String],
) -> Result<Vec<Statement>> {
    let mut splitter = Splitter {
        outside_names,
        finished: Vec::new(),
        open: None,
        is_in_list: false,
        lone_item: None,
    };
    if line_ends == LineEnds::AreSpaces {
        bullets::refuse_list(source)?;
        splitter.read_line(NormalisedText::new(source).scanner())?;
    } else {
        for span in line_spans(source) {
            let line = NormalisedText::part_of_source(&source[span.clone()], span.start);
            if !is_blank_or_comment(line.scanner()) {
                splitter.read_line(line.scanner())?;
            }
        }
    }
    splitter.finish_statement()?;
    splitter.lone_item.map_or(Ok(splitter.finished), Err)
}

pub(super) fn is_blank_or_comment(text: Scanner<'_>) -> bool {
    matches!(text.after_spaces().peek(), '#' | END)
}

struct Splitter<'a> {
    outside_names: &'a [String],
    finished: Vec<Statement>,
    /// The statement that the next line may go on with.
    open: Option<OpenStatement>,
    /// Whether the latest statement has a bullet.
    is_in_list: bool,
    /// The error for a latest statement that starts with `- `. It is dropped if a second item shows
    /// that the `-` is a bullet and no sign.
    lone_item: Option<Error>,
}

struct OpenStatement {
    statement: Statement,
    progress: Progress,
    has_several_lines: bool,
    /// The rest of the latest line, from its ` #`: the roll's label, unless another line follows.
    after_code: String,
}

impl Splitter<'_> {
    /// Adds `line` to the open statement, or starts a new one. A `;` can end a knob or a definition
    /// within the line.
    fn read_line(&mut self, line: Scanner<'_>) -> Result<()> {
        let is_indented = line.peek() == ' ';
        let line = line.trimmed();
        let mut code = line.split_at_hash().0.trimmed();
        let item = after_bullet(code);
        if item.is_some() {
            self.open.take_if(|open| open.is_heading());
        }
        if let Some(open) = &mut self.open
            && open.goes_on_with(code, is_indented, self.outside_names)
        {
            open.start_line(code);
        } else {
            self.finish_statement()?;
            let looks_like_continuation = self.looks_like_continuation(code, is_indented);
            if let Some(error) = self.lone_item.take().filter(|_| item.is_none()) {
                return Err(error);
            }
            // A sign cannot stand before a label, and a line that looks continued has its note.
            if !self.is_in_list && !looks_like_continuation && colon_after_label(code).is_none() {
                self.lone_item = bullets::bullet_or_minus(line);
            }
            self.is_in_list = item.is_some();
            code = item.unwrap_or(code);
            if item.is_none() || !code.is_at_end() {
                self.start_statement(code, looks_like_continuation);
            }
        }
        let after_code = line.moved_to(code.end).typed_rest();
        while let Some(open) = &mut self.open {
            let is_declaration = open.statement.kind != StatementKind::Rolls;
            let Some(semicolon) = open.progress.read(code, is_declaration) else {
                open.statement.extend(code);
                open.after_code = after_code.to_owned();
                break;
            };
            open.statement.extend(code.slice(code.position..semicolon));
            self.finish_statement()?;
            code = code.moved_to(semicolon + 1).after_spaces();
            if !is_blank_or_comment(code) {
                self.start_statement(code, false);
            }
        }
        Ok(())
    }

    /// Whether `code`, which starts a statement, begins with a sign and may have been meant to go
    /// on with the statement above.
    fn looks_like_continuation(&self, code: Scanner<'_>, is_indented: bool) -> bool {
        let follows = |kind| self.finished.last().is_some_and(|last| last.kind == kind);
        let is_set_off = is_indented || after_bullet(code).is_some();
        let could_go_on =
            follows(StatementKind::Definition) || (follows(StatementKind::Rolls) && is_set_off);
        could_go_on
            && !self.is_in_list
            && matches!(code.peek(), '+' | '-' | '*')
            && colon_after_label(code).is_none()
    }

    fn start_statement(&mut self, code: Scanner<'_>, looks_like_continuation: bool) {
        let statement = Statement {
            kind: declaration_at(code, self.outside_names).unwrap_or(StatementKind::Rolls),
            start: code.span_of_rest().start,
            text: String::new(),
            looks_like_continuation,
        };
        self.open = Some(OpenStatement {
            statement,
            progress: Progress::default(),
            has_several_lines: false,
            after_code: String::new(),
        });
    }

    /// Moves the open statement, if there is one, to the finished ones.
    fn finish_statement(&mut self) -> Result<()> {
        let Some(mut open) = self.open.take() else {
            return Ok(());
        };
        // It has swallowed the lines below, where the parser would find some other fault.
        if open.has_several_lines
            && let Some(bracket) = open.progress.open_bracket()
        {
            return Err(
                Error::from(SyntaxProblem::Unclosed(bracket.opening)).at(bracket.span.clone())
            );
        }
        if open.statement.kind == StatementKind::Rolls {
            open.statement.text.push_str(&open.after_code);
        }
        self.finished.push(open.statement);
        Ok(())
    }
}

impl OpenStatement {
    /// Whether the statement is only a label, as the `Weapons:` above a list is.
    fn is_heading(&self) -> bool {
        if self.has_several_lines {
            return false;
        }
        let text = NormalisedText::new(&self.statement.text);
        let text = text.scanner().trimmed();
        colon_after_label(text).is_some_and(|colon| colon + 1 == text.end)
    }

    /// Whether the next line belongs to the statement. `code` is that line without its comment.
    fn goes_on_with(&self, code: Scanner<'_>, is_indented: bool, outside_names: &[String]) -> bool {
        let is_field = self.progress.awaits_item() && is_at_field_of_record(code);
        let may_have_colon = self.progress.is_in_braces() || self.progress.ends_in_vs || is_field;
        let is_labelled_roll = !may_have_colon && colon_after_label(code).is_some();
        if is_labelled_roll || declaration_at(code, outside_names).is_some() {
            return false;
        }
        let is_definition = self.statement.kind == StatementKind::Definition;
        self.progress.is_unfinished()
            || starts_with_continuing_word(code)
            || (self.statement.kind == StatementKind::Rolls && is_at_want(code))
            || (is_at_for_clause(code) && !has_name(outside_names, "for"))
            || (is_definition && is_indented && starts_with_operator(code))
    }

    /// Prepares for a further line with this `code`. A line end after a whole arm of a `match`
    /// becomes a comma.
    fn start_line(&mut self, code: Scanner<'_>) {
        self.has_several_lines = true;
        let is_else_arm = code.is_at_word("else");
        let goes_on_with_arm =
            matches!(code.peek(), ',' | '}') || (starts_with_continuing_word(code) && !is_else_arm);
        if self.progress.ends_in_arm() && !goes_on_with_arm {
            self.statement.text.push(',');
        }
    }
}

fn starts_with_continuing_word(code: Scanner<'_>) -> bool {
    CONTINUING_WORDS.iter().any(|word| code.is_at_word(word))
}

/// Whether a line starts with a `want` that cannot be a name, as in `want 65%`.
fn is_at_want(code: Scanner<'_>) -> bool {
    let next = code.after_token().after_spaces();
    code.is_at_word("want") && (matches!(next.peek(), '{' | '0'..='9') || starts_dice(next))
}

pub(super) fn has_name(names: &[String], name: &str) -> bool {
    names.iter().any(|other| other == name)
}

/// Whether a knob or a definition starts at the cursor, and which.
pub(super) fn declaration_at(code: Scanner<'_>, outside_names: &[String]) -> Option<StatementKind> {
    let kinds = [
        ("knob", StatementKind::Knob),
        ("def", StatementKind::Definition),
    ];
    let (word, kind) = kinds.into_iter().find(|(word, _)| code.is_at_word(word))?;
    let name = code.after_token().after_spaces();
    let after_name = name.after_name();
    // As in `def x (2) = 6` and `def vs (d6)`, where `def` is a number.
    let may_be_number = has_name(outside_names, word) || is_keyword(&name.word());
    let is_operator = starts_with_operator(name) || name.is_at_word("vs");
    let is_before_operand =
        after_name.after_spaces().peek() == '(' || name.peek_ahead(1).is_ascii_digit();
    if !name.is_at_name() || (may_be_number && is_operator && is_before_operand) {
        return None;
    }
    let has_parameters = after_name.peek() == '(';
    let is_declaration = has_parameters
        || (matches!(after_name.after_spaces().peek(), '=' | '(')
            && colon_after_label(code).is_none());
    is_declaration.then_some(kind)
}

/// Whether a word and a colon are at the cursor.
pub(super) fn is_at_field_of_record(text: Scanner<'_>) -> bool {
    text.peek().is_alphabetic() && text.after_token().after_spaces().peek() == ':'
}

/// Whether `for`, a name and `in` are at the cursor.
pub(super) fn is_at_for_clause(text: Scanner<'_>) -> bool {
    if !text.is_at_word("for") {
        return false;
    }
    let name = text.after_token().after_spaces();
    name.is_at_name()
        && (is_advantage(&name.word()) || !is_keyword(&name.word()))
        && name.after_name().after_spaces().is_at_word("in")
}

/// Refuses a statement or a roll that is too long. Comments and indents do not count.
pub(super) fn check_length(text: Scanner<'_>) -> Result<()> {
    let bytes: usize = text
        .typed_rest()
        .lines()
        .map(|line| line.trim().len())
        .sum();
    if bytes > MAX_STATEMENT_BYTES {
        return Err(SyntaxProblem::TextTooLong(MAX_STATEMENT_BYTES).into());
    }
    Ok(())
}
