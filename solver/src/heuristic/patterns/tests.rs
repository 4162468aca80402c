//! The tables against a construction that shares nothing with theirs.

use std::collections::VecDeque;

use board::Shape;
use rustc_hash::FxHashMap;

use super::cohorts::members;
use super::covers::covers;
use super::partition::Cut;
use super::{MAX_CELLS, Partition, Plan, Store};
use crate::control::Control;
use crate::problem::Problem;

const OTHER: u8 = 254;
const BLANK: u8 = 255;

/// The distance of every arrangement of the tiles of `homes` and the blank, where moving any other
/// tile is free.
fn naive_table(shape: Shape, homes: u32, blank_home: usize) -> FxHashMap<Vec<u8>, usize> {
    let mut goal = vec![OTHER; shape.cells()];
    members(homes).for_each(|home| goal[home] = home as u8);
    goal[blank_home] = BLANK;
    let mut table = FxHashMap::default();
    let mut queue = VecDeque::from([(goal, blank_home, 0)]);
    while let Some((cells, blank, distance)) = queue.pop_front() {
        if table.contains_key(&cells) {
            continue;
        }
        for (_, next) in shape.steps(blank) {
            let mut after = cells.clone();
            after.swap(blank, next);
            match cells[next] {
                OTHER => queue.push_front((after, next, distance)),
                _ => queue.push_back((after, next, distance + 1)),
            }
        }
        table.insert(cells, distance);
    }
    table
}

#[test]
fn each_small_table_equals_a_naive_construction() {
    for (size, runs, blank_home) in [
        ("2x2", &[3][..], 3),
        ("2x3", &[5], 1),
        ("4x2", &[7], 7),
        ("2x4", &[6, 1], 2),
        ("3x3", &[4, 4], 5),
        ("3x3", &[2, 6], 8),
        ("3x3", &[8], 4),
        ("3x4", &[3, 4, 2, 2], 5),
        ("4x4", &[3, 2, 2, 2, 2, 2, 2], 14),
        ("2x14", &[2; 14], 3),
    ] {
        let shape: Shape = size.parse().unwrap();
        let partition =
            Partition(vec![Cut { cells: (0..shape.cells() as u8).collect(), runs: runs.to_vec() }]);
        let plan = Plan::new(&partition, shape, blank_home);
        for part in plan.build(&mut Store::default(), &Control::unlimited()).unwrap().parts() {
            for (cells, distance) in naive_table(shape, part.homes, blank_home) {
                let blank = cells.iter().position(|&cell| cell == BLANK).unwrap();
                let home = |&cell: &u8| if cell < OTHER { cell.into() } else { blank_home as u32 };
                let problem = Problem { shape, homes: cells.iter().map(home).collect(), blank };
                assert_eq!(part.measure(&problem).1, distance, "{size} {cells:?}");
            }
        }
    }
}

#[test]
fn every_view_of_every_partition_holds_each_tile_once() {
    let sides =
        (2..=MAX_CELLS).flat_map(|rows| (2..=MAX_CELLS / rows).map(move |cols| (rows, cols)));
    for shape in sides.map(|(rows, cols)| Shape::new(rows, cols).unwrap()) {
        for partition in Partition::rising(shape) {
            for blank_home in 0..shape.cells() {
                let views = partition.views(shape, blank_home);
                assert!((1..=super::MAX_PARTS).contains(&views.iter().flatten().count()));
                assert!(views.len() <= super::MAX_VIEWS);
                for view in views {
                    let mut homes: Vec<usize> = view.into_iter().flat_map(members).collect();
                    homes.push(blank_home);
                    homes.sort_unstable();
                    assert!(homes.into_iter().eq(0..shape.cells()), "{shape} {partition:?}");
                }
            }
        }
    }
}

#[test]
fn every_cover_holds_each_tile_once_in_parts_that_a_search_has_room_for() {
    for size in ["2x9", "6x3", "4x5", "3x7", "2x11", "4x6", "5x5", "9x3", "4x7", "2x14"] {
        let shape: Shape = size.parse().unwrap();
        for blank_home in [0, shape.cells() / 2] {
            let count =
                Plan::new(Partition::rising(shape).last().unwrap(), shape, blank_home).parts();
            assert!(count * super::MAX_VIEWS <= super::MAX_PARTS);
            let covers = covers(shape, blank_home, count);
            assert!(!covers.is_empty(), "{size}");
            for cover in covers {
                let mut homes: Vec<_> =
                    cover.pieces.iter().flat_map(|it| members(it.homes)).collect();
                homes.push(blank_home);
                homes.sort_unstable();
                assert!(cover.pieces.len() == count && homes.into_iter().eq(0..shape.cells()));
            }
        }
    }
}
