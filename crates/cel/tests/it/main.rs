mod charges;
mod data;
mod environment;
mod limits;
mod support;
mod tables;
