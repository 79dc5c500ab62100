//! A sheet's file, with the binary on a pseudo-terminal: it is followed, and nothing is lost.

use std::fs;
use std::path::PathBuf;

use rustix::process::Signal;
use tempfile::TempDir;

use crate::session::{Session, UP, rescued_sheets};

const SHEET: &str = "# Blows\nknob bonus = 1   # to hit\nAxe: d12 + bonus\n";
const CTRL_S: &str = "\x13";
const CTRL_C: &str = "\x03";
/// It opens the pane, and adds ` + 10` to the line of the live roll.
const EDIT: &str = "e\x1b[F + 10";

/// A folder with `game.odds` in it.
struct Game(TempDir);

impl Game {
    fn with(contents: impl AsRef<[u8]>) -> Self {
        let game = Self(tempfile::tempdir().unwrap());
        fs::write(game.path(), contents).unwrap();
        game
    }

    fn path(&self) -> PathBuf {
        self.0.path().join("game.odds")
    }

    fn text(&self) -> String {
        fs::read_to_string(self.path()).unwrap()
    }

    fn file_names(&self) -> Vec<String> {
        let entries = fs::read_dir(&self.0).unwrap();
        let mut names =
            Vec::from_iter(entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()));
        names.sort();
        names
    }

    /// As an editor does that writes a new file and renames it.
    fn replace(&self, text: &str) {
        let new = self.0.path().join("new");
        fs::write(&new, text).unwrap();
        fs::rename(new, self.path()).unwrap();
    }

    fn run(&self, setup: &str, arguments: &str) -> Session {
        let folder = self.0.path().display();
        let mut session = Session::of(&format!("cd '{folder}'; {setup} exec \"$0\" {arguments}"));
        session.wait_for("q quit");
        session
    }

    fn open(&self) -> Session {
        self.run("", "game.odds")
    }

    fn open_and_edit(&self) -> Session {
        let mut session = self.open();
        session.send(EDIT).wait_for("17.5");
        session
    }
}

fn edited() -> String {
    SHEET.replace("+ bonus", "+ bonus + 10")
}

#[test]
fn a_save_by_another_program_shows_and_a_turned_knob_keeps_its_value() {
    let game = Game::with(SHEET);
    let mut session = game.open();
    session.send(UP).wait_for("mean 8.5");

    fs::write(game.path(), SHEET.replace("d12", "d20")).unwrap();
    session.wait_for("mean 12.5");
    game.replace(&SHEET.replace("d12", "d4 +* 2"));
    session.wait_for("Line 3: expected").wait_for("mean 12.5");
    game.replace(&SHEET.replace("d12", "d100"));
    session.wait_for("mean 52.5");

    session
        .send("q")
        .ends_with(0)
        .wait_for("oddsmith game.odds --set bonus=2");
    assert_eq!(game.text(), SHEET.replace("d12", "d100"));
}

#[test]
fn a_sheet_with_errors_opens_on_the_screen_but_does_not_print() {
    for (text, shown, line) in [
        (
            format!("{SHEET}Bow: 2d6r1\n"),
            "mean 11.5",
            "oddsmith game.odds --set bonus=5",
        ),
        (
            format!("{SHEET}Bow: d6/0\n"),
            "mean 11.5",
            "oddsmith game.odds --set bonus=5",
        ),
        (
            SHEET.replace("= 1", "= *"),
            "Line 2",
            "oddsmith game.odds\n",
        ),
    ] {
        let game = Game::with(&text);
        let mut session = game.run("", "game.odds --set bonus=5");
        session.wait_for(shown).wait_for("e mend the text");
        session.send("q").ends_with(0);
        assert!((session.emulator.screen().contents() + "\n").contains(line));

        let path = game.path();
        Session::of(&format!("\"$0\" --summary '{}'", path.display())).ends_with(2);
        crate::refused(&format!("'{}'", path.display()), b"");
    }
}

#[test]
fn a_link_is_followed_and_saved_through() {
    let game = Game::with(SHEET);
    fs::create_dir(game.0.path().join("links")).unwrap();
    std::os::unix::fs::symlink(game.path(), game.0.path().join("links/mine.odds")).unwrap();
    let mut session = game.run("", "links/mine.odds");
    game.replace(&SHEET.replace("d12", "d20"));
    session
        .wait_for("mean 11.5")
        .send(UP)
        .send(CTRL_S)
        .wait_for("Saved");
    assert_eq!(
        game.text(),
        SHEET.replace("d12", "d20").replace("= 1", "= 2")
    );
}

#[test]
fn the_path_is_followed_when_its_folder_is_replaced() {
    // The second replaces the working folder of the program.
    for (setup, path) in [("", "sub/game.odds"), ("cd sub;", "game.odds")] {
        let game = Game::with(SHEET);
        let folder = game.0.path().join("sub");
        fs::create_dir(&folder).unwrap();
        fs::write(folder.join("game.odds"), SHEET).unwrap();
        let mut session = game.run(setup, path);
        fs::rename(&folder, game.0.path().join("old")).unwrap();
        session.wait_for("is gone from the disk");
        fs::create_dir(&folder).unwrap();
        for (die, mean) in [("d20", "mean 11.5"), ("d100", "mean 51.5")] {
            fs::write(folder.join("game.odds"), SHEET.replace("d12", die)).unwrap();
            session.wait_for(mean);
        }
        session.send(UP).send(CTRL_S).wait_for("Saved");
        let saved = fs::read_to_string(folder.join("game.odds")).unwrap();
        assert!(saved.contains("bonus = 2"));
    }
}

#[test]
fn a_link_that_is_pointed_elsewhere_is_followed_there() {
    let game = Game::with(SHEET);
    let mut session = game.run("ln -s game.odds mine.odds;", "mine.odds");
    let other = Game::with(SHEET.replace("d12", "d20"));
    let link = game.0.path().join("mine.odds");
    fs::remove_file(&link).unwrap();
    std::os::unix::fs::symlink(other.path(), link).unwrap();
    session.wait_for("mean 11.5");
    other.replace(&SHEET.replace("d12", "d100"));
    session.wait_for("mean 51.5");
}

#[test]
fn quitting_with_typed_changes_asks() {
    let game = Game::with(SHEET);
    let mut session = game.open_and_edit();
    session
        .send(CTRL_C)
        .wait_for("Save game.odds before quitting?")
        .send("n")
        .ends_with(0);
    assert_eq!(game.text(), SHEET);
    assert_eq!(game.file_names(), ["game.odds"]);

    let mut session = game.open_and_edit();
    session
        .send(CTRL_C)
        .send(CTRL_C)
        .ends_with(0)
        .wait_for("were not saved are in");

    let mut session = game.open_and_edit();
    session
        .send(CTRL_C)
        .wait_for("before quitting?")
        .send("y")
        .ends_with(0);
    assert_eq!(game.text(), edited());
}

#[test]
fn a_signal_leaves_typed_changes_in_a_file_of_their_own() {
    let game = Game::with(SHEET);
    let mut session = game.open_and_edit();
    session
        .signal(Signal::TERM)
        .ends_with(143)
        .wait_for("were not saved are in");
    let [rescued] = &rescued_sheets(session.state.path())[..] else {
        panic!()
    };
    assert_eq!(fs::read_to_string(rescued).unwrap(), edited());
    assert_eq!(game.text(), SHEET);
}

#[test]
fn a_change_on_disk_during_typing_loses_neither_text() {
    let game = Game::with(SHEET);
    let theirs = SHEET.replace("d12", "d100");
    let mut session = game.open_and_edit();
    game.replace(&theirs);
    // The notice takes no keys, so typing goes on.
    session
        .wait_for("has changed on disk too")
        .send("0")
        .wait_for("107.5");
    session.send(CTRL_S).wait_for("Overwrite it?");
    assert_eq!(game.text(), theirs);
    session.send("y").wait_for("Saved");
    assert_eq!(game.text(), edited().replace("10", "100"));

    session.send("0").wait_for("1007.5");
    game.replace(&theirs);
    session
        .wait_for("has changed on disk too")
        .send(CTRL_S)
        .wait_for("Overwrite it?");
    session.send("l").wait_for("51.5").send(CTRL_C).ends_with(0);
    assert_eq!(game.text(), theirs);
}

#[test]
fn a_deleted_file_is_asked_about_and_written_again() {
    let game = Game::with(SHEET);
    let mut session = game.open();
    fs::remove_file(game.path()).unwrap();
    session
        .wait_for("is gone from the disk")
        .send("q")
        .wait_for("before quitting?");
    session.send("y").ends_with(0);
    assert_eq!(game.text(), SHEET);
}

#[test]
fn a_read_only_file_stays_and_the_sheet_gets_another_name() {
    let game = Game::with(SHEET);
    let mut session = game.run("chmod a-w game.odds;", "game.odds");
    session
        .send(EDIT)
        .send(CTRL_S)
        .wait_for("Not saved: the file is read-only");
    session.send("\x15copy\r").wait_for("Saved copy.odds");
    assert_eq!(game.text(), SHEET);
    assert_eq!(
        fs::read_to_string(game.0.path().join("copy.odds")).unwrap(),
        edited()
    );
}

/// The limit on the size of a file makes the write fail as a full disk does.
#[test]
fn a_write_that_fails_leaves_the_old_file_and_does_not_quit() {
    let game = Game::with(SHEET);
    let mut session = game.run("trap '' XFSZ; ulimit -f 0;", "game.odds");
    session
        .send(EDIT)
        .send(CTRL_C)
        .wait_for("before quitting?")
        .send("y");
    session
        .wait_for("Not saved: File too large")
        .wait_for("+ bonus + 10");
    assert_eq!(game.text(), SHEET);
    assert_eq!(game.file_names(), ["game.odds"]);
}

#[test]
fn quitting_during_a_save_finishes_it() {
    let game = Game::with(SHEET);
    game.open_and_edit()
        .send(&format!("{CTRL_S}{CTRL_C}"))
        .ends_with(0);
    assert_eq!(game.text(), edited());

    let mut session = game.run("", "300d20");
    session.wait_for("mean 3150");
    session.send("obig.json\rq").ends_with(0);
    let saved = fs::read_to_string(game.0.path().join("big.json")).unwrap();
    assert!(saved.ends_with("}\n"));
}

#[test]
fn a_sheet_is_saved_with_the_line_ends_and_the_encoding_that_it_had() {
    let encodings: [fn(&str) -> Vec<u8>; 4] = [
        |text| text.replace('\n', "\r\n").into(),
        |text| format!("\u{feff}{text}").into(),
        |text| {
            format!("\u{feff}{text}")
                .replace('\n', "\r\n")
                .encode_utf16()
                .flat_map(u16::to_le_bytes)
                .collect()
        },
        |text| {
            format!("\u{feff}{text}")
                .encode_utf16()
                .flat_map(u16::to_be_bytes)
                .collect()
        },
    ];
    for encode in encodings {
        let game = Game::with(encode(SHEET));
        game.open_and_edit()
            .send("\rd4 # Épée")
            .send(CTRL_S)
            .wait_for("Saved");
        assert_eq!(
            fs::read(game.path()).unwrap(),
            encode(&(edited() + "d4 # Épée\n"))
        );
    }
}
