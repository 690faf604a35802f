//! Serves the duel to the `misplay` command.

fn main() -> std::io::Result<()> {
    misplay::serve_game(&duel::Duel(duel::healing_harms))
}
