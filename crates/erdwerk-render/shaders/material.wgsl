// The fragment stages of meshes and sprites: one pass of an Ogre material, with a node's maps.

override LIT: bool = true;
override TESTS_ALPHA: bool = false;
override HAS_NORMAL_MAP: bool = false;
override METAL_ROUGHNESS: bool = false;
override HAS_METAL_MAP: bool = false;
// For a wireframe, which has no faces to cull: 1 hides what faces away, and -1 the rest.
override SHOWN_SIDE: f32 = 0.0;
override HAS_TINT_MAP: bool = false;
override HAS_ENVIRONMENT_MAP: bool = false;
override ENVIRONMENT_COORDINATES: u32 = 0u;

struct Material {
    ambient: vec4f,
    diffuse: vec4f,
    // Shininess in w. Or else roughness in x and metalness in y.
    specular: vec4f,
    emissive: vec4f,
    // 1 where the vertex colour stands in for ambient, diffuse, specular or emissive.
    from_vertex: vec4f,
    // Whether alpha below, at and above the threshold in w is kept.
    alpha_test: vec4f,
    // The colour that the blend mode makes invisible; w is 1 if fading needs it.
    neutral: vec4f,
    normal_to_u: vec4f,
    normal_to_v: vec4f,
    specular_from_map: f32,
    reflectance: f32,
    units: array<Unit, 4>,
}

@group(1) @binding(0) var<uniform> material: Material;
@group(1) @binding(1) var image_0: texture_2d<f32>;
@group(1) @binding(2) var sampler_0: sampler;
@group(1) @binding(3) var image_1: texture_2d<f32>;
@group(1) @binding(4) var sampler_1: sampler;
@group(1) @binding(5) var image_2: texture_2d<f32>;
@group(1) @binding(6) var sampler_2: sampler;
@group(1) @binding(7) var image_3: texture_2d<f32>;
@group(1) @binding(8) var sampler_3: sampler;
@group(1) @binding(9) var normal_map: texture_2d<f32>;
@group(1) @binding(10) var normal_sampler: sampler;
@group(1) @binding(11) var tint_map: texture_2d<f32>;
@group(1) @binding(12) var tint_sampler: sampler;
@group(1) @binding(13) var environment_map: texture_2d<f32>;
@group(1) @binding(14) var environment_sampler: sampler;
@group(1) @binding(15) var metal_map: texture_2d<f32>;
@group(1) @binding(16) var metal_sampler: sampler;

// Runs the units that come before the lighting of metal and roughness, or the `late` ones.
fn apply_units(inputs: Inputs, late: bool) -> vec4f {
    var colour = inputs.diffuse;
    if UNIT_COUNT > 0u && is_late(UNIT_0) == late { colour = apply_unit(UNIT_0, material.units[0], image_0, sampler_0, colour, inputs); }
    if UNIT_COUNT > 1u && is_late(UNIT_1) == late { colour = apply_unit(UNIT_1, material.units[1], image_1, sampler_1, colour, inputs); }
    if UNIT_COUNT > 2u && is_late(UNIT_2) == late { colour = apply_unit(UNIT_2, material.units[2], image_2, sampler_2, colour, inputs); }
    if UNIT_COUNT > 3u && is_late(UNIT_3) == late { colour = apply_unit(UNIT_3, material.units[3], image_3, sampler_3, colour, inputs); }
    return colour;
}

fn unlit_inputs(surface: Surface, normal: vec3f) -> Inputs {
    var inputs: Inputs;
    inputs.uv_sets = surface.uv_sets;
    inputs.normal = normal;
    inputs.reflection = reflect(-towards_eye(surface.position), normal);
    inputs.team = vec4f(surface.team_and_opacity.rgb, 1.0);
    inputs.diffuse = surface.colour;
    if LIT {
        inputs.diffuse = mix(material.diffuse, surface.colour, material.from_vertex.y);
    }
    return inputs;
}

fn passes_alpha_test(alpha: f32) -> bool {
    let level = round(alpha * 255.0);
    let test = material.alpha_test;
    return select(select(test.y, test.z, level > test.w), test.x, level < test.w) > 0.5;
}

// Red points right in the image and green up, as in Ogre and glTF.
fn bent_normal(normal: vec3f, tangent: vec4f, texel: vec3f) -> vec3f {
    let right = normalize(tangent.xyz - normal * dot(normal, tangent.xyz));
    let up = cross(normal, right) * tangent.w;
    let bend = texel * 2.0 - 1.0;
    // Two-channel maps leave blue empty.
    let outwards = select(bend.z, sqrt(saturate(1.0 - dot(bend.xy, bend.xy))), texel.z == 0.0);
    return normalize(right * bend.x + up * bend.y + normal * outwards);
}

@fragment
fn shade(surface: Surface, @builtin(front_facing) front: bool) -> @location(0) vec4f {
    let facing = select(-1.0, 1.0, front);
    var normal = normalize(surface.normal);
    var specular = mix(material.specular.rgb, surface.colour.rgb, material.from_vertex.z);
    var reflectance = material.reflectance;
    if HAS_NORMAL_MAP {
        let given = vec3f(mix(surface.uv_sets.xy, surface.uv_sets.zw, material.normal_to_u.w), 1.0);
        let uv = vec2f(dot(material.normal_to_u.xyz, given), dot(material.normal_to_v.xyz, given));
        let texel = textureSample(normal_map, normal_sampler, uv);
        normal = bent_normal(normal, surface.tangent, texel.rgb);
        specular = mix(specular, vec3f(texel.a), material.specular_from_map);
        reflectance = mix(reflectance, 0.6 * texel.a, material.specular_from_map);
    }
    normal *= facing;

    var inputs = unlit_inputs(surface, normal);
    var colour: vec4f;
    if LIT {
        let light = light_on(surface, normal);
        let diffuse = inputs.diffuse;
        // Exporters leave ambient white or black at will, so it only lifts the diffuse colour.
        let ambient = mix(material.ambient.rgb, surface.colour.rgb, material.from_vertex.x);
        let glow = mix(material.emissive.rgb, surface.colour.rgb, material.from_vertex.w);
        if METAL_ROUGHNESS {
            var finish = material.specular.xy;
            if HAS_METAL_MAP {
                finish = textureSample(metal_map, metal_sampler, surface.uv_sets.xy).gb;
            }
            inputs.diffuse = vec4f(1.0);
            let base = diffuse * apply_units(inputs, false);
            inputs.diffuse = vec4f(0.0);
            let own_light = to_linear(base.rgb * glow) + to_linear(apply_units(inputs, true).rgb);
            colour = vec4f(metal_roughness(base.rgb, finish, own_light, normal, light), base.a);
        } else {
            let soft = mix(diffuse.rgb, max(diffuse.rgb, ambient), 0.2) * light.soft;
            inputs.diffuse = vec4f(saturate(soft + diffuse.rgb * light.direct + glow), diffuse.a);
            let shine = pow(light.mirrored, material.specular.w) * saturate(light.incidence * 4.0);
            inputs.specular = vec4f(specular * light.sun * shine, 1.0);
            colour = apply_units(inputs, false);
        }
    } else {
        colour = apply_units(inputs, false);
    }
    let is_hidden = SHOWN_SIDE * dot(surface.normal, towards_eye(surface.position)) < 0.0;
    if (SHOWN_SIDE != 0.0 && is_hidden) || (TESTS_ALPHA && !passes_alpha_test(colour.a)) {
        discard;
    }
    var rgb = colour.rgb;
    if HAS_TINT_MAP {
        let tint = textureSample(tint_map, tint_sampler, surface.uv_sets.xy);
        rgb = mix(rgb, inputs.team.rgb * max(rgb.r, max(rgb.g, rgb.b)), tint.r * tint.a);
    }
    if HAS_ENVIRONMENT_MAP {
        let uv = coordinates(ENVIRONMENT_COORDINATES, inputs);
        rgb = mix(rgb, textureSample(environment_map, environment_sampler, uv).rgb, reflectance);
    }
    rgb += inputs.specular.rgb;
    let opacity = surface.team_and_opacity.a;
    return vec4f(mix(rgb, material.neutral.rgb, (1.0 - opacity) * material.neutral.w), colour.a * opacity);
}

// Lets the sun through where the surface is cut out or mostly clear.
@fragment
fn cut_shadow(surface: Surface) {
    let alpha = apply_units(unlit_inputs(surface, normalize(surface.normal)), false).a;
    if !passes_alpha_test(alpha) || alpha * surface.team_and_opacity.a < 0.3 {
        discard;
    }
}

// The silhouette of a highlighted part, whose colour comes in place of the team's.
@fragment
fn silhouette(surface: Surface) -> @location(0) vec4f {
    return vec4f(surface.team_and_opacity.rgb, 1.0);
}
