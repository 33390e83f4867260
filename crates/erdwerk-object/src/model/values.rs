//! How the types of fields become values, and definitions JSON.

use erdwerk_fields::{FieldValue, Value};
use erdwerk_toml::to_json;
use glam::{DQuat, DVec3};
use serde::{Serialize, Serializer};

use crate::{Gun, Names, NodeRole, Object, Operator, Settings};

impl FieldValue<Names> for DVec3 {
    fn to_value(&self) -> Value {
        self.to_array().map(Value::Real).into_iter().collect()
    }

    fn from_value(value: &Value) -> Option<Self> {
        FieldValue::<Names>::from_value(value).map(Self::from_array)
    }
}

/// Files write quaternions in Ogre's order, which is not glam's.
impl FieldValue<Names> for DQuat {
    fn to_value(&self) -> Value {
        [self.w, self.x, self.y, self.z].map(Value::Real).into_iter().collect()
    }

    fn from_value(value: &Value) -> Option<Self> {
        let [w, x, y, z]: [f64; 4] = FieldValue::<Names>::from_value(value)?;
        Some(Self::from_xyzw(x, y, z, w).normalize())
    }
}

macro_rules! written_as_text {
    ($($type:ty),*) => {$(
        impl FieldValue<Names> for $type {
            fn to_value(&self) -> Value {
                Value::Text(self.to_string())
            }

            fn from_value(value: &Value) -> Option<Self> {
                value.as_str()?.parse().ok()
            }
        }
    )*};
}
written_as_text!(NodeRole, Operator);

macro_rules! serialize_all_fields {
    ($($type:ty),*) => {$(
        impl Serialize for $type {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                to_json(&self.to_value()).serialize(serializer)
            }
        }
    )*};
}
serialize_all_fields!(Object, Gun, Settings);
