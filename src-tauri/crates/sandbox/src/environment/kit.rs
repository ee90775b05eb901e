//! The `workings` Python package, carried inside the binary.

use std::path::Path;
use std::sync::LazyLock;
use std::{fs, io};

use include_dir::{Dir, File, include_dir};

static KIT: Dir = include_dir!("$CARGO_MANIFEST_DIR/../../../resources/kit/workings");

pub(super) static FINGERPRINT: LazyLock<String> = LazyLock::new(|| {
    let parts =
        sources(&KIT).into_iter().flat_map(|file| [file.path().as_os_str().as_encoded_bytes(), file.contents()]);
    crate::fingerprint(&parts.collect::<Vec<_>>().join(&0))
});

/// Writes the package into `folder`.
pub(super) fn unpack(folder: &Path) -> io::Result<()> {
    for file in sources(&KIT) {
        let path = folder.join("workings").join(file.path());
        fs::create_dir_all(path.parent().unwrap_or(folder))?;
        fs::write(path, file.contents())?;
    }
    Ok(())
}

/// Leaves out any bytecode that lay in the checkout.
fn sources(dir: &'static Dir) -> Vec<&'static File<'static>> {
    dir.files().chain(dir.dirs().filter(|it| !it.path().ends_with("__pycache__")).flat_map(sources)).collect()
}
