# A Job's pod gets no token, and may do nothing.
apiVersion: v1
kind: ServiceAccount
metadata:
  name: tocsin-job
automountServiceAccountToken: false
---
# For work that runs in one replica at a time.
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  name: tocsin-leases
rules:
  - {apiGroups: [coordination.k8s.io], resources: [leases], verbs: [get, create, update]}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  name: tocsin-leases
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: Role, name: tocsin-leases}
subjects:
  - {kind: ServiceAccount, name: tocsin-gateway, namespace: tocsin}
  - {kind: ServiceAccount, name: tocsin-ingest, namespace: tocsin}
  - {kind: ServiceAccount, name: tocsin-relevance, namespace: tocsin}
  - {kind: ServiceAccount, name: tocsin-signals, namespace: tocsin}
  - {kind: ServiceAccount, name: tocsin-topics, namespace: tocsin}
---
# For training: a Job is made from the pod template of its service's Deployment.
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  name: tocsin-jobs
rules:
  - {apiGroups: [batch], resources: [jobs], verbs: [create, get, delete]}
  - apiGroups: [apps]
    resources: [deployments]
    resourceNames: [tocsin-icd9, tocsin-ingest, tocsin-ner, tocsin-relevance, tocsin-topics]
    verbs: [get]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  name: tocsin-jobs
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: Role, name: tocsin-jobs}
subjects:
  - {kind: ServiceAccount, name: tocsin-icd9, namespace: tocsin}
  - {kind: ServiceAccount, name: tocsin-ingest, namespace: tocsin}
  - {kind: ServiceAccount, name: tocsin-ner, namespace: tocsin}
  - {kind: ServiceAccount, name: tocsin-relevance, namespace: tocsin}
  - {kind: ServiceAccount, name: tocsin-topics, namespace: tocsin}
---
# For `tocsin check`, which asks what the other accounts may do.
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  name: tocsin-check
rules:
  - {apiGroups: [authorization.k8s.io], resources: [localsubjectaccessreviews], verbs: [create]}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  name: tocsin-check
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: Role, name: tocsin-check}
subjects:
  - {kind: ServiceAccount, name: tocsin-gateway, namespace: tocsin}
