//! The methods for large boards, as the strategy puts them together.

use std::time::Duration;

use board::{Board, Goal, Move, Path, Shape};

use super::strategy::Rounds;
use crate::control::Control;
use crate::generate::Random;
use crate::search::large::beam::{self, Meter, Round, Work};
use crate::search::large::play::Play;
use crate::testing::{Pair, on_threads, random_pair, reduced, replayed, swapped};
use crate::{Algorithm, Answer, Effort, Limit, Method, Options, Outcome};

fn beam_answer([board, goal]: &Pair, options: Options) -> Answer {
    let options =
        Options { goal: Goal::Given(goal.clone()), algorithm: Algorithm::Beam, ..options };
    let answer = crate::solve(board, &options).unwrap();
    assert!(answer.solution().is_none_or(|found| board.replay(&found.moves).as_ref() == Ok(goal)));
    answer
}

fn length(answer: &Answer) -> usize {
    answer.solution().unwrap().moves.len()
}

fn fast(memory_limit: Option<u64>) -> Options {
    Options { effort: Effort::Fast, memory_limit, ..Options::default() }
}

fn after_round(pair: &Pair, milliseconds: u64, control: &Control) -> Path {
    replayed(pair, |problem, _| {
        let round = Round::new(problem.shape, Work(milliseconds * 1_000_000), 1 << 18);
        Ok(Rounds::new(problem, control)?.run(round, control)?.unwrap())
    })
}

/// A longer answer here is a loss of quality. A shorter one is welcome, and goes in the snapshot.
#[test]
fn seeded_boards_keep_their_lengths() {
    let mut random = Random::new(8);
    let sizes = [(5, 5), (7, 7), (10, 10), (20, 20), (30, 30), (2, 200), (3, 100), (100, 100)];
    let mut cases =
        sizes.map(|(rows, cols)| ("random", random_pair(rows, cols, &mut random))).to_vec();
    let goal = Board::solved(Shape::new(30, 30).unwrap());
    let mut board = goal.clone();
    for _ in 0..500 {
        board = board.after(Move::ALL[random.below(4)]).unwrap_or(board);
    }
    cases.extend([("scrambled", [board, goal]), ("swapped", swapped(100, 20))]);
    let lines = cases.iter().map(|(kind, pair)| {
        let answer = beam_answer(pair, fast(None));
        assert!(answer.nodes >= length(&answer) as u64);
        let wider =
            (pair[0].shape().cells() < 1000).then(|| after_round(pair, 250, &Control::unlimited()));
        let (shape, wider) =
            (pair[0].shape(), wider.map_or("-".to_owned(), |path| path.len().to_string()));
        let (reduced, fast, method) = (reduced(pair), length(&answer), answer.method);
        format!("{kind} {shape}: reduced {reduced}, fast {fast} by {method}, wider {wider}\n")
    });
    insta::assert_snapshot!(lines.collect::<String>());
}

#[test]
fn every_shape_and_goal_is_solved_and_never_worse_than_reduced() {
    let mut random = Random::new(1);
    let small = (2..=9).flat_map(|rows| (2..=9).map(move |cols| (rows, cols)));
    for (rows, cols) in small.chain([(2, 60), (60, 2), (3, 40), (13, 17), (45, 40), (2, 1024)]) {
        let pair = random_pair(rows, cols, &mut random);
        let (answer, reduced) = (beam_answer(&pair, fast(None)), reduced(&pair));
        assert!(length(&answer) <= reduced && answer.nodes > 0);
        assert_eq!(answer.method == Method::Reduce, length(&answer) == reduced);
    }
}

#[test]
fn a_published_board_gets_its_shortest_length() {
    // The first of Korf's hundred boards, which needs 57 moves.
    let board: Board = "14 13 15 7/11 12 9 5/6 0 2 1/4 8 10 3".parse().unwrap();
    let goal = Goal::BlankFirst.board(board.shape()).unwrap();
    assert_eq!(length(&beam_answer(&[board, goal], Options::default())), 57);
}

#[test]
fn a_board_that_belies_its_estimate_gets_no_more_work() {
    let control = Control::unlimited();
    after_round(&swapped(60, 2), 100, &control);
    // A node is at least 55 units of work, and has up to three children.
    assert!(control.nodes() < 3 * 120_000_000 / 55, "{} nodes", control.nodes());
}

#[test]
fn the_answer_does_not_depend_on_the_threads() {
    let mut random = Random::new(3);
    for (side, work) in [(5, 100), (13, 600)] {
        let pair = random_pair(side, side, &mut random);
        let [one, many] = [1, 5].map(|count| on_threads(count, |on| after_round(&pair, work, on)));
        assert_eq!(one, many);
    }
}

#[test]
fn the_finisher_cannot_fail_even_with_no_width_on_a_scrambled_board() {
    let mut random = Random::new(4);
    for (rows, cols) in [(9, 9), (2, 20), (14, 5)] {
        replayed(&random_pair(rows, cols, &mut random), |problem, control| {
            let (mut play, round) =
                (Play::new(problem), Round::new(problem.shape, Work(1 << 40), 1));
            let rest = beam::finish(&mut play, 16, 1, &Meter::new(round, control))?;
            assert!(rest.cells() <= 16);
            play.follow(&crate::search::large::reduce::solve(&play.grid.crop(&rest), control)?);
            Ok(play.path)
        });
    }
}

#[test]
fn a_limit_leaves_the_best_answer_so_far_if_there_is_one() {
    let pair = random_pair(7, 7, &mut Random::new(5));
    let cancelled = Options::default();
    cancelled.monitor.cancel();
    let timed = Options { time_limit: Some(Duration::from_millis(50)), ..Options::default() };
    let cramped = Options { memory_limit: Some(20_000), ..Options::default() };
    for options in [cancelled.clone(), timed, cramped] {
        assert!(length(&beam_answer(&pair, options)) <= reduced(&pair));
    }
    let large = random_pair(30, 30, &mut Random::new(6));
    assert_eq!(beam_answer(&large, cancelled).outcome, Outcome::Limit(Limit::Cancelled));
}

#[test]
fn no_round_is_begun_whose_boards_would_pass_the_memory_limit() {
    let pair = random_pair(20, 20, &mut Random::new(7));
    let methods =
        [8000, 2000].map(|per_cell| beam_answer(&pair, fast(Some(400 * per_cell))).method);
    assert_eq!(methods, [Method::Beam, Method::Sweep]);
}

#[test]
fn a_few_strays_are_cycled_however_far_they_have_to_go_if_memory_allows() {
    let pair = swapped(400, 700);
    assert!(pair[0].manhattan() > 2 * pair[0].shape().cells());
    let answer = beam_answer(&pair, fast(None));
    assert!(answer.method == Method::Cycles && length(&answer) < reduced(&pair) * 3 / 4);

    let pair = swapped(100, 400);
    let options = Options { algorithm: Algorithm::Reduce, ..Options::default() };
    let enough = crate::solve(&pair[0], &options).unwrap().peak_memory;
    assert_eq!(beam_answer(&pair, fast(Some(enough))).method, Method::Reduce);
}

#[test]
fn a_path_that_cannot_fit_is_refused_before_any_move() {
    let [board, _] = swapped(300, 40_000);
    let limit = board.manhattan() as u64 / 4 - 1;
    for algorithm in [Algorithm::Beam, Algorithm::Reduce] {
        let answer = crate::solve(&board, &Options { algorithm, ..fast(Some(limit)) }).unwrap();
        assert_eq!((answer.outcome, answer.nodes), (Outcome::Limit(Limit::Memory(limit)), 0));
    }
}
