# The Costs tab charts each rule against its budget.
apiVersion: example.com/v1
kind: Router
metadata:
  name: shop
spec:
  hosts: [shop.example.com, www.example.com]
  paths: [/cart, /checkout]
