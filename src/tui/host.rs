//! The kinds of host, and the words that differ between them.

/// What runs the screen.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Host {
    Terminal,
    /// A page in a browser. It cannot be quit, keeps every text that is left, and has its own text
    /// boxes, footer and page of keys.
    Page,
}

/// The sentences that name a key or an ability of the host.
pub(super) struct HostWords {
    pub(super) undo_key: &'static str,
    /// The advice after a roll with several numbers has been typed.
    pub(super) several_parts: &'static str,
    pub(super) copied: &'static str,
    /// The footnote of the page that shows a fraction.
    pub(super) fraction_copied: &'static str,
    pub(super) too_long_to_copy: &'static str,
    pub(super) too_long_to_edit: &'static str,
    pub(super) too_long_to_paste: &'static str,
    pub(super) sheet_name_advice: &'static str,
    /// Goes before the extensions that every host can save.
    pub(super) more_extensions: &'static str,
}

impl Host {
    pub(super) fn words(self) -> HostWords {
        match self {
            // A terminal does not say whether it has taken a text for the clipboard.
            Self::Terminal => HostWords {
                undo_key: "Ctrl-U",
                several_parts: "The arrows change the underlined part; Tab chooses another",
                copied: "Sent to the clipboard, but many terminals ignore or cut that; o saves a file",
                fraction_copied: "sent to the clipboard, if the terminal allows that",
                too_long_to_copy: "This table is too long for a terminal's clipboard; o saves it to a file",
                too_long_to_edit: "That is too long to edit here; open its file in another editor, and the screen follows",
                too_long_to_paste: "That is too long to paste; --file reads many rolls",
                sheet_name_advice: "A name such as game.odds; `oddsmith game.odds` will open it",
                more_extensions: "",
            },
            Self::Page => HostWords {
                undo_key: "Ctrl-Z",
                several_parts: "Each number has its own − and +",
                copied: "Copied the table as Markdown",
                fraction_copied: "copied to the clipboard",
                too_long_to_copy: "This table is too long to copy; Save has it as a file",
                too_long_to_edit: "That is too long to edit here; edit it as a file, and open that",
                too_long_to_paste: "That is too long to paste; open it as a file",
                sheet_name_advice: "A name such as game.odds, for the download",
                more_extensions: ".png, ",
            },
        }
    }
}
