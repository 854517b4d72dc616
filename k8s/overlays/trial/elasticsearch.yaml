apiVersion: apps/v1
kind: StatefulSet
metadata:
  name: elasticsearch
spec:
  serviceName: elasticsearch
  selector:
    matchLabels: {app: elasticsearch}
  template:
    metadata:
      labels: {app: elasticsearch}
    spec:
      automountServiceAccountToken: false
      enableServiceLinks: false
      securityContext:
        runAsNonRoot: true
        runAsUser: 1000
        fsGroup: 1000
        seccompProfile: {type: RuntimeDefault}
      containers:
        - name: elasticsearch
          image: elasticsearch:8.19.4
          env:
            - {name: discovery.type, value: single-node}
            - {name: node.store.allow_mmap, value: "false"}
            - {name: xpack.security.enabled, value: "true"}
            - {name: xpack.security.http.ssl.enabled, value: "false"}
            - name: ELASTIC_PASSWORD
              valueFrom: {secretKeyRef: {name: tocsin-stores, key: TOCSIN_INDEX_PASSWORD}}
          ports: [{name: http, containerPort: 9200}]
          readinessProbe: {tcpSocket: {port: 9200}}
          resources:
            requests: {cpu: 500m, memory: 2Gi}
            limits: {memory: 2Gi}
          securityContext:
            allowPrivilegeEscalation: false
            capabilities: {drop: [ALL]}
          volumeMounts: [{name: data, mountPath: /usr/share/elasticsearch/data}]
  volumeClaimTemplates:
    - metadata: {name: data}
      spec:
        accessModes: [ReadWriteOnce]
        resources: {requests: {storage: 20Gi}}
---
apiVersion: v1
kind: Service
metadata:
  name: elasticsearch
spec:
  selector: {app: elasticsearch}
  ports: [{name: http, port: 9200}]
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: into-elasticsearch
spec:
  podSelector: {matchLabels: {app: elasticsearch}}
  policyTypes: [Ingress]
  ingress:
    - from: [{podSelector: {matchExpressions: [{key: tocsin/role, operator: Exists}]}}]
      ports: [{port: 9200}]
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: stores
spec:
  podSelector: {matchExpressions: [{key: tocsin/role, operator: Exists}]}
  policyTypes: [Egress]
  egress:
    - to: [{podSelector: {matchLabels: {app: elasticsearch}}}]
      ports: [{port: 9200}]
