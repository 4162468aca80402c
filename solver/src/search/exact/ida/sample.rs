//! Estimates the size of an iteration from a sample of its tree (after Knuth and Chen).
//!
//! The sample goes down the tree a level at a time, with the search's own pruning. Where a level has
//! too many nodes, some are dropped at random and the rest take on their weight: a node that had one
//! chance in four of staying now stands for four. So the weights add up to the size of the tree, on
//! average. A node with more slack has more nodes below it, and so gets a better chance.

use board::Move;

use crate::generate::Random;

/// How many times a node's subtree doubles with each unit of slack. On random 5x5 boards, this value
/// gave the steadiest estimates: within a quarter at a width of 400, and twice as near at 1,600.
const DOUBLINGS: f32 = 2.2;
/// A level that adds less than this share to the size is sampled more thinly.
const FULL_LEVEL: f64 = 0.1;
/// No machine could search so many nodes, so the count stops here.
const COUNTLESS: f64 = 1e20;

/// A tree whose nodes can be opened a level at a time.
pub(super) trait Sampled {
    type Node;

    /// The root, unless the bound cuts it.
    fn root(&mut self, bound: usize) -> Option<Self::Node>;

    /// What it costs to look at the children of `node`, in lookups.
    fn cost(&mut self, node: &Self::Node) -> u64;

    /// The children of `parents` that the bound leaves open, in order.
    fn children(&mut self, parents: &[Self::Node], bound: usize) -> Vec<Open<Self::Node>>;
}

/// A child that the bound leaves open.
pub(super) struct Open<Node> {
    pub(super) node: Node,
    /// The place of its parent among those given.
    pub(super) parent: usize,
    pub(super) step: Move,
    /// How many more moves may lead away from the goal.
    pub(super) slack: f32,
}

/// One node of a sample.
pub(super) struct Drawn {
    /// The index of its parent, which comes before it. The root is its own parent.
    pub(super) parent: u32,
    pub(super) step: Move,
    /// How many of the tree's nodes it stands for.
    pub(super) weight: f32,
}

#[derive(Default)]
pub(super) struct Sample {
    pub(super) drawn: Vec<Drawn>,
    /// About how many lookups the iteration takes, if it finds no solution.
    pub(super) size: f64,
}

impl Sample {
    /// Draws up to about `width` nodes at each level. The same tree and `seed` give the same sample.
    pub(super) fn draw(tree: &mut impl Sampled, bound: usize, width: usize, seed: u64) -> Self {
        let (mut sample, mut random) = (Self::default(), Random::new(seed));
        let mut level = Vec::from_iter(tree.root(bound));
        sample.drawn.extend(level.iter().map(|_| Drawn { parent: 0, step: Move::Up, weight: 1.0 }));
        for _ in 0..bound {
            if level.is_empty() || sample.size > COUNTLESS {
                break;
            }
            let first = sample.drawn.len() - level.len();
            let weighed = level.iter().zip(&sample.drawn[first..]);
            let size: f64 =
                weighed.map(|(it, drawn)| f64::from(drawn.weight) * tree.cost(it) as f64).sum();
            sample.size += size;
            let width = (width as f64 * (size / sample.size / FULL_LEVEL).min(1.0)) as usize + 1;
            let children = tree.children(&level, bound);
            let most = children.iter().map(|child| child.slack).fold(0.0, f32::max);
            let stakes = children.iter().map(|child| {
                sample.drawn[first + child.parent].weight * exp2((child.slack - most) * DOUBLINGS)
            });
            let chances = chances(stakes.collect(), width);
            // One draw, and then even steps, spread the survivors over the whole level.
            let mut luck = random.below(1 << 20) as f32 / (1 << 20) as f32;
            level.clear();
            for (Open { node, parent, step, .. }, chance) in children.into_iter().zip(chances) {
                luck += chance;
                if luck >= 1.0 {
                    luck -= 1.0;
                    let (parent, weight) = (first + parent, sample.drawn[first + parent].weight);
                    sample.drawn.push(Drawn {
                        parent: parent as u32,
                        step,
                        weight: weight / chance,
                    });
                    level.push(node);
                }
            }
        }
        sample
    }
}

/// Near to two to a `power` of at most 0. Unlike `f32::exp2`, it is the same on every platform.
fn exp2(power: f32) -> f32 {
    f32::from_bits(((127.0 + power.max(-60.0)) * (1 << 23) as f32) as u32)
}

/// Chances in proportion to `stakes`, but none above 1, that add up to about `width`.
fn chances(stakes: Vec<f32>, width: usize) -> Vec<f32> {
    if stakes.len() <= width {
        return vec![1.0; stakes.len()];
    }
    // The stake that makes a node certain to stay settles within a few rounds.
    let certain = (0..4).fold(f32::MAX, |certain, _| {
        stakes.iter().map(|stake| stake.min(certain)).sum::<f32>() / width as f32
    });
    stakes.into_iter().map(|stake| (stake / certain).min(1.0)).collect()
}
