//! The message that the command line prints for a refused roll, with its offers below.

use annotate_snippets::{Group, Level, Renderer};
use unicode_width::UnicodeWidthStr;

use crate::error::Error;
use crate::report::diagnostic::{line_number, snippet};
use crate::report::glyphs;

/// The start of the line that says which values of a `for` met the error.
pub(super) const SETTINGS_PREFIX: &str = "This is with";

/// The whole message for an error in `source`, which is the text of the named file if there is one.
pub(super) fn render(error: &Error, source: &str, file_name: Option<&str>) -> String {
    let snippet = snippet(error, source, file_name);
    let message = match (file_name, line_number(error, source)) {
        // A snippet names the file and line itself.
        _ if snippet.is_some() => error.to_string(),
        (Some(file), Some(line)) => format!("{file}:{line}: {error}"),
        (Some(file), None) => format!("{file}: {error}"),
        (None, _) => error.to_string(),
    };
    let report = Group::with_title(Level::ERROR.primary_title(message)).elements(snippet);
    let mut text = Renderer::plain().render(&[report]) + &suggestions(error);
    if let Some(settings) = error.settings() {
        text += &format!("\n{SETTINGS_PREFIX} {settings}.");
    }
    text
}

/// The lines that list what the user may have meant, each after a line break. There may be none.
fn suggestions(error: &Error) -> String {
    let offers = error.offers();
    let Some(width) = offers.iter().map(|offer| offer.text.width()).max() else {
        return String::new();
    };
    let mut text = "\nDid you mean:".to_owned();
    for offer in offers {
        let roll = glyphs::padded(&offer.text, width);
        text += &format!("\n    {roll}    {}", offer.meaning);
    }
    text
}
