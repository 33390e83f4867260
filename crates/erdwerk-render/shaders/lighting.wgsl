// The light of the studio, and how a surface of metal and roughness reflects it.

const SUN = vec3f(0.56, 0.53, 0.47);
const SKY = vec3f(0.56, 0.58, 0.63);
const BOUNCE = vec3f(0.40, 0.38, 0.36);
const HEADLIGHT = 0.16;

// What falls on one point.
struct Light {
    // From the sky and the ground.
    soft: vec3f,
    // From the sun and the headlight, by the angle at which they arrive.
    direct: vec3f,
    // What the shadows leave of the sun.
    sun: vec3f,
    eye: vec3f,
    // The cosines from the normal to the sun, and to the middle between sun and eye.
    incidence: f32,
    mirrored: f32,
}

// On the side in view; zero on lines and points. Stored normals may point anywhere.
fn face_normal(position: vec3f) -> vec3f {
    let across = cross(dpdy(position), dpdx(position));
    return across / max(length(across), 1e-30) * sign(dot(across, towards_eye(position)));
}

fn light_on(surface: Surface, normal: vec3f) -> Light {
    var light: Light;
    let unshadowed = sunlight(surface.position, face_normal(surface.position));
    light.sun = SUN * mix(1.0, unshadowed, surface.receives_shadow);
    light.eye = towards_eye(surface.position);
    light.incidence = dot(normal, frame.sun.xyz);
    light.mirrored = max(dot(normal, normalize(frame.sun.xyz + light.eye)), 1e-4);
    light.soft = mix(BOUNCE, SKY, 0.5 + 0.5 * normal.y);
    light.direct = light.sun * saturate(light.incidence) + HEADLIGHT * saturate(dot(normal, light.eye));
    return light;
}

fn to_linear(colour: vec3f) -> vec3f {
    return pow(max(colour, vec3f(0.0)), vec3f(2.2));
}

// The GGX model, in linear light. `finish` holds roughness and metalness. A rough surface that is
// no metal comes out as bright as a plain material of its colour.
fn metal_roughness(colour: vec3f, finish: vec2f, own_light: vec3f, normal: vec3f, light: Light) -> vec3f {
    let base = to_linear(colour);
    let roughness = clamp(finish.x, 0.09, 1.0);
    let metalness = saturate(finish.y);
    let width = roughness * roughness;
    let to_sun = saturate(light.incidence);
    let to_eye = max(abs(dot(normal, light.eye)), 1e-3);
    let mirror = mix(vec3f(0.04), base, metalness);

    let spread = width / (light.mirrored * light.mirrored * (width * width - 1.0) + 1.0);
    let visible = 0.5 / mix(2.0 * to_sun * to_eye + 1e-4, to_sun + to_eye, width);
    let highlight = mirror * spread * spread * visible * to_sun * to_linear(light.sun.ggg);
    // The smoother it is, the sharper the horizon that it mirrors.
    let height = reflect(-light.eye, normal).y;
    let horizon = smoothstep(-0.05 - roughness, 0.05 + roughness, height);
    let surroundings = mirror * to_linear(1.35 * mix(BOUNCE, SKY, horizon));
    let matt = base * (1.0 - metalness) * to_linear(light.soft + light.direct);
    return pow(saturate(matt + surroundings + highlight + own_light), vec3f(1.0 / 2.2));
}
