apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources: [../service]
nameSuffix: -icd9
labels:
  - {pairs: {app.kubernetes.io/component: icd9}, includeSelectors: true}
images:
  - {name: tocsin, newName: tocsin-icd9}
patches:
  - target: {kind: Deployment}
    patch: |
      - op: add
        path: /spec/template/spec/containers/0/resources
        value: {requests: {cpu: 100m, memory: 512Mi}, limits: {memory: 2Gi}}
