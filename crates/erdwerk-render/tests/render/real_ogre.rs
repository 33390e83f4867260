//! Erdwerk draws a mesh as the real Ogre does, and Ogre draws its export as it does the original.

use crate::studio::{card, renderer, stage_of};
use erdwerk_export::Exporter;
use erdwerk_ogre::{Library, Mesh, write};
use erdwerk_paint::encode_png;
use erdwerk_render::{Assets, Camera};
use erdwerk_source::{Vfs, write_atomic};
use glam::{Vec2, Vec3};
use image::{Rgba, RgbaImage, imageops};
use serde_json::{Value, json};
use std::path::{Path, PathBuf};

const SIDE: u32 = 96;

/// A mesh, and the locations in which Ogre finds all that it needs.
struct Sample {
    name: String,
    mesh: PathBuf,
    locations: Vec<PathBuf>,
    camera: Camera,
    /// The greatest mean difference between the two engines, in levels out of 255.
    tolerance: f32,
}

/// Erdwerk's studio has other lights than Ogre's scene, so lit surfaces differ by more.
const UNLIT: f32 = 2.0;
const LIT: f32 = 16.0;
/// A line may fall one pixel to the side.
const LINES: f32 = 5.0;

/// Writes a grey wall, which stands for Ogre's background in Erdwerk's picture.
fn write_wall(folder: &Path, camera: &Camera) {
    let mut wall =
        Mesh::read(card("Wall").as_bytes(), Path::new("wall")).unwrap().geometries()[0].clone();
    let place = |corner: &Vec3| {
        camera.target + camera.rotation() * (*corner - Vec3::Z) * camera.visible_height()
    };
    wall.positions = wall.positions.iter().map(place).collect();
    let submesh = erdwerk_model::Submesh::of_triangles("Wall", 0, vec![0, 1, 2, 0, 2, 3]);
    let mesh = erdwerk_model::MeshData::new(vec![wall], vec![submesh]);
    write_atomic(&folder.join("Wall.mesh"), &write::mesh(&mesh, None)).unwrap();
    let pass =
        "lighting off; texture_unit { colour_op_ex source1 src_manual src_current 0.5 0.5 0.5 }";
    write_atomic(&folder.join("Wall.material"), script("Wall", pass).as_bytes()).unwrap();
}

fn script(name: &str, pass: &str) -> String {
    format!("material {name} {{ technique {{ pass {{\n{}\n}} }} }}", pass.replace("; ", "\n"))
}

/// The mean difference over what is not the wall, and how many times brighter `ours` is there. If
/// they are `lit`, that factor is taken out first. Both are made smaller, since only ours is
/// antialiased.
fn difference(ogres: &RgbaImage, ours: &RgbaImage, is_lit: bool) -> (f32, f32) {
    let [ogres, ours] =
        [ogres, ours].map(|picture| imageops::thumbnail(picture, SIDE / 3, SIDE / 3));
    let colour =
        |pixel: &Rgba<u8>| Vec3::from_array([0, 1, 2].map(|channel| pixel[channel].into()));
    let is_wall = |colour: Vec3| colour.abs_diff_eq(Vec3::splat(127.5), 1.0);
    let pairs = ogres.pixels().map(colour).zip(ours.pixels().map(colour));
    let pairs: Vec<_> = pairs.filter(|&(ogres, ours)| !is_wall(ogres) || !is_wall(ours)).collect();
    let sum = |of: &dyn Fn(Vec3, Vec3) -> Vec3| {
        pairs.iter().map(|&(ogres, ours)| of(ogres, ours).element_sum()).sum::<f32>()
    };
    let brighter = if is_lit { sum(&|_, ours| ours) / sum(&|ogres, _| ogres) } else { 1.0 };
    (
        sum(&|ogres, ours| (ogres - ours / brighter).abs()) / (3 * pairs.len().max(1)) as f32,
        brighter,
    )
}

/// Leaves a sheet called `sheet` in the tests' folder: Ogre's picture, Erdwerk's, and Ogre's of the export.
fn compare(samples: &[Sample], sheet: &str) {
    let (folder, vfs) = (tempfile::tempdir().unwrap(), Vfs::new());
    let (mut jobs, mut ours) = (Vec::<Value>::new(), Vec::new());
    for (number, Sample { mesh, locations, camera, .. }) in samples.iter().enumerate() {
        let [wall, export] =
            ["wall", "export"].map(|name| folder.path().join(format!("{name}{number}")));
        write_wall(&wall, camera);
        let mut exporter = Exporter::default();
        exporter.lookup.assets.clone_from(locations);
        exporter.export(&vfs, mesh, &export.join("Out.scene")).unwrap();

        let assets =
            Assets::new(Library::new(vfs.clone(), [&wall].into_iter().chain(locations)).into());
        let mut parts = [&wall.join("Wall.mesh"), mesh].map(|file| assets.part(file).unwrap());
        parts.iter_mut().for_each(|part| part.casts_shadow = false);
        ours.push(renderer().picture(&stage_of(parts), camera, [SIDE; 2]).unwrap());

        let sun = Camera::from_angles(camera.yaw.to_degrees() - 48.0, 54.0).rotation() * Vec3::Z;
        for (locations, shown) in
            [(&locations[..], mesh.file_name().unwrap().to_str()), (&[export], Some("Out.scene"))]
        {
            jobs.push(json!({
                "locations": locations, "show": [shown], "size": [SIDE, SIDE],
                "picture": folder.path().join(format!("{}.png", jobs.len())), "background": [0.5, 0.5, 0.5],
                "eye": camera.eye(), "target": camera.target, "height": camera.visible_height(), "sun": sun,
            }));
        }
    }
    let answers = testkit::run_ogre(jobs.clone());

    let mut pictures = RgbaImage::new(SIDE * 12, SIDE * samples.len().div_ceil(4) as u32);
    let mut failures = Vec::new();
    for (number, (sample, ours)) in samples.iter().zip(&ours).enumerate() {
        let [original, export] = [2 * number, 2 * number + 1].map(|job| {
            assert!(answers[job]["error"].is_null(), "{}: {}", sample.name, answers[job]);
            image::open(jobs[job]["picture"].as_str().unwrap()).unwrap().into_rgba8()
        });
        for (column, picture) in [&original, ours, &export].into_iter().enumerate() {
            let [x, y] =
                [number % 4 * 3 + column, number / 4].map(|cell| cell as i64 * i64::from(SIDE));
            imageops::replace(&mut pictures, picture, x, y);
        }
        let (drawn, brighter) = difference(&original, ours, sample.tolerance == LIT);
        let log = &answers[2 * number + 1]["log"];
        let result = format!("{drawn:5.2} apart, {brighter:.2} as bright: {}", sample.name);
        println!("{result}");
        if drawn > sample.tolerance || !(0.7..1.7).contains(&brighter) {
            failures.push(result);
        }
        if difference(&original, &export, false).0 > 0.1 || *log != json!([]) {
            failures.push(format!("the export differs: {}: {log}", sample.name));
        }
    }
    let sheet = Path::new(env!("CARGO_TARGET_TMPDIR")).join(sheet);
    write_atomic(&sheet, &encode_png(&pictures).unwrap()).unwrap();
    assert!(failures.is_empty(), "{}\nsee {}", failures.join("\n"), sheet.display());
}

#[test]
#[ignore = "needs Ogre and a graphics adapter"]
fn each_rule_of_a_pass_draws_as_in_ogre() {
    let glow = |colour: &str| format!("ambient 0 0 0; diffuse 0 0 0; emissive {colour}");
    let unit =
        |lines: &str| format!("lighting off; texture_unit {{ texture stripes.png; {lines} }}");
    let over = |rule: &str| format!("{} }} pass {{ {}; {rule}", glow("0 1 0"), glow("1 0 0"));
    let metal = |finish: &str, map: &str| {
        format!(
            "diffuse 0.8 0.6 0.3; specular {finish} 0 0 0; rtshader_system {{ lighting_stage metal_roughness {map} }}"
        )
    };
    let mut passes = vec![
        (unit("scale 0.3 1; sampler_ref Edge"), UNLIT),
        (
            unit(
                "scale 0.5 1; tex_address_mode mirror; colour_op_ex modulate_x2 src_texture src_current",
            ),
            UNLIT,
        ),
        (
            format!(
                "scene_blend alpha_blend; alpha_rejection greater 128; {}",
                unit("filtering none")
            ),
            UNLIT,
        ),
        (
            format!(
                "scene_blend alpha_blend; {}",
                unit("alpha_op_ex source1 src_manual src_current 0.25")
            ),
            UNLIT,
        ),
        (format!("cull_hardware anticlockwise; {}", glow("0 1 0")), UNLIT),
        (format!("polygon_mode wireframe; {}", glow("0 1 0")), LINES),
        (format!("polygon_mode wireframe; cull_hardware anticlockwise; {}", glow("0 1 0")), UNLIT),
        (format!("polygon_mode points; {}", glow("0 1 0")), LINES),
        (format!("scene_blend_op subtract; {}", glow("0 1 0")), UNLIT),
        ("lighting off; texture_unit { texture checksum.png }".into(), UNLIT),
        ("diffuse 1 0 0; texture_unit { texture stripes.png; colour_op replace }".into(), UNLIT),
        (metal("0.9 0", ""), LIT),
        (metal("0.5 1", ""), LIT),
        (metal("0 0", "texture stripes.png"), LIT),
        (
            metal("0.9 0", "; texturing_stage late_add_blend")
                + " texture_unit { texture stripes.png; colour_op add }",
            LIT,
        ),
    ];
    let ops = ["subtract", "reverse_subtract", "min", "max"];
    passes.extend(ops.map(|op| {
        (format!("scene_blend add; scene_blend_op {op}; {}", glow("0.9 0.2 0.7")), UNLIT)
    }));
    let comparisons = ["less", "equal", "not_equal", "greater_equal", "always_fail"];
    passes.extend(comparisons.map(|compare| (over(&format!("depth_func {compare}")), UNLIT)));

    let colours = [[120, 20, 20, 0], [20, 120, 20, 100], [20, 20, 120, 200], [120, 120, 20, 255]];
    let stripes =
        encode_png(&RgbaImage::from_fn(64, 8, |x, _| colours[x as usize / 16].into())).unwrap();
    let mut checksum = stripes.clone();
    checksum[32] ^= 1;
    let square = Mesh::read(card("Card").as_bytes(), Path::new("card")).unwrap();
    let mut corners = square.geometries()[0].clone();
    corners.normals = square.normals(0).into();
    let mesh =
        write::mesh(&erdwerk_model::MeshData::new(vec![corners], square.submeshes().into()), None);

    let folder = tempfile::tempdir().unwrap();
    let sample = |(number, (pass, tolerance)): (usize, (String, f32))| {
        let place = folder.path().join(number.to_string());
        let sampler = if pass.contains("sampler_ref") {
            "sampler Edge { tex_address_mode clamp }\n"
        } else {
            ""
        };
        let text = sampler.to_owned() + &script("Card", &pass);
        for (name, bytes) in [
            ("Card.mesh", &mesh[..]),
            ("Card.material", text.as_bytes()),
            ("stripes.png", &stripes),
            ("checksum.png", &checksum),
        ] {
            write_atomic(&place.join(name), bytes).unwrap();
        }
        Sample {
            name: pass,
            mesh: place.join("Card.mesh"),
            locations: vec![place],
            camera: Camera::side_on(Vec2::ZERO, 3.0),
            tolerance,
        }
    };
    compare(
        &passes.into_iter().enumerate().map(sample).collect::<Vec<_>>(),
        "passes-beside-ogre.png",
    );
}

#[test]
#[ignore = "needs Ogre, Ogre's samples and a graphics adapter"]
fn ogres_sample_meshes_draw_as_in_ogre() {
    let library = Library::new(Vfs::new(), [testkit::ogre_samples()]);
    let folder = tempfile::tempdir().unwrap();
    let sample = |name: &str| {
        // Ogre gets only what the mesh needs, since many of the other scripts need Cg.
        let (model, place) = (library.model(name).unwrap(), folder.path().join(name));
        let mut files = vec![model.path().to_owned()];
        files.extend(
            model.file().skeleton_name.iter().map(|name| model.path().with_file_name(name)),
        );
        for submesh in 0..model.mesh().submeshes().len() {
            let material = library.submesh_material(&model, submesh);
            files.extend(
                material
                    .units()
                    .filter_map(|unit| library.unit_files(&material, unit, 0))
                    .flat_map(Result::unwrap),
            );
            files.push(material.file.clone());
        }
        for file in files {
            write_atomic(
                &place.join(file.file_name().unwrap()),
                &library.vfs().read(&file).unwrap(),
            )
            .unwrap();
        }
        let mut camera = Camera::from_angles(30.0, 20.0);
        camera.orthographic = true;
        camera.frame(model.mesh().bounds().unwrap(), 1.0);
        Sample {
            name: name.into(),
            mesh: place.join(name),
            locations: vec![place],
            camera,
            tolerance: LIT,
        }
    };
    let names =
        ["ogrehead", "Sinbad", "ninja", "penguin", "fish", "razor", "tudorhouse", "WoodPallet"];
    compare(&names.map(|name| sample(&format!("{name}.mesh"))), "samples-beside-ogre.png");
}
