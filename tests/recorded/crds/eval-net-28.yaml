apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: widgets.eval-net-28.example.com
spec:
  group: eval-net-28.example.com
  scope: Namespaced
  names:
    plural: widgets
    kind: Widget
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
              isIp:
                type: string
                maxLength: 80
                x-kubernetes-validations:
                - rule: isIP(self)
              family:
                type: string
                maxLength: 80
                x-kubernetes-validations:
                - rule: ip(self).family() == 6
              canonical:
                type: string
                maxLength: 80
                x-kubernetes-validations:
                - rule: ip.isCanonical(self)
              toString:
                type: string
                maxLength: 80
                x-kubernetes-validations:
                - rule: string(ip(self)) == '2001:db8::1' && ip(self) == ip('2001:db8::1')
              loopbackOrUnspecified:
                type: string
                maxLength: 80
                x-kubernetes-validations:
                - rule: ip(self).isLoopback() || ip(self).isUnspecified()
              linkLocal:
                type: string
                maxLength: 80
                x-kubernetes-validations:
                - rule: ip(self).isLinkLocalUnicast() || ip(self).isLinkLocalMulticast()
              globalUnicast:
                type: string
                maxLength: 80
                x-kubernetes-validations:
                - rule: ip(self).isGlobalUnicast()
              isCidr:
                type: string
                maxLength: 80
                x-kubernetes-validations:
                - rule: isCIDR(self)
              containsIp:
                type: string
                maxLength: 80
                x-kubernetes-validations:
                - rule: cidr('192.0.2.0/25').containsIP(self)
              containsCidr:
                type: string
                maxLength: 80
                x-kubernetes-validations:
                - rule: cidr('192.0.2.0/24').containsCIDR(self)
              masked:
                type: string
                maxLength: 80
                x-kubernetes-validations:
                - rule: cidr(self) == cidr(self).masked()
              cidrParts:
                type: string
                maxLength: 80
                x-kubernetes-validations:
                - rule: cidr(self).ip() == ip('192.0.2.9') && cidr(self).prefixLength() == 24 && string(cidr(self)) == self
