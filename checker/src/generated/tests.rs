use super::estimate::{Estimate, MOVE, Target, bytes};
use super::search::Search;
use super::*;
use crate::settings::Generated;

fn made(testing: &Testing, seed: u64) -> Vec<Puzzle> {
    let cases = cases("puzzle", testing, seed, &HashSet::new()).unwrap();
    cases.into_iter().map(|case| case.puzzle).collect()
}

fn sized(size: &str) -> Testing {
    Testing { size: size.parse().ok(), ..Testing::default() }
}

fn asking(size: &str, depths: RangeInclusive<usize>, counts: [usize; 2]) -> Testing {
    let [count, unsolvable] = counts.map(Some);
    Testing {
        generated: Some(Generated { depths: Some(depths), count, unsolvable }),
        ..sized(size)
    }
}

fn lengths(puzzles: &[Puzzle]) -> Vec<usize> {
    let mut lengths: Vec<_> = puzzles.iter().filter_map(|it| it.shortest).collect();
    lengths.sort_unstable();
    lengths
}

/// The searches with `flaw` that pass every puzzle.
fn passing(flaw: Flaw, puzzles: &[Puzzle]) -> Vec<Search> {
    let mut solvable: Vec<_> = puzzles.iter().filter(|it| it.is_solvable()).collect();
    solvable.sort_by_key(|it| it.shortest);
    let fails =
        |search| solvable.iter().any(|it| flaw.shows(search, &Target::new(&it.goal), it, &mut 0));
    flaw.searches().into_iter().filter(|&search| !fails(search)).collect()
}

fn assert_sound(puzzles: &[Puzzle]) {
    assert_eq!(puzzles.iter().map(|it| &it.board).collect::<HashSet<_>>().len(), puzzles.len());
    for Puzzle { board, goal, shortest, .. } in puzzles {
        let options = solver::Options {
            goal: Goal::Given(goal.clone()),
            effort: solver::Effort::Optimal,
            ..Default::default()
        };
        let answer = solver::solve(board, &options).unwrap();
        assert_eq!(answer.solution().map(|found| found.moves.len()), *shortest, "{board:?}");
        assert!(Weight::Heavy.allows(board, goal), "{board:?}");
    }
}

#[test]
fn every_seed_exposes_every_flaw_under_every_tie_break() {
    use Flaw::*;
    for seed in 0..20 {
        let goal = if seed % 4 == 0 { Goal::BlankFirst } else { Goal::Standard };
        let puzzles = made(&Testing { goal, ..Testing::default() }, seed);
        assert_eq!((puzzles.len(), lengths(&puzzles).len()), (20, 16));
        assert_sound(&puzzles);
        for flaw in [BlankCounted, ConflictsByPairs, Weighted, KeepsFirstPath, GivesUp] {
            assert_eq!(passing(flaw, &puzzles), [], "{flaw:?} under seed {seed}");
        }
        let large = || puzzles.iter().filter(|it| it.board.dimension() == 4);
        assert!(large().filter(|it| it.shortest >= Some(24)).count() >= 4, "{seed}");
        assert!(large().any(|it| it.shortest >= Some(32)), "{seed}");
        assert!(large().any(|it| !it.is_solvable()), "{seed}");
        let mut searched = puzzles.iter().filter(|it| it.shortest >= Some(FEWEST_UNGUESSABLE));
        assert!(searched.all(|it| it.shortest > Some(it.board.manhattan_to(&it.goal))), "{seed}");
    }
}

#[test]
fn other_goals_and_sizes_expose_what_they_have_room_for() {
    use Flaw::*;
    for (goal, size, flaws) in [
        (Goal::Snail, "", &[BlankCounted, ConflictsByPairs, Weighted, KeepsFirstPath][..]),
        (
            Goal::Standard,
            "3x3",
            &[BlankCounted, ConflictsByPairs, Weighted, KeepsFirstPath, GivesUp],
        ),
        (Goal::BlankFirst, "4x4", &[BlankCounted, ConflictsByPairs, Weighted, GivesUp]),
        (Goal::Standard, "3x4", &[BlankCounted, Weighted, KeepsFirstPath]),
        (Goal::Standard, "5x5", &[BlankCounted, Weighted, KeepsFirstPath]),
        (Goal::Snail, "3x2", &[]),
    ] {
        let testing = Testing { goal, ..sized(size) };
        let puzzles = made(&testing, 1);
        assert_eq!(puzzles.len(), 20, "{size}");
        assert_sound(&puzzles);
        assert!(puzzles.iter().all(|it| testing.size.is_none_or(|size| size == it.board.shape())));
        for &flaw in flaws {
            assert!(!passing(flaw, &puzzles).contains(&flaw.searches()[0]), "{flaw:?} on {size}");
        }
    }
    assert_eq!(made(&sized("2x2"), 0).len(), 16);
}

#[test]
fn a_seed_stands_for_the_same_boards_on_every_machine() {
    let boards = made(&Testing::default(), 1).into_iter().map(|it| it.board.one_line().to_string());
    assert_eq!(
        boards.collect::<Vec<_>>(),
        [
            "1 2 3/8 0 4/7 5 6",
            "6 4 2/1 8 0/7 3 5",
            "8 2 1/5 0 7/3 6 4",
            "0 3/2 1",
            "2 3 8 4/1 6 5 10/14 13 11 12/9 0 15 7",
            "1 2 3/4 5 0/7 8 6",
            "3 7 8/4 1 0/2 6 5",
            "3 4 7/0 2 5/8 1 6",
            "2 0 3/5 7 6/1 4 8",
            "1 2 3/4 5 6/7 8 0",
            "0 3/1 2",
            "9 3 1 2/5 13 8 4/14 0 10 12/6 7 11 15",
            "2 0/1 3",
            "2 3 4 8/1 6 7 11/0 5 10 12/9 13 14 15",
            "9 5 2 3/14 1 7 12/6 8 0 15/10 13 4 11",
            "1 0 2 3/5 6 7 4/13 9 11 8/10 14 15 12",
            "4 6 1/8 5 0/2 7 3",
            "5 3 4/0 8 2/1 7 6",
            "5 1 2 11/13 7 4 3/12 0 8 15/6 10 9 14",
            "1 11 2 4/5 14 3 6/9 12 0 15/13 7 8 10"
        ]
    );
}

#[test]
fn a_depth_first_search_gets_no_board_that_it_cannot_exhaust() {
    let mut testing = Testing::default();
    testing.rules.expect = Expect::AnyPath;
    let puzzles = made(&testing, 0);
    assert_eq!((puzzles.len(), lengths(&puzzles).len()), (20, 16));
    assert!(puzzles.iter().all(|it| it.board.dimension() <= 3));
}

#[test]
fn the_depths_and_counts_are_just_those_asked_for() {
    let puzzles = made(&asking("", 5..=20, [16, 7]), 0);
    assert_eq!((puzzles.len(), lengths(&puzzles)), (23, (5..=20).collect()));
    assert_sound(&puzzles);
    assert_eq!(passing(Flaw::BlankCounted, &puzzles), []);
    assert_eq!(passing(Flaw::KeepsFirstPath, &puzzles), []);
    for (testing, expected) in [
        (asking("3x3", 4..=31, [4, 0]), &[4, 13, 22, 31][..]),
        (asking("3x3", 0..=2, [6, 0]), &[0, 1, 1, 2, 2, 2]),
        (asking("", 40..=40, [2, 0]), &[40, 40]),
        (asking("5x5", 3..=9, [1, 2]), &[9]),
    ] {
        let (puzzles, wanted) = (made(&testing, 0), testing.generated.unwrap());
        assert_eq!(lengths(&puzzles), expected);
        assert_eq!(Some(puzzles.len() - expected.len()), wanted.unsolvable);
    }
    let many = Generated { count: Some(60), ..Generated::default() };
    assert_eq!(lengths(&made(&Testing { generated: Some(many), ..sized("3x3") }, 0)).len(), 60);
}

#[test]
fn what_cannot_be_made_is_an_error_that_says_why() {
    for (testing, why) in [
        (asking("3x3", 5..=40, [2, 0]), "no 3x3 board needs 40 moves: none needs more than 31"),
        (asking("3x3", 0..=1, [4, 0]), "--count is 4, but only 3 boards of those depths"),
        (asking("2x2", 1..=1, [1, 13]), "--unsolvable is 13, but only 12"),
        (sized("11x11"), "up to 100 cells"),
    ] {
        let error = cases("", &testing, 0, &HashSet::new()).unwrap_err();
        assert!(format!("{error:#}").contains(why), "{error:#}");
    }
}

#[test]
fn avoided_boards_come_back_only_when_there_are_no_others() {
    for (testing, repeats) in [(Testing::default(), 0), (asking("3x3", 0..=20, [5, 1]), 1)] {
        let open = made(&testing, 0);
        let avoided: HashSet<_> = open.iter().map(|it| &it.board).collect();
        let hidden = cases("", &testing, 0, &avoided).unwrap();
        assert_eq!(hidden.len(), open.len());
        assert_eq!(hidden.iter().filter(|it| avoided.contains(&it.puzzle.board)).count(), repeats);
    }
}

#[test]
fn two_seeds_seldom_share_a_puzzle_that_shows_a_search() {
    let set = |seed| cases("", &Testing::default(), seed, &HashSet::new()).unwrap();
    let sets: Vec<_> = (0..8).map(set).collect();
    let unlocks = |(stored, set): &(&Vec<Case>, &Vec<Case>)| {
        let mut searched = set.iter().filter(|case| case.credit == Credit::Searched);
        searched.any(|case| stored.iter().any(|it| it.puzzle.board == case.puzzle.board))
    };
    let pairs = (0..sets.len()).flat_map(|last| (0..last).map(move |first| (first, last)));
    let unlocked = pairs.map(|(first, last)| (&sets[first], &sets[last])).filter(unlocks).count();
    assert!(unlocked <= 1, "{unlocked} of 28 pairs");
}

#[test]
fn the_examples_have_their_lengths_and_show_their_flaws() {
    for &(flaw, is_snail, moves, text) in examples::EXPOSING {
        let goal = if is_snail { Goal::Snail } else { Goal::Standard };
        let puzzle = Puzzle::new("", text.parse().unwrap(), &goal).unwrap();
        let puzzles = [Puzzle { shortest: Some(moves), ..puzzle }];
        assert_sound(&puzzles);
        assert!(passing(flaw, &puzzles).len() < flaw.searches().len(), "{text}");
    }
}

#[test]
fn the_models_are_right_once_their_flaw_is_mended() {
    for puzzle in made(&asking("", 8..=20, [8, 0]), 0) {
        let target = Target::new(&puzzle.goal);
        for flawed in Flaw::BlankCounted.searches() {
            let search = Search { estimate: Estimate::Manhattan, ..flawed };
            assert_eq!(search.run(&target, &puzzle.board, 100_000).length, puzzle.shortest);
        }
    }
}

#[test]
fn a_row_of_3_1_2_has_two_pairs_in_conflict() {
    let board: Board = "3 1 2/4 5 6/7 0 8".parse().unwrap();
    let target = Target::new(&Board::solved(board.shape()));
    let moves = |estimate| target.estimate(estimate, &bytes(&board)) / MOVE;
    assert_eq!(moves(Estimate::Manhattan), 5);
    assert_eq!(moves(Estimate::WithBlank), 6);
    assert_eq!(moves(Estimate::ConflictsByPairs), 9);
    assert_eq!(moves(Estimate::Weighted(20)), 10);
}
