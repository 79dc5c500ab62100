//! What a part of the state asks the [`App`](super::App) to do after it has changed.

/// The message on the status line. The next key clears it.
#[derive(Default)]
pub(in crate::tui) struct Status {
    pub(in crate::tui) text: String,
    pub(in crate::tui) is_error: bool,
    /// Whether this is a note, which may take several lines and is not muted.
    pub(in crate::tui) is_note: bool,
    /// The factor by which an arrow has changed the range that a column of the chart covers.
    pub(in crate::tui) zoom_factor: Option<f64>,
}

/// The consequences of a change. The default has none.
#[derive(Default)]
#[must_use]
pub(in crate::tui) struct Update {
    pub(super) scene: Option<SceneChange>,
    /// Whether there are more rolls than before. They are then all shown.
    pub(super) adds_rolls: bool,
    pub(super) status: Option<Status>,
}

/// Why the scene is out of date.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum SceneChange {
    /// The rolls, or the way in which they are shown, have changed.
    Changed,
    /// Only a knob or a literal has changed.
    Turned,
    /// The rolls are the good ones of a stored text. An open sweep must start again with them.
    Loaded,
    /// The text has no good rolls, so the scene that is being computed is not wanted.
    Withdrawn,
}

impl Status {
    pub(super) fn message(text: impl Into<String>) -> Self {
        Self {
            text: text.into(),
            ..Self::default()
        }
    }

    pub(super) fn error(text: impl Into<String>) -> Self {
        Self {
            is_error: true,
            ..Self::message(text)
        }
    }

    pub(super) fn note(text: String) -> Self {
        Self {
            is_note: true,
            ..Self::message(text)
        }
    }
}

impl Update {
    pub(super) fn scene(change: SceneChange) -> Self {
        Self {
            scene: Some(change),
            ..Self::default()
        }
    }

    pub(super) fn message(text: impl Into<String>) -> Self {
        Self::default().with_message(text)
    }

    pub(in crate::tui) fn error(text: impl Into<String>) -> Self {
        Self {
            status: Some(Status::error(text)),
            ..Self::default()
        }
    }

    /// Both updates in turn. Where both ask for something, `later` counts.
    pub(super) fn then(self, later: Self) -> Self {
        Self {
            scene: later.scene.or(self.scene),
            adds_rolls: self.adds_rolls || later.adds_rolls,
            status: later.status.or(self.status),
        }
    }

    pub(super) fn with_message(self, text: impl Into<String>) -> Self {
        Self {
            status: Some(Status::message(text)),
            ..self
        }
    }
}
