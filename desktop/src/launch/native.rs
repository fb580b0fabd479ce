//! Starting in a window.

use std::io::Write;
use std::path::PathBuf;
use std::process::ExitCode;

use clap::Parser;
use connect4_app::Shelves;
use eframe::egui::ViewportBuilder;

use crate::platform;
use crate::window::{Launch, Window};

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

pub(crate) fn main() -> ExitCode {
    let args = Args::parse();
    let viewport = ViewportBuilder::default()
        .with_title("Connect Four")
        .with_app_id("connect4-desktop")
        .with_icon(platform::icon())
        .with_inner_size([980.0, 720.0])
        .with_min_inner_size([340.0, 340.0]);
    let create: eframe::AppCreator<'_> = Box::new(|context| {
        let seed = args.seed.unwrap_or_else(rand::random);
        let launch = Launch {
            storage: context.storage,
            shelves: Shelves::usual(),
            address: None,
            seed,
            entropy: rand::random(),
        };
        let mut window = Window::new(&context.egui_ctx, launch);
        if let Some(file) = &args.file {
            window.receive(platform::read(file));
        }
        Ok(Box::new(window))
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
