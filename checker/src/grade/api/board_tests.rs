//! The tests of a `Board`: which checks run on which boards.

use board::Board;
use solver::generate::Random;

use super::board_checks::{Checked, Failure, Subject};
use super::board_relatives::Kin;
use super::shrink::shrink_board;
use super::sight::Sight;
use super::{Driver, Edition, LARGEST_SIDE, finding_on, first_board, square};
use crate::Verdict;
use crate::grade::finding::Finding;
use crate::grade::{Diagnosis, rearrange};
use crate::run::Limits;

type Check = fn(&mut Subject) -> Checked;

/// Every mistake that can be named shows on a board of this side.
const TELLING_SIDE: usize = 4;
/// The least side that has a tile above 127.
const PAST_A_BYTE: usize = 12;

/// Each method's check, with the largest side on which a plain implementation is quick.
fn methods(edition: Edition) -> Vec<(&'static str, Check, usize)> {
    let mut checks: Vec<(_, Check, _)> = vec![
        ("toString()", |it| it.text(), LARGEST_SIDE),
        ("hamming()", |it| it.hamming(), LARGEST_SIDE),
        ("manhattan()", |it| it.manhattan(), LARGEST_SIDE),
        ("isGoal()", |it| it.is_goal(), LARGEST_SIDE),
        ("equals()", |it| it.equality(), LARGEST_SIDE),
        ("neighbors()", |it| it.neighbors(0), LARGEST_SIDE),
    ];
    match edition {
        Edition::Coursera => checks.extend::<[(_, Check, _); 2]>([
            ("dimension()", |it| it.side("dimension"), LARGEST_SIDE),
            ("twin()", |it| it.twin(), 20),
        ]),
        Edition::Cos226 => checks.extend::<[(_, Check, _); 3]>([
            ("size()", |it| it.side("size"), LARGEST_SIDE),
            ("tileAt()", |it| it.tile_at(), LARGEST_SIDE),
            ("isSolvable()", |it| it.is_solvable(), 20),
        ]),
    }
    checks
}

fn laws(edition: Edition) -> Vec<(&'static str, Check)> {
    let mut checks: Vec<(_, Check)> = vec![
        ("neighbors() of neighbors", |it| it.neighbors(1)),
        ("equals() with null, strings and three boards", |it| it.strangers()),
        ("equals() with another size", |it| it.other_sizes()),
        ("a Board copies the caller's array", |it| it.outlasts_its_array()),
        ("two Boards at once", |it| it.outlasts_another()),
        ("hamming() of neighbors", |it| it.relatives_agree(Kin::Neighbor, &["hamming"])),
        ("manhattan() of neighbors", |it| it.relatives_agree(Kin::Neighbor, &["manhattan"])),
    ];
    let (unchanged, others) = ("no method changes a Board", "other methods of neighbors");
    match edition {
        Edition::Coursera => checks.extend::<[(_, Check); 4]>([
            (others, |it| it.relatives_agree(Kin::Neighbor, &["dimension", "isGoal", "equals"])),
            ("distances of twins", |it| it.relatives_agree(Kin::Twin, &["hamming", "manhattan"])),
            ("other methods of twins", |it| {
                it.relatives_agree(Kin::Twin, &["dimension", "isGoal", "equals"])
            }),
            (unchanged, |it| {
                it.outlasts_calls(&["neighbors", "twin", "isGoal"])?;
                it.repeats(Kin::Neighbor, "neighbors")?;
                it.repeats(Kin::Twin, "twin")
            }),
        ]),
        Edition::Cos226 => checks.extend::<[(_, Check); 3]>([
            (others, |it| {
                it.relatives_agree(Kin::Neighbor, &["size", "isGoal", "isSolvable", "equals"])
            }),
            (unchanged, |it| {
                it.outlasts_calls(&["neighbors", "isSolvable", "isGoal"])?;
                it.repeats(Kin::Neighbor, "neighbors")
            }),
            ("tileAt() outside the board", |it| it.tile_outside()),
        ]),
    }
    checks
}

/// Runs the tests of one submission's `Board`.
pub(super) struct Tester<'a, 'b> {
    driver: &'a mut Driver<'b>,
    limits: &'a Limits,
    sight: Sight,
    /// Whether `toString()` must have the assignment's spacing.
    pub(super) strict: bool,
    /// Whether failures are shrunk to small boards.
    pub(super) diagnoses: bool,
}

impl<'a, 'b> Tester<'a, 'b> {
    pub(super) fn new(driver: &'a mut Driver<'b>, limits: &'a Limits) -> Self {
        Self { sight: driver.sight(limits), driver, limits, strict: false, diagnoses: false }
    }

    pub(super) fn correctness(&mut self, edition: Edition, seed: u64) -> Vec<Finding> {
        let mut random = Random::new(seed);
        let mut shuffled = |sides: &[usize], count| -> Vec<Board> {
            let sides = sides.iter().flat_map(|&side| std::iter::repeat_n(side, count));
            sides.map(|side| rearrange::shuffled(square(side), &mut random)).collect()
        };
        let goal = |side| vec![Board::solved(square(side))];
        let first = vec![first_board()];
        let few = [first.clone(), goal(3), shuffled(&[2, 3, 4], 1)].concat();
        let near_goal = [first.clone(), near_goal()].concat();
        // No random board is a goal, and a constant `isGoal()` must not pass.
        let random_boards = [
            first,
            shuffled(&[2, 3, 4, 5], 4),
            goal(6),
            shuffled(&[9, 10, 11, 12, 20], 1),
            goal(LARGEST_SIDE),
            shuffled(&[LARGEST_SIDE], 1),
        ]
        .concat();

        let mut findings = Vec::new();
        for (method, check, largest) in methods(edition) {
            let quick = random_boards.iter().filter(|board| board.dimension() <= largest);
            let quick: Vec<_> = quick.cloned().collect();
            findings.push(self.test(format!("{method} near the goal"), check, &near_goal));
            findings.push(self.test(format!("{method} on random boards"), check, &quick));
        }
        for (law, check) in laws(edition) {
            findings.push(self.test(law.to_owned(), check, &few));
        }
        findings
    }

    /// The first method that a search relies on, and that is wrong on a board of a puzzle's size.
    pub(super) fn misleading_method(&mut self, edition: Edition) -> Option<&'static str> {
        let mut random = Random::new(0);
        let shuffled = [2, 3, 3, 4, 4].map(|side| rearrange::shuffled(square(side), &mut random));
        let boards = [&[first_board()][..], &near_goal(), &shuffled].concat();
        let of_neighbors: Check =
            |it| it.relatives_agree(Kin::Neighbor, &["manhattan", "isGoal", "equals"]);
        let checks = methods(edition).into_iter().map(|(method, check, _)| (method, check));
        (checks.filter(|(method, _)| !["toString()", "hamming()"].contains(method)))
            .chain([("neighbors()", of_neighbors)])
            .find_map(|(method, check)| self.first_failure(check, &boards).map(|_| method))
    }

    /// Princeton's ten sides, two to a test.
    pub(super) fn memory(&mut self) -> Vec<Finding> {
        let test = |sides @ [small, large]: [usize; 2]| {
            let boards = sides.map(|side| rearrange::shuffled(square(side), &mut Random::new(0)));
            let name = format!("memory of a Board of side {small} or {large}");
            self.test(name, |it| it.fits_in_memory(), &boards)
        };
        [[2, 3], [4, 8], [12, 16], [20, 37], [72, 120]].map(test).into()
    }

    /// The first of `boards` that fails. It keeps only the suspects that fit every board's result.
    fn first_failure(&mut self, check: Check, boards: &[Board]) -> Option<(usize, Failure)> {
        let (sight, strict) = (self.sight, self.strict);
        let outcome = self.driver.test(self.limits, |calls| {
            let mut first: Option<(usize, Failure)> = None;
            let ruled_out = &mut Vec::new();
            for (index, board) in boards.iter().enumerate() {
                let checked = calls.board(board).map_err(Failure::from).and_then(|handle| {
                    check(&mut Subject { calls, board, handle, sight, strict, ruled_out })
                });
                if let Err(failure) = checked {
                    let fitting = failure.suspects.clone();
                    let (_, first) = first.get_or_insert((index, failure));
                    first.suspects.retain(|suspect| fitting.contains(suspect));
                }
                if let Some((_, Failure { suspects, .. })) = &mut first {
                    suspects.retain(|suspect| !ruled_out.contains(suspect));
                    if suspects.is_empty() {
                        break;
                    }
                }
            }
            Ok(first)
        });
        outcome.unwrap_or_else(|fault| Some((boards.len(), fault.into())))
    }

    fn test(&mut self, name: String, check: Check, boards: &[Board]) -> Finding {
        let Some((index, failure)) = self.first_failure(check, boards) else {
            return Finding::of(name, Ok(()));
        };
        let Some(board) = boards.get(index) else { return Finding::of(name, Err(failure.fault)) };
        let mut finding = finding_on(name, Err((board, failure.fault.clone())));
        // Each probe that meets a limit would cost the whole limit again.
        if self.diagnoses && matches!(finding.verdict, Verdict::WrongResult | Verdict::Crash) {
            finding.diagnosis = self.diagnose(check, board, failure);
        }
        finding
    }

    fn diagnose(&mut self, check: Check, board: &Board, failure: Failure) -> Option<Diagnosis> {
        let Failure { mut fault, mut suspects } = failure;
        let board = shrink_board(board, |candidates| {
            let (index, found) = self.first_failure(check, candidates)?;
            (index < candidates.len() && found.fault.verdict == fault.verdict).then(|| {
                suspects.retain(|suspect| found.suspects.contains(suspect));
                fault = found.fault;
                index
            })
        })?;
        let mistake = suspects.first().copied().filter(|_| board.dimension() <= TELLING_SIDE);
        let mut evidence = fault.message;
        if board.dimension() == PAST_A_BYTE {
            evidence.push_str(
                ". Smaller boards pass, and have no tile above 127. A byte cannot hold such a \
                 tile, and == cannot compare two such tiles if they are Integer objects",
            );
        }
        Some(Diagnosis { mistake, board, evidence })
    }
}

/// The goals, their twins, and the blank in every cell of the smaller ones.
fn near_goal() -> Vec<Board> {
    let around = |side| {
        let goal = Board::solved(square(side));
        let cells = if side < 4 { 0..goal.blank() } else { 0..side };
        let moved: Vec<_> =
            cells.map(|cell| rearrange::exchanged(&goal, cell, goal.blank())).collect();
        let last_two = rearrange::exchanged(&goal, goal.blank() - 2, goal.blank() - 1);
        [vec![goal.clone(), goal.twin(), last_two], goal.neighbors().collect(), moved].concat()
    };
    (2..=4).flat_map(around).collect()
}
