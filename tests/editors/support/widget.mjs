/** A CRD and a resource for it, with characters of every UTF-8 and UTF-16 width. */
export const CRD = `\
apiVersion: apiextensions.k8s.io/v1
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
              required: [size, owner]
              x-kubernetes-validations:
                - {message: "größe 😀", rule: "self.replicas <= 10"}
              properties:
                replicas:
                  description: How many copies run, à la 日本.
                  type: integer
                  default: 1
                  minimum: 0
                size:
                  type: string
                  enum: [small, größer]
                owner:
                  type: object
                  required: [team]
                  properties:
                    note: {description: "😀", type: string}
                    team: {description: "Who is paged 😀", type: string, maxLength: 20}
`;

export const WIDGET = `\
apiVersion: example.com/v1
kind: Widget
metadata:
  name: demo
spec:
  owner: {note: "é日😀", team: ops}
  size: small
  replicas: 3
`;

export const crlf = (text) => text.replaceAll('\n', '\r\n');
