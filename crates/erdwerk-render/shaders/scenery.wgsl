// Everything but meshes: sky, ground, landscape, lines and outlines. Alpha is premultiplied.

@group(1) @binding(0) var picture: texture_2d<f32>;
@group(1) @binding(1) var picture_sampler: sampler;

@vertex
fn cover_screen(@builtin(vertex_index) index: u32) -> @builtin(position) vec4f {
    return vec4f(strip_corner(index), 1.0, 1.0);
}

@fragment
fn sky(@builtin(position) pixel: vec4f) -> @location(0) vec4f {
    return vec4f(sky_at(pixel.xy), 1.0);
}

struct Plane {
    @builtin(position) pixel: vec4f,
    @location(0) position: vec3f,
}

fn plane_at(position: vec3f) -> Plane {
    return Plane(frame.view_projection * vec4f(position, 1.0), position);
}

@vertex
fn lay_ground(@builtin(vertex_index) index: u32) -> Plane {
    let corner = frame.focus.xz + strip_corner(index) * frame.focus.w * 6.0;
    // A little low, so that decals and soles at the ground's height win the depth test.
    return plane_at(vec3f(corner.x, frame.ground_height - frame.focus.w * 4e-4, corner.y));
}

// How much of a pixel the lines at `offset` (in pixels) cover.
fn line_cover(offset: vec2f) -> vec2f {
    return saturate(1.0 - abs(offset));
}

fn grid_cover(position: vec2f, spacing: f32) -> f32 {
    let cell = position / spacing;
    let per_pixel = max(fwidth(cell), vec2f(1e-6));
    let cover = line_cover((fract(cell + 0.5) - 0.5) / per_pixel);
    // Lines closer than a few pixels would shimmer.
    return max(cover.x, cover.y) * (1.0 - smoothstep(0.04, 0.25, max(per_pixel.x, per_pixel.y)));
}

// How far a point of the ground is from the point looked at, in camera distances.
fn remoteness(position: vec3f) -> f32 {
    return distance(position.xz, frame.focus.xz) / frame.focus.w;
}

fn floor_shadow(position: vec3f) -> vec4f {
    return vec4f(0.02, 0.03, 0.07, 1.0) * 0.26 * (1.0 - sunlight(position, vec3f(0.0, 1.0, 0.0)));
}

@fragment
fn shadow_floor(plane: Plane) -> @location(0) vec4f {
    // A shadow that the picture's edge cuts off looks like a mistake.
    let margin = min(plane.pixel.xy, frame.viewport - plane.pixel.xy) / frame.viewport;
    return floor_shadow(plane.position) * smoothstep(0.0, 0.12, min(margin.x, margin.y));
}

@fragment
fn grid_floor(plane: Plane) -> @location(0) vec4f {
    let at = plane.position.xz;
    let cover = max(0.45 * grid_cover(at, frame.grid_spacing), grid_cover(at, frame.grid_spacing * 10.0));
    var lines = vec4f(frame.grid_colour.rgb, 1.0) * frame.grid_colour.a * cover;
    let axes = 0.7 * line_cover(at / max(fwidth(at), vec2f(1e-9)) * 0.8);
    lines = mix(lines, vec4f(0.86, 0.30, 0.30, 1.0), axes.y);
    lines = mix(lines, vec4f(0.28, 0.48, 0.90, 1.0), axes.x);
    lines *= 1.0 - smoothstep(0.4, 1.8, remoteness(plane.position));
    return lines + floor_shadow(plane.position) * (1.0 - lines.a);
}

fn hash(cell: vec2f) -> f32 {
    let mixed = fract(cell.xyx * 0.1031);
    let stirred = mixed + dot(mixed, mixed.yzx + 33.33);
    return fract((stirred.x + stirred.y) * stirred.z);
}

fn noise(position: vec2f) -> f32 {
    let cell = floor(position);
    let blend = smoothstep(vec2f(0.0), vec2f(1.0), position - cell);
    let near = mix(hash(cell), hash(cell + vec2f(1.0, 0.0)), blend.x);
    let far = mix(hash(cell + vec2f(0.0, 1.0)), hash(cell + 1.0), blend.x);
    return mix(near, far, blend.y);
}

// Flat patches of sand and dry grass, which show motion and take few colours in a GIF.
@fragment
fn terrain(plane: Plane) -> @location(0) vec4f {
    let at = plane.position.xz;
    let lushness = 0.75 * noise(at / 13.0) + 0.25 * noise(at.yx / 2.9 + 7.0);
    let edge = max(fwidth(lushness), 1e-5);
    var colour = vec3f(0.71, 0.65, 0.50);
    colour = mix(colour, vec3f(0.67, 0.63, 0.47), smoothstep(-edge, edge, lushness - 0.44));
    colour = mix(colour, vec3f(0.60, 0.61, 0.43), smoothstep(-edge, edge, lushness - 0.60));
    colour *= mix(vec3f(0.62, 0.64, 0.72), vec3f(1.0), sunlight(plane.position, vec3f(0.0, 1.0, 0.0)));
    let haze = smoothstep(1.5, 5.5, remoteness(plane.position));
    return vec4f(mix(colour, sky_at(plane.pixel.xy), haze), 1.0);
}

@vertex
fn raise_backdrop(@builtin(vertex_index) index: u32) -> Plane {
    return plane_at(vec3f((strip_corner(index) * 0.5 + 0.5) * frame.backdrop_size, 0.0));
}

// Square pixels whose edges are one screen pixel soft, at any zoom.
@fragment
fn backdrop(plane: Plane) -> @location(0) vec4f {
    let size = vec2f(textureDimensions(picture));
    let share = plane.position.xy / frame.backdrop_size;
    let texel = vec2f(share.x, 1.0 - share.y) * size;
    let seam = round(texel);
    let sharp = seam + clamp((texel - seam) / clamp(fwidth(texel), vec2f(1e-4), vec2f(1.0)), vec2f(-0.5), vec2f(0.5));
    let colour = textureSampleLevel(picture, picture_sampler, sharp / size, 0.0);
    return vec4f(colour.rgb * colour.a, colour.a);
}

struct Stroke {
    @builtin(position) pixel: vec4f,
    @location(0) colour: vec4f,
}

// Moves an end that lies before the near plane along its line, onto that plane.
fn clip_near(end: vec4f, other: vec4f) -> vec4f {
    return select(end, mix(end, other, end.z / (end.z - other.z)), end.z < 0.0 && other.z > 0.0);
}

@vertex
fn widen_line(
    @builtin(vertex_index) index: u32,
    @location(0) start_and_width: vec4f,
    @location(1) end: vec4f,
    @location(2) colour: vec4f,
) -> Stroke {
    let first = frame.view_projection * vec4f(start_and_width.xyz, 1.0);
    let second = frame.view_projection * vec4f(end.xyz, 1.0);
    let a = clip_near(first, second);
    let b = clip_near(second, first);
    let along = normalize((b.xy / b.w - a.xy / a.w) * frame.viewport + vec2f(1e-4, 0.0));
    let corner = strip_corner(index);
    let offset = (along * corner.x + vec2f(-along.y, along.x) * corner.y) * start_and_width.w / frame.viewport;
    let place = select(a, b, corner.x > 0.0);
    return Stroke(vec4f(place.xy + offset * place.w, place.zw), vec4f(colour.rgb * colour.a, colour.a));
}

@fragment
fn stroke(line: Stroke) -> @location(0) vec4f {
    return line.colour;
}

fn silhouette_at(pixel: vec2f) -> vec4f {
    return textureSampleLevel(picture, picture_sampler, pixel / frame.viewport, 0.0);
}

fn silhouette_across(pixel: vec2f, reach: vec2f) -> vec4f {
    return silhouette_at(pixel + reach) + silhouette_at(pixel - reach);
}

// A rim around the silhouettes in `picture`, and a faint wash inside them.
@fragment
fn outline(@builtin(position) pixel: vec4f) -> @location(0) vec4f {
    let inside = silhouette_at(pixel.xy);
    let around = silhouette_across(pixel.xy, vec2f(1.7, 0.7))
        + silhouette_across(pixel.xy, vec2f(-0.7, 1.7))
        + silhouette_across(pixel.xy, vec2f(1.7, -0.7))
        + silhouette_across(pixel.xy, vec2f(0.7, 1.7));
    let rim = around / max(around.a, 1e-4) * saturate(around.a * 0.7);
    return rim * (1.0 - inside.a) + inside * 0.1;
}

struct Speck {
    @builtin(position) pixel: vec4f,
    @location(0) uv: vec2f,
    @location(1) tint: vec4f,
}

// A loose pixel, a puff or a flame: a parallelogram on the landscape, cut from an atlas.
@vertex
fn place_speck(
    @builtin(vertex_index) index: u32,
    @location(0) top_corners: vec4f,
    @location(1) bottom_left: vec2f,
    @location(2) cutout: vec4f,
    @location(3) tint: vec4f,
) -> Speck {
    let share = strip_corner(index) * 0.5 + 0.5;
    let place = mix(top_corners.xy, top_corners.zw, share.x) + (bottom_left - top_corners.xy) * share.y;
    return Speck(frame.view_projection * vec4f(place, 0.0, 1.0), mix(cutout.xy, cutout.zw, share), tint);
}

@fragment
fn speck(quad: Speck) -> @location(0) vec4f {
    let colour = textureSampleLevel(picture, picture_sampler, quad.uv, 0.0) * quad.tint;
    return vec4f(colour.rgb * colour.a, colour.a);
}
