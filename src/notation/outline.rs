//! The outline of a sheet: its statements, with the knobs and definitions parsed. Its rolls are
//! parsed on request, once for each set of settings.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::ParsedRoll;
use super::misreadings::{self, Suspect};
use super::offers::{self, with_offers_for_whole_lines};
use super::parser::{ForBinding, Parser};
use super::problem::{SheetProblem, SyntaxProblem};
use super::rolls::RollStatement;
use super::rules::{Context, Declared, Names, Rules, Setting};
use super::scanner::Scanner;
use super::scanner::normalised::NormalisedText;
#[cfg(feature = "screen")]
use super::statements::is_blank_or_comment;
use super::statements::{self, LineEnds, Statement, StatementKind, check_length, has_name};
use super::tree::Span;
use crate::error::{Error, Result};
use crate::text::{line_index, printable};
#[cfg(feature = "screen")]
use crate::text::{line_spans, whole_lines};

const CONTINUATION_NOTE: &str = "a line that starts with a sign is a roll of its own here; \
    to go on with the line above it, end that one with the sign";

#[derive(Debug)]
pub(crate) struct Outline {
    pub(crate) source: Arc<str>,
    pub(crate) rules: Arc<Rules>,
    /// Never empty.
    pub(crate) roll_statements: Vec<Statement>,
    /// The statements of the knobs and definitions.
    declarations: Vec<Statement>,
    /// Whether the word `for` can start a clause, which it cannot if a knob from outside has that
    /// name.
    has_for_clauses: bool,
}

impl Outline {
    /// `outside_names` are the knobs that `--for` gives. Every roll will get a value for each.
    pub(crate) fn parse(
        source: &Arc<str>,
        line_ends: LineEnds,
        outside_names: &[String],
    ) -> Result<Self> {
        let statements = statements::split(source, line_ends, outside_names)?;
        let (roll_statements, declarations): (Vec<_>, Vec<_>) = statements
            .into_iter()
            .partition(|statement| statement.kind == StatementKind::Rolls);
        let has_for_clauses = !has_name(outside_names, "for");
        let names = || declare_names(source, &declarations, outside_names);
        // The names of the `for`s are declared only if a definition needs them. On other lines such
        // a word may have a meaning of its own, as in `2d6 fire`.
        let rules = parse_rules(source, &declarations, names()?).or_else(|_| {
            let mut names = names()?;
            for statement in &roll_statements {
                for binding in parse_for_clause(source, statement, has_for_clauses, &names)? {
                    names.entry(binding.name).or_insert(Declared::FromFor);
                }
            }
            parse_rules(source, &declarations, names).map(Rules::without_unused_for_names)
        })?;
        if roll_statements.is_empty() {
            return Err(SheetProblem::NoRolls.into());
        }
        Ok(Self {
            source: Arc::clone(source),
            rules: Arc::new(rules),
            roll_statements,
            declarations,
            has_for_clauses,
        })
    }

    /// The outline of the one statement of rolls at `span`, in a source that is otherwise AnyDice.
    pub(crate) fn of_statement(source: &Arc<str>, span: Span) -> Self {
        Self {
            source: Arc::clone(source),
            rules: Arc::default(),
            roll_statements: vec![Statement::of_rolls(source, span)],
            declarations: Vec::new(),
            has_for_clauses: false,
        }
    }

    /// What a roll of this sheet refers to, at `settings`.
    pub(crate) fn context(&self, settings: &[Setting]) -> Context {
        Context {
            rules: Arc::clone(&self.rules),
            settings: settings.to_vec(),
            kinds: Arc::default(),
        }
    }

    /// The names after the statement's `for`, with their values. There are none without a `for`.
    pub(crate) fn for_clause(&self, statement: &Statement) -> Result<Vec<ForBinding>> {
        parse_for_clause(
            &self.source,
            statement,
            self.has_for_clauses,
            &self.rules.names,
        )
    }

    /// The offset at which the statement's `for` is, or else could be added.
    #[cfg(feature = "screen")]
    pub(crate) fn place_of_for(&self, statement: &Statement) -> Result<usize> {
        parse_statement(&self.source, statement, |text| {
            Ok(RollStatement::split(text, self.has_for_clauses)?.place_of_for())
        })
    }

    /// Parses the rolls of a statement at `settings`. There are several if `vs`
    /// joins them.
    pub(crate) fn rolls(
        &self,
        statement: &Statement,
        settings: &[Setting],
    ) -> Result<Vec<ParsedRoll>> {
        let context = self.context(settings);
        let mut rolls = parse_statement(&self.source, statement, |text| {
            RollStatement::split(text, self.has_for_clauses)?.parse(&context, &self.source)
        })?;
        for roll in &mut rolls {
            let suspects = misreadings::suspects(roll);
            let in_doubt = suspects
                .iter()
                .filter_map(|suspect| suspect.in_doubt.clone());
            roll.in_doubt = in_doubt.collect();
            let refusal = self.refuse_misreadings(suspects, roll, statement);
            refusal.map_err(|error| error.in_statement(statement.start))?;
        }
        if statement.looks_like_continuation {
            rolls[0].notes.push(CONTINUATION_NOTE.to_owned());
        }
        Ok(rolls)
    }

    /// Fails on the first of the roll's `suspects` that is not excused. The error is about the
    /// statement that holds it: the roll's `own`, or a definition that the roll uses.
    fn refuse_misreadings(
        &self,
        mut suspects: Vec<Suspect>,
        roll: &ParsedRoll,
        own: &Statement,
    ) -> Result<()> {
        suspects.retain(|suspect| !suspect.is_excused);
        let Some(start) = suspects.first().map(|first| first.span.start) else {
            return Ok(());
        };
        let mut declarations = self.declarations.iter();
        let statement = declarations
            .find(|declaration| declaration.span().contains(&start))
            .unwrap_or(own);
        suspects.retain(|suspect| statement.span().contains(&suspect.span.start));
        let (first, others) = (&suspects[0], &suspects[1..]);
        let error = misreadings::error(first, others, &statement.text, statement.start);
        let error = with_offers_for_whole_lines(error, &self.source, statement);
        Err(if statement.start == own.start {
            error
        } else {
            error.in_call(roll.body_span.clone())
        })
    }
}

/// Parses a knob's name that is given outside a text, as in `--for AC=15`, to its normalised form.
pub(crate) fn parse_name(typed: &str) -> Result<String> {
    let text = NormalisedText::new(typed);
    let mut parser = Parser::without_names(text.scanner().trimmed());
    let name = parser.new_name()?;
    if !parser.scanner.is_at_end() {
        return Err(SyntaxProblem::LeftOver(printable(typed)).into());
    }
    Ok(name)
}

/// Whether `name` appears in `source` as a whole word, outside the lines that are comments.
#[cfg(feature = "screen")]
pub(crate) fn mentions(source: &str, line_ends: LineEnds, name: &str) -> bool {
    line_spans(source).any(|span| {
        let line = NormalisedText::new(&source[span]);
        let is_comment =
            line_ends == LineEnds::EndStatements && is_blank_or_comment(line.scanner());
        !is_comment && line.scanner().has_word(name)
    })
}

/// The span of the statement that has `error`, in the text of a file. The span takes in a final
/// `;`, and the lines that are indented below, since the mistake may have cut those off. `None` if
/// the error has no place.
#[cfg(feature = "screen")]
pub(crate) fn statement_at_fault(
    source: &str,
    outside_names: &[String],
    error: &Error,
) -> Option<Span> {
    // A roll is to blame for an error that only its own call of a definition meets.
    let offset = error.statement_start().or(error.offset())?;
    let mut span = match statements::split(source, LineEnds::EndStatements, outside_names) {
        Ok(statements) => {
            let mut spans = statements.iter().map(Statement::span);
            spans.rfind(|span| span.start <= offset)?
        }
        // A bracket is never closed.
        Err(_) => whole_lines(source, offset..offset),
    };
    let lines = whole_lines(source, span.clone());
    let after = &source[span.end..lines.end];
    if let Some(rest) = after.trim_start().strip_prefix(';') {
        span.end = lines.end - rest.len();
        if !rest.trim().is_empty() {
            return Some(span);
        }
    }
    let indent_of = |line: &str| line.len() - line.trim_start().len();
    let indent = indent_of(&source[lines.clone()]);
    let below = &source[lines.end..];
    for line in line_spans(below).filter(|line| !below[line.clone()].trim().is_empty()) {
        if indent_of(&below[line.clone()]) <= indent {
            break;
        }
        span.end = lines.end + line.end;
    }
    Some(span)
}

fn parse_for_clause(
    source: &str,
    statement: &Statement,
    has_for_clauses: bool,
    names: &Names,
) -> Result<Vec<ForBinding>> {
    parse_statement(source, statement, |text| {
        let Some(clause) = RollStatement::split(text, has_for_clauses)?.for_clause else {
            return Ok(Vec::new());
        };
        check_length(clause)?;
        Parser::new(clause, names, &[]).for_clause()
    })
}

/// Parses the knobs and definitions, and summarises the definitions.
fn parse_rules(source: &str, declarations: &[Statement], names: Names) -> Result<Rules> {
    let mut rules = Rules {
        names,
        ..Rules::default()
    };
    for statement in declarations {
        let names = &rules.names;
        if statement.kind == StatementKind::Knob {
            let knob = parse_statement(source, statement, |text| {
                Parser::new(text, names, &[]).knob()
            });
            rules.knobs.push(knob?);
        } else {
            let definition = parse_statement(source, statement, |text| {
                Parser::new(text, names, &[]).definition()
            });
            rules.definitions.push(definition?);
        }
    }
    rules.sum_up()?;
    Ok(rules)
}

/// Collects the sheet's names from the heads of the declarations, so that a body can use a name
/// that is declared below it.
fn declare_names(
    source: &str,
    declarations: &[Statement],
    outside_names: &[String],
) -> Result<Names> {
    let mut names = Names::new();
    let mut starts = BTreeMap::new();
    let mut knob_count = 0;
    for statement in declarations {
        let head = parse_statement(source, statement, |text| {
            check_length(text)?;
            Parser::new(text, &names, &[]).head()
        })?;
        let refuse = |problem| Err(Error::from(problem).at(head.name_span.clone()));
        if let Some(first) = starts.insert(head.name.clone(), statement.start) {
            let (name, line) = (head.name.clone(), line_index(source, first) + 1);
            return refuse(SheetProblem::DefinedTwice { name, line });
        }
        let declared = if statement.kind == StatementKind::Knob {
            knob_count += 1;
            Declared::Knob(knob_count - 1)
        } else if has_name(outside_names, &head.name) {
            return refuse(SheetProblem::NotAKnob(head.name.clone()));
        } else {
            Declared::Definition {
                index: names.len() - knob_count,
                parameters: head.parameters,
            }
        };
        names.insert(head.name, declared);
    }
    for name in outside_names {
        names.entry(name.clone()).or_insert(Declared::FromOutside);
    }
    Ok(names)
}

/// Runs `parse` on the text of a statement. An error is placed in the statement, and keeps only the
/// offers that parse, widened to whole lines.
fn parse_statement<T>(
    source: &str,
    statement: &Statement,
    parse: impl Fn(Scanner<'_>) -> Result<T>,
) -> Result<T> {
    let parse_text =
        |text: &str| parse(NormalisedText::part_of_source(text, statement.start).scanner());
    parse_text(&statement.text).map_err(|error| {
        let error = offers::keep_valid(error, |text| parse_text(text).map(drop));
        with_offers_for_whole_lines(error, source, statement).in_statement(statement.start)
    })
}
