//! Weighs all that one output says.

use board::Path;

use super::board_trail::BoardTrail;
use super::claims::{Claims, Stated};
use super::move_trail::MoveTrail;
use super::solutions::Solutions;
use super::{Expect, Judgement, Rules, layout, moves};
use crate::answer::{self, Statement};
use crate::{Puzzle, Verdict};

/// An acceptance, or the first reason against it.
type Ruling = Result<Judgement, Judgement>;

/// One output, read to its end.
pub(super) struct Reading<'a> {
    puzzle: &'a Puzzle,
    text: &'a str,
    claims: Claims,
    boards: BoardTrail<'a>,
    moves: MoveTrail<'a>,
}

impl<'a> Reading<'a> {
    pub(super) fn new(puzzle: &'a Puzzle, text: &'a str) -> Self {
        let mut claims = Claims::default();
        let (mut boards, mut moves) = (BoardTrail::new(puzzle), MoveTrail::new(puzzle));
        answer::read(text, &puzzle.board, |line, statement| match statement {
            Statement::Unsolvable => claims.unsolvable = claims.unsolvable.or(Some(line)),
            Statement::Solvable => claims.solvable = claims.solvable.or(Some(line)),
            Statement::Count(number) => claims.count(line, number),
            Statement::Bare(number) => claims.bare(line, number),
            Statement::BrokenBoard(reason) => boards.broken(line, &reason),
            Statement::Board(board) => {
                claims.board();
                boards.board(line, board);
            }
            Statement::Moves(path) => {
                claims.step();
                boards.heading();
                moves.moves(path);
            }
            Statement::Heading => {
                boards.heading();
                moves.heading();
            }
        });
        Self { puzzle, text, claims, boards, moves }
    }

    pub(super) fn judge(self, rules: Rules) -> Ruling {
        let (puzzle, text) = (self.puzzle, self.text);
        let accepted = if puzzle.is_solvable() {
            self.judge_solvable(rules.expect)?
        } else {
            self.judge_unsolvable()?
        };
        if rules.strict {
            layout::check(text, puzzle, rules.expect, &accepted)
                .map_err(|fault| Judgement { length: accepted.length, ..fault })?;
        }
        Ok(accepted)
    }

    fn judge_unsolvable(self) -> Ruling {
        let Self { claims, .. } = &self;
        let has_count = match claims.unsolvable {
            Some(_) => claims.has_labelled_count(),
            None => !claims.counts(|_| false).is_empty(),
        };
        let offence = if self.boards.attempts_a_path() || self.moves.attempts_a_path() {
            "gives a path"
        } else if has_count {
            "gives a number of moves"
        } else if claims.solvable.is_some() {
            "calls it solvable"
        } else if claims.unsolvable.is_some() {
            return Ok(Judgement::new(Verdict::Correct, "the board is unsolvable"));
        } else {
            return Err(unreadable(self.text));
        };
        let also = if claims.unsolvable.is_some() { "also " } else { "" };
        let message = format!("the board is unsolvable, but the answer {also}{offence}");
        Err(Judgement::new(Verdict::WrongSolvability, message))
    }

    fn judge_solvable(self, expect: Expect) -> Ruling {
        let Self { puzzle, text, claims, boards, moves } = self;
        if let Some(line) = claims.unsolvable {
            let message = format!("the board is solvable, but line {line} says that it is not");
            return Err(Judgement::new(Verdict::WrongSolvability, message));
        }
        let has_count = !claims.counts(|_| false).is_empty();
        let boards_alone = !(moves.attempts_a_path() || (expect == Expect::Count && has_count));
        let mut solutions = boards.finish(boards_alone)?;
        solutions.merge(moves.finish()?);

        let counts = claims.counts(|count| solutions.lengths.contains(&count));
        let says_no_moves = counts.first().is_some_and(|stated| stated.number.value == Some(0))
            || (!text.is_empty() && text.trim().is_empty())
            || text.trim_end().ends_with("[]");
        if solutions.is_empty() && says_no_moves && puzzle.board == puzzle.goal {
            solutions.add(Path::new());
        }
        let ruling = match (solutions.is_empty(), counts.is_empty()) {
            (false, _) => judge_paths(puzzle, expect, &solutions, &counts),
            (true, true) if claims.solvable.is_none() => Err(unreadable(text)),
            (true, false) if expect == Expect::Count => judge_counts(puzzle, &counts),
            (true, _) => Err(Judgement::new(Verdict::NoPath, "the answer has no boards or moves")),
        };
        let path = solutions.longest;
        let length = path.as_ref().map(Path::len).or_else(|| counts.first()?.number.value);
        match ruling {
            Ok(accepted) => Ok(Judgement { length, path, ..accepted }),
            Err(fault) => Err(Judgement { length, path, ..fault }),
        }
    }
}

/// Judges sound paths, of which there is at least one, and the counts beside them.
fn judge_paths(puzzle: &Puzzle, expect: Expect, paths: &Solutions, counts: &[&Stated]) -> Ruling {
    let fewest = paths.lengths.first().copied().unwrap_or_default();
    let length = paths.lengths.last().copied().unwrap_or_default();
    if let Some(stated) = first_false(counts, |count| paths.lengths.contains(&count)) {
        return Err(wrong_count(stated, &format!("the path has {}", moves(length))));
    }
    let accept = |message| Judgement::new(Verdict::Correct, message);
    if !expect.needs_shortest() {
        return Ok(accept(format!("the path reaches the goal in {}", moves(length))));
    }
    // No path beats the Manhattan distance, so one that meets it needs no other proof.
    let met_bound = || (fewest == puzzle.board.manhattan_to(&puzzle.goal)).then_some(fewest);
    let shortest = puzzle.shortest.or_else(met_bound).ok_or_else(length_unknown)?;
    if fewest < shortest {
        let message =
            format!("the known length, {shortest}, is false: this path has {}", moves(fewest));
        Err(Judgement::new(Verdict::CheckerError, message))
    } else if length > shortest {
        let message = format!("the path has {}, and the shortest has {shortest}", moves(length));
        Err(Judgement { shortest: Some(shortest), ..Judgement::new(Verdict::NotShortest, message) })
    } else {
        let message = format!("a shortest path, of {}", moves(length));
        Ok(Judgement { shortest: Some(shortest), ..accept(message) })
    }
}

/// Judges counts that come without a path.
fn judge_counts(puzzle: &Puzzle, counts: &[&Stated]) -> Ruling {
    let shortest = puzzle.shortest.ok_or_else(length_unknown)?;
    let truth = format!("the shortest path has {}", moves(shortest));
    match first_false(counts, |count| count == shortest) {
        Some(stated) => Err(wrong_count(stated, &truth)),
        None => Ok(Judgement::new(Verdict::Correct, truth)),
    }
}

fn first_false<'a>(counts: &[&'a Stated], is_true: impl Fn(usize) -> bool) -> Option<&'a Stated> {
    counts.iter().copied().find(|stated| !stated.number.value.is_some_and(&is_true))
}

fn wrong_count(Stated { line, number }: &Stated, truth: &str) -> Judgement {
    let message = format!("line {line} gives the count as {}, but {truth}", number.text);
    Judgement::new(Verdict::WrongCount, message)
}

fn length_unknown() -> Judgement {
    Judgement::new(Verdict::CheckerError, "the shortest length could not be established")
}

fn unreadable(text: &str) -> Judgement {
    let message = match text.lines().map(str::trim).find(|line| !line.is_empty()) {
        Some(line) => format!("the output holds no answer; it starts with {}", layout::quote(line)),
        None => "the output is empty".to_owned(),
    };
    Judgement::new(Verdict::Unreadable, message)
}
