//! One row of the comparison.

use std::fmt;
use std::num::NonZeroUsize;

use board::Board;

use crate::trace::{Search, Settings, Weight};
use crate::{Algorithm, Answer, Effort, Engine, Heuristic, Options, OptionsError};

/// An algorithm, with its heuristic and its weight if it takes them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Entrant {
    /// The search.
    pub algorithm: AnyAlgorithm,
    /// The estimate that guides it.
    pub heuristic: Option<Heuristic>,
    /// What the textbook's A* multiplies the estimate by.
    pub weight: Option<Weight>,
}

/// A search of `solve`, or of `trace`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum AnyAlgorithm {
    /// One that the engine solves with.
    Engine(Algorithm),
    /// One that runs as a course teaches it.
    Textbook(Search),
}

/// What each entrant made of one board.
pub type Trial = Vec<(Entrant, Answer)>;

impl AnyAlgorithm {
    /// The name that the command and JSON use.
    pub fn name(self) -> &'static str {
        match self {
            Self::Engine(algorithm) => algorithm.name(),
            Self::Textbook(search) => search.name(),
        }
    }
}

impl Entrant {
    /// Every pairing of the engine's. `auto` is left out, as it only picks among them.
    pub const ALL: [Self; 10] = [
        Self::engine(Algorithm::Astar, Some(Heuristic::Hamming)),
        Self::engine(Algorithm::Astar, Some(Heuristic::Manhattan)),
        Self::engine(Algorithm::Astar, Some(Heuristic::LinearConflict)),
        Self::engine(Algorithm::Ida, Some(Heuristic::Hamming)),
        Self::engine(Algorithm::Ida, Some(Heuristic::Manhattan)),
        Self::engine(Algorithm::Ida, Some(Heuristic::LinearConflict)),
        Self::engine(Algorithm::Ida, Some(Heuristic::Patterns)),
        Self::engine(Algorithm::Bidirectional, None),
        Self::engine(Algorithm::Beam, None),
        Self::engine(Algorithm::Reduce, None),
    ];

    const fn engine(algorithm: Algorithm, heuristic: Option<Heuristic>) -> Self {
        Self { algorithm: AnyAlgorithm::Engine(algorithm), heuristic, weight: None }
    }

    /// A textbook search under each heuristic that needs no tables, if it takes any.
    pub fn textbook(search: Search, weight: Option<Weight>) -> impl Iterator<Item = Self> {
        use Heuristic::{Hamming, LinearConflict, Manhattan};
        let algorithm = AnyAlgorithm::Textbook(search);
        let heuristics = [None, Some(Hamming), Some(Manhattan), Some(LinearConflict)].into_iter();
        let suitable = heuristics.filter(move |it| it.is_some() == search.is_informed());
        suitable.map(move |heuristic| Self { algorithm, heuristic, weight })
    }

    /// The algorithm's name, with its weight if it has one.
    pub(super) fn label(self) -> String {
        let name = self.algorithm.name();
        self.weight.map_or(name.to_owned(), |weight| format!("{name} w={weight}"))
    }

    /// Solves `board` under the goal and the limits of `options`. So that runs are comparable, each
    /// has one thread and builds its own tables.
    ///
    /// # Errors
    /// When the goal is a board of another shape.
    pub fn run(self, board: &Board, options: &Options) -> Result<Answer, OptionsError> {
        let threads = Some(NonZeroUsize::MIN);
        let options = Options { heuristic: self.heuristic, threads, ..options.clone() };
        match self.algorithm {
            // At any other effort, a beam would go on widening until the time limit.
            AnyAlgorithm::Engine(algorithm @ (Algorithm::Beam | Algorithm::Reduce)) => {
                crate::solve(board, &Options { algorithm, effort: Effort::Fast, ..options })
            }
            AnyAlgorithm::Engine(algorithm) => {
                crate::solve(board, &Options { algorithm, effort: Effort::Optimal, ..options })
            }
            AnyAlgorithm::Textbook(search) => {
                let (weight, most_expanded) = (self.weight.unwrap_or(Weight::ONE), u64::MAX);
                let settings =
                    Settings { search, weight, steps: 0, most_expanded, ..Settings::default() };
                Ok(Engine::new(options).trace(board, &settings)?.answer)
            }
        }
    }
}

impl fmt::Display for Entrant {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.label())?;
        self.heuristic.map_or(Ok(()), |heuristic| write!(f, ", {heuristic}"))
    }
}
