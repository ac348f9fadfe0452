//! Every variant of every shader, through the translations that DX12 and Metal need.

use naga::back::{hlsl, msl};
use naga::valid::{ModuleInfo, Validator};
use naga::{Expression, Function, Module, Statement, TypeInner};
use rayon::prelude::*;

use super::*;

/// Each value of each constant that the shader names.
fn variants(shader: Shader) -> Vec<Specialisation> {
    let mut all = vec![Specialisation {
        fold_bits: 11,
        ..Specialisation::default()
    }];
    let mut vary = |is_named: bool, changes: &[fn(&mut Specialisation)]| {
        let before = all.clone();
        for change in changes.iter().filter(|_| is_named) {
            let mut changed = before.clone();
            changed.iter_mut().for_each(change);
            all.extend(changed);
        }
    };
    let names = |constant: &str| shader.files.contains(constant);
    vary(names("MODERN"), &[|it| it.modern = true]);
    vary(names("SRGB_TARGET"), &[|it| it.srgb_target = true]);
    vary(names("BAKE"), &[|it| it.bake = true]);
    vary(names("IS_FLOOR"), &[|it| it.is_floor = true]);
    vary(
        names("KIND"),
        &[
            |it| it.kind = PlaneKind::Texture,
            |it| it.kind = PlaneKind::Sky,
        ],
    );
    vary(
        names("DRAW"),
        &[
            |it| it.draw = TerrainDraw::Translucents,
            |it| it.draw = TerrainDraw::Edges,
        ],
    );
    // These two also change the prelude.
    vary(shader.has_view, &[|it| it.shaped = true]);
    vary(shader.has_view, &[|it| it.batch_height = Some(120)]);
    all
}

fn compile(source: &str) -> (Module, ModuleInfo) {
    let module = naga::front::wgsl::parse_str(source)
        .unwrap_or_else(|error| panic!("{}", error.emit_to_string(source)));
    let info = Validator::new(Default::default(), Default::default())
        .validate(&module)
        .unwrap_or_else(|error| panic!("{}", error.emit_to_string(source)));
    (module, info)
}

/// For FXC, which DX12 uses unless a newer compiler is installed.
fn to_hlsl(module: &Module, info: &ModuleInfo) -> Result<(), String> {
    let options = hlsl::Options {
        shader_model: hlsl::ShaderModel::V5_1,
        ..Default::default()
    };
    let pipeline = hlsl::PipelineOptions::default();
    let mut writer = hlsl::Writer::new(String::new(), &options, &pipeline);
    let written = writer
        .write(module, info, None)
        .map_err(|it| it.to_string())?;
    let mut entry_points = written.entry_point_names.into_iter();
    entry_points.try_for_each(|name| name.map(drop).map_err(|it| it.to_string()))
}

/// In the Metal of macOS 10.13.
fn to_msl(module: &Module, info: &ModuleInfo) -> Result<(), String> {
    let options = msl::Options {
        lang_version: (2, 0),
        ..Default::default()
    };
    let (_, written) = msl::write_string(module, info, &options, &Default::default())
        .map_err(|it| it.to_string())?;
    let mut entry_points = written.entry_point_names.into_iter();
    entry_points.try_for_each(|name| name.map(drop).map_err(|it| it.to_string()))
}

fn statements(block: &[Statement]) -> Vec<&Statement> {
    block.iter().flat_map(flattened).collect()
}

fn flattened(statement: &Statement) -> Vec<&Statement> {
    match statement {
        Statement::Block(block) => statements(block),
        Statement::If { accept, reject, .. } => [statements(accept), statements(reject)].concat(),
        Statement::Loop {
            body, continuing, ..
        } => [statements(body), statements(continuing)].concat(),
        Statement::Switch { cases, .. } => cases
            .iter()
            .flat_map(|case| statements(&case.body))
            .collect(),
        other => vec![other],
    }
}

/// The functions that write to a vector or a matrix through a run-time index, which FXC refuses.
fn writers_by_index(module: &Module, info: &ModuleInfo) -> Vec<String> {
    let functions = module
        .functions
        .iter()
        .map(|(handle, it)| (it, &info[handle]));
    let entry_points = module.entry_points.iter().enumerate();
    let entry_points = entry_points.map(|(index, it)| (&it.function, info.get_entry_point(index)));
    let writes = |(function, info): &(&Function, &naga::valid::FunctionInfo)| {
        statements(&function.body).into_iter().any(|statement| {
            let &Statement::Store { pointer, .. } = statement else {
                return false;
            };
            let Expression::Access { base, .. } = function.expressions[pointer] else {
                return false;
            };
            let target = info[base].ty.inner_with(&module.types).pointer_base_type();
            matches!(
                target.unwrap().inner_with(&module.types),
                TypeInner::Vector { .. } | TypeInner::Matrix { .. }
            )
        })
    };
    let writers = functions.chain(entry_points).filter(writes);
    writers
        .map(|(function, _)| function.name.clone().unwrap())
        .collect()
}

#[test]
fn every_variant_is_valid_and_translates_to_hlsl_and_msl() {
    let of_worlds = [FLAT, TERRAIN].map(|all| [all.light, all.cast, all.sprites, all.overlay]);
    let others = [PLANES, WALLS, SHADE, BACKDROP, UPSCALE, FILL];
    for &shader in others.iter().chain(of_worlds.as_flattened()) {
        variants(shader).into_par_iter().for_each(|constants| {
            let what = format!("{} with\n{}", shader.label, constants.in_wgsl());
            let (module, info) = compile(&shader.source(constants));
            assert_eq!(to_hlsl(&module, &info), Ok(()), "{what}");
            assert_eq!(to_msl(&module, &info), Ok(()), "{what}");
            assert_eq!(writers_by_index(&module, &info), [""; 0], "{what}");
        });
    }
}

#[test]
fn a_write_to_a_vector_by_index_is_found_and_one_to_an_array_is_not() {
    let (module, info) = compile(
        "fn vector(i: u32) { var v: vec2f; loop { if i < 2 { v[i] += 1.0; } break; } }
         fn list(i: u32) { var a: array<f32, 2>; a[i] = 1.0; }",
    );
    assert_eq!(writers_by_index(&module, &info), ["vector"]);
}
