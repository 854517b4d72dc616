# Nothing is allowed but what the policies below name.
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: deny-all
spec:
  podSelector: {}
  policyTypes: [Ingress, Egress]
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: dns
spec:
  podSelector: {}
  policyTypes: [Egress]
  egress:
    - ports: [{port: 53, protocol: UDP}, {port: 53, protocol: TCP}]
---
# A call must also be let in by its receiver's policy.
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: calls
spec:
  podSelector: {matchExpressions: [{key: tocsin/role, operator: Exists}]}
  policyTypes: [Egress]
  egress:
    - to: [{podSelector: {matchLabels: {tocsin/role: server}}}]
      ports: [{port: 50051}]
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: into-icd9
spec:
  podSelector: {matchLabels: {app.kubernetes.io/component: icd9}}
  policyTypes: [Ingress]
  ingress:
    - from:
        - podSelector: {matchExpressions: [{key: app.kubernetes.io/component, operator: In, values: [gateway]}]}
      ports: [{port: 50051}]
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: into-ingest
spec:
  podSelector: {matchLabels: {app.kubernetes.io/component: ingest}}
  policyTypes: [Ingress]
  ingress:
    - from:
        - podSelector: {matchExpressions: [{key: app.kubernetes.io/component, operator: In, values: [gateway, ingest]}]}
      ports: [{port: 50051}]
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: into-topics
spec:
  podSelector: {matchLabels: {app.kubernetes.io/component: topics}}
  policyTypes: [Ingress]
  ingress:
    - from:
        - podSelector: {matchExpressions: [{key: app.kubernetes.io/component, operator: In, values: [gateway, ingest, topics]}]}
      ports: [{port: 50051}]
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: into-relevance
spec:
  podSelector: {matchLabels: {app.kubernetes.io/component: relevance}}
  policyTypes: [Ingress]
  ingress:
    - from:
        - podSelector: {matchExpressions: [{key: app.kubernetes.io/component, operator: In, values: [gateway, ingest, topics, relevance]}]}
      ports: [{port: 50051}]
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: into-signals
spec:
  podSelector: {matchLabels: {app.kubernetes.io/component: signals}}
  policyTypes: [Ingress]
  ingress:
    - from:
        - podSelector: {matchExpressions: [{key: app.kubernetes.io/component, operator: In, values: [gateway, ingest, topics, relevance, signals]}]}
      ports: [{port: 50051}]
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: into-ner
spec:
  podSelector: {matchLabels: {app.kubernetes.io/component: ner}}
  policyTypes: [Ingress]
  ingress:
    - from:
        - podSelector: {matchExpressions: [{key: app.kubernetes.io/component, operator: In, values: [gateway, ingest, topics, relevance, signals, ner]}]}
      ports: [{port: 50051}]
---
# The front door asks every caller for a key.
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: front
spec:
  podSelector: {matchLabels: {app.kubernetes.io/component: gateway}}
  policyTypes: [Ingress]
  ingress:
    - ports: [{port: 8642}, {port: 8643}]
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: metrics
spec:
  podSelector: {matchLabels: {tocsin/role: server}}
  policyTypes: [Ingress]
  ingress:
    - from: [{namespaceSelector: {matchLabels: {kubernetes.io/metadata.name: monitoring}}}]
      ports: [{port: 9090}]
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: traces
spec:
  podSelector: {matchExpressions: [{key: tocsin/role, operator: Exists}]}
  policyTypes: [Egress]
  egress:
    - to: [{namespaceSelector: {matchLabels: {kubernetes.io/metadata.name: monitoring}}}]
      ports: [{port: 4318}]
---
# Feeds, crawled pages and webhooks, at public addresses.
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: web
spec:
  podSelector: {matchExpressions: [{key: app.kubernetes.io/component, operator: In, values: [ingest, topics, signals]}]}
  policyTypes: [Egress]
  egress:
    - to:
        - ipBlock: {cidr: 0.0.0.0/0, except: [10.0.0.0/8, 100.64.0.0/10, 169.254.0.0/16, 172.16.0.0/12, 192.168.0.0/16]}
        - ipBlock: {cidr: "2000::/3"}
      ports: [{port: 80}, {port: 443}]
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: mail
spec:
  podSelector: {matchLabels: {app.kubernetes.io/component: signals}}
  policyTypes: [Egress]
  egress:
    - ports: [{port: 25}, {port: 465}, {port: 587}]
---
# The API server has no label to select it by. `make deploy` puts its own addresses here.
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: api-server
spec:
  podSelector: {matchLabels: {tocsin/role: server}}
  policyTypes: [Egress]
  egress:
    - to: [{ipBlock: {cidr: 10.0.0.0/8}}, {ipBlock: {cidr: 172.16.0.0/12}}, {ipBlock: {cidr: 192.168.0.0/16}}]
      ports: [{port: 443}, {port: 6443}]
