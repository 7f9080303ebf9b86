//! The layout of docs/internals/design.md: imports run one way, and intrinsics stay in `simd`.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

/// A module may import only those before it.
const ORDER: [&str; 26] = [
    "limits",
    "sorting",
    "text",
    "error",
    "choice",
    "json",
    "notation",
    "simd",
    "arith",
    "files",
    "run",
    "job",
    "sieve",
    "primality",
    "pseudoprime",
    "number",
    "table",
    "judge",
    "cases",
    "check",
    "make_test",
    // Nothing that proves or judges the fast test may use it.
    "fast_prime",
    "shuffle",
    "mousetrap",
    "oeis",
    "cli",
];

type Module = Vec<String>;

/// Each module's code, without its comments and tests.
fn modules(root: &str) -> BTreeMap<Module, String> {
    let mut found = BTreeMap::new();
    let mut folders = vec![(Path::new(env!("CARGO_MANIFEST_DIR")).join(root), Module::new())];
    while let Some((folder, parent)) = folders.pop() {
        for path in fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
            let mut module = parent.clone();
            let name = path.file_stem().unwrap().to_str().unwrap();
            module.extend((!["mod", "lib", "main"].contains(&name)).then(|| name.to_owned()));
            if path.is_dir() {
                folders.push((path, module));
            } else if path.extension().is_some_and(|extension| extension == "rs") {
                let text = fs::read_to_string(path).unwrap();
                let lines = text.lines().take_while(|line| *line != "mod tests {");
                let code = lines.filter(|line| !line.trim_start().starts_with("//"));
                found.insert(module, code.collect::<Vec<_>>().join("\n"));
            }
        }
    }
    found
}

/// The modules that `module` declares or names in a path.
fn imports(module: &Module, all: &BTreeMap<Module, String>) -> BTreeSet<Module> {
    // A visibility names a module without importing it.
    let mut code = all[module].replace("pub(in crate::", "pub(in ");
    while let Some(open) = code.find("super::{") {
        let close = open + code[open..].find('}').unwrap();
        let names = code[open + "super::{".len()..close].split(',').map(str::trim);
        let paths: String =
            names.filter(|name| !name.is_empty()).map(|name| format!("super::{name} ")).collect();
        code.replace_range(open..close, &paths);
    }
    let words = code.split(|c: char| !c.is_alphanumeric() && c != '_' && c != ':');
    let resolve = |word: &str| {
        let (mut target, rest) = match word.split_once("::")? {
            ("crate", rest) => (Module::new(), rest),
            ("super", rest) => (module[..module.len() - 1].to_vec(), rest),
            _ => return None,
        };
        target.extend(rest.split("::").map(String::from));
        (0..=target.len()).rev().map(|len| target[..len].to_vec()).find(|m| all.contains_key(m))
    };
    let children = all.keys().filter(|other| other.split_last().is_some_and(|(_, m)| m == module));
    // `cli` is written as a user of the library, so it takes its names from the crate's root.
    let is_cli = module.first().is_some_and(|folder| folder == "cli");
    let named = words.filter_map(resolve).filter(|import| !(is_cli && import.is_empty()));
    named.chain(children.cloned()).collect()
}

#[test]
fn a_folder_imports_only_those_above_it() {
    let all = modules("src");
    let rank =
        |module: &Module| ORDER.iter().position(|name| Some(*name) == module.first().map(|m| &**m));
    for module in all.keys().filter(|module| !module.is_empty()) {
        for import in imports(module, &all) {
            assert!(
                rank(&import).is_some() && rank(&import) <= rank(module),
                "{module:?} imports {import:?}"
            );
        }
    }
}

#[test]
fn no_files_import_each_other_in_a_circle() {
    for root in [
        "src",
        "tools/jimmy",
        "tools/mousetrap",
        "tools/bench",
        "tools/python/src",
        "tools/web/engine/src",
    ] {
        let all = modules(root);
        let mut left =
            BTreeMap::from_iter(all.keys().map(|module| (module, imports(module, &all))));
        assert!(left.values().map(BTreeSet::len).sum::<usize>() > all.len(), "{root}");
        while let Some((&leaf, _)) =
            left.iter().find(|(_, imports)| imports.iter().all(|import| !left.contains_key(import)))
        {
            left.remove(leaf);
        }
        // What remains is on a circle, or imports one. Only the circles are worth showing.
        while let Some(&top) =
            left.keys().find(|module| left.values().all(|imports| !imports.contains(**module)))
        {
            left.remove(top);
        }
        assert!(left.is_empty(), "in {root}, these are on a circle: {:?}", left.keys());
    }
}

#[test]
fn the_programs_feature_hides_nothing_but_their_plumbing() {
    for (module, code) in modules("src").into_iter().filter(|(module, _)| !module.is_empty()) {
        assert!(!code.contains("feature = \"cli\""), "{module:?}");
    }
}

#[test]
fn only_simd_names_an_instruction_set() {
    let mut naming = modules("src");
    naming.retain(|_, code| code.contains("std::arch") || code.contains("target_arch"));
    assert!(
        !naming.is_empty() && naming.keys().all(|module| module[0] == "simd"),
        "{:?}",
        naming.keys()
    );
}
