//! The search on pattern tables.
//!
//! A plain depth-first search would wait for memory at each look-up and mispredict each cut. This
//! one takes a batch of nodes of one depth through short loops without branches: list the moves,
//! prefetch their bits, keep the survivors. Batches are taken depth first and keep their order, so
//! solutions still come alphabetically.

use std::ops::{ControlFlow, Range};

use board::{Move, Path};

use super::automaton::{Automaton, State};
use super::tree::{NODES_PER_TICK, Tree, Visitor};
use crate::heuristic::patterns::{CellMap, MAX_VIEWS, Patterns, Placement, Probe};
use crate::problem::Problem;

/// Enough parents to hide the memory's delay, and few enough to stay in the cache.
const BATCH: usize = 64;
const MAX_CHILDREN: usize = 4 * BATCH;

/// A board, with the placements of up to `PARTS` patterns.
#[derive(Clone, Copy)]
struct Node<const PARTS: usize> {
    placements: [Placement; PARTS],
    homes: CellMap,
    /// For each view, how many more moves may lead away from the goal.
    slack: [u8; MAX_VIEWS],
    blank: u8,
    last_move: Move,
    state: State,
    parent: u32,
}

#[derive(Clone)]
pub(super) struct PatternTree<'a, const PARTS: usize> {
    patterns: &'a Patterns,
    automaton: &'a Automaton,
    /// For each cell, the moves that stay on the board, one bit each.
    legal: CellMap,
    /// What each move adds to the blank's cell.
    offsets: [u8; 4],
    root: Node<PARTS>,
    estimates: [usize; MAX_VIEWS],
    /// The open nodes of every depth on the way down, the deepest last.
    stack: Vec<Node<PARTS>>,
}

/// A move that is being tried.
#[derive(Clone, Copy)]
struct Child {
    parent: u32,
    step: Move,
    blank: u8,
    /// For each view, the part that holds the tile that moves.
    parts: [u8; MAX_VIEWS],
}

struct Scratch<'a> {
    children: [Child; MAX_CHILDREN],
    probes: [[Probe<'a>; MAX_CHILDREN]; MAX_VIEWS],
    /// The children that no view has cut so far.
    alive: [u16; MAX_CHILDREN],
    unticked: u64,
}

impl<'a, const PARTS: usize> PatternTree<'a, PARTS> {
    pub(super) fn new(problem: &Problem, patterns: &'a Patterns, automaton: &'a Automaton) -> Self {
        let mut root = Node {
            placements: [Placement::default(); PARTS],
            homes: CellMap::default(),
            slack: [0; MAX_VIEWS],
            blank: problem.blank as u8,
            last_move: Move::Down,
            state: State::START,
            parent: 0,
        };
        let (mut legal, mut estimates) = (CellMap::default(), [0; MAX_VIEWS]);
        for (cell, &home) in problem.homes.iter().enumerate() {
            root.homes[cell] = home as u8;
            legal[cell] = problem.shape.steps(cell).map(|(step, _)| 1 << step as u8).sum();
        }
        for (index, part) in patterns.parts.iter().enumerate() {
            root.placements[index] = part.measure(problem);
            estimates[part.view] += usize::from(root.placements[index].distance);
        }
        let cols = problem.shape.cols() as isize;
        let offsets = Move::ALL.map(|step| (step.offset().0 * cols + step.offset().1) as u8);
        Self { patterns, automaton, legal, offsets, root, estimates, stack: Vec::new() }
    }

    /// Pushes the open children of `parents` by any of `moves`, in order.
    fn expand(&mut self, parents: Range<usize>, moves: u8, scratch: &mut Scratch<'a>) {
        crate::cpu::with_bit_instructions(
            #[inline(always)]
            || self.expand_inline(parents, moves, scratch),
        );
    }

    #[allow(clippy::inline_always, reason = "it must be compiled with its caller's instructions")]
    #[inline(always)]
    fn expand_inline(&mut self, parents: Range<usize>, moves: u8, scratch: &mut Scratch<'a>) {
        let Scratch { children, probes, alive, unticked } = scratch;
        let (parts, views) = (&self.patterns.parts[..], &self.patterns.views[..]);
        let stack = &self.stack[..];
        let mut count = 0;
        for (parent, node) in (parents.start as u32..).zip(&stack[parents]) {
            let open = node.state.allowed() & self.legal[usize::from(node.blank) % 32] & moves;
            for step in Move::ALL {
                let blank = node.blank.wrapping_add(self.offsets[step as usize]);
                children[count % MAX_CHILDREN] =
                    Child { parent, step, blank, parts: [0; MAX_VIEWS] };
                count += usize::from(open >> step as u8 & 1);
            }
        }
        *unticked += count as u64;
        *alive = const { identity() };

        for (view, (part_of_home, probes)) in views.iter().zip(probes.iter_mut()).enumerate() {
            for &id in &alive[..count] {
                let child = &mut children[usize::from(id) % MAX_CHILDREN];
                let (node, from) = (&stack[child.parent as usize], usize::from(child.blank));
                let part = part_of_home[usize::from(node.homes[from % 32]) % 32];
                child.parts[view] = part;
                let part = usize::from(part);
                let probe = parts[part].slide(node.placements[part], from, node.blank.into());
                probe.prefetch();
                probes[usize::from(id) % MAX_CHILDREN] = probe;
            }
            let mut kept = 0;
            for position in 0..count {
                let id = alive[position % MAX_CHILDREN];
                alive[kept % MAX_CHILDREN] = id;
                let id = usize::from(id) % MAX_CHILDREN;
                let slack = stack[children[id].parent as usize].slack[view];
                kept += usize::from(slack >= u8::from(probes[id].is_farther()));
            }
            count = kept;
        }

        for &id in &alive[..count] {
            let id = usize::from(id) % MAX_CHILDREN;
            let Child { parent, step, blank, parts } = children[id];
            let before = self.stack[parent as usize];
            let node = self.stack.push_mut(before);
            for view in 0..views.len().min(MAX_VIEWS) {
                node.placements[usize::from(parts[view])] = probes[view][id].placement();
                node.slack[view] -= u8::from(probes[view][id].is_farther());
            }
            node.homes[usize::from(node.blank) % 32] = node.homes[usize::from(blank) % 32];
            node.state = self.automaton.after(node.state, step);
            (node.parent, node.last_move, node.blank) = (parent, step, blank);
        }
    }

    /// Explores `levels` deeper below the nodes from `first` to the top of the stack.
    fn descend(
        &mut self,
        first: usize,
        levels: usize,
        scratch: &mut Scratch<'a>,
        visitor: &mut dyn Visitor,
    ) -> ControlFlow<()> {
        let end = self.stack.len();
        if levels == 0 {
            visitor.tick(std::mem::take(&mut scratch.unticked))?;
            return (first..end).try_for_each(|node| visitor.reach(&self.moves_to(node)));
        }
        // Equal batches leave no small one, which would hide no delay.
        let batch = (end - first).div_ceil((end - first).div_ceil(BATCH));
        for start in (first..end).step_by(batch) {
            self.expand(start..end.min(start + batch), 0b1111, scratch);
            if scratch.unticked >= NODES_PER_TICK {
                visitor.tick(std::mem::take(&mut scratch.unticked))?;
            }
            if self.stack.len() > end {
                self.descend(end, levels - 1, scratch, visitor)?;
                self.stack.truncate(end);
            }
        }
        ControlFlow::Continue(())
    }

    fn moves_to(&self, mut node: usize) -> Vec<Move> {
        let mut moves = Vec::new();
        while node != 0 {
            moves.push(self.stack[node].last_move);
            node = self.stack[node].parent as usize;
        }
        moves.reverse();
        moves
    }
}

const fn identity() -> [u16; MAX_CHILDREN] {
    let mut ids = [0; MAX_CHILDREN];
    let mut id = 0;
    while id < MAX_CHILDREN {
        ids[id] = id as u16;
        id += 1;
    }
    ids
}

impl<const PARTS: usize> Tree for PatternTree<'_, PARTS> {
    fn estimate(&self) -> usize {
        self.estimates.into_iter().max().unwrap_or(0)
    }

    fn node_cost(&self) -> u64 {
        1
    }

    fn explore(&mut self, prefix: &[Move], depth: usize, bound: usize, visitor: &mut dyn Visitor) {
        let child = Child { parent: 0, step: Move::Down, blank: 0, parts: [0; MAX_VIEWS] };
        let mut scratch = Scratch {
            children: [child; MAX_CHILDREN],
            probes: [[Probe::UNUSED; MAX_CHILDREN]; MAX_VIEWS],
            alive: [0; MAX_CHILDREN],
            unticked: 0,
        };
        let slack = self.estimates.map(|estimate| ((bound - estimate) / 2).min(255) as u8);
        self.stack.clear();
        self.stack.push(Node { slack, ..self.root });
        for (level, &step) in prefix.iter().enumerate() {
            self.expand(level..level + 1, 1 << step as u8, &mut scratch);
        }
        scratch.unticked = 0;
        if self.descend(prefix.len(), depth - prefix.len(), &mut scratch, visitor).is_continue() {
            let _ = visitor.tick(scratch.unticked);
        }
    }
}

/// The alphabetically first shortest solution, when one pattern holds every tile and so is exact.
pub(super) fn walk_down(problem: &Problem, patterns: &Patterns) -> Option<Path> {
    let [part] = &patterns.parts[..] else { return None };
    let (shape, mut path) = (problem.shape, Path::new());
    let (mut at, mut blank) = (part.locate(problem), shape.row_col(problem.blank));
    let cell = |(row, col)| shape.cell(row, col);
    let mut undo = None;
    crate::cpu::with_bit_instructions(
        #[inline(always)]
        || 'walk: loop {
            for step in Move::ALL.into_iter().filter(move |&step| Some(step) != undo) {
                let Some(next) = shape.step_from(blank, step) else { continue };
                let probe = part.slide(at, cell(next), cell(blank));
                if !probe.is_farther() {
                    (at, blank, undo) = (probe.placement(), next, Some(step.opposite()));
                    path.push(step);
                    continue 'walk;
                }
            }
            return Some(path);
        },
    )
}
