//! Which processes an executor's games go to, and how they are started there.

use std::sync::Arc;

use super::Program;
use super::history::History;
use super::link::{Age, Link};
use super::pool::Wait;
use super::programs::Programs;
use super::session::Session;
use super::simplified::SimplifiedSession;
use crate::case::{Earlier, Move, Step};
use crate::executor::{Halt, Options, Sides};
use crate::failure::Stop;
use crate::game::{DynGame, DynRules, DynSimplified, Followed, Play, Point, Setup, Who};

#[derive(Default)]
pub(crate) struct Host<'h> {
    /// With `None`, each game takes any process that is idle.
    pub(crate) held: Option<Held>,
    pub(crate) patience: Patience<'h>,
    /// Whether programs may be asked for a picture after any step.
    pub(crate) takes_pictures: bool,
    /// The history of the engine's process in the last game, and that game's number in it.
    last_game: Option<(History, usize)>,
}

/// Processes that one executor keeps from the others between its games.
#[derive(Default)]
pub(crate) struct Held {
    links: Vec<Arc<Link>>,
    age: Age,
}

#[derive(Clone, Copy, Default)]
pub(crate) struct Patience<'p> {
    pub(crate) expects_a_hang: bool,
    /// No reply is waited for once it is due.
    pub(crate) halt: Halt<'p>,
}

/// Starts the programs' sides of one game.
pub(crate) struct Launch<'l, 'g> {
    host: &'l mut Host<'g>,
    game: DynGame<'g>,
    options: Options<'l>,
    script: Vec<Move>,
    links: Vec<Arc<Link>>,
    /// What a leader with a policy played after the script.
    pub(crate) chosen: Vec<Play>,
}

impl Held {
    pub(crate) fn fresh() -> Self {
        Self { links: Vec::new(), age: Age::Fresh }
    }
}

impl<'g> Host<'g> {
    /// Each program is sent the moves of `script` at once, if it takes whole cases.
    pub(crate) fn launch<'l>(
        &'l mut self,
        game: DynGame<'g>,
        script: Vec<Move>,
        options: Options<'l>,
    ) -> Result<Launch<'l, 'g>, Stop> {
        if options.traced {
            self.coverage();
        }
        let mut launch = Launch { host: self, game, options, script, links: Vec::new(), chosen: Vec::new() };
        // New processes then start up side by side.
        for program in
            game.programs.into_iter().flat_map(Programs::all).filter(|_| options.sides == Sides::Both)
        {
            launch.link(program)?;
        }
        Ok(launch)
    }

    /// What the processes that are held have run since this was last called.
    pub(crate) fn coverage(&self) -> Vec<Point> {
        let mut points: Vec<_> =
            self.held.iter().flat_map(|held| &held.links).flat_map(|link| link.ran()).collect();
        points.sort_unstable();
        points.dedup();
        points
    }

    /// What the engine's process had played before its last game.
    pub(crate) fn earlier_games(&self) -> Vec<Earlier> {
        self.last_game.as_ref().map(|(history, number)| history.before(*number)).unwrap_or_default()
    }

    pub(super) fn link(&mut self, program: &Program) -> Result<Arc<Link>, Stop> {
        let Some(held) = &mut self.held else { return Ok(Link::new(&program.pool, Age::Any)?.into()) };
        let is_free = |link: &&Arc<Link>| {
            Arc::strong_count(link) == 1 && link.pool.shares_processes_with(&program.pool)
        };
        if let Some(link) = held.links.iter().find(is_free) {
            return Ok(link.clone());
        }
        let link = Arc::new(Link::new(&program.pool, held.age)?);
        // What it ran for others is not this executor's.
        link.ran();
        held.links.push(link.clone());
        Ok(link)
    }
}

impl<'g> Launch<'_, 'g> {
    pub(crate) fn session(
        &mut self,
        program: &'g Program,
        setup: &Setup,
        followed: Option<Followed>,
    ) -> Result<Box<dyn DynRules + 'g>, Stop> {
        let (who, options) = (program.pool.who, self.options);
        let leads = who == self.game.leader();
        let mut session = Session::new(
            self.game,
            program,
            self.link(program)?,
            self.host.patience,
            setup,
            followed.as_ref(),
            options.symmetry,
        );
        // A traced game is asked what it ran between any two plays, and a model that follows waits for each play's draws.
        // A picture is of the position that the program has got to.
        let is_stepwise =
            options.traced || followed.is_some() || self.host.takes_pictures && program.draws_pictures();
        let policy = options.policy.filter(|_| leads && !is_stepwise);
        let begun = session.send_case(if is_stepwise { &[] } else { &self.script }, policy, options.lean)?;
        // A fresh process has no past that could explain a failure.
        if who == Who::Engine && self.host.held.as_ref().is_none_or(|held| held.age == Age::Any) {
            self.host.last_game = Some(begun);
        }
        if policy.is_some() || options.traced {
            self.chosen = session.collect();
            self.script.extend(self.chosen.iter().cloned().map(Step::legal).map(Move::Play));
        }
        Ok(Box::new(session))
    }

    pub(crate) fn simplified_session(
        &mut self,
        program: &'g Program,
    ) -> Result<Box<dyn DynSimplified + 'g>, Stop> {
        let (game, link) = (self.game, self.link(program)?);
        let wait = Wait { time: program.timeout(game), patience: self.host.patience };
        Ok(Box::new(SimplifiedSession { game, program, link, wait }))
    }

    fn link(&mut self, program: &Program) -> Result<Arc<Link>, Stop> {
        if let Some(link) = self.links.iter().find(|link| link.pool.shares_processes_with(&program.pool)) {
            return Ok(link.clone());
        }
        let link = self.host.link(program)?;
        self.links.push(link.clone());
        Ok(link)
    }
}
