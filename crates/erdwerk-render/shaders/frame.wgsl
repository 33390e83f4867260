// What every shader knows about the picture being drawn. Prepended to the others.
// Colours stay in sRGB throughout, as in Ogre's fixed-function pipeline.

struct Frame {
    view_projection: mat4x4f,
    shadow_projection: mat4x4f,
    // A point (w = 1), or the direction towards an orthographic camera (w = 0).
    eye: vec4f,
    // The point looked at, and the camera's distance from it.
    focus: vec4f,
    right: vec4f,
    up: vec4f,
    // The direction towards the sun, and the size of a shadow texel in the world.
    sun: vec4f,
    sky_top: vec4f,
    sky_bottom: vec4f,
    grid_colour: vec4f,
    viewport: vec2f,
    // The landscape's width and height in metres.
    backdrop_size: vec2f,
    ground_height: f32,
    grid_spacing: f32,
    shadow_step: f32,
}

@group(0) @binding(0) var<uniform> frame: Frame;
@group(0) @binding(1) var shadow_map: texture_depth_2d;
@group(0) @binding(2) var shadow_sampler: sampler_comparison;

fn towards_eye(position: vec3f) -> vec3f {
    return normalize(frame.eye.xyz - position * frame.eye.w);
}

fn sky_at(pixel: vec2f) -> vec3f {
    return mix(frame.sky_top.rgb, frame.sky_bottom.rgb, pixel.y / frame.viewport.y);
}

fn shadow_row(uv: vec2f, depth: f32) -> f32 {
    let step = vec2f(frame.shadow_step, 0.0);
    return textureSampleCompareLevel(shadow_map, shadow_sampler, uv - step, depth)
        + textureSampleCompareLevel(shadow_map, shadow_sampler, uv, depth)
        + textureSampleCompareLevel(shadow_map, shadow_sampler, uv + step, depth);
}

// The share of the sun that reaches a surface.
fn sunlight(position: vec3f, normal: vec3f) -> f32 {
    // Looking up a point just off the surface keeps it from shadowing itself.
    let lifted = position + normal * frame.sun.w * 2.2;
    let place = (frame.shadow_projection * vec4f(lifted, 1.0)).xyz;
    let uv = place.xy * vec2f(0.5, -0.5) + 0.5;
    let depth = min(place.z, 1.0);
    let step = vec2f(0.0, frame.shadow_step);
    let lit = shadow_row(uv - step, depth) + shadow_row(uv, depth) + shadow_row(uv + step, depth);
    let outside = smoothstep(0.9, 1.0, max(abs(place.x), abs(place.y)));
    return mix(lit / 9.0, 1.0, outside);
}

// Corner `index` of a four-vertex strip, from (-1, -1) to (1, 1).
fn strip_corner(index: u32) -> vec2f {
    return vec2f(f32(index & 1u), f32(index >> 1u)) * 2.0 - 1.0;
}
