mod charges;
mod data;
mod limits;
mod support;
mod tables;
