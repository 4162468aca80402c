//! The ways to cut a board into compact patterns, from which a hard board takes its pick.

use board::Shape;
use rustc_hash::FxHashSet;

use super::cohorts::{Cells, Lattice, members};
use super::store::Piece;

/// Looser cuts are tried until there are this many, and no more are kept.
const MOST_COVERS: usize = 600;
/// No cut is kept that has this many inner edges fewer than the most compact.
const MOST_LOOSENESS: u32 = 8;

/// One way to cut a board.
pub(super) struct Cover {
    pub(super) pieces: Vec<Piece>,
    /// How many fewer edges lie within its patterns than within those of the most compact cover.
    pub(super) looseness: u32,
}

/// The most compact cuts of all the tiles into `count` connected patterns of nearly equal size. A
/// pattern may be connected through the blank's home.
pub(super) fn covers(shape: Shape, blank_home: usize, count: usize) -> Vec<Cover> {
    let (lattice, tiles) = (Lattice::new(shape), shape.cells() - 1);
    let (least, most) = (tiles / count, tiles.div_ceil(count));
    let blank: Cells = 1 << blank_home;
    let all = ((1 << shape.cells()) - 1) ^ blank;
    let beside = |cells: Cells| {
        let near = lattice.around(cells);
        (near | if near & blank == 0 { 0 } else { lattice.around(blank) }) & all & !cells
    };
    let edges = |cells: Cells| {
        members(cells).map(|cell| (lattice.around(1 << cell) & cells).count_ones()).sum::<u32>() / 2
    };

    // Each connected set is listed under its first cell, with the edges that it lacks.
    let mut sets: Vec<Cells> = members(all).map(|cell| 1 << cell).collect();
    let mut by_first_cell = vec![Vec::new(); shape.cells()];
    for size in 2..=most {
        let grown = sets.iter().flat_map(|&set| members(beside(set)).map(move |it| set | 1 << it));
        sets = grown.collect::<FxHashSet<_>>().into_iter().collect();
        let best = sets.iter().map(|&set| edges(set)).max().unwrap_or(0);
        for &set in sets.iter().filter(|_| size >= least) {
            by_first_cell[set.trailing_zeros() as usize].push((best - edges(set), set));
        }
    }
    for sets in &mut by_first_cell {
        sets.sort_unstable();
    }

    let mut found = Vec::new();
    let mut cutter = Cutter { by_first_cell, least, most, count, chosen: Vec::new() };
    let mut tightest = None;
    for lack in 0.. {
        let mut cuts = Vec::new();
        cutter.cut(all, lack, &mut cuts);
        if !cuts.is_empty() {
            tightest.get_or_insert(lack);
        }
        let looseness = lack - tightest.unwrap_or(lack);
        found.extend(cuts.iter().take(MOST_COVERS - found.len()).map(|cut| Cover {
            pieces: cut.iter().map(|&homes| Piece::new(shape, homes, blank_home)).collect(),
            looseness,
        }));
        if found.len() == MOST_COVERS || looseness + 1 == MOST_LOOSENESS || lack > tiles as u32 {
            break;
        }
    }
    found
}

struct Cutter {
    by_first_cell: Vec<Vec<(u32, Cells)>>,
    least: usize,
    most: usize,
    count: usize,
    chosen: Vec<Cells>,
}

impl Cutter {
    /// Adds each way to finish the cut whose patterns on the `free` cells lack just so many edges.
    fn cut(&mut self, free: Cells, lack: u32, cuts: &mut Vec<Vec<Cells>>) {
        let left = self.count - self.chosen.len();
        if !(left * self.least..=left * self.most).contains(&(free.count_ones() as usize)) {
            return;
        }
        let Some(first) = members(free).next() else {
            return cuts.extend((lack == 0).then(|| self.chosen.clone()));
        };
        for index in 0..self.by_first_cell[first].len() {
            let (lacks, set) = self.by_first_cell[first][index];
            if lacks > lack {
                break;
            }
            if set & !free == 0 {
                self.chosen.push(set);
                self.cut(free ^ set, lack - lacks, cuts);
                self.chosen.pop();
            }
        }
    }
}
