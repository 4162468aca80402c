//! Follows the moves that an output writes in one form, and finds where its last path starts.
//!
//! A list under another label is another path. Moves under a new heading, and a list on a line
//! of its own, may start one or go on with the last: both are replayed.

use board::MoveNotation;

use super::candidate::{Candidate, Weight};
use super::headings::Headings;
use super::replay::{Replay, Steps};
use crate::Puzzle;
use crate::answer::{Form, Label, Place};

/// A line of so many moves may have been wrapped, and so is no whole path.
const WRAPPED_LENGTH: usize = 30;

#[derive(Clone)]
pub(super) struct MoveTrail {
    form: Form,
    pub(super) headings: Headings,
    label: Option<Label>,
    /// The moves since the label changed.
    whole: Replay,
    /// Those since a path may last have started, if that is later.
    latest: Option<Replay>,
    /// The number that stands alone before `latest`, and so may be its length.
    announced: Option<usize>,
    /// Whether `latest` starts at the second step, under words that may be the first's caption.
    may_be_caption: bool,
    /// What `latest` would be if they are.
    suspended: Option<Replay>,
    /// How many moves the last line had, and the one before it.
    lines: [usize; 2],
    end: usize,
    /// The length of a path that a later one may have replaced.
    pub(super) replaced_length: Option<usize>,
}

impl MoveTrail {
    pub(super) fn new(puzzle: &Puzzle, form: Form) -> Self {
        Self {
            form,
            headings: Headings::default(),
            label: None,
            whole: Replay::new(puzzle, 0),
            latest: None,
            announced: None,
            may_be_caption: false,
            suspended: None,
            lines: [0; 2],
            end: 0,
            replaced_length: None,
        }
    }

    /// Notes `steps`, which are statement number `at`.
    pub(super) fn play(&mut self, puzzle: &Puzzle, at: usize, steps: Steps, place: Place) {
        self.review_start();
        let is_headed = self.headings.step();
        let is_relabelled = place.label != self.label;
        let is_list = self.form != Form::Narrated && steps.len().max(self.lines[1]) > 1;
        let length = self.latest.as_ref().unwrap_or(&self.whole).length;
        let may_be_length = self.form == Form::TileStep
            && length == 1
            && self.announced.is_some()
            && self.latest.is_none();
        let is_sentence = matches!(place.form, Form::Narrated | Form::TileStep);
        let is_another = is_relabelled && place.label.is_some() && !is_sentence;
        if self.whole.length == 0 || (!place.goes_on && is_another) {
            self.replaced_length = Some(length);
            self.whole.restart(puzzle, at);
            self.latest = None;
            self.announced = match steps {
                Steps::Tiles(&[number], None) if place.label.is_none() => Some(number as usize),
                _ => None,
            };
        } else if !place.goes_on && (is_headed || is_relabelled || is_list || may_be_length) {
            self.replaced_length = Some(length);
            self.may_be_caption = length == 1 && is_headed && !is_relabelled && !is_list;
            if self.may_be_caption {
                self.suspended = self.latest.take();
                self.suspended.iter_mut().for_each(|suspended| suspended.play(steps));
            }
            self.announced = self.announced.filter(|_| may_be_length && !is_headed);
            self.latest.get_or_insert_with(|| Replay::new(puzzle, at)).restart(puzzle, at);
        }
        self.whole.play(steps);
        self.latest.iter_mut().for_each(|latest| latest.play(steps));
        self.lines = [self.lines[1], steps.len()];
        (self.label, self.end) = (place.label, at);
    }

    fn review_start(&mut self) {
        if std::mem::take(&mut self.may_be_caption) && self.headings.recur() {
            self.latest = self.suspended.take();
        }
    }

    /// The last path, whose directions name what `notation` says.
    pub(super) fn finish(mut self, puzzle: &Puzzle, notation: MoveNotation) -> Option<Candidate> {
        self.review_start();
        let latest =
            self.latest.filter(|it| self.announced.is_none_or(|length| length == it.length));
        let replay = match latest {
            Some(latest) if latest.solves(puzzle) => latest,
            Some(latest)
                if !self.whole.solves(puzzle)
                    && latest.length > 1
                    && self.lines[0] < WRAPPED_LENGTH =>
            {
                latest
            }
            _ => self.whole,
        };
        let (fault, is_several) = (replay.fault(puzzle, notation), replay.length > 1);
        let weight = match (self.form, &fault) {
            _ if replay.length == 0 => return None,
            (Form::Listed, _) | (Form::Narrated, None) => Weight::Firm,
            (Form::Narrated, _) | (Form::TileList | Form::TileStep, None) if is_several => {
                Weight::Firm
            }
            (Form::TileList, _) if self.label.is_some() && replay.legal() > 1 => Weight::Firm,
            (_, None) => Weight::Likely,
            (Form::Narrated, _) if self.label.is_some() => Weight::Likely,
            (Form::Aside, _) if replay.misunderstanding(puzzle, notation).is_some() => {
                Weight::Likely
            }
            (Form::TileList | Form::TileStep, _) if replay.legal() > 1 => Weight::Likely,
            (Form::TileList, _) if replay.length > 2 && self.label.is_some() => Weight::Likely,
            _ => Weight::Slight,
        };
        Some(Candidate { span: replay.start..=self.end, weight, path: replay.path, fault })
    }
}
