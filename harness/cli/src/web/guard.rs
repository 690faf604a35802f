//! What every request must pass. Any site open in the same browser can send requests to loopback.

use axum::extract::{Request, State};
use axum::http::StatusCode;
use axum::http::header::{self, HeaderMap, HeaderValue};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};

use super::problem::Problem;

pub(super) const MOST_REQUEST_BYTES: usize = 1 << 20;

pub(super) async fn guard(State(port): State<u16>, request: Request, next: Next) -> Response {
    let mut response = match admit(port, request.uri().path(), request.headers()) {
        Ok(()) => next.run(request).await,
        Err(problem) => problem.into_response(),
    };
    for (name, value) in [
        (header::CACHE_CONTROL, "no-store"),
        (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
        // The rest of the policy is in the page, so that a report has it too.
        (header::CONTENT_SECURITY_POLICY, "frame-ancestors 'none'"),
    ] {
        response.headers_mut().insert(name, HeaderValue::from_static(value));
    }
    response
}

fn admit(port: u16, path: &str, headers: &HeaderMap) -> Result<(), Problem> {
    let values = |name| headers.get_all(name).iter().map(|value| value.to_str().unwrap_or_default());
    let forbidden = |cause| Err(Problem::new(StatusCode::FORBIDDEN, cause));
    let is_ours = |authority: &str| {
        let (host, its_port) = authority.split_once(':').unwrap_or((authority, "80"));
        (host == "127.0.0.1" || host.eq_ignore_ascii_case("localhost")) && its_port.parse() == Ok(port)
    };
    if values("host").count() != 1 || !values("host").all(is_ours) {
        return forbidden(format!("the Host must be 127.0.0.1:{port} or localhost:{port}"));
    }
    // An image or a link has no Origin, but the browser still says whose it is. A link may lead to a page.
    let sent_by_another_site = values("sec-fetch-site").any(|site| !matches!(site, "same-origin" | "none"));
    if !values("origin").all(|origin| origin.strip_prefix("http://").is_some_and(is_ours))
        || (sent_by_another_site && path.starts_with("/api/"))
    {
        return forbidden("a request from another Origin is refused".into());
    }
    if values("content-length")
        .any(|length| length.parse().is_ok_and(|bytes: u64| bytes > MOST_REQUEST_BYTES as u64))
    {
        let cause = format!("the request is too large: the limit is {MOST_REQUEST_BYTES} bytes");
        return Err(Problem::new(StatusCode::PAYLOAD_TOO_LARGE, cause));
    }
    Ok(())
}
