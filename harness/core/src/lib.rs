//! Finds the rule faults of turn-based game engines by playing them in lockstep with a model.
