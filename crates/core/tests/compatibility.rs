//! Runs the Rust program of each release; `tests/compatibility/README.md` explains. The programs are never edited, so
//! later lints and deprecations do not apply to them.
#![allow(deprecated, clippy::all)]

#[rustfmt::skip]
#[path = "../../../tests/compatibility/0.1.0/program.rs"]
mod release_0_1_0;
