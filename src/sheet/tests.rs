//! Turning a literal keeps the user's spelling, and gives the same roll as the canonical text does.

use proptest::prelude::*;
use proptest::sample::{Index, select};

use super::{Roll, Sheet};

use crate::notation::misreadings::read_as_written;
use crate::notation::parts::{Literal, Part, edit};
use crate::testing::seeded;

/// Every literal, in the order of the canonical text.
fn literals(roll: &Roll) -> Vec<&Literal> {
    let mut literals = Vec::new();
    for part in roll.parts() {
        match part {
            Part::Dice { count, faces, .. } => literals.extend(count.iter().chain(faces)),
            Part::Number(literal) => literals.push(literal),
        }
    }
    literals
}

fn turned(roll: &Roll, literal_index: usize, change: i64) -> Roll {
    let literal = literals(roll)[literal_index];
    roll.with_literal(literal, literal.value + change).unwrap()
}

/// Each case is a text, the index of a literal, the change to it, and the editor's text afterwards.
fn assert_turns(cases: &[(&str, usize, i64, &str)]) {
    for &(typed, literal_index, change, expected) in cases {
        let roll = Roll::parse(typed).unwrap();
        assert_eq!(roll.editable_text(), typed);
        assert_eq!(
            turned(&roll, literal_index, change).editable_text(),
            expected
        );
    }
}

#[test]
fn only_the_turned_number_changes() {
    assert_turns(&[
        ("4D6 KH3 + 2", 0, 1, "5D6 KH3 + 2"),
        ("4D6 KH3 + 2", 1, 4, "4D10 KH3 + 2"),
        ("4D6 KH3 + 2", 2, -1, "4D6 KH2 + 2"),
        ("4D6 KH3 + 2", 3, 1, "4D6 KH3 + 3"),
        ("２Ｄ６ × 3", 1, 2, "２Ｄ8 × 3"),
        ("1d8[slashing]+2W6 [fire]", 2, 1, "1d8[slashing]+3W6 [fire]"),
        ("/roll [[2d6+3]] # Axe", 0, 1, "/roll [[3d6+3]] # Axe"),
        ("Big  axe :D12", 1, 8, "Big  axe :D20"),
        ("D20+5 Adv", 3, 1, "D20+6 Adv"),
        ("(D{1..2})D{ -3 .. -1 }", 1, 1, "(D{1..3})D{ -3 .. -1 }"),
        ("(D{1..2})D{ -3 .. -1 }", 2, 2, "(D{1..2})D{ -3 .. 1 }"),
        ("LET R=D20; R≥15", 2, -1, "LET R=D20; R≥14"),
    ]);
}

#[test]
fn an_implied_number_is_written_in() {
    assert_turns(&[
        ("D20+5", 0, 1, "2D20+5"),
        ("2D20+5", 0, -1, "D20+5"),
        ("3D20KH+5", 2, 1, "3D20KH2+5"),
        ("D%+1", 1, -1, "D99+1"),
        ("(2)D6", 0, -1, "(1)D6"),
    ]);
}

#[test]
fn a_bonus_changes_its_sign_at_zero() {
    assert_turns(&[
        ("D6+1", 2, -2, "D6-1"),
        ("D6 −  1", 2, -1, "D6 −  2"),
        ("D6 −  1", 2, 1, "D6 +  0"),
        ("D6+-2", 2, 1, "D6-1"),
        ("D6+(1)", 2, -3, "D6-(2)"),
    ]);
}

#[test]
fn a_strict_test_stays_strict() {
    assert_turns(&[
        ("5D10cs>7", 2, 1, "5D10cs>8"),
        ("5D10cs<3", 2, 1, "5D10cs<4"),
        ("2D6ro<(2)", 2, 1, "2D6ro<(3)"),
        ("5D10cs≥7", 2, 1, "5D10cs≥8"),
    ]);
}

#[test]
fn the_canonical_text_replaces_a_spelling_that_cannot_take_the_number() {
    assert_turns(&[
        ("D20+5 adv", 0, 1, "3d20kh1 + 5"),
        ("D20+5 adv", 1, 1, "2d21kh1 + 5"),
        ("Bite: 13 (2d8+4)", 0, 1, "Bite: 3d8 + 4"),
        ("2D10cs>7", 0, -1, "d10cs>=8"),
        ("3d6x7", 1, 1, "3d7 * 7"),
        ("5k6", 0, 1, "6d6"),
    ]);
}

#[test]
fn each_of_several_rolls_has_its_own_text() {
    let rolls = rolls_of("Axe: 1D12+3 VS. 2D6 vs D8 # Bow");
    let before: Vec<_> = rolls.iter().map(Roll::editable_text).collect();
    assert_eq!(before, ["Axe: 1D12+3", "2D6", "D8 # Bow"]);
    let after = rolls.iter().map(|roll| turned(roll, 0, 1).editable_text());
    assert_eq!(Vec::from_iter(after), ["Axe: 2D12+3", "3D6", "2D8 # Bow"]);
}

#[test]
fn the_editor_gets_the_current_label() {
    let roll = Roll::parse("Axe: D12").unwrap();
    let renamed = roll.labelled(Some("Maul".to_owned()));
    assert_eq!(renamed.editable_text(), "Maul: d12");
}

#[test]
fn the_editor_gets_no_control_characters() {
    let roll = Roll::parse("D6\t+\n1 [\u{1b}c]").unwrap();
    assert_eq!(roll.editable_text(), "D6 + 1 [\u{fffd}c]");
}

/// Terms in many spellings, separated by `|`. Each of their numbers can be replaced where it is.
const TERMS: &str = "d20|1D20|2W6|２Ｄ６|2к6|d%|d65|4dF|d{0..5}|2D{ -2 .. +1 }|d{1,2:3}|(2)d(6)|\
    (d4)d6|0|1|-1|-(2)|+3|(1)|007|9007199254740991|4d6 KH3|4d6k|2d20kl|5d6pl1ph|3d6!|d6!6|\
    d6!(7)|d6!>=6|d6x=5|2d6ro<=2|2d6ro<(2)|4dFro=-1|2d6mi2ma5|d8[fire]|[[d4]]|{d4,2}kh|\
    repeat(2,d4)|max(d4,2)|ceil(d6/2)|count(3d6,>4)|nth(3d6,2)|(if d2 =1 then 2 else -3)";
/// Terms that can need the canonical text.
const FRAGILE_TERMS: &str = "- (2)|5k6|4d6d3|3d6x7|d{3}|2d10cs>7|5d10cs<2f10|3dFcs>-1|\
    (let a=2;3d6cs>(a))|(d2=1)";

const OPERATORS: &[&str] = &[" +", " + ", " -", " − ", "*", " x ", "/", " >= "];
/// These touch the term before, so after an edit they can look like part of its modifier.
const FRAGILE_OPERATORS: &[&str] = &["+", "-", ">="];

/// What can surround a roll, which takes the place of the `_`.
const SURROUNDINGS: &[&str] = &[
    "_",
    " Axe: _ ",
    "_ # a: (b)",
    "/r [[_]] # c",
    "é: d4 vs _",
    "_ VS. 3 # d",
];
const FRAGILE_SURROUNDINGS: &[&str] = &["_ adv", "7 (_)", "[[d4 vs _]] # e"];

/// The rolls of an input, or none if it is refused.
fn rolls_of(input: &str) -> Vec<Roll> {
    Sheet::from_argument(input, &[]).map_or(Vec::new(), |sheet| sheet.rolls().to_vec())
}

/// A valid input of up to three terms.
fn any_input(with_fragile: bool) -> impl Strategy<Value = String> {
    let mut terms = Vec::from_iter(TERMS.split('|'));
    let mut operators = OPERATORS.to_vec();
    let mut surroundings = SURROUNDINGS.to_vec();
    if with_fragile {
        terms.extend(FRAGILE_TERMS.split('|'));
        operators.extend(FRAGILE_OPERATORS);
        surroundings.extend(FRAGILE_SURROUNDINGS);
    }
    let rest = prop::collection::vec((select(operators), select(terms.clone())), 0..3);
    let pieces = (select(surroundings), select(terms), rest);
    pieces.prop_filter_map("not a roll", |(surroundings, first, rest)| {
        let mut text = first.to_owned();
        for (operator, term) in rest {
            text.extend([operator, term]);
        }
        let input = surroundings.replace('_', &text);
        (!rolls_of(&input).is_empty()).then_some(input)
    })
}

/// Each literal with values near its own, on both sides of zero.
fn nearby_values(roll: &Roll) -> impl Iterator<Item = (&Literal, i64)> {
    literals(roll)
        .into_iter()
        .flat_map(|literal| [-10, -1, 1, 10].map(|change| (literal, literal.value + change)))
}

/// Sets one literal, and compares the result with that of editing the canonical text.
fn assert_agrees_with_canonical(roll: &Roll, literal: &Literal, value: i64) {
    let context = format!("{}: {literal:?} set to {value}", roll.source());
    let expected = read_as_written(roll.text_with(literal, value), Roll::parse);
    match (roll.with_literal(literal, value), expected) {
        (Ok(turned), Ok(expected)) => {
            assert_eq!(turned.text(), expected.text(), "{context}");
            // Other notes depend on the spelling.
            let notes = |roll: &Roll| roll.parsed().unwrap().notes.clone();
            assert_eq!(notes(&turned), notes(&expected), "{context}");
            assert_eq!(turned.label(), roll.label(), "{context}");
            assert!(!turned.states_average(), "{context}");
            assert_reads_back(&turned);
        }
        (Err(error), Err(expected)) => assert_eq!(error.to_string(), expected.to_string()),
        (turned, expected) => panic!("{context}: got {turned:?}, expected {expected:?}"),
    }
}

fn assert_reads_back(roll: &Roll) {
    let again = Roll::parse(&roll.editable_text()).unwrap();
    assert_eq!(again.text(), roll.text());
    assert_eq!(again.label(), roll.label());
}

proptest! {
    #![proptest_config(seeded(500))]

    /// This bypasses `Roll::with_literal`, which would hide a wrong edit behind the canonical text.
    #[test]
    fn editing_a_span_equals_editing_the_canonical_text(input in any_input(false)) {
        for roll in &rolls_of(&input) {
            for (literal, value) in nearby_values(roll) {
                let Ok(expected) = Roll::parse(&roll.text_with(literal, value)) else {
                    continue;
                };
                let source = edit::source_with(roll.parsed().unwrap(), literal, value).unwrap();
                let edited = Roll::parse(&source).map(|edited| edited.to_string());
                prop_assert_eq!(edited.ok(), Some(expected.to_string()), "{}", source);
            }
        }
    }

    #[test]
    fn turning_a_literal_of_any_spelling_equals_editing_the_canonical_text(
        input in any_input(true),
        turns in any::<[Index; 2]>(),
    ) {
        for mut roll in rolls_of(&input) {
            assert_reads_back(&roll);
            for turn in &turns {
                for (literal, value) in nearby_values(&roll) {
                    assert_agrees_with_canonical(&roll, literal, value);
                }
                // Go on from an edited source.
                let literal = *turn.get(&literals(&roll));
                if let Ok(next) = roll.with_literal(literal, literal.value + 1) {
                    roll = next;
                }
            }
        }
    }
}
