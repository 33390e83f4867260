//! For each declared key, an experiment whose outcome changes with that key alone.

use std::cmp::Ordering;

use erdwerk_ocm::{Key, Material, Origin, Reaction};

use crate::experiments::*;
use crate::trial::{BED, Files, Trial};

#[derive(Clone, Copy, Debug)]
enum Outcome {
    More,
    Less,
    /// For pictures and outlines.
    Other,
}
use Outcome::{Less, More, Other};

/// The key and its new value, the keys that it needs, what the figure does, and the experiment.
type Case = (&'static str, &'static str, Outcome, fn(&mut Trial) -> i64);

const DIGGING: &str = "DigFree=1 Dig2Object=Gem Dig2ObjectRatio=100";
const BLASTING: &str = "BlastFree=1 Blast2Object=Gem Blast2ObjectRatio=100";
const DISSOLVING: &str = "InMatConvert=Water InMatConvertTo=Rock";
const MELTING: &str = "AboveTempConvert=0 AboveTempConvertTo=Rock";
const FREEZING: &str = "BelowTempConvert=50 BelowTempConvertTo=Rock";
const SPRITES: &str = "PXSGfx=dots PXSGfxRt=0,0,16,16,-8,-8 PXSGfxSize=4";

const MATERIAL_CASES: &[Case] = &[
    ("Name=Gel", "", More, |trial| after_rain(trial, "Salt", "Goo", "Salt")),
    ("Density=25", "", Less, sunk),
    ("Friction=40", "", More, friction),
    ("Soil=1", "", More, soil),
    ("MinHeightCount=5", "", Less, counted_in_thin_layer),
    ("Instable=1", "MaxSlide=1", More, spread),
    ("MaxSlide=10000", "Instable=1 MaxSlide=1", More, spread),
    ("MaxAirSpeed=10", "MaxAirSpeed=100", Less, fallen_under_speed_limit),
    ("WindDrift=100", "", More, carried_by_wind),
    ("SplashRate=1", "SplashRate=0", More, bouncing),
    ("KeepSinglePixels=1", "", More, spike_left),
    ("DigFree=1", "", More, dug),
    ("Dig2Object=Pebble", DIGGING, Less, gems_dug),
    ("Dig2ObjectRatio=50", DIGGING, More, gems_dug),
    ("Dig2ObjectRequest=1", DIGGING, Less, gems_dug),
    ("BlastFree=1", "", More, blasted),
    ("Blast2Object=Pebble", BLASTING, Less, gems_blasted),
    ("Blast2ObjectRatio=50", BLASTING, More, gems_blasted),
    ("Blast2PXSRatio=10", BLASTING, More, thrown_by_blast),
    ("BlastShiftTo=Rock", "", More, rock_after_blast),
    ("Inflammable=1", "Density=25", More, |trial| ignitions(trial, "Lava", "Goo")),
    ("Incendiary=1", "Density=25", More, |trial| ignitions(trial, "Goo", "Oil")),
    ("Extinguisher=1", "", Less, |trial| after_rain(trial, "Goo", "Lava", "Lava")),
    ("Corrosive=90", "Corrosive=10", Less, |trial| after_rain(trial, "Goo", "Earth", "Earth")),
    ("Corrode=90", "Corrode=10", Less, |trial| after_rain(trial, "Acid", "Goo", "Goo")),
    ("InMatConvert=Oil", DISSOLVING, Less, |trial| after_rain(trial, "Goo", "Water", "Rock")),
    ("InMatConvertTo=Earth", DISSOLVING, More, |trial| after_rain(trial, "Goo", "Water", "Earth")),
    ("InMatConvertDepth=20", DISSOLVING, More, depth_of_conversion),
    ("AboveTempConvert=20", MELTING, Less, rock_by_temperature),
    ("AboveTempConvertTo=Earth", MELTING, Less, rock_by_temperature),
    ("AboveTempConvertDir=1", MELTING, Less, rock_on_top),
    ("BelowTempConvert=20", FREEZING, Less, rock_by_temperature),
    ("BelowTempConvertTo=Earth", FREEZING, Less, rock_by_temperature),
    ("BelowTempConvertDir=1", FREEZING, Less, rock_on_top),
    ("TempConvStrength=5", MELTING, More, rock_by_temperature),
    ("Shape=Rough", "", More, zoomed),
    ("MinShapeOverlap=1", "TextureOverlay=dots MinShapeOverlap=100", More, zoomed),
    ("TextureOverlay=dots", "", Other, picture),
    ("OverlayType=1", "", Other, picture),
    ("OverlayType=2", "", Other, picture),
    ("OverlayType=4", "", Other, picture),
    ("Placement=100", "Placement=10", Other, picture),
    ("Light=1", "", Other, picture),
    ("LightEmit=200,0,0", "", Other, picture),
    ("LightSpot=200,200,200", "", Other, picture),
    ("LightAngle=100", "", Other, picture),
    ("AnimationSpeed=400", "TextureOverlay=stripes-dots AnimationSpeed=1000", Other, picture),
    ("ColorAnimation=1", "", Other, picture),
    ("Color=0,0,200", "Color=200,0,0", Other, picture),
    ("ColorX=0,0,200", "Color=200,0,0", Other, picture),
    ("Alpha=150,150,150,150,150,150", "Color=200,0,0", Other, picture),
    ("PXSGfx=stripes", SPRITES, Other, picture),
    ("PXSGfxRt=0,0,8,16,-4,-8", SPRITES, Other, picture),
    ("PXSGfxSize=8", SPRITES, Other, picture),
];

const POOF: &str = "[Reaction] Type=Poof TargetSpec=Earth CheckSlide=0";
const CONVERT: &str = "[Reaction] Type=Convert TargetSpec=Water ConvertMat=Rock CheckSlide=0";

fn earth_left(trial: &mut Trial) -> i64 {
    after_rain(trial, "Goo", "Earth", "Earth")
}

const REACTION_CASES: &[Case] = &[
    ("Type=Insert", POOF, More, earth_left),
    ("TargetSpec=Rock", POOF, More, earth_left),
    ("InverseSpec=1", POOF, More, earth_left),
    ("Reverse=1", POOF, Less, |trial| after_rain(trial, "Earth", "Goo", "Goo")),
    ("ExecMask=4", POOF, More, earth_left),
    (
        "CheckSlide=1",
        "MaxSlide=5 [Reaction] Type=Poof TargetSpec=Earth CheckSlide=0",
        More,
        ledge_left,
    ),
    ("ConvertMat=Earth", CONVERT, More, |trial| after_rain(trial, "Goo", "Water", "Earth")),
    ("Depth=20", CONVERT, More, depth_of_conversion),
    ("CorrosionRate=10", "[Reaction] Type=Corrode TargetSpec=Earth CheckSlide=0", More, earth_left),
    ("ScriptFunc=Remove", "[Reaction] Type=Script TargetSpec=Sky ScriptFunc=Keep", Less, |trial| {
        after_rain(trial, "Goo", "Earth", "Goo")
    }),
];

/// Who picks up a yielded object is the game's business, which reads this key from the material.
const LEFT_TO_THE_GAME: &str = "Dig2ObjectCollect";

/// What is wrong with each key that has no case, or does not act as its cases say.
fn failures(keys: &[Key], cases: &[Case], prefix: &str) -> Vec<String> {
    let mut failures = Vec::new();
    for key in keys.iter().filter(|key| key.name != LEFT_TO_THE_GAME) {
        let own = cases
            .iter()
            .filter_map(|case| Some((case.0.strip_prefix(key.name)?.strip_prefix('=')?, case)));
        let own: Vec<_> = own.collect();
        failures.extend(own.is_empty().then(|| format!("{} has no case", key.name)));
        for (value, &(change, needs, outcome, experiment)) in own {
            let files = Files::new(
                if key.extra.origin == Origin::Legacy { "Goo.c4m" } else { "Goo.ocm" },
                needs,
            );
            let [before, again] = [(); 2].map(|()| experiment(&mut files.start()));
            assert_eq!(before, again, "the experiment for {change} varies by itself");
            files.set(&format!("{prefix}{}", key.name), value);
            let after = experiment(&mut files.start());
            let holds = matches!(
                (outcome, after.cmp(&before)),
                (More | Other, Ordering::Greater) | (Less | Other, Ordering::Less)
            );
            failures.extend(
                (!holds).then(|| {
                    format!("{change}: expected {outcome:?}, went from {before} to {after}")
                }),
            );
        }
    }
    failures
}

#[test]
fn every_material_key_acts() {
    assert_eq!(failures(Material::FIELDS, MATERIAL_CASES, ""), [""; 0]);
}

#[test]
fn every_reaction_key_acts() {
    assert_eq!(failures(Reaction::FIELDS, REACTION_CASES, "reaction.0."), [""; 0]);
}

#[test]
fn a_reaction_aimed_at_one_material_hits_that_one_alone() {
    let beds = ["Earth", "Lava", "Oil", "Water", "Tunnel"];
    for inverse in [false, true] {
        let files = Files::new(
            "Goo.ocm",
            &format!(
                "[Reaction] Type=Convert ConvertMat=Sky TargetSpec=Oil InverseSpec={inverse} CheckSlide=0"
            ),
        );
        let is_removed =
            |bed| files.start().fill(bed, BED).drop_row("Goo", 51).run(1).amount("Goo") == 0;
        assert_eq!(beds.map(is_removed), beds.map(|bed| (bed == "Oil") != inverse));
    }
}
