apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources: [../service]
nameSuffix: -topics
labels:
  - {pairs: {app.kubernetes.io/component: topics}, includeSelectors: true}
images:
  - {name: tocsin, newName: tocsin-topics}
patches:
  - target: {kind: Deployment}
    patch: |
      - op: add
        path: /spec/template/spec/containers/0/resources
        value: {requests: {cpu: 100m, memory: 256Mi}, limits: {memory: 2Gi}}
