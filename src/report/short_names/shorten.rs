//! Shortening names so that each keeps the words that tell it from the others.

use std::collections::{BTreeMap, HashMap};

use unicode_width::UnicodeWidthStr;

use crate::report::glyphs::{truncate, truncate_start};

/// A word that is cut to fewer columns says nothing.
const MIN_CUT_WORD_WIDTH: usize = 3;

type CutWord = fn(&str, usize) -> String;

/// Shortens distinct names to `width` columns. If nothing else keeps a name distinct, it gets its
/// number in the list.
pub(super) fn to_width(names: &[String], width: usize) -> Vec<String> {
    let mut short = names.to_vec();
    if short.iter().all(|name| name.width() <= width) {
        return short;
    }
    let words = Vec::from_iter(names.iter().map(|name| Vec::from_iter(name.split(' '))));
    let telling = telling_positions(&words);
    let abridge = |index: usize, cut: CutWord| abridged(&words[index], &telling[index], width, cut);
    let numbered = |index: usize| {
        let suffix = format!("#{}", index + 1);
        truncate(&names[index], width.saturating_sub(suffix.len())) + &suffix
    };
    for (index, name) in short.iter_mut().enumerate() {
        if name.width() > width {
            *name = abridge(index, truncate);
        }
    }
    // Words that start alike may end differently.
    for index in repeated(&short) {
        short[index] = abridge(index, truncate_start);
    }
    for index in repeated(&short) {
        short[index] = numbered(index);
    }
    if repeated(&short).is_empty() {
        short
    } else {
        (0..names.len()).map(numbered).collect()
    }
}

/// The indices of the names that are equal to another.
fn repeated(names: &[String]) -> Vec<usize> {
    let mut counts: HashMap<&str, usize> = HashMap::new();
    for name in names {
        *counts.entry(name).or_default() += 1;
    }
    let is_repeated = |&index: &usize| counts[names[index].as_str()] > 1;
    (0..names.len()).filter(is_repeated).collect()
}

/// The ascending positions of the words at which each name first differs from some other.
fn telling_positions(words: &[Vec<&str>]) -> Vec<Vec<usize>> {
    let mut telling = vec![Vec::new(); words.len()];
    // Each group of names has the same words before its position.
    let mut groups = vec![(Vec::from_iter(0..words.len()), 0)];
    while let Some((group, position)) = groups.pop() {
        let mut by_word: BTreeMap<Option<&str>, Vec<usize>> = BTreeMap::new();
        for index in group {
            let word = words[index].get(position).copied();
            by_word.entry(word).or_default().push(index);
        }
        let do_words_differ = by_word.len() > 1;
        by_word.remove(&None);
        for members in by_word.into_values() {
            if do_words_differ {
                for &index in &members {
                    telling[index].push(position);
                }
            }
            if members.len() > 1 {
                groups.push((members, position + 1));
            }
        }
    }
    telling
}

/// Shortens a name to `width`. It keeps the words at the `telling` positions, and as many others
/// from the start as fit. If the telling words alone are too wide, `cut` shortens them.
fn abridged(words: &[&str], telling: &[usize], width: usize, cut: CutWord) -> String {
    let positions = if telling.is_empty() { &[0] } else { telling };
    let with_position = |&position: &usize| (position, words[position].to_owned());
    let mut kept: BTreeMap<_, _> = positions.iter().map(with_position).collect();
    let fits = |kept: &BTreeMap<_, _>| joined(kept, words.len()).width() <= width;

    if fits(&kept) {
        for (position, &word) in words.iter().enumerate() {
            if kept.insert(position, word.to_owned()).is_none() && !fits(&kept) {
                let excess = joined(&kept, words.len()).width() - width;
                let room = word.width().saturating_sub(excess);
                // Its ellipsis may take the place of the one after it.
                kept.insert(
                    position,
                    truncate(word, room + usize::from(position + 1 < words.len())),
                );
                if room < MIN_CUT_WORD_WIDTH || !fits(&kept) {
                    kept.remove(&position);
                }
                break;
            }
        }
        return joined(&kept, words.len());
    }
    for word in kept.values_mut() {
        *word = value_of_setting(word).to_owned();
    }
    for word_width in (2..=width).rev() {
        let cut_word = |(&position, word): (&usize, &String)| (position, cut(word, word_width));
        let cut_words = kept.iter().map(cut_word).collect();
        if fits(&cut_words) {
            return joined(&cut_words, words.len());
        }
    }
    cut(&joined(&kept, words.len()), width)
}

/// The `12` of `ac=12`. Any other word is unchanged.
fn value_of_setting(word: &str) -> &str {
    match word.split_once('=') {
        Some((name, value))
            if name.ends_with(char::is_alphabetic) && value.parse::<i64>().is_ok() =>
        {
            value
        }
        _ => word,
    }
}

/// The kept words by their positions, with one ellipsis wherever some are left out.
fn joined(kept: &BTreeMap<usize, String>, word_count: usize) -> String {
    let mut text = String::new();
    let mut next_position = 0;
    for (&position, word) in kept {
        if position > next_position {
            text.push('…');
        } else if position > 0 {
            text.push(' ');
        }
        text += word;
        next_position = position + 1;
    }
    if next_position < word_count {
        text.push('…');
    }
    text.replace("……", "…")
}
