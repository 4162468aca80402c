//! All the paths of one output, and which of them is its last.

use board::{Move, MoveNotation};

use super::Rules;
use super::board_trail::BoardTrail;
use super::candidate::{Candidate, Weight};
use super::move_trail::MoveTrail;
use super::replay::Steps;
use crate::Puzzle;
use crate::answer::{Form, Label, Place};

/// The forms of moves, and after them directions that each have a tile's number beside them.
const TRAILS: usize = Form::TileStep as usize + 2;
const NAMED: usize = TRAILS - 1;

#[derive(Clone)]
pub(super) struct Paths<'a> {
    puzzle: &'a Puzzle,
    notation: MoveNotation,
    pub(super) boards: BoardTrail<'a>,
    moves: [Option<Box<MoveTrail>>; TRAILS],
    /// The last heading, which a trail that starts under it must know.
    heading: Option<Label>,
}

/// The path that an output ends with, in any notation.
pub(super) struct Last {
    pub(super) candidate: Candidate,
    pub(super) is_of_boards: bool,
    /// The lengths of paths before it.
    pub(super) other_lengths: Vec<usize>,
}

impl<'a> Paths<'a> {
    pub(super) fn new(puzzle: &'a Puzzle, Rules { notation, strict, .. }: Rules) -> Self {
        let boards = BoardTrail::new(puzzle, strict);
        Self { puzzle, notation, boards, moves: Default::default(), heading: None }
    }

    pub(super) fn heading(&mut self, heading: Label) {
        self.boards.headings.note(heading);
        self.moves.iter_mut().flatten().for_each(|trail| trail.headings.note(heading));
        self.heading = Some(heading);
    }

    /// Notes `steps`, which are statement number `at`.
    pub(super) fn play(&mut self, at: usize, steps: Steps, place: Place) {
        let is_named = matches!(steps, Steps::Tiles(_, Some(_)));
        let trail = self.moves[if is_named { NAMED } else { place.form as usize }]
            .get_or_insert_with(|| {
                let mut trail =
                    MoveTrail::new(self.puzzle, if is_named { Form::Listed } else { place.form });
                self.heading.into_iter().for_each(|heading| trail.headings.note(heading));
                Box::new(trail)
            });
        trail.play(self.puzzle, at, steps, place);
    }

    pub(super) fn last(self) -> Option<Last> {
        let replaced = self.moves[..=Form::Narrated as usize]
            .iter()
            .flatten()
            .filter_map(|trail| trail.replaced_length);
        let mut other_lengths: Vec<_> = replaced.chain(self.boards.replaced_length()).collect();
        let mut moves = self.moves.map(|trail| trail?.finish(self.puzzle, self.notation));
        if let Some(named) = moves[NAMED].take() {
            name_tiles(moves.iter_mut().flatten(), named);
        }
        let boards = self.boards.finish();
        // One number above a board is its size or its step, even if that tile would solve it.
        moves[Form::TileStep as usize].take_if(|tiles| {
            tiles.weight < Weight::Firm
                && boards.as_ref().is_some_and(|it| tiles.span.end() < it.span.end())
        });
        let firm = moves.iter().flatten().chain(&boards).filter(|it| it.weight == Weight::Firm);
        other_lengths.extend(firm.map(|candidate| candidate.path.len()));
        let chain = boards.as_ref().filter(|boards| boards.weight == Weight::Firm);
        let moves = moves.into_iter().flatten().filter(|moves| {
            moves.weight > Weight::Slight && chain.is_none_or(|chain| !describes(moves, chain))
        });
        let moves: Vec<_> = moves.map(|candidate| (candidate, false)).collect();
        let rank = |(candidate, _): &(Candidate, bool)| {
            let is_sound_guess = candidate.weight == Weight::Likely && candidate.fault.is_none();
            (candidate.weight, is_sound_guess, *candidate.span.end())
        };
        let all = moves.into_iter().chain(boards.map(|candidate| (candidate, true)));
        let (candidate, is_of_boards) = all.max_by_key(rank)?;
        Some(Last { candidate, is_of_boards, other_lengths })
    }
}

/// Reads directions as those of the tiles `named` beside them, if replay bears that out. The
/// numbers may also be those of the steps.
fn name_tiles<'a>(mut candidates: impl Iterator<Item = &'a mut Candidate>, named: Candidate) {
    if let Some(bare) =
        candidates.find(|bare| bare.span.end() == named.span.end() && bare.fault.is_some())
        && (named.path.len() > 1 || (named.fault.is_none() && bare.span == named.span))
        && (named.span.start() <= bare.span.start() || named.fault.is_none())
    {
        *bare = Candidate { weight: bare.weight.max(Weight::Likely), ..named };
    }
}

/// Whether `moves` only describe a path of `boards`: as their captions, or by the tiles' directions.
fn describes(moves: &Candidate, boards: &Candidate) -> bool {
    let paths = moves.path.moves().zip(boards.path.moves());
    moves.span.start() < boards.span.end()
        || (boards.fault.is_none()
            && paths
                .is_some_and(|(moves, boards)| moves.iter().map(Move::opposite).eq(boards.iter())))
}
