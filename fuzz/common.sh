# What scripts/nightly and fuzz/smoke share. Source it from the root of the checkout.
# shellcheck shell=bash

host=$(rustc --print host-tuple)
PATH=$PATH:$PWD/target/tools/bin

fuzz_targets() {
  local file
  for file in fuzz/fuzz_targets/*.rs; do basename "$file" .rs; done
}

# build_fuzzers [OPTIONS OF cargo fuzz build] [TARGET]
build_fuzzers() {
  # It only passes flags to cargo, so it is not worth optimizing.
  command -v cargo-fuzz >/dev/null || cargo install cargo-fuzz --version '^0.13' --locked --debug --root target/tools
  # Tracing comparisons helps to guess magic numbers. These formats have none, and it halves the speed.
  # Leave it one codegen unit: nothing is inlined from one instrumented unit into another.
  cargo fuzz build --sanitizer none --no-trace-compares --target "$host" --target-dir fuzz/target "$@"
}

write_seeds() {
  cargo run --quiet --manifest-path fuzz/Cargo.toml --target-dir fuzz/target --example seeds
}

# run_fuzzer PROFILE TARGET CORPUS RESULTS [FLAGS OF libFuzzer]
#
# Leaves the log, any crashing input and any shrunk case in RESULTS, and fails on a crash.
run_fuzzer() {
  local profile=$1 target=$2 corpus=$3 results=$4
  shift 4
  mkdir -p "$corpus" "$results"
  # Without -len_control=0, inputs stay too short to hold a setup and its plays for most of a run.
  local flags=(-len_control=0 -max_len=4096 -timeout=60 -print_final_stats=1 "-artifact_prefix=$results/" "$@" "$corpus")
  # A game touches thousands of edges. The entropic schedule takes longer to tally them than the game took, and
  # counting their hits fills the corpus with games that are merely bigger.
  if [[ $target == lockstep || $target == duel ]]; then flags+=(-entropic=0 -use_counters=0); fi
  if [[ -d fuzz/seeds/$target ]]; then flags+=("fuzz/seeds/$target"); fi
  if [[ -f fuzz/seeds/$target.dict ]]; then flags+=("-dict=fuzz/seeds/$target.dict"); fi
  if ! MISPLAY_SAVE=$results/cases "fuzz/target/$host/$profile/$target" "${flags[@]}" >"$results/log" 2>&1; then
    grep -v '^#[0-9]' "$results/log" | tail -n 60 >&2
    return 1
  fi
}

# executions RESULTS
executions() {
  sed -n 's/^stat::number_of_executed_units: *//p' "$1/log"
}
