//! The search without tables: one board, changed in place, of any size.

use std::ops::{ControlFlow, Range};

use board::{Move, Shape};

use super::automaton::{Automaton, State};
use super::sample::{Open, Sampled};
use super::tree::{NODES_PER_TICK, Tree, Visitor};
use crate::Heuristic;
use crate::heuristic::classic::{self, line_conflict};
use crate::problem::Problem;

/// A row and a column.
type Place = [u16; 2];

#[derive(Clone)]
pub(super) struct ClassicTree<'a> {
    automaton: &'a Automaton,
    heuristic: Heuristic,
    shape: Shape,
    /// The home of each cell's tile. The blank's belongs to no line.
    homes: Vec<Place>,
    /// The rows and the columns outside which every tile has always been home. On a huge board near
    /// its goal, conflicts are sought only there.
    disturbed: [Range<u16>; 2],
    /// The conflict cost of each row, and of each column.
    conflicts: [Vec<u16>; 2],
    root: Frame,
    estimate: usize,
    lookups_per_node: u64,
}

/// One node of the current path.
#[derive(Clone, Copy)]
struct Frame {
    blank: Place,
    estimate: usize,
    state: State,
    /// The moves not yet tried, one bit each.
    untried: u8,
    /// The line whose conflict cost the move here changed, with the cost before.
    replaced: Option<(usize, u16, u16)>,
}

const NOWHERE: Place = [u16::MAX; 2];

impl<'a> ClassicTree<'a> {
    /// Without tables, [`Heuristic::Patterns`] means linear conflict.
    pub(super) fn new(
        problem: &Problem,
        heuristic: Heuristic,
        automaton: &'a Automaton,
        state: State,
    ) -> Self {
        let shape = problem.shape;
        let place = |cell| <[usize; 2]>::from(shape.row_col(cell)).map(|line| line as u16);
        let blank = place(problem.blank);
        let mut disturbed = blank.map(|line| line..line + 1);
        for (cell, &home) in problem.homes.iter().enumerate() {
            if home as usize != cell {
                widen(&mut disturbed, place(cell));
            }
        }
        let mut homes: Vec<Place> =
            problem.homes.iter().map(|&home| place(home as usize)).collect();
        homes[problem.blank] = NOWHERE;
        let mut tree = Self {
            automaton,
            heuristic,
            shape,
            homes,
            conflicts: [vec![0; shape.rows()], vec![0; shape.cols()]],
            root: Frame { blank, estimate: 0, state, untried: 0, replaced: None },
            estimate: 0,
            lookups_per_node: 2 + disturbed.iter().map(|lines| lines.len() as u64).sum::<u64>()
                / 16,
            disturbed,
        };
        tree.root.estimate = match heuristic {
            Heuristic::Hamming => classic::hamming(problem),
            Heuristic::Manhattan => classic::manhattan(problem),
            Heuristic::LinearConflict | Heuristic::Patterns => {
                for axis in 0..2 {
                    for line in tree.disturbed[axis].clone() {
                        tree.conflicts[axis][usize::from(line)] = tree.conflict(axis, line);
                    }
                }
                let conflicts = tree.conflicts.iter().flatten().map(|&cost| usize::from(cost));
                classic::manhattan(problem) + conflicts.sum::<usize>()
            }
        };
        tree.root.untried = state.allowed() & tree.legal(blank);
        let odd = (tree.root.estimate + shape.distance(problem.blank, problem.blank_home())) % 2;
        tree.estimate = tree.root.estimate + odd;
        tree
    }

    #[inline]
    fn cell(&self, [row, col]: Place) -> usize {
        self.shape.cell(row.into(), col.into())
    }

    /// The moves that stay on the board, one bit each.
    #[inline]
    fn legal(&self, place: Place) -> u8 {
        let stays = |step| self.shape.step_from((place[0].into(), place[1].into()), step).is_some();
        Move::ALL.into_iter().map(|step| u8::from(stays(step)) << step as u8).sum()
    }

    /// The conflict cost of a row (axis 0) or a column (axis 1).
    #[inline]
    fn conflict(&self, axis: usize, line: u16) -> u16 {
        let place = |along| if axis == 0 { [line, along] } else { [along, line] };
        let homes =
            self.disturbed[1 - axis].clone().map(|along| self.homes[self.cell(place(along))]);
        line_conflict(homes.filter(|home| home[axis] == line).map(|home| home[1 - axis].into()))
            as u16
    }

    /// Makes a move, unless it leaves an estimate above `left`.
    #[inline]
    fn enter(&mut self, from: &Frame, step: Move, left: usize) -> Option<Frame> {
        let (down, right) = step.offset();
        let blank = [
            from.blank[0].wrapping_add_signed(down as i16),
            from.blank[1].wrapping_add_signed(right as i16),
        ];
        let (axis, home) = (usize::from(down == 0), self.homes[self.cell(blank)]);
        let distance = |place: Place| match self.heuristic {
            Heuristic::Hamming => usize::from(place != home),
            _ => usize::from(place[axis].abs_diff(home[axis])),
        };
        let mut estimate = from.estimate + distance(from.blank) - distance(blank);
        let line = home[axis];
        let crosses_its_line =
            matches!(self.heuristic, Heuristic::LinearConflict | Heuristic::Patterns)
                && (line == blank[axis] || line == from.blank[axis]);
        if estimate > left && !(crosses_its_line && self.conflicts[axis][usize::from(line)] > 0) {
            return None;
        }
        self.swap(from.blank, blank);
        widen(&mut self.disturbed, blank);
        let replaced = crosses_its_line.then(|| {
            let cost = self.conflict(axis, line);
            let before = std::mem::replace(&mut self.conflicts[axis][usize::from(line)], cost);
            estimate = estimate + usize::from(cost) - usize::from(before);
            (axis, line, before)
        });
        let state = self.automaton.after(from.state, step);
        let untried = state.allowed() & self.legal(blank);
        let frame = Frame { blank, estimate, state, untried, replaced };
        if estimate > left {
            self.leave(&frame, from);
            return None;
        }
        Some(frame)
    }

    #[inline]
    fn leave(&mut self, frame: &Frame, parent: &Frame) {
        self.swap(frame.blank, parent.blank);
        if let Some((axis, line, cost)) = frame.replaced {
            self.conflicts[axis][usize::from(line)] = cost;
        }
    }

    #[inline]
    fn swap(&mut self, one: Place, other: Place) {
        let (one, other) = (self.cell(one), self.cell(other));
        self.homes.swap(one, other);
    }

    /// The frames from the root to the end of an open sequence.
    fn enter_all(&mut self, moves: &[Move], bound: usize) -> Vec<Frame> {
        let mut frames = vec![self.root];
        for (level, &step) in moves.iter().enumerate() {
            frames.push(self.enter(&frames[level], step, bound).expect("the sequence is open"));
        }
        frames
    }

    fn leave_all(&mut self, frames: &[Frame]) {
        frames.windows(2).rev().for_each(|pair| self.leave(&pair[1], &pair[0]));
    }

    /// Explores below the last of `frames`, with a stack of its own since paths can be very long.
    fn descend(
        &mut self,
        (frames, moves): (&mut Vec<Frame>, &mut Vec<Move>),
        depth: usize,
        bound: usize,
        visitor: &mut dyn Visitor,
    ) -> ControlFlow<()> {
        let (floor, mut nodes) = (moves.len(), 0);
        loop {
            let level = moves.len();
            if level == depth {
                visitor.tick(std::mem::take(&mut nodes))?;
                visitor.reach(moves)?;
            } else if let untried @ 1.. = frames[level].untried {
                frames[level].untried &= untried - 1;
                let step = Move::ALL[untried.trailing_zeros() as usize % 4];
                if let Some(frame) = self.enter(&frames[level], step, bound - level - 1) {
                    frames.push(frame);
                    moves.push(step);
                }
                nodes += 1;
                if nodes * self.lookups_per_node >= NODES_PER_TICK {
                    visitor.tick(std::mem::take(&mut nodes))?;
                }
                continue;
            }
            if level == floor {
                return visitor.tick(nodes);
            }
            self.leave(&frames[level], &frames[level - 1]);
            frames.pop();
            moves.pop();
        }
    }
}

#[inline]
fn widen(lines: &mut [Range<u16>; 2], place: Place) {
    for (lines, line) in lines.iter_mut().zip(place) {
        *lines = lines.start.min(line)..lines.end.max(line + 1);
    }
}

impl Tree for ClassicTree<'_> {
    fn estimate(&self) -> usize {
        self.estimate
    }

    fn lookups_per_node(&self) -> u64 {
        self.lookups_per_node
    }

    fn explore(&mut self, prefix: &[Move], depth: usize, bound: usize, visitor: &mut dyn Visitor) {
        let (mut frames, mut moves) = (self.enter_all(prefix, bound), prefix.to_vec());
        let _ = self.descend((&mut frames, &mut moves), depth, bound, visitor);
        self.leave_all(&frames);
    }
}

/// A board may be huge, so a node is only the moves that lead to it, and how many may follow.
impl Sampled for ClassicTree<'_> {
    type Node = (Vec<Move>, u8);

    fn root(&mut self, bound: usize) -> Option<Self::Node> {
        (self.estimate <= bound).then(|| (Vec::new(), self.root.untried))
    }

    fn cost(&mut self, (_, untried): &Self::Node) -> u64 {
        u64::from(untried.count_ones()) * self.lookups_per_node
    }

    fn children(&mut self, parents: &[Self::Node], bound: usize) -> Vec<Open<Self::Node>> {
        let mut children = Vec::new();
        for (parent, (moves, untried)) in parents.iter().enumerate() {
            let frames = self.enter_all(moves, bound);
            let (frame, left) = (frames[moves.len()], bound - moves.len() - 1);
            for step in Move::ALL.into_iter().filter(|&step| untried >> step as u8 & 1 == 1) {
                if let Some(child) = self.enter(&frame, step, left) {
                    self.leave(&child, &frame);
                    let node = ([&moves[..], &[step]].concat(), child.untried);
                    children.push(Open {
                        node,
                        parent,
                        step,
                        slack: ((left - child.estimate) / 2) as f32,
                    });
                }
            }
            self.leave_all(&frames);
        }
        children
    }
}
