# Press "Use the public catalog", and the slip shows.
apiVersion: cert-manager.io/v1
kind: Certificate
metadata:
  name: shop
spec:
  secretName: shop-tls
  dnsName: [shop.example.com]
  issuerRef:
    name: letsencrypt
    kind: ClusterIssuer
