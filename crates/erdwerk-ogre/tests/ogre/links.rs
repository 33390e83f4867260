//! The check follows every link, and reports each cause once with the files that it affects.

use crate::lookup::{mesh, textured};
use crate::textures::{dds, picture};
use crate::{library, rigs};
use erdwerk_ogre::{Library, LinkCheck};
use erdwerk_source::Diagnostic;
use image::ImageFormat;
use std::path::Path;

pub(crate) fn check(library: &Library, files: &[&str]) -> Vec<Diagnostic> {
    let mut check = LinkCheck::default();
    files.iter().for_each(|file| check.add(library, Path::new(file), false));
    check.finish()
}

/// Checks all `files` of the folder `g`, which also has a sound `ok.png`.
fn problems(files: &[(&str, &[u8])]) -> Vec<Diagnostic> {
    let library = library(&["g"], files);
    library.vfs().insert("g/ok.png", picture(ImageFormat::Png));
    check(&library, &files.iter().map(|(path, _)| *path).collect::<Vec<_>>())
}

#[track_caller]
fn assert_only(files: &[(&str, &[u8])], code: &str, parts: &[&str]) {
    let found = problems(files);
    let [only] = &found[..] else { panic!("{found:#?}") };
    let text = only.to_string().replace('\\', "/");
    assert!(
        only.code == code && parts.iter().all(|part| text.contains(part)),
        "{}: {text}",
        only.code
    );
}

#[test]
fn one_missing_or_damaged_texture_is_one_problem_with_all_that_it_affects() {
    let particles = b"particle_system P { material B }";
    let (a, b, user) = (textured("A", "x.png"), textured("B", "x.png"), mesh("A"));
    let files = [
        ("g/a.material", &a[..]),
        ("g/b.os", &b),
        ("g/m.mesh", &user),
        ("g/p.particle", particles),
    ];
    assert_only(
        &files,
        "asset-not-found",
        &["g/a.material:1", "affects g/b.os, g/m.mesh, g/p.particle"],
    );
    let cut = &picture(ImageFormat::Png)[..50];
    let files = [&files[..], &[("g/x.png", cut)]].concat();
    assert_only(
        &files,
        "bad-texture",
        &["g/x.png: ", "ends too early", "affects g/a.material, g/b.os, g/m.mesh"],
    );
}

#[test]
fn every_kind_of_link_in_a_script_is_followed() {
    let pass = |body: &str| format!("material M {{ technique {{ pass {{ {body} }} }} }}");
    for (script, name) in [
        ("material M : Gone { }".into(), "parent \"Gone\""),
        (
            "import * from gone.inc\nmaterial M : A { }\nmaterial N : B { }".into(),
            "script \"gone.inc\"",
        ),
        ("import Gone from b.inc".into(), "does not define \"Gone\""),
        (pass("texture_unit { sampler_ref Gone }"), "sampler \"Gone\""),
        (pass("} } technique { pass { texture_unit { texture gone.png }"), "gone.png"),
        (
            pass(
                "fragment_program_ref F { } texture_unit { texture ok.png } texture_unit { texture gone_spec.png }",
            ),
            "gone_spec.png",
        ),
        (pass("rtshader_system { lighting_stage metal_roughness texture gone.png }"), "gone.png"),
        (pass("rtshader_system { image_based_lighting texture gone.dds }"), "gone.dds"),
        (pass("texture_unit { anim_texture ok.png gone.png 1 }"), "gone.png"),
        ("hlms M pbs { roughness_map gone.png }".into(), "gone.png"),
        ("particle_system P { material Gone }".into(), "material \"Gone\""),
        ("particle_system P { affector ColourImage { image gone.png } }".into(), "gone.png"),
    ] {
        assert_only(
            &[("g/a.material", script.as_bytes()), ("g/b.inc", b"")],
            "asset-not-found",
            &["g/a.material:1", name],
        );
    }
    assert_only(
        &[("g/a.material", pass("difuse 1 0 0").as_bytes())],
        "ogre-script-mistake",
        &["`diffuse`?"],
    );
}

#[test]
fn a_header_that_ogre_does_not_know_is_reported() {
    let script = b"material M { technique { pass { texure_unit { } } } }";
    assert_only(&[("g/a.material", script)], "ogre-script-mistake", &["`texture_unit`?"]);
    assert_only(&[("g/a.particle", b"Smoke\n{\n}")], "ogre-script-mistake", &["`particle_system`"]);
}

#[test]
fn a_name_that_ogre_on_linux_would_not_find_is_reported() {
    for name in ["OK.png", "ok.tga", "maps/ok.png", "g\\ok.png"] {
        assert_only(
            &[("g/a.material", &textured("M", name))],
            "name-forgiven",
            &["write `ok.png`"],
        );
    }
    let user = mesh("Old Wood");
    for (file, script, cause) in [
        ("g/a.material", "material Old Wood { }", "ends at the blank"),
        ("g/a.material", "material \"old wood\" { }", "it is called"),
        ("g/a.MATERIAL", "material \"Old Wood\" { }", "capitals"),
    ] {
        assert_only(&[("g/m.mesh", &user), (file, script.as_bytes())], "name-forgiven", &[cause]);
    }
    let base = ("g/b.material", &b"material Base { }"[..]);
    assert_only(
        &[("g/a.material", b"material M : Base { }"), base],
        "name-forgiven",
        &["import Base from"],
    );
    assert_only(
        &[("g/a.material", b"import * from B.material"), base],
        "name-forgiven",
        &["write `b.material`"],
    );
    assert_eq!(problems(&[("g/Hut.ocd/a.material", &textured("M", "OK.png"))]), []);
}

#[test]
fn what_is_defined_twice_is_reported_unless_the_game_loads_only_one() {
    let script = &b"material M { }"[..];
    assert_only(
        &[("g/a.material", script), ("g/sub/b.material", script)],
        "defined-twice",
        &["g/a.material:1, g/sub/b.material:1"],
    );
    assert_only(
        &[("g/a.particle", b"particle_system P { }\nparticle_system P { }")],
        "defined-twice",
        &["a.particle:2: "],
    );
    assert_only(&[("g/a.os", b"sampler S { }\nsampler S { }")], "defined-twice", &["sampler"]);
    assert_eq!(problems(&[("g/A.ocd/a.material", script), ("g/B.ocd/a.material", script)]), []);
    let config = ("g/resources.cfg", &b"FileSystem=a\nFileSystem=b"[..]);
    let [png, bmp] = [ImageFormat::Png, ImageFormat::Bmp].map(picture);
    let files = [
        config,
        ("g/a/a.material", script),
        ("g/old/a.material", script),
        ("g/a/x.png", &png),
        ("g/b/x.png", &bmp),
    ];
    assert_only(&files, "hidden-file", &["g/b/x.png: ", "takes g/a/x.png"]);
}

#[test]
fn ogres_limits_on_bones_and_weights_are_reported() {
    let skeleton = |bones: usize| {
        let bone = |id| format!("<bone id='{id}' name='b{id}'/>");
        format!("<skeleton><bones>{}</bones></skeleton>", (0..bones).map(bone).collect::<String>())
    };
    assert_eq!(problems(&[("g/a.skeleton.xml", skeleton(256).as_bytes())]), []);
    assert_only(
        &[("g/a.skeleton.xml", skeleton(257).as_bytes())],
        "past-ogres-limit",
        &["257 bones"],
    );

    let weight =
        |bone| format!("<vertexboneassignment vertexindex='0' boneindex='{bone}' weight='0.2'/>");
    let mesh = format!(
        "<mesh><submeshes><submesh material='BaseWhite'><geometry><vertexbuffer><vertex><position/></vertex>\
         </vertexbuffer></geometry><boneassignments>{}</boneassignments></submesh></submeshes>\
         <skeletonlink name='a.skeleton'/></mesh>",
        (0..5).map(weight).collect::<String>()
    );
    let rig = skeleton(5);
    assert_only(
        &[("g/a.mesh.xml", mesh.as_bytes()), ("g/a.skeleton.xml", rig.as_bytes())],
        "past-ogres-limit",
        &["limit of 4"],
    );
}

#[test]
fn a_damaged_skeleton_names_its_meshes() {
    let (user, script) = (rigs::skinned(), b"material M { }");
    let files = [
        ("g/a.mesh.xml", user.as_bytes()),
        ("g/arm.skeleton.xml", b"<skeleton><bo"),
        ("g/a.material", script),
    ];
    let found = problems(&files);
    let damaged: Vec<_> =
        found.iter().filter(|problem| problem.file.ends_with("arm.skeleton.xml")).collect();
    assert!(
        matches!(damaged[..], [only] if only.affects == [Path::new("g/a.mesh.xml")]),
        "{found:#?}"
    );
}

#[test]
fn a_picture_that_ogre_refuses_is_reported() {
    let (png, jpeg) = (picture(ImageFormat::Png), picture(ImageFormat::Jpeg));
    let mut paletted = dds(&[0; 4], [8, 0, 0, 0, 0], 0, &[0; 1040]);
    paletted[80] = 0x20;
    for (file, bytes, cause) in [
        ("g/a.dds", &png[..], "it is a PNG file"),
        ("g/a.png", &dds(b"DXT1", [0; 5], 0, &[0; 8]), "it is a DDS file"),
        ("g/a.dds", &paletted, "palette"),
        ("g/a.dds", &dds(&[0; 4], [16, 0x7c00, 0x3e0, 0x1f, 0], 0, &[0; 32]), "pixel format"),
        ("g/a.jpg", &jpeg[..jpeg.len() - 2], "ends too early"),
    ] {
        assert_only(&[(file, bytes)], "texture-refused", &[cause]);
    }
    assert_eq!(problems(&[("g/a.png", &jpeg)]), []);
}
