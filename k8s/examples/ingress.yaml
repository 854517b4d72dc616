# The console and gRPC under one certificate, which the Secret tocsin-tls must hold. The annotations are for nginx.
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: tocsin-console
  namespace: tocsin
  annotations:
    nginx.ingress.kubernetes.io/proxy-body-size: 64m
    nginx.ingress.kubernetes.io/proxy-read-timeout: "3600"
spec:
  ingressClassName: nginx
  tls: [{hosts: [tocsin.example.org], secretName: tocsin-tls}]
  rules:
    - host: tocsin.example.org
      http:
        paths:
          - {path: /, pathType: Prefix, backend: {service: {name: tocsin, port: {name: http}}}}
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: tocsin-grpc
  namespace: tocsin
  annotations:
    nginx.ingress.kubernetes.io/backend-protocol: GRPC
    nginx.ingress.kubernetes.io/proxy-body-size: "0"
    nginx.ingress.kubernetes.io/proxy-read-timeout: "3600"
spec:
  ingressClassName: nginx
  tls: [{hosts: [grpc.tocsin.example.org], secretName: tocsin-tls}]
  rules:
    - host: grpc.tocsin.example.org
      http:
        paths:
          - {path: /, pathType: Prefix, backend: {service: {name: tocsin, port: {name: grpc}}}}
