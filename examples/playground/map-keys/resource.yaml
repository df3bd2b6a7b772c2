# A bad key is marked on the key.
apiVersion: example.com/v1
kind: Environment
metadata:
  name: staging
spec:
  variables:
    LOG_LEVEL: debug
    http-proxy: proxy.example.com
