//! A request that was not served: a status, and the cause as plain text for the page to show.

use std::fmt::Display;

use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};

pub(super) struct Problem(StatusCode, String);

impl Problem {
    pub(super) fn new(status: StatusCode, cause: impl Display) -> Self {
        Self(status, format!("{cause:#}"))
    }

    pub(super) fn bad_input(cause: impl Display) -> Self {
        Self::new(StatusCode::BAD_REQUEST, cause)
    }
}

impl IntoResponse for Problem {
    fn into_response(self) -> Response {
        (self.0, self.1).into_response()
    }
}
