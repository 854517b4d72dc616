apiVersion: v1
kind: ServiceAccount
metadata:
  name: tocsin
---
# Headless, so that callers see every pod and balance over them.
apiVersion: v1
kind: Service
metadata:
  name: tocsin
spec:
  clusterIP: None
  selector: {tocsin/role: server}
  ports:
    - {name: grpc, port: 50051}
    - {name: metrics, port: 9090}
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata:
  name: tocsin
spec:
  scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: tocsin}
  minReplicas: 2
  maxReplicas: 8
  metrics:
    - type: Resource
      resource: {name: cpu, target: {type: AverageValue, averageValue: 600m}}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: tocsin
spec:
  maxUnavailable: 1
  selector:
    matchLabels: {tocsin/role: server}
