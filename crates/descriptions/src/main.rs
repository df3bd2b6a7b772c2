//! Writes the descriptions to the file that is named, for the npm package.

fn main() -> std::io::Result<()> {
    let file = std::env::args_os().nth(1).expect("name the file to write");
    std::fs::write(file, crdcheck_descriptions::JSON)
}
