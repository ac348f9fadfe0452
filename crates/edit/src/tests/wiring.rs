use glam::ivec2;

use super::shapes::{findings, tile, zone};
use super::*;
use crate::wiring::Source;

const MAP: &str = "TILE k item key-gold/TILE g enemy guard/TILE G lock gold/ZONE l height 0 2; lift 1/\
                   111111111111/1N0kgg0D0G01/111111111111//ZONES/./......l";

fn join(
    document: &mut Document,
    layer: Layer,
    from: (i32, i32),
    to: i32,
) -> Result<String, String> {
    let news = Source::at(document, layer, from.into())?.join(document, ivec2(to, 1));
    assert_eq!(findings(document), [""; 0]);
    news
}

#[test]
fn a_key_is_joined_to_one_guard_of_two_and_parted_again() {
    let mut document = open(MAP);
    let news = join(&mut document, Layer::Tiles, (3, 1), 4).unwrap();
    assert_eq!(news, "When the player takes the gold key, it arrives");
    let tiles = [3, 4, 5].map(|x| tile(&document, (x, 1)));
    assert_eq!(
        tiles,
        [
            "item key-gold; trigger gold-key-1",
            "enemy guard; name gold-key-1",
            "enemy guard"
        ]
    );
    join(&mut document, Layer::Tiles, (3, 1), 4).unwrap();
    assert_eq!(written(&document), MAP);
}

#[test]
fn a_door_opens_then_shuts_and_can_answer_to_two_names() {
    let mut document = open(MAP);
    for expected in ["door; name step-1", "door; shuts step-1"] {
        join(&mut document, Layer::Tiles, (2, 1), 7).unwrap();
        assert_eq!(tile(&document, (7, 1)), expected);
    }
    for guard in [4, 5] {
        join(&mut document, Layer::Tiles, (guard, 1), 7).unwrap();
        assert_eq!(tile(&document, (guard, 1)), "enemy guard; trigger guard-1");
    }
    assert_eq!(tile(&document, (7, 1)), "door; shuts step-1; name guard-1");
}

#[test]
fn a_wall_becomes_a_switch_a_zone_a_trigger_and_a_lock_or_a_taken_target_is_refused() {
    let mut document = open(MAP);
    join(&mut document, Layer::Tiles, (2, 0), 6).unwrap();
    assert_eq!(tile(&document, (2, 0)), "switch switch-1");
    assert_eq!(zone(&document, (6, 1)), "height 0 2; lift 1; name switch-1");
    join(&mut document, Layer::Zones, (2, 1), 4).unwrap();
    assert_eq!(zone(&document, (1, 1)), "trigger zone-1");
    assert!(join(&mut document, Layer::Tiles, (3, 1), 9).is_err());
    assert!(join(&mut document, Layer::Tiles, (2, 0), 4).is_err());
}
