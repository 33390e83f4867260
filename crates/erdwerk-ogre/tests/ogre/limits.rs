//! What meets a limit or a circle is refused whole, with an error that names it.

use crate::{library, read_mesh, rigs};
use erdwerk_ogre::{Library, Script};
use erdwerk_source::Diagnostic;
use std::path::Path;

fn holding(files: &[(&str, &str)]) -> Library {
    let library = library(&["art"], &[("art/a.mesh.xml", rigs::skinned().as_bytes())]);
    for (name, text) in files {
        library.vfs().insert(format!("art/{name}"), text.as_bytes().to_vec());
    }
    library
}

#[track_caller]
fn assert_refused<T>(result: Result<T, Diagnostic>, code: &str, cause: &str) {
    let problem = result.err().unwrap();
    assert!(problem.is_error() && problem.code == code, "{problem}");
    assert!(problem.message.replace('\\', "/").contains(cause), "{problem}");
}

/// Each way to reach the material `M` fails.
#[track_caller]
fn assert_material_refused(files: &[(&str, &str)], code: &str, cause: &str) {
    let user = ("p.particle", "particle_system P { material M }");
    let library = holding(&[files, &[user]].concat());
    assert_refused(library.material("M", None), code, cause);
    assert_refused(library.particle_system("P", None), code, cause);
    for problems in [
        library.problems(&library.model("a.mesh").unwrap()),
        crate::links::check(&library, &["art/a.material"]),
    ] {
        assert_refused(
            Err::<(), _>(problems.into_iter().find(Diagnostic::is_error).unwrap()),
            code,
            cause,
        );
    }
}

#[test]
fn a_material_past_a_limit() {
    let chain = |parents: fn(usize) -> String, length| -> String {
        let links = (1..length).map(|n| format!("material M{n} : {} {{ }}\n", parents(n - 1)));
        links.chain([format!("material M0 {{ }}\nmaterial M : M{} {{ }}", length - 1)]).collect()
    };
    let technique = |body: String| format!("material M {{ technique {{ {body} }} }}");
    let pass = |body: String| technique(format!("pass {{ {body} }}"));
    for (script, cause) in [
        (chain(|n| format!("M{n} M{n}"), 17), "limit of 100000 words"),
        (chain(|n| format!("M{n}"), 70), "levels of parents and blocks, and the limit is 64"),
        (format!("material P {{ }} material M : {} {{ }}", "P ".repeat(65)), "65 parents"),
        (technique("pass { }".repeat(17)), "17 passes, and the limit is 16"),
        (pass("texture_unit { }".repeat(17)), "17 texture units, and the limit is 16"),
        (pass("texture_unit { anim_texture a.png 1025 1 }".into()), "1025 frames"),
        (pass("a {".repeat(100_000)), "deeper than the limit of 32"),
        (pass("a\n".repeat(500_010)), "limit of 500000 lines"),
    ] {
        assert_material_refused(&[("a.material", &script)], "asset-too-large", cause);
        let script = Script::read(script.as_bytes(), Path::new("a.material"));
        assert!(script.materials.iter().all(|material| material.name != "M"), "{cause}");
        assert!(script.problems.iter().any(|problem| problem.message.contains(cause)), "{cause}");
    }
}

#[test]
fn a_material_that_may_lie_past_a_scripts_limit_is_not_just_missing() {
    let library = holding(&[("a.material", &format!("{} material M {{ }}", "a {".repeat(40)))]);
    let problems = library.problems(&library.model("a.mesh").unwrap());
    assert!(
        problems.iter().any(|it| it.is_error() && it.code == "asset-too-large"),
        "{problems:?}"
    );
}

#[test]
fn a_circle_of_parents_or_imports() {
    let script = "material M : A { } material A : B { } material B : A { }";
    assert_material_refused(&[("a.material", script)], "asset-circle", "A -> B -> A");

    let files = [
        ("a.material", "import * from b.material\nmaterial M { }"),
        ("b.material", "import * from c.inc"),
        ("c.inc", "import * from b.material"),
        ("other.material", "material Other { }"),
    ];
    assert_material_refused(
        &files,
        "asset-circle",
        "art/b.material -> art/c.inc -> art/b.material",
    );
    assert!(holding(&files).material("Other", None).is_ok());
}

#[test]
fn two_ways_to_one_file_are_no_circle() {
    let linking = |links: &[(&str, f32)]| rigs::skeleton(0.0, 1.0, &[], links);
    let library = holding(&[
        ("a.material", "import * from b.inc\nimport * from c.inc\nmaterial M : C { }"),
        ("b.inc", "import * from c.inc"),
        ("c.inc", "material C { }"),
        ("arm.skeleton.xml", &linking(&[("b.skeleton", 1.0), ("c.skeleton", 1.0)])),
        ("b.skeleton.xml", &linking(&[("c.skeleton", 1.0)])),
        ("c.skeleton.xml", &linking(&[])),
    ]);
    assert!(!library.problems(&library.model("a.mesh").unwrap()).iter().any(Diagnostic::is_error));
}

#[test]
fn a_particle_system_past_its_limit() {
    let script = format!("particle_system P {{ {} }}", "emitter Point { }".repeat(257));
    let refused = holding(&[("a.particle", &script)]).particle_system("P", None);
    assert_refused(refused, "asset-too-large", "257 emitters and affectors, and the limit is 256");
}

#[test]
fn a_skeleton_past_a_limit_or_in_a_circle_takes_its_mesh_along() {
    let linking = |name, times| rigs::skeleton(0.0, 1.0, &[], &vec![(name, 1.0); times]);
    let bone = "<skeleton><bones><bone id='4096'/></bones></skeleton>".to_owned();
    let circle = "art/arm.skeleton.xml -> art/b.skeleton.xml -> art/arm.skeleton.xml";
    for (other, code, cause) in [
        (linking("arm.skeleton", 1), "asset-circle", circle),
        (linking("gone.skeleton", 256), "asset-too-large", "limit of 256"),
        (bone, "asset-too-large", "limit of 4096 bones"),
        ("<skeleton>".repeat(100), "asset-too-large", "more than 64 deep"),
    ] {
        let files = [("arm.skeleton.xml", &*linking("b.skeleton", 1)), ("b.skeleton.xml", &other)];
        assert_refused(holding(&files).model("a.mesh"), code, cause);
    }
}

#[test]
fn a_mesh_past_a_limit() {
    let mesh = |uv_sets, more: String| {
        let vertex = format!("<vertex><position/>{}</vertex>", "<texcoord/>".repeat(uv_sets));
        read_mesh(format!(
            "<mesh><sharedgeometry><vertexbuffer>{vertex}</vertexbuffer></sharedgeometry>{more}</mesh>"
        ))
    };
    assert!(mesh(8, String::new()).is_ok());
    let poses = format!("<poses>{}</poses>", "<pose target='mesh'/>".repeat(65_537));
    let based = "<animation><baseinfo/></animation>".repeat(4097);
    assert_refused(mesh(9, String::new()), "asset-too-large", "9 UV sets, and the limit is 8");
    assert_refused(mesh(1, poses), "asset-too-large", "65537 poses");
    assert_refused(
        mesh(1, format!("<animations>{based}</animations>")),
        "asset-too-large",
        "4097 animations",
    );
}

#[test]
fn a_location_too_large_to_search_is_an_error_even_if_others_have_the_names() {
    let nested =
        (0..40).fold(Vec::new(), |inner, _| erdwerk_source::pack_group([("In.ocg", inner)]));
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("First.ocg"), nested).unwrap();
    let too_deep = folder.path().join(format!("First.ocg{}", "/In.ocg".repeat(33)));
    let files: [(&str, &[u8]); 2] =
        [("art/a.mesh.xml", &rigs::poses().into_bytes()), ("art/a.material", b"material M { }")];
    let library = library(&[too_deep.to_str().unwrap(), "art"], &files);
    let problems = library.problems(&library.model("a.mesh").unwrap());
    assert!(problems.iter().any(|it| it.is_error() && it.code == "too-large"), "{problems:?}");
}
