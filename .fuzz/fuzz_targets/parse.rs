//! No text panics, every span is within the text, and the canonical form is a fixed point.

#![no_main]

use oddsmith::{ErrorKind, Roll};

libfuzzer_sys::fuzz_target!(|text: &str| {
    match Roll::parse(text) {
        Ok(roll) => {
            assert!(!roll.reading().is_empty());
            match Roll::parse(&roll.to_string()) {
                Ok(again) => assert_eq!(again.to_string(), roll.to_string()),
                // Its spaces and brackets can take a roll that is at a limit past it.
                Err(error) => assert_eq!(error.kind(), ErrorKind::TooLarge, "{roll}: {error}"),
            }
        }
        Err(error) => assert!(error.span().is_none_or(|span| text.get(span).is_some())),
    }
});
