//! What every check is given beside its object.

use crdcheck_model::Options;

use crate::memo::Memo;

#[derive(Clone, Copy)]
pub struct Context<'a> {
    pub options: Options,
    pub memo: &'a Memo,
}
