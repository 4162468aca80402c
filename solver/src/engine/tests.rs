//! Neither the tables nor the threads change an answer.

use board::{Board, Goal, Path, Shape};

use super::long_proof::LongProof;
use super::tiers::Tiers;
use crate::Heuristic;
use crate::control::Control;
use crate::generate::{Generator, Kind};
use crate::problem::Problem;
use crate::search::exact::ida::Deepening;
use crate::testing::on_threads;

/// Tiers that cost more would make the tests slow.
const MAX_COST: u64 = 20_000_000;

fn problems(goal: &Board, kind: Kind, count: usize) -> Vec<Problem> {
    let mut boards = Generator::new(goal.shape(), &Goal::Given(goal.clone()), kind, 7).unwrap();
    (0..count).map(|_| Problem::new(&boards.board().unwrap(), goal)).collect()
}

#[test]
fn every_tier_and_thread_count_gives_the_same_moves() {
    let control = Control::unlimited();
    for (size, goal, moves) in [
        ("3x3", Goal::BlankFirst, 24),
        ("2x6", Goal::Snail, 35),
        ("4x3", Goal::Standard, 33),
        ("4x4", Goal::Standard, 40),
        ("4x4", Goal::Given("1 0 2 3/4 5 6 7/8 9 10 11/12 13 14 15".parse().unwrap()), 38),
        ("5x5", Goal::Snail, 34),
        ("4x7", Goal::Standard, 30),
        ("6x6", Goal::Standard, 30),
    ] {
        let goal = goal.board(size.parse().unwrap()).unwrap();
        let problems = problems(&goal, Kind::Moves(moves), 4);
        let mut shapes = [None, Some(Heuristic::Manhattan)].map(|h| Tiers::new(goal.clone(), h));
        let [tiers, _] = &mut shapes;
        while tiers.all.get(tiers.built.len()).is_some_and(|next| next.cost < MAX_COST) {
            tiers.build_next(&control).unwrap();
        }
        assert!(tiers.built.len() > 1);
        let tiers = shapes.iter().flat_map(|tiers| &tiers.built);
        let answers = tiers.zip([1, 5, 2].into_iter().cycle()).map(|(tables, threads)| {
            let solve = |problem, control: &Control| {
                Deepening::default().run(problem, tables, control, &mut |_| Some(u64::MAX))
            };
            on_threads(threads, |on| {
                problems.iter().map(|p| solve(p, on).unwrap().unwrap()).collect()
            })
        });
        let answers: Vec<Vec<Path>> = answers.collect();
        assert!(answers[0].iter().all(|path| path.len() == moves));
        assert!(answers.iter().all(|paths| *paths == answers[0]), "{size}");
    }
}

#[test]
fn a_budget_reaches_as_far_whatever_the_threads_and_the_tables_at_hand() {
    let control = Control::unlimited();
    let goal = Board::solved(Shape::new(4, 4).unwrap());
    let problems = problems(&goal, Kind::Solvable, 12);
    let reach = |tiers: &mut Tiers, problem: &Problem, control: &Control| {
        let least = crate::heuristic::classic::manhattan(problem);
        let (mut proof, mut budget) = (LongProof::new(problem, control, 0, least), 1_500_000);
        let found = proof.attempt(tiers, &mut budget, least + 18).unwrap();
        (found, proof.lower_bound, budget)
    };
    let fresh = |problem| reach(&mut Tiers::new(goal.clone(), None), problem, &control);
    let alone: Vec<_> = problems.iter().map(fresh).collect();
    assert!(alone.iter().any(|end| end.0.is_some()) && alone.iter().any(|end| end.0.is_none()));

    let mut shared = Tiers::new(goal.clone(), None);
    (0..2).for_each(|_| shared.build_next(&control).unwrap());
    let together: Vec<_> =
        on_threads(6, |on| problems.iter().map(|p| reach(&mut shared, p, on)).collect());
    assert_eq!(alone, together);
}
