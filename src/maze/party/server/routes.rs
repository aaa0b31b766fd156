//! What each path answers.

use axum::body::{Body, HttpBody, to_bytes};
use axum::extract::{Path, State};
use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};
use axum::routing::{get, post};
use axum::{Extension, Json, Router, middleware};
use include_dir::{Dir, include_dir};
use serde::de::DeserializeOwned;
use serde_json::json;

use super::room::SharedRoom;
use crate::maze::party::limits::MAX_BODY_BYTES;
use crate::maze::party::protocol::{Leave, LobbyRequest, Play, Ready, Refusal};
use crate::net::{PAGE_HEADERS, forbid_caching_and_sniffing, page_file};

static PAGE: Dir = include_dir!("$CARGO_MANIFEST_DIR/src/maze/party/page");

type Answer = Result<Response, Refusal>;

pub fn router(room: SharedRoom) -> Router {
    Router::new()
        .route("/", get(async || page(StatusCode::FORBIDDEN)))
        .route("/{token}", get(invited))
        .route("/{token}/", get(invited))
        .route(
            "/page/{file}",
            get(async |Path(name): Path<String>| file(&name)),
        )
        .route("/api/lobby", post(lobby))
        .route("/api/join", post(join))
        .route("/api/play", post(play))
        .route("/api/ready", post(ready))
        .route("/api/leave", post(leave))
        .fallback(async || Refusal::NotFound)
        .layer(middleware::map_response(forbid_caching_and_sniffing))
        .with_state(room)
}

/// A wrong link gets the page too: it explains the error, or resumes the seat that it holds.
async fn invited(State(room): State<SharedRoom>, Path(token): Path<String>) -> Answer {
    match room.lock().check_token(&token) {
        Ok(()) => page(StatusCode::OK),
        Err(_) => page(StatusCode::FORBIDDEN),
    }
}

fn page(status: StatusCode) -> Answer {
    Ok((status, PAGE_HEADERS, file("index.html")?).into_response())
}

fn file(name: &str) -> Answer {
    page_file(&PAGE, name).ok_or(Refusal::NotFound)
}

async fn lobby(State(room): State<SharedRoom>, body: Body) -> Answer {
    let request: LobbyRequest = read(body).await?;
    Ok(Json(room.lock().lobby(&request)?).into_response())
}

async fn join(State(room): State<SharedRoom>, body: Body) -> Answer {
    let join = read(body).await?;
    Ok(Json(room.lock().join(&join)?).into_response())
}

async fn play(State(room): State<SharedRoom>, body: Body) -> Answer {
    let play: Play = read(body).await?;
    let mut room = room.lock();
    let update = room.play(&play)?;
    Ok((Extension(update.seat), Json(update)).into_response())
}

async fn ready(State(room): State<SharedRoom>, body: Body) -> Answer {
    let Ready { secret, ready } = read(body).await?;
    let seat = room.lock().ready(&secret, ready)?;
    Ok((Extension(seat), Json(json!({}))).into_response())
}

async fn leave(State(room): State<SharedRoom>, body: Body) -> Answer {
    let Leave { secret } = read(body).await?;
    room.lock().leave(&secret)?;
    Ok(Json(json!({})).into_response())
}

async fn read<T: DeserializeOwned>(body: Body) -> Result<T, Refusal> {
    if body.size_hint().lower() > MAX_BODY_BYTES as u64 {
        return Err(Refusal::TooLarge);
    }
    let bytes = to_bytes(body, MAX_BODY_BYTES).await;
    serde_json::from_slice(&bytes.map_err(|_| Refusal::TooLarge)?).map_err(|_| Refusal::Malformed)
}

impl IntoResponse for Refusal {
    fn into_response(self) -> Response {
        let status = match self {
            Self::NotFound => StatusCode::NOT_FOUND,
            Self::Malformed => StatusCode::BAD_REQUEST,
            Self::TooLarge => StatusCode::PAYLOAD_TOO_LARGE,
            Self::WrongToken | Self::NoSeat => StatusCode::FORBIDDEN,
            Self::Ended | Self::Removed | Self::Yielded | Self::Moved | Self::Left => {
                StatusCode::GONE
            }
            Self::Full => StatusCode::CONFLICT,
            Self::TooFast => StatusCode::TOO_MANY_REQUESTS,
        };
        let body = json!({ "error": self, "message": self.to_string() });
        (status, Json(body)).into_response()
    }
}
