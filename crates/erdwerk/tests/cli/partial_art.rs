//! Promise: no command uses a part of an Ogre asset as if it were the whole.

use crate::Sandbox;

const MESH: &str = "<mesh><submeshes><submesh material='M'><geometry><vertexbuffer>
    <vertex><position x='1'/><texcoord/></vertex><vertex><position y='1'/><texcoord/></vertex>
    <vertex><position/><texcoord/></vertex>
    </vertexbuffer></geometry></submesh></submeshes><skeletonlink name='a.skeleton'/></mesh>";
const OBJECT: &str = "type = 'wreckage'\n[[node]]\nname = 'a'\nrole = 'body'\nmesh = 'a.mesh'\n\
    particle_mapping = { burn = 'P' }";

fn pass(body: &str) -> String {
    format!("material M {{ technique {{ pass {{ {body} }} }} }}")
}

/// A sound object, but for one file.
fn with(file: &str, content: impl AsRef<[u8]>) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("A.object.toml", OBJECT);
    sandbox.write("a.mesh.xml", MESH);
    sandbox.write("a.skeleton.xml", "<skeleton/>");
    sandbox.write("a.material", pass("diffuse 1 0 0"));
    sandbox.write("a.particle", "particle_system P { }");
    sandbox.write(file, content);
    sandbox
}

#[track_caller]
fn assert_fails(sandbox: &Sandbox, line: &str, cause: &str) {
    let before = sandbox.path("").read_dir().unwrap().count();
    let run = sandbox.run(line);
    let said = format!("{}{}", run.stdout, run.stderr);
    assert!(run.status == 1 && said.contains(cause), "{line}: {run:?}");
    assert_eq!(sandbox.path("").read_dir().unwrap().count(), before, "{line}");
}

#[test]
fn every_command_fails_on_a_limit_or_a_circle() {
    let linked = "<skeleton><animationlinks><animationlink skeletonName='a.skeleton'/>\
        </animationlinks></skeleton>";
    let emitters = format!("particle_system P {{ {} }}", "emitter Point { }".repeat(257));
    for (file, content, cause) in [
        ("a.material", "import * from a.material\nmaterial M { }", "imports lead in a circle"),
        ("a.material", "material M : N { } material N : M { }", "M -> N -> M"),
        ("a.material", &pass(&"texture_unit { }".repeat(17)), "the limit is 16"),
        ("a.skeleton.xml", linked, "link in a circle"),
        ("a.particle", &emitters, "the limit is 256"),
    ] {
        let sandbox = with(file, content);
        let mesh = (file != "a.particle").then_some("a.mesh.xml");
        for input in mesh.into_iter().chain(["A.object.toml"]) {
            for command in [
                "check",
                "inspect",
                "render --out x.png",
                "export --out x.glb",
                "export --out x.scene",
            ] {
                assert_fails(&sandbox, &format!("{command} {input}"), cause);
            }
        }
        if file != "a.skeleton.xml" {
            assert_fails(&sandbox, &format!("check {file}"), cause);
            assert_fails(&sandbox, &format!("render {file} --out x.png"), cause);
        }
        std::fs::remove_file(sandbox.path("A.object.toml")).unwrap();
        assert_fails(&sandbox, "check .", cause);
    }
}

#[test]
fn what_is_too_much_to_draw_is_not_drawn_but_still_exported() {
    let system = |body| format!("particle_system P {{ {body} }}");
    for (file, content, cause) in [
        ("a.material", pass(&"texture_unit { }".repeat(5)), "too-many-texture-units"),
        ("a.material", pass("texture_unit { tex_coord_set 2 }"), "too-many-uv-sets"),
        (
            "a.particle",
            system("quota 30000\n emitter Point { emission_rate 9000 }"),
            "20000 particles",
        ),
        (
            "a.particle",
            system("emit_emitter_quota 300\n emitter Point { emit_emitter b }"),
            "256 emitted",
        ),
    ] {
        let sandbox = with(file, content);
        for input in [file, "A.object.toml"] {
            assert_fails(&sandbox, &format!("render {input} --out x.png"), cause);
        }
        sandbox.run("export A.object.toml --out x.scene").exits(0);
    }
}

#[test]
fn a_texture_past_the_limit_is_not_left_out() {
    let sandbox = with("a.material", pass("texture_unit { texture wide.png }"));
    image::GrayImage::new(16_385, 1).save(sandbox.path("wide.png")).unwrap();
    for command in ["render --out x.png", "export --out x.glb"] {
        assert_fails(&sandbox, &format!("{command} a.mesh.xml"), "past 16384 a side");
    }
}

#[test]
fn an_animation_too_long_for_gltf_is_not_thinned_out() {
    let keys: String = (0..200).map(|time| format!("<keyframe time='{time}'/>")).collect();
    let skeleton = format!(
        "<skeleton><bones><bone id='4000' name='b'/></bones><animations>\
         <animation name='Long' length='200'><tracks><track bone='b'><keyframes>{keys}</keyframes>\
         </track></tracks></animation></animations></skeleton>"
    );
    assert_fails(
        &with("a.skeleton.xml", skeleton),
        "export a.mesh.xml --out x.glb",
        "export-too-large",
    );
}

#[test]
fn a_flag_that_would_do_nothing_is_refused() {
    let sandbox = with("unused", "");
    sandbox.run("render a.mesh.xml --name M --out x.png").exits(2).complains(&["--name is for"]);
    sandbox
        .run("render a.material --animation A --out x.png")
        .exits(2)
        .complains(&["--animation is for"]);
}
