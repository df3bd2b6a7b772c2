//! What the reader refuses to read. Passing a limit gives an error with [`is_limit`](crate::SyntaxError::is_limit).

/// The size of one file.
pub const MAX_FILE_BYTES: usize = 128 << 20;

/// Keys and values written in one file. It bounds the memory of a tree, whatever the text.
pub const MAX_NODES: usize = 12_000_000;

/// Documents in one file, empty ones included.
pub const MAX_DOCUMENTS: usize = 1_000_000;

/// Lists and maps inside one another, aliases followed. Code that walks a tree may recurse this deep.
pub const MAX_DEPTH: u32 = 500;

/// Values that all the aliases and merge keys of one file stand for.
pub const MAX_ALIASED_NODES: u64 = 4_000_000;

/// Bytes of text that all the aliases of one file stand for.
pub const MAX_ALIASED_BYTES: u64 = 128 << 20;

/// Syntax errors in one document. The rest of that document is not read.
pub const MAX_ERRORS: usize = 50;

/// Syntax errors in one file. The rest of the file is not read.
pub const MAX_FILE_ERRORS: usize = 10_000;
