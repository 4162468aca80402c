//! How each weight of the learned score bears on the difference between two boards.

use std::collections::BTreeSet;

use board::{Board, Shape};
use solver::tuning::{self, FILTERS, Layout, Network, Offset, PLACES, TURNS};

type Units = [[f32; FILTERS]; TURNS];

/// What a term gives the units, and the slope of the loss along each of those values.
struct Term {
    values: Units,
    slopes: Units,
}

/// The sum of the gradients of many comparisons, on boards with one goal.
pub(super) struct Gradient<'a> {
    network: &'a Network,
    goal: &'a Board,
    layout: Layout,
    places: Vec<Offset>,
    /// The terms that have been met, by [`Self::index`].
    terms: Vec<Option<(Key, Box<Term>)>>,
    sum: Network,
}

#[derive(Clone, Copy)]
enum Key {
    Window { view: usize, corner: Offset },
    Input { view: usize, place: Offset, way: Offset },
}

impl Key {
    fn list(self, layout: Layout, turn: usize, add: impl FnMut(usize, f32)) {
        match self {
            Self::Window { view, corner } => layout.window(view, turn, corner, add),
            Self::Input { view, place, way } => tuning::input(view, turn, place, Some(way), add),
        }
    }

    /// A number that no other key has on this shape. It is below 40 for each cell.
    fn index(self, shape: Shape) -> usize {
        let (view, kind, (row, col)) = match self {
            Self::Window { view, corner } => (view, 4, corner),
            Self::Input { view, place, way } => (view, 2 * place.0 + place.1, way),
        };
        let (rows, cols) = (shape.rows() as i32, shape.cols() as i32);
        2 * (((row + rows) * 2 * cols + col + cols) * 5 + kind) as usize + view
    }
}

impl<'a> Gradient<'a> {
    pub(super) fn new(network: &'a Network, goal: &'a Board) -> Self {
        let shape = goal.shape();
        let places = (0..shape.cells()).map(|cell| shape.row_col(cell));
        Self {
            network,
            goal,
            layout: Layout::new(shape, goal.blank()),
            places: places.map(|(row, col)| (row as i32, col as i32)).collect(),
            terms: (0..40 * shape.cells()).map(|_| None).collect(),
            sum: Network::zero(),
        }
    }

    /// Adds the gradient of the score of `winner` less that of `rival`. What they share cancels.
    pub(super) fn compare(&mut self, winner: &Board, rival: &Board) {
        let homes = [winner, rival].map(|board| board.homes(self.goal));
        let differing: Vec<_> =
            (0..self.places.len()).filter(|&cell| homes[0][cell] != homes[1][cell]).collect();
        let mut windows = BTreeSet::new();
        for &cell in &differing {
            for (view, cell) in [cell, homes[0][cell] as usize].into_iter().enumerate() {
                windows.extend(PLACES.map(|place| (view, minus(self.places[cell], place))));
            }
        }
        for (homes, board, sign) in [(&homes[0], winner, 1.0), (&homes[1], rival, -1.0)] {
            // The way of each tile, by its cell and by its home.
            let mut ways = [vec![None; homes.len()], vec![None; homes.len()]];
            for cell in (0..homes.len()).filter(|&cell| cell != board.blank()) {
                let way = Some(minus(self.places[homes[cell] as usize], self.places[cell]));
                (ways[0][cell], ways[1][homes[cell] as usize]) = (way, way);
            }
            for &cell in &differing {
                match ways[0][cell].map(tuning::measures) {
                    Some([a, b, c]) => self.add_cell(homes[cell] as usize, [a, b, c, 0], sign),
                    None => self.add_cell(cell, [0, 0, 0, tuning::BLANK], sign),
                }
            }
            for &(view, corner) in &windows {
                self.add_window(view, corner, &ways[view], sign);
            }
        }
    }

    fn add_cell(&mut self, cell: usize, measures: [i32; 4], sign: f32) {
        for (slopes, factor) in self.sum.cells.iter_mut().zip(self.layout.cell(self.places[cell])) {
            add(slopes, &measures.map(|measure| measure as f32), sign * factor);
        }
    }

    fn add_window(&mut self, view: usize, corner: Offset, ways: &[Option<Offset>], sign: f32) {
        let shape = self.goal.shape();
        let inputs = PLACES.map(|place| {
            let (row, col) = ((corner.0 + place.0) as usize, (corner.1 + place.1) as usize);
            let is_inside = row < shape.rows() && col < shape.cols();
            let way = is_inside.then(|| ways[shape.cell(row, col)])??;
            Some(Key::Input { view, place, way })
        });
        let keys = inputs.into_iter().flatten().chain([Key::Window { view, corner }]);
        let mut units = [0.0; FILTERS * TURNS];
        keys.clone().for_each(|key| add(&mut units, self.term(key).values.as_flattened(), 1.0));
        // Only a unit whose sum is positive has a slope, and the odd ones take from the score.
        for (index, unit) in units.iter_mut().enumerate() {
            *unit = if *unit > 0.0 { [1.0, -1.0][index % 2] } else { 0.0 };
        }
        keys.for_each(|key| add(self.term(key).slopes.as_flattened_mut(), &units, sign));
    }

    fn term(&mut self, key: Key) -> &mut Term {
        let new = || {
            let values = self.network.units(|turn, add| key.list(self.layout, turn, add));
            (key, Box::new(Term { values, slopes: Units::default() }))
        };
        &mut self.terms[key.index(self.goal.shape())].get_or_insert_with(new).1
    }

    /// The slope along each weight.
    pub(super) fn total(mut self) -> Network {
        for (key, term) in self.terms.iter().flatten() {
            for (turn, slopes) in term.slopes.iter().enumerate() {
                key.list(self.layout, turn, |row, factor| {
                    add(&mut self.sum.filters[row], slopes, factor);
                });
            }
        }
        self.sum
    }
}

fn add(sums: &mut [f32], values: &[f32], factor: f32) {
    sums.iter_mut().zip(values).for_each(|(sum, value)| *sum += value * factor);
}

fn minus(a: Offset, b: Offset) -> Offset {
    (a.0 - b.0, a.1 - b.1)
}

#[cfg(test)]
mod tests {
    use solver::generate::Random;

    use super::*;

    #[test]
    fn the_gradient_foretells_how_the_beam_s_scores_change() {
        let board: Board = "9 2 7 4/11 0 1 6/3 10 5 8".parse().unwrap();
        let (goal, mut network, mut random) =
            (Board::solved(board.shape()), Network::zero(), Random::new(1));
        network.weights().for_each(|weight| *weight = super::super::share(&mut random) - 0.5);
        // Three moves deep, this beam still holds every board, whatever the weights.
        let first_less_last = |network: &Network| {
            let mut differences = Vec::new();
            let (_, paths) = tuning::trial([&board, &goal], network, 50, |scores| {
                differences.push(scores[0] - scores[scores.len() - 1]);
                vec![0, scores.len() - 1]
            });
            (differences[3], [6, 7].map(|index| board.replay(&paths[index]).unwrap()))
        };
        let (before, [first, last]) = first_less_last(&network);
        let mut gradient = Gradient::new(&network, &goal);
        gradient.compare(&first, &last);
        let (mut slopes, mut expected) = (gradient.total(), 0.0);
        for (weight, slope) in network.weights().zip(slopes.weights()) {
            let change = 0.005 * slope.clamp(-1.0, 1.0);
            *weight += change;
            expected += change * *slope;
        }
        let change = first_less_last(&network).0 - before;
        assert!(expected > 1.0 && (change / expected - 1.0).abs() < 0.1, "{change} for {expected}");
    }
}
