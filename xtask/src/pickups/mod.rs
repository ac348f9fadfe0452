//! What the player picks up, and the barrel that is better shot from afar.

pub mod armour;
pub mod arms;
pub mod fuel;
pub mod fury;
pub mod key;
pub mod missiles;
pub mod supplies;
pub mod treasure;

use crate::kit::canvas::Canvas;
use crate::kit::model::Part;
use crate::kit::raymarch::Scene;
use crate::kit::stage::Stage;

const STAGE: Stage = Stage::new(96);

fn sprite(part: Part) -> Canvas {
    Scene::new(vec![part]).sprite(&STAGE.camera)
}
