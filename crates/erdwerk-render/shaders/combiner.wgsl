// Ogre's texture units. Each unit's settings are a pipeline constant, so the compiler reduces the
// switches below to the one operation in use. `gpu/material.rs` packs them.

override UNIT_COUNT: u32 = 0u;
override UNIT_0: u32 = 0u;
override UNIT_1: u32 = 0u;
override UNIT_2: u32 = 0u;
override UNIT_3: u32 = 0u;

const FIRST_UV_SET = 0u;
const SECOND_UV_SET = 1u;
const SPHERE_BY_NORMAL = 2u;
const SPHERE_BY_REFLECTION = 3u;
const PANORAMA_BY_NORMAL = 4u;
const PANORAMA_BY_REFLECTION = 5u;

struct Unit {
    // The rows of the texture matrix; w holds the manual blend factor of colour, then of alpha.
    to_u: vec4f,
    to_v: vec4f,
    manual_1: vec4f,
    manual_2: vec4f,
    border: vec4f,
}

// What the units draw on, apart from their textures.
struct Inputs {
    uv_sets: vec4f,
    normal: vec3f,
    reflection: vec3f,
    diffuse: vec4f,
    specular: vec4f,
    team: vec4f,
}

fn sphere_uv(direction: vec3f) -> vec2f {
    return 0.5 + 0.49 * vec2f(dot(direction, frame.right.xyz), -dot(direction, frame.up.xyz));
}

fn panorama_uv(direction: vec3f) -> vec2f {
    let angles = vec2f(0.5 * atan2(direction.x, direction.z), acos(clamp(direction.y, -1.0, 1.0)));
    return angles / 3.14159265 + vec2f(0.5, 0.0);
}

fn coordinates(mode: u32, inputs: Inputs) -> vec2f {
    switch mode {
        case SECOND_UV_SET: { return inputs.uv_sets.zw; }
        case SPHERE_BY_NORMAL: { return sphere_uv(inputs.normal); }
        case SPHERE_BY_REFLECTION: { return sphere_uv(inputs.reflection); }
        case PANORAMA_BY_NORMAL: { return panorama_uv(inputs.normal); }
        case PANORAMA_BY_REFLECTION: { return panorama_uv(inputs.reflection); }
        case FIRST_UV_SET, default: { return inputs.uv_sets.xy; }
    }
}

fn source(code: u32, current: vec4f, texel: vec4f, manual: vec4f, inputs: Inputs) -> vec4f {
    switch code & 7u {
        case 0u: { return current; }
        case 1u: { return texel; }
        case 2u: { return inputs.diffuse; }
        case 3u: { return inputs.specular; }
        case 4u: { return inputs.team; }
        default: { return manual; }
    }
}

fn combine(code: u32, unit: Unit, factor: f32, current: vec4f, texel: vec4f, inputs: Inputs) -> vec4f {
    let a = source(code >> 4u, current, texel, unit.manual_1, inputs);
    let b = source(code >> 7u, current, texel, unit.manual_2, inputs);
    switch code & 15u {
        case 0u: { return a; }
        case 1u: { return b; }
        case 2u: { return a * b; }
        case 3u: { return a * b * 2.0; }
        case 4u: { return a * b * 4.0; }
        case 5u: { return a + b; }
        case 6u: { return a + b - 0.5; }
        case 7u: { return a + b - a * b; }
        case 8u: { return a - b; }
        case 9u: { return mix(b, a, inputs.diffuse.a); }
        case 10u: { return mix(b, a, texel.a); }
        case 11u: { return mix(b, a, current.a); }
        case 12u: { return mix(b, a, factor); }
        case 13u: { return vec4f(4.0 * dot(a.rgb - 0.5, b.rgb - 0.5)); }
        default: { return mix(b, a, inputs.diffuse); }
    }
}

// `code` holds, from bit 0: colour (10 bits), alpha (10), coordinates (3), border in u and v (2),
// and whether the unit is late (1).
fn is_late(code: u32) -> bool {
    return (code & (1u << 25u)) != 0u;
}

fn apply_unit(
    code: u32,
    unit: Unit,
    image: texture_2d<f32>,
    filtering: sampler,
    current: vec4f,
    inputs: Inputs,
) -> vec4f {
    let given = vec3f(coordinates((code >> 20u) & 7u, inputs), 1.0);
    let uv = vec2f(dot(unit.to_u.xyz, given), dot(unit.to_v.xyz, given));
    var texel = textureSample(image, filtering, uv);
    let beyond = abs(uv - 0.5) > vec2f(0.5);
    if ((code & (1u << 23u)) != 0u && beyond.x) || ((code & (1u << 24u)) != 0u && beyond.y) {
        texel = unit.border;
    }
    let colour = combine(code, unit, unit.to_u.w, current, texel, inputs);
    let alpha = combine(code >> 10u, unit, unit.to_v.w, current, texel, inputs);
    return saturate(vec4f(colour.rgb, alpha.a));
}
