//! A level's tiles, zones and planes, as the shaders read them.

use cub3d_format::maze::Rgb;

use super::types::{GpuOrnaments, GpuPiece, GpuPlane, GpuTile, GpuZone, Slot};
use crate::packed_maze::{Fog, Plane};
use crate::rays::GRID_BORDER;
use crate::terrain::{FAR_ABOVE, Ornaments, PackedPiece, PackedTile, PackedZone};
use crate::texture::{Animation, TextureId};
use crate::{Look, srgb};

pub(super) fn gpu_tile(tile: &PackedTile) -> GpuTile {
    GpuTile {
        faces: tile.faces.map(Animation::packed),
        exit: (tile.exit + GRID_BORDER).into(),
        translucent: tile.translucent.packed(),
        plate_when_on: tile.plate_when_on.packed(),
        kind: tile.kind as u32,
        turn: tile.turn.0,
        is_crossed_in_x: tile.is_crossed_in_x.into(),
        is_upper: tile.is_upper.into(),
        piece: tile.piece.map(gpu_piece).unwrap_or_default(),
        ornaments: gpu_ornaments(&tile.ornaments),
    }
}

fn gpu_piece(piece: PackedPiece) -> GpuPiece {
    GpuPiece {
        corner: piece.corner.into(),
        radius: piece.radius,
        repeats: piece.repeats,
        is_present: 1,
        is_convex: piece.is_convex.into(),
        is_wall: piece.zone.is_none().into(),
        zone: piece.zone.unwrap_or(0).into(),
    }
}

fn gpu_ornaments(Ornaments(all): &Ornaments) -> GpuOrnaments {
    GpuOrnaments {
        images: all.map(|ornament| ornament.image.packed()),
        feet: all.map(|ornament| ornament.foot),
        heads: all.map(|ornament| ornament.head),
    }
}

/// `first` is the index of the view's first zone.
pub(super) fn gpu_zone(zone: &PackedZone, default_ambient: Rgb, first: u32) -> GpuZone {
    GpuZone {
        ambient: zone.ambient.unwrap_or(default_ambient).map(srgb::linear),
        is_under_sky: zone.is_under_sky.into(),
        floor_height: zone.floor_height,
        ceiling_height: zone.ceiling_height,
        risen: zone.risen,
        lowest_floor: zone.lowest_floor,
        floor: zone.floor.packed(),
        ceiling: zone.ceiling.packed(),
        side: zone.side.packed(),
        light_set: zone.light_set,
        gradient: zone.gradient.into(),
        ramp_start: (zone.ramp_start + GRID_BORDER).into(),
        deck: zone
            .deck
            .map_or([-FAR_ABOVE; 2], |deck| [deck.top, deck.bottom]),
        storeys: zone.deck.map_or(0, |deck| first + deck.storeys as u32),
        padding: 0,
        ornaments: gpu_ornaments(&zone.ornaments),
    }
}

pub(super) fn gpu_fog(fog: Fog) -> [f32; 4] {
    let [red, green, blue] = fog.color.map(srgb::linear);
    [red, green, blue, fog.halvings()]
}

/// `time` is in ticks.
pub(super) fn gpu_plane(
    plane: Plane,
    sky_horizon: f32,
    slots: &[Slot],
    look: Look,
    time: u32,
) -> GpuPlane {
    let channel = |byte: u8| match look {
        Look::Modern => srgb::linear(byte),
        Look::Classic => f32::from(byte) / 255.0,
    };
    let showing = |id: TextureId| GpuPlane {
        image: slots[id.0 as usize],
        ..GpuPlane::default()
    };
    match plane {
        Plane::Color(color) => GpuPlane {
            color: color.map(channel),
            ..GpuPlane::default()
        },
        Plane::Texture(animation) => showing(animation.at(time)),
        // A sky has no colour, so its horizon takes that place.
        Plane::Sky(id) => GpuPlane {
            color: [sky_horizon; 4],
            ..showing(id)
        },
    }
}
