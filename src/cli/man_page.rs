//! The manual page.

use std::io::{self, Write};

use clap::CommandFactory;
use clap_mangen::Man;
use clap_mangen::roff::{Roff, bold, roman};

use super::arguments::{ADVICE, Arguments, EXAMPLES};

/// Writes the page. The generator would run the examples together, so they get a section of our own.
pub(super) fn write(out: &mut dyn Write) -> io::Result<()> {
    let man = Man::new(Arguments::command());
    man.render_title(out)?;
    man.render_name_section(out)?;
    man.render_synopsis_section(out)?;
    man.render_description_section(out)?;
    man.render_options_section(out)?;

    let mut roff = Roff::new();
    roff.control("SH", ["EXAMPLES"]);
    for (command, meaning) in EXAMPLES {
        roff.control("PP", []).control("nf", []);
        roff.text([bold(command)]);
        roff.control("fi", []).control("RS", []);
        roff.text([roman(meaning)]).control("RE", []);
    }
    roff.control("SH", ["NOTES"]);
    for paragraph in ADVICE.lines() {
        roff.control("PP", []).text([roman(paragraph)]);
    }
    roff.to_writer(out)?;
    man.render_version_section(out)
}
