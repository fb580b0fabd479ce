//! Connect Four in a window or a browser. The rules and all the thinking come from the library crates.
//!
//! `app` holds the `modes` and the `panels`, which know nothing of it. All that differs between the
//! desktop and the browser is in `platform` and `launch`.

#![cfg_attr(not(debug_assertions), windows_subsystem = "windows")]

mod app;
mod board;
mod brain;
mod modes;
mod panels;
mod platform;
mod settings;
#[cfg(test)]
mod tests;
mod theme;
mod view;
mod words;
mod worker;

#[cfg_attr(target_arch = "wasm32", path = "launch/web.rs")]
#[cfg_attr(not(target_arch = "wasm32"), path = "launch/native.rs")]
mod launch;

fn main() -> std::process::ExitCode {
    launch::main()
}
