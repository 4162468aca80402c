//! The search on pattern tables.
//!
//! A plain depth-first search would wait for memory at each look-up and mispredict each cut. This
//! one takes a batch of nodes of one depth through short loops without branches: list the moves,
//! prefetch their bits, keep the survivors. Batches are taken depth first and keep their order, so
//! solutions still come alphabetically.
//!
//! A node holds no estimate, only its *slack*. Under a bound of 44, a root whose patterns add up to
//! 40 has a slack of 2, because a move that takes its tile's pattern farther from the goal costs two
//! spare moves: itself and the way back. A move that leads nearer costs nothing. So one bit from one
//! table settles a child: if it says "farther" and the parent has no slack, the child is cut. A node
//! that is still open at depth 44 has an estimate of 0, and is the goal.

use std::ops::{ControlFlow, Range};

use board::Move;

use super::automaton::{Automaton, State};
use super::sample::{Open, Sampled};
use super::tree::{NODES_PER_TICK, Tree, Visitor};
use crate::heuristic::patterns::{
    CellMap, MAX_VIEWS, Part, Patterns, Placement, Probe, Slid, Slider,
};
use crate::problem::Problem;

/// Enough parents to hide the memory's delay, and few enough to stay in the cache.
const BATCH: usize = 64;
const MAX_CHILDREN: usize = 4 * BATCH;

/// A board, with the placements of up to `PARTS` patterns.
#[derive(Clone, Copy)]
#[repr(C, align(16))]
pub(super) struct Node<const PARTS: usize> {
    placements: [Placement; PARTS],
    homes: CellMap,
    state: State,
    parent: u32,
    /// For each view, how many more moves may lead away from the goal.
    slack: [u8; MAX_VIEWS],
    blank: u8,
    last_move: Move,
}

#[derive(Clone)]
pub(super) struct PatternTree<'a, const PARTS: usize> {
    sliders: [Slider<'a>; PARTS],
    views: &'a [CellMap],
    automaton: &'a Automaton,
    /// For each cell, the moves that stay on the board, one bit each.
    legal: CellMap,
    /// What each move adds to the blank's cell.
    offsets: [u8; 4],
    estimates: [usize; MAX_VIEWS],
    /// The root, then the open nodes of every depth on the way down, then room for more.
    stack: Vec<Node<PARTS>>,
    batch: Box<Batch<'a>>,
    unticked: u64,
}

/// A move that is being tried. From the low bits up: the move, the parent's place in the batch, a
/// bit for each view in which the move leads away, and a bit for each in which it must not.
type Child = u16;
const FARTHER_BITS: usize = 8;
const TIGHT_BITS: usize = FARTHER_BITS + MAX_VIEWS;

/// For each set of moves, its members as the low bits of four children.
const CHILDREN_OF_MOVES: [[Child; 4]; 16] = {
    let mut table = [[0; 4]; 16];
    let mut entry = 0;
    while entry < 64 {
        let (moves, step) = (entry / 4_usize, entry % 4);
        if moves >> step & 1 == 1 {
            table[moves][(moves % (1 << step)).count_ones() as usize] = step as Child;
        }
        entry += 1;
    }
    table
};

#[derive(Clone)]
struct Batch<'a> {
    /// The children that no view has cut so far.
    children: [Child; MAX_CHILDREN + 4],
    slid: [Slid<'a>; MAX_CHILDREN],
    probes: [[Probe<'a>; MAX_CHILDREN]; MAX_VIEWS],
}

impl<'a, const PARTS: usize> PatternTree<'a, PARTS> {
    pub(super) fn new(
        problem: &Problem,
        patterns: &'a Patterns,
        automaton: &'a Automaton,
        state: State,
    ) -> Self {
        let mut root = Node {
            placements: [Placement::default(); PARTS],
            homes: CellMap::default(),
            slack: [0; MAX_VIEWS],
            blank: problem.blank as u8,
            last_move: Move::Down,
            state,
            parent: 0,
        };
        let (mut legal, mut estimates) = (CellMap::default(), [0; MAX_VIEWS]);
        for (cell, &home) in problem.homes.iter().enumerate() {
            root.homes[cell] = home as u8;
            legal[cell] = problem.shape.steps(cell).map(|(step, _)| 1 << step as u8).sum();
        }
        let mut sliders = patterns.parts().cycle().map(Part::slider);
        let sliders = std::array::from_fn(|_| sliders.next().expect("there is a part"));
        let mut index = 0;
        for (view, estimate) in patterns.views.iter().zip(&mut estimates) {
            for (placement, distance) in view.iter().map(|part| part.measure(problem)) {
                root.placements[index] = placement.tagged(index as u8);
                (*estimate, index) = (*estimate + distance, index + 1);
            }
        }
        let offsets = Move::ALL.map(|step| problem.shape.stride(step) as u8);
        let probes = [[Probe::UNUSED; MAX_CHILDREN]; MAX_VIEWS];
        let batch = Box::new(Batch {
            children: [0; MAX_CHILDREN + 4],
            slid: [Slid::UNUSED; MAX_CHILDREN],
            probes,
        });
        let (views, stack) = (&patterns.holders[..], vec![root]);
        Self { sliders, views, automaton, legal, offsets, estimates, stack, batch, unticked: 0 }
    }

    /// Writes the open children of `parents` by any of `moves` in order from `top`, and counts them.
    fn expand(&mut self, parents: Range<usize>, moves: u8, top: usize) -> usize {
        if self.stack.len() < top + 4 * parents.len() {
            self.stack.resize(top + 4 * parents.len(), self.stack[0]);
        }
        crate::cpu::with_bit_instructions(
            #[inline(always)]
            || match *self.views {
                [only] => self.expand_in([only], parents, moves, top),
                [first, second] => self.expand_in([first, second], parents, moves, top),
                [a, b, c] => self.expand_in([a, b, c], parents, moves, top),
                _ => unreachable!("no search has more views"),
            },
        )
    }

    #[allow(clippy::inline_always, reason = "it must be compiled with its caller's instructions")]
    #[inline(always)]
    fn expand_in<const VIEWS: usize>(
        &mut self,
        views: [CellMap; VIEWS],
        parents: Range<usize>,
        moves: u8,
        top: usize,
    ) -> usize {
        let Batch { children, slid, probes } = &mut *self.batch;
        let (stack, room) = self.stack.split_at_mut(top);
        let (first_parent, parents) = (parents.start as u32, &stack[parents]);
        let offsets = self.offsets;

        let mut count = 0;
        for (place, node) in (0..).zip(parents) {
            let open = node.state.allowed() & self.legal[usize::from(node.blank) % 32] & moves;
            let mut common: Child = place << 2;
            for view in 0..VIEWS {
                common |= Child::from(node.slack[view] == 0) << (TIGHT_BITS + view);
            }
            let steps: u64 = bytemuck::cast(CHILDREN_OF_MOVES[usize::from(open)]);
            let four: [Child; 4] = bytemuck::cast(steps | (u64::from(common) * 0x1_0001_0001_0001));
            children[count % MAX_CHILDREN..][..4].copy_from_slice(&four);
            count += open.count_ones() as usize;
        }
        self.unticked += count as u64;

        // Only the many tables of a long proof crowd the cohorts' numbers out of the cache. Fetching
        // those first gains a tenth there, and would lose a twentieth on a 4x4.
        let is_staged = VIEWS == MAX_VIEWS;
        for view in 0..VIEWS {
            let probes = &mut probes[view];
            for (&child, slid) in children[..count].iter().zip(&mut *slid) {
                let id = usize::from(child) % MAX_CHILDREN;
                let node = &parents[id / 4];
                let from = usize::from(node.blank.wrapping_add(offsets[id % 4])) % 32;
                let part = usize::from(views[view][usize::from(node.homes[from]) % 32]);
                let begun =
                    self.sliders[part].begin(node.placements[part], from, node.blank.into());
                if is_staged {
                    *slid = begun;
                    slid.prefetch();
                } else {
                    probes[id] = self.sliders[part].finish(begun);
                    probes[id].prefetch();
                }
            }
            for (&child, &slid) in children[..count].iter().zip(&*slid).filter(|_| is_staged) {
                let id = usize::from(child) % MAX_CHILDREN;
                probes[id] = self.sliders[slid.placement.tag()].finish(slid);
                probes[id].prefetch();
            }
            let mut kept = 0;
            for position in 0..count.min(MAX_CHILDREN) {
                let child = children[position];
                let farther = Child::from(probes[usize::from(child) % MAX_CHILDREN].is_farther());
                children[kept % MAX_CHILDREN] = child | farther << (FARTHER_BITS + view);
                kept += usize::from(farther & child >> (TIGHT_BITS + view) == 0);
            }
            count = kept;
        }

        for (&child, node) in children[..count].iter().zip(room) {
            let id = usize::from(child) % MAX_CHILDREN;
            let (parent, step) = (&parents[id / 4], Move::ALL[id % 4]);
            let blank = parent.blank.wrapping_add(offsets[id % 4]);
            (node.placements, node.homes) = (parent.placements, parent.homes);
            for (view, probes) in probes[..VIEWS].iter().enumerate() {
                let farther = child >> (FARTHER_BITS + view) & 1 == 1;
                let placement = probes[id].placement(farther);
                node.placements[placement.tag()] = placement;
                node.slack[view] = parent.slack[view] - u8::from(farther);
            }
            node.homes[usize::from(parent.blank) % 32] = parent.homes[usize::from(blank) % 32];
            node.state = self.automaton.after(parent.state, step);
            (node.parent, node.last_move, node.blank) = (first_parent + id as u32 / 4, step, blank);
        }
        count
    }

    /// Explores `levels` deeper below `nodes`, which are the top of the stack.
    fn descend(
        &mut self,
        mut nodes: Range<usize>,
        levels: usize,
        visitor: &mut dyn Visitor,
    ) -> ControlFlow<()> {
        if levels == 0 {
            visitor.tick(std::mem::take(&mut self.unticked))?;
            return nodes.try_for_each(|node| visitor.reach(&self.moves_to(node)));
        }
        // Equal batches leave no small one, which would hide no delay.
        let (batch, top) = (nodes.len().div_ceil(nodes.len().div_ceil(BATCH)), nodes.end);
        for start in nodes.step_by(batch) {
            let count = self.expand(start..top.min(start + batch), 0b1111, top);
            if self.unticked >= NODES_PER_TICK {
                visitor.tick(std::mem::take(&mut self.unticked))?;
            }
            if count > 0 {
                self.descend(top..top + count, levels - 1, visitor)?;
            }
        }
        ControlFlow::Continue(())
    }

    fn set_bound(&mut self, bound: usize) {
        self.stack[0].slack =
            self.estimates.map(|estimate| ((bound - estimate) / 2).min(255) as u8);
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

impl<const PARTS: usize> Tree for PatternTree<'_, PARTS> {
    fn estimate(&self) -> usize {
        self.estimates.into_iter().max().unwrap_or(0)
    }

    fn lookups_per_node(&self) -> u64 {
        1
    }

    fn explore(&mut self, prefix: &[Move], depth: usize, bound: usize, visitor: &mut dyn Visitor) {
        self.set_bound(bound);
        for (level, &step) in prefix.iter().enumerate() {
            self.expand(level..level + 1, 1 << step as u8, level + 1);
        }
        self.unticked = 0;
        let start = prefix.len();
        if self.descend(start..start + 1, depth - start, visitor).is_continue() {
            let _ = visitor.tick(self.unticked);
        }
    }
}

impl<const PARTS: usize> Sampled for PatternTree<'_, PARTS> {
    type Node = Node<PARTS>;

    fn root(&mut self, bound: usize) -> Option<Self::Node> {
        (self.estimate() <= bound).then(|| {
            self.set_bound(bound);
            self.stack[0]
        })
    }

    fn cost(&mut self, node: &Self::Node) -> u64 {
        (node.state.allowed() & self.legal[usize::from(node.blank)]).count_ones().into()
    }

    fn children(&mut self, parents: &[Self::Node], _: usize) -> Vec<Open<Self::Node>> {
        let (mut children, views) = (Vec::with_capacity(2 * parents.len()), self.views.len());
        for (first, batch) in (0..).step_by(BATCH).zip(parents.chunks(BATCH)) {
            self.stack.resize(self.stack.len().max(BATCH), batch[0]);
            self.stack[..batch.len()].copy_from_slice(batch);
            let count = self.expand(0..batch.len(), 0b1111, BATCH);
            children.extend(self.stack[BATCH..][..count].iter().map(|&node| Open {
                node,
                parent: first + node.parent as usize,
                step: node.last_move,
                // The mean of the views foretells a subtree better than the tightest does.
                slack: node.slack[..views].iter().map(|&it| f32::from(it)).sum::<f32>()
                    / views as f32,
            }));
        }
        children
    }
}
