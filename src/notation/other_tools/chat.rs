//! Reads the command and the `[[ ]]` that a roll has in a chat, which tell what tool it is for.

use super::Tool::{self, Avrae, Foundry, Roll20};
use crate::notation::rolls::labels::colon_after_label;
use crate::notation::scanner::Scanner;

/// AnyDice's word before a roll. It is read as a command that none of the tools has.
const OUTPUT_COMMAND: &str = "output";
/// The commands that may stand before a label. Any other is part of the label, since a file of
/// rolls that a release saved may hold a line such as `/heal potion: 2d4`.
const BEFORE_LABELS: [&str; 5] = ["/roll ", "/r ", "!roll ", "!r ", "output "];
/// Foundry's commands in which options such as `type=fire` stand beside the roll.
const DAMAGE_COMMANDS: [&str; 3] = ["/damage", "/healing", "/heal"];

/// Which tools a roll may have been written for. At first it could be any.
#[derive(Clone, Copy, Debug, Default)]
pub(in crate::notation) struct Chat {
    /// The [`bit_of`] each tool that the roll cannot be for.
    ruled_out: u8,
    pub(in crate::notation) is_damage_command: bool,
    /// Whether the text was parsed as its one possible tool parses it, so no other reading is left.
    pub(in crate::notation) is_parsed_with_tool_grammar: bool,
}

impl Chat {
    /// Whether any tool has been ruled out, as by a command, a `[[` or an `@` in the roll.
    pub(in crate::notation) fn has_tool_hint(self) -> bool {
        self.ruled_out != 0
    }

    /// The tool whose grammar applies to `text`: Avrae or Foundry, if its commands leave only that
    /// one.
    pub(in crate::notation) fn tool_marked_in(text: Scanner<'_>) -> Option<Tool> {
        let mut chat = Self::default();
        let body = chat.strip(text);
        for opening in body.cursors().filter(|here| here.starts_with("[[")) {
            chat.enter_inline_roll(opening.skip(2));
        }
        [Avrae, Foundry]
            .into_iter()
            .find(|&tool| chat.can_only_be(tool))
    }

    pub(in crate::notation) fn can_only_be(self, tool: Tool) -> bool {
        self.ruled_out == !bit_of(tool)
    }

    pub(in crate::notation) fn could_be(self, tool: Tool) -> bool {
        self.ruled_out & bit_of(tool) == 0
    }

    /// Rules out every tool but the `tools`.
    pub(in crate::notation) fn narrow_to(&mut self, tools: &[Tool]) {
        self.ruled_out |= !tools.iter().fold(0, |bits, &tool| bits | bit_of(tool));
    }

    /// Rules out the tools that lack the `[[ ]]` whose content starts at `inside`. Roll20 and
    /// Foundry have them, and only Foundry's can hold a command.
    pub(in crate::notation) fn enter_inline_roll(&mut self, inside: Scanner<'_>) {
        match inside.after_spaces().peek() {
            '/' => self.narrow_to(&[Foundry]),
            _ => self.narrow_to(&[Roll20, Foundry]),
        }
    }

    /// Eats a command at the cursor with the spaces after it, and rules out the tools that lack it.
    pub(in crate::notation) fn eat_command(&mut self, text: &mut Scanner<'_>) {
        let is_at =
            |command: &str| text.starts_with(command) && text.peek_ahead(command.len()) == ' ';
        let known = Tool::ALL.iter().flat_map(|tool| tool.table().commands);
        let Some(command) = known
            .chain(&[OUTPUT_COMMAND])
            .find(|command| is_at(command))
        else {
            return;
        };
        *text = text.skip(command.len()).after_spaces();
        let has_command = |tool: &Tool| tool.table().commands.contains(command);
        self.narrow_to(&Vec::from_iter(Tool::ALL.into_iter().filter(has_command)));
        self.is_damage_command |= DAMAGE_COMMANDS.contains(command);
    }

    /// `text` without its command, and without a `[[ ]]` round all the rest. Brackets that hold a
    /// `#` are left to the parser, which takes a label from them.
    pub(in crate::notation) fn strip<'a>(&mut self, text: Scanner<'a>) -> Scanner<'a> {
        let mut rest = text.trimmed();
        let is_label = !BEFORE_LABELS
            .iter()
            .any(|command| rest.starts_with(command))
            && colon_after_label(rest).is_some();
        if !is_label {
            self.eat_command(&mut rest);
        }
        if rest.positions().len() < "[[]]".len() {
            return rest;
        }
        let inside = rest.slice(rest.position + 2..rest.end - 2);
        let is_wrapped = rest.starts_with("[[") && rest.moved_to(inside.end).starts_with("]]");
        // The outer brackets of `[[d6]] + [[d8]]` are not a pair.
        let opens_again = inside.cursors().any(|here| here.starts_with("[["));
        let is_hash = |position| inside.at(position) == '#';
        if !is_wrapped || opens_again || inside.outermost_positions().any(is_hash) {
            return rest;
        }
        self.enter_inline_roll(inside);
        self.strip(inside)
    }
}

fn bit_of(tool: Tool) -> u8 {
    1 << tool as u8
}
