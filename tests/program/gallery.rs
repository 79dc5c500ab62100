//! `--example`.

use crate::{command, finish, json, printed, refused};

fn names() -> Vec<String> {
    let list = printed("--example");
    Vec::from_iter(
        list.lines()
            .map(|line| line.split(' ').next().unwrap().to_owned()),
    )
}

#[test]
fn an_example_prints_what_its_file_does() {
    assert!(names().len() >= 12);
    for name in names() {
        let path = format!("{}/assets/gallery/{name}.odds", env!("CARGO_MANIFEST_DIR"));
        let from_file = printed(&format!(
            "--format svg --file {}",
            shlex::try_quote(&path).unwrap()
        ));
        assert_eq!(
            printed(&format!("--format svg --example {name}")),
            from_file
        );
        let source = printed(&format!("--example {name} --source"));
        assert_eq!(source, std::fs::read_to_string(path).unwrap());
    }
}

#[test]
fn an_example_takes_the_other_flags() {
    let report = json("--example MOVE --set stat=3 --sum miss");
    assert_eq!(report["rolls"][0]["chance"]["fraction"], "1/12");
    assert_eq!(
        json("--example move --for stat=0..2")["rolls"][2]["label"],
        "Move stat=2"
    );
    assert!(refused("--example move 3d6", b"").contains("cannot be used with"));
}

#[test]
fn a_mistake_in_a_lesson_names_its_line_and_the_rolls_are_printed() {
    let run = finish(
        &mut command("--file - --sum 7"),
        b"2d6\n\n#> Press [Upp].\n",
    );
    assert!(
        run.err
            .starts_with("note: standard input:3: [Upp] is no key"),
        "{}",
        run.err
    );
    assert!(run.out.contains("1/6"));
}

#[test]
fn a_wrong_name_the_completions_and_the_manual_page_list_them_all() {
    let texts = [
        refused("--example chess", b""),
        printed("--completions zsh"),
        printed("--man").replace("\\-", "-"),
    ];
    for text in texts {
        for name in names() {
            assert!(text.contains(&name), "no {name} in {text}");
        }
    }
}
