//! Chooses, from many views, the few that leave a board the smallest tree.
//!
//! A sample of the tree under the views kept so far shows which nodes each other view would cut. The
//! one that leaves the least weight joins, and then the oldest makes way for the next.

use wide::{f32x8, i16x8, i32x8};

use super::sample::Sample;
use crate::heuristic::patterns::{Candidates, CellMap, MAX_VIEWS, Part, Patterns, View};
use crate::problem::Problem;
use crate::threads::Threads;

/// The tile that a move slides, by its home, and the cells from and to which it slides.
type Slide = [u8; 3];

pub(super) struct Chooser<'a> {
    pub(super) problem: &'a Problem,
    pub(super) bound: usize,
    pub(super) candidates: &'a Candidates,
    pub(super) threads: &'a Threads,
}

impl Chooser<'_> {
    /// Improves on `views`, which may be empty, with the samples that `draw` makes from a seed.
    /// There must be some candidate.
    pub(super) fn choose(
        &self,
        mut views: Vec<View>,
        draw: impl Fn(&Patterns, u64) -> Sample,
    ) -> Patterns {
        let shape = self.problem.shape;
        if views.is_empty() {
            views.push(self.highest_at_root());
        }
        let homes = |view: &View| view.iter().map(Part::homes).collect::<Vec<_>>();
        for seed in 0..MAX_VIEWS {
            if views.len() == MAX_VIEWS {
                views.remove(0);
            }
            let sample = draw(&Patterns::new(shape, views.clone()), seed as u64);
            match self.best_on(&sample) {
                Some(best) if views.iter().all(|it| homes(it) != homes(&best)) => views.push(best),
                _ => break,
            }
        }
        Patterns::new(shape, views)
    }

    fn highest_at_root(&self) -> View {
        let Candidates { parts, views } = self.candidates;
        let distances: Vec<usize> = parts.iter().map(|it| it.measure(self.problem).1).collect();
        let estimate = |view: &&Vec<usize>| view.iter().map(|&it| distances[it]).sum::<usize>();
        self.candidates.view(views.iter().rev().max_by_key(estimate).expect("there is a candidate"))
    }

    /// The view under which the least weight of `sample` stays open, unless the sample is empty.
    fn best_on(&self, sample: &Sample) -> Option<View> {
        sample.drawn.first()?;
        let (slides, moves_left) = self.replay(sample);
        let follow = |part| self.distances(part, sample, &slides);
        let distances = self.threads.map(&self.candidates.parts, follow);
        let moves_left = in_lanes(moves_left.into_iter(), i16x8::from_array);
        let weights = in_lanes(sample.drawn.iter().map(|drawn| drawn.weight), f32x8::from_array);
        let open_weight = |view: &Vec<usize>| {
            let mut spare = moves_left.clone();
            for &part in view {
                spare.iter_mut().zip(&distances[part]).for_each(|(spare, &used)| *spare -= used);
            }
            let open = spare.iter().zip(&weights).map(|(&spare, &weight)| {
                let is_open = i32x8::from_i16x8(spare).simd_gt(i32x8::splat(-1));
                weight & bytemuck::cast::<_, f32x8>(is_open)
            });
            open.sum::<f32x8>().to_array().iter().sum::<f32>()
        };
        let scores = self.threads.map_many(&self.candidates.views, open_weight);
        let ranked = self.candidates.views.iter().zip(scores);
        Some(self.candidates.view(ranked.min_by(|a, b| a.1.total_cmp(&b.1))?.0))
    }

    /// For each node of `sample`, the slide that leads to it, and the moves that the bound has left.
    fn replay(&self, sample: &Sample) -> (Vec<Slide>, Vec<i16>) {
        let mut homes = CellMap::default();
        homes.iter_mut().zip(&self.problem.homes).for_each(|(it, &home)| *it = home as u8);
        let mut boards = vec![homes];
        let (mut slides, mut moves_left) =
            (vec![[0, self.problem.blank as u8, 0]], vec![self.bound as i16]);
        for drawn in &sample.drawn[1..] {
            let parent = drawn.parent as usize;
            let (mut homes, to) = (boards[parent], usize::from(slides[parent][1]));
            let from = to.wrapping_add_signed(self.problem.shape.stride(drawn.step));
            homes.swap(from, to);
            boards.push(homes);
            slides.push([homes[to], from as u8, to as u8]);
            moves_left.push(moves_left[parent] - 1);
        }
        (slides, moves_left)
    }

    /// The distance of one part at each node of `sample`.
    fn distances(&self, part: &Part, sample: &Sample, moves: &[Slide]) -> Vec<i16x8> {
        let (slider, (root, distance)) = (part.slider(), part.measure(self.problem));
        let mut placements = vec![root; moves.len()];
        crate::cpu::with_bit_instructions(
            #[inline(always)]
            || {
                for (node, &[home, from, to]) in moves.iter().enumerate().skip(1) {
                    let before = placements[sample.drawn[node].parent as usize];
                    placements[node] = if part.homes() >> (home % 32) & 1 == 1 {
                        let probe = slider.slide(before, from.into(), to.into());
                        probe.placement(probe.is_farther())
                    } else {
                        before
                    };
                }
            },
        );
        let distances =
            placements.iter().map(|it| (distance as u8).wrapping_add(it.gain_over(root)));
        in_lanes(distances.map(i16::from), i16x8::from_array)
    }
}

/// Packs `values` by eights, and pads the last with zeros.
fn in_lanes<T: Copy + Default, L>(
    values: impl Iterator<Item = T>,
    pack: fn([T; 8]) -> L,
) -> Vec<L> {
    let mut values: Vec<T> = values.collect();
    values.resize(values.len().next_multiple_of(8), T::default());
    values.as_chunks().0.iter().map(|&eight| pack(eight)).collect()
}
