//! Serves the game to the `misplay` command, which misplay.toml tells of this program.

fn main() -> std::io::Result<()> {
    misplay::serve_game(&misplay_adapter::MyGame)
}
