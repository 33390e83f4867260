//! Shadows obey the flags of the node that casts and of the node that receives.

use crate::studio::*;
use erdwerk_render::{Camera, Ground, Situation};
use glam::Vec2;

/// How much darker the floor is in the shadow of a roof than in the open.
fn darkening(studio: Studio, roof_keys: &str, floor_keys: Option<&str>) -> i32 {
    let level = "mesh = 'Card.mesh.xml'\norientation = [0.7071, -0.7071, 0.0, 0.0]";
    let floor = floor_keys
        .map(|keys| format!("[[node]]\nname = 'floor'\n{level}\nscale = [5.0, 5.0, 1.0]\n{keys}"));
    let studio = studio.with_thing(&format!(
        "type = 'building'\n[[node]]\nname = 'roof'\nrole = 'body'\n{level}\n\
         position = [0.0, 2.0, 0.0]\n{roof_keys}\n{}",
        floor.unwrap_or_default()
    ));
    let mut stage = studio.stage(&Situation::default(), 0.0);
    stage.ground = floor_keys.is_none().then(|| Ground::shadow(0.0));
    let mut above = Camera::side_on(Vec2::ZERO, 8.0);
    above.orbit(0.0, 2.0);
    let photo = Photo::take(&stage, above);
    brightness(photo.at([-3.0, 0.0, -1.5])) - brightness(photo.at([1.6, 0.0, -1.5]))
}

#[test]
#[ignore = "needs a graphics adapter"]
fn a_node_casts_a_shadow_unless_it_says_not_to() {
    let usual = darkening(Studio::new(), "", Some(""));
    assert!(usual > 50, "{usual}");
    assert_eq!(darkening(Studio::new(), "casts_shadow = false", Some("")), 0);
    assert_eq!(darkening(Studio::new(), "", Some("casts_shadow = false")), usual);
}

#[test]
#[ignore = "needs a graphics adapter"]
fn a_node_receives_shadows_unless_it_says_not_to() {
    let usual = darkening(Studio::new(), "receives_shadow = false", Some(""));
    assert!(usual > 50, "{usual}");
    assert_eq!(darkening(Studio::new(), "", Some("receives_shadow = false")), 0);
}

#[test]
#[ignore = "needs a graphics adapter"]
fn the_clear_floor_shows_only_shadows() {
    let usual = darkening(Studio::new(), "", None);
    assert!(usual > 30, "{usual}");
    assert_eq!(darkening(Studio::new(), "casts_shadow = false", None), 0);
}

#[test]
#[ignore = "needs a graphics adapter"]
fn clear_texels_cast_no_shadow() {
    let roofed_with = |texel| {
        let studio = Studio::new().with_stripes("roof.png", &[texel]);
        darkening(studio, "colour_alpha_map = 'roof.png'", Some(""))
    };
    let nearly_solid = roofed_with([255, 255, 255, 250]);
    assert!(nearly_solid > 50, "{nearly_solid}");
    assert_eq!(roofed_with([255, 255, 255, 0]), 0);
}
