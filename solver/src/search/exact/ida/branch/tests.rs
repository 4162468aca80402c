//! Branches against breadth-first search, and their estimates against their true sizes.

use board::{Board, Goal, Shape};

use super::super::Automaton;
use super::*;
use crate::Heuristic;
use crate::generate::{Generator, Kind, Random};
use crate::heuristic::patterns::{Catalog, Partition, Plan, Store};
use crate::testing::{distances, random_pair};

/// The first tier's tables for `goal`, with views on offer for every home of the blank.
fn wide_tables(goal: &Board, count: usize) -> Tables {
    let (shape, control, mut store) = (goal.shape(), Control::unlimited(), Store::default());
    let plan = Plan::new(&Partition::rising(shape)[0], shape, goal.blank());
    let patterns = plan.build(&mut store, &control).unwrap();
    let mut catalog = Catalog::new((shape, goal.blank()), count, Vec::new(), control.threads);
    catalog.stocked = catalog.next_patterns(3_000_000);
    store.build(&catalog.stocked, &control).unwrap();
    let automaton = Automaton::learn(shape, 20_000).into();
    Tables {
        candidates: catalog.candidates(&store),
        ..Tables::new(Heuristic::Patterns, Some(patterns), automaton)
    }
}

#[test]
fn no_splitting_turning_or_resuming_loses_the_shortest_solution() {
    let (control, mut random) = (Control::unlimited(), Random::new(3));
    let [_, goal] = random_pair(3, 4, &mut random);
    let tables = wide_tables(&goal, 3);
    let context = Context { tables: &tables, control: &control };
    let mut boards: Vec<_> = distances(&goal, 16).into_iter().filter(|it| it.1 >= 14).collect();
    boards.sort_by(|a, b| a.0.tiles().cmp(b.0.tiles()));
    for (board, shortest) in boards.iter().step_by(boards.len() / 60) {
        let problem = Problem::new(board, &goal);
        for bound in [shortest - 2, *shortest] {
            let mut iteration = Branches::new(&problem, bound, &[Ends::default()], context);
            for _ in 0..30 {
                let branch = iteration.pending.remove(random.below(iteration.pending.len()));
                match random.below(4) {
                    0 => {
                        iteration
                            .pending
                            .push(branch.inverse(context).with_best_views(20, context));
                    }
                    1 => iteration.pending.push(branch.choose(20, context)),
                    _ if branch.bound < 4 => iteration.pending.push(branch),
                    _ => iteration.pending.extend(branch.split(context)),
                }
            }
            let resumed = Branches::new(&problem, bound, &iteration.ends(), context);
            for mut iteration in [iteration, resumed] {
                let mut steps =
                    std::iter::repeat_with(|| iteration.step(Lookups::MAX, context).unwrap().0);
                let found = match steps.find_map(|ending| ending).unwrap() {
                    Ending::Found(moves) => Some((moves.len(), board.replay(&moves).unwrap())),
                    Ending::Exhausted | Ending::Capped => None,
                };
                assert_eq!(found, (bound == *shortest).then(|| (bound, goal.clone())), "{board:?}");
            }
        }
    }
}

#[test]
fn estimates_are_within_a_factor_of_two_and_choosing_shrinks_the_tree() {
    let (shape, control) = (Shape::new(4, 4).unwrap(), Control::unlimited());
    let goal = Board::solved(shape);
    let wide = wide_tables(&goal, 3);
    let plain = Tables::new(Heuristic::Patterns, wide.patterns.clone(), wide.automaton.clone());
    let classic = Tables::new(Heuristic::LinearConflict, None, wide.automaton.clone());
    let mut boards = Generator::new(shape, &Goal::Standard, Kind::Moves(50), 5).unwrap();
    let problems: Vec<_> = (0..10).map(|_| Problem::new(&boards.board().unwrap(), &goal)).collect();
    let [classic, plain, wide] = [classic, plain, wide].map(|tables| {
        let context = Context { tables: &tables, control: &control };
        let sizes = problems.iter().map(|problem| {
            let root = Branches::new(problem, 48, &[Ends::default()], context).pending.remove(0);
            let root = root.choose(SIZING_WIDTH, context);
            (root.size, root.search(Lookups::MAX, context).unwrap().1 as f64)
        });
        let sizes: Vec<_> = sizes.collect();
        let is_near =
            |&&(estimate, truth): &&(f64, f64)| estimate <= 2.0 * truth && truth <= 2.0 * estimate;
        assert!(sizes.iter().filter(is_near).count() >= 9, "{sizes:?}");
        sizes.iter().map(|size| size.1).sum::<f64>()
    });
    assert!(wide * 1.5 < plain && plain * 1.5 < classic, "{wide} {plain} {classic}");
}
