//! All that a file has besides its bytes.

use std::fs::File;
use std::io::{self, ErrorKind};

/// Gives a draft the owner, the mode and the extended attributes of a file. Linux keeps an ACL among the last.
#[cfg(target_os = "linux")]
pub fn copy(file: &File, draft: &File) -> io::Result<()> {
    use std::os::unix::fs::{MetadataExt, fchown};
    use xattr::FileExt;

    let metadata = file.metadata()?;
    if metadata.nlink() > 1 {
        return Err(io::Error::other("a draft cannot take over the other hard links"));
    }
    fchown(draft, Some(metadata.uid()), Some(metadata.gid()))?;
    let names = |file: &File| match file.list_xattr() {
        Err(error) if error.kind() == ErrorKind::Unsupported => Ok(Vec::new()),
        listed => listed.map(Vec::from_iter),
    };
    // The draft may have inherited some from its folder.
    for name in [names(file)?, names(draft)?].concat() {
        match file.get_xattr(&name)? {
            value if value == draft.get_xattr(&name)? => {}
            Some(value) => draft.set_xattr(&name, &value)?,
            None => draft.remove_xattr(&name)?,
        }
    }
    draft.set_permissions(metadata.permissions())
}

/// Other systems keep ACLs where they cannot be listed with the rest.
#[cfg(not(target_os = "linux"))]
pub fn copy(_file: &File, _draft: &File) -> io::Result<()> {
    Err(ErrorKind::Unsupported.into())
}
