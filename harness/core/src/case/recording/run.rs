//! One way of playing a case, as two columns to step through. `types.d.ts` of the pages has the same shapes.

use std::ops::Not;

use serde::Serialize;
use serde_json::{Value, json};

use crate::case::Step;
use crate::failure::{Comparison, Difference, Marks};
use crate::game::{Draw, Picture};
use crate::json::Segment;

/// Steps, and what two columns show after each.
#[derive(Default, Serialize)]
pub struct Run {
    pub(crate) title: String,
    pub(crate) columns: [&'static str; 2],
    /// Whether the case's failure shows here, at the last frame.
    pub(crate) fails: bool,
    /// Unless it is the case's own.
    pub(crate) setup: Option<Columns>,
    /// How many steps it has.
    pub length: usize,
    /// How many of those come before `steps` and the first frame.
    pub skipped: usize,
    /// They go on past the frames if the run stopped early.
    pub steps: Vec<Line>,
    /// One before the first of `steps`, and one after each.
    pub frames: Vec<Shot>,
}

/// One step.
#[derive(Default, Serialize)]
pub struct Line {
    pub(crate) play: String,
    pub(crate) illegal: bool,
    /// Only the run with detours takes it.
    #[serde(skip_serializing_if = "Not::not")]
    pub(crate) detour: bool,
    #[serde(skip_serializing_if = "Not::not")]
    pub(crate) declined: bool,
    /// The twin's step, if that is another.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) twin: Option<Box<Line>>,
}

/// One moment.
#[derive(Default, Serialize)]
pub struct Shot {
    /// The two views.
    #[serde(flatten)]
    pub position: Columns,
    /// What else the columns show, each with its title.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub(crate) parts: Vec<(String, Columns)>,
    pub(crate) inside: Value,
    /// What each column's side has drawn.
    #[serde(skip_serializing_if = "is_none_drawn")]
    pub(crate) pictures: [Option<Picture>; 2],
    /// In each column, for the step that led here.
    pub(crate) drew: [Vec<Drawn>; 2],
}

/// A value for each column, or `null` where it has none.
#[derive(Default, Serialize)]
pub struct Columns {
    /// Both, unless they were taken out to go under other keys.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub views: Vec<Value>,
    pub(crate) differences: Vec<Difference>,
    pub(crate) marks: Marks,
    /// It is no fault if they differ.
    #[serde(skip_serializing_if = "Not::not")]
    pub(crate) may_differ: bool,
    /// The view that a case or a rule expects, if that is what the marks are against.
    #[serde(skip_serializing_if = "Option::is_none")]
    expected: Option<Value>,
}

#[derive(Clone, Serialize)]
pub(crate) struct Drawn {
    #[serde(flatten)]
    draw: Draw,
    possible: bool,
}

impl Run {
    /// The last of `frames` comes after `played` of the `steps`. Only the last `most` steps up to there are kept.
    pub(crate) fn new(steps: Vec<Line>, mut frames: Vec<Shot>, played: usize, most: usize) -> Self {
        frames.drain(..frames.len().saturating_sub(most + 1));
        let (length, skipped) = (steps.len(), played + 1 - frames.len().max(1));
        Self {
            length,
            skipped,
            steps: steps.into_iter().skip(skipped).take(most).collect(),
            frames,
            ..Self::default()
        }
    }

    /// The same for `frames` that begin at the start.
    pub(crate) fn from_the_start(steps: Vec<Line>, frames: Vec<Shot>, most: usize) -> Self {
        let played = frames.len().saturating_sub(1);
        Self::new(steps, frames, played, most)
    }
}

impl Line {
    pub(crate) fn of(step: &Step<impl ToString>) -> Self {
        Self { play: step.play.to_string(), illegal: step.illegal, ..Self::default() }
    }
}

impl Columns {
    /// A view that is missing differs from none.
    pub(crate) fn of_views(comparison: Comparison<'_>, views: [Value; 2]) -> Self {
        match views.iter().any(Value::is_null) {
            true => Self { views: views.into(), ..Self::default() },
            false => Self::new(comparison, views),
        }
    }

    pub(crate) fn new(comparison: Comparison<'_>, views: [Value; 2]) -> Self {
        let differences = comparison.differences(&views[0], &views[1]);
        Self { marks: comparison.marks(&differences), differences, views: views.into(), ..Self::default() }
    }

    /// Marks in each view what is not as a case or a rule expects.
    pub(crate) fn mark_as_unexpected(&mut self, comparison: Comparison<'_>, unmet: &[Difference]) {
        let Some(mut view) = self.views.iter().find(|it| !it.is_null()).cloned() else { return };
        for Difference { segments, expected, .. } in unmet {
            let part = segments.iter().try_fold(&mut view, |outer, segment| match segment {
                Segment::Key(key) => outer.get_mut(key),
                Segment::Index(index) => outer.get_mut(index),
            });
            part.into_iter().for_each(|part| part.clone_from(expected));
        }
        (self.marks, self.expected) = (comparison.marks_of_the_actual(unmet), Some(view));
    }

    pub(crate) fn is_blank(&self) -> bool {
        self.views.iter().all(|view| [Value::Null, json!([]), json!({})].contains(view))
    }

    pub(crate) fn may_differ(self, may_differ: bool) -> Self {
        Self { may_differ, ..self }
    }
}

fn is_none_drawn(pictures: &[Option<Picture>; 2]) -> bool {
    pictures.iter().all(Option::is_none)
}

impl Drawn {
    pub(crate) fn all(draws: &[Draw]) -> Vec<Self> {
        draws.iter().map(|draw| Self { possible: draw.is_possible(), draw: draw.clone() }).collect()
    }
}
