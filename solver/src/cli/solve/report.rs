//! What is said of each board, on stdout and on stderr, and the exit status that it adds up to.

use std::io::{self, Write};
use std::process::ExitCode;

use board::{Board, Path};

use super::args::SolveArgs;
use crate::cli::console::{Console, Screen};
use crate::cli::files::{FileError, Name};
use crate::cli::formats::{self, Csv, Format};
use crate::cli::other_goal::OtherGoals;
use crate::cli::terminal::{BAD_INPUT, UNANSWERED};
use crate::{Answer, Outcome, Solution};

pub(super) struct Report<'a> {
    args: &'a SolveArgs,
    console: &'a Console,
    has_headings: bool,
    /// The line of a first board without an answer, which is printed only if another follows.
    withheld: Option<&'static str>,
    /// The goal that the input gave the board in hand.
    own_goal: Option<Board>,
    other_goals: OtherGoals,
    csv: Csv,
    any_invalid: bool,
    any_unanswered: bool,
}

impl<'a> Report<'a> {
    pub(super) fn new(args: &'a SolveArgs, has_headings: bool, console: &'a Console) -> Self {
        Self {
            args,
            console,
            has_headings,
            withheld: None,
            own_goal: None,
            other_goals: OtherGoals::default(),
            csv: Csv::new(args.output.moves.notation),
            any_invalid: false,
            any_unanswered: false,
        }
    }

    pub(super) fn status(&self) -> ExitCode {
        match (self.any_invalid, self.any_unanswered) {
            (true, _) => BAD_INPUT.into(),
            (false, true) => UNANSWERED.into(),
            (false, false) => ExitCode::SUCCESS,
        }
    }

    pub(super) fn invalid(&mut self, error: &FileError) -> io::Result<()> {
        self.any_invalid = true;
        let mut screen = self.console.lock();
        match self.args.output.format {
            Format::Moves if !self.args.all => self.keep_line("invalid", &mut screen)?,
            Format::Csv => self.csv.write_row(screen.output(), error.name(), None, None)?,
            _ => {}
        }
        screen.finished += 1;
        screen.tell_invalid(error, self.args.output.format == Format::Json)
    }

    pub(super) fn answer(
        &mut self,
        name: &Name,
        board: &Board,
        goal: Option<&Board>,
        answer: &Answer,
    ) -> io::Result<()> {
        let mut screen = self.console.lock();
        self.start_board(name, goal, &mut screen)?;
        self.write_outcome(name, board, &answer.outcome, Some(answer), &mut screen)?;
        self.write_notes(name, board, answer, &mut screen)
    }

    /// Starts the list of a board's shortest solutions.
    pub(super) fn start_of_all(&mut self, name: &Name, goal: Option<&Board>) -> io::Result<()> {
        self.start_board(name, goal, &mut self.console.lock())
    }

    pub(super) fn one_of_all(
        &mut self,
        name: &Name,
        board: &Board,
        moves: &Path,
    ) -> io::Result<()> {
        let outcome = Outcome::Solved(Solution { moves: moves.clone(), lower_bound: moves.len() });
        self.write_outcome(name, board, &outcome, None, &mut self.console.lock())
    }

    pub(super) fn end_of_all(
        &mut self,
        name: &Name,
        board: &Board,
        answer: &Answer,
    ) -> io::Result<()> {
        let mut screen = self.console.lock();
        if answer.solution().is_none() {
            self.write_outcome(name, board, &answer.outcome, Some(answer), &mut screen)?;
        }
        self.write_notes(name, board, answer, &mut screen)
    }

    fn start_board(
        &mut self,
        name: &Name,
        goal: Option<&Board>,
        screen: &mut Screen,
    ) -> io::Result<()> {
        self.own_goal = goal.cloned();
        self.release_line(screen)?;
        if self.has_headings {
            writeln!(screen.output(), "==> {name} <==")?;
        }
        Ok(())
    }

    fn write_outcome(
        &mut self,
        name: &Name,
        board: &Board,
        outcome: &Outcome,
        cost: Option<&Answer>,
        screen: &mut Screen,
    ) -> io::Result<()> {
        let (output, notation) = (screen.output(), self.args.output.moves.notation);
        let spacing = if self.has_headings { "\n" } else { "" };
        match (self.args.output.format, outcome) {
            (Format::Json, _) => {
                let mut record = formats::start_json(output, name, board, outcome, notation)?;
                record.plain("board", board.one_line())?;
                if let Some(goal) = &self.own_goal {
                    record.plain("goal", goal.one_line())?;
                }
                formats::end_json(record, cost.filter(|_| self.args.output.stats))
            }
            (Format::Csv, _) => {
                self.csv.write_row(output, name, Some((board, outcome)), self.own_goal.as_ref())
            }
            (Format::Moves, Outcome::Solved(solution)) => {
                writeln!(output, "{}", notation.print(board, &solution.moves))
            }
            (Format::Moves, Outcome::Unsolvable) => writeln!(output, "unsolvable"),
            (Format::Moves, Outcome::Limit(_)) => self.keep_line("limit", screen),
            (Format::Text, Outcome::Solved(solution)) => {
                formats::write_text(output, board, solution, notation)
            }
            (Format::Text, Outcome::Unsolvable) => {
                writeln!(output, "No solution possible{spacing}")
            }
            (Format::Text, Outcome::Limit(_)) => write!(output, "{spacing}"),
        }
    }

    /// Gives a board without an answer its line, so that the lines after it match their boards.
    fn keep_line(&mut self, word: &'static str, screen: &mut Screen) -> io::Result<()> {
        self.release_line(screen)?;
        self.withheld = Some(word);
        if screen.finished > 0 || self.has_headings { self.release_line(screen) } else { Ok(()) }
    }

    fn release_line(&mut self, screen: &mut Screen) -> io::Result<()> {
        self.withheld.take().map_or(Ok(()), |word| writeln!(screen.output(), "{word}"))
    }

    fn write_notes(
        &mut self,
        name: &Name,
        board: &Board,
        answer: &Answer,
        screen: &mut Screen,
    ) -> io::Result<()> {
        screen.finished += 1;
        match &answer.outcome {
            Outcome::Solved(solution)
                if !solution.is_optimal() && self.args.output.format == Format::Moves =>
            {
                let (length, bound) = (solution.moves.len(), solution.lower_bound);
                screen.tell(format_args!(
                    "note: {name}: {length} moves, not proven shortest; lower bound {bound}"
                ))?;
            }
            Outcome::Unsolvable => self.other_goals.suggest(name, board, screen)?,
            Outcome::Limit(limit) => {
                self.any_unanswered = true;
                screen.tell(format_args!("error: {name}: {limit}"))?;
            }
            Outcome::Solved(_) => {}
        }
        if self.args.output.stats && (self.args.output.format != Format::Json || self.args.all) {
            screen.tell(formats::stats(name, answer))?;
        }
        Ok(())
    }
}
