//! Imports point down the layers of `docs/architecture.md`, and no two modules need each other.

use crate::support::in_repository;
use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;
use syn::visit::{self, Visit};
use syn::UseTree;

/// From the top. A module may import from later rows, and from its own.
const ROWS: [&[&str]; 11] = [
    &["shell"],
    &["app"],
    &["ui"],
    &["lab"],
    &["judge"],
    &["render", "reference"],
    &["shader"],
    &["stage"],
    &["assets"],
    &["import", "scene"],
    &[
        "glsl", "gl", "geometry", "physics", "color", "sampler", "cache", "parallel", "features", "limits",
        "errand", "error",
    ],
];

/// What lies lower, or outside, and is still closed to some: a path, and the only modules that may name it.
const RESERVED: [(&str, &[&str]); 3] = [
    ("egui", &["shell", "app", "ui"]),
    ("gl", &["shell", "app", "judge", "render", "gl"]),
    ("render", &["shell", "app", "lab", "judge", "render"]),
];

type Name = Vec<String>;

/// What one file names.
#[derive(Default)]
struct Mentions {
    paths: Vec<Name>,
    /// The name that each `use` brings in, and its path.
    imports: BTreeMap<String, Name>,
    depends_on_target: bool,
}

impl Mentions {
    fn add_use(&mut self, mut path: Name, tree: &UseTree) {
        let (last, alias) = match tree {
            UseTree::Path(step) => {
                path.push(step.ident.to_string());
                return self.add_use(path, &step.tree);
            }
            UseTree::Group(group) => {
                return group.items.iter().for_each(|item| self.add_use(path.clone(), item))
            }
            UseTree::Glob(_) => return self.paths.push(path),
            UseTree::Name(name) => (&name.ident, &name.ident),
            UseTree::Rename(name) => (&name.ident, &name.rename),
        };
        path.push(last.to_string());
        self.imports.insert(alias.to_string(), path.clone());
        self.paths.push(path);
    }
}

impl Visit<'_> for Mentions {
    fn visit_item_use(&mut self, item: &syn::ItemUse) {
        self.add_use(Vec::new(), &item.tree);
    }

    fn visit_path(&mut self, path: &syn::Path) {
        if path.segments.len() > 1 {
            self.paths.push(path.segments.iter().map(|step| step.ident.to_string()).collect());
        }
        visit::visit_path(self, path);
    }

    fn visit_macro(&mut self, call: &syn::Macro) {
        let arguments =
            call.parse_body_with(syn::punctuated::Punctuated::<_, syn::Token![,]>::parse_terminated);
        arguments.iter().flatten().for_each(|argument| self.visit_expr(argument));
    }
}

/// Every file's module, such as `ui::editor`.
struct Modules(BTreeMap<Name, Mentions>);

impl Modules {
    fn of_files(files: &[(String, String)]) -> Self {
        let read = |(path, text): &(String, String)| {
            let mut mentions = Mentions::default();
            mentions.visit_file(&syn::parse_file(text).unwrap());
            mentions.depends_on_target =
                ["target_os", "target_arch", "target_family", "cfg(unix", "cfg(windows"]
                    .iter()
                    .any(|key| text.contains(key));
            let steps = path.trim_end_matches(".rs").split('/').filter(|step| !["mod", "lib"].contains(step));
            (steps.map(String::from).collect(), mentions)
        };
        Self(files.iter().map(read).collect())
    }

    fn of_crate() -> Self {
        fn gather(folder: &Path, prefix: &str, files: &mut Vec<(String, String)>) {
            for entry in folder.read_dir().unwrap().map(Result::unwrap) {
                let name = format!("{prefix}{}", entry.file_name().to_str().unwrap());
                if entry.path().is_dir() {
                    gather(&entry.path(), &format!("{name}/"), files);
                } else if name.ends_with(".rs") && name != "main.rs" {
                    files.push((name, std::fs::read_to_string(entry.path()).unwrap()));
                }
            }
        }
        let mut files = Vec::new();
        gather(&in_repository("src"), "", &mut files);
        Self::of_files(&files)
    }

    /// The module that defines what `path` names in `module`, through any re-exports. Another crate is its name.
    fn resolve(&self, module: &Name, path: &[String]) -> Name {
        let mut place = module.clone();
        for (index, step) in path.iter().enumerate() {
            let child = [&place[..], std::slice::from_ref(step)].concat();
            match (step.as_str(), self.0[&place].imports.get(step)) {
                ("crate", _) => place.clear(),
                ("super", _) => drop(place.pop()),
                ("self", _) => {}
                _ if self.0.contains_key(&child) => place = child,
                (_, Some(source)) if source[0] != *step => return self.resolve(&place, source),
                _ if index == 0 => return vec![step.clone()],
                _ => break,
            }
        }
        place
    }

    fn uses(&self) -> impl Iterator<Item = (&Name, Name)> {
        let modules = self.0.iter().filter(|(module, _)| !module.is_empty());
        let uses = modules.flat_map(|(module, file)| file.paths.iter().map(move |path| (module, path)));
        uses.map(|(module, path)| (module, self.resolve(module, path))).filter(|(_, used)| !used.is_empty())
    }

    fn forbidden_uses(&self) -> BTreeSet<String> {
        let row = |module: &Name| ROWS.iter().position(|row| row.contains(&module[0].as_str()));
        let is_forbidden = |(module, used): &(&Name, Name)| {
            let own = row(module).unwrap_or_else(|| panic!("{} is in no layer", module[0]));
            let is_reserved =
                |(path, users): &(&str, &[&str])| used[0] == *path && !users.contains(&module[0].as_str());
            row(used).is_some_and(|row| row < own) || RESERVED.iter().any(is_reserved)
        };
        let describe =
            |(module, used): (&Name, Name)| format!("{} uses {}", module.join("::"), used.join("::"));
        self.uses().filter(is_forbidden).map(describe).collect()
    }

    /// The uses between neighbours, files or folders, that lie on a cycle.
    fn cycles(&self) -> BTreeSet<String> {
        let between_neighbours = |(module, used): (&Name, Name)| {
            let length = 1 + module.iter().zip(&used).position(|(a, b)| a != b)?;
            Some((module[..length].join("::"), used[..length].join("::")))
        };
        let mut edges = BTreeSet::from_iter(self.uses().filter_map(between_neighbours));
        loop {
            let before = edges.clone();
            edges.retain(|(from, to)| {
                before.iter().any(|edge| edge.1 == *from) && before.iter().any(|edge| edge.0 == *to)
            });
            if edges == before {
                return edges.iter().map(|(from, to)| format!("{from} uses {to}")).collect();
            }
        }
    }
}

#[test]
fn imports_point_down() {
    assert_eq!(Modules::of_crate().forbidden_uses(), BTreeSet::new());
}

#[test]
fn no_modules_need_each_other() {
    assert_eq!(Modules::of_crate().cycles(), BTreeSet::new());
}

#[test]
fn only_gl_and_the_shells_know_the_target() {
    for (module, file) in Modules::of_crate().0 {
        assert!(!file.depends_on_target || ["gl", "shell"].contains(&module[0].as_str()), "{module:?}");
    }
}

#[test]
fn a_use_that_points_up_or_closes_a_cycle_is_found() {
    let files = [
        ("lib.rs", ""),
        ("ui/mod.rs", "pub use text::line; fn show(_: &crate::render::Renderer) {}"),
        ("ui/text.rs", "use super::rows::row;"),
        ("ui/rows.rs", "use super::line;"),
        ("render.rs", "pub struct Renderer;"),
        ("scene.rs", "fn title() { format!(\"{}\", crate::ui::line()); }"),
    ];
    let modules = Modules::of_files(&files.map(|(path, text)| (path.into(), text.into())));
    assert_eq!(Vec::from_iter(modules.forbidden_uses()), ["scene uses ui::text", "ui uses render"]);
    assert_eq!(Vec::from_iter(modules.cycles()), ["ui::rows uses ui::text", "ui::text uses ui::rows"]);
}
