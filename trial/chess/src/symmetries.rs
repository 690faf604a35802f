//! The symmetries of symmetries.mjs, as the protocol's `image`.

use serde_json::{Value, json};

#[derive(Clone, Copy)]
pub struct Symmetry {
    pub name: &'static str,
    /// Maps the files and ranks of squares.
    coordinate: fn(char) -> char,
    board: fn(&str) -> String,
    turn: fn(&str) -> &str,
    /// `None` where the rights break the symmetry.
    rights: fn(&str) -> Option<String>,
}

pub const SYMMETRIES: [Symmetry; 2] = [
    Symmetry {
        name: "colours",
        coordinate: |letter| opposite(letter, "12345678"),
        board: |rows| swap_case(&rows.rsplit('/').collect::<Vec<_>>().join("/")),
        turn: |turn| if turn == "w" { "b" } else { "w" },
        rights: |rights| Some(swap_case(rights)),
    },
    Symmetry {
        name: "files",
        coordinate: |letter| opposite(letter, "abcdefgh"),
        board: |rows| rows.chars().rev().collect::<String>().rsplit('/').collect::<Vec<_>>().join("/"),
        turn: |turn| turn,
        rights: |rights| (rights == "-").then(|| rights.to_owned()),
    },
];

fn opposite(letter: char, among: &str) -> char {
    among.find(letter).and_then(|at| among.chars().nth_back(at)).unwrap_or(letter)
}

fn swap_case(text: &str) -> String {
    let swap = |it: char| if it.is_uppercase() { it.to_ascii_lowercase() } else { it.to_ascii_uppercase() };
    text.chars().map(swap).collect()
}

impl Symmetry {
    fn setup(self, fen: &str) -> Option<String> {
        let [rows, turn, rights, rest] = fen.splitn(4, ' ').collect::<Vec<_>>()[..] else { return None };
        Some(format!("{} {} {} {rest}", (self.board)(rows), (self.turn)(turn), (self.rights)(rights)?))
    }

    fn play(self, play: &Value) -> Option<String> {
        let (piece, squares) = play.as_str()?.split_once(' ')?;
        Some(format!("{piece} {}", squares.chars().map(self.coordinate).collect::<String>()))
    }

    pub fn image(self, request: &Value, reply: &Value) -> Option<Value> {
        let plays = reply["plays"].as_array().filter(|_| reply["refused"].is_null())?;
        let plays = plays.iter().map(|play| self.play(play)).collect::<Option<Vec<_>>>()?;
        let mut image = json!({ "view": reply["view"], "plays": plays });
        image["view"]["board"] = json!((self.board)(reply["view"]["board"].as_str()?));
        image["view"]["turn"] = json!((self.turn)(reply["view"]["turn"].as_str()?));
        match request["setup"].as_str() {
            Some(fen) => image["setup"] = json!(self.setup(fen)?),
            None => image["play"] = json!(self.play(&request["play"])?),
        }
        Some(image)
    }
}
