//! A code's examples are short fragments; this puts them into whole files so that they can be checked.

/// `bad` raises the code; `good` raises nothing.
#[derive(Debug)]
pub enum Example {
    /// The schema of a CRD's `spec` field.
    Schema { bad: &'static str, good: &'static str },
    /// Lines that replace `line` in the small CRD below. Leave out its indentation, as in `plural: widgets`.
    Crd { line: &'static str, bad: &'static str, good: &'static str },
    /// A resource's `spec`, under a CRD that gives it `schema`.
    Resource { schema: &'static str, bad: &'static str, good: &'static str },
    /// Whole files.
    File { bad: &'static str, good: &'static str },
    /// It takes several files, a flag or a very large one.
    None,
}

const CRD: &str = "\
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: widgets.example.com
spec:
  group: example.com
  scope: Namespaced
  names:
    kind: Widget
    plural: widgets
  versions:
    - name: v1
      served: true
      storage: true
      schema:
        openAPIV3Schema:
          type: object
          properties:
            spec:
              type: string
";

const RESOURCE: &str = "\
apiVersion: example.com/v1
kind: Widget
metadata:
  name: demo
spec:
  VALUE
";

impl Example {
    /// The bad and the good fragment, as a reader sees them.
    pub fn fragments(&self) -> Option<[&'static str; 2]> {
        match *self {
            Example::Schema { bad, good }
            | Example::Crd { bad, good, .. }
            | Example::Resource { bad, good, .. }
            | Example::File { bad, good } => Some([bad, good]),
            Example::None => None,
        }
    }

    /// The bad and the good example as whole files.
    pub fn files(&self) -> Option<[String; 2]> {
        Some(self.fragments()?.map(|fragment| match *self {
            Example::Schema { .. } => Example::crd_with(fragment),
            Example::Crd { line, .. } => splice(CRD, line, fragment),
            Example::Resource { schema, .. } => {
                format!("{}---\n{}", Example::crd_with(schema), Example::resource_with(fragment))
            }
            Example::File { .. } | Example::None => fragment.to_owned(),
        }))
    }

    /// A CRD for `example.com/v1` `Widget` whose `spec` has this schema.
    pub fn crd_with(schema: &str) -> String {
        splice(CRD, "type: string", schema)
    }

    /// A `Widget` with this `spec`.
    pub fn resource_with(spec: &str) -> String {
        splice(RESOURCE, "VALUE", spec)
    }
}

fn splice(template: &str, line: &str, fragment: &str) -> String {
    let mut text = String::new();
    for written in template.lines() {
        let indent = written.strip_suffix(line).filter(|indent| indent.trim().is_empty());
        match indent {
            Some(indent) => fragment.lines().for_each(|new| text.extend([indent, new, "\n"])),
            None => text.extend([written, "\n"]),
        }
    }
    text
}
