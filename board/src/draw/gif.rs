//! Animations as GIF. Each frame holds only the pixels that change.

use gif::{Encoder, Frame, Repeat};

use super::Animation;
use super::animation::{CLOSING_SECONDS, OPENING_SECONDS, Slide};
use super::digits::between;
use super::raster::{CLEAR_PIXEL, Canvas, palette};

/// Browsers slow down a GIF whose frames are much shorter.
const FRAME_SECONDS: f64 = 0.03;
const MOST_FRAMES_A_MOVE: usize = 12;

/// Why there is no GIF.
#[derive(Debug, thiserror::Error)]
pub enum GifError {
    /// A side is too long for the format.
    #[error("a GIF has at most {} pixels a side", u16::MAX)]
    TooLarge,
    /// The encoder failed.
    #[error("cannot encode the GIF: {0}")]
    Encoding(#[from] gif::EncodingError),
}

impl Animation<'_> {
    /// The bytes of a GIF file. With no moves to play, it is a still picture.
    ///
    /// # Errors
    /// When the picture is too large for the format.
    pub fn to_gif(&self) -> Result<Vec<u8>, GifError> {
        let (width, height) = Canvas::size(&self.picture);
        let (Ok(width), Ok(height)) = (u16::try_from(width), u16::try_from(height)) else {
            return Err(GifError::TooLarge);
        };
        let mut encoder = Encoder::new(Vec::new(), width, height, &palette())?;
        encoder.set_repeat(Repeat::Infinite)?;
        let mut film = Film::new(Canvas::new(&self.picture));
        encoder.write_frame(&film.shoot(OPENING_SECONDS))?;

        let (moves, seconds) = (self.moves(), self.seconds_for(self.moves()));
        let frames = ((seconds / FRAME_SECONDS).ceil() as usize).min(moves * MOST_FRAMES_A_MOVE);
        let mut slides = self.slides().enumerate().peekable();
        for frame in 1..=frames {
            let (made, part) = (frame * moves / frames, frame * moves % frames);
            while let Some((_, slide)) = slides.next_if(|&(index, _)| index < made) {
                film.show(slide, 1.0);
            }
            if let Some(&(_, slide)) = slides.peek() {
                film.show(slide, ease(part as f32 / frames as f32));
            }
            let stay = if frame == frames { CLOSING_SECONDS } else { seconds / frames as f64 };
            encoder.write_frame(&film.shoot(stay))?;
        }
        Ok(encoder.into_inner()?)
    }
}

fn ease(share: f32) -> f32 {
    share * share * (3.0 - 2.0 * share)
}

/// A canvas, and what has changed on it since the last frame.
struct Film<'a> {
    canvas: Canvas<'a>,
    shown: Vec<u8>,
    /// The top left pixel of the changes, and the pixel past their bottom right.
    changed: Option<((usize, usize), (usize, usize))>,
}

impl<'a> Film<'a> {
    fn new(canvas: Canvas<'a>) -> Self {
        let whole = ((0, 0), (canvas.width, canvas.pixels.len() / canvas.width));
        Self { shown: vec![CLEAR_PIXEL; canvas.pixels.len()], changed: Some(whole), canvas }
    }

    /// Paints a tile `share` of the way through its slide.
    fn show(&mut self, slide: Slide, share: f32) {
        let [from, to] = [slide.from, slide.to].map(|cell| {
            self.canvas.wipe(cell);
            let ((x, y), length) = (self.canvas.place(cell), self.canvas.side());
            let (low, high) = self.changed.get_or_insert(((x, y), (x, y)));
            *low = (low.0.min(x), low.1.min(y));
            *high = (high.0.max(x + length), high.1.max(y + length));
            (x as f32, y as f32)
        });
        let (x, y) = between(from, to, share);
        self.canvas.paint(slide.tile, (x.round() as usize, y.round() as usize));
    }

    fn shoot(&mut self, seconds: f64) -> Frame<'static> {
        let ((left, top), (right, bottom)) = self.changed.take().unwrap_or(((0, 0), (1, 1)));
        let mut buffer = Vec::with_capacity((right - left) * (bottom - top));
        for row in top..bottom {
            let line = row * self.canvas.width + left..row * self.canvas.width + right;
            let (now, before) = (&self.canvas.pixels[line.clone()], &mut self.shown[line]);
            let pairs = now.iter().zip(&*before);
            buffer.extend(pairs.map(|(&now, &was)| if now == was { CLEAR_PIXEL } else { now }));
            before.copy_from_slice(now);
        }
        Frame {
            left: left as u16,
            top: top as u16,
            width: (right - left) as u16,
            height: (bottom - top) as u16,
            delay: (seconds * 100.0).round().max(2.0) as u16,
            dispose: gif::DisposalMethod::Keep,
            transparent: Some(CLEAR_PIXEL),
            buffer: buffer.into(),
            ..Frame::default()
        }
    }
}
