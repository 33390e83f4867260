//! The kit's material and particle scripts.

/// `header { lines }`, indented.
fn block(header: &str, lines: &[&str]) -> String {
    let body = lines.iter().flat_map(|lines| lines.lines()).map(|line| format!("    {line}\n"));
    format!("{header}\n{{\n{}}}\n", body.collect::<String>())
}

pub(crate) fn materials() -> String {
    let material = |name: &str, texture: &str, settings: &str| {
        // Ogre turns a particle's texture within its quad, whose corners would show it again.
        let edge = if settings.starts_with("lighting off") { "tex_address_mode clamp" } else { "" };
        let unit = block("texture_unit", &[&format!("texture {texture}.png"), edge]);
        let technique = block("technique", &[&block("pass", &[settings, &unit])]);
        block(&format!("material Kit/{name}"), &[&technique])
    };
    let sprite = |blend| format!("lighting off\ndepth_write off\nscene_blend {blend}");
    [
        material("Paint", "kit", "specular 0.2 0.2 0.2 32"),
        material("Burnt", "kit_burnt", ""),
        material("Track", "track", ""),
        material("Scorch", "scorch", "depth_write off\ndepth_bias 1\nscene_blend alpha_blend"),
        material("Puff", "puff", &sprite("alpha_blend")),
        material("Glow", "glow", &sprite("src_alpha one")),
    ]
    .join("\n")
}

/// A particle system with one emitter.
#[derive(Clone, Copy)]
struct Plume {
    name: &'static str,
    material: &'static str,
    /// Metres, and metres gained a second.
    size: [f32; 2],
    /// Particles a second.
    rate: f32,
    /// Seconds of emitting; 0 is for ever.
    duration: f32,
    /// The side of the cube that they start in.
    source: f32,
    direction: &'static str,
    angle: f32,
    speed: f32,
    lifetime: f32,
    /// Upward acceleration.
    lift: f32,
    /// RGBA at birth, at a third of the life and at death.
    colours: [&'static str; 3],
}

const SMOKE: Plume = Plume {
    name: "Smoke",
    material: "Puff",
    size: [0.6, 0.8],
    rate: 9.0,
    duration: 0.0,
    source: 0.4,
    direction: "0 1 0",
    angle: 14.0,
    speed: 1.5,
    lifetime: 2.2,
    lift: 0.3,
    colours: ["0.15 0.14 0.14 0.5", "0.25 0.24 0.24 0.55", "0.5 0.5 0.5 0"],
};

const FIRE: Plume = Plume {
    name: "Fire",
    size: [0.9, -0.4],
    rate: 28.0,
    source: 0.8,
    lifetime: 0.9,
    lift: 2.0,
    colours: ["1 0.9 0.35 0.9", "1 0.42 0.08 0.85", "0.25 0.1 0.08 0"],
    ..SMOKE
};

const PLUMES: [Plume; 7] = [
    SMOKE,
    FIRE,
    Plume {
        name: "Exhaust",
        size: [0.2, 0.6],
        rate: 14.0,
        source: 0.05,
        direction: "0 0.6 1",
        lifetime: 0.9,
        colours: ["0.3 0.3 0.32 0.5", "0.5 0.5 0.52 0.35", "0.7 0.7 0.7 0"],
        ..SMOKE
    },
    Plume {
        name: "Dust",
        size: [0.4, 1.0],
        angle: 50.0,
        speed: 0.7,
        lifetime: 1.1,
        colours: ["0.75 0.68 0.55 0.45", "0.8 0.74 0.62 0.3", "0.8 0.76 0.68 0"],
        ..SMOKE
    },
    Plume {
        name: "Explosion",
        size: [1.1, 1.8],
        rate: 260.0,
        duration: 0.12,
        angle: 110.0,
        speed: 3.6,
        lifetime: 0.8,
        ..FIRE
    },
    Plume {
        name: "MuzzleFlash",
        size: [0.4, 1.0],
        rate: 70.0,
        source: 0.05,
        direction: "0 0 -1",
        speed: 6.0,
        lifetime: 0.12,
        ..FIRE
    },
    Plume {
        name: "Sparks",
        material: "Glow",
        size: [0.2, -0.2],
        rate: 60.0,
        source: 0.1,
        angle: 80.0,
        speed: 4.5,
        lifetime: 0.45,
        lift: -9.8,
        colours: ["1 1 0.8 1", "1 0.75 0.25 1", "1 0.3 0.05 0"],
        ..SMOKE
    },
];

pub(crate) fn particles() -> String {
    PLUMES.map(plume).join("\n")
}

fn plume(plume: Plume) -> String {
    let Plume { name, material, size: [size, growth], rate, duration, source, direction, .. } =
        plume;
    let Plume { angle, speed, lifetime, lift, colours: [young, grown, old], .. } = plume;
    let quota = (rate * lifetime).ceil() + 1.0;
    let emitter = [
        format!("width {source}\nheight {source}\ndepth {source}"),
        format!("direction {direction}\nangle {angle}"),
        format!("emission_rate {rate}\nduration {duration}\ncolour {young}"),
        format!("velocity_min {:.2}\nvelocity_max {speed}", speed * 0.5),
        format!("time_to_live_min {:.2}\ntime_to_live_max {lifetime}", lifetime * 0.7),
    ];
    let fade =
        format!("time0 0\ncolour0 {young}\ntime1 0.33\ncolour1 {grown}\ntime2 1\ncolour2 {old}");
    block(
        &format!("particle_system Kit/{name}"),
        &[
            &format!(
                "material Kit/{material}\nquota {quota}\nparticle_width {size}\nparticle_height {size}"
            ),
            &block("emitter Box", &[&emitter.join("\n")]),
            &block("affector LinearForce", &[&format!("force_vector 0 {lift} 0")]),
            &block("affector Scaler", &[&format!("rate {growth}")]),
            &block("affector Rotator", &["rotation_range_start 0\nrotation_range_end 360"]),
            &block("affector ColourInterpolator", &[&fade]),
        ],
    )
}
