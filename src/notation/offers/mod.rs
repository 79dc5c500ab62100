//! Offers: the corrected texts that an error proposes. The parser makes them without trying them,
//! and they are checked here.

pub(super) mod each_die;

use super::statements::Statement;
use crate::error::{Error, ErrorKind, Offer, Result};
use crate::text::{printable, single_spaced, whole_lines};

const MAX_OFFERS: usize = 4;
/// How many texts may be parsed to check the offers of one error.
const MAX_ATTEMPTS: usize = 64;

/// `error`, with only the offers whose text `parse` accepts.
pub(super) fn keep_valid(error: Error, parse: impl Fn(&str) -> Result<()>) -> Error {
    let mut checker = OfferChecker {
        parse,
        attempts_left: MAX_ATTEMPTS,
    };
    let mut offers = checker.valid(error.offers());
    offers.dedup_by(|a, b| a.text == b.text);
    offers.truncate(MAX_OFFERS);
    error.with_offers(offers)
}

struct OfferChecker<Parse> {
    parse: Parse,
    attempts_left: usize,
}

impl<Parse: Fn(&str) -> Result<()>> OfferChecker<Parse> {
    /// The `offers` that parse. An offer that is ambiguous in turn is replaced by its own offers.
    fn valid(&mut self, offers: &[Offer]) -> Vec<Offer> {
        let mut valid = Vec::new();
        for offer in offers {
            if self.attempts_left == 0 {
                break;
            }
            self.attempts_left -= 1;
            match (self.parse)(&offer.text) {
                Ok(()) => valid.push(Offer {
                    text: printable(&offer.text).trim().to_owned(),
                    meaning: offer.meaning.clone(),
                }),
                Err(error) if error.kind() == ErrorKind::Ambiguous => {
                    valid.extend(self.follow_up(offer, error.offers()));
                }
                Err(_) => {}
            }
        }
        valid
    }

    /// The valid offers among `seconds`, which resolve a second ambiguity in the text of `first`.
    /// Each names both meanings.
    fn follow_up(&mut self, first: &Offer, seconds: &[Offer]) -> Vec<Offer> {
        // The same ambiguity twice is resolved the same way twice.
        if let Some(same) = seconds.iter().find(|next| next.meaning == first.meaning) {
            return self.valid(std::slice::from_ref(same));
        }
        let mut combined = self.valid(seconds);
        for second in &mut combined {
            second.meaning = format!("{}; {}", first.meaning, second.meaning);
        }
        combined
    }
}

/// Widens each offer of `error` from the text of `statement` to the whole lines that it stands on.
pub(super) fn with_offers_for_whole_lines(
    error: Error,
    source: &str,
    statement: &Statement,
) -> Error {
    let span = statement.span();
    let lines = whole_lines(source, span.clone());
    let before = &source[lines.start..span.start];
    let after = &source[span.end..lines.end];
    let mut offers = error.offers().to_vec();
    for Offer { text, .. } in &mut offers {
        if statement.text.contains('\n') {
            *text = single_spaced(text);
        }
        *text = printable(&format!("{before}{text}{after}"))
            .trim()
            .to_owned();
    }
    error.with_offers(offers).with_offered_lines(lines)
}
