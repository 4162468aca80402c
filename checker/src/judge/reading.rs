//! Finds an output's answer, which is the last one that it gives, and judges that.

use std::io::{self, Read};

use super::candidate::{Candidate, Weight};
use super::counts::{Counts, Stated};
use super::paths::{Last, Paths};
use super::replay::Steps;
use super::ruling::{Answer, judge_solvable, judge_unsolvable};
use super::strict::{self, Layout};
use super::track::Track;
use super::{Expect, Judgement, Rules};
use crate::answer::{self, Form, Outline, Statement, quote};
use crate::{Puzzle, Verdict};

/// One output, read to its end.
#[derive(Clone)]
pub(crate) struct Reading<'a> {
    puzzle: &'a Puzzle,
    expect: Expect,
    outline: Outline,
    paths: Paths<'a>,
    counts: Counts,
    claims: Claims,
    /// Followed only under strict rules.
    layout: Option<Layout>,
}

/// What an output last says in words.
#[derive(Clone, Default)]
struct Claims {
    /// The statement and the line that call the board unsolvable.
    unsolvable: Option<(usize, usize)>,
    solvable: bool,
    /// The statement that gives up, and what to say of it.
    gave_up: Option<(usize, String)>,
    /// The line that gives `None` for a path.
    nothing: Option<usize>,
    no_moves: bool,
}

impl<'a> Reading<'a> {
    pub(crate) fn new(puzzle: &'a Puzzle, rules: Rules, output: impl Read) -> io::Result<Self> {
        let (mut claims, mut counts) = (Claims::default(), Counts::default());
        let mut layout = rules.strict.then(|| Layout::new(&puzzle.board));
        let (mut paths, mut at) = (Paths::new(puzzle, rules), 0);
        let outline = answer::read(output, &puzzle.board, |line, statement| {
            at += 1;
            match statement {
                Statement::Board(board) => {
                    paths.boards.board(at, line, board);
                    if let Some(layout) = &mut layout {
                        layout.board(board);
                    }
                }
                Statement::BrokenBoard { reason, close } => {
                    paths.boards.broken(at, line, &reason, close);
                }
                Statement::Moves { path, tiles, place } => {
                    paths.play(at, Steps::Directions(path, rules.notation), place);
                    if !tiles.is_empty() && (place.form != Form::Aside) {
                        paths.play(at, Steps::Tiles(tiles, Some(path)), place);
                    }
                }
                Statement::Tiles { tiles, place } => {
                    paths.play(at, Steps::Tiles(tiles, None), place);
                }
                Statement::Heading(heading) => paths.heading(heading),
                Statement::Count(number) => counts.note_plain(Stated { at, line, number }),
                Statement::Figure(number) => counts.figure = Some(Stated { at, line, number }),
                Statement::Bare(number) => counts.bare = Some(Stated { at, line, number }),
                Statement::Unsolvable => claims.unsolvable = Some((at, line)),
                Statement::Solvable => claims.solvable = true,
                Statement::GaveUp(text) => {
                    // It is the reason for a `No solution` just above.
                    claims.unsolvable.take_if(|&mut (_, claimed)| claimed + 1 == line);
                    claims.gave_up = Some((at, format!("line {line}, {}, gives up", quote(text))));
                }
                Statement::Nothing => claims.nothing = Some(line),
                Statement::NoMoves => claims.no_moves = true,
                Statement::Verbatim(text) => layout.iter_mut().for_each(|layout| layout.text(text)),
            }
        })?;
        Ok(Self { puzzle, expect: rules.expect, outline, paths, counts, claims, layout })
    }

    /// The verdict, if the fewest moves are `shortest`.
    pub(crate) fn judge(mut self, shortest: Option<usize>) -> Judgement {
        let Self { puzzle, expect, outline: Outline { has_colours, .. }, .. } = self;
        let layout = self.layout.take();
        let mut found = if puzzle.is_solvable() {
            judge_solvable(puzzle, shortest, expect, self.answer())
        } else {
            judge_unsolvable(self.answer())
        };
        let checked = match layout.filter(|_| found.verdict.is_correct()) {
            Some(_) if has_colours => Err(strict::inexact("it holds a terminal's escape codes")),
            Some(layout) => layout.check(&puzzle.board, expect, &found),
            None => Ok(()),
        };
        if let Err(fault) = checked {
            found = Judgement { length: found.length, ..fault };
        }
        Judgement { shortest: found.shortest.or(shortest), ..found }
    }

    /// The last firm path or claim of no solution; failing those, the best that the output has.
    fn answer(self) -> Answer {
        let Self { puzzle, expect, outline, paths, counts, claims, .. } = self;
        let broken = paths.boards.broken.clone();
        let (last, count) = (paths.last(), counts.likeliest().cloned());
        let is_after = |at: usize, last: &Last| at > *last.candidate.span.end();
        // Boards that make no path are a search's trace if a bare length is wanted, and follows.
        let is_trace = |last: &Last| {
            last.is_of_boards
                && last.candidate.fault.is_some()
                && expect == Expect::Count
                && count.as_ref().is_some_and(|count| is_after(count.at, last))
        };
        let last = last.filter(|last| !is_trace(last));
        let firm = last.as_ref().filter(|last| {
            let Candidate { weight, fault, .. } = &last.candidate;
            *weight == Weight::Firm || (*weight == Weight::Likely && fault.is_none())
        });
        if let Some((at, line)) = claims.unsolvable {
            let is_withdrawn = counts.plain().is_some_and(|it| {
                it.at > at && it.number.value > Some(0) && expect == Expect::Count
            });
            if !is_withdrawn && firm.is_none_or(|last| is_after(at, last)) {
                return Answer::Unsolvable(line);
            }
        }
        let is_sound = firm.is_some_and(|last| last.candidate.fault.is_none());
        if let Some((at, message)) = claims.gave_up
            && !is_sound
            && firm.is_none_or(|last| is_after(at, last))
            && count.as_ref().is_none_or(|count| {
                count.at < at || expect != Expect::Count || !puzzle.is_solvable()
            })
        {
            return Answer::Missing(Judgement::new(
                Verdict::NoPath,
                format!("{message} without an answer"),
            ));
        }
        let is_empty = outline.has_text && outline.opening.is_none();
        let is_zero = count.as_ref().is_some_and(|count| count.number.value == Some(0));
        let is_echo = |last: &Last| last.candidate.weight == Weight::Slight;
        let is_solved = puzzle.board == puzzle.goal;
        match (last, count) {
            (Some(last), _) if last.candidate.weight == Weight::Firm => path(last, &counts),
            (_, Some(count)) if expect == Expect::Count => Answer::Count(count),
            (Some(last), _) if last.candidate.fault.is_none() => path(last, &counts),
            _ if is_solved && (is_empty || is_zero || claims.no_moves) => {
                Answer::Path(Track::default(), counts.plain().cloned())
            }
            (Some(last), _) if !is_echo(&last) => path(last, &counts),
            _ if let Some(line) = claims.nothing => Answer::Unsolvable(line),
            (Some(last), count)
                if puzzle.is_solvable() && (count.is_some() || outline.after_boards.is_none()) =>
            {
                path(last, &counts)
            }
            (last, Some(count))
                if broken.is_none() && (last.is_none() || counts.plain().is_some()) =>
            {
                Answer::Count(count)
            }
            _ if claims.solvable && broken.is_none() => Answer::Solvable,
            (last, _) => Answer::Missing(unreadable(&outline, broken, last.is_some())),
        }
    }
}

fn path(Last { candidate, other_lengths, .. }: Last, counts: &Counts) -> Answer {
    // A length that stands before the path may be that of an earlier one.
    let is_of_another = |count: &&Stated| {
        count.at < *candidate.span.start()
            && count.number.value.is_some_and(|it| it > 1 && other_lengths.contains(&it))
    };
    let count = counts.plain().filter(|count| !is_of_another(count)).cloned();
    candidate.fault.map_or(Answer::Path(candidate.path, count), Answer::Faulty)
}

fn unreadable(outline: &Outline, broken: Option<String>, has_boards: bool) -> Judgement {
    let message = match (broken, &outline.after_boards, &outline.opening) {
        (Some(message), ..) => message,
        (_, Some(line), _) if has_boards => {
            format!("no answer was found in the output, where a board is followed by {line}")
        }
        (.., Some(line)) => format!("no answer was found in the output, which starts with {line}"),
        _ => "the output is empty".to_owned(),
    };
    Judgement::new(Verdict::Unreadable, message)
}
