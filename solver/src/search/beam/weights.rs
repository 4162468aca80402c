//! The formulas behind the tables of [`Tangle`](super::tangle::Tangle).
//!
//! Their weights were fitted on random boards, so that the ancestors of a beam's winning node rank
//! high among the other nodes of their depth.

/// Rows and columns.
pub(super) type Offset = (i32, i32);

pub(super) struct Weights {
    lin: f32,
    sq: f32,
    sq_f: f32,
    ast: f32,
    ast_f: f32,
    ast_e: f32,
    us: f32,
    u2s: f32,
    u8s: f32,
    up: f32,
    u8p: f32,
    kept: f32,
    dr: f32,
    cl: f32,
    pub(super) b_f: f32,
    att: f32,
    ast_c: f32,
    u4: f32,
}

impl Weights {
    pub(super) fn new() -> Self {
        Self {
            lin: 0.1,
            sq: 0.575,
            sq_f: 0.1,
            ast: -0.5,
            ast_f: 0.4,
            ast_e: 0.35,
            us: -2.4,
            u2s: 1.35,
            u8s: 1.5,
            up: 2.34,
            u8p: -0.95,
            kept: -0.25,
            dr: 0.19,
            cl: 0.19,
            b_f: -0.8,
            att: 0.,
            ast_c: 0.,
            u4: 0.,
        }
    }

    pub(super) fn tile(&self, (rows, cols): Offset, remoteness: f32, walls: f32) -> f32 {
        if (rows, cols) == (0, 0) {
            return 0.0;
        }
        let squared = (rows * rows + cols * cols) as f32;
        self.lin * (rows.abs() + cols.abs()) as f32
            + (self.sq + self.sq_f * remoteness) * squared
            + self.ast
            + self.ast_f * remoteness
            + self.ast_e * walls
            + self.ast_c * remoteness * remoteness * remoteness
    }

    pub(super) fn pair(&self, now: Offset, at_home: Offset) -> f32 {
        let lengths = ((dot(now, now) * dot(at_home, at_home)) as f32).sqrt();
        if lengths == 0.0 {
            return 0.0;
        }
        let turn = (1.0 - dot(now, at_home) as f32 / lengths) / 2.0;
        let turn2 = turn * turn;
        let turn8 = turn2 * turn2 * turn2 * turn2;
        let kept = if now == at_home && dot(now, now) == 1 { self.kept } else { 0.0 };
        (self.us * turn + self.u2s * turn2 + self.u8s * turn8) / lengths.sqrt()
            + (self.up * turn + self.u8p * turn8 + self.u4 * turn2) / lengths
            + kept
    }

    pub(super) fn blank(&self, from_blank: Offset, way_home: Offset) -> f32 {
        let (apart, astray) = (dot(from_blank, from_blank) as f32, dot(way_home, way_home) as f32);
        if apart == 0.0 || astray == 0.0 {
            return 0.0;
        }
        dot(from_blank, way_home) as f32 / apart * (self.dr + self.cl / astray.sqrt())
            + self.att / apart.sqrt()
    }
}

fn dot(a: Offset, b: Offset) -> i32 {
    a.0 * b.0 + a.1 * b.1
}
