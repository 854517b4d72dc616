# What an Ingress, or another system in the cluster, calls.
apiVersion: v1
kind: Service
metadata:
  name: tocsin
spec:
  selector: {app.kubernetes.io/component: gateway, tocsin/role: server}
  ports:
    - {name: http, port: 8642, appProtocol: http}
    - {name: grpc, port: 8643, appProtocol: kubernetes.io/h2c}
