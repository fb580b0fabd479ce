//! Showing the site on localhost.

use std::fs::File;
use std::io::{self, Write};
use std::path::{Component, Path};

use anyhow::{Result, anyhow};
use tiny_http::{Header, Response, Server};

pub(crate) fn serve(site: &Path, port: u16) -> Result<()> {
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
