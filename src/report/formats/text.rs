//! Plain text for a person at a terminal.

use std::io::{self, Write};
use std::iter::repeat_n;

use unicode_width::UnicodeWidthStr;

use crate::report::blocks::{BlockStyle, BlockWriter, TextTable};
use crate::report::glyphs;

pub(super) struct TextWriter<'a> {
    out: &'a mut dyn Write,
    is_ascii: bool,
    has_blocks: bool,
}

impl<'a> TextWriter<'a> {
    pub(super) fn new(out: &'a mut dyn Write, is_ascii: bool) -> Self {
        Self {
            out,
            is_ascii,
            has_blocks: false,
        }
    }

    /// Writes a blank line before every block but the first.
    fn start_block(&mut self) -> io::Result<()> {
        if std::mem::replace(&mut self.has_blocks, true) {
            writeln!(self.out)?;
        }
        Ok(())
    }

    /// Writes one line, without trailing spaces.
    fn line(&mut self, text: &str) -> io::Result<()> {
        let text = text.trim_end();
        if self.is_ascii {
            let plain: String = text.chars().map(glyphs::to_ascii).collect();
            writeln!(self.out, "{plain}")
        } else {
            writeln!(self.out, "{text}")
        }
    }
}

impl BlockWriter for TextWriter<'_> {
    fn style(&self) -> BlockStyle {
        BlockStyle {
            is_for_terminal: true,
            max_count_width: 40,
            plain: str::to_owned,
            strong: str::to_owned,
            best: |figure| format!("*{figure}"),
        }
    }

    fn paragraph(&mut self, lines: &[String]) -> io::Result<()> {
        self.start_block()?;
        lines.iter().try_for_each(|line| self.line(line))
    }

    fn table(&mut self, table: TextTable<'_>) -> io::Result<()> {
        self.start_block()?;
        table.caption.iter().try_for_each(|line| self.line(line))?;
        let headings = Vec::from_iter(table.columns.iter().map(|it| it.heading.clone()));
        let headings = (!headings.iter().all(String::is_empty)).then_some(headings);
        let mut line = " ".repeat(table.indent);
        for row in headings.into_iter().chain(table.rows) {
            line.truncate(table.indent);
            for (cell, column) in row.iter().zip(&table.columns) {
                let padding = padding(cell, column.width);
                let before = if column.is_left_aligned { 0 } else { padding };
                line.extend(repeat_n(' ', before));
                line += cell;
                line.extend(repeat_n(' ', padding - before + table.gap));
            }
            self.line(&line)?;
        }
        table.footnote.iter().try_for_each(|line| self.line(line))
    }
}

/// The number of spaces that fill `cell` to `width`. ASCII cells and unpadded columns, most of a
/// huge table, skip the slow measuring of Unicode.
fn padding(cell: &str, width: usize) -> usize {
    if width == 0 || cell.is_ascii() {
        width.saturating_sub(cell.len())
    } else {
        width.saturating_sub(cell.width())
    }
}
