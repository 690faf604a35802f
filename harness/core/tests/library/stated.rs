//! Rules, symmetries and simplified models, on a race with a die.

use misplay::arbitrary::{self, Unstructured};
use misplay::protocol::serve;
use misplay::{
    AnyOf, Case, Check, Finding, Game, Kind, Listing, Lockstep, NoModel, Refusal, Rule, Rules, Simplified,
    SimplifiedModel, Standing, Start, Stop, Symmetry, Unmodelled, assume,
};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

#[derive(Clone, Copy, Debug, PartialEq)]
enum Slip {
    None,
    RestsPastTheLimit,
    SecondSeatPaysNothing,
    RollsAFour,
    HidesRest,
    OffersDashTwice,
}

/// `roll` goes 1 to 3 on. `dash` goes 4 for a breath, but not twice running for one seat. `rest` gives a breath, up to 2.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Track {
    turn: usize,
    dice: u64,
    at: [u64; 2],
    breath: [u64; 2],
    laps: u64,
}

struct Engine {
    slip: Slip,
    track: Track,
    has_dashed: [bool; 2],
}

struct Race {
    slip: Slip,
    rules: fn() -> Vec<Rule<Self>>,
    symmetries: fn() -> Vec<Symmetry<Self>>,
    model: Option<fn() -> Simplified<Self>>,
}

impl Rules<Race> for Engine {
    fn plays(&self, plays: &mut Vec<String>) -> Listing {
        let (seat, track) = (self.track.turn, &self.track);
        let may_dash =
            track.breath[seat] > 0 && (!self.has_dashed[seat] || self.slip == Slip::OffersDashTwice);
        let may_rest = self.slip != Slip::HidesRest || track.at[seat] != 7;
        let all = [("roll", true), ("dash", may_dash), ("rest", may_rest)];
        plays.extend(all.iter().filter(|it| it.1 && self.is_over() == Some(false)).map(|it| it.0.to_owned()));
        Listing::All
    }

    fn play(&mut self, play: &String) -> Result<(), Refusal> {
        let mut plays = Vec::new();
        self.plays(&mut plays);
        if !plays.contains(play) {
            return Err("not now".into());
        }
        let (seat, track, slip) = (self.track.turn, &mut self.track, self.slip);
        track.dice = (track.dice * 5 + 3) % 101;
        match play.as_str() {
            "roll" => track.at[seat] += 1 + track.dice % if slip == Slip::RollsAFour { 4 } else { 3 },
            "rest" => {
                track.breath[seat] =
                    (track.breath[seat] + 1).min(2 + u64::from(slip == Slip::RestsPastTheLimit))
            }
            _ => {
                track.at[seat] += 4;
                track.breath[seat] -= u64::from(slip != Slip::SecondSeatPaysNothing || seat == 0);
            }
        }
        (self.has_dashed[seat], track.turn) = (play == "dash", 1 - seat);
        Ok(())
    }

    fn view(&self) -> Track {
        self.track.clone()
    }

    fn is_over(&self) -> Option<bool> {
        Some(self.track.at.iter().any(|at| *at >= 20))
    }
}

impl Game for Race {
    type Setup = Track;
    type Play = String;
    type View = Track;
    type Model = NoModel;
    type Engine = Engine;

    fn name(&self) -> &str {
        "race"
    }

    fn setup(&self, u: &mut Unstructured<'_>, _: Start) -> arbitrary::Result<Track> {
        Ok(Track { turn: 0, dice: u.int_in_range(0..=100)?, at: [0; 2], breath: [2; 2], laps: 0 })
    }

    fn model(&self, _: &Track) -> Option<NoModel> {
        None
    }

    fn engine(&self, track: &Track) -> Engine {
        Engine { slip: self.slip, track: track.clone(), has_dashed: [false; 2] }
    }

    fn rules(&self) -> Vec<Rule<Self>> {
        (self.rules)()
    }

    fn symmetries(&self) -> Vec<Symmetry<Self>> {
        (self.symmetries)()
    }

    fn simplified_model(&self) -> Option<Simplified<Self>> {
        self.model.map(|model| model())
    }
}

const BARE: Race = Race { slip: Slip::None, rules: Vec::new, symmetries: Vec::new, model: None };
const WITH_A_RULE: Race = Race { rules: || vec![Rule::new("rest", rest_gives_a_breath)], ..BARE };
const WITH_A_SYMMETRY: Race =
    Race { symmetries: || vec![Symmetry::new("seats", swapped, String::clone, swapped)], ..BARE };
const WITH_A_MODEL: Race = Race { model: Some(Simplified::of::<Steps>), ..BARE };

fn rest_gives_a_breath(before: &Track, play: &String, _: &Track) -> Result<Value, Unmodelled> {
    assume(*play == "rest")?;
    Ok(json!({"breath": {before.turn.to_string(): (before.breath[before.turn] + 1).min(2)}}))
}

fn swapped(track: &Track) -> Track {
    let ([a, b], [c, d]) = (track.at, track.breath);
    Track { turn: 1 - track.turn, at: [b, a], breath: [d, c], ..track.clone() }
}

/// It has no opinion on `rest`, and remembers a dash, which no view shows.
#[derive(Clone, PartialEq, Serialize)]
struct Steps {
    turn: usize,
    at: [u64; 2],
    #[serde(skip)]
    has_dashed: [bool; 2],
}

impl SimplifiedModel<Race> for Steps {
    type View = Self;

    fn adopt(view: &Track) -> Result<Self, Unmodelled> {
        Ok(Self { turn: view.turn, at: view.at, has_dashed: [false; 2] })
    }

    fn play(&self, play: &String) -> Result<AnyOf<Self>, Unmodelled> {
        assume(play != "rest")?;
        let after = |steps| {
            let mut next = Self { turn: 1 - self.turn, ..self.clone() };
            (next.at[self.turn], next.has_dashed[self.turn]) = (self.at[self.turn] + steps, play == "dash");
            next
        };
        Ok(if play == "dash" { after(4).into() } else { AnyOf((1..=3).map(after).collect()) })
    }

    fn view(&self) -> Self {
        self.clone()
    }

    fn plays(&self, plays: &mut Vec<String>) -> Listing {
        plays.extend(self.at.iter().all(|at| *at < 20).then(|| "rest".into()));
        Listing::Sample
    }

    fn illegal(&self, plays: &mut Vec<String>) {
        plays.extend(self.has_dashed[self.turn].then(|| "dash".into()));
    }
}

/// It is not found with nothing stated. Its file fails so too, and not without the slip.
fn finds(slip: Slip, sound: Race, kind: Kind) -> Finding<Race> {
    let search = |game| Check::new(game).plays(3_000).run().unwrap().findings.pop();
    let (bare, game) = (Race { slip, ..BARE }, Race { slip, ..sound });
    assert!(search(&bare).is_none() && search(&sound).is_none());
    let finding = search(&game).expect("the slip is found");
    let saved = Case::parse(&game, "saved", &finding.case.to_toml(&game).unwrap()).unwrap();
    assert_eq!(
        (finding.failure.kind, saved.replay(&game).unwrap().failure.map(|it| it.kind)),
        (kind, Some(kind))
    );
    assert_eq!(saved.replay(&sound).unwrap().standing, Standing::Passes);
    finding
}

#[test]
fn a_rule_is_named_with_what_it_expects() {
    let Finding { failure, case, .. } = finds(Slip::RestsPastTheLimit, WITH_A_RULE, Kind::Rule);
    assert_eq!(
        (&*failure.summary, case.plays()),
        ("the engine breaks the rule `rest`", vec!["rest".to_owned()])
    );
    let difference = &failure.differences[0];
    assert_eq!(
        (&*difference.path, &difference.expected[0], &difference.actual[0]),
        ("breath", &json!(2), &json!(3))
    );
}

#[test]
fn an_assertion_is_a_broken_rule_and_another_panic_is_the_rules_own() {
    let kind = |rules| Check::new(&Race { rules, ..BARE }).plays(500).run().unwrap().findings[0].failure.kind;
    fn asserts(_: &Track, _: &String, after: &Track) -> Result<(), Unmodelled> {
        assert_eq!(after.turn, 0);
        Ok(())
    }
    assert_eq!(kind(|| vec![Rule::new("asserts", asserts)]), Kind::Rule);
    assert_eq!(
        kind(|| vec![Rule::new("slips", |_, _, it: &Track| Ok(it.at[it.turn + 2] > 0))]),
        Kind::RuleError
    );
}

#[test]
fn a_rule_that_never_applied_is_an_unreached_goal() {
    let rules = || vec![Rule::new("rest", rest_gives_a_breath), Rule::new("never", |_, _, _| assume(false))];
    let report = Check::new(&Race { rules, ..BARE }).plays(500).run().unwrap();
    assert_eq!(report.unreached(), ["never"]);
    assert!(report.rules[0].count > 0 && report.rules[1].count == 0);
}

#[test]
fn lockstep_and_a_served_engine_apply_rules_too() {
    let game = Race { slip: Slip::RestsPastTheLimit, symmetries: WITH_A_SYMMETRY.symmetries, ..WITH_A_RULE };
    let setup = game.setup(&mut Unstructured::new(&[]), Start::Opening).unwrap();
    let stop = Lockstep::start(&game, &setup).unwrap().play(&game, &"rest".into());
    assert!(matches!(stop, Err(Stop::Failed(failure)) if failure.kind == Kind::Rule));

    let case =
        json!({"op": "case", "setup": setup, "symmetry": 0, "steps": [{"op": "play", "play": "rest"}]});
    let mut replies = Vec::new();
    serve(
        &game,
        "race",
        |setup| game.engine(setup),
        format!("{{\"op\":\"hello\"}}\n{case}").as_bytes(),
        &mut replies,
    )
    .unwrap();
    let replies: Vec<Value> =
        serde_json::Deserializer::from_slice(&replies).into_iter().map(Result::unwrap).collect();
    assert_eq!((&replies[0]["rules"], &replies[0]["symmetries"]), (&json!(["rest"]), &json!(["seats"])));
    assert_eq!(replies[1]["image"]["setup"]["turn"], 1);
    assert_eq!(replies[2]["applied"], json!([{"name": "rest", "expects": {"breath": {"0": 2}}}]));
    assert_eq!(replies[2]["image"]["view"]["breath"], json!([2, 3]));
}

#[test]
fn a_symmetry_shows_both_games() {
    let finding = finds(Slip::SecondSeatPaysNothing, WITH_A_SYMMETRY, Kind::Asymmetry);
    assert_eq!(finding.case.plays(), ["dash"]);
    let told = format!("{finding:?}");
    assert!(told.contains("position | turn = 0") && told.contains("mirrored | turn = 1"), "{told}");
}

#[test]
fn a_model_allows_only_its_own_outcomes() {
    let Finding { failure, case, .. } = finds(Slip::RollsAFour, WITH_A_MODEL, Kind::ViewsDiffer);
    assert_eq!((&*failure.differences[0].path, case.plays().pop().unwrap()), ("at", "roll".into()));
}

#[test]
fn a_model_says_what_must_be_offered_and_what_must_not() {
    let lists = |slip| {
        let difference = finds(slip, WITH_A_MODEL, Kind::PlaysDiffer).failure.differences.remove(0);
        json!([difference.expected, difference.actual])
    };
    assert_eq!(lists(Slip::HidesRest), json!([["rest"], []]));
    assert_eq!(lists(Slip::OffersDashTwice), json!([[], ["dash"]]));
}

#[test]
fn the_report_says_what_was_compared_and_what_never_changed() {
    let report = Check::new(&WITH_A_MODEL).plays(2_000).run().unwrap();
    let [roll, rest] = ["roll", "rest"].map(|verb| report.modelled[verb]);
    assert!(
        roll.plays > 0 && roll.compared == roll.plays && rest.plays > 0 && rest.compared == 0,
        "{report}"
    );
    assert_eq!(report.never_changed, ["laps"]);
}
