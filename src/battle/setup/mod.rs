//! From a map as its author wrote it to a battle that is ready to begin.

mod build;
mod edges;
mod hopes;
mod lint;
mod script;
mod site;
