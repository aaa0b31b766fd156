//! Serving a web page that is compiled in.

use axum::http::{HeaderName, HeaderValue, header};
use axum::response::{IntoResponse, Response};
use include_dir::Dir;

/// The page may load and ask for nothing but what this server has, and tells nobody its link.
pub const PAGE_HEADERS: [(HeaderName, &str); 2] = [
    (
        header::CONTENT_SECURITY_POLICY,
        "default-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
    ),
    (header::REFERRER_POLICY, "no-referrer"),
];

pub async fn forbid_caching_and_sniffing(mut response: Response) -> Response {
    let headers = response.headers_mut();
    headers.insert(header::CACHE_CONTROL, HeaderValue::from_static("no-store"));
    let no_sniffing = HeaderValue::from_static("nosniff");
    headers.insert(header::X_CONTENT_TYPE_OPTIONS, no_sniffing);
    response
}

/// The file `name` of `page`, if there is one of a kind that browsers use.
pub fn page_file(page: &'static Dir<'static>, name: &str) -> Option<Response> {
    let kind = match name.rsplit('.').next()? {
        "html" => "text/html; charset=utf-8",
        "css" => "text/css; charset=utf-8",
        "js" => "text/javascript; charset=utf-8",
        "svg" => "image/svg+xml",
        _ => return None,
    };
    let contents = page.get_file(name)?.contents();
    Some(([(header::CONTENT_TYPE, kind)], contents).into_response())
}
