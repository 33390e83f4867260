//! Objects with their real meshes.

use std::sync::Arc;

use erdwerk_object::{DefinitionKind, Draft, KeyPath, Node, NodeRole, Object};
use erdwerk_play::{Event, EventKind, FlatGround, Order, Seat, Spawn, World};
use erdwerk_project::Project;
use erdwerk_project::objects::Catalogue;
use erdwerk_source::{Diagnostic, Edit};

struct Open {
    project: Project,
    catalogue: Catalogue,
}

impl Open {
    fn new(project: Project) -> Self {
        Self { catalogue: Catalogue::load(project.vfs(), project.root(), &[]), project }
    }

    fn apply(&mut self, edit: Edit) {
        self.project.apply(edit).unwrap();
        let changed = self.project.take_changed();
        self.catalogue.refresh(self.project.vfs(), &changed);
    }

    fn edit(
        &mut self,
        id: &str,
        steps: impl FnOnce(&mut Draft, &Object) -> Result<(), Diagnostic>,
    ) {
        let definitions = self.catalogue.definitions();
        let mut draft = definitions.require(DefinitionKind::Object, id).unwrap().draft().unwrap();
        steps(&mut draft, definitions.object(id).unwrap()).unwrap();
        self.apply(draft.finish("Edit"));
    }

    fn edit_fighters(
        &mut self,
        change: impl Fn(&mut Draft, &Node, &KeyPath) -> Result<(), Diagnostic>,
    ) {
        for id in ["Tank", "Jeep", "Scout", "ScoutDriver", "TankWreck", "JeepWreck", "Scrap"] {
            self.edit(id, |draft, object| {
                object
                    .nodes
                    .iter()
                    .try_for_each(|node| change(draft, node, &KeyPath::node(&node.name)))
            });
        }
    }

    fn battle(&self) -> Vec<Event> {
        let mut world = World::new(self.catalogue.blueprints(), 7);
        for (team, vehicle, x) in [(1, "Tank", -20.0), (2, "Jeep", 20.0)] {
            let [into, driver, scout] =
                [(vehicle, 0.0), ("Scout", 6.0), ("Scout", -6.0)].map(|(id, z)| {
                    world.spawn(id, Spawn::at([x, 0.0, z]).team(team), &FlatGround).unwrap()
                });
            world.order(driver, Order::Board { into, seat: Seat::Driver }).unwrap();
            for unit in [into, scout] {
                world.order(unit, Order::Drive { to: [x / 4.0, 0.0, 0.0].into() }).unwrap();
                world.order(unit, Order::Guard { roles: Vec::new() }).unwrap();
            }
        }
        (0..900).for_each(|_| world.step(&mut FlatGround));
        world.take_events()
    }
}

#[test]
fn swapping_meshes_and_animations_leaves_a_battles_log_identical() {
    let mut open = Open::new(Project::starter());
    open.edit_fighters(|draft, _, node| {
        draft.unset(&node.join("turns_bone"))?;
        draft.unset(&node.join("bone"))?;
        draft.assign("bounding_shape={ kind='box', size=[2, 2, 3], offset=[0, 1, 0] }")
    });
    let log = open.battle();
    assert!(log.iter().any(|event| matches!(event.kind, EventKind::Wrecked { .. })));

    open.edit_fighters(|draft, _, node| {
        ["submeshes", "anim_speed", "anim_mapping"]
            .iter()
            .try_for_each(|key| draft.unset(&node.join(*key)))?;
        draft.set(&node.join("mesh"), "HeavyFrame.mesh")?;
        draft.assign(&format!("{node}.anim_mapping.idle.middle.Cheer=1"))
    });
    assert_eq!(open.catalogue.check(), []);
    assert_eq!(open.battle(), log);

    // The log does notice meshes, where a shape is fitted to them.
    open.edit("Jeep", |draft, _| draft.assign("bounding_shape="));
    assert_ne!(open.battle(), log);
}

#[test]
fn an_assembly_lasts_until_its_object_or_one_of_its_meshes_changes() {
    let mut open = Open::new(Project::starter());
    let assemblies = |open: &Open| ["Tank", "Jeep"].map(|id| open.catalogue.assembly(id).unwrap());
    let [tank, jeep] = assemblies(&open);
    open.edit("Jeep", |draft, _| draft.assign("hit_points=1"));
    let [same_tank, new_jeep] = assemblies(&open);
    assert!(Arc::ptr_eq(&tank, &same_tank) && !Arc::ptr_eq(&jeep, &new_jeep));

    let art = open.project.root().join("art");
    let fort = open.project.vfs().read(&art.join("Fort.mesh")).unwrap();
    open.apply(Edit::new("Replace").write(art.join("TankHull.mesh"), fort));
    let width =
        |assembly: &erdwerk_project::objects::Assembly| assembly.layout.bounds().unwrap().size().x;
    assert!(width(&assemblies(&open)[0]) > 2.0 * width(&tank));
}

#[test]
fn a_node_on_a_bone_stands_where_the_skeleton_has_that_bone() {
    let mut open = Open::new(Project::starter());
    open.edit("Scout", |draft, _| draft.assign("node.rifle.position="));
    let scout = open.catalogue.assembly("Scout").unwrap();
    let skeleton = scout.models[0].as_ref().unwrap().skeleton().unwrap();
    let chest = skeleton.bind_pose()[skeleton.bone("Chest").unwrap()].position;
    assert!(
        chest.y > 0.5
            && scout
                .geometry()
                .place(NodeRole::Gun(0))
                .position
                .abs_diff_eq(chest.as_dvec3(), 1e-5)
    );
}

#[test]
fn asset_problems_are_reported_at_the_line_that_names_the_asset() {
    let starter = Project::starter();
    let mesh = starter.vfs().read(&starter.root().join("art/Wheel.mesh")).unwrap();
    let object = "type = 'decal'\nnode = [\n{ name = 'a', role = 'body', mesh = 'Twin.mesh' },\n{ name = 'b', mesh = 'Cut.mesh' },\n]";
    let open = Open::new(Project::in_memory([
        ("erdwerk.toml", b"\nassets = ['nowhere']".as_slice()),
        ("Mark.object.toml", object.as_bytes()),
        ("a/Twin.mesh", &mesh),
        ("b/Twin.mesh", &mesh),
        ("Cut.mesh", &mesh[..200]),
    ]));
    let reports: Vec<_> = open
        .catalogue
        .check()
        .iter()
        .map(|problem| problem.to_string().replace('\\', "/"))
        .collect();
    let expected = [
        ["Mark.object.toml:3", "a/Twin.mesh", "b/Twin.mesh"],
        ["Mark.object.toml:4", "Cut.mesh", "byte"],
        ["erdwerk.toml:2", "no folder", "nowhere"],
    ];
    assert_eq!(reports.len(), expected.len(), "{reports:#?}");
    for (report, parts) in reports.iter().zip(expected) {
        assert!(parts.iter().all(|part| report.contains(part)), "{report}");
    }
}

#[test]
#[ignore = "needs OpenClonk"]
fn a_robot_on_the_clonks_mesh_passes_and_is_fitted() {
    let game = testkit::openclonk();
    let robot = "type = 'robot'\nbounding_shape.kind = 'hull'\n[[node]]\nname = 'clonk'\nrole = 'body'\n\
                 mesh = 'Clonk.ocd/Graphics.mesh'\nanim_mapping.move.middle.Walk = 1";
    let project = Project::in_memory([("Clonk.object.toml", robot.as_bytes())]);
    let catalogue = Catalogue::load(project.vfs(), project.root(), &[game.join("Objects.ocd")]);
    assert_eq!(catalogue.check(), []);
    let clonk = catalogue.assembly("Clonk").unwrap();
    assert!(
        matches!(&clonk.shape, erdwerk_object::FittedShape::Hull(hull) if hull.points().len() > 20)
    );
    assert!(clonk.shape.bounds().size().abs_diff_eq(clonk.layout.bounds().unwrap().size(), 1e-3));
}
