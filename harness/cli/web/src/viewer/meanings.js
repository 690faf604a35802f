// What each kind of failure means, in a sentence.

/** @type {[kind: string, meaning: string, summary?: RegExp][]} The first that fits counts. */
const MEANINGS = [
  ["views-differ", "Both sides took the same plays and reached different positions."],
  ["plays-differ", "The two sides do not give the outcomes of chance the same odds.", /different odds$/],
  ["plays-differ", "The positions look the same, but the two sides do not offer the same plays."],
  ["accepted-illegal", "The model contradicts itself.", /the model accepts a play that it lists/],
  ["accepted-illegal", "The case marks this play as illegal, but the model allows it.", /the model accepts/],
  ["accepted-illegal", "A play that must be refused was accepted."],
  ["refused-legal", "The game could not be started from this setup.", /refuses a setup$/],
  [
    "refused-legal",
    "The model forbids this play, so the case is more likely wrong than the engine.",
    /the model refuses/,
  ],
  ["refused-legal", "A play that must be accepted was refused."],
  ["refusal-changed-state", "A refused play must leave the game as it was, and this one did not."],
  ["invariant", "Something that must always hold does not. The views need not show it."],
  ["rule", "A rule that you have stated does not hold after this play."],
  ["rule-error", "The code of a rule or a symmetry raised an error. That is more likely its own mistake than the engine's."],
  ["asymmetry", "The same game under a symmetry must go the same way, and this one does not."],
  ["rebuilt", "A game that starts from a position must look and play like the game that gave it."],
  ["round-trip", "The state was encoded and decoded, and came back as another."],
  ["unrepeatable", "A game left something behind in the engine's process, and changed the next.", /earlier game$/],
  ["unrepeatable", "The same case ran twice with different results, so the steps below may not show it."],
  ["crash", "A panic, an exception, or a program that died."],
  ["hang", "A program stopped answering."],
  ["stuck", "The game is not over, and nobody has a legal play."],
  ["plays-after-end", "The game is over, and the model, or the engine if there is none, still lists a play."],
  ["endless", "The game keeps taking small steps and never reaches a decision."],
  ["expectation", "The position is not the one that the case file expects."],
  ["leak", "By the rules this seat cannot tell the game from its twin, and yet the engine lets it."],
  ["undo", "A play and its undo must change nothing, neither now nor later."],
  ["copy", "Copying a game, and playing on one of the two, must not change the other."],
  [
    "unfair",
    "Over the whole run, the outcomes are too far from their odds. It has no case, but the command below repeats it.",
  ],
  ["impossible-chance", "The engine drew something that could not be drawn."],
  ["cannot-end", "The game must always be able to end, and from this position it cannot."],
  ["events", "A display that is told only the engine's events does not show what the engine's view does."],
  ["damaged-save", "The last position was saved and the save damaged. It must be refused, or be safe to play on."],
];

/** @type {(failure: Failure) => string} */
export const meaningOf = ({ kind, summary }) =>
  MEANINGS.find(([its, , pattern]) => its === kind && (pattern?.test(summary) ?? true))?.[1] ?? "";
