//! The structs that shaders read. Their fields are described in `shaders/`, under the same names.

use bytemuck::{Pod, Zeroable};

#[repr(C)]
#[derive(Clone, Copy, Default, Pod, Zeroable)]
pub(super) struct Frame {
    pub cell: [i32; 2],
    pub eye: [f32; 2],
    pub forward: [f32; 2],
    pub size: [f32; 2],
    pub screen: [f32; 2],
    pub focal: f32,
    pub horizon: f32,
    pub far: f32,
    pub grid_width: i32,
    pub door_count: u32,
    pub time: u32,
    pub fog: [f32; 4],
    pub ambient: [f32; 3],
    pub flicker: f32,
    pub light_centre: [i32; 2],
    pub eye_height: f32,
    pub eye_layer: f32,
    pub sun: [f32; 4],
    pub sunlight: [f32; 3],
    pub focal_across: f32,
    pub floor: GpuPlane,
    pub ceiling: GpuPlane,
    pub tile: [f32; 4],
    pub target_size: [f32; 2],
    pub light_corner: [f32; 2],
    pub backdrop: [f32; 3],
    pub first_page: u32,
    pub first_cell: u32,
    pub first_tile: u32,
    pub first_zone: u32,
    pub first_slot: u32,
    pub first_door: u32,
    pub first_unranked: u32,
    pub padding: [u32; 2],
}

#[repr(C)]
#[derive(Clone, Copy, Default, Pod, Zeroable)]
pub(super) struct GpuPlane {
    pub color: [f32; 4],
    pub image: Slot,
}

#[repr(C)]
#[derive(Clone, Copy, Debug, Default, Pod, Zeroable)]
pub(super) struct Slot {
    pub corner: [u32; 2],
    pub size: [u32; 2],
    pub page: u32,
    pub glows: u32,
    pub padding: [u32; 2],
}

#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub(super) struct GpuDoor {
    pub cell: u32,
    pub open: f32,
}

#[repr(C)]
#[derive(Clone, Copy, Default, Pod, Zeroable)]
pub(super) struct GpuTile {
    pub faces: [u32; 4],
    pub exit: [i32; 2],
    pub translucent: u32,
    pub plate_when_on: u32,
    pub kind: u32,
    pub turn: u32,
    pub is_crossed_in_x: u32,
    pub is_upper: u32,
    pub piece: GpuPiece,
    pub ornaments: GpuOrnaments,
}

#[repr(C)]
#[derive(Clone, Copy, Default, Pod, Zeroable)]
pub(super) struct GpuPiece {
    pub corner: [f32; 2],
    pub radius: f32,
    pub repeats: f32,
    pub is_present: u32,
    pub is_convex: u32,
    pub is_wall: u32,
    pub zone: u32,
}

#[repr(C)]
#[derive(Clone, Copy, Default, Pod, Zeroable)]
pub(super) struct GpuOrnaments {
    pub images: [u32; 4],
    pub feet: [f32; 4],
    pub heads: [f32; 4],
}

#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub(super) struct GpuZone {
    pub ambient: [f32; 3],
    pub is_under_sky: u32,
    pub floor_height: f32,
    pub ceiling_height: f32,
    pub risen: f32,
    pub lowest_floor: f32,
    pub floor: u32,
    pub ceiling: u32,
    pub side: u32,
    pub light_set: u32,
    pub gradient: [f32; 2],
    pub ramp_start: [i32; 2],
    pub deck: [f32; 2],
    pub storeys: u32,
    pub padding: u32,
    pub ornaments: GpuOrnaments,
}

#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub(super) struct LightJob {
    pub cell: [i32; 2],
    pub first: u32,
    pub count: u32,
    pub view: u32,
    pub padding: u32,
}

#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub(super) struct LightSource {
    pub color: [f32; 3],
    pub radius: f32,
    pub offset: [f32; 2],
    pub flicker: f32,
    pub height: f32,
}

#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub(super) struct SpriteInstance {
    pub bounds: [f32; 4],
    pub frame: [f32; 4],
    pub image: [f32; 4],
    pub offset: [f32; 2],
    pub leg: [u32; 2],
    pub depth: f32,
    pub layer: f32,
    pub page: f32,
    pub glows: f32,
    pub view: u32,
}

impl SpriteInstance {
    pub const ATTRIBUTES: &[wgpu::VertexAttribute] = &wgpu::vertex_attr_array![
        0 => Float32x4, 1 => Float32x4, 2 => Float32x4,
        3 => Float32x2, 4 => Uint32x2, 5 => Float32, 6 => Float32, 7 => Float32, 8 => Float32,
        9 => Uint32,
    ];
}

#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub(super) struct QuadInstance {
    pub bounds: [f32; 4],
    pub steps: [f32; 4],
    pub image: [f32; 4],
    pub tint: [f32; 4],
    pub first: [f32; 2],
    pub page: f32,
    pub lit: f32,
    pub view: u32,
}

impl QuadInstance {
    pub const ATTRIBUTES: &[wgpu::VertexAttribute] = &wgpu::vertex_attr_array![
        0 => Float32x4, 1 => Float32x4, 2 => Float32x4, 3 => Float32x4,
        4 => Float32x2, 5 => Float32, 6 => Float32, 7 => Uint32,
    ];
}

#[cfg(test)]
mod tests {
    use std::mem::offset_of;

    use wgpu::naga;

    use super::*;
    use crate::gpu::shaders::{Shader, TERRAIN};

    #[derive(Debug, PartialEq)]
    struct StructLayout {
        size: usize,
        /// Each field's name and offset.
        fields: Vec<(String, usize)>,
    }

    /// Needs no GPU.
    fn wgsl_layout(shader: Shader, name: &str) -> StructLayout {
        let module = naga::front::wgsl::parse_str(&shader.source(Default::default())).unwrap();
        let mut types = module.types.iter().map(|(_, ty)| ty);
        let found = types.find(|ty| ty.name.as_deref() == Some(name)).unwrap();
        let naga::TypeInner::Struct { members, span } = &found.inner else {
            panic!("{name} is not a struct")
        };
        let field =
            |member: &naga::StructMember| (member.name.clone().unwrap(), member.offset as usize);
        StructLayout {
            size: *span as usize,
            fields: members.iter().map(field).collect(),
        }
    }

    macro_rules! rust_layout {
        ($name:ident: $($field:ident)*) => {
            StructLayout {
                size: size_of::<$name>(),
                fields: vec![$((stringify!($field).to_owned(), offset_of!($name, $field))),*],
            }
        };
    }

    #[test]
    fn buffers_have_the_same_layout_in_rust_and_wgsl() {
        let frame = rust_layout!(Frame:
            cell eye forward size screen focal horizon far grid_width door_count time fog ambient
            flicker light_centre eye_height eye_layer sun sunlight focal_across floor ceiling tile
            target_size light_corner backdrop first_page first_cell first_tile first_zone first_slot
            first_door first_unranked padding
        );
        assert_eq!(frame, wgsl_layout(TERRAIN.cast, "Frame"));
        let plane = rust_layout!(GpuPlane: color image);
        assert_eq!(plane, wgsl_layout(TERRAIN.cast, "GpuPlane"));
        let slot = rust_layout!(Slot: corner size page glows padding);
        assert_eq!(slot, wgsl_layout(TERRAIN.cast, "Slot"));
        let door = rust_layout!(GpuDoor: cell open);
        assert_eq!(door, wgsl_layout(TERRAIN.cast, "GpuDoor"));
        let tile = rust_layout!(GpuTile:
            faces exit translucent plate_when_on kind turn is_crossed_in_x is_upper piece ornaments
        );
        assert_eq!(tile, wgsl_layout(TERRAIN.cast, "GpuTile"));
        let zone = rust_layout!(GpuZone:
            ambient is_under_sky floor_height ceiling_height risen lowest_floor floor ceiling side
            light_set gradient ramp_start deck storeys padding ornaments
        );
        assert_eq!(zone, wgsl_layout(TERRAIN.cast, "GpuZone"));
        let piece = rust_layout!(GpuPiece: corner radius repeats is_present is_convex is_wall zone);
        assert_eq!(piece, wgsl_layout(TERRAIN.cast, "GpuPiece"));
        let ornaments = rust_layout!(GpuOrnaments: images feet heads);
        assert_eq!(ornaments, wgsl_layout(TERRAIN.cast, "GpuOrnaments"));
        let job = rust_layout!(LightJob: cell first count view padding);
        assert_eq!(job, wgsl_layout(TERRAIN.light, "LightJob"));
        let source = rust_layout!(LightSource: color radius offset flicker height);
        assert_eq!(source, wgsl_layout(TERRAIN.light, "LightSource"));
    }

    /// Sizes are not compared: WGSL pads a struct's end, and a vertex buffer's stride need not be.
    #[track_caller]
    fn assert_same_instance(
        rust: StructLayout,
        wgsl: StructLayout,
        attributes: &[wgpu::VertexAttribute],
    ) {
        assert_eq!(rust.fields, wgsl.fields);
        let of_fields: Vec<u64> = rust.fields.iter().map(|&(_, at)| at as u64).collect();
        let of_attributes: Vec<u64> = attributes.iter().map(|each| each.offset).collect();
        assert_eq!(of_fields, of_attributes);
    }

    #[test]
    fn instances_have_the_same_layout_in_rust_wgsl_and_their_attributes() {
        assert_same_instance(
            rust_layout!(SpriteInstance: bounds frame image offset leg depth layer page glows view),
            wgsl_layout(TERRAIN.sprites, "SpriteInstance"),
            SpriteInstance::ATTRIBUTES,
        );
        assert_same_instance(
            rust_layout!(QuadInstance: bounds steps image tint first page lit view),
            wgsl_layout(TERRAIN.overlay, "QuadInstance"),
            QuadInstance::ATTRIBUTES,
        );
    }
}
