// A cube, seen from above one corner, with a picture on each face.

@group(0) @binding(0) var picture: texture_2d<f32>;
@group(0) @binding(1) var smoothly: sampler;

// In radians.
const TURN = 0.6;
const TILT = 0.35;
// In halves of the cube's side.
const DISTANCE = 5.0;
const FOCAL = 2.6;

struct Corner {
    @builtin(position) place: vec4f,
    @location(0) in_picture: vec2f,
    @location(1) light: f32,
}

fn turned(point: vec2f, angle: f32) -> vec2f {
    return mat2x2f(cos(angle), sin(angle), -sin(angle), cos(angle)) * point;
}

// An instance is a face: the front, the right and the top, which are all that show.
@vertex
fn place(@builtin(vertex_index) index: u32, @builtin(instance_index) face: u32) -> Corner {
    let in_picture = vec2f(f32(index & 1), f32(index >> 1));
    let flat = vec2f(2.0 * in_picture.x - 1.0, 1.0 - 2.0 * in_picture.y);
    var points = array(vec3f(flat, 1.0), vec3f(1.0, flat.y, -flat.x), vec3f(flat.x, 1.0, -flat.y));
    var lights = array(1.0, 0.6, 0.8);
    let point = points[face];
    let level = turned(point.xz, TURN);
    let upright = turned(vec2f(point.y, level.y), TILT);
    let place = vec4f(FOCAL * vec2f(level.x, upright.x), 0.0, DISTANCE - upright.y);
    return Corner(place, in_picture, lights[face]);
}

@fragment
fn shade(corner: Corner) -> @location(0) vec4f {
    return vec4f(textureSample(picture, smoothly, corner.in_picture).rgb * corner.light, 1.0);
}
