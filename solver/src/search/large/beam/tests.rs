//! The learned score's tables, against the network worked out in full.

use board::{Board, Move, Shape};

use super::learned::{Learned, SCALE};
use super::network::{self, FITTED, Layout, Offset, PLACES};
use super::score::Slide;
use crate::generate::Random;
use crate::problem::Problem;
use crate::search::large::grid::Grid;
use crate::testing::random_pair;

/// The cost of the tiles, from every tile and every window.
fn cost_in_full(board: &Board, goal: &Board) -> f32 {
    let (shape, layout) = (board.shape(), Layout::new(board.shape(), goal.blank()));
    let place = |cell| ((cell / shape.cols()) as i32, (cell % shape.cols()) as i32);
    let homes =
        board.homes(goal).into_iter().enumerate().filter(|&(cell, _)| cell != board.blank());
    let tiles: Vec<[Offset; 2]> =
        homes.map(|(cell, home)| [place(cell), place(home as usize)]).collect();
    let way = |[now, home]: [Offset; 2]| (home.0 - now.0, home.1 - now.1);
    let mut cost = 0.0;
    for &tile in &tiles {
        for (factor, weights) in layout.cell(tile[1]).into_iter().zip(FITTED.cells) {
            let measures = network::measures(way(tile)).into_iter().zip(weights);
            cost += factor * measures.map(|(measure, weight)| measure as f32 * weight).sum::<f32>();
        }
    }
    let corners = (-1..shape.rows() as i32)
        .flat_map(|row| (-1..shape.cols() as i32).map(move |col| (row, col)));
    for (view, corner) in corners.flat_map(|corner| [(0, corner), (1, corner)]) {
        let units = FITTED.units(|turn, add| {
            layout.window(view, turn, corner, &mut *add);
            for at in PLACES {
                if let Some(&tile) =
                    tiles.iter().find(|tile| tile[view] == (corner.0 + at.0, corner.1 + at.1))
                {
                    network::input(view, turn, at, Some(way(tile)), &mut *add);
                }
            }
        });
        cost += units
            .as_flattened()
            .chunks(2)
            .map(|two| two[0].max(0.0) - two[1].max(0.0))
            .sum::<f32>();
    }
    cost
}

#[test]
fn each_move_changes_the_score_as_the_whole_network_says() {
    let mut random = Random::new(1);
    for (rows, cols) in [(2, 2), (4, 7), (16, 3)] {
        let [mut board, goal] = random_pair(rows, cols, &mut random);
        let score = Learned::new(&Grid::new(&Problem::new(&board, &goal)), &FITTED);
        for _ in 0..100 {
            let step = Move::ALL[random.below(4)];
            let Some(next) = board.after(step) else { continue };
            let (grid, from) = (Grid::new(&Problem::new(&board, &goal)), next.blank());
            let change =
                score.change(&grid, Slide { step, tile: grid.tile(from), from, to: grid.blank });
            let expected = cost_in_full(&next, &goal) - cost_in_full(&board, &goal);
            // The tables are rounded.
            assert!((change as f32 / SCALE - expected).abs() < 0.25, "{change} for {expected}");
            board = next;
        }
    }
}

#[test]
fn a_board_and_its_transpose_have_one_score() {
    let [board, goal] = random_pair(3, 5, &mut Random::new(2));
    let transposed = |board: &Board| {
        let tiles: Vec<_> = (0..15).map(|cell| board.tiles()[cell % 3 * 5 + cell / 3]).collect();
        Board::new(Shape::new(5, 3).unwrap(), tiles).unwrap()
    };
    let difference =
        cost_in_full(&board, &goal) - cost_in_full(&transposed(&board), &transposed(&goal));
    assert!(difference.abs() < 0.01, "{difference}");
}
