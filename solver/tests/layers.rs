//! The crate's folders are its layers, and none imports from one above it.

use std::path::{Path, PathBuf};

const LAYERS: [&str; 10] = [
    "platform", "basis", "engine", "books", "solve", "cluster", "player", "coach", "session", "lab",
];

fn sources(folder: &Path) -> Vec<PathBuf> {
    let paths = folder.read_dir().expect("a folder").map(|entry| entry.expect("an entry").path());
    let files = paths.flat_map(|path| if path.is_dir() { sources(&path) } else { vec![path] });
    files.filter(|file| file.extension().is_some_and(|ending| ending == "rs")).collect()
}

#[test]
fn each_layer_imports_only_from_below() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let mut seen = 1;
    for (height, layer) in LAYERS.iter().enumerate() {
        for file in sources(&root.join(layer)) {
            seen += 1;
            let text = std::fs::read_to_string(&file).unwrap();
            for line in text.lines().filter(|line| !line.trim_start().starts_with("//")) {
                for rest in line.split("crate::").skip(1) {
                    let is_below = LAYERS[..=height].iter().any(|lower| rest.starts_with(lower));
                    assert!(is_below, "{}: {line}", file.display());
                }
            }
        }
    }
    assert_eq!(seen, sources(&root).len(), "only lib.rs stands outside the layers");
}
