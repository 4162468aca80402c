//! What a search did, as our `Board` and our `MinPQ` count it, and how much of each is allowed.
//!
//! Princeton's reports allow 1.75 times the counts of its own solution. No limit here is tighter,
//! since each starts from the most that a textbook A* can need under any tie-breaking.

use serde::Deserialize;

use super::wrong;
use crate::Verdict;
use crate::grade::fault::Fault;

/// Added to every limit, so that a few calls outside the search cost nothing.
const SPARE: u64 = 100;
/// A search that stores its priorities needs at most one call of `manhattan()` for each board.
/// One that does not needs ten or more.
const MANHATTANS_A_BOARD: u64 = 3;
const TEXTBOOK_CURE: &str = "Order the queue by moves + manhattan(), and skip the neighbor that \
                             equals the board of the previous node";

/// The reply to `counts`. The driver's `Tally` explains each.
#[derive(Clone, Copy, Debug, Default, Deserialize)]
pub(super) struct Counts {
    boards: u64,
    pub(super) neighbors: u64,
    equals: u64,
    manhattan: u64,
    hamming: u64,
    to_string: u64,
    tile_at: u64,
    insert: u64,
    del_min: u64,
    strangers: u64,
    undone: u64,
    out_of_order: u64,
    reordered: u64,
}

/// A check of the counts for a puzzle on which A* expands at most so many nodes.
pub(super) type Rule = fn(&Counts, u64) -> Result<(), Fault>;

/// How often a search may call `neighbors()`.
pub(super) fn most_expansions(expansions: u64) -> u64 {
    2 * expansions + SPARE
}

/// The failure of a search that was stopped when it had spent `budget`.
pub(super) fn stopped(budget: u64, expansions: u64) -> Fault {
    let message = format!(
        "the search was stopped after {budget} calls of neighbors(), and A* needs at most \
         {expansions}. {TEXTBOOK_CURE}"
    );
    Fault::new(Verdict::WorkLimit, message)
}

fn at_most(method: &str, calls: u64, limit: u64, cure: &str) -> Result<(), Fault> {
    let message = format!("{method}() was called {calls} times, and the limit is {limit}. {cure}");
    (calls <= limit).then_some(()).ok_or(Fault::new(Verdict::WorkLimit, message))
}

fn never(count: u64, message: &str) -> Result<(), Fault> {
    (count == 0).then_some(()).ok_or_else(|| wrong(message))
}

impl Counts {
    pub(super) fn of_the_queue(&self, expansions: u64) -> Result<(), Fault> {
        at_most("delMin", self.del_min, most_expansions(expansions), TEXTBOOK_CURE)?;
        at_most("insert", self.insert, 4 * expansions + SPARE, TEXTBOOK_CURE)?;
        // Any other queue shows in the order of its work. A Solver that reads the tiles may have
        // a better priority than we can see.
        let can_tell = self.insert + self.tile_at + self.to_string + self.hamming == 0;
        let Self { out_of_order, neighbors, .. } = *self;
        if !can_tell || out_of_order <= SPARE {
            return Ok(());
        }
        let message = format!(
            "{out_of_order} of {neighbors} boards were expanded after a board of greater priority, \
             and the limit is {SPARE}. Keep the nodes in a priority queue, and always take the \
             one with the least moves + manhattan()"
        );
        Err(Fault::new(Verdict::WorkLimit, message))
    }

    pub(super) fn of_hamming(&self) -> Result<(), Fault> {
        at_most(
            "hamming",
            self.hamming,
            0,
            "Use only manhattan(), both for the priority and to break ties",
        )
    }

    pub(super) fn of_texts(&self, _: u64) -> Result<(), Fault> {
        at_most(
            "toString",
            self.to_string,
            0,
            "Compare boards with equals(), and do not print them in Solver",
        )
    }

    pub(super) fn of_boards(&self, expansions: u64) -> Result<(), Fault> {
        at_most("neighbors", self.neighbors, most_expansions(expansions), TEXTBOOK_CURE)?;
        let limit = 6 * expansions + SPARE;
        at_most("Board", self.boards, limit, "Call neighbors() once for each node that you take")?;
        at_most("equals", self.equals, limit, "Compare a neighbor only with the previous board")
    }

    pub(super) fn of_manhattan(&self, _: u64) -> Result<(), Fault> {
        let cure = format!(
            "The limit allows {MANHATTANS_A_BOARD} calls for each board that is made. Work out a \
             node's priority once, in its constructor, and store it"
        );
        at_most("manhattan", self.manhattan, MANHATTANS_A_BOARD * self.boards + SPARE, &cure)
    }

    pub(super) fn of_undone_moves(&self) -> Result<(), Fault> {
        let message = format!(
            "{} of the {} boards expanded had just undone a move, and none should. Skip the \
             neighbor that equals() the board of the previous node",
            self.undone, self.neighbors
        );
        never(self.undone, &message)
    }

    pub(super) fn of_strangers(&self) -> Result<(), Fault> {
        let message = format!(
            "Board's equals() was called {} times with something that is not a Board, so it \
             returned false. Pass it the node's board, not the node",
            self.strangers
        );
        never(self.strangers, &message)
    }

    pub(super) fn of_changed_nodes(&self) -> Result<(), Fault> {
        let message = "two nodes changed their order while they were in the MinPQ. Set every \
                       field of a node before you insert it, and make the fields final";
        never(self.reordered, message)
    }
}
