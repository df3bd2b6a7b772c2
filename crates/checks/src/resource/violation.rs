//! A value that breaks a keyword, before it is put into words.

use crdcheck_diagnostics::Finding;
use crdcheck_model::Path;

pub struct Violation {
    pub finding: Finding,
    /// Set if the message is "… must …; found …", so that a caller can say the same in another way.
    pub unmet: Option<Unmet>,
}

pub struct Unmet {
    /// What follows "must": `be at most 3`.
    pub demand: String,
    pub found: String,
}

impl Violation {
    /// `build` makes the finding from its message.
    pub fn unmet(path: &Path, demand: String, found: String, build: impl FnOnce(String) -> Finding) -> Violation {
        let finding = build(format!("{} must {demand}; found {found}", path.label()));
        Violation { finding, unmet: Some(Unmet { demand, found }) }
    }

    pub fn map(self, change: impl FnOnce(Finding) -> Finding) -> Violation {
        Violation { finding: change(self.finding), ..self }
    }
}

impl From<Finding> for Violation {
    fn from(finding: Finding) -> Violation {
        Violation { finding, unmet: None }
    }
}
