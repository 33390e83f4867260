//! The icons of types, roles and assets.

use erdwerk_object::{Node, NodeRole, ObjectType};
use erdwerk_ogre::AssetKind;
use lucide_icons::Icon;

pub(crate) const GUN: Icon = Icon::Crosshair;
pub(crate) const MARKER: Icon = Icon::Diamond;

pub(crate) fn of_type(kind: ObjectType) -> Icon {
    match kind {
        ObjectType::Building => Icon::Castle,
        ObjectType::Vehicle => Icon::Truck,
        ObjectType::Robot => Icon::Bot,
        ObjectType::Driver => Icon::CircleUserRound,
        ObjectType::Passenger => Icon::UserRound,
        ObjectType::Wreckage => Icon::Flame,
        ObjectType::Decal => Icon::Sticker,
        _ => Icon::Sparkles,
    }
}

fn of_role(role: NodeRole) -> Icon {
    match role {
        NodeRole::Body => Icon::Cuboid,
        NodeRole::Entrance => Icon::DoorOpen,
        NodeRole::Driver => Icon::CircleUserRound,
        NodeRole::Hatch => Icon::CircleArrowUp,
        NodeRole::Passenger(_) => Icon::Armchair,
        NodeRole::Gun(_) => GUN,
        NodeRole::Mount(_) => Icon::RotateCw,
        NodeRole::Muzzle(_) => Icon::Zap,
        NodeRole::Turret(_) => Icon::ChessRook,
        NodeRole::Wheel(_) => Icon::LifeBuoy,
        NodeRole::Track(_) => Icon::RectangleEllipsis,
        _ => MARKER,
    }
}

pub(crate) fn of_node(node: &Node) -> Icon {
    let plain = if node.mesh.is_some() { Icon::Box } else { MARKER };
    node.role.map_or(plain, of_role)
}

pub(crate) fn of_asset(kind: AssetKind) -> Icon {
    match kind {
        AssetKind::Mesh => Icon::Box,
        AssetKind::Texture => Icon::Image,
        AssetKind::Material => Icon::Palette,
        AssetKind::ParticleSystem => Icon::Sparkles,
        _ => Icon::File,
    }
}
