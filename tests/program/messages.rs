//! A snapshot of every message.

use crate::{command, finish, printed, refused};

/// The start of each roll, followed by the message with which it is refused.
fn messages_for(rolls: &[&str]) -> String {
    let mut messages = String::new();
    for roll in rolls {
        let quoted = shlex::try_quote(roll).unwrap();
        let message = refused(&format!("-- {quoted}"), b"");
        messages += &format!("> {roll:.60}\n{message}\n");
    }
    messages
}

#[test]
fn ambiguous_rolls() {
    insta::assert_snapshot!(messages_for(&[
        "2d6r1",
        "2d6r<2",
        "2d6ro<2",
        "d6!>5",
        "6d10cs>=7f<2",
        "d20cs>19",
        "8d10>=7",
        "d6!>=8",
        "d6!=6",
        "3d6x5",
        "dF!=-1",
        "d6!=d4",
        "d20cs>19+5",
        "2d(2d2)kh1",
        "4d6 k3",
        "4d6 kh 3",
        "d6e6",
        "4d6p1",
        "1d4d6",
        "2d(2d2)",
        "8k6",
        "4d6kh3!",
        "4d6kh3kl1",
        "max(2d6)",
        "{2d6+d8}kh2",
        "2 d6",
        "3d6 2d10",
        "6#4d6",
        "3(d6)",
        "2d6*1.5",
        "d6!>= 5",
        "4dFro-1",
        "/roll 1d20cs>19cf<2+4",
        "1d20r1=1 + 5",
        "3d6>3f1",
        "{2d6}>4",
        "8d6cs>=4df<=1",
        "6d10 t8",
        "d6!>0",
        "d8 slashing or d10 slashing",
        "d6[+2]",
        "Axe: d12 vs 2d6r1 + 2d8r1",
    ]));
}

#[test]
fn wrong_rolls() {
    insta::assert_snapshot!(messages_for(&[
        "",
        "3d6 vs",
        "2d6+",
        "2d",
        "2d 6",
        "(2d6",
        "d6[fire",
        "d6²",
        "2d6 twice",
        "2d8 + @abilities.dex.mod",
        "1d6 + MOD",
        "let w1 = d6; w1",
        "let max = 1; 2",
        "let if = 1; 2",
        "(d6, d8)",
        "d{0...5}",
        "2d6, 3d6",
        "3d6q",
        "x + 1",
        "sqrt(d6)",
        "let d6 = 1; 2",
        "let a = d6 a",
        "if d6 > 3 then 1",
        "nth(3d6)",
        "ceil(d6/2 + 1)",
        "4d6kh(d4)",
        "1 < d6 < 5",
        "d6 given d6 > 3",
        "2d20 adv",
        "d20+5 adv >= 15",
        "let r = d20 dis; r + 5",
        "d20 => 15",
        "3 d 6",
        "4d6 drop lowest + 1",
        "4d6 keep highest 3",
        "2d6 v d12",
        "d{5..1}",
        "d6!!!",
        "5d6cs",
        "d0",
        "d1!",
        "d6rr<=6",
        "(5-10)d10",
        "4d6kh(-1)",
        "d6/(d2-1)",
        "let r = d6; r given r > 6",
        "let r = d6!; r given r mod 6 = 0",
        "12 (2d8 + 4)",
        "2d8r1r3",
        "mean(3d6)",
        "best(4d6, 3)",
        "!r 4d6ro1e6kh3 + 1",
        "Hit: The victim is stuck fast.",
    ]));
}

#[test]
fn rolls_past_a_limit() {
    let long = "1+".repeat(3000);
    let deep = "(".repeat(65);
    let many = ["d6"; 1001].join(" vs ");
    insta::assert_snapshot!(messages_for(&[
        "1000000000000000d6",
        "d1000000*d1000000",
        "d1000000*d1000000 >= 500",
        "9999999d6kh1",
        "d6*9007199254740991",
        &long,
        &deep,
        &many
    ]));
}

#[test]
fn wrong_flags() {
    let cases = [
        "-n 0",
        "-f 0",
        "-n abc",
        "-n -3",
        "-n 3 2d6",
        "--sum 5..2",
        "--sum x",
        "--sum '7 (10)'",
        "--sum '/r 10'",
        "--format xml",
        "--seed 1",
        "--list",
        "--sum 1..3 --list",
        "4d6kh3 --sum 9 --list",
        "d6 vs d8 --sum 2 --list",
        "2000000d1 --sum 2000000 --list",
        "4d6kh3 --method odometer",
        "30d6 --method recursion",
        "2000d1 --method recursion",
        "--for n=1..3 nd6",
        "--sweep n nd6",
        "--for n=1..3 3d6",
        "--for armor=1,2 'knob armour = 1; armour'",
        "--sweep armor 'knob armour = 1; armour'",
        "--sweep armor 'knob armour = 1; Armor: armour'",
        "--set armor=2 'knob armour = 1; armour'",
        "--for n=1.. n",
        "--for n=1 --for n=2 n",
        "--for d6=1..2 d6",
        "--for n=1..99999999999 n",
        "--for n=0..2 d6/n",
        "--set ac=1 d6",
        "--set ac 'knob ac = 1; ac'",
        "--for w=1 'def w = d6; w'",
        "no-such-game.odds",
        "--sampel 3",
    ];
    let messages = cases.map(|flags| format!("> {flags}\n{}\n", refused(flags, b"")));
    insta::assert_snapshot!(messages.concat());
}

#[test]
fn wrong_files() {
    let files: [&[u8]; 5] = [
        b"d6\n\n# fine\n2d6r1\n",
        b"d6\nd0\n",
        b"# nothing\n",
        b"d6\n\xc9p\xe9e: d8\n",
        &[b'\n'; (1 << 20) + 1],
    ];
    insta::assert_snapshot!(files.map(|file| refused("--file -", file) + "\n").concat());
}

#[test]
fn wrong_sheets() {
    let sheets = [
        "knob armour = 15\nd20 >= armor\n",
        "def attack(b) = d20 + b\n\nFighter: atack(7)\n",
        "def share(n) =\n  60 / n\ndef loot(n) = share(n) + d6\n\n\n\n\nSolo: loot(1)\nParty: loot(n) for n in 0..3\n",
        "def spread(p) = highest(p, -1)\nlet p = 3d6; spread(p)\n",
        "def attack(bonus):\n  d20 + bonus\n",
        "while d6 < 6\n",
        "for n in 1..3: (n)d6\n",
        "AC = 15: d20\n",
        "d6 vs game.odds\n",
        "(n)d6 for n in 1, 2\n",
        "match 2d6 { 7, 11: 1, else: 0 }\n",
        "d6\n\nn for n in 1..1000\n",
    ];
    let message = |sheet: &str| {
        format!(
            "> {}\n{}\n",
            sheet.trim().replace('\n', "\n> "),
            refused("--file -", sheet.as_bytes())
        )
    };
    insta::assert_snapshot!(sheets.map(message).concat());
}

#[test]
fn help_and_manual_page() {
    insta::assert_snapshot!(printed("--help"));
    assert!(printed("--man").contains(r"\-\-sum"));
    assert!(printed("--man").contains(".nf\n\\fBoddsmith 4d6kh3\\fR\n.fi\n.RS\nthe screen, on"));
    assert!(printed("--completions zsh").starts_with("#compdef oddsmith"));
}

#[test]
fn an_expensive_sweep_is_refused_after_its_first_rolls() {
    // The rolls are computed in a scattered order, in which this follows the first.
    let message = refused("--for n=1..1000 '(n)d20kh(n/2)' --sum 1", b"");
    assert!(message.ends_with("This is with n=619.\n"), "{message}");
}

#[test]
fn notes_go_to_standard_error_and_name_their_roll_among_several() {
    let notes = |arguments: &str| {
        let run = crate::finish(&mut crate::command(arguments), b"");
        assert_eq!(run.status, 0, "{}", run.err);
        run.err
    };
    assert!(notes("'[[d20>9]]' --sum 1").starts_with("note: Roll20 reads this as `d20 >= 9`"));
    assert!(notes("'d6 vs Axe: 2d6+3*2'").starts_with("note: Axe: Dice Maiden reads this as"));
    assert!(notes("'knob a = 1 in 1..3; d6' --sweep a").contains("no roll changes with `a`"));
    assert_eq!(
        notes("'knob a = 1 in 1..3; def f = d6 + a; f' --sweep a"),
        ""
    );
    assert_eq!(
        notes("'d6 + @abilities.dex.mod + MOD' --for abilities.dex.mod=1 --for MOD=2"),
        ""
    );
}

#[test]
fn a_sum_can_be_asked_for_in_the_words_of_the_answer() {
    for (roll, words, dots) in [
        ("3d6", "15 or more", "15.."),
        ("3d6", "8 Or Less", "..8"),
        ("3d6", "9 to 12", "9..12"),
        ("d20 > 5", "true", "1"),
        ("d20 > 5", "false", "0"),
    ] {
        let [by_words, by_dots] =
            [words, dots].map(|sum| printed(&format!("'{roll}' --sum '{sum}'")));
        assert_eq!(by_words, by_dots);
    }
}

#[test]
fn slips_with_symbol_dice_get_advice() {
    let red = "def red = d{(hits: 1), (blocks: 1), 0}; ";
    let multiplied = crate::finish(&mut crate::command(&format!("'{red}3 * red'")), b"");
    assert!(
        multiplied.err.contains("write `repeat(3, red)`"),
        "{}",
        multiplied.err
    );
    let net = refused(&format!("'{red}red' --sum 'hits - blocks >= 1'"), b"");
    assert!(net.contains("r.hits - r.blocks >= 2"), "{net}");
    let neither = "'knob a = 1 in 1..3; (x: d4 + a) vs (y: d4)' --sweep a --sum 'x: 2, y: 1'";
    assert!(refused(neither, b"").contains("none of the rolls"));
    assert!(refused("'(x: d4)' --field x,", b"").contains("one field, or two"));
    assert!(
        refused("'loop A over {1, 2} { output d6 + A }' --sweep A", b"").contains("is no knob")
    );
}

#[test]
fn a_name_with_a_hyphen_can_be_set_from_outside() {
    let output =
        printed("'(@scale.rogue.sneak-attack)d6' --for scale.rogue.sneak-attack=3 --summary");
    assert!(output.contains("mean 10.5 "), "{output}");
}

#[test]
fn a_view_of_names_points_to_a_range_of_them() {
    let mut command = command("--example degrees --view at-least --sum success");
    let note = finish(&mut command, b"").err;
    assert!(note.contains("numbers only; --sum 'success..'"), "{note}");
}
