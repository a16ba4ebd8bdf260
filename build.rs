//! Tells Cargo about the folders that are built into the program, which the macro that embeds them cannot do.

fn main() {
    println!("cargo::rerun-if-changed=assets");
    println!("cargo::rerun-if-changed=maps");
    println!("cargo::rerun-if-changed=campaigns");
}
