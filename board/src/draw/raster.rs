//! Pictures as pixels, in a fixed palette that has room for smooth edges.

use super::Picture;
use super::digits::{self, Point};
use super::style::{self, BANDS, Colour, GAP, INK, PITCH, RIM, TILE_RADIUS, TRAY, TRAY_RADIUS};

/// The shades from the tray to a tile's colour, and again from that to the ink.
const SHADES: usize = 8;
const SHADES_A_BAND: usize = 2 * SHADES + 1;
const TRAY_PIXEL: u8 = 0;
pub(super) const CLEAR_PIXEL: u8 = (BANDS.len() * SHADES_A_BAND) as u8;

/// Red, green and blue for each value of a pixel.
pub(super) fn palette() -> Vec<u8> {
    let mix = |from: Colour, to: Colour, shade: usize| {
        from.rgb().into_iter().zip(to.rgb()).map(move |(from, to)| {
            ((usize::from(from) * (SHADES - shade) + usize::from(to) * shade) / SHADES) as u8
        })
    };
    let shades = BANDS.into_iter().flat_map(|band| {
        let edge = (0..SHADES).flat_map(move |shade| mix(TRAY, band, shade));
        edge.chain((0..=SHADES).flat_map(move |shade| mix(band, INK, shade)))
    });
    shades.chain(TRAY.rgb()).collect()
}

/// A tray on which tiles are painted and wiped. A place is the top left pixel of a cell.
pub(super) struct Canvas<'a> {
    picture: &'a Picture<'a>,
    pub(super) width: usize,
    pub(super) pixels: Vec<u8>,
    /// Each tile's pixels by the cell where it starts, drawn when it is first needed.
    sprites: Vec<Vec<u8>>,
    /// How much ink each digit leaves on each pixel of a cell, when it stands in the middle.
    digit_shades: [Vec<u8>; 10],
}

impl<'a> Canvas<'a> {
    pub(super) fn size(picture: &Picture) -> (usize, usize) {
        let length = |cells| cells * picture.tile_pixels + 2 * picture.pixels(RIM);
        (length(picture.board.shape().cols()), length(picture.board.shape().rows()))
    }

    /// The canvas that shows `picture`.
    pub(super) fn new(picture: &'a Picture<'a>) -> Self {
        let (width, height) = Self::size(picture);
        let radius = picture.pixels(TRAY_RADIUS) as f32;
        let pixels = centres(width, height).map(|point| {
            let depth = depth_in_rounded_box(point, (width as f32, height as f32), radius);
            if depth > 0.0 { TRAY_PIXEL } else { CLEAR_PIXEL }
        });
        let cells = picture.board.shape().cells();
        let mut canvas = Self {
            picture,
            width,
            pixels: pixels.collect(),
            sprites: vec![Vec::new(); cells],
            digit_shades: std::array::from_fn(|digit| digit_shades(picture, digit)),
        };
        for cell in (0..cells).filter(|&cell| cell != picture.board.blank()) {
            canvas.paint(cell, canvas.place(cell));
        }
        canvas
    }

    pub(super) fn side(&self) -> usize {
        self.picture.tile_pixels
    }

    pub(super) fn place(&self, cell: usize) -> (usize, usize) {
        let (row, col) = self.picture.board.shape().row_col(cell);
        let rim = self.picture.pixels(RIM);
        (rim + col * self.side(), rim + row * self.side())
    }

    /// Paints the tile that starts in the cell `tile`.
    pub(super) fn paint(&mut self, tile: usize, (x, y): (usize, usize)) {
        if self.sprites[tile].is_empty() {
            self.sprites[tile] = self.sprite(tile);
        }
        for (row, line) in self.sprites[tile].chunks(self.side()).enumerate() {
            self.pixels[(y + row) * self.width + x..][..line.len()].copy_from_slice(line);
        }
    }

    pub(super) fn wipe(&mut self, cell: usize) {
        let ((x, y), side) = (self.place(cell), self.side());
        for row in y..y + side {
            self.pixels[row * self.width + x..][..side].fill(TRAY_PIXEL);
        }
    }

    fn sprite(&self, cell: usize) -> Vec<u8> {
        let (picture, side) = (self.picture, self.side());
        let scale = side as f32 / PITCH as f32;
        let (gap, radius) = (GAP as f32 * scale, TILE_RADIUS as f32 * scale);
        let face = side as f32 - 2.0 * gap;
        let label = picture.board.tiles()[cell].to_string();
        let advance = (font_pixels(picture) * 0.58).round() as isize;
        let band = style::band(picture.board.shape(), picture.homes[cell] as usize);

        let pixel = |(index, (x, y)): (usize, Point)| {
            let digits = (0..).zip(label.bytes()).filter_map(|(place, digit)| {
                let shift = (2 * place + 1 - label.len() as isize) * advance / 2;
                let col = (index % side).checked_add_signed(-shift).filter(|&col| col < side)?;
                Some(self.digit_shades[usize::from(digit - b'0')][index / side * side + col])
            });
            let edge = shade(depth_in_rounded_box((x - gap, y - gap), (face, face), radius));
            match edge + digits.max().unwrap_or(0) {
                0 => TRAY_PIXEL,
                shade => (band * SHADES_A_BAND) as u8 + shade,
            }
        };
        centres(side, side).enumerate().map(pixel).collect()
    }
}

fn font_pixels(picture: &Picture) -> f32 {
    (style::font_size(picture.board.shape()) * picture.tile_pixels) as f32 / PITCH as f32
}

fn digit_shades(picture: &Picture, digit: usize) -> Vec<u8> {
    let (side, font) = (picture.tile_pixels, font_pixels(picture));
    let (scale, pen_radius) = (font * 0.62 / digits::HEIGHT, font * 0.058);
    let middle = side as f32 / 2.0;
    let trace = digits::trace(digit);
    let shade_at = |(x, y): Point| {
        let x = (x - middle) / scale + digits::WIDTH / 2.0;
        let y = (y - middle) / scale + digits::HEIGHT / 2.0;
        let squares = trace.iter().map(|dot| (dot.0 - x).powi(2) + (dot.1 - y).powi(2));
        shade(pen_radius - squares.fold(f32::MAX, f32::min).sqrt() * scale)
    };
    centres(side, side).map(shade_at).collect()
}

/// The middle of each pixel, row by row.
fn centres(width: usize, height: usize) -> impl Iterator<Item = Point> {
    (0..height).flat_map(move |y| (0..width).map(move |x| (x as f32 + 0.5, y as f32 + 0.5)))
}

/// How much of a pixel a figure covers, when the pixel's middle lies `depth` inside it.
fn shade(depth: f32) -> u8 {
    ((depth + 0.5).clamp(0.0, 1.0) * SHADES as f32).round() as u8
}

/// How far a point lies inside a box at the origin, up to the radius of its corners.
fn depth_in_rounded_box((x, y): Point, (width, height): Point, radius: f32) -> f32 {
    let beyond = |at: f32, length: f32| (radius - at.min(length - at)).max(0.0);
    radius - (beyond(x, width).powi(2) + beyond(y, height).powi(2)).sqrt()
}
