//! One request and its answer, as HTTP sees them.

use connect4_core::Size;
use http_body_util::Full;
use hyper::body::{Body, Bytes, Incoming};
use hyper::header::{self, HeaderMap, HeaderValue};
use hyper::{Method, Request, Response, StatusCode, Uri};
use serde_json::{Value, json};

use super::questions::{self, Path};
use super::searches::{Refusal, Searches};

const MOST_QUERY_BYTES: usize = 2 << 10;
const MOST_HEADER_BYTES: usize = 16 << 10;
const METHODS: HeaderValue = HeaderValue::from_static("GET, HEAD, OPTIONS");
const ANY_ORIGIN: &str = "*";

/// Reads an origin as a browser would send it.
pub(super) fn origin(text: &str) -> Result<String, &'static str> {
    if text == ANY_ORIGIN {
        return Ok(text.to_owned());
    }
    let origin = || {
        let address: Uri = text.trim().to_lowercase().parse().ok()?;
        let scheme = address.scheme_str()?;
        let usual_port = [("http", 80), ("https", 443)].into_iter().find(|own| own.0 == scheme)?.1;
        let port = address.port_u16().filter(|&port| port != usual_port);
        let port = port.map(|port| format!(":{port}")).unwrap_or_default();
        Some(format!("{scheme}://{}{port}", address.host()?))
    };
    origin().ok_or("an origin is *, or such as https://example.org")
}

pub(super) struct Service {
    pub size: Size,
    pub searches: Searches,
    /// Those whose pages may read the answers.
    pub origins: Vec<String>,
}

impl Service {
    pub(super) async fn answer(&self, request: Request<Incoming>) -> Response<Full<Bytes>> {
        let (status, body) = match self.object(&request).await {
            Ok(Some(object)) => (StatusCode::OK, object.to_string()),
            Ok(None) => (StatusCode::NO_CONTENT, String::new()),
            Err((status, cause)) => (status, json!({ "error": cause }).to_string()),
        };
        let mut response = Response::new(body.into());
        *response.status_mut() = status;
        let headers = response.headers_mut();
        headers.insert(header::CONTENT_TYPE, HeaderValue::from_static("application/json"));
        match status {
            StatusCode::METHOD_NOT_ALLOWED | StatusCode::NO_CONTENT => {
                _ = headers.insert(header::ALLOW, METHODS)
            }
            StatusCode::SERVICE_UNAVAILABLE => _ = headers.insert(header::RETRY_AFTER, 1.into()),
            // A client may have sent hours of such requests ahead, and never read an answer.
            StatusCode::GATEWAY_TIMEOUT => {
                _ = headers.insert(header::CONNECTION, HeaderValue::from_static("close"))
            }
            _ => {}
        }
        self.allow_origin(request.headers(), headers);
        response
    }

    /// The object that `request` asks for. `OPTIONS` asks for none.
    async fn object(&self, request: &Request<Incoming>) -> Result<Option<Value>, Refusal> {
        let path = check(request)?;
        if request.method() == Method::OPTIONS {
            return Ok(None);
        }
        let query = request.uri().query().unwrap_or_default();
        questions::answer(path, query, self.size, &self.searches).await.map(Some)
    }

    fn allow_origin(&self, asked: &HeaderMap, headers: &mut HeaderMap) {
        if self.origins.is_empty() {
            return;
        }
        headers.insert(header::VARY, HeaderValue::from_static("Origin"));
        let allowed = if self.origins.iter().any(|own| own == ANY_ORIGIN) {
            Some(HeaderValue::from_static(ANY_ORIGIN))
        } else {
            let is_listed = |origin: &&HeaderValue| self.origins.iter().any(|own| *origin == own);
            asked.get(header::ORIGIN).filter(is_listed).cloned()
        };
        let Some(allowed) = allowed else { return };
        headers.insert(header::ACCESS_CONTROL_ALLOW_ORIGIN, allowed);
        if let Some(names) = asked.get(header::ACCESS_CONTROL_REQUEST_HEADERS) {
            headers.insert(header::ACCESS_CONTROL_ALLOW_HEADERS, names.clone());
        }
    }
}

/// Its path, if this is a request that we answer, whatever its query.
fn check(request: &Request<Incoming>) -> Result<Path, Refusal> {
    let header_bytes: usize =
        request.headers().iter().map(|(name, value)| name.as_str().len() + value.len()).sum();
    let (status, cause) = match Path::named(request.uri().path()) {
        _ if request.uri().query().unwrap_or_default().len() > MOST_QUERY_BYTES => {
            (StatusCode::URI_TOO_LONG, "the query is longer than any game")
        }
        _ if header_bytes > MOST_HEADER_BYTES => {
            (StatusCode::REQUEST_HEADER_FIELDS_TOO_LARGE, "the headers are too large")
        }
        None => (StatusCode::NOT_FOUND, "the paths are /solve, /move, /review and /openapi.json"),
        _ if ![Method::GET, Method::HEAD, Method::OPTIONS].contains(request.method()) => {
            (StatusCode::METHOD_NOT_ALLOWED, "use GET")
        }
        _ if !request.body().is_end_stream() => {
            (StatusCode::PAYLOAD_TOO_LARGE, "a request must not have a body")
        }
        Some(path) => return Ok(path),
    };
    Err((status, cause.to_owned()))
}
