//! Lines that hold other fields beside a board: JSON objects, rows of a table, or labelled text.
//!
//! A record is cut into fields, and the one field that looks like a board is taken. Names settle
//! which that is if there are several, and tell a goal from its start.

use std::iter;
use std::ops::Range;

use serde::de::{DeserializeOwned, IgnoredAny};

use super::error::{Cause, Mark, Position};
use super::heading::{Heading, Role};
use super::line::Line;
use super::tally::Tally;
use super::token::{Lexer, Token};
use crate::{BLANK, Shape};

const DELIMITERS: [char; 4] = [',', '\t', ';', '|'];
/// How deep in JSON a record is looked for.
const MOST_DEPTH: usize = 8;

/// The name of a field, and where its value is.
type Field = (Heading, Range<usize>);

pub(super) struct Records {
    /// Whether two boards in one record are a start and its goal.
    is_paired: bool,
    /// The header of a table that names a board's column, and its delimiter.
    columns: Option<(Vec<Heading>, char)>,
}

/// Some text, and where a place in it is. Places are asked for in order.
struct Source<'a> {
    text: &'a str,
    offset: usize,
    position: Position,
}

impl Source<'_> {
    fn lines(&mut self, span: &Range<usize>) -> Vec<Line> {
        self.position = self.position.after(&self.text[self.offset..span.start]);
        self.offset = span.start;
        let (text, mut lines) = (&self.text[span.clone()], Vec::new());
        let lexer = Lexer::new(text, 0);
        if !lexer.tokens.is_empty() {
            Line::split(text.to_owned(), self.position, lexer, |line| lines.push(line));
        }
        lines
    }

    /// A line that stands for a record without one clear board.
    fn fault(&self, cause: Cause) -> Vec<Line> {
        let text = &self.text[self.offset..];
        vec![Line::faulty(self.position, cause.at(Mark::new(text, self.position, 0)))]
    }
}

impl Records {
    pub(super) fn new(is_paired: bool) -> Self {
        Self { is_paired, columns: None }
    }

    /// Notes a line of words, which may be the header of a table.
    pub(super) fn note_title(&mut self, text: &str) {
        let header = DELIMITERS.into_iter().find_map(|delimiter| {
            let names: Vec<_> =
                cells(text, delimiter)?.into_iter().map(|it| name(&text[it])).collect();
            names.iter().any(|name| name.role.is_some()).then_some((names, delimiter))
        });
        self.columns = header.or(self.columns.take());
    }

    /// The boards of `text`, if it is a record. `tokens` are those of the whole text.
    pub(super) fn read(&self, text: &str, start: Position, tokens: &[Token]) -> Option<Vec<Line>> {
        let source = || Source { text, offset: 0, position: start };
        if is_object(text) && serde_json::from_str::<IgnoredAny>(text).is_ok() {
            let lines = self.json(&mut source(), 0..text.len(), 0);
            return Some(if lines.is_empty() {
                source().fault(Cause::NoBoardInRecord)
            } else {
                lines
            });
        }
        if let Some((names, delimiter)) = &self.columns
            && let Some(cells) = cells(text, *delimiter).filter(|it| it.len() == names.len())
            && let Some(lines) = self.choose(&mut source(), iter::zip(names.clone(), cells))
        {
            return Some(lines);
        }
        let is_short = tokens.len() < 5 && tokens.iter().all(|it| it.end - it.start < 9);
        if is_short || is_only_boards(text, start, tokens) {
            return None;
        }
        // What follows a `#` is a comment, unless it is in quotes.
        let last = tokens.last()?.end as usize;
        let comment = text[last..].find('#').filter(|_| !text.contains('"'));
        let end = comment.map_or(text.len(), |at| last + at);
        let in_table = DELIMITERS.into_iter().find_map(|delimiter| {
            let cells = cells(&text[..end], delimiter).filter(|_| !text.contains([':', '=']))?;
            self.choose(&mut source(), iter::repeat(Heading::default()).zip(cells))
        });
        let in_text = |gaps| {
            self.choose(&mut source(), labelled(text, tokens, gaps).filter(|it| it.len() > 1)?)
        };
        // Among bare numbers, a field that is only nearly a board is part of a long row.
        let is_bare =
            tokens.iter().all(|token| token.is_tile()) && !text.contains(['"', '/', '[', '(']);
        let found = in_table.or_else(|| in_text(false)).or_else(|| in_text(true));
        found.filter(|lines| {
            !is_bare || lines.iter().all(|it| it.fault.is_some() || it.tally().is_whole())
        })
    }

    /// The boards of the JSON value at `span`: an object's own, or else those of its parts.
    fn json(&self, source: &mut Source, span: Range<usize>, depth: usize) -> Vec<Line> {
        let (text, parts) = (source.text, parts(source.text, span.clone()));
        let is_record = |span: &Range<usize>| is_object(&text[span.clone()]);
        let number = |names: &[&str]| {
            let (_, span) = parts.iter().find(|(key, _)| names.contains(&key.as_str()))?;
            text[span.clone()].parse().ok()
        };
        let shape = number(&["rows", "height"]).zip(number(&["cols", "columns", "width"]));
        let fields = parts.iter().filter(|(_, span)| !is_record(span));
        let fields = fields.map(|(key, span)| (name(key), span.clone()));
        if let Some(mut lines) = self.choose(source, fields) {
            for line in &mut lines {
                line.shape = shape.and_then(|(rows, cols)| Shape::new(rows, cols).ok());
            }
            return lines;
        }
        let records = parts.into_iter().filter(|(_, span)| is_record(span) && depth < MOST_DEPTH);
        let mut all = Vec::new();
        for (key, span) in records {
            let mut lines = self.json(source, span, depth + 1);
            if let [line] = &mut lines[..] {
                line.heading = name(&key).under(line.heading);
            }
            all.append(&mut lines);
        }
        all
    }

    /// The board among `fields`, and then its goal if that is there.
    fn choose(
        &self,
        source: &mut Source,
        fields: impl IntoIterator<Item = Field>,
    ) -> Option<Vec<Line>> {
        let mut ahead = Source { ..*source };
        let read = fields.into_iter().map(|(heading, span)| (heading, ahead.lines(&span)));
        let (mut boards, others): (Vec<_>, Vec<_>) = read.partition(|(heading, lines)| {
            lines.first().is_some_and(|line| looks_like_board(line, heading.role.is_some()))
        });
        let mut goal =
            boards.iter().position(|(heading, _)| heading.is_goal()).map(|at| boards.remove(at));
        let clearest = boards.iter().map(|(heading, _)| heading.role).max().flatten();
        boards.retain(|(heading, _)| heading.role == clearest);
        let cells = boards.first().or(goal.as_ref())?.1[0].len();
        // Fields that go on where the board leaves off are more of a larger one.
        let others: Vec<_> =
            others.iter().flat_map(|(_, lines)| lines).flat_map(Line::tiles).collect();
        let later =
            others.iter().filter(|&&tile| (cells..cells + others.len()).contains(&(tile as usize)));
        if clearest.is_none()
            && goal.is_none()
            && 2 * Tally::of(later.copied()).distinct() > others.len().max(2)
        {
            return None;
        }
        if boards.len() > 1 + usize::from(self.is_paired && goal.is_none()) {
            return Some(source.fault(Cause::SeveralInRecord));
        }
        *source = ahead;
        if let Some((heading, _)) = &mut goal
            && let Some(Role::Goal(label)) = heading.role.filter(|_| !boards.is_empty())
        {
            heading.role = Some(Role::OwnGoal(label));
        }
        let line = |(heading, lines): (Heading, Vec<Line>)| {
            lines.into_iter().map(move |line| Line { heading, stands_alone: true, ..line })
        };
        Some(boards.into_iter().chain(goal).flat_map(line).collect())
    }
}

/// Whether `text` starts as a JSON object does, or a list of them.
pub(super) fn is_object(text: &str) -> bool {
    text.trim_start_matches(['[', ' ', '\t', '\n']).starts_with('{')
}

/// Where the cells of a table's row are, inside any quotation marks, if it has several.
fn cells(text: &str, delimiter: char) -> Option<Vec<Range<usize>>> {
    let (mut is_quoted, mut next) = (false, 0);
    let ends_cell = |character| {
        is_quoted ^= character == '"';
        character == delimiter && !is_quoted
    };
    let span = |cell: &str| {
        let start = next + cell.len() - cell.trim_start_matches('"').len();
        next += cell.len() + 1;
        start..start + cell.trim_matches('"').len()
    };
    Some(text.split(ends_cell).map(span).collect()).filter(|cells: &Vec<_>| cells.len() > 1)
}

/// What the name of a field says.
fn name(text: &str) -> Heading {
    Heading::of(&format!("{text}:"))
}

/// Whether the text is a board or a list of boards, and nothing else.
fn is_only_boards(text: &str, start: Position, tokens: &[Token]) -> bool {
    let is_tiles = tokens.iter().all(|token| token.is_tile());
    if !is_tiles || !text.contains([']', ')', '}']) {
        return Tally::of(tokens.iter().map(|token| token.tile)).is_whole();
    }
    let lines = Source { text, offset: 0, position: start }.lines(&(0..text.len()));
    // A list with one bad board in it is still a list.
    let is_list =
        lines.len() > 1 && lines.iter().all(|line| line.len() >= 4) && !text.contains('"');
    is_list || lines.iter().all(|line| line.tally().is_whole())
}

/// Whether a field is a board, give or take a slip. One without a name must be the plainer.
fn looks_like_board(line: &Line, is_named: bool) -> bool {
    let small = Tally::of(line.tiles().filter(|&tile| tile as usize <= line.len()));
    let (count, is_mostly_tiles) = (line.len(), 3 * small.distinct() >= 2 * line.len());
    let is_square = count.isqrt().pow(2) == count;
    let is_flat_board = count >= 9 && (small.contains(BLANK) || (is_square && count >= 16));
    let is_run = line.tokens.len() == 1
        && matches!(line.text.trim_matches('"').len(), 9 | 16)
        && line.text.bytes().filter(u8::is_ascii_digit).count() >= 8
        && !line.text.contains('.');
    (count >= 4 && is_mostly_tiles && (is_named || line.stands_alone || is_flat_board))
        || (is_run && (is_named || line.text.len() == 16))
}

/// The fields of running text: each run of tiles, under the words before it. A bracket at the top
/// level ends a run, and so does a wide gap if `at_gaps`.
fn labelled(text: &str, tokens: &[Token], at_gaps: bool) -> Option<Vec<Field>> {
    let (mut fields, mut label_start, mut depth) = (Vec::<Field>::new(), 0, 0_usize);
    let (mut end, mut is_open) = (0, false);
    let record_depth = usize::from(text.trim_start().starts_with('{'));
    for (index, token) in tokens.iter().enumerate() {
        let (gap, word) = (&text[end..token.start as usize], token.text(text));
        let mut is_parted = at_gaps && (gap.contains(['\t', ',']) || gap.contains("  "));
        for bracket in gap.chars() {
            let before = depth;
            depth = (depth + usize::from("[({".contains(bracket)))
                .saturating_sub(usize::from("])}".contains(bracket)));
            is_parted |= before != depth && before.min(depth) <= record_depth;
        }
        let is_index =
            index == 0 && word.ends_with('.') && !tokens.get(1)?.text(text).ends_with('.');
        let is_run = word.bytes().filter(u8::is_ascii_digit).count() >= 8;
        let is_entry = (token.is_tile() || is_run) && !is_index;
        let span = token.start as usize..token.end as usize;
        match fields.last_mut() {
            Some((_, field)) if is_entry && is_open && !is_parted && !is_run => {
                field.end = span.end;
            }
            _ if is_entry => fields.push((Heading::of(&text[label_start..span.start]), span)),
            _ => fields.push((Heading::default(), span.start..span.start)),
        }
        (end, is_open) = (token.end as usize, is_entry && !is_run);
        label_start = if is_entry { end } else { label_start };
    }
    for (_, span) in &mut fields {
        *span = with_brackets(text, span.clone());
    }
    Some(fields).filter(|fields| fields.is_sorted_by_key(|(_, span)| span.start))
}

/// `span`, widened to the partners of the brackets in it.
fn with_brackets(text: &str, Range { start, end }: Range<usize>) -> Range<usize> {
    let (mut unclosed, mut unopened) = (0, 0);
    for bracket in text[start..end].chars() {
        match bracket {
            '[' | '(' | '{' => unclosed += 1,
            ']' | ')' | '}' if unclosed > 0 => unclosed -= 1,
            ']' | ')' | '}' => unopened += 1,
            _ => {}
        }
    }
    let opening = text[..start].rmatch_indices(['[', '(', '{']).take(unopened).last();
    let closing = text[end..].match_indices([']', ')', '}']).take(unclosed).last();
    opening.map_or(start, |(at, _)| at)..closing.map_or(end, |(at, _)| end + at + 1)
}

/// The members of the JSON object or array at `span` of `text`, each with its key if it has one.
fn parts(text: &str, span: Range<usize>) -> Vec<(String, Range<usize>)> {
    fn value<T: DeserializeOwned>(text: &str, at: &mut usize) -> Option<(T, Range<usize>)> {
        let start = text.len() - text[*at..].trim_start_matches([' ', '\t', '\n', ',', ':']).len();
        let mut values = serde_json::Deserializer::from_str(&text[start..]).into_iter();
        let value = values.next()?.ok()?;
        *at = start + values.byte_offset();
        Some((value, start..*at))
    }
    let text = &text[..span.end];
    let start = text.len() - text[span.start..].trim_start().len();
    let (is_object, mut at) = (text[start..].starts_with('{'), start + 1);
    let member = || {
        let key = if is_object { value(text, &mut at)?.0 } else { String::new() };
        Some((key, value::<IgnoredAny>(text, &mut at)?.1))
    };
    iter::from_fn(member).collect()
}
