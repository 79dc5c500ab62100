//! Parses the user's own names: of `let`s, parameters, knobs and definitions.

use super::{KEYWORDS, Parser, calls, dice, is_advantage, is_keyword};
use crate::error::Result;
use crate::notation::canonical;
use crate::notation::other_tools::Tool;
use crate::notation::problem::{SheetProblem, SyntaxProblem, UnknownWord};
use crate::notation::rules::{Declared, Parameter, Setting, SettingKind};
use crate::notation::scanner::Scanner;
use crate::notation::statements::has_name;
use crate::notation::tree::{Call, Expr, ExprKind};

/// The most hyphens that are tried as the end of a name, so that a long subtraction parses quickly.
const MAX_HYPHENS: usize = 8;

/// What a name stands for where it is used.
pub(in crate::notation) enum Meaning<'a> {
    /// The result of a `let`, or a parameter.
    Bound,
    /// A knob with its value from a `for` or a `--for`.
    Setting(&'a Setting),
    Knob,
    Definition {
        index: usize,
        parameters: &'a [Parameter],
    },
}

impl<'a> Parser<'a> {
    /// Parses a name that is being defined. It must not already mean something in the notation.
    pub(in crate::notation) fn new_name(&mut self) -> Result<String> {
        let start = self.skip_spaces();
        if !self.scanner.is_at_name() {
            return Err(self.expected("a name"));
        }
        self.scanner.eat("@");
        let text = self.scanner;
        let name = text.name();
        self.scanner = text.after_name();
        match reserved_meaning(text.slice(text.position..self.scanner.position)) {
            Some(meaning) => Err(self.error(SyntaxProblem::ReservedName { name, meaning }, start)),
            None => Ok(name),
        }
    }

    /// Parses Foundry's `@abilities.dex.mod` or Roll20's `@{dex_mod}`. The `@` is no part of the
    /// name.
    pub(super) fn marked_name(&mut self) -> Result<Expr> {
        let start = self.scanner.position;
        let is_in_braces = self.scanner.eat("@{");
        let tool = if is_in_braces {
            Tool::Roll20
        } else {
            Tool::Foundry
        };
        self.found.chat.narrow_to(&[tool]);
        let end = self.scanner.end;
        self.scanner.end = self.known_name().map_or(end, |(name, _)| name.end);
        let name = self.new_name();
        self.scanner.end = end;
        let name = name?;
        if is_in_braces && !self.scanner.eat("}") {
            return Err(self.expected("`}` after one name, as in `@{dex_mod}`"));
        }
        match self.look_up(&name) {
            Some(meaning) => self.use_of_name(name, meaning, start),
            None => Err(self.error(UnknownWord::Name(name), start)),
        }
    }

    /// Parses a name such as `dex.mod`, if one is at the cursor and has a meaning. Any other dot
    /// reads a record's field.
    pub(super) fn dotted_name(&mut self) -> Result<Option<Expr>> {
        let start = self.scanner.position;
        let is_dotted = |(name, _): &(Scanner<'_>, _)| !name.after_token().is_at_end();
        let Some((name, meaning)) = self.known_name().filter(is_dotted) else {
            return Ok(None);
        };
        self.scanner.position = name.end;
        self.use_of_name(name.name(), meaning, start).map(Some)
    }

    /// The longest name at the cursor that has a meaning. A hyphen after it is a minus sign, as
    /// in `@str.mod-penalty`.
    fn known_name(&self) -> Option<(Scanner<'a>, Meaning<'a>)> {
        let mut whole = self.scanner;
        whole.end = whole.after_name().position;
        let hyphens = whole.positions().filter(|&place| whole.at(place) == '-');
        let ends = Vec::from_iter(hyphens.take(MAX_HYPHENS).chain([whole.end]));
        ends.into_iter().rev().find_map(|end| {
            let name = whole.slice(whole.position..end);
            Some((name, self.look_up(&name.name())?))
        })
    }

    /// A name that starts with `stem`, for a `let` that we generate. It clashes with none of the
    /// user's names, even with digits after it.
    pub(in crate::notation) fn unused_name(&self, stem: &str) -> String {
        let mut name = stem.to_owned();
        let is_digit = |end: char| end.is_ascii_digit();
        let stems = || self.user_names().map(|own| own.trim_end_matches(is_digit));
        while stems().any(|taken| taken == name) {
            name.push('s');
        }
        name
    }

    /// The user's names that have a meaning here, innermost first.
    pub(super) fn user_names(&self) -> impl Iterator<Item = &str> {
        let settings = self.settings.iter().map(|setting| &setting.name);
        let names = self.scope.iter().rev().chain(settings);
        names.chain(self.names.keys()).map(String::as_str)
    }

    /// Whether `word` is a keyword here. `adv` and `dis` are none where the user has defined them.
    pub(super) fn acts_as_keyword(&self, word: &str) -> bool {
        is_keyword(word) && self.look_up(word).is_none()
    }

    /// What `name` means here. The innermost meaning wins.
    pub(in crate::notation) fn look_up(&self, name: &str) -> Option<Meaning<'a>> {
        if has_name(&self.scope, name) {
            return Some(Meaning::Bound);
        }
        if let Some(setting) = self.settings.iter().find(|it| it.name == name) {
            return Some(Meaning::Setting(setting));
        }
        if has_name(&self.earlier_for_names, name) {
            return Some(Meaning::Knob);
        }
        Some(match self.names.get(name)? {
            Declared::Knob(_) | Declared::FromOutside | Declared::FromFor => Meaning::Knob,
            Declared::Definition { index, parameters } => Meaning::Definition {
                index: *index,
                parameters,
            },
        })
    }

    /// The node for `name`, which ends at the cursor. For a definition, also parses the arguments.
    pub(super) fn use_of_name(
        &mut self,
        name: String,
        meaning: Meaning<'_>,
        start: usize,
    ) -> Result<Expr> {
        let kind = match meaning {
            Meaning::Bound => ExprKind::Name(name),
            Meaning::Knob => ExprKind::Knob(name),
            Meaning::Setting(Setting { value, kind, .. }) => {
                self.found.setting_spans.push(self.scanner.span_from(start));
                match kind {
                    SettingKind::Number => ExprKind::Number(*value),
                    SettingKind::Switch => ExprKind::Truth(*value != 0),
                    SettingKind::Name(name) => ExprKind::Quoted(self.caseless(name.clone(), start)),
                }
            }
            Meaning::Definition { index, parameters } => {
                // A space may come before the bracket only if the definition has parameters.
                if !parameters.is_empty() && self.scanner.after_spaces().peek() == '(' {
                    self.skip_spaces();
                }
                let arguments = self.optional_list(Self::block)?;
                if arguments.len() != parameters.len() {
                    return Err(self.error(wrong_count(&name, parameters, arguments.len()), start));
                }
                ExprKind::Call(Box::new(Call {
                    name,
                    definition: index,
                    arguments,
                }))
            }
        };
        Ok(self.node(kind, start))
    }

    /// Parses the items in the brackets at the cursor. There are none if the brackets are empty or
    /// missing.
    pub(super) fn optional_list<T>(&mut self, item: fn(&mut Self) -> Result<T>) -> Result<Vec<T>> {
        if self.scanner.peek() != '(' {
            return Ok(Vec::new());
        }
        self.bracketed(|parser| match parser.scanner.after_spaces().peek() {
            ')' => Ok(Vec::new()),
            _ => parser.comma_separated(item),
        })
    }
}

/// Why `text` cannot be a name, as the end of a sentence. `None` if it can be one.
fn reserved_meaning(text: Scanner<'_>) -> Option<String> {
    let name = text.name();
    if name.contains('.') {
        let has_advantage = is_advantage(&text.word()) || name.split('-').any(is_advantage);
        let has_keyword = name
            .split(['.', '-'])
            .any(|part| meaning_as_keyword(part).is_some());
        return (has_advantage || has_keyword).then(|| "has a keyword in it".to_owned());
    }
    if dice::starts_dice(text) {
        let faces = match text.skip(1).count_digits() {
            0 => "F",
            digits => text.typed(text.position + 1..text.position + 1 + digits),
        };
        let is_whole_die = name.chars().count() == 1 + faces.chars().count();
        let verb = if is_whole_die {
            "already means"
        } else {
            "starts like"
        };
        return Some(format!("{verb} the die d{faces}"));
    }
    let function = calls::signature_of(&name).filter(|function| function.is_reserved);
    let as_function =
        function.map(|function| format!("is already a function, which takes {}", function.usage));
    as_function.or_else(|| meaning_as_keyword(&name))
}

/// Why `word` cannot be a name, if it is a keyword.
pub(super) fn meaning_as_keyword(word: &str) -> Option<String> {
    let (_, example) = KEYWORDS.iter().find(|&&(keyword, _)| keyword == word)?;
    Some(format!("is already a keyword, as in `{example}`"))
}

/// The problem with a call that has `given` arguments for the `parameters`.
fn wrong_count(name: &str, parameters: &[Parameter], given: usize) -> SheetProblem {
    let takes = match parameters.len() {
        0 => "no arguments".to_owned(),
        1 => "1 argument".to_owned(),
        count => format!("{count} arguments"),
    };
    SheetProblem::ArgumentCount {
        signature: canonical::signature(name, parameters),
        takes,
        given,
    }
}
