//! The rules against a breadth-first search of every board.

use board::{Board, Goal, Shape, Tile};
use rustc_hash::FxHashSet;

/// The numbers of boards at each distance from the standard goal, as the OEIS lists them.
#[rustfmt::skip]
const DEPTHS: [(&str, &[usize]); 5] = [
    ("2x2", &[1, 2, 2, 2, 2, 2, 1]),
    ("2x3", &[1, 2, 3, 5, 6, 7, 10, 12, 12, 16, 23, 25, 28, 39, 44, 40, 29, 21, 18, 12, 6, 1]),
    ("2x4", &[1, 2, 3, 6, 10, 14, 19, 28, 42, 61, 85, 119, 161, 215, 293, 396, 506, 632, 788, 985,
        1194, 1414, 1664, 1884, 1999, 1958, 1770, 1463, 1076, 667, 361, 190, 88, 39, 19, 7, 1]),
    ("3x3", &[1, 2, 4, 8, 16, 20, 39, 62, 116, 152, 286, 396, 748, 1024, 1893, 2512, 4485, 5638,
        9529, 10878, 16993, 17110, 23952, 20224, 24047, 15578, 14560, 6274, 3910, 760, 221, 2]),
    ("2x5", &[1, 2, 3, 6, 11, 19, 30, 44, 68, 112, 176, 271, 411, 602, 851, 1232, 1783, 2530, 3567,
        4996, 6838, 9279, 12463, 16597, 21848, 28227, 35682, 44464, 54597, 65966, 78433, 91725,
        104_896, 116_966, 126_335, 131_998, 133_107, 128_720, 119_332, 106_335, 91545, 75742,
        60119, 45840, 33422, 23223, 15140, 9094, 5073, 2605, 1224, 528, 225, 75, 20, 2]),
];

/// The boards at each distance from `goal`. Moves alternate between two classes of boards, so a
/// neighbor is new unless it is on the level before.
fn for_each_level(goal: Board, mut visit: impl FnMut(usize, &FxHashSet<Board>)) {
    let (mut before, mut level) = (FxHashSet::default(), FxHashSet::from_iter([goal]));
    let mut depth = 0;
    while !level.is_empty() {
        visit(depth, &level);
        let next = level.iter().flat_map(Board::neighbors).filter(|board| !before.contains(board));
        (level, before, depth) = (next.collect(), level, depth + 1);
    }
}

fn every_board(shape: Shape) -> impl Iterator<Item = Board> {
    (0..(1..=shape.cells()).product()).map(move |mut rank: usize| {
        let mut left: Vec<Tile> = (0..shape.cells() as Tile).collect();
        let tiles = (1..=shape.cells()).rev().map(|choices| {
            let tile = left.remove(rank % choices);
            rank /= choices;
            tile
        });
        Board::new(shape, tiles.collect::<Vec<_>>()).unwrap()
    })
}

#[test]
fn counts_by_depth_are_the_published_ones_either_way_round() {
    for (size, published) in DEPTHS {
        let shape: Shape = size.parse().unwrap();
        for shape in FxHashSet::from_iter([shape, shape.transposed()]) {
            let mut counts = Vec::new();
            for_each_level(Board::solved(shape), |_, level| counts.push(level.len()));
            assert_eq!(counts, published, "{shape}");
        }
    }
}

#[test]
fn parity_and_twin_agree_with_search_and_distances_never_overestimate() {
    for (shape, goals) in
        [("2x2", 0..3), ("2x3", 0..3), ("3x2", 0..3), ("4x2", 0..3), ("3x3", 2..3)]
    {
        let shape: Shape = shape.parse().unwrap();
        for goal in &Goal::NAMED[goals] {
            let goal = goal.board(shape).unwrap();
            let mut reached = FxHashSet::default();
            for_each_level(goal.clone(), |depth, level| {
                for board in level {
                    assert!(board.hamming_to(&goal) <= board.manhattan_to(&goal));
                    assert!(board.manhattan_to(&goal) <= depth, "{board:?}");
                    reached.insert(board.clone());
                }
            });
            for board in every_board(shape) {
                assert_eq!(board.can_reach(&goal), reached.contains(&board), "{board:?}");
                assert_ne!(reached.contains(&board.twin()), reached.contains(&board), "{board:?}");
            }
        }
    }
}
