//! The second half of `cargo xtask web`. It is a package apart so that other tasks need not build it.

use std::fs::{self, DirEntry, File};
use std::hash::{DefaultHasher, Hasher};
use std::io::{self, Write};
use std::path::{Component, Path, PathBuf};

use anyhow::{Result, anyhow, ensure};
use base64::prelude::{BASE64_STANDARD, Engine};
use clap::Parser;
use flate2::Compression;
use flate2::write::GzEncoder;
use sha2::{Digest, Sha256};
use tiny_http::{Header, Response, Server};

/// The most that the first move may have to wait for, gzipped.
const MOST_BYTES: usize = 2_000_000;
/// The solver's files that the page fetches afterwards, each with the place of its hash in the templates.
const DOWNLOADS: [(&str, &str); 2] =
    [("standard.book", "{{book-hash}}"), ("built-in.evaluator", "{{evaluator-hash}}")];

#[derive(Parser)]
struct Args {
    /// The compiled app
    wasm: PathBuf,
    /// The licences of what the app embeds
    notices: PathBuf,
    /// The page and its scripts
    source: PathBuf,
    /// The folder with the book and the evaluator's weights
    solver: PathBuf,
    site: PathBuf,
    /// Then serve it on this port of localhost
    #[arg(long)]
    serve: Option<u16>,
}

fn main() -> Result<()> {
    let args = Args::parse();
    let gzipped = pack(&args)?;
    writeln!(
        io::stdout(),
        "target/web: {:.2} MB gzipped before the first move",
        gzipped as f64 / 1e6
    )?;
    ensure!(gzipped <= MOST_BYTES, "that is over the limit of {MOST_BYTES} bytes");
    args.serve.map_or(Ok(()), |port| serve(&args.site, port))
}

fn names_in(folder: &Path) -> Result<Vec<String>> {
    let name = |entry: io::Result<DirEntry>| Ok(entry?.file_name().to_string_lossy().into_owned());
    let mut names = folder.read_dir()?.map(name).collect::<Result<Vec<_>>>()?;
    names.sort();
    Ok(names)
}

/// Writes the site, and gives the gzipped size of what the first move needs. The app's folder is named for its contents, so that no
/// cache can mix two releases.
fn pack(Args { wasm, notices, source, solver, site, .. }: &Args) -> Result<usize> {
    if site.exists() {
        fs::remove_dir_all(site)?;
    }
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
        let bytes = fs::read(path)?;
        hash.write(&bytes);
        // Only a home screen shows these.
        if path.extension().is_some_and(|ending| ending == "png") {
            continue;
        }
        let mut encoder = GzEncoder::new(Vec::new(), Compression::default());
        encoder.write_all(&bytes)?;
        gzipped += encoder.finish()?.len();
    }
    hash.write(&fs::read(notices)?);
    let mut hashes = Vec::new();
    for (name, place) in DOWNLOADS {
        let bytes = fs::read(solver.join(name))?;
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

fn serve(site: &Path, port: u16) -> Result<()> {
    let server = Server::http(("127.0.0.1", port))
        .map_err(|error| anyhow!("cannot serve on port {port}: {error}"))?;
    writeln!(io::stdout(), "Serving on http://{}/ until Ctrl-C", server.server_addr())?;
    for request in server.incoming_requests() {
        let path = request.url().split('?').next().unwrap_or_default().trim_start_matches('/');
        let path = Path::new(if path.is_empty() { "index.html" } else { path });
        let kind = match path.extension().and_then(|ending| ending.to_str()) {
            Some("html") => "text/html",
            Some("js") => "text/javascript",
            Some("json") => "application/json",
            Some("png") => "image/png",
            Some("svg") => "image/svg+xml",
            Some("txt") => "text/plain",
            Some("wasm") => "application/wasm",
            _ => "application/octet-stream",
        };
        let header =
            Header::from_bytes("Content-Type", kind).map_err(|()| anyhow!("a bad header"))?;
        let is_within = path.components().all(|part| matches!(part, Component::Normal(_)));
        let path = site.join(path);
        let file = (is_within && path.is_file()).then(|| File::open(path).ok()).flatten();
        // A browser that hangs up is no reason to stop.
        let _ = match file {
            Some(file) => request.respond(Response::from_file(file).with_header(header)),
            None => request.respond(Response::empty(404)),
        };
    }
    Ok(())
}
