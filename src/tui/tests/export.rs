//! Saving to a file.

use std::fs;
use std::path::Path;

use super::harness::Screen;

fn save_as(screen: &mut Screen, path: &Path) {
    screen.press("o");
    screen.paste(&path.display().to_string());
    screen.press("Enter");
}

fn line_count(path: &Path) -> usize {
    fs::read_to_string(path).unwrap().lines().count()
}

#[test]
fn saving_asks_before_it_overwrites_and_reports_failure() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("Odds.CSV");
    let mut screen = Screen::open("d2");
    save_as(&mut screen, &file);
    screen.shows("Saved").press("Right");

    save_as(&mut screen, &file);
    screen.shows("Overwrite it?").press("n Esc");
    assert_eq!(line_count(&file), 3);

    save_as(&mut screen, &file);
    screen.press("y").shows("Saved");
    assert_eq!(line_count(&file), 4);

    save_as(&mut screen, &folder.path().join("missing/odds.svg"));
    screen.shows("no such folder").shows("odds.svg");
    screen.press("Ctrl-u odds.png Enter").shows("must end in");
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
}

#[test]
fn a_save_says_what_it_leaves_out() {
    let folder = tempfile::tempdir().unwrap();
    let mut screen = Screen::open("3d6");
    screen
        .press("n o")
        .paste(folder.path().join("a.csv").to_str().unwrap());
    screen.press("Enter");
    assert!(
        screen
            .app
            .status
            .text
            .ends_with("a.csv, without the normal curve")
    );
}

#[test]
fn no_export_replaces_the_open_file_under_any_of_its_names() {
    const PROGRAM: &str = "N: 2\noutput Nd6\n";
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("hits.txt");
    fs::write(&path, PROGRAM).unwrap();
    fs::create_dir(folder.path().join("sub")).unwrap();
    fs::hard_link(&path, folder.path().join("hard.csv")).unwrap();
    let mut names = vec!["hits.txt", "sub/../hits.txt", "hard.csv"];
    #[cfg(unix)]
    std::os::unix::fs::symlink(&path, folder.path().join("soft.md")).unwrap();
    names.extend(cfg!(unix).then_some("soft.md"));

    for name in names {
        for keys_before in ["", "s"] {
            let mut screen = Screen::open_file(&path);
            save_as(screen.press(keys_before), &folder.path().join(name));
            screen.shows("Not saved: that is the open sheet's file");
            assert_eq!(fs::read_to_string(&path).unwrap(), PROGRAM);
        }
    }

    // A table in the place of a deleted file would be loaded over the only copy of the text.
    let mut screen = Screen::open_file(&path);
    fs::remove_file(&path).unwrap();
    save_as(&mut screen, &folder.path().join("sub/../hits.txt"));
    screen.shows("Not saved: that is the open sheet's file");
    assert!(!path.exists());
}

#[test]
fn a_saved_chart_has_the_log_scale_of_the_screen() {
    let folder = tempfile::tempdir().unwrap();
    for roll in [r#"d{"rare", "common":999}"#, "(a: 2d4, b: 2d4)"] {
        let saved = |name: &str, keys: &str| {
            let mut screen = Screen::open(roll);
            screen.forced_save_path = Some(folder.path().join(name));
            screen.press(keys).press("o chart.svg Enter");
            let path = screen.forced_save_path.unwrap();
            let svg = std::fs::read_to_string(&path).unwrap();
            std::fs::remove_file(path).unwrap();
            svg
        };
        assert_ne!(saved("log.svg", "L"), saved("linear.svg", "L L"), "{roll}");
    }
}
