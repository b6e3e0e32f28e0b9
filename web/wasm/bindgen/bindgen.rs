//! Writes the module and its JavaScript glue to web/pkg.

fn main() -> Result<(), Box<dyn std::error::Error>> {
    wasm_bindgen_cli_support::Bindgen::new()
        .input_path("target/wasm32-unknown-unknown/release/hunt_web.wasm")
        .out_name("hunt")
        .web(true)?
        .typescript(true)
        .remove_name_section(true)
        .generate("../pkg")?;
    Ok(())
}
