//! Shaping a die by hand: choosing one of its faces, and changing the weight of that.

use super::Document;
use crate::distribution::FaceList;
use crate::distribution::bounds::Bounds;
use crate::notation::parts::WrittenFaces;
use crate::sheet::Kind;
use crate::tui::Direction;
use crate::tui::app::Update;

/// The dice of the live roll whose faces are shaped.
pub(in crate::tui) struct DieToShape<'a> {
    pub(in crate::tui) faces: FaceList,
    written: &'a WrittenFaces,
    /// The index of their part, in the order of Tab.
    pub(in crate::tui::app) choice: usize,
}

/// The face that the keys raise and lower. Until one is chosen, that is the highest.
#[derive(Clone, Copy, Default)]
pub(in crate::tui) struct ChosenFace(pub(in crate::tui) Option<i64>);

impl ChosenFace {
    /// The chosen face, or else the next one of `faces` above it, or else their highest.
    pub(in crate::tui) fn among(self, faces: &FaceList) -> i64 {
        let next = self
            .0
            .and_then(|face| faces.within(Bounds::at_least(face)).next());
        next.map_or(faces.bounds().high, |(face, _)| face)
    }

    /// Chooses the neighbouring face. After the last comes the first.
    pub(in crate::tui) fn advance(&mut self, faces: &FaceList, direction: Direction) {
        let face = self.among(faces);
        let neighbour = match direction {
            Direction::Next => faces
                .within(Bounds::at_least(face + 1))
                .chain(faces.iter())
                .next(),
            Direction::Previous => faces
                .iter()
                .chain(faces.within(Bounds::at_most(face - 1)))
                .next_back(),
        };
        self.0 = neighbour.map(|(face, _)| face);
    }
}

impl Document {
    /// The chosen dice, or else the first of the live roll that can be shaped.
    pub(in crate::tui) fn die_to_shape(&self) -> Result<DieToShape<'_>, &'static str> {
        let live = self.rolls.live();
        if live.kind() != Kind::Number || live.is_anydice() {
            return Err("A die can be loaded in a roll of numbers in our notation, such as 3d6");
        }
        let parts = live.parts().iter().zip(self.rolls.knobs.len()..);
        let chosen = parts
            .clone()
            .filter(|&(_, choice)| choice == self.chosen_index);
        let found = chosen.chain(parts).find_map(|(part, choice)| {
            let written = part.written_faces()?;
            let faces = FaceList::new(&written.ranges)?;
            Some(DieToShape {
                faces,
                written,
                choice,
            })
        });
        found.ok_or("This roll has no die with plain numbers for its faces and weights; e edits it")
    }

    /// Gives the `chosen` face the weight that `change` makes of its present one.
    pub(in crate::tui) fn weigh_face(
        &mut self,
        chosen: ChosenFace,
        change: impl FnOnce(u64) -> Option<u64>,
    ) -> Result<Update, String> {
        self.check_no_draft()?;
        let DieToShape {
            faces,
            written,
            choice,
        } = self.die_to_shape()?;
        let face = chosen.among(&faces);
        let before = faces.weight_of(face);
        let weight = change(before).ok_or(format!(
            "Face {face} never comes up already: its weight is 0"
        ))?;
        if weight == before {
            return Ok(Update::default());
        }
        let shaped = faces
            .with_weight(face, weight)
            .ok_or_else(|| match weight {
                0 => format!(
                    "Face {face} is the last with any weight, and a die must land on some face"
                ),
                _ => "That is the greatest weight that a face can have".to_owned(),
            })?;
        let rolls = self.rolls.with_faces(written, &shaped);
        let rolls = rolls.map_err(|error| format!("Not changed: {error}"))?;
        // The new faces may have fewer parts within them, and so move the later ones.
        if self.chosen_index > choice {
            self.chosen_index = choice;
        }
        Ok(self.set_turned_rolls(rolls))
    }
}
