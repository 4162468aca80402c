//! A picture that plays a path, and its timing.

use super::Picture;
use crate::Path;

/// How long the first board and the last one stay in view.
pub(super) const OPENING_SECONDS: f64 = 1.0;
pub(super) const CLOSING_SECONDS: f64 = 2.0;

const EASY_SPEED: f64 = 3.0;
const LONGEST_SECONDS: f64 = 60.0;

/// A [`Picture`] that plays a path in a loop. It displays as an animated SVG file, which stays still
/// for a reader who has asked for less motion.
#[derive(Clone, Debug)]
pub struct Animation<'a> {
    pub(super) picture: Picture<'a>,
    path: &'a Path,
    speed: f64,
}

/// One move, as the tile makes it.
#[derive(Clone, Copy)]
pub(super) struct Slide {
    /// The cell where the tile stood at the start, which names it.
    pub(super) tile: usize,
    pub(super) from: usize,
    pub(super) to: usize,
}

impl<'a> Animation<'a> {
    /// The speeds that make sense, in moves a second.
    pub const SPEEDS: std::ops::RangeInclusive<f64> = 0.1..=100_000.0;

    pub(super) fn new(picture: Picture<'a>, path: &'a Path) -> Self {
        Self { picture, path, speed: EASY_SPEED.max(path.len() as f64 / LONGEST_SECONDS) }
    }

    /// The moves a second. Unless it is set, it is three, or enough to finish in a minute.
    pub fn speed(&self) -> f64 {
        self.speed
    }

    /// Sets the moves a second, to the nearest of [`Self::SPEEDS`].
    #[must_use]
    pub fn at_speed(self, speed: f64) -> Self {
        Self { speed: speed.max(*Self::SPEEDS.start()).min(*Self::SPEEDS.end()), ..self }
    }

    pub(super) fn moves(&self) -> usize {
        self.path.len()
    }

    pub(super) fn seconds_for(&self, moves: usize) -> f64 {
        moves as f64 / self.speed
    }

    pub(super) fn slides(&self) -> impl Iterator<Item = Slide> {
        let (shape, mut blank) = (self.picture.board.shape(), self.picture.board.blank());
        let mut tiles: Vec<usize> = (0..shape.cells()).collect();
        self.path.iter().map_while(move |step| {
            let (from, to) = (shape.step(blank, step)?, blank);
            tiles.swap(from, to);
            blank = from;
            Some(Slide { tile: tiles[to], from, to })
        })
    }
}
