//! `solver render`. The tests in web/ look at what its files show.

use std::fs;

use board::{Board, Shape};
use insta::assert_snapshot;
use tempfile::TempDir;

use crate::run::{HARD, command, transcripts};

const EASY: &str = "0 1 3/4 2 5/7 8 6";

/// What the file `output` holds after rendering `board` over it.
fn rendered(board: &str, output: &str, flags: &str) -> Vec<u8> {
    let folder = TempDir::new().unwrap();
    fs::write(folder.path().join("board.txt"), board).unwrap();
    fs::write(folder.path().join(output), "old").unwrap();
    let args = format!("render board.txt --output {output} {flags}");
    command(&args).current_dir(&folder).output().unwrap();
    fs::read(folder.path().join(output)).unwrap()
}

fn is_animated(svg: &[u8]) -> bool {
    assert!(svg.starts_with(b"<svg"));
    str::from_utf8(svg).unwrap().contains("@keyframes")
}

#[test]
fn the_extension_picks_the_medium() {
    assert!(is_animated(&rendered(EASY, "out.svg", "")));
    assert!(rendered(EASY, "OUT.GIF", "").starts_with(b"GIF89a"));
    assert!(rendered(EASY, "out.html", "").starts_with(b"<!doctype html>"));
}

#[test]
fn a_board_with_nothing_to_play_is_still() {
    for (board, flags) in [(HARD, "--still"), ("2 1/3 0", ""), ("0 1/2 3", "--goal blank-first")] {
        assert!(!is_animated(&rendered(board, "out.svg", flags)), "{board}");
    }
}

#[test]
fn a_failure_leaves_the_old_file() {
    assert_eq!(rendered("1 1/2 0", "out.svg", ""), b"old");
    assert_eq!(rendered(HARD, "out.svg", "--algorithm astar --time-limit 0.01"), b"old");
}

#[test]
fn messages() {
    let solved = |side| Board::solved(Shape::new(side, side).unwrap());
    let backwards: Vec<_> = (0..60 * 60).rev().collect();
    let far = Board::new(solved(60).shape(), backwards).unwrap();
    let far = if far.is_solvable() { far } else { far.twin() }.to_string();
    let cases = [
        ("--output a.svg", EASY),
        ("--output a.html", "2 1/3 0"),
        ("--output a.gif", "1 2/3 0"),
        ("--output a.png", EASY),
        ("--output a.svg --speed 0", EASY),
        ("--output a.svg", "1 2/3 0\n1 0/3 2\n"),
        ("--output a.svg --algorithm astar --time-limit 0.01", HARD),
        ("--output a.svg --still", &solved(129).to_string()),
        ("--output a.gif", &far),
        ("--help", ""),
    ];
    assert_snapshot!(transcripts("render", &cases));
}
