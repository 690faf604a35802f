//! Games that are played in this process.

mod imagined;

use misplay::{Description, Refusal, Stop, guard};
use serde_json::Value;

use self::imagined::Imagined;
use crate::arena::{Arena, Deal, illegal_play};
use crate::stuck::Stuck;
use crate::{Bot, Dice, Record, Scorecard};

/// One variant of a game, as bots play it. Play must depend on nothing but the seed and the plays.
pub trait RuleSet: Send + Sync + 'static {
    /// A game in progress.
    type State;
    /// One move.
    type Play: Clone;
    /// What one player may know. It is all that a bot is shown of the state.
    type Sight<'s>;

    /// What reports call it.
    fn name(&self) -> &str;

    /// The number of players.
    fn seats(&self) -> usize;

    /// Starts a game, with all its chance decided by `seed`.
    fn start(&self, seed: u32) -> Self::State;

    /// Who must play next, or `None` once the game is over.
    fn to_act(&self, state: &Self::State) -> Option<usize>;

    /// Appends that player's legal plays. With none, the game is stuck.
    fn plays(&self, state: &Self::State, plays: &mut Vec<Self::Play>);

    /// What `seat` sees.
    fn sight<'s>(&self, state: &'s Self::State, seat: usize) -> Self::Sight<'s>;

    /// Makes a play and counts what it did, or refuses it.
    fn play(&self, state: &mut Self::State, play: &Self::Play, card: &mut Scorecard) -> Result<(), Refusal>;

    /// Marks the winners, and sets the counters that are read off the last state. A stuck game ends here too.
    fn finish(&self, state: &Self::State, card: &mut Scorecard);

    /// The `[setup]` of a case file that starts as [`start`](Self::start) does.
    fn setup(&self, seed: u32) -> Value;

    /// A play as case files spell it.
    fn spell(&self, play: &Self::Play) -> String;

    /// The verb and the names under which a choice of this play is counted.
    fn describe(&self, play: &Self::Play) -> Description {
        Description::guess(&self.spell(play))
    }

    /// For [`Bot::search`]: a copy of the game in which all that `seat` cannot know is drawn anew from `dice`. That is
    /// the other seats' secrets, the order of each deck, and the seed of all chance to come.
    ///
    /// Without it, `search` goes by the plays alone: it is taken to have seen all of them, and no sight.
    fn redeal(&self, _state: &Self::State, _seat: usize, _dice: &mut Dice) -> Option<Self::State> {
        None
    }
}

pub(crate) struct Local<R: RuleSet> {
    pub(crate) rule_sets: Vec<R>,
    pub(crate) bots: Vec<Bot<R>>,
}

impl<R: RuleSet> Arena for Local<R> {
    fn play(&self, deal: &Deal<'_>, card: &mut Scorecard, record: Option<&mut Record>) -> Result<(), Stop> {
        guard("game or a bot", || self.play_out(deal, card, record))?
    }

    fn has_a_search(&self) -> bool {
        self.bots.iter().any(|bot| bot.choose.is_none())
    }
}

impl<R: RuleSet> Local<R> {
    fn play_out(
        &self,
        deal: &Deal<'_>,
        card: &mut Scorecard,
        mut record: Option<&mut Record>,
    ) -> Result<(), Stop> {
        let rules = &self.rule_sets[deal.rule_set];
        if let Some(record) = &mut record {
            record.setup = rules.setup(deal.seed);
        }
        let mut seats: Vec<_> =
            deal.seats.iter().map(|it| (&self.bots[it.bot], Dice::new(it.seed))).collect();
        let mut imagined =
            seats.iter().any(|(bot, _)| bot.choose.is_none()).then(|| Imagined::new(rules, deal, card));
        let mut state = rules.start(deal.seed);
        let mut plays = Vec::with_capacity(16);
        let mut made = 0;
        while let Some(seat) = rules.to_act(&state) {
            let (bot, dice) = &mut seats[seat];
            let shortcut = bot.shortcut.as_ref().filter(|_| made < deal.most_plays);
            let mut chosen = shortcut.and_then(|shortcut| shortcut(&rules.sight(&state, seat)));
            if chosen.is_none() || card.log.is_some() {
                plays.clear();
                rules.plays(&state, &mut plays);
            }
            let play = match (&chosen, &bot.choose) {
                (Some(play), _) => play,
                _ if plays.is_empty() || made == deal.most_plays => {
                    card.stuck = Some(if plays.is_empty() { Stuck::NoPlay } else { Stuck::PlayLimit });
                    break;
                }
                (_, Some(choose)) => chosen.insert(choose(&rules.sight(&state, seat), &plays, dice)),
                (_, None) => {
                    let imagined = imagined.as_mut().expect("a table with a search imagines");
                    &plays[imagined.choose(&state, seat, &plays, card)?]
                }
            };
            if let Some(log) = &mut card.log {
                log.note(seat, plays.iter().map(|it| rules.describe(it)), &rules.describe(play));
            }
            rules
                .play(&mut state, play, card)
                .map_err(|refusal| illegal_play(&bot.name, &rules.spell(play), &refusal.why()))?;
            if let Some(imagined) = &mut imagined {
                imagined.follow(play);
            }
            if let Some(record) = &mut record {
                record.plays.push(rules.spell(play));
            }
            made += 1;
        }
        rules.finish(&state, card);
        Ok(())
    }
}
