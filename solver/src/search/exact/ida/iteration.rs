//! One iteration of the search, on all the threads.
//!
//! Threads take subtrees in alphabetical order. The result is what one thread would get by taking
//! them in turn, down to the count of nodes and whether it passed the cap.

use std::ops::ControlFlow;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering::Relaxed};

use board::{Move, Path};

use super::tree::{Tree, Visitor};
use crate::Limit;
use crate::control::{Control, Lookups};

/// A subtree this large makes the cost of starting it slight.
const LOOKUPS_PER_SUBTREE: Lookups = 16_000;
const MIN_SUBTREES: u64 = 6;
const MAX_SUBTREES: u64 = 2_000;
/// Past this depth a tree that is still thin is not worth splitting further.
const MAX_SPLIT_DEPTH: usize = 60;

/// How an iteration ended.
pub(crate) enum Ending {
    Found(Path),
    /// There is no solution within the bound.
    Exhausted,
    /// The cap came first.
    Capped,
}

/// Looks for the first solution of `bound` moves within `cap`. The `expected` cost decides only
/// how finely the tree is split. Returns the cost too.
pub(super) fn iterate(
    tree: &mut impl Tree,
    bound: usize,
    expected: Lookups,
    cap: Lookups,
    control: &Control,
) -> Result<(Ending, Lookups), Limit> {
    let prefixes = split(tree, bound, expected);
    let race = Race {
        subtrees: prefixes
            .into_iter()
            .map(|prefix| Subtree { prefix, ..Subtree::default() })
            .collect(),
        next: 0.into(),
        decided_by: usize::MAX.into(),
        limit: OnceLock::new(),
        lookups_per_node: tree.lookups_per_node(),
        bound,
        cap,
        control,
    };
    if race.subtrees.len() == 1 {
        race.run(tree);
    } else {
        control.threads.map(0..control.threads.count, |_| race.run(&mut tree.clone()));
    }
    if let Some(&limit) = race.limit.get() {
        return Err(limit);
    }
    let mut cost = 0;
    for subtree in race.subtrees {
        cost += subtree.cost.into_inner();
        if cost > cap {
            return Ok((Ending::Capped, cap));
        }
        if let Some(path) = subtree.solution.into_inner() {
            return Ok((Ending::Found(path), cost));
        }
    }
    Ok((Ending::Exhausted, cost))
}

/// Visits every solution of `bound` moves, on this thread.
pub(super) fn visit_all(
    tree: &mut impl Tree,
    bound: usize,
    control: &Control,
    visit: &mut dyn FnMut(&Path) -> ControlFlow<()>,
) -> Result<(), Limit> {
    let mut result = Ok(());
    let tick = |nodes| {
        result = control.tick(nodes);
        if result.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    };
    tree.explore(&[], bound, bound, &mut (tick, |moves: &[Move]| visit(&path_of(moves))));
    result
}

fn path_of(moves: &[Move]) -> Path {
    moves.iter().copied().collect()
}

impl<T, R> Visitor for (T, R)
where
    T: FnMut(u64) -> ControlFlow<()>,
    R: FnMut(&[Move]) -> ControlFlow<()>,
{
    fn tick(&mut self, nodes: u64) -> ControlFlow<()> {
        self.0(nodes)
    }

    fn reach(&mut self, moves: &[Move]) -> ControlFlow<()> {
        self.1(moves)
    }
}

/// The open sequences of the least depth that has enough of them for the
/// `expected` work.
fn split(tree: &mut impl Tree, bound: usize, expected: Lookups) -> Vec<Vec<Move>> {
    let wanted = (expected / LOOKUPS_PER_SUBTREE).min(MAX_SUBTREES);
    let (mut prefixes, mut depth) = (vec![Vec::new()], 0);
    while wanted >= MIN_SUBTREES
        && (prefixes.len() as u64) < wanted
        && depth < bound.min(MAX_SPLIT_DEPTH)
    {
        depth += 1;
        prefixes.clear();
        let collect = |moves: &[Move]| {
            prefixes.push(moves.to_vec());
            ControlFlow::Continue(())
        };
        tree.explore(&[], depth, bound, &mut (|_| ControlFlow::Continue(()), collect));
    }
    prefixes
}

#[derive(Default)]
struct Subtree {
    prefix: Vec<Move>,
    cost: AtomicU64,
    solution: OnceLock<Path>,
}

struct Race<'a> {
    subtrees: Vec<Subtree>,
    next: AtomicUsize,
    /// The first subtree known to hold a solution or to pass the cap. Later ones no longer matter.
    decided_by: AtomicUsize,
    limit: OnceLock<Limit>,
    lookups_per_node: u64,
    bound: usize,
    cap: Lookups,
    control: &'a Control<'a>,
}

impl Race<'_> {
    fn run(&self, tree: &mut impl Tree) {
        loop {
            let index = self.next.fetch_add(1, Relaxed);
            let Some(subtree) = self.subtrees.get(index).filter(|_| self.matters(index)) else {
                return;
            };
            let reach = |moves: &[Move]| {
                subtree.solution.get_or_init(|| path_of(moves));
                self.decided_by.fetch_min(index, Relaxed);
                ControlFlow::Break(())
            };
            let mut visitor = (|nodes| self.tick(index, nodes), reach);
            tree.explore(&subtree.prefix, self.bound, self.bound, &mut visitor);
        }
    }

    fn tick(&self, index: usize, nodes: u64) -> ControlFlow<()> {
        self.subtrees[index].cost.fetch_add(nodes * self.lookups_per_node, Relaxed);
        if let Err(limit) = self.control.tick(nodes) {
            self.limit.get_or_init(|| limit);
        }
        let cost_up_to_here = self.subtrees[..=index].iter().map(|each| each.cost.load(Relaxed));
        if self.cap < u64::MAX && cost_up_to_here.sum::<u64>() > self.cap {
            self.decided_by.fetch_min(index, Relaxed);
        }
        if self.matters(index) { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    }

    fn matters(&self, index: usize) -> bool {
        index < self.decided_by.load(Relaxed) && self.limit.get().is_none()
    }
}
