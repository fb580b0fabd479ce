//! Connect Four in a window. The rules and all the thinking come from the library crates.

#![cfg_attr(not(debug_assertions), windows_subsystem = "windows")]

mod app;
mod board;
mod commands;
mod files;
mod graph;
mod icon;
mod moves;
mod new_game;
mod play;
mod puzzle;
mod review;
mod seats;
mod settings;
#[cfg(test)]
mod tests;
mod theme;
mod worker;

use std::io::Write;
use std::path::PathBuf;
use std::process::ExitCode;

use clap::Parser;
use eframe::egui::ViewportBuilder;

/// Play and study Connect Four in a window
#[derive(Parser)]
#[command(version, after_help = "Example:\n  connect4-desktop monday.c4")]
struct Args {
    /// A saved game to open
    file: Option<PathBuf>,
    /// Make every random choice repeat
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
}

fn main() -> ExitCode {
    let args = Args::parse();
    let viewport = ViewportBuilder::default()
        .with_title("Connect Four")
        .with_app_id("connect4-desktop")
        .with_icon(icon::draw())
        .with_inner_size([980.0, 720.0])
        .with_min_inner_size([640.0, 440.0]);
    let create: eframe::AppCreator<'_> = Box::new(|context| {
        let mut app = app::App::new(
            &context.egui_ctx,
            context.storage,
            args.seed.unwrap_or_else(rand::random),
        );
        if let Some(file) = &args.file {
            app.open(file);
        }
        Ok(Box::new(app))
    });
    let Err(error) = eframe::run_native(
        "connect4-desktop",
        eframe::NativeOptions { viewport, ..Default::default() },
        create,
    ) else {
        return ExitCode::SUCCESS;
    };
    let cause = match error {
        eframe::Error::WinitEventLoop(_) => {
            "there is no display; `connect4` plays in a terminal".to_owned()
        }
        other => other.to_string().replace('\n', " "),
    };
    let _ = writeln!(std::io::stderr(), "error: cannot open a window: {cause}");
    ExitCode::FAILURE
}
