use proptest::prelude::*;

use super::*;
use crate::distribution::die::{FaceRange, with_faces};
use crate::distribution::sums::repeated;
use crate::testing::{assert_rounds_down, seeded};

fn check(faces: &[(i64, u64)], count: u64) {
    let budget = Budget::default();
    let ranges = faces.iter().map(|&(face, weight)| FaceRange {
        low: face,
        high: face,
        weight,
    });
    let die = with_faces(&Vec::from_iter(ranges), &budget).unwrap();
    let exact = Distribution::from(repeated(&die, count, &budget).unwrap());
    let Some(rounded) = rounded_sum(&die.into(), count, &budget).unwrap() else {
        return;
    };
    assert_rounds_down(&rounded, &exact, &format!("{count} of {faces:?}"));
    assert_eq!(rounded.exact_mean(), exact.exact_mean());
    assert_eq!(rounded.exact_variance(), exact.exact_variance());
    assert_eq!((rounded.min(), rounded.max()), (exact.min(), exact.max()));
    assert_eq!(rounded.median(), exact.median());
}

#[test]
fn random_dice_are_rounded_down_from_their_exact_sums() {
    let weight = prop_oneof![1..4u64, 1..1000u64, Just(1_000_000)];
    let faces = prop::collection::vec((-6..12i64, weight), 2..7);
    proptest!(seeded(60), |(faces in faces, stride in 1..4i64, count in 64..250u64)| {
        let faces = Vec::from_iter(faces.iter().map(|&(face, weight)| (face * stride, weight)));
        check(&faces, count);
    });
}

#[test]
fn awkward_dice_are_rounded_down_too() {
    // Nearly a stride of 2 or of 10, a rare face far out, a rare success, and an even tie.
    check(&[(0, 1000), (2, 1000), (4, 1000), (1, 1)], 500);
    check(&[(0, 100_000), (10, 100_000), (3, 1)], 300);
    check(&[(1, 300), (2, 300), (3, 300), (90, 1)], 200);
    check(&[(0, 999_999), (1, 1)], 1500);
    check(&[(1, 1), (2, 1)], 4001);
    check(&Vec::from_iter((1..=100).map(|face| (face, 1))), 100);
}
