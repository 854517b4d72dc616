apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources: [../service]
nameSuffix: -relevance
labels:
  - {pairs: {app.kubernetes.io/component: relevance}, includeSelectors: true}
images:
  - {name: tocsin, newName: tocsin-relevance}
patches:
  - target: {kind: Deployment}
    patch: |
      - op: add
        path: /spec/template/spec/containers/0/resources
        value: {requests: {cpu: 100m, memory: 256Mi}, limits: {memory: 3Gi}}
