//! A font of five rows for the characters of a percentage.

use unicode_width::UnicodeWidthStr;

const HEIGHT: usize = 5;
const FONT: [(char, [&str; HEIGHT]); 17] = [
    ('0', ["###", "# #", "# #", "# #", "###"]),
    ('1', [" # ", "## ", " # ", " # ", "###"]),
    ('2', ["###", "  #", "###", "#  ", "###"]),
    ('3', ["###", "  #", "###", "  #", "###"]),
    ('4', ["# #", "# #", "###", "  #", "  #"]),
    ('5', ["###", "#  ", "###", "  #", "###"]),
    ('6', ["###", "#  ", "###", "# #", "###"]),
    ('7', ["####", "   #", "  # ", " #  ", " #  "]),
    ('8', ["###", "# #", "###", "# #", "###"]),
    ('9', ["###", "# #", "###", "  #", "###"]),
    ('.', [" ", " ", " ", " ", "#"]),
    ('%', ["##  #", "## # ", "  #  ", " # ##", "#  ##"]),
    ('>', ["#  ", " # ", "  #", " # ", "#  "]),
    ('<', ["  #", " # ", "#  ", " # ", "  #"]),
    ('-', ["  ", "  ", "##", "  ", "  "]),
    ('e', ["###", "#  ", "## ", "#  ", "###"]),
    ('≈', [" # #", "# # ", "    ", " # #", "# # "]),
];

/// The rows of `text`, with `pixel` for each dot. Characters that the font lacks are left out.
pub(super) fn render(text: &str, pixel: &str) -> Vec<String> {
    let bitmaps: Vec<_> = text.chars().filter_map(bitmap).collect();
    let blank = " ".repeat(pixel.width());
    let render_row = |row: usize| {
        let pieces: Vec<_> = bitmaps.iter().map(|bitmap| bitmap[row]).collect();
        pieces.join(" ").replace(' ', &blank).replace('#', pixel)
    };
    (0..HEIGHT).map(render_row).collect()
}

fn bitmap(character: char) -> Option<[&'static str; HEIGHT]> {
    let (_, bitmap) = FONT.iter().find(|(known, _)| *known == character)?;
    Some(*bitmap)
}
