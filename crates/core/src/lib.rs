//! The checks and the workspace. No I/O, no clock, no globals.
