//! Starts the old and the new engine, each with any part of the patch.

mod start;

use std::path::{Path, PathBuf};
use std::rc::Rc;

use misplay::protocol::{Lens, Limits, Outside, Program};

use super::Args;
use super::budget::Budget;
use super::patch::{Edits, Patch};
use super::source::{Side, Source, is_a_script};
use crate::config;
use crate::subject::Needs;

/// Two versions to play beside each other.
#[derive(Clone, Default, PartialEq)]
pub(super) struct Pairing {
    pub(super) old: Edits,
    pub(super) new: Edits,
    /// How the new side is read. The old one has only its ignored keys.
    pub(super) lens: Lens,
}

/// What a program is started as.
#[derive(Clone, PartialEq)]
struct Launch {
    applied: Edits,
    lens: Lens,
    is_the_model: bool,
    /// Whether it is to report which lines of the changed files it runs, if it can.
    is_covered: bool,
}

/// A game that it returns must be dropped before another version of either side is asked for, since they share a folder.
pub(super) struct Sides<'a> {
    args: &'a Args,
    budget: &'a Budget<'a>,
    /// The last program of each side, while it may be asked for again. They must end before the source is removed.
    running: [Option<(Launch, Program)>; 2],
    /// `None` with `--base-engine`.
    pub(super) source: Option<Source>,
    /// Keys of the view that were found to vary by themselves.
    pub(super) varying: Vec<String>,
    /// Whether the new engine reports the lines that it runs, as far as is known.
    pub(super) can_cover: bool,
    pub(super) lists_its_sources: bool,
    /// Whether lists of plays that are not complete can be compared.
    pub(super) has_steady_lists: bool,
    /// Invariants that both sides break.
    pub(super) tolerated: Vec<String>,
}

impl<'a> Sides<'a> {
    pub(super) fn new(args: &'a Args, budget: &'a Budget<'a>, accepted: &Path) -> anyhow::Result<Self> {
        let outputs: Vec<_> = [&args.report, &args.markdown, &args.memory]
            .into_iter()
            .flatten()
            .map(PathBuf::as_path)
            .chain([&args.save, accepted])
            .collect();
        let folder = config::folder_of("--engine").unwrap_or(".".into());
        let source = match args.base_engine {
            Some(_) => args.subject.run_build().map(|()| None)?,
            None => Some(Source::new(&folder, args.revision.as_deref(), &outputs)?),
        };
        let can_cover = source.is_some();
        Ok(Self {
            args,
            budget,
            running: [None, None],
            source,
            varying: Vec::new(),
            can_cover,
            lists_its_sources: false,
            has_steady_lists: true,
            tolerated: Vec::new(),
        })
    }

    pub(super) fn patch(&self) -> Rc<Patch> {
        self.source.as_ref().map(|source| source.patch.clone()).unwrap_or_default()
    }

    /// The old and the new engine just as they are.
    pub(super) fn whole(&self) -> Pairing {
        Pairing { new: self.patch().all(), ..Pairing::default() }
    }

    pub(super) fn base_name(&self) -> &str {
        self.source.as_ref().map_or("the base engine", Source::base_name)
    }

    pub(super) fn shown(&self, path: &Path) -> String {
        self.source.as_ref().map(|source| source.shown(path)).unwrap_or_default()
    }

    pub(super) fn in_the_users_terms(&self, text: &str) -> String {
        self.source.as_ref().map_or(text.into(), |source| source.in_the_users_terms(text))
    }

    /// With `covered`, the new side reports which lines of the changed files it runs, if it can.
    pub(super) fn pair(
        &mut self,
        Pairing { old, new, lens }: &Pairing,
        covered: bool,
    ) -> anyhow::Result<Outside> {
        let lens = Lens { tolerated: self.tolerated.clone(), ..lens.clone() };
        let of_the_old = Lens { renamed: Vec::new(), ..lens.clone() };
        let model = self.program(
            Side::Old,
            Launch { applied: old.clone(), lens: of_the_old, is_the_model: true, is_covered: false },
        )?;
        let engine = self.program(
            Side::New,
            Launch { applied: new.clone(), lens, is_the_model: false, is_covered: covered },
        )?;
        Ok(self
            .args
            .subject
            .assemble(Some(model), Some(engine), true, Needs::default())?
            .between_releases(self.has_steady_lists))
    }

    /// The old or the new engine just as it is, with no other beside it.
    pub(super) fn alone(&mut self, side: Side, covered: bool) -> anyhow::Result<Outside> {
        Ok(self.alone_with_its_program(side, covered)?.0)
    }

    fn alone_with_its_program(&mut self, side: Side, covered: bool) -> anyhow::Result<(Outside, Program)> {
        let applied = if side == Side::New { self.patch().all() } else { Edits::new() };
        let engine = self.program(
            side,
            Launch { applied, lens: Lens::default(), is_the_model: false, is_covered: covered },
        )?;
        Ok((self.args.subject.assemble(None, Some(engine.clone()), false, Needs::default())?, engine))
    }

    fn program(&mut self, side: Side, mut launch: Launch) -> anyhow::Result<Program> {
        launch.lens.ignored.extend_from_slice(&self.varying);
        launch.is_covered &= self.can_cover;
        // One that reports coverage would tell of its earlier games too.
        self.running[side as usize].take_if(|(its, _)| *its != launch || launch.is_covered);
        if let Some((_, program)) = &self.running[side as usize] {
            return Ok(program.clone());
        }
        let (command, limits) = self.prepare(side, &launch)?;
        let program = if launch.is_the_model {
            Program::model(&command, &limits)
        } else {
            Program::engine(&command, &limits)
        }?;
        if !limits.cover.is_empty() && !program.handshake().can("cover") {
            self.can_cover = false;
            return self.program(side, launch);
        }
        Ok(self.running[side as usize].insert((launch, program)).1.clone())
    }

    fn prepare(
        &mut self,
        side: Side,
        Launch { applied, lens, is_covered, .. }: &Launch,
    ) -> anyhow::Result<(String, Limits)> {
        let subject = &self.args.subject;
        let (command, mut limits) = match (&mut self.source, side) {
            (Some(source), _) => source.prepare(side, applied, subject, self.budget)?,
            (None, Side::Old) => {
                (self.args.base_engine.clone().unwrap_or_default(), subject.limits_of("--base-engine"))
            }
            (None, Side::New) => (subject.engine.clone().unwrap_or_default(), subject.limits_of("--engine")),
        };
        if let Some(source) = self.source.as_ref().filter(|_| *is_covered) {
            let scripts = source.patch.files.iter().filter(|it| is_a_script(&it.path));
            limits.cover =
                scripts.map(|it| source.in_copy(side, &it.path)).filter(|it| it.is_file()).collect();
        }
        limits.lens = Lens { ignored: [&limits.lens.ignored[..], &lens.ignored].concat(), ..lens.clone() };
        Ok((command, limits))
    }
}
