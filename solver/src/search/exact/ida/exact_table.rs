//! Solving without search, on a board so small that one pattern holds every tile and is exact.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use board::{Move, Path};

use crate::heuristic::patterns::{Part, Patterns};
use crate::problem::Problem;

/// Moves as [`Path::unpack`] takes them.
type Packed = u64;
const NO_MOVES: Packed = 1;

/// More than the moves that any board of up to nine cells needs.
const MAX_MOVES: usize = 48;

/// For fewer boards than this, remembering solutions costs more than it saves. On a million 3x3
/// boards, it saves the whole command three tenths of its time.
const BOARDS_BEFORE_MEMORY: u64 = 4000;

pub(super) struct ExactTable {
    part: Part,
    orders: usize,
    /// By the cell of the blank, each legal move and the cell that it leads to.
    steps: Vec<Vec<(Move, usize)>>,
    /// By blank and order, the solutions met so far, or 0. Paths soon merge, so in a batch most boards are
    /// a move or two from one of these.
    known: OnceLock<Vec<AtomicU64>>,
    boards_before: AtomicU64,
}

impl ExactTable {
    pub(super) fn new(patterns: &Patterns) -> Option<Self> {
        let [part] = patterns.parts().collect::<Vec<_>>()[..] else { return None };
        let (shape, orders) = (patterns.shape, part.orders());
        let steps = (0..shape.cells()).map(|cell| shape.steps(cell).collect()).collect();
        Some(Self {
            part: part.clone(),
            orders,
            steps,
            known: OnceLock::new(),
            boards_before: 0.into(),
        })
    }

    /// The memory of solutions, which is empty until it pays.
    fn known(&self) -> &[AtomicU64] {
        if self.known.get().is_none()
            && self.boards_before.fetch_add(1, Relaxed) < BOARDS_BEFORE_MEMORY
        {
            return &[];
        }
        let states = self.steps.len() * self.orders / 2;
        self.known.get_or_init(|| (0..states).map(|_| 0.into()).collect())
    }

    /// Takes the first move that leads nearer, again and again.
    pub(super) fn solve(&self, problem: &Problem) -> Path {
        let known = self.known();
        let (mut trail, mut len) = ([(0, Move::Down); MAX_MOVES], 0);
        let mut rest = crate::cpu::with_bit_instructions(
            #[inline(always)]
            || {
                let (slider, mut at) = (self.part.slider(), self.part.locate(problem));
                let (mut before, mut blank) = (problem.blank, problem.blank);
                'walk: loop {
                    // Orders 2n and 2n + 1 differ by one exchange, so only one of them is solvable.
                    let state = blank * (self.orders / 2) + usize::from(at.order() / 2);
                    if let Some(rest @ NO_MOVES..) = known.get(state).map(|rest| rest.load(Relaxed))
                    {
                        return rest;
                    }
                    for &(step, next) in self.steps[blank].iter().filter(|step| step.1 != before) {
                        let probe = slider.slide(at, next, blank);
                        if !probe.is_farther() {
                            (trail[len], len) = ((state as u32, step), len + 1);
                            (at, before, blank) = (probe.placement(false), blank, next);
                            continue 'walk;
                        }
                    }
                    return NO_MOVES;
                }
            },
        );
        let mut trail = &trail[..len];
        while let [earlier @ .., (state, step)] = trail
            && rest.leading_zeros() >= 2
        {
            (trail, rest) = (earlier, rest << 2 | *step as Packed);
            known.get(*state as usize).inspect(|slot| slot.store(rest, Relaxed));
        }
        match trail {
            [] => Path::unpack(rest),
            _ => trail.iter().map(|&(_, step)| step).chain(Path::unpack(rest).iter()).collect(),
        }
    }
}
