//! What a row of `search` must admit: that it may have known more than its seat does, or less.

use itertools::Itertools;

#[derive(Clone, Copy)]
pub(crate) enum Caveat {
    WholeView,
    EveryPlay,
    Position,
    Lookalikes,
}

/// A bit for each.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Caveats(pub(crate) u8);

/// In the order of [`Caveat`]: the words in a row, and the note that explains them.
const WORDS: [(&str, &str); 4] = [
    (
        "sees the whole view",
        "`search` sees the whole view, since the adapter has no `knows`. That is fair if the view holds no secret. \
         If it holds a hand, a deck or a sealed play, `search` peeks; give `knows` to stop that",
    ),
    (
        "sees every play",
        "`search` sees every play of the other seats and no sight, since the rule set has no `redeal`. That is \
         fair in a game with no chance and no secrets; in any other, implement `redeal`",
    ),
    (
        "may peek",
        "`search` may peek: it kept a part of the setup or the `position` that it could not draw anew, and that its \
         seat may not know. Give the position plain lists and numbers, with its chance under the key `seed`, and \
         have `knows` give each open part just as the position does",
    ),
    (
        "plays half blind",
        "`search` plays half blind: at times it found no other game that looks the same to its seat, and went by \
         similar ones, which makes it weaker. Give the adapter a `position`, with its chance \
         under the key `seed`",
    ),
];

impl Caveats {
    pub(crate) fn add(&mut self, caveat: Caveat) {
        self.0 |= 1 << caveat as u8;
    }

    pub(crate) fn briefly(self) -> Option<String> {
        (self.0 != 0).then(|| self.words().map(|(brief, _)| brief).join("; "))
    }

    pub(crate) fn notes(self) -> impl Iterator<Item = &'static str> {
        self.words().map(|(_, note)| note)
    }

    fn words(self) -> impl Iterator<Item = (&'static str, &'static str)> {
        (0..WORDS.len()).filter(move |bit| self.0 & (1 << bit) != 0).map(|bit| WORDS[bit])
    }
}
