//! The request `picture`. Whatever comes of it, the game goes on as if it had not been sent.

use serde::Deserialize;
use serde_json::Value;

use super::Session;
use crate::failure::Stop;
use crate::game::Picture;
use crate::json::plain;

#[derive(Deserialize)]
struct Drawn {
    picture: Option<String>,
    error: Option<Value>,
}

impl Session<'_> {
    pub(super) fn ask_for_a_picture(&self) -> Option<Picture> {
        if let Some(why) = self.why_no_pictures.get() {
            return Some(why.clone());
        }
        let has_a_view = self.state.as_ref().is_some_and(|state| state.view.is_some());
        if !(self.program.draws_pictures() && has_a_view && self.is_at_home() && self.ahead.is_empty()) {
            return None;
        }
        match self.drawn() {
            Ok(Drawn { picture, error }) => {
                error.map(|it| Picture::Error(plain(&it))).or(picture.map(Picture::Text))
            }
            Err(stop) => {
                // Its game may be gone, so another process will play it again. That is too slow for every step.
                self.link.slot().take();
                Some(self.why_no_pictures.get_or_init(|| Picture::prevented_by(&stop)).clone())
            }
        }
    }

    fn drawn(&self) -> Result<Drawn, Stop> {
        self.link.send(&format!(r#"{{"op":"picture"{}}}"#, self.program.side_key()))?;
        self.program.pool.receive(&mut self.link.slot(), "picture", self.wait, |_| false)
    }
}
