pub(crate) mod quantity;
