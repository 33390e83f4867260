//! The engine's functions that scripts can call.

use crate::Host;
use crate::fault::Cause;
use crate::strings::Strings;
use crate::value::Value;

/// The steps that one pixel added, taken or thrown counts as.
const PIXEL_COST: i32 = 50;
/// As many loose pixels as the game can hold.
pub(crate) const LARGEST_CAST: i32 = 10_000;
const LIQUID: i32 = 25;
const SOLID: i32 = 50;

macro_rules! builtins {
    ($($name:ident)+) => {
        /// Named as in scripts.
        #[allow(clippy::upper_case_acronyms)]
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub(crate) enum Builtin { $($name,)+ }

        impl Builtin {
            pub(crate) const ALL: &[(&str, Self)] = &[$((stringify!($name), Self::$name),)+];
        }
    };
}

builtins! {
    Abs Min Max BoundBy Inside Sqrt Distance RGB RGBa Random RandomX
    Material MaterialName GetMaterialVal GetMaterial GBackSolid GBackSemiSolid GBackLiquid
    GetTemperature GetWind FrameCounter LandscapeWidth LandscapeHeight
    InsertMaterial CastPXS ExtractLiquid Smoke Sound CreateParticle Log
}

impl Builtin {
    pub(crate) fn named(name: &str) -> Option<Self> {
        Self::ALL.iter().find(|(own, _)| *own == name).map(|&(_, builtin)| builtin)
    }

    /// Whether its first argument is a material's name.
    pub(crate) fn takes_material_name(self) -> bool {
        matches!(self, Self::Material | Self::CastPXS)
    }

    /// Missing arguments are `nil`, and those that mean nothing here are ignored.
    pub(crate) fn call(
        self,
        arguments: &[Value],
        strings: &Strings,
        host: &mut dyn Host,
        fuel: &mut i32,
    ) -> Result<Value, Cause> {
        let argument = |at: usize| arguments.get(at).copied().unwrap_or(Value::NIL);
        let number = |at| argument(at).as_number();
        let string = |at| argument(at).as_string();
        let text = |at| Ok(string(at)?.map_or("", |string| strings.text(string)));
        let named_material = || Ok(string(0)?.and_then(|name| strings.material_named(name)));
        let density = |host: &dyn Host| {
            Ok(strings
                .material(host.material_at(number(0)?, number(1)?))
                .map_or(0, |(_, density)| density))
        };
        // Fuel may go below 0 here, so that the error points at the loop and not at this call.
        let mut spend = |pixels: i32| {
            *fuel -= pixels * PIXEL_COST;
            if *fuel < -LARGEST_CAST * PIXEL_COST { Err(Cause::EndlessLoop) } else { Ok(()) }
        };

        Ok(match self {
            Self::Abs => number(0)?.wrapping_abs().into(),
            Self::Min => number(0)?.min(number(1)?).into(),
            Self::Max => number(0)?.max(number(1)?).into(),
            Self::BoundBy if number(0)? < number(1)? => number(1)?.into(),
            Self::BoundBy => number(0)?.min(number(2)?).into(),
            Self::Inside => (number(1)?..=number(2)?).contains(&number(0)?).into(),
            Self::Sqrt => number(0)?.max(0).isqrt().into(),
            Self::Distance => distance([number(0)?, number(1)?], [number(2)?, number(3)?]).into(),
            Self::RGB => colour([255, number(0)?, number(1)?, number(2)?]).into(),
            Self::RGBa => colour([number(3)?, number(0)?, number(1)?, number(2)?]).into(),
            Self::Random => random(host, number(0)?).into(),
            Self::RandomX => {
                let (low, high) = (number(0)?, number(1)?);
                low.wrapping_add(random(host, high.wrapping_sub(low).wrapping_add(1))).into()
            }

            Self::Material => named_material()?.unwrap_or(-1).into(),
            Self::MaterialName => strings.material(number(0)?).map_or(Value::NIL, |(name, _)| name),
            Self::GetMaterialVal => {
                let (material, item) = (number(2)?, number(3)?);
                string(0)?
                    .and_then(|key| strings.key_value(key, material, item))
                    .unwrap_or(Value::NIL)
            }
            Self::GetMaterial => host.material_at(number(0)?, number(1)?).into(),
            Self::GBackSolid => (density(host)? >= SOLID).into(),
            Self::GBackSemiSolid => (density(host)? >= LIQUID).into(),
            Self::GBackLiquid => (LIQUID..SOLID).contains(&density(host)?).into(),
            Self::GetTemperature => host.temperature().into(),
            Self::GetWind => host.wind(number(0)?, number(1)?).into(),
            Self::FrameCounter => host.frame().into(),
            Self::LandscapeWidth => host.size()[0].into(),
            Self::LandscapeHeight => host.size()[1].into(),

            Self::InsertMaterial => {
                spend(1)?;
                let (material, x, y) = (number(0)?, number(1)?, number(2)?);
                let [xdir, ydir] = [number(3)?, number(4)?].map(|tenths| tenths.saturating_mul(10));
                (strings.material(material).is_some()
                    && host.insert_material(material, x, y, xdir, ydir))
                .into()
            }
            Self::CastPXS => {
                if let (Some(material), count @ 1..) = (named_material()?, number(1)?) {
                    if count > LARGEST_CAST {
                        return Err(Cause::CastTooLarge);
                    }
                    spend(count)?;
                    host.cast_pxs(material, count, number(2)?, number(3)?, number(4)?);
                }
                Value::NIL
            }
            Self::ExtractLiquid => {
                spend(1)?;
                host.extract_liquid(number(0)?, number(1)?).into()
            }
            Self::Smoke | Self::Sound | Self::CreateParticle => {
                spend(1)?;
                match self {
                    Self::Smoke => host.smoke(number(0)?, number(1)?, number(2)?),
                    Self::Sound => host.sound(text(0)?),
                    _ => host.particle(text(0)?, number(1)?, number(2)?),
                }
                true.into()
            }
            Self::Log => Value::NIL,
        })
    }
}

fn random(host: &mut dyn Host, range: i32) -> i32 {
    if range > 0 { host.random(range) } else { 0 }
}

fn colour(alpha_red_green_blue: [i32; 4]) -> i32 {
    i32::from_be_bytes(alpha_red_green_blue.map(|channel| channel as u8))
}

fn distance(from: [i32; 2], to: [i32; 2]) -> i32 {
    let square: u128 =
        from.iter().zip(to).map(|(from, to)| u128::from(from.abs_diff(to)).pow(2)).sum();
    i32::try_from(square.isqrt()).unwrap_or(i32::MAX)
}
