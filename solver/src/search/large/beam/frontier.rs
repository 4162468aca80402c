//! The beam itself: the best few boards at each depth, under any [`Score`].
//!
//! A node holds no board, only its route. Nodes stay in the order of the search tree, so one board
//! visits them all by undoing and redoing a few moves each, whatever its size. Threads take
//! stretches of that order, and their children are joined in order, so their number changes nothing.

use board::Path;

use super::budget::{MOVE_WORK, Meter};
use super::route::{Archive, Route};
use super::score::Score;
use super::walker::{Node, Walker};
use crate::Limit;
use crate::search::large::grid::Grid;
use crate::search::large::play::Play;

/// The memory that each unit of width takes, in the two beams that run at once: nodes, children,
/// and slots for hashes.
pub(super) const BYTES_PER_NODE: usize = 2 * (6 * size_of::<Node>() + 2 * SLOTS * size_of::<u32>());
/// The slots for hashes, for each unit of width.
const SLOTS: usize = 8;
/// The fewest nodes that are worth handing to another thread.
const NODES_PER_TASK: usize = 512;
/// About this many children are looked at to set the bar for all of them.
const SAMPLE: usize = 512;
/// The work of starting a beam, for each cell and each unit of width.
const SETUP_WORK: u64 = 10;
const NODES_PER_TICK: u64 = 20_000;

pub(super) struct Frontier<'a> {
    meter: &'a Meter<'a>,
    width: usize,
    /// Branches that left the best node's more than this many legs ago are dropped.
    lag: Option<usize>,
    archive: Archive,
    /// For each cell, one bit for each legal move.
    exits: Vec<u8>,
    walkers: Vec<Walker>,
    nodes: Vec<Node>,
    best: Node,
    /// The hashes met lately. A new one overwrites whatever shares its slot.
    seen: Vec<u32>,
    sample: Vec<i32>,
    depth: usize,
    /// What has been taken off every cost to keep it small.
    spent: i64,
    uncounted: u64,
}

impl<'a> Frontier<'a> {
    pub(super) fn new(grid: &Grid, width: usize, meter: &'a Meter<'a>) -> Self {
        let shape = grid.shape;
        meter.charge(SETUP_WORK * (shape.cells() + width) as u64);
        let exits = |cell| shape.steps(cell).map(|(step, _)| 1 << step as u8).sum::<u8>();
        let tasks = (width / NODES_PER_TASK).clamp(1, 4 * meter.control.threads.count);
        let root = Node::root(grid);
        Self {
            meter,
            width,
            lag: None,
            archive: Archive::default(),
            exits: (0..shape.cells()).map(exits).collect(),
            walkers: vec![Walker::new(grid); tasks],
            nodes: vec![root],
            best: root,
            seen: vec![0; (SLOTS * width).next_power_of_two()],
            sample: Vec::new(),
            depth: 0,
            spent: 0,
            uncounted: 0,
        }
    }

    /// Gives up on old branches. That pays when the score follows the best node as it goes.
    pub(super) fn forgetful(self) -> Self {
        Self { lag: Some((self.width.ilog2() as usize).saturating_sub(4).max(2)), ..self }
    }

    /// Goes one move deeper.
    pub(super) fn advance<S: Score>(&mut self, score: &S) -> Result<(), Limit> {
        if self.depth == 0 {
            self.hold()?;
        }
        self.meter.charge(MOVE_WORK + self.nodes.len() as u64 * S::NODE_WORK);
        let best = self.expand(score).expect("every board has a move that does not go back");
        self.best = best;
        self.uncounted += self.children() as u64;
        if self.uncounted >= NODES_PER_TICK {
            self.meter.control.tick(std::mem::take(&mut self.uncounted))?;
        }
        self.select();
        self.spent += i64::from(best.value.cost);
        self.depth += 1;
        if best.route.is_full() {
            self.archive_routes()?;
        }
        Ok(())
    }

    /// Gives each walker its share of the nodes, and returns the best child. The order is reversed
    /// at each depth, so that a lone walker starts where it last stopped.
    fn expand(&mut self, score: &impl Score) -> Option<Node> {
        let (nodes, exits, archive) = (&self.nodes, &self.exits[..], &self.archive);
        let any_route = nodes.first()?.route;
        let share = nodes.len().div_ceil(self.walkers.len());
        let work = |(index, walker): (usize, &mut Walker)| {
            let own = nodes.rchunks(share).nth(index).unwrap_or_default();
            walker.catch_up(own.last().map_or(any_route, |node| node.route), archive);
            walker.expand(own.iter().rev(), exits, archive, score)
        };
        if nodes.len() < 2 * NODES_PER_TASK {
            self.walkers.iter_mut().enumerate().filter_map(work).min_by_key(|node| node.rank)
        } else {
            let bests = self.meter.control.threads.map(self.walkers.iter_mut().enumerate(), work);
            bests.into_iter().flatten().min_by_key(|node| node.rank)
        }
    }

    /// Keeps about `width` children: the best ones, less those seen before. The loops write first
    /// and count afterwards, because a branch here would be mispredicted half the time.
    fn select(&mut self) {
        let bar = self.bar();
        if self.nodes.len() < 2 * NODES_PER_TASK {
            self.walkers.iter_mut().for_each(|walker| walker.cull(bar));
        } else {
            self.meter.control.threads.map(&mut self.walkers, |walker| walker.cull(bar));
        }
        self.nodes.resize(self.children(), self.best);
        let (mut kept, slots) = (0, self.seen.len() - 1);
        for mut node in self.walkers.iter().flat_map(|walker| &walker.children).copied() {
            node.value.cost -= self.best.value.cost;
            self.nodes[kept] = node;
            let slot = &mut self.seen[node.slot() & slots];
            kept += usize::from(std::mem::replace(slot, node.hash) != node.hash);
        }
        // If all were seen before, the last one written stays, so that the beam never dies.
        self.nodes.truncate(kept.max(1));
    }

    fn children(&self) -> usize {
        self.walkers.iter().map(|walker| walker.children.len()).sum()
    }

    /// The worst rank that is good enough.
    fn bar(&mut self) -> i32 {
        let count = self.children();
        if count <= self.width {
            return i32::MAX;
        }
        // Odd, so that it does not keep step with pairs of siblings.
        let stride = (count / SAMPLE) | 1;
        let children = self.walkers.iter().flat_map(|walker| &walker.children);
        self.sample.clear();
        self.sample.extend(children.step_by(stride).map(|child| child.rank));
        *self.sample.select_nth_unstable((self.width - 1) / stride).1
    }

    fn archive_routes(&mut self) -> Result<(), Limit> {
        let nodes = self.nodes.iter_mut().chain([&mut self.best]).map(|node| &mut node.route);
        let walkers = self.walkers.iter_mut().map(|walker| &mut walker.route);
        nodes.chain(walkers).for_each(|route| self.archive.shorten(route));
        if let Some(lag) = self.lag {
            let trunk = self.archive.ancestor(self.best.route, lag);
            let on_trunk = |node: &Node| self.archive.ancestor(node.route, lag) == trunk;
            if self.nodes.iter().any(on_trunk) {
                self.nodes.retain(on_trunk);
            }
        }
        self.hold()
    }

    fn hold(&self) -> Result<(), Limit> {
        // Each walker has the board twice over, as has each of the other direction.
        let boards = 4 * self.walkers.len() * size_of_val(self.walkers[0].grid.tiles());
        self.meter
            .control
            .hold((self.width * BYTES_PER_NODE + boards + self.archive.bytes()) as u64)
    }

    pub(super) fn depth(&self) -> usize {
        self.depth
    }

    /// The best node of this depth.
    pub(super) fn best(&self) -> &Node {
        &self.best
    }

    /// The change in cost from the start to the best node.
    pub(super) fn cost(&self) -> i64 {
        self.spent
    }

    /// The board one move before the best node.
    pub(super) fn best_grid(&mut self) -> &Grid {
        let walker = &mut self.walkers[0];
        if let Some((parent, _)) = self.best.route.split_last() {
            walker.go_to(parent, &self.archive);
        }
        &walker.grid
    }

    /// The nodes of this depth.
    pub(super) fn nodes(&self) -> &[Node] {
        &self.nodes
    }

    pub(super) fn path(&self, route: Route) -> Path {
        self.archive.moves(route).collect()
    }

    /// Ends the search, and makes the moves of `route` on `play`.
    pub(super) fn play_out(self, route: Route, play: &mut Play) {
        self.meter.control.count(self.uncounted);
        self.archive.moves(route).for_each(|step| play.slide(step));
    }
}
