//! What is said of each board, on stdout and on stderr, and the exit status that it adds up to.

use std::io::{self, Write};
use std::process::ExitCode;

use board::{Board, Path};
use bytesize::ByteSize;
use solver::args::{Format, SolveArgs};
use solver::files::{FileError, Name};
use solver::terminal::{BAD_INPUT, UNANSWERED};
use solver::{Answer, Outcome};

use super::console::{Console, Screen};
use super::feed::Company;
use super::formats::{Record, write_text};
use crate::hint;

/// A batch of random boards would otherwise get a hint for every other board.
const MOST_HINTS: usize = 10;

pub(super) struct Report<'a> {
    args: &'a SolveArgs,
    console: &'a Console,
    company: Company,
    hints: usize,
    any_invalid: bool,
    any_unanswered: bool,
}

impl<'a> Report<'a> {
    pub(super) fn new(args: &'a SolveArgs, company: Company, console: &'a Console) -> Self {
        Self { args, console, company, hints: 0, any_invalid: false, any_unanswered: false }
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
        match self.args.format {
            Format::Json => Record::invalid(error).write(screen.output())?,
            Format::Moves if !self.args.all => self.keep_line("invalid", &mut screen)?,
            Format::Text | Format::Moves => {}
        }
        self.end_board(&mut screen);
        screen.tell(format_args!("error: {error}"))
    }

    pub(super) fn answer(&mut self, name: &Name, board: &Board, answer: &Answer) -> io::Result<()> {
        let mut screen = self.console.lock();
        if self.args.format == Format::Text {
            self.write_heading(name, &mut screen)?;
        }
        self.write_answer(name, board, answer, &mut screen)?;
        self.write_notes(name, board, answer, &mut screen)
    }

    /// Starts the list of a board's shortest solutions.
    pub(super) fn start_of_all(&self, name: &Name) -> io::Result<()> {
        self.write_heading(name, &mut self.console.lock())
    }

    pub(super) fn one_of_all(&self, name: &Name, board: &Board, moves: &Path) -> io::Result<()> {
        let mut screen = self.console.lock();
        match self.args.format {
            Format::Text => write_text(screen.output(), board, moves, moves.len()),
            Format::Moves => writeln!(screen.output(), "{moves}"),
            Format::Json => Record::solved(name, board, moves, moves.len()).write(screen.output()),
        }
    }

    pub(super) fn end_of_all(
        &mut self,
        name: &Name,
        board: &Board,
        answer: &Answer,
    ) -> io::Result<()> {
        let mut screen = self.console.lock();
        if answer.solution().is_none() {
            self.write_answer(name, board, answer, &mut screen)?;
        }
        self.write_notes(name, board, answer, &mut screen)
    }

    fn write_heading(&self, name: &Name, screen: &mut Screen) -> io::Result<()> {
        if self.company == Company::Several && self.args.format != Format::Json {
            writeln!(screen.output(), "==> {name} <==")?;
        }
        Ok(())
    }

    fn write_answer(
        &self,
        name: &Name,
        board: &Board,
        answer: &Answer,
        screen: &mut Screen,
    ) -> io::Result<()> {
        let output = screen.output();
        let spacing = if self.company == Company::Several { "\n" } else { "" };
        match (self.args.format, &answer.outcome) {
            (Format::Json, _) => Record::answer(name, board, answer, self.args.stats).write(output),
            (Format::Moves, Outcome::Solved(solution)) => writeln!(output, "{}", solution.moves),
            (Format::Moves, Outcome::Unsolvable) => writeln!(output, "unsolvable"),
            (Format::Moves, Outcome::Limit(_)) => self.keep_line("limit", screen),
            (Format::Text, Outcome::Solved(solution)) => {
                write_text(output, board, &solution.moves, solution.lower_bound)
            }
            (Format::Text, Outcome::Unsolvable) => {
                writeln!(output, "No solution possible{spacing}")
            }
            (Format::Text, Outcome::Limit(_)) => write!(output, "{spacing}"),
        }
    }

    /// Gives a board without an answer its line, so that the lines after it match their boards.
    fn keep_line(&self, word: &str, screen: &mut Screen) -> io::Result<()> {
        if self.company == Company::Alone { Ok(()) } else { writeln!(screen.output(), "{word}") }
    }

    fn write_notes(
        &mut self,
        name: &Name,
        board: &Board,
        answer: &Answer,
        screen: &mut Screen,
    ) -> io::Result<()> {
        self.end_board(screen);
        match &answer.outcome {
            Outcome::Solved(solution)
                if !solution.is_optimal() && self.args.format == Format::Moves =>
            {
                let (length, bound) = (solution.moves.len(), solution.lower_bound);
                screen.tell(format_args!(
                    "note: {name}: {length} moves, not proven shortest; lower bound {bound}"
                ))?;
            }
            Outcome::Unsolvable if self.hints < MOST_HINTS => {
                if let Some(hint) = hint::other_goal(name, board) {
                    self.hints += 1;
                    screen.tell(hint)?;
                }
            }
            Outcome::Limit(limit) => {
                self.any_unanswered = true;
                screen.tell(format_args!("error: {name}: {limit}"))?;
            }
            Outcome::Solved(_) | Outcome::Unsolvable => {}
        }
        if self.args.stats && (self.args.format != Format::Json || self.args.all) {
            screen.tell(format_args!(
                "{name}: algorithm {}, {} nodes, {:.6} seconds, {} of memory",
                answer.algorithm,
                answer.nodes,
                answer.elapsed.as_secs_f64(),
                ByteSize(answer.peak_memory).display().si(),
            ))?;
        }
        Ok(())
    }

    fn end_board(&mut self, screen: &mut Screen) {
        screen.answered += 1;
        self.company = Company::Several;
    }
}
