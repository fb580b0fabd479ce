//! `connect4 serve`: its flags, and its connections from start to end.

mod client;
mod questions;
mod requests;
mod searches;

use std::rc::Rc;
use std::time::Duration;

use anyhow::{Context, Result};
use client::Client;
use hyper::server::conn::http1;
use hyper::service::service_fn;
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::server::graceful::GracefulShutdown;
use requests::Service;
use searches::Searches;
use tokio::net::TcpListener;
use tokio::task::LocalSet;

use crate::options::{Common, MOST_THREADS, Solving, between, seconds};
use crate::output::note;

/// A client has this long to send each request's head. An idle connection is closed after it too.
const HEAD_TIME: Duration = Duration::from_secs(10);
/// The most bytes of a head that are read at all. It is far above what a request may have, so that
/// most oversized ones can still be told which part is too large.
const MOST_READ: usize = 128 << 10;
/// Accepting fails while every file descriptor is in use, until some connection ends.
const ACCEPTING_PAUSE: Duration = Duration::from_millis(50);
/// After a signal, the answers that are under way have this long to go out.
const SHUTDOWN_TIME: Duration = Duration::from_secs(1);

#[derive(clap::Args)]
pub(crate) struct Args {
    /// The port to listen on; 0 takes a free one
    #[arg(long, value_name = "N", default_value = "8080")]
    port: u16,
    /// The address to listen on; 0.0.0.0 lets other machines in
    #[arg(long, default_value = "127.0.0.1")]
    host: String,
    /// Let pages from this origin call it, such as https://example.org; * is any
    #[arg(long, value_name = "ORIGIN", value_parser = requests::origin)]
    allow_origin: Vec<String>,
    /// Give up on a request after this long, its wait included
    #[arg(long, value_name = "SECONDS", default_value = "10", value_parser = seconds)]
    time_limit: Duration,
    /// The searches that run at once. They share the cores, so that a short one need not wait for long ones
    #[arg(long, value_name = "N", default_value = "16", value_parser = between(1, MOST_THREADS))]
    searches: usize,
    /// The requests that may wait for one of those
    #[arg(long, value_name = "N", default_value = "64", value_parser = between(0, 1_000_000))]
    queue: usize,
    #[command(flatten)]
    solving: Solving,
}

impl Args {
    pub(crate) fn run(self, common: &Common) -> Result<()> {
        let size = common.size()?;
        let searches = Searches::new(&self, size)?;
        let service = Service { size, searches, origins: self.allow_origin.clone() };
        // One thread reads and writes for every client, and never waits for any of them.
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
        LocalSet::new().block_on(&runtime, self.serve(Rc::new(service)))
    }

    async fn serve(&self, service: Rc<Service>) -> Result<()> {
        let mut signal = std::pin::pin!(signal()?);
        let listener = TcpListener::bind((self.host.as_str(), self.port)).await;
        let listener = listener
            .with_context(|| format!("cannot listen on {}, port {}", self.host, self.port))?;
        note(format_args!("Serving on http://{}/solve?pos= until Ctrl-C", listener.local_addr()?));
        let mut http = http1::Builder::new();
        http.timer(TokioTimer::new()).header_read_timeout(HEAD_TIME).max_buf_size(MOST_READ);
        // A client may close its own side, and still wait for its answers.
        http.half_close(true);
        let connections = GracefulShutdown::new();
        loop {
            let accepted = tokio::select! {
                accepted = listener.accept() => accepted,
                () = &mut signal => break,
            };
            let Ok((stream, _)) = accepted else {
                tokio::time::sleep(ACCEPTING_PAUSE).await;
                continue;
            };
            let client = Client::new(stream);
            let io = TokioIo::new(client.clone());
            let service = Rc::clone(&service);
            let answer = service_fn(move |request| {
                let service = Rc::clone(&service);
                let client = client.clone();
                async move {
                    tokio::select! {
                        biased;
                        response = service.answer(request) => Ok(response),
                        error = client.departure() => Err(error),
                    }
                }
            });
            // A connection that fails is its client's affair.
            tokio::task::spawn_local(connections.watch(http.serve_connection(io, answer)));
        }
        drop(listener);
        service.searches.stop();
        let _ = tokio::time::timeout(SHUTDOWN_TIME, connections.shutdown()).await;
        Ok(())
    }
}

/// Catches the signals that ask a program to end from now on, and waits for the first.
#[cfg(unix)]
fn signal() -> std::io::Result<impl Future<Output = ()>> {
    use tokio::signal::unix::{SignalKind, signal};

    let mut interrupt = signal(SignalKind::interrupt())?;
    let mut terminate = signal(SignalKind::terminate())?;
    Ok(async move {
        tokio::select! {
            _ = interrupt.recv() => {}
            _ = terminate.recv() => {}
        }
    })
}

#[cfg(not(unix))]
fn signal() -> std::io::Result<impl Future<Output = ()>> {
    let mut interrupt = tokio::signal::windows::ctrl_c()?;
    Ok(async move { _ = interrupt.recv().await })
}
