//! Connect Four in a window or a browser. It turns input into the application's commands, and draws
//! the application's view. All that differs between the desktop and the browser is in `platform` and
//! `launch`.

#![cfg_attr(not(debug_assertions), windows_subsystem = "windows")]

mod board;
mod design;
mod panels;
mod platform;
mod settings;
#[cfg(test)]
mod tests;
mod thinking;
mod window;

#[cfg_attr(target_arch = "wasm32", path = "launch/web.rs")]
#[cfg_attr(not(target_arch = "wasm32"), path = "launch/native.rs")]
mod launch;

fn main() -> std::process::ExitCode {
    launch::main()
}
