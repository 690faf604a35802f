//! Cards, labels and plays as text.

use domination_model::{Card, Label, Play};

fn error(text: &str) -> String {
    text.parse::<Play>().unwrap_err().to_string()
}

#[test]
fn cards_and_labels_are_declared_in_the_byte_order_of_their_names() {
    assert_eq!(Card::COUNT, 71);
    assert!(Card::ALL.is_sorted_by(|a, b| a < b && a.name() < b.name()));
    assert!(Label::ALL.is_sorted_by(|a, b| a < b && a.name() < b.name()));
}

#[test]
fn every_name_parses_in_any_case() {
    for &card in Card::ALL {
        assert_eq!(card.name().to_uppercase().parse(), Ok(card));
    }
    for &label in Label::ALL {
        assert_eq!(label.name().to_uppercase().parse(), Ok(label));
    }
}

#[test]
fn plays_print_in_canonical_spelling() {
    for (text, canonical) in [
        (" 0  PLAY throne   room ", "0 play Throne Room"),
        ("0\tbuy worker’s village", "0 buy Worker's Village"),
        ("9 End", "9 end"),
        ("1 react moat", "1 react Moat"),
        ("1 DONE", "1 done"),
        ("1 pick estate ,duchy,Estate", "1 pick Estate, Duchy, Estate"),
        ("1 pick Nothing", "1 pick nothing"),
        ("0 choose Coins,cards", "0 choose coins, cards"),
        ("0 choose cards,cards", "0 choose cards, cards"),
        ("0 Yes", "0 yes"),
        ("0 No", "0 no"),
    ] {
        assert_eq!(text.parse::<Play>().unwrap().to_string(), canonical);
    }
}

#[test]
fn errors_name_the_cause() {
    for (text, message) in [
        ("0 play Smity", "unknown card `Smity`; did you mean `Smithy`?"),
        ("0 paly Smithy", "unknown verb `paly`; did you mean `play`?"),
        ("0 choose coin", "unknown label `coin`; did you mean `coins`?"),
        ("0 end Smithy", "`end` takes no argument; found `Smithy`"),
        ("0 pick", "`pick` needs cards, or `nothing`"),
        ("0 pick Estate,", "a card is missing"),
        ("0 buy", "`buy` needs a card"),
        ("0 choose", "`choose` needs a label"),
        ("0", "a verb is missing"),
    ] {
        assert_eq!(error(text), message);
    }
    for text in ["", "end", "-1 end", "+1 end", "0end", "99999999999999999999999 end"] {
        assert!(error(text).starts_with("a play starts with a seat number"), "{text}");
    }
}

#[test]
fn a_very_long_name_is_cut() {
    assert_eq!(
        error(&format!("0 buy {}", "é".repeat(100_000))),
        format!("unknown card `{}…`", "é".repeat(40))
    );
}
