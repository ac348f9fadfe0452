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
    pub floor: GpuPlane,
    pub ceiling: GpuPlane,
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
#[derive(Clone, Copy, Pod, Zeroable)]
pub(super) struct LightJob {
    pub cell: [i32; 2],
    pub first: u32,
    pub count: u32,
}

#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub(super) struct LightSource {
    pub color: [f32; 3],
    pub radius: f32,
    pub offset: [f32; 2],
    pub flicker: f32,
    pub padding: f32,
}

#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub(super) struct SpriteInstance {
    pub bounds: [f32; 4],
    pub frame: [f32; 4],
    pub image: [f32; 4],
    pub offset: [f32; 2],
    pub depth: f32,
    pub page: f32,
    pub glows: f32,
}

impl SpriteInstance {
    pub const ATTRIBUTES: &[wgpu::VertexAttribute] = &wgpu::vertex_attr_array![0 => Float32x4, 1 => Float32x4, 2 => Float32x4, 3 => Float32x2, 4 => Float32, 5 => Float32, 6 => Float32];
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
}

impl QuadInstance {
    pub const ATTRIBUTES: &[wgpu::VertexAttribute] = &wgpu::vertex_attr_array![
        0 => Float32x4, 1 => Float32x4, 2 => Float32x4, 3 => Float32x4, 4 => Float32x2, 5 => Float32, 6 => Float32
    ];
}

#[cfg(test)]
mod tests {
    use std::mem::offset_of;

    use wgpu::naga;

    use super::super::pipelines::{CAST, FLAT, LIGHT, OVERLAY, PLANES, SPRITES, UPSCALE, WALLS};
    use super::*;
    use crate::render::packed_maze::{FIRST_DOOR, FIRST_WALL};

    /// The size of a WGSL struct, and its members with their offsets. Needs no GPU.
    fn wgsl_layout(source: &str, name: &str) -> (usize, Vec<(String, usize)>) {
        let module = naga::front::wgsl::parse_str(source).unwrap();
        let (_, found) = module
            .types
            .iter()
            .find(|(_, ty)| ty.name.as_deref() == Some(name))
            .unwrap();
        let naga::TypeInner::Struct { members, span } = &found.inner else {
            panic!("{name} is not a struct")
        };
        (
            *span as usize,
            members
                .iter()
                .map(|member| (member.name.clone().unwrap(), member.offset as usize))
                .collect(),
        )
    }

    macro_rules! assert_same_fields {
        ($source:expr, $name:ident { $($field:ident),* }) => {{
            let (size, members) = wgsl_layout($source, stringify!($name));
            assert_eq!(members, [$((stringify!($field).to_owned(), offset_of!($name, $field))),*]);
            (size, members)
        }};
    }

    #[test]
    fn buffers_have_the_same_layout_in_rust_and_wgsl() {
        let frame = assert_same_fields!(
            CAST,
            Frame {
                cell,
                eye,
                forward,
                size,
                screen,
                focal,
                horizon,
                far,
                grid_width,
                door_count,
                time,
                fog,
                ambient,
                flicker,
                floor,
                ceiling
            }
        );
        assert_eq!(frame.0, size_of::<Frame>());
        assert_eq!(
            assert_same_fields!(CAST, GpuPlane { color, image }).0,
            size_of::<GpuPlane>()
        );
        assert_eq!(
            assert_same_fields!(
                CAST,
                Slot {
                    corner,
                    size,
                    page,
                    glows,
                    padding
                }
            )
            .0,
            size_of::<Slot>()
        );
        assert_eq!(
            assert_same_fields!(CAST, GpuDoor { cell, open }).0,
            size_of::<GpuDoor>()
        );
        assert_eq!(
            assert_same_fields!(LIGHT, LightJob { cell, first, count }).0,
            size_of::<LightJob>()
        );
        assert_eq!(
            assert_same_fields!(
                LIGHT,
                LightSource {
                    color,
                    radius,
                    offset,
                    flicker,
                    padding
                }
            )
            .0,
            size_of::<LightSource>()
        );
    }

    #[test]
    fn instances_have_the_same_layout_in_rust_wgsl_and_their_attributes() {
        let sprite = assert_same_fields!(
            SPRITES,
            SpriteInstance {
                bounds,
                frame,
                image,
                offset,
                depth,
                page,
                glows
            }
        );
        let quad = assert_same_fields!(
            OVERLAY,
            QuadInstance {
                bounds,
                steps,
                image,
                tint,
                first,
                page,
                lit
            }
        );
        for ((_, members), attributes) in [
            (sprite, SpriteInstance::ATTRIBUTES),
            (quad, QuadInstance::ATTRIBUTES),
        ] {
            assert!(
                members
                    .iter()
                    .map(|member| member.1 as u64)
                    .eq(attributes.iter().map(|attribute| attribute.offset))
            );
        }
    }

    #[test]
    fn constants_are_the_same_in_rust_and_wgsl() {
        assert!(CAST.contains(&format!(
            "const LIGHT_WINDOW: i32 = {};",
            crate::render::lighting::WINDOW
        )));
        assert!(CAST.contains(&format!("const FIRST_DOOR: u32 = {FIRST_DOOR}u;")));
        assert!(CAST.contains(&format!("const FIRST_WALL: u32 = {FIRST_WALL}u;")));
    }

    #[test]
    fn every_shader_is_valid() {
        for source in [LIGHT, CAST, PLANES, WALLS, SPRITES, UPSCALE, OVERLAY, FLAT] {
            let module = naga::front::wgsl::parse_str(source)
                .unwrap_or_else(|e| panic!("{}", e.emit_to_string(source)));
            let mut validator = naga::valid::Validator::new(Default::default(), Default::default());
            validator
                .validate(&module)
                .unwrap_or_else(|error| panic!("{}", error.emit_to_string(source)));
        }
    }
}
