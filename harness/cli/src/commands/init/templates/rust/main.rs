//! Serves the game to the `misplay` command. misplay.toml names this program as its `engine`.

fn main() -> std::io::Result<()> {
    misplay::serve_game(&misplay_adapter::MyGame)
}
