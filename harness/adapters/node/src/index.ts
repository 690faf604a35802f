import "./cover/early.js";

export { type Adapter, type Difference, type Failure, Impossible, Refused, Unsupported } from "./adapter.js";
export { AnyOf, type Rule, Symmetry, Unmodelled } from "./adapter.js";
export { Chance, Random } from "./chance.js";
export { Dialogue } from "./dialogue.js";
export { Dice } from "./dice.js";
export { type Draw, picked, shuffled } from "./draws.js";
export { follow } from "./follow.js";
export { type Bot, type Counter, type Lab, type RuleSet, randomBot, withLab } from "./lab.js";
export { type Play, parsePlay, spellPlay } from "./play.js";
export { type PickOptions, type Question, oneOf, pick } from "./question.js";
export { assume } from "./rules.js";
export { type CheckOptions, type RunOptions, CannotRun, FaultFound, check, replay } from "./run.js";
export { serve } from "./serve.js";
export { without } from "./view.js";
