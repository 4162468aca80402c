//! What a title, a label or a field's name says of the board that it stands over.

/// Words that leave a label's meaning as it is. Of two that start alike, the longer is first.
const FILLERS: &str = "arrangement board configuration config define defparameter defvar enter for \
    grid instance is layout matrix node of positions position problem puzzle setq state the tiles tile";

const GOALS: [&str; 6] = ["goal", "target", "finalgoal", "desired", "objective", "aim"];
/// These name a goal only in a label: `END` may close a board, and `Final puzzle` may end a set.
const ENDS: [&str; 3] = ["final", "end", "solved"];
const STARTS: [&str; 7] =
    ["start", "starting", "initial", "init", "source", "scramble", "scrambled"];

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Heading {
    pub(super) role: Option<Role>,
    pub(super) positions: Option<Positions>,
}

/// What a board is, from the vaguest name to the clearest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Role {
    Board,
    Start,
    /// A goal by this word.
    Goal(&'static str),
    /// The goal of the board before it, in the same record.
    OwnGoal(&'static str),
}

/// How surely a heading says that the numbers below it are the tiles' cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Positions {
    /// `goal positions`, which is so only after a board that was.
    AsBefore,
    /// `tile positions`.
    Perhaps,
    /// `the position of each tile`.
    OfEachTile,
}

impl Heading {
    pub(super) fn of(text: &str) -> Self {
        let (label, value) = text.split_once([':', '=']).unwrap_or((text, ""));
        let label = label.trim_start_matches([' ', '(']).split('(').next().unwrap_or_default();
        let letters = label.bytes().filter(u8::is_ascii_alphabetic).take(80);
        let letters: String = letters.map(|byte| char::from(byte.to_ascii_lowercase())).collect();
        let has = |words: &str| words.split(' ').any(|word| letters.contains(word));
        let positions = match () {
            () if has("position") && letters.ends_with("eachtile") => Some(Positions::OfEachTile),
            () if letters == "positions" || (has("positions") && has("tile")) => {
                Some(Positions::Perhaps)
            }
            () => has("positions").then_some(Positions::AsBefore),
        };
        let has_value =
            value.split('(').next().is_some_and(|it| it.contains(char::is_alphanumeric));
        let word = without_fillers(&letters).trim_end_matches("foreach").trim_end_matches("each");
        let is_label = letters != word || word == "final" || text.contains([':', '=']);
        let goals = GOALS.iter().chain(ENDS.iter().filter(|_| is_label && !has("puzzle problem")));
        let role = match word {
            _ if has_value || letters.is_empty() => None,
            "" => Some(Role::Board),
            // A solution is a list of moves, but its state is the board that it ends at.
            "solution" if has("state") => Some(Role::Goal("solution state")),
            _ if STARTS.contains(&word) => Some(Role::Start),
            _ => goals.copied().find(|&goal| goal == word).map(Role::Goal),
        };
        Self { role, positions }
    }

    /// This heading, with what it leaves unsaid taken from one above it.
    pub(super) fn under(self, above: Self) -> Self {
        Self { role: self.role.or(above.role), positions: self.positions.or(above.positions) }
    }

    pub(super) fn is_goal(self) -> bool {
        self.role > Some(Role::Start)
    }
}

/// `letters` without the [`FILLERS`] at either end. Names may run together, as in `goalState`.
fn without_fillers(mut letters: &str) -> &str {
    let cut = |letters| {
        FILLERS
            .split(' ')
            .find_map(|word| str::strip_prefix(letters, word).or(letters.strip_suffix(word)))
    };
    while let Some(rest) = cut(letters) {
        letters = rest;
    }
    letters
}
