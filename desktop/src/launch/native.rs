//! Starting in a window.

use std::io::Write;
use std::path::PathBuf;
use std::process::ExitCode;

use clap::Parser;
use connect4_app::{App, Stores};
use eframe::egui::ViewportBuilder;

use crate::platform;
use crate::window::Window;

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
    show_panics();
    let args = Args::try_parse().unwrap_or_else(|error| {
        show_without_console(&error.to_string());
        error.exit()
    });
    let viewport = ViewportBuilder::default()
        .with_title("Connect Four")
        .with_app_id("connect4-desktop")
        .with_icon(platform::icon())
        .with_inner_size([980.0, 720.0])
        .with_min_inner_size([340.0, 340.0]);
    let create: eframe::AppCreator<'_> = Box::new(|context| {
        let seed = args.seed.unwrap_or_else(rand::random);
        let app = App::new(Stores::usual(), rand::random());
        let mut window = Window::new(&context.egui_ctx, app, context.storage, None, seed);
        if let Some(file) = &args.file {
            window.receive(platform::read(file));
        }
        Ok(Box::new(window))
    });
    let options = eframe::NativeOptions { viewport, ..Default::default() };
    let cause = match eframe::run_native("connect4-desktop", options, create) {
        Ok(()) => return ExitCode::SUCCESS,
        Err(eframe::Error::WinitEventLoop(_)) => {
            "there is no display; `connect4` plays in a terminal".to_owned()
        }
        Err(other) => other.to_string().replace('\n', " "),
    };
    let text = format!("error: cannot open a window: {cause}");
    let _ = writeln!(std::io::stderr(), "{text}");
    show_without_console(&text);
    ExitCode::FAILURE
}

/// On Windows the program has no console, so whatever it prints is seen by nobody.
fn show_without_console(text: &str) {
    if cfg!(windows) {
        rfd::MessageDialog::new().set_title("Connect Four").set_description(text).show();
    }
}

/// A panic on another thread is only that of a computer's thinking, which the window reports itself.
fn show_panics() {
    let usual = std::panic::take_hook();
    std::panic::set_hook(Box::new(move |panic| {
        usual(panic);
        if std::thread::current().name() == Some("main") {
            show_without_console(&format!("This is a bug: {panic}"));
        }
    }));
}
