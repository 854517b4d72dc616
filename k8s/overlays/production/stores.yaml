# The way out to the index and the object store. Add a `to` with their addresses, to narrow it.
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: stores
spec:
  podSelector: {matchExpressions: [{key: tocsin/role, operator: Exists}]}
  policyTypes: [Egress]
  egress:
    - ports: [{port: 443}, {port: 9200}]
