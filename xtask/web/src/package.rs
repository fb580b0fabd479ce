//! Packing the npm package.

use std::fs;
use std::path::Path;

use anyhow::Result;

use crate::{Built, DOWNLOADS, gzipped_size, names_in};

/// The most that a page may have to fetch before the book, gzipped.
pub(crate) const MOST_BYTES: usize = 400_000;

/// Writes the package, and gives the gzipped size of its scripts and its engine.
pub(crate) fn pack(Built { wasm, notices }: &Built, package: &Path) -> Result<usize> {
    let mut bindings = wasm_bindgen_cli_support::Bindgen::new();
    bindings.input_path(wasm).web(true)?.out_name("engine").omit_default_module_path(true);
    bindings.typescript(true).remove_name_section(true).generate(package)?;
    // Only the check of our own scripts needs these types.
    fs::create_dir_all("target/js-types")?;
    fs::rename(package.join("engine.d.ts"), "target/js-types/engine.d.ts")?;
    fs::remove_file(package.join("engine_bg.wasm.d.ts"))?;
    let source = Path::new("js/package");
    for name in names_in(source)? {
        let text = fs::read_to_string(source.join(&name))?;
        fs::write(package.join(name), text.replace("{{version}}", env!("CARGO_PKG_VERSION")))?;
    }
    let mut gzipped = 0;
    for name in
        names_in(package)?.iter().filter(|name| name.ends_with(".js") || name.ends_with(".wasm"))
    {
        gzipped += gzipped_size(&fs::read(package.join(name))?)?;
    }
    for (name, _) in DOWNLOADS {
        fs::copy(Path::new("solver").join(name), package.join(name))?;
    }
    fs::copy(notices, package.join("NOTICES.txt"))?;
    fs::copy("docs/javascript.md", package.join("README.md"))?;
    Ok(gzipped)
}
