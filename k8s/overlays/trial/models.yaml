apiVersion: v1
kind: PersistentVolumeClaim
metadata:
  name: tocsin-models
spec:
  accessModes: [ReadWriteOnce]
  resources: {requests: {storage: 10Gi}}
