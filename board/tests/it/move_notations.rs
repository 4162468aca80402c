//! Paths as directions of the blank, directions of the tile, and tile numbers.

use board::MoveNotation::{self, Blank, Number, Tile};
use board::{Board, Move, Path, Shape};
use proptest::prelude::*;

fn read(notation: MoveNotation, text: &str) -> String {
    let board: Board = "1 2 3/0 4 5/7 8 6".parse().unwrap();
    notation.read(&board, text).map_or_else(|error| error.to_string(), |path| path.to_string())
}

#[test]
fn one_path_has_many_spellings() {
    for text in ["rrd", "R2 D1\n", "['Right', 'right', 'DOWN']", "→→↓", "RightRightDown"] {
        assert_eq!(read(Blank, text), "rrd", "{text}");
    }
    assert_eq!(read(Tile, "L2U"), "rrd");
    assert_eq!(read(Number, "[4, 5, 6]"), "rrd");
    assert_eq!(read(Number, ""), "");
}

#[test]
fn a_bad_move_is_named() {
    assert_eq!(read(Blank, "r rr"), "move 3 (r) takes the blank off the board");
    assert_eq!(read(Tile, "UU"), "move 2 (U) has no tile to slide that way");
    assert_eq!(read(Number, "4 6"), "move 2 names tile 6, which is not next to the blank");
    assert_eq!(read(Number, "r"), "\"r\" is not the number of a tile");
    for text in ["rx", "R0", "R99999999999", "2R", "upr"] {
        assert!(read(Blank, text).contains("is not a move"), "{text}");
    }
}

proptest! {
    #[test]
    fn what_is_printed_is_read_back(steps in prop::collection::vec(0..4_usize, 0..200)) {
        let start = Board::solved(Shape::new(3, 5).unwrap());
        let mut board = start.clone();
        let steps = steps.into_iter().map(|step| Move::ALL[step]);
        let path: Path = steps.filter(|&step| board.slide([step]).is_ok()).collect();
        for notation in MoveNotation::ALL {
            let text = notation.print(&start, &path).to_string();
            prop_assert_eq!(&notation.read(&start, &text).unwrap(), &path);
        }
    }
}
