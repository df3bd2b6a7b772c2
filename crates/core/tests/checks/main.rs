mod cases;
mod files;
mod schemas;
mod support;
mod updates;
