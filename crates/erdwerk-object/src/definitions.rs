//! All definitions of a project.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use erdwerk_fields::FieldValue;
use erdwerk_source::{Diagnostic, Text, Vfs};
use erdwerk_toml::{accept, to_json};
use serde_json::Value;

use crate::ancestry::link_variants;
use crate::check::Finding;
use crate::{
    DefinitionKind, Field, Flight, Gun, Names, NoAssets, Object, Roles, SETTINGS_FILE, Settings,
    TomlDocument,
};

/// One file, and what it defines.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Definition<T> {
    /// The file's stem.
    pub id: String,
    /// The file.
    pub document: TomlDocument,
    /// Its effective values, with all that it inherits. None if it is not TOML, has a newer format, exceeds a limit,
    /// has stray bytes in a value, lacks a valid `type`, or extends what cannot be read.
    pub value: Option<Arc<T>>,
    /// What is written, valid and not switched off.
    pub(crate) accepted: Value,
    /// What is wrong with the rest.
    pub(crate) findings: Vec<Finding>,
}

impl<T> Definition<T> {
    /// Its effective values, or the reason why it has none.
    pub fn require(&self) -> Result<&Arc<T>, Diagnostic> {
        self.value.as_ref().ok_or_else(|| {
            let about_type = self.findings.iter().find(|finding| finding.path.keys() == ["type"]);
            let placed = about_type.map(|finding| finding.clone().place(&self.document, &NoAssets));
            self.document
                .whole_values()
                .err()
                .or(placed)
                .unwrap_or_else(|| self.document.refuse("the file cannot be read"))
        })
    }
}

pub(crate) fn read_definition<T: FieldValue<Names>>(
    document: TomlDocument,
    fields: &'static [Field],
) -> Definition<T> {
    let (id, root) = (document.id().to_owned(), document.whole_values().ok());
    let (accepted, mismatches) = root.map(|root| accept(fields, &root.value())).unwrap_or_default();
    let findings = mismatches.into_iter().map(Finding::from).collect();
    let is_whole =
        fields.iter().all(|field| !field.required || accepted[field.name].as_str().is_some());
    let value = T::from_value(&accepted).filter(|_| is_whole).map(Arc::new);
    Definition { id, document, value, accepted: to_json(&accepted), findings }
}

/// The files of one kind, by id. Of several with one id, the first by path counts.
pub(crate) type FilesById<T> = Arc<BTreeMap<String, Vec<Arc<Definition<T>>>>>;

/// The objects, guns and settings of a project. Cheap to clone.
#[derive(Clone, Debug)]
pub struct Definitions {
    root: PathBuf,
    pub(crate) settings_file: Arc<Definition<Settings>>,
    settings: Arc<Settings>,
    pub(crate) objects: FilesById<Object>,
    pub(crate) guns: FilesById<Gun>,
}

impl Definitions {
    /// Reads every definition below `root`. A broken file is kept, and [`check`](Self::check) reports it.
    pub fn load(vfs: &Vfs, root: &Path) -> Self {
        let settings_file = Arc::new(read_settings(vfs, root));
        let settings = settings_file.value.clone().unwrap_or_default();
        let mut definitions = Self {
            root: root.into(),
            settings_file,
            settings,
            objects: FilesById::default(),
            guns: FilesById::default(),
        };
        // Folders and packs that cannot be opened are reported with the assets.
        vfs.walk(root).0.iter().for_each(|file| definitions.read_file(vfs, file));
        definitions.link_variants();
        definitions
    }

    /// Takes in files or folders that have changed, appeared or gone.
    pub fn refresh(&mut self, vfs: &Vfs, changed: &[PathBuf]) {
        for path in changed.iter().filter(|path| path.starts_with(&self.root)).collect::<Vec<_>>() {
            if DefinitionKind::of(path) == Some(DefinitionKind::Settings) || *path == self.root {
                self.settings_file = Arc::new(read_settings(vfs, &self.root));
                self.settings = self.settings_file.value.clone().unwrap_or_default();
                let files: Vec<_> = self.objects().map(|object| object.document.own()).collect();
                self.objects = FilesById::default();
                files.into_iter().for_each(|document| self.add(document));
                let files: Vec<_> = self.guns().map(|gun| gun.document.own()).collect();
                self.guns = FilesById::default();
                files.into_iter().for_each(|document| self.add(document));
            }
            remove_files(&mut self.objects, path);
            remove_files(&mut self.guns, path);
            if vfs.is_group(path) {
                vfs.walk(path).0.iter().for_each(|file| self.read_file(vfs, file));
            } else if vfs.is_file(path) {
                self.read_file(vfs, path);
            }
        }
        self.link_variants();
    }

    fn read_file(&mut self, vfs: &Vfs, path: &Path) {
        if DefinitionKind::of(path).is_some_and(|kind| kind != DefinitionKind::Settings) {
            self.add(read_document(vfs, path));
        }
    }

    fn add(&mut self, document: TomlDocument) {
        match DefinitionKind::of(document.path()) {
            Some(DefinitionKind::Gun) => {
                insert_file(&mut self.guns, read_gun(document, &self.settings))
            }
            _ => insert_file(&mut self.objects, read_object(document, &self.settings)),
        }
    }

    fn link_variants(&mut self) {
        let settings = &self.settings;
        link_variants(&mut self.objects, DefinitionKind::Object, settings, |it| {
            read_object(it, settings)
        });
        link_variants(&mut self.guns, DefinitionKind::Gun, settings, |it| read_gun(it, settings));
    }

    pub(crate) fn shared_settings(&self) -> &Arc<Settings> {
        &self.settings
    }

    /// The ids of the objects or of the guns, in order.
    pub fn ids(&self, kind: DefinitionKind) -> impl Iterator<Item = &String> {
        let objects = (kind == DefinitionKind::Object).then(|| self.objects.keys());
        let guns = (kind == DefinitionKind::Gun).then(|| self.guns.keys());
        objects.into_iter().flatten().chain(guns.into_iter().flatten())
    }

    /// The project's folder.
    pub fn root(&self) -> &Path {
        &self.root
    }

    /// What `erdwerk.toml` says, or the defaults.
    pub fn settings(&self) -> &Settings {
        &self.settings
    }

    /// Every object file, by id.
    pub fn objects(&self) -> impl Iterator<Item = &Definition<Object>> {
        self.objects.values().flatten().map(Arc::as_ref)
    }

    /// Every gun file, by id.
    pub fn guns(&self) -> impl Iterator<Item = &Definition<Gun>> {
        self.guns.values().flatten().map(Arc::as_ref)
    }

    /// The object called `id`, if it can be read.
    pub fn object(&self, id: &str) -> Option<&Arc<Object>> {
        self.objects.get(id)?.first()?.value.as_ref()
    }

    /// The gun called `id`, if it can be read.
    pub fn gun(&self, id: &str) -> Option<&Arc<Gun>> {
        self.guns.get(id)?.first()?.value.as_ref()
    }

    /// The file that defines `id`. The settings ignore the id, and have an empty document if there is no file.
    pub fn find(&self, kind: DefinitionKind, id: &str) -> Option<&TomlDocument> {
        match kind {
            DefinitionKind::Object => Some(&self.objects.get(id)?.first()?.document),
            DefinitionKind::Gun => Some(&self.guns.get(id)?.first()?.document),
            DefinitionKind::Settings => Some(&self.settings_file.document),
        }
    }

    /// The definition file at `path`.
    pub fn document(&self, path: &Path) -> Option<&TomlDocument> {
        self.namesakes(path).find(|document| document.path() == path)
    }

    /// The files with the kind and the id that the name of `path` gives, in whatever folder.
    pub fn namesakes(&self, path: &Path) -> impl Iterator<Item = &TomlDocument> + use<'_> {
        fn of<'a, T>(by_id: &'a FilesById<T>, id: &str) -> Vec<&'a TomlDocument> {
            by_id.get(id).into_iter().flatten().map(|file| &file.document).collect()
        }
        let documents = match DefinitionKind::identify(path) {
            Some((DefinitionKind::Object, id)) => of(&self.objects, id),
            Some((DefinitionKind::Gun, id)) => of(&self.guns, id),
            Some((DefinitionKind::Settings, _)) => vec![&self.settings_file.document],
            None => Vec::new(),
        };
        documents.into_iter()
    }

    /// The object file at `path`.
    pub fn object_at(&self, path: &Path) -> Option<&Definition<Object>> {
        let files = self.objects.get(DefinitionKind::identify(path)?.1)?;
        files.iter().map(Arc::as_ref).find(|file| file.document.path() == path)
    }

    /// Every file: the objects, the guns, and last the settings, whose document is empty if there is no such file.
    pub fn documents(&self) -> impl Iterator<Item = (DefinitionKind, &TomlDocument)> {
        let objects = self.objects().map(|object| (DefinitionKind::Object, &object.document));
        let guns = self.guns().map(|gun| (DefinitionKind::Gun, &gun.document));
        objects.chain(guns).chain([(DefinitionKind::Settings, &self.settings_file.document)])
    }

    /// The node roles that an object's configuration asks for.
    pub fn roles(&self, object: &Object) -> Roles {
        Roles::new(object, |id| self.gun(id).map(Arc::as_ref))
    }
}

fn read_gun(document: TomlDocument, settings: &Settings) -> Definition<Gun> {
    let mut definition = read_definition::<Gun>(document, DefinitionKind::Gun.fields());
    // A built-in type is a keyword in any letter case, unless the project has one of that name.
    if let Some(gun) = definition.value.as_mut().map(Arc::make_mut)
        && !settings.projectile_types.contains_key(&gun.projectile_type)
        && let Some(flight) = Flight::from_word(&gun.projectile_type)
    {
        gun.projectile_type = flight.word().into();
    }
    definition
}

fn read_object(document: TomlDocument, settings: &Settings) -> Definition<Object> {
    let mut definition = read_definition::<Object>(document, DefinitionKind::Object.fields());
    if let Some(object) = definition.value.as_mut().map(Arc::make_mut) {
        if definition.accepted["anim_states"].is_null() {
            object.anim_states = settings.states(object.kind);
        } else if !object.anim_states.iter().any(|state| state == "idle") {
            object.anim_states.insert(0, "idle".into());
        }
    }
    definition
}

fn read_document(vfs: &Vfs, path: &Path) -> TomlDocument {
    vfs.read_text(path).map_or_else(
        |cause| TomlDocument::unreadable(path.into(), cause),
        |text| TomlDocument::parse(path, text),
    )
}

pub(crate) fn read_settings(vfs: &Vfs, root: &Path) -> Definition<Settings> {
    let path = root.join(SETTINGS_FILE);
    let document = if vfs.is_file(&path) {
        read_document(vfs, &path)
    } else {
        TomlDocument::parse(path, Text::default())
    };
    read_definition(document, Settings::FIELDS)
}

fn insert_file<T>(by_id: &mut FilesById<T>, definition: Definition<T>) {
    let files = Arc::make_mut(by_id).entry(definition.id.clone()).or_default();
    files.push(Arc::new(definition));
    files.sort_by(|a, b| a.document.path().cmp(b.document.path()));
}

fn remove_files<T>(by_id: &mut FilesById<T>, path: &Path) {
    let keeps_any = |files: &mut Vec<Arc<Definition<T>>>| {
        files.retain(|file| !file.document.path().starts_with(path));
        !files.is_empty()
    };
    // One edit may change every file, so a file is found by its id, and only a folder by a search.
    let by_id = Arc::make_mut(by_id);
    match DefinitionKind::identify(path) {
        Some((_, id)) if by_id.get_mut(id).is_some_and(keeps_any) => {}
        Some((_, id)) => drop(by_id.remove(id)),
        None => by_id.retain(|_, files| keeps_any(files)),
    }
}
