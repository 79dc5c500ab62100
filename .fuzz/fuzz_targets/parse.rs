//! No text panics, every span is within the text, and the canonical form is a fixed point.

#![no_main]

use oddsmith::{ErrorKind, Roll, Sheet};

fn check_canonical_form(roll: &Roll) {
    assert!(!roll.reading().is_empty());
    assert!(roll.notes().iter().all(|note| !note.is_empty()));
    // The value of a `for` is written into a definition as it stands, and tidied on the next parse.
    let tidied = Roll::parse(&roll.to_string());
    match tidied.and_then(|tidied| Ok((Roll::parse(&tidied.to_string())?, tidied))) {
        Ok((again, tidied)) => assert_eq!(again.to_string(), tidied.to_string()),
        // Its spaces and brackets can take a roll that is at a limit past it.
        Err(error) => assert_eq!(error.kind(), ErrorKind::TooLarge, "{roll}: {error}"),
    }
}

libfuzzer_sys::fuzz_target!(|text: &str| {
    let as_argument = Roll::parse(text).map(|roll| vec![roll]);
    let as_file = Sheet::parse(text).map(|sheet| sheet.rolls().to_vec());
    for parsed in [as_argument, as_file] {
        match parsed {
            // An output of an AnyDice program has no canonical form.
            Ok(_) if text.to_lowercase().contains("output") => {}
            Ok(rolls) => rolls.iter().take(3).for_each(check_canonical_form),
            Err(error) => {
                assert!(error.span().is_none_or(|span| text.get(span).is_some()));
                assert!(error.offers().iter().all(|offer| offer.text() != text));
            }
        }
    }
});
