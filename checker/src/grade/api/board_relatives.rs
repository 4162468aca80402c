//! What `neighbors()` and `twin()` must return, and how the boards that they make must behave.

use board::Board;
use serde_json::Value;

use super::board_checks::{Checked, Subject, require};
use super::evidence::brief;
use super::protocol::{Handle, shown};
use super::wrong;
use crate::diagnosis::models;
use crate::grade::fault::Fault;
use crate::grade::{Mistake, rearrange};

/// How many generations of neighbors or twins are followed, as at Princeton.
const GENERATIONS: usize = 13;

/// A way in which one board makes others.
#[derive(Clone, Copy)]
pub(super) enum Kin {
    Neighbor,
    Twin,
}

/// An object that another made, and the board that it stands for if that can be told.
type Relative = (Handle, Option<Board>);

impl Subject<'_, '_> {
    /// What `handle`, which stands for `board`, gives as its neighbors or its twin.
    pub(super) fn relatives(
        &mut self,
        kin: Kin,
        handle: Handle,
        board: &Board,
    ) -> Result<Vec<Relative>, Fault> {
        let shape = board.shape();
        let (handles, likely): (_, Vec<_>) = match kin {
            Kin::Neighbor => (
                self.calls.get(handle, "neighbors")?,
                board.neighbors().chain(models::wrapped_neighbors(board)).collect(),
            ),
            Kin::Twin if self.sight.reads(shape) => {
                (vec![self.calls.get(handle, "twin")?], Vec::new())
            }
            Kin::Twin => {
                (vec![self.calls.get(handle, "twin")?], rearrange::exchanges(board).collect())
            }
        };
        let identified =
            |it| Ok((it, self.sight.identify(self.calls, it, shape, likely.iter().cloned())?));
        handles.into_iter().map(identified).collect()
    }

    /// Finding a twin that cannot be read takes a call for every pair of cells.
    pub(super) fn can_follow(&self, kin: Kin) -> bool {
        let shape = self.board.shape();
        matches!(kin, Kin::Neighbor) || self.sight.reads(shape) || shape.rows() <= 3
    }

    /// Checks the neighbors, and theirs to `depth` more levels.
    pub(super) fn neighbors(&mut self, depth: usize) -> Checked {
        self.neighbors_of(self.handle, self.board, depth)
    }

    fn neighbors_of(&mut self, handle: Handle, board: &Board, depth: usize) -> Checked {
        let right: Vec<Board> = board.neighbors().collect();
        let what = if handle == self.handle {
            "neighbors()".to_owned()
        } else {
            format!("neighbors() of the neighbor {}", brief(board))
        };
        let mut found: Vec<(Handle, Board)> = Vec::new();
        for (next, next_board) in self.relatives(Kin::Neighbor, handle, board)? {
            let next_board = next_board
                .ok_or_else(|| wrong(format!("{what} holds a board that is not one move away")))?;
            let wraps = models::wrapped_neighbors(board).contains(&next_board);
            require(right.contains(&next_board), wraps.then_some(Mistake::NeighborsWrap), || {
                format!("{what} holds {}, which is not one move away", brief(&next_board))
            })?;
            let is_new = found.iter().all(|(_, it)| *it != next_board);
            require(is_new, None, || format!("{what} holds {} twice", brief(&next_board)))?;
            found.push((next, next_board));
        }
        if let Some(missing) = right.iter().find(|&board| found.iter().all(|(_, it)| it != board)) {
            return Err(wrong(format!("{what} lacks {}", brief(missing))).into());
        }
        let Some(depth) = depth.checked_sub(1) else { return Ok(()) };
        found.iter().try_for_each(|(next, board)| self.neighbors_of(*next, board, depth))
    }

    pub(super) fn twin(&mut self) -> Checked {
        if !self.can_follow(Kin::Twin) {
            return Ok(());
        }
        let twin = self.relatives(Kin::Twin, self.handle, self.board)?.remove(0).1;
        let twin =
            twin.ok_or_else(|| wrong("twin() is not this board with two tiles exchanged"))?;
        let is_exchange = twin.exchanges_to(self.board) == 1;
        let is_right = is_exchange && twin.blank() == self.board.blank();
        require(is_right, is_exchange.then_some(Mistake::TwinMovesBlank), || {
            format!("twin() is {}, but must exchange two tiles and leave the blank", brief(&twin))
        })
    }

    /// Checks that relatives, for many generations, answer `methods` as new boards with the same
    /// tiles do. A method that is wrong on every board is left to its own tests.
    pub(super) fn relatives_agree(&mut self, kin: Kin, methods: &[&str]) -> Checked {
        if !self.can_follow(kin) {
            return Ok(());
        }
        let noun = match kin {
            Kin::Neighbor => "neighbor",
            Kin::Twin => "twin",
        };
        let (mut handle, mut board) = (self.handle, self.board.clone());
        for generation in 0..GENERATIONS {
            let relatives = self.relatives(kin, handle, &board)?.into_iter();
            let mut known: Vec<_> =
                relatives.filter_map(|(it, board)| Some((it, board?))).collect();
            for (relative, tiles) in &known {
                let what = format!("the {noun} {} of {}", brief(tiles), brief(&board));
                self.agrees(&what, *relative, tiles, methods)?;
            }
            require(!known.is_empty(), None, || format!("{} has no {noun}", brief(&board)))?;
            // The goal has few neighbors, so this both returns to it and wanders off.
            (handle, board) = known.swap_remove(generation * generation / 2 % known.len());
        }
        self.keeps_tiles()
    }

    fn agrees(&mut self, what: &str, relative: Handle, tiles: &Board, methods: &[&str]) -> Checked {
        let new = self.calls.board(tiles)?;
        for &method in methods {
            let argument = if method == "equals" {
                format!(" {}", self.calls.board(tiles)?)
            } else {
                String::new()
            };
            let mut answer = |on| {
                let request = format!("call {on} {method}{argument}");
                self.calls.try_ask::<Value>(&format!("{method}()"), &request)
            };
            let Ok(right) = answer(new)? else { continue };
            let got = answer(relative)?.map_err(|it| it.crash(&format!("{method}() of {what}")))?;
            require(got == right, None, || {
                let (got, right) = (shown(&got), shown(&right));
                format!(
                    "{method}() of {what} is {got}, but a new Board with those tiles gives \
                     {right}. Exchange the tiles before the Board is made, so that every value \
                     that it stores fits its tiles"
                )
            })?;
        }
        Ok(())
    }
}
