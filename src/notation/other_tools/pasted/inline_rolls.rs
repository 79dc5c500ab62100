//! Parses rolls in double square brackets, such as Foundry's `[[/r 1d8 # Luck]]{Roll for it}`.
//!
//! There, `Luck` is the flavour and `Roll for it` is the caption. Either can be the roll's label.

use crate::error::Result;
use crate::notation::parser::{Parser, starts_dice};
use crate::notation::rolls::labels;
use crate::notation::scanner::Scanner;
use crate::notation::tree::Expr;

impl<'a> Parser<'a> {
    /// Parses from the `[[` to the `]]`, and any caption.
    pub(in crate::notation) fn inline_roll(&mut self) -> Result<Expr> {
        let opening = self.scanner;
        let has_command = opening.skip(2).after_spaces().peek() == '/';
        self.found.chat.enter_inline_roll(opening.skip(2));
        let (roll, flavour) = self.bracketed(|parser| {
            parser.skip_spaces();
            if has_command {
                parser.found.chat.eat_command(&mut parser.scanner);
            }
            Ok((parser.block()?, parser.eat_flavour(opening)))
        })?;
        // Deeper down, the braces may hold the arms of a `match`.
        let may_have_caption = has_command || self.depth == 0;
        let caption = may_have_caption.then(|| self.eat_caption()).flatten();
        if self.roll_start == Some(opening.position) && self.scanner.is_at_end() {
            self.found.inline_label = labels::join(flavour, None).or(labels::join(caption, None));
        }
        Ok(roll)
    }

    /// Eats a `#` and the rest of the inline roll that starts at `opening`, and returns that rest.
    fn eat_flavour(&mut self, opening: Scanner<'a>) -> Option<Scanner<'a>> {
        let mut flavour = self.scanner.after_spaces();
        if !flavour.eat("#") {
            return None;
        }
        flavour.end = opening.after_inline_roll()?.position - "]]".len();
        if flavour.end < flavour.position {
            return None;
        }
        self.scanner.position = flavour.end;
        Some(flavour)
    }

    /// Eats braces at the cursor, and returns the text in them.
    fn eat_caption(&mut self) -> Option<Scanner<'a>> {
        let mut caption = self.scanner;
        if !caption.eat("{") {
            return None;
        }
        caption.end = caption.find(|character| character == '}')?;
        self.scanner.position = caption.end + 1;
        Some(caption)
    }

    /// Skips the first word of `roll 2d6`, unless that is one of the user's names.
    pub(in crate::notation) fn skip_word_roll(&mut self) {
        let mut after = self.scanner;
        if !after.eat("roll ") || self.look_up("roll").is_some() {
            return;
        }
        after = after.after_spaces();
        if starts_dice(after) || matches!(after.peek(), '0'..='9' | '(' | '{' | '[') {
            self.scanner = after;
        }
    }
}
