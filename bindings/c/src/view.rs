//! Presentation: follows a run, and says what each node shows.

use std::collections::BTreeMap;
use std::ffi::c_char;
use std::mem::MaybeUninit;
use std::ptr;
use std::sync::Arc;

use erdwerk_export::OgreArt;
use erdwerk_play::FRAME_SECONDS;
use erdwerk_present::{Assembly, WorldView};
use erdwerk_project::objects::Catalogue;

use crate::handles::Handle;
use crate::loans::{Loan, Loans};
use crate::run::{Changes, Run};
use crate::shown::{Frame, Node, Particles, Spray, Streak};
use crate::status::{Error, Status, answer, call};
use crate::units::id_for_c;

/// What is seen of a run's units. It only reads, so it cannot change how a battle ends.
#[derive(Debug)]
pub struct View {
    /// The run's handle.
    run: usize,
    seen: Seen,
    loans: Loans,
}

impl Handle for View {
    const KIND: &str = "view";
}

#[derive(Debug, Default)]
struct Seen {
    world: WorldView,
    /// The last good version of each.
    objects: BTreeMap<String, Arc<Assembly>>,
    ogre: Option<OgreArt>,
    /// The names of the particle systems that the caller runs, by id.
    running: BTreeMap<u64, String>,
    frame: u64,
    changes: Changes,
}

impl Seen {
    fn take_objects(&mut self, run: &Run) {
        let Some(catalogue) = &run.run.setup().catalogue else { return };
        let all = catalogue.definitions().objects().flat_map(|file| catalogue.assembly(&file.id));
        self.objects.extend(all.map(|assembly| (assembly.id.clone(), assembly)));
    }

    fn advance(&mut self, run: &mut Run, loan: &mut Loan) -> Frame {
        let (before, now) = (std::mem::replace(&mut self.changes, run.changes), run.changes);
        if now.edits != before.edits {
            self.take_objects(run);
        }
        if let Some(ogre) = self.ogre.as_mut().filter(|_| now.art_edits != before.art_edits) {
            ogre.refresh();
        }
        let has_jumped = now.jumps != before.jumps;
        if has_jumped {
            (self.world, self.frame) = (WorldView::default(), run.run.frame());
        }
        let last = std::mem::replace(&mut self.frame, run.run.frame());
        let seconds = ((self.frame - last) as f64 * FRAME_SECONDS) as f32;
        self.world.advance(&self.objects, run.simulation().world(), seconds);

        // An edit can give a running system another name, so the view's own events would not do.
        let mut stopped = std::mem::take(&mut self.running);
        let (nodes, mut particles) = self.nodes(run.run.setup().catalogue.as_ref(), loan);
        for system in &mut particles {
            system.starts = has_jumped || stopped.get(&system.id) != self.running.get(&system.id);
            if !system.starts {
                stopped.remove(&system.id);
            }
        }
        let (nodes, node_count) = loan.list(nodes);
        let (stopped, stopped_count) = loan.list(stopped.into_keys().collect());
        let (particles, particles_count) = loan.list(particles);
        let (streaks, streak_count) = loan.list(self.streaks());
        let sprays = self.sprays(loan);
        let (sprays, spray_count) = loan.list(sprays);
        run.problems.extend(self.ogre.iter_mut().flat_map(OgreArt::take_warnings));
        Frame {
            seconds,
            has_jumped,
            nodes,
            node_count,
            stopped,
            stopped_count,
            particles,
            particles_count,
            streaks,
            streak_count,
            streak_material: loan
                .text_or_null(self.ogre.as_mut().and_then(OgreArt::streak_material)),
            sprays,
            spray_count,
            file_count: self.files().len(),
        }
    }

    /// Every node, and the particle systems on them, which become the `running` ones.
    fn nodes(
        &mut self,
        catalogue: Option<&Catalogue>,
        loan: &mut Loan,
    ) -> (Vec<Node>, Vec<Particles>) {
        let (mut nodes, mut particles) = (Vec::new(), Vec::new());
        for (unit, carrier) in self.world.units() {
            for view in carrier.with_crew() {
                let art = self.ogre.as_mut().zip(catalogue).map(|(ogre, catalogue)| {
                    ogre.nodes(catalogue.library(), view.assembly(), view.team_colour())
                });
                for (index, node) in view.nodes().enumerate() {
                    let art = art.as_ref().map(|art| &art[index]);
                    nodes.push(Node::of(&node, id_for_c(unit), view.assembly(), art, loan));
                    let Some((id, name)) = node.particles else { continue };
                    let name = art
                        .map_or(Some(name), |art| art.particle_systems.get(name).map(|it| &**it));
                    let Some(name) = name else { continue };
                    self.running.insert(id, name.to_owned());
                    let (system, transform) = (loan.text(name), node.transform.into());
                    particles.push(Particles { id, system, transform, starts: false });
                }
            }
        }
        (nodes, particles)
    }

    fn streaks(&self) -> Vec<Streak> {
        let streaks = self.world.streaks().map(|streak| Streak {
            ends: streak.ends.map(Into::into),
            width: streak.width,
            colour: streak.colour.into(),
            tapers: streak.tapers,
        });
        streaks.collect()
    }

    fn sprays(&mut self, loan: &mut Loan) -> Vec<Spray> {
        let sprays = self.world.sprays().iter().filter_map(|spray| {
            let system = match &mut self.ogre {
                Some(ogre) => ogre.spray_system(spray.system)?,
                None => spray.system,
            };
            Some(Spray { system: loan.text(system), position: spray.position.into() })
        });
        sprays.collect()
    }

    fn files(&self) -> &[(String, Vec<u8>)] {
        self.ogre.as_ref().map_or(&[], OgreArt::files)
    }
}

/// A mesh, a skeleton, a texture or a script, in a form that Ogre loads.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct File {
    /// It always stands for the same bytes. The script of a material or a particle system `X` is
    /// `X.material` or `X.particle`, and comes before those that use it.
    pub name: *const c_char,
    /// They last as long as the view.
    pub bytes: *const u8,
    /// How many there are.
    pub size: usize,
}

/// Makes a view of a run. Its nodes name meshes, materials and particle systems as the project
/// does; or, `for_ogre`, by the files that `erdwerk_view_file` gives.
#[unsafe(no_mangle)]
pub extern "C" fn erdwerk_view_new(
    run: *mut Run,
    for_ogre: bool,
    view: Option<&mut MaybeUninit<*mut View>>,
) -> Status {
    answer(view, || {
        let seen = Run::with(run, |run| {
            let (ogre, frame) = (for_ogre.then(OgreArt::default), run.run.frame());
            let mut seen = Seen { ogre, frame, changes: run.changes, ..Seen::default() };
            seen.take_objects(run);
            Ok(seen)
        })?;
        Ok(View { run: run.addr(), seen, loans: Loans::default() }.into_handle())
    })
}

/// Ends a view.
#[unsafe(no_mangle)]
pub extern "C" fn erdwerk_view_free(view: *mut View) -> Status {
    call(|| View::free(view))
}

/// Catches up with the run, and gives what is to be seen. Call it after every step, or a state that
/// lasts a moment may be missed. Art that cannot be read is among `erdwerk_run_problems`.
#[unsafe(no_mangle)]
pub extern "C" fn erdwerk_view_advance(
    view: *mut View,
    frame: Option<&mut MaybeUninit<Frame>>,
) -> Status {
    View::answer(view, frame, |View { run, seen, loans }| {
        Run::with(ptr::without_provenance_mut(*run), |run| {
            Ok(loans.lend("advance", |loan| seen.advance(run, loan)))
        })
    })
}

/// One of the files of a view for Ogre. They are made when they are first needed, and keep their
/// indices. Each node's submeshes, maps and team colour are worked in.
#[unsafe(no_mangle)]
pub extern "C" fn erdwerk_view_file(
    view: *mut View,
    index: usize,
    file: Option<&mut MaybeUninit<File>>,
) -> Status {
    View::answer(view, file, |View { seen, loans, .. }| {
        let files = seen.files();
        let (name, bytes) =
            files.get(index).ok_or_else(|| Error::past_the_end("file", index, files.len()))?;
        let name = loans.lend("file", |loan| loan.text(name));
        Ok(File { name, bytes: bytes.as_ptr(), size: bytes.len() })
    })
}
