//! `checker fuzz`.

use insta::assert_snapshot;

use crate::command::Folder;
use crate::samples::hand_in;

/// A right solver for 2x2, whose twelve solvable boards lie on one cycle.
const RIGHT: &str = "case $1 in
    1230) echo 0 moves;; 1032) echo d;; 0132) echo rd;; 3102) echo urd;; 3120) echo lurd;;
    3021) echo dlurd;; 0321) echo rdlurd;; 1203) echo r;; 0213) echo dr;; 2013) echo ldr;;
    2310) echo uldr;; 2301) echo ruldr;; *) echo unsolvable;; esac";

#[test]
fn a_failure_is_shrunk_and_can_be_repeated() {
    let wrong = RIGHT.replace("echo lurd", "echo lrlurd").replace("echo dlurd", "echo dudlurd");
    let folder = Folder::with(&[("right.sh", RIGHT), ("wrong.sh", &wrong)]);
    let failed = folder.run("fuzz --run 'sh wrong.sh {tiles:}' --size 2x2");
    let again = failed.lines().find_map(|line| line.strip_prefix("repeat with: checker ")).unwrap();
    let others = folder.run_each(&[
        again,
        "fuzz --run 'sh right.sh {tiles:}' --size 2x2 --seconds 600",
        "fuzz --run 'sh right.sh $(cat)' --input {tiles:} --size 2x2 --board '3 1/2 0'",
        "fuzz --run 'sh right.sh {tiles:}'",
        "fuzz --run 'exit 3' --size 2x2",
    ]);
    assert_snapshot!(format!("{failed}\n{others}"));
}

#[test]
#[ignore = "needs Python"]
fn an_overweighted_search_is_named_and_shown_on_a_short_board() {
    let folder = Folder::with(&[]);
    let sample = "python/not-shortest/weighted-estimate.heavily";
    hand_in(&folder, ".", &["python/correct/textbook", sample]);
    let said = folder.run("fuzz --run 'python3 solve.py' --size 3x3 --seconds 2");
    assert!(said.contains("likely mistake: the estimate is weighted"), "{said}");
    assert!(said.ends_with("[1]\n"), "{said}");
}

#[test]
fn a_mistyped_command_is_pointed_out() {
    let said = |command| Folder::with(&[]).run(&format!("fuzz --run '{command}' --size 2x2"));
    assert!(said("sh slove.sh").contains("check the command"));
    assert!(!said("echo unsolvable").contains("check the command"));
}

#[test]
fn the_help_offers_only_the_goals_that_are_taken() {
    let help = Folder::with(&[]).run("fuzz --help");
    assert!(help.contains("snail") && !help.contains("paired"), "{help}");
}
