//! Files that SOPS has encrypted.

use memchr::memmem;

/// How an encrypted value starts.
pub const ENCRYPTED: &str = "ENC[AES256_GCM,";

/// SOPS signs the plain values too, so after any edit it refuses to decrypt the file.
pub fn is_signed_by_sops(text: &str) -> bool {
    let has = |needle: &str| memmem::find(text.as_bytes(), needle.as_bytes()).is_some();
    has(ENCRYPTED) && (has("sops:") || has("\"sops\""))
}
