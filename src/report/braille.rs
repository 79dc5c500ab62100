//! A braille character as a picture of two by four dots.

const BLANK: u32 = 0x2800;
/// The bit of each dot: for the left and the right column, from the bottom up.
const BITS: [[u8; DOTS_PER_ROW]; DOTS_PER_COLUMN] = [[64, 4, 2, 1], [128, 32, 16, 8]];

/// The dots across a column of the terminal.
pub(crate) const DOTS_PER_COLUMN: usize = 2;
/// The dots up a row of the terminal.
pub(crate) const DOTS_PER_ROW: usize = 4;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Dots(u8);

impl Dots {
    pub(crate) const BOTTOM_ROW: Self = Self(BITS[0][0] | BITS[1][0]);

    /// The dots of a character, or `None` unless it is braille.
    pub(crate) fn of(character: char) -> Option<Self> {
        let offset = u32::from(character).checked_sub(BLANK)?;
        u8::try_from(offset).ok().map(Self)
    }

    /// Adds a dot. `x` and `y` count from the bottom left.
    pub(crate) fn insert(&mut self, x: usize, y: usize) {
        self.0 |= BITS[x][y];
    }

    fn contains(self, x: usize, y: usize) -> bool {
        self.0 & BITS[x][y] != 0
    }

    pub(crate) fn union(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    pub(crate) fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub(crate) fn to_char(self) -> char {
        char::from_u32(BLANK + u32::from(self.0)).expect("every pattern is a character")
    }

    /// A plain character at about the height of the dots.
    pub(crate) fn to_ascii(self) -> char {
        let has_dot = |y: usize| self.contains(0, y) || self.contains(1, y);
        match [0, 1, 2, 3].map(has_dot) {
            [false, false, false, false] => ' ',
            [true, _, _, true] => ':',
            [true, _, false, false] => '.',
            [false, false, _, true] => '\'',
            _ => '-',
        }
    }
}
