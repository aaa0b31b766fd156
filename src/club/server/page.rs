//! The web page, and what it asks for. Every path begins with the invitation.

use std::sync::Arc;

use axum::extract::{Path, Query, State};
use axum::http::StatusCode;
use axum::response::{IntoResponse, Redirect, Response};
use axum::routing::get;
use axum::{Json, Router, middleware};
use include_dir::{Dir, include_dir};
use rusqlite::Connection;
use serde::{Deserialize, Serialize};
use serde_json::json;

use super::shared::Shared;
use crate::club::protocol::Refusal;
use crate::club::store::matches::Match;
use crate::club::store::scores::{self, ChartRow};
use crate::club::store::{members, settings};
use crate::net::{Digest, PAGE_HEADERS, forbid_caching_and_sniffing, page_file};
use crate::taiko::rules::{Mods, Rules};

static PAGE: Dir = include_dir!("$CARGO_MANIFEST_DIR/src/club/server/page");

const LISTED_MATCHES: u32 = 50;

type Answer = Result<Response, Refused>;
/// The link's kind, its secret, and its fingerprint or the name of what the page asks for.
type Segments = Path<(String, String, String)>;

#[derive(Deserialize)]
struct WantedBoard {
    chart: ChartRow,
    rules: Rules,
    mods: Option<Mods>,
}

/// It has no async closure: beside [`Mods`], one stops a release build with a cycle (E0391).
pub fn router(shared: Arc<Shared>) -> Router {
    Router::new()
        .route("/{kind}/{secret}/{name}", get(file))
        .route("/{kind}/{secret}/{name}/", get(without_slash))
        .route("/{kind}/{secret}/api/overview", get(overview))
        .route("/{kind}/{secret}/api/board", get(board))
        .fallback(uninvited)
        .layer(middleware::map_response(forbid_caching_and_sniffing))
        .with_state(shared)
}

async fn uninvited() -> Refused {
    Refused(Refusal::WrongInvitation)
}

/// The page names its files relative to itself, so a slash after the link would hide them.
async fn without_slash(Path((_, _, last)): Segments) -> Answer {
    let fingerprint = Digest::parse(&last).ok_or(Refused(Refusal::WrongInvitation))?;
    Ok(Redirect::temporary(&format!("../{fingerprint}")).into_response())
}

async fn check(shared: &Shared, secret: String) -> Result<(), Refused> {
    let is_invited = (shared.reader).run(move |db| settings::is_invitation(db, &secret));
    let is_invited = is_invited.await.map_err(Refused)?;
    (is_invited.then_some(())).ok_or(Refused(Refusal::WrongInvitation))
}

/// Encodes on the database's thread, as the answer may be long.
async fn json_of<T: Serialize>(
    shared: &Shared,
    query: impl FnOnce(&Connection) -> rusqlite::Result<T> + Send + 'static,
) -> Answer {
    let _turn = shared.page_turn.lock().await;
    let answer = (shared.reader).run(move |db| Ok(Json(query(db)?).into_response()));
    answer.await.map_err(Refused)
}

async fn file(State(shared): State<Arc<Shared>>, Path((_, secret, name)): Segments) -> Answer {
    check(&shared, secret).await?;
    let file = page_file(&PAGE, &name).or_else(|| page_file(&PAGE, "index.html"));
    Ok((PAGE_HEADERS, file.ok_or(StatusCode::NOT_FOUND)).into_response())
}

async fn overview(
    State(shared): State<Arc<Shared>>,
    Path((_, secret)): Path<(String, String)>,
) -> Answer {
    check(&shared, secret).await?;
    let (name, rooms) = (shared.name.clone(), shared.rooms().listings());
    let overview = json_of(&shared, move |db| {
        Ok(json!({
            "name": name,
            "rooms": rooms,
            "members": members::list(db)?,
            "boards": scores::boards(db)?,
            "matches": Match::latest(db, LISTED_MATCHES)?,
        }))
    });
    overview.await
}

async fn board(
    State(shared): State<Arc<Shared>>,
    Path((_, secret)): Path<(String, String)>,
    Query(WantedBoard { chart, rules, mods }): Query<WantedBoard>,
) -> Answer {
    check(&shared, secret).await?;
    json_of(&shared, move |db| scores::board(db, chart, rules, mods)).await
}

struct Refused(Refusal);

impl IntoResponse for Refused {
    fn into_response(self) -> Response {
        let status = match self.0 {
            Refusal::Storage => StatusCode::SERVICE_UNAVAILABLE,
            _ => StatusCode::FORBIDDEN,
        };
        (status, format!("Velodon: {}.", self.0)).into_response()
    }
}
