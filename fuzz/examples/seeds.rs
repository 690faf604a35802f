//! Writes first inputs to `fuzz/seeds/TARGET/`, and dictionaries to `fuzz/seeds/TARGET.dict`.
//!
//! They are made afresh from `corpus/` and the engine, so that they follow the formats as those change.

use std::collections::BTreeSet;
use std::error::Error;
use std::path::Path;
use std::{fs, io};

use domination_engine::{Card, Game, Label, Play, Players, Seat, Setup, Verb};
use misplay::{Case, case_files};
use misplay_domination::Domination;

/// What a case file may hold, and those of the corpus may not.
const RARE_TOML: [&str; 12] = [
    "known = ",
    "generated = true",
    "[expect]",
    "\"\"\"",
    "'''",
    "\\u0000",
    "\r\n",
    "\u{FEFF}",
    "0x",
    "1e9",
    "nan",
    "4294967295",
];

fn main() -> Result<(), Box<dyn Error>> {
    let fuzz = Path::new(env!("CARGO_MANIFEST_DIR"));
    let game = Domination::default();
    let (mut cases, mut plays) = (BTreeSet::new(), BTreeSet::new());
    for file in case_files(fuzz.join("../corpus"))? {
        plays.extend(Case::load(&game, &file)?.plays());
        cases.insert(fs::read_to_string(file)?);
    }
    let seeds = fuzz.join("seeds");
    write_inputs(&seeds.join("wire"), encoded_states_and_plays()?)?;
    write_inputs(&seeds.join("play"), &plays)?;
    write_inputs(&seeds.join("case"), &cases)?;

    let names = Card::ALL.map(Card::name).into_iter().chain(Label::ALL.map(Label::name));
    let verbs = plays.iter().filter_map(|play| play.split(' ').nth(1));
    let play_words = names.chain(verbs).chain(["nothing"]);
    let keys = cases.iter().flat_map(|text| keys(text));
    write_dictionary(&seeds.join("play.dict"), play_words.clone())?;
    write_dictionary(&seeds.join("case.dict"), play_words.chain(keys).chain(RARE_TOML))?;
    Ok(())
}

/// Each Action at work, alone and under Throne Room, against a hand with two Reactions.
fn encoded_states_and_plays() -> Result<BTreeSet<Vec<u8>>, Box<dyn Error>> {
    use Card::{Copper, Estate, Gold, Moat, SecretChamber, Silver, ThroneRoom};
    let holding = |hand: [Card; 5]| Seat {
        hand: hand.into_iter().collect(),
        deck: [Silver, Estate, Gold].into_iter().collect(),
        discard: [Copper, Moat].into_iter().collect(),
        ..Seat::default()
    };
    let mut encoded = BTreeSet::new();
    for action in Card::ALL.into_iter().filter(|card| card.is_action()) {
        for first in [action, ThroneRoom] {
            let player = holding([first, action, Copper, Silver, Estate]);
            let victim = holding([Moat, SecretChamber, Copper, Silver, Estate]);
            let mut game = Game::new(&Setup::new(Players::Seats(vec![player, victim])))?;
            game.submit(&Play { seat: 0, verb: Verb::Play(first) })?;
            misplay_fuzz::play_on(game, |game| {
                encoded.insert(game.encode());
                game.for_each_play(2, |play| _ = encoded.insert(play.encode()));
            });
        }
    }
    Ok(encoded)
}

/// The last part of each key that is given a value.
fn keys(toml: &str) -> impl Iterator<Item = &str> {
    let is_in_a_key = |c: char| c.is_ascii_alphanumeric() || c == '_';
    toml.match_indices(" = ").filter_map(move |(end, _)| toml[..end].rsplit(|c| !is_in_a_key(c)).next())
}

fn write_inputs(folder: &Path, inputs: impl IntoIterator<Item: AsRef<[u8]>>) -> io::Result<()> {
    if folder.exists() {
        fs::remove_dir_all(folder)?;
    }
    fs::create_dir_all(folder)?;
    (0..).zip(inputs).try_for_each(|(number, input)| fs::write(folder.join(format!("{number:04}")), input))
}

fn write_dictionary<'w>(file: &Path, words: impl Iterator<Item = &'w str>) -> io::Result<()> {
    let escape = |byte: u8| match byte {
        b' '..=b'~' if !b"\"\\".contains(&byte) => char::from(byte).to_string(),
        _ => format!("\\x{byte:02X}"),
    };
    let line = |word: &str| format!("\"{}\"\n", word.bytes().map(escape).collect::<String>());
    let lines: BTreeSet<_> = words.filter(|word| !word.is_empty()).map(line).collect();
    fs::write(file, String::from_iter(lines))
}
