// The vertex stage of meshes and sprites: morphs, then bones, then the instance's place.

override SKINNED: bool = false;
override MORPHED: bool = false;

// Tables are textures, because OpenGL devices have no storage buffers.
// Three rows a bone, and one entry a morph weight, for every instance of the frame.
@group(0) @binding(3) var poses: texture_2d<f32>;
// Two entries an offset: position and target, then normal.
@group(2) @binding(0) var morph_offsets: texture_2d<f32>;

struct Vertex {
    @location(0) position: vec3f,
    @location(1) normal: vec3f,
    @location(2) tangent: vec4f,
    @location(3) uv_sets: vec4f,
    @location(4) colour: vec4f,
    @location(5) bones: vec4u,
    @location(6) weights: vec4f,
    // The range of this vertex's entries in `morph_offsets`.
    @location(7) morphs: vec2u,
}

struct Instance {
    @location(8) row_x: vec4f,
    @location(9) row_y: vec4f,
    @location(10) row_z: vec4f,
    @location(11) team_and_opacity: vec4f,
    @location(12) scroll_and_shadow: vec3f,
    // Where its bones and its morph weights start in `poses`.
    @location(13) pose: vec2u,
}

struct Surface {
    // Invariant, so that the passes of one material meet at the same depth.
    @builtin(position) @invariant pixel: vec4f,
    @location(0) position: vec3f,
    @location(1) normal: vec3f,
    @location(2) tangent: vec4f,
    @location(3) uv_sets: vec4f,
    @location(4) colour: vec4f,
    @location(5) @interpolate(flat, either) team_and_opacity: vec4f,
    @location(6) @interpolate(flat, either) receives_shadow: f32,
}

fn entry(table: texture_2d<f32>, index: u32) -> vec4f {
    let width = textureDimensions(table).x;
    return textureLoad(table, vec2u(index % width, index / width), 0);
}

fn bone_rows(first: u32, bone: u32) -> mat3x4f {
    let at = first + 3u * bone;
    return mat3x4f(entry(poses, at), entry(poses, at + 1u), entry(poses, at + 2u));
}

// The cofactor matrix keeps normals upright under any scale; a mirror flips its sign.
fn turn_normal(normal: vec3f, rows: mat3x4f) -> vec3f {
    let x = rows[0].xyz;
    let y = rows[1].xyz;
    let z = rows[2].xyz;
    let turned = normal * mat3x3f(cross(y, z), cross(z, x), cross(x, y));
    return normalize(turned) * sign(dot(x, cross(y, z)));
}

@vertex
fn place_vertex(vertex: Vertex, instance: Instance) -> Surface {
    var position = vertex.position;
    var normal = vertex.normal;
    var tangent = vertex.tangent.xyz;
    if MORPHED {
        for (var at = vertex.morphs.x; at < vertex.morphs.y; at += 2u) {
            let offset = entry(morph_offsets, at);
            let weight = entry(poses, instance.pose.y + u32(offset.w)).x;
            position += offset.xyz * weight;
            normal += entry(morph_offsets, at + 1u).xyz * weight;
        }
    }
    if SKINNED {
        let skin = bone_rows(instance.pose.x, vertex.bones.x) * vertex.weights.x
            + bone_rows(instance.pose.x, vertex.bones.y) * vertex.weights.y
            + bone_rows(instance.pose.x, vertex.bones.z) * vertex.weights.z
            + bone_rows(instance.pose.x, vertex.bones.w) * vertex.weights.w;
        position = vec4f(position, 1.0) * skin;
        normal = vec4f(normal, 0.0) * skin;
        tangent = vec4f(tangent, 0.0) * skin;
    }
    let rows = mat3x4f(instance.row_x, instance.row_y, instance.row_z);
    let handedness = sign(dot(rows[0].xyz, cross(rows[1].xyz, rows[2].xyz)));

    var out: Surface;
    out.position = vec4f(position, 1.0) * rows;
    out.pixel = frame.view_projection * vec4f(out.position, 1.0);
    out.normal = turn_normal(normal, rows);
    out.tangent = vec4f(vec4f(tangent, 0.0) * rows, vertex.tangent.w * handedness);
    out.uv_sets = vertex.uv_sets + instance.scroll_and_shadow.xyxy;
    out.colour = vertex.colour;
    out.team_and_opacity = instance.team_and_opacity;
    out.receives_shadow = instance.scroll_and_shadow.z;
    return out;
}
