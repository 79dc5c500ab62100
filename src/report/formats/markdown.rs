//! Markdown for a forum post or a rule book.

use std::borrow::Borrow;
use std::io::{self, Write};

use crate::report::blocks::{BlockStyle, BlockWriter, TableColumn, TextTable};

pub(super) struct MarkdownWriter<'a> {
    out: &'a mut dyn Write,
    has_blocks: bool,
}

impl<'a> MarkdownWriter<'a> {
    pub(super) fn new(out: &'a mut dyn Write) -> Self {
        Self {
            out,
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

    fn row(&mut self, cells: &[impl Borrow<str>]) -> io::Result<()> {
        writeln!(self.out, "| {} |", cells.join(" | "))
    }
}

impl BlockWriter for MarkdownWriter<'_> {
    fn style(&self) -> BlockStyle {
        BlockStyle {
            is_for_terminal: false,
            max_count_width: 24,
            plain: escaped,
            strong: bold,
            best: bold,
        }
    }

    /// Writes each line as a block of its own, since Markdown would join adjacent lines.
    fn paragraph(&mut self, lines: &[String]) -> io::Result<()> {
        for line in lines {
            self.start_block()?;
            writeln!(self.out, "{line}")?;
        }
        Ok(())
    }

    fn table(&mut self, table: TextTable<'_>) -> io::Result<()> {
        self.paragraph(table.caption.as_slice())?;
        self.start_block()?;
        let columns = || table.columns.iter();
        let rule = |column: &TableColumn| if column.is_left_aligned { "---" } else { "--:" };
        self.row(&Vec::from_iter(columns().map(|it| it.heading.as_str())))?;
        self.row(&Vec::from_iter(columns().map(rule)))?;
        for row in table.rows {
            self.row(&row)?;
        }
        self.paragraph(table.footnote.as_slice())
    }
}

fn bold(text: &str) -> String {
    format!("**{}**", escaped(text))
}

/// Escapes the user's text, so that it can start no markup, no HTML and no new cell.
fn escaped(text: &str) -> String {
    let mut safe = String::new();
    for character in html_escape::encode_text_minimal(text).chars() {
        if "\\`*_[]|~$".contains(character) {
            safe.push('\\');
        }
        safe.push(character);
    }
    safe
}
