//! What the page asks of the libraries. Boards and goals come as text, and results go as JSON.
//!
//! The page calls the functions itself, since they return at once. It keeps a [`Searcher`] in a worker.

#![expect(clippy::missing_errors_doc, reason = "each error is a message for the page to show")]

use board::draw::{PITCH, Picture};
use board::{Board, Goal, Move, Shape, notation};
use checker::judge::Rules;
use checker::puzzle::{Puzzle, judge_with_proof};
use serde_json::{Value, json};
use solver::generate::{Generator, Kind};
use solver::{Answer, Effort, Engine, Hint, Monitor, Options, Outcome, Progress, Stage};
use wasm_bindgen::prelude::*;

/// A larger picture makes the page slow.
const MAX_SIDE: usize = 100;

#[wasm_bindgen]
extern "C" {
    /// The worker defines this.
    #[wasm_bindgen(js_name = reportProgress)]
    fn report_progress(json: &str);
}

fn read_goal(text: &str, shape: Shape) -> Result<Goal, JsError> {
    let given = || notation::read_one(text.as_bytes(), Some(shape)).map(Goal::Given);
    Goal::named(text)
        .map_or_else(given, Ok)
        .map_err(|error| JsError::new(&format!("The goal: {error}")))
}

fn read_puzzle(board: &str, goal: &str) -> Result<(Puzzle, Goal), JsError> {
    let board: Board = board.parse()?;
    let goal = read_goal(goal, board.shape())?;
    Ok((Puzzle::new("", board, &goal)?, goal))
}

/// Reads a board in any notation, with any goal that the text gives it, and says all that needs no
/// search. `size` is tried for a flat list that is not square.
#[wasm_bindgen]
pub fn describe(text: &str, size: &str, goal: &str) -> Result<String, JsError> {
    let read = |size| notation::read_problem(text.as_bytes(), notation::Layout::from(size));
    let notation::Problem { board, goal: own_goal, .. } =
        read(None).or_else(|error| read(size.parse().ok()).or(Err(error)))?;
    let shape = board.shape();
    if shape.rows().max(shape.cols()) > MAX_SIDE {
        return Err(JsError::new(&format!(
            "this page takes boards of up to {MAX_SIDE} cells a side"
        )));
    }
    let has_own_goal = own_goal.is_some();
    let goal =
        own_goal.map_or_else(|| read_goal(goal, shape), |it| Ok(Goal::Given(it)))?.board(shape)?;
    let reaches = |other: &&Goal| other.board(shape).is_ok_and(|other| board.can_reach(&other));
    let described = json!({
        "text": board.one_line().to_string(),
        "tiles": board.tiles(),
        "rows": shape.rows(),
        "cols": shape.cols(),
        "pitch": PITCH,
        "picture": Picture::new(&board).for_goal(&goal).to_string(),
        "goal": goal.one_line().to_string(),
        "isAlwaysProven": shape.cells() <= solver::ALWAYS_PROVEN_CELLS,
        "hasOwnGoal": has_own_goal,
        "goalPicture": Picture::new(&goal).for_goal(&goal).to_url(),
        "isSolvable": board.can_reach(&goal),
        "parity": board.explain_parity(&goal),
        "reachableGoals": Goal::NAMED.iter().filter(reaches).map(Goal::to_string).collect::<Vec<_>>(),
    });
    Ok(described.to_string())
}

/// A random board that can reach the goal.
#[wasm_bindgen]
pub fn shuffle(size: &str, goal: &str, seed: u32) -> Result<String, JsError> {
    let shape = size.parse()?;
    let mut boards = Generator::new(shape, &read_goal(goal, shape)?, Kind::Solvable, seed.into())?;
    Ok(boards.board()?.one_line().to_string())
}

/// Searches, and keeps its tables and its last hint.
#[wasm_bindgen]
#[derive(Debug)]
pub struct Searcher {
    memory_limit: u64,
    engine: Option<Engine>,
    last_hint: Option<(Board, Hint)>,
}

#[wasm_bindgen]
impl Searcher {
    /// A searcher that uses up to so many bytes.
    #[wasm_bindgen(constructor)]
    pub fn new(memory_limit: f64) -> Self {
        Self { memory_limit: memory_limit as u64, engine: None, last_hint: None }
    }

    /// A solution, or null if there is none. A fast one may be longer than the shortest.
    pub fn solve(&mut self, board: &str, goal: &str, is_fast: bool) -> Result<String, JsError> {
        let (puzzle, goal) = read_puzzle(board, goal)?;
        let effort = if is_fast { Effort::Fast } else { Effort::Normal };
        Ok(solution(&self.engine(goal, effort).solve(&puzzle.board)?)?.to_string())
    }

    /// A solution, and the moves to start with. Following them reaches the goal, since each hint
    /// carries on from the one before.
    pub fn hint(&mut self, board: &str, goal: &str) -> Result<String, JsError> {
        let (Puzzle { board, .. }, goal) = read_puzzle(board, goal)?;
        let known = self.last_hint.take().and_then(|(last, hint)| {
            let step =
                Move::ALL.into_iter().find(|&step| last.after(step).as_ref() == Some(&board));
            hint.solution_after(step?)
        });
        let hint = self.engine(goal, Effort::Fast).hint(&board, known.as_ref())?;
        let best: Vec<_> = hint.best.iter().map(|best| best.step.to_string()).collect();
        let said = json!({ "solution": solution(&hint.answer)?, "best": best });
        self.last_hint = Some((board, hint));
        Ok(said.to_string())
    }

    /// The checker's verdict on `answer`, with pictures of where it goes wrong.
    pub fn verify(
        &self,
        board: &str,
        goal: &str,
        answer: &str,
        expect: &str,
        notation: &str,
    ) -> Result<String, JsError> {
        let (puzzle, _) = read_puzzle(board, goal)?;
        let rules = Rules {
            expect: serde_json::from_value(expect.into())?,
            notation: serde_json::from_value(notation.into())?,
            strict: false,
        };
        let found = judge_with_proof(&puzzle, rules, answer.as_bytes())?;
        let figures = found.wrong_step.iter().flat_map(|step| &step.boards).map(|figure| {
            let picture = Picture::new(&figure.board).for_goal(&puzzle.goal).to_url();
            json!({ "caption": figure.caption, "text": figure.board.one_line().to_string(), "picture": picture })
        });
        let figures: Vec<_> = figures.collect();
        Ok(json!({ "verdict": found.verdict, "message": found.message, "figures": figures })
            .to_string())
    }
}

impl Searcher {
    /// Only one engine is kept, since two would hold their tables side by side.
    fn engine(&mut self, goal: Goal, effort: Effort) -> &mut Engine {
        self.engine.take_if(|it| (&it.options().goal, it.options().effort) != (&goal, effort));
        let (memory_limit, monitor) = (Some(self.memory_limit), Monitor::observed(tell));
        self.engine.get_or_insert_with(|| {
            Engine::new(Options { goal, effort, memory_limit, monitor, ..Options::default() })
        })
    }
}

fn tell(Progress { stage, lower_bound, best, .. }: Progress) {
    let is_building = stage == Stage::BuildingTables;
    report_progress(
        &json!({ "isBuilding": is_building, "lowerBound": lower_bound, "best": best }).to_string(),
    );
}

fn solution(answer: &Answer) -> Result<Value, JsError> {
    match &answer.outcome {
        Outcome::Solved(it) => Ok(json!({ "moves": it.moves, "lowerBound": it.lower_bound })),
        Outcome::Unsolvable => Ok(Value::Null),
        Outcome::Limit(limit) => Err(JsError::new(&format!("the search {limit}"))),
    }
}
