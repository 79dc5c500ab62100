//! Tracks why a result is approximate: one of AnyDice's depths cut it off, or it was rounded.

use super::rounding;

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Cuts {
    pub(super) explosion: Option<ExplosionCut>,
    /// The maximum function depth, if a call went past it.
    pub(super) call_depth: Option<usize>,
    pub(super) is_rounded: bool,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct ExplosionCut {
    pub(super) depth: u64,
    /// The number of faces, if the die was a plain one such as `d6`.
    pub(super) faces: Option<i64>,
}

impl Cuts {
    pub(super) fn include(&mut self, other: Self) {
        self.explosion = self.explosion.or(other.explosion);
        self.call_depth = self.call_depth.or(other.call_depth);
        self.is_rounded |= other.is_rounded;
    }

    /// A note for the user on each cut, and on any rounding.
    pub(super) fn notes(self) -> Vec<String> {
        let of_explosion = self.explosion.map(|ExplosionCut { depth, faces }| {
            let faces = faces.unwrap_or(6);
            format!(
                "[explode] stops at depth {depth}, as on AnyDice; in the notation d{faces}! does not"
            )
        });
        let of_calls = self.call_depth.map(|depth| {
            format!(
                "calls past depth {depth} are dropped, as on AnyDice; in the notation a `def` or \
                 d6! has no depth"
            )
        });
        let of_rounding = self.is_rounded.then(|| rounding::NOTE.to_owned());
        let notes = [of_explosion, of_calls, of_rounding];
        notes.into_iter().flatten().collect()
    }
}
