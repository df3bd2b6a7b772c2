apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: widgets.example.com}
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
              required: [modes, port]
              properties:
                modes: {type: array, maxItems: 9, items: {type: string, enum: [Fast, Safe]}}
                port:
                  type: object
                  required: [protocol]
                  properties:
                    protocol: {type: string, enum: [TCP, UDP]}
              x-kubernetes-validations:
                - rule: self.port.protocol != 'udp'  #= warning impossible-comparison on «'udp'»: the rule compares with `udp`, which the `enum` does not allow
                - rule: self.port.protocol in ['TCP', 'Fast']  #= warning impossible-comparison on «'Fast'»: the rule compares with `Fast`, which the `enum` does not allow
                - rule: self.modes.all(mode, 'Slow' != mode)  #= warning impossible-comparison on «'Slow'»: the rule compares with `Slow`, which the `enum` does not allow
                - rule: self.modes.all(mode, mode != 'Fast') || self.port.protocol == 'TCP'
                - rule: self.port.protocol != '' && self.port.protocol.startsWith('T')
                # These may be other values than the schema's.
                - rule: oldSelf.port.protocol != 'SCTP'
                - rule: self.?modes.orValue(['None']).all(mode, mode != 'None')  #= error rule-cost on «self.?modes.orValue(['None'])»: the rule's estimated cost is over a billion times the limit of 10,000,000
                - rule: self.?port.orValue(oldSelf.port).protocol != 'SCTP'
                - rule: "(size(self.modes) > 0 ? self.port : oldSelf.port).protocol != 'SCTP'"
