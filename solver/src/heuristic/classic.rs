//! The estimates that need no tables. Each is consistent: one move changes it by at most one.

use board::Shape;

use crate::problem::Problem;

/// The tiles out of place.
pub(crate) fn hamming(problem: &Problem) -> usize {
    tiles(problem).filter(|(cell, home)| cell != home).count()
}

/// The sum of the tiles' distances from their homes.
pub(crate) fn manhattan(problem: &Problem) -> usize {
    tiles(problem).map(|(cell, home)| problem.shape.distance(cell, home)).sum()
}

/// [`manhattan`], plus the [`line_conflict`] of each row and each column.
pub(crate) fn linear_conflict(problem: &Problem) -> usize {
    let shape = problem.shape;
    let home_of_tile_at = |row, col| {
        let cell = shape.cell(row, col);
        (cell != problem.blank).then(|| shape.row_col(problem.homes[cell] as usize))
    };
    let rows = (0..shape.rows()).map(|row| {
        let homes = (0..shape.cols()).filter_map(|col| home_of_tile_at(row, col));
        line_conflict(homes.filter(|home| home.0 == row).map(|home| home.1))
    });
    let cols = (0..shape.cols()).map(|col| {
        let homes = (0..shape.rows()).filter_map(|row| home_of_tile_at(row, col));
        line_conflict(homes.filter(|home| home.1 == col).map(|home| home.0))
    });
    manhattan(problem) + rows.sum::<usize>() + cols.sum::<usize>()
}

/// The extra moves that one line needs. `places` are the homes, counted along the line, of the tiles
/// that stand in it and belong in it, in the order in which they stand.
///
/// Tiles cannot pass each other in a line, so all but a longest increasing run of them must step
/// out and back. The run comes from patience sorting, with the piles' tops held as a set of bits.
#[inline]
pub(crate) fn line_conflict(places: impl IntoIterator<Item = usize>) -> usize {
    let mut tops = [0_u64; Shape::MAX_SIDE.div_ceil(64)];
    let (mut words_used, mut covered) = (0, 0);
    for place in places {
        let (first, bit) = (place / 64, 1 << (place % 64));
        words_used = words_used.max(first + 1);
        let mut above = !(bit - 1);
        for word in &mut tops[first..words_used] {
            let higher = *word & above;
            if higher != 0 {
                *word ^= 1 << higher.trailing_zeros();
                covered += 1;
                break;
            }
            above = u64::MAX;
        }
        tops[first] |= bit;
    }
    2 * covered
}

/// Each tile's cell and home. The blank is not a tile.
fn tiles(problem: &Problem) -> impl Iterator<Item = (usize, usize)> {
    let contents = problem.homes.iter().map(|&home| home as usize).enumerate();
    contents.filter(|&(cell, _)| cell != problem.blank)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    fn longest_increasing_run(places: &[usize]) -> usize {
        let mut ending_at: Vec<usize> = Vec::new();
        for place in places {
            let before = places.iter().zip(&ending_at).filter(|(earlier, _)| *earlier < place);
            ending_at.push(1 + before.map(|(_, &length)| length).max().unwrap_or(0));
        }
        ending_at.into_iter().max().unwrap_or(0)
    }

    #[test]
    fn one_tile_that_blocks_two_steps_out_only_once() {
        assert_eq!(line_conflict([2, 0, 1]), 2);
    }

    proptest! {
        #![proptest_config(ProptestConfig {
            rng_seed: prop::test_runner::RngSeed::Fixed(1),
            ..ProptestConfig::default()
        })]

        #[test]
        fn a_line_costs_two_for_each_tile_outside_its_longest_run(
            places in prop::sample::subsequence((0..Shape::MAX_SIDE).collect::<Vec<_>>(), 0..200)
                .prop_shuffle()
        ) {
            let expected = 2 * (places.len() - longest_increasing_run(&places));
            prop_assert_eq!(line_conflict(places), expected);
        }
    }
}
