//! The second half of `cargo xtask web` and `cargo xtask js`. It is a package apart so that other tasks need not build it.

mod package;
mod serve;
mod site;

use std::fs::{self, DirEntry};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use clap::Parser;
use flate2::Compression;
use flate2::write::GzEncoder;

/// The solver's files that are fetched apart from the program, each with the place of its hash in the site's templates.
const DOWNLOADS: [(&str, &str); 2] =
    [("standard.book", "{{book-hash}}"), ("built-in.evaluator", "{{evaluator-hash}}")];

/// It runs in the workspace's root.
#[derive(Parser)]
enum Task {
    /// Write the site into target/web
    Site {
        #[command(flatten)]
        built: Built,
        /// Then serve it on this port of localhost
        #[arg(long)]
        serve: Option<u16>,
    },
    /// Write the npm package into target/js
    Package(Built),
}

#[derive(clap::Args)]
struct Built {
    wasm: PathBuf,
    /// The licences of what it embeds
    notices: PathBuf,
}

fn main() -> Result<()> {
    match Task::parse() {
        Task::Site { built, serve } => {
            let folder = emptied("target/web")?;
            let size = site::pack(&built, folder)?;
            report(folder, size, "before the first move", site::MOST_BYTES)?;
            serve.map_or(Ok(()), |port| serve::serve(folder, port))
        }
        Task::Package(built) => {
            let folder = emptied("target/js")?;
            report(folder, package::pack(&built, folder)?, "before the book", package::MOST_BYTES)
        }
    }
}

fn emptied(folder: &str) -> Result<&Path> {
    if fs::exists(folder)? {
        fs::remove_dir_all(folder)?;
    }
    Ok(Path::new(folder))
}

fn report(folder: &Path, size: usize, when: &str, most: usize) -> Result<()> {
    writeln!(io::stdout(), "{}: {} kB gzipped {when}", folder.display(), size / 1000)?;
    ensure!(size <= most, "that is over the limit of {} kB", most / 1000);
    Ok(())
}

fn gzipped_size(bytes: &[u8]) -> Result<usize> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::default());
    encoder.write_all(bytes)?;
    Ok(encoder.finish()?.len())
}

fn names_in(folder: &Path) -> Result<Vec<String>> {
    let name = |entry: io::Result<DirEntry>| Ok(entry?.file_name().to_string_lossy().into_owned());
    let mut names = folder.read_dir()?.map(name).collect::<Result<Vec<_>>>()?;
    names.sort();
    Ok(names)
}
