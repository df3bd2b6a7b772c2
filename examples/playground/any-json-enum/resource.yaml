# One value here is not in its enum.
apiVersion: example.com/v1
kind: Display
metadata:
  name: lobby
spec:
  rotation: 90
  resolution: [1920, 1200]
  scaling: {x: 2, "y": 1}
