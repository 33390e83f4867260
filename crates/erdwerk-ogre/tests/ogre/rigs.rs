//! Small XML meshes and skeletons that have what real files lack.

/// Five vertices that span a box, as the content of a geometry element.
fn vertices() -> String {
    let vertex = |[x, y, z]: [i32; 3]| {
        format!(
            r#"<vertex><position x="{x}" y="{y}" z="{z}"/><normal x="0" y="0" z="1"/>
            <texcoord u="{x}" v="{y}"/></vertex>"#
        )
    };
    let all = [[0, 0, 0], [2, 0, 0], [0, 2, 0], [2, 2, 1], [0, 4, -1]].map(vertex).concat();
    format!(
        r#"<vertexbuffer positions="true" normals="true" texture_coords="1">{all}</vertexbuffer>"#
    )
}

/// Strips and fans on shared geometry, and lines on their own.
pub(crate) fn strips() -> String {
    let vertices = vertices();
    let faces =
        r#"<faces count="3"><face v1="0" v2="1" v3="2"/><face v1="3"/><face v1="4"/></faces>"#;
    format!(
        r#"<mesh><sharedgeometry vertexcount="5">{vertices}</sharedgeometry><submeshes>
        <submesh material="A &amp; B/c" usesharedvertices="true" operationtype="triangle_strip">{faces}</submesh>
        <submesh material="Fan" usesharedvertices="true" use32bitindexes="true" operationtype="triangle_fan">{faces}</submesh>
        <submesh material="Line" usesharedvertices="false" operationtype="line_strip">
            <geometry vertexcount="5">{vertices}</geometry></submesh>
        </submeshes><submeshnames><submeshname name="fan" index="1"/></submeshnames></mesh>"#
    )
}

fn one_part(inside: &str, after: &str) -> String {
    format!(
        r#"<mesh><submeshes><submesh material="M" usesharedvertices="false">
        <faces count="2"><face v1="0" v2="1" v3="2"/><face v1="2" v2="3" v3="4"/></faces>
        <geometry vertexcount="5">{}</geometry>{inside}</submesh></submeshes>{after}</mesh>"#,
        vertices()
    )
}

/// `Swell` blends two poses; `Relative` does the same against a base keyframe.
pub(crate) fn poses() -> String {
    let tracks = r#"<tracks><track target="submesh" index="0" type="pose"><keyframes>
        <keyframe time="0"><poseref poseindex="0" influence="0.5"/></keyframe>
        <keyframe time="2"><poseref poseindex="1" influence="1"/></keyframe>
        </keyframes></track></tracks>"#;
    let after = format!(
        r#"<poses>
        <pose target="submesh" index="0" name="up"><poseoffset index="4" x="0" y="4" z="0"/></pose>
        <pose target="submesh" index="0" name="out"><poseoffset index="1" x="6" y="0" z="0"/></pose>
        </poses><animations><animation name="Swell" length="2">{tracks}</animation>
        <animation name="Relative" length="2"><baseinfo baseanimationname="" basekeyframetime="0"/>{tracks}</animation>
        </animations>"#
    );
    one_part("", &after)
}

/// `Grow` morphs a diagonal line to three times its size.
pub(crate) fn morphs() -> String {
    let key = |time, factor| {
        let positions: String =
            (0..5).map(|i| format!(r#"<position x="{0}" y="{0}" z="{i}"/>"#, i * factor)).collect();
        format!(r#"<keyframe time="{time}">{positions}</keyframe>"#)
    };
    let keys = key(0, 1) + &key(1, 3);
    let track = format!(
        r#"<track target="submesh" index="0" type="morph"><keyframes>{keys}</keyframes></track>"#
    );
    one_part(
        "",
        &format!(
            r#"<animations><animation name="Grow" length="1"><tracks>{track}</tracks></animation></animations>"#
        ),
    )
}

/// Follows `arm.skeleton`. Vertex 0 has no weight, those of 1 sum to 3, and 4 has five.
pub(crate) fn skinned() -> String {
    let weights = [(1, 1, 3.0), (2, 1, 0.2), (2, 2, 0.2), (3, 2, 1.0)];
    let five = [(4, 1, 0.3), (4, 0, 0.1), (4, 2, 0.3), (4, 3, 0.2), (4, 4, 0.2)];
    let entry = |(vertex, bone, weight): &(u32, u16, f32)| {
        format!(
            r#"<vertexboneassignment vertexindex="{vertex}" boneindex="{bone}" weight="{weight}"/>"#
        )
    };
    let entries: String = weights.iter().chain(&five).map(entry).collect();
    one_part(
        &format!("<boneassignments>{entries}</boneassignments>"),
        r#"<skeletonlink name="arm.skeleton"/>"#,
    )
}

/// A key that moves by `x`, turns about z and scales x.
pub(crate) fn key(time: f32, x: f32, angle: f32, scale: f32) -> String {
    format!(
        r#"<keyframe time="{time}"><translate x="{x}" y="0" z="0"/>
        <rotate angle="{angle}"><axis x="0" y="0" z="1"/></rotate><scale x="{scale}" y="1" z="1"/></keyframe>"#
    )
}

/// An animation of one bone, a second long.
pub(crate) fn animation(name: &str, bone: usize, base: &str, keys: &[String]) -> String {
    let track =
        format!(r#"<track bone="b{bone}"><keyframes>{}</keyframes></track>"#, keys.concat());
    format!(r#"<animation name="{name}" length="1">{base}<tracks>{track}</tracks></animation>"#)
}

/// A chain of five bones, each a step up from its parent, `bend` turned about x and `stretch` as
/// long.
pub(crate) fn skeleton(
    bend: f32,
    stretch: f32,
    animations: &[String],
    links: &[(&str, f32)],
) -> String {
    let bone = |id| {
        format!(
            r#"<bone id="{id}" name="b{id}"><position x="0" y="1" z="0"/>
            <rotation angle="{bend}"><axis x="1" y="0" z="0"/></rotation><scale x="1" y="{stretch}" z="1"/></bone>"#
        )
    };
    let bones: String = (0..5).map(bone).collect();
    let parents: String =
        (1..5).map(|id| format!(r#"<boneparent bone="b{id}" parent="b{}"/>"#, id - 1)).collect();
    let link = |(name, scale): &(&str, f32)| {
        format!(r#"<animationlink skeletonName="{name}" scale="{scale}"/>"#)
    };
    format!(
        "<skeleton><bones>{bones}</bones><bonehierarchy>{parents}</bonehierarchy>\
        <animations>{}</animations><animationlinks>{}</animationlinks></skeleton>",
        animations.concat(),
        links.iter().map(link).collect::<String>()
    )
}
