//! The ten digits as pen strokes, so that a GIF needs no font and is the same on every machine.

use Stroke::{Arc, Line};

/// A digit's strokes fit this width and [`HEIGHT`], with y downward.
pub(super) const WIDTH: f32 = 60.0;
pub(super) const HEIGHT: f32 = 100.0;

pub(super) type Point = (f32, f32);

enum Stroke {
    Line(Point, Point),
    /// Part of an ellipse: its centre, its radii, and its first and last angles in degrees,
    /// anticlockwise from the right.
    Arc(Point, Point, i16, i16),
}

#[rustfmt::skip]
const DIGITS: [&[Stroke]; 10] = [
    &[Arc((30., 38.), (28., 38.), 0, 180), Line((2., 38.), (2., 62.)),
      Arc((30., 62.), (28., 38.), 180, 360), Line((58., 62.), (58., 38.))],
    &[Line((12., 18.), (38., 0.)), Line((38., 0.), (38., 100.))],
    &[Arc((30., 27.), (27., 27.), 165, -35), Line((52., 42.5), (3., 100.)),
      Line((3., 100.), (58., 100.))],
    &[Arc((29., 24.), (25., 24.), 155, -90), Line((23., 48.), (29., 48.)),
      Arc((29., 74.), (28., 26.), 90, -155)],
    &[Line((46., 100.), (46., 0.)), Line((46., 0.), (-2., 73.)), Line((-2., 73.), (62., 73.))],
    &[Line((54., 0.), (10., 0.)), Line((10., 0.), (6.8, 47.4)),
      Arc((29., 68.), (29., 32.), 140, -150)],
    &[Arc((35., 55.), (32., 55.), 58, 180), Line((3., 55.), (3., 70.)),
      Arc((31., 70.), (28., 30.), 0, 360)],
    &[Line((2., 0.), (58., 0.)), Line((58., 0.), (20., 100.))],
    &[Arc((30., 23.), (24., 23.), 0, 360), Arc((30., 73.), (28., 27.), 0, 360)],
    &[Arc((25., 45.), (32., 55.), 238, 360), Line((57., 45.), (57., 30.)),
      Arc((29., 30.), (28., 30.), 0, 360)],
];

/// Points along the middle of the pen's trace, so close that round dots on them make a smooth line.
pub(super) fn trace(digit: usize) -> Vec<Point> {
    const POINTS: u8 = 64;
    let shares = (0..=POINTS).map(|point| f32::from(point) / f32::from(POINTS));
    let strokes = DIGITS[digit].iter();
    strokes.flat_map(|stroke| shares.clone().map(|share| stroke.at(share))).collect()
}

/// The point that is `share` of the way from `from` to `to`.
pub(super) fn between(from: Point, to: Point, share: f32) -> Point {
    (from.0 + (to.0 - from.0) * share, from.1 + (to.1 - from.1) * share)
}

impl Stroke {
    fn at(&self, share: f32) -> Point {
        match *self {
            Line(from, to) => between(from, to, share),
            Arc(centre, radii, first, last) => {
                let angle = (f32::from(first) + f32::from(last - first) * share).to_radians();
                (centre.0 + radii.0 * angle.cos(), centre.1 - radii.1 * angle.sin())
            }
        }
    }
}
