//! The host's choice of levels, and what phones are told of their pieces.

use std::path::Path;

use serde_json::json;
use tempfile::TempDir;
use velodon::maze::ring::Course;
use velodon::store::maze::PartyPack;

use crate::setting::{BEAT, Host};

const PIECES: &str = "velodon maze 1\nlevel Pieces\nworld glacier\nsize 12 4\nstart 1 1\ngoal 1 3
key 11 3\ngem 2 1\nswitch 3 1 red for 60\ndoor 4 0 4 2 red\nportal 5 1 9 1
slider 6 3 7 3 by 1 0\nfan 3 3 4 3 gust 0.2 0.2\n";

fn course_of(text: &str) -> anyhow::Result<Course> {
    let folder = TempDir::new().unwrap();
    let file = folder.path().join("mine.maze");
    std::fs::write(&file, text).unwrap();
    PartyPack::named(&file).course()
}

#[test]
fn a_pack_is_a_world_the_campaign_or_a_file_that_can_be_played() {
    let length = |name: &str| PartyPack::named(Path::new(name)).course().unwrap().length();
    assert_eq!([length("Temple"), length("campaign")], [Some(12), Some(60)]);
    let refusal = |more: String| {
        course_of(&format!("{PIECES}{more}"))
            .unwrap_err()
            .to_string()
    };
    assert!(refusal("wall 10 0 10 4".into()).contains("no route"));
    assert!(refusal("fan 3 3 4 3\n".repeat(64)).contains("\"Pieces\" has more than 64 fans"));
}

#[test]
fn a_phone_keeps_its_seat_in_a_new_pack_and_is_told_the_state_of_each_piece() {
    let mut host = Host::open();
    let mut phone = host.link.join("Ada");
    host.roster(&mut phone);
    let earlier = phone.maze["id"].clone();
    host.party.change_course(course_of(PIECES).unwrap());
    host.roster(&mut phone);
    assert_ne!(phone.maze["id"], earlier);
    assert_eq!(
        (&phone.maze["world"], &phone.maze["doors"][0][1]),
        (&json!("Glacier"), &json!("red"))
    );
    let before = phone.frame["pieces"].clone();
    let mut gusts = Vec::new();
    let came_out = (0..200).find_map(|_| {
        host.step(BEAT);
        let frames = phone.play(0.3, 0.0)["frames"].as_array().unwrap().clone();
        gusts.push(phone.frame["pieces"]["fans"][0] == true);
        frames.into_iter().find(|frame| frame["balls"][0][4] == 1)
    });
    let after = &came_out.unwrap()["pieces"];
    for (piece, first, then) in [
        ("gems", json!([false]), json!([true])),
        ("doors", json!([0]), json!([100])),
        ("keys", json!([false]), json!([false])),
        ("locked", json!(true), json!(true)),
    ] {
        assert_eq!((&before[piece], &after[piece]), (&first, &then), "{piece}");
    }
    assert!(before["switches"][0] == 0 && after["switches"][0].as_u64() > Some(90));
    assert_ne!(before["movers"], after["movers"]);
    assert!(gusts.contains(&true) && gusts.contains(&false));
}
