//! Material files, TexMaps and reaction scripts.

use erdwerk_ocm::{Document, MaterialSet, Section};
use erdwerk_script::{Host, Parameters, Program, Source};
use erdwerk_source::{Text, Vfs};
use std::path::Path;

/// The same bytes serve as a material of each dialect and as the TexMap.
pub(crate) fn material(bytes: &[u8]) {
    let (vfs, group) = (Vfs::new(), Path::new("in memory/Material.ocg"));
    for name in ["Fuzz.ocm", "Legacy.c4m", "TexMap.txt"] {
        vfs.insert(group.join(name), bytes.to_vec());
    }
    let set = MaterialSet::overlay(&vfs, &[group.into()]);
    crate::use_problems(&vfs, &set.check(&vfs));

    let document = Document::from_bytes(group.join("Fuzz.ocm"), bytes);
    if let Ok(edit) = document.set(Section::Material, "Density", "61") {
        vfs.apply(&edit).expect("an edit that fits");
    }
}

struct Nowhere;

impl Host for Nowhere {
    fn random(&mut self, range: i32) -> i32 {
        range / 2
    }

    fn material_at(&self, _: i32, _: i32) -> i32 {
        -1
    }

    fn temperature(&self) -> i32 {
        20
    }

    fn insert_material(&mut self, _: i32, _: i32, _: i32, _: i32, _: i32) -> bool {
        true
    }

    fn cast_pxs(&mut self, _: i32, _: i32, _: i32, _: i32, _: i32) {}

    fn extract_liquid(&mut self, _: i32, _: i32) -> i32 {
        -1
    }
}

pub(crate) fn script(bytes: &[u8]) {
    let source = Source::new("Fuzz.c", Text::decode(bytes).as_str());
    let (program, mut problems) = Program::compile(vec![source], &["F"], &());
    let mut parameters = Parameters { x: 3, y: i32::MAX, xdir: i32::MIN, ..Parameters::default() };
    problems.extend(
        program.call(0, &mut parameters, &mut Nowhere).err().map(|fault| program.report(fault)),
    );
    crate::use_problems(&crate::holding("Fuzz.c", bytes), &problems);
}

pub(crate) fn script_seeds() -> Vec<Vec<u8>> {
    let scripts = [
        "global func F(int &x, y, a, b, xdir) { var n = Random(5); x += n * 2 % 3 << 1; return(xdir / -1 > y ** 2); }",
        "#strict 2\nstatic const K = 0x10;\nfunc Other() { return [1, {a = 2}]; }\nglobal func F(x) { return G(x) && !K; }\n\
         global func G(n) { if (n <= 0) return nil; else return G(--n) ?? 1; }",
        "global func F(x, y) { for (var i = 0; i < 9; i++) { while (x--) break; if (i == 2) continue; } do y--; while (false); }",
        "/* a */ global func F(x, y) { // b\n Sound(\"a\\\"b\"); CastPXS(\"Sand\", 1, 2, x, y); Smoke(x, y, RandomX(1, RGB(1, 2, 3)));\n\
         return InsertMaterial(Material(MaterialName(GetMaterial(x, y))), x, y) != GetMaterialVal(\"Density\", \"Material\", 0); }",
    ];
    scripts.map(Vec::from).into()
}
