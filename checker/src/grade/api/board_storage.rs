//! How a `Board` must keep its tiles: unchanged, and in little room.

use board::Board;
use serde_json::Value;

use super::board_checks::{Checked, Subject, require};
use super::board_relatives::Kin;
use super::evidence::Difference;
use super::protocol::{self, Handle};
use super::wrong;
use crate::Verdict;
use crate::grade::fault::Fault;
use crate::grade::{Mistake, rearrange};

/// What a board says of itself: some methods, each with its result unless it threw.
type Portrait = Vec<(&'static str, Option<Value>)>;

/// The bytes that Princeton's reports allow a `Board`.
pub(super) fn board_bytes(side: usize) -> u64 {
    (4 * side * side + 32 * side + 64) as u64
}

impl Subject<'_, '_> {
    /// Tests of change compare two of these, so that a method that is merely wrong is not charged
    /// again.
    fn portrait(&mut self, handle: Handle) -> Result<Portrait, Fault> {
        let is_legible = self.sight.reads(self.board.shape());
        let methods = &["toString", "hamming", "manhattan"][usize::from(!is_legible)..];
        methods.iter().map(|&method| Ok((method, self.calls.glance(handle, method)?))).collect()
    }

    /// A class that keeps nothing has nothing to change and takes no room, yet earns nothing.
    pub(super) fn keeps_tiles(&mut self) -> Checked {
        let goal = Board::solved(self.board.shape());
        let mut portrait = |board: &Board| {
            let handle = self.calls.board(board)?;
            self.portrait(handle)
        };
        let differ = portrait(&goal)? != portrait(&goal.twin())?;
        require(differ, None, || "the board's methods do not depend on its tiles".to_owned())
    }

    fn outlasts(
        &mut self,
        what: &str,
        suspect: Option<Mistake>,
        event: impl FnOnce(&mut Self) -> Result<(), Fault>,
    ) -> Checked {
        let before = self.portrait(self.handle)?;
        event(self)?;
        for ((method, old), (_, new)) in before.into_iter().zip(self.portrait(self.handle)?) {
            require(old == new, suspect, || {
                format!("{method}() {} when {what}", change(old.as_ref(), new.as_ref()))
            })?;
        }
        Ok(())
    }

    pub(super) fn outlasts_its_array(&mut self) -> Checked {
        let what = "the caller changes the array that the board was made from";
        self.outlasts(what, Some(Mistake::ArrayShared), |this| {
            let request =
                format!("overwrite {} {}", this.handle, protocol::rows(&this.board.twin()));
            this.calls.ask("the driver", &request)
        })?;
        self.keeps_tiles()
    }

    pub(super) fn outlasts_calls(&mut self, methods: &[&str]) -> Checked {
        self.outlasts("it is called again", None, |_| Ok(()))?;
        for method in methods {
            self.outlasts(&format!("{method}() is called"), None, |this| {
                this.calls.glance(this.handle, method).map(drop)
            })?;
        }
        self.keeps_tiles()
    }

    /// Whether `method` gives the same boards, in any order, each time.
    pub(super) fn repeats(&mut self, kin: Kin, method: &str) -> Checked {
        if !self.can_follow(kin) {
            return Ok(());
        }
        let mut boards = || match self.relatives(kin, self.handle, self.board) {
            Ok(found) => Ok(found.into_iter().map(|(_, board)| board).collect::<Vec<_>>()),
            // The method's own tests charge for that.
            Err(fault) if fault.verdict == Verdict::Crash && !self.calls.is_spent => Ok(Vec::new()),
            Err(fault) => Err(fault),
        };
        let first = boards()?;
        for _ in 0..3 {
            let again = boards()?;
            if again.len() != first.len() || !first.iter().all(|board| again.contains(board)) {
                return Err(wrong(format!("{method}() changes from one call to the next")).into());
            }
        }
        Ok(())
    }

    pub(super) fn outlasts_another(&mut self) -> Checked {
        for (which, other) in
            [("the same", self.board.twin()), ("another", rearrange::bordered(self.board))]
        {
            self.outlasts(&format!("a board of {which} size is made and used"), None, |this| {
                let other = this.calls.board(&other)?;
                this.portrait(other).map(drop)
            })?;
        }
        self.keeps_tiles()
    }

    pub(super) fn fits_in_memory(&mut self) -> Checked {
        let side = self.board.dimension();
        let bytes: u64 = self.calls.ask("measuring a Board", &format!("bytes {}", self.handle))?;
        let allowed = board_bytes(side) * 5 / 4;
        if bytes <= allowed {
            return self.keeps_tiles();
        }
        let message = format!(
            "a Board takes {bytes} bytes, and the limit is {allowed}, which is a quarter more \
             than 4n² + 32n + 64. Keep the tiles in one array of a primitive type, and do not \
             store a goal board, the neighbors or the twin"
        );
        Err(Fault::new(Verdict::MemoryLimit, message).into())
    }
}

fn change(old: Option<&Value>, new: Option<&Value>) -> String {
    if let (Some(Value::String(old)), Some(Value::String(new))) = (old, new) {
        let Difference { line, first, second } = Difference::between(old, new);
        return format!("changes from {first} to {second} in line {line}");
    }
    let shown = |result: Option<&Value>| result.map_or("an exception".to_owned(), protocol::shown);
    format!("changes from {} to {}", shown(old), shown(new))
}
