import { diagnostics } from '../support/cli.mjs';

/** A CRD for `example.com/v1` `Widget`; `size` is the schema of `spec.size`, in flow style. */
export const crd = (size = '{type: integer, maximum: 9}') => `apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: widgets.example.com
spec:
  group: example.com
  scope: Namespaced
  names: {kind: Widget, plural: widgets}
  versions:
    - name: v1
      served: true
      storage: true
      schema:
        openAPIV3Schema:
          type: object
          properties:
            spec:
              type: object
              properties:
                size: ${size}
`;

export const widget = (spec, name = 'demo') => `apiVersion: example.com/v1
kind: Widget
metadata:
  name: ${name}
spec: ${spec}
`;

/** One error with a safe fix, and the text after it. */
export const FIXABLE = crd('{type: [integer, "null"]} # größe 😀');
export const isFixed = (text) => /size: \{type: integer, nullable: true\} # größe 😀\r?\n$/.test(text);

/** One error that needs no other file. */
export const BAD = 'apiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: demo\ndatta: {}\n';
export const GOOD = BAD.replace('datta', 'data');

/** The file of each error of a run. */
export async function failing(args, options) {
  return (await diagnostics(args, options)).filter(({ severity }) => severity === 'error').map(({ file }) => file);
}

export const utf16 = (text, order = 'le') =>
  order === 'le' ? Buffer.from(text, 'utf16le') : Buffer.from(text, 'utf16le').swap16();
