//! Builds the property lists in which functions and `local` variables are looked up.

use std::collections::BTreeSet;

use erdwerk_source::Severity;
use erdwerk_source::wording::hint;

use super::outline::Storage;
use super::{Compiler, Global};
use crate::builtin;
use crate::code::Place;
use crate::codes::UNKNOWN_NAME;
use crate::problem::Problem;
use crate::source::Role;
use crate::value::{Kind, Value};

pub(super) const NAME_THE_PACK: &str =
    "its pack must be under [Definitions] in Scenario.txt, and beside the game's materials";

impl Compiler<'_> {
    pub(super) fn declare_globals(&mut self, natives: &[&str]) {
        let builtins =
            builtin::all(self.rules).enumerate().map(|(at, (name, _))| (*name, Kind::Builtin, at));
        let natives = natives.iter().enumerate().map(|(at, name)| (*name, Kind::Native, at));
        for (name, kind, number) in builtins.chain(natives) {
            self.put(self.global, name, Value::handle(kind, number));
        }
        let engine_strings = self.memory.own_properties(self.global.position()).clone();
        if self.rules.script_property_lists {
            self.define("Global", self.global);
        }
        let mut statics = 0;
        for (source, file) in self.sources.iter().enumerate() {
            for function in file.outline().functions.iter().filter(|function| function.is_global) {
                let place = Place { source, span: function.name.clone() };
                let key = self.memory.string(self.text(&place)).position();
                if !(file.is_stock && engine_strings.contains_key(&key)) {
                    self.declare_function(self.global, place);
                }
            }
            for variable in &file.outline().variables {
                let global = match (variable.storage, variable.value) {
                    (Storage::Local, _) => continue,
                    (Storage::Constant, Some(at)) => Global::Unread { source, at },
                    _ => Global::Static(statics),
                };
                statics += 1;
                self.globals.insert(file.text()[variable.name.clone()].to_owned(), global);
            }
            let names = match &file.role {
                Role::Definition(id) => &[id.as_str()][..],
                Role::Scenario => &["Scenario"],
                Role::Map => &["MapLayer"],
                Role::Other => &[],
            };
            self.globals
                .extend(names.iter().map(|&name| (name.to_owned(), Global::Script(source))));
        }
    }

    pub(crate) fn define(&mut self, name: &str, value: Value) {
        self.globals.insert(name.to_owned(), Global::Constant(value, BTreeSet::new()));
    }

    fn put(&mut self, list: Value, name: &str, value: Value) {
        let key = self.memory.string(name).position();
        // Only a circle of prototypes is refused, and the list then keeps the one that it has.
        _ = self.memory.define(list.position(), key, value);
    }

    fn declare_function(&mut self, list: Value, place: Place) {
        let name = self.text(&place);
        let key = self.memory.string(name).position();
        let function = self.add_function(place, list, Some(key));
        self.put(list, name, function);
    }

    pub(crate) fn script_in_role(&mut self, role: &Role) -> Option<Value> {
        let script = self.script(self.sources.iter().rposition(|source| source.role == *role)?);
        self.set_locals();
        Some(script)
    }

    /// The property list of a script. Its `local` variables are `nil` until [`Self::set_locals`].
    pub(super) fn script(&mut self, source: usize) -> Value {
        if let Some(list) = self.scripts.get(&source) {
            return *list;
        }
        let list = self.memory.frozen_list(self.global);
        self.scripts.insert(source, list);
        if self.sources[source].role == Role::Map {
            for (name, number) in self.methods.clone() {
                self.put(list, name, Value::handle(Kind::Native, number));
            }
        }
        for part in self.parts(source) {
            let file = &self.sources[part];
            for local in file.outline().variables.iter().filter(|one| one.storage == Storage::Local)
            {
                let name = &file.text()[local.name.clone()];
                self.put(list, name, Value::NIL);
                let key = self.memory.string(name).position();
                self.unset_locals.extend(local.value.map(|at| (list, key, part, at)));
            }
            for function in file.outline().functions.iter().filter(|function| !function.is_global) {
                self.declare_function(list, Place { source: part, span: function.name.clone() });
            }
        }
        list
    }

    /// The sources that make up a script, each overriding those before it: what it includes,
    /// itself, and what is appended to it. A source that is reached twice counts where it is last.
    fn parts(&mut self, source: usize) -> Vec<usize> {
        let (mut parts, mut seen, mut pending) = (Vec::new(), BTreeSet::new(), vec![source]);
        while let Some(script) = pending.pop() {
            if !seen.insert(script) {
                continue;
            }
            let appended: Vec<_> =
                self.appended_to(script).filter(|&part| seen.insert(part)).collect();
            parts.extend(appended.iter().rev().chain([&script]));
            for part in [script].into_iter().chain(appended) {
                for name in &self.sources[part].outline().includes {
                    pending.extend(self.included(Place { source: part, span: name.clone() }));
                }
            }
        }
        parts.reverse();
        parts
    }

    fn appended_to(&self, script: usize) -> impl Iterator<Item = usize> {
        let id =
            if let Role::Definition(id) = &self.sources[script].role { Some(id) } else { None };
        (0..id.map_or(0, |_| self.sources.len())).filter(move |&other| {
            let file = &self.sources[other];
            let mut names = file.outline().appends_to.iter().map(|name| &file.text()[name.clone()]);
            names.any(|name| name == "*" || id.is_some_and(|id| id == name))
        })
    }

    fn included(&mut self, place: Place) -> Option<usize> {
        let name = self.text(&place);
        if let Some(Global::Script(source)) = self.globals.get(name) {
            return Some(*source);
        }
        // A reaction's function is global, and sees nothing of what its file includes.
        if self.sources[place.source].role == Role::Map && self.is_worth_a_hint(place.source) {
            self.lacking_include = Some(name);
            let ids = self.globals.iter().filter(|(_, global)| matches!(global, Global::Script(_)));
            let remedy =
                hint(name, ids.map(|(id, _)| id)).unwrap_or_else(|| NAME_THE_PACK.to_owned());
            let problem =
                Problem::new(&UNKNOWN_NAME, place, format!("there is no definition `{name}`"));
            self.note(problem.severity(Severity::Warning).remedy(remedy));
        }
        None
    }
}
