//! Shadows obey the flags of the node that casts and of the node that receives.

use crate::studio::*;
use erdwerk_render::{Camera, Ground, Situation};
use glam::Vec2;

/// How much darker the floor is in the shadow of a roof than in the open.
fn darkening(studio: Studio, roof_keys: &str, floor_keys: Option<&str>) -> Option<i32> {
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
    let photo = Photo::take(&stage, above)?;
    Some(brightness(photo.at([-3.0, 0.0, -1.5])) - brightness(photo.at([1.6, 0.0, -1.5])))
}

#[test]
fn a_node_casts_a_shadow_unless_it_says_not_to() {
    let Some(usual) = darkening(Studio::new(), "", Some("")) else { return };
    assert!(usual > 50, "{usual}");
    assert_eq!(darkening(Studio::new(), "casts_shadow = false", Some("")), Some(0));
    assert_eq!(darkening(Studio::new(), "", Some("casts_shadow = false")), Some(usual));
}

#[test]
fn a_node_receives_shadows_unless_it_says_not_to() {
    let Some(usual) = darkening(Studio::new(), "receives_shadow = false", Some("")) else { return };
    assert!(usual > 50, "{usual}");
    assert_eq!(darkening(Studio::new(), "", Some("receives_shadow = false")), Some(0));
}

#[test]
fn the_clear_floor_shows_only_shadows() {
    let Some(usual) = darkening(Studio::new(), "", None) else { return };
    assert!(usual > 30, "{usual}");
    assert_eq!(darkening(Studio::new(), "casts_shadow = false", None), Some(0));
}

#[test]
fn clear_texels_cast_no_shadow() {
    let roofed_with = |texel| {
        let studio = Studio::new().with_stripes("roof.png", &[texel]);
        darkening(studio, "colour_alpha_map = 'roof.png'", Some(""))
    };
    let Some(nearly_solid) = roofed_with([255, 255, 255, 250]) else { return };
    assert!(nearly_solid > 50, "{nearly_solid}");
    assert_eq!(roofed_with([255, 255, 255, 0]), Some(0));
}
