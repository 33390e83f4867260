//! OBJ files as programs and people write them.

use erdwerk_model::{Pass, TextureSource};
use glam::{Vec2, Vec3, Vec4};

use crate::{areas, read};

const TRIANGLE: &str = "v 0 0 0\nv 1 0 0\nv 0 1 0\n";

#[test]
fn a_concave_polygon_is_covered_once_whichever_way_it_faces() {
    let corners = "v 2 1 0\nv 1 1 0\nv 1 2 0\nv 0 2 0\nv 0 0 0\nv 2 0 0\n";
    for (face, side) in [("f 1 2 3 4 5 6", 1.0), ("f 1 6 5 4 3 2", -1.0)] {
        let areas = areas(&read(&[("L.obj", format!("{corners}{face}").as_bytes())]).unwrap());
        assert!(areas.iter().all(|area| area.z * side >= 0.0), "{areas:?}");
        assert_eq!(areas.iter().sum::<Vec3>().z, 3.0 * side);
    }
}

#[test]
fn a_file_as_people_save_it_is_the_same_as_a_clean_one() {
    let clean = format!("o left wheel\n{TRIANGLE}vt 0.25 0\nf 1/1 2/1 3/1\n");
    let messy = "\u{feff}  o\tleft wheel \r\nv 0 0 0 # origin\r\nv\t1 0 \\\r\n 0\r\nv 0 1 0\r\nvt 0.25\r\nf -3/1 -2/1 -1/-1";
    let wide: Vec<u8> = messy.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let clean = read(&[("a.obj", clean.as_bytes())]).unwrap();
    assert_eq!(clean.mesh().geometries()[0].uv_sets[0][0], Vec2::new(0.25, 1.0));
    for bytes in [messy.as_bytes(), &wide] {
        let messy = read(&[("a.OBJ", bytes)]).unwrap();
        assert_eq!(messy.mesh().geometries(), clean.mesh().geometries());
        assert_eq!(messy.mesh().submeshes(), clean.mesh().submeshes());
    }
}

#[test]
fn materials_come_from_the_library_and_groups_of_one_name_are_one_part() {
    let obj = format!(
        "mtllib looks\\car.mtl\n{TRIANGLE}o body\nusemtl Paint\nf 1 2 3\nusemtl Glass\nf 1 2 3\no wheel\nf 1 2 3"
    );
    let mtl = "newmtl Paint\nKd 0 0 0\nmap_Kd -s 1 1 1 -clamp on red paint.png\nnewmtl Glass\nKd 0.5\nd 0.25";
    let car = read(&[("car.obj", obj.as_bytes()), ("looks/car.mtl", mtl.as_bytes())]).unwrap();
    let [paint, glass] = ["Paint", "Glass"].map(|name| &car.own_material(name).unwrap().passes[0]);
    assert_eq!(paint.units[0].texture, TextureSource::File("looks/red paint.png".into()));
    assert_eq!(paint.diffuse, Vec4::ONE);
    assert_eq!((glass.diffuse, glass.blend), (Vec4::new(0.5, 0.5, 0.5, 0.25), Pass::ALPHA_BLEND));
    let parts: Vec<_> = car.parts().into_iter().map(|part| (part.name, part.submeshes)).collect();
    assert_eq!(parts, [("body".into(), vec![0, 1]), ("wheel".into(), vec![2])]);

    let bare = read(&[("car.obj", obj.as_bytes())]).unwrap();
    assert!(bare.file().warnings[0].message.contains("looks/car.mtl"));
}

#[test]
fn a_mistake_is_reported_at_its_line() {
    for (line, cause) in
        [("f 1 2 4", "no vertex 4"), ("f 1 2 -9", "no vertex -9"), ("v 1 x 1", "position")]
    {
        let text = format!("{TRIANGLE}{line}\nf 1 2 3\n");
        let problem = read(&[("a.obj", text.as_bytes())]).unwrap_err();
        assert!(problem.line == Some(4) && problem.message.contains(cause), "{problem}");
    }
}
