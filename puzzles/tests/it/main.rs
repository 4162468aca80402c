//! The bundled files agree with their names and their manifest.

use std::collections::HashSet;
use std::fs;

#[test]
fn each_name_tells_the_size_and_the_depth() {
    for puzzle in puzzles::all() {
        let board = puzzle.board();
        let depth =
            puzzle.shortest.map_or("unsolvable-".to_owned(), |moves| format!("{moves:02}."));
        assert!(puzzle.file_name.starts_with(&format!("{}-{depth}", board.shape())), "{puzzle:?}");
        assert_eq!(board.is_solvable(), puzzle.shortest.is_some(), "{puzzle:?}");
        assert_eq!(board.to_string(), puzzle.text);
        assert_eq!(puzzles::by_board(&board), Some(puzzle), "a board is bundled once");
    }
}

#[test]
fn every_file_is_in_the_manifest() {
    let listed: HashSet<_> = puzzles::all().iter().map(|puzzle| puzzle.file_name).collect();
    for file in fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/boards")).unwrap() {
        let name = file.unwrap().file_name().into_string().unwrap();
        assert!(listed.contains(&*name) || name == "expected.tsv", "{name}");
    }
}
