//! Packing the site.

use std::fs;
use std::hash::{DefaultHasher, Hasher};
use std::path::Path;

use anyhow::Result;
use base64::prelude::{BASE64_STANDARD, Engine};
use sha2::{Digest, Sha256};

use crate::{Built, DOWNLOADS, gzipped_size, names_in};

/// The most that the first move may have to wait for, gzipped.
pub(crate) const MOST_BYTES: usize = 2_000_000;

/// Writes the site, and gives the gzipped size of what the first move needs. The app's folder is
/// named for its contents, so that no cache can mix two releases.
pub(crate) fn pack(Built { wasm, notices }: &Built, site: &Path) -> Result<usize> {
    let source = Path::new("desktop/web");
    let draft = site.join("app");
    let mut bindings = wasm_bindgen_cli_support::Bindgen::new();
    bindings.input_path(wasm).web(true)?.out_name("connect4");
    bindings.typescript(false).remove_name_section(true).generate(&draft)?;
    for name in names_in(&source.join("app"))? {
        fs::copy(source.join("app").join(&name), draft.join(name))?;
    }
    let names = names_in(&draft)?;
    let templates = ["index.html", "manifest.json", "offline.js"];
    let mut hash = DefaultHasher::new();
    let mut gzipped = 0;
    let app_files = names.iter().map(|name| draft.join(name));
    for path in app_files.chain(templates.map(|name| source.join(name))) {
        let bytes = fs::read(&path)?;
        hash.write(&bytes);
        // Only a home screen shows these.
        if path.extension().is_some_and(|ending| ending == "png") {
            continue;
        }
        gzipped += gzipped_size(&bytes)?;
    }
    hash.write(&fs::read(notices)?);
    let mut hashes = Vec::new();
    for (name, place) in DOWNLOADS {
        let bytes = fs::read(Path::new("solver").join(name))?;
        hash.write(&bytes);
        hashes.push((place, format!("sha256-{}", BASE64_STANDARD.encode(Sha256::digest(&bytes)))));
        fs::write(draft.join(name), bytes)?;
    }
    let app = format!("app-{:016x}", hash.finish());
    let wasm_bytes = draft.join("connect4_bg.wasm").metadata()?.len();
    fs::rename(draft, site.join(&app))?;
    fs::copy(notices, site.join("notices.txt"))?;
    let files: String = names.iter().map(|name| format!(" {app}/{name}")).collect();
    for name in templates {
        let text = fs::read_to_string(source.join(name))?.replace("{{app}}", &app);
        let text = hashes.iter().fold(text, |text, (place, hash)| text.replace(place, hash));
        let text = text
            .replace("{{files}}", &format!("./ manifest.json notices.txt{files}"))
            .replace("{{bytes}}", &wasm_bytes.to_string());
        fs::write(site.join(name), text)?;
    }
    Ok(gzipped)
}
